#include "miniml/optimise/callers.h"

#include "miniml/ir/walk.h"
#include "miniml/optimise/variants.h"

static void unmark_escaping(Expr *e, void *unused) {
    Def *callee = expr_called_global(e);
    if (e->kind == EXPR_GLOBAL)
        e->global->mark = 0;
    if (!expr_calls_in_full(e, callee)) {
        expr_visit_children(e, unmark_escaping, unused);
        return;
    }
    EACH (arg, e->args)
        unmark_escaping(arg, unused);
}

uint64_t mark_directly_called(Program *program) {
    uint64_t direct = fresh_mark();
    variants_of(program)->by_key = (Table){0};
    EACH (def, program->defs)
        def->mark = def_arity(def) && !def->is_entry ? direct : 0;
    EACH (def, program->defs)
        unmark_escaping(def->body, NULL);
    return direct;
}
