/* The steps of the pass `signatures`, which changes what functions take and give. Each function
 * becomes a worker with a leaner signature. Its wrapper is written out at each call, where the
 * simplifier merges it with the caller, so only functions whose calls are all in sight qualify. */
#pragma once

#include "miniml/optimise/simplify/summary.h"

typedef struct {
    Program *program;
    Table escaping; /* the functions that are mentioned other than in a full call */
} Signatures;

/* Whether e calls a function whose signature may change; then that function. */
Def *called_worker(const Signatures *s, const Expr *e);
bool is_worker(const Signatures *s, const Def *def);

/* parameters.c: drops the parameters and private fields that are unused or always the same. */
void drop_parameters(Signatures *s);
/* join_parameters.c: passes a join point the parts of what every jump would build. */
void split_join_parameters(Signatures *s);
/* results.c: smaller terms for results that callers take apart at once. */
void unbox_results(Signatures *s);
/* unchanged.c: lets callers keep what a function would only hand back. */
void bypass_unchanged_results(Signatures *s);
