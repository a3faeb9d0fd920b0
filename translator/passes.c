#include "translator/passes.h"

#include <stdio.h>
#include <string.h>

#include "coreerlang/passes.h"
#include "miniml/optimise/passes.h"
#include "miniml/passes.h"
#include "miniml/print.h"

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
    {"simplify", simplify_program, OPTIMISING},
    {"arity", raise_arities, OPTIMISING},
    {"specialise", specialise_calls, OPTIMISING},
    {"arity", raise_arities, OPTIMISING},
    {"specialise", specialise_calls, OPTIMISING},
    {"fuse", fuse_pipelines, OPTIMISING},
    {"parameters", drop_parameters, OPTIMISING},
    {"specialise", specialise_calls, OPTIMISING},
    {"parameters", drop_parameters, OPTIMISING},
    {"results", unbox_results, OPTIMISING},
    {"unroll", unroll_loops, OPTIMISING},
    {"reshape", reshape_private_types, OPTIMISING},
    {"cells", read_cells_apart, OPTIMISING},
    {"expand", expand_primitives, LOWERING},
    {"joins", lift_local_functions, LOWERING},
    {"narrow", narrow_program, LOWERING},
    {"calls", saturate_calls, LOWERING},
    {"split", split_functions, LOWERING},
};

bool passes_include(const char *name, bool optional_only) {
    for (const Pass *pass = passes; pass < passes + LENGTH(passes); pass++)
        if (strcmp(pass->name, name) == 0)
            return !optional_only || pass->stage == OPTIMISING;
    return false;
}

const char *passes_names(bool optional_only) {
    Text names = {0};
    Table listed = {0};
    for (const Pass *pass = passes; pass < passes + LENGTH(passes); pass++)
        if (passes_include(pass->name, optional_only) &&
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

void passes_run(Program *program, const Options *options, Stage first, Stage last) {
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
