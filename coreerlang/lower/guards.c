/* Makes the test of a message the guard of an ordinary `receive`, where it calls no function:
 *
 *     %receive accept delay    becomes    receive M when (body of accept) -> {M} after delay
 *
 * The others, such as the test of a recursive type, go through prim_eval, which costs a trip to the
 * scheduler for each receive. Many receives with one large guard share a function. */
#include <string.h>

#include "coreerlang/lower/passes.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/walk.h"

static bool is_guard_test(const Expr *e) {
    return e->kind == EXPR_PRIMITIVE && e->primitive->module &&
           strcmp(e->primitive->module, "erlang") == 0 &&
           ((e->primitive->flags & PRIM_TEST) || strncmp(e->primitive->function, "is_", 3) == 0 ||
            strcmp(e->primitive->function, "map_size") == 0);
}

/* Turns the results {Term} and nomatch into booleans. Returns whether a guard can hold all of e. */
static bool make_guard(Expr **e) {
    for (; (*e)->kind == EXPR_LET; e = &(*e)->let.body)
        if ((*e)->let.value->kind != EXPR_VAR && !is_guard_test((*e)->let.value))
            return false;
    if ((*e)->kind == EXPR_MATCH) {
        Branches *branches = &(*e)->match.branches;
        if (!branch_is_default(LAST(*branches)))
            PUSH(*branches, branch_default(expr_atom("nomatch")));
        EACH (branch, *branches)
            if (!make_guard(&branch->body))
                return false;
        return true;
    }
    bool is_result = (*e)->kind == EXPR_CONSTRUCT;
    *e = expr_boolean(is_result && !expr_is_tag(*e, "nomatch"));
    return is_result;
}

typedef struct {
    Program *program;
    Table receivers; /* a test to the function that all its receives call */
} Pass;

static Expr *rewrite(Expr *e, void *context) {
    Pass *pass = context;
    if (!expr_is_primitive(e, PRIM_RECEIVE) || e->args.items[0]->kind != EXPR_GLOBAL)
        return expr_map_children(e, rewrite, pass);
    Def *accept = e->args.items[0]->global, *receiver = table_get(&pass->receivers, accept);
    Exprs delay = EXPRS(e->args.items[1]);
    if (receiver)
        return expr_call(expr_global(receiver), delay, true);
    Expr *test = expr_clone(accept->body);
    if (def_arity(accept) != 1 || !make_guard(&test->lambda.body))
        return e;
    GuardedReceive *receive = NEW(GuardedReceive, *e->primitive, analyse_usage(accept, test));
    receive->primitive.id = PRIM_GUARDED_RECEIVE;
    receive->primitive.arity = 1;
    if (!too_many_to_pass(expr_size(accept->body, SIZE_MAX), accept->uses))
        return expr_primitive(&receive->primitive, delay);
    Vars params = vars_new("delay", 1);
    Expr *body = expr_lambda(params, expr_primitive(&receive->primitive, exprs_of_vars(params)));
    receiver = program_define(pass->program, name_format("receive %s", accept->name), body);
    receiver->at = e->at;
    table_put(&pass->receivers, accept, receiver);
    return expr_call(expr_global(receiver), delay, true);
}

void guard_receives(Program *program) {
    Pass pass = {.program = program};
    program_order(program);
    EACH (def, program->defs)
        def->body = rewrite(def->body, &pass);
    program_order(program);
}
