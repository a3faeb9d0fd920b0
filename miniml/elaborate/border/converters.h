/* What convert.c records of the functions that it makes, so that needless calls can be dropped. */
#pragma once

#include "miniml/analyse/flow.h"

typedef enum { INWARD, OUTWARD } Direction;

/* Marks for the flow analysis, which say what a variable of a converter must hold. */
typedef struct {
    Var *var;
    unsigned marks;
} Demand;

struct Converter {
    Def *def;
    Direction direction;
    VECTOR(Demand) demands;
    Var *subject;       /* the value that it takes apart, if any */
    Constructors alike; /* which it replaces there by the type's own */
    Expr *process;      /* a value of unknown type, which it runs if that is a function */
    bool generic;       /* it takes the conversions of its type's parameters */
    bool tests_first;   /* it hands on a function of the right arity, and so need not be dropped */
    Name wraps;         /* the key of its type, if that is a function type and it always wraps */
};

/* full_arity.c: gives a function that takes its arguments in stages the arity that Erlang expects,
 * where it is made. Returns whether there were any. */
bool make_with_full_arity(Program *program, const Flow *flow);
/* round_trips.c: lets a wrapped function that Erlang hands back lose its wrapper. */
void unwrap_returning_functions(Program *program);
