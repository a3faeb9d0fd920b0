/* A map checks a key by comparing it with itself, but no comparison needs to look at a part that
 * has only one value, or that the others determine. The proofs that say so are erased, and so any
 * type may have such a part. An order that is made from an injection therefore tests a key that
 * ties:
 *
 *     inspection    becomes   fun key order -> match order with
 *                             | Eq -> if key is of the type inferred there then order
 *                             | _ -> order */
#include "miniml/elaborate/border/crossing.h"
#include "miniml/ir/walk.h"
#include "miniml/types/sites.h"

/* Whether a value that Coq code has built may have a term that its type's test refuses. */
static bool has_other_terms(Type *type) {
    Types parts = type_parts(type);
    EACH (part, parts)
        if (part->decl &&
            (part->decl->alike.count || (part->decl->has_integers && !part->decl->builtin)))
            return true;
    return false;
}

static Expr *build(Expr *e, void *context) {
    Crossing *crossing = context;
    Type *site = is_key_inspection(e) ? table_get(&crossing->program->site_types, e) : NULL;
    if (!site || site->kind != TYPE_ARROW || has_other_terms(site->args.items[0]))
        return expr_map_children(e, build, crossing);
    Var *key = var_new(name_of("key")), *order = var_new(name_of("order"));
    Vars params = {0};
    PUSH(params, key);
    PUSH(params, order);
    Expr *test = full_test(crossing, site->args.items[0], key);
    Expr *tested = expr_if(test, expr_var(order), expr_fail(FAIL_BAD_VALUE, NULL));
    Constructor *tie = program_builtin(crossing->program, "%comparison")->constructors.items[0];
    return expr_lambda(params, MATCH(expr_var(order),
                                     branch_new(constructor_original(tie), (Vars){0}, tested),
                                     branch_default(expr_var(order))));
}

void build_key_inspections(Crossing *crossing) {
    Defs defs = crossing->program->defs;
    EACH (def, defs)
        def->body = build(def->body, crossing);
}
