#include "coreerlang/print/erlang/specs.h"

#include "coreerlang/print/erlang/page.h"

enum { LARGEST_SPEC = 200 }; /* in parts, with aliases expanded */

/* Within the module a function may be curried, erased, or take the proofs that its spec omits. */
static bool is_first_order(Type *type, size_t *parts) {
    type = type_expand(type);
    bool plain = type->kind != TYPE_ARROW && type->kind != TYPE_ERASED &&
                 !type_process_result(type) && ++*parts <= LARGEST_SPEC;
    EACH (arg, type->args)
        plain = plain && is_first_order(arg, parts);
    return plain;
}

/* Whether a function that is not exported takes and gives what an export of its type would. */
static bool is_like_export(const Program *program, const Def *def) {
    if (!program->mirrors_coq || !program->typed || !def->type || !def->unit || def->builtin)
        return false;
    Types parameters = {0};
    size_t parts = 0;
    bool plain = is_first_order(type_uncurry(def->type, &parameters), &parts);
    EACH (parameter, parameters)
        plain = plain && is_first_order(parameter, &parts);
    return plain && parameters.count == def_arity(def);
}

/* Dialyzer may refuse a spec that has an empty type anywhere in it. */
static bool has_empty_type(Type *function) {
    Types parts = type_parts(function);
    EACH (part, parts)
        if (part->decl && part->decl->kind == DECL_DATA && !part->decl->constructors.count)
            return true;
    return false;
}

Interface specify(Program *program, Table *specs) {
    Program described = *program;
    described.exports.capacity = 0; /* so that pushing copies them */
    EACH (def, program->defs)
        if (!def->export_name && is_like_export(program, def))
            PUSH(described.exports, (Export){.def = def, .type = def->type});
    Interface interface = interface_of(&described);
    EACH (spec, interface.specs) {
        Export export = described.exports.items[spec_index];
        if (spec && spec->args.count == def_arity(export.def) + 1 && !has_empty_type(export.type))
            table_put(specs, export.def, spec);
    }
    return interface;
}

/* A line may break after any comma, bar or arrow that is not in an atom. */
void print_long_spec(Text *out, Name function, const Form *spec) {
    Text line = {0}, draft = {0};
    print_spec(&line, function, spec);
    bool quoted = false;
    text_add(&draft, INDENT);
    for (const char *c = line.data; *c; c++) {
        if (*c == '\\')
            text_add_char(&draft, *c++);
        else if (*c == '\'')
            quoted = !quoted;
        if (*c == '\n')
            text_add(&draft, DEDENT);
        bool may_break = *c == ' ' && !quoted && strchr(",|>", c[-1]);
        text_add_bytes(&draft, may_break ? FILL : c, 1);
    }
    page_set(out, draft.data);
}
