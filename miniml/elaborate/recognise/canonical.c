/* The canonical form of a definition, in which most ways of writing one function come out alike.
 * Lets and the callees that have no symbol are inlined, every call of the others has all its
 * arguments, and a wildcard becomes the constructors that it stands for.
 *
 *     double = let two = S (S O) in mul two      becomes      double x = mul (S (S O)) x
 *
 * What is left is variables, calls, lambdas, constructors and matches. */
#include "miniml/elaborate/recognise/recogniser.h"

/* No operation is larger than this, or uses a wider type that is not native. */
enum { MOST_STEPS = 6000, MOST_FIELDS = 2, MOST_CONSTRUCTORS = 17 };

typedef struct Scope {
    Var *var;
    Expr *value;
    struct Scope *outer;
} Scope;

typedef struct {
    Recogniser *recogniser;
    Def *def;
    size_t steps;
} Reducer;

static bool gave_up(const Reducer *r) { return r->steps > MOST_STEPS; }

static Expr *give_up(Reducer *r) {
    r->steps = MOST_STEPS + 1;
    return expr_erased();
}

static bool is_plausible(const Reducer *r, Constructor *constructor) {
    return constructor && constructor->type && !constructor->ambiguous &&
           !decl_is_lazy(constructor->type) &&
           (native_is_integer(role_of(r->recogniser, constructor)->type->native) ||
            (constructor->arity <= MOST_FIELDS &&
             constructor->type->constructors.count <= MOST_CONSTRUCTORS));
}

static Scope *bind(Scope *scope, Vars vars, Exprs values) {
    EACH (var, vars)
        scope = NEW(Scope, var, values.items[var_index], scope);
    return scope;
}

/* The canonical form of `e` applied to `args`, which are canonical already. */
static Expr *reduce(Reducer *r, Expr *e, Scope *scope, Exprs args);

static Exprs reduce_all(Reducer *r, Exprs exprs, Scope *scope) {
    Exprs reduced = {0};
    EACH (e, exprs)
        PUSH(reduced, reduce(r, e, scope, (Exprs){0}));
    return reduced;
}

static Expr *abstract(Vars params, Expr *body) {
    return params.count && body->kind == EXPR_LAMBDA
               ? expr_lambda(vars_join(params, body->lambda.params), body->lambda.body)
               : expr_lambda(params, body);
}

static Vars missing_params(size_t arity, Exprs args) {
    return vars_new("arg", arity - smaller(arity, args.count));
}

static size_t written_arity(const Def *def) {
    size_t arity = 0;
    for (const Expr *e = def->body; e->kind == EXPR_LAMBDA; e = e->lambda.body)
        arity += e->lambda.params.count;
    return arity;
}

static Expr *reduce_global(Reducer *r, Expr *e, Exprs args) {
    Def *def = e->global;
    size_t arity = written_arity(def);
    if (def->component != r->def->component) {
        Identity identity = identify(r->recogniser, def);
        if (!identity.symbol)
            return !def->recursive && canonical_form(r->recogniser, def).body
                       ? reduce(r, def->body, NULL, args)
                       : give_up(r);
        arity = identity.order.count;
    }
    Vars missing = missing_params(arity, args);
    if (!arity || args.count > arity)
        return give_up(r);
    return expr_lambda(missing, expr_apply(e, exprs_join(args, exprs_of_vars(missing))));
}

static Branch *branch_for(Branches branches, const Constructor *constructor) {
    EACH (branch, branches)
        if (branch->constructor == constructor)
            return branch;
    return branch_is_default(LAST(branches)) ? LAST(branches) : NULL;
}

static Expr *reduce_match(Reducer *r, Expr *e, Scope *scope, Exprs args) {
    Constructor *first = e->match.branches.items[0]->constructor;
    if (!is_plausible(r, first))
        return give_up(r);
    Expr *subject = reduce(r, e->match.subject, scope, (Exprs){0});
    Branches branches = {0};
    size_t listed = branch_is_default(LAST(e->match.branches));
    EACH (declared, first->type->constructors) {
        Constructor *constructor = constructor_original(declared);
        Branch *branch = branch_for(e->match.branches, constructor);
        if (!branch || !is_plausible(r, constructor) || gave_up(r))
            return give_up(r);
        listed += !branch_is_default(branch);
        Vars fields = vars_new("field", constructor->arity);
        Scope *inner = bind(scope, branch->fields, exprs_of_vars(fields));
        PUSH(branches, branch_new(constructor, fields, reduce(r, branch->body, inner, args)));
    }
    return listed == e->match.branches.count ? expr_match(subject, branches) : give_up(r);
}

static Expr *reduce(Reducer *r, Expr *e, Scope *scope, Exprs args) {
    if (++r->steps > MOST_STEPS)
        return give_up(r);
    switch (e->kind) {
    case EXPR_VAR:
        while (scope && scope->var != e->var)
            scope = scope->outer;
        e = scope ? scope->value : e;
        return e->kind == EXPR_LAMBDA && args.count ? reduce(r, e, NULL, args)
                                                    : expr_apply(e, args);
    case EXPR_GLOBAL: return reduce_global(r, e, args);
    case EXPR_APPLY:
        return reduce(r, e->callee, scope, exprs_join(reduce_all(r, e->args, scope), args));
    case EXPR_LAMBDA: {
        Vars params = e->lambda.params, missing = missing_params(params.count, args);
        args = exprs_join(args, exprs_of_vars(missing));
        return abstract(missing, reduce(r, e->lambda.body, bind(scope, params, args),
                                        SLICE(args, params.count, args.count)));
    }
    case EXPR_LET:
        scope = NEW(Scope, e->let.var, reduce(r, e->let.value, scope, (Exprs){0}), scope);
        return reduce(r, e->let.body, scope, args);
    case EXPR_CONSTRUCT:
        if (args.count || !is_plausible(r, e->constructor))
            return give_up(r);
        return NEW(Expr, .kind = EXPR_CONSTRUCT, .constructor = e->constructor,
                   .args = reduce_all(r, e->args, scope));
    case EXPR_MATCH: return reduce_match(r, e, scope, args);
    default: return give_up(r);
    }
}

Form canonical_form(Recogniser *recogniser, Def *def) {
    Form *known = SIDE_FIND(recogniser->forms, def), form = {0};
    if (known)
        return *known;
    Reducer r = {recogniser, def, 0};
    Expr *e = def->builtin ? give_up(&r) : reduce(&r, def->body, NULL, (Exprs){0});
    if (!gave_up(&r))
        form = e->kind == EXPR_LAMBDA ? (Form){e->lambda.params, e->lambda.body} : (Form){{0}, e};
    if (def->recursive && form.params.count != written_arity(def))
        form.body = NULL;
    return *SIDE_AT(recogniser->forms, def) = form;
}

bool form_is_wrapper(Form form) {
    if (!expr_called_global(form.body) || form.body->args.count != form.params.count)
        return false;
    EACH (param, form.params) {
        bool passed = false;
        EACH (arg, form.body->args)
            passed |= expr_is_var(arg, param);
        if (!passed)
            return false;
    }
    return true;
}
