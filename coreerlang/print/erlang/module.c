/* Prints the module in Erlang: its attributes, the program's own functions, those of libraries, and
 * last what supports them at run time. */
#include "coreerlang/print/erlang/module.h"

#include <ctype.h>
#include <inttypes.h>

#include "coreerlang/print/caches.h"
#include "coreerlang/print/erlang/bifs.h"
#include "coreerlang/print/erlang/nest.h"
#include "coreerlang/print/erlang/writer.h"
#include "coreerlang/print/interface.h"
#include "coreerlang/print/printer.h"
#include "coreerlang/print/syntax.h"
#include "miniml/ir/origins.h"
#include "miniml/ir/primitive.h"

static const char lenience[] =
    "%% Coq's types allow a branch that is never taken, and a function that never returns.\n"
    "-compile(nowarn_opportunistic).\n"
    "-dialyzer([no_match, no_return, no_unused, no_improper_lists]).\n";

typedef enum { OWN, LIBRARY, SUPPORT } Section;

static Section section_of(const Program *program, const Def *def) {
    if ((def->export_name && def->at) || origin_at(program, def->at))
        return OWN;
    if (def->export_name || def->builtin || *def->name == '%' || *def->name == '$')
        return SUPPORT;
    return program->origins.count ? LIBRARY : OWN;
}

/* Where a function still has the parameters of its Coq type, it is described like an export. */
static Interface specify(Program *program, Table *specs) {
    Program described = *program;
    described.exports.capacity = 0; /* so that pushing copies them */
    EACH (def, program->defs) {
        Types parameters = {0};
        bool plain = def->type && !type_process_result(type_uncurry(def->type, &parameters));
        EACH (parameter, parameters)
            plain &= type_expand(parameter)->kind != TYPE_ERASED;
        if (program->mirrors_coq && program->typed && plain && def->unit && !def->builtin &&
            !def->export_name && parameters.count == def_arity(def))
            PUSH(described.exports, (Export){.def = def, .type = def->type});
    }
    Interface interface = interface_of(&described);
    EACH (spec, interface.specs) {
        Def *def = described.exports.items[spec_index].def;
        if (spec && spec->args.count == def_arity(def) + 1)
            table_put(specs, def, spec);
    }
    return interface;
}

/* Lets an attribute of one line break after any comma, bar or arrow that is not in an atom. */
static void print_filled(Text *out, const char *attribute) {
    Text draft = {0};
    bool quoted = false;
    text_add(&draft, INDENT);
    for (const char *c = attribute; *c; c++) {
        if (*c == '\\')
            text_add_char(&draft, *c++);
        else if (*c == '\'')
            quoted = !quoted;
        if (*c == '\n')
            text_add(&draft, DEDENT);
        bool may_break = *c == ' ' && !quoted && strchr(",|>", c[-1]);
        text_add_char(&draft, may_break ? *FILL : *c);
    }
    page_set(out, draft.data);
}

/* The text may be NULL. */
static void print_comment(Text *out, const char *text) {
    while (text && *text) {
        size_t length = strcspn(text, "\n");
        text_add(out, length ? "%% " : "%%");
        for (const char *c = text; c < text + length; c++)
            text_add_char(out, iscntrl((unsigned char)*c) ? ' ' : *c);
        text_add_char(out, '\n');
        text += length + (text[length] == '\n');
    }
}

static void print_function(Text *out, Writer *w, Def *def, const Form *spec) {
    const SourceLine *origin = origin_at(w->program, def->at);
    text_add_char(out, '\n');
    if (origin)
        print_comment(out, name_format("%s:%" PRIu32, origin->file, origin->line));
    print_comment(out, def->export_name ? def->doc : NULL);
    if (spec) {
        Text line = {0};
        print_spec(&line, table_get(&w->function_names, def), spec);
        print_filled(out, line.data);
    }
    w->out = &(Text){0};
    write_function(w, def);
    text_add(w->out, ".\n");
    page_set(out, w->out->data);
    w->out = NULL;
}

static void add_name(Text *list, Name name, size_t arity) {
    text_add(list, list->length ? "," FILL : "");
    print_plain_atom(list, name);
    text_format(list, "/%zu", arity);
}

static void write_names(Text *draft, const char *open, Text names, const char *close) {
    if (names.length)
        text_format(draft, GROUP "%s[" INDENT CUT "%s" DEDENT CUT "]%s." END LINE, open, names.data,
                    close);
}

/* What erlc is to inline, since a call would cost more or hide the caller, and the sites. */
static void print_ending(Text *out, Writer *w) {
    Text inlined = {0}, draft = {0};
    EACH (helper, w->helpers)
        if (is_one_of(" $opaque $fence ", helper))
            add_name(&inlined, helper, 1);
    EACH (site, w->sites)
        add_name(&inlined, site->name, site->params.count);
    w->out = &draft;
    text_add(&draft, inlined.length ? LINE : "");
    write_names(&draft, "-compile({inline, ", inlined, "})");
    write_sites(w);
    page_set(out, draft.data);
    w->out = NULL;
}

static void write_compiler_options(Writer *w) {
    Text overriding = {0};
    EACH (def, w->program->defs)
        if (is_bif_name(table_get(&w->function_names, def)))
            add_name(&overriding, table_get(&w->function_names, def), def_arity(def));
    text_format(w->out, LINE "%s", lenience);
    write_names(w->out, "-compile({no_auto_import, ", overriding, "})");
}

static void write_records(Writer *w) {
    size_t written = 0;
    EACH (record, w->records.all) {
        if (!record->used)
            continue;
        text_add(w->out, written++ ? GROUP "-record(" : LINE GROUP "-record(");
        print_plain_atom(w->out, record->tag);
        EACH (field, record->fields) {
            text_add(w->out, field_index ? "," BREAK : ", {" INDENT CUT);
            print_plain_atom(w->out, field);
        }
        text_add(w->out, DEDENT CUT "})." END LINE);
    }
}

static void print_heading(Text *out, Writer *w, Interface interface) {
    const Program *program = w->program;
    Text draft = {0}, exports = {0}, types = {0};
    w->out = &draft;
    text_add(&draft, "%% Generated by miniml2core from a Coq dump.\n");
    print_comment(&draft, program->doc ? name_format("\n%s", program->doc) : NULL);
    text_add(&draft, "-module(");
    print_plain_atom(&draft, program->module);
    text_add(&draft, program->server ? ").\n-behaviour(gen_server).\n" : ").\n");
    EACH (export, program->exports)
        add_name(&exports, table_get(&w->function_names, export.def), def_arity(export.def));
    EACH (type, interface.types)
        add_name(&types, type.head->name, type.head->args.count);
    write_names(&draft, "-export(", exports, ")");
    write_names(&draft, "-export_type(", types, ")");
    Attributes stated = stated_attributes(program->attributes);
    EACH (attribute, stated) {
        text_add_char(&draft, '-');
        print_plain_atom(&draft, attribute.name);
        write_arguments(w, EXPRS(attribute.value));
        text_add(&draft, "." LINE);
    }
    write_compiler_options(w);
    write_records(w);
    page_set(out, draft.data);
    w->out = NULL;
    EACH (type, interface.types) {
        text_add(out, type_index ? "" : "\n");
        print_type(out, type);
    }
}

void print_erlang_module(Text *out, Program *program) {
    static const char *const titles[] = {[OWN] = "",
                                         [LIBRARY] = "\n%%% From Coq's libraries.\n",
                                         [SUPPORT] = "\n%%% Run-time support.\n"};
    Writer w = {.program = program,
                .function_names = name_functions(program),
                .records = find_records(program)};
    cache_constants(program, &w.function_names);
    spread_origins(program);
    EACH (def, program->defs)
        nest_expressions(def, &w.records, program->mirrors_coq);
    program_order(program);
    EACH (def, program->defs)
        if (is_bif_name(table_get(&w.function_names, def)))
            PUSH(w.overridden, table_get(&w.function_names, def));
    Table specs = {0};
    Interface interface = specify(program, &specs);
    Text sections[SUPPORT + 1] = {0};
    EACH (def, program->defs)
        print_function(&sections[section_of(program, def)], &w, def, table_get(&specs, def));
    print_runtime(&sections[SUPPORT], w.helpers, LANGUAGE_ERLANG, w.overridden);
    print_ending(&sections[SUPPORT], &w);
    print_heading(out, &w, interface);
    for (Section section = OWN; section <= SUPPORT; section++)
        if (sections[section].length)
            text_format(out, "%s%s", titles[section], sections[section].data);
    settle_keys(out);
}
