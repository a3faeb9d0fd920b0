/* The table of passes. */
#pragma once

#include "translator/options.h"

typedef enum {
    TYPING, /* after these, the types that Erlang callers see are final */
    PREPARING,
    NORMALISING, /* from here on the program is in normal form */
    OPTIMISING,
    LOWERING,
} Stage;

/* Runs the passes of these stages, dumping, skipping and checking as the options ask. */
void passes_run(Program *program, const Options *options, Stage first, Stage last);
bool passes_include(const char *name, bool optional_only);
const char *passes_names(bool optional_only);
