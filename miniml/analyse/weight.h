/* What it does to the space that a program needs when its steps change places.
 *
 * To do a step later keeps its operands alive for longer, and to reuse its result keeps that alive.
 * Across most code this holds one more value for a while. But across a call that may come back to
 * the same function it holds one in every frame, which can turn linear space into quadratic. */
#pragma once

#include "miniml/ir/program.h"

/* Of evaluating e within this definition. A variable weighs what its replacement does. */
Weight expr_weight(Expr *e, const Def *within);
/* Whether e, to which the variable is bound, may be evaluated at the variable's uses instead. */
bool may_sink(Expr *e, const Var *var, const Def *within);
