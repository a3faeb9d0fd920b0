/* Chooses how constructors look from Erlang. Linking has given each its name as a tag, which is the
 * Coq style. The others change that, unless a directive chose the type's tags:
 *
 *     Coq              Erlang            Elixir
 *     'DarkBlue'       dark_blue         dark_blue
 *     {'Some', X}      {some, X}         X, and nil for None
 *     {'Build_p', X}   {p, X}            #{'__struct__' => 'Elixir.M.P', x => X}
 *
 * A constructor has its term everywhere in the module, so nothing is converted on the border. */
#include <ctype.h>
#include <string.h>

#include "coreerlang/layout/layout.h"
#include "miniml/link/coq_names.h"
#include "miniml/types/copies.h"

static bool is_upper(char c) { return isupper((unsigned char)c); }
static bool is_lower(char c) { return islower((unsigned char)c); }

/* A word starts at a capital that follows a small letter or a digit, and at the last of several
 * capitals if a small letter follows: `Utf8Error` and `HTTPServer` have two words each. */
static Name snake_case(Name name) {
    Text text = {0};
    for (const char *c = name; *c; c++) {
        if (c > name && is_upper(*c) && isalnum((unsigned char)c[-1]) &&
            (!is_upper(c[-1]) || is_lower(c[1])))
            text_add_char(&text, '_');
        text_add_char(&text, (char)tolower((unsigned char)*c));
    }
    return text.length ? name_of(text.data) : name;
}

/* Of each part of a dotted name. */
static Name camel_case(Name name) {
    Text text = {0};
    for (const char *c = name; *c; c++) {
        bool starts_word = c == name || c[-1] == '_' || c[-1] == '.';
        if (*c != '_' || !isalpha((unsigned char)c[1]))
            text_add_char(&text, (char)(starts_word ? toupper((unsigned char)*c) : *c));
    }
    return text.length ? name_of(text.data) : name;
}

static Name struct_name(const Program *program, Name record) {
    Name home = program->struct_home ? program->struct_home : program->module;
    return name_format(
        "%s.%s", starts_with(home, "Elixir.") ? home : name_format("Elixir.%s", camel_case(home)),
        camel_case(record));
}

/* The name of a record within its file; NULL if the type is not known to be one. Only coq2beam can
 * tell a record that names its constructor from any other type of one constructor. */
static Name record_name(const TypeDecl *decl) {
    if (decl->constructors.count != 1 || decl->builtin)
        return NULL;
    Name tag = decl->constructors.items[0]->shape.tag;
    if (decl->is_record)
        return decl->name;
    if (!tag || !starts_with(tag, "Build_") || !tag[strlen("Build_")])
        return NULL;
    size_t path = strlen(decl->name) - strlen(coq_last_component(decl->name));
    return name_format("%.*s%s", (int)path, decl->name, tag + strlen("Build_"));
}

static bool has_option_names(const TypeDecl *decl) {
    EACH (constructor, decl->constructors)
        if (constructor_stem(constructor) != name_of(constructor->arity ? "Some/1" : "None/0"))
            return false;
    return decl->constructors.count > 0;
}

/* As with lists, names choose, so a look-alike may be taken too. It changes only in looks. */
static bool is_whole_option(const TypeDecl *decl) {
    return has_option_names(decl) && decl->constructors.count == 2 &&
           decl->constructors.items[0]->arity && !LAST(decl->constructors)->arity &&
           !constructor_recurs_at(decl->constructors.items[0], 0) &&
           (decl->kind == DECL_MATCHED ||
            coq_stem(coq_last_component(name_of(decl_plain_name(decl)))) == name_of("option"));
}

/* A Scheme dump shows no siblings of a constructor that it never matches. It is option's if it may
 * be a copy of one of those, or if the dump matches no option and has no namesake of it. */
static bool is_option(const Program *program, const TypeDecl *decl) {
    if (decl->kind != DECL_BUILT || !has_option_names(decl))
        return is_whole_option(decl);
    const Constructor *own = decl->constructors.items[0], *namesake = NULL;
    EACH (alike, own->alike)
        if (is_whole_option(alike->type))
            return true;
    EACH (other, program->types) {
        if (other->kind == DECL_MATCHED && is_whole_option(other))
            return false;
        if (other != decl && other->kind == DECL_BUILT && has_option_names(other) &&
            other->constructors.items[0]->arity == own->arity)
            namesake = other->constructors.items[0];
    }
    if (namesake)
        diag_error(own->at,
                   "a Scheme dump does not tell whether %s or %s is the constructor of option; "
                   "extract to JSON instead",
                   diag_quote(own->name), diag_quote(namesake->name));
    return true;
}

/* OTP sends these, so they cannot look any other way. */
static bool is_signal(const Constructor *constructor) {
    return is_one_of(" DOWN/4 EXIT/2 ",
                     name_format("%s/%zu", constructor->shape.tag, constructor->arity));
}

static void restyle(const Program *program, TypeDecl *decl) {
    EACH (constructor, decl->constructors)
        if (constructor->directed)
            return;
    bool elixir = program->style == STYLE_ELIXIR && !decl_is_lazy(decl);
    bool optional = elixir && is_option(program, decl);
    Name record = record_name(decl);
    EACH (c, decl->constructors) {
        if (c->shape.kind != SHAPE_TAGGED || is_signal(c))
            continue;
        if (optional) {
            c->shape =
                c->arity ? (Shape){SHAPE_PRESENT, NULL} : expr_atom("nil")->constructor->shape;
        } else if (record && elixir && c->arity && c->arity == decl->field_names.count) {
            c->shape = (Shape){SHAPE_MAP, struct_name(program, record)};
            c->keys = decl_field_keys(decl);
        } else {
            c->shape.tag = snake_case(record ? coq_last_component(record) : c->shape.tag);
        }
    }
}

static Name own_name(const Constructor *constructor) {
    const TypeDecl *decl = constructor->type;
    return decl->builtin ? name_of(constructor->name + 1)
                         : coq_last_component(coq_name(decl->unit, constructor->name));
}

static Name shown(const Constructor *constructor) { return diag_quote(own_name(constructor)); }

/* `terms` holds those that may be in one type with this constructor. */
static void claim_term(Table *terms, Constructor *constructor) {
    Constructor *other = table_get(terms, constructor_key(constructor));
    if (other && constructor->shape.kind == SHAPE_TAGGED && other->name != constructor->name)
        diag_error(constructor->at,
                   "in this style the constructors %s and %s%s would both have the tag %s; rename "
                   "one, or choose their tags with Extract Inductive",
                   shown(other), shown(constructor),
                   constructor->type->kind == DECL_DATA
                       ? name_format(" of %s", diag_quote(constructor->type->name))
                       : "",
                   diag_quote(constructor->shape.tag));
    table_put(terms, constructor_key(constructor), constructor);
}

/* A match takes the constructors of look-alike types too, and must still tell them from its own. */
static void settle_lookalikes(Constructor *own) {
    EACH (alike, own->alike) {
        Constructor *other = constructor_original(alike);
        EACH (sibling, own->type->constructors) {
            Constructor *rival = constructor_original(sibling);
            if (sibling == own && constructor_same_term(rival, other))
                merge_constructors(rival, other);
            else if (rival->shape.kind == SHAPE_PRESENT
                         ? sibling == own ||
                               !constructor_same_term(constructor_original(own), other)
                         : sibling != own && constructor_terms_overlap(rival, other))
                diag_error(other->at,
                           "the dump does not tell whether %s is a copy of %s, and in this style "
                           "their terms cannot be mixed; use coq2beam, which asks Coq",
                           shown(other), shown(own));
        }
    }
}

/* Constructors of one name may share a term, as the `Stop` of two types of message does. Two
 * records never mean the same. */
static bool are_rivals(const Constructor *a, const Constructor *b) {
    return a->type->is_record || b->type->is_record || starts_with(own_name(a), "Build_") ||
           constructor_stem(a) != constructor_stem(b);
}

/* The others have their terms on purpose, as the None that is Elixir's nil does. */
static bool is_named_after_itself(const Constructor *c) {
    return !c->type->builtin && !c->original && !c->directed && c->shape.tag &&
           c->type->constructors.items[0]->shape.kind != SHAPE_PRESENT;
}

static void find_rivals(Program *program) {
    SIDE_TABLE(char, Constructors) by_term = {0};
    EACH (decl, program->types)
        EACH (c, decl->constructors) {
            if (!is_named_after_itself(c))
                continue;
            Constructors *same = SIDE_AT(by_term, constructor_key(c));
            Constructor *first = same->count ? same->items[0] : c;
            c->rival = first != c && are_rivals(c, first) ? first : first->rival;
            if (!first->rival && c->rival)
                EACH (earlier, *same)
                    earlier->rival = c;
            PUSH(*same, c);
        }
}

static void restyle_all(Program *program) {
    Table unmatched = {0}; /* a Scheme dump does not show which of them belong together */
    EACH (decl, program->types) {
        Table terms = {0};
        restyle(program, decl);
        EACH (constructor, decl->constructors)
            if (!constructor->original)
                claim_term(decl->kind == DECL_BUILT ? &unmatched : &terms, constructor);
    }
    EACH (decl, program->types)
        EACH (constructor, decl->constructors)
            settle_lookalikes(constructor);
    use_original_constructors(program);
}

void apply_style(Program *program) {
    if (program->style != STYLE_COQ)
        restyle_all(program);
    find_rivals(program);
}
