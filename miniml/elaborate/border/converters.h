/* What convert.c records of the functions that it makes, so that needless ones can be dropped. */
#pragma once

#include "miniml/ir/program.h"

/* A function on its way to Erlang, which is wrapped unless it has this arity. */
typedef struct {
    Expr *function;
    size_t arity;
    bool open_ended; /* its result has an unknown type */
} ArityTest;

struct Converter {
    Def *def;
    bool needed; /* it wraps a function whatever its arity */
    VECTOR(ArityTest) tests;
    Var *subject;       /* the value that it takes apart, if any */
    Constructors alike; /* which it replaces there by the type's own */
    Expr *process;      /* a value of unknown type, which it runs if that is a function */
    VECTOR(Converter *) callers;
};
