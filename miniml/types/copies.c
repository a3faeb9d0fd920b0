#include "miniml/types/copies.h"

#include <string.h>

#include "miniml/ir/walk.h"
#include "miniml/link/coq_names.h"
#include "miniml/types/passes.h"

/* Only a monolithic dump renumbers names, but it may be linked with the prelude's. */
Name constructor_stem(const Constructor *constructor) {
    Name own = constructor->type->builtin
                   ? name_of(constructor->name + 1)
                   : coq_last_component(coq_name(constructor->type->unit, constructor->name));
    return name_format("%s/%zu", coq_stem(coq_capitalised(own)), constructor->arity);
}

/* The prelude's code takes on the terms of the dump's types, unless the dump asks for its own. */
static bool adapts(const TypeDecl *decl) { return decl->builtin && !decl->mentioned; }

/* Of two copies, the one of higher rank decides the representation. */
static int rank(const TypeDecl *decl) {
    if (decl->builtin)
        return adapts(decl) ? 0 : 4;
    return decl->custom ? 3 : LAST(decl->constructors)->shape.kind != SHAPE_TAGGED ? 2 : 1;
}

static bool outranks(const TypeDecl *a, const TypeDecl *b) {
    return rank(a) != rank(b) ? rank(a) > rank(b) : a->order < b->order;
}

void merge_constructors(Constructor *a, Constructor *b) {
    a = constructor_original(a);
    b = constructor_original(b);
    if (a != b && outranks(a->type, b->type))
        b->original = a;
    else if (a != b)
        a->original = b;
}

static void merge_types(TypeDecl *a, TypeDecl *b) {
    EACH (constructor, a->constructors)
        merge_constructors(constructor, b->constructors.items[constructor_index]);
    a = decl_original(a);
    b = decl_original(b);
    if (a == b)
        return;
    TypeDecl *original = outranks(a, b) ? a : b, *copy = original == a ? b : a;
    copy->original = original;
    if (copy->laziness > original->laziness && !copy->builtin)
        original->laziness = copy->laziness;
}

/* Of two with one stem. Where no type is declared, the numbers that are taken may rule it out. */
static bool may_share_name(const Constructor *a, const Constructor *b) {
    return a->renumbered || b->renumbered || a->type->kind == DECL_DATA ||
           b->type->kind == DECL_DATA;
}

Constructors namesakes(const Constructor *unmatched, const TypeDecl *decl) {
    Constructors found = {0};
    Name stem = constructor_stem(unmatched);
    EACH (candidate, decl->constructors)
        if (candidate->arity == unmatched->arity && constructor_stem(candidate) == stem &&
            decl->laziness == unmatched->type->laziness && may_share_name(unmatched, candidate))
            PUSH(found, candidate);
    return found;
}

static noreturn void refuse_copy(const Constructor *copy, const char *relation,
                                 const Constructor *first, const Constructor *second) {
    diag_error(
        copy->at,
        "%s may be a copy, made by Include or a module alias, of %s %s %s, and a Scheme dump "
        "does not tell; extract to JSON instead",
        diag_quote(copy->name), diag_quote(first->name), relation, diag_quote(second->name));
}

Constructor *sole_namesake(const Constructor *unmatched, const TypeDecl *decl) {
    Constructors found = namesakes(unmatched, decl);
    if (found.count > 1)
        refuse_copy(unmatched, "or of", found.items[0], found.items[1]);
    return found.count ? found.items[0] : NULL;
}

Constructor *copies_counterpart(Constructor *constructor, TypeDecl *other) {
    if (constructor->type->kind == DECL_BUILT)
        return namesakes(constructor, other).items[0];
    return other->constructors.items[constructor->index];
}

/* Whether, of two that are undeclared and have one stem, each reads as that stem: as it is, or
 * with the number that a clash would give it. Red and Red0 do; V1 and V0 may be anything. */
static bool read_as_one_name(const Unit *unit, Constructor *a, Constructor *b) {
    bool taken = false;
    EACH (stub, unit->mentions)
        taken |= stub->name == coq_stem(a->name);
    return taken && (a->renumbered || a->name == coq_stem(a->name)) &&
           (b->renumbered || b->name == coq_stem(b->name));
}

/* The lower number gives the tag. Erlang may still pass in the other, so matches take that too. */
static void merge_namesakes(Constructor *a, Constructor *b) {
    a = constructor_original(a);
    b = constructor_original(b);
    if (a == b || a->type->builtin || b->type->builtin) {
        merge_constructors(a, b);
        return;
    }
    size_t first = strlen(a->name), second = strlen(b->name);
    Constructor *kept = (first == second ? strcmp(a->name, b->name) < 0 : first < second) ? a : b;
    Constructor *merged = kept == a ? b : a;
    EACH (other, merged->alike)
        PUSH(kept->alike, other);
    merged->alike = (Constructors){0};
    if (!constructor_same_term(a, b))
        PUSH(kept->alike, arena_copy(merged, sizeof *merged));
    merged->original = kept;
}

/* Such types get one set of tags when they meet. If they are no copies that does no harm, since the
 * constructors of each stay apart. */
static bool have_one_set_of_names(TypeDecl *a, TypeDecl *b) {
    if (a->kind != DECL_MATCHED || b->kind != DECL_MATCHED || !a->unit->scheme)
        return false;
    EACH (x, a->constructors)
        if (!read_as_one_name(a->unit, x, b->constructors.items[x_index]))
            return false;
    return true;
}

/* A Scheme dump does not show the position of a constructor that it never matches, nor whether two
 * such are of one type. So no two of them may end up with one tag. */
static bool meet_unmatched(Program *program, Constructor *unmatched, TypeDecl *decl) {
    Constructor *namesake = sole_namesake(unmatched, decl);
    if (!namesake)
        return false;
    if (!adapts(decl) && !decl->by_name) {
        if (decl->kind != DECL_MATCHED || !decl->unit->scheme ||
            !read_as_one_name(decl->unit, unmatched, namesake))
            return false;
        EACH (other, program->types)
            if (other->kind == DECL_BUILT && other != unmatched->type &&
                constructor_original(*other->constructors.items) == constructor_original(namesake))
                refuse_copy(unmatched, "or a sibling of", namesake, *other->constructors.items);
    }
    merge_namesakes(unmatched, namesake);
    return true;
}

static bool can_be_copies(const TypeDecl *a, const TypeDecl *b, bool renamed) {
    if (a->constructors.count != b->constructors.count ||
        (a->kind == DECL_MATCHED && a->laziness != b->laziness))
        return false;
    EACH (x, a->constructors) {
        Constructor *y = b->constructors.items[x_index];
        if (x->arity != y->arity || (!renamed && constructor_stem(x) != constructor_stem(y)))
            return false;
    }
    return true;
}

bool copies_meet(Program *program, TypeDecl *a, TypeDecl *b, Meeting meeting) {
    if (!a->constructors.count || !b->constructors.count || (a->builtin && b->builtin))
        return false;
    if (a->kind == DECL_BUILT)
        return b->kind != DECL_BUILT && meet_unmatched(program, a->constructors.items[0], b);
    if (decl_original(a) == decl_original(b))
        return true;
    bool adapting = adapts(a) || adapts(b);
    bool renamed = a->custom != b->custom || (adapting && meeting == MEETING_IN_PRELUDE);
    if (!can_be_copies(a, b, renamed) ||
        (meeting == MEETING_DOUBTFUL && !adapting && !have_one_set_of_names(a, b)))
        return false;
    if (meeting == MEETING_DOUBTFUL && !adapting)
        EACH (x, a->constructors)
            merge_namesakes(x, b->constructors.items[x_index]);
    merge_types(a, b);
    return true;
}

void merge_listed_copies(Program *program) {
    EACH (decl, program->types)
        if (decl->same && decl->same != decl && decl->constructors.count &&
            can_be_copies(decl, decl->same, true))
            merge_types(decl->same, decl);
}

static Expr *use_originals(Expr *e, void *unused) {
    if (e->kind == EXPR_CONSTRUCT)
        e->constructor = constructor_original(e->constructor);
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            if (branch->constructor)
                branch->constructor = constructor_original(branch->constructor);
    expr_map_children(e, use_originals, unused);
    return e->kind == EXPR_CAST ? e->cast : e;
}

void use_original_constructors(Program *program) {
    EACH (def, program->defs)
        def->body = use_originals(def->body, NULL);
}

void settle_copies(Program *program) {
    find_lookalikes(program);
    use_original_constructors(program);
}
