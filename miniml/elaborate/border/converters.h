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
    Expr *process;      /* a value of unknown type, which it runs if that is a Process */
    bool generic;       /* it takes the conversions of its type's parameters */
    bool stays;         /* it is never dropped, as when it hands on a function of the right arity */
    bool of_collection; /* the type is an array or a map */
    Name wraps;         /* the key of its type, if that is a function type and it always wraps */
    size_t stages;      /* then, how many arguments the function takes inside the module */
    bool takes_own;     /* polymorphic code may have sent one of our functions as it is */
    bool is_paired;     /* it is one of the two that outer_form.c may use for that type */
};

/* converters.c: the flow of values, with the demands of converters and the types that hide some. */
Flow *analyse_border(Program *program);
/* full_arity.c: gives a function that takes its arguments in stages the arity that Erlang expects,
 * where it is made. Returns whether there were any. */
bool make_with_full_arity(Program *program, const Flow *flow);
/* outer_form.c: lets the functions in data that crosses keep their wrappers. */
void keep_outer_forms(Program *program);
/* round_trips.c: lets a wrapped function that Erlang hands back lose its wrapper. */
void unwrap_returning_functions(Program *program);
/* The same for two converters that nothing else will change. The number is the second's own. */
void make_inverses(Program *program, Converter *inward, Converter *outward, size_t number);
