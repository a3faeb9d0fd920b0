#include "translator/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "translator/files.h"
#include "translator/passes.h"

static const char help[] =
    "Usage: miniml2core [OPTION]... [DUMP]...\n"
    "\n"
    "Translates Coq's MiniML dumps (JSON, S-expressions or YAML) into one Core Erlang module.\n"
    "Reads standard input if no dump is named.\n"
    "\n"
    "  -o FILE            write to FILE, not to standard output\n"
    "  -m MODULE          name the module; by default it is named after the output file\n"
    "  -e [EXPORT=]NAME   export this definition, and only those so named\n"
    "  -O0                do not optimise\n"
    "  --native           give numbers, strings, booleans and pairs Erlang's own forms\n"
    "  --style=STYLE      how constructors look: coq (the default), erlang or elixir\n"
    "  --lazy TYPE        TYPE is coinductive\n"
    "  --strict TYPE      TYPE is inductive; '*' says that of all the others\n"
    "  --emit=KIND        core (the default), erl, sexp, hrl, types or declarations\n"
    "  --hrl FILE         also write the Erlang header to FILE\n"
    "  --layouts FILE     also write the Erlang term of each constructor to FILE\n"
    "  --verify           check the intermediate code after each pass\n"
    "  --dump PASS        print the intermediate code after PASS to standard error\n"
    "  --skip PASS        leave out an optimisation\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0 on success, 1 for bad input, 2 for bad usage.\n";

enum { LAZY = 256, STRICT, NATIVE, STYLE, EMIT, HRL, LAYOUTS, VERIFY, DUMP, SKIP, SHOW_VERSION };

void usage_error(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fputs("miniml2core: error: ", stderr);
    vfprintf(stderr, format, args);
    fputs("; try `miniml2core --help`\n", stderr);
    va_end(args);
    exit(2);
}

static noreturn void show(const char *text) {
    File output = {0};
    text_add(&output.contents, text);
    files_write((Files){&output, 1, 0});
    exit(EXIT_SUCCESS);
}

static Emit parse_emit(const char *kind) {
    static const char *const kinds[] = {"core", "erl", "sexp", "hrl", "types", "declarations"};
    for (size_t i = 0; i < LENGTH(kinds); i++)
        if (strcmp(kind, kinds[i]) == 0)
            return (Emit)i;
    usage_error("--emit takes core, erl, sexp, hrl, types or declarations, not %s",
                diag_quote(kind));
}

static Style parse_style(const char *name) {
    for (Style style = STYLE_COQ; style <= STYLE_ELIXIR; style++)
        if (strcmp(name, style_name(style)) == 0)
            return style;
    usage_error("--style takes coq, erlang or elixir, not %s", diag_quote(name));
}

static Name parse_pass(const char *name, bool to_skip) {
    if (!passes_include(name, to_skip))
        usage_error("%s is not one of %s", diag_quote(name), passes_names(to_skip));
    return name_of(name);
}

static void apply_option(Options *options, int option, const char *value) {
    switch (option) {
    case 'o': options->output = strcmp(value, "-") == 0 ? NULL : value; break;
    case 'm': options->module = value; break;
    case 'e':
        if (*value == '=' || ends_with(value, "="))
            usage_error("-e takes NAME or EXPORT=NAME, not %s", diag_quote(value));
        PUSH(options->link.exports, name_of(value));
        break;
    case 'O':
        if (*value && (value[1] || !strchr("0123", *value)))
            usage_error("unknown optimisation level %s", diag_quote(value));
        options->optimise = *value != '0';
        break;
    case LAZY:
    case STRICT:
        PUSH(options->link.annotations, (Annotation){name_of(option == LAZY ? "lazy" : "strict"),
                                                     0,
                                                     {NEW(Name, name_of(value)), 1, 0}});
        break;
    case EMIT: options->emit = parse_emit(value); break;
    case HRL: options->header = value; break;
    case LAYOUTS: options->layouts = value; break;
    case NATIVE: options->link.native = true; break;
    case STYLE: options->link.style = parse_style(value); break;
    case VERIFY: options->verify = true; break;
    case DUMP: PUSH(options->dump_after, parse_pass(value, false)); break;
    case SKIP: PUSH(options->skip, parse_pass(value, true)); break;
    case SHOW_VERSION: show("miniml2core " VERSION "\n");
    default: show(help);
    }
}

static void check_together(const Options *options) {
    EACH (a, options->link.annotations)
        EACH (b, options->link.annotations)
            if (*a.words.items == *b.words.items && a.keyword != b.keyword)
                usage_error("%s cannot be both lazy and strict", diag_quote(*a.words.items));
    EACH (input, options->inputs) {
        if (input == name_of("-") && isatty(STDIN_FILENO))
            usage_error("name a dump, or pipe one in");
        if (file_is_same(input, options->output) || file_is_same(input, options->header) ||
            file_is_same(input, options->layouts))
            usage_error("the output would overwrite the dump %s", diag_quote(input));
    }
    if (options->output && options->header && strcmp(options->output, options->header) == 0)
        usage_error("-o and --hrl name the same file");
}

Options options_parse(int argc, char **argv) {
    static const struct option long_options[] = {
        {"lazy", required_argument, NULL, LAZY},
        {"strict", required_argument, NULL, STRICT},
        {"native", no_argument, NULL, NATIVE},
        {"style", required_argument, NULL, STYLE},
        {"emit", required_argument, NULL, EMIT},
        {"hrl", required_argument, NULL, HRL},
        {"verify", no_argument, NULL, VERIFY},
        {"dump", required_argument, NULL, DUMP},
        {"skip", required_argument, NULL, SKIP},
        {"version", no_argument, NULL, SHOW_VERSION},
        {"layouts", required_argument, NULL, LAYOUTS},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    Options options = {.optimise = true};
    for (int option; (option = getopt_long(argc, argv, ":o:m:e:O::h", long_options, NULL)) != -1;) {
        const char *spelling =
            optopt > 0 && optopt < LAZY ? name_format("-%c", optopt) : argv[optind - 1];
        if (option == ':' || option == '?')
            usage_error(option == ':' ? "the option %s needs a value" : "unknown option %s",
                        diag_quote(spelling));
        if (optarg && !*optarg)
            usage_error("an option has an empty value");
        apply_option(&options, option, optarg ? optarg : "");
    }
    for (int i = optind; i < argc; i++)
        PUSH(options.inputs, name_of(argv[i]));
    if (!options.inputs.count)
        PUSH(options.inputs, name_of("-"));
    check_together(&options);
    return options;
}
