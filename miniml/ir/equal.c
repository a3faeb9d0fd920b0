/* Equality of expressions, up to the names of binders. */
#include <math.h>
#include <string.h>

#include "miniml/ir/walk.h"

/* Two fields of a bare Some get the same check only if they may have the same types. */
static bool same_contents(const Types *a, const Types *b) {
    if (a == b || !a || !b || a->count != b->count)
        return a == b;
    EACH (type, *a)
        if (type_expand(type)->decl != type_expand(b->items[type_index])->decl)
            return false;
    return true;
}

/* `paired` takes each binder of the first expression to its twin in the second. */
static bool pair_up(Vars a, Vars b, Table *paired) {
    if (a.count != b.count)
        return false;
    EACH (var, a) {
        Var *twin = b.items[var_index];
        if (var->is_join != twin->is_join || var->is_run_token != twin->is_run_token ||
            !same_contents(var->contents, twin->contents))
            return false;
        table_put(paired, var, twin);
    }
    return true;
}

static bool equal(Expr *a, Expr *b, Table *paired);

static bool equal_args(Exprs a, Exprs b, Table *paired) {
    if (a.count != b.count)
        return false;
    EACH (arg, a)
        if (!equal(arg, b.items[arg_index], paired))
            return false;
    return true;
}

static bool equal_branches(Branches a, Branches b, Table *paired) {
    if (a.count != b.count)
        return false;
    EACH (x, a) {
        Branch *y = b.items[x_index];
        if (!x->constructor != !y->constructor || !x->literal != !y->literal ||
            (x->constructor && !constructor_same(x->constructor, y->constructor)) ||
            (x->literal && !equal(x->literal, y->literal, paired)) ||
            !pair_up(x->fields, y->fields, paired) || !equal(x->body, y->body, paired))
            return false;
    }
    return true;
}

static bool equal(Expr *a, Expr *b, Table *paired) {
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case EXPR_VAR:
        return (table_get(paired, a->var) ? table_get(paired, a->var) : a->var) == b->var;
    case EXPR_GLOBAL: return a->global == b->global;
    case EXPR_INTEGER: return mpz_cmp(a->integer, b->integer) == 0;
    case EXPR_FLOAT: return a->real == b->real && !signbit(a->real) == !signbit(b->real);
    case EXPR_BYTES:
        return a->bytes.length == b->bytes.length &&
               memcmp(a->bytes.data, b->bytes.data, a->bytes.length) == 0;
    case EXPR_ERASED: return a->forces == b->forces;
    case EXPR_CONSTRUCT:
        return constructor_same(a->constructor, b->constructor) &&
               equal_args(a->args, b->args, paired);
    case EXPR_PRIMITIVE:
        return a->primitive == b->primitive && equal_args(a->args, b->args, paired);
    case EXPR_APPLY:
        return a->runs == b->runs && equal(a->callee, b->callee, paired) &&
               equal_args(a->args, b->args, paired);
    case EXPR_LAMBDA:
        return a->lambda.exact == b->lambda.exact &&
               pair_up(a->lambda.params, b->lambda.params, paired) &&
               equal(a->lambda.body, b->lambda.body, paired);
    case EXPR_LET:
        return equal(a->let.value, b->let.value, paired) &&
               pair_up((Vars){&a->let.var, 1, 0}, (Vars){&b->let.var, 1, 0}, paired) &&
               equal(a->let.body, b->let.body, paired);
    case EXPR_MATCH:
        return equal(a->match.subject, b->match.subject, paired) &&
               equal_branches(a->match.branches, b->match.branches, paired);
    case EXPR_FAIL:
        return a->fail.reason == b->fail.reason && a->fail.detail == b->fail.detail &&
               a->fail.argument == b->fail.argument;
    case EXPR_DELAY:
    case EXPR_FORCE:
    case EXPR_ACTION:
    case EXPR_RUN: return equal(a->operand, b->operand, paired);
    case EXPR_LETREC:
    case EXPR_CAST: break; /* gone before anything is compared */
    }
    return false;
}

bool expr_equal(Expr *a, Expr *b) { return equal(a, b, &(Table){0}); }
