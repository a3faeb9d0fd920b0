/* Makes the converters for values that cross the border.
 *
 * Inside a module, a function has whatever arity suits it, and takes its erased arguments. Erlang
 * expects a fun that takes all the other arguments of its type at once, and that performs the
 * effects if its result is a Process. So a function is wrapped, wherever in a value it sits:
 *
 *     f : forall n, n > 0 -> Process nat    goes out as    fun n -> run (f n __)
 *
 * A converter also replaces a constructor that may be a copy (see types/lookalikes.c) by that of
 * the declared type.
 *
 * Each named type gets its own converter. A nested data type has infinitely many instances, so it
 * gets one generic converter, which takes those of the type's parameters as arguments. */
#include "miniml/elaborate/border/convertible.h"
#include "miniml/elaborate/native_test.h"

static bool is_unit(Type *type) {
    TypeDecl *decl = type_expand(type)->decl;
    return decl && decl->kind == DECL_DATA && decl->constructors.count == 1 &&
           !decl->constructors.items[0]->arity && !decl_is_lazy(decl);
}

/* An Erlang function that is called for its effect returns what it likes, such as `true`. If the
 * type has only one value, this gives that instead. */
static Expr *discard_if_unit(Type *type, Expr *call) {
    if (!is_unit(type))
        return call;
    return expr_let(
        var_new(name_of("_")), call,
        expr_construct(constructor_original(type_expand(type)->decl->constructors.items[0]),
                       (Exprs){0}));
}

/* A number that came from Erlang is checked before it goes back there on its own. */
static Expr *hand_over(Crossing *crossing, Type *type, Expr *value) {
    return convert_value(crossing, type, OUTWARD, expr_checked(type_native(type), value));
}

static Converter *new_converter(Program *program, Name name, Direction direction) {
    Converter *converter =
        NEW(Converter, .def = program_define(program, name, NULL), .direction = direction);
    PUSH(program->converters, converter);
    table_put(&program->converter_by_def, converter->def, converter);
    return converter;
}

/* An export's result of unknown type may be a Process, which hidden.c makes a fun of no arguments.
 * It also decides whether this test stays. */
static Expr *run_if_process(Program *program, Expr *result) {
    Vars params = vars_new("result", 1);
    Expr *value = expr_var(params.items[0]);
    /* The view keeps the run's result out of the value's place. */
    Expr *body = expr_if(PRIMITIVE(PRIM_HAS_ARITY, value, expr_number(0)),
                         expr_unary(EXPR_RUN, value), expr_view(value));
    Converter *converter = new_converter(program, name_of("run_if_process"), OUTWARD);
    converter->def->body = expr_lambda(params, body);
    converter->process = value;
    return expr_apply(expr_global(converter->def), EXPRS(result));
}

Expr *call_from_erlang(Crossing *crossing, Signature signature, Expr *function, Vars params) {
    Exprs args = {0};
    size_t next = 0;
    EACH (parameter, signature.parameters)
        PUSH(args, type_is_erased(parameter) ? expr_erased()
                                             : convert_value(crossing, parameter, INWARD,
                                                             expr_var(params.items[next++])));
    Expr *call = expr_apply(function, args);
    if (function->kind == EXPR_GLOBAL && !signature.is_process && is_open_ended(signature) &&
        program_builtin(crossing->program, "%process")->mentioned)
        return run_if_process(crossing->program, call);
    return hand_over(crossing, signature.result,
                     signature.is_process
                         ? discard_if_unit(signature.result, expr_unary(EXPR_RUN, call))
                         : call);
}

Expr *call_to_erlang(Crossing *crossing, Signature signature, Vars converted, Expr *call) {
    Vars params = vars_new("arg", converted.count);
    Expr *body =
        convert_value(crossing, signature.result, INWARD,
                      signature.is_process ? discard_if_unit(signature.result, call) : call);
    EACH_REVERSED (parameter, signature.parameters)
        body =
            expr_let(converted.items[parameter_index],
                     hand_over(crossing, parameter, expr_var(params.items[parameter_index])), body);
    return expr_lambda(params, signature.is_process ? expr_unary(EXPR_ACTION, body) : body);
}

/* A function that waits for more arguments does nothing, which an ignored result would not show. */
static Expr *run_in_full(Expr *function, Exprs args) {
    Expr *otherwise = expr_fail(FAIL_BAD_VALUE, NULL);
    if (args.count > 1) {
        Var *rest = var_new(name_of("function"));
        otherwise = expr_let(rest, expr_call(function, EXPRS(args.items[0]), true),
                             run_in_full(expr_var(rest), SLICE(args, 1, args.count)));
    }
    return expr_if(PRIMITIVE(PRIM_HAS_ARITY, function, expr_number(args.count)),
                   expr_call(function, exprs_join(args, (Exprs){0}), true), otherwise);
}

static Expr *function_from_erlang(Crossing *crossing, Signature signature, Expr *function) {
    Vars converted = vars_new("arg", signature.parameters.count);
    Exprs args = {0};
    EACH (parameter, signature.parameters)
        if (!type_is_erased(parameter))
            PUSH(args, expr_var(converted.items[parameter_index]));
    unsigned flags = PRIM_CROSSES | (signature.is_process ? PRIM_EFFECT : 0);
    const Primitive *apply = primitive_foreign(name_of("erlang"), name_of("apply"), 2, flags);
    Expr *call = !args.count            ? expr_primitive(apply, EXPRS(function, expr_list(args)))
                 : signature.is_process ? run_in_full(function, args)
                                        : expr_apply(function, args);
    return call_to_erlang(crossing, signature, converted, call);
}

static Expr *function_to_erlang(Crossing *crossing, Signature signature, Expr *function) {
    Vars params = vars_new("arg", signature.arity);
    Expr *body = call_from_erlang(crossing, signature, function, params);
    if (!params.count)
        return expr_thunk(body);
    if (needs_wrapping(crossing, signature, OUTWARD))
        return expr_exact_lambda(params, body);
    return expr_if(PRIMITIVE(PRIM_HAS_ARITY, function, expr_number(params.count)), function,
                   expr_exact_lambda(params, body));
}

static Expr *converter_of(Crossing *crossing, Type *type, Direction direction) {
    Vars params = vars_new("value", 1);
    return expr_lambda(params, convert_value(crossing, type, direction, expr_var(params.items[0])));
}

static Expr *convert_function(Crossing *crossing, Signature signature, Direction direction,
                              Expr *function) {
    Converter *converter = crossing->conversion.converter;
    if (is_always_wrapped(signature))
        PUSH(converter->demands, (Demand){function->var, FLOW_WANTS_WRAPPING});
    else if (direction == OUTWARD)
        PUSH(converter->demands,
             (Demand){function->var, flow_count(FLOW_WANTS_ONE, signature.arity) |
                                         (is_open_ended(signature) ? FLOW_OPEN_ENDED : 0)});
    if (direction == OUTWARD)
        return function_to_erlang(crossing, signature, function);
    Var *wrapper = var_new(name_of("wrapper"));
    if (signature.arity > 1)
        PUSH(converter->demands, (Demand){wrapper, FLOW_STANDS_IN});
    return expr_let(wrapper, function_from_erlang(crossing, signature, function),
                    expr_var(wrapper));
}

static Expr *convert_parts(Crossing *crossing, Type *type, Direction direction, Expr *value) {
    if (is_function(type))
        return convert_function(crossing, signature_of(type), direction, value);
    type = type_expand(type);
    if (type->kind == TYPE_VAR)
        return convert_value(crossing, type, direction, value);
    crossing->conversion.converter->of_collection = type->decl->kind == DECL_ABSTRACT;
    if (type->decl == program_builtin(crossing->program, "%array"))
        return call_helper(crossing->program, "map_array",
                           EXPRS(converter_of(crossing, type->args.items[0], direction), value));
    if (type->decl == program_builtin(crossing->program, "%map"))
        return call_helper(crossing->program, "convert_map",
                           EXPRS(converter_of(crossing, type->args.items[0], direction),
                                 converter_of(crossing, type->args.items[1], direction), value));
    Branches branches = {0};
    EACH (constructor, type->decl->constructors) {
        Vars fields = vars_new("field", constructor->arity);
        Exprs converted = {0};
        EACH (field, constructor->fields)
            PUSH(converted, convert_value(crossing, type_substitute(field, type->args), direction,
                                          expr_var(fields.items[field_index])));
        Constructor *original = constructor_original(constructor);
        EACH (other, original->alike)
            PUSH(crossing->conversion.converter->alike, constructor_original(other));
        PUSH(branches, branch_new(original, fields, expr_construct(original, converted)));
    }
    bool lazy = decl_is_lazy(type->decl);
    Var *subject = crossing->conversion.converter->subject = var_new(name_of("value"));
    Expr *body = expr_let(subject, lazy ? expr_unary(EXPR_FORCE, value) : value,
                          expr_match(expr_var(subject), branches));
    return lazy ? expr_unary(EXPR_DELAY, body) : body;
}

/* The first `generic` parameters of the type are variables. */
static void define_converter(Crossing *crossing, Converter *converter, Type *type, size_t generic) {
    Conversion outer = crossing->conversion;
    Vars inward = vars_new("inward", generic), outward = vars_new("outward", generic);
    Vars value = vars_new("value", 1);
    crossing->conversion = (Conversion){converter, {exprs_of_vars(inward), exprs_of_vars(outward)}};
    Expr *body = convert_parts(crossing, type, converter->direction, expr_var(value.items[0]));
    converter->def->body = expr_lambda(vars_join(vars_join(inward, outward), value), body);
    converter->generic = generic > 0;
    crossing->conversion = outer;
}

static Expr *call_converter(Crossing *crossing, Type *type, Direction direction, Exprs args) {
    Instances *made = &crossing->converters[direction];
    Converter *converter = table_get(&made->by_key, type_key(type));
    if (!converter) {
        converter = new_converter(
            crossing->program, name_format("convert_%s", decl_plain_name(type->decl)), direction);
        size_t open = enter_instance(made, type, converter);
        define_converter(crossing, converter, type, args.count / 2);
        *SIDE_AT(made->open, type->decl) = open;
    }
    return expr_apply(expr_global(converter->def), args);
}

static void define_function_converter(Crossing *crossing, Converter *converter, Type *type) {
    Signature signature = signature_of(type);
    define_converter(crossing, converter, type, 0);
    converter->stages = signature.parameters.count + signature.is_process;
    if (needs_wrapping(crossing, signature, converter->direction))
        converter->wraps = type_expanded_key(type);
    else
        converter->stays = true;
}

/* Makes a converter each way for outer_form.c, once for each type of function within a value. */
static void pair_converters(Crossing *crossing, Type *type) {
    Name key = type_expanded_key(type);
    if (!key || table_count(&crossing->paired, key) > 1)
        return;
    for (Direction direction = INWARD; direction <= OUTWARD; direction++) {
        Converter *converter =
            new_converter(crossing->program, name_of("convert_function"), direction);
        define_function_converter(crossing, converter, type);
        converter->is_paired = true;
        PUSH(crossing->program->helpers, converter->def);
    }
}

/* Unless the type has a name, each use gets its own converter, which is then inlined. */
static Expr *call_function_converter(Crossing *crossing, Type *type, Direction direction,
                                     Expr *value) {
    Table *made = &crossing->converters[direction].by_key;
    Name key = type->kind == TYPE_NAMED ? type_key(type) : NULL;
    Converter *converter = key ? table_get(made, key) : NULL,
              *user = crossing->conversion.converter;
    if (!converter) {
        converter = new_converter(crossing->program, name_of("convert_function"), direction);
        if (key)
            table_put(made, key, converter);
        define_function_converter(crossing, converter, type);
    }
    converter->takes_own |= crossing->in_message;
    if (crossing->in_message && converter->wraps) /* such functions have no one form */
        table_count(&crossing->paired, converter->wraps);
    else if (user && is_always_wrapped(signature_of(type)))
        pair_converters(crossing, type);
    return expr_apply(expr_global(converter->def), EXPRS(value));
}

static bool gives_parameter(const Type *type, const TypeDecl *unused) {
    (void)unused;
    return type->kind == TYPE_ARROW && type_expand(type->args.items[1])->kind == TYPE_VAR;
}

static Expr *convert_named(Crossing *crossing, Type *type, Direction direction, Expr *value) {
    if (!is_growing(&crossing->converters[direction], type) && !type_has_variable(type))
        return call_converter(crossing, type, direction, EXPRS(value));
    Type *generic = NEW(Type, .kind = TYPE_NAMED, .decl = type->decl);
    Exprs inward = {0}, outward = {0};
    EACH (arg, type->args) {
        if (is_function(arg) && decl_mentions(type->decl, gives_parameter))
            diag_error(type->decl->at,
                       "the nested data type %s holds functions whose arity depends on the depth, "
                       "so it cannot cross to Erlang; wrap their results in a constructor",
                       diag_quote(decl_plain_name(type->decl)));
        PUSH(generic->args, NEW(Type, .kind = TYPE_VAR, .index = arg_index));
        PUSH(inward, converter_of(crossing, arg, INWARD));
        PUSH(outward, converter_of(crossing, arg, OUTWARD));
    }
    return call_converter(crossing, generic, direction,
                          exprs_join(exprs_join(inward, outward), EXPRS(value)));
}

Expr *convert_value(Crossing *crossing, Type *type, Direction direction, Expr *value) {
    if (!holds_convertible(crossing, type, direction))
        return value;
    if (type->kind == TYPE_VAR)
        return expr_apply(crossing->conversion.parameters[direction].items[type->index],
                          EXPRS(value));
    if (is_function(type) && !type_has_variable(type))
        return call_function_converter(crossing, type, direction, value);
    if (type->kind == TYPE_NAMED)
        return convert_named(crossing, type, direction, value);
    Var *function = var_new(name_of("function"));
    return expr_let(function, value, convert_parts(crossing, type, direction, expr_var(function)));
}
