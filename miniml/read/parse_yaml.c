/* YAML, through libyaml. An alias shares its tree, and counts at its full size and depth. */
#include <yaml.h>

#include "miniml/read/tree.h"

enum {
    DEEPEST_YAML = 12000, /* libyaml takes time quadratic in the nesting */
    SPARE_NODES = 200000, /* that aliases may add, beyond one for each byte of the file */
};

typedef struct {
    Tree *tree;
    size_t size, height;
} Node;

typedef struct {
    const Source *source;
    yaml_parser_t yaml;
    yaml_event_t event;
    Table anchors;
    size_t characters, bytes; /* a known position, in libyaml's unit and in ours */
} Parser;

static Location locate(Parser *p, yaml_mark_t mark) {
    if (mark.index < p->characters)
        p->characters = p->bytes = 0;
    for (; p->characters < mark.index && p->bytes < p->source->length; p->characters++)
        do
            p->bytes++;
        while ((p->source->text[p->bytes] & 0xc0) == 0x80);
    return p->source->start + (Location)p->bytes;
}

static void release(Parser *p) {
    yaml_event_delete(&p->event);
    yaml_parser_delete(&p->yaml);
}

static yaml_event_type_t advance(Parser *p) {
    yaml_event_delete(&p->event);
    if (yaml_parser_parse(&p->yaml, &p->event))
        return p->event.type;
    Location at = p->yaml.error == YAML_READER_ERROR
                      ? p->source->start + (Location)p->yaml.problem_offset
                      : locate(p, p->yaml.problem_mark);
    const char *problem = p->yaml.problem ? p->yaml.problem : "out of memory";
    release(p);
    diag_error(at, "bad YAML: %s; convert the JSON dump again, or pass it as it is", problem);
}

static void check_size(Parser *p, Location at, size_t size, size_t depth) {
    bool too_large = size > p->source->length + SPARE_NODES;
    if (too_large || depth > DEEPEST_YAML)
        release(p);
    if (too_large)
        diag_error(at, "the aliases in this YAML expand far beyond the size of the file; write it "
                       "without aliases");
    tree_check_depth(at, depth, DEEPEST_YAML);
}

static Node follow_alias(Parser *p, Location at, size_t depth) {
    Name anchor = name_of((const char *)p->event.data.alias.anchor);
    Node *node = table_get(&p->anchors, anchor);
    if (!node) {
        release(p);
        diag_error(at, "the alias %s refers to no finished node" DAMAGED, diag_quote(anchor));
    }
    check_size(p, at, node->size, depth + node->height);
    return *node;
}

/* Builds the node whose first event is the current one. */
static Node parse_node(Parser *p, size_t depth) {
    Location at = locate(p, p->event.start_mark);
    yaml_event_type_t type = p->event.type;
    if (type == YAML_ALIAS_EVENT)
        return follow_alias(p, at, depth);
    check_size(p, at, 1, depth);
    const yaml_char_t *label = type == YAML_SCALAR_EVENT ? p->event.data.scalar.anchor
                               : type == YAML_SEQUENCE_START_EVENT
                                   ? p->event.data.sequence_start.anchor
                                   : p->event.data.mapping_start.anchor;
    Name anchor = label ? name_of((const char *)label) : NULL;
    Node node = {NEW(Tree, .kind = TREE_STRING, .at = at), 1, 0};
    if (type == YAML_SCALAR_EVENT) {
        const char *tag = (const char *)p->event.data.scalar.tag;
        if (tag && ends_with(tag, ":binary")) {
            release(p);
            diag_error(at, "`!!binary` strings are not supported; pass the JSON dump as it is");
        }
        size_t length = p->event.data.scalar.length;
        node.tree->text = (Bytes){arena_copy(p->event.data.scalar.value, length + 1), length};
        node.size += length / 16;
    } else {
        node.tree->kind = type == YAML_SEQUENCE_START_EVENT ? TREE_LIST : TREE_MAP;
        while ((type = advance(p)) != YAML_SEQUENCE_END_EVENT && type != YAML_MAPPING_END_EVENT) {
            Node child = parse_node(p, depth + 1);
            PUSH(node.tree->items, child.tree);
            node.size += child.size;
            node.height = larger(node.height, child.height + 1);
            check_size(p, at, node.size, depth);
        }
    }
    if (anchor)
        table_put(&p->anchors, anchor, arena_copy(&node, sizeof node));
    return node;
}

Trees parse_yaml(const Source *source) {
    Parser p = {.source = source};
    if (!yaml_parser_initialize(&p.yaml))
        diag_error(NOWHERE, "out of memory");
    yaml_parser_set_input_string(&p.yaml, (const unsigned char *)source->text, source->length);
    Trees documents = {0};
    for (yaml_event_type_t type; (type = advance(&p)) != YAML_STREAM_END_EVENT;) {
        if (type == YAML_DOCUMENT_START_EVENT) {
            advance(&p);
            PUSH(documents, parse_node(&p, 0).tree);
        }
    }
    release(&p);
    return documents;
}
