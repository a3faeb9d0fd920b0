#include "miniml/types/sites.h"

#include <string.h>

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

bool is_site(Expr *e) { return is_receive(e) || is_key_inspection(e); }
