/* The simplifier's walk, and its treatment of bindings. */
#include "miniml/analyse/range.h"
#include "miniml/analyse/weight.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/algebra.h"
#include "miniml/optimise/simplify/simplifier.h"

enum {
    LARGEST_SHARED = 16, /* of an operation that is looked for again */
    MOST_REBUILDS = 4,   /* a constructor is built anew in at most this many branches that use it */
};

static void emit(Simplifier *s, Var *var, Expr *value) {
    block_bind(&s->block, var, value);
    s->facts.era += expr_weight(value, s->def) == WEIGHT_RECURSION;
    bool informative = value->kind != EXPR_MATCH && value->kind != EXPR_LET;
    bool small = expr_size(value, LARGEST_SHARED) <= LARGEST_SHARED;
    facts_introduce(var, informative ? value : NULL, small ? range_of(value) : RANGE_ANY);
    var->known->era = s->facts.era;
    if (small && !is_function_value(value) &&
        !(s->def->holds_effects && expr_may_have_effect(value)))
        facts_remember(&s->facts, var, value);
}

Expr *simplifier_name(Simplifier *s, const Var *model, Expr *value) {
    if (expr_is_atom(value))
        return value;
    Var *var = model ? var_new(model->name) : var_temporary();
    emit(s, var, value);
    return expr_var(var);
}

Var *simplifier_model(Expr *atom) {
    Var *model = NULL;
    for (; atom && atom->kind == EXPR_VAR; atom = atom->var->replacement)
        model = atom->var->is_temporary ? model : atom->var;
    return model;
}

static Expr *simplify_atom(Simplifier *s, Expr *e) {
    if (expr_is_atom(e) && e->kind != EXPR_VAR)
        return e;
    Var *model = simplifier_model(e);
    return simplifier_name(s, model, simplify(s, e, (Context){0}));
}

Exprs simplifier_atoms(Simplifier *s, Exprs args) {
    Exprs atoms = exprs_join(args, (Exprs){0});
    EACH (arg, atoms)
        atoms.items[arg_index] = simplify_atom(s, arg);
    return atoms;
}

static Expr *unvisited(Expr *atom) {
    while (atom->kind == EXPR_VAR && atom->var->replacement)
        atom = atom->var->replacement;
    return atom;
}

Expr *simplifier_peek(Expr *atom) { return known_value(unvisited(atom)); }

/* Building it in each branch that uses it spares the other branches, and may spare them all. */
static bool is_worth_rebuilding(const Usage *usage, const Expr *value) {
    return !usage->shared && !usage->under_lambda && usage->count <= MOST_REBUILDS &&
           !value->literal_size &&
           (value->kind == EXPR_CONSTRUCT ||
            (value->kind == EXPR_APPLY && is_function_value(value)));
}

/* In `eval a <*> eval b`, a recursive call that gives a function may wait until that is called. It
 * then keeps alive no more than the function would have held. */
static bool is_staged_recursion(const Simplifier *s, const Var *var, const Expr *value) {
    Def *callee = expr_called_global(value);
    return var->usage.calls && callee && summary_of(callee)->only_composes &&
           summary_of(callee)->origin == summary_of(s->def)->origin;
}

void simplifier_bind(Simplifier *s, Var *var, Expr *value) {
    Usage usage = var->usage;
    Var *same = unvisited(value)->kind == EXPR_VAR ? unvisited(value)->var : NULL;
    if (same && same->is_temporary && !var->is_temporary) {
        same->name = var->name;
        same->is_temporary = false;
    }
    if (var->known || value->kind == EXPR_LAMBDA)
        facts_introduce(var, NULL, RANGE_ANY);
    if (value->kind == EXPR_LAMBDA)
        var->known->depth = s->depth;
    bool only_called = usage.calls == 1 && unvisited(value)->kind == EXPR_LAMBDA;
    if (!usage.effectful &&
        (!usage.count || (usage.count == 1 && (!usage.under_lambda || only_called) &&
                          (may_sink(value, var, s->def) || is_staged_recursion(s, var, value))))) {
        var->replacement = value;
        return;
    }
    value = simplify(s, value, (Context){0});
    if (is_free_to_copy(value) || is_worth_rebuilding(&usage, value)) {
        var->replacement = value;
        s->changed = true;
    } else {
        emit(s, var, value);
    }
}

Expr *simplify_block(Simplifier *s, Expr *e, Context context) {
    Block outer = s->block;
    size_t facts = s->facts.undo.count, era = s->facts.era;
    s->block = (Block){0};
    e = simplify(s, e, context);
    e = block_finish(&s->block, e);
    s->block = outer;
    facts_forget(&s->facts, facts);
    s->facts.era = era;
    return e;
}

static Expr *simplify_body(Simplifier *s, Expr *lambda, Context context) {
    EACH (param, lambda->lambda.params)
        facts_introduce(param, NULL, RANGE_ANY);
    s->facts.era++; /* it may run much later */
    Expr *body = simplify_block(s, lambda->lambda.body, context);
    s->facts.era--;
    return body;
}

Expr *simplify_lambda(Simplifier *s, Expr *lambda) {
    Expr *body = simplify_body(s, lambda, (Context){0});
    if (body->kind == EXPR_LAMBDA && !body->lambda.exact && !lambda->lambda.exact) {
        lambda->lambda.params = vars_join(lambda->lambda.params, body->lambda.params);
        body = body->lambda.body;
        s->changed = true;
    }
    lambda->lambda.body = body;
    return lambda;
}

/* Binds as many parameters as there are arguments, and returns what is left of the lambda. */
static Expr *apply_lambda(Simplifier *s, Expr *lambda, Exprs *args) {
    Vars params = lambda->lambda.params;
    size_t count = smaller(args->count, params.count);
    for (size_t i = 0; i < count; i++) {
        params.items[i]->usage.under_lambda |= count < params.count;
        simplifier_bind(s, params.items[i], args->items[i]);
    }
    *args = SLICE(*args, count, args->count);
    s->changed = true;
    return expr_lambda(SLICE(params, count, params.count), lambda->lambda.body);
}

/* A join point stays with the jumps to it, so that they remain in tail position. Arguments that
 * the whole is applied to go to its body, and the jumps ignore them. */
static Expr *simplify_join(Simplifier *s, Expr *e, Context context) {
    context.args = simplifier_atoms(s, context.args);
    Vars params = e->let.value->lambda.params, used = {0};
    EACH (param, params)
        if (param->usage.count)
            PUSH(used, param);
    s->changed |= params.count > larger(used.count, 1);
    e->let.value->lambda.params = used.count ? used : vars_new("_", 1);
    e->let.value->lambda.body =
        simplify_body(s, e->let.value, (Context){context.args, context.runs, false});
    facts_introduce(e->let.var, e->let.value, RANGE_ANY);
    e->let.var->known->parameters = params;
    e->let.body = simplify_block(s, e->let.body, context);
    return e;
}

static Exprs jump_arguments(const Expr *jump) {
    Exprs args = {0};
    Vars params = jump->callee->var->known->parameters;
    if (jump->args.count != params.count) /* it comes from output that is being inlined */
        return jump->args;
    EACH (param, params)
        if (param->usage.count)
            PUSH(args, jump->args.items[param_index]);
    return args.count ? args : EXPRS(expr_erased());
}

/* If the body uses the variable before it does anything else, even an effect can move there. */
static bool is_used_at_once(const Expr *let) {
    const Expr *body = let->let.body;
    const Expr *first = body->kind == EXPR_MATCH   ? body->match.subject
                        : body->kind == EXPR_APPLY ? body->callee
                                                   : body;
    return let->let.var->usage.count == 1 && expr_is_var(first, let->let.var);
}

/* In a long list such as [f a; f b; ...] this conses each element as soon as it is there. */
static Expr *simplify_construct(Simplifier *s, Expr *e) {
    if (e->args.count && unvisited(LAST(e->args))->kind == EXPR_CONSTRUCT)
        LAST(e->args) = simplify_atom(s, LAST(e->args));
    return expr_construct(e->constructor, simplifier_atoms(s, e->args));
}

static Expr *simplify_primitive(Simplifier *s, Expr *e) {
    e->args = simplifier_atoms(s, e->args);
    Var *done = facts_recall(&s->facts, e);
    /* A test is cheaper to repeat than to keep as a boolean. */
    if (done && (e->primitive->flags & PRIM_TEST))
        done = done->known->value->literal_size ? done : NULL;
    Expr *better = done ? expr_var(done) : algebra_rewrite(&s->facts, e);
    s->changed |= better != NULL;
    return better ? simplify(s, better, (Context){0}) : e;
}

/* A variable or global gives way to what it stands for, if that costs nothing. */
static Expr *best_form(Expr *e) {
    if (e->kind == EXPR_VAR)
        return known_value(e)->kind == EXPR_INTEGER && is_free_to_copy(known_value(e))
                   ? known_value(e)
                   : e;
    if (e->kind != EXPR_GLOBAL || summary_of(e->global)->busy)
        return e;
    Expr *body = e->global->body;
    return is_free_to_copy(body) || body->kind == EXPR_GLOBAL ? body : e;
}

static Expr *walk(Simplifier *s, Expr *e, Context context) {
    for (;;) {
        Expr *value = e;
        if (e->kind == EXPR_VAR && e->var->replacement) {
            s->depth = e->var->known ? smaller(e->var->known->depth, s->depth) : s->depth;
            e = e->var->usage.count > 1 ? expr_clone(e->var->replacement) : e->var->replacement;
            continue;
        }
        switch (e->kind) {
        case EXPR_LET:
            if (e->let.var->is_join && e->let.var->usage.count > 1)
                return simplify_join(s, e, context);
            if (context.args.count && expr_weight(e->let.value, s->def) == WEIGHT_RECURSION)
                context.args = simplifier_atoms(s, context.args); /* they came first */
            e->let.var->usage.effectful &= !is_used_at_once(e);
            simplifier_bind(s, e->let.var, e->let.value);
            e = e->let.body;
            continue;
        case EXPR_APPLY:
            context.runs = e->runs || (context.runs && context.args.count);
            if (is_jump(e) && !e->callee->var->replacement)
                context.args = jump_arguments(e);
            else
                context.args = context.args.count ? exprs_join(e->args, context.args) : e->args;
            e = e->callee;
            continue;
        case EXPR_LAMBDA:
            if (!context.args.count)
                return simplify_lambda(s, e);
            e = apply_lambda(s, e, &context.args);
            continue;
        case EXPR_MATCH:
            value = simplify_match(s, e, context, &e);
            if (value)
                return value;
            continue;
        case EXPR_CONSTRUCT: value = e->literal_size ? e : simplify_construct(s, e); break;
        case EXPR_PRIMITIVE: value = simplify_primitive(s, e); break;
        case EXPR_FAIL: return e;
        default: value = best_form(e); break;
        }
        return context.args.count ? simplify_call(s, simplifier_name(s, NULL, value), context)
                                  : value;
    }
}

Expr *simplify(Simplifier *s, Expr *e, Context context) {
    size_t depth = s->depth;
    e = walk(s, e, context);
    s->depth = depth;
    return e;
}
