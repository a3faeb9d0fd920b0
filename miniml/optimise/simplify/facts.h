/* What the simplifier knows about the variables in scope: their values and ranges, and the
 * operations that have already been done on them. */
#pragma once

#include "miniml/ir/expr.h"

typedef struct Knowledge {
    Expr *value;             /* what the variable holds; may be NULL */
    struct Operation *first; /* the operations of which it is the first variable operand */
    size_t depth;            /* of inlining, at which its value was put off */
    size_t era;              /* in which that value was computed */
    Vars parameters;         /* of a join point, before it lost the unused ones */
    bool only_matched;       /* the value is the pattern of a branch */
} Knowledge;

/* Facts that hold only within a branch are recorded here, to be taken back. */
typedef struct {
    VECTOR(struct Fact) undo;
    size_t era; /* advances at each place across which no result may be kept; see weight.h */
} Facts;

/* A variable comes into scope. `value` may be NULL. */
void facts_introduce(Var *var, Expr *value, Range range);
/* The subject of a match took this branch, and none of the earlier ones. */
void facts_assume(Facts *facts, Expr *subject, Branches branches, size_t taken);
/* The variable holds the result of this pure operation, which need not be done again. */
void facts_remember(Facts *facts, Var *var, Expr *operation);
/* Takes back all but the first `count` facts. */
void facts_forget(Facts *facts, size_t count);

/* The variable that holds the result of this operation; NULL if there is none. */
Var *facts_recall(const Facts *facts, Expr *operation);
/* What an atom is known to be: itself, unless it is a variable with a known value. */
Expr *known_value(Expr *atom);
/* The same, for code that would use the operands of that value in place of the atom. It is the atom
 * itself if that could keep a large number alive for the sake of a small result. */
Expr *facts_operation(const Facts *facts, Expr *atom);
/* Whether a match is all that has shown the constructor, which has fields, of this atom. */
bool facts_only_matched(const Expr *atom);
