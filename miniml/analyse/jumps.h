/* The jumps to each join point and what they pass, gathered during a pass's own walk. */
#pragma once

#include "miniml/ir/expr.h"
#include "support/table.h"

typedef struct {
    SIDE_TABLE(Var, Exprs) to;
    SIDE_TABLE(Var, Expr *) values; /* of the variables that are bound to a constructor or a call */
} Jumps;

/* Call on each node before its children. After those of a join point's let, `to` is complete. */
static inline void jumps_note(Jumps *jumps, Expr *e) {
    if (is_jump(e))
        PUSH(*SIDE_AT(jumps->to, e->callee->var), e);
    if (e->kind == EXPR_LET &&
        (e->let.value->kind == EXPR_CONSTRUCT || e->let.value->kind == EXPR_APPLY))
        *SIDE_AT(jumps->values, e->let.var) = e->let.value;
}

/* The argument at this position, or the value that it is bound to. */
static inline Expr *jump_argument(const Jumps *jumps, const Expr *jump, size_t position) {
    Expr *atom = jump->args.items[position];
    Expr **value = atom->kind == EXPR_VAR ? SIDE_FIND(jumps->values, atom->var) : NULL;
    return value ? *value : atom;
}
