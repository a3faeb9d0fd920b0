/* The optimisations. Each takes a program in normal form to one that computes the same. */
#pragma once

#include "miniml/optimise/simplify/summary.h"

/* dictionaries.c: builds the known dictionaries, and copies the functions that are given them. */
void resolve_dictionaries(Program *program);
/* defunctionalise.c: turns the closures that Erlang never sees into constructors. */
void defunctionalise(Program *program);
/* memoise.c: makes plain thunks of the coinductive cells that need not remember their values. */
void memoise_shared_cells(Program *program);
/* equality.c: makes `=:=` of the recursive functions that test structural equality. */
void use_structural_equality(Program *program);
/* identities.c: has a recursion that only copies its argument give the argument itself. */
void skip_identities(Program *program);
/* private_types.c: gives the values that Erlang never sees types of their own. */
void separate_private_types(Program *program);
/* specialise.c: copies functions for the functions, dictionaries and records that they get. */
void specialise_calls(Program *program);
/* heads.c: computes the head of a list before the recursive call that gives its tail. */
void compute_heads_first(Program *program);
/* fuse.c: merges a function that builds a structure with the one that takes it apart. */
void fuse_pipelines(Program *program);
/* handlers.c: runs the handler of a free monad where the monad's tree would be built. */
void fuse_handlers(Program *program);
/* signatures/: drops and flattens what functions take and give. */
void rewrite_signatures(Program *program);
/* duplicates.c: merges the definitions that have the same code. */
void merge_duplicates(Program *program);
/* The same for constants alone, before they are optimised apart. */
void share_constants(Program *program);
/* unroll.c: does several steps of a small loop in one call. */
void unroll_loops(Program *program);
