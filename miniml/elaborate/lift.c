/* Lambda lifting: a local fixpoint becomes a definition that takes its free variables first.
 *
 *     f x = letrec go y = ... x ... go z in go      becomes      f x = f_go x
 *                                                                f_go x y = ... x ... f_go x z
 *
 * An inner fixpoint calls an outer one directly, and so needs that one's free variables too.
 * They are passed as one record if there are many of them and many calls, or if many are only there
 * for other fixpoints. */
#include "miniml/analyse/usage.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/walk.h"

typedef struct {
    Program *program;
    Def *def;
    Table free_vars; /* a letrec to the Vars that its bindings mention and do not bind */
    Table calls; /* a fixpoint's variable to the call that replaces it, on the original variables */
} Lifter;

static void add_once(Vars *vars, Var *var, Table *seen) {
    if (!table_get(seen, var))
        PUSH(*vars, var);
    table_put(seen, var, var);
}

typedef struct {
    Lifter *lifter;
    Vars found;
    Table seen;
} Search;

static void mark_bound(Var *var, void *search) { table_put(&((Search *)search)->seen, var, var); }

/* Does not enter the bindings of an inner fixpoint, whose free variables are known already. */
static void find_free(Expr *e, void *context) {
    Search *search = context;
    Vars *known = table_get(&search->lifter->free_vars, e);
    if (e->kind == EXPR_VAR)
        add_once(&search->found, e->var, &search->seen);
    expr_visit_binders(e, mark_bound, search);
    if (!known) {
        expr_visit_children(e, find_free, search);
        return;
    }
    EACH (var, *known)
        add_once(&search->found, var, &search->seen);
    find_free(e->letrec.body, search);
}

static void survey(Expr *e, void *lifter) {
    expr_visit_children(e, survey, lifter);
    if (e->kind != EXPR_LETREC)
        return;
    Search search = {.lifter = lifter};
    expr_visit_binders(e, mark_bound, &search);
    EACH (binding, e->letrec.bindings)
        find_free(binding->value, &search);
    table_put(&search.lifter->free_vars, e, arena_copy(&search.found, sizeof(Vars)));
}

static Vars captured_by(Lifter *lifter, Expr *letrec) {
    Vars captured = {0}, *free_vars = table_get(&lifter->free_vars, letrec);
    Table seen = {0};
    EACH (var, *free_vars) {
        Expr *call = table_get(&lifter->calls, var);
        Exprs needed = !call                      ? EXPRS(expr_var(var))
                       : call->kind == EXPR_APPLY ? call->args
                                                  : (Exprs){0};
        EACH (atom, needed)
            add_once(&captured, atom->var, &seen);
    }
    return captured;
}

static Expr *lift(Expr *e, void *context);

static Expr *close_over(Lifter *lifter, Vars captured, Expr *value) {
    Vars params = {0};
    Exprs outer = {0};
    EACH (var, captured) {
        PUSH(params, var_new(var->name));
        PUSH(outer, var->replacement);
        var->replacement = expr_var(LAST(params));
    }
    value = expr_lambda(params, lift(value, lifter));
    EACH (var, captured)
        var->replacement = outer.items[var_index];
    return value;
}

static Constructor *record_of(Vars vars) {
    TypeDecl *type = NEW(TypeDecl, .kind = DECL_DATA, .name = name_of("scope"));
    return decl_add_constructor(type, type->name, vars.count);
}

/* The lambda takes a record and then its fields. The result takes them out of the record. */
static Expr *unpacking(Constructor *record, Expr *lambda) {
    Vars params = lambda->lambda.params;
    Expr *value = lambda->lambda.body;
    Expr **code = value->kind == EXPR_LAMBDA ? &value->lambda.body : &value;
    *code =
        MATCH(expr_var(params.items[0]), branch_new(record, SLICE(params, 1, params.count), *code));
    return expr_lambda(SLICE(params, 0, 1), value);
}

static Expr *lift(Expr *e, void *context) {
    Lifter *lifter = context;
    if (e->kind == EXPR_VAR) {
        Expr *call = table_get(&lifter->calls, e->var);
        return expr_clone(call ? call : e);
    }
    if (e->kind != EXPR_LETREC)
        return expr_map_children(e, lift, lifter);
    Vars captured = captured_by(lifter, e);
    Defs lifted = {0};
    size_t calls = 0;
    EACH (binding, e->letrec.bindings)
        calls += binding->var->usage.count;
    Vars *own = table_get(&lifter->free_vars, e);
    bool bundled =
        too_many_to_pass(captured.count, calls) || too_many_to_inherit(captured.count, own->count);
    Constructor *record = bundled ? record_of(captured) : NULL;
    Vars passed = record ? vars_new("scope", 1) : captured;
    EACH (binding, e->letrec.bindings) {
        PUSH(lifted, program_define(lifter->program,
                                    name_within(lifter->def->name, binding->var->name), NULL));
        LAST(lifted)->at = lifter->def->at;
        table_put(&lifter->calls, binding->var,
                  expr_apply(expr_global(LAST(lifted)), exprs_of_vars(passed)));
    }
    EACH (binding, e->letrec.bindings) {
        Expr *lambda =
            close_over(lifter, record ? vars_join(passed, captured) : captured, binding->value);
        lifted.items[binding_index]->body = record ? unpacking(record, lambda) : lambda;
    }
    Expr *body = lift(e->letrec.body, lifter);
    return record ? expr_let(passed.items[0],
                             expr_clone(expr_construct(record, exprs_of_vars(captured))), body)
                  : body;
}

void lift_fixpoints(Program *program) {
    Defs defs = program->defs;
    EACH (def, defs) {
        Lifter lifter = {.program = program, .def = def};
        survey(def->body, &lifter);
        if (!lifter.free_vars.count)
            continue;
        count_uses(def->body);
        def->body = lift(def->body, &lifter);
    }
    program_order(program);
}
