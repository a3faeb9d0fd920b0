/* Drives the simplifier: over a definition until it settles, and over a program callees first. */
#include "miniml/analyse/usage.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/simplifier.h"
#include "miniml/optimise/simplify/variants.h"

enum {
    MOST_ROUNDS = 10,
    BASE_FUEL = 1000, /* inlining may bring a definition to this, and three times its size */
};

static bool simplify_once(Program *program, Def *def) {
    Simplifier s = {.program = program, .def = def};
    size_t arity = def_arity(def), size = expr_size(def->body, SIZE_MAX);
    s.fuel = larger(summary_of(def)->largest, size) - size;
    summary_of(def)->busy = true;
    Expr *body =
        arity ? simplify_lambda(&s, def->body) : simplify_block(&s, def->body, (Context){0});
    summary_of(def)->busy = false;
    def->body = analyse_usage(def, body);
    bool reshaped = push_matches_inward(&def->body) || expose_constant(program, def);
    if (reshaped)
        def->body = analyse_usage(def, def->body);
    if (shorten_known_jumps(&def->body)) {
        def->body = analyse_usage(def, def->body);
        reshaped = true;
    }
    if (def_arity(def) != arity)
        def->effectful |= def->holds_effects;
    return s.changed || reshaped;
}

void simplify_definition(Program *program, Def *def) {
    Summary *summary = summary_of(def);
    def->body = analyse_usage(def, def->body);
    if (!summary->simplified_at)
        summary->largest = BASE_FUEL + 3 * expr_size(def->body, SIZE_MAX);
    if (!def_arity(def) && !def->is_entry && !def->body->literal_size && !summary->simplified_at) {
        Expr *value = evaluate(program, def->body);
        def->body = value ? value : def->body;
    }
    size_t rounds = 0;
    while (rounds < MOST_ROUNDS && simplify_once(program, def))
        rounds++;
    if (rounds)
        note_change(def);
    summary->simplified_at = summary_clock();
    summarise(def);
}

static bool is_affected(Def *def) {
    uint64_t simplified_at = summary_of(def)->simplified_at;
    Defs callees = expr_globals(def->body);
    EACH (callee, callees)
        if (summary_of(callee)->changed_at > simplified_at || is_only_call_worth_inlining(callee))
            return true;
    return summary_of(def)->changed_at > simplified_at;
}

/* Orders the program anew, if anything has changed since the last time. */
static bool reorder(Program *program) {
    Variants *variants = variants_of(program);
    bool changed = false;
    EACH (def, program->defs)
        changed |= summary_of(def)->changed_at > variants->ordered_at;
    if (changed)
        order_for_inlining(program);
    variants->ordered_at = summary_clock();
    return changed;
}

void simplify_changes(Program *program) {
    if (!reorder(program))
        return;
    /* Within a component, whatever will be inlined goes first. */
    Components components = program_components(program);
    EACH (component, components) {
        for (int breakers = 0; breakers < 2; breakers++)
            EACH (def, component)
                if (summary_of(def)->loop_breaker == breakers && is_affected(def))
                    simplify_definition(program, def);
    }
    reorder(program);
}
