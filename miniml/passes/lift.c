/* Lambda lifting: a local fixpoint becomes a definition that takes its free variables first.
 *
 *     f x = letrec go y = ... x ... go z in go      becomes      f x = f.go x
 *                                                                f.go x y = ... x ... f.go x z
 *
 * Outer fixpoints go first, so that an inner one calls them directly. */
#include "miniml/passes.h"
#include "miniml/walk.h"

typedef struct {
    Program *program;
    Def *def;
} Lifter;

static Expr *lift(Expr *e, void *context) {
    Lifter *lifter = context;
    if (e->kind == EXPR_VAR && e->var->replacement)
        return expr_substitute(e);
    if (e->kind != EXPR_LETREC)
        return expr_map_children(e, lift, lifter);
    Expr *body = e->letrec.body;
    e->letrec.body = expr_erased();
    Vars free_vars = expr_free_vars(expr_substitute(e));
    Defs lifted = {0};
    EACH (binding, e->letrec.bindings) {
        PUSH(lifted,
             program_define(lifter->program,
                            name_format("%.200s.%s", lifter->def->name, binding->var->name), NULL));
        binding->var->replacement = expr_apply(expr_global(LAST(lifted)), exprs_of_vars(free_vars));
    }
    EACH (binding, e->letrec.bindings)
        lifted.items[binding_index]->body = expr_close(expr_substitute(binding->value), free_vars);
    body = lift(body, lifter);
    EACH (binding, e->letrec.bindings)
        binding->var->replacement = NULL;
    return body;
}

void lift_fixpoints(Program *program) {
    EACH (def, program->defs)
        def->body = lift(def->body, &(Lifter){program, def});
    program_order(program);
}
