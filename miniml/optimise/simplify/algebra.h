/* Rewrites primitives by the laws of arithmetic and by what is known about their operands. */
#pragma once

#include "miniml/optimise/simplify/facts.h"

/* Given a primitive on atoms, something cheaper, which need not be in normal form; or NULL. */
Expr *algebra_rewrite(const Facts *facts, Expr *e);
/* If the atom is known to be base + offset, returns the base; else the atom, with offset 0. */
Expr *algebra_split_offset(Expr *atom, int64_t *offset);
