/* Computes the head of a list before its tail, which keeps less in each frame and suits fusion:
 *
 *     let t = map r in let y = f x in y :: t    becomes    let y = f x in let t = map r in y :: t
 *
 * The heads then wait during the recursion, but the result would hold them anyway, provided that
 * the function recurs for nothing else. */
#include "miniml/analyse/descent.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"

typedef struct {
    Var *tail;
    VECTOR(Expr **) places;
} Stores;

static void find_store(Expr **result, void *context) {
    Stores *stores = context;
    Expr *e = *result;
    if (e->kind == EXPR_CONSTRUCT && e->args.count && expr_is_var(LAST(e->args), stores->tail))
        PUSH(stores->places, result);
}

static Expr *sink(Expr *e, void *def) {
    expr_map_children(e, sink, def);
    if (e->kind != EXPR_LET || !expr_calls_in_full(e->let.value, def) ||
        e->let.var->usage.passed == WEIGHT_RECURSION || e->let.body->kind == EXPR_CONSTRUCT)
        return e;
    Stores stores = {e->let.var, {0}};
    each_tail(&e->let.body, find_store, &stores);
    if (stores.places.count != e->let.var->usage.count)
        return e;
    EACH (place, stores.places) {
        Var *tail = var_copy(e->let.var);
        LAST((*place)->args) = expr_var(tail);
        *place = expr_let(tail, expr_clone(e->let.value), *place);
    }
    return e->let.body;
}

void compute_heads_first(Program *program) {
    program_order(program);
    EACH (def, program->defs)
        if (def->recursive && !def->effectful && !recurs_apart(def) &&
            !descent_of(def).recurs_through_others)
            def->body = sink(analyse_usage(def, def->body), def);
}
