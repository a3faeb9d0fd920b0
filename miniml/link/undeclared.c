/* Makes up types for a dump that declares none: one for each constructor, until a match shows which
 * belong together. */
#include "miniml/link/coq_names.h"
#include "miniml/link/linker.h"

Constructor *undeclared_constructor(Linker *linker, const Unit *unit, Constructor *stub) {
    TypeDecl *decl = NEW(TypeDecl, .kind = DECL_BUILT, .name = coq_name(unit, stub->name),
                         .at = stub->at, .unit = (Unit *)unit);
    Constructor *constructor = NEW(Constructor, .name = stub->name, .at = stub->at,
                                   .arity = stub->arity, .type = decl, .mentioned = true);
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
