/* Tests of whether an Erlang term is a native number or binary of some type. */
#pragma once

#include "miniml/ir/expr.h"

bool native_has_test(Native native);
/* `yes` if the atom is of the type, else `no`, which is copied and so must be small. */
Expr *expr_if_native(Native native, Expr *atom, Expr *yes, Expr *no);
/* The value, but an error if it is not of the type. `checks` removes this wherever the value cannot
 * have come from Erlang. For a type that has no test, this is the value itself. */
Expr *expr_checked(Native native, Expr *value);
