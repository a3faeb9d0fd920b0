/* Finds out what the optimiser may assume of the values that Erlang sees or makes. */
#include "miniml/elaborate/border/crossing.h"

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

void note_crossing(Crossing *crossing, Type *type, Direction direction, bool of_foreign) {
    Program *program = crossing->program;
    unsigned found = survey(type, &crossing->surveyed[direction]);
    if (found & (HOLDS_UNKNOWN | (of_foreign ? HOLDS_VARIABLE : 0)))
        program->all_types_cross = program->foreign_numbers = true;
    if (found & (direction == INWARD ? HOLDS_NUMBER : HOLDS_FUNCTION))
        program->foreign_numbers = true;
}
