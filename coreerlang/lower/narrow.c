/* Keeps single nodes within the VM's limits on parameters and fields.
 *
 *   - A function with too many parameters takes some, and returns a function that takes the rest.
 *     Calls are curried, so its callers need not change.
 *   - An export with too many parameters takes them all in one list.
 *   - A tuple with too many fields is built as a list, and converted by list_to_tuple. */
#include "coreerlang/lower/passes.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

static Expr *in_instalments(Vars params, Expr *body) {
    size_t now = smaller(params.count, MOST_FUN_PARAMETERS);
    if (!now)
        return body;
    return expr_exact_lambda(SLICE(params, 0, now),
                             in_instalments(SLICE(params, now, params.count), body));
}

static Expr *narrow(Expr *e, void *unused) {
    expr_map_children(e, narrow, unused);
    if (e->kind == EXPR_LAMBDA && e->lambda.params.count > MOST_FUN_PARAMETERS)
        return in_instalments(e->lambda.params, e->lambda.body);
    if (e->kind != EXPR_CONSTRUCT || e->literal_size || e->args.count <= MOST_FIELDS)
        return e;
    Shape shape = e->constructor->shape;
    return PRIMITIVE(
        PRIM_LIST_TO_TUPLE,
        expr_list(shape.tag ? exprs_join(EXPRS(expr_atom(shape.tag)), e->args) : e->args));
}

static Expr *taking_one_list(Vars params, Expr *body) {
    Vars list = vars_new("arguments", 1);
    return expr_lambda(
        list, MATCH(PRIMITIVE(PRIM_LIST_TO_TUPLE, expr_var(list.items[0])),
                    branch_new(constructor_raw(SHAPE_TUPLE, NULL, params.count), params, body),
                    branch_default(expr_fail(FAIL_BADARG, NULL))));
}

void narrow_program(Program *program) {
    EACH (def, program->defs) {
        size_t arity = def_arity(def);
        if (def->export_name && arity > MOST_PARAMETERS)
            def->body = taking_one_list(def->body->lambda.params, def->body->lambda.body);
        if (def_arity(def) && def_arity(def) <= MOST_PARAMETERS)
            expr_map_children(def->body, narrow, NULL);
        else
            def->body = narrow(def->body, NULL);
        if (def_arity(def))
            def->body->lambda.exact = true;
        def->body = normalise(def->body);
    }
}
