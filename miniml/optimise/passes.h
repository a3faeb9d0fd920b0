/* The optimisations. Each takes a program in normal form to one that computes the same. */
#pragma once

#include "miniml/ir/program.h"

/* memoise.c: makes plain thunks of the coinductive cells that need not remember their values. */
void memoise_shared_cells(Program *program);
/* private_types.c: gives the values that Erlang never sees types of their own. */
void separate_private_types(Program *program);
/* tidy.c: simplifies whatever has changed or may be affected by that; at first, everything. */
void tidy_changes(Program *program);
/* arity.c: gives functions the parameters of the lambdas that they return. */
void raise_arities(Program *program);
/* specialise.c: copies functions for the functions, dictionaries and records that they get. */
void specialise_calls(Program *program);
/* fuse.c: merges a function that builds a structure with the one that takes it apart. */
void fuse_pipelines(Program *program);
/* parameters.c: drops parameters that are unused or always the same. */
void drop_parameters(Program *program);
/* results.c: smaller terms for results that callers take apart at once. */
void unbox_results(Program *program);
/* unchanged.c: lets callers keep what a function would only hand back. */
void bypass_unchanged_results(Program *program);
/* unroll.c: does several steps of a small loop in one call. */
void unroll_loops(Program *program);
