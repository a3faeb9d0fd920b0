/* If every jump to a join point passes the same constructor, or a partial application of the same
 * function, the jumps pass the parts and the join point builds the whole, where it is known:
 *
 *     let j p = .. p .. in .. j (a, b) .. j (c, d)
 *     let j x y = .. (x, y) .. in .. j a b .. j c d */
#include "miniml/analyse/jumps.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/signatures/signatures.h"

enum { MOST_PARTS = 24 };

typedef struct {
    Jumps jumps;
    bool changed;
} Walk;

static bool has_same_head(const Expr *a, const Expr *b) {
    if (a->kind == EXPR_CONSTRUCT)
        return b->kind == EXPR_CONSTRUCT && constructor_same(a->constructor, b->constructor) &&
               a->args.count;
    return expr_called_global(a) && is_function_value(a) &&
           expr_called_global(a) == expr_called_global(b) && a->args.count == b->args.count;
}

static void split_parameter(Walk *walk, Expr *join, Exprs jumps, size_t position) {
    Expr *model = jump_argument(&walk->jumps, jumps.items[0], position);
    Vars params = join->lambda.params;
    EACH (jump, jumps)
        if (!has_same_head(model, jump_argument(&walk->jumps, jump, position)) ||
            params.count + model->args.count > MOST_PARTS)
            return;
    Vars parts = vars_new("part", model->args.count);
    Expr *whole = model->kind == EXPR_CONSTRUCT
                      ? expr_construct(model->constructor, exprs_of_vars(parts))
                      : expr_apply(model->callee, exprs_of_vars(parts));
    join->lambda.body = expr_let(params.items[position], whole, join->lambda.body);
    join->lambda.params = vars_splice(params, position, parts);
    EACH (jump, jumps)
        jump->args =
            exprs_splice(jump->args, position, jump_argument(&walk->jumps, jump, position)->args);
    walk->changed = true;
}

static void split_parameters(Expr *e, void *context) {
    Walk *walk = context;
    jumps_note(&walk->jumps, e);
    expr_visit_children(e, split_parameters, walk);
    if (e->kind != EXPR_LET || !e->let.var->is_join)
        return;
    Exprs jumps = *SIDE_AT(walk->jumps.to, e->let.var);
    for (size_t position = jumps.count ? jumps.items[0]->args.count : 0; position--;)
        split_parameter(walk, e->let.value, jumps, position);
}

void split_join_parameters(Signatures *s) {
    EACH (def, s->program->defs) {
        Walk walk = {0};
        split_parameters(def->body, &walk);
        if (walk.changed)
            note_change(def);
    }
}
