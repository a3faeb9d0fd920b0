/* `send` and `to_term` are polymorphic, so their own types show no functions to wrap. This takes
 * the type that is inferred at each use instead:
 *
 *     send    becomes   fun pid message -> send pid (convert message) */
#include "miniml/elaborate/border/crossing.h"
#include "miniml/ir/walk.h"
#include "miniml/types/sites.h"

/* A wrapper that is made for half of a type would be taken for one that fits the whole. The
 * parameter of an opaque type, as of `pid`, stands for no value. */
static bool is_known(Type *type) {
    type = type_expand(type);
    if (type->decl && type->decl->kind == DECL_ABSTRACT && !type->decl->builtin)
        return true;
    EACH (arg, type->args)
        if (!is_known(arg))
            return false;
    return type->kind != TYPE_VAR && type->kind != TYPE_UNKNOWN;
}

static Expr *convert_sent(Expr *e, void *context) {
    Crossing *crossing = context;
    Vars params = vars_new("arg", sending_arity(e));
    if (!params.count)
        return expr_map_children(e, convert_sent, crossing);
    Type *site = table_get(&crossing->program->site_types, e);
    for (size_t i = 1; i < params.count && site->kind == TYPE_ARROW; i++)
        site = site->args.items[1];
    if (site->kind != TYPE_ARROW || !is_known(site->args.items[0]))
        return e;
    Exprs args = exprs_of_vars(params);
    Expr *value = LAST(args);
    LAST(args) = convert_value(crossing, type_closed(site->args.items[0]), OUTWARD, value);
    return LAST(args) == value ? e : expr_lambda(params, expr_apply(e, args));
}

void convert_sent_values(Crossing *crossing) {
    Defs defs = crossing->program->defs;
    EACH (def, defs)
        if (crossing->program->typed && !def->builtin)
            def->body = convert_sent(def->body, crossing);
}
