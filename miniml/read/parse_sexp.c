/* S-expressions: lists, symbols, "strings" and |quoted names|, each perhaps after ` and , marks.
 * Strings and quoted names know the escapes \\, \", \| and \xHH. Comments run from ; on. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "miniml/read/tree.h"

#define PASTED_TEXT "or the text of an Extract directive broke it, in which case extract to JSON"

typedef struct {
    const Source *source;
    const char *next, *end;
} Parser;

static Location here(const Parser *p) { return source_location(p->source, p->next); }

static char peek(Parser *p) {
    for (p->next += strspn(p->next, " \t\r\n\f"); *p->next == ';';
         p->next += strspn(p->next, " \t\r\n\f"))
        p->next += strcspn(p->next, "\r\n");
    if (!*p->next && p->next < p->end)
        diag_error(here(p), "a NUL byte: this file is binary or damaged, so extract it again");
    return *p->next;
}

static noreturn void unclosed(Location at, char opening) {
    diag_error(at, "this `%c` is never closed: the file is truncated, " PASTED_TEXT, opening);
}

static Bytes parse_delimited(Parser *p) {
    Location at = here(p);
    char delimiter = *p->next++;
    Text text = {0};
    text_add(&text, "");
    while (*p->next != delimiter) {
        if (p->next == p->end)
            unclosed(at, delimiter);
        char c = *p->next++;
        if (c == '\\' && p->next[0] == 'x' && isxdigit((unsigned char)p->next[1]) &&
            isxdigit((unsigned char)p->next[2])) {
            c = (char)strtol((char[]){p->next[1], p->next[2], '\0'}, NULL, 16);
            p->next += 3;
        } else if (c == '\\' && p->next < p->end) {
            c = *p->next++;
        }
        text_add_char(&text, c);
    }
    p->next++;
    return (Bytes){text.data, text.length};
}

static Tree *parse_value(Parser *p, size_t depth) {
    Tree *tree = NEW(Tree, .kind = TREE_SYMBOL);
    for (char c; (c = peek(p)) == '`' || c == ','; p->next++)
        *(c == '`' ? &tree->backquote : &tree->comma) = true;
    tree->at = here(p);
    tree_check_depth(tree->at, depth, DEEPEST_NESTING);
    const char *start = p->next;
    if (*start == '"' || *start == '|') {
        tree->kind = *start == '"' ? TREE_STRING : TREE_QUOTED;
        tree->text = parse_delimited(p);
        return tree;
    }
    if (*start == '(') {
        tree->kind = TREE_LIST;
        for (p->next++; peek(p) != ')';) {
            if (p->next == p->end)
                unclosed(tree->at, '(');
            PUSH(tree->items, parse_value(p, depth + 1));
        }
        p->next++;
    } else {
        p->next += strcspn(start, " \t\r\n\f();\"");
    }
    tree->text = (Bytes){start, (size_t)(p->next - start)};
    return tree;
}

Trees parse_sexp(const Source *source) {
    Parser p = {source, source->text, source->text + source->length};
    /* Coq marks only the first line of a wrapped `Extraction File Comment`. */
    const char *header = strstr(p.next, "\n;; This extracted scheme code");
    const char *first_form = strstr(p.next, "\n(");
    if (starts_with(p.next, ";;") && header && first_form > header)
        p.next = header;
    Trees forms = {0};
    while (peek(&p)) {
        if (*p.next == ')')
            diag_error(here(&p), "this `)` closes nothing: the file is damaged, " PASTED_TEXT);
        PUSH(forms, parse_value(&p, 0));
    }
    return forms;
}
