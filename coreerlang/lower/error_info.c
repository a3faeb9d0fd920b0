/* Has an export say which argument it refuses, in the way that the shell and Elixir show (EEP 54):
 *
 *     fail badarg    becomes    erlang:error(badarg, [X, Y], [{error_info, Info}])
 *
 * where Info is #{function => module_info, cause => {2, "not of the Coq type .."}}.
 *
 * The reason stays `badarg`, and only the path that fails has more code. This runs after the
 * optimiser, which would otherwise count X and Y as used there.
 *
 * OTP gets the text from an exported function of arity 2. That is called module_info, because code
 * that lists a module's exports already passes over the name, and no root is likely to have it. */
#include "coreerlang/lower/passes.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"

#define FORMATTER "module_info"

/* Each failure lists the arguments, which would make a wider export's code quadratic. */
enum { MOST_LISTED = 32 };

typedef struct {
    Vars params;
    bool changed;
} Entry;

/* OTP numbers the arguments only if it has them. */
static Expr *cause_of(const Expr *failure, bool listed) {
    size_t position = failure->fail.argument;
    if (listed)
        return expr_tuple(EXPRS(expr_number((long)position), expr_string(failure->fail.detail)));
    return expr_tuple(
        EXPRS(expr_atom("general"),
              expr_string(name_format("argument %zu: %s", position, failure->fail.detail))));
}

static Expr *explain(Expr *e, void *context) {
    Entry *entry = context;
    if (!expr_is_failure(e, FAIL_BADARG) || !e->fail.argument)
        return expr_map_children(e, explain, entry);
    bool listed = entry->params.count <= MOST_LISTED;
    Names keys = {0};
    PUSH(keys, name_of("function"));
    PUSH(keys, name_of("cause"));
    Expr *info = expr_construct(constructor_of_map(NULL, keys),
                                EXPRS(expr_atom(FORMATTER), cause_of(e, listed)));
    Expr *args = listed ? expr_list(exprs_of_vars(entry->params)) : expr_atom("none");
    Expr *options = expr_list(EXPRS(expr_tuple(EXPRS(expr_atom("error_info"), info))));
    Expr *raise = call_erlang("error", EXPRS(expr_atom("badarg"), args, options));
    raise->at = e->at;
    entry->changed = true;
    return raise;
}

static Expr *call(const char *module, const char *function, Exprs args) {
    return expr_primitive(primitive_foreign(name_of(module), name_of(function), args.count, 0),
                          args);
}

/* It gives #{2 => "not.."}, from the cause in the first frame of the stack. */
static void export_formatter(Program *program) {
    Vars params = vars_join(vars_new("reason", 1), vars_new("stack", 1));
    Expr *frame = PRIMITIVE(PRIM_HEAD, expr_var(LAST(params)));
    Expr *info =
        call("proplists", "get_value",
             EXPRS(expr_atom("error_info"), PRIMITIVE(PRIM_ELEMENT, expr_number(4), frame)));
    Expr *cause = call("maps", "get", EXPRS(expr_atom("cause"), info));
    Def *def =
        program_define_entry(program, name_of(FORMATTER), params,
                             normalise(call("maps", "from_list", EXPRS(expr_list(EXPRS(cause))))));
    Type *any = type_new(TYPE_UNKNOWN);
    PUSH(program->exports,
         (Export){.name = def->name, .def = def, .type = type_arrow(any, type_arrow(any, any))});
    program_order(program);
}

void explain_bad_arguments(Program *program) {
    EACH (export, program->exports)
        if (export.name == name_of(FORMATTER) && def_arity(export.def) == 2)
            return;
    bool any = false;
    EACH (export, program->exports) {
        if (!def_arity(export.def))
            continue;
        Entry entry = {export.def->body->lambda.params, false};
        Expr **code = def_code(export.def);
        *code = explain(*code, &entry);
        *code = entry.changed ? normalise(*code) : *code;
        any |= entry.changed;
    }
    if (any)
        export_formatter(program);
}
