/* Works around a space leak in the code that erlc generates. It puts off reading a tuple's field
 * until the field is used, even past a recursive call. The whole tuple then waits in every frame,
 * with the fields that are no longer needed. So the live ones are used before the call, in a branch
 * that is never taken, since a node's name has an @ in it:
 *
 *     match load n with {big, id} ->
 *       if node () = '.' then error [id] else let r = run k in .. id ..
 *
 * That is done only for a tuple that may be new at each level of the recursion, and that erlc does
 * not take care of itself. */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/descent.h"
#include "miniml/analyse/range.h"
#include "miniml/analyse/usage.h"
#include "miniml/analyse/weight.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

typedef struct {
    Var *tuple;
    Vars fields;
} Unpacked;

typedef struct {
    Descent descent;
    VECTOR(Unpacked) open; /* the tuples that the path has taken apart since its last recursion */
    Table used;
} Walk;

static void note_use(Expr *e, void *used) {
    if (e->kind == EXPR_VAR)
        table_count(used, e->var);
    expr_visit_children(e, note_use, used);
}

/* The variables that the code uses before it branches or has made a call. */
static Table used_at_once(Expr *e) {
    Table used = {0};
    for (;; e = e->let.body) {
        Expr *step = e->kind == EXPR_LET ? e->let.value : e;
        while (step->kind == EXPR_LET)
            step = step->let.value;
        if (step->kind != EXPR_LAMBDA)
            note_use(step->kind == EXPR_MATCH ? step->match.subject : step, &used);
        if (e->kind != EXPR_LET || step != e->let.value || step->kind == EXPR_LAMBDA ||
            step->kind == EXPR_MATCH || may_be_call(step))
            return used;
    }
}

/* It puts off no read if some are needed at once, and it would have only one to put off. */
static bool erlc_takes_care(const Var *tuple, const Branch *branch) {
    Table at_once = used_at_once(branch->body);
    size_t now = 0, later = 0;
    EACH (field, branch->fields)
        *(table_counted(&at_once, field) ? &now : &later) += field->usage.count > 0;
    return now && later <= 1 && tuple->usage.count == 1;
}

static Vars late_fields(const Walk *w, Unpacked unpacked, const Table *live) {
    Vars late = {0};
    bool any_dead = false;
    EACH (field, unpacked.fields) {
        bool is_live = table_counted(live, field);
        any_dead |= !is_live && !range_is_small(field->range);
        if (is_live && !table_counted(&w->used, field))
            PUSH(late, field);
    }
    return any_dead && !table_counted(live, unpacked.tuple) ? late : (Vars){0};
}

static Expr *after_using(Vars fields, Expr *rest) {
    Expr *never = call_erlang("error", EXPRS(expr_list(exprs_of_vars(fields))));
    Var *node = var_new(name_of("node"));
    return expr_let(node, call_erlang("node", (Exprs){0}),
                    MATCH(expr_var(node),
                          branch_new(expr_atom(".")->constructor, (Vars){0}, normalise(never)),
                          branch_default(rest)));
}

static Expr *rewrite(Expr *e, void *context);

static Expr *rewrite_recursion(Walk *w, Expr *let) {
    Vars late = {0};
    Table live = {0};
    Vars needed = expr_free_vars(let->let.body), operands = expr_free_vars(let->let.value);
    EACH (var, needed)
        table_count(&live, var);
    EACH (var, operands)
        table_count(&w->used, var);
    EACH (unpacked, w->open)
        late = vars_join(late, late_fields(w, unpacked, &live));
    expr_map_children(let, rewrite, &(Walk){.descent = w->descent});
    return late.count ? after_using(late, let) : let;
}

/* What other functions pass in is not followed, so it may be new too. */
static bool may_be_new(const Descent *descent, const Var *tuple) {
    return descent->recurs_through_others || descent_is_fresh(descent, tuple);
}

static Expr *rewrite(Expr *e, void *context) {
    Walk *w = context;
    if (e->kind == EXPR_VAR)
        table_count(&w->used, e->var);
    if (e->kind == EXPR_LET && w->open.count &&
        expr_weight(e->let.value, w->descent.def) == WEIGHT_RECURSION)
        return rewrite_recursion(w, e);
    if (e->kind == EXPR_LAMBDA && w->open.count)
        return expr_map_children(e, rewrite, &(Walk){.descent = w->descent});
    if (e->kind != EXPR_MATCH || e->match.subject->kind != EXPR_VAR)
        return expr_map_children(e, rewrite, w);
    Var *subject = e->match.subject->var;
    size_t outer = w->open.count;
    table_count(&w->used, subject);
    EACH (branch, e->match.branches) {
        if (branch->fields.count > 1 && branch->constructor->shape.kind <= SHAPE_TUPLE &&
            may_be_new(&w->descent, subject) && !erlc_takes_care(subject, branch))
            PUSH(w->open, (Unpacked){subject, branch->fields});
        branch->body = rewrite(branch->body, w);
        w->open.count = outer;
    }
    return e;
}

void read_fields_early(Program *program) {
    program_order(program);
    EACH (def, program->defs)
        if (def->recursive || def->calls_unknown) {
            count_uses(def->body);
            def->body = rewrite(def->body, &(Walk){.descent = descent_of(def)});
        }
}
