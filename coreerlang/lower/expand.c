/* Spells out the primitives that take more than one instruction: inline, since a call would cost
 * the caller a stack frame. Erlang's div and rem round toward zero, and Coq's round down. */
#include "coreerlang/lower/passes.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

static Expr *is_below(Expr *a, Expr *b, bool ascending) {
    return ascending ? PRIMITIVE(PRIM_LESS, a, b) : PRIMITIVE(PRIM_LESS, b, a);
}

static Expr *round_down(PrimitiveId id, Expr *a, Expr *b, bool positive_divisor) {
    if (id == PRIM_FLOOR_DIV) {
        Expr *nearer_zero = PRIMITIVE(PRIM_ADD, a, expr_number(positive_divisor ? 1 : -1));
        return expr_if(is_below(a, expr_number(0), positive_divisor),
                       PRIMITIVE(PRIM_SUB, PRIMITIVE(PRIM_DIV, nearer_zero, b), expr_number(1)),
                       PRIMITIVE(PRIM_DIV, a, b));
    }
    Expr *r = expr_var(var_new(name_of("remainder")));
    return expr_let(
        r->var, PRIMITIVE(PRIM_REM, a, b),
        expr_if(is_below(r, expr_number(0), positive_divisor), PRIMITIVE(PRIM_ADD, r, b), r));
}

/* Masking with a bignum leaves the fast path, and does nothing to a small natural number. */
static bool is_wide_mask(const Expr *e) {
    Expr *mask = expr_is_primitive(e, PRIM_AND) ? e->args.items[1] : NULL;
    return mask && mask->kind == EXPR_INTEGER && mpz_sgn(mask->integer) > 0 &&
           mpz_scan0(mask->integer, 0) > SMALL_INTEGER_BITS;
}

static Expr *expand(Expr *e, void *unused) {
    if (is_wide_mask(e)) {
        Expr *a = e->args.items[0];
        return expr_if(is_below(expr_number(LARGEST_SMALL_INTEGER), a, true), e,
                       expr_if(is_below(a, expr_number(0), true), expr_clone(e), a));
    }
    if (!expr_is_primitive(e, PRIM_FLOOR_DIV) && !expr_is_primitive(e, PRIM_MOD))
        return expr_map_children(e, expand, unused);
    PrimitiveId id = e->primitive->id;
    Expr *a = e->args.items[0], *b = e->args.items[1];
    if (b->kind == EXPR_INTEGER)
        return round_down(id, a, b, mpz_sgn(b->integer) > 0);
    return expr_if(is_below(expr_number(0), b, true), round_down(id, a, b, true),
                   round_down(id, a, b, false));
}

void expand_primitives(Program *program) {
    EACH (def, program->defs) {
        def->is_value = !def_arity(def); /* from here on, arities are final */
        def->body = normalise(expand(def->body, NULL));
    }
}
