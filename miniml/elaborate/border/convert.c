/* Inside a module a function has whatever arity suits it, and calls adapt. Erlang callers do not,
 * so a function on its way out gets the arity of its type, wherever in a value it sits.
 *
 * To Erlang, a `Process A` is a fun of no arguments, and an `A -> Process B` a fun of one. */
#include "miniml/elaborate/border/crossing.h"

/* A nested data type has infinitely many instances; those beyond are left as they are. */
enum { DEEPEST_CONVERSION = 50, MOST_STEPS = 2000 };

static const Primitive make_thunk = {RUNTIME_HELPER("$thunk", 1)};

static Direction opposite(Direction direction) { return direction == INWARD ? OUTWARD : INWARD; }

static bool holds_convertible(Type *type, Direction direction, Table seen[2]) {
    if (type->kind == TYPE_ARROW)
        return direction == OUTWARD || holds_convertible(type->args.items[0], OUTWARD, seen) ||
               holds_convertible(type->args.items[1], INWARD, seen);
    if (type->kind != TYPE_NAMED)
        return false;
    TypeDecl *decl = decl_original(type->decl);
    if (decl->kind == DECL_ABSTRACT || decl_is_lazy(decl))
        return decl->native == NATIVE_PROCESS;
    EACH (arg, type->args)
        if (holds_convertible(arg, direction, seen))
            return true;
    if (table_count(&seen[direction], decl) > 1)
        return false;
    EACH (constructor, decl->constructors)
        EACH (field, constructor->fields)
            if (holds_convertible(field, direction, seen))
                return true;
    return decl->alias && holds_convertible(decl->alias, direction, seen);
}

static bool needs_conversion(Type *type, Direction direction) {
    return holds_convertible(type, direction, (Table[2]){0});
}

/* `function` is Erlang's, and does the effects when it has these arguments, if only none. */
static Expr *process_from_erlang(Crossing *crossing, Type *produced, Expr *function, Exprs args) {
    crossing->program->has_effects = true;
    Expr *call = args.count ? expr_apply(function, args)
                            : call_for_effect("erlang", "apply", EXPRS(function, expr_list(args)));
    return expr_lambda(vars_new("_", 1),
                       convert_value(crossing, produced, INWARD, discard_if_unit(produced, call)));
}

static Expr *convert_function(Crossing *crossing, Type *type, Direction direction, Expr *function) {
    Types parameters = {0};
    Type *result = type_uncurry(type, &parameters), *produced = type_process_result(result);
    Vars params = vars_new("arg", parameters.count);
    Exprs args = {0};
    bool only_arity = !needs_conversion(result, direction);
    EACH (parameter, parameters) {
        only_arity &= !needs_conversion(parameter, opposite(direction));
        PUSH(args, convert_value(crossing, parameter, opposite(direction),
                                 expr_var(params.items[parameter_index])));
    }
    if (produced && direction == INWARD)
        return expr_lambda(params, process_from_erlang(crossing, produced, function, args));
    if (produced)
        PUSH(args, expr_erased());
    Expr *body = convert_value(crossing, produced ? produced : result, direction,
                               expr_apply(function, args));
    if (!params.count)
        return expr_primitive(&make_thunk, EXPRS(expr_exact_lambda(vars_new("_", 1), body)));
    if (!only_arity)
        return expr_exact_lambda(params, body);
    /* This keeps wrappers from piling up on a function that goes out and in again. */
    return expr_if(PRIMITIVE(PRIM_HAS_ARITY, function, expr_number(params.count)), function,
                   expr_exact_lambda(params, body));
}

static Def *data_converter(Crossing *crossing, Type *type, Direction direction) {
    Def *converter = table_get(&crossing->converters[direction], type_key(type));
    if (converter)
        return converter;
    converter = program_define(crossing->program,
                               name_format("convert_%s", decl_plain_name(type->decl)), NULL);
    table_put(&crossing->converters[direction], type_key(type), converter);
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
    bool is_function = type->kind == TYPE_ARROW || type_process_result(type);
    crossing->steps = crossing->depth ? crossing->steps : 0;
    if (crossing->depth == DEEPEST_CONVERSION || crossing->steps == MOST_STEPS || !type_key(type) ||
        !needs_conversion(type, direction) || (!is_function && !type->decl->constructors.count))
        return value;
    crossing->depth++;
    crossing->steps++;
    if (is_function) {
        Var *function = var_new(name_of("function"));
        value = expr_let(function, value,
                         convert_function(crossing, type, direction, expr_var(function)));
    } else {
        value = expr_apply(expr_global(data_converter(crossing, type, direction)), EXPRS(value));
    }
    crossing->depth--;
    return value;
}

Expr *discard_if_unit(Type *type, Expr *call) {
    TypeDecl *decl = type_expand(type)->decl;
    if (!decl || decl->kind != DECL_DATA || decl->constructors.count != 1 ||
        decl->constructors.items[0]->arity || decl_is_lazy(decl))
        return call;
    return expr_let(var_new(name_of("_")), call,
                    expr_construct(constructor_original(decl->constructors.items[0]), (Exprs){0}));
}
