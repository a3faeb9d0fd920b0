/* Typed receives. prelude/process.sexp has the rest of the Process monad.
 *
 *     derived known                           becomes   {Test, Take} for the type inferred there
 *     match receive_fin m delay default with  becomes   match Take delay with
 *     ...                                               {x} -> (match x with ...) | _ -> default */
#include "miniml/elaborate/border/receive.h"

#include "miniml/elaborate/border/crossing.h"
#include "miniml/ir/walk.h"
#include "miniml/types/report.h"
#include "miniml/types/sites.h"

static const Primitive receive_checked = {RUNTIME_HELPER("$receive_checked", 3),
                                          .flags = PRIM_EFFECT};

typedef struct {
    Crossing *crossing;
    Def *def;
    Table impure; /* the definitions that reach a receive_fin, whose type hides its effect */
} Builder;

static Expr *test_function(Builder *b, Type *type) {
    Vars params = vars_new("message", 1);
    return expr_exact_lambda(params, full_test(b->crossing, b->def, type, params.items[0]));
}

static Expr *take_function(Builder *b, Type *type) {
    Vars message = vars_new("message", 1), timeout = vars_new("timeout", 1);
    Receive *receive =
        NEW(Receive, .primitive = {RUNTIME_HELPER(RECEIVE_HELPER, 2), .flags = PRIM_EFFECT},
            .complete = true);
    receive->guard = expr_lambda(message, guard_test(type, message.items[0], &receive->complete));
    Expr *limit = expr_var(timeout.items[0]);
    if (receive->complete)
        return expr_lambda(timeout,
                           expr_primitive(&receive->primitive, EXPRS(limit, expr_erased())));
    Vars params = vars_new("arg", 2);
    Expr *take =
        expr_exact_lambda(params, expr_primitive(&receive->primitive, exprs_of_vars(params)));
    return expr_lambda(
        timeout, expr_primitive(&receive_checked, EXPRS(take, test_function(b, type), limit)));
}

static Expr *derive(Builder *b, Type *type) {
    Program *program = b->crossing->program;
    Expr *test = test_function(b, type); /* which refuses a type that has no key */
    Def *take = table_get(&b->crossing->receivers, type_key(type));
    program->has_effects = true;
    if (!take) {
        take = program_define(program, name_format("receive %s", type_text(type)), NULL);
        take->body = take_function(b, type);
        table_put(&b->crossing->receivers, type_key(type), take);
    }
    return expr_tuple(EXPRS(test, expr_global(take)));
}

/* Whether some value could have both types. */
static bool may_agree(Type *a, Type *b) {
    a = type_expand(a);
    b = type_expand(b);
    if (a->kind != TYPE_NAMED && a->kind != TYPE_ARROW)
        return true;
    if (b->kind != TYPE_NAMED && b->kind != TYPE_ARROW)
        return true;
    bool agree = a->decl == b->decl && a->args.count == b->args.count;
    EACH (arg, a->args)
        agree = agree && may_agree(arg, b->args.items[arg_index]);
    return agree;
}

static Expr *match_tuple(Expr *subject, Vars fields, Expr *body, Expr *otherwise) {
    Branches branches = {0};
    PUSH(branches, branch_new(constructor_raw(SHAPE_TUPLE, NULL, fields.count), fields, body));
    if (otherwise)
        PUSH(branches, branch_default(otherwise));
    return expr_match(subject, branches);
}

/* Binds a message for `body`, or else gives the default. `args` are those of receive_fin. */
static Expr *await(Exprs args, Vars message, Expr *body) {
    Vars parts = vars_new("take", 2);
    Expr *taken = expr_apply(expr_var(parts.items[1]), EXPRS(args.items[1]));
    return match_tuple(args.items[0], parts, match_tuple(taken, message, body, args.items[2]),
                       NULL);
}

/* Coq does not constrain the default's type. Is it that of the `result`, and not of a message? */
static bool default_is_result(Builder *b, Expr *call, Type *result) {
    Type *type = table_get(&b->crossing->program->site_types, call->callee), *fallback = NULL;
    for (size_t i = 0; i < call->args.count && type->kind == TYPE_ARROW; i++) {
        fallback = type->args.items[0];
        type = type->args.items[1];
    }
    if (call->args.count != 3 || !fallback)
        diag_error(call->at, "write `match receive_fin delay default with ... end`");
    if (result && may_agree(fallback, result))
        return true;
    if (!may_agree(fallback, type))
        diag_error(call->at,
                   "the default of receive_fin in %s has the type %s, which is neither that of the "
                   "match nor that of the message",
                   diag_quote(b->def->name), diag_quote(type_text(fallback)));
    return false;
}

static Expr *build(Expr *e, void *context);

static Exprs build_operands(Builder *b, Expr *call) {
    table_put(&b->impure, b->def, b->def);
    EACH (arg, call->args)
        call->args.items[arg_index] = build(arg, b);
    return call->args;
}

/* e matches the result of `call`. A process receives when it runs, not when it is made. */
static Expr *build_around(Builder *b, Expr *e, Expr *call, Type *result) {
    Vars message = vars_new("message", 1), token = vars_new("token", !!type_process_result(result));
    Exprs args = build_operands(b, call);
    e->match.subject = expr_var(message.items[0]);
    Expr *whole = await(args, message, expr_map_children(e, build, b));
    return expr_lambda(token, expr_apply(whole, exprs_of_vars(token)));
}

static Expr *build(Expr *e, void *context) {
    Builder *b = context;
    const Table *sites = &b->crossing->program->site_types;
    if (!is_site(e) && !(e->kind == EXPR_APPLY && !awaited_call(e->callee) && is_site(e->callee)))
        return expr_map_children(e, build, b);
    if (!b->crossing->program->typed)
        diag_error(e->at, "a receive needs its type, which a Scheme dump lacks; extract to JSON");
    if (builtin_call(e, "%Process.derived")) {
        Type *message = type_uncurry(table_get(sites, e->callee), &(Types){0});
        return derive(b, message->args.count ? message->args.items[0] : type_new(TYPE_UNKNOWN));
    }
    if (builtin_call(e, "%Process.receive_fin")) {
        Vars message = vars_new("message", 1);
        default_is_result(b, e, NULL);
        return await(build_operands(b, e), message, expr_var(message.items[0]));
    }
    Expr *call = awaited_call(e);
    if (!call)
        diag_error(e->at, "%s must be given all its arguments", diag_quote(e->global->name + 1));
    return default_is_result(b, call, table_get(sites, e))
               ? build_around(b, e, call, table_get(sites, e))
               : expr_map_children(e, build, b);
}

static void find_constants(Builder *b, Defs component) {
    bool impure = false;
    EACH (def, component) {
        Defs used = expr_globals(def->body);
        PUSH(used, def);
        EACH (other, used)
            impure |= table_get(&b->impure, other) != NULL;
    }
    EACH (def, component) {
        def->constant = !impure;
        if (impure)
            table_put(&b->impure, def, def);
    }
}

void build_receives(Crossing *crossing) {
    Builder b = {.crossing = crossing};
    Program *program = crossing->program;
    Defs defs = program->defs;
    Components components = program_components(program);
    EACH (def, defs) {
        b.def = def;
        def->body = build(def->body, &b);
        if (def->name == name_of("%Process.to_term"))
            note_crossing(crossing, type_new(TYPE_UNKNOWN), OUTWARD, true);
    }
    EACH (component, components)
        find_constants(&b, component);
}
