/* Arity raising: a function that does next to nothing before it returns a lambda takes that
 * lambda's parameters itself.
 *
 *     f n = match n with 0 -> fun s -> A | _ -> let g = f (n - 1) in fun s -> B
 *     f n s = match n with 0 -> A | _ -> let g = f (n - 1) in B
 *
 * What came before the lambda is then repeated at each call, so it must take constant time. A
 * partial application does; so the analysis assumes high arities, and lowers them until they hold.
 */
#include "miniml/analyse/usage.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/summary.h"

enum {
    MOST_ADDED = 8,
    ANY = MOST_ADDED + 1, /* of a path that gives no value */
};

/* While its component is analysed, a definition notes how many parameters it is assumed to gain. */
static size_t assumed_arity(const Def *def, uint64_t assuming) {
    return def_arity(def) + (def->mark == assuming ? *(size_t *)def->note : 0);
}

static size_t missing_arguments(const Expr *e, uint64_t assuming) {
    const Def *def = e->kind == EXPR_GLOBAL ? e->global : expr_called_global(e);
    size_t arity = def ? assumed_arity(def, assuming) : 0,
           given = e->kind == EXPR_APPLY ? e->args.count : 0;
    return arity > given ? arity - given : 0;
}

static bool is_cheap(const Expr *e, uint64_t assuming) {
    switch (e->kind) {
    case EXPR_PRIMITIVE: return e->primitive->flags & PRIM_CHEAP;
    case EXPR_APPLY: return missing_arguments(e, assuming);
    case EXPR_GLOBAL: return def_arity(e->global) || !e->global->effectful;
    case EXPR_LET: return is_cheap(e->let.value, assuming) && is_cheap(e->let.body, assuming);
    case EXPR_MATCH:
        EACH (branch, e->match.branches)
            if (!is_cheap(branch->body, assuming))
                return false;
        return true;
    default: return true;
    }
}

/* How many arguments the value of e takes on every path, with only cheap work before. */
static size_t spare_arity(const Expr *e, uint64_t assuming) {
    size_t spare = ANY;
    for (; e->kind == EXPR_LET; e = e->let.body) {
        if (e->let.var->usage.join)
            spare = smaller(spare, spare_arity(e->let.value->lambda.body, assuming));
        else if (!is_cheap(e->let.value, assuming))
            return 0;
    }
    if (e->kind == EXPR_MATCH) {
        EACH (branch, e->match.branches)
            spare = spare ? smaller(spare, spare_arity(branch->body, assuming)) : 0;
        return spare;
    }
    if (e->kind == EXPR_FAIL || is_jump(e))
        return spare;
    return smaller(smaller(spare, MOST_ADDED), e->kind == EXPR_LAMBDA
                                                   ? e->lambda.params.count
                                                   : missing_arguments(e, assuming));
}

static bool can_grow(const Def *def) { return def_arity(def) && !def->body->lambda.exact; }

static void raise_component(Defs component) {
    uint64_t assuming = fresh_mark();
    EACH (def, component) {
        def->mark = assuming;
        def->note =
            NEW(size_t, can_grow(def) && summary_of(def)->returns_function ? MOST_ADDED : 0);
    }
    for (bool lowered = true; lowered;) {
        lowered = false;
        EACH (def, component) {
            size_t *added = def->note,
                   spare = *added ? spare_arity(*def_code(def), assuming) % ANY : 0;
            lowered |= spare < *added;
            *added = smaller(*added, spare);
        }
    }
    EACH (def, component) {
        if (*(size_t *)def->note) {
            lambda_add_parameters(def->body, *(size_t *)def->note, def->holds_effects);
            def->effectful = def->holds_effects;
            note_change(def);
        }
    }
}

static void raise_lambdas(Expr *e, void *def) {
    Expr *lambda = e->kind == EXPR_LET && e->let.var->usage.join ? e->let.value : NULL;
    if (lambda) { /* a join point gets its arguments when the code around it does */
        raise_lambdas(lambda->lambda.body, def);
        raise_lambdas(e->let.body, def);
        return;
    }
    expr_visit_children(e, raise_lambdas, def);
    size_t spare = e->kind == EXPR_LAMBDA && !e->lambda.exact
                       ? spare_arity(e->lambda.body, fresh_mark()) % ANY
                       : 0;
    if (spare) {
        lambda_add_parameters(e, spare, ((Def *)def)->holds_effects);
        note_change(def);
    }
}

bool raise_arity_of(Def *def) {
    size_t before = def_arity(def);
    raise_component((Defs){&def, 1, 0});
    return def_arity(def) > before;
}

void raise_arities(Program *program) {
    Components components = program_components(program);
    EACH (component, components) {
        raise_component(component);
        EACH (def, component)
            raise_lambdas(*def_code(def), def);
    }
    tidy_changes(program);
}
