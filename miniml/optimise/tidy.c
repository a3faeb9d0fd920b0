/* Drives the simplifier: over one definition until it settles, and over the program callees first.
 */
#include "miniml/optimise/passes.h"
#include "miniml/optimise/range.h"
#include "miniml/optimise/simplifier.h"
#include "miniml/optimise/variants.h"
#include "miniml/passes.h"
#include "miniml/usage.h"
#include "miniml/walk.h"

enum {
    MOST_ROUNDS = 10,
    BASE_FUEL = 1000, /* what inlining may ever add to a definition, beyond twice its size */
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

static bool simplify_once(Program *program, Def *def) {
    Simplifier s = {.program = program, .def = def};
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
    if (!summary->tidied_at)
        summary->fuel = BASE_FUEL + 2 * expr_size(def->body, SIZE_MAX);
    if (!def_arity(def) && !def->is_entry && !def->body->literal_size && !summary->tidied_at) {
        Expr *value = evaluate(program, def->body, STEPS_PER_CONSTANT);
        def->body = value ? value : def->body;
    }
    size_t rounds = 0;
    while (rounds < MOST_ROUNDS && simplify_once(program, def))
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
        if (summary_of(callee)->changed_at > tidied_at || is_only_call_worth_inlining(callee))
            return true;
    return summary_of(def)->changed_at > tidied_at;
}

/* Orders the program anew, if anything has changed since the last time. */
static bool reorder(Program *program) {
    Variants *variants = variants_of(program);
    bool changed = false;
    EACH (def, program->defs)
        changed |= summary_of(def)->changed_at > variants->ordered_at;
    if (changed)
        order_for_inlining(program);
    variants->ordered_at = fresh_mark();
    return changed;
}

void tidy_changes(Program *program) {
    if (!reorder(program))
        return;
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
    reorder(program);
}

void simplify_program(Program *program) { tidy_changes(program); }
