/* Describes dumps as Erlang terms, so that coq2beam need not read them itself. */
#include <string.h>

#include "miniml/ir/walk.h"
#include "miniml/link/coq_names.h"
#include "miniml/link/linker.h"

typedef struct {
    Text *out;
    Linker *linker;
    const Unit *unit;
    Table mentioned; /* in the current body */
    Name head;       /* the first of those, as it is spelled */
    bool has_letrec;
} Describer;

/* A byte that is no part of a character stands for itself. */
static void print_string(Text *out, const char *before, const char *text) {
    text_format(out, "%s\"", before);
    while (*text) {
        const char *start = text;
        int32_t c = utf8_next(&text);
        if (c < 0) {
            c = (unsigned char)*start;
            text = start + 1;
        }
        if (c < ' ' || c > '~' || c == '"' || c == '\\')
            text_format(out, "\\x{%x}", (unsigned)c);
        else
            text_add_char(out, (char)c);
    }
    text_add_char(out, '"');
}

static void print_type(Describer *d, const Type *type);

static void print_types(Describer *d, const char *open, Types types, const char *close) {
    text_add(d->out, open);
    EACH (type, types) {
        text_add(d->out, type_index ? "," : "");
        print_type(d, type);
    }
    text_add(d->out, close);
}

static void print_type(Describer *d, const Type *type) {
    if (type->kind == TYPE_NAMED) {
        Entries found = namespace_find(&d->linker->types, d->unit, type->decl->name);
        print_string(d->out, "{glob,", found.count ? found.items->key : type->decl->name);
        print_types(d, ",[", type->args, "]}");
    } else if (type->kind == TYPE_ARROW) {
        print_types(d, "{arrow,", type->args, "}");
    } else if (type->kind == TYPE_VAR) {
        text_format(d->out, "{var,%zu}", type->index + 1);
    } else {
        text_add(d->out, type->kind == TYPE_ERASED ? "dummy" : "unknown");
    }
}

/* What no dump declares is given by its file and its name there, or else as a directive's text. */
static void print_mention(Describer *d, const void *stub, Name name, Entries found, bool global) {
    if (table_count(&d->mentioned, stub) > 1)
        return;
    text_add(d->out, d->head ? "," : "");
    d->head = d->head ? d->head : name;
    Unit home = {.name = name_from(name, strcspn(name, ".")), .per_file = true};
    if (found.count || *name == '%') {
        Name key = found.count ? namespace_key(found.items->unit, name) : name;
        print_string(d->out, global ? "{global," : "{constructor,", key);
    } else if (directive_kind(name, true) == TEXT_NAME) {
        print_string(d->out, "{missing,", strchr(name, '.') ? home.name : d->unit->name);
        print_string(d->out, ",", coq_name(strchr(name, '.') ? &home : d->unit, name));
    } else {
        print_string(d->out, "{missing,", name);
    }
    text_add_char(d->out, '}');
}

static void mention_constructor(Describer *d, const Constructor *stub) {
    if (stub && stub->at && !table_get(&d->mentioned, stub))
        print_mention(d, stub, stub->name,
                      namespace_find(&d->linker->constructors, d->unit, constructor_label(stub)),
                      false);
}

static void print_mentions(Expr *e, void *context) {
    Describer *d = context;
    d->has_letrec |= e->kind == EXPR_LETREC;
    if (e->kind == EXPR_GLOBAL)
        print_mention(d, e->global, e->global->name,
                      namespace_find(&d->linker->defs, d->unit, e->global->name), true);
    if (e->kind == EXPR_CONSTRUCT)
        mention_constructor(d, e->constructor);
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            mention_constructor(d, branch->constructor);
    expr_visit_children(e, print_mentions, d);
}

static void print_head(Describer *d, const char *kind, Namespace *space, Name name,
                       Spelling spelling) {
    static const char *const directives[] = {
        [TEXT_NAME] = "none",    [TEXT_BUILTIN] = "builtin", [TEXT_FOREIGN] = "erlang",
        [TEXT_AXIOM] = "erlang", [TEXT_LITERAL] = "literal", [TEXT_TAG] = "erlang",
        [TEXT_OTHER] = "other",  [TEXT_UNDONE] = "undone",   [TEXT_COPY] = "copy"};
    /* A file qualifies only the names in its modules, so `List.map` in List is a directive's. */
    if (spelling.kind == TEXT_NAME && strchr(name, '.') && !strchr(spelling.text, '.'))
        spelling = (Spelling){TEXT_OTHER, name};
    Name key = namespace_key(d->unit, name);
    bool proved = table_get(&space->proved, key), bare = table_get(&space->texts, name);
    text_format(d->out, "#{kind=>%s,directive=>%s,mentioned=>%s", kind, directives[spelling.kind],
                proved ? "qualified"
                : bare ? "bare"
                       : "locally");
    print_string(d->out, ",file=>", d->unit->name);
    print_string(d->out, ",key=>", key);
    print_string(d->out, ",spelled=>", name);
    print_string(d->out, ",name=>", spelling.text);
}

/* A type's text is only a label, but OCaml's products and Haskell's paths show whom it is for. */
static Spelling spelling_of_type(const TypeDecl *decl) {
    Spelling whole = spelling_of(decl->unit, decl->name);
    if (directive_is_erlang_type(whole.text) ||
        (whole.kind == TEXT_OTHER && decl->kind == DECL_DATA && !strchr(whole.text, '*')))
        whole.kind = TEXT_TAG;
    EACH (constructor, decl->constructors) {
        TextKind kind = spelling_of_constructor(decl->unit, constructor->name).kind;
        if (kind == TEXT_OTHER || (kind == TEXT_TAG && whole.kind == TEXT_NAME))
            whole.kind = kind;
    }
    return whole;
}

static void describe_type(Describer *d, const TypeDecl *decl) {
    print_head(d, decl->kind == DECL_DATA ? "inductive" : "alias", &d->linker->types, decl->name,
               spelling_of_type(decl));
    text_add(d->out, ",parameters=>[");
    for (size_t i = 1; i <= decl->param_count; i++)
        text_format(d->out, i > 1 ? ",%zu" : "%zu", i);
    text_add(d->out, "],constructors=>[");
    EACH (constructor, decl->constructors) {
        print_string(d->out, constructor_index ? ",{" : "{", constructor->name);
        print_types(d, ",[", constructor->fields, "]}");
    }
    text_add(d->out, "],tags=>[");
    EACH (constructor, decl->constructors)
        print_string(d->out, constructor_index ? "," : "",
                     spelling_of_constructor(decl->unit, constructor->name).text);
    text_add(d->out, decl->kind == DECL_ABSTRACT ? "],type=>axiom" : "]");
    if (decl->alias)
        print_types(d, ",type=>", (Types){NEW(Type *, decl->alias), 1, 0}, "");
    if (decl->alias && decl->alias->decl)
        print_string(d->out, ",head=>", decl->alias->decl->name);
    if (decl->constructors.count && decl->constructors.items[0]->mentioned)
        text_add(d->out, ",used=>true");
    text_add(d->out, "}.\n");
}

static void describe_def(Describer *d, Def *def) {
    print_head(d, "term", &d->linker->defs, def->name, spelling_of_def(def));
    if (def->type)
        print_types(d, ",type=>", (Types){&def->type, 1, 0}, "");
    text_format(d->out, ",body=>%s,mentions=>[",
                expr_is_failure(def->body, FAIL_AXIOM)    ? "axiom"
                : expr_is_failure(def->body, FAIL_UNUSED) ? "unused"
                                                          : "code");
    d->mentioned = (Table){0};
    d->head = NULL;
    d->has_letrec = false;
    print_mentions(def->body, d);
    text_add(d->out, d->has_letrec ? "],letrec=>true" : "]");
    if (d->head)
        print_string(d->out, ",head=>", d->head);
    text_add(d->out, "}.\n");
}

void link_describe(Text *out, Units units) {
    Describer d = {.out = out, .linker = link_open(units)};
    text_add(out, "");
    EACH (unit, units) {
        d.unit = unit;
        EACH (decl, unit->types)
            describe_type(&d, decl);
        EACH (def, unit->defs)
            describe_def(&d, def);
    }
}

static void describe_term(Text *out, const Constructor *constructor) {
    static const char *const forms[] = {
        [SHAPE_TAGGED] = "{tag,",   [SHAPE_TUPLE] = "tuple",   [SHAPE_NIL] = "nil",
        [SHAPE_CONS] = "cons",      [SHAPE_FIELD] = "unboxed", [SHAPE_MAP] = "{struct,",
        [SHAPE_PRESENT] = "present"};
    Shape shape = constructor->shape;
    text_add(out, forms[shape.kind]);
    if (!shape.tag)
        return;
    print_string(out, "", shape.tag);
    EACH (key, constructor->keys)
        print_string(out, key_index ? "," : ",[", key);
    text_add(out, constructor->keys.count ? "]}" : "}");
}

void link_describe_layouts(Text *out, const Program *program) {
    EACH (decl, program->types) {
        if (!decl->key)
            continue;
        TypeDecl *original = decl_original(decl);
        print_string(out, "{", decl->key);
        print_string(out, ",", original->native ? original->name : "");
        text_add(out, ",[");
        EACH (constructor, decl->constructors) {
            text_add(out, constructor_index ? "," : "");
            describe_term(out, decl->alias ? constructor_raw(SHAPE_FIELD, NULL, 1)
                                           : constructor_original(constructor));
        }
        text_add(out, "]}.\n");
    }
}
