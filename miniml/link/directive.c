#include "miniml/link/directive.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "miniml/link/coq_names.h"

enum { MOST_ARGUMENTS = 255, LONGEST_NAME = 255, DEEPEST_TEMPLATE = 100 };

#define SPACE " \t\r\n"
#define DIGITS "0123456789"
#define ATOM_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_@" DIGITS

static bool is_identifier(const char *text, bool qualified) {
    for (const char *c = text; *c; c++) {
        bool letter = isalpha((unsigned char)*c) || *c == '_' || (*c & 0x80);
        bool inner = strchr(DIGITS "'-?!", *c) || (qualified && *c == '.' && c[1]);
        if (!letter && (!inner || c == text || c[-1] == '.'))
            return false;
    }
    return *text && is_utf8(text);
}

TextKind directive_kind(const char *text, bool qualified) {
    if (is_identifier(text, qualified))
        return TEXT_NAME;
    if (text[0] == '%' && !isdigit((unsigned char)text[1]))
        return TEXT_BUILTIN;
    text += strspn(text, SPACE "(");
    if (starts_with(text, "assert false"))
        return TEXT_AXIOM;
    const char *word = *text == '\'' ? strchrnul(text + 1, '\'') : text;
    const char *separator = word + strcspn(word, SPACE ":~(\"");
    bool has_module = separator > text && !starts_with(separator, "::") &&
                      (*separator == ':' || *separator == '~');
    return has_module || strstr(text, "%0") ? TEXT_FOREIGN : TEXT_OTHER;
}

TextKind directive_kind_of_declared(const Unit *unit, Name name) {
    TextKind kind = directive_kind(name, unit->per_file);
    bool foreign_path = strchr(name, '.') && !starts_with(name, coq_own_prefix(unit));
    return kind == TEXT_NAME && foreign_path ? TEXT_OTHER : kind;
}

typedef struct {
    const char *next;
    Location at;
    Foreign *foreign;
} Parser;

static noreturn void malformed(Parser *p, const char *problem) {
    diag_error(
        p->at,
        "the directive %s is malformed: %s at %s; write `module:function` or a template such "
        "as `lists:keyfind(%%0, 1, %%1)`",
        diag_quote(p->foreign->text), problem, *p->next ? diag_quote(p->next) : "its end");
}

static bool accept(Parser *p, const char *token) {
    p->next += strspn(p->next, SPACE);
    bool found = starts_with(p->next, token);
    p->next += found ? strlen(token) : 0;
    return found;
}

static void expect(Parser *p, const char *token) {
    if (!accept(p, token))
        malformed(p, name_format("expected `%s`", token));
}

static Name take(Parser *p, size_t length) {
    p->next += length;
    return name_from(p->next - length, length);
}

/* The rest of a string or quoted atom, whose opening quote has been read. */
static Name parse_quoted(Parser *p, char quote) {
    static const char escapes[] = "\\'\"nrtse", meanings[] = "\\'\"\n\r\t \x1b";
    Text text = {0};
    text_add(&text, "");
    for (; *p->next != quote; p->next++) {
        if (!*p->next)
            malformed(p, "expected a closing quote");
        const char *escape = *p->next == '\\' && p->next[1] ? strchr(escapes, p->next[1]) : NULL;
        if (*p->next == '\\' && !escape)
            malformed(p, "unsupported escape");
        text_add_bytes(&text, escape ? &meanings[escape - escapes] : p->next, 1);
        p->next += escape != NULL;
    }
    p->next++;
    return name_of(text.data);
}

/* An Erlang atom; `extra` holds the other characters that it may have without quotes. */
static Name parse_atom(Parser *p, const char *extra, const char *what) {
    Name atom;
    if (accept(p, "'"))
        atom = parse_quoted(p, '\'');
    else if (islower((unsigned char)*p->next) || starts_with(p->next, "Elixir."))
        atom = take(p, strspn(p->next,
                              name_format("%s%s", ATOM_CHARACTERS, *p->next == 'E' ? "." : extra)));
    else
        malformed(p, name_format("expected %s", what));
    if (strlen(atom) > LONGEST_NAME)
        malformed(p, "an atom that is too long ends");
    return atom;
}

static size_t parse_count(Parser *p, size_t most) {
    size_t digits = strspn(p->next, DIGITS);
    unsigned long count = strtoul(p->next, NULL, 10);
    if (!digits || count > most)
        malformed(p, name_format("expected a number up to %zu", most));
    p->next += digits;
    return count;
}

static Expr *parse_number(Parser *p) {
    size_t length = 1 + strspn(p->next + 1, DIGITS);
    if (p->next[length] == '.' && isdigit((unsigned char)p->next[length + 1])) {
        char *end;
        double real = strtod(p->next, &end);
        if (!isfinite(real) || (real == 0 && signbit(real)))
            malformed(p, "Erlang has no literal for the float");
        p->next = end;
        return expr_float(real);
    }
    return expr_of_digits(take(p, length));
}

static Expr *parse_term(Parser *p, size_t depth);

/* Terms with commas between them, up to a closing bracket or a bar, which is left to be read. */
static Exprs parse_terms(Parser *p, size_t depth) {
    Exprs terms = {0};
    p->next += strspn(p->next, SPACE);
    if (!strchr(")]}", *p->next))
        do
            PUSH(terms, parse_term(p, depth + 1));
        while (accept(p, ","));
    return terms;
}

static Expr *parse_list(Parser *p, size_t depth) {
    Exprs elements = parse_terms(p, depth);
    Expr *list =
        elements.count && accept(p, "|") ? parse_term(p, depth + 1) : expr_list((Exprs){0});
    expect(p, "]");
    EACH_REVERSED (element, elements)
        list = expr_construct(constructor_raw(SHAPE_CONS, NULL, 2), EXPRS(element, list));
    return list;
}

static Expr *parse_term(Parser *p, size_t depth) {
    if (depth > DEEPEST_TEMPLATE)
        malformed(p, "terms nest too deeply");
    if (accept(p, "%")) {
        size_t position = parse_count(p, MOST_ARGUMENTS - 1);
        while (p->foreign->holes.count <= position)
            PUSH(p->foreign->holes, var_new(name_of("arg")));
        return expr_var(p->foreign->holes.items[position]);
    }
    if (accept(p, "{")) {
        Expr *tuple = expr_tuple(parse_terms(p, depth));
        expect(p, "}");
        return tuple;
    }
    if (accept(p, "["))
        return parse_list(p, depth);
    if (accept(p, "<<")) {
        Name text = accept(p, "\"") ? parse_quoted(p, '"') : name_of("");
        expect(p, ">>");
        return expr_bytes((Bytes){text, strlen(text)});
    }
    if (accept(p, "\"")) {
        Exprs characters = {0};
        for (const char *c = parse_quoted(p, '"'); *c;)
            PUSH(characters, expr_number(utf8_next(&c)));
        return expr_list(characters);
    }
    if (isdigit((unsigned char)p->next[*p->next == '-']))
        return parse_number(p);
    return expr_atom(parse_atom(p, "", "a constant or %N"));
}

static Name parse_function(Parser *p) {
    size_t length = strspn(p->next, "+-*/<>=:!");
    if (length > 1 && p->next[length - 1] == '/' && isdigit((unsigned char)p->next[length]))
        length--;
    return length && length <= 3 ? take(p, length) : parse_atom(p, "?!", "a function's name");
}

Foreign *directive_foreign(Name text, Location at) {
    Foreign *foreign = NEW(Foreign, .text = text, .arity = ARITY_UNKNOWN);
    Parser p = {text, at, foreign};
    if (!is_utf8(text))
        malformed(&p, "it is not UTF-8");
    foreign->module = parse_atom(&p, "", "a module's name");
    if (!accept(&p, "~"))
        expect(&p, ":");
    foreign->function = parse_function(&p);
    if (accept(&p, "/")) {
        foreign->arity = (int)parse_count(&p, MOST_ARGUMENTS);
    } else if (accept(&p, "(")) {
        foreign->is_template = true;
        foreign->args = parse_terms(&p, 0);
        foreign->arity = (int)foreign->args.count;
        if (foreign->args.count > MOST_ARGUMENTS)
            malformed(&p, "too many arguments");
        expect(&p, ")");
    }
    if (p.next[strspn(p.next, SPACE)])
        malformed(&p, "unexpected text");
    return foreign;
}

size_t directive_written_arity(const Foreign *foreign) {
    return foreign->is_template || foreign->arity == ARITY_UNKNOWN ? foreign->holes.count
                                                                   : (size_t)foreign->arity;
}

bool directive_shape(const char *text, size_t arity, Shape *shape) {
    size_t length = strlen(text);
    if (!length || strcmp(text, "(,)") == 0)
        *shape = (Shape){SHAPE_TUPLE, NULL};
    else if (arity == 0 && strcmp(text, "[]") == 0)
        *shape = (Shape){SHAPE_NIL, NULL};
    else if (arity == 2 && (strcmp(text, "(::)") == 0 || strcmp(text, "( :: )") == 0))
        *shape = (Shape){SHAPE_CONS, NULL};
    else if (arity == 0 && strcmp(text, "()") == 0)
        *shape = (Shape){SHAPE_TAGGED, name_of("ok")};
    else if (is_identifier(text, false))
        *shape = (Shape){SHAPE_TAGGED, name_of(text)};
    else if (length >= 2 && text[0] == '\'' &&
             text + 1 + strcspn(text + 1, "'\\") == text + length - 1 && text[length - 1] == '\'' &&
             is_utf8(text))
        *shape = (Shape){SHAPE_TAGGED, name_from(text + 1, length - 2)};
    else
        return false;
    return true;
}
