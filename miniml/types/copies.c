#include "miniml/types/copies.h"

#include "miniml/ir/walk.h"
#include "miniml/link/coq_names.h"
#include "miniml/types/passes.h"

static Name own_name(const Constructor *constructor) {
    return coq_capitalised(
        constructor->type->builtin
            ? name_of(constructor->name + 1)
            : coq_last_component(coq_name(constructor->type->unit, constructor->name)));
}

/* What the names of all copies of a constructor have in common. */
static Name stem_of(const Constructor *constructor) {
    return name_format("%s/%zu", coq_stem(own_name(constructor)), constructor->arity);
}

/* Of two copies, the one of higher rank decides the representation. */
static int rank(const TypeDecl *decl) {
    if (decl->builtin)
        return decl->mentioned ? 4 : 0;
    return decl->custom ? 3 : LAST(decl->constructors)->shape.kind != SHAPE_TAGGED ? 2 : 1;
}

static bool outranks(const TypeDecl *a, const TypeDecl *b) {
    return rank(a) != rank(b) ? rank(a) > rank(b) : a->order < b->order;
}

static void merge_constructors(Constructor *a, Constructor *b) {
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

/* The constructors of a type that an unmatched one may be a copy of. */
static Constructors namesakes(const Constructor *unmatched, const TypeDecl *decl) {
    Constructors found = {0};
    Name stem = stem_of(unmatched);
    EACH (candidate, decl->constructors)
        if (candidate->arity == unmatched->arity && stem_of(candidate) == stem &&
            decl->laziness == unmatched->type->laziness)
            PUSH(found, candidate);
    return found;
}

Constructor *copies_counterpart(Constructor *constructor, TypeDecl *other) {
    if (constructor->type->kind == DECL_BUILT)
        return namesakes(constructor, other).items[0];
    return other->constructors.items[constructor->index];
}

/* A Scheme dump does not show the position of a constructor that it never matches. */
static bool meet_unmatched(Constructor *unmatched, TypeDecl *decl) {
    Constructors found = namesakes(unmatched, decl);
    if (found.count > 1)
        diag_error(unmatched->at,
                   "%s is a copy, made by Include or a module alias, of %s or of %s, and a "
                   "Scheme dump does not tell which; extract to JSON instead",
                   diag_quote(unmatched->name), diag_quote(found.items[0]->name),
                   diag_quote(found.items[1]->name));
    if (found.count)
        merge_constructors(unmatched, found.items[0]);
    return found.count;
}

bool copies_meet(TypeDecl *a, TypeDecl *b, bool within_prelude) {
    if (!a->constructors.count || !b->constructors.count || (a->builtin && b->builtin))
        return false;
    if (a->kind == DECL_BUILT)
        return b->kind != DECL_BUILT && !(b->builtin && b->mentioned) &&
               meet_unmatched(a->constructors.items[0], b);
    if (decl_original(a) == decl_original(b))
        return true;
    if (a->constructors.count != b->constructors.count ||
        (a->kind == DECL_MATCHED && a->laziness != b->laziness))
        return false;
    bool renamed = a->custom != b->custom || (within_prelude && !(rank(a) && rank(b)));
    EACH (x, a->constructors) {
        Constructor *y = b->constructors.items[x_index];
        if (x->arity != y->arity || (!renamed && stem_of(x) != stem_of(y)))
            return false;
    }
    merge_types(a, b);
    return true;
}

static void mark_cast(TypeDecl *decl, Table *seen);

static void mark_type_cast(Type *type, Table *seen) {
    if (type->decl)
        mark_cast(type->decl, seen);
    EACH (arg, type->args)
        mark_type_cast(arg, seen);
}

static void mark_cast(TypeDecl *decl, Table *seen) {
    if (table_count(seen, decl) > 1)
        return;
    decl->cast = true;
    if (decl->alias)
        mark_type_cast(decl->alias, seen);
    EACH (constructor, decl->constructors)
        EACH (field, constructor->fields)
            mark_type_cast(field, seen);
}

/* Only a monolithic dump renumbers the names of copies. */
static Name signature(const TypeDecl *decl, bool typed) {
    bool exact = decl->unit->per_file;
    Name name = coq_last_component(decl->name);
    Text text = {0};
    text_format(&text, "%d", decl->laziness == LAZINESS_LAZY);
    if (typed)
        text_format(&text, " %s/%zu", exact ? name : coq_stem(name), decl->param_count);
    EACH (constructor, decl->constructors)
        text_format(&text, " %s/%zu",
                    exact ? own_name(constructor) : coq_stem(own_name(constructor)),
                    constructor->arity);
    return name_of(text.data);
}

/* Behind casts any two types may meet, so there all that look like copies are taken to be. */
static void merge_behind_casts(Program *program) {
    Table seen = {0}, by_signature = {0}, unmatched = {0};
    TypeDecls candidates = {0};
    EACH (decl, program->types)
        if (decl->cast)
            mark_cast(decl, &seen);
    EACH (decl, program->types) {
        if (!decl->cast || !decl->constructors.count || (decl->builtin && decl->mentioned))
            continue;
        Table *table = decl->kind == DECL_BUILT ? &unmatched : &by_signature;
        Name key = decl->kind == DECL_BUILT ? stem_of(decl->constructors.items[0])
                                            : signature(decl, program->typed);
        TypeDecl *first = table_get(table, key);
        if (!first)
            table_put(table, key, decl);
        else if (first->laziness == decl->laziness || decl->kind != DECL_BUILT)
            merge_types(first, decl);
        if (decl->kind != DECL_BUILT && !program->typed)
            PUSH(candidates, decl);
    }
    EACH (decl, candidates) {
        Table stems = {0};
        EACH (constructor, decl->constructors)
            table_count(&stems, stem_of(constructor));
        EACH (constructor, decl->constructors) {
            TypeDecl *lone = table_get(&unmatched, stem_of(constructor));
            if (lone && lone->laziness == decl->laziness &&
                table_counted(&stems, stem_of(constructor)) == 1)
                merge_constructors(lone->constructors.items[0], constructor);
        }
    }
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

void merge_copies(Program *program) {
    merge_behind_casts(program);
    EACH (def, program->defs)
        def->body = use_originals(def->body, NULL);
}
