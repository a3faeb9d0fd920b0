/* The order of dumps, and names across them. */
#include <stdlib.h>
#include <string.h>

#include "miniml/link/coq_names.h"
#include "miniml/link/linker.h"
#include "miniml/read/read.h"

typedef struct {
    Table by_name, visited;
    Units sorted;
} Sorter;

static void place(Sorter *sorter, Unit *unit) {
    if (!unit || table_count(&sorter->visited, unit) > 1)
        return;
    EACH (name, unit->used_modules)
        place(sorter, table_get(&sorter->by_name, name));
    PUSH(sorter->sorted, unit);
}

static int compare_units(const void *left, const void *right) {
    const Unit *a = *(Unit *const *)left, *b = *(Unit *const *)right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->at > b->at) - (a->at < b->at);
}

Units link_sort_units(Units units) {
    Sorter sorter = {0};
    qsort(units.items, units.count, sizeof(Unit *), compare_units);
    EACH (unit, units)
        table_put(&sorter.by_name, unit->name, unit);
    EACH (unit, units)
        place(&sorter, unit);
    return sorter.sorted;
}

static void add_unit(Linker *linker, Unit *unit) {
    Unit *earlier = table_get(&linker->units_by_qualifier, coq_qualifier(unit->name));
    if (earlier && unit->name != name_of("Main"))
        diag_error(unit->at, "there is already a dump of the file %s at %s; pass each dump once",
                   diag_quote(unit->name), diag_place(earlier->at));
    table_put(&linker->units_by_qualifier, coq_qualifier(unit->name), unit);
    PUSH(linker->units, unit);
}

/* A builtin's name, such as `%nat` or `(&&)`, and a mark are the same in every file. */
Name namespace_key(const Unit *unit, Name name) {
    return unit->per_file && !strchr(name, '.') && !(*name && strchr("%#(", *name))
               ? name_format("%s.%s", coq_qualifier(unit->name), name)
               : name;
}

void namespace_add(Namespace *space, Name name, Entry entry) {
    entry.key = namespace_key(entry.unit, name);
    Entries *keyed = SIDE_AT(space->by_key, entry.key), *named = SIDE_AT(space->by_name, name);
    PUSH(*keyed, entry);
    PUSH(*named, entry);
}

Entries namespace_find(Namespace *space, const Unit *unit, Name name) {
    Name key = namespace_key(unit, name);
    Entries *own = SIDE_FIND(space->by_key, key), *all = SIDE_FIND(space->by_name, name);
    if (key == name || !all || (own && !table_get(&space->texts, name)))
        return own ? *own : (Entries){0};
    Entries found = {0};
    EACH (entry, *all)
        if (entry.unit == unit || !table_get(&space->proved, entry.key) ||
            SIDE_FIND(space->by_key, entry.key)->count > 1)
            PUSH(found, entry);
    return found.count ? found : *all;
}

Name constructor_label(const Constructor *constructor) {
    return name_format("%s/%zu", constructor->name, constructor->arity);
}

Constructor *find_constructor(Linker *linker, const Unit *unit, const Constructor *stub) {
    Entries found = namespace_find(&linker->constructors, unit, constructor_label(stub));
    return found.count ? constructor_original(found.items->constructor) : NULL;
}

static void add_declarations(Linker *linker, const Unit *unit) {
    EACH (def, unit->defs)
        namespace_add(&linker->defs, def->name, (Entry){.unit = unit, .def = def});
    EACH (decl, unit->types) {
        namespace_add(&linker->types, decl->name, (Entry){.unit = unit, .decl = decl});
        EACH (constructor, decl->constructors) {
            Name label = constructor_label(constructor);
            namespace_add(&linker->constructors, label,
                          (Entry){.unit = unit, .constructor = constructor});
            if (spelling_of_constructor(unit, constructor->name).kind == TEXT_NAME)
                continue;
            table_count(&linker->constructors.texts, label);
            table_count(&linker->types.texts, decl->name);
        }
    }
}

/* Coq qualifies a name from another file, unless it has a directive. */
static void note_mention(Namespace *space, const Unit *unit, Name name) {
    Name key = namespace_key(unit, name);
    if (key == name)
        table_count(&space->proved, key);
    else if (!SIDE_FIND(space->by_key, key))
        table_count(&space->texts, name);
}

Linker *link_open(Units units) {
    Linker *linker = NEW(Linker, .program = NEW(Program, .typed = true), .prelude = read_prelude());
    PUSH(linker->units, linker->prelude);
    bool per_file = false;
    EACH (unit, units)
        per_file |= unit->name != name_of("Main") || unit->used_modules.count;
    EACH (unit, units) {
        unit->per_file = per_file;
        linker->program->typed &= !unit->scheme;
        add_unit(linker, unit);
    }
    EACH (unit, linker->units)
        add_declarations(linker, unit);
    for (size_t i = 0; per_file && i < units.count; i++) {
        Unit *unit = units.items[i];
        EACH (name, unit->globals)
            note_mention(&linker->defs, unit, name);
        EACH (name, unit->type_names)
            note_mention(&linker->types, unit, name);
        EACH (stub, unit->mentions)
            note_mention(&linker->constructors, unit, constructor_label(stub));
    }
    EACH (unit, linker->units) {
        EACH (stub, unit->mentions) {
            Constructor *constructor = find_constructor(linker, unit, stub);
            if (constructor) {
                constructor->mentioned = true;
                constructor->type->mentioned |= unit != linker->prelude;
            }
        }
    }
    return linker;
}

void link_require_unit(Linker *linker, const Unit *user, Name name, Location at) {
    Name qualifier = name_from(name, strcspn(name, "."));
    if (!user->per_file || qualifier == name || table_get(&linker->units_by_qualifier, qualifier))
        return;
    EACH (used, user->used_modules)
        if (coq_qualifier(used) == qualifier)
            diag_error(at,
                       "%s is in the dump `%s.json`, which is missing; pass all the files that "
                       "`Separate Extraction` wrote",
                       diag_quote(name), used);
}
