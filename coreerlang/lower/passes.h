/* Lowering: the passes that fit a program in normal form to the VM, in their order. */
#pragma once

#include "miniml/ir/primitive.h"
#include "miniml/ir/program.h"

/* assertions.c: turns the checks on values from Erlang into tests. */
void spell_out_checks(Program *program);
/* error_info.c: adds to each badarg of an export which argument it is, and why. */
void explain_bad_arguments(Program *program);
/* inner_constants.c: computes a constant within the only other one that needs it. */
void absorb_inner_constants(Program *program);
/* scaffolding.c: leaves one function for each Coq definition, for Erlang source at -O0. */
void remove_scaffolding(Program *program);
/* cell_scopes.c: bounds the memoised values that a call of an export leaves behind. */
void scope_cells(Program *program);
/* cells.c: an optimisation of the way list cells are read. */
void read_cells_apart(Program *program);
/* expand.c: spells out the primitives that Erlang lacks. */
void expand_primitives(Program *program);
/* wide_joins.c: does without the join points that would be functions of many parameters. */
void replace_wide_joins(Program *program);
/* joins.c: whether this let binds a join point that uses none of its parameters. */
bool is_label(const Expr *let);
/* Turns local functions that are only ever called into definitions. */
void lift_local_functions(Program *program);
/* After this, the join points are the labels: they take no value, and no jump leaves a function. */
void find_labels(Program *program);
/* narrow.c: splits functions, calls and constructors that are too wide for the VM. */
void narrow_program(Program *program);
/* calls.c: makes every application an Erlang call with the right number of arguments. */
void saturate_calls(Program *program);
/* workarounds/constant_folding.c: keeps erlc from evaluating what would warn or take long. */
void avoid_constant_folding(Program *program);
/* workarounds/type_inference.c: keeps erlc's type inference from stalling or crashing. */
void avoid_deep_inference(Program *program);
/* workarounds/nested_cells.c: avoids a fault of OTP 25. The primitive gives its operand. */
void fence_nested_cells(Program *program);
extern const Primitive fence;
/* workarounds/stale_slots.c: has erlc clear the dead values from a frame before a recursive call.
 */
void clear_stale_slots(Program *program);
/* Whether erlc may make a call of this step, and so save the live values in the frame. */
bool may_be_call(const Expr *e);
/* workarounds/late_reads.c: keeps erlc from holding a tuple for one field during a recursion. */
void read_fields_early(Program *program);
/* split.c: bounds the length of functions and the number of values that they keep or capture. */
void split_functions(Program *program);

/* module.c: the module's text. */
void print_module(Text *out, Program *program);

enum {
    MOST_PARAMETERS = 255,     /* of any function, counting what a fun captures */
    MOST_FUN_PARAMETERS = 150, /* which leaves room for... */
    MOST_CAPTURES = MOST_PARAMETERS - MOST_FUN_PARAMETERS,
    MOST_FIELDS = 256, /* built or bound at once; about 1,020 values may be live */
};

/* A receive that takes only its delay. The test is a lambda whose body can be an Erlang guard. */
typedef struct {
    Primitive primitive;
    Expr *test;
} GuardedReceive;

/* guards.c: makes such receives of those that call no function to test a message. */
void guard_receives(Program *program);
