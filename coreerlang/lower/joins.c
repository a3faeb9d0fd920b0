/* Avoids making a closure for a local function that is only ever called. A join point that takes no
 * value stays where it is, and is printed as a label. Any other such function becomes a top-level
 * definition, because not every OTP release lets a label take arguments. A tail call of a
 * definition is a jump too. */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/walk.h"

enum { MOST_ROUNDS = 4 };

typedef struct {
    Program *program;
    Def *def;
    void *function; /* the local function that the walk is in, not counting labels */
    Table chosen;   /* a variable to the start of a call of the definition that replaces it */
    Table homes;    /* a join point to the function that binds it */
    bool erased;    /* a use of a variable, which may leave more unused */
} Lifter;

bool is_label(const Expr *let) {
    if (!let->let.var->is_join)
        return false;
    EACH (param, let->let.value->lambda.params)
        if (param->usage.count)
            return false;
    return true;
}

/* A label cannot be reached from another function, so one that would be is lifted as well.
 * Only labels remain join points. */
static void choose(Expr *e, void *context) {
    Lifter *l = context;
    void *outer = l->function;
    if (is_jump(e) && table_get(&l->homes, e->callee->var) != outer)
        e->callee->var->is_join = false;
    if (e->kind != EXPR_LET) {
        expr_visit_children(e, choose, l);
        return;
    }
    Var *var = e->let.var;
    if (var->is_join)
        table_put(&l->homes, var, outer);
    choose(e->let.body, l);
    var->is_join = is_label(e);
    if (e->let.value->kind == EXPR_LAMBDA && !var->is_join) {
        l->function = e;
        if (var->usage.calls == var->usage.count &&
            var->usage.most_args == var->usage.fewest_args &&
            var->usage.fewest_args == e->let.value->lambda.params.count)
            table_put(&l->chosen, var, expr_new(EXPR_APPLY));
    }
    choose(e->let.value, l);
    l->function = outer;
}

static Expr *lift(Expr *e, void *context) {
    Lifter *l = context;
    Expr *call = e->kind == EXPR_APPLY && e->callee->kind == EXPR_VAR
                     ? table_get(&l->chosen, e->callee->var)
                     : NULL;
    if (call)
        return expr_apply(call->callee, exprs_join(e->args, call->args));
    call = e->kind == EXPR_LET ? table_get(&l->chosen, e->let.var) : NULL;
    if (!call)
        return expr_map_children(e, lift, l);
    size_t mentioned = expr_free_vars(e->let.value).count;
    Expr *lambda = lift(e->let.value, l);
    Vars own = lambda->lambda.params, free_vars = expr_free_vars(lambda);
    if (too_many_to_pass(free_vars.count, e->let.var->usage.count) ||
        too_many_to_inherit(free_vars.count, mentioned)) {
        table_put(&l->chosen, e->let.var, NULL);
        e->let.body = lift(e->let.body, l);
        return e;
    }
    lambda->lambda.exact = false;
    lambda = expr_close(lambda, free_vars);
    lambda->lambda.params = vars_join(own, SLICE(lambda->lambda.params, 0, free_vars.count));
    call->callee = expr_global(
        program_define(l->program, name_within(l->def->name, e->let.var->name), lambda));
    call->args = exprs_of_vars(free_vars);
    return lift(e->let.body, l);
}

/* A label ignores its arguments, so they must not count as used. */
static void erase_arguments(Expr *e, void *context) {
    Lifter *l = context;
    if (is_jump(e)) {
        EACH (arg, e->args) {
            l->erased |= arg->kind == EXPR_VAR;
            e->args.items[arg_index] = arg->kind == EXPR_ERASED ? arg : expr_erased();
        }
    }
    expr_visit_children(e, erase_arguments, l);
}

static Lifter analyse(Program *program, Def *def) {
    Lifter lifter = {.erased = true};
    for (size_t round = 1; lifter.erased; round++) {
        lifter = (Lifter){.program = program, .def = def, .function = def};
        def->body = analyse_usage(def, def->body);
        choose(def->body, &lifter);
        if (round < MOST_ROUNDS)
            erase_arguments(def->body, &lifter);
    }
    return lifter;
}

void find_labels(Program *program) {
    EACH (def, program->defs)
        analyse(program, def);
}

void lift_local_functions(Program *program) {
    Defs defs = program->defs;
    EACH (def, defs) {
        Lifter lifter = analyse(program, def);
        def->body = lift(def->body, &lifter);
    }
    program_order(program);
}
