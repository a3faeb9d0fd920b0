/* Establishes the normal form that expr.h describes. */
#pragma once

#include "miniml/ir/program.h"

void normalise_program(Program *program);
Expr *normalise(Expr *e);
/* Whether to evaluate a constructor's last field before the others, given what that field is. */
bool evaluates_last_first(const Expr *last_field);
