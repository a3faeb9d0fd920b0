/* Puts the value of a variable that is used once in the place of that use:
 *
 *     let a = f x in let b = g y in h a b      becomes      h (f x) (g y)
 *
 * This computes the value after the bindings that it moves past, so it is done only where that
 * makes no difference. Erlang promises no order among the operands of a call, so one that has an
 * effect may stand only beside operands whose order cannot matter. */
#include "coreerlang/print/erlang/nest.h"

#include "coreerlang/print/erlang/tests.h"
#include "miniml/analyse/weight.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

enum { DEEPEST = 16 };

/* How much the moment at which something is evaluated matters. */
typedef enum {
    INERT,     /* it neither works nor raises, so it may go anywhere */
    CHECKING,  /* it may raise, but holds no value, so only an effect cannot pass it */
    PURE,      /* it may change places with its like */
    RECURSIVE, /* moving work across it changes the space that is needed: see analyse/weight.h */
    EFFECTFUL,
} Order;

/* A binding, or a match that has only one way to go on. */
typedef struct {
    Var *var;     /* NULL once the value has moved */
    Branch *next; /* in place of a variable, if the value is such a match */
    Expr *value;
    Order order;
    size_t depth;
    bool reads_tail; /* in a summary of several */
} Step;
typedef VECTOR(Step) Steps;

typedef struct {
    Def *def;
    const Records *records;
    bool mirrors_coq;
    size_t lambdas;
    Table inert; /* a variable to its value, which moves to its use wherever that is */
} Nester;

static void declare(Var *var, void *nester) {
    var->usage = (Usage){.lambda_depth = ((Nester *)nester)->lambdas};
}

static bool is_inert(const Expr *e) {
    return expr_is_atom(e) || e->kind == EXPR_CONSTRUCT || e->kind == EXPR_LAMBDA || is_test(e);
}

/* Counts the uses of variables, and drops the pure values that have none. */
static Expr *count(Expr *e, void *nester) {
    Nester *n = nester;
    if (e->kind == EXPR_VAR) {
        e->var->usage.count++;
        e->var->usage.under_lambda |= e->var->usage.lambda_depth != n->lambdas;
    }
    n->lambdas += e->kind == EXPR_LAMBDA;
    expr_visit_binders(e, declare, n);
    if (e->kind == EXPR_LET) {
        e->let.body = count(e->let.body, n);
        if (!e->let.var->usage.count && !expr_may_have_effect(e->let.value))
            return e->let.body;
        e->let.value = count(e->let.value, n);
        return e;
    }
    expr_map_children(e, count, n);
    n->lambdas -= e->kind == EXPR_LAMBDA;
    return e;
}

static Order order_of(const Nester *n, Expr *e) {
    if (is_inert(e))
        return INERT;
    if (expr_may_have_effect(e) ||
        (e->kind == EXPR_PRIMITIVE && (e->primitive->flags & PRIM_CROSSES)))
        return EFFECTFUL;
    return expr_weight(e, n->def) == WEIGHT_RECURSION ? RECURSIVE : PURE;
}

static bool may_move(const Nester *n, const Var *var) {
    return var->usage.count == 1 && !var->usage.under_lambda && !var->is_join &&
           (var->is_temporary || !n->mirrors_coq);
}

static bool commute(Order a, Order b) {
    Order less = smaller(a, b), more = larger(a, b);
    return less == INERT || more == PURE || (less == CHECKING && more != EFFECTFUL);
}

/* How many of its parts are computed, up to two. */
static size_t computed_parts(const Expr *e) {
    size_t parts = e->kind != EXPR_CONSTRUCT && !e->literal_size;
    for (size_t i = 0; e->kind == EXPR_CONSTRUCT && !e->literal_size && i < e->args.count; i++)
        parts += parts < 2 ? computed_parts(e->args.items[i]) : 0;
    return parts;
}

static bool is_large_term(const Nester *n, const Expr *e) {
    return !n->mirrors_coq && computed_parts(e) > 1;
}

/* Whether erlc would make slower code of the value if that came after the `passed` steps and before
 * the operands `beside` it. It builds the terms of an expression last. So a term that was built
 * before a recursion, and took one word in each frame, would take a word for each part. And it
 * merges the reads of a head and a tail that come to meet, which lower/cells.c has kept apart. */
static bool is_slower_there(const Nester *n, Expr *value, const Step *passed, const Step *beside) {
    bool meets_tail = passed->reads_tail || (beside->reads_tail && value->kind == EXPR_CONSTRUCT);
    return (larger(passed->order, beside->order) == RECURSIVE && is_large_term(n, value)) ||
           (meets_tail && expr_holds_primitive(value, PRIM_HEAD));
}

static void include(Step *summary, const Step *step) {
    summary->order = larger(summary->order, step->order);
    summary->reads_tail |= expr_is_primitive(step->value, PRIM_TAIL);
}

/* The earlier step that binds the variable, if its value can pass all the later ones. */
static Step *movable_step(const Nester *n, Steps steps, const Var *var, const Step *beside) {
    Step passed = {0};
    if (!may_move(n, var))
        return NULL;
    EACH_REVERSED (step, steps) {
        if (step.var == var)
            return step.depth < DEEPEST && commute(step.order, passed.order) &&
                           !is_slower_there(n, step.value, &passed, beside)
                       ? steps.items + step_index
                       : NULL;
        if (step.var || step.next)
            include(&passed, &step);
    }
    return NULL;
}

/* What e evaluates before all else. Those of a `try` would have their errors caught. */
static Exprs first_operands(Expr *e) {
    if (e->kind == EXPR_MATCH)
        return (Exprs){&e->match.subject, 1, 0};
    bool has_args = e->kind == EXPR_CONSTRUCT || e->kind == EXPR_APPLY ||
                    (e->kind == EXPR_PRIMITIVE && !(e->primitive->flags & PRIM_CATCHES));
    return has_args && !e->literal_size ? e->args : (Exprs){0};
}

/* `taken` describes the operands to the right of this one. */
static void take_operand(const Nester *n, Steps steps, Expr **operand, bool is_tail, Step *taken) {
    Step *step =
        (*operand)->kind == EXPR_VAR ? movable_step(n, steps, (*operand)->var, taken) : NULL;
    if (!step || (larger(step->order, taken->order) == EFFECTFUL && taken->order != INERT))
        return;
    *operand = step->value;
    step->var = NULL;
    include(taken, step);
    taken->depth = larger(taken->depth, step->depth + !is_tail);
}

static Expr *nest(Expr *e, void *nester);

/* Nests the parts of a value, and moves into it the steps that can move. `own` is its order
 * without those. */
static Step take_steps(Nester *n, Steps steps, Expr *value, Order own) {
    Step step = {.value = value};
    if (value->kind == EXPR_LET || value->kind == EXPR_VAR) {
        step.value = value->kind == EXPR_LET ? nest(value, n) : value;
        Expr *moved = value->kind == EXPR_VAR ? table_get(&n->inert, value->var) : NULL;
        step.value = moved ? moved : step.value;
        take_operand(n, steps, &step.value, true, &step);
    } else {
        expr_map_children(value, nest, n);
        Exprs operands = first_operands(value);
        EACH_REVERSED (operand, operands)
            if (operand->kind == EXPR_VAR) /* a list is written flat, however long */
                take_operand(n, steps, &operands.items[operand_index],
                             operand_index && expr_has_shape(value, SHAPE_CONS), &step);
        if (value->kind == EXPR_APPLY)
            take_operand(n, steps, &value->callee, false, &step);
    }
    step.order = larger(step.order, own);
    return step;
}

static Branch *only_way_on(const Nester *n, Expr *e) {
    if (e->kind != EXPR_MATCH || field_read(n->records, e))
        return NULL;
    Expr *subject = e->match.subject;
    Expr *test = subject->kind == EXPR_VAR ? table_get(&n->inert, subject->var) : NULL;
    return e->match.branches.count == 1 ? e->match.branches.items[0]
                                        : asserted_branch(e, test ? test : subject);
}

/* A test that waited for its use would keep its operands alive, perhaps in every frame. */
static Order order_of_binding(const Nester *n, Expr *let) {
    Expr *next = let->let.body->kind == EXPR_LET ? let->let.body->let.value : let->let.body;
    bool is_used_next = next->kind == EXPR_MATCH && expr_is_var(next->match.subject, let->let.var);
    return n->def->recursive && is_test(let->let.value) && !is_used_next
               ? PURE
               : order_of(n, let->let.value);
}

/* Takes the first step off the code, unless that is all there is. */
static bool add_step(Nester *n, Steps *steps, Expr **code) {
    Expr *e = *code;
    Branch *next = only_way_on(n, e);
    if (!next && e->kind != EXPR_LET)
        return false;
    *code = next ? next->body : e->let.body;
    if (next)
        next->body = expr_erased();
    Step step =
        take_steps(n, *steps, next ? e : e->let.value, next ? CHECKING : order_of_binding(n, e));
    step.var = next ? NULL : e->let.var;
    step.next = next;
    if (step.order == INERT && may_move(n, step.var) &&
        !(n->def->recursive && is_large_term(n, step.value)))
        table_put(&n->inert, step.var, step.value);
    else
        PUSH(*steps, step);
    return true;
}

static Expr *nest(Expr *e, void *nester) {
    Steps steps = {0};
    while (add_step(nester, &steps, &e)) {
    }
    e = take_steps(nester, steps, e, INERT).value;
    EACH_REVERSED (step, steps) {
        if (step.next)
            step.next->body = e;
        e = step.next ? step.value : step.var ? expr_let(step.var, step.value, e) : e;
    }
    return e;
}

void nest_expressions(Def *def, const Records *records, bool mirrors_coq) {
    Nester nester = {.def = def, .records = records, .mirrors_coq = mirrors_coq};
    def->body = count(straighten(count(def->body, &nester), records, mirrors_coq), &nester);
    def->body = nest(def->body, &nester);
}
