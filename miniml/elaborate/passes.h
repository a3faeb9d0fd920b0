/* Elaboration: the passes that spell out what a dump leaves implicit, in their order. */
#pragma once

#include "miniml/ir/program.h"

/* coinductive.c: finds the lazy types that a dump does not mark. */
void find_coinductives(Program *program);
/* idioms.c: an optimisation that needs the definitions as Coq wrote them. */
void replace_idioms(Program *program);
/* lazy.c: turns their values into thunks. */
void delay_coinductives(Program *program);
/* border/border.c: builds the entry points and the calls of Erlang functions. */
void build_boundary(Program *program);
/* native.c: turns the constructors of native types into arithmetic. */
void expand_natives(Program *program);
/* lift.c: turns local fixpoints into definitions. */
void lift_fixpoints(Program *program);

/* A thunk is a function of one parameter. Whether this is the atom that it gets. */
bool is_lazy_token(const Expr *e);
