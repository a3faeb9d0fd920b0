/* Builds the code on the border with Erlang: an entry point for each export, and a body for each
 * constant that a directive maps to an Erlang function.
 *
 * From here on, only entry points have a fixed arity; every other definition is the optimiser's to
 * change. A value of type `Process A` is a function that does its effects when given any argument.
 */
#include "miniml/link/directive.h"
#include "miniml/passes.h"
#include "miniml/passes/crossing.h"
#include "miniml/primitive.h"
#include "miniml/walk.h"

enum { HOLDS_NUMBER = 1, HOLDS_FUNCTION = 2, HOLDS_UNKNOWN = 4, HOLDS_VARIABLE = 8 };

/* Marks the declared types within this one as crossing, and tells what else its values can hold.
 * A declaration is entered once for each `seen`, so only the union over those calls is complete. */
static unsigned survey(Type *type, Table *seen) {
    static const unsigned by_kind[] = {
        [TYPE_VAR] = HOLDS_VARIABLE, [TYPE_ARROW] = HOLDS_FUNCTION, [TYPE_UNKNOWN] = HOLDS_UNKNOWN};
    unsigned found = by_kind[type->kind], inside = 0;
    EACH (arg, type->args)
        found |= survey(arg, seen);
    TypeDecl *decl = type->decl ? decl_original(type->decl) : NULL;
    if (!decl || table_count(seen, decl) > 1)
        return found;
    decl->crosses = true;
    EACH (constructor, decl->constructors)
        EACH (field, constructor->fields)
            inside |= survey(field, seen);
    if (decl->alias)
        inside |= survey(decl->alias, seen);
    return found | (inside & ~HOLDS_VARIABLE) |
           (native_is_integer(decl->native) ? HOLDS_NUMBER : 0);
}

typedef struct {
    Crossing crossing;
    Table seen[2]; /* by direction */
} Boundary;

static void note_crossing(Boundary *b, Type *type, Direction direction, bool of_foreign) {
    Program *program = b->crossing.program;
    unsigned found = survey(type, &b->seen[direction]);
    /* The caller of an export picks its type variables; those of a foreign call are our types. */
    if (found & (HOLDS_UNKNOWN | (of_foreign ? HOLDS_VARIABLE : 0)))
        program->all_types_cross = program->foreign_numbers = true;
    if (found & (direction == INWARD ? HOLDS_NUMBER : HOLDS_FUNCTION))
        program->foreign_numbers = true;
}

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

static void build_foreign_call(Boundary *b, Def *def) {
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
    body = convert_value(&b->crossing, produced ? produced : result, INWARD, body);
    note_crossing(b, result, INWARD, true);
    EACH_REVERSED (parameter, parameters) {
        note_crossing(b, parameter, OUTWARD, true);
        Expr *value = convert_value(&b->crossing, parameter, OUTWARD,
                                    expr_var(params.items[parameter_index]));
        body = expr_let(converted.items[parameter_index], value, body);
    }
    def->body = expr_lambda(vars_join(params, vars_new("_", produced != NULL)), body);
    b->crossing.program->has_effects |= produced != NULL;
}

static Def *build_entry_point(Boundary *b, Export export) {
    Program *program = b->crossing.program;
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
        PUSH(args, convert_value(&b->crossing, parameter, INWARD, expr_var(LAST(params))));
        TypeDecl *decl = type_expand(parameter)->decl;
        if (!decl || !native_is_integer(decl->native)) /* which is checked in full */
            note_crossing(b, parameter, INWARD, false);
    }
    if (produced)
        PUSH(args, expr_erased());
    note_crossing(b, result, OUTWARD, false);
    Expr *body = convert_value(&b->crossing, produced ? produced : result, OUTWARD,
                               expr_apply(expr_global(export.def), args));
    EACH_REVERSED (parameter, parameters)
        body = check_argument(&b->crossing, parameter, params.items[parameter_index], body);
    Def *entry = program_define(program, export.name, expr_lambda(params, body));
    if (params.count)
        entry->body->lambda.exact = true;
    entry->is_value = !params.count;
    entry->is_entry = true;
    entry->export_name = export.name;
    entry->at = export.def->at;
    entry->type = program->typed ? type : NULL;
    return entry;
}

void build_boundary(Program *program) {
    Boundary b = {.crossing.program = program};
    EACH (def, program->defs)
        if (def->foreign)
            build_foreign_call(&b, def);
    EACH (export, program->exports) {
        export.def = build_entry_point(&b, export);
        export.type = export.def->type;
        program->exports.items[export_index] = export;
    }
    program_order(program);
}
