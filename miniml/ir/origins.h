/* Which Coq definition each piece of code comes from, for stack traces.
 *
 * From the pass `origins` on, the `at` of a node is that of the definition whose code it is, or
 * NOWHERE. A node keeps it when it is moved or copied, so no optimisation needs to know of this.
 * A node that is NOWHERE, as a new one is, belongs to the code around it. */
#pragma once

#include "miniml/ir/program.h"

/* Places the code of each definition that has a `source` form, and no other. */
void mark_origins(Program *program);
/* Gives each node that is NOWHERE the place of the code around it. */
void spread_origins(Program *program);
/* After mark_origins: the source of the code or the definition at this place; NULL if unknown. */
const SourceLine *origin_at(const Program *program, Location at);
