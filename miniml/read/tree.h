/* The syntax tree that the three parsers build and the two decoders consume. */
#pragma once

#include <string.h>

#include "miniml/ir/program.h"

/* Levels of brackets. Coq's longest chains, of 100,000 constructors, take 200,000 in JSON. */
enum { DEEPEST_NESTING = 1000000 };

/* The way out of any fault that Coq itself cannot have written. */
#define DAMAGED "; correct the dump, or extract it again"

typedef struct Tree Tree;
typedef VECTOR(Tree *) Trees;

typedef enum {
    TREE_SYMBOL, /* text: a bare word or number in an S-expression */
    TREE_QUOTED, /* text: a |name| in an S-expression, never a keyword */
    TREE_STRING, /* text: a string; in JSON and YAML, any scalar */
    TREE_LIST,   /* items; in an S-expression, text is its source */
    TREE_MAP,    /* items: keys and values in turn */
} TreeKind;

struct Tree {
    TreeKind kind : 8;
    bool backquote, comma; /* the marks before an S-expression */
    Location at;
    Bytes text;
    Trees items;
};

/* Each gives the top-level values of a file. */
Trees parse_sexp(const Source *source);
Trees parse_json(const Source *source);
Trees parse_yaml(const Source *source);

Unit *decode_json(Tree *module);
Units decode_sexp(Trees forms);

/* Whether a symbol or string has exactly this text. */
static inline bool tree_is(const Tree *tree, const char *text) {
    return (tree->kind == TREE_SYMBOL || tree->kind == TREE_STRING) &&
           strlen(text) == tree->text.length && memcmp(text, tree->text.data, strlen(text)) == 0;
}

Name tree_name(const Tree *tree);
void tree_check_depth(Location at, size_t depth, size_t limit);
