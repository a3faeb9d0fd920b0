/* Keeps erlc's type inference from taking minutes, or crashing. A blurred value first meets one of
 * unknown type, on a path that is never taken, which costs one comparison.
 *
 * Inference follows tuples four levels deep, so a loop that rebuilds a recursive type of ten
 * constructors gets types of 10,000 nodes, at every instruction. A function that both matches and
 * builds many kinds of tuple therefore blurs the subject of the match. Within a function there is
 * no limit to the depth, so a variable that can be any of many kinds of tuple is blurred too.
 *
 * It also follows the results of funs, through two calls. It takes what comes after a third for
 * dead, removes the functions called there, and then misses them. So the third callee is blurred.
 */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

enum { MANY = 5, LONGEST_CHAIN = 2 };

static bool builds_tuple(const Expr *e) {
    return e->kind == EXPR_CONSTRUCT && !e->literal_size && !expr_has_shape(e, SHAPE_CONS);
}

static void count_tuples(Expr *e, void *count) {
    *(size_t *)count += builds_tuple(e);
    expr_visit_children(e, count_tuples, count);
}

/* No node has the empty name. */
static Expr *blurred(Block *block, Expr *value) {
    Expr *node = block_bind(block, var_new(name_of("node")), call_erlang("node", (Exprs){0}));
    return block_bind(block, var_new(value->var->name),
                      MATCH(node,
                            branch_new(expr_atom("")->constructor, (Vars){0},
                                       call_erlang("get", EXPRS(expr_atom("")))),
                            branch_default(value)));
}

/* Adds to `kinds` the tuples that e can give, until there are many. */
static void find_kinds(const Expr *e, Table *kinds) {
    while (e->kind == EXPR_LET)
        e = e->let.body;
    if (builds_tuple(e))
        table_count(kinds, constructor_key(e->constructor));
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            if (kinds->count < MANY)
                find_kinds(branch->body, kinds);
}

static Expr *blur_value(Expr *let) {
    if (let->let.value->kind == EXPR_CONSTRUCT)
        return let;
    Table kinds = {0};
    find_kinds(let->let.value, &kinds);
    if (kinds.count < MANY)
        return let;
    Block block = {0};
    Expr *sharp = block_bind(&block, var_new(let->let.var->name), let->let.value);
    let->let.value = blurred(&block, sharp);
    return block_finish(&block, let);
}

static Expr *blur(Expr *e, void *unused) {
    Block block = {0};
    size_t tuples = 0;
    expr_map_children(e, blur, unused);
    if (e->kind == EXPR_LET)
        return blur_value(e);
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            tuples += branch->fields.count > 0;
    if (tuples >= MANY && e->match.subject->kind == EXPR_VAR)
        e->match.subject = blurred(&block, e->match.subject);
    return block_finish(&block, e);
}

static void note_chain(Table *chains, Var *var, size_t length) {
    while (length--)
        table_count(chains, var);
}

/* Returns the number of calls of funs, each on the result of the last, that the value came from. */
static size_t cut_chains(Table *chains, Expr **place) {
    Expr *e = *place;
    size_t length = 0, of_subject;
    Block block = {0};
    switch (e->kind) {
    case EXPR_VAR: return table_counted(chains, e->var);
    case EXPR_LAMBDA: cut_chains(chains, &e->lambda.body); return 0;
    case EXPR_LET:
        note_chain(chains, e->let.var, cut_chains(chains, &e->let.value));
        return cut_chains(chains, &e->let.body);
    case EXPR_MATCH:
        of_subject = cut_chains(chains, &e->match.subject);
        EACH (branch, e->match.branches) {
            EACH (field, branch->fields)
                note_chain(chains, field, of_subject);
            length = larger(length, cut_chains(chains, &branch->body));
        }
        return length;
    case EXPR_APPLY:
        if (e->callee->kind != EXPR_VAR || is_jump(e))
            return 0;
        length = cut_chains(chains, &e->callee);
        if (length < LONGEST_CHAIN)
            return length + 1;
        e->callee = blurred(&block, e->callee);
        *place = block_finish(&block, e);
        return 0;
    case EXPR_PRIMITIVE: return e->args.count ? cut_chains(chains, &LAST(e->args)) : 0;
    default: return 0;
    }
}

void blur_types(Program *program) {
    EACH (def, program->defs) {
        /* OTP 25 crashes if it can tell which fun an adapter of calls.c gets. */
        Table chains = {0};
        if (def->is_adapter)
            note_chain(&chains, def->body->lambda.params.items[0], LONGEST_CHAIN);
        cut_chains(&chains, &def->body);
        size_t tuples = 0;
        count_tuples(def->body, &tuples);
        if (tuples >= MANY)
            def->body = blur(def->body, NULL);
    }
}
