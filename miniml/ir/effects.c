/* Finds the code that may have an effect. All other code may be dropped, shared or moved.
 *
 * A call of a definition with all its arguments has an effect if the definition's code has one. Any
 * other call has one only if it is marked with `runs`. So a pass that merges, splits or abstracts
 * calls must keep that mark. */
#include "miniml/ir/primitive.h"
#include "miniml/ir/program.h"
#include "miniml/ir/walk.h"

bool expr_has_own_effect(const Expr *e) {
    if (e->kind == EXPR_PRIMITIVE)
        return e->primitive->flags & PRIM_EFFECT;
    if (e->kind == EXPR_GLOBAL)
        return e->global->effectful && !def_arity(e->global);
    const Def *callee = expr_called_global(e);
    if (!callee)
        return e->runs || e->kind == EXPR_RUN;
    return (e->args.count >= def_arity(callee) && callee->effectful) ||
           (e->args.count > def_arity(callee) && e->runs);
}

bool expr_calls_erlang(const Expr *e) {
    return e->kind == EXPR_PRIMITIVE && (e->primitive->flags & PRIM_CROSSES) &&
           e->primitive->id != PRIM_VIEW;
}

bool expr_gives_up_control(const Expr *e) {
    return e->kind == EXPR_PRIMITIVE &&
           ((e->primitive->flags & PRIM_DIRECTED) || e->primitive->id == PRIM_RECEIVE);
}

static void find_effect(Expr *e, void *context) {
    bool *found = context;
    *found |= expr_has_own_effect(e);
    if (e->kind != EXPR_LAMBDA && e->kind != EXPR_ACTION && !*found)
        expr_visit_children(e, find_effect, found);
}

bool expr_may_have_effect(Expr *e) {
    bool found = false;
    find_effect(e, &found);
    return found;
}

typedef struct {
    bool effects, unknown_calls, cells;
} Held;

static void find_held(Expr *e, void *context) {
    Held *held = context;
    const Def *callee = expr_called_global(e);
    if (e->kind == EXPR_GLOBAL) {
        held->effects |= e->global->holds_effects;
        held->unknown_calls |= e->global->calls_unknown;
        held->cells |= e->global->holds_cells;
    } else if (e->kind == EXPR_APPLY) {
        held->unknown_calls |= callee ? e->args.count > def_arity(callee) : !is_jump(e);
    }
    held->unknown_calls |= expr_gives_up_control(e);
    held->cells |= expr_is_primitive(e, PRIM_CELL) || expr_is_primitive(e, PRIM_KNOT);
    held->effects |=
        e->runs || e->kind == EXPR_RUN || (e->kind == EXPR_PRIMITIVE && expr_has_own_effect(e));
    expr_visit_children(e, find_held, held);
}

void find_effects(Defs component) {
    Held held = {0};
    EACH (def, component)
        def->effectful = def->holds_effects = def->calls_unknown = def->holds_cells = false;
    EACH (def, component)
        find_held(def->body, &held);
    EACH (def, component) {
        def->holds_effects = held.effects;
        def->calls_unknown = held.unknown_calls;
        def->holds_cells = held.cells;
    }
    for (bool more = held.effects; more;) {
        more = false;
        EACH (def, component) {
            if (!def_arity(def) && !def->is_entry) /* a constant never has one */
                continue;
            if (!def->effectful && expr_may_have_effect(*def_code(def)))
                more = def->effectful = true;
        }
    }
}
