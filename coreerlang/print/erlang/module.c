/* Prints the module in Erlang: its attributes, the program's own functions, those of libraries, and
 * last what supports them at run time. */
#include "coreerlang/print/erlang/module.h"

#include <inttypes.h>

#include "coreerlang/print/caches.h"
#include "coreerlang/print/erlang/bifs.h"
#include "coreerlang/print/erlang/nest.h"
#include "coreerlang/print/erlang/specs.h"
#include "coreerlang/print/erlang/writer.h"
#include "coreerlang/print/printer.h"
#include "coreerlang/print/syntax.h"
#include "miniml/ir/origins.h"
#include "miniml/ir/primitive.h"

static const char lenience[] =
    "%% Coq's types allow branches that are never taken, whose code need not make sense.\n"
    "-dialyzer([no_match, no_return, no_unused, no_fail_call, no_fun_app, no_improper_lists]).\n";

static const char doc_macro[] = "%% Before OTP 27, erlc refuses -doc between functions.\n"
                                "-if(?OTP_RELEASE >= 27).\n"
                                "-define(DOC(Text), -doc(Text)).\n"
                                "-else.\n"
                                "-define(DOC(Text), -compile({doc, Text})).\n"
                                "-endif.\n";

typedef enum { OWN, LIBRARY, SUPPORT } Section;

static Section section_of(const Program *program, const Def *def) {
    if ((def->export_name && def->at) || origin_at(program, def->at))
        return OWN;
    if (def->export_name || def->builtin || *def->name == '%' || *def->name == '$')
        return SUPPORT;
    return program->origins.count ? LIBRARY : OWN;
}

/* A plain string, since OTP 25 and 26 cannot read one in triple quotes. The text may be NULL. */
static void print_doc(Text *out, const char *opening, const char *text) {
    if (!text)
        return;
    text_format(out, "%s(\"\n", opening);
    while (*text) {
        size_t length = strcspn(text, "\n");
        print_text(out, name_from(text, length));
        text_add_char(out, '\n');
        text += length + (text[length] == '\n');
    }
    text_add(out, "\").\n");
}

/* Erlang numbers a function's lines one by one, so they cannot all be the Coq definition's. That
 * goes in the name of the file instead, and a stack frame shows both places:
 *
 *     -file("Sort.v:7 in sort.erl", ?LINE).
 *
 * With no origin, the file gets its own name back. */
static void print_origin(Text *out, const Program *program, const SourceLine *origin) {
    if (!program->origins.count)
        return;
    text_add(out, "-file(\"");
    if (origin)
        print_text(out, name_format("%s:%" PRIu32 " in ", origin->file, origin->line));
    print_text(out, program->module);
    text_add(out, ".erl\", ?LINE).\n");
}

static void print_function(Text *out, Writer *w, Def *def, const Form *spec) {
    text_add_char(out, '\n');
    if (section_of(w->program, def) == OWN)
        print_origin(out, w->program, origin_at(w->program, def->at));
    print_doc(out, "?DOC", def->export_name ? def->doc : NULL);
    if (spec)
        print_long_spec(out, table_get(&w->function_names, def), spec);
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
        if (is_one_of(" $blur $fence ", helper))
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
    bool has_docs = false;
    EACH (def, w->program->defs) {
        has_docs |= def->export_name && def->doc;
        if (is_bif_name(table_get(&w->function_names, def)))
            add_name(&overriding, table_get(&w->function_names, def), def_arity(def));
    }
    text_format(w->out, LINE "%s", lenience);
    write_names(w->out, "-compile({no_auto_import, ", overriding, "})");
    if (has_docs)
        text_format(w->out, LINE "%s", doc_macro);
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
    text_add(&draft, "-module(");
    print_plain_atom(&draft, program->module);
    text_add(&draft, ").\n");
    print_doc(&draft, "-moduledoc", program->doc);
    text_add(&draft, program->server ? "-behaviour(gen_server).\n" : "");
    EACH (export, program->exports) {
        if (export.name == name_of("record_info") && def_arity(export.def) == 2)
            diag_error(export.def->at, "Erlang source cannot define record_info/2; give the export "
                                       "another name, as in `EXPORT=NAME`");
        add_name(&exports, table_get(&w->function_names, export.def), def_arity(export.def));
    }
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
    for (Section section = OWN; section <= SUPPORT; section++) {
        if (!sections[section].length)
            continue;
        text_add(out, titles[section]);
        if (section != OWN)
            print_origin(out, program, NULL);
        text_add(out, sections[section].data);
    }
    settle_keys(out);
}
