/* A function that goes to Erlang where no type shows it, as in a computed type, meets no converter.
 * So it gets its final form where it is made. A Process becomes a fun of no arguments, which Coq
 * code can run too (see runtime/runtime_apply.erl). Any other function keeps its arity:
 *
 *     send p    becomes    exact fun n -> thunk (send p n token) */
#include "miniml/analyse/place.h"
#include "miniml/elaborate/border/converters.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

typedef struct {
    const Flow *flow;
    bool changed;
} Pass;

/* How many arguments a function has had when it may first be seen by Erlang, if fewer than `arity`.
 * Erlang then sees all that it gives too. */
static size_t first_seen(Place *function, size_t given, size_t arity) {
    enum { SEEN = FLOW_LENT | FLOW_ESCAPES };
    while (given < arity && (place_result(function, given)->marks & SEEN) != SEEN)
        given++;
    return given;
}

/* The optimiser cannot change the arity of a function of one argument that gives no function. */
static bool needs_form(Place *function, Vars params, size_t seen) {
    return seen + 1 < params.count ||
           (seen < params.count && (params.items[seen]->is_run_token ||
                                    (place_result(function, seen + 1)->marks & FLOW_ARITIES)));
}

static Expr *final_form(Vars params, Expr *body) {
    size_t arity = 0;
    while (arity < params.count && !params.items[arity]->is_run_token)
        arity++;
    if (arity < params.count)
        body = expr_thunk(final_form(SLICE(params, arity + 1, params.count), body));
    return arity ? expr_exact_lambda(SLICE(params, 0, arity), body) : body;
}

static Expr *shape_lambda(Pass *p, Expr *e) {
    Place *place = flow_use(p->flow, e);
    Vars params = e->lambda.params;
    size_t seen = first_seen(place, 0, params.count);
    if (e->lambda.exact || !needs_form(place, params, seen))
        return e;
    p->changed = true;
    return expr_lambda(SLICE(params, 0, seen),
                       final_form(SLICE(params, seen, params.count), e->lambda.body));
}

/* A definition keeps its own parameters, and gets a lambda where it lacks arguments. */
static Expr *shape_use(Pass *p, Expr *e, const Expr *global, size_t given) {
    const Def *def = global->global;
    if (given >= def_arity(def))
        return e;
    Place *place = flow_use(p->flow, global);
    Vars written = def->body->lambda.params, missing = {0};
    size_t seen = first_seen(place, given, written.count);
    if (!needs_form(place, written, seen))
        return e;
    p->changed = true;
    Exprs args = {0};
    for (size_t i = given; i < written.count; i++) {
        PUSH(missing, var_copy(written.items[i]));
        LAST(missing)->is_run_token = i >= seen && written.items[i]->is_run_token;
        PUSH(args, LAST(missing)->is_run_token ? expr_run_token() : expr_var(LAST(missing)));
    }
    return expr_lambda(SLICE(missing, 0, seen - given),
                       final_form(SLICE(missing, seen - given, missing.count),
                                  expr_call(e, args, def->holds_effects)));
}

static Expr *shape(Expr *e, void *context) {
    Pass *p = context;
    if (e->kind == EXPR_GLOBAL)
        return shape_use(p, e, e, 0);
    if (e->kind == EXPR_LET && e->let.var->is_join) {
        expr_map_children(e->let.value, shape, p);
        e->let.body = shape(e->let.body, p);
        return e;
    }
    if (expr_called_global(e)) {
        EACH (arg, e->args)
            e->args.items[arg_index] = shape(arg, p);
        return shape_use(p, e, e->callee, e->args.count);
    }
    expr_map_children(e, shape, p);
    return e->kind == EXPR_LAMBDA ? shape_lambda(p, e) : e;
}

void shape_hidden_functions(Program *program) {
    const Flow *flow = analyse_border(program);
    EACH (converter, program->converters)
        if (converter->process)
            converter->stays = (flow_marks(flow, converter->process) &
                                (FLOW_PROCESS | FLOW_FOREIGN)) == FLOW_PROCESS;
    EACH (def, program->defs) {
        Pass p = {.flow = flow};
        *def_code(def) = shape(*def_code(def), &p);
        def->body = p.changed ? normalise(def->body) : def->body;
    }
    program_order(program);
}
