/* Constants that take work to compute are kept in persistent_term: see runtime/runtime_cache.erl.
 */
#pragma once

#include "miniml/ir/primitive.h"
#include "miniml/ir/program.h"

/* Gives the key of the constant whose code it is in. */
extern const Primitive constant_key;

/* Wraps the code of each such constant in the look-up. `names` are those of the functions. */
void cache_constants(Program *program, const Table *names);
/* Leaves room for a key, which settle_keys fills in once the module's text is complete. */
void print_key(Text *out);
void settle_keys(Text *module);
