/* A Scheme dump declares no types, so under --native a user's `O | S (b : bool)` is taken for nat.
 * Where inference cannot prove that the fields fit, one that does not is kept in a tagged tuple:
 *
 *     S x   becomes   if x is a nat then x + 1 else {'S', x}
 *
 * Different values still get different terms, so the program computes the same answers. */
#pragma once

#include "miniml/ir/program.h"

/* Whether some values of this builtin type may be tagged tuples. */
bool may_hold_misfits(TypeDecl *decl);
/* The types of the definitions that native operations are about to replace. */
typedef SIDE_TABLE(Def, Type *) OperationTypes;
/* Finds the types of which the rest of the code builds only values that plainly fit. */
void rule_out_misfits(Program *program, OperationTypes operations);
/* `fitting` if each of the atoms is a native value of its type, else `other`, which is copied. */
Expr *expr_if_fitting(Types types, Exprs atoms, Expr *fitting, Expr *other);
