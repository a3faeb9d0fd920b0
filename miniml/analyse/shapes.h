/* Which nests of two constructors a program can build. A smart constructor often rules one out, as
 * that of a trie does `Node None Leaf Leaf`. */
#pragma once

#include "miniml/analyse/flow.h"

typedef struct Shapes Shapes;

Shapes *analyse_shapes(Program *program, const Flow *flow);
/* Whether the variable may hold this constructor with those in its fields; NULL stands for any. */
bool shapes_may_hold(const Shapes *shapes, const Var *var, const Constructor *constructor,
                     Constructors fields);
