/* Which code may have an effect. All other code may be dropped, shared or moved. */
#include "miniml/ir/primitive.h"
#include "miniml/ir/program.h"
#include "miniml/ir/walk.h"

bool expr_has_own_effect(const Program *program, const Expr *e) {
    if (e->kind == EXPR_PRIMITIVE)
        return e->primitive->flags & PRIM_EFFECT;
    if (!program->has_effects)
        return false;
    if (e->kind == EXPR_GLOBAL)
        return !def_arity(e->global) && e->global->effectful;
    if (e->kind != EXPR_APPLY)
        return false;
    const Def *callee = expr_called_global(e);
    if (!callee || e->args.count > def_arity(callee))
        return true;
    return e->args.count == def_arity(callee) && callee->effectful;
}

typedef struct {
    const Program *program;
    bool found;
} EffectSearch;

static void find_effect(Expr *e, void *context) {
    EffectSearch *search = context;
    search->found |= expr_has_own_effect(search->program, e);
    if (e->kind != EXPR_LAMBDA && !search->found)
        expr_visit_children(e, find_effect, search);
}

bool expr_may_have_effect(const Program *program, Expr *e) {
    EffectSearch search = {program, false};
    if (program->has_effects)
        find_effect(e, &search);
    return search.found;
}

void find_effects(Program *program, Defs component) {
    bool found = false;
    EACH (def, component) {
        def->effectful = false;
        def->constant &= !def_arity(def);
    }
    EACH (def, component)
        found |= expr_may_have_effect(program, *def_code(def));
    EACH (def, component)
        def->effectful = found && !def->constant;
}
