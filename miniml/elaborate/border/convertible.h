/* What convert.c asks of convertible.c. */
#pragma once

#include "miniml/elaborate/border/crossing.h"

bool is_function(Type *type);
/* Whether what the function gives may be a function again, for all that its type shows. */
bool is_open_ended(Signature signature);
bool is_always_wrapped(Signature signature);
/* Whether a function needs more than to be given the right arity. */
bool needs_wrapping(Crossing *crossing, Signature signature, Direction direction);
bool holds_convertible(Crossing *crossing, Type *type, Direction direction);

/* Whether this instance of a type lies within a smaller one, as those of a nested data type do. */
bool is_growing(Instances *instances, Type *type);
/* Returns what to put back in `open` afterwards. */
size_t enter_instance(Instances *instances, Type *type, void *made);
