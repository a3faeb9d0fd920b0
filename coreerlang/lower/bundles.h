/* A bundle is a tuple that holds variables for which split.c has no register. Each is fetched from
 * it where it is used. A bundle is known by a variable too, and so can be inside another. */
#pragma once

#include "miniml/analyse/occurrences.h"
#include "miniml/ir/walk.h"
#include "support/table.h"

/* Of one definition. */
typedef struct {
    Occurrences *occurrences;
    SIDE_TABLE(Var, struct Storage) storage;
    VECTOR(struct Change) changes;
} Bundles;

/* From here on, the variables are the elements of the tuple. NULL stands for a tag. */
void bundles_add(Bundles *bundles, Var *tuple, Vars elements);
/* Takes back all but the first `count` changes, at the end of their scope. */
void bundles_undo(Bundles *bundles, size_t count);

/* The atom that has the value of the variable, after the bindings that this adds to the block. */
Expr *bundles_fetch(const Bundles *bundles, Block *block, Var *var);
/* Whether the span uses the variable, or anything that it holds as a bundle. */
bool bundles_need(const Bundles *bundles, const Var *var, Span span);
/* If the variable is a bundle in a register, replaces it by a copy without what the span does not
 * use. */
void bundles_trim(Bundles *bundles, Block *block, Var *var, Span span);
