/* A join point that takes a value becomes a function of all that it uses (see joins.c). In a chain
 * of them, each would hand on all the values so far, which takes quadratic code. So the code before
 * a join point that uses many variables returns how it ends, and the rest goes on from there:
 *
 *     join j x = rest in if c then j 1 else f y
 *     becomes   match (if c then {jump, 1} else {exit, y}) with
 *               | {jump, x} -> rest | {exit, y} -> f y */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"

typedef SIDE_TABLE(Var, Vars) Needs; /* the variables that a join point's function would take */

typedef struct {
    Branches branches;
    Table inner; /* the join points within the code that returns */
    Table ways;  /* constructors, by outer join point; that for a result is under this struct */
} Exits;

static Constructor *add_way(Exits *exits, Vars fields, Expr *body) {
    Name tag = name_format("exit%u", exits->branches.count);
    PUSH(exits->branches,
         branch_new(constructor_raw(SHAPE_TAGGED, tag, fields.count), fields, body));
    return LAST(exits->branches)->constructor;
}

/* All the jumps to one join point share a way out, and so do all results. */
static Expr *leave(Exits *exits, const Expr *jump, Exprs values) {
    const void *key = jump ? (void *)jump->callee->var : exits;
    if (!table_get(&exits->ways, key)) {
        Vars fields = vars_new("value", values.count);
        Expr *body = jump ? expr_call(jump->callee, exprs_of_vars(fields), jump->runs)
                          : expr_var(fields.items[0]);
        table_put(&exits->ways, key, add_way(exits, fields, body));
    }
    return expr_construct(table_get(&exits->ways, key), values);
}

static Expr *return_exits(Exits *exits, Expr *e) {
    if (e->kind == EXPR_LET) {
        if (e->let.var->is_join) {
            table_count(&exits->inner, e->let.var);
            e->let.value->lambda.body = return_exits(exits, e->let.value->lambda.body);
        }
        e->let.body = return_exits(exits, e->let.body);
    } else if (e->kind == EXPR_MATCH) {
        EACH (branch, e->match.branches)
            branch->body = return_exits(exits, branch->body);
    } else if (is_jump(e)) {
        return table_counted(&exits->inner, e->callee->var) ? e : leave(exits, e, e->args);
    } else if (e->kind == EXPR_APPLY || e->kind == EXPR_PRIMITIVE) { /* it stays a tail call */
        Vars used = expr_free_vars(e);
        Expr *call = expr_close(e, used);
        return expr_construct(used.count ? add_way(exits, call->lambda.params, call->lambda.body)
                                         : add_way(exits, used, call),
                              exprs_of_vars(used));
    } else if (e->kind != EXPR_FAIL) {
        return leave(exits, NULL, EXPRS(e));
    }
    return e;
}

static Vars variables_needed(Needs *needs, Expr *lambda) {
    Vars found = expr_free_vars(lambda), needed = {0};
    Table seen = {0};
    EACH (var, found) {
        Vars *more = SIDE_FIND(*needs, var);
        if (table_count(&seen, var) > 1)
            continue;
        if (!more)
            PUSH(needed, var);
        for (size_t i = 0; more && i < more->count; i++)
            PUSH(found, more->items[i]);
    }
    return needed;
}

static Expr *rewrite(Expr *e, void *needs) {
    if (e->kind != EXPR_LET || !e->let.var->is_join)
        return expr_map_children(e, rewrite, needs);
    Expr *join = expr_map_children(e->let.value, rewrite, needs);
    Vars needed = variables_needed(needs, join);
    bool is_wide = !is_label(e) && too_many_to_pass(needed.count, SIZE_MAX);
    *SIDE_AT(*(Needs *)needs, e->let.var) = is_wide ? (Vars){0} : needed;
    e->let.body = rewrite(e->let.body, needs);
    if (!is_wide)
        return e;
    Exits exits = {0};
    table_put(&exits.ways, e->let.var, add_way(&exits, join->lambda.params, join->lambda.body));
    Expr *ending = return_exits(&exits, e->let.body);
    return expr_match(ending, exits.branches);
}

void replace_wide_joins(Program *program) {
    EACH (def, program->defs)
        def->body = normalise(rewrite(analyse_usage(def, def->body), &(Needs){0}));
}
