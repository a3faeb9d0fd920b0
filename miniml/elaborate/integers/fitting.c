/* Saves the run-time tests of misfits.c where they are needless. Under --native, a Scheme dump gets
 * those tests unless type inference proves that a constructor such as S is only given numbers.
 * Inference fails where a number passes through a class of monads, but flow analysis can often
 * prove it there. */
#include "miniml/elaborate/integers/integers.h"
#include "miniml/elaborate/misfits.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/walk.h"

typedef struct {
    Survey survey;
    bool in_doubt[2]; /* by whether it is nat */
} Search;

static void find_misfits(Expr *e, void *context) {
    Search *s = context;
    if (e->kind == EXPR_CONSTRUCT && may_misfit(&s->survey, e))
        s->in_doubt[e->constructor->type->native == NATIVE_NAT] = true;
    if (e->kind == EXPR_GLOBAL && e->global->builtin) /* its integers leave no mark */
        s->in_doubt[0] = s->in_doubt[1] = true;
    expr_visit_children(e, find_misfits, s);
}

/* Flow analysis does not yet see one constructor pass for another. */
static bool has_lookalikes(const Program *program) {
    EACH (decl, program->types)
        EACH (constructor, decl->constructors)
            if (constructor->alike.count)
                return true;
    return false;
}

static bool keeps_numbers_whole(Integers *in, Def *def) {
    const Operation *operation = identify(&in->recogniser, def).operation;
    return operation && name_of(operation->builtin) != name_of("%Nat.succ");
}

void prove_numbers_fit(Program *program) {
    Integers in = {.program = program};
    bool any = false;
    find_native_types(&in);
    EACH (type, in.all_types)
        any |= may_hold_misfits(type->decl);
    if (!any || has_lookalikes(program))
        return;
    in.recogniser = recogniser_new(program, known_operations());
    Defs users = {0};
    EACH (def, program->defs)
        if (!def->builtin && !keeps_numbers_whole(&in, def))
            PUSH(users, def);
    EACH (def, users) {
        *SIDE_AT(in.bodies, def) = def->body;
        def->body = mark_erased(expr_clone(def->body), NULL);
    }
    Search search = {survey_model(&in, (Table){0}), {false, false}};
    survey_callers(&search.survey);
    EACH (def, users) {
        find_misfits(def->body, &search);
        def->body = *SIDE_FIND(in.bodies, def);
    }
    EACH (type, in.all_types)
        type->decl->by_name &= search.in_doubt[type->sort == SORT_NAT];
}
