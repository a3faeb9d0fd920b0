/* Tests of whether an Erlang term is of a type, at three depths: the top only, for the arguments of
 * exports; all of it, for messages; and as much as a guard can see, for a selective receive. */
#include "miniml/elaborate/border/crossing.h"
#include "miniml/types/opaque.h"
#include "miniml/types/report.h"

enum { LARGEST_GUARD = 300 }; /* in constructors */

static Expr *both(Expr *first, Expr *second) { return expr_if(first, second, expr_boolean(false)); }

static Expr *integer_test(Native native, Expr *value) {
    Expr *low = PRIMITIVE(PRIM_LESS_EQUAL, expr_number(native == NATIVE_POSITIVE), value);
    Expr *is_integer = PRIMITIVE(PRIM_IS_INTEGER, value);
    if (native == NATIVE_Z)
        return is_integer;
    if (native == NATIVE_ASCII || native == NATIVE_BYTE)
        low = both(low, PRIMITIVE(PRIM_LESS_EQUAL, value, expr_number(UINT8_MAX)));
    if (native == NATIVE_INT63) /* comparing with a bignum is slow, so try the small range first */
        low =
            both(low, expr_if(PRIMITIVE(PRIM_LESS_EQUAL, value, expr_number(LARGEST_SMALL_INTEGER)),
                              expr_boolean(true),
                              PRIMITIVE(PRIM_LESS_EQUAL, value, expr_number(INT64_MAX))));
    return both(is_integer, low);
}

static Expr *float_test(Expr *value) {
    static const char *const specials[] = {"infinity", "neg_infinity", "nan"};
    Expr *test = expr_boolean(false);
    for (size_t i = 0; i < LENGTH(specials); i++)
        test =
            expr_if(PRIMITIVE(PRIM_EQUAL, value, expr_atom(specials[i])), expr_boolean(true), test);
    return expr_if(PRIMITIVE(PRIM_IS_FLOAT, value), expr_boolean(true), test);
}

static bool is_function(Type *type) {
    return type->kind == TYPE_ARROW || decl_is_lazy(type->decl) || type_process_result(type);
}

/* For a type that has no constructors at run time. NULL if anything goes. */
static Expr *leaf_test(Type *type, Expr *value) {
    if (is_function(type))
        return PRIMITIVE(PRIM_IS_FUNCTION, value);
    if (type->kind != TYPE_NAMED)
        return NULL;
    if (native_is_integer(type->decl->native))
        return integer_test(type->decl->native, value);
    if (type->decl->native == NATIVE_FLOAT)
        return float_test(value);
    if (type->decl->native == NATIVE_BINARY)
        return PRIMITIVE(PRIM_IS_BINARY, value);
    Name guard = decl_opaque(type->decl).test;
    return guard ? call_erlang(guard, EXPRS(value)) : NULL;
}

static bool is_data(Type *type) {
    TypeDecl *decl = type->decl;
    return decl && decl->kind == DECL_DATA && !decl_is_lazy(decl) &&
           (decl->native == NATIVE_NONE || decl->native == NATIVE_STRING);
}

typedef Expr *Tester(Type *type, Expr *value, void *context);

/* Whether the value has one of the type's constructors, with fields that pass `test_field`, if that
 * is given. The last field's test is a tail call, so a list takes no stack. */
static Expr *data_test(Type *type, Expr *value, Tester *test_field, void *context) {
    Branches branches = {0};
    EACH (constructor, type->decl->constructors) {
        Vars fields = vars_new("field", constructor->arity);
        Expr *rest = NULL;
        EACH_REVERSED (field, constructor->fields) {
            Expr *test = test_field ? test_field(type_expand(type_substitute(field, type->args)),
                                                 expr_var(fields.items[field_index]), context)
                                    : NULL;
            rest = test && rest ? both(test, rest) : test ? test : rest;
        }
        PUSH(branches, branch_new(constructor_original(constructor), fields,
                                  rest ? rest : expr_boolean(true)));
    }
    PUSH(branches, branch_default(expr_boolean(false)));
    return expr_match(value, branches);
}

/* The same as a call of a function, which is made once for each key. */
static Expr *call_data_test(Program *program, Table *made, const void *key, Type *type, Expr *value,
                            Tester *test_field, void *context) {
    Def *test = table_get(made, key);
    if (!test) {
        test = program_define(program, name_format("is_%s", decl_plain_name(type->decl)), NULL);
        table_put(made, key, test);
        Vars params = vars_new("value", 1);
        test->body =
            expr_lambda(params, data_test(type, expr_var(params.items[0]), test_field, context));
    }
    return expr_apply(expr_global(test), EXPRS(value));
}

Expr *check_argument(Crossing *crossing, Type *type, Var *argument, Expr *body) {
    type = type_expand(type);
    Expr *test = is_data(type) ? call_data_test(crossing->program, &crossing->top_tests, type->decl,
                                                type, expr_var(argument), NULL, NULL)
                               : leaf_test(type, expr_var(argument));
    return test ? expr_if(test, body, expr_fail(FAIL_BADARG, NULL)) : body;
}

typedef struct {
    Crossing *crossing;
    Def *user;
    Type *whole;
} Inspection;

/* Why no test can tell the values of this type; NULL if one can. */
static const char *obstacle(Type *type) {
    if (type->kind == TYPE_VAR)
        return "it is not fully known there; give a polymorphic function the argument "
               "`{Message A}, declare a type that Coq would put in Prop `: Set`, or else state the "
               "type with `Instance : Known t := known`";
    if (type->kind == TYPE_UNKNOWN)
        return "it has a dependent or otherwise unknown part";
    if (type->kind == TYPE_NAMED && type->decl->name == name_of("%array"))
        return "arrays are opaque";
    return type_key(type) ? NULL : "it is a nested data type";
}

static Expr *inspect(Type *type, Expr *value, void *context) {
    Inspection *in = context;
    if (obstacle(type))
        diag_error(in->user->at, "%s takes messages of the type %s, which cannot be checked: %s",
                   diag_quote(in->user->name), diag_quote(type_text(in->whole)), obstacle(type));
    if (is_function(type)) {
        diag_warning(in->user->at,
                     "%s takes messages that hold a %s, of which only that it is a fun is checked",
                     diag_quote(in->user->name), diag_quote(type_text(type)));
        note_crossing(in->crossing, type, INWARD, true);
    }
    return is_data(type) ? call_data_test(in->crossing->program, &in->crossing->full_tests,
                                          type_key(type), type, value, inspect, in)
                         : leaf_test(type, value);
}

Expr *full_test(Crossing *crossing, Def *user, Type *type, Var *value) {
    note_crossing(crossing, type, OUTWARD, false); /* as if outward, since no number gets by */
    Expr *test = inspect(type_expand(type), expr_var(value), &(Inspection){crossing, user, type});
    return test ? test : expr_boolean(true);
}

typedef struct {
    Table open; /* the keys of the types that the value lies within */
    size_t size;
    bool *complete;
} Guard;

static Expr *guard(Type *type, Expr *value, void *context) {
    Guard *g = context;
    if (!is_data(type))
        return leaf_test(type, value);
    Name key = type_key(type);
    bool too_large = g->size > LARGEST_GUARD;
    g->size += type->decl->constructors.count;
    if (too_large || table_get(&g->open, key)) {
        *g->complete = false;
        return too_large ? NULL : data_test(type, value, NULL, NULL);
    }
    table_put(&g->open, key, type);
    Expr *test = data_test(type, value, guard, g);
    table_put(&g->open, key, NULL);
    return test;
}

Expr *guard_test(Type *type, Var *value, bool *complete) {
    Expr *test = guard(type_expand(type), expr_var(value), &(Guard){.complete = complete});
    return test ? test : expr_boolean(true);
}
