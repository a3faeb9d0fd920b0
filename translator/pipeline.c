#include "translator/pipeline.h"

#include "coreerlang/passes.h"
#include "miniml/print.h"
#include "miniml/read/read.h"
#include "translator/module_name.h"
#include "translator/passes.h"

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
    passes_run(program, options, TYPING, TYPING);
    if (options->emit != EMIT_CORE)
        usage_error("this kind of output is not available yet");
    passes_run(program, options, PREPARING, LOWERING);
    print_module(&output.main, program, module_name(options, units));
    return output;
}
