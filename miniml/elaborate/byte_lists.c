/* Keeps the bytes of a binary in it for as long as the code only takes them apart, so that a
 * decoder which matches on them takes linear time:
 *
 *     match b with of_list (x :: rest) -> f x (of_list (skipn 2 rest))
 *     becomes   match uncons b with {x, rest} -> f x (drop 2 rest)
 *
 * A variable for such a list holds a binary instead, and any other use of it converts that to a
 * list. If such a use is inside a lambda, which may run many times, the code is left as written, so
 * that the list is made only once. That is no gain for `firstn`, which copies each time anyway. */
#include "miniml/elaborate/native_test.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/types/sites.h"

/* A place where a binary is seen as a list. */
typedef struct {
    size_t depth; /* of functions */
    bool needs_list;
} Origin;

typedef struct {
    Program *program;
    SIDE_TABLE(Var, Origin *) origins;
    SIDE_TABLE(Expr, Origin) conversions; /* the calls of to_list */
    size_t depth;
} Pass;

static bool calls(Expr *e, const char *builtin, size_t arity) {
    return builtin_call(e, builtin) == e && e->args.count == arity;
}

static bool is_cut(Expr *e) {
    return calls(e, "%Binary.firstn", 2) || calls(e, "%Binary.skipn", 2);
}

static bool is_of_list(const Constructor *constructor) {
    return constructor && constructor->type && constructor->type->native == NATIVE_BINARY;
}

static Branch *branch_of_shape(Expr *match, ShapeKind kind) {
    EACH (branch, match->match.branches)
        if (branch->constructor && branch->constructor->shape.kind == kind)
            return branch;
    return NULL;
}

/* The place of the list that e consumes in a way that a binary allows too; NULL if there is none.
 */
static Expr **consumed_list(Expr *e) {
    if ((e->kind == EXPR_CONSTRUCT && is_of_list(e->constructor)) || calls(e, "%List.length", 1))
        return &e->args.items[0];
    if (e->kind == EXPR_MATCH && (branch_of_shape(e, SHAPE_CONS) || branch_of_shape(e, SHAPE_NIL)))
        return &e->match.subject;
    return e->kind == EXPR_LET ? &e->let.value : NULL;
}

/* The variable in which e binds that list, or its tail. */
static Var *bound_list(Expr *e) {
    Branch *cons = e->kind == EXPR_MATCH ? branch_of_shape(e, SHAPE_CONS) : NULL;
    return cons ? LAST(cons->fields) : e->kind == EXPR_LET ? e->let.var : NULL;
}

static Var *bound_bytes(Expr *e) {
    Branch *first = e->kind == EXPR_MATCH ? e->match.branches.items[0] : NULL;
    return first && is_of_list(first->constructor) ? first->fields.items[0] : NULL;
}

/* NULL unless e is some of the bytes of a binary. */
static Origin *origin_of(Pass *pass, Expr *e) {
    if (is_cut(e))
        return origin_of(pass, LAST(e->args));
    if (calls(e, "%Binary.to_list", 1)) {
        if (!SIDE_FIND(pass->conversions, e))
            SIDE_AT(pass->conversions, e)->depth = pass->depth;
        return SIDE_FIND(pass->conversions, e);
    }
    Origin **origin = e->kind == EXPR_VAR ? SIDE_FIND(pass->origins, e->var) : NULL;
    return origin ? *origin : NULL;
}

static void survey(Expr *e, void *context);

static void survey_operands(Pass *pass, Expr *list) {
    if (list->kind == EXPR_VAR)
        return;
    survey(list->args.items[0], pass);
    if (is_cut(list))
        survey_operands(pass, LAST(list->args));
}

static void survey(Expr *e, void *context) {
    Pass *pass = context;
    Origin *origin = origin_of(pass, e);
    if (origin) {
        origin->needs_list |= pass->depth > origin->depth && !calls(e, "%Binary.firstn", 2);
        survey_operands(pass, e);
        return;
    }
    if (bound_bytes(e))
        *SIDE_AT(pass->origins, bound_bytes(e)) = NEW(Origin, .depth = pass->depth);
    Expr **place = consumed_list(e), *list = place ? *place : NULL;
    origin = list ? origin_of(pass, list) : NULL;
    if (origin) {
        survey_operands(pass, list);
        if (bound_list(e))
            *SIDE_AT(pass->origins, bound_list(e)) = origin;
        *place = expr_erased();
    }
    bool suspends = e->kind == EXPR_LAMBDA || e->kind == EXPR_DELAY || e->kind == EXPR_ACTION;
    pass->depth += suspends;
    expr_visit_children(e, survey, pass);
    pass->depth -= suspends;
    if (origin)
        *place = list;
}

static bool stays_binary(Pass *pass, Expr *list) {
    Origin *origin = origin_of(pass, list);
    return origin && !origin->needs_list;
}

static Expr *rewrite(Expr *e, void *context);

static Expr *binary_of(Pass *pass, Expr *list) {
    if (list->kind == EXPR_VAR)
        return list;
    Expr *first = rewrite(list->args.items[0], pass);
    if (!is_cut(list))
        return expr_checked(NATIVE_BINARY, first);
    return call_helper(pass->program, calls(list, "%Binary.firstn", 2) ? "take" : "drop",
                       EXPRS(expr_checked(NATIVE_NAT, first), binary_of(pass, LAST(list->args))));
}

static Expr *rewrite(Expr *e, void *context) {
    Pass *pass = context;
    if (stays_binary(pass, e))
        return call_helper(pass->program, "list_of_binary", EXPRS(binary_of(pass, e)));
    if (bound_bytes(e) && stays_binary(pass, expr_var(bound_bytes(e))))
        return expr_let(bound_bytes(e),
                        expr_checked(NATIVE_BINARY, rewrite(e->match.subject, pass)),
                        rewrite(e->match.branches.items[0]->body, pass));
    Expr **place = consumed_list(e);
    if (!place || !stays_binary(pass, *place))
        return expr_map_children(e, rewrite, pass);
    Expr *binary = binary_of(pass, *place);
    if (e->kind == EXPR_CONSTRUCT)
        return binary;
    if (e->kind == EXPR_APPLY)
        return call_erlang("byte_size", EXPRS(binary));
    *place = expr_erased();
    expr_map_children(e, rewrite, pass);
    *place = e->kind == EXPR_LET ? binary : call_helper(pass->program, "uncons", EXPRS(binary));
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            if (branch->constructor)
                branch->constructor = constructor_raw(SHAPE_TUPLE, NULL, branch->fields.count);
    return e;
}

void keep_bytes_in_binaries(Program *program) {
    Pass pass = {.program = program};
    if (!program_builtin(program, "%binary")->mentioned)
        return;
    EACH (def, program->defs) {
        if (def->builtin)
            continue;
        survey(def->body, &pass);
        def->body = rewrite(def->body, &pass);
    }
}
