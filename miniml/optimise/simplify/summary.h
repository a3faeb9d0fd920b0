/* What the optimiser knows about each definition, and the steps that all its passes use. */
#pragma once

#include "miniml/analyse/descent.h"

typedef struct Summary {
    size_t size;
    size_t largest;    /* that inlining may make it */
    bool loop_breaker; /* every cycle of calls has one, which is not inlined */
    bool busy;         /* its body is being rewritten and must not be read */
    bool returns_constructor, returns_function; /* on some path */
    bool only_composes; /* it gives a function that holds those of its recursion, uncalled */
    bool is_staged; /* of an origin: some other function takes its result, and does not call it */
    bool calls_inlinable, calls_callers; /* of such functions in turn */
    uint64_t changed_at, simplified_at;  /* by summary_clock */
    unsigned failed_evaluations;
    uint64_t inspected; /* bit i: parameter i is called, or holds something that is */
    uint64_t growing;   /* bit i: its own recursion makes new functions for parameter i */
    uint64_t unpacked;  /* bit i: parameter i is a record that the function can take in pieces */
    uint64_t shrinking; /* bit i: it is small, and each call of itself gets less of parameter i */
    bool calls_others;  /* if it has such a parameter */
    Def *origin;        /* what this is a specialised copy of, or itself */
    Def *parent;        /* in whose body the need for it arose */
} Summary;

Summary *summary_of(Def *def);
/* Brings the summary up to date with the body, after analyse_usage. */
void summarise(Def *def);
/* A new definition that counts as recursive until the next ordering. */
Def *define_derived(Program *program, Def *parent, Name name, Expr *body);
void note_change(Def *def);
/* A later time at each call. */
uint64_t summary_clock(void);

/* loop_breakers.c: program_order, and a new choice of loop breakers. */
void order_for_inlining(Program *program);
/* Simplifying may have completed a partial application, and so closed a cycle. */
void recheck_loop_breaker(Def *def);

/* rounds.c: simplifies whatever has changed or may be affected by that; at first, everything. */
void simplify_changes(Program *program);
/* Simplifies one definition until it settles. */
void simplify_definition(Program *program, Def *def);

/* A function that still lacks arguments: a lambda, a global function or a partial application. */
bool is_function_value(const Expr *e);
/* An atom, but no large literal. */
bool is_free_to_copy(const Expr *e);
