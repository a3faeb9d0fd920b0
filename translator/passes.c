#include "translator/passes.h"

#include <stdio.h>
#include <string.h>

#include "coreerlang/layout/layout.h"
#include "coreerlang/lower/passes.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/check.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/print.h"
#include "miniml/optimise/passes.h"
#include "miniml/types/passes.h"

typedef struct {
    const char *name;
    void (*run)(Program *);
    Stage stage;
    enum { REQUIRED, OPTIONAL } need; /* -O0 leaves out the optional ones */
} Pass;

static const Pass passes[] = {
    {"infer", infer_types, TYPING, REQUIRED},
    {"copies", settle_copies, TYPING, REQUIRED},
    {"coinductives", find_coinductives, TYPING, REQUIRED},
    {"idioms", replace_idioms, PREPARING, OPTIONAL},
    {"lazy", delay_coinductives, PREPARING, REQUIRED},
    {"border", build_border, PREPARING, REQUIRED},
    {"lookalikes", accept_lookalikes, PREPARING, REQUIRED},
    {"native", expand_natives, PREPARING, REQUIRED},
    {"suspensions", lower_suspensions, PREPARING, REQUIRED},
    {"lift", lift_fixpoints, PREPARING, REQUIRED},
    {"normalise", normalise_program, NORMALISING, REQUIRED},
    {"converters", drop_needless_converters, NORMALISING, REQUIRED},
    {"checks", place_checks, NORMALISING, REQUIRED},
    {"raw", use_raw_terms, NORMALISING, REQUIRED},
    {"simplify", tidy_changes, OPTIMISING, OPTIONAL},
    {"memoise", memoise_shared_cells, OPTIMISING, OPTIONAL},
    {"arity", raise_arities, OPTIMISING, OPTIONAL},
    {"specialise", specialise_calls, OPTIMISING, OPTIONAL},
    {"arity", raise_arities, OPTIMISING, OPTIONAL},
    {"specialise", specialise_calls, OPTIMISING, OPTIONAL},
    {"fuse", fuse_pipelines, OPTIMISING, OPTIONAL},
    {"private", separate_private_types, OPTIMISING, OPTIONAL},
    {"parameters", drop_parameters, OPTIMISING, OPTIONAL},
    {"specialise", specialise_calls, OPTIMISING, OPTIONAL},
    {"results", unbox_results, OPTIMISING, OPTIONAL},
    {"unchanged", bypass_unchanged_results, OPTIMISING, OPTIONAL},
    {"parameters", drop_parameters, OPTIMISING, OPTIONAL},
    {"recheck", prune_checks, OPTIMISING, OPTIONAL},
    {"layout", choose_layouts, OPTIMISING, REQUIRED},
    {"simplify", tidy_changes, OPTIMISING, OPTIONAL},
    {"unroll", unroll_loops, OPTIMISING, OPTIONAL},
    {"assertions", spell_out_checks, OPTIMISING, REQUIRED},
    {"cells", read_cells_apart, OPTIMISING, OPTIONAL},
    {"scopes", scope_cells, LOWERING, REQUIRED},
    {"expand", expand_primitives, LOWERING, REQUIRED},
    {"joins", lift_local_functions, LOWERING, REQUIRED},
    {"narrow", narrow_program, LOWERING, REQUIRED},
    {"calls", saturate_calls, LOWERING, REQUIRED},
    {"hide", hide_from_erlc, LOWERING, REQUIRED},
    {"blur", blur_types, LOWERING, REQUIRED},
    {"fences", place_fences, LOWERING, REQUIRED},
    {"split", split_functions, LOWERING, REQUIRED},
};

bool passes_include(const char *name, bool optional_only) {
    for (const Pass *pass = passes; pass < passes + LENGTH(passes); pass++)
        if (strcmp(pass->name, name) == 0)
            return !optional_only || pass->need == OPTIONAL;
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
            pass->need == OPTIONAL && (!options->optimise || is_listed(options->skip, pass));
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
