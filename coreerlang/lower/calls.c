/* Removes currying. A known function is called with exactly its arguments: too few make a closure,
 * and too many go to the result. An unknown one is asked for its arity first:
 *
 *     f a b   becomes   if is_function(f, 2) then f(a, b) else '$apply2'(f, a, b)
 *
 * Where the code is to mirror Coq's, '$apply2' asks, so that the call is written once.
 *
 * A definition that is used as a value gets wrapped in a fun, since bare ones can crash erlc. */
#include "coreerlang/lower/closures.h"
#include "coreerlang/lower/passes.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

enum {
    MOST_ADAPTED = 8,           /* calls with more arguments adapt through a list */
    MOST_MISSING_ARGUMENTS = 3, /* and so do those that lack more than this */
};

static const Primitive apply_to_list = {RUNTIME_HELPER("$apply", 2)},
                       run_on_list = {RUNTIME_HELPER("$apply", 2), .flags = PRIM_EFFECT};

typedef struct {
    Program *program;
    Closures *closures;
    Table lambdas;                      /* of the variables that are bound to one */
    bool runs;                          /* the application at hand may have an effect */
    Def *adapters[2][MOST_ADAPTED + 1]; /* by that, and the number of arguments */
} Calls;

static Expr *call_unknown(Calls *c, Expr *callee, Exprs args);

static Expr *has_arity(Expr *callee, size_t arity) {
    return PRIMITIVE(PRIM_HAS_ARITY, callee, expr_number((long)arity));
}

static Expr *if_test(Expr *test, Expr *yes, Expr *no) {
    Var *outcome = var_temporary();
    return expr_let(outcome, test, expr_if(expr_var(outcome), yes, no));
}

/* Passes the remaining arguments to the call's result. */
static Expr *call_then(Calls *c, Expr *call, Exprs rest) {
    if (!rest.count)
        return call;
    Var *result = vars_new("function", 1).items[0];
    return expr_let(result, call, call_unknown(c, expr_var(result), rest));
}

static Expr *call_known(Calls *c, Expr *callee, size_t arity, Exprs args) {
    if (args.count >= arity)
        return call_then(c,
                         expr_call(callee, exprs_join(SLICE(args, 0, arity), (Exprs){0}), c->runs),
                         SLICE(args, arity, args.count));
    size_t missing = arity - args.count;
    Vars params = vars_new("arg", smaller(missing, MOST_FUN_PARAMETERS));
    return expr_lambda(params,
                       call_known(c, callee, arity, exprs_join(args, exprs_of_vars(params))));
}

static Expr *call_through_list(const Calls *c, Expr *callee, Exprs args) {
    return normalise(
        expr_primitive(c->runs ? &run_on_list : &apply_to_list, EXPRS(callee, expr_list(args))));
}

static Expr *call_adapting(Calls *c, Expr *callee, Exprs args) {
    if (args.count > MOST_ADAPTED)
        return call_through_list(c, callee, args);
    Def **adapter = &c->adapters[c->runs][args.count];
    if (!*adapter) {
        *adapter = program_define(
            c->program, name_format("$%s%u", c->runs ? "run" : "apply", args.count), NULL);
        Vars function = vars_new("function", 1), params = vars_new("arg", args.count);
        Expr *f = expr_var(function.items[0]);
        (*adapter)->body = expr_lambda(vars_join(function, params), expr_erased());
        Expr *body = call_through_list(c, f, exprs_of_vars(params));
        for (size_t arity = args.count + MOST_MISSING_ARGUMENTS; arity > 0; arity--)
            if (arity != args.count)
                body = if_test(has_arity(f, arity), call_known(c, f, arity, exprs_of_vars(params)),
                               body);
        if (c->program->mirrors_coq)
            body = if_test(has_arity(f, args.count), expr_call(f, exprs_of_vars(params), c->runs),
                           body);
        (*adapter)->body->lambda.body = body;
    }
    return expr_apply(expr_global(*adapter), exprs_join(EXPRS(callee), args));
}

static Expr *call_unknown(Calls *c, Expr *callee, Exprs args) {
    if (callee->literal_size)
        return callee->kind == EXPR_ERASED ? callee : expr_fail(FAIL_ABSURD, NULL);
    size_t count = smaller(args.count, MOST_FUN_PARAMETERS);
    Exprs now = exprs_join(SLICE(args, 0, count), (Exprs){0});
    Expr *call = expr_call(callee, now, c->runs);
    if (count > 1 || !now.items[0]->forces) /* a thunk always has arity 1 */
        call = c->program->mirrors_coq
                   ? call_adapting(c, callee, now)
                   : if_test(has_arity(callee, count), call, call_adapting(c, callee, now));
    return call_then(c, call, SLICE(args, count, args.count));
}

static size_t known_arity(const Calls *c, const Expr *callee) {
    if (callee->kind == EXPR_GLOBAL)
        return def_arity(callee->global);
    Expr *lambda = callee->kind == EXPR_VAR ? table_get(&c->lambdas, callee->var) : NULL;
    if (lambda)
        return lambda->lambda.params.count;
    return callee->kind == EXPR_VAR ? closure_arity(c->closures, callee->var) : 0;
}

static Expr *saturate(Expr *e, void *context) {
    Calls *c = context;
    if (e->kind == EXPR_GLOBAL && def_arity(e->global))
        return call_known(c, e, def_arity(e->global), (Exprs){0});
    if (e->kind == EXPR_LET) {
        e->let.value = saturate(e->let.value, c);
        if (e->let.value->kind == EXPR_LAMBDA)
            table_put(&c->lambdas, e->let.var, e->let.value);
        e->let.body = saturate(e->let.body, c);
        return e;
    }
    if (e->kind == EXPR_LAMBDA || e->literal_size)
        return expr_map_children(e, saturate, c);
    /* Operands that are functions are bound to closures first. */
    Exprs operands = e->kind == EXPR_MATCH ? (Exprs){&e->match.subject, 1, 0}
                     : e->kind >= EXPR_CONSTRUCT && e->kind <= EXPR_APPLY ? e->args
                                                                          : (Exprs){0};
    Block block = {0};
    EACH (operand, operands)
        if (operand->kind == EXPR_GLOBAL)
            operands.items[operand_index] = block_bind(
                &block, vars_new(operand->global->name, 1).items[0], saturate(operand, c));
    if (e->kind != EXPR_APPLY)
        return block_finish(&block, expr_map_children(e, saturate, c));
    size_t arity = known_arity(c, e->callee);
    c->runs = e->runs;
    Expr *call =
        arity ? call_known(c, e->callee, arity, e->args) : call_unknown(c, e->callee, e->args);
    call->at = e->at;
    return block_finish(&block, call);
}

void saturate_calls(Program *program) {
    Calls calls = {.program = program, .closures = analyse_closures(program)};
    Defs defs = program->defs;
    EACH (def, defs)
        def->body = saturate(def->body, &calls);
    program_order(program);
}
