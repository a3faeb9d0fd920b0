/* Turns the nodes for laziness and processes into functions of one token, and calls of those:
 *
 *     delay e    becomes   %cell (fun _ -> e)     action e   becomes   fun _ -> e
 *     force s    becomes   s token                run p      becomes   p '$run', an effect
 *
 * So the optimiser inlines and specialises processes as it does any other function, and streams
 * too once `memoise` has found that they need not be cells. */
#include "miniml/elaborate/passes.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

static const Primitive lasting_cell = {PRIM_CELL, "%lasting_cell", 1, .function = "$lasting_cell"},
                       lasting_knot = {PRIM_KNOT, "%lasting_knot", 1, .function = "$lasting_cell"};

/* Forces each result of e where it is made, so that one which is delayed there needs no cell. */
static Expr *force_results(Expr *e) {
    if (e->kind == EXPR_LET) {
        e->let.body = force_results(e->let.body);
    } else if (e->kind == EXPR_MATCH) {
        EACH (branch, e->match.branches)
            branch->body = force_results(branch->body);
    } else if (e->kind != EXPR_FAIL) {
        return e->kind == EXPR_DELAY ? e->operand : expr_apply(e, EXPRS(expr_force_token()));
    }
    return e;
}

static Expr *lower(Expr *e, void *unused) {
    while (e->kind == EXPR_FORCE)
        e = force_results(e->operand);
    expr_map_children(e, lower, unused);
    switch (e->kind) {
    case EXPR_DELAY:
        return e->lasts ? expr_primitive(&lasting_cell, expr_cell(e->operand)->args)
                        : expr_cell(e->operand);
    case EXPR_PRIMITIVE: return e->lasts ? expr_primitive(&lasting_knot, e->args) : e;
    case EXPR_ACTION:
        e = expr_lambda(vars_new("_", 1), e->operand);
        e->lambda.params.items[0]->is_run_token = true;
        return e;
    case EXPR_RUN: return expr_call(e->operand, EXPRS(expr_run_token()), true);
    default: return e;
    }
}

void lower_suspensions(Program *program) {
    EACH (def, program->defs)
        def->body = lower(def->body, NULL);
}
