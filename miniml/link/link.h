/* Linking: merges dumps and the prelude into one program in which names are pointers. */
#pragma once

#include "miniml/ir/program.h"

typedef struct {
    Names exports;           /* NAME or EXPORT=NAME; if there are none, everything is exported */
    Annotations annotations; /* from the command line */
    bool native;
    Style style;
} LinkOptions;

/* Only what the exports reach is resolved, and only that can be refused. */
Program *link_program(Units units, const LinkOptions *options);
/* A definition of the prelude, which the dumps need not have reached. */
Def *link_builtin(Program *program, const char *name);
/* Sorts dumps so that each follows those it uses, whatever order they came in. */
Units link_sort_units(Units units);

/* describe.c: Erlang terms for coq2beam, as docs/miniml2core.md lists them. */
void link_describe(Text *out, Units units);
void link_describe_layouts(Text *out, const Program *program);
