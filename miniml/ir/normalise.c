/* Names every intermediate result, flattens nested lets, and merges lambdas and applications that
 * follow each other directly:  f (g x) y  becomes  let t = g x in f t y. */
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

static Expr *flatten(Block *block, Expr *e);

static Expr *to_atom(Expr *e, void *context) {
    e = flatten(context, e);
    return expr_is_atom(e) ? e : block_bind(context, var_temporary(), e);
}

/* In a long list such as [f a; f b; ...] this conses each element as soon as it is there. */
bool evaluates_last_first(const Expr *last_field) { return last_field->kind == EXPR_CONSTRUCT; }

/* Moves e's bindings into the block, and returns what is left. */
static Expr *flatten(Block *block, Expr *e) {
    for (; e->kind == EXPR_LET && !e->let.var->is_join; e = e->let.body)
        block_bind(block, e->let.var, flatten(block, e->let.value));
    if (e->literal_size)
        return e;
    switch (e->kind) {
    case EXPR_LET: /* a join point stays with the jumps to it */
        e->let.value->lambda.body = normalise(e->let.value->lambda.body);
        e->let.body = normalise(e->let.body);
        return e;
    case EXPR_CONSTRUCT:
        if (e->args.count && evaluates_last_first(LAST(e->args)))
            LAST(e->args) = to_atom(LAST(e->args), block);
        return expr_construct(e->constructor, expr_map_children(e, to_atom, block)->args);
    case EXPR_APPLY:
        if (e->callee->kind == EXPR_APPLY)
            return flatten(block, expr_call(e->callee->callee, exprs_join(e->callee->args, e->args),
                                            e->runs || e->callee->runs));
        return expr_map_children(e, to_atom, block);
    case EXPR_LAMBDA: {
        Expr *body = e->lambda.body;
        for (; body->kind == EXPR_LAMBDA && !body->lambda.exact && !e->lambda.exact;
             body = body->lambda.body)
            EACH (param, body->lambda.params)
                PUSH(e->lambda.params, param);
        e->lambda.body = normalise(body);
        return e;
    }
    case EXPR_MATCH:
        e->match.subject = to_atom(e->match.subject, block);
        EACH (branch, e->match.branches)
            branch->body = normalise(branch->body);
        return e;
    default: return expr_map_children(e, to_atom, block);
    }
}

Expr *normalise(Expr *e) {
    Block block = {0};
    return block_finish(&block, flatten(&block, e));
}

void normalise_program(Program *program) {
    EACH (def, program->defs) {
        Expr **code = def_code(def);
        def->is_cold = expr_is_primitive(*code, PRIM_COLD);
        *code = def->is_cold ? (*code)->args.items[0] : *code;
        def->body = normalise(def->body);
        /* Another name for a function is one too. */
        if (def->body->kind == EXPR_GLOBAL && !def->is_value)
            def->body = expr_eta_expand(def->body, def_arity(def->body->global));
    }
    program_order(program);
}
