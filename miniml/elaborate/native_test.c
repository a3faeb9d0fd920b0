#include "miniml/elaborate/native_test.h"

#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

bool native_has_test(Native native) {
    return native_is_integer(native) || native == NATIVE_FLOAT || native == NATIVE_BINARY;
}

static Expr *either(Expr *first, Expr *second) {
    return expr_if(first, expr_boolean(true), second);
}

static Expr *at_most(Expr *atom, long limit) {
    return PRIMITIVE(PRIM_LESS_EQUAL, atom, expr_number(limit));
}

static Expr *is_atom(Expr *atom, const char *text) {
    return PRIMITIVE(PRIM_EQUAL, atom, expr_atom(text));
}

Expr *expr_if_native(Native native, Expr *atom, Expr *yes, Expr *no) {
    if (native == NATIVE_BINARY)
        return expr_if(PRIMITIVE(PRIM_IS_BINARY, atom), yes, no);
    if (native == NATIVE_FLOAT)
        return expr_if(either(PRIMITIVE(PRIM_IS_FLOAT, atom),
                              either(is_atom(atom, "infinity"),
                                     either(is_atom(atom, "neg_infinity"), is_atom(atom, "nan")))),
                       yes, no);
    Range range = native_range(native);
    if (native == NATIVE_INT63) /* comparing with a bignum is slow, so try the small range first */
        yes = expr_if(either(at_most(atom, LARGEST_SMALL_INTEGER), at_most(atom, INT64_MAX)), yes,
                      expr_clone(no));
    else if (range.high != INT64_MAX)
        yes = expr_if(at_most(atom, range.high), yes, expr_clone(no));
    if (range.low != INT64_MIN)
        yes =
            expr_if(PRIMITIVE(PRIM_LESS_EQUAL, expr_number(range.low), atom), yes, expr_clone(no));
    return expr_if(PRIMITIVE(PRIM_IS_INTEGER, atom), yes, no);
}

Expr *expr_checked(Native native, Expr *value) {
    return native_has_test(native) ? PRIMITIVE(PRIM_CHECK, value, expr_number(native)) : value;
}
