/* Links types and constructors. */
#include <ctype.h>
#include <string.h>

#include "miniml/link/coq_names.h"
#include "miniml/link/directive.h"
#include "miniml/link/linker.h"

static Name key_of(const Constructor *constructor) {
    return name_format("%s/%zu", constructor->name, constructor->arity);
}

void link_add_type(Linker *linker, TypeDecl *decl) {
    decl->order = linker->program->types.count;
    PUSH(linker->program->types, decl);
}

void link_add_constructor(Linker *linker, const Unit *unit, Constructor *constructor) {
    Constructor *earlier =
        namespace_add(&linker->constructors, unit, key_of(constructor), constructor);
    if (earlier)
        earlier->ambiguous = constructor->ambiguous = true;
    table_put(&linker->constructor_arities, coq_last_component(constructor->name), constructor);
}

static TypeDecl *builtin_type(Linker *linker, Name name, Location at) {
    TypeDecl *decl = table_get(&linker->program->builtin_types, name);
    if (!decl)
        diag_error(at,
                   "there is no builtin type %s; use the ExtrErlang that came with this translator",
                   diag_quote(name));
    return decl;
}

static bool same_constructors(const TypeDecl *a, const TypeDecl *b) {
    if (a->kind != b->kind || a->kind == DECL_ALIAS ||
        a->constructors.count != b->constructors.count)
        return false;
    EACH (constructor, a->constructors)
        if (key_of(constructor) != key_of(b->constructors.items[constructor_index]))
            return false;
    return true;
}

static bool stands_for_builtin(const TypeDecl *decl) {
    return !decl->builtin && directive_kind(decl->name, true) == TEXT_BUILTIN;
}

static void declare_type(Linker *linker, TypeDecl *decl) {
    Unit *unit = decl->unit;
    if (stands_for_builtin(decl)) {
        builtin_type(linker, decl->name, decl->at)->mentioned = true;
        return;
    }
    link_add_type(linker, decl);
    EACH (constructor, decl->constructors)
        link_add_constructor(linker, unit, constructor);
    /* Directives can give two types one name, and then a use of the name may mean either. */
    TypeDecl *earlier = namespace_add(&linker->types, unit, decl->name, decl);
    if (!earlier && !strchr(decl->name, '.') && decl->constructors.count && !decl->builtin)
        earlier = table_get(&linker->types.bare, decl->name);
    if (earlier && earlier != decl && !same_constructors(earlier, decl))
        table_put(&linker->ambiguous_types, earlier, earlier);
    if (decl->builtin) {
        table_put(&linker->program->builtin_types, decl->name, decl);
        shapes_of_builtin(decl);
    } else {
        shapes_of_declared(decl, linker->units.count == 2); /* the prelude is one */
    }
}

Type *link_type(Linker *linker, const Unit *unit, Type *type) {
    EACH (arg, type->args)
        type->args.items[arg_index] = link_type(linker, unit, arg);
    if (type->kind != TYPE_NAMED)
        return type;
    Name name = type->decl->name;
    TypeDecl *decl = directive_kind(name, true) == TEXT_BUILTIN
                         ? builtin_type(linker, name, type->at)
                         : namespace_find(&linker->types, unit, name);
    if (!decl)
        link_require_unit(linker, unit, name, type->at);
    bool certain = decl && (!table_get(&linker->ambiguous_types, decl) || strchr(name, '.') ||
                            (unit->per_file && unit == decl->unit && !decl->custom));
    if (!certain || decl->param_count != type->args.count)
        return type_new(TYPE_UNKNOWN);
    decl->mentioned |= unit != linker->prelude;
    type->decl = decl;
    return type;
}

/* A per-file dump names the primitive types: `PrimInt63.int` is the prelude's `%PrimInt63.int`. */
static void link_declaration(Linker *linker, TypeDecl *decl) {
    if (decl->alias)
        decl->alias = link_type(linker, decl->unit, decl->alias);
    EACH (constructor, decl->constructors)
        EACH (field, constructor->fields)
            constructor->fields.items[field_index] = link_type(linker, decl->unit, field);
    if (decl->kind == DECL_ABSTRACT && decl->unit->per_file)
        decl->original = table_get(&linker->program->builtin_types,
                                   name_format("%%%s.%s", decl->unit->name, decl->name));
}

static bool mentions(const Type *type, const TypeDecl *decl) {
    EACH (arg, type->args)
        if (mentions(arg, decl))
            return true;
    return type->decl == decl;
}

/* Coq declares `sig` and records of one field, but their values are the bare field. */
static void unbox_singleton(TypeDecl *decl) {
    if (decl->constructors.count != 1 || decl->custom || decl->builtin)
        return;
    Constructor *only = decl->constructors.items[0];
    if (only->arity == 1 && !only->mentioned && !mentions(only->fields.items[0], decl)) {
        decl->kind = DECL_ALIAS;
        decl->alias = only->fields.items[0];
    }
}

static void note_builtin_fields(Linker *linker, TypeDecl *decl) {
    EACH (own, decl->constructors) {
        Constructor *builtin = namespace_find(&linker->constructors, decl->unit, key_of(own));
        if (builtin && builtin->mentioned)
            EACH (field, own->fields)
                PUSH(linker->program->builtin_uses,
                     (BuiltinUse){own->name, own->at, link_type(linker, decl->unit, field), NULL});
    }
}

void link_declare_types(Linker *linker) {
    EACH (decl, linker->prelude->types)
        decl->builtin = true;
    EACH (unit, linker->units)
        EACH (decl, unit->types)
            declare_type(linker, decl);
    EACH (unit, linker->units) {
        EACH (stub, unit->mentions) {
            Constructor *constructor = namespace_find(&linker->constructors, unit, key_of(stub));
            if (constructor) {
                constructor->mentioned = true;
                constructor->type->mentioned |= unit != linker->prelude;
            }
        }
    }
    EACH (decl, linker->program->types) {
        link_declaration(linker, decl);
        unbox_singleton(decl);
    }
    EACH (unit, linker->units)
        EACH (decl, unit->types)
            if (stands_for_builtin(decl))
                note_builtin_fields(linker, decl);
}

Constructor *link_constructor(Linker *linker, const Unit *unit, Constructor *stub, Location at) {
    if (!stub->at) /* a raw term */
        return stub;
    if (stub->original)
        return stub->original;
    stub->original = namespace_find(&linker->constructors, unit, key_of(stub));
    if (stub->original)
        return stub->original;
    link_require_unit(linker, unit, stub->name, at);
    Constructor *namesake = table_get(&linker->constructor_arities, coq_last_component(stub->name));
    if (namesake && namesake->name == stub->name && isupper((unsigned char)*stub->name))
        diag_error(at,
                   "the constructor %s has %zu fields here but %zu at %s; extract again, without "
                   "`Set Extraction Conservative Types`",
                   diag_quote(stub->name), stub->arity, namesake->arity, diag_place(namesake->at));
    if (unit->types.count || unit->used_modules.count || *stub->name == '%')
        diag_error(at,
                   "the constructor %s with %zu fields is not declared; pass dumps that one "
                   "extraction wrote, unedited",
                   diag_quote(stub->name), stub->arity);
    return stub->original = undeclared_constructor(linker, unit, stub);
}

void link_finish_types(Linker *linker, Annotations annotations) {
    undeclared_check_directives(linker);
    EACH (decl, linker->program->types)
        if (!decl->builtin)
            decl->name = coq_name(decl->unit, decl->name);
    link_annotate(linker, annotations);
    EACH (decl, linker->program->types)
        if (!decl->laziness && (decl->builtin || decl->unit->scheme))
            decl->laziness = LAZINESS_STRICT;
    shapes_of_undeclared_lists(linker->program->types);
}
