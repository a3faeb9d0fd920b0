/* Occurrence analysis of code in normal form. */
#pragma once

#include "miniml/ir/program.h"

/* Fills in the Usage of each variable that e binds, and returns e without its dead bindings.
 * A local function that always gets more arguments than it has parameters is given those too,
 * and one that qualifies becomes a join point. */
Expr *analyse_usage(const Def *within, Expr *e);
/* Fills in only the counts, of code in any form, and changes nothing. */
void count_uses(Expr *e);
