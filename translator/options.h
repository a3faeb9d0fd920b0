/* The command line. */
#pragma once

#include "miniml/link/link.h"

typedef enum { EMIT_CORE, EMIT_ERL, EMIT_SEXP, EMIT_HRL, EMIT_TYPES, EMIT_DECLARATIONS } Emit;

typedef struct {
    Names inputs;
    const char *output, *header, *layouts, *module;
    Emit emit;
    LinkOptions link;
    bool optimise, verify;
    Names dump_after, skip; /* passes */
} Options;

/* Exits with status 0 after --help and --version, and with 2 on bad usage. */
Options options_parse(int argc, char **argv);
PRINTF(1) noreturn void usage_error(const char *format, ...);
