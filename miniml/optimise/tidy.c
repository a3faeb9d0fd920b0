/* Drives the simplifier: over one definition until it settles, and over the program callees first.
 */
#include "miniml/optimise/passes.h"
#include "miniml/optimise/range.h"
#include "miniml/optimise/simplifier.h"
#include "miniml/passes.h"
#include "miniml/usage.h"
#include "miniml/walk.h"

enum {
    MOST_ROUNDS = 10,
    BASE_FUEL = 600,      /* what inlining may add to a definition, beyond its own size */
    LARGEST_GROWN = 4000, /* it adds nothing to a larger one */
    MOST_FLOATED = 100,
    STEPS_PER_CONSTANT = 20000,
};

/* Gives the parts of a constant dictionary or function definitions of their own, so that its
 * users can see into it:  d = let f = fun ... in D f  becomes  d.f = fun ...  and  d = D d.f. */
static bool float_bindings(Program *program, Def *def) {
    size_t count = 0;
    bool functions = false, work = false;
    Expr *e = def->body;
    for (; e->kind == EXPR_LET && !e->let.var->usage.join; e = e->let.body, count++) {
        functions |= is_function_value(e->let.value);
        work |= e->let.value->kind != EXPR_GLOBAL;
    }
    if (!work || count > MOST_FLOATED || def->effectful ||
        !(is_function_value(e) || (functions && e->kind == EXPR_CONSTRUCT)))
        return false;
    for (e = def->body; count--; e = e->let.body) {
        Expr *value = normalise(expr_substitute(e->let.value));
        if (value->kind != EXPR_GLOBAL) {
            Def *part = define_derived(
                program, def, name_format("%.200s.%s", def->name, e->let.var->name), value);
            part->recursive = summary_of(part)->loop_breaker = def->recursive;
            part->constant = def->constant && !def_arity(part);
            part->effectful = def_arity(part) && program->has_effects;
            tidy(program, part);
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
    if (!is_function_value(e) || def_arity(def))
        return false;
    size_t missing = e->kind == EXPR_LAMBDA   ? e->lambda.params.count
                     : e->kind == EXPR_GLOBAL ? def_arity(e->global)
                                              : def_arity(e->callee->global) - e->args.count;
    Vars params = vars_new("arg", missing);
    def->body = normalise(expr_lambda(params, expr_apply(def->body, exprs_of_vars(params))));
    return true;
}

static bool simplify_once(Program *program, Def *def, size_t *fuel) {
    Simplifier s = {.program = program, .def = def, .fuel = fuel};
    size_t arity = def_arity(def);
    summary_of(def)->busy = true;
    Expr *body =
        arity ? simplify_lambda(&s, def->body) : simplify_block(&s, def->body, (Context){0});
    summary_of(def)->busy = false;
    def->body = analyse_usage(program, body);
    bool reshaped = push_matches_inward(&def->body) || split_join_parameters(def->body);
    if (!def_arity(def) && !def->is_entry && !def->effectful)
        reshaped = reshaped || float_bindings(program, def) || expand_partial(def);
    if (reshaped)
        def->body = analyse_usage(program, def->body);
    if (def_arity(def) != arity)
        def->effectful |= program->has_effects;
    return s.changed || reshaped;
}

void tidy(Program *program, Def *def) {
    Summary *summary = summary_of(def);
    def->body = analyse_usage(program, def->body);
    size_t size = expr_size(def->body, SIZE_MAX),
           fuel = size > LARGEST_GROWN ? 0 : BASE_FUEL + size;
    if (!def_arity(def) && !def->is_entry && !def->body->literal_size && !summary->tidied_at) {
        Expr *value = evaluate(def->body, STEPS_PER_CONSTANT);
        def->body = value ? value : def->body;
    }
    size_t rounds = 0;
    while (rounds < MOST_ROUNDS && simplify_once(program, def, &fuel))
        rounds++;
    if (rounds)
        note_change(def);
    summary->tidied_at = fresh_mark();
    summarise(def);
}

static bool is_affected(Def *def) {
    uint64_t tidied_at = summary_of(def)->tidied_at;
    Defs callees = expr_globals(def->body);
    EACH (callee, callees)
        if (summary_of(callee)->changed_at > tidied_at ||
            (callee->uses == 1 && !summary_of(callee)->loop_breaker && def_arity(callee)))
            return true;
    return summary_of(def)->changed_at > tidied_at;
}

void tidy_changes(Program *program) {
    order_for_inlining(program);
    Defs defs = program->defs;
    /* Within a component, whatever will be inlined goes first. */
    for (size_t next = 0; next < defs.count;) {
        Defs component = program_component(program, next);
        next += component.count;
        for (int breakers = 0; breakers < 2; breakers++)
            EACH (def, component)
                if (summary_of(def)->loop_breaker == breakers && is_affected(def))
                    tidy(program, def);
    }
    order_for_inlining(program);
}

void simplify_program(Program *program) { tidy_changes(program); }
