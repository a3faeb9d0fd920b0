#include "translator/pipeline.h"

#include "coreerlang/lower/passes.h"
#include "coreerlang/print/erlang/module.h"
#include "coreerlang/print/interface.h"
#include "miniml/ir/print.h"
#include "miniml/link/directive.h"
#include "miniml/read/read.h"
#include "miniml/types/passes.h"
#include "miniml/types/report.h"
#include "translator/module_name.h"
#include "translator/passes.h"

static void print_sexp(Text *out, Units units, const Options *options) {
    EACH (annotation, options->link.annotations)
        PUSH(LAST(units)->annotations, annotation);
    EACH (unit, units)
        print_unit(out, unit);
}

/* It would call itself, or a function that it lacks. */
static void refuse_calls_of_itself(const Program *program) {
    EACH (def, program->defs)
        if (def->foreign && def->foreign->module == program->module)
            diag_error(def->at,
                       "the directive %s calls the module %s, which is the one being made; choose "
                       "another name with -m",
                       diag_quote(def->foreign->text), diag_quote(program->module));
}

Output pipeline_run(Sources sources, const Options *options) {
    Output output = {0};
    Units units = {0};
    EACH (source, sources)
        read_dump(source, &units);
    units = link_sort_units(units);
    if (options->emit == EMIT_SEXP)
        print_sexp(&output.main, units, options);
    if (options->emit == EMIT_DECLARATIONS)
        link_describe(&output.main, units);
    bool more = options->header || options->layouts;
    if ((options->emit == EMIT_SEXP || options->emit == EMIT_DECLARATIONS) && !more)
        return output;
    Program *program = link_program(units, &options->link);
    passes_run(program, options, TYPING, TYPING);
    if (options->emit == EMIT_TYPES)
        print_types(&output.main, program);
    if (options->emit == EMIT_TYPES && !more)
        return output;
    check_dumps_agree(program);
    check_builtin_uses(program);
    program->module = module_name(options, units);
    refuse_calls_of_itself(program);
    guess_field_names(program);
    program->as_source = options->emit == EMIT_ERL;
    program->mirrors_coq = program->as_source && !options->optimise;
    passes_run(program, options, PREPARING, PREPARING);
    if (options->header)
        print_header(&output.header, program);
    if (options->layouts)
        link_describe_layouts(&output.layouts, program);
    if (options->emit == EMIT_HRL)
        print_header(&output.main, program);
    if (options->emit == EMIT_CORE || options->emit == EMIT_ERL) {
        passes_run(program, options, NORMALISING, LOWERING);
        (program->as_source ? print_erlang_module : print_module)(&output.main, program);
    }
    return output;
}
