#include "translator/pipeline.h"

#include <stdio.h>
#include <string.h>

#include "coreerlang/passes.h"
#include "miniml/optimise/passes.h"
#include "miniml/passes.h"
#include "miniml/print.h"
#include "miniml/read/read.h"
#include "translator/module_name.h"

typedef enum {
    TYPING, /* after these, the types that Erlang callers see are final */
    PREPARING,
    NORMALISING, /* from here on the program is in normal form */
    OPTIMISING,  /* these may be skipped, and -O0 skips them all */
    LOWERING,
} Stage;

typedef struct {
    const char *name;
    void (*run)(Program *);
    Stage stage;
} Pass;

static const Pass passes[] = {
    {"infer", infer_types, TYPING},
    {"copies", merge_copies, TYPING},
    {"coinductives", find_coinductives, TYPING},
    {"lazy", delay_coinductives, PREPARING},
    {"boundary", build_boundary, PREPARING},
    {"native", expand_natives, PREPARING},
    {"lift", lift_fixpoints, PREPARING},
    {"normalise", normalise_program, NORMALISING},
    {"expand", expand_primitives, LOWERING},
    {"joins", lift_local_functions, LOWERING},
    {"narrow", narrow_program, LOWERING},
    {"calls", saturate_calls, LOWERING},
    {"split", split_functions, LOWERING},
};

bool pipeline_has_pass(const char *name, bool optional_only) {
    for (const Pass *pass = passes; pass < passes + LENGTH(passes); pass++)
        if (strcmp(pass->name, name) == 0)
            return !optional_only || pass->stage == OPTIMISING;
    return false;
}

const char *pipeline_pass_names(bool optional_only) {
    Text names = {0};
    Table listed = {0};
    for (const Pass *pass = passes; pass < passes + LENGTH(passes); pass++)
        if (pipeline_has_pass(pass->name, optional_only) &&
            table_count(&listed, name_of(pass->name)) == 1)
            text_format(&names, "%s%s", names.length ? ", " : "", pass->name);
    return names.data;
}

static bool is_listed(Names names, const Pass *pass) {
    EACH (name, names)
        if (strcmp(name, pass->name) == 0)
            return true;
    return false;
}

static void run_passes(Program *program, const Options *options, Stage first, Stage last) {
    for (const Pass *pass = passes; pass < passes + LENGTH(passes); pass++) {
        bool skipped =
            pass->stage == OPTIMISING && (!options->optimise || is_listed(options->skip, pass));
        if (pass->stage < first || pass->stage > last || skipped)
            continue;
        pass->run(program);
        if (is_listed(options->dump_after, pass)) {
            Text text = {0};
            text_format(&text, "\n;;; after %s\n", pass->name);
            print_program(&text, program);
            fputs(text.data, stderr);
        }
        if (options->verify)
            check_program(program, pass->name, pass->stage >= NORMALISING);
    }
}

static void print_sexp(Text *out, Units units, const Options *options) {
    EACH (annotation, options->link.annotations)
        PUSH(LAST(units)->annotations, annotation);
    EACH (unit, units)
        print_unit(out, unit);
}

Output pipeline_run(Sources sources, const Options *options) {
    Output output = {0};
    Units units = {0};
    EACH (source, sources)
        read_dump(source, &units);
    units = link_sort_units(units);
    if (options->emit == EMIT_SEXP) {
        print_sexp(&output.main, units, options);
        return output;
    }
    Program *program = link_program(units, &options->link);
    run_passes(program, options, TYPING, TYPING);
    if (options->emit != EMIT_CORE)
        usage_error("this kind of output is not available yet");
    run_passes(program, options, PREPARING, LOWERING);
    print_module(&output.main, program, module_name(options, units));
    return output;
}
