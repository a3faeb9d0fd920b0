/* Names every intermediate result, flattens nested lets, and merges lambdas and applications that
 * follow each other directly:  f (g x) y  becomes  let t = g x in f t y. */
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

/* The bindings so far, and whether they may have an effect. */
typedef struct {
    Block block;
    bool has_effect;
} Steps;

static Expr *flatten(Steps *steps, Expr *e);

static Expr *to_atom(Expr *e, void *context) {
    Steps *steps = context;
    e = flatten(steps, e);
    return expr_is_atom(e) ? e : block_bind(&steps->block, var_temporary(), e);
}

static void append(Steps *steps, Steps more) {
    steps->has_effect |= more.has_effect;
    block_extend(&steps->block, more.block);
}

/* Operands go from the last to the first, as in OCaml, so that the same values are alive during a
 * recursive call. Effects keep their order. */
static Expr *flatten_operands(Steps *steps, Expr *e) {
    VECTOR(Steps) parts = {0};
    bool in_order = false;
    if (e->kind == EXPR_APPLY)
        e->callee = to_atom(e->callee, steps);
    EACH (arg, e->args) {
        Steps part = {0};
        e->args.items[arg_index] = to_atom(arg, &part);
        in_order |= part.has_effect;
        if (part.block.first)
            PUSH(parts, part);
    }
    for (size_t i = 0; i < parts.count; i++)
        append(steps, parts.items[in_order ? i : parts.count - 1 - i]);
    steps->has_effect |= expr_has_own_effect(e);
    return e;
}

/* In a block of its own. */
static Expr *flatten_apart(Steps *outer, Expr *e) {
    Steps steps = {0};
    e = flatten(&steps, e);
    outer->has_effect |= steps.has_effect;
    return block_finish(&steps.block, e);
}

/* Moves e's bindings into the block, and returns what is left. */
static Expr *flatten(Steps *steps, Expr *e) {
    for (; e->kind == EXPR_LET && !e->let.var->is_join; e = e->let.body)
        block_bind(&steps->block, e->let.var, flatten(steps, e->let.value));
    if (e->literal_size)
        return e;
    switch (e->kind) {
    case EXPR_LET: /* a join point stays with the jumps to it */
        e->let.value->lambda.body = flatten_apart(steps, e->let.value->lambda.body);
        e->let.body = flatten_apart(steps, e->let.body);
        return e;
    case EXPR_CONSTRUCT: return expr_construct(e->constructor, flatten_operands(steps, e)->args);
    case EXPR_APPLY:
        if (e->callee->kind == EXPR_APPLY)
            return flatten(steps, expr_call(e->callee->callee, exprs_join(e->callee->args, e->args),
                                            e->runs || e->callee->runs));
        return flatten_operands(steps, e);
    case EXPR_PRIMITIVE: return flatten_operands(steps, e);
    case EXPR_LAMBDA: {
        Expr *body = e->lambda.body;
        for (; body->kind == EXPR_LAMBDA && !body->lambda.exact && !e->lambda.exact;
             body = body->lambda.body)
            EACH (param, body->lambda.params)
                PUSH(e->lambda.params, param);
        e->lambda.body = flatten_apart(&(Steps){0}, body);
        return e;
    }
    case EXPR_MATCH:
        e->match.subject = to_atom(e->match.subject, steps);
        EACH (branch, e->match.branches)
            branch->body = flatten_apart(steps, branch->body);
        return e;
    default: return expr_map_children(e, to_atom, steps);
    }
}

Expr *normalise(Expr *e) { return flatten_apart(&(Steps){0}, e); }

void normalise_program(Program *program) {
    EACH (def, program->defs) {
        Expr **code = def_code(def);
        def->is_cold = expr_is_primitive(*code, PRIM_COLD);
        *code = def->is_cold ? (*code)->args.items[0] : *code;
        def->body = normalise(def->body);
        /* Another name for a function is one too. */
        const Def *other = def->body->kind == EXPR_GLOBAL ? def->body->global : NULL;
        if (!other || def->is_value)
            continue;
        def->body = expr_eta_expand(def->body, def_arity(other));
        for (size_t i = 0; i < def_arity(other); i++)
            def->body->lambda.params.items[i]->is_run_token =
                other->body->lambda.params.items[i]->is_run_token;
    }
    program_order(program);
}
