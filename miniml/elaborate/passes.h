/* Elaboration: the passes that spell out what a dump leaves implicit, in their order. */
#pragma once

#include "miniml/ir/program.h"

/* recognise/bignums.c: finds the operations of BigN and BigZ. */
void recognise_bignums(Program *program);
/* coinductive.c: finds the lazy types that a dump does not mark. */
void find_coinductives(Program *program);
/* raw_terms.c: keeps the raw terms that a dump writes apart from its constructors. */
void view_raw_terms(Program *program);
/* lazy.c: delays and forces their values. */
void delay_coinductives(Program *program);
/* border/border.c: builds the entry points and the calls of Erlang functions. */
void build_border(Program *program);
/* byte_lists.c: lets code that matches on the bytes of a binary do so without copying them. */
void keep_bytes_in_binaries(Program *program);
/* sequences.c: turns chains of binds into straight code, where no optimiser will. */
void sequence_processes(Program *program);
/* suspensions.c: turns delayed values and processes into functions. */
void lower_suspensions(Program *program);
/* lift.c: turns local fixpoints into definitions. */
void lift_fixpoints(Program *program);
/* integers/fitting.c: finds the types that --native has rightly taken for numbers. */
void prove_numbers_fit(Program *program);
/* recognise/recognise.c: replaces the library's functions, under any name, by native ones. */
void recognise_operations(Program *program);
/* misfits.c: lets a type that --native has taken for a number hold any fields. */
void tolerate_misfits(Program *program);
/* integers/variants.c: keeps the plain numbers and bignums that Erlang never sees as integers. */
void use_integers(Program *program);
/* native.c: turns the constructors of native types into arithmetic. */
void expand_natives(Program *program);

/* These take the normal form. */

/* border/hidden.c: fixes the form of the functions that go to Erlang where no type shows them. */
void shape_hidden_functions(Program *program);
/* border/converters.c: lets a value cross as it is if its functions have the right arities. */
void drop_needless_converters(Program *program);
/* border/checks.c: checks the values that may come from Erlang, where they are used. */
void place_checks(Program *program);
/* Removes the checks that specialisation has since shown to be needless. */
void prune_checks(Program *program);
/* raw_terms.c: gives lists and booleans Erlang's own constructors. */
void use_raw_terms(Program *program);
