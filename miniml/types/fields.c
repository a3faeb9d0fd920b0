/* Finds the names of records' fields where no `fields` form gives them. JSON lists none, but Coq
 * writes a projection as `match p with Build_point _ y _ -> y`, with the field's name. */
#include <string.h>

#include "miniml/ir/walk.h"
#include "miniml/link/coq_names.h"
#include "miniml/types/passes.h"

typedef enum { UNNAMED, BY_PATTERN, BY_PROJECTION } Evidence;

typedef struct {
    Name name;
    Evidence evidence;
} Guess;

static void gather(Expr *e, void *guesses) {
    expr_visit_children(e, gather, guesses);
    Branch *branch = e->kind == EXPR_MATCH ? e->match.branches.items[0] : NULL;
    TypeDecl *decl = branch && branch->constructor ? branch->constructor->type : NULL;
    if (!decl || decl->constructors.count != 1)
        return;
    if (!table_get(guesses, decl))
        table_put(guesses, decl, NEW_ARRAY(Guess, branch->fields.count));
    const Expr *used = branch->body->kind == EXPR_APPLY ? branch->body->callee : branch->body;
    EACH (field, branch->fields) {
        Guess *guess = (Guess *)table_get(guesses, decl) + field_index;
        Evidence evidence = expr_is_var(used, field) ? BY_PROJECTION : BY_PATTERN;
        /* Where a name is already in scope, Coq adds a number; the shorter is the field's. */
        if (strcmp(field->name, "_") != 0 &&
            (evidence > guess->evidence ||
             (evidence == guess->evidence && field->name == coq_stem(guess->name))))
            *guess = (Guess){field->name, evidence};
    }
}

static void name_fields(TypeDecl *decl, const Guess *guesses) {
    Constructor *only = decl->constructors.items[0];
    bool is_record = only->shape.tag && starts_with(only->shape.tag, "Build_");
    Names names = {0};
    for (size_t i = 0; i < only->arity; i++) {
        is_record |= guesses && guesses[i].evidence == BY_PROJECTION;
        PUSH(names, guesses && guesses[i].name ? guesses[i].name : name_format("field%zu", i + 1));
    }
    if (is_record)
        decl->field_names = names;
}

void guess_field_names(Program *program) {
    Table guesses = {0};
    EACH (def, program->defs)
        gather(def->body, &guesses);
    EACH (decl, program->types)
        if (decl->constructors.count == 1 && !decl->field_names.count)
            name_fields(decl, table_get(&guesses, decl));
}
