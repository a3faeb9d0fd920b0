/* Applies the annotations of the dumps and of the command line. */
#include <stdlib.h>

#include "miniml/link/coq_names.h"
#include "miniml/link/linker.h"

static bool is(Annotation annotation, const char *keyword) {
    return annotation.keyword == name_of(keyword);
}

static void set_laziness(TypeDecl *decl, Annotation annotation) {
    decl->laziness = is(annotation, "lazy") ? LAZINESS_LAZY : LAZINESS_STRICT;
    if (is(annotation, "lazy") && (decl->builtin || !decl->constructors.count))
        diag_error(annotation.at, "%s is not a type that can be coinductive; name another",
                   diag_quote(*annotation.words.items));
    EACH (constructor, decl->constructors)
        if (is(annotation, "lazy") && constructor->ambiguous && decl->kind == DECL_DATA)
            diag_error(annotation.at,
                       "the coinductive type %s shares the directive %s with another; give it "
                       "its own, or use coq2beam",
                       diag_quote(decl->name), diag_quote(constructor->name));
}

static void annotate(Program *program, TypeDecl *decl, Annotation annotation) {
    if (is(annotation, "fields"))
        decl->field_names = SLICE(annotation.words, 1, annotation.words.count);
    else if (is(annotation, "record"))
        decl->is_record = true;
    else if (is(annotation, "distinct"))
        decl->copies_listed = true;
    else if (is(annotation, "header") && decl->alias)
        PUSH(program->header_types, decl->alias);
    else if (is(annotation, "lazy") || is(annotation, "strict"))
        set_laziness(decl, annotation);
    if ((is(annotation, "lazy") || is(annotation, "boxed")) && decl->alias &&
        decl->constructors.count) {
        decl->kind = DECL_DATA;
        decl->alias = NULL;
    }
}

/* Copies that Coq has laid out differently cannot stand for each other. */
static void list_as_same(TypeDecl *decl, TypeDecl *first, Location at) {
    bool alike = decl->kind == first->kind && decl->constructors.count == first->constructors.count;
    EACH (constructor, decl->constructors)
        alike = alike && constructor->arity == first->constructors.items[constructor_index]->arity;
    if (!alike)
        diag_error(at,
                   "%s is a copy of %s, but their constructors have different fields; give both "
                   "the same `Extract Inductive` and `Extraction Implicit`, or neither",
                   diag_quote(decl_full_name(decl)), diag_quote(decl_full_name(first)));
    if (decl->kind == DECL_DATA)
        decl->same = first->same = first;
}

/* By the dump's spelling, or else by what fits best. A constructor may stand for its type. In a
 * dump that declares no types, it may be unreached. */
static TypeDecl *find_annotated(Linker *linker, Name name, Location at) {
    Entries *exact = SIDE_FIND(linker->types.by_key, name);
    if (exact && (exact->count == 1 || exact->items->decl->builtin))
        return exact->items->decl;
    TypeDecl *best = NULL;
    int best_fit = 0;
    bool tied = false;
    EACH (decl, linker->program->types) {
        bool named = !decl->builtin && (decl->kind == DECL_DATA || decl->kind == DECL_ALIAS);
        int fit = named ? coq_name_fit(name, decl->unit, decl->name) : 0;
        tied = fit == best_fit ? fit > 0 : tied && fit < best_fit;
        if (fit > best_fit) {
            best = decl;
            best_fit = fit;
        }
    }
    if (tied)
        diag_error(at, "several types are called %s; qualify it with its file", diag_quote(name));
    Constructor *constructor = table_get(&linker->constructor_arities, name);
    if (!best && !constructor && (linker->program->typed || !at))
        diag_error(at, "no dump declares the type %s; `--emit=sexp` shows the types' names",
                   diag_quote(name));
    return best ? best : constructor ? constructor->type : NULL;
}

static Def *annotated_def(Linker *linker, Annotation form) {
    Entries *named = SIDE_FIND(linker->defs.by_key, *form.words.items);
    if (!named)
        diag_error(form.at, "no dump defines %s", diag_quote(*form.words.items));
    return named->items->def;
}

static void add_doc(Linker *linker, Annotation form) {
    Name text = LAST(form.words);
    if (!is_utf8(text))
        diag_error(form.at, "this text is not UTF-8");
    if (*form.words.items == name_of("*"))
        linker->program->doc = text;
    else
        annotated_def(linker, form)->doc = text;
}

static void add_origin(Linker *linker, Annotation form) {
    Name file = form.words.items[1], digits = form.words.items[2];
    Def *def = annotated_def(linker, form);
    char *end;
    unsigned long line = strtoul(digits, &end, 10);
    if (!*file || !is_utf8(file))
        diag_error(form.at, "%s is not a file's name in UTF-8", diag_quote(file));
    if (*end || !line || line > INT32_MAX)
        diag_error(form.at, "%s is not the number of a line", diag_quote(digits));
    PUSH(linker->program->origins, (SourceLine){def->at, file, (uint32_t)line});
}

static void apply(Linker *linker, Annotation annotation) {
    Program *program = linker->program;
    Name first = *annotation.words.items;
    if (is(annotation, "attribute")) {
        EACH (word, annotation.words)
            if (!is_utf8(word))
                diag_error(annotation.at, "%s is not UTF-8", diag_quote(word));
        PUSH(program->attributes, annotation);
    } else if (is(annotation, "structs")) {
        program->struct_home = first;
    } else if (is(annotation, "doc")) {
        add_doc(linker, annotation);
    } else if (is(annotation, "source")) {
        add_origin(linker, annotation);
    } else if (is(annotation, "cofixpoints")) {
        Entries *found = SIDE_FIND(linker->defs.by_key, first);
        if (!found)
            diag_error(annotation.at, "no dump defines %s", diag_quote(first));
        found->items->def->cofixpoints = SLICE(annotation.words, 1, annotation.words.count);
    } else if (is(annotation, "distinct") && first == name_of("*")) {
        program->copies_listed = true;
    } else if (is(annotation, "strict") && first == name_of("*")) {
        EACH (decl, program->types)
            if (!decl->laziness)
                decl->laziness = LAZINESS_STRICT;
    } else if (!is(annotation, "same") && !is(annotation, "library")) {
        TypeDecl *decl = find_annotated(linker, first, annotation.at);
        if (decl)
            annotate(program, decl, annotation);
    }
}

void link_annotate(Linker *linker, Annotations from_command_line) {
    Annotations all = {0};
    EACH (unit, linker->units)
        EACH (annotation, unit->annotations)
            PUSH(all, annotation);
    EACH (annotation, from_command_line)
        PUSH(all, annotation);
    EACH (annotation, all)
        apply(linker, annotation);
    EACH (annotation, all) { /* once it is settled which types are boxed */
        TypeDecl *first = NULL;
        for (size_t i = 0; is(annotation, "same") && i < annotation.words.count; i++) {
            TypeDecl *decl = find_annotated(linker, annotation.words.items[i], annotation.at);
            first = first ? first : decl;
            if (decl)
                list_as_same(decl, first->same ? first->same : first, annotation.at);
        }
    }
}
