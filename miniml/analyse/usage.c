#include "miniml/analyse/usage.h"

#include "miniml/analyse/weight.h"
#include "miniml/ir/walk.h"

/* A match that the walk is inside of, and when it entered that and its current branch. */
typedef struct {
    uint32_t match_entered, branch_entered;
} OpenMatch;

/* When the path to the current place last passed a step of each weight. */
typedef struct {
    uint32_t at[WEIGHT_RECURSION + 1];
} Passed;

typedef struct {
    const Def *within;
    Passed passed;
    uint32_t clock;
    uint32_t lambda_depth;
    uint32_t tail_context; /* equal for two places if one is in tail position of the other */
    bool effect;           /* the code seen so far may have one */
    VECTOR(OpenMatch) open;
} Analysis;

static void declare(Var *var, void *context) {
    Analysis *a = context;
    var->usage = (Usage){
        .lambda_depth = a->lambda_depth, .tail_context = a->tail_context, .bound_at = a->clock};
}

/* Whether what the walk saw at that time lies in another branch of a match that it is still in. */
static bool in_other_branch(const Analysis *a, uint32_t time) {
    size_t low = 0, high = a->open.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (a->open.items[middle].match_entered <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low && time < a->open.items[low - 1].branch_entered;
}

static void use(Analysis *a, Expr *atom, uint32_t arg_count) {
    a->effect |= a->within->holds_effects && expr_has_own_effect(atom);
    if (atom->kind != EXPR_VAR)
        return;
    Usage *usage = &atom->var->usage;
    usage->shared |= usage->count && !in_other_branch(a, usage->last_use);
    usage->last_use = ++a->clock;
    usage->count++;
    for (Weight weight = usage->passed + 1; weight <= WEIGHT_RECURSION; weight++)
        usage->passed = a->passed.at[weight] > usage->bound_at ? weight : usage->passed;
    usage->under_lambda |= usage->lambda_depth != a->lambda_depth;
    usage->only_jumps &= arg_count && usage->tail_context == a->tail_context;
    if (!arg_count)
        return;
    if (!usage->calls++ || arg_count < usage->fewest_args)
        usage->fewest_args = arg_count;
    if (arg_count > usage->most_args)
        usage->most_args = arg_count;
}

static Expr *analyse(Analysis *a, Expr *e);

static Expr *analyse_apart(Analysis *a, Expr *e) {
    uint32_t outer = a->tail_context;
    a->tail_context = ++a->clock;
    e = analyse(a, e);
    a->tail_context = outer;
    return e;
}

static void widen(Expr *lambda, const Usage *usage) {
    if (usage->calls == usage->count && usage->fewest_args > lambda->lambda.params.count &&
        !lambda->lambda.exact)
        lambda_add_parameters(lambda, usage->fewest_args - lambda->lambda.params.count,
                              usage->runs);
}

/* The body comes first, so that dead code adds no uses. */
static Expr *analyse_let(Analysis *a, Expr *e) {
    if (expr_is_var(e->let.body, e->let.var))
        return analyse(a, e->let.value);
    Usage *usage = &e->let.var->usage;
    Expr *value = e->let.value;
    Passed before = a->passed;
    a->passed.at[expr_weight(value, a->within)] = ++a->clock;
    declare(e->let.var, a);
    usage->only_jumps = true; /* until a use shows otherwise */
    e->let.body = analyse(a, e->let.body);
    a->passed = before;
    if (!usage->count && !expr_may_have_effect(value))
        return e->let.body;
    if (value->kind == EXPR_LAMBDA)
        widen(value, usage);
    e->let.var->is_join |= usage->only_jumps && value->kind == EXPR_LAMBDA &&
                           usage->fewest_args == value->lambda.params.count &&
                           usage->most_args == usage->fewest_args;
    if (e->let.var->is_join) { /* it runs at most once, like the code around it */
        a->passed.at[usage->passed] = ++a->clock;
        expr_visit_binders(value, declare, a);
        value->lambda.body = analyse(a, value->lambda.body);
        a->passed = before;
        return e;
    }
    bool effect_in_body = a->effect;
    a->effect = false;
    e->let.value = analyse_apart(a, value);
    usage->effectful = a->effect;
    a->effect |= effect_in_body;
    return e;
}

static Expr *analyse_match(Analysis *a, Expr *e) {
    expr_visit_binders(e, declare, a);
    PUSH(a->open, (OpenMatch){++a->clock, 0});
    bool needed = e->match.branches.count > 1;
    EACH (branch, e->match.branches) {
        LAST(a->open).branch_entered = ++a->clock;
        branch->body = analyse(a, branch->body);
        EACH (field, branch->fields)
            needed |= field->usage.count > 0;
    }
    a->open.count--;
    if (!needed)
        return e->match.branches.items[0]->body;
    use(a, e->match.subject, 0);
    if (e->match.subject->kind == EXPR_VAR)
        e->match.subject->var->usage.matches++;
    return e;
}

static Expr *analyse(Analysis *a, Expr *e) {
    if (e->kind == EXPR_LET)
        return analyse_let(a, e);
    if (e->kind == EXPR_MATCH)
        return analyse_match(a, e);
    if (e->kind == EXPR_LAMBDA) {
        bool effect_outside = a->effect;
        a->lambda_depth++;
        expr_visit_binders(e, declare, a);
        e->lambda.body = analyse_apart(a, e->lambda.body);
        a->lambda_depth--;
        a->effect = effect_outside;
        return e;
    }
    use(a, e, 0);
    if (e->kind == EXPR_APPLY)
        use(a, e->callee, e->args.count);
    if (e->runs && e->callee->kind == EXPR_VAR)
        e->callee->var->usage.runs = true;
    if (!e->literal_size &&
        (e->kind == EXPR_APPLY || e->kind == EXPR_CONSTRUCT || e->kind == EXPR_PRIMITIVE))
        EACH (arg, e->args)
            use(a, arg, 0);
    return e;
}

Expr *analyse_usage(const Def *within, Expr *e) {
    return analyse(&(Analysis){.within = within}, e);
}

static void reset_count(Var *var, void *unused) {
    (void)unused;
    var->usage.count = 0;
}

static void count(Expr *e, void *unused) {
    if (e->kind == EXPR_VAR)
        e->var->usage.count++;
    expr_visit_binders(e, reset_count, unused);
    expr_visit_children(e, count, unused);
}

void count_uses(Expr *e) { count(e, NULL); }
