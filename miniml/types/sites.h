/* The expressions whose meaning depends on their inferred type: see elaborate/border/receive.c. */
#pragma once

#include "miniml/ir/program.h"

/* The call, if e is one of this prelude function, apart from casts; else NULL. */
Expr *builtin_call(Expr *e, const char *name);
/* The call of receive_fin whose result this expression matches, if any. */
Expr *awaited_call(Expr *e);
/* Whether inference must record this expression's type in `site_types`. */
bool is_site(Expr *e);
