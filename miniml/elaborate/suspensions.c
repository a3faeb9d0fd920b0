/* Turns the nodes for laziness and processes into functions of one token, and calls of those:
 *
 *     delay e    becomes   fun _ -> e          action e   becomes   fun _ -> e
 *     force s    becomes   s '$force'          run p      becomes   p '$run', marked as an effect
 *
 * So the optimiser inlines and specialises streams and processes as it does any other function. */
#include "miniml/elaborate/passes.h"
#include "miniml/ir/walk.h"

#define LAZY_TOKEN "$force"

bool is_lazy_token(const Expr *e) { return expr_is_tag(e, LAZY_TOKEN); }

static Expr *lower(Expr *e, void *unused) {
    expr_map_children(e, lower, unused);
    switch (e->kind) {
    case EXPR_DELAY:
    case EXPR_ACTION: return expr_lambda(vars_new("_", 1), e->operand);
    case EXPR_FORCE: return expr_call(e->operand, EXPRS(expr_atom(LAZY_TOKEN)), e->runs);
    case EXPR_RUN: return expr_call(e->operand, EXPRS(expr_atom("$run")), true);
    default: return e;
    }
}

void lower_suspensions(Program *program) {
    EACH (def, program->defs)
        def->body = lower(def->body, NULL);
}
