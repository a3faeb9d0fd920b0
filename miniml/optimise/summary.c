#include "miniml/optimise/summary.h"

#include "miniml/analyse/range.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/tails.h"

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

bool is_function_value(const Expr *e) {
    Def *callee = expr_called_global(e);
    return e->kind == EXPR_LAMBDA || (e->kind == EXPR_GLOBAL && def_arity(e->global)) ||
           (callee && e->args.count < def_arity(callee));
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

void summarise(Def *def) {
    Summary *summary = summary_of(def);
    summary->size = expr_size(*def_code(def), SIZE_MAX);
    summary->returns_constructor = summary->returns_function = false;
    each_tail(def_code(def), note_tail, summary);
    recheck_loop_breaker(def);
    summary->shrinking =
        summary->loop_breaker && def_arity(def) && summary->size <= LARGEST_UNFOLDED ? UINT64_MAX
                                                                                     : 0;
    summary->calls_others = false;
    if (summary->shrinking)
        find_shrinking(def->body, &(Descent){def, {0}});
}
