/* Reads a dump in any of the three formats. */
#pragma once

#include "miniml/ir/program.h"

/* Appends the file's modules to `units`. YAML is known by its extension, the others by content. */
void read_dump(const Source *source, Units *units);
/* The builtin types and functions, from the prelude folder. */
Unit *read_prelude(void);
