/* Finds two types that look alike, where a cast hides whether they are copies of one type. They
 * stay separate, and doubts.c makes the program right in both cases.
 *
 * Names are used only to rule a pair out. A copy has the names of its original, apart from the
 * numbers that a monolithic dump adds, unless a directive has replaced them. */
#include "miniml/link/coq_names.h"
#include "miniml/types/copies.h"
#include "miniml/types/passes.h"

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
    decl->cast = decl_original(decl)->cast = true;
    if (decl->alias)
        mark_type_cast(decl->alias, seen);
    EACH (constructor, decl->constructors)
        EACH (field, constructor->fields)
            mark_type_cast(field, seen);
}

static Name arities_of(const TypeDecl *decl) {
    Text text = {0};
    text_format(&text, "%zu:", decl->kind == DECL_DATA ? decl->param_count : 0);
    EACH (constructor, decl->constructors)
        text_format(&text, " %zu", constructor->arity);
    return name_of(text.data);
}

/* sumbool has the native form of bool, and so may have its copies. */
static Name names_of(const TypeDecl *decl) {
    Text text = {0};
    EACH (constructor, decl->constructors)
        text_format(&text, "%s ", constructor_stem(constructor));
    return name_of(name_of(text.data) == name_of("Left/0 Right/0 ") ? "True/0 False/0 "
                                                                    : text.data);
}

/* Whether names rule it out that these, whose constructors have the same stems, are copies. */
static bool differ_in_name(const TypeDecl *a, const TypeDecl *b) {
    if (a->kind != DECL_DATA || b->kind != DECL_DATA)
        return false;
    Name first = coq_last_component(name_of(decl_plain_name(a))),
         second = coq_last_component(name_of(decl_plain_name(b)));
    if (a->builtin || b->builtin)
        return (a->native || b->native) &&
               coq_capitalised(coq_stem(first)) != coq_capitalised(coq_stem(second));
    if (!a->unit->per_file)
        return coq_stem(first) != coq_stem(second);
    EACH (constructor, a->constructors)
        if (coq_last_component(constructor->name) !=
            coq_last_component(b->constructors.items[constructor_index]->name))
            return true;
    return first != second;
}

/* Constructors that build one term need no telling apart. A copy of `list` is a list too. */
static void pair_up(Constructor *a, Constructor *b, bool by_name) {
    a = constructor_original(a);
    b = constructor_original(b);
    if (constructor_same_term(a, b) ||
        (by_name && (constructor_is_list(a) || constructor_is_list(b)))) {
        merge_constructors(a, b);
    } else {
        PUSH(a->alike, b);
        PUSH(b->alike, a);
    }
}

static noreturn void refuse(const TypeDecl *a, const TypeDecl *b) {
    diag_error(a->builtin ? b->at : a->at,
               "the dump does not tell whether the types %s and %s are copies of one, and their "
               "terms cannot be mixed; use coq2beam, which asks Coq",
               diag_quote(decl_plain_name(a)), diag_quote(decl_plain_name(b)));
}

static void pair_types(TypeDecl *a, TypeDecl *b, bool by_name) {
    if (((a->builtin || a->copies_listed) && (b->builtin || b->copies_listed)) ||
        (by_name && differ_in_name(a, b)) ||
        (a->laziness && b->laziness && a->laziness != b->laziness))
        return;
    if (a->native || b->native)
        refuse(a, b);
    PUSH(a->alike, b);
    PUSH(b->alike, a);
    EACH (x, a->constructors)
        EACH (y, b->constructors) {
            if (x_index == y_index)
                pair_up(x, y, by_name);
            else if ((a->custom || b->custom) && constructor_terms_overlap(x, y))
                refuse(a, b);
        }
}

static void pair_unmatched(Constructor *unmatched, TypeDecls matched) {
    EACH (decl, matched) {
        Constructors found = decl->builtin ? (Constructors){0} : namesakes(unmatched, decl);
        if (found.count == 1)
            pair_up(unmatched, found.items[0], true);
    }
}

typedef SIDE_TABLE(char, TypeDecls) Families;

static void index_by_stems(Families *by_stem, TypeDecl *decl) {
    EACH (constructor, decl->constructors) {
        TypeDecls *family = SIDE_AT(*by_stem, constructor_stem(constructor));
        if (!family->count || LAST(*family) != decl)
            PUSH(*family, decl);
    }
}

/* Erlang can carry a value from one export to another, which no cast shows. */
static void pair_through_erlang(Program *program) {
    SIDE_TABLE(char, TypeDecls) by_stem = {0};
    EACH (decl, program->types)
        EACH (constructor, decl->constructors)
            if (decl->kind == DECL_MATCHED && !decl->original && !constructor_is_list(constructor))
                PUSH(*SIDE_AT(by_stem, constructor_stem(constructor)), decl);
    EACH (decl, program->types) {
        Constructor *own = decl->kind == DECL_BUILT ? decl->constructors.items[0] : NULL;
        TypeDecls unpaired = {0};
        if (!own || decl->original || own->original || constructor_is_list(own))
            continue;
        EACH (other, *SIDE_AT(by_stem, constructor_stem(own)))
            if (!(decl->cast && other->cast))
                PUSH(unpaired, other);
        pair_unmatched(own, unpaired);
    }
}

void find_lookalikes(Program *program) {
    if (program->copies_listed)
        return;
    Table seen = {0};
    EACH (decl, program->types)
        if (decl->cast)
            mark_cast(decl, &seen);
    Families by_names = {0}, by_arities = {0}, by_stem = {0};
    TypeDecls named = {0}, others = {0};
    EACH (decl, program->types)
        if (decl->cast && !decl->original && decl->constructors.count && decl->kind != DECL_ALIAS &&
            (!decl->builtin || decl->mentioned))
            PUSH(*(decl->custom || decl->kind == DECL_BUILT ? &others : &named), decl);
    EACH (decl, named) {
        TypeDecls *family = SIDE_AT(by_names, names_of(decl));
        EACH (earlier, *family)
            pair_types(earlier, decl, true);
        PUSH(*family, decl);
        if (!decl->builtin)
            PUSH(*SIDE_AT(by_arities, arities_of(decl)), decl);
    }
    pair_through_erlang(program);
    EACH (decl, named)
        index_by_stems(&by_stem, decl);
    EACH (decl, others) {
        TypeDecls family = decl->custom ? *SIDE_AT(by_arities, arities_of(decl)) : (TypeDecls){0};
        EACH (other, family)
            pair_types(decl, other, false);
        if (!decl->custom)
            pair_unmatched(decl->constructors.items[0],
                           *SIDE_AT(by_stem, constructor_stem(decl->constructors.items[0])));
    }
}

bool share_laziness(Program *program) {
    bool changed = false;
    EACH (decl, program->types)
        EACH (other, decl->alike)
            if (!decl->laziness && other->laziness == LAZINESS_LAZY) {
                decl->laziness = LAZINESS_LAZY;
                decl->lazy_by_likeness = changed = true;
            }
    return changed;
}
