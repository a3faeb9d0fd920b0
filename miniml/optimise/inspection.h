/* Finds the parameters of a function on which specialising it can pay. */
#pragma once

#include "miniml/optimise/summary.h"

/* Adds to `inspected` and `unpacked` in the summary, going by those of the callees. What was found
 * before stays, so that callers find the copy to which the recursion has been moved. */
void find_inspected(Def *def);
