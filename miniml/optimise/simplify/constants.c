/* Opens up the constants that hold functions, so that their users can call those directly. */
#include "miniml/analyse/weight.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/simplifier.h"

/* Whether it makes other data from a value that it has computed. Definitions of their own would
 * keep that value though the constant does not, or store it twice. */
static bool builds_on_work(Expr *e, const Def *def) {
    Table computed = {0};
    for (; e->kind == EXPR_LET; e = e->let.body) {
        Vars parts = is_function_value(e->let.value) ? (Vars){0} : expr_free_vars(e->let.value);
        EACH (part, parts)
            if (table_get(&computed, part))
                return true;
        if (expr_weight(e->let.value, def) >= WEIGHT_WORK)
            table_put(&computed, e->let.var, e);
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
    if (!work || !(is_function_value(e) || (functions && e->kind == EXPR_CONSTRUCT)) ||
        builds_on_work(def->body, def))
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
