/* Finds the types that must be lazy, where neither the dump nor the user has said.
 *
 * A type must be lazy if some function would build a value of it without end. It is strict if no
 * function can, or if a function recurses on its structure alone. What is left is a function that
 * may be a CoFixpoint or may be well-founded recursion, and then the user has to say. */
#include <string.h>

#include "miniml/elaborate/passes.h"
#include "miniml/elaborate/recursion.h"
#include "miniml/link/coq_names.h"
#include "miniml/types/passes.h"

typedef struct {
    Table recursive, inductive;
    VECTOR(Member) suspects;
    bool in_doubt; /* so it is worth asking every function which types are inductive */
} Evidence;

static bool decl_reaches(TypeDecl *decl, const TypeDecl *goal, Table *seen);

static bool type_reaches(const Type *type, const TypeDecl *goal, Table *seen) {
    if (type->decl && (decl_original(type->decl) == goal || decl_reaches(type->decl, goal, seen)))
        return true;
    EACH (arg, type->args)
        if (type_reaches(arg, goal, seen))
            return true;
    return false;
}

static bool decl_reaches(TypeDecl *decl, const TypeDecl *goal, Table *seen) {
    if (table_count(seen, decl) > 1)
        return false;
    EACH (constructor, decl->constructors)
        EACH (field, constructor->fields)
            if (type_reaches(field, goal, seen))
                return true;
    return decl->alias && type_reaches(decl->alias, goal, seen);
}

/* The standard library's recursive data. */
static bool is_stock(const TypeDecl *decl) {
    Name name = coq_stem(decl->name);
    return LAST(decl->constructors)->shape.kind == SHAPE_CONS ||
           (decl->constructors.count > 1 && is_one_of(" nat positive string uint ", name));
}

/* The type, if it is one that this pass may have to make lazy. */
static TypeDecl *undecided(Evidence *evidence, TypeDecl *decl) {
    decl = decl ? decl_original(decl) : NULL;
    if (!decl || decl->laziness || decl->kind != DECL_DATA || !decl->constructors.count)
        return NULL;
    bool *recursive = table_get(&evidence->recursive, decl);
    if (!recursive)
        table_put(&evidence->recursive, decl,
                  recursive = NEW(bool, decl_reaches(decl, decl, &(Table){0})));
    return *recursive ? decl : NULL;
}

static bool has_no_finite_value(TypeDecl *decl) {
    EACH (constructor, decl->constructors) {
        bool recursive = false;
        EACH (field, constructor->fields)
            recursive |= type_expand(field)->decl == decl;
        if (!recursive)
            return false;
    }
    return true;
}

static void weigh(Recursion *group, void *context) {
    Evidence *evidence = context;
    bool may_be_cofixpoint = false, relevant = evidence->in_doubt;
    EACH (member, group->members)
        relevant |= undecided(evidence, member.result.type) != NULL;
    if (!relevant)
        return;
    recursion_analyse(group);
    EACH (member, group->members) {
        may_be_cofixpoint |= decl_is_lazy(member.result.type);
        TypeDecl *decl = undecided(evidence, member.result.type);
        if (!decl || !group->recurs || group->unguarded)
            continue;
        if (!member.result.arity || (group->endless && !group->structural) ||
            has_no_finite_value(decl))
            share_laziness(decl);
        else if (is_stock(decl) || group->consumed)
            continue;
        may_be_cofixpoint = true;
        if (!group->structural && group->eager)
            PUSH(evidence->suspects, member);
    }
    if (group->shrunken && (!may_be_cofixpoint || group->unguarded))
        table_count(&evidence->inductive, decl_original(group->shrunken));
}

void find_coinductives(Program *program) {
    Evidence evidence = {0};
    EACH (decl, program->types)
        if (decl->laziness == LAZINESS_LAZY)
            share_laziness(decl);
    each_recursion(program, weigh, &evidence);
    evidence.in_doubt = evidence.suspects.count > 0;
    if (evidence.in_doubt)
        each_recursion(program, weigh, &evidence);
    EACH (suspect, evidence.suspects) {
        TypeDecl *decl = decl_original(suspect.result.type);
        if (!decl->laziness && !table_get(&evidence.inductive, decl))
            diag_error(
                suspect.at,
                "the dump does not tell whether the type %s, which %s builds, is coinductive; "
                "pass `--lazy %s` if it is and `--strict %s` if not, or use coq2beam",
                diag_quote(decl->name), diag_quote(suspect.name), decl->name, decl->name);
    }
}
