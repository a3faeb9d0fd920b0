/* Decides which Erlang term each constructor builds. */
#include <ctype.h>
#include <string.h>

#include "miniml/link/coq_names.h"
#include "miniml/link/linker.h"

void shapes_of_builtin(TypeDecl *decl) {
    static const struct {
        const char *name;
        Native native;
        const char *texts[2]; /* as in a directive; the default is the name without its % */
    } table[] = {
        {"%unit", NATIVE_NONE, {"ok"}},
        {"%prod", NATIVE_NONE, {""}},
        {"%caller", NATIVE_NONE, {""}},
        {"%list", NATIVE_NONE, {"[]", "(::)"}},
        {"%string", NATIVE_STRING, {"[]", "(::)"}},
        {"%nat", NATIVE_NAT, {0}},
        {"%positive", NATIVE_POSITIVE, {0}},
        {"%N", NATIVE_N, {0}},
        {"%Z", NATIVE_Z, {0}},
        {"%ascii", NATIVE_ASCII, {0}},
        {"%byte", NATIVE_BYTE, {0}},
        {"%int63", NATIVE_INT63, {0}},
        {"%float", NATIVE_FLOAT, {0}},
        {"%binary", NATIVE_BINARY, {0}},
        {"%pstring", NATIVE_BINARY, {0}},
        {"%process", NATIVE_PROCESS, {0}},
    };
    EACH (constructor, decl->constructors)
        constructor->shape = (Shape){SHAPE_TAGGED, name_of(constructor->name + 1)};
    for (size_t i = 0; i < LENGTH(table); i++) {
        if (strcmp(table[i].name, decl->name) != 0)
            continue;
        decl->native = table[i].native;
        EACH (constructor, decl->constructors)
            if (table[i].texts[0])
                directive_shape(table[i].texts[constructor_index], constructor->arity,
                                &constructor->shape);
    }
}

static Name own_name(const Unit *unit, const Constructor *constructor) {
    return coq_last_component(spelling_of_constructor(unit, constructor->name).text);
}

bool shape_of_constructor(const Unit *unit, Constructor *constructor) {
    Spelling spelling = spelling_of_constructor(unit, constructor->name);
    bool custom = spelling.kind != TEXT_NAME && spelling.kind != TEXT_UNDONE;
    if (!custom)
        constructor->shape =
            (Shape){SHAPE_TAGGED, coq_capitalised(coq_last_component(spelling.text))};
    else if (!directive_shape(spelling.text, constructor->arity, &constructor->shape))
        diag_error(constructor->at,
                   "the constructor %s is an Extract Inductive directive for another language; "
                   "load ExtrErlang in its place, or use coq2beam, which overrides it",
                   diag_quote(spelling.text));
    /* Whether a text like `Yes` is a directive's shows only in some dumps, so it never counts. */
    constructor->directed = custom && !isupper((unsigned char)*spelling.text);
    return custom;
}

static bool is_like(const Constructor *constructor, const char *stem, size_t arity) {
    return constructor->shape.kind == SHAPE_TAGGED && constructor->arity == arity &&
           coq_may_be_called(constructor, name_of(stem));
}

static bool has_list_constructors(const TypeDecl *decl) {
    return decl->constructors.count == 2 && is_like(decl->constructors.items[0], "Nil", 0) &&
           is_like(decl->constructors.items[1], "Cons", 2);
}

static void make_list(TypeDecl *decl) {
    EACH (constructor, decl->constructors)
        constructor->shape = (Shape){constructor->arity ? SHAPE_CONS : SHAPE_NIL, NULL};
}

/* Libraries are named first, so in a monolithic dump Coq's list is never renumbered. */
static bool is_stock_list(const Linker *linker, const TypeDecl *decl) {
    if (spelling_of(decl->unit, decl->name).text != name_of("list") || !has_list_constructors(decl))
        return false;
    bool only_dump = linker->units.count == 2; /* the prelude is one */
    Name file = file_of_coq(linker, decl->unit);
    if (decl->unit->per_file && !only_dump && (!file || coq_stem(file) != name_of("Datatypes")))
        return false;
    Types fields = decl->constructors.items[1]->fields;
    return fields.items[0]->kind == TYPE_VAR && fields.items[1]->kind == TYPE_NAMED &&
           fields.items[1]->decl->name == decl->name;
}

/* Two constructors with one key could build the same term. */
static void check_distinct(TypeDecl *decl) {
    Table seen = {0}, bare_sizes = {0};
    EACH (c, decl->constructors)
        if (c->shape.kind == SHAPE_TUPLE)
            table_put(&bare_sizes, name_format("%zu", c->arity), c);
    EACH (c, decl->constructors) {
        Name key = constructor_key(c);
        Constructor *other = table_get(&seen, key);
        if (!other && c->shape.kind == SHAPE_TAGGED && c->arity)
            other = table_get(&bare_sizes, name_format("%zu", c->arity + 1));
        if (other)
            diag_error(c->at,
                       "the constructors %s and %s of %s can build the same Erlang term; give them "
                       "different tags",
                       diag_quote(other->name), diag_quote(c->name), diag_quote(decl->name));
        table_put(&seen, key, c);
    }
}

void shapes_of_declared(const Linker *linker, TypeDecl *decl) {
    Table own_names = {0};
    EACH (constructor, decl->constructors) {
        decl->custom |= shape_of_constructor(decl->unit, constructor);
        table_put(&own_names, own_name(decl->unit, constructor), constructor);
    }
    /* With both `on` and `On` in one type, `on` stays as it is. */
    EACH (constructor, decl->constructors) {
        Constructor *owner =
            constructor->shape.tag ? table_get(&own_names, constructor->shape.tag) : NULL;
        if (owner && owner != constructor && !decl->custom)
            constructor->shape.tag = own_name(decl->unit, constructor);
    }
    if (is_stock_list(linker, decl))
        make_list(decl);
    decl->name = spelling_of(decl->unit, decl->name).text;
    EACH (constructor, decl->constructors)
        if (*constructor->name == '#')
            constructor->name = spelling_of(decl->unit, constructor->name).text;
    check_distinct(decl);
}

/* Scheme numbers constructors as it meets them, so Coq's list may be `Nil0` and `Cons1`. If it
 * is never matched, nothing tells its constructors from others of these names. */
void shapes_of_undeclared_lists(TypeDecls types) {
    bool found = false;
    EACH (decl, types) {
        if (decl->kind == DECL_MATCHED && decl->laziness != LAZINESS_LAZY &&
            has_list_constructors(decl)) {
            make_list(decl);
            found = true;
        }
    }
    EACH (decl, types) {
        if (found || decl->kind != DECL_BUILT || decl->laziness == LAZINESS_LAZY)
            continue;
        if (is_like(decl->constructors.items[0], "Nil", 0) ||
            is_like(decl->constructors.items[0], "Cons", 2))
            make_list(decl);
    }
}
