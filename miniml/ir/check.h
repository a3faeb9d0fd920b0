/* Verifies the invariants that expr.h states. A failure is a bug in the pass that ran last. */
#pragma once

#include "miniml/ir/program.h"

/* The levels of the intermediate language. Each allows less than the one before. */
typedef enum {
    LEVEL_READ,       /* as in a dump, with casts and letrec */
    LEVEL_ELABORATED, /* no casts; laziness and processes may have their own nodes */
    LEVEL_LIFTED,     /* neither those nodes nor letrec */
    LEVEL_NORMAL,     /* in normal form */
    LEVEL_LAID_OUT,   /* every constructor is a raw Erlang term */
    LEVEL_LOWERED,    /* a definition is mentioned only in a call with exactly its arguments */
} Level;

/* Aborts, naming the pass that ran last, unless the program is at this level. */
void check_program(Program *program, const char *after_pass, Level level);
