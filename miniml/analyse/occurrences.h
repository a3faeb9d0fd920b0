/* Where each variable of a piece of code is used. The uses are numbered from 1, in the order of the
 * walk, so those within any expression are a range of numbers. */
#pragma once

#include "miniml/ir/expr.h"

typedef struct Occurrences Occurrences;

/* The uses after `start`, up to and including `end`. */
typedef struct {
    uint32_t start, end;
} Span;

Occurrences *find_occurrences(Expr *code);
/* Of a let, a match or a lambda, as it was at that time. */
Span span_of(const Occurrences *occurrences, const Expr *e);
Span span_of_body(const Occurrences *occurrences, const Expr *let);
size_t uses_within(const Occurrences *occurrences, const Var *var, Span span);
/* 0 if there is none. */
uint32_t last_use_within(const Occurrences *occurrences, const Var *var, Span span);
