/* Applies the annotations of the dumps and of the command line. */
#include "miniml/link/coq_names.h"
#include "miniml/link/linker.h"

static bool is(Annotation annotation, const char *keyword) {
    return annotation.keyword == name_of(keyword);
}

static void annotate(Program *program, TypeDecl *decl, Annotation annotation) {
    if (is(annotation, "lazy") && (decl->builtin || !decl->constructors.count))
        diag_error(annotation.at, "%s is not a type that can be coinductive; name another",
                   diag_quote(*annotation.words.items));
    if (is(annotation, "fields"))
        decl->field_names = SLICE(annotation.words, 1, annotation.words.count);
    else if (!is(annotation, "header"))
        decl->laziness = is(annotation, "lazy") ? LAZINESS_LAZY : LAZINESS_STRICT;
    else if (decl->alias)
        PUSH(program->header_types, decl->alias);
}

/* The types that an annotation can name. */
typedef struct {
    TypeDecls all;
    Table by_full_name; /* to the TypeDecls that have it */
} TypeIndex;

static void index_type(TypeIndex *index, TypeDecl *decl) {
    Name name = decl->unit->per_file
                    ? name_format("%s.%s", coq_qualifier(decl->unit->name), decl->name)
                    : decl->name;
    TypeDecls *namesakes = table_get(&index->by_full_name, name);
    if (!namesakes)
        table_put(&index->by_full_name, name, namesakes = NEW(TypeDecls, 0));
    PUSH(*namesakes, decl);
    PUSH(index->all, decl);
}

/* NULL if no type has this name. */
static TypeDecl *find_annotated(const TypeIndex *index, Annotation annotation) {
    TypeDecls *exact = table_get(&index->by_full_name, *annotation.words.items);
    TypeDecls candidates = exact ? *exact : index->all;
    TypeDecl *best = NULL;
    int best_fit = 0;
    bool tied = false;
    EACH (decl, candidates) {
        int fit = coq_name_fit(*annotation.words.items, decl->unit, decl->name);
        tied = fit == best_fit ? fit > 0 : tied && fit < best_fit;
        if (fit > best_fit) {
            best = decl;
            best_fit = fit;
        }
    }
    if (tied)
        diag_error(annotation.at, "several types are called %s; qualify it with its file",
                   diag_quote(*annotation.words.items));
    return best;
}

/* A constructor may stand for its type. In a dump that declares no types, it may be unreached. */
static void apply_annotations(Linker *linker, const TypeIndex *index, Annotations annotations,
                              bool may_be_unreached) {
    EACH (annotation, annotations) {
        if (is(annotation, "attribute")) {
            EACH (word, annotation.words)
                if (!is_utf8(word))
                    diag_error(annotation.at, "%s is not UTF-8", diag_quote(word));
            PUSH(linker->program->attributes, annotation);
            continue;
        }
        if (is(annotation, "strict") && *annotation.words.items == name_of("*")) {
            EACH (decl, linker->program->types)
                if (!decl->laziness)
                    decl->laziness = LAZINESS_STRICT;
            continue;
        }
        TypeDecl *decl = find_annotated(index, annotation);
        Constructor *constructor = table_get(&linker->constructor_arities, *annotation.words.items);
        if (decl || constructor)
            annotate(linker->program, decl ? decl : constructor->type, annotation);
        else if (!may_be_unreached)
            diag_error(annotation.at,
                       "no dump declares the type %s; `--emit=sexp` shows the types' names",
                       diag_quote(*annotation.words.items));
    }
}

void link_annotate(Linker *linker, Annotations from_command_line) {
    TypeIndex index = {0};
    EACH (decl, linker->program->types)
        if (!decl->builtin && (decl->kind == DECL_DATA || decl->kind == DECL_ALIAS))
            index_type(&index, decl);
    EACH (unit, linker->units)
        apply_annotations(linker, &index, unit->annotations, !linker->program->typed);
    apply_annotations(linker, &index, from_command_line, false);
}
