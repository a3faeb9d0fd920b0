/* --native: makes the types of a stock dump the builtin ones, as ExtrErlang's directives would.
 *
 * Names choose the types, so a look-alike may be among them. It changes only in looks. A declared
 * type is taken only if its fields are those of the builtin one. An undeclared type is taken before
 * inference, which then proves as much of its fields; where it cannot, misfits.c makes up for it.
 */
#include "miniml/link/coq_names.h"
#include "miniml/types/copies.h"
#include "miniml/types/passes.h"

/* Each comes after the types of its fields. */
static const char *const builtins[] = {"%bool", "%unit", "%prod",  "%nat",  "%positive",
                                       "%N",    "%Z",    "%ascii", "%byte", "%string"};

static TypeDecl *builtin_at(const Program *program, size_t position) {
    return table_get(&program->builtin_types, name_of(builtins[position]));
}

static Name stock_name(const char *builtin_name) {
    return coq_capitalised(name_of(builtin_name + 1));
}

/* sumbool is a second name for bool. */
static Name sumbool_name(const char *builtin_name) {
    Name name = name_of(builtin_name);
    return name == name_of("%true")    ? name_of("Left")
           : name == name_of("%false") ? name_of("Right")
           : name == name_of("%bool")  ? name_of("Sumbool")
                                       : stock_name(builtin_name);
}

typedef Name Naming(const char *builtin_name);

static bool is_named(const Constructor *own, const Constructor *builtin, Naming *naming) {
    if (!builtin->type->native && constructor_same_term(own, builtin))
        return true;
    return own->arity == builtin->arity && !own->ambiguous && !own->type->custom &&
           own->shape.kind == SHAPE_TAGGED &&
           coq_stem(own->shape.tag) == coq_stem(naming(builtin->name));
}

static bool has_names(TypeDecl *decl, const TypeDecl *builtin, Naming *naming) {
    if (decl->builtin || decl_is_lazy(decl) ||
        decl->constructors.count != builtin->constructors.count)
        return false;
    EACH (own, decl->constructors)
        if (!is_named(own, builtin->constructors.items[own_index], naming))
            return false;
    return decl->kind == DECL_MATCHED ||
           coq_stem(coq_capitalised(coq_last_component(decl->name))) == naming(builtin->name);
}

static bool looks_like(TypeDecl *decl, const TypeDecl *builtin) {
    return has_names(decl, builtin, stock_name) || has_names(decl, builtin, sumbool_name);
}

TypeDecl *find_stock_type(Program *program, const TypeDecl *builtin) {
    EACH (decl, program->types)
        if (builtin->builtin && !builtin->mentioned && !decl->original && looks_like(decl, builtin))
            return decl;
    return NULL;
}

static void adopt_constructor(Constructor *own, Constructor *builtin) {
    if (constructor_original(own) != builtin)
        constructor_original(own)->original = builtin;
    builtin->type->mentioned = true;
}

static void adopt(TypeDecl *decl, TypeDecl *builtin) {
    EACH (own, decl->constructors)
        adopt_constructor(own, builtin->constructors.items[own_index]);
    decl->original = builtin;
}

/* A constructor that is never matched shows no siblings, so its name must be exactly Coq's, and it
 * must not pass for a copy of any other. */
static Constructor *sole_counterpart(const Program *program, Constructor *own, TypeDecl *builtin) {
    EACH (candidate, builtin->constructors) {
        if (own->arity != candidate->arity || own->ambiguous || decl_is_lazy(own->type) ||
            (own->shape.tag != stock_name(candidate->name) &&
             own->shape.tag != sumbool_name(candidate->name)))
            continue;
        EACH (decl, program->types)
            if (decl->kind == DECL_MATCHED && !decl->original && namesakes(own, decl).count)
                return NULL;
        return candidate;
    }
    return NULL;
}

void adopt_undeclared_types(Program *program) {
    if (!program->wants_native || program->typed)
        return;
    for (size_t i = 0; i < LENGTH(builtins); i++) {
        builtin_at(program, i)->by_name = true;
        EACH (decl, program->types)
            if (decl->kind == DECL_MATCHED && looks_like(decl, builtin_at(program, i)))
                adopt(decl, builtin_at(program, i));
    }
    EACH (decl, program->types) {
        for (size_t i = 0; i < LENGTH(builtins) && decl->kind == DECL_BUILT; i++) {
            Constructor *own = decl->constructors.items[0];
            Constructor *counterpart = sole_counterpart(program, own, builtin_at(program, i));
            if (counterpart)
                adopt_constructor(own, counterpart);
        }
    }
    use_original_constructors(program);
}

static bool has_fields(const TypeDecl *decl, const TypeDecl *builtin) {
    EACH (own, decl->constructors)
        EACH (expected, builtin->constructors.items[own_index]->fields) {
            Type *found = type_expand(own->fields.items[expected_index]);
            if (found->kind != expected->kind || found->index != expected->index ||
                found->decl != (expected->decl == builtin ? decl : expected->decl))
                return false;
        }
    return decl->param_count == builtin->param_count;
}

typedef SIDE_TABLE(TypeDecl, bool) Chosen;

/* Returns whether only one of the two was chosen. Now neither is. */
static bool keep_together(Chosen *chosen, TypeDecl *a, TypeDecl *b) {
    bool *first = SIDE_AT(*chosen, decl_original(a)), *second = SIDE_AT(*chosen, decl_original(b));
    bool apart = *first != *second;
    *first = *second = *first && *second;
    return apart;
}

/* Types whose values may mix are chosen together or not at all. */
static Chosen choose(const Program *program, TypeDecl *builtin) {
    Chosen chosen = {0};
    EACH (decl, program->types)
        *SIDE_AT(chosen, decl) =
            decl == builtin || (decl->kind == DECL_DATA && !decl->original &&
                                looks_like(decl, builtin) && has_fields(decl, builtin));
    for (bool changed = true; changed;) {
        changed = false;
        EACH (decl, program->types)
            EACH (own, decl->constructors) {
                changed |= keep_together(&chosen, decl, constructor_original(own)->type);
                EACH (other, own->alike)
                    changed |= keep_together(&chosen, decl, other->type);
            }
    }
    return chosen;
}

void adopt_declared_types(Program *program) {
    if (!program->wants_native || !program->typed)
        return;
    for (size_t i = 0; i < LENGTH(builtins); i++) {
        TypeDecl *builtin = builtin_at(program, i);
        Chosen chosen = choose(program, builtin);
        if (!*SIDE_AT(chosen, decl_original(builtin)))
            continue;
        builtin->original = NULL; /* it may have taken on the terms of one of them */
        EACH (constructor, builtin->constructors)
            constructor->original = NULL;
        EACH (decl, program->types)
            if (decl != builtin && *SIDE_AT(chosen, decl))
                adopt(decl, builtin);
    }
    use_original_constructors(program);
}
