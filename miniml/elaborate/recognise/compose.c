/* Decimal printing and parsing are each written as two calls, with a list of digits between them:
 *
 *     string_of_uint (to_uint n)
 *     option_map of_uint (uint_of_string s)
 *     match uint_of_string s with Some d -> ... of_uint d ... | None -> ...
 *
 * Such a pair becomes a definition, which can then be recognised like any other. */
#include "miniml/elaborate/recognise/recogniser.h"
#include "miniml/ir/walk.h"

typedef struct {
    Recogniser *recogniser;
    Table *made;
} Composer;

static bool is_unary_call(const Expr *e) { return expr_called_global(e) && e->args.count == 1; }

static Expr *call(Def *def, Var *argument) {
    return expr_apply(expr_global(def), EXPRS(expr_var(argument)));
}

/* The function of one parameter that has this key, if it is an operation. */
static Def *operation_for(Composer *c, Name key, Name name, Var *param, Expr *code) {
    Def *def = table_get(c->made, key);
    if (!def) {
        Vars params = {0};
        PUSH(params, param);
        def = program_define(c->recogniser->program, name, expr_lambda(params, code));
        def->component = c->recogniser->program->defs.count;
        table_put(c->made, key, def);
    }
    return identify(c->recogniser, def).operation ? def : NULL;
}

static Expr *compose_calls(Composer *c, Expr *e) {
    Expr *inner = LAST(e->args), *mapped = e->args.count == 2 ? e->args.items[0] : NULL;
    Def *outer = e->callee->global;
    if (outer->builtin || !is_unary_call(inner) || e->args.count > 2 ||
        (mapped && mapped->kind != EXPR_GLOBAL))
        return e;
    Name key = name_format("%p %p %p", (void *)outer, mapped ? (void *)mapped->global : NULL,
                           (void *)inner->callee->global);
    Var *param = var_new(name_of("arg"));
    Expr *first = call(inner->callee->global, param);
    Exprs args = mapped ? EXPRS(expr_global(mapped->global), first) : EXPRS(first);
    Def *both = operation_for(c, key, outer->name, param, expr_apply(expr_global(outer), args));
    return both ? expr_apply(expr_global(both), inner->args) : e;
}

typedef struct {
    Var *field;
    Def *consumer;
    bool has_other_use;
} Consumption;

static bool consumes(const Consumption *c, const Expr *e) {
    return is_unary_call(e) && expr_is_var(e->args.items[0], c->field);
}

static void find_consumer(Expr *e, void *context) {
    Consumption *c = context;
    if (consumes(c, e) && (!c->consumer || c->consumer == e->callee->global))
        c->consumer = e->callee->global;
    else if (expr_is_var(e, c->field))
        c->has_other_use = true;
    else if (!c->has_other_use)
        expr_visit_children(e, find_consumer, c);
}

static Expr *skip_consumer(Expr *e, void *consumption) {
    return consumes(consumption, e) ? e->args.items[0]
                                    : expr_map_children(e, skip_consumer, consumption);
}

/* This keeps a long chain of matches from being searched at each link. */
static bool takes_string(const Def *def) {
    Type *type = def->type ? type_expand(def->type) : NULL;
    return type && type->kind == TYPE_ARROW && type_native(type->args.items[0]) == NATIVE_STRING;
}

static void compose_match(Composer *c, Expr *e) {
    Branch *some = e->match.branches.items[0];
    TypeDecl *option = some->constructor ? some->constructor->type : NULL;
    Def *producer = e->match.subject->callee->global;
    if (!option || option->constructors.count != 2 || some->fields.count != 1 ||
        producer->builtin || LAST(option->constructors)->arity || !takes_string(producer))
        return;
    Consumption use = {some->fields.items[0], NULL, false};
    find_consumer(some->body, &use);
    if (!use.consumer || use.has_other_use)
        return;
    Var *param = var_new(name_of("arg"));
    Vars digits = vars_new("digits", 1);
    Constructor *none = constructor_original(LAST(option->constructors));
    Expr *code = MATCH(
        call(producer, param),
        branch_new(some->constructor, digits,
                   expr_construct(some->constructor, EXPRS(call(use.consumer, digits.items[0])))),
        branch_new(none, (Vars){0}, expr_construct(none, (Exprs){0})));
    Name key = name_format("match %p %p", (void *)producer, (void *)use.consumer);
    Def *both = operation_for(c, key, producer->name, param, code);
    if (!both)
        return;
    e->match.subject->callee = expr_global(both);
    some->body = skip_consumer(some->body, &use);
}

static Expr *compose(Expr *e, void *composer) {
    expr_map_children(e, compose, composer);
    if (e->kind == EXPR_MATCH && is_unary_call(e->match.subject))
        compose_match(composer, e);
    return expr_called_global(e) ? compose_calls(composer, e) : e;
}

Expr *name_compositions(Recogniser *r, Table *made, Expr *e) {
    return compose(e, &(Composer){r, made});
}
