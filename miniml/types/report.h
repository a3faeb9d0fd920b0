/* What inference has to tell the user, once it has run. */
#pragma once

#include "miniml/ir/program.h"

/* In ML's notation, as in `('a -> 'b) -> 'a list -> 'b list`. */
const char *type_text(const Type *type);
/* In Coq's, as in `list (nat * _) -> bool`. A long one is cut short. */
const char *coq_type_text(const Type *type);
const char *mismatch_text(Mismatch mismatch);
Location mismatch_place(Mismatch mismatch);
/* Prints `name : type` for each export and what it uses, and warns of each mismatch. */
void print_types(Text *out, Program *program);
