/* Takes out of a loop a call that gives the same result in every round. The first round that gets
 * to it makes the call as before, and then goes on in a copy of the loop that is given the result:
 *
 *     f p l = match l with x :: r -> let n = length p in .. f p r
 *     f p l = match l with x :: r -> let n = length p in .. f.1 p r n
 *     f.1 p l n = match l with x :: r -> .. f.1 p r n
 *
 * So nothing is computed that was not before. */
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/variants.h"

enum { LARGEST_LOOP = 120 };

typedef struct {
    Program *program;
    Def *def;
    uint64_t invariant; /* marks the parameters that each recursive call passes on as they are */
    size_t calls;       /* recursive ones, so far */
    Expr *chosen;       /* the let to hoist */
    Def *copy;
    Expr *result;
} Loop;

static void unmark_varying(Expr *e, void *context) {
    Loop *loop = context;
    if (expr_called_global(e) == loop->def)
        EACH (param, loop->def->body->lambda.params)
            if (e->args.count != def_arity(loop->def) ||
                !expr_is_var(e->args.items[param_index], param))
                param->mark = 0;
    expr_visit_children(e, unmark_varying, loop);
}

static bool is_invariant_work(const Loop *loop, Expr *e) {
    Def *callee = expr_called_global(e);
    if (callee ? callee == loop->def || is_function_value(e)
               : e->kind != EXPR_PRIMITIVE || (e->primitive->flags & PRIM_CHEAP))
        return false;
    EACH (arg, e->args)
        if (arg->kind == EXPR_VAR && arg->var->mark != loop->invariant)
            return false;
    return !expr_has_own_effect(loop->program, e);
}

static void choose(Expr *e, void *context) {
    Loop *loop = context;
    size_t before = loop->calls;
    loop->calls += expr_called_global(e) == loop->def;
    expr_visit_children(e, choose, loop);
    if (e->kind == EXPR_LET && loop->calls > before && is_invariant_work(loop, e->let.value))
        loop->chosen = e;
}

static Expr *redirect(Expr *e, void *context) {
    Loop *loop = context;
    if (!expr_calls_in_full(e, loop->def))
        return expr_map_children(e, redirect, loop);
    return expr_apply(expr_global(loop->copy), exprs_join(e->args, EXPRS(loop->result)));
}

static void hoist(Loop *loop) {
    Def *def = loop->def;
    Expr *let = loop->chosen, *work = let->let.value;
    Vars result = vars_new(let->let.var->name, 1);
    let->let.value = loop->result = expr_var(result.items[0]);
    Expr *body = expr_clone(def->body);
    let->let.value = work;
    body->lambda.params = vars_join(body->lambda.params, result);
    loop->copy = define_derived(loop->program, def, def->name, body);
    redirect(body, loop);
    loop->result = expr_var(let->let.var);
    let->let.body = redirect(let->let.body, loop);
    note_change(def);
}

void hoist_invariants(Program *program) {
    Defs defs = program->defs;
    EACH (def, defs) {
        if (!def->recursive || !def_arity(def) || summary_of(def)->size > LARGEST_LOOP)
            continue;
        Loop loop = {.program = program, .def = def, .invariant = fresh_mark()};
        EACH (param, def->body->lambda.params)
            param->mark = loop.invariant;
        unmark_varying(def->body, &loop);
        choose(def->body, &loop);
        if (loop.chosen)
            hoist(&loop);
    }
    tidy_changes(program);
}
