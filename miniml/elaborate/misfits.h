/* A Scheme dump declares no types, so under --native a user's `O | S (b : bool)` is taken for nat.
 * Where inference cannot prove that the fields fit, one that does not is kept in a tagged tuple:
 *
 *     S x   becomes   if x is a nat then x + 1 else {'S', x}
 *
 * That is one to one whatever x is, so such a type computes what it would have. */
#pragma once

#include "miniml/ir/program.h"

/* Whether some values of this builtin type may be tagged tuples. */
bool may_hold_misfits(TypeDecl *decl);
/* `fitting` if each of the atoms is a native value of its type, else `other`, which is copied. */
Expr *expr_if_fitting(Types types, Exprs atoms, Expr *fitting, Expr *other);
