/* What the layout pass knows of private constructors. */
#pragma once

#include "miniml/ir/program.h"

typedef struct {
    SIDE_TABLE(Constructor, bool *) read; /* by field */
    Table bare_types;
} Layouts;

static inline bool is_kept(const Layouts *layouts, const Constructor *constructor, size_t field) {
    bool **read = SIDE_FIND(layouts->read, constructor);
    return !constructor_is_private(constructor) || (read && (*read)[field]);
}

size_t kept_fields(const Layouts *layouts, const Constructor *constructor);
void find_bare_fields(Program *program, Layouts *layouts);
