/* Finds the parameters of a function on which specialising it can pay. */
#pragma once

#include "miniml/optimise/summary.h"

/* Fills in `inspected` and `unpacked` of the summary, going by those of the callees. */
void find_inspected(Def *def);
