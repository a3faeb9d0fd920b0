/* Establishes the normal form that expr.h describes. */
#pragma once

#include "miniml/ir/program.h"

void normalise_program(Program *program);
Expr *normalise(Expr *e);
