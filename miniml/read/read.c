#include "miniml/read/read.h"

#include <string.h>

#include "miniml/read/tree.h"

Name tree_name(const Tree *tree) {
    if (tree->kind == TREE_LIST || tree->kind == TREE_MAP)
        diag_error(tree->at, "expected a name here" DAMAGED);
    if (memchr(tree->text.data, '\0', tree->text.length))
        diag_error(tree->at, "this name holds a NUL byte" DAMAGED);
    return name_from(tree->text.data, tree->text.length);
}

void tree_check_depth(Location at, size_t depth, size_t limit) {
    if (depth > limit)
        diag_error(at,
                   "nesting exceeds this format's limit of %zu levels; split the term into "
                   "several definitions",
                   limit);
}

static noreturn void refuse_foreign(const Source *source, const char *first) {
    const char *what = "text in another language";
    if (starts_with(first, "\xff\xfe") || starts_with(first, "\xfe\xff"))
        what = "UTF-16 text, where a dump is UTF-8";
    else if (memchr(source->text, '\0', source->length) || !is_utf8(source->text))
        what = "binary data";
    else if (starts_with(first, "(*") && strstr(first, "\"what\""))
        what = "the output of a bare `Extraction x.`";
    else if (starts_with(first, "(*") || ends_with(source->path, ".v") ||
             ends_with(source->path, ".ml"))
        what = "Coq or OCaml source";
    else if (strstr(first, "what: module"))
        diag_error(source_location(source, first),
                   "this looks like YAML; end the file's name in .yaml, or start it with `---`");
    else if (strstr(first, "\"what\": \"module\"") || strstr(first, "\n(define "))
        diag_error(source_location(source, first),
                   "other text comes before the dump; remove it, or have Coq write the dump to a "
                   "file of its own with `Extraction \"file\" name.`");
    diag_error(source_location(source, first),
               "this is not a MiniML dump but %s; write one with `Extraction Language JSON. "
               "Extraction \"file.json\" name.`",
               what);
}

void read_dump(const Source *source, Units *units) {
    const char *first = source->text + strspn(source->text, " \t\r\n");
    size_t before = units->count;
    Trees modules = {0};
    const char *extension = strrchr(source->path, '.');
    if ((extension &&
         (strcasecmp(extension, ".yaml") == 0 || strcasecmp(extension, ".yml") == 0)) ||
        starts_with(first, "---") || starts_with(first, "what:")) {
        modules = parse_yaml(source);
    } else if (*first == '{' || starts_with(first, "/*")) {
        modules = parse_json(source);
    } else if (*first == ';' || (*first == '(' && first[1] != '*')) {
        Units decoded = decode_sexp(parse_sexp(source));
        EACH (unit, decoded)
            PUSH(*units, unit);
    } else if (first < source->text + source->length) {
        refuse_foreign(source, first);
    }
    EACH (module, modules)
        PUSH(*units, decode_json(module));
    if (units->count == before)
        diag_error(source->start, "the dump is empty; check that Coq's extraction succeeded");
}

Unit *read_prelude(void) {
    static const unsigned char text[] = {
#include "prelude.inc"
        0};
    const Source *source = source_new("<prelude>", (Bytes){(const char *)text, sizeof text - 1});
    return decode_sexp(parse_sexp(source)).items[0];
}
