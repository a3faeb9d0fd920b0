/* Chooses the definitions that the module exports, and their names. */
#include <string.h>

#include "miniml/link/coq_names.h"
#include "miniml/link/linker.h"

/* The dumps that no other uses hold the roots, whose names come first. */
static Table find_used_units(Linker *linker) {
    Table used = {0};
    EACH (unit, linker->units)
        EACH (name, unit->used_modules)
            table_put(&used, coq_qualifier(name), unit);
    return used;
}

static bool is_root(const Table *used, const Def *def) {
    return !table_get(used, coq_qualifier(def->unit->name));
}

static Name qualified(const Def *def) { return name_format("%s.%s", def->unit->name, def->name); }

/* Qualified names are distinct. A bare one must also differ from all of them: `Nat.add` is both
 * the `add` of the file Nat and a name within PeanoNat. */
static void export_everything(Linker *linker) {
    Table used = find_used_units(linker), everywhere = {0}, in_roots = {0};
    EACH (def, linker->exportable) {
        table_count(&everywhere, qualified(def));
        table_count(&in_roots, qualified(def));
        table_count(&everywhere, def->name);
        if (is_root(&used, def))
            table_count(&in_roots, def->name);
    }
    EACH (def, linker->exportable) {
        bool unique = table_counted(is_root(&used, def) ? &in_roots : &everywhere, def->name) == 1;
        Name name = unique ? def->name : qualified(def);
        PUSH(linker->program->exports, (Export){.name = name, .def = def});
    }
}

static Def *find_export(Linker *linker, const Table *used, const char *wanted) {
    Def *best = NULL, *rival = NULL;
    int best_fit = 0;
    EACH (def, linker->exportable) {
        int fit = 2 * coq_name_fit(wanted, def->unit, def->name);
        fit += fit && is_root(used, def);
        if (fit && fit >= best_fit) {
            rival = fit == best_fit ? best : NULL;
            best = def;
            best_fit = fit;
        }
    }
    if (!best)
        diag_error(LAST(linker->units)->at,
                   "there is no definition %s to export; a monolithic dump may have "
                   "renumbered it, and `--emit=types` lists the names",
                   diag_quote(wanted));
    if (rival)
        diag_error(best->at, "%s may mean `%s.%s` or `%s.%s`; qualify it", diag_quote(wanted),
                   rival->unit->name, rival->name, best->unit->name, best->name);
    return best;
}

static void export_wanted(Linker *linker, Names wanted) {
    Table used = find_used_units(linker), short_names = {0}, seen = {0};
    Names unique = {0};
    EACH (request, wanted) {
        if (table_count(&seen, request) > 1)
            continue;
        const char *equals = strchr(request, '=');
        Def *def = find_export(linker, &used, equals ? equals + 1 : request);
        Name name =
            equals ? name_from(request, (size_t)(equals - request)) : coq_last_component(def->name);
        table_count(&short_names, name);
        PUSH(linker->program->exports, (Export){.name = name, .def = def});
        PUSH(unique, request);
    }
    EACH (request, unique) {
        Export *export = &linker->program->exports.items[request_index];
        if (!strchr(request, '=') && table_counted(&short_names, export->name) > 1)
            export->name = request;
    }
}

void link_choose_exports(Linker *linker, Names wanted) {
    if (wanted.count)
        export_wanted(linker, wanted);
    else
        export_everything(linker);
    EACH (export, linker->program->exports)
        if (!is_utf8(export.name))
            diag_error(export.def->at,
                       "the exported name %s is not UTF-8; choose another with `-e EXPORT=NAME`",
                       diag_quote(export.name));
}
