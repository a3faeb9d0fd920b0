/* An interpreter for closed terms in normal form. It gives up, with NULL, on anything that fails,
 * has an effect or is unknown to the table of primitives. */
#include "miniml/ir/primitive.h"
#include "miniml/optimise/simplify/simplifier.h"
#include "miniml/optimise/simplify/variants.h"

enum { LARGEST_RESULT = 600, DEEPEST_EVALUATION = 2000, FREE_STEPS = 100, MOST_STEPS = 10000 };

typedef struct Scope {
    Var *var;
    Expr *value;
    struct Scope *outer;
} Scope;

/* A value is a literal, a constructor of values, or one of these. */
typedef struct {
    Expr lambda; /* with only the parameters that are still missing */
    Scope *scope;
} Closure;

typedef struct {
    size_t steps, depth;
} Budget;

static Expr *eval(Budget *budget, Expr *e, Scope *scope);

static Scope *extend(Scope *scope, Vars vars, Exprs values) {
    for (size_t i = 0; i < vars.count && i < values.count; i++)
        scope = NEW(Scope, vars.items[i], values.items[i], scope);
    return scope;
}

static Expr *apply(Budget *budget, Expr *function, Exprs args) {
    if (!function || !args.count || function->kind == EXPR_ERASED)
        return function;
    if (function->kind != EXPR_LAMBDA)
        return NULL;
    Vars params = function->lambda.params;
    Scope *scope = extend(((Closure *)function)->scope, params, args);
    if (args.count >= params.count)
        return apply(budget, eval(budget, function->lambda.body, scope),
                     SLICE(args, params.count, args.count));
    Closure *partial = NEW(Closure, *function, scope);
    partial->lambda.lambda.params = SLICE(params, args.count, params.count);
    return &partial->lambda;
}

static Expr *eval_operation(Budget *budget, Expr *e, Scope *scope) {
    Exprs values = {0};
    EACH (arg, e->args) {
        PUSH(values, eval(budget, arg, scope));
        if (!LAST(values))
            return NULL;
    }
    if (e->kind == EXPR_APPLY)
        return apply(budget, eval(budget, e->callee, scope), values);
    Expr *result = e->kind == EXPR_CONSTRUCT ? expr_construct(e->constructor, values)
                                             : primitive_fold(e->primitive, values);
    return result && result->literal_size <= 16 * LARGEST_RESULT ? result : NULL;
}

static Expr *eval_node(Budget *budget, Expr *e, Scope *scope) {
    Expr *value;
    switch (e->kind) {
    case EXPR_VAR:
        while (scope && scope->var != e->var)
            scope = scope->outer;
        return scope ? scope->value : NULL;
    case EXPR_GLOBAL:
        return summary_of(e->global)->busy ? NULL : eval(budget, e->global->body, NULL);
    case EXPR_LAMBDA: return &NEW(Closure, *e, scope)->lambda;
    case EXPR_LET:
        value = eval(budget, e->let.value, scope);
        return value ? eval(budget, e->let.body, NEW(Scope, e->let.var, value, scope)) : NULL;
    case EXPR_MATCH: {
        value = eval(budget, e->match.subject, scope);
        Branch *branch =
            value && value->kind != EXPR_LAMBDA ? branch_taken(e->match.branches, value) : NULL;
        if (!branch)
            return NULL;
        return eval(budget, branch->body,
                    branch->fields.count ? extend(scope, branch->fields, value->args) : scope);
    }
    case EXPR_FAIL: return NULL;
    default: return eval_operation(budget, e, scope);
    }
}

static Expr *eval(Budget *budget, Expr *e, Scope *scope) {
    if (e->literal_size)
        return e;
    if (!budget->steps || budget->depth == DEEPEST_EVALUATION)
        return NULL;
    budget->steps--;
    budget->depth++;
    Expr *value = eval_node(budget, e, scope);
    budget->depth--;
    return value;
}

Expr *evaluate(Program *program, Expr *e) {
    size_t *left = &variants_of(program)->steps, granted = smaller(MOST_STEPS, *left);
    Budget budget = {granted + FREE_STEPS, 0};
    Expr *value = eval(&budget, e, NULL);
    *left -= granted - smaller(budget.steps, granted);
    return value && value->literal_size && value->literal_size <= LARGEST_RESULT ? value : NULL;
}
