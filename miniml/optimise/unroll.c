/* On this VM a call costs as much as a small body does, and one that is not in tail position also
 * costs a stack frame. So a small loop is inlined into itself, and then, once, into the loops that
 * call it: short walks end without any call.
 *
 * What follows the call is copied to each end of the inlined code if it is small, since a frame
 * that one path needs is made on all the paths that meet again. */
#include "miniml/analyse/usage.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/simplify/variants.h"

/* In the unit of expr_size. */
enum { LARGEST_UNROLLED = 100, MOST_UNROLLINGS = 2, LARGEST_SEQUEL = 10, LARGEST_PEELING = 200 };

typedef struct {
    Def *def;
    size_t own, others;
    bool numeral; /* it wraps a call in a constructor of one field, as on plain numbers */
} Calls;

static void count_calls(Expr *e, void *context) {
    Calls *calls = context;
    calls->own += expr_called_global(e) == calls->def;
    calls->others += e->kind == EXPR_APPLY && expr_called_global(e) != calls->def && !is_jump(e);
    calls->numeral |= e->kind == EXPR_LET && expr_called_global(e->let.value) &&
                      e->let.body->kind == EXPR_CONSTRUCT && e->let.body->args.count == 1;
    expr_visit_children(e, count_calls, calls);
}

static Calls calls_in(Def *def, Expr *e) {
    Calls calls = {.def = def};
    count_calls(e, &calls);
    return calls;
}

/* Copies of the loops on plain numbers would be half of a plain module's growth. */
static bool is_worth_copying(Calls calls) { return !calls.others && !calls.numeral; }

/* Whether the code is small and runs straight to its end, with no call before that. */
static bool is_short_sequel(Expr *e) {
    if (expr_size(e, LARGEST_SEQUEL) > LARGEST_SEQUEL)
        return false;
    while (e->kind == EXPR_LET &&
           (e->let.value->kind == EXPR_CONSTRUCT || e->let.value->kind == EXPR_PRIMITIVE))
        e = e->let.body;
    return e->kind != EXPR_LET && e->kind != EXPR_MATCH;
}

static void count_tail(Expr **tail, void *count) { *(size_t *)count += (*tail)->kind != EXPR_FAIL; }

/* The callee's code in place of the call. */
static Expr *inlined(Def *def, Expr *lambda, Expr *call) {
    Expr *copy = expr_clone(lambda), *code = copy->lambda.body;
    EACH_REVERSED (param, copy->lambda.params)
        code = expr_let(param, call->args.items[param_index], code);
    return analyse_usage(def, code);
}

static Expr *inlined_before_sequel(Def *def, Expr *lambda, Expr *let) {
    Expr *code = inlined(def, lambda, let->let.value);
    each_tail(&code, continue_with, let);
    return code;
}

typedef struct {
    Program *program;
    Def *def;
    Expr *original; /* its body before this round */
    bool changed;
} Loop;

static Expr *unroll(Expr *e, void *context) {
    Loop *loop = context;
    if (e->kind == EXPR_LET && expr_calls_in_full(e->let.value, loop->def) &&
        is_short_sequel(e->let.body) && !calls_in(loop->def, e->let.body).own)
        return inlined_before_sequel(loop->def, loop->original, e);
    return expr_calls_in_full(e, loop->def) ? inlined(loop->def, loop->original, e)
                                            : expr_map_children(e, unroll, loop);
}

static Expr *peel(Expr *e, void *context) {
    Loop *loop = context;
    Def *callee = e->kind == EXPR_LET ? expr_called_global(e->let.value) : NULL;
    Variants *variants = variants_of(loop->program);
    if (!callee || callee == loop->def || !expr_calls_in_full(e->let.value, callee) ||
        !is_short_sequel(e->let.body) || summary_of(callee)->size > LARGEST_PEELING ||
        !is_worth_copying(calls_in(callee, callee->body)))
        return expr_map_children(e, peel, loop);
    size_t tails = 0;
    each_tail(def_code(callee), count_tail, &tails);
    size_t size = summary_of(callee)->size + tails * expr_size(e->let.body, SIZE_MAX);
    if (size > LARGEST_PEELING || size > variants->budget)
        return e;
    variants_charge(variants, size);
    loop->changed = true;
    return inlined_before_sequel(loop->def, callee->body, e);
}

void unroll_loops(Program *program) {
    EACH (def, program->defs) {
        if (!def->recursive || !def_arity(def))
            continue;
        for (size_t times = 0; times < MOST_UNROLLINGS; times++) {
            Calls calls = calls_in(def, def->body);
            if (!calls.own || !is_worth_copying(calls) ||
                summary_of(def)->size * (1 + calls.own) > LARGEST_UNROLLED)
                break;
            def->body =
                normalise(unroll(def->body, &(Loop){program, def, expr_clone(def->body), false}));
            simplify_definition(program, def);
        }
        Loop loop = {.program = program, .def = def};
        def->body = peel(def->body, &loop);
        if (loop.changed)
            simplify_definition(program, def);
    }
    program_order(program);
}
