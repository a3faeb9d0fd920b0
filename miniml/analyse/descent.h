/* How the calls that a function makes of itself treat its parameters. */
#pragma once

#include "miniml/ir/program.h"

typedef struct {
    Def *def;
    Table wholes;       /* a variable to the parameter that it is a part of, or less than */
    uint64_t shrinking; /* bit i: each of those calls gets a part of parameter i */
    uint64_t lasting;   /* each gets that or the parameter itself */
    uint64_t computed;  /* some call gets the result of another call there, or what holds one */
    Table results;      /* the variables that may hold one */
    bool calls_others, recurs_through_others;
} Descent;

Descent descent_of(Def *def);
/* Whether the variable is a lasting parameter or a part of one. What all the frames of a recursion
 * keep of such variables is no more than the outermost call was given. */
bool descent_lasts(const Descent *descent, const Var *var);
/* Whether it may hold what a call has made, in this frame or in the caller's. */
bool descent_is_fresh(const Descent *descent, const Var *var);
/* Whether a function may recur for anything but a part of what it builds. */
bool recurs_apart(const Def *def);
/* For sets of parameters, which hold only the first 64. */
uint64_t parameter_bit(size_t position);
