/* For passes that change how a function is called, and so must know all its calls. */
#pragma once

#include "miniml/optimise/summary.h"

/* Gives the returned mark to each function that is only ever called, with exactly its arguments.
 * Variants made so far are forgotten, since those not in use would keep their old calls. */
uint64_t mark_directly_called(Program *program);
