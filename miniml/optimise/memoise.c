/* Decides which coinductive cells must remember their values. Each starts as `%cell thunk`, which
 * does, and becomes the bare thunk unless it takes work and may be forced twice.
 *
 * First, a variable that has been forced stands for its value from then on:
 *
 *     match force s with Cons x r -> .. force s .. f s
 *     match force s with Cons x r -> .. Cons x r .. f (delay (Cons x r))
 *
 * Then flow analysis spreads from the variables that may be used twice to all that they hold. The
 * body of a cell runs once, whether it is memoised or not, so a use inside it counts as one. */
#include "miniml/analyse/flow.h"
#include "miniml/analyse/range.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/simplify/summary.h"

typedef struct {
    SIDE_TABLE(Var, Expr *) values; /* of the cells that have been forced on this path */
    SIDE_TABLE(Var, Var *) cells;   /* the result of a force, to its cell */
    bool changed;
} Forced;

/* The variable that e forces, if any. */
static Var *forced_variable(const Expr *e) {
    return e->kind == EXPR_APPLY && e->callee->kind == EXPR_VAR && e->args.count == 1 &&
                   e->args.items[0]->forces
               ? e->callee->var
               : NULL;
}

static Expr *use_values(Expr *e, void *context);

static void use_values_given(Forced *forced, Var *cell, Expr *value, Expr **body) {
    Expr *outer = cell ? *SIDE_AT(forced->values, cell) : NULL;
    if (cell && value)
        *SIDE_AT(forced->values, cell) = value;
    *body = use_values(*body, forced);
    if (cell)
        *SIDE_AT(forced->values, cell) = outer;
}

static Expr *use_values(Expr *e, void *context) {
    Forced *forced = context;
    Var *cell = e->kind == EXPR_VAR ? e->var : forced_variable(e);
    Expr **value = cell ? SIDE_FIND(forced->values, cell) : NULL;
    if (value && *value) {
        forced->changed = true;
        return e->kind == EXPR_VAR ? expr_cell(expr_clone(*value)) : expr_clone(*value);
    }
    if (e->kind == EXPR_LET) {
        e->let.value = use_values(e->let.value, forced);
        cell = forced_variable(e->let.value);
        if (cell)
            *SIDE_AT(forced->cells, e->let.var) = cell;
        use_values_given(forced, cell, cell ? expr_var(e->let.var) : NULL, &e->let.body);
        return e;
    }
    if (e->kind != EXPR_MATCH || e->match.subject->kind != EXPR_VAR)
        return expr_map_children(e, use_values, forced);
    Var **source = SIDE_FIND(forced->cells, e->match.subject->var);
    EACH (branch, e->match.branches)
        use_values_given(forced, source ? *source : NULL,
                         source && branch->constructor
                             ? expr_construct(branch->constructor, exprs_of_vars(branch->fields))
                             : NULL,
                         &branch->body);
    return e;
}

typedef struct {
    Expr *value;
    size_t depth;  /* of the lambdas around its binding that may run many times */
    bool is_thunk; /* it is the operand of a cell */
    bool repeated;
    bool is_built; /* its value may hold data or a closure that a cell makes at each force */
} Binder;

typedef struct {
    SIDE_TABLE(Var, Binder) binders;
    size_t depth;
    Vars repeated;
    Flow *flow;
    Def *def;
    bool calls_itself_lazily; /* it only makes a cell, which is effortless if its own calls are */
    Exprs numbers;            /* those that must be small for the cell at hand to be effortless */
    bool may_test, has_tests; /* of such numbers, which have undone the normal form */
} Sharing;

static void note_binder(Var *var, void *context) {
    Sharing *s = context;
    SIDE_AT(s->binders, var)->depth = s->depth;
}

/* A let's body is walked first, to see what becomes of a lambda that it binds. */
static void find_repeated(Expr *e, void *context) {
    Sharing *s = context;
    if (expr_is_primitive(e, PRIM_CELL) && e->args.items[0]->kind == EXPR_VAR)
        SIDE_AT(s->binders, e->args.items[0]->var)->is_thunk = true;
    Binder *used = e->kind == EXPR_VAR ? SIDE_AT(s->binders, e->var) : NULL;
    if (used && !used->repeated && (e->var->usage.shared || used->depth != s->depth)) {
        used->repeated = true;
        PUSH(s->repeated, e->var);
    }
    s->depth += e->kind == EXPR_LAMBDA;
    expr_visit_binders(e, note_binder, s);
    if (e->kind == EXPR_LET) {
        Binder *binder = SIDE_AT(s->binders, e->let.var);
        find_repeated(e->let.body, s);
        bool runs_once = e->let.value->kind == EXPR_LAMBDA &&
                         (e->let.var->is_join || (binder->is_thunk && !binder->repeated));
        binder->value = e->let.value;
        s->depth -= runs_once;
        find_repeated(e->let.value, s);
        s->depth += runs_once;
    } else {
        expr_visit_children(e, find_repeated, s);
    }
    s->depth -= e->kind == EXPR_LAMBDA;
}

static bool is_effortless(Sharing *s, Expr *e);

static Expr *value_of(const Sharing *s, const Expr *atom) {
    Binder *binder = atom->kind == EXPR_VAR ? SIDE_FIND(s->binders, atom->var) : NULL;
    return binder ? binder->value : NULL;
}

/* Whether a cell can be forced again for next to nothing, and so can the cells that it makes. */
static bool is_effortless_cell(Sharing *s, Expr *cell) {
    Expr *thunk = value_of(s, cell->args.items[0]);
    return thunk && thunk->kind == EXPR_LAMBDA && is_effortless(s, thunk->lambda.body);
}

static bool is_arithmetic(const Expr *e) {
    return e && e->kind == EXPR_PRIMITIVE && e->primitive->id < PRIM_LESS;
}

/* Numbers take time and space by their size. A sum of two that have no bound may double at each
 * step, but one that only gains a bounded amount stays small if it starts so. */
static bool is_effortless_primitive(Sharing *s, Expr *e) {
    size_t unbounded = 0;
    EACH (arg, e->args) {
        Range range = range_of(arg);
        if (e->primitive->id > PRIM_EQUAL || arg->kind != EXPR_VAR ||
            (range.is_integer && range.low != INT64_MIN && range.high != INT64_MAX))
            continue;
        unbounded++;
        if (is_arithmetic(e))
            PUSH(s->numbers, arg);
    }
    return (e->primitive->flags & PRIM_CHEAP) && unbounded < 2;
}

static bool is_built(Sharing *s, const Expr *e);

static bool any_is_built(Sharing *s, Exprs atoms) {
    EACH (atom, atoms)
        if (is_built(s, atom))
            return true;
    return false;
}

static bool is_built(Sharing *s, const Expr *e) {
    switch (e->kind) {
    case EXPR_VAR: return SIDE_AT(s->binders, e->var)->is_built;
    case EXPR_PRIMITIVE: return expr_is_primitive(e, PRIM_CELL) || any_is_built(s, e->args);
    case EXPR_LET: return is_built(s, e->let.body);
    case EXPR_MATCH:
        EACH (branch, e->match.branches)
            if (is_built(s, branch->body))
                return true;
        return false;
    default: return !e->literal_size && e->kind != EXPR_GLOBAL && e->kind != EXPR_FAIL;
    }
}

/* What a cell builds and hands to the next one may grow along the stream, as an accumulator does.
 * Each reader would then get a whole copy of its own. */
static bool is_effortless(Sharing *s, Expr *e) {
    if (expr_is_primitive(e, PRIM_CELL))
        return is_effortless_cell(s, e);
    switch (e->kind) {
    case EXPR_PRIMITIVE: return is_effortless_primitive(s, e);
    case EXPR_APPLY:
        return is_function_value(e) || (expr_calls_in_full(e, s->def) && s->calls_itself_lazily &&
                                        !any_is_built(s, e->args));
    case EXPR_LET:
        if (!is_effortless(s, e->let.value))
            return false;
        SIDE_AT(s->binders, e->let.var)->is_built = is_built(s, e->let.value);
        return is_effortless(s, e->let.body);
    case EXPR_MATCH:
        EACH (branch, e->match.branches) {
            EACH (field, branch->fields)
                SIDE_AT(s->binders, field)->is_built = is_built(s, e->match.subject);
            if (!is_effortless(s, branch->body))
                return false;
        }
        return true;
    default: return true;
    }
}

static Expr *both(Expr *first, Expr *second) {
    return first ? expr_if(first, second, expr_boolean(false)) : second;
}

/* Whether the cell is effortless, provided that `test` holds where it is made; NULL always does. */
static bool is_effortless_if(Sharing *s, Expr *cell, Expr **test) {
    s->numbers = (Exprs){0};
    if (!is_effortless_cell(s, cell))
        return false;
    Vars free_vars = s->numbers.count ? expr_free_vars(value_of(s, *cell->args.items)) : (Vars){0};
    Table outside = {0}, tested = {0};
    EACH (var, free_vars)
        table_count(&outside, var);
    EACH (number, s->numbers) {
        Expr *value = value_of(s, number);
        if (number->kind != EXPR_VAR || table_count(&tested, number->var) > 1)
            continue;
        if (table_counted(&outside, number->var)) {
            *test =
                both(*test, PRIMITIVE(PRIM_LESS_EQUAL, number, expr_number(LARGEST_SMALL_INTEGER)));
            if (range_of(number).low == INT64_MIN)
                *test = both(
                    *test, PRIMITIVE(PRIM_LESS_EQUAL, expr_number(-LARGEST_SMALL_INTEGER), number));
        } else if (expr_is_primitive(value, PRIM_CHECK)) {
            PUSH(s->numbers, *value->args.items);
        } else if (!is_arithmetic(value)) {
            return false;
        }
    }
    return true;
}

static Expr *drop_cells(Expr *e, void *context) {
    Sharing *s = context;
    if (!expr_is_primitive(e, PRIM_CELL))
        return expr_map_children(e, drop_cells, s);
    Expr *thunk = e->args.items[0], *test = NULL;
    bool once =
        thunk->kind == EXPR_VAR && !(flow_marks(s->flow, thunk) & (FLOW_REPEATED | FLOW_ESCAPES));
    if (!once && (!is_effortless_if(s, e, &test) || (test && !s->may_test)))
        return e;
    /* The function that makes a stream for Erlang must not take the thunk's parameter as its own.
     */
    if (flow_marks(s->flow, thunk) & FLOW_ESCAPES)
        SIDE_AT(s->binders, thunk->var)->value->lambda.exact = true;
    note_change(s->def);
    s->has_tests |= test != NULL;
    return test ? expr_if(test, thunk, e) : thunk;
}

/* A bare function computes afresh at each call, so using it twice repeats only its free variables,
 * which count as repeated already. */
static Vars repeated_values(const Sharing *s) {
    Vars values = {0};
    EACH (var, s->repeated) {
        Binder *binder = SIDE_FIND(s->binders, var);
        if (binder->is_thunk || !binder->value || binder->value->kind != EXPR_LAMBDA)
            PUSH(values, var);
    }
    return values;
}

static bool has_cells(const Program *program) {
    EACH (def, program->defs)
        if (def->holds_cells)
            return true;
    return false;
}

static void drop_needless_cells(Program *program, bool may_test) {
    Sharing s = {.may_test = may_test};
    EACH (def, program->defs) {
        def->body = analyse_usage(def, def->body);
        find_repeated(def->body, &s);
    }
    s.flow = analyse_repeated_flow(program, repeated_values(&s));
    EACH (def, program->defs) {
        Expr *code = *def_code(def);
        s.def = def;
        s.calls_itself_lazily = code->kind == EXPR_LET && code->let.value->kind == EXPR_LAMBDA &&
                                expr_is_primitive(code->let.body, PRIM_CELL);
        s.calls_itself_lazily =
            s.calls_itself_lazily && is_effortless_if(&s, code->let.body, &(Expr *){NULL});
        s.has_tests = false;
        def->body = drop_cells(def->body, &s);
        def->body = s.has_tests ? normalise(def->body) : def->body;
    }
    simplify_changes(program);
}

void memoise_shared_cells(Program *program) {
    EACH (def, program->defs) {
        Forced forced = {0};
        def->body = use_values(def->body, &forced);
        if (forced.changed) {
            def->body = normalise(def->body);
            note_change(def);
        }
    }
    simplify_changes(program);
    /* Once the effortless cells are gone, sharing them no longer counts against the others. */
    for (int round = 0; round < 2 && has_cells(program); round++)
        drop_needless_cells(program, round == 1);
}
