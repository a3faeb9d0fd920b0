/* What inference has to tell the user, once it has run. */
#pragma once

#include "miniml/program.h"

/* report.c: in ML's notation, as in `('a -> 'b) -> 'a list -> 'b list`. */
const char *type_text(const Type *type);
/* Prints `name : type` for each export and what it uses, and warns of each mismatch. */
void print_types(Text *out, Program *program);
/* Stops if a per-file dump contradicts what another declares, as dumps of two versions may. */
void check_dumps_agree(Program *program);

/* fields.c */
void guess_field_names(Program *program);
