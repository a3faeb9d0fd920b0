/* Works around a space leak in the code that erlc generates. It puts off reading a tuple's field
 * until the field is used, even past a recursive call. The whole tuple then waits in every frame,
 * with the fields that nothing reads. So the live ones are used before the call:
 *
 *     match load n with {big, id} -> let _ = opaque id in let r = run k in .. id ..
 *
 * That is done only for a tuple that may be new at each level of the recursion. erlc itself takes
 * care if just one field would be late, and another is used before the call. */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/descent.h"
#include "miniml/analyse/range.h"
#include "miniml/analyse/weight.h"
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

static Vars late_fields(const Walk *w, Unpacked unpacked, const Table *live) {
    Vars late = {0};
    bool any_dead = false, any_early = false;
    EACH (field, unpacked.fields) {
        bool is_early = table_counted(&w->used, field), is_live = table_counted(live, field);
        any_early |= is_early;
        any_dead |= !is_live && !is_early && !range_is_small(field->range);
        if (is_live && !is_early)
            PUSH(late, field);
    }
    bool leaks = any_dead && !table_counted(live, unpacked.tuple) && late.count > any_early;
    return leaks ? late : (Vars){0};
}

static Expr *rewrite(Expr *e, void *context);

static Expr *rewrite_recursion(Walk *w, Expr *let) {
    Block block = {0};
    Table live = {0};
    Vars needed = expr_free_vars(let->let.body), operands = expr_free_vars(let->let.value);
    EACH (var, needed)
        table_count(&live, var);
    EACH (var, operands)
        table_count(&w->used, var);
    EACH (unpacked, w->open) {
        Vars late = late_fields(w, unpacked, &live);
        EACH (field, late)
            block_bind(&block, var_new(name_of("_")), through_call(expr_var(field)));
    }
    Walk inner = {.descent = w->descent};
    return block_finish(&block, expr_map_children(let, rewrite, &inner));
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
            descent_is_fresh(&w->descent, subject))
            PUSH(w->open, (Unpacked){subject, branch->fields});
        branch->body = rewrite(branch->body, w);
        w->open.count = outer;
    }
    return e;
}

void read_fields_early(Program *program) {
    program_order(program);
    EACH (def, program->defs)
        if (def->recursive)
            def->body = rewrite(def->body, &(Walk){.descent = descent_of(def)});
}
