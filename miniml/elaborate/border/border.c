/* Builds the code on the border with Erlang: an entry point for each export, and a body for each
 * constant that a directive maps to an Erlang function.
 *
 * From here on, only entry points have a fixed arity; every other definition is the optimiser's to
 * change. */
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
        if (!foreign->is_template && !type_is_erased(parameters.items[value_index]))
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
    Signature signature = signature_of(
        def->type ? type_closed(def->type) : untyped_function(directive_written_arity(foreign)));
    Vars converted = vars_new("arg", signature.parameters.count);
    Exprs args = foreign_arguments(def, signature.parameters, exprs_of_vars(converted));
    const Primitive *function =
        primitive_foreign(foreign->module, foreign->function, args.count,
                          PRIM_CROSSES | PRIM_DIRECTED | (signature.is_process ? PRIM_EFFECT : 0));
    def->body = call_to_erlang(crossing, signature, converted, expr_primitive(function, args));
}

/* coq2beam exports each root through another name for it, which has no parameters of its own. */
static Vars written_parameters(const Def *def) {
    if (def->body->kind == EXPR_GLOBAL && !def->body->global->builtin)
        def = def->body->global;
    return def_arity(def) ? def->body->lambda.params : (Vars){0};
}

static Def *build_entry_point(Crossing *crossing, Export export) {
    Program *program = crossing->program;
    Type *type =
        program->typed && export.def->type ? export.def->type : untyped_function(export.arity);
    Signature signature = signature_of(type_closed(type));
    Vars params = {0}, written = written_parameters(export.def);
    Types types = {0};
    EACH (parameter, signature.parameters) {
        if (type_is_erased(parameter))
            continue;
        bool named = parameter_index < written.count;
        PUSH(params,
             named ? var_new(written.items[parameter_index]->name) : vars_new("arg", 1).items[0]);
        PUSH(types, parameter);
    }
    Expr *body = call_from_erlang(crossing, signature, expr_global(export.def), params);
    EACH_REVERSED (param, params)
        body = check_argument(crossing, types.items[param_index], param, param_index, body);
    Def *entry = program_define_entry(program, export.name, params, body);
    entry->at = export.def->at;
    entry->doc = export.def->doc;
    entry->type = program->typed ? type : NULL;
    return entry;
}

static void refuse_optional_callback(Def *entry) {
    if (is_optional_callback(entry->name, def_arity(entry)))
        diag_error(entry->at,
                   "gen_server would call the export %s/%zu as a callback of the server; export it "
                   "under another name, as `NAME=%s`",
                   entry->name, def_arity(entry), entry->name);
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
    Export export = {.name = entry->name, .def = entry, .type = entry->type, .doc = entry->doc};
    for (size_t i = 0; i < def_arity(entry); i++)
        PUSH(export.parameters, entry->body->lambda.params.items[i]->name);
    PUSH(program->exports, export);
}

void build_border(Program *program) {
    Crossing crossing = {.program = program};
    find_special_types(&crossing);
    Defs receivers = build_receives(&crossing);
    convert_sent_values(&crossing);
    build_key_inspections(&crossing);
    EACH (def, program->defs)
        if (def->foreign)
            build_foreign_call(&crossing, def);
    Defs callbacks = build_server(&crossing), entries = {0};
    EACH (export, program->exports)
        PUSH(entries, build_entry_point(&crossing, export));
    EACH (entry, entries)
        if (callbacks.count)
            refuse_optional_callback(entry);
    EACH (callback, callbacks)
        PUSH(entries, callback);
    program->exports.count = 0;
    EACH (entry, entries)
        export_entry(program, entry, callbacks);
    program_order(program);
    mark_impure_calls(program, receivers);
}
