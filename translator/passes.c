#include "translator/passes.h"

#include <stdio.h>
#include <string.h>

#include "coreerlang/layout/layout.h"
#include "coreerlang/lower/passes.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/check.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/origins.h"
#include "miniml/ir/print.h"
#include "miniml/optimise/passes.h"
#include "miniml/types/passes.h"

typedef struct {
    const char *name;
    void (*run)(Program *);
    Level takes;
    Stage stage;
    enum {
        REQUIRED,
        OPTIONAL,     /* -O0 leaves it out */
        MIRRORING,    /* it runs only for Erlang source at -O0, which is to mirror the Coq */
        NOT_MIRRORING /* it runs for all else */
    } need;
} Pass;

static const Pass passes[] = {
    {"bignums", recognise_bignums, LEVEL_READ, TYPING, OPTIONAL},
    {"undeclared", adopt_undeclared_types, LEVEL_READ, TYPING, REQUIRED},
    {"infer", infer_types, LEVEL_READ, TYPING, REQUIRED},
    {"copies", settle_copies, LEVEL_READ, TYPING, REQUIRED},
    {"coinductives", find_coinductives, LEVEL_ELABORATED, TYPING, REQUIRED},
    {"declared", adopt_declared_types, LEVEL_ELABORATED, TYPING, REQUIRED},
    {"style", apply_style, LEVEL_ELABORATED, PREPARING, REQUIRED},
    {"views", view_raw_terms, LEVEL_ELABORATED, PREPARING, REQUIRED},
    {"lazy", delay_coinductives, LEVEL_ELABORATED, PREPARING, REQUIRED},
    {"border", build_border, LEVEL_ELABORATED, PREPARING, REQUIRED},
    {"bytes", keep_bytes_in_binaries, LEVEL_ELABORATED, PREPARING, REQUIRED},
    {"sequences", sequence_processes, LEVEL_ELABORATED, PREPARING, MIRRORING},
    {"suspensions", lower_suspensions, LEVEL_ELABORATED, PREPARING, REQUIRED},
    {"lift", lift_fixpoints, LEVEL_ELABORATED, PREPARING, REQUIRED},
    {"fitting", prove_numbers_fit, LEVEL_LIFTED, PREPARING, OPTIONAL},
    {"recognise", recognise_operations, LEVEL_LIFTED, PREPARING, REQUIRED},
    {"misfits", tolerate_misfits, LEVEL_LIFTED, PREPARING, REQUIRED},
    {"lookalikes", accept_lookalikes, LEVEL_LIFTED, PREPARING, REQUIRED},
    {"aliases", share_constants, LEVEL_LIFTED, PREPARING, OPTIONAL},
    {"integers", use_integers, LEVEL_LIFTED, PREPARING, OPTIONAL},
    {"native", expand_natives, LEVEL_LIFTED, PREPARING, REQUIRED},
    {"normalise", normalise_program, LEVEL_LIFTED, NORMALISING, REQUIRED},
    {"doubts", refuse_doubtful_copies, LEVEL_NORMAL, NORMALISING, REQUIRED},
    {"hidden", shape_hidden_functions, LEVEL_NORMAL, NORMALISING, REQUIRED},
    {"converters", drop_needless_converters, LEVEL_NORMAL, NORMALISING, REQUIRED},
    {"checks", place_checks, LEVEL_NORMAL, NORMALISING, REQUIRED},
    {"origins", mark_origins, LEVEL_NORMAL, NORMALISING, REQUIRED},
    {"raw", use_raw_terms, LEVEL_NORMAL, NORMALISING, REQUIRED},
    {"dictionaries", resolve_dictionaries, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"simplify", simplify_changes, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"memoise", memoise_shared_cells, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"specialise", specialise_calls, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"specialise", specialise_calls, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"handlers", fuse_handlers, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"heads", compute_heads_first, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"fuse", fuse_pipelines, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"specialise", specialise_calls, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"equality", use_structural_equality, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"identities", skip_identities, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"defunctionalise", defunctionalise, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"heads", compute_heads_first, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"private", separate_private_types, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"signatures", rewrite_signatures, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"recheck", prune_checks, LEVEL_NORMAL, OPTIMISING, OPTIONAL},
    {"layout", choose_layouts, LEVEL_NORMAL, OPTIMISING, REQUIRED},
    {"simplify", simplify_changes, LEVEL_LAID_OUT, OPTIMISING, OPTIONAL},
    {"duplicates", merge_duplicates, LEVEL_LAID_OUT, OPTIMISING, OPTIONAL},
    {"unroll", unroll_loops, LEVEL_LAID_OUT, OPTIMISING, OPTIONAL},
    {"options", spell_out_options, LEVEL_LAID_OUT, OPTIMISING, REQUIRED},
    {"structs", spell_out_structs, LEVEL_LAID_OUT, OPTIMISING, REQUIRED},
    {"assertions", spell_out_checks, LEVEL_LAID_OUT, OPTIMISING, REQUIRED},
    {"cells", read_cells_apart, LEVEL_LAID_OUT, OPTIMISING, OPTIONAL},
    {"constants", absorb_inner_constants, LEVEL_LAID_OUT, OPTIMISING, OPTIONAL},
    {"scaffolding", remove_scaffolding, LEVEL_LAID_OUT, LOWERING, MIRRORING},
    {"origins", spread_origins, LEVEL_LAID_OUT, LOWERING, REQUIRED},
    {"error-info", explain_bad_arguments, LEVEL_LAID_OUT, LOWERING, REQUIRED},
    {"scopes", scope_cells, LEVEL_LAID_OUT, LOWERING, REQUIRED},
    {"expand", expand_primitives, LEVEL_LAID_OUT, LOWERING, REQUIRED},
    {"guards", guard_receives, LEVEL_LAID_OUT, LOWERING, OPTIONAL},
    {"wide-joins", replace_wide_joins, LEVEL_LAID_OUT, LOWERING, OPTIONAL},
    {"joins", lift_local_functions, LEVEL_LAID_OUT, LOWERING, NOT_MIRRORING},
    {"narrow", narrow_program, LEVEL_LAID_OUT, LOWERING, REQUIRED},
    {"calls", saturate_calls, LEVEL_LAID_OUT, LOWERING, REQUIRED},
    {"erlc-folding", avoid_constant_folding, LEVEL_LOWERED, LOWERING, REQUIRED},
    {"erlc-inference", avoid_deep_inference, LEVEL_LOWERED, LOWERING, REQUIRED},
    {"erlc-cells", fence_nested_cells, LEVEL_LOWERED, LOWERING, REQUIRED},
    {"erlc-reads", read_fields_early, LEVEL_LOWERED, LOWERING, NOT_MIRRORING},
    {"erlc-slots", clear_stale_slots, LEVEL_LOWERED, LOWERING, NOT_MIRRORING},
    {"origins", spread_origins, LEVEL_LOWERED, LOWERING, REQUIRED},
    {"split", split_functions, LEVEL_LOWERED, LOWERING, REQUIRED},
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
        bool skipped = pass->need == OPTIONAL
                           ? !options->optimise || is_listed(options->skip, pass)
                           : pass->need == (program->mirrors_coq ? NOT_MIRRORING : MIRRORING);
        if (pass->stage < first || pass->stage > last || skipped)
            continue;
        pass->run(program);
        if (is_listed(options->dump_after, pass)) {
            Text text = {0};
            text_format(&text, "\n;;; after %s\n", pass->name);
            print_program(&text, program);
            fputs(text.data, stderr);
        }
        const Pass *next = pass + 1 < passes + LENGTH(passes) ? pass + 1 : pass;
        if (options->verify)
            check_program(program, pass->name, next->takes);
    }
}
