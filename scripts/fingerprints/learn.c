/* Prints a table of miniml/elaborate/recognise. The script `run` calls it as
 *
 *     learn fingerprints|bignums DUMP LABELS DUMP LABELS...
 *
 * Each line of LABELS has the name of a definition of the dump, and the builtin that equals it. The
 * types that these take and give are builtin ones, so their constructors are the prelude's own. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "miniml/elaborate/passes.h"
#include "miniml/elaborate/recognise/recogniser.h"
#include "miniml/link/link.h"
#include "miniml/read/read.h"
#include "miniml/types/passes.h"
#include "translator/files.h"

typedef struct {
    Program *program;
    Def *def;
    Name builtin;
} Label;
typedef VECTOR(Label) Labels;

static void read_labels(Labels *labels, const char *dump, const char *path) {
    Units units = {0};
    read_dump(file_read(name_of(dump)), &units);
    LinkOptions options = {0};
    Names builtins = {0};
    FILE *file = fopen(path, "r");
    for (char name[100], builtin[100]; file && fscanf(file, "%99s %99s", name, builtin) == 2;) {
        PUSH(options.exports, name_of(name));
        PUSH(builtins, name_of(builtin));
    }
    if (!file || fclose(file) != 0)
        diag_error(0, "cannot read %s", path);
    Program *program = link_program(units, &options);
    EACH (builtin, builtins)
        PUSH(*labels, (Label){program, program->exports.items[builtin_index].def, builtin});
}

static const char *type_word(Type *type) {
    type = type_expand(type);
    return type->kind == TYPE_ARROW ? "->" : type_native(type) ? type->decl->name : "_";
}

static const char *type_words(Types parameters, Type *result) {
    Text words = {0};
    EACH (parameter, parameters)
        text_format(&words, "%s ", type_word(parameter));
    text_add(&words, type_word(result));
    return words.data;
}

static void require_builtin_types(Label label, Type *type) {
    type = type_expand(type);
    if (type->decl && !type->decl->builtin)
        diag_error(label.def->at, "%s needs a builtin type for %s", label.builtin,
                   type->decl->name);
    EACH (arg, type->args)
        require_builtin_types(label, arg);
}

/* A type is renamed as a whole or not at all, since the renaming must stay one to one. */
static void add_constructors(Operation *row, Label label, Constructors slots) {
    Def *builtin = link_builtin(label.program, label.builtin);
    Text names = {0}, positions = {0};
    EACH (decl, label.program->types) {
        size_t reached = 0, before = positions.length;
        EACH (constructor, decl->constructors) {
            if (!decl->builtin || !reaches_constructor(builtin, constructor))
                continue;
            reached++;
            EACH (slot, slots) {
                if (slot == constructor) {
                    text_format(&names, "%s%s", names.length ? " " : "", constructor->name);
                    text_add_char(&positions, (char)('a' + slot_index));
                }
            }
        }
        if (positions.length > before && positions.length - before != reached)
            diag_error(label.def->at, "%s uses more of %s than Coq does", label.builtin,
                       decl->name);
    }
    row->constructors = names.length ? names.data : "";
    row->slots = positions.length ? positions.data : "";
}

/* NULL if the definition is recognised already, or has no fingerprint with all its parameters. */
static Operation *learn(Recogniser *r, Label label) {
    Form form = canonical_form(r, label.def);
    Types types = {0};
    Type *result = type_uncurry(label.def->type, &types);
    if (!form.body || form.params.count != types.count || identify(r, label.def).operation)
        return NULL;
    bool wraps = form_is_wrapper(form);
    Def *def = wraps ? form.body->callee->global : label.def;
    Identity own = fingerprint(r, def);
    if (!own.symbol || identify(r, def).operation)
        return NULL;
    Exprs args = wraps ? form.body->args : exprs_of_vars(form.params);
    Text parameters = {0};
    EACH (param, form.params)
        EACH (position, own.order)
            if (expr_is_var(args.items[position], param))
                text_add_char(&parameters, (char)('a' + position_index));
    require_builtin_types(label, label.def->type);
    Operation *row = NEW(Operation, .hash = own.symbol, .builtin = label.builtin,
                         .types = type_words(types, result), .parameters = parameters.data);
    add_constructors(row, label, own.slots);
    return row;
}

/* A function that was learnt before one of its callees has another fingerprint afterwards. */
static Operations those_in_use(Labels labels, Operations rows) {
    Table used = {0}, seen = {0};
    EACH (label, labels) {
        if (table_count(&seen, label.program) > 1)
            continue;
        Recogniser r = recogniser_new(label.program, rows);
        EACH (def, label.program->defs)
            if (!def->builtin && identify(&r, def).operation)
                table_count(&used, identify(&r, def).operation);
    }
    Operations kept = {0};
    EACH (row, rows)
        if (table_get(&used, row))
            PUSH(kept, row);
    return kept;
}

static void print_bignums(Labels labels) {
    Table hashes = {0}, seen = {0};
    EACH (label, labels) {
        if (table_count(&seen, label.program) == 1)
            hashes = verbatim_fingerprints(label.program);
        Name hash = table_get(&hashes, label.def);
        if (!hash)
            diag_error(label.def->at, "%s has no fingerprint", label.builtin);
        if (table_count(&seen, hash) == 1)
            printf("{\"%s\", \"%s\"},\n", hash, label.builtin);
    }
}

static void print_operations(Labels labels) {
    Table seen = {0};
    EACH (label, labels) {
        if (table_count(&seen, label.program) > 1)
            continue;
        infer_types(label.program);
        settle_copies(label.program);
        lift_fixpoints(label.program);
    }
    Operations rows = {0};
    for (size_t known = SIZE_MAX; known != rows.count;) {
        known = rows.count;
        Recogniser r = {0};
        EACH (label, labels) {
            if (r.program != label.program)
                r = recogniser_new(label.program, rows);
            Operation *row = learn(&r, label);
            if (row) {
                PUSH(rows, row);
                r.program = NULL;
            }
        }
    }
    rows = those_in_use(labels, rows);
    EACH (row, rows)
        printf("{\"%s\", \"%s\", \"%s\", \"%s\", \"%s\", \"%s\"},\n", row->hash, row->builtin,
               row->types, row->parameters, row->constructors, row->slots);
}

int main(int argc, char **argv) {
    Labels labels = {0};
    for (int i = 2; i + 1 < argc; i += 2)
        read_labels(&labels, argv[i], argv[i + 1]);
    (strcmp(argv[1], "bignums") == 0 ? print_bignums : print_operations)(labels);
    return EXIT_SUCCESS;
}
