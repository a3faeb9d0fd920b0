/* What happens to a value on its way between Coq and Erlang, as its type dictates. */
#pragma once

#include "miniml/program.h"

typedef enum { INWARD, OUTWARD } Direction;

typedef struct {
    Program *program;
    Table tests;      /* a data type to the function that knows its constructors */
    Table converters; /* a description of a type and direction to the function that converts it */
    size_t depth;
} Crossing;

/* argument_check.c: `body`, unless the argument is plainly outside its type. Takes constant time.
 */
Expr *check_argument(Crossing *crossing, Type *type, Var *argument, Expr *body);
/* convert.c: makes each function that Erlang will call take all its arguments at once. */
Expr *convert_value(Crossing *crossing, Type *type, Direction direction, Expr *value);
