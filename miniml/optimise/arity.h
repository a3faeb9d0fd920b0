/* Arity raising, which is a part of specialisation: a function that does next to nothing before it
 * returns a lambda takes that lambda's parameters itself.
 *
 *     f n = match n with 0 -> fun s -> A | _ -> let g = f (n - 1) in fun s -> B
 *     f n s = match n with 0 -> A | _ -> let g = f (n - 1) in B
 *
 * What came before the lambda is then repeated at each call, so it must take constant time. */
#pragma once

#include "miniml/ir/program.h"

/* Finds the functions whose results may be kept before they are called. Call it first. */
void note_staged_uses(Program *program);
/* Of mutually recursive functions. Returns whether any changed, and so needs simplifying. */
bool raise_arities(Defs component);
/* Likewise of the lambdas within a definition. */
void raise_local_arities(Def *def);
