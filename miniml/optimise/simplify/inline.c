/* Calls: which to inline, and which to evaluate outright. */
#include "miniml/analyse/range.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/simplifier.h"
#include "miniml/optimise/simplify/variants.h"

/* In the unit of expr_size. A function is inlined if it is no larger than these add up to. */
enum {
    ALWAYS = 6,           /* about the cost of the call */
    IN_LOOP = 24,         /* the caller is recursive, and this starts no long chain of inlining */
    PER_FUNCTION = 60,    /* it calls an argument that is known */
    PER_CONSTRUCTOR = 24, /* it matches one that is known */
    RESULT_USED = 40,     /* the caller takes apart, or calls, a result that it builds */
    STEP_OF_LOOP = 900,   /* shared among its callers: a loop takes its result apart */
    ONLY_CALL = 400,      /* no other copy remains */
    DEEPEST_INLINING = 24,
    LONGEST_UNROLLING = 16, /* of a small recursion on a literal */
    LARGEST_UNROLLED = 12,
    MOST_FAILED_EVALUATIONS = 8,
};

Expr *simplifier_unfold(Simplifier *s, Expr *e) {
    s->changed = true;
    return analyse_usage(s->def, expr_clone(e));
}

static bool is_known_data(const Expr *value) {
    return value->literal_size || value->kind == EXPR_CONSTRUCT ||
           (value->kind == EXPR_GLOBAL && summary_of(value->global)->returns_constructor);
}

/* A local function cannot be specialised, so it gains even from a function that it passes on. */
static size_t argument_benefit(Expr *lambda, Exprs args, bool is_local) {
    size_t benefit = 0;
    EACH (param, lambda->lambda.params) {
        Expr *value = simplifier_peek(args.items[param_index]);
        if ((is_local ? param->usage.count : param->usage.calls) && is_function_value(value))
            benefit += PER_FUNCTION;
        else if (param->usage.matches && is_known_data(value))
            benefit += PER_CONSTRUCTOR;
    }
    return benefit;
}

/* Whether the recursion is on a small number or a constructor that is in sight, as in `nth 3` or
 * `bind (Pure x)`. Then inlining it does away with a match, and comes to an end. */
static bool ends_soon(Def *callee, Exprs args) {
    Summary *summary = summary_of(callee);
    int64_t count;
    EACH (param, callee->body->lambda.params) {
        Expr *value = simplifier_peek(args.items[param_index]);
        if (!param->usage.matches || !(summary->shrinking & parameter_bit(param_index)))
            continue;
        if (value->kind == EXPR_CONSTRUCT && value->literal_size <= LONGEST_UNROLLING + 1 &&
            !facts_only_matched(args.items[param_index]) &&
            ((summary->size <= LARGEST_UNROLLED && expr_has_shape(value, SHAPE_CONS)) ||
             !value->args.count || (!value->literal_size && !expr_has_shape(value, SHAPE_CONS))))
            return true;
        if (expr_is_small(value, &count) && count >= 0 && count <= LONGEST_UNROLLING &&
            !summary->calls_others && summary->size <= LARGEST_UNROLLED)
            return true;
    }
    return false;
}

static bool spend(Simplifier *s, size_t size, size_t allowed) {
    if (size > allowed || s->depth >= DEEPEST_INLINING ||
        (size + 1 > s->fuel && (size > 2 || s->depth > 2)))
        return false;
    s->fuel -= smaller(size + 1, s->fuel);
    return true;
}

bool is_only_call_worth_inlining(Def *callee) {
    Summary *summary = summary_of(callee);
    return callee->uses == 1 && def_arity(callee) && !summary->loop_breaker &&
           summary->size <= ONLY_CALL;
}

static bool should_inline_global(Simplifier *s, Def *callee, Context context) {
    Summary *summary = summary_of(callee);
    if (summary->busy || callee->is_cold)
        return false;
    if (summary->loop_breaker)
        return !s->def->is_entry && ends_soon(callee, context.args) &&
               spend(s, summary->size, SIZE_MAX);
    if (is_only_call_worth_inlining(callee) && s->depth < DEEPEST_INLINING) {
        summary_of(s->def)->largest += 2 * summary->size;
        s->fuel += summary->size;
        callee->uses++; /* any call that is still to come is a copy */
        return true;
    }
    size_t allowed = ALWAYS + argument_benefit(callee->body, context.args, false);
    bool over_applied = context.args.count > def_arity(callee);
    if (over_applied ? summary->returns_function : context.matched && summary->returns_constructor)
        allowed += RESULT_USED;
    if (s->def->recursive && !summary->calls_callers)
        allowed += IN_LOOP;
    if (s->def->recursive && context.matched && summary->returns_constructor)
        allowed += STEP_OF_LOOP / (callee->uses + 1);
    /* Inlining within a cycle unrolls it, which later rounds could go on doing. */
    Variants *variants = callee->recursive ? variants_of(s->program) : NULL;
    if (s->def->is_entry || (variants && summary->size > variants->budget))
        allowed = ALWAYS;
    bool inlined = spend(s, summary->size, allowed);
    if (inlined && variants && summary->size > ALWAYS)
        variants_charge(variants, summary->size);
    return inlined;
}

static bool should_inline_local(Simplifier *s, Expr *lambda, Context context) {
    size_t allowed = ALWAYS + argument_benefit(lambda, context.args, true) / 2;
    return spend(s, expr_size(lambda->lambda.body, allowed), allowed);
}

static Expr *try_evaluation(Program *program, Expr *call) {
    Def *callee = expr_called_global(call);
    if (!callee || is_function_value(call) ||
        summary_of(callee)->failed_evaluations >= MOST_FAILED_EVALUATIONS)
        return NULL;
    Exprs args = {0};
    EACH (arg, call->args) {
        Expr *value = known_value(arg);
        if (!value->literal_size && value->kind != EXPR_GLOBAL)
            return NULL;
        PUSH(args, value);
    }
    Expr *result = evaluate(program, expr_apply(call->callee, args));
    summary_of(callee)->failed_evaluations += !result;
    return result;
}

static bool is_partial(const Expr *e) {
    const Expr *local = e->kind == EXPR_APPLY ? known_value(e->callee) : NULL;
    return local && (local->kind == EXPR_LAMBDA ? e->args.count < local->lambda.params.count
                                                : is_function_value(e));
}

Expr *simplify_call(Simplifier *s, Expr *callee, Context context) {
    Expr *function = known_value(callee);
    if (function->kind == EXPR_ERASED)
        return function;
    if (is_partial(function) && !too_many_to_pass(function->args.count, callee->var->usage.calls) &&
        !too_many_to_inherit(function->args.count + context.args.count, context.args.count)) {
        context.args = exprs_join(function->args, context.args);
        callee = function->callee;
        function = known_value(callee);
        s->changed = true;
    }
    Def *def = callee->kind == EXPR_GLOBAL ? callee->global : NULL;
    Expr *lambda = def ? def->body : function;
    if (def && summary_of(def)->shrinking) /* to see whether it is given a literal */
        context.args = simplifier_atoms(s, context.args);
    if (lambda->kind == EXPR_LAMBDA && context.args.count >= lambda->lambda.params.count &&
        (def ? should_inline_global(s, def, context) : should_inline_local(s, lambda, context))) {
        s->depth++;
        Expr *result = simplify(s, simplifier_unfold(s, lambda), context);
        s->depth--;
        return result;
    }
    Expr *call = expr_call(callee, simplifier_atoms(s, context.args), context.runs),
         *result = try_evaluation(s->program, call);
    Var *done = result ? NULL : facts_recall(&s->facts, call);
    s->changed |= result || done;
    return result ? result : done ? expr_var(done) : call;
}
