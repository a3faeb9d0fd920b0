/* Opens up the constants that hold functions, so that their users can call those directly. */
#include "miniml/analyse/weight.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/simplifier.h"

enum { MOST_FLOATED = 100 };

/* Whether it computes a value that the constant does not hold, but that a definition would keep. */
static bool has_scaffolding(Expr *e, const Def *def) {
    Table held = {0};
    Exprs lets = {0};
    for (; e->kind == EXPR_LET; e = e->let.body)
        PUSH(lets, e);
    PUSH(lets, expr_let(var_temporary(), e, NULL));
    EACH_REVERSED (let, lets) {
        Vars parts = expr_free_vars(let->let.value);
        if (expr_weight(let->let.value, def) == WEIGHT_NONE)
            EACH (part, parts)
                table_put(&held, part, part);
        else if (let->let.body && !table_get(&held, let->let.var))
            return true;
    }
    return false;
}

/* Gives the parts of a constant dictionary or function definitions of their own, so that its
 * users can see into it:  d = let f = fun ... in D f  becomes  d.f = fun ...  and  d = D d.f. */
static bool float_bindings(Program *program, Def *def) {
    size_t count = 0;
    bool functions = false, work = false;
    Expr *e = def->body;
    for (; e->kind == EXPR_LET && !e->let.var->is_join; e = e->let.body, count++) {
        functions |= is_function_value(e->let.value);
        work |= e->let.value->kind != EXPR_GLOBAL;
    }
    if (!work || count > MOST_FLOATED ||
        !(is_function_value(e) || (functions && e->kind == EXPR_CONSTRUCT)) ||
        has_scaffolding(def->body, def))
        return false;
    for (e = def->body; count--; e = e->let.body) {
        Expr *value = normalise(expr_substitute(e->let.value));
        if (value->kind != EXPR_GLOBAL) {
            Def *part =
                define_derived(program, def, name_within(def->name, e->let.var->name), value);
            part->recursive = summary_of(part)->loop_breaker = def->recursive;
            simplify_definition(program, part);
            value = expr_global(part);
        }
        e->let.var->replacement = value;
    }
    def->body = normalise(expr_substitute(e));
    return true;
}

/* A constant that is a partial application is a function. */
static bool expand_partial(Def *def) {
    Expr *e = def->body;
    while (e->kind == EXPR_LET && e->let.value->kind == EXPR_GLOBAL)
        e = e->let.body;
    if (!is_function_value(e))
        return false;
    size_t missing = e->kind == EXPR_LAMBDA   ? e->lambda.params.count
                     : e->kind == EXPR_GLOBAL ? def_arity(e->global)
                                              : def_arity(e->callee->global) - e->args.count;
    def->body = normalise(expr_eta_expand(def->body, missing));
    return true;
}

bool expose_constant(Program *program, Def *def) {
    return !def_arity(def) && !def->is_entry && !def->effectful &&
           (float_bindings(program, def) || expand_partial(def));
}
