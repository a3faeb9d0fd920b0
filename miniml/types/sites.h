/* The expressions whose meaning depends on their inferred type: see elaborate/border/. */
#pragma once

#include "miniml/ir/program.h"

/* The call, if e is one of this prelude function, apart from casts; else NULL. */
Expr *builtin_call(Expr *e, const char *name);
/* The call of receive_fin whose result this expression matches, if any. */
Expr *awaited_call(Expr *e);
/* Whether e is a use of `derived` or of receive_fin, or a match on the second. */
bool is_receive(Expr *e);
bool is_key_inspection(const Expr *e);
/* If e is `send` or `to_term`, how many arguments it takes, of which the last leaves Coq; else 0.
 */
size_t sending_arity(const Expr *e);
/* Whether inference must record this expression's type in `site_types`. */
bool is_site(Expr *e);

/* What the type at a site leaves open about the form of its values. */
enum {
    GAP_UNKNOWN = 1,     /* a part that ML cannot express */
    GAP_POLYMORPHIC = 2, /* a variable that a caller chooses, or that a cast hides */
    GAP_ARITY = 4,       /* a parameter that may be a proof, or a result that may be a function */
};
unsigned type_gaps(Type *type);
