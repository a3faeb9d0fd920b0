#include "miniml/types/sites.h"

#include <string.h>

#include "miniml/link/directive.h"

static bool is_builtin(const Expr *e, const char *name) {
    return e->kind == EXPR_GLOBAL && e->global->builtin && strcmp(e->global->name, name) == 0;
}

Expr *builtin_call(Expr *e, const char *name) {
    while (e->kind == EXPR_CAST)
        e = e->cast;
    return e->kind == EXPR_APPLY && is_builtin(e->callee, name) ? e : NULL;
}

Expr *awaited_call(Expr *e) {
    return e->kind == EXPR_MATCH ? builtin_call(e->match.subject, "%Process.receive_fin") : NULL;
}

bool is_key_inspection(const Expr *e) { return is_builtin(e, "%Key.inspection"); }

bool is_receive(Expr *e) {
    return is_builtin(e, "%Process.derived") || is_builtin(e, "%Process.receive_fin") ||
           awaited_call(e);
}

size_t sending_arity(const Expr *e) {
    if (is_builtin(e, "%Process.to_term"))
        return 1;
    const Def *def = e->kind == EXPR_GLOBAL ? e->global : NULL;
    if (!def || !def->foreign || !def->type || def->foreign->text != name_of("erlang:'!'(%0, %1)"))
        return 0;
    Types parameters = {0};
    type_uncurry(def->type, &parameters);
    return parameters.count == 2 && LAST(parameters)->kind == TYPE_VAR ? 2 : 0;
}

bool is_site(Expr *e) { return is_receive(e) || is_key_inspection(e) || sending_arity(e); }

/* Any other vacant variable needs no converter, since the code never looks into its values. The
 * parameter of an opaque type, as of `pid`, stands for no value. */
unsigned type_gaps(Type *type) {
    type = type_expand(type);
    if (type->decl && type->decl->kind == DECL_ABSTRACT && !type->decl->builtin)
        return 0;
    unsigned gaps = type->kind == TYPE_UNKNOWN                ? GAP_UNKNOWN
                    : type->kind == TYPE_VAR && !type->vacant ? GAP_POLYMORPHIC
                                                              : 0;
    EACH (arg, type->args)
        gaps |= type->kind == TYPE_ARROW && type_expand(arg)->vacant ? GAP_ARITY : type_gaps(arg);
    return gaps;
}
