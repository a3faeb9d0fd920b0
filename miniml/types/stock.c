/* --native: makes the types of a stock dump the builtin ones, as ExtrErlang's directives would.
 *
 * Types are chosen by name, so a user's own type called nat may be chosen too. That must change
 * only its Erlang terms, and never an answer. Where the dump declares types, one is chosen only if
 * its fields are those of the builtin one. Where it does not, the type is chosen first, and
 * inference then tries to prove that its fields fit. If that fails, misfits.c tests them at run
 * time. */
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
           (own->shape.tag == naming(builtin->name) ||
            coq_may_be_called(own, coq_stem(naming(builtin->name))));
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

static bool is_stock(TypeDecl *decl, TypeDecl *builtin) {
    decl = decl_original(decl);
    return decl == builtin ||
           (decl->kind == DECL_DATA && looks_like(decl, builtin) && has_fields(decl, builtin));
}

static noreturn void refuse(const TypeDecl *other, const TypeDecl *builtin) {
    diag_error(other->at,
               "the dump does not tell whether the type %s is a copy of %s, whose native terms "
               "cannot be mixed with its own; leave out --native, or use coq2beam",
               diag_quote(decl_plain_name(other)), diag_quote(decl_plain_name(builtin)));
}

/* What may be a copy of a stock constructor may be one of the builtin, if matches can take both. */
static void keep_lookalikes(const Constructor *own, Constructor *builtin) {
    EACH (other, own->alike) {
        if (is_stock(other->type, builtin->type))
            continue;
        if (!builtin->type->native && constructor_same_term(other, builtin)) {
            adopt_constructor(other, builtin);
            continue;
        }
        EACH (sibling, builtin->type->constructors)
            if (builtin->type->native || constructor_terms_overlap(other, sibling))
                refuse(other->type, builtin->type);
        PUSH(builtin->alike, other);
    }
}

static void adopt_all(Program *program, TypeDecl *builtin) {
    TypeDecls chosen = {0};
    EACH (decl, program->types) {
        bool stock = is_stock(decl, builtin);
        EACH (own, decl->constructors)
            if (own->original && stock != is_stock(constructor_original(own)->type, builtin))
                refuse(stock ? constructor_original(own)->type : decl, builtin);
        if (stock && decl != builtin && !decl->original)
            PUSH(chosen, decl);
    }
    builtin->original = NULL; /* it may have taken on the terms of one of them */
    EACH (constructor, builtin->constructors)
        constructor->original = NULL;
    EACH (decl, chosen) {
        EACH (own, decl->constructors)
            keep_lookalikes(own, builtin->constructors.items[own_index]);
        adopt(decl, builtin);
    }
}

void adopt_declared_types(Program *program) {
    if (!program->wants_native || !program->typed)
        return;
    for (size_t i = 0; i < LENGTH(builtins); i++)
        if (is_stock(builtin_at(program, i), builtin_at(program, i)))
            adopt_all(program, builtin_at(program, i));
    use_original_constructors(program);
}
