/* Typed receives. prelude/process.sexp has the rest of the Process monad.
 *
 *     derived known                           becomes   accept, for the type inferred there
 *     match receive_fin m delay default with  becomes   match receive m delay with
 *     ...                                               {x} -> (match x with ...) | _ -> default
 *
 * `accept term` gives {Term}, converted, if the term is of the type, and the atom nomatch if not.
 */
#include "miniml/elaborate/border/crossing.h"
#include "miniml/elaborate/native_test.h"
#include "miniml/ir/walk.h"
#include "miniml/types/report.h"
#include "miniml/types/sites.h"

typedef struct {
    Crossing *crossing;
    Def *def;
    Defs receivers; /* the users of receive_fin */
} Builder;

/* In Coq's style the terms are the user's own names, which programs rely on. */
static void object_to_rival(Builder *b, const Constructor *own) {
    Name problem = name_format(
        "%s takes messages that hold a %s, and cannot tell it from a %s, since both have the tag "
        "%s; rename one, or choose its tag with Extract Inductive",
        diag_quote(b->def->name), diag_quote(decl_full_name(own->type)),
        diag_quote(decl_full_name(own->rival->type)), diag_quote(own->shape.tag));
    if (b->crossing->program->style != STYLE_COQ)
        diag_error(b->def->at, "%s", problem);
    diag_warning(b->def->at, "%s", problem);
}

static void object_to_rivals(Builder *b, Type *type) {
    Types parts = type_parts(type);
    Table seen = {0};
    EACH (part, parts)
        if (part->decl && table_count(&seen, part->decl) == 1)
            EACH (constructor, part->decl->constructors)
                if (constructor_original(constructor)->rival)
                    object_to_rival(b, constructor_original(constructor));
}

static Expr *derive(Builder *b, Type *type) {
    require_testable(b->crossing, b->def, type);
    Name key = type_key(type);
    Def *accept = key ? table_get(&b->crossing->acceptors, key) : NULL;
    if (accept)
        return expr_global(accept);
    object_to_rivals(b, type);
    if (b->crossing->program->style == STYLE_ELIXIR) /* senders need its structs */
        PUSH(b->crossing->program->header_types, type);
    Vars params = vars_new("term", 1);
    Var *message = var_new(name_of("message"));
    Expr *test = full_test(b->crossing, type, message);
    b->crossing->in_message = true;
    Expr *taken = convert_value(b->crossing, type_closed(type), INWARD, expr_var(message));
    b->crossing->in_message = false;
    Expr *body = expr_let(message, expr_view(expr_var(params.items[0])),
                          expr_if(test, expr_tuple(EXPRS(taken)), expr_atom("nomatch")));
    accept = program_define(b->crossing->program, name_format("accept %s", type_text(type)),
                            expr_lambda(params, body));
    if (key)
        table_put(&b->crossing->acceptors, key, accept);
    return expr_global(accept);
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

/* A variable inside a type may be one that nothing constrains, as in the type of None. */
static bool may_be_same(Type *a, Type *b) {
    TypeKind first = type_expand(a)->kind, second = type_expand(b)->kind;
    return may_agree(a, b) && ((first == TYPE_VAR) == (second == TYPE_VAR) ||
                               first == TYPE_UNKNOWN || second == TYPE_UNKNOWN);
}

/* Binds a message for `body`, or else gives the default. `args` are those of receive_fin. */
static Expr *await(Builder *b, Exprs args, Vars message, Expr *body) {
    Expr *delay = expr_checked(NATIVE_NAT, args.items[1]);
    return MATCH(call_helper(b->crossing->program, "receive", EXPRS(args.items[0], delay)),
                 branch_new(constructor_raw(SHAPE_TUPLE, NULL, 1), message, body),
                 branch_default(args.items[2]));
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
    if (result && may_be_same(fallback, result)) {
        if (may_be_same(fallback, type) && type_key(result) != type_key(type) &&
            type_key(result) != type_key(fallback))
            diag_error(call->at,
                       "the dump does not tell whether the default of receive_fin in %s is a "
                       "message or the result of the match; use receive_timeout",
                       diag_quote(b->def->name));
        return true;
    }
    if (!may_agree(fallback, type))
        diag_error(call->at,
                   "the default of receive_fin in %s has the type %s, which is neither that of the "
                   "match nor that of the message",
                   diag_quote(b->def->name), diag_quote(type_text(fallback)));
    return false;
}

static Expr *build(Expr *e, void *context);

static Exprs build_operands(Builder *b, Expr *call) {
    PUSH(b->receivers, b->def);
    EACH (arg, call->args)
        call->args.items[arg_index] = build(arg, b);
    return call->args;
}

/* e matches the result of `call`. A process receives when it runs, not when it is made. */
static Expr *build_around(Builder *b, Expr *e, Expr *call, Type *result) {
    Vars message = vars_new("message", 1);
    Exprs args = build_operands(b, call);
    e->match.subject = expr_var(message.items[0]);
    Expr *whole = await(b, args, message, expr_map_children(e, build, b));
    return type_process_result(result) ? expr_unary(EXPR_ACTION, expr_unary(EXPR_RUN, whole))
                                       : whole;
}

static Expr *build(Expr *e, void *context) {
    Builder *b = context;
    const Table *sites = &b->crossing->program->site_types;
    if (!is_receive(e) &&
        !(e->kind == EXPR_APPLY && !awaited_call(e->callee) && is_receive(e->callee)))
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
        return await(b, build_operands(b, e), message, expr_var(message.items[0]));
    }
    Expr *call = awaited_call(e);
    if (!call)
        diag_error(e->at, "%s must be given all its arguments", diag_quote(e->global->name + 1));
    return default_is_result(b, call, table_get(sites, e))
               ? build_around(b, e, call, table_get(sites, e))
               : expr_map_children(e, build, b);
}

Defs build_receives(Crossing *crossing) {
    Builder b = {.crossing = crossing};
    Defs defs = crossing->program->defs;
    EACH (def, defs) {
        b.def = def;
        def->body = build(def->body, &b);
    }
    return b.receivers;
}
