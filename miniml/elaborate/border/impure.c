/* Finds the calls that may perform a receive_fin, and marks them as effects. Types do not show
 * these: receive_fin has a pure type, so any function may be handed a closure that performs one.
 *
 * A definition is *impure* if it can reach a receive_fin in the call graph. Only an impure
 * definition can make such a closure, and only the code that it can reach can be given the closure.
 * That code is *exposed*, and all its calls are marked.
 *
 * No constant may have an effect, so an impure one becomes a function of a dummy argument. A cell
 * in exposed code that may receive, or make a cell that does, is marked so that it is never dropped
 * and computed again. */
#include "miniml/elaborate/border/crossing.h"
#include "miniml/ir/walk.h"

typedef struct {
    bool impure;    /* it can reach a receive_fin */
    bool exposed;   /* an impure definition can reach it */
    bool was_value; /* and now takes a dummy argument */
} Status;
typedef SIDE_TABLE(Def, Status) Statuses;

static void find_impure(Statuses *statuses, Defs component) {
    bool impure = false;
    EACH (def, component) {
        Defs used = expr_globals(def->body);
        PUSH(used, def);
        EACH (other, used)
            impure |= SIDE_AT(*statuses, other)->impure;
    }
    EACH (def, component)
        *SIDE_AT(*statuses, def) =
            (Status){impure, false, impure && !def_arity(def) && !def->is_entry};
}

typedef struct {
    Statuses *statuses;
    bool found;
} Search;

static void find_receive(Expr *e, void *context) {
    Search *search = context;
    const Def *callee = expr_called_global(e);
    if (e->kind == EXPR_GLOBAL)
        search->found |= SIDE_AT(*search->statuses, e->global)->impure ||
                         e->global->calls_unknown || e->global->effectful;
    search->found |= e->kind == EXPR_APPLY && (!callee || e->args.count > def_arity(callee));
    if (!search->found)
        expr_visit_children(e, find_receive, search);
}

static Expr *mark_calls(Expr *e, void *context);

static void expose(Statuses *statuses, Def *def) {
    Status *status = SIDE_AT(*statuses, def);
    if (status->exposed)
        return;
    status->exposed = true;
    def->body = expr_lambda(vars_new("_", status->was_value), mark_calls(def->body, statuses));
}

static Expr *mark_calls(Expr *e, void *context) {
    Statuses *statuses = context;
    e->runs |= e->kind == EXPR_APPLY;
    if (e->kind == EXPR_DELAY || expr_is_primitive(e, PRIM_KNOT)) {
        Search search = {statuses, false};
        find_receive(e, &search);
        e->lasts = search.found;
    }
    if (e->kind != EXPR_GLOBAL)
        return expr_map_children(e, mark_calls, statuses);
    expose(statuses, e->global);
    return SIDE_AT(*statuses, e->global)->was_value ? expr_call(e, EXPRS(expr_erased()), true) : e;
}

void mark_impure_calls(Program *program, Defs sources) {
    if (!sources.count)
        return;
    Statuses statuses = {0};
    EACH (source, sources)
        SIDE_AT(statuses, source)->impure = true;
    Components components = program_components(program);
    EACH (component, components)
        find_impure(&statuses, component);
    EACH (def, program->defs)
        if (SIDE_AT(statuses, def)->impure)
            expose(&statuses, def);
}
