#include "coreerlang/print/erlang/tests.h"

#include <string.h>

#include "miniml/ir/primitive.h"

static bool is_operand_of_guard(const Expr *e) {
    bool safe = e->kind == EXPR_VAR || e->literal_size || e->kind == EXPR_CONSTRUCT;
    for (size_t i = 0; e->kind == EXPR_CONSTRUCT && !e->literal_size && i < e->args.count; i++)
        safe = safe && is_operand_of_guard(e->args.items[i]);
    return safe;
}

bool calls_erlang(const Expr *e, const char *functions) {
    return e->kind == EXPR_PRIMITIVE && e->primitive->module &&
           strcmp(e->primitive->module, "erlang") == 0 &&
           is_one_of(functions, e->primitive->function);
}

bool is_test(const Expr *e) {
    return (e->kind == EXPR_PRIMITIVE && (e->primitive->flags & PRIM_TEST)) ||
           (calls_erlang(e, " is_atom is_bitstring is_boolean is_map is_number is_pid is_port "
                            "is_reference is_tuple is_integer is_float is_binary is_list ") &&
            e->args.count == 1);
}

bool is_guard(const Expr *e) {
    bool safe = is_test(e);
    for (size_t i = 0; safe && i < e->args.count; i++)
        safe = is_operand_of_guard(e->args.items[i]);
    return safe;
}

/* `test` is what the match's subject is or stands for. */
static bool find_branches(const Expr *match, const Expr *test, Branch **yes, Branch **no) {
    Branches branches = match->match.branches;
    if (!is_test(test) && (branches.count != 2 || branch_is_default(LAST(branches))))
        return false;
    *yes = branch_taken(branches, expr_boolean(true));
    *no = branch_taken(branches, expr_boolean(false));
    return *yes && *no && *yes != *no;
}

bool boolean_branches(const Expr *match, Expr **yes, Expr **no) {
    Branch *if_true = NULL, *if_false = NULL;
    if (!find_branches(match, match->match.subject, &if_true, &if_false))
        return false;
    *yes = if_true->body;
    *no = if_false->body;
    return true;
}

bool only_raises(const Expr *e) {
    while (e->kind == EXPR_LET && e->let.value->kind == EXPR_CONSTRUCT)
        e = e->let.body;
    return e->kind == EXPR_FAIL || calls_erlang(e, " error ");
}

Branch *asserted_branch(const Expr *match, const Expr *test) {
    Branch *yes = NULL, *no = NULL;
    return find_branches(match, test, &yes, &no) && only_raises(no->body) ? yes : NULL;
}
