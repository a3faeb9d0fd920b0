/* Links types and constructors. */
#include <ctype.h>
#include <string.h>

#include "miniml/link/coq_names.h"
#include "miniml/link/linker.h"

void link_add_type(Linker *linker, TypeDecl *decl) {
    decl->order = linker->program->types.count;
    PUSH(linker->program->types, decl);
}

static TypeDecl *builtin_type(Linker *linker, Name name, Location at) {
    TypeDecl *decl = table_get(&linker->program->builtin_types, name);
    if (!decl)
        diag_error(at,
                   "there is no builtin type %s; use the ExtrErlang that came with this translator",
                   diag_quote(name));
    return decl;
}

static bool stands_for_builtin(const TypeDecl *decl) {
    return !decl->builtin && directive_kind(decl->name, true) == TEXT_BUILTIN;
}

static void spell_out(Linker *linker, Text *out, const Unit *unit, const Type *type) {
    Entries named =
        type->decl ? namespace_find(&linker->types, unit, type->decl->name) : (Entries){0};
    text_format(out, "(%d %zu %s", type->kind, type->index, named.count ? named.items->key : "");
    EACH (arg, type->args)
        spell_out(linker, out, unit, arg);
    text_add_char(out, ')');
}

/* Equal for declarations that only their places tell apart. They must not be linked yet. */
static Name structure(Linker *linker, const TypeDecl *decl) {
    Text text = {0};
    text_format(&text, "%d %zu", decl->kind, decl->param_count);
    if (decl->alias)
        spell_out(linker, &text, decl->unit, decl->alias);
    EACH (constructor, decl->constructors) {
        text_format(&text, " %s", constructor_label(constructor));
        EACH (field, constructor->fields)
            spell_out(linker, &text, decl->unit, field);
    }
    return name_of(text.data);
}

/* A use of a text that several constructors have may mean any, so it goes to the first. */
static void share_text(Entries namesakes) {
    for (size_t i = 1; i < namesakes.count; i++) {
        Constructor *first = namesakes.items->constructor, *later = namesakes.items[i].constructor;
        first->ambiguous = later->ambiguous = true;
        first->type->cast = later->type->cast = true; /* inference cannot follow their values */
        if (constructor_original(later) != constructor_original(first))
            constructor_original(later)->original = constructor_original(first);
    }
}

static void declare_type(Linker *linker, TypeDecl *decl) {
    if (stands_for_builtin(decl)) {
        builtin_type(linker, decl->name, decl->at)->mentioned = true;
        return;
    }
    link_add_type(linker, decl);
    decl->key = namespace_key(decl->unit, decl->name);
    EACH (constructor, decl->constructors)
        table_put(&linker->constructor_arities, coq_last_component(constructor->name), constructor);
    if (decl->builtin) {
        table_put(&linker->program->builtin_types, decl->name, decl);
        shapes_of_builtin(decl);
        return;
    }
    if (decl->alias && directive_is_erlang_type(spelling_of(decl->unit, decl->name).text)) {
        decl->kind = DECL_ABSTRACT;
        decl->alias = NULL;
    }
    EACH (constructor, decl->constructors) {
        share_text(
            namespace_find(&linker->constructors, decl->unit, constructor_label(constructor)));
        constructor->mentioned |= *constructor->name == '#'; /* which keeps it boxed */
    }
    table_put(&linker->structures, decl, (void *)structure(linker, decl));
    shapes_of_declared(linker, decl);
}

/* NULL if no type has this name, or types that differ, which then become its meanings. */
static TypeDecl *find_type(Linker *linker, const Unit *unit, Type *type) {
    Name name = type->decl->name;
    if (directive_kind(name, true) == TEXT_BUILTIN)
        return builtin_type(linker, name, type->at);
    Entries found = namespace_find(&linker->types, unit, name);
    if (!found.count)
        link_require_unit(linker, unit, name, type->at);
    EACH (entry, found) {
        if (table_get(&linker->structures, entry.decl) !=
            table_get(&linker->structures, found.items->decl)) {
            linker->shared_type = name;
            EACH (meant, found)
                PUSH(type->meanings,
                     NEW(Type, .kind = TYPE_NAMED, .decl = meant.decl, .args = type->args));
            return NULL;
        }
    }
    return found.count ? found.items->decl : NULL;
}

Type *link_type(Linker *linker, const Unit *unit, Type *type) {
    EACH (arg, type->args)
        type->args.items[arg_index] = link_type(linker, unit, arg);
    if (type->kind != TYPE_NAMED)
        return type;
    TypeDecl *decl = find_type(linker, unit, type);
    if (!decl || decl->param_count != type->args.count) {
        *type = (Type){.kind = TYPE_UNKNOWN, .at = type->at, .meanings = type->meanings};
        return type;
    }
    decl->mentioned |= unit != linker->prelude;
    type->decl = decl;
    return type;
}

static void link_declaration(Linker *linker, TypeDecl *decl) {
    if (decl->alias)
        decl->alias = link_type(linker, decl->unit, decl->alias);
    EACH (constructor, decl->constructors)
        EACH (field, constructor->fields)
            constructor->fields.items[field_index] = link_type(linker, decl->unit, field);
    Name primitive =
        decl->kind == DECL_ABSTRACT ? primitive_builtin_name(linker, decl->unit, decl->name) : NULL;
    if (primitive)
        decl->original = table_get(&linker->program->builtin_types, primitive);
}

/* One more than the last position in its dump of a type that this one mentions. */
static size_t reach(const Type *type, const Unit *unit) {
    size_t furthest = type->decl && type->decl->unit == unit ? type->decl->order + 1 : 0;
    EACH (arg, type->args)
        furthest = larger(furthest, reach(arg, unit));
    return furthest;
}

/* Coq declares `sig` and records of one field, but their values are the bare field. That is not so
 * for a recursive or mutual type, and only there does a dump mention a type before declaring it. */
static void unbox_singletons(TypeDecls types) {
    size_t furthest = 0;
    EACH (decl, types) {
        EACH (constructor, decl->constructors)
            EACH (field, constructor->fields)
                furthest = larger(furthest, reach(field, decl->unit));
        Constructor *only = decl->constructors.count == 1 ? decl->constructors.items[0] : NULL;
        if (only && only->arity == 1 && !only->mentioned && !only->ambiguous && !decl->custom &&
            !decl->builtin && furthest <= decl->order) {
            decl->kind = DECL_ALIAS;
            decl->alias = only->fields.items[0];
        }
    }
}

static void note_builtin_fields(Linker *linker, TypeDecl *decl) {
    EACH (own, decl->constructors)
        if (find_constructor(linker, decl->unit, own)->mentioned)
            EACH (field, own->fields)
                PUSH(linker->program->builtin_uses,
                     (BuiltinUse){own->name, own->at, link_type(linker, decl->unit, field), NULL});
}

void link_declare_types(Linker *linker) {
    EACH (decl, linker->prelude->types)
        decl->builtin = true;
    EACH (unit, linker->units)
        EACH (decl, unit->types)
            declare_type(linker, decl);
    EACH (decl, linker->program->types)
        link_declaration(linker, decl);
    unbox_singletons(linker->program->types);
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
    stub->original = find_constructor(linker, unit, stub);
    if (stub->original && !stands_for_builtin(stub->original->type))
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
    /* The border refuses to test messages against a type that is unknown, but cannot say why. */
    if (linker->shared_type && (program_builtin(linker->program, "%server")->mentioned ||
                                program_builtin(linker->program, "%message")->mentioned))
        diag_warning(SIDE_FIND(linker->types.by_name, linker->shared_type)->items->decl->at,
                     "different types have the directive %s, so messages of those types cannot be "
                     "checked; give each type its own text, or use coq2beam",
                     diag_quote(linker->shared_type));
    link_annotate(linker, annotations);
    EACH (decl, linker->program->types)
        if (!decl->laziness && (decl->builtin || decl->unit->scheme))
            decl->laziness = LAZINESS_STRICT;
    shapes_of_undeclared_lists(linker->program->types);
}
