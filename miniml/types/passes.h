/* The passes that work out types, and the checks that follow from them. */
#pragma once

#include "miniml/ir/program.h"

/* infer.c: gives definitions their types, and finds the copies of a type that meet. */
void infer_types(Program *program);
/* copies.c: makes all copies of a constructor one, and removes casts. */
void merge_copies(Program *program);
/* agreement.c: stops if a per-file dump contradicts what another declares. */
void check_dumps_agree(Program *program);
/* builtins.c: stops if a directive has given a type tags that a builtin cannot handle. */
void check_builtin_uses(Program *program);
/* fields.c: names the fields of records for the header. */
void guess_field_names(Program *program);
