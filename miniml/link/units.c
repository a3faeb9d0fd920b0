/* The order of dumps, and names across them. */
#include <stdlib.h>
#include <string.h>

#include "miniml/link/coq_names.h"
#include "miniml/link/linker.h"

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

void link_add_unit(Linker *linker, Unit *unit) {
    Unit *earlier = table_get(&linker->units_by_qualifier, coq_qualifier(unit->name));
    if (earlier && unit->name != name_of("Main"))
        diag_error(unit->at, "there is already a dump of the file %s at %s; pass each dump once",
                   diag_quote(unit->name), diag_place(earlier->at));
    table_put(&linker->units_by_qualifier, coq_qualifier(unit->name), unit);
    PUSH(linker->units, unit);
}

static Name qualify(const Unit *unit, Name name) {
    return unit->per_file && !strchr(name, '.')
               ? name_format("%s.%s", coq_qualifier(unit->name), name)
               : name;
}

void *namespace_add(Namespace *space, const Unit *unit, Name name, void *thing) {
    void *earlier = table_get(&space->qualified, qualify(unit, name));
    if (!earlier)
        table_put(&space->qualified, qualify(unit, name), thing);
    if (!table_get(&space->bare, name))
        table_put(&space->bare, name, thing);
    return earlier;
}

void *namespace_find(Namespace *space, const Unit *unit, Name name) {
    void *found = table_get(&space->qualified, qualify(unit, name));
    return found ? found : table_get(&space->bare, name);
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
