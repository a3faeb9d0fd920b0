/* Inside a module a function has whatever arity suits it, and calls adapt. Erlang callers do not,
 * so a function on its way out gets the arity of its type, wherever in a value it sits. */
#include "miniml/passes/crossing.h"
#include "miniml/primitive.h"

/* A nested data type has infinitely many instances; those beyond are left as they are. */
enum { DEEPEST_CONVERSION = 12, LONGEST_DESCRIPTION = 2000 };

static Direction opposite(Direction direction) { return direction == INWARD ? OUTWARD : INWARD; }

static bool holds_outward_function(Type *type, Direction direction, Table seen[2]) {
    if (type->kind == TYPE_ARROW)
        return direction == OUTWARD || holds_outward_function(type->args.items[0], OUTWARD, seen) ||
               holds_outward_function(type->args.items[1], INWARD, seen);
    if (type->kind != TYPE_NAMED)
        return false;
    TypeDecl *decl = decl_original(type->decl);
    if (decl->kind == DECL_ABSTRACT || decl_is_lazy(decl))
        return false;
    EACH (arg, type->args)
        if (holds_outward_function(arg, direction, seen))
            return true;
    if (table_count(&seen[direction], decl) > 1)
        return false;
    EACH (constructor, decl->constructors)
        EACH (field, constructor->fields)
            if (holds_outward_function(field, direction, seen))
                return true;
    return decl->alias && holds_outward_function(decl->alias, direction, seen);
}

static bool needs_conversion(Type *type, Direction direction) {
    return holds_outward_function(type, direction, (Table[2]){0});
}

static Expr *convert_function(Crossing *crossing, Type *type, Direction direction, Var *function) {
    Types parameters = {0};
    Type *result = type_uncurry(type, &parameters);
    Vars params = vars_new("arg", parameters.count);
    Exprs args = {0};
    bool only_arity = !needs_conversion(result, direction);
    EACH (parameter, parameters) {
        only_arity &= !needs_conversion(parameter, opposite(direction));
        PUSH(args, convert_value(crossing, parameter, opposite(direction),
                                 expr_var(params.items[parameter_index])));
    }
    Expr *wrapper = expr_lambda(
        params, convert_value(crossing, result, direction, expr_apply(expr_var(function), args)));
    wrapper->lambda.exact = true;
    if (!only_arity)
        return wrapper;
    /* This keeps wrappers from piling up on a function that goes out and in again. */
    return expr_if(PRIMITIVE(PRIM_HAS_ARITY, expr_var(function), expr_small_integer(params.count)),
                   expr_var(function), wrapper);
}

static void describe(Text *text, const Type *type) {
    text_format(text, "(%d %zu", type->kind, type->decl ? type->decl->order : 0);
    EACH (arg, type->args)
        if (text->length < LONGEST_DESCRIPTION)
            describe(text, arg);
    text_add_char(text, ')');
}

static Def *data_converter(Crossing *crossing, Type *type, Direction direction) {
    Text key = {0};
    text_format(&key, "%d", direction);
    describe(&key, type);
    Def *converter = table_get(&crossing->converters, name_of(key.data));
    if (converter)
        return converter;
    converter = program_define(
        crossing->program, name_format("convert_%s", type->decl->name + type->decl->builtin), NULL);
    table_put(&crossing->converters, name_of(key.data), converter);
    Branches branches = {0};
    EACH (constructor, type->decl->constructors) {
        Vars fields = vars_new("field", constructor->arity);
        Exprs converted = {0};
        EACH (field, constructor->fields)
            PUSH(converted, convert_value(crossing, type_substitute(field, type->args), direction,
                                          expr_var(fields.items[field_index])));
        Constructor *original = constructor_original(constructor);
        PUSH(branches, branch_new(original, fields, expr_construct(original, converted)));
    }
    Vars params = vars_new("value", 1);
    converter->body = expr_lambda(params, expr_match(expr_var(params.items[0]), branches));
    return converter;
}

Expr *convert_value(Crossing *crossing, Type *type, Direction direction, Expr *value) {
    type = type_expand(type);
    if (crossing->depth == DEEPEST_CONVERSION || (type->decl && !type->decl->constructors.count) ||
        !needs_conversion(type, direction))
        return value;
    crossing->depth++;
    if (type->kind == TYPE_ARROW) {
        Var *function = var_new(name_of("function"));
        value = expr_let(function, value, convert_function(crossing, type, direction, function));
    } else {
        value = expr_apply(expr_global(data_converter(crossing, type, direction)), EXPRS(value));
    }
    crossing->depth--;
    return value;
}
