/* What happens to a value on its way between Coq and Erlang, as its type dictates. */
#pragma once

#include "miniml/ir/primitive.h"
#include "miniml/ir/program.h"

typedef enum { INWARD, OUTWARD } Direction;

typedef struct {
    Program *program;
    Table surveyed[2]; /* declarations, by direction */
    Table top_tests;   /* a declaration to the function that knows its constructors */
    Table full_tests;  /* the rest are by type_key */
    Table receivers;
    Table converters[2];
    size_t depth, steps; /* of the conversion being built */
} Crossing;

/* survey.c: tells the optimiser that values of this type cross. The caller of an export picks its
 * type variables, while those `of_foreign` calls stand for types of ours. */
void note_crossing(Crossing *crossing, Type *type, Direction direction, bool of_foreign);

/* type_test.c: `body`, unless the argument is plainly outside its type. Takes constant time. */
Expr *check_argument(Crossing *crossing, Type *type, Var *argument, Expr *body);
/* A raw boolean: whether all of the value is of the type. `user` is blamed if nothing can tell. */
Expr *full_test(Crossing *crossing, Def *user, Type *type, Var *value);
/* As much of that as a guard can do; `*complete` is cleared if that is not all. */
Expr *guard_test(Type *type, Var *value, bool *complete);

/* convert.c: gives each function in the value the arity that the other side expects. */
Expr *convert_value(Crossing *crossing, Type *type, Direction direction, Expr *value);
/* An Erlang function that is called for its effect returns what it likes, such as `true`. If the
 * type has only one value, this gives that instead. */
Expr *discard_if_unit(Type *type, Expr *call);

/* receive.c: gives each receive the tests for its type. */
void build_receives(Crossing *crossing);

/* server.c: if an export is a GenServer.server, takes it out and returns its callbacks. */
Defs build_server(Crossing *crossing);
