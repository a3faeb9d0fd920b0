/* Works around a space leak in the code that erlc generates. At each call, erlc clears the slots of
 * the stack frame that hold dead values. But where two branches meet, it assumes that a slot is
 * clear if either branch has cleared it. After the other branch the dead value is still there, and
 * a later recursive call keeps one such value alive in every frame.
 *
 * The remedy is to end every branch in a call, of the identity function `opaque` if need be:
 *
 *     let l = if c then f a else b in .. g x ..    becomes    .. else opaque b in ..
 *
 * That is done only where the leak is possible: some branch makes a call, a recursive call follows,
 * and a value that dies in the branches may be newly allocated at each level of the recursion. */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/range.h"
#include "miniml/analyse/weight.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

static const Primitive any_call = {RUNTIME_HELPER("$opaque", 1), .flags = PRIM_EFFECT};

/* What a piece of code does, apart from its closures and from a call in its tail position. */
typedef struct {
    bool calls, recurs;
} Steps;

typedef struct {
    bool fresh;     /* it may be data that this frame or its caller's has built */
    size_t born_at; /* the number of calls before its binding, on that path */
} Local;

typedef struct {
    const Def *def;
    SIDE_TABLE(Var, Local) locals;
    size_t calls;  /* so far on this path */
    Vars reloaded; /* each use of a fresh variable after a call, for which it needed a slot */
    size_t recent; /* those before this position came before the latest call */
    bool changed;  /* a parameter has turned out fresh */
    SIDE_TABLE(Var, bool) leaks; /* the lets and labels before which each path needs a call */
} Walk;

static bool is_call(const Expr *e) { return e->kind == EXPR_APPLY && !is_jump(e); }

bool may_be_call(const Expr *e) {
    unsigned instruction = PRIM_CHEAP | PRIM_INTEGER | PRIM_TEST | PRIM_CATCHES;
    if (e->kind != EXPR_PRIMITIVE)
        return is_call(e);
    const Primitive *own = e->primitive;
    /* These two are instructions as well, and type_inference.c puts them in hot code. */
    return !(own->flags & instruction) &&
           !(own->module == name_of("erlang") &&
             is_one_of(" get/1 node/0 ", name_format("%s/%zu", own->function, own->arity)));
}

static Expr *through_call(Expr *atom) { return expr_primitive(&any_call, EXPRS(atom)); }

static void end_in_call(Expr **tail, void *unused) {
    (void)unused;
    if (is_call(*tail) || (*tail)->kind == EXPR_FAIL)
        return;
    Var *result = var_temporary();
    *tail = expr_is_atom(*tail) ? through_call(*tail)
                                : expr_let(result, *tail, through_call(expr_var(result)));
}

static Steps either(Steps a, Steps b) { return (Steps){a.calls || b.calls, a.recurs || b.recurs}; }

static bool is_fresh(Walk *w, const Expr *e) {
    if (expr_is_primitive(e, PRIM_HEAD) || expr_is_primitive(e, PRIM_TAIL))
        return is_fresh(w, *e->args.items);
    if (e->kind == EXPR_VAR)
        return SIDE_AT(w->locals, e->var)->fresh;
    if (expr_is_primitive(e, PRIM_MUL) || expr_is_primitive(e, PRIM_SHIFT_LEFT))
        return true;
    if (e->kind == EXPR_PRIMITIVE && (e->primitive->flags & PRIM_INTEGER))
        EACH (arg, e->args)
            if (is_fresh(w, arg))
                return true;
    return !e->literal_size && e->kind != EXPR_GLOBAL &&
           !(e->kind == EXPR_PRIMITIVE && (e->primitive->flags & (PRIM_INTEGER | PRIM_TEST)));
}

static void bind(Walk *w, Var *var, bool fresh) {
    *SIDE_AT(w->locals, var) = (Local){fresh && !range_is_small(var->range), w->calls};
}

static void note_use(Expr *e, void *context) {
    Walk *w = context;
    if (e->kind != EXPR_VAR)
        expr_visit_children(e, note_use, w);
    else if (is_fresh(w, e) && SIDE_AT(w->locals, e->var)->born_at < w->calls)
        PUSH(w->reloaded, e->var);
}

/* Whether one of these uses is of a variable that the rest does not need. */
static bool any_dies(Vars uses, Expr *rest) {
    Vars needed = uses.count ? expr_free_vars(rest) : (Vars){0};
    Table live = {0};
    EACH (var, needed)
        table_count(&live, var);
    EACH (var, uses)
        if (!table_counted(&live, var))
            return true;
    return false;
}

static Steps survey_step(Walk *w, Expr *e) {
    const Def *callee = expr_called_global(e);
    bool is_own = callee && callee->component == w->def->component;
    Steps steps = {may_be_call(e), is_call(e) && expr_weight(e, w->def) == WEIGHT_RECURSION};
    note_use(e, w);
    for (size_t i = 0; is_own && i < def_arity(callee); i++) {
        Local *parameter = SIDE_AT(w->locals, callee->body->lambda.params.items[i]);
        if (!parameter->fresh && is_fresh(w, e->args.items[i]))
            parameter->fresh = w->changed = true;
    }
    w->calls += steps.calls;
    w->recent = steps.calls ? w->reloaded.count : w->recent;
    return steps;
}

static Steps survey(Walk *w, Expr *e, bool in_tail);

static Steps survey_match(Walk *w, Expr *e, bool in_tail) {
    Steps steps = {0};
    size_t calls = w->calls, most = calls, recent = w->recent;
    note_use(e->match.subject, w);
    EACH (branch, e->match.branches) {
        EACH (field, branch->fields)
            bind(w, field, is_fresh(w, e->match.subject));
        steps = either(steps, survey(w, branch->body, in_tail));
        most = larger(most, w->calls);
        w->calls = calls;
        w->recent = recent;
    }
    w->calls = most;
    return steps;
}

/* The paths through a let's value meet at its body, and the jumps to a label at the label. */
static Steps survey_let(Walk *w, Expr *e, bool in_tail) {
    bool is_label = e->let.var->is_join;
    Expr *paths = is_label ? e->let.body : e->let.value;
    Expr *rest = is_label ? e->let.value->lambda.body : e->let.body;
    size_t from = w->recent;
    Steps before = survey(w, paths, is_label && in_tail);
    size_t to = w->reloaded.count;
    bind(w, e->let.var, !is_label && is_fresh(w, paths));
    Steps after = survey(w, rest, in_tail);
    if (before.calls && after.recurs && (paths->kind == EXPR_MATCH || paths->kind == EXPR_LET) &&
        any_dies(SLICE(w->reloaded, from, to), rest))
        *SIDE_AT(w->leaks, e->let.var) = true;
    return either(before, after);
}

static Steps survey(Walk *w, Expr *e, bool in_tail) {
    if (e->kind == EXPR_MATCH)
        return survey_match(w, e, in_tail);
    if (e->kind == EXPR_LET)
        return survey_let(w, e, in_tail);
    if (e->kind == EXPR_LAMBDA) {
        size_t calls = w->calls, recent = w->recent;
        survey(w, e->lambda.body, true);
        w->calls = calls;
        w->recent = recent;
    }
    Steps steps = survey_step(w, e);
    return in_tail ? (Steps){0} : steps;
}

static Expr *add_calls(Expr *e, void *context) {
    Walk *w = context;
    if (is_jump(e) && SIDE_FIND(w->leaks, e->callee->var))
        return expr_let(var_new(name_of("_")), through_call(expr_number(0)), e);
    expr_map_children(e, add_calls, w);
    if (e->kind == EXPR_LET && !e->let.var->is_join && SIDE_FIND(w->leaks, e->let.var))
        each_tail(&e->let.value, end_in_call, NULL);
    return e;
}

void clear_stale_slots(Program *program) {
    program_order(program);
    Components components = program_components(program);
    EACH (component, components) {
        Walk w = {.changed = component.items[0]->recursive};
        while (w.changed) {
            w.changed = false;
            EACH (def, component) {
                w.def = def;
                w.calls = w.recent = w.reloaded.count = 0;
                survey(&w, *def_code(def), true);
            }
        }
        EACH (def, component)
            if (w.leaks.table.count)
                def->body = add_calls(def->body, &w);
    }
}
