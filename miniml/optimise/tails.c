#include "miniml/optimise/tails.h"

#include "miniml/analyse/usage.h"
#include "miniml/ir/walk.h"

void each_tail(Expr **place, void (*visit)(Expr **, void *), void *context) {
    for (; (*place)->kind == EXPR_LET; place = &(*place)->let.body)
        if ((*place)->let.var->usage.join)
            each_tail(&(*place)->let.value->lambda.body, visit, context);
    Expr *e = *place;
    if (e->kind == EXPR_MATCH) {
        EACH (branch, e->match.branches)
            each_tail(&branch->body, visit, context);
    } else if (!is_jump(e)) {
        visit(place, context);
    }
}

void continue_with(Expr **tail, void *let) {
    Expr *value = *tail, *model = let;
    if (value->kind == EXPR_FAIL)
        return;
    *tail = expr_clone(expr_let(model->let.var, expr_erased(), model->let.body));
    (*tail)->let.value = value;
}
