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

/* A function that may be a CoFixpoint, unless it recurses on the structure of an inductive type. */
typedef struct {
    Member member;
    TypeDecl *shrunken;
} Suspect;

typedef struct {
    Table recursive, inductive;
    Table unbounded; /* the types that something builds without shrinking an argument */
    VECTOR(Suspect) suspects;
    bool in_doubt; /* so it is worth asking every function which types are inductive */
    bool changed;
} Evidence;

static bool is_itself(const Type *type, const TypeDecl *decl) {
    return type->decl && decl_original(type->decl) == decl;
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
                  recursive = NEW(bool, decl_mentions(decl, is_itself)));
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
            has_no_finite_value(decl)) {
            decl->laziness = LAZINESS_LAZY;
            evidence->changed = true;
        } else if (is_stock(decl) || group->consumed) {
            continue;
        }
        may_be_cofixpoint = true;
        if (!group->structural)
            table_count(&evidence->unbounded, decl);
        TypeDecl *shrunken = group->shrunken ? decl_original(group->shrunken) : NULL;
        if (group->eager && (!group->structural || table_get(&evidence->unbounded, shrunken)))
            PUSH(evidence->suspects, (Suspect){member, shrunken});
    }
    if (group->shrunken && (!may_be_cofixpoint || group->unguarded))
        table_count(&evidence->inductive, decl_original(group->shrunken));
}

void find_coinductives(Program *program) {
    Evidence evidence = {0};
    do { /* a function on a type that has turned out lazy is not structural after all */
        evidence.changed = false;
        evidence.suspects.count = 0;
        each_recursion(program, weigh, &evidence);
        evidence.changed |= !evidence.in_doubt && evidence.unbounded.count;
        evidence.in_doubt = evidence.unbounded.count;
        evidence.changed = evidence.changed || share_laziness(program);
    } while (evidence.changed);
    EACH (found, evidence.suspects) {
        Member suspect = found.member;
        TypeDecl *decl = decl_original(suspect.result.type);
        if (!decl->laziness && !table_get(&evidence.inductive, decl) &&
            !table_get(&evidence.inductive, found.shrunken))
            diag_error(
                suspect.at,
                "the dump does not tell whether the type %s, which %s builds, is coinductive; "
                "pass `--lazy %s` if it is and `--strict %s` if not, or use coq2beam",
                diag_quote(decl->name), diag_quote(suspect.name), decl->name, decl->name);
    }
}
