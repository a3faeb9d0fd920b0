/* What the simplifier knows about the variables in scope: their values and ranges, and the
 * operations that have already been done on them. */
#pragma once

#include "miniml/ir/expr.h"

/* Facts that hold only within a branch are recorded here, to be taken back. */
typedef VECTOR(struct Fact) Facts;

/* A variable comes into scope. `value` may be NULL. */
void facts_introduce(Var *var, Expr *value, Range range);
/* The subject of a match took this branch, and none of the earlier ones. */
void facts_assume(Facts *facts, Expr *subject, Branches branches, size_t taken);
/* The variable holds the result of this pure operation, which need not be done again. */
void facts_remember(Facts *facts, Var *var, Expr *operation);
/* Takes back all but the first `count` facts. */
void facts_forget(Facts *facts, size_t count);

/* The variable that holds the result of this operation; NULL if there is none. */
Var *facts_recall(Expr *operation);
/* What an atom is known to be: itself, unless it is a variable with a known value. */
Expr *known_value(Expr *atom);
