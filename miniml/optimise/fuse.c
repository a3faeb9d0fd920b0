/* Fusion. Where the result of a function that builds a recursive structure goes straight to one
 * that takes it apart, the two become one function, and the structure is never built:
 *
 *     sum (map f l)   becomes   sum_map f l,   with
 *     sum_map f l = match l with [] -> (body of sum) [] | x :: r -> (body of sum) (f x :: map f r)
 *
 * Simplifying that leaves `sum (map f r)`, the same pair again, which ties the knot. Only the
 * shapes of the two functions matter, so users' own lists and trees are fused too. */
#include "miniml/analyse/range.h"
#include "miniml/analyse/usage.h"
#include "miniml/analyse/weight.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/simplify/variants.h"

typedef struct {
    Variants *variants;
    Def *def;
    Table results;  /* a variable to the call that it is bound to */
    Table builtins; /* a primitive to the recursive function that says what it does */
    Descent descent;
    bool is_fused; /* the definition is a result of this pass */
    bool changed;
} Fuser;

typedef struct {
    Def *def;
    Table recursive_results;
    size_t constructing_tails;
    size_t most_stored; /* recursive results in one constructor */
} Production;

static void note_recursive_results(Expr *e, void *context) {
    Production *p = context;
    if (e->kind == EXPR_LET && expr_calls_in_full(e->let.value, p->def) &&
        !e->let.var->usage.shared)
        table_put(&p->recursive_results, e->let.var, e);
    expr_visit_children(e, note_recursive_results, p);
}

static void note_production(Expr **tail, void *context) {
    Production *p = context;
    if ((*tail)->kind != EXPR_CONSTRUCT)
        return;
    p->constructing_tails += (*tail)->args.count > 0;
    size_t stored = 0;
    EACH (arg, (*tail)->args)
        stored += arg->kind == EXPR_VAR && table_get(&p->recursive_results, arg->var);
    p->most_stored = larger(p->most_stored, stored);
}

static Production production_of(Def *def) {
    Production p = {.def = def};
    note_recursive_results(def->body, &p);
    each_tail(def_code(def), note_production, &p);
    return p;
}

/* How many copies of a consumer fusing it takes; 0 if it is no producer. */
static size_t copies_to_fuse(Def *def) {
    Production p = production_of(def);
    return p.most_stored && !def->effectful ? p.constructing_tails : 0;
}

typedef struct {
    Def *def;
    size_t position;
    Table fields;
    bool recurs_on_field;
} Consumption;

static void note_consumption(Expr *e, void *context) {
    Consumption *c = context;
    if (e->kind == EXPR_MATCH &&
        expr_is_var(e->match.subject, c->def->body->lambda.params.items[c->position]))
        EACH (branch, e->match.branches)
            EACH (field, branch->fields)
                table_put(&c->fields, field, e);
    Expr *arg = expr_calls_in_full(e, c->def) ? e->args.items[c->position] : NULL;
    if (arg && arg->kind == EXPR_VAR && table_get(&c->fields, arg->var))
        c->recurs_on_field |= !arg->var->usage.shared && !arg->var->usage.matches;
    expr_visit_children(e, note_consumption, c);
}

static bool consumes(Def *def, size_t position) {
    Consumption c = {def, position, {0}, false};
    Usage usage = def->body->lambda.params.items[position]->usage;
    if (def->effectful || usage.count != usage.matches || usage.under_lambda)
        return false;
    note_consumption(def->body, &c);
    return c.recurs_on_field;
}

/* `++` and `length` as one step of recursion, after which the primitive goes on. */
static Def *unfolded_primitive(Fuser *f, const Primitive *primitive) {
    Def *def = table_get(&f->builtins, primitive);
    if (def)
        return def;
    Vars params = vars_new("list", primitive->arity), cell = vars_new("item", 2);
    Exprs args = exprs_of_vars(params), fields = exprs_of_vars(cell);
    Constructor *cons = constructor_raw(SHAPE_CONS, NULL, 2);
    bool appends = primitive->id == PRIM_APPEND;
    Expr *rest =
        expr_primitive(primitive, exprs_join(SLICE(fields, 1, 2), SLICE(args, 1, args.count)));
    Expr *body = MATCH(args.items[0],
                       branch_new(constructor_raw(SHAPE_NIL, NULL, 0), (Vars){0},
                                  appends ? LAST(args) : expr_number(0)),
                       branch_new(cons, cell,
                                  appends ? expr_construct(cons, EXPRS(fields.items[0], rest))
                                          : PRIMITIVE(PRIM_ADD, rest, expr_number(1))));
    def = NEW(Def, .name = name_of(appends ? "app" : "length"), .body = expr_lambda(params, body));
    table_put(&f->builtins, primitive, def);
    return def;
}

/* The consumer's call, with the consumed argument still to be filled in. */
typedef struct {
    Expr *call;
    Def *consumer;
    Exprs args;
    size_t position;
} Feed;

static void feed_consumer(Expr **tail, void *context) {
    Feed *feed = context;
    if ((*tail)->kind == EXPR_FAIL)
        return;
    Expr *call = arena_copy(feed->call, sizeof(Expr));
    call->args = exprs_join(feed->args, (Exprs){0});
    call->args.items[feed->position] = *tail;
    *tail = (*tail)->kind == EXPR_CONSTRUCT
                ? expr_apply(expr_clone(feed->consumer->body), call->args)
                : call;
}

static Expr *fused_lambda(Expr *call, Def *consumer, size_t position, Def *producer) {
    Expr *production = analyse_usage(producer, expr_clone(producer->body));
    Vars params = expr_clone(consumer->body)->lambda.params;
    each_tail(&production->lambda.body, feed_consumer,
              &(Feed){call, consumer, exprs_of_vars(params), position});
    params = vars_splice(params, position, production->lambda.params);
    return expr_lambda(params, production->lambda.body);
}

typedef struct {
    Var *var;
    bool steps, computes;
} Counter;

static void find_arithmetic(Expr *e, void *context) {
    Counter *c = context;
    if (e->kind == EXPR_PRIMITIVE && e->primitive->id <= PRIM_SHIFT_RIGHT &&
        expr_is_var(e->args.items[0], c->var)) {
        bool steps = (e->primitive->id == PRIM_ADD || e->primitive->id == PRIM_SUB) &&
                     LAST(e->args)->literal_size;
        *(steps ? &c->steps : &c->computes) = true;
    }
    expr_visit_children(e, find_arithmetic, c);
}

/* A number that only goes up or down in steps is either small, or as large as what is produced. The
 * bounds that a tree is split by wait in its frames in either order. */
static bool is_counter(Var *param, Def *producer, bool may_split) {
    Counter c = {.var = param};
    find_arithmetic(producer->body, &c);
    return may_split ? c.steps || c.computes : c.steps && !c.computes;
}

/* Fusing keeps the producer's arguments alive until the consumer is done. If that or anything in
 * between may recur, they must be small, or parts of a lasting parameter. In the knot of a tree,
 * the other subtrees come in between. */
static bool keeps_space(Fuser *f, Expr *call, Def *consumer, size_t position, bool is_knot) {
    Var *produced = call->args.items[position]->var;
    Expr *source = table_get(&f->results, produced);
    Def *producer = source->callee->global;
    bool recurs = expr_weight(call, f->def) == WEIGHT_RECURSION;
    if (f->is_fused) { /* copies have no place in the call graph, so the consumer must tell */
        Descent descent = descent_of(consumer);
        recurs = descent.recurs_through_others || !(descent.shrinking & parameter_bit(position));
    }
    if (!is_knot && recurs_apart(producer) && descent_of(consumer).computed)
        return false; /* what the consumer has made so far would wait in every frame */
    if (!recurs && (is_knot ? production_of(producer).most_stored < 2
                            : produced->usage.passed < WEIGHT_RECURSION))
        return true;
    if (!f->descent.def)
        f->descent = descent_of(f->def);
    f->descent.recurs_through_others &= !f->is_fused; /* the knot is yet to be tied */
    EACH (param, producer->body->lambda.params) {
        Expr *arg = source->args.items[param_index];
        if (arg->kind == EXPR_VAR && !descent_lasts(&f->descent, arg->var) &&
            !range_is_small(range_of(arg)) && !is_counter(param, producer, !recurs && is_knot))
            return false;
    }
    return true;
}

static void fuse_def(Fuser f, Def *def);

/* NULL if the argument at this position does not come from a producer, or the budget is spent. */
static Expr *fuse_argument(Fuser *f, Expr *call, Def *consumer, size_t position) {
    Expr *arg = call->args.items[position];
    Expr *source = arg->kind == EXPR_VAR ? table_get(&f->results, arg->var) : NULL;
    if (!source || call->args.count + source->args.count > MOST_VARIANT_PARAMETERS)
        return NULL;
    Def *producer = source->callee->global;
    Name key = name_format("fuse %p %zu %p",
                           call->kind == EXPR_APPLY ? (const void *)consumer : call->primitive,
                           position, (void *)producer);
    Def *fused = table_get(&f->variants->by_key, key);
    size_t copies = fused ? 0 : copies_to_fuse(producer);
    if ((!fused && !copies) || !keeps_space(f, call, consumer, position, fused && f->is_fused))
        return NULL;
    if (!fused) {
        if (consumer == f->def || producer == f->def ||
            (call->kind == EXPR_APPLY && !consumes(consumer, position)) ||
            !variants_allow(f->variants, f->def, consumer,
                            copies * summary_of(consumer)->size + summary_of(producer)->size))
            return NULL;
        fused = variants_add(f->variants, key, f->def, consumer,
                             name_within(consumer->name, producer->name),
                             fused_lambda(call, consumer, position, producer));
        fused->recursive = true;
        fused->component = (uint32_t)larger(consumer->component, producer->component);
        fuse_def((Fuser){f->variants, .builtins = f->builtins, .is_fused = true}, fused);
    }
    f->changed = true;
    return expr_apply(expr_global(fused), exprs_splice(call->args, position, source->args));
}

static Expr *fuse_call(Fuser *f, Expr *call) {
    bool on_list = expr_is_primitive(call, PRIM_APPEND) || expr_is_primitive(call, PRIM_LENGTH);
    Def *consumer = on_list ? unfolded_primitive(f, call->primitive) : expr_called_global(call);
    if (!consumer || call->args.count != def_arity(consumer))
        return call;
    for (size_t position = 0; position < (on_list ? 1 : call->args.count); position++) {
        Expr *fused = fuse_argument(f, call, consumer, position);
        if (fused)
            return fuse_call(f, fused);
    }
    return call;
}

static Expr *fuse(Expr *e, void *context) {
    Fuser *f = context;
    if (e->kind != EXPR_LET)
        return fuse_call(f, expr_map_children(e, fuse, f));
    Expr *value = e->let.value = fuse(e->let.value, f);
    Def *callee = expr_called_global(value);
    if (callee && callee->recursive && expr_calls_in_full(value, callee) &&
        e->let.var->usage.count == 1 && !e->let.var->usage.under_lambda)
        table_put(&f->results, e->let.var, value);
    e->let.body = fuse(e->let.body, f);
    return e;
}

static void fuse_def(Fuser f, Def *def) {
    f = (Fuser){f.variants, def, .builtins = f.builtins, .is_fused = f.is_fused};
    def->body = fuse(def->body, &f);
    if (f.changed) {
        note_change(def);
        simplify_definition(f.variants->program, def);
    }
}

void fuse_pipelines(Program *program) {
    Fuser f = {.variants = variants_of(program)};
    unfolded_primitive(&f, primitive_get(PRIM_APPEND));
    unfolded_primitive(&f, primitive_get(PRIM_LENGTH));
    Defs defs = program->defs;
    EACH (def, defs)
        fuse_def(f, def);
    simplify_changes(program);
}
