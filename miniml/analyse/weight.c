#include "miniml/analyse/weight.h"

#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

enum { MOST_WEIGHED = 100 }; /* nodes; of more, the worst is assumed */

typedef struct {
    const Def *within;
    size_t nodes;
    Weight weight;
} Scales;

static Weight own_weight(const Expr *e, const Def *within) {
    const Def *callee = expr_called_global(e);
    if (expr_gives_up_control(e))
        return WEIGHT_RECURSION;
    if (e->kind == EXPR_PRIMITIVE)
        return e->primitive->flags & PRIM_CHEAP ? WEIGHT_CHEAP : WEIGHT_WORK;
    if (e->kind != EXPR_APPLY || is_jump(e) || (callee && e->args.count < def_arity(callee)))
        return e->kind == EXPR_MATCH ? WEIGHT_CHEAP : WEIGHT_NONE;
    bool known = callee && e->args.count == def_arity(callee) && !callee->calls_unknown;
    /* Components are numbered from 1, callees first. A new definition has none yet. */
    bool below = !callee || (callee->component && callee->component < within->component);
    return below && (known || within->outside_closures) ? WEIGHT_WORK : WEIGHT_RECURSION;
}

static void weigh(Expr *e, void *context) {
    Scales *s = context;
    while (e->kind == EXPR_VAR && e->var->replacement)
        e = e->var->replacement;
    if (e->kind == EXPR_VAR || e->literal_size || s->weight == WEIGHT_RECURSION)
        return;
    s->weight =
        ++s->nodes > MOST_WEIGHED ? WEIGHT_RECURSION : larger(s->weight, own_weight(e, s->within));
    if (s->weight == WEIGHT_RECURSION || e->kind == EXPR_LAMBDA)
        return;
    if (e->kind == EXPR_LET && e->let.var->is_join)
        weigh(e->let.value->lambda.body, s);
    expr_visit_children(e, weigh, s);
}

Weight expr_weight(Expr *e, const Def *within) {
    Scales scales = {within, 0, WEIGHT_NONE};
    weigh(e, &scales);
    return scales.weight;
}

/* A recursive call must not come after work either, whose result it would keep alive. */
bool may_sink(Expr *e, const Var *var, const Def *within) {
    if (var->usage.passed < WEIGHT_WORK)
        return true;
    Weight weight = expr_weight(e, within);
    return var->usage.passed == WEIGHT_WORK ? weight < WEIGHT_RECURSION : weight == WEIGHT_NONE;
}
