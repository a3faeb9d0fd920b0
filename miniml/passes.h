/* The passes that every program goes through, in the order in which translator/ runs them. */
#pragma once

#include "miniml/program.h"

/* types/infer.c: gives definitions their types, and finds the copies of a type that meet. */
void infer_types(Program *program);
/* types/copies.c: makes all copies of a constructor one, and removes casts. */
void merge_copies(Program *program);
/* passes/coinductive.c: finds the lazy types that a dump does not mark. */
void find_coinductives(Program *program);
/* types/agreement.c: stops if a per-file dump contradicts what another declares. */
void check_dumps_agree(Program *program);
/* types/builtins.c: stops if a directive has given a type tags that a builtin cannot handle. */
void check_builtin_uses(Program *program);
/* types/fields.c: names the fields of records for the header. */
void guess_field_names(Program *program);
/* passes/idioms.c: an optimisation that needs the definitions as Coq wrote them. */
void replace_idioms(Program *program);
/* passes/lazy.c: turns their values into thunks. */
void delay_coinductives(Program *program);
/* boundary/boundary.c: builds the entry points and the calls of Erlang functions. */
void build_boundary(Program *program);
/* passes/native.c: turns the constructors of native types into arithmetic. */
void expand_natives(Program *program);
/* passes/lift.c: turns local fixpoints into definitions. */
void lift_fixpoints(Program *program);
/* passes/normalise.c: establishes the normal form of expr.h. */
void normalise_program(Program *program);

/* The same for one expression. */
Expr *normalise(Expr *e);
/* Whether to evaluate a constructor's last field before the others, given what that field is. */
bool evaluates_last_first(const Expr *last_field);
/* A thunk is a function of one parameter. Whether this is the atom that it gets. */
bool is_lazy_token(const Expr *e);

/* check.c: aborts, naming the pass, unless the invariants of expr.h hold. */
void check_program(Program *program, const char *after_pass, bool normal_form);
