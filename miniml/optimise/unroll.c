/* Inlines a small loop into itself. On this VM a call costs as much as a small body does, and a
 * call that is not in tail position also costs a stack frame. */
#include "miniml/optimise/passes.h"
#include "miniml/optimise/summary.h"
#include "miniml/passes.h"
#include "miniml/walk.h"

enum { LARGEST_UNROLLED = 60 };

typedef struct {
    Def *def;
    Expr *original;
    size_t calls, other_calls;
} Loop;

static void count_calls(Expr *e, void *context) {
    Loop *loop = context;
    loop->calls += expr_called_global(e) == loop->def;
    loop->other_calls += e->kind == EXPR_APPLY && expr_called_global(e) != loop->def;
    expr_visit_children(e, count_calls, loop);
}

static Expr *unroll(Expr *e, void *context) {
    Loop *loop = context;
    if (expr_called_global(e) != loop->def || e->args.count != def_arity(loop->def))
        return expr_map_children(e, unroll, loop);
    return expr_apply(expr_clone(loop->original), e->args);
}

void unroll_loops(Program *program) {
    EACH (def, program->defs) {
        for (int times = 0; times < 2 && def->recursive && def_arity(def); times++) {
            Loop loop = {.def = def};
            count_calls(def->body, &loop);
            if (!loop.calls || loop.other_calls ||
                summary_of(def)->size * (1 + loop.calls) > LARGEST_UNROLLED)
                break;
            loop.original = expr_clone(def->body);
            def->body = normalise(unroll(def->body, &loop));
            tidy(program, def);
        }
    }
}
