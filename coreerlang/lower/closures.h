/* What is known of the functions that variables hold, from following them through direct calls. */
#pragma once

#include "miniml/ir/program.h"

typedef struct Closures Closures;

Closures *analyse_closures(const Program *program);
/* The number of parameters, if the variable always holds a fun of that many; otherwise 0. */
size_t closure_arity(Closures *closures, Var *var);
/* False if its value is only ever called, or passed to definitions that do no more with it. */
bool closure_escapes(Closures *closures, Var *var);
