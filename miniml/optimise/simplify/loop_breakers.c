/* Chooses in each cycle of calls a function that is not inlined, so that inlining ends. */
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/summary.h"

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

typedef struct {
    Defs callees;
    bool open, done;
} Visit;
typedef SIDE_TABLE(Def, Visit) Visits;

/* Either end of an edge that closes a cycle will do, and the smaller is better inlined. */
static void break_cycles(Visits *visits, Def *def) {
    Visit *visit = SIDE_AT(*visits, def);
    visit->open = true;
    EACH (callee, visit->callees) {
        if (summary_of(callee)->loop_breaker || summary_of(def)->loop_breaker ||
            SIDE_AT(*visits, callee)->done)
            continue;
        if (SIDE_AT(*visits, callee)->open)
            summary_of(summary_of(callee)->size < summary_of(def)->size ? def : callee)
                ->loop_breaker = true;
        else
            break_cycles(visits, callee);
    }
    visit->done = true;
}

void order_for_inlining(Program *program) {
    Visits visits = {0};
    program_order(program);
    EACH (def, program->defs) {
        Defs callees = SIDE_AT(visits, def)->callees = callees_of(def);
        summary_of(def)->loop_breaker = false;
        EACH (callee, callees)
            summary_of(def)->loop_breaker |= callee == def;
    }
    EACH (def, program->defs)
        if (!SIDE_AT(visits, def)->done)
            break_cycles(&visits, def);
}
