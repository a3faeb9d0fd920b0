/* Builds the tests of whether an Erlang term is of a type. A shallow test looks only at the top of
 * the term, and is for the arguments of exports and for wildcards. A deep test looks at all of it,
 * and is for messages and a server's state. */
#include "miniml/elaborate/border/type_test.h"

#include "miniml/elaborate/border/crossing.h"
#include "miniml/elaborate/native_test.h"
#include "miniml/types/opaque.h"
#include "miniml/types/report.h"
#include "miniml/types/sites.h"

/* A nested data type has instances without end. Those below this many of its own go unchecked. */
enum { DEEPEST_NESTING = 8 };

static bool is_function(Type *type) {
    return type->kind == TYPE_ARROW || decl_is_lazy(type->decl) || type_process_result(type);
}

static bool is_map(Type *type) { return type->decl && type->decl->name == name_of("%map"); }

/* For a type that has no constructors at run time. NULL if anything goes. */
static Expr *leaf_test(Type *type, Expr *value) {
    if (is_function(type))
        return PRIMITIVE(PRIM_IS_FUNCTION, value);
    if (type->kind != TYPE_NAMED)
        return NULL;
    if (native_has_test(type->decl->native))
        return expr_if_native(type->decl->native, value, expr_boolean(true), expr_boolean(false));
    Name guard = is_map(type) ? name_of("is_map") : decl_opaque(type->decl).test;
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
            rest = test && rest ? expr_if(test, rest, expr_boolean(false)) : test ? test : rest;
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
        test = program_define(program, name_format("valid_%s", decl_plain_name(type->decl)), NULL);
        test->builtin = true;
        table_put(made, key, test);
        Vars params = vars_new("value", 1);
        test->body =
            expr_lambda(params, data_test(type, expr_var(params.items[0]), test_field, context));
    }
    return expr_apply(expr_global(test), EXPRS(value));
}

Expr *constructor_test(Program *program, Table *made, TypeDecl *decl, Expr *value) {
    Type *type = NEW(Type, .kind = TYPE_NAMED, .decl = decl);
    return call_data_test(program, made, decl, type, value, NULL, NULL);
}

typedef struct {
    Crossing *crossing;
    size_t depth;
} Glance;

/* Where Some is bare, the top of an option is that of its content. */
static Expr *top_test(Type *type, Expr *value, void *context) {
    Glance *g = context;
    if (type_bare_content(type))
        return g->depth++ < DEEPEST_NESTING ? data_test(type, value, top_test, g) : NULL;
    return is_data(type)
               ? constructor_test(g->crossing->program, &g->crossing->top_tests, type->decl, value)
               : leaf_test(type, value);
}

Expr *content_test(Program *program, Table *made, Type *type, Expr *value) {
    type = type_expand(type);
    if (type->kind != TYPE_NAMED || is_function(type) || type_bare_content(type) ||
        type->decl->alike.count)
        return NULL;
    if (!is_data(type))
        return leaf_test(type, value);
    Expr *test = constructor_test(program, made, type->decl, value);
    return type->decl->has_integers && !type->decl->builtin
               ? expr_if(test, expr_boolean(true), PRIMITIVE(PRIM_IS_INTEGER, value))
               : test;
}

/* What a native type's name does not tell an Erlang programmer. */
static const char *native_form(Native native) {
    switch (native) {
    case NATIVE_NAT:
    case NATIVE_N: return " (an integer from 0 up)";
    case NATIVE_POSITIVE: return " (an integer from 1 up)";
    case NATIVE_Z: return " (an integer)";
    case NATIVE_ASCII:
    case NATIVE_BYTE: return " (an integer from 0 to 255)";
    case NATIVE_INT63: return " (an integer from 0 to 2^63-1)";
    case NATIVE_STRING: return " (a list of bytes)";
    default: return "";
    }
}

Expr *check_argument(Crossing *crossing, Type *type, Var *argument, size_t position, Expr *body) {
    Expr *refusal =
        expr_fail(FAIL_BADARG, name_format("not of the Coq type %s%s", coq_type_text(type),
                                           native_form(type_native(type))));
    refusal->fail.argument = position + 1;
    type = type_expand(type);
    Expr *test = top_test(type, expr_var(argument), &(Glance){crossing, 0});
    argument->is_checked = native_has_test(type_native(type));
    return test ? expr_if(test, body, refusal) : body;
}

typedef struct {
    Crossing *crossing;
    Def *user;
    Type *whole;
    Rigour rigour;
} Inspection;

/* Why no test can tell the values of this type; NULL if one can. */
static const char *obstacle(Type *type) {
    if (type->kind == TYPE_VAR || (is_function(type) && (type_gaps(type) & ~GAP_UNKNOWN)))
        return "it is not fully known there; give a polymorphic function the argument "
               "`{Message A}, declare a type that Coq would put in Prop `: Set`, or else state the "
               "type with `Instance : Known t := known`";
    if (type->kind == TYPE_UNKNOWN)
        return "it has a dependent or otherwise unknown part";
    if (type->kind == TYPE_NAMED && type->decl->name == name_of("%array"))
        return "arrays are opaque";
    return type_key(type) ? NULL : "it is a nested data type";
}

static void object_to(const Inspection *in, Type *type) {
    if (obstacle(type))
        diag_error(in->user->at, "%s takes messages of the type %s, which cannot be checked: %s",
                   diag_quote(in->user->name), diag_quote(type_text(in->whole)), obstacle(type));
    if (is_data(type))
        EACH (constructor, type->decl->constructors)
            EACH (other, constructor_original(constructor)->alike)
                diag_error(in->user->at,
                           "%s takes messages of the type %s, and the dump does not tell whether "
                           "%s is a copy of %s; use coq2beam, which asks Coq",
                           diag_quote(in->user->name), diag_quote(type_text(in->whole)),
                           diag_quote(other->name), diag_quote(constructor->name));
    if (is_function(type))
        diag_warning(in->user->at,
                     "%s takes messages that hold a %s, of which only that it is a fun is checked",
                     diag_quote(in->user->name), diag_quote(type_text(type)));
}

static Expr *inspect(Type *type, Expr *value, void *context);

static Expr *inspector(Inspection *in, Type *type) {
    Vars value = vars_new("value", 1);
    Expr *test = inspect(type_expand(type), expr_var(value.items[0]), in);
    return expr_lambda(value, test ? test : expr_boolean(true));
}

static Expr *inspect(Type *type, Expr *value, void *context) {
    Inspection *in = context;
    Instances *tests = &in->crossing->tests[in->rigour];
    if (in->rigour == REFUSE_UNCHECKED)
        object_to(in, type);
    if (is_map(type))
        return call_helper(
            in->crossing->program, "is_map_of",
            EXPRS(inspector(in, type->args.items[0]), inspector(in, type->args.items[1]), value));
    if (!is_data(type))
        return leaf_test(type, value);
    size_t *depth = SIDE_AT(tests->open, type->decl);
    if (obstacle(type) ||
        (in->rigour == ACCEPT_UNCHECKED && *depth >= DEEPEST_NESTING && decl_is_nested(type->decl)))
        return NULL;
    ++*depth;
    Expr *test = call_data_test(in->crossing->program, &tests->by_key, type_key(type), type, value,
                                inspect, in);
    --*depth;
    return test;
}

Expr *full_test(Crossing *crossing, Def *user, Type *type, Var *value, Rigour rigour) {
    Inspection inspection = {crossing, user, type, rigour};
    Expr *test = inspect(type_expand(type), expr_var(value), &inspection);
    return test ? test : expr_boolean(true);
}
