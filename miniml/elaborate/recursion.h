/* How a group of recursive functions calls itself. Dumps print a CoFixpoint like a Fixpoint, so
 * this is the evidence for telling them apart. */
#pragma once

#include "miniml/ir/program.h"

/* One function of the group: a definition, or a binding of a local fixpoint. */
typedef struct {
    Def *def;
    Var *var;
    Name name;
    Location at;
    Expr **value;
    Result result;
    const Def *within;
} Member;

typedef struct {
    VECTOR(Member) members;
    bool recurs;        /* there is a recursive call at all */
    bool unguarded;     /* one is returned or matched at once, which no CoFixpoint does */
    bool consumed;      /* one is passed to a fixpoint, which hardly any CoFixpoint does */
    bool eager;         /* one is not under a lambda that a constructor holds */
    bool endless;       /* every path through every member makes one */
    bool structural;    /* each shrinks an argument */
    TypeDecl *shrunken; /* the type of that argument, if there is no other choice */
} Recursion;

/* Fills in the rest of a group that has its members. */
void recursion_analyse(Recursion *group);
/* Visits the global and the local groups, with only their members filled in. */
void each_recursion(Program *program, void (*visit)(Recursion *, void *), void *context);
