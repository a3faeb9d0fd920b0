/* Recognises the functions that follow a tree of continuations, such as a free monad's, down to a
 * leaf. A graft, like `bind`, copies the way and replaces the leaf. A handler loops along it:
 *
 *     bind m f = match m with Done a -> f a    | Do e k -> Do e (fun x -> bind (k x) f)
 *     run m s  = match m with Done a -> (a, s) | Do e k -> .. run (k x) s' .. */
#pragma once

#include "miniml/ir/program.h"

typedef struct {
    Def *def;
    Expr *lambda;      /* its body, when it was recognised */
    size_t position;   /* of the parameter that is the tree */
    Branches branches; /* of the match on it, which is all of the function's code */
    uint64_t *onward;  /* by branch: the fields through which the way goes on */
    Branch *leaf;      /* of a graft */
} Spine;

/* NULL if the function is none. Both need the results of analyse_usage. */
Spine *graft_of(Def *def);
Spine *handler_of(Def *def);
/* Whether the two go through the same fields, so that the handler stops at the graft's leaf. */
bool spines_agree(const Spine *handler, const Spine *graft);
