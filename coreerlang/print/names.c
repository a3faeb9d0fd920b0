/* Names the module's functions: an export as was asked, and any other after its definition. */
#include <string.h>

#include "coreerlang/print/printer.h"
#include "coreerlang/print/syntax.h"

/* erlc adds to a function's name to name its funs, and the result must still be an atom. */
enum { LONGEST_FUNCTION_NAME = 200 };

/* If an entry point does nothing but call a definition, that can be exported itself. */
static Def *bypassed(Def *entry) {
    size_t arity = def_arity(entry);
    Expr *body = *def_code(entry);
    Def *target = body->kind == EXPR_GLOBAL ? body->global : expr_called_global(body);
    if (!target || target->export_name || def_arity(target) != arity ||
        (body->kind == EXPR_APPLY) != (arity > 0))
        return entry;
    for (size_t i = 0; i < arity; i++)
        if (!expr_is_var(body->args.items[i], entry->body->lambda.params.items[i]))
            return entry;
    return target;
}

/* An entry point that holds no fun, for a name too long to have any. */
static Def *forwarder(Program *program, Def *target) {
    return program_define(program, target->name,
                          expr_eta_expand(expr_global(target), def_arity(target)));
}

static Name with_arity(Name name, const Def *def) {
    return name_format("%s/%zu", name, def_arity(def));
}

/* The wanted name, or else that with the separator and the first free number from `first` on. */
static Name claim_name(Table *taken, const Def *def, Name wanted, char separator, size_t first) {
    Name key = with_arity(wanted, def), name = wanted;
    for (size_t count; (count = table_count(taken, key)) > 1;) {
        name = name_format("%s%c%zu", wanted, separator, count - 2 + first);
        if (table_count(taken, with_arity(name, def)) == 1)
            break;
    }
    return name;
}

/* Beside the export `f`, which checks the arguments, the definition is `do_f`. */
static Name local_name(const Table *exported, const Def *def) {
    Name name = name_of(def->name + (*def->name == '%'));
    if (table_counted(exported, with_arity(name, def)))
        name = name_format("do_%s", name);
    return shortened(name, LONGEST_FUNCTION_NAME - strlen("_1000000"));
}

Table name_functions(Program *program) {
    Table names = {0}, taken = {0}, exported = {0}; /* the last two as name/arity */
    table_count(&taken, name_of("module_info/0"));
    table_count(&taken, name_of("module_info/1"));
    EACH (export, program->exports) {
        if (table_count(&exported, with_arity(export.name, export.def)) > 1)
            diag_error(export.def->at,
                       "two definitions would be exported as %s with arity %zu; give one another "
                       "name, as in `EXPORT=NAME`",
                       diag_quote(export.name), def_arity(export.def));
        Def *def = bypassed(export.def);
        if (strlen(export.name) > LONGEST_FUNCTION_NAME)
            def = forwarder(program, def);
        def->export_name = export.name;
        def->doc = export.doc;
        program->exports.items[export_index].def = def;
        table_put(&names, def,
                  (void *)claim_name(&taken, def, shortened(export.name, LONGEST_ATOM), '.', 1));
    }
    table_count(&taken, name_of("record_info/2")); /* Erlang source cannot define it */
    program_order(program);
    EACH (def, program->defs)
        if (!table_get(&names, def))
            table_put(&names, def,
                      (void *)claim_name(&taken, def, local_name(&exported, def), '_', 2));
    return names;
}
