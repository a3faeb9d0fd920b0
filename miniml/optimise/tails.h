/* The tails of an expression: the places where it gets its value. */
#pragma once

#include "miniml/ir/expr.h"

/* Calls `visit` on the place of each expression that gives e its value. It looks through join
 * points, so it needs analyse_usage, and passes over the jumps to them. */
void each_tail(Expr **e, void (*visit)(Expr **tail, void *context), void *context);
/* For each_tail: a copy of the let takes the place of the tail, which becomes its value. */
void continue_with(Expr **tail, void *let);
