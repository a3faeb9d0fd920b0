/* The cheapest Erlang terms that keep a set of constructors apart. */
#pragma once

#include "miniml/type.h"

/* Takes constructors with distinct tags, and takes the tags away where it can: one of two fields
 * becomes a list cell, and the first of each size a bare tuple. */
void layout_compactly(Constructors constructors);
