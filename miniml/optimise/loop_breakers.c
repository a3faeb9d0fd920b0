/* Chooses in each cycle of calls a function that is not inlined, so that inlining ends. */
#include "miniml/ir/walk.h"
#include "miniml/optimise/summary.h"

typedef struct {
    Def *def;
    Defs found;
} Callees;

/* The members of its own component that a definition may call. A partial application is no call:
 * inlining the producer of a stream gives one step, and the rest stays suspended. */
static void find_callees(Expr *e, void *context) {
    Callees *callees = context;
    Def *callee = e->kind == EXPR_GLOBAL ? e->global : expr_called_global(e);
    if (callee && callee->component == callees->def->component && !is_function_value(e))
        PUSH(callees->found, callee);
    expr_visit_children(e, find_callees, callees);
}

static Defs callees_of(Def *def) {
    Callees callees = {def, {0}};
    if (def->recursive)
        find_callees(def->body, &callees);
    return callees.found;
}

void recheck_loop_breaker(Def *def) {
    Defs callees = callees_of(def);
    EACH (callee, callees)
        summary_of(def)->loop_breaker |= !summary_of(callee)->loop_breaker;
}

/* Either end of an edge that closes a cycle will do, and the smaller is better inlined. */
static void break_cycles(Def *def, uint64_t open, uint64_t done) {
    def->mark = open;
    Defs *callees = def->note;
    EACH (callee, *callees) {
        if (summary_of(callee)->loop_breaker || summary_of(def)->loop_breaker ||
            callee->mark == done)
            continue;
        if (callee->mark == open)
            summary_of(summary_of(callee)->size < summary_of(def)->size ? def : callee)
                ->loop_breaker = true;
        else
            break_cycles(callee, open, done);
    }
    def->mark = done;
}

void order_for_inlining(Program *program) {
    program_order(program);
    EACH (def, program->defs) {
        Defs callees = callees_of(def);
        summary_of(def)->loop_breaker = false;
        EACH (callee, callees)
            summary_of(def)->loop_breaker |= callee == def;
        def->note = arena_copy(&callees, sizeof callees);
    }
    uint64_t open = fresh_mark(), done = fresh_mark();
    EACH (def, program->defs)
        if (def->mark != done)
            break_cycles(def, open, done);
}
