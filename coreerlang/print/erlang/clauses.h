/* Gathers flat matches and tests into clauses with nested patterns and guards. */
#pragma once

#include "miniml/ir/expr.h"

/* The variable holds this term: a literal, or a constructor applied to its fields' variables. */
typedef struct {
    Var *var;
    Expr *term;
} Pattern;

typedef struct {
    VECTOR(Pattern) patterns;
    Exprs guards;
    Expr *body;
} Clause;
typedef VECTOR(Clause) Clauses;

/* Clauses that, tried in order on the values of `roots`, do what e does. There is just one, with e
 * as its body, if e begins with no match on a root and no test. */
Clauses clauses_of(Vars roots, Expr *e);
/* The same for a match on any expression, whose value `root` stands for. */
Clauses clauses_of_match(Var *root, Expr *match);
/* Just two: for true and for false. */
Clauses clauses_of_boolean(Var *root, Expr *yes, Expr *no);
/* NULL if the clause takes any value for this variable. */
Expr *clause_term(const Clause *clause, const Var *var);
/* Whether it is certain that no values match both. */
bool clauses_disjoint(const Clause *a, const Clause *b);
