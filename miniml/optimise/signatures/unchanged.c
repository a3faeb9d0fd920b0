/* Finds the parts of a result that are only a parameter handed back, as the state is from a
 * computation that just reads it. Callers then use their own argument in place of the part, after
 * which parameters.c finds that nobody needs it.
 *
 * It looks only at the types of results that results.c has made. */
#include "miniml/analyse/weight.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/signatures/signatures.h"

/* A field of a result that is always this parameter. */
typedef struct {
    Constructor *constructor;
    size_t field, parameter;
    bool holds;
} Echo;
typedef VECTOR(Echo) Echoes;

typedef struct {
    Def *def;
    SIDE_TABLE(Def, Echoes) echoes;
    Table origins; /* a variable to the call that it is the result of, or the atom that it equals */
    Descent descent;
    bool refuted, rewriting;
} Tracer;

static Expr *traced(const Tracer *t, Expr *atom) {
    Expr *origin = atom->kind == EXPR_VAR ? table_get(&t->origins, atom->var) : NULL;
    return origin ? origin : atom;
}

/* The argument of the call that comes back in this field, or NULL. */
static Expr *echoed(Tracer *t, Expr *call, const Constructor *constructor, size_t field) {
    Def *callee = expr_called_global(call);
    if (expr_calls_in_full(call, callee))
        EACH (echo, *SIDE_AT(t->echoes, callee))
            if (echo.holds && echo.constructor == constructor && echo.field == field)
                return call->args.items[echo.parameter];
    return NULL;
}

/* Whether the argument may be kept during the call; see weight.h. */
static bool keeps_space(const Tracer *t, Expr *call, Expr *argument) {
    Expr *origin = traced(t, argument);
    return argument->kind != EXPR_VAR || expr_weight(call, t->def) < WEIGHT_RECURSION ||
           (origin->kind == EXPR_VAR && descent_lasts(&t->descent, origin->var));
}

static void trace(Expr *e, void *context) {
    Tracer *t = context;
    if (e->kind == EXPR_LET && expr_called_global(e->let.value))
        table_put(&t->origins, e->let.var, e->let.value);
    if (e->kind == EXPR_MATCH) {
        EACH (branch, e->match.branches) {
            EACH (field, branch->fields) {
                Expr *argument =
                    echoed(t, traced(t, e->match.subject), branch->constructor, field_index);
                if (argument)
                    table_put(&t->origins, field, traced(t, argument));
                if (argument && t->rewriting &&
                    keeps_space(t, traced(t, e->match.subject), argument)) {
                    branch->fields.items[field_index] = var_copy(field);
                    branch->body = expr_let(field, argument, branch->body);
                    note_change(t->def);
                }
            }
        }
    }
    expr_visit_children(e, trace, t);
}

static bool is_result(const Expr *e) {
    return e->kind == EXPR_CONSTRUCT && e->constructor->type && e->constructor->type->is_result;
}

static void propose(Expr **tail, void *context) {
    Tracer *t = context;
    Echoes *echoes = SIDE_AT(t->echoes, t->def);
    if (!is_result(*tail))
        return;
    EACH (echo, *echoes)
        if (echo.constructor == (*tail)->constructor)
            return;
    EACH (arg, (*tail)->args)
        EACH (param, t->def->body->lambda.params)
            if (expr_is_var(traced(t, arg), param))
                PUSH(*echoes, (Echo){(*tail)->constructor, arg_index, param_index, true});
}

static void verify(Expr **tail, void *context) {
    Tracer *t = context;
    Echoes *echoes = SIDE_AT(t->echoes, t->def);
    EACH (echo, *echoes) {
        if (!echo.holds || (*tail)->kind == EXPR_FAIL ||
            (is_result(*tail) && (*tail)->constructor != echo.constructor))
            continue;
        Expr *part = is_result(*tail) ? (*tail)->args.items[echo.field]
                                      : echoed(t, *tail, echo.constructor, echo.field);
        if (!part ||
            !expr_is_var(traced(t, part), t->def->body->lambda.params.items[echo.parameter])) {
            echoes->items[echo_index].holds = false;
            t->refuted = true;
        }
    }
}

static void retrace(Tracer *t, Def *def) {
    t->def = def;
    t->origins = (Table){0};
    trace(def->body, t);
}

/* For a recursive function this is a fixed point: guess from the base cases, then drop each guess
 * that some branch contradicts. */
static void analyse(Tracer *t, Def *def) {
    retrace(t, def);
    each_tail(def_code(def), propose, t);
    for (t->refuted = SIDE_AT(t->echoes, def)->count > 0; t->refuted;) {
        t->refuted = false;
        retrace(t, def);
        each_tail(def_code(def), verify, t);
    }
}

void bypass_unchanged_results(Signatures *s) {
    Tracer t = {0};
    EACH (def, s->program->defs)
        if (is_worker(s, def))
            analyse(&t, def);
    t.rewriting = true;
    EACH (def, s->program->defs) {
        t.descent = descent_of(def);
        retrace(&t, def);
    }
}
