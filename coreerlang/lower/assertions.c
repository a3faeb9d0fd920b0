/* Turns each check on a value from Erlang into ordinary tests:
 *
 *     let n = check nat x in body    becomes    if is_integer x and 0 <= x then let n = x in body
 *
 * It also removes what only the optimiser needed. A view is replaced by its operand. A default
 * branch that only fails is dropped, since the printer ends every case with one; but code that is
 * to mirror Coq's keeps it, to be printed as the last clause of the function. */
#include "coreerlang/lower/passes.h"
#include "miniml/elaborate/native_test.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

static Expr *after_check(Expr *check, Expr *body) {
    Expr *failure = expr_fail(FAIL_BAD_VALUE, NULL);
    failure->at = check->at;
    return expr_if_native(check_native(check), check->args.items[0], body, failure);
}

typedef struct {
    bool keeps_defaults, changed;
} Pass;

static Expr *spell_out(Expr *e, void *context) {
    Pass *pass = context;
    if (e->kind == EXPR_LET && expr_is_primitive(e->let.value, PRIM_CHECK)) {
        Expr *check = e->let.value;
        e->let.value = check->args.items[0];
        e->let.body = spell_out(e->let.body, pass);
        pass->changed = true;
        return after_check(check, e);
    }
    if (expr_is_primitive(e, PRIM_CHECK)) {
        pass->changed = true;
        return after_check(e, e->args.items[0]);
    }
    if (expr_is_primitive(e, PRIM_VIEW))
        return e->args.items[0];
    if (e->kind == EXPR_MATCH && e->match.branches.count > 2 && !pass->keeps_defaults) {
        Branch *last = LAST(e->match.branches);
        e->match.branches.count -=
            branch_is_default(last) && expr_is_failure(last->body, FAIL_BAD_VALUE);
    }
    return expr_map_children(e, spell_out, pass);
}

void spell_out_checks(Program *program) {
    EACH (def, program->defs) {
        Pass pass = {.keeps_defaults = program->mirrors_coq};
        def->body = spell_out(def->body, &pass);
        def->body = pass.changed ? normalise(def->body) : def->body;
    }
}
