/* Finds the constructors whose terms Erlang never sees, so that the optimiser may change them.
 *
 * The simplifier takes constructors that build the same terms to be the same, whatever their types.
 * So the unit is the shape: it is private only if all the types that have it are alike and private.
 */
#pragma once

#include "miniml/ir/program.h"

typedef struct {
    Name siblings; /* the shapes of its type */
    bool fixed;
    bool *read;               /* by field; for the pass at hand to fill in */
    Constructor *replacement; /* likewise */
} PrivateShape;

typedef struct {
    Table by_shape, by_constructor;
    TypeDecls types; /* that may have private shapes */
} PrivateShapes;

PrivateShapes find_private_shapes(Program *program);
/* NULL if the constructor is NULL or its terms must stay as they are. */
PrivateShape *private_shape(PrivateShapes *shapes, Constructor *constructor);
