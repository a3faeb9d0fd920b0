#include "miniml/ir/type.h"

#include "miniml/ir/program.h"

/* Coq's aliases are acyclic and its functions finite, but a damaged dump's need not be. */
enum { LONGEST_EXPANSION = 1000, MOST_PARAMETERS = 10000, LONGEST_KEY = 2000 };

Type *type_new(TypeKind kind) { return NEW(Type, .kind = kind); }

Type *type_arrow(Type *parameter, Type *result) {
    Type *arrow = type_new(TYPE_ARROW);
    PUSH(arrow->args, parameter);
    PUSH(arrow->args, result);
    return arrow;
}

Type *type_substitute(Type *type, Types args) {
    if (type->kind == TYPE_VAR)
        return type->index < args.count ? args.items[type->index] : type_new(TYPE_UNKNOWN);
    if (!type->args.count)
        return type;
    Type *copy = NEW(Type, .kind = type->kind, .at = type->at, .decl = type->decl);
    EACH (arg, type->args)
        PUSH(copy->args, type_substitute(arg, args));
    return copy;
}

Type *type_expand(Type *type) {
    for (size_t steps = 0; steps < LONGEST_EXPANSION; steps++) {
        if (type->kind != TYPE_NAMED)
            return type;
        TypeDecl *decl = decl_original(type->decl);
        if (decl->kind != DECL_ALIAS)
            return decl == type->decl
                       ? type
                       : NEW(Type, .kind = TYPE_NAMED, .decl = decl, .args = type->args);
        type = type_substitute(decl->alias, type->args);
    }
    return type_new(TYPE_UNKNOWN);
}

Type *type_uncurry(Type *type, Types *parameters) {
    for (type = type_expand(type); type->kind == TYPE_ARROW;
         type = type_expand(type->args.items[1])) {
        if (parameters->count == MOST_PARAMETERS)
            diag_error(type->at, "this function type has more than %d parameters", MOST_PARAMETERS);
        PUSH(*parameters, type->args.items[0]);
    }
    return type;
}

Type *type_common(Type *a, Type *b) {
    if (a->decl != b->decl) {
        a = type_expand(a);
        b = type_expand(b);
    }
    if (a->kind != b->kind || a->index != b->index || a->decl != b->decl ||
        a->args.count != b->args.count)
        return type_new(TYPE_UNKNOWN);
    Type *common = NEW(Type, .kind = a->kind, .at = a->at, .index = a->index, .decl = a->decl);
    EACH (arg, a->args)
        PUSH(common->args, type_common(arg, b->args.items[arg_index]));
    return common;
}

static void describe(Text *text, const Type *written, bool expands) {
    const Type *type = expands ? type_expand((Type *)written) : written;
    text_format(text, "(%d %zu", type->kind, type->decl ? type->decl->order : 0);
    EACH (arg, type->args)
        if (text->length < LONGEST_KEY)
            describe(text, arg, expands);
    if (type->meanings.count)
        describe(text, *type->meanings.items, false);
    text_add_char(text, ')');
}

static Name description(const Type *type, bool expands) {
    Text text = {0};
    describe(&text, type, expands);
    return text.length < LONGEST_KEY ? name_of(text.data) : NULL;
}

Name type_key(const Type *type) { return description(type, false); }

Name type_expanded_key(Type *type) {
    Name key = description(type, true);
    return key ? key : type_key(type_expand(type));
}

Name type_variable_name(size_t index) {
    return index < 26 ? name_format("'%c", (int)('a' + index)) : name_format("'t%zu", index);
}

Type *type_process_result(Type *type) {
    type = type_expand(type);
    return type->kind == TYPE_NAMED && type->decl->native == NATIVE_PROCESS ? type->args.items[0]
                                                                            : NULL;
}

Type *type_bare_content(const Type *type) {
    if (type->kind != TYPE_NAMED || type->decl->kind != DECL_DATA)
        return NULL;
    EACH (constructor, type->decl->constructors)
        if (constructor_original(constructor)->shape.kind == SHAPE_PRESENT)
            return type_substitute(constructor->fields.items[0], type->args);
    return NULL;
}

bool type_has_variable(const Type *type) {
    EACH (arg, type->args)
        if (type_has_variable(arg))
            return true;
    return type->kind == TYPE_VAR;
}

Types type_parts(Type *whole) {
    Table seen = {0};
    Types parts = {0};
    PUSH(parts, whole);
    EACH (type, parts) {
        EACH (arg, type->args)
            PUSH(parts, arg);
        if (!type->decl || table_count(&seen, type->decl) > 1)
            continue;
        if (type->decl->alias)
            PUSH(parts, type->decl->alias);
        EACH (constructor, type->decl->constructors)
            EACH (field, constructor->fields)
                PUSH(parts, field);
    }
    return parts;
}

bool decl_mentions(const TypeDecl *decl, bool (*test)(const Type *, const TypeDecl *)) {
    Types parts = type_parts(NEW(Type, .kind = TYPE_NAMED, .decl = (TypeDecl *)decl));
    EACH (type, parts)
        if (type_index && test(type, decl))
            return true;
    return false;
}

static bool grows(const Type *type, const TypeDecl *decl) {
    EACH (arg, type->args)
        if (type->decl && decl_original(type->decl) == decl && arg->kind != TYPE_VAR &&
            type_has_variable(arg))
            return true;
    return false;
}

bool decl_is_nested(TypeDecl *decl) { return decl_mentions(decl_original(decl), grows); }

TypeDecl *decl_original(TypeDecl *decl) {
    while (decl->original)
        decl = decl->original;
    return decl;
}

const char *decl_plain_name(const TypeDecl *decl) { return decl->name + decl->builtin; }

Name decl_full_name(const TypeDecl *decl) {
    return decl->unit->per_file ? name_format("%s.%s", decl->unit->name, decl->name) : decl->name;
}

Names decl_field_keys(const TypeDecl *decl) {
    Table taken = {0};
    Names keys = {0};
    table_count(&taken, name_of("__struct__"));
    EACH (name, decl->field_names) {
        while (table_count(&taken, name) > 1)
            name = name_format("%s_%zu", name, name_index + 1);
        PUSH(keys, name);
    }
    return keys;
}

bool decl_is_lazy(TypeDecl *decl) { return decl && decl_original(decl)->laziness == LAZINESS_LAZY; }

bool native_is_integer(Native native) {
    return (native >= NATIVE_NAT && native <= NATIVE_BYTE) || native == NATIVE_INT63;
}

Native type_native(Type *type) {
    type = type_expand(type);
    return type->kind == TYPE_NAMED ? type->decl->native : NATIVE_NONE;
}

Constructor *constructor_raw(ShapeKind kind, Name tag, size_t arity) {
    return NEW(Constructor, .name = tag, .arity = arity, .shape = {kind, tag});
}

Constructor *decl_add_constructor(TypeDecl *decl, Name tag, size_t arity) {
    Constructor *constructor = constructor_raw(SHAPE_TAGGED, tag, arity);
    constructor->type = decl;
    constructor->index = decl->constructors.count;
    PUSH(decl->constructors, constructor);
    return constructor;
}

Constructor *constructor_of_map(Name tag, Names keys) {
    Constructor *map = constructor_raw(SHAPE_MAP, tag, keys.count);
    map->keys = keys;
    return map;
}

Constructor *constructor_original(Constructor *constructor) {
    while (constructor->original)
        constructor = constructor->original;
    return constructor;
}

Name constructor_key(const Constructor *constructor) {
    Shape shape = constructor->shape;
    Text text = {0};
    text_format(&text, "%d %zu %s", shape.kind, constructor->arity, shape.tag ? shape.tag : "");
    EACH (key, constructor->keys)
        text_format(&text, " %s", key);
    return name_of(text.data);
}

bool constructor_same_term(const Constructor *a, const Constructor *b) {
    bool same =
        a->arity == b->arity && a->shape.kind == b->shape.kind && a->shape.tag == b->shape.tag;
    EACH (key, a->keys)
        same = same && key == b->keys.items[key_index];
    return same;
}

bool constructor_same(const Constructor *a, const Constructor *b) {
    return a == b || (!a->type && !b->type && constructor_same_term(a, b));
}

bool constructor_terms_overlap(const Constructor *a, const Constructor *b) {
    const Constructor *bare = a->shape.kind == SHAPE_TUPLE ? a : b, *other = bare == a ? b : a;
    return constructor_same_term(a, b) ||
           (bare->shape.kind == SHAPE_TUPLE && other->shape.kind == SHAPE_TAGGED && other->arity &&
            other->arity + 1 == bare->arity);
}

bool constructor_is_list(const Constructor *constructor) {
    return constructor->shape.kind == SHAPE_NIL || constructor->shape.kind == SHAPE_CONS;
}

bool constructor_is_private(const Constructor *constructor) {
    return constructor && constructor->type && constructor->type->is_private;
}

bool constructor_recurs_at(const Constructor *constructor, size_t position) {
    TypeDecl *decl = constructor->fields.count ? constructor->fields.items[position]->decl : NULL;
    return decl && decl_original(decl) == decl_original(constructor->type);
}
