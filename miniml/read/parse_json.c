/* Coq's dialect of JSON. A quote inside a string is doubled and nothing else is escaped, commas may
 * be left over in arrays, and a comment may come first. Several dumps may follow each other. */
#include <ctype.h>
#include <string.h>

#include "miniml/read/tree.h"

typedef struct {
    const Source *source;
    const char *next, *end;
} Parser;

static Location here(const Parser *p) { return source_location(p->source, p->next); }

static char peek(Parser *p) {
    p->next += strspn(p->next, " \t\r\n");
    return *p->next;
}

static noreturn void expected(Parser *p, const char *what) {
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

static bool accept(Parser *p, char c) {
    bool found = peek(p) == c;
    p->next += found;
    return found;
}

static Bytes parse_string(Parser *p) {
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

static Tree *parse_value(Parser *p, size_t depth);

static void parse_members(Parser *p, Tree *map, size_t depth) {
    if (accept(p, '}'))
        return;
    do {
        if (peek(p) != '"')
            expected(p, "a key");
        PUSH(map->items, parse_value(p, depth));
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

Trees parse_json(const Source *source) {
    Parser p = {source, source->text, source->text + source->length};
    Trees values = {0};
    for (peek(&p); p.next < p.end; peek(&p)) {
        /* The comment may itself hold anything, so it ends at the first brace in column 0. */
        const char *data = starts_with(p.next, "/*") ? strstr(p.next, "\n{") : NULL;
        if (data)
            p.next = data;
        if (peek(&p) != '{')
            expected(&p, "the start of a dump");
        PUSH(values, parse_value(&p, 0));
    }
    return values;
}
