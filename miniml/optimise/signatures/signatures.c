#include "miniml/optimise/signatures/signatures.h"

#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/simplify/variants.h"

bool is_worker(const Signatures *s, const Def *def) {
    return def && def_arity(def) && !def->is_entry && !table_get(&s->escaping, def);
}

Def *called_worker(const Signatures *s, const Expr *e) {
    return is_worker(s, expr_called_global(e)) ? e->callee->global : NULL;
}

static void find_escaping(Expr *e, void *escaping) {
    if (e->kind == EXPR_GLOBAL)
        table_put(escaping, e->global, e);
    if (!expr_calls_in_full(e, expr_called_global(e))) {
        expr_visit_children(e, find_escaping, escaping);
        return;
    }
    EACH (arg, e->args)
        find_escaping(arg, escaping);
}

void rewrite_signatures(Program *program) {
    /* The last step drops the parts of results that the one before has left unread. */
    static void (*const steps[])(Signatures *) = {split_join_parameters, drop_parameters,
                                                  unbox_results, bypass_unchanged_results,
                                                  drop_parameters};
    Signatures s = {.program = program};
    variants_of(program)->by_key = (Table){0}; /* those not in use would keep their old calls */
    simplify_changes(program);
    for (size_t i = 0; i < LENGTH(steps); i++) {
        s.escaping = (Table){0};
        EACH (def, program->defs)
            find_escaping(def->body, &s.escaping);
        steps[i](&s);
        simplify_changes(program);
    }
}
