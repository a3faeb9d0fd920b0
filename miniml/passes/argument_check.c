/* The tests with which an exported function refuses an argument. They look at its top only. */
#include "miniml/passes/crossing.h"
#include "miniml/primitive.h"

static Expr *both(Expr *first, Expr *second) { return expr_if(first, second, expr_boolean(false)); }

static Expr *integer_test(Native native, Expr *value) {
    Expr *low = PRIMITIVE(PRIM_LESS_EQUAL, expr_small_integer(native == NATIVE_POSITIVE), value);
    Expr *is_integer = PRIMITIVE(PRIM_IS_INTEGER, value);
    if (native == NATIVE_Z)
        return is_integer;
    if (native == NATIVE_ASCII || native == NATIVE_BYTE)
        low = both(low, PRIMITIVE(PRIM_LESS_EQUAL, value, expr_small_integer(UINT8_MAX)));
    if (native == NATIVE_INT63) /* comparing with a bignum is slow, so try the small range first */
        low = both(low, expr_if(PRIMITIVE(PRIM_LESS_EQUAL, value,
                                          expr_small_integer(LARGEST_SMALL_INTEGER)),
                                expr_boolean(true),
                                PRIMITIVE(PRIM_LESS_EQUAL, value, expr_small_integer(INT64_MAX))));
    return both(is_integer, low);
}

static Expr *is_one_of(Constructors constructors, Expr *value) {
    Branches branches = {0};
    EACH (constructor, constructors)
        PUSH(branches, branch_new(constructor_original(constructor),
                                  vars_new("_", constructor->arity), expr_boolean(true)));
    PUSH(branches, branch_default(expr_boolean(false)));
    return expr_match(value, branches);
}

static Expr *float_test(Expr *value) {
    Constructors specials = {0};
    PUSH(specials, expr_atom("infinity")->constructor);
    PUSH(specials, expr_atom("neg_infinity")->constructor);
    PUSH(specials, expr_atom("nan")->constructor);
    return expr_if(PRIMITIVE(PRIM_IS_FLOAT, value), expr_boolean(true), is_one_of(specials, value));
}

static Expr *data_test(Crossing *crossing, TypeDecl *decl, Expr *value) {
    Def *test = table_get(&crossing->tests, decl);
    if (!test) {
        Vars params = vars_new("value", 1);
        test = program_define(
            crossing->program, name_format("is_%s", decl->name + decl->builtin),
            expr_lambda(params, is_one_of(decl->constructors, expr_var(params.items[0]))));
        table_put(&crossing->tests, decl, test);
    }
    return expr_apply(expr_global(test), EXPRS(value));
}

/* NULL if anything goes. */
static Expr *test_of(Crossing *crossing, Type *type, Expr *value) {
    if (type->kind == TYPE_ARROW || decl_is_lazy(type->decl))
        return PRIMITIVE(PRIM_IS_FUNCTION, value);
    if (type->kind != TYPE_NAMED)
        return NULL;
    if (native_is_integer(type->decl->native))
        return integer_test(type->decl->native, value);
    if (type->decl->native == NATIVE_FLOAT)
        return float_test(value);
    if (type->decl->native == NATIVE_BINARY)
        return PRIMITIVE(PRIM_IS_BINARY, value);
    return type->decl->kind == DECL_DATA ? data_test(crossing, type->decl, value) : NULL;
}

Expr *check_argument(Crossing *crossing, Type *type, Var *argument, Expr *body) {
    Expr *test = test_of(crossing, type_expand(type), expr_var(argument));
    return test ? expr_if(test, body, expr_fail(FAIL_BADARG, NULL)) : body;
}
