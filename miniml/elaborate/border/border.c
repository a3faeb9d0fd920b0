/* Builds the code on the border with Erlang: an entry point for each export, and a body for each
 * constant that a directive maps to an Erlang function.
 *
 * From here on, only entry points have a fixed arity; every other definition is the optimiser's to
 * change. A value of type `Process A` is a function that does its effects when given any argument.
 */
#include "miniml/elaborate/border/crossing.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/link/directive.h"

static Type *untyped_function(size_t arity) {
    Type *type = type_new(TYPE_UNKNOWN);
    while (arity--)
        type = type_arrow(type_new(TYPE_UNKNOWN), type);
    return type;
}

static Exprs foreign_arguments(Def *def, Types parameters, Exprs values) {
    Foreign *foreign = def->foreign;
    Exprs args = {0};
    if (foreign->holes.count > values.count)
        diag_error(def->at,
                   "the directive %s uses %%%u, but its constant takes only %u arguments, numbered "
                   "from %%0",
                   diag_quote(foreign->text), foreign->holes.count - 1, values.count);
    EACH (hole, foreign->holes)
        hole->replacement = values.items[hole_index];
    EACH (arg, foreign->args)
        PUSH(args, expr_clone(arg));
    EACH (value, values)
        if (!foreign->is_template && parameters.items[value_index]->kind != TYPE_ERASED)
            PUSH(args, value);
    if (foreign->arity != ARITY_UNKNOWN && (size_t)foreign->arity != args.count)
        diag_error(def->at,
                   "the directive %s names an arity other than the %u of its constant's type",
                   diag_quote(foreign->text), args.count);
    if (args.count > UINT8_MAX)
        diag_error(def->at, "the directive %s would pass more than 255 arguments",
                   diag_quote(foreign->text));
    return args;
}

static void build_foreign_call(Crossing *crossing, Def *def) {
    Foreign *foreign = def->foreign;
    if (!def->type && foreign->arity == ARITY_UNKNOWN)
        diag_error(
            def->at,
            "a Scheme dump has no types, so the arity of the directive %s is unknown; extract "
            "to JSON instead, or add the arity, as in `lists:reverse/1`",
            diag_quote(foreign->text));
    Types parameters = {0};
    Type *result = type_uncurry(
        def->type ? def->type : untyped_function(directive_written_arity(foreign)), &parameters);
    Type *produced = type_process_result(result);
    Vars params = vars_new("arg", parameters.count), converted = vars_new("arg", parameters.count);
    Exprs args = foreign_arguments(def, parameters, exprs_of_vars(converted));
    Expr *body = expr_primitive(
        primitive_foreign(foreign->module, foreign->function, args.count, produced), args);
    body = convert_value(crossing, produced ? produced : result, INWARD,
                         produced ? discard_if_unit(produced, body) : body);
    note_crossing(crossing, result, INWARD, true);
    EACH_REVERSED (parameter, parameters) {
        note_crossing(crossing, parameter, OUTWARD, true);
        Expr *value =
            convert_value(crossing, parameter, OUTWARD, expr_var(params.items[parameter_index]));
        body = expr_let(converted.items[parameter_index], value, body);
    }
    def->body = expr_lambda(vars_join(params, vars_new("_", produced != NULL)), body);
    crossing->program->has_effects |= produced != NULL;
}

static Def *build_entry_point(Crossing *crossing, Export export) {
    Program *program = crossing->program;
    Type *type =
        program->typed && export.def->type ? export.def->type : untyped_function(export.arity);
    Types parameters = {0};
    Type *result = type_uncurry(type, &parameters), *produced = type_process_result(result);
    Vars params = {0};
    Exprs args = {0};
    EACH (parameter, parameters) {
        bool named = parameter_index < def_arity(export.def);
        PUSH(params, var_new(named ? export.def->body->lambda.params.items[parameter_index]->name
                                   : name_of("arg")));
        PUSH(args, convert_value(crossing, parameter, INWARD, expr_var(LAST(params))));
        TypeDecl *decl = type_expand(parameter)->decl;
        if (!decl || !native_is_integer(decl->native)) /* which is checked in full */
            note_crossing(crossing, parameter, INWARD, false);
    }
    if (produced)
        PUSH(args, expr_erased());
    note_crossing(crossing, result, OUTWARD, false);
    Expr *body = convert_value(crossing, produced ? produced : result, OUTWARD,
                               expr_apply(expr_global(export.def), args));
    EACH_REVERSED (parameter, parameters)
        body = check_argument(crossing, parameter, params.items[parameter_index], body);
    Def *entry = program_define_entry(program, export.name, params, body);
    entry->at = export.def->at;
    entry->type = program->typed ? type : NULL;
    return entry;
}

/* A callback takes the place of an export that has its name and arity. */
static void export_entry(Program *program, Def *entry, Defs callbacks) {
    EACH (callback, callbacks) {
        if (callback != entry && callback->name == entry->name &&
            def_arity(callback) == def_arity(entry)) {
            diag_warning(entry->at, "%s is not exported, since gen_server's callback has its name",
                         diag_quote(entry->name));
            return;
        }
    }
    PUSH(program->exports, (Export){.name = entry->name, .def = entry, .type = entry->type});
}

void build_boundary(Program *program) {
    Crossing crossing = {.program = program};
    build_receives(&crossing);
    EACH (def, program->defs)
        if (def->foreign)
            build_foreign_call(&crossing, def);
    Defs callbacks = build_server(&crossing), entries = {0};
    EACH (export, program->exports)
        PUSH(entries, build_entry_point(&crossing, export));
    EACH (callback, callbacks)
        PUSH(entries, callback);
    program->exports.count = 0;
    EACH (entry, entries)
        export_entry(program, entry, callbacks);
    program_order(program);
}
