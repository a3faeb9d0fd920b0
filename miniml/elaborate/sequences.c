/* Turns chains of binds into straight code, for output that is to be read without the optimiser:
 *
 *     f p = bind (send p 1) (fun _ -> g p)
 *     becomes   f p = action (let _ = (erlang:send p 1) in run (g p))
 *
 * An action may be run many times, so nothing that takes work moves into one. */
#include "miniml/elaborate/native_test.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/walk.h"

/* Whether e calls a definition that does nothing but make an action. */
static bool calls_action(const Expr *e) {
    Def *def = e->kind == EXPR_GLOBAL ? e->global : expr_called_global(e);
    size_t given = e->kind == EXPR_APPLY ? e->args.count : 0;
    return def && given == def_arity(def) && (*def_code(def))->kind == EXPR_ACTION;
}

static bool is_combinator(const Expr *e) {
    const Def *def = e->kind == EXPR_GLOBAL ? e->global : expr_called_global(e);
    return calls_action(e) && (def->builtin || def->foreign) && !def->recursive;
}

static bool is_ready(const Expr *e) { return expr_is_atom(e) || e->kind == EXPR_LAMBDA; }

typedef struct {
    Var *param;
    Expr *arg;
    size_t uses;
    bool only_run;
} Hole;

static void inspect(Expr *e, void *context) {
    Hole *hole = context;
    hole->uses += expr_is_var(e, hole->param);
    hole->only_run |= e->kind == EXPR_RUN && expr_is_var(e->operand, hole->param);
    expr_visit_children(e, inspect, hole);
}

static Expr *fill(Expr *e, void *context) {
    Hole *hole = context;
    return expr_is_var(e, hole->param) ? hole->arg : expr_map_children(e, fill, hole);
}

static void forget_name(Var *var, void *unused) {
    (void)unused;
    var->is_temporary = true;
}

/* So that the names in the user's code are the ones that stay. */
static void forget_names(Expr *e, void *unused) {
    expr_visit_binders(e, forget_name, unused);
    expr_visit_children(e, forget_names, unused);
}

/* (fun x -> b) a  is  let x = a in b. */
static Expr *reduced(Expr *e) {
    Expr *lambda = e->kind == EXPR_APPLY && e->args.count == 1 ? e->callee : NULL;
    if (!lambda || lambda->kind != EXPR_LAMBDA || lambda->lambda.params.count != 1)
        return e;
    return expr_let(lambda->lambda.params.items[0], e->args.items[0], lambda->lambda.body);
}

/* The combinator's effects, on these arguments. A lambda goes to its only use. So does a process
 * that is run, as bind's first is before all else, if no other argument takes work. A builtin's
 * operands get their checks here, since no call is left for `checks` to find. */
static Expr *unfold(Expr *call) {
    Def *def = call->kind == EXPR_GLOBAL ? call->global : call->callee->global;
    Expr *copy = expr_clone(def->body), *code = def_arity(def) ? copy->lambda.body : copy;
    forget_names(copy, NULL);
    Block block = {0};
    VECTOR(Hole) holes = {0};
    size_t working = 0;
    Types types = {0};
    if (def->builtin && def->type)
        type_uncurry(def->type, &types);
    for (size_t i = 0; i < def_arity(def); i++) {
        Native native = i < types.count ? type_native(types.items[i]) : NATIVE_NONE;
        Expr *arg = expr_checked(native, call->args.items[i]);
        PUSH(holes, (Hole){.param = copy->lambda.params.items[i], .arg = arg});
        inspect(code, &LAST(holes));
        working += !is_ready(arg);
    }
    EACH (hole, holes) {
        if (hole.uses == 1 && (is_ready(hole.arg) || (hole.only_run && working == 1)))
            fill(code, &hole);
        else
            block_bind(&block, hole.param, hole.arg);
    }
    return block_finish(&block, code->operand);
}

static Expr *rewrite(Expr *e, void *unused);

/* The code that runs this process. */
static Expr *run(Expr *e) {
    if (is_combinator(e))
        return rewrite(unfold(e), NULL);
    e = reduced(e);
    if (e->kind == EXPR_LET) {
        e->let.value = rewrite(e->let.value, NULL);
        e->let.body = run(e->let.body);
    } else if (e->kind == EXPR_MATCH) {
        e->match.subject = rewrite(e->match.subject, NULL);
        EACH (branch, e->match.branches)
            branch->body = run(branch->body);
    } else if (e->kind == EXPR_ACTION) {
        return rewrite(e->operand, NULL);
    } else if (e->kind != EXPR_FAIL) {
        return expr_unary(EXPR_RUN, expr_map_children(e, rewrite, NULL));
    }
    return e;
}

static bool is_cheap(const Expr *e) {
    bool cheap = is_ready(e) || e->kind == EXPR_CONSTRUCT || calls_action(e);
    for (size_t i = 0; (e->kind == EXPR_CONSTRUCT || e->kind == EXPR_APPLY) && i < e->args.count;
         i++)
        cheap = cheap && is_cheap(e->args.items[i]);
    return cheap;
}

/* Whether e is a process that takes no work to make. */
static bool is_cheap_process(const Expr *e) {
    if (e->kind != EXPR_MATCH)
        return calls_action(e) && is_cheap(e);
    bool cheap = e->match.subject->kind == EXPR_VAR;
    EACH (branch, e->match.branches)
        cheap = cheap && is_cheap_process(branch->body);
    return cheap;
}

/* Binds the parts of a call that take work, in their order. */
static void hoist_work(Block *block, Expr *call) {
    for (size_t i = 0; call->kind == EXPR_APPLY && i < call->args.count; i++) {
        Expr **arg = &call->args.items[i];
        if (calls_action(*arg))
            hoist_work(block, *arg);
        else if (!is_cheap(*arg))
            *arg = block_bind(block, var_temporary(), rewrite(*arg, NULL));
    }
}

static Expr *rewrite(Expr *e, void *unused) {
    if (e->kind == EXPR_RUN)
        return run(e->operand);
    if (!calls_action(e) && !is_cheap_process(e))
        return expr_map_children(reduced(e), rewrite, unused);
    Block block = {0};
    hoist_work(&block, e);
    return block_finish(&block, expr_unary(EXPR_ACTION, run(e)));
}

void sequence_processes(Program *program) {
    EACH (def, program->defs)
        if (!def->builtin && !def->foreign)
            def->body = rewrite(def->body, NULL);
    program_order(program);
}
