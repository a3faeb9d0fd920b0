#include "miniml/analyse/descent.h"

#include "miniml/analyse/weight.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

uint64_t parameter_bit(size_t position) { return position < 64 ? UINT64_C(1) << position : 0; }

static const Var *whole_of(const Descent *d, const Var *var) {
    const Var *whole = table_get(&d->wholes, var);
    return whole ? whole : var;
}

static void note_part(Descent *d, Var *part, Expr *whole) {
    if (whole->kind == EXPR_VAR)
        table_put(&d->wholes, part, (void *)whole_of(d, whole->var));
}

static void note_call(Descent *d, Expr *call) {
    if (call->callee->kind != EXPR_GLOBAL || call->callee->global != d->def) {
        d->calls_others = true;
        d->recurs_through_others |= expr_weight(call, d->def) == WEIGHT_RECURSION;
        return;
    }
    EACH (param, d->def->body->lambda.params) {
        Expr *arg = param_index < call->args.count ? call->args.items[param_index] : NULL;
        bool within = arg && arg->kind == EXPR_VAR && whole_of(d, arg->var) == param;
        if (arg && arg->kind == EXPR_VAR && table_get(&d->results, arg->var))
            d->computed |= parameter_bit(param_index);
        d->lasting &= (within ? UINT64_MAX : ~parameter_bit(param_index)) & ~d->computed;
        d->shrinking &= within && arg->var != param ? UINT64_MAX : ~parameter_bit(param_index);
    }
}

static bool holds_result(const Descent *d, Expr *value) {
    if (value->kind == EXPR_VAR)
        return table_get(&d->results, value->var);
    if (value->kind == EXPR_CONSTRUCT && !value->literal_size)
        EACH (arg, value->args)
            if (holds_result(d, arg))
                return true;
    return expr_weight(value, d->def) >= WEIGHT_WORK;
}

static void descend(Expr *e, void *context) {
    Descent *d = context;
    Expr *value = e->kind == EXPR_LET ? e->let.value : NULL;
    if (value && expr_is_primitive(value, PRIM_SUB) && LAST(value->args)->kind == EXPR_INTEGER &&
        mpz_sgn(LAST(value->args)->integer) > 0)
        note_part(d, e->let.var, value->args.items[0]);
    if (value && value->kind == EXPR_APPLY && value->callee->kind == EXPR_VAR &&
        table_get(&d->wholes, value->callee->var))
        note_part(d, e->let.var, value->callee);
    if (value && holds_result(d, value))
        table_put(&d->results, e->let.var, e);
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            EACH (field, branch->fields) {
                note_part(d, field, e->match.subject);
                if (holds_result(d, e->match.subject))
                    table_put(&d->results, field, e);
            }
    if (e->kind == EXPR_APPLY)
        note_call(d, e);
    expr_visit_children(e, descend, d);
}

Descent descent_of(Def *def) {
    Descent descent = {.def = def};
    if (def_arity(def)) {
        descent.shrinking = descent.lasting = UINT64_MAX;
        descend(def->body, &descent);
    }
    return descent;
}

bool descent_lasts(const Descent *descent, const Var *var) {
    if (descent->lasting && !descent->recurs_through_others && !table_get(&descent->results, var))
        EACH (param, descent->def->body->lambda.params)
            if (param == whole_of(descent, var))
                return descent->lasting & parameter_bit(param_index);
    return false;
}

bool descent_is_fresh(const Descent *descent, const Var *var) {
    if (descent->computed)
        EACH (param, descent->def->body->lambda.params)
            if (param == whole_of(descent, var) && (descent->computed & parameter_bit(param_index)))
                return true;
    return table_get(&descent->results, var);
}

typedef struct {
    const Def *def;
    Table stored;
    bool found;
} Apart;

static void find_recursion_apart(Expr *e, void *context) {
    Apart *a = context;
    expr_visit_children(e, find_recursion_apart, a);
    if (e->kind == EXPR_CONSTRUCT)
        EACH (arg, e->args)
            if (arg->kind == EXPR_VAR)
                table_count(&a->stored, arg->var);
    if (e->kind == EXPR_LET && e->let.value->kind == EXPR_APPLY)
        a->found |=
            expr_weight(e->let.value, a->def) == WEIGHT_RECURSION &&
            !(expr_calls_in_full(e->let.value, a->def) && table_counted(&a->stored, e->let.var));
}

bool recurs_apart(const Def *def) {
    Apart apart = {.def = def};
    find_recursion_apart(def->body, &apart);
    return apart.found;
}
