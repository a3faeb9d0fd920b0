/* A function that takes its arguments in stages has to be wrapped on its way to Erlang, and so all
 * that holds it has to be rebuilt at each crossing. But if no call in the module stops between the
 * stages, nothing is lost by giving it all its parameters where it is made:
 *
 *     fun x -> let s = f x in fun y -> s + y    becomes    fun x y -> let s = f x in s + y */
#include "miniml/analyse/place.h"
#include "miniml/elaborate/border/converters.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"

typedef struct {
    const Flow *flow;
    SIDE_TABLE(Def, size_t) depths;
    Def *def;
    bool changed;
} Expander;

typedef struct {
    const Expander *expander;
    size_t least;
} Tails;

static size_t given(const Expr *e) { return e->kind == EXPR_APPLY ? e->args.count : 0; }

static Def *head(const Expr *e) {
    return e->kind == EXPR_GLOBAL ? e->global : expr_called_global(e);
}

static size_t depth_of(const Expander *x, Expr *e);

static void note_tail(Expr **tail, void *context) {
    Tails *tails = context;
    if ((*tail)->kind != EXPR_FAIL)
        tails->least = smaller(tails->least, depth_of(tails->expander, *tail));
}

/* How many arguments the code shows that e takes, in all its stages. Its type may show more, but
 * not at every instance. */
static size_t depth_of(const Expander *x, Expr *e) {
    if (e->kind == EXPR_LAMBDA) {
        Tails tails = {x, WIDEST_TRACKED};
        each_tail(&e->lambda.body, note_tail, &tails);
        return e->lambda.params.count + tails.least;
    }
    size_t *depth = head(e) ? SIDE_FIND(x->depths, head(e)) : NULL;
    return depth && *depth > given(e) ? *depth - given(e) : 0;
}

/* The parameters that a function of this arity should have, for its own sake or for that of a
 * partial application. */
static size_t wanted_arity(Place *place, size_t arity) {
    for (size_t taken = 0; taken < arity; taken++) {
        unsigned marks = place_resolve(place)->marks, stops = 0;
        for (size_t n = 1; n <= WIDEST_TRACKED; stops |= flow_count(FLOW_GIVEN_ONE, n++))
            if ((marks & FLOW_WANTS) == flow_count(FLOW_WANTS_ONE, n) &&
                !(marks & (stops | FLOW_LENT)))
                return taken + n;
        place = place_part(place, &function_label, 2, RESULT);
    }
    return arity;
}

static Expr *expand(Expr *e, void *context) {
    Expander *x = context;
    size_t arity = e->kind == EXPR_LAMBDA && !e->lambda.exact ? e->lambda.params.count
                   : head(e) && def_arity(head(e)) > given(e) ? def_arity(head(e)) - given(e)
                                                              : 0;
    size_t wanted = arity ? wanted_arity(flow_use(x->flow, e), arity) : 0;
    bool expands = wanted > arity && wanted <= depth_of(x, e);
    if (e->kind == EXPR_APPLY) {
        EACH (arg, e->args)
            e->args.items[arg_index] = expand(arg, x);
    } else if (e->kind == EXPR_LET && e->let.var->is_join) {
        expr_map_children(e->let.value, expand, x);
        e->let.body = expand(e->let.body, x);
    } else {
        expr_map_children(e, expand, x);
    }
    if (!expands)
        return e;
    x->changed = true;
    if (e->kind == EXPR_LAMBDA) {
        lambda_add_parameters(e, wanted - arity, x->def->holds_effects);
        return e;
    }
    Vars params = vars_new("arg", wanted);
    return expr_lambda(params, expr_call(e, exprs_of_vars(params), x->def->holds_effects));
}

bool make_with_full_arity(Program *program, const Flow *flow) {
    Expander x = {.flow = flow};
    bool any = false;
    EACH (def, program->defs)
        if (def_arity(def))
            *SIDE_AT(x.depths, def) = depth_of(&x, def->body);
    EACH (def, program->defs) {
        x.def = def;
        x.changed = false;
        *def_code(def) = expand(*def_code(def), &x);
        def->body = x.changed ? normalise(def->body) : def->body;
        any |= x.changed;
    }
    return any;
}
