/* Turns lowered code back from normal form into the nested expressions that people write. */
#pragma once

#include "coreerlang/print/erlang/records.h"

/* Afterwards an operand may be any expression, and operands are evaluated from left to right.
 * Unless it `mirrors_coq`, a variable that Coq has named gives way like a temporary. */
void nest_expressions(Def *def, const Records *records, bool mirrors_coq);

/* straighten.c: its first step. The result is in normal form still. */
Expr *straighten(Expr *e, const Records *records, bool mirrors_coq);
