#include "miniml/optimise/summary.h"

#include "miniml/optimise/range.h"
#include "miniml/primitive.h"
#include "miniml/usage.h"
#include "miniml/walk.h"

enum { LARGEST_UNFOLDED = 60 };

Summary *summary_of(Def *def) {
    if (!def->summary)
        def->summary = NEW(Summary, .size = def->body ? expr_size(def->body, SIZE_MAX) : 0,
                           .changed_at = fresh_mark(), .origin = def);
    return def->summary;
}

uint64_t parameter_bit(size_t position) { return position < 64 ? UINT64_C(1) << position : 0; }

void note_change(Def *def) { summary_of(def)->changed_at = fresh_mark(); }

Def *define_derived(Program *program, Def *parent, Name name, Expr *body) {
    Def *def = program_define(program, name, body);
    def->at = parent->at;
    def->recursive = true;
    def->uses = UINT32_MAX / 2;
    summary_of(def)->loop_breaker = true;
    summary_of(def)->parent = parent;
    return def;
}

Expr **def_code(Def *def) { return def_arity(def) ? &def->body->lambda.body : &def->body; }

bool is_function_value(const Expr *e) {
    Def *callee = expr_called_global(e);
    return e->kind == EXPR_LAMBDA || (e->kind == EXPR_GLOBAL && def_arity(e->global)) ||
           (callee && e->args.count < def_arity(callee));
}

void each_tail(Expr **place, void (*visit)(Expr **, void *), void *context) {
    for (; (*place)->kind == EXPR_LET; place = &(*place)->let.body)
        if ((*place)->let.var->usage.join)
            each_tail(&(*place)->let.value->lambda.body, visit, context);
    Expr *e = *place;
    if (e->kind == EXPR_MATCH) {
        EACH (branch, e->match.branches)
            each_tail(&branch->body, visit, context);
    } else if (!is_jump(e)) {
        visit(place, context);
    }
}

void continue_with(Expr **tail, void *let) {
    Expr *value = *tail, *model = let;
    if (value->kind == EXPR_FAIL)
        return;
    *tail = expr_clone(expr_let(model->let.var, expr_erased(), model->let.body));
    (*tail)->let.value = value;
}

static void note_tail(Expr **tail, void *context) {
    Summary *summary = context;
    Def *callee = expr_called_global(*tail);
    summary->returns_constructor |=
        (*tail)->kind == EXPR_CONSTRUCT || (*tail)->kind == EXPR_INTEGER;
    summary->returns_function |=
        is_function_value(*tail) || (callee && summary_of(callee)->returns_function);
}

typedef struct {
    Def *def;
    Table wholes; /* a variable to the parameter that it is a part of, or less than */
} Descent;

static void note_part(Descent *d, Var *part, Expr *whole) {
    Var *parameter = whole->kind == EXPR_VAR ? table_get(&d->wholes, whole->var) : NULL;
    if (whole->kind == EXPR_VAR)
        table_put(&d->wholes, part, parameter ? parameter : whole->var);
}

static void find_shrinking(Expr *e, void *context) {
    Descent *d = context;
    Summary *summary = summary_of(d->def);
    Expr *value = e->kind == EXPR_LET ? e->let.value : NULL;
    if (value && expr_is_primitive(value, PRIM_SUB) && range_of(value->args.items[1]).low > 0 &&
        value->args.items[1]->literal_size)
        note_part(d, e->let.var, value->args.items[0]);
    if (value && value->kind == EXPR_APPLY && value->callee->kind == EXPR_VAR &&
        table_get(&d->wholes, value->callee->var))
        note_part(d, e->let.var, value->callee);
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            EACH (field, branch->fields)
                note_part(d, field, e->match.subject);
    summary->calls_others |= e->kind == EXPR_APPLY && expr_called_global(e) != d->def;
    if (expr_called_global(e) == d->def)
        EACH (param, d->def->body->lambda.params)
            if (param_index >= e->args.count || e->args.items[param_index]->kind != EXPR_VAR ||
                table_get(&d->wholes, e->args.items[param_index]->var) != param)
                summary->shrinking &= ~parameter_bit(param_index);
    expr_visit_children(e, find_shrinking, d);
}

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
    find_callees(def->body, &callees);
    return callees.found;
}

void summarise(Def *def) {
    Summary *summary = summary_of(def);
    summary->size = expr_size(*def_code(def), SIZE_MAX);
    summary->returns_constructor = summary->returns_function = false;
    each_tail(def_code(def), note_tail, summary);
    Defs callees = def->recursive ? callees_of(def) : (Defs){0};
    EACH (callee, callees) /* simplifying may have completed a partial application */
        summary->loop_breaker |= !summary_of(callee)->loop_breaker;
    summary->shrinking =
        summary->loop_breaker && def_arity(def) && summary->size <= LARGEST_UNFOLDED ? UINT64_MAX
                                                                                     : 0;
    summary->calls_others = false;
    if (summary->shrinking)
        find_shrinking(def->body, &(Descent){def, {0}});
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
        Defs callees = def->recursive ? callees_of(def) : (Defs){0};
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
