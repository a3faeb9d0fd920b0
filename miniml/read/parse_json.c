/* Coq's dialect of JSON. A quote inside a string is doubled and nothing else is escaped, commas may
 * be left over in arrays, and a comment may come first. Several dumps may follow each other. */
#include <ctype.h>
#include <string.h>

#include "miniml/read/tree.h"

typedef struct {
    const Source *source;
    const char *start; /* of the dump being read */
    const char *next, *end;
    Tree *keys[256];
    bool crlf;
    bool reformatted; /* Coq itself starts a new line after every bracket */
} Parser;

static Location here(const Parser *p) { return source_location(p->source, p->next); }

/* Most of a dump is indentation, so this skips it a word at a time. */
static inline char peek(Parser *p) {
    const char *c = p->next;
    while (*c == ' ' || *c == '\n' || *c == '\r' || *c == '\t')
        for (c++; p->end - c >= 8 && memcmp(c, "        ", 8) == 0;)
            c += 8;
    p->next = c;
    return *c;
}

/* `\"` may also end a string of Coq's. */
static bool looks_like_escape(const char *backslash) {
    const char *after = backslash + 1;
    if (*after == '"')
        return !strchr(",]}", after[1 + strspn(after + 1, " \t\r\n")]);
    return *after && strchr("\\/bfnrtu", *after);
}

/* A tool that writes standard JSON uses escapes, which Coq's dialect would take for text. */
static void refuse_escapes(Parser *p) {
    for (const char *c = p->start; p->reformatted && (c = memchr(c, '\\', (size_t)(p->next - c)));
         c++)
        if (looks_like_escape(c))
            diag_error(source_location(p->source, c),
                       "another tool rewrote this dump, so this backslash may be an escape, which "
                       "Coq's JSON never has; pass the dump as Coq wrote it, or end its name in "
                       ".yaml to have it read as standard JSON");
}

static noreturn void expected(Parser *p, const char *what) {
    refuse_escapes(p);
    if (p->next == p->end)
        diag_error(here(p),
                   "the file ends where %s should be; it is truncated, so extract it again", what);
    if (starts_with(p->next, "..."))
        diag_error(here(p), "Coq cut this term to `...`, as a bare `Extraction x.` does; use "
                            "`Extraction \"file.json\" x.`");
    if (*p->next == '/' || *p->next == '#')
        diag_error(here(p), "a JSON dump can have a comment only at its start; remove this one");
    diag_error(here(p),
               "expected %s, found %s; pass the dump as Coq wrote it, with no other output", what,
               diag_quote(name_from(p->next, strcspn(p->next, " \r\n"))));
}

static inline bool accept(Parser *p, char c) {
    bool found = peek(p) == c;
    p->next += found;
    return found;
}

static Bytes parse_quoted(Parser *p) {
    Text unquoted = {0};
    for (const char *start = p->next;; start = ++p->next) {
        const char *quote = memchr(start, '"', (size_t)(p->end - start));
        p->next = quote ? quote + 1 : p->end;
        if (!quote)
            expected(p, "the end of a string");
        bool doubled = *p->next == '"';
        if (!doubled && !unquoted.data)
            return (Bytes){start, (size_t)(quote - start)};
        text_add_bytes(&unquoted, start, (size_t)(quote - start) + doubled);
        if (!doubled)
            return (Bytes){unquoted.data, unquoted.length};
    }
}

/* Whatever gave the file its CRLF line ends did the same to the line ends within strings. */
static Bytes parse_string(Parser *p) {
    Bytes raw = parse_quoted(p);
    if (!p->crlf || !memchr(raw.data, '\r', raw.length))
        return raw;
    Text text = {0};
    text_reserve(&text, raw.length);
    for (size_t i = 0; i < raw.length; i++)
        if (raw.data[i] != '\r' || raw.data[i + 1] != '\n')
            text_add_char(&text, raw.data[i]);
    return (Bytes){text.data, text.length};
}

/* A dump has few different keys, and no message points at one, so they can share their trees. */
static Tree *parse_key(Parser *p) {
    if (!accept(p, '"'))
        expected(p, "a key");
    Bytes text = parse_string(p);
    Tree **known = &p->keys[hash_bytes(text.data, text.length) % LENGTH(p->keys)];
    if (!*known || (*known)->text.length != text.length ||
        memcmp((*known)->text.data, text.data, text.length) != 0)
        *known = NEW(Tree, .kind = TREE_STRING, .text = text);
    return *known;
}

static Tree *parse_value(Parser *p, size_t depth);

static void parse_members(Parser *p, Tree *map, size_t depth) {
    if (accept(p, '}'))
        return;
    do {
        PUSH(map->items, parse_key(p));
        if (!accept(p, ':'))
            expected(p, "`:`");
        PUSH(map->items, parse_value(p, depth));
    } while (accept(p, ','));
    if (!accept(p, '}'))
        expected(p, "`,` or `}`");
}

static void parse_elements(Parser *p, Tree *list, size_t depth) {
    while (!accept(p, ']')) {
        if (accept(p, ','))
            continue;
        PUSH(list->items, parse_value(p, depth));
        if (peek(p) != ',' && peek(p) != ']')
            expected(p, "`,` or `]`");
    }
}

static Tree *parse_value(Parser *p, size_t depth) {
    peek(p);
    tree_check_depth(here(p), depth, DEEPEST_NESTING);
    Tree *tree = NEW(Tree, .kind = TREE_STRING, .at = here(p), .text = {p->next, 0});
    if (accept(p, '{')) {
        tree->kind = TREE_MAP;
        tree->items = (Trees){NEW_ARRAY(Tree *, 6), 0, 6};
        parse_members(p, tree, depth + 1);
    } else if (accept(p, '[')) {
        tree->kind = TREE_LIST;
        p->reformatted |= *p->next != '\n' && *p->next != '\r';
        parse_elements(p, tree, depth + 1);
    } else if (accept(p, '"')) {
        tree->text = parse_string(p);
    } else {
        for (; isalnum((unsigned char)*p->next); p->next++)
            tree->text.length++;
        if (!tree->text.length)
            expected(p, "a value");
    }
    return tree;
}

/* Coq's file comment may itself hold anything, so it ends at the first brace in column 0. */
static void skip_comment(Parser *p) {
    const char *brace = strstr(p->next, "\n{"), *closing = brace ? NULL : strstr(p->next, "*/");
    p->next = brace ? brace : closing ? closing + 2 : p->end;
}

Trees parse_json(const Source *source) {
    Parser p = {.source = source,
                .start = source->text,
                .next = source->text,
                .end = source->text + source->length};
    Trees values = {0};
    for (peek(&p); p.next < p.end; peek(&p)) {
        if (starts_with(p.next, "/*"))
            skip_comment(&p);
        if (peek(&p) != '{')
            expected(&p, "the start of a dump");
        p.start = p.next;
        p.crlf = p.next[1] == '\r';
        PUSH(values, parse_value(&p, 0));
        refuse_escapes(&p);
    }
    return values;
}
