/* Makes up types for a dump that declares none, as a Scheme dump does. Each constructor starts in a
 * type of its own, and constructors that one match lists are put in the same type. */
#include <stdlib.h>

#include "miniml/link/coq_names.h"
#include "miniml/link/linker.h"

/* The numbers that follow each stem among the names of a dump's constructors. */
typedef struct {
    size_t count; /* of the names, one without a number too */
    size_t run;   /* all numbers below this are taken */
} Numbers;

static Table *numbers_of(Linker *linker, const Unit *unit) {
    Table *by_stem = SIDE_AT(linker->numbers, unit), names = {0};
    if (by_stem->count)
        return by_stem;
    EACH (stub, unit->mentions)
        table_count(&names, stub->name);
    EACH (stub, unit->mentions) {
        Numbers *numbers = table_at(by_stem, coq_stem(stub->name), sizeof(Numbers));
        numbers->count++;
        while (table_counted(&names, name_format("%s%zu", coq_stem(stub->name), numbers->run)))
            numbers->run++;
    }
    return by_stem;
}

/* After a clash Coq counts up from 0 to the first free name, and keeps any leading zeros. */
static bool may_be_renumbered(Linker *linker, const Unit *unit, Name name) {
    const char *digits = name + strlen(coq_stem(name));
    const Numbers *numbers = table_get(numbers_of(linker, unit), coq_stem(name));
    return *digits && numbers && numbers->count > 1 &&
           (*digits == '0' || strtoull(digits, NULL, 10) < numbers->run);
}

Constructor *undeclared_constructor(Linker *linker, const Unit *unit, Constructor *stub) {
    TypeDecl *decl = NEW(TypeDecl, .kind = DECL_BUILT, .name = coq_name(unit, stub->name),
                         .at = stub->at, .unit = (Unit *)unit);
    Constructor *constructor = NEW(Constructor, .name = stub->name, .at = stub->at,
                                   .arity = stub->arity, .type = decl, .mentioned = true);
    constructor->renumbered = may_be_renumbered(linker, unit, stub->name);
    PUSH(decl->constructors, constructor);
    shape_of_constructor(unit, constructor);
    link_add_type(linker, decl);
    namespace_add(&linker->constructors, constructor_label(stub),
                  (Entry){.unit = unit, .constructor = constructor});
    table_put(&linker->constructor_arities, coq_last_component(stub->name), constructor);
    linker->program->typed = false;
    return constructor;
}

/* Coq lists all the constructors of a type in each match. Other lists cannot be trusted. */
void undeclared_match(Linker *linker, Branches branches) {
    Constructor *first = branches.items[0]->constructor;
    if (!first || !first->type || first->type->kind == DECL_DATA)
        return;
    TypeDecl *decl = first->type;
    bool fresh = true, same = decl->constructors.count == branches.count;
    EACH (branch, branches) {
        Constructor *c = branch->constructor;
        fresh &= c && c->type && c->type->kind == DECL_BUILT && !c->ambiguous;
        same = same && c == decl->constructors.items[branch_index];
    }
    if (fresh) {
        decl = NEW(TypeDecl, .kind = DECL_MATCHED, .name = decl->name, .at = first->at,
                   .unit = decl->unit);
        link_add_type(linker, decl);
    }
    EACH (branch, branches) {
        Constructor *c = branch->constructor;
        if (fresh && c->type != decl) {
            c->type->kind = DECL_ABSTRACT;
            c->type->constructors = (Constructors){0};
            c->type = decl;
            c->index = decl->constructors.count;
            PUSH(decl->constructors, c);
        } else if (c && !same) {
            c->ambiguous = true;
        }
    }
}

/* Before 9.0, a Scheme dump has the directives' matches but Coq's own constructors. */
void undeclared_check_directives(Linker *linker) {
    Table stems = {0};
    EACH (decl, linker->prelude->types)
        EACH (constructor, decl->constructors)
            if (decl->matched_by_directive)
                table_put(&stems, coq_stem(coq_capitalised(name_of(constructor->name + 1))), decl);
    EACH (unit, linker->units)
        EACH (stub, unit->mentions)
            if (unit->scheme && *stub->name == '%')
                return;
    EACH (decl, linker->program->types) {
        if (decl->kind != DECL_BUILT || !decl->unit->scheme)
            continue;
        Name stem = coq_stem(decl->name);
        bool sumbool = stem == name_of("Left") || stem == name_of("Right");
        if (table_get(&stems, sumbool ? name_of("True") : stem))
            diag_error(decl->at,
                       "this Scheme dump has dropped ExtrErlang's directive for %s, as they do "
                       "before Rocq 9.0; extract to JSON instead",
                       diag_quote(decl->name));
    }
}
