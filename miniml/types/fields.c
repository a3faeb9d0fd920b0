/* Finds the names of records' fields where no `fields` form gives them. JSON lists none, but Coq
 * writes a projection as `match p with Build_point _ y _ -> y`, with the field's name.
 *
 * The variables of any other pattern are the user's, and may even be the fields' names in another
 * order. They only label the header's records in Coq's style, and never become a struct's keys. */
#include <string.h>

#include "miniml/ir/walk.h"
#include "miniml/link/coq_names.h"
#include "miniml/types/passes.h"

typedef enum { UNNAMED, BY_PATTERN, BY_PROJECTION, DISPUTED } Evidence;

typedef struct {
    Name name;
    Evidence evidence;
} Guess;

static bool is_named(const Var *field) { return strcmp(field->name, "_") != 0; }

static bool is_projection(const Branch *branch, const Var *field) {
    EACH (other, branch->fields)
        if (other != field && is_named(other))
            return false;
    return expr_is_var(branch->body->kind == EXPR_APPLY ? branch->body->callee : branch->body,
                       field);
}

/* Where a name is already in scope, Coq adds a number; the shorter is the field's. */
static void weigh(Guess *guess, Name name, Evidence evidence) {
    if (evidence > guess->evidence ||
        (evidence == guess->evidence && name == coq_stem(guess->name)))
        *guess = (Guess){name, evidence};
    else if (evidence == guess->evidence && evidence == BY_PROJECTION &&
             coq_stem(name) != coq_stem(guess->name))
        guess->evidence = DISPUTED;
}

static void gather(Expr *e, void *guesses) {
    expr_visit_children(e, gather, guesses);
    Branch *branch = e->kind == EXPR_MATCH ? e->match.branches.items[0] : NULL;
    TypeDecl *decl = branch && branch->constructor ? branch->constructor->type : NULL;
    if (!decl || decl->constructors.count != 1)
        return;
    Guess *known = table_at(guesses, decl, branch->fields.count * sizeof(Guess));
    EACH (field, branch->fields)
        if (is_named(field))
            weigh(known + field_index, field->name,
                  is_projection(branch, field) ? BY_PROJECTION : BY_PATTERN);
}

static void name_fields(TypeDecl *decl, const Guess *guesses, Style style) {
    Constructor *only = decl->constructors.items[0];
    bool is_record = only->shape.tag && starts_with(only->shape.tag, "Build_");
    Table claims = {0};
    for (size_t i = 0; i < only->arity; i++)
        if (guesses[i].evidence >= BY_PROJECTION)
            table_count(&claims, guesses[i].name);
    Names names = {0};
    for (size_t i = 0; i < only->arity; i++) {
        Guess guess = guesses[i];
        bool certain = guess.evidence == BY_PROJECTION && table_counted(&claims, guess.name) == 1;
        is_record |= guess.evidence >= BY_PROJECTION;
        PUSH(names, certain || (guess.name && style == STYLE_COQ) ? guess.name
                                                                  : name_format("field%zu", i + 1));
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
            name_fields(
                decl, table_at(&guesses, decl, decl->constructors.items[0]->arity * sizeof(Guess)),
                program->style);
}
