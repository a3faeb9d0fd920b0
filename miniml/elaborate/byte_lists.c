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
    SIDE_TABLE(Expr, Origin *) lists; /* the expressions that give some of a binary's bytes */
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

/* The places of the parts that give a let or a match its value. */
typedef VECTOR(Expr **) Results;

static Results results_of(Expr *e) {
    Results results = {0};
    if (e->kind == EXPR_LET)
        PUSH(results, &e->let.body);
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            PUSH(results, &branch->body);
    return results;
}

static Origin *origin_of(const Pass *pass, const Expr *e) {
    Origin **origin =
        e->kind == EXPR_VAR ? SIDE_FIND(pass->origins, e->var) : SIDE_FIND(pass->lists, e);
    return origin ? *origin : NULL;
}

static void use_as_list(const Pass *pass, Expr *e) {
    Origin *origin = origin_of(pass, e);
    if (origin && pass->depth > origin->depth && !calls(e, "%Binary.firstn", 2))
        origin->needs_list = true;
}

static Origin *survey_bytes(Pass *pass, Expr *e);

static void survey(Expr *e, void *pass) {
    survey_bytes(pass, e);
    use_as_list(pass, e);
}

/* A let or a match gives the bytes of one binary if all its results do, or are empty. */
static Origin *survey_results(Pass *pass, Results results) {
    Origin *common = NULL;
    bool agree = true;
    EACH (result, results) {
        Origin *origin = survey_bytes(pass, *result);
        agree &= origin ? !common || origin == common : expr_has_shape(*result, SHAPE_NIL);
        common = origin ? origin : common;
    }
    EACH (result, results)
        if (!agree)
            use_as_list(pass, *result);
    return agree ? common : NULL;
}

static Origin *survey_parts(Pass *pass, Expr *e) {
    if (is_cut(e) || calls(e, "%Binary.to_list", 1)) {
        survey(e->args.items[0], pass);
        return is_cut(e) ? survey_bytes(pass, LAST(e->args)) : NEW(Origin, .depth = pass->depth);
    }
    if (bound_bytes(e))
        *SIDE_AT(pass->origins, bound_bytes(e)) = NEW(Origin, .depth = pass->depth);
    Expr **list = consumed_list(e);
    Origin *consumed = list ? survey_bytes(pass, *list) : NULL;
    if (consumed && bound_list(e))
        *SIDE_AT(pass->origins, bound_list(e)) = consumed;
    if (!list && e->kind == EXPR_MATCH) {
        survey(e->match.subject, pass);
    } else if (!list) {
        bool suspends = e->kind == EXPR_LAMBDA || e->kind == EXPR_DELAY || e->kind == EXPR_ACTION;
        pass->depth += suspends;
        expr_visit_children(e, survey, pass);
        pass->depth -= suspends;
    }
    return survey_results(pass, results_of(e));
}

/* NULL unless e is some of the bytes of a binary. */
static Origin *survey_bytes(Pass *pass, Expr *e) {
    Origin *origin = survey_parts(pass, e);
    if (origin)
        *SIDE_AT(pass->lists, e) = origin;
    return origin_of(pass, e);
}

static bool stays_binary(const Pass *pass, const Expr *list) {
    Origin *origin = origin_of(pass, list);
    return origin && !origin->needs_list;
}

static Expr *rewrite(Expr *e, void *pass);
static Expr *rewrite_parts(Pass *pass, Expr *e, Rewriter *on_results);

static Expr *binary_of(Expr *list, void *pass) {
    if (list->kind == EXPR_VAR)
        return list;
    if (list->kind == EXPR_CONSTRUCT)
        return expr_bytes((Bytes){0});
    if (list->kind != EXPR_APPLY)
        return rewrite_parts(pass, list, binary_of);
    Expr *first = rewrite(list->args.items[0], pass);
    if (!is_cut(list))
        return expr_checked(NATIVE_BINARY, first);
    return call_helper(((Pass *)pass)->program, calls(list, "%Binary.firstn", 2) ? "take" : "drop",
                       EXPRS(expr_checked(NATIVE_NAT, first), binary_of(LAST(list->args), pass)));
}

static Expr *rewrite_parts(Pass *pass, Expr *e, Rewriter *on_results) {
    Results results = results_of(e);
    Expr **list = consumed_list(e);
    Expr *binary = list && stays_binary(pass, *list) ? binary_of(*list, pass) : NULL;
    if (!results.count && !binary)
        return expr_map_children(e, rewrite, pass);
    if (!results.count)
        return e->kind == EXPR_APPLY ? call_erlang("byte_size", EXPRS(binary)) : binary;
    EACH (result, results)
        *result = on_results(*result, pass);
    if (e->kind == EXPR_LET) {
        e->let.value = binary ? binary : rewrite(e->let.value, pass);
    } else if (binary) {
        e->match.subject = call_helper(pass->program, "uncons", EXPRS(binary));
        EACH (branch, e->match.branches)
            if (branch->constructor)
                branch->constructor = constructor_raw(SHAPE_TUPLE, NULL, branch->fields.count);
    } else {
        e->match.subject = rewrite(e->match.subject, pass);
    }
    if (!bound_bytes(e) || !stays_binary(pass, expr_var(bound_bytes(e))))
        return e;
    return expr_let(bound_bytes(e), expr_checked(NATIVE_BINARY, e->match.subject),
                    e->match.branches.items[0]->body);
}

static Expr *rewrite(Expr *e, void *pass) {
    return stays_binary(pass, e)
               ? call_helper(((Pass *)pass)->program, "list_of_binary", EXPRS(binary_of(e, pass)))
               : rewrite_parts(pass, e, rewrite);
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
