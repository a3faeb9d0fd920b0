/* The bookkeeping of passes that make variants of functions: which exist, and how many may. */
#pragma once

#include "miniml/optimise/simplify/summary.h"

enum { MOST_VARIANT_PARAMETERS = 32 };

typedef struct Variants {
    Program *program;
    Table by_key;
    size_t budget;       /* in the unit of expr_size */
    size_t steps;        /* that evaluate.c may still take */
    uint64_t ordered_at; /* see Summary.changed_at */
} Variants;

/* There is one for a program, so that a later pass finds what an earlier one made. */
Variants *variants_of(Program *program);
/* Whether the caller comes of variants that keep asking for further variants of `original`. */
bool variants_keep_asking(Def *caller, Def *original);
/* Whether code of this size may be copied from `original` to serve a call in `caller`. */
bool variants_allow(Variants *variants, Def *caller, Def *original, size_t size);
void variants_charge(Variants *variants, size_t size);
/* Defines the variant, whose body is a closed lambda that need not be in normal form. */
Def *variants_add(Variants *variants, Name key, Def *caller, Def *original, Name name, Expr *body);
