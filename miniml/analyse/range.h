/* Interval arithmetic on the values of variables. */
#pragma once

#include "miniml/ir/expr.h"

/* Of output of the simplifier, whose variables have their ranges. */
Range range_of(const Expr *e);
bool range_within(Range range, int64_t low, int64_t high);
/* Whether all its integers fit in a word of the VM. */
bool range_is_small(Range range);
/* Whether the range rules out this literal. */
bool range_excludes(Range range, const Expr *literal);
/* Narrows both ranges, given that a < b or, if not `strictly`, a <= b. */
void range_order(Range *a, Range *b, bool strictly);
/* Whether e is an integer that fits, with room to spare, in `value`. */
bool expr_is_small(const Expr *e, int64_t *value);
