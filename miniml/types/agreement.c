/* Refuses per-file dumps that contradict each other, as those of two versions of a program may. */
#include "miniml/ir/walk.h"
#include "miniml/types/passes.h"
#include "miniml/types/report.h"

/* Sealed modules and directives can hide that two types are one, but not that these differ. */
static bool is_concrete(const Type *type) {
    return type->kind == TYPE_ARROW ||
           (type->decl && type->decl->kind == DECL_DATA && !type->decl->custom);
}

#define EXTRACT_AGAIN "; these dumps do not belong together, so extract them all again in one run"

/* Coq's matches name every constructor or end in a default. */
static void check_matches(Expr *e, void *context) {
    const Def *def = context;
    Constructor *last = e->kind == EXPR_MATCH ? LAST(e->match.branches)->constructor : NULL;
    TypeDecl *decl = last && !last->ambiguous ? last->type : NULL;
    if (decl && decl->kind == DECL_DATA && !decl->builtin && decl->unit != def->unit &&
        decl->constructors.count > e->match.branches.count)
        diag_error(e->at, "this match in %s lacks a constructor of %s in the dump %s" EXTRACT_AGAIN,
                   diag_quote(def->name), diag_quote(decl->name), diag_quote(decl->unit->name));
    expr_visit_children(e, check_matches, context);
}

void check_dumps_agree(Program *program) {
    EACH (mismatch, program->mismatches)
        if (mismatch.other && mismatch.other->per_file && is_concrete(mismatch.found) &&
            is_concrete(mismatch.expected))
            diag_error(mismatch_place(mismatch),
                       "%s, one of which the dump %s declares" EXTRACT_AGAIN,
                       mismatch_text(mismatch), diag_quote(mismatch.other->name));
    EACH (def, program->defs)
        if (!def->builtin && def->unit->per_file)
            check_matches(def->body, def);
}
