/* Generic walks over expressions. A pass handles its own cases and hands over the rest. */
#pragma once

#include "miniml/ir/expr.h"
#include "support/table.h"

typedef Expr *Rewriter(Expr *e, void *context);
typedef void Visitor(Expr *e, void *context);

/* Replaces each child of e by rewrite(child), in the order of evaluation. Returns e. */
Expr *expr_map_children(Expr *e, Rewriter *rewrite, void *context);
void expr_visit_children(Expr *e, Visitor *visit, void *context);
/* Calls `visit` on each variable that e itself binds. */
void expr_visit_binders(Expr *e, void (*visit)(Var *, void *), void *context);

/* Calls `visit` on the place of each expression that gives e its value. It looks into join points,
 * and passes over the jumps to them. */
void each_tail(Expr **e, void (*visit)(Expr **tail, void *context), void *context);
/* For each_tail: a copy of the let takes the place of the tail, which becomes its value. */
void continue_with(Expr **tail, void *let);

/* A copy of the node alone, whose children can be replaced without changing e. */
Expr *expr_copy_node(const Expr *e);
/* A copy with fresh binders, in which free variables have given way to their replacements. */
Expr *expr_clone(Expr *e);
/* Puts each variable's replacement, if it has one, in its place. */
Expr *expr_substitute(Expr *e);
/* In the order of their first use. */
Vars expr_free_vars(Expr *e);
/* Turns e into a closed lambda that takes `free_vars` before any parameters of its own. */
Expr *expr_close(Expr *e, Vars free_vars);
/* Whether passing these to each of so many calls would take code that grows with their product. */
static inline bool too_many_to_pass(size_t free_vars, size_t calls) {
    return smaller(free_vars, calls) > 16;
}
/* Whether a function should not take these, of which it mentions only `own` and hands the others
 * on. Along a chain of functions that each call the one before, they would add up. */
static inline bool too_many_to_inherit(size_t free_vars, size_t own) {
    return free_vars > own + 64;
}
/* equal.c: equality up to the names of binders. */
bool expr_equal(Expr *a, Expr *b);
/* Roughly the number of instructions. Counting stops soon after `limit`. */
size_t expr_size(Expr *e, size_t limit);
