/* Coq compiles `match s with "if" => a | "do" => b | _ => c end` into a tree of matches on single
 * constructors and bits, with a copy of c at every other leaf. This recovers the match on literals.
 */
#pragma once

#include "miniml/ir/program.h"

/* Given a match on a variable, after count_uses, one with only literal branches and a default; NULL
 * if there is none. The literals are left as constructor terms. `tried` keeps a tree that does not
 * fit from being explored again from each of its levels. */
Expr *recover_literal_match(Expr *match, Table *tried);
