/* A map checks a key by comparing it with itself, but no comparison needs to look at a part that
 * has only one value. So the order on a type that has such a part tests the key:
 *
 *     inspection    becomes   fun key order -> if key is of the type inferred there then order */
#include "miniml/elaborate/border/crossing.h"
#include "miniml/ir/walk.h"
#include "miniml/types/sites.h"

static bool has_fixed_part(Type *type) {
    Types parts = type_parts(type);
    EACH (part, parts)
        if (part->decl && part->decl->constructors.count == 1 &&
            !part->decl->constructors.items[0]->arity)
            return true;
    return false;
}

static Expr *build(Expr *e, void *context) {
    Crossing *crossing = context;
    Type *site = is_key_inspection(e) ? table_get(&crossing->program->site_types, e) : NULL;
    if (!site || site->kind != TYPE_ARROW || !has_fixed_part(site->args.items[0]))
        return expr_map_children(e, build, crossing);
    Var *key = var_new(name_of("key")), *order = var_new(name_of("order"));
    Vars params = {0};
    PUSH(params, key);
    PUSH(params, order);
    Expr *test = full_test(crossing, site->args.items[0], key);
    return expr_lambda(params, expr_if(test, expr_var(order), expr_fail(FAIL_BAD_VALUE, NULL)));
}

void build_key_inspections(Crossing *crossing) {
    Defs defs = crossing->program->defs;
    EACH (def, defs)
        def->body = build(def->body, crossing);
}
