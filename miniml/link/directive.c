#include "miniml/link/directive.h"

#include <ctype.h>
#include <math.h>
#include <setjmp.h>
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

/* A template that lacks its module has a %0 too, but not as printf has: "%04d". */
static bool has_hole(const char *text) {
    const char *hole = strstr(text, "%0");
    return hole && !isalnum((unsigned char)hole[2]) && !memchr(text, '"', (size_t)(hole - text));
}

TextKind directive_kind(const char *text, bool qualified) {
    if (is_identifier(text, qualified))
        return TEXT_NAME;
    if (text[0] == '%' && !isdigit((unsigned char)text[1]))
        return TEXT_BUILTIN;
    if (starts_with(text + strspn(text, SPACE "("), "assert false"))
        return TEXT_AXIOM;
    text += strspn(text, SPACE);
    const char *end = text + strspn(text, ATOM_CHARACTERS ".-");
    if (*text == '\'' && strchr(text + 1, '\''))
        end = strchr(text + 1, '\'') + 1;
    bool has_module = end > text && !starts_with(end, "::") && (*end == ':' || *end == '~');
    return has_module || has_hole(text) ? TEXT_FOREIGN : TEXT_OTHER;
}

Spelling spelling_of(const Unit *unit, Name name) {
    const char *sign = *name == '#' ? name + 1 + strspn(name + 1, DIGITS) : name;
    bool marked = sign > name + 1 && *sign && strchr(":=>", *sign);
    Name text = marked ? name_of(sign + 1) : name;
    if (marked && *sign != ':')
        return (Spelling){*sign == '=' ? TEXT_UNDONE : TEXT_COPY, text};
    TextKind kind = directive_kind(text, unit->per_file);
    if (kind != TEXT_NAME)
        return (Spelling){kind, text};
    if (marked || (strchr(name, '.') && !starts_with(name, coq_own_prefix(unit))))
        return (Spelling){TEXT_OTHER, text};
    return (Spelling){TEXT_NAME, coq_name(unit, name)};
}

static bool is_quoted_atom(const char *text) {
    return *text == '\'' && strcmp(text + 1 + strcspn(text + 1, "'\\"), "'") == 0 && is_utf8(text);
}

/* Coq's own constructor names start with a capital in every dump. */
Spelling spelling_of_constructor(const Unit *unit, Name name) {
    Spelling spelling = spelling_of(unit, name);
    if (spelling.kind == TEXT_UNDONE || spelling.kind == TEXT_BUILTIN ||
        (spelling.kind == TEXT_NAME && isupper((unsigned char)*name)))
        return spelling;
    Name text = spelling.kind == TEXT_NAME ? name : spelling.text;
    bool is_tag = !*text || is_identifier(text, false) || is_quoted_atom(text);
    return (Spelling){is_tag ? TEXT_TAG : TEXT_OTHER, text};
}

/* A constant that has a definition keeps it: OCaml's `0` need not be our form of that value. */
Spelling spelling_of_def(const Def *def) {
    Spelling spelling = spelling_of(def->unit, def->name);
    if ((spelling.kind == TEXT_OTHER || spelling.kind == TEXT_NAME) && def->type &&
        def->type->kind != TYPE_ARROW && expr_is_failure(def->body, FAIL_AXIOM) &&
        directive_literal(spelling.text))
        spelling.kind = TEXT_LITERAL;
    return spelling;
}

bool directive_is_erlang_type(const char *text) {
    size_t length = strspn(text, ATOM_CHARACTERS ".:");
    return length && strcmp(text + length, "()") == 0;
}

typedef struct {
    const char *next;
    Location at;
    Foreign *foreign;
    jmp_buf *give_up; /* if the text need not be Erlang */
} Parser;

static noreturn void malformed(Parser *p, const char *problem) {
    if (p->give_up)
        longjmp(*p->give_up, 1);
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
    Parser p = {text, at, foreign, NULL};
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

Foreign *directive_literal(Name text) {
    Foreign *foreign = NEW(Foreign, text, name_of("erlang"), name_of("hd"), 1, true, {0}, {0});
    jmp_buf give_up;
    Parser p = {text, 0, foreign, &give_up};
    /* Other bare atoms are more likely the names of OCaml's values. */
    if (!is_utf8(text) || (isalpha((unsigned char)*text) && !is_one_of(" true false ", text)))
        return NULL;
    if (setjmp(give_up))
        return NULL;
    bool bracketed = accept(&p, "(");
    foreign->args = EXPRS(expr_list(EXPRS(parse_term(&p, 0))));
    expect(&p, bracketed ? ")" : "");
    return *p.next || foreign->holes.count ? NULL : foreign;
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
    else if (is_quoted_atom(text))
        *shape = (Shape){SHAPE_TAGGED, name_from(text + 1, length - 2)};
    else
        return false;
    return true;
}
