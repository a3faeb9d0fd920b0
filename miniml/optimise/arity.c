/* A partial application takes constant time, so the analysis assumes high arities for a component
 * and lowers them until they hold. */
#include "miniml/optimise/arity.h"

#include "miniml/analyse/range.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/summary.h"

enum {
    MOST_ADDED = 8,
    LARGEST_SEARCHED = 1000,
    ANY = MOST_ADDED + 1, /* of a path that gives no value */
};

typedef struct {
    size_t added;    /* the parameters that the function is assumed to gain */
    size_t position; /* in the component */
} Assumption;

typedef struct {
    SIDE_TABLE(Def, Assumption) assumed;
    size_t position; /* of the function at hand */
    bool is_shared;  /* its recursion may build something for many calls of the result */
} Analysis;

static size_t missing_arguments(const Analysis *a, const Expr *e) {
    const Def *def = e->kind == EXPR_GLOBAL ? e->global : expr_called_global(e);
    const Assumption *assumed = def ? SIDE_FIND(a->assumed, def) : NULL;
    size_t arity = def ? def_arity(def) + (assumed ? assumed->added : 0) : 0,
           given = e->kind == EXPR_APPLY ? e->args.count : 0;
    return arity > given ? arity - given : 0;
}

/* A cycle of tail calls can go on for long before it gets to a lambda, as a search does. There is
 * none if each such call goes to an earlier function of the component. */
static bool may_search(const Analysis *a, const Expr *tail) {
    const Def *callee = expr_called_global(tail);
    const Assumption *assumed = callee ? SIDE_FIND(a->assumed, callee) : NULL;
    return assumed && tail->args.count >= def_arity(callee) && assumed->position >= a->position;
}

/* Counting down is no such case, since nobody waits for a big number to get to zero. */
static bool may_build_big_number(Expr *e) {
    return (e->primitive->flags & PRIM_INTEGER) &&
           !(e->primitive->id == PRIM_SUB && LAST(e->args)->literal_size) &&
           !range_is_small(range_of(e));
}

static bool is_cheap(const Analysis *a, Expr *e) {
    switch (e->kind) {
    case EXPR_PRIMITIVE: /* two strings take long to compare */
        return (e->primitive->flags & PRIM_CHEAP) && !may_build_big_number(e) &&
               (e->primitive->id != PRIM_EQUAL || LAST(e->args)->literal_size);
    case EXPR_CONSTRUCT: return e->literal_size || !a->is_shared;
    case EXPR_APPLY: return missing_arguments(a, e);
    case EXPR_LET: return is_cheap(a, e->let.value) && is_cheap(a, e->let.body);
    case EXPR_MATCH:
        EACH (branch, e->match.branches)
            if (!is_cheap(a, branch->body))
                return false;
        return true;
    default: return !expr_has_own_effect(e);
    }
}

/* How many arguments the value of e takes on every path, with only cheap work before. */
static size_t spare_arity(const Analysis *a, const Expr *e) {
    size_t spare = ANY;
    for (; e->kind == EXPR_LET; e = e->let.body) {
        if (e->let.var->is_join)
            spare = smaller(spare, spare_arity(a, e->let.value->lambda.body));
        else if (!is_cheap(a, e->let.value))
            return 0;
    }
    if (e->kind == EXPR_MATCH) {
        EACH (branch, e->match.branches)
            spare = spare ? smaller(spare, spare_arity(a, branch->body)) : 0;
        return spare;
    }
    if (e->kind == EXPR_FAIL || is_jump(e))
        return spare;
    const Def *def = e->kind == EXPR_GLOBAL ? e->global : expr_called_global(e);
    const Expr *function = def ? def->body : e;
    if (function->kind == EXPR_LAMBDA && function->lambda.exact)
        return 0;
    size_t taken = e->kind == EXPR_LAMBDA ? e->lambda.params.count : missing_arguments(a, e);
    return may_search(a, e) ? 0 : smaller(smaller(spare, MOST_ADDED), taken);
}

static void find_mentions(Expr *e, void *waiting) {
    Vars *vars = waiting;
    EACH (var, *vars)
        if (expr_is_var(e, var))
            *vars = vars_splice(*vars, var_index, (Vars){0});
    if (vars->count)
        expr_visit_children(e, find_mentions, vars);
}

/* Whether e gives something small from what may be a large number. */
static bool may_shrink(const Expr *e) {
    if (e->kind == EXPR_PRIMITIVE && e->primitive->id != PRIM_SUB)
        EACH (arg, e->args)
            if (arg->kind == EXPR_VAR && !range_is_small(range_of(arg)))
                return true;
    return false;
}

/* Whether some path lets go of one of these variables, or of a field of one. A partial application
 * would keep it alive. */
static bool drops_any(Vars vars, Expr *e) {
    for (; e->kind == EXPR_LET; e = e->let.body) {
        if (e->let.value->kind == EXPR_MATCH &&
            drops_any(expr_free_vars(e->let.value), e->let.value))
            return true;
        if (!may_shrink(e->let.value))
            find_mentions(e->let.value, &vars);
    }
    find_mentions(e->kind == EXPR_MATCH ? e->match.subject : e, &vars);
    if (e->kind != EXPR_MATCH)
        return e->kind != EXPR_FAIL && vars.count;
    EACH (branch, e->match.branches)
        if (drops_any(vars_join(vars, branch->fields), branch->body))
            return true;
    return false;
}

/* A parameter that no path needs, such as a type, does not count. */
static bool keeps_space(Expr *lambda) {
    return expr_size(lambda, LARGEST_SEARCHED) <= LARGEST_SEARCHED &&
           !drops_any(expr_free_vars(lambda->lambda.body), lambda->lambda.body);
}

static void find_staged_uses(Expr *e, void *context) {
    Def *user = context, *callee = expr_called_global(e);
    if (e->kind == EXPR_GLOBAL && e->global->component != user->component)
        summary_of(summary_of(e->global)->origin)->is_staged = true;
    if (callee && e->args.count > def_arity(callee))
        EACH (arg, e->args)
            find_staged_uses(arg, user);
    else
        expr_visit_children(e, find_staged_uses, user);
}

void note_staged_uses(Program *program) {
    EACH (def, program->defs)
        summary_of(summary_of(def)->origin)->is_staged = false;
    EACH (def, program->defs)
        find_staged_uses(def->body, def);
}

static bool is_candidate(Def *def) {
    return def_arity(def) && !def->body->lambda.exact && summary_of(def)->returns_function &&
           (!summary_of(summary_of(def)->origin)->is_staged || keeps_space(def->body));
}

bool raise_arities(Defs component) {
    Analysis a = {0};
    Defs candidates = {0};
    EACH (def, component) {
        if (is_candidate(def)) {
            *SIDE_AT(a.assumed, def) = (Assumption){MOST_ADDED, candidates.count};
            PUSH(candidates, def);
        }
    }
    for (bool lowered = true; lowered;) {
        lowered = false;
        EACH (def, candidates) {
            a.position = def_index;
            a.is_shared = def->recursive && summary_of(summary_of(def)->origin)->is_staged;
            size_t *added = &SIDE_AT(a.assumed, def)->added,
                   spare = *added ? spare_arity(&a, *def_code(def)) % ANY : 0;
            lowered |= spare < *added;
            *added = smaller(*added, spare);
        }
    }
    bool changed = false;
    EACH (def, candidates) {
        if (SIDE_AT(a.assumed, def)->added) {
            lambda_add_parameters(def->body, SIDE_AT(a.assumed, def)->added, def->holds_effects);
            def->effectful = def->holds_effects;
            note_change(def);
            changed = true;
        }
    }
    return changed;
}

static void raise_lambdas(Expr *e, void *context) {
    Def *def = context;
    if (e->kind == EXPR_LET && e->let.var->is_join) { /* it has the arity of the code around it */
        raise_lambdas(e->let.value->lambda.body, def);
        raise_lambdas(e->let.body, def);
        return;
    }
    expr_visit_children(e, raise_lambdas, def);
    size_t spare = e->kind == EXPR_LAMBDA && !e->lambda.exact
                       ? spare_arity(&(Analysis){0}, e->lambda.body) % ANY
                       : 0;
    if (spare && keeps_space(e)) {
        lambda_add_parameters(e, spare, def->holds_effects);
        note_change(def);
    }
}

void raise_local_arities(Def *def) { raise_lambdas(*def_code(def), def); }
