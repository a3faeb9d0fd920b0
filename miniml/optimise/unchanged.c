/* Finds the parts of a result that are only a parameter handed back, as the state is from a
 * computation that just reads it. Callers then use their own argument in place of the part, after
 * which parameters.c finds that nobody needs it.
 *
 * It looks only at the types of results that results.c has made. */
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/summary.h"
#include "miniml/optimise/tails.h"

/* A definition notes its Echoes. */
typedef struct {
    Constructor *constructor;
    size_t field, parameter;
    bool holds;
} Echo;
typedef VECTOR(Echo) Echoes;

/* A variable's `value` is the call that it is the result of, or the atom that it equals. */
typedef struct {
    Def *def;
    uint64_t traced, analysed;
    bool refuted, rewriting;
} Tracer;

static Expr *traced(const Tracer *t, Expr *atom) {
    return atom->kind == EXPR_VAR && atom->var->mark == t->traced ? atom->var->value : atom;
}

/* The argument of the call that comes back in this field, or NULL. */
static Expr *echoed(const Tracer *t, Expr *call, const Constructor *constructor, size_t field) {
    Def *callee = expr_called_global(call);
    if (expr_calls_in_full(call, callee) && callee->mark == t->analysed)
        EACH (echo, *(Echoes *)callee->note)
            if (echo.holds && echo.constructor == constructor && echo.field == field)
                return call->args.items[echo.parameter];
    return NULL;
}

static void trace(Expr *e, void *context) {
    Tracer *t = context;
    if (e->kind == EXPR_LET && expr_called_global(e->let.value)) {
        e->let.var->mark = t->traced;
        e->let.var->value = e->let.value;
    }
    if (e->kind == EXPR_MATCH) {
        EACH (branch, e->match.branches) {
            EACH (field, branch->fields) {
                Expr *argument =
                    echoed(t, traced(t, e->match.subject), branch->constructor, field_index);
                field->mark = argument ? t->traced : 0;
                field->value = argument ? traced(t, argument) : NULL;
                if (argument && t->rewriting) {
                    branch->fields.items[field_index] = var_new(field->name);
                    branch->body = expr_let(field, argument, branch->body);
                    note_change(t->def);
                }
            }
        }
    }
    expr_visit_children(e, trace, t);
}

static bool is_result(const Expr *e) {
    return e->kind == EXPR_CONSTRUCT && e->constructor->type && !e->constructor->type->unit;
}

static void propose(Expr **tail, void *context) {
    Tracer *t = context;
    Echoes *echoes = t->def->note;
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
    Echoes *echoes = t->def->note;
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

/* Assumes of the recursive calls what some return suggests, until every return bears that out. */
static void analyse(Tracer *t) {
    t->def->note = NEW(Echoes, 0);
    t->def->mark = t->analysed;
    t->traced = fresh_mark();
    trace(t->def->body, t);
    each_tail(def_code(t->def), propose, t);
    for (t->refuted = ((Echoes *)t->def->note)->count > 0; t->refuted;) {
        t->refuted = false;
        t->traced = fresh_mark();
        trace(t->def->body, t);
        each_tail(def_code(t->def), verify, t);
    }
}

void bypass_unchanged_results(Program *program) {
    Tracer t = {.analysed = fresh_mark()};
    EACH (def, program->defs) {
        t.def = def;
        if (def_arity(def))
            analyse(&t);
    }
    t.rewriting = true;
    EACH (def, program->defs) {
        t.def = def;
        t.traced = fresh_mark();
        trace(def->body, &t);
    }
    tidy_changes(program);
}
