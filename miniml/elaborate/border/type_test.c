/* Builds the tests of whether an Erlang term is of a type. A shallow test looks only at the top of
 * the term, and is for the arguments of exports and for wildcards. A deep test looks at all of it,
 * and is for messages and a server's state. */
#include "miniml/elaborate/border/type_test.h"

#include "miniml/elaborate/border/crossing.h"
#include "miniml/elaborate/native_test.h"
#include "miniml/types/opaque.h"
#include "miniml/types/report.h"

/* A check of the top looks through this many bare options, so that it takes constant time. */
enum { DEEPEST_NESTING = 8 };
/* An alias for a type of more parts gets a test of its own, which all its mentions share. */
enum { LARGEST_SPELLED_OUT = 24 };

bool type_is_fun(Type *type) {
    return type->kind == TYPE_ARROW || decl_is_lazy(type->decl) || type_process_result(type);
}

bool type_is_map(Type *type) { return type->decl && type->decl->name == name_of("%map"); }

/* For a type that has no constructors at run time. NULL if anything goes. */
static Expr *leaf_test(Type *type, Expr *value) {
    if (type_is_fun(type))
        return PRIMITIVE(PRIM_IS_FUNCTION, value);
    if (type->kind != TYPE_NAMED)
        return NULL;
    if (native_has_test(type->decl->native))
        return expr_if_native(type->decl->native, value, expr_boolean(true), expr_boolean(false));
    Name guard = type_is_map(type) ? name_of("is_map") : decl_opaque(type->decl).test;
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
            Expr *test = test_field ? test_field(type_substitute(field, type->args),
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

static Def *new_test(Program *program, Table *made, TypeDecl *decl) {
    Def *test = program_define(program, name_format("valid_%s", decl_plain_name(decl)), NULL);
    test->builtin = true;
    table_put(made, decl, test);
    return test;
}

Expr *constructor_test(Program *program, Table *made, TypeDecl *decl, Expr *value) {
    Def *test = table_get(made, decl);
    if (!test) {
        test = new_test(program, made, decl);
        Vars params = vars_new("value", 1);
        Type *type = NEW(Type, .kind = TYPE_NAMED, .decl = decl);
        test->body = expr_lambda(params, data_test(type, expr_var(params.items[0]), NULL, NULL));
    }
    return expr_apply(expr_global(test), EXPRS(value));
}

typedef struct {
    Crossing *crossing;
    size_t depth;
} Glance;

/* Where Some is bare, the top of an option is that of its content. */
static Expr *top_test(Type *type, Expr *value, void *context) {
    Glance *g = context;
    type = type_expand(type);
    if (type_bare_content(type))
        return g->depth++ < DEEPEST_NESTING ? data_test(type, value, top_test, g) : NULL;
    return is_data(type)
               ? constructor_test(g->crossing->program, &g->crossing->top_tests, type->decl, value)
               : leaf_test(type, value);
}

Expr *content_test(Program *program, Table *made, Type *type, Expr *value) {
    type = type_expand(type);
    if (type->kind != TYPE_NAMED || type_is_fun(type) || type_bare_content(type) ||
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

/* The tests for the type variables of the declaration whose test is being made, if any. */
typedef struct {
    Crossing *crossing;
    Exprs variables;
} Inspection;

static Expr *inspect(Type *written, Expr *value, void *context);

static Expr *inspector(Inspection *in, Type *type) {
    Type *expanded = type_expand(type);
    if (expanded->kind == TYPE_VAR && expanded->index < in->variables.count)
        return in->variables.items[expanded->index];
    Vars value = vars_new("value", 1);
    Expr *test = inspect(type, expr_var(value.items[0]), in);
    return expr_lambda(value, test ? test : expr_boolean(true));
}

/* One function serves every instance of a type: it takes the tests for the type's arguments. */
static Def *generic_test(Crossing *crossing, TypeDecl *decl) {
    Def *test = table_get(&crossing->deep_tests, decl);
    if (test)
        return test;
    test = new_test(crossing->program, &crossing->deep_tests, decl);
    Vars tests = vars_new("test", decl->param_count), value = vars_new("value", 1);
    Type *generic = NEW(Type, .kind = TYPE_NAMED, .decl = decl);
    for (size_t i = 0; i < decl->param_count; i++)
        PUSH(generic->args, NEW(Type, .kind = TYPE_VAR, .index = i));
    Inspection inspection = {crossing, exprs_of_vars(tests)};
    Expr *term = expr_var(value.items[0]);
    Expr *body = decl->kind == DECL_ALIAS ? inspect(decl->alias, term, &inspection)
                                          : data_test(generic, term, inspect, &inspection);
    test->body = expr_lambda(vars_join(tests, value), body ? body : expr_boolean(true));
    return test;
}

/* Whether the type, with its aliases spelled out, has fewer parts than there is room for. */
static bool fits(Type *type, size_t *room) {
    if (!*room)
        return false;
    --*room;
    Types args = type_expand(type)->args;
    EACH (arg, args)
        if (!fits(arg, room))
            return false;
    return true;
}

static Expr *inspect(Type *written, Expr *value, void *context) {
    Inspection *in = context;
    Type *type = type_expand(written);
    if (type->kind == TYPE_VAR && type->index < in->variables.count)
        return expr_apply(inspector(in, type), EXPRS(value));
    if (!is_data(type) && !type_is_map(type))
        return leaf_test(type, value);
    if (decl_original(written->decl)->kind == DECL_ALIAS &&
        !fits(written, &(size_t){LARGEST_SPELLED_OUT}))
        type = NEW(Type, .kind = TYPE_NAMED, .decl = decl_original(written->decl),
                   .args = written->args);
    Exprs args = {0};
    for (size_t i = 0; i < type->decl->param_count; i++)
        PUSH(args,
             inspector(in, i < type->args.count ? type->args.items[i] : type_new(TYPE_UNKNOWN)));
    PUSH(args, value);
    return type_is_map(type)
               ? call_helper(in->crossing->program, "is_map_of", args)
               : expr_apply(expr_global(generic_test(in->crossing, type->decl)), args);
}

Expr *full_test(Crossing *crossing, Type *type, Var *value) {
    Expr *test = inspect(type, expr_var(value), &(Inspection){.crossing = crossing});
    return test ? test : expr_boolean(true);
}
