/* What happens to a value on its way between Coq and Erlang, as its type dictates. */
#pragma once

#include "miniml/elaborate/border/converters.h"
#include "miniml/ir/primitive.h"

/* The functions made so far for the instances of types, and the types that the walk is inside of.
 */
typedef struct {
    Table by_key;
    SIDE_TABLE(TypeDecl, size_t) open; /* the length of its key */
} Instances;

/* Whether the values of a type may hold something to convert. */
typedef struct {
    bool is_settled, found;
    size_t position; /* until it is settled, in `unsettled` */
} Finding;

/* The converter that is being made, if any. */
typedef struct {
    Converter *converter;
    Exprs parameters[2]; /* if it is generic: how to convert each type variable, by Direction */
} Conversion;

typedef struct {
    Program *program;
    Table top_tests, deep_tests, examined, acceptors, paired;
    SIDE_TABLE(TypeDecl, unsigned *) roles; /* of each parameter; see testable.c */
    Instances converters[2];                /* by Direction */
    Instances searched[2];                  /* by Direction: a Finding for each */
    SIDE_TABLE(TypeDecl, bool) special;     /* it leads to more than plain data */
    VECTOR(Finding *) unsettled;
    size_t oldest_met; /* the first of those that the search has come back to */
    Conversion conversion;
    bool in_message; /* the value being converted is a received one */
} Crossing;

/* A function type as Erlang sees it. */
typedef struct {
    Types parameters; /* erased ones too */
    size_t arity;     /* the number of the others */
    bool is_process;  /* a call does the effects, and gives the result of the Process */
    Type *result;
} Signature;

Signature signature_of(Type *type);
bool type_is_erased(Type *type);
/* The caller picks the type variables on the border, so their values pass as they are. This makes
 * them unknown, as the functions of convert.c need. */
Type *type_closed(Type *type);

/* convertible.c: must come before any conversion. */
void find_special_types(Crossing *crossing);

/* convert.c: gives each function in the value the form that the other side expects. */
Expr *convert_value(Crossing *crossing, Type *type, Direction direction, Expr *value);
/* Calls a Coq function with Erlang's arguments, and gives the result for Erlang. */
Expr *call_from_erlang(Crossing *crossing, Signature signature, Expr *function, Vars params);
/* A Coq function that makes this call of Erlang, in which `converted` stand for its parameters. */
Expr *call_to_erlang(Crossing *crossing, Signature signature, Vars converted, Expr *call);

/* type_test.c: `body`, unless the argument is plainly outside its type. Takes constant time. */
Expr *check_argument(Crossing *crossing, Type *type, Var *argument, size_t position, Expr *body);
/* A raw boolean: whether all of the value is of the type. A part that no test can check passes. */
Expr *full_test(Crossing *crossing, Type *type, Var *value);
/* Whether Erlang sees a fun, or a map. Neither expands an alias. */
bool type_is_fun(Type *type);
bool type_is_map(Type *type);

/* testable.c: refuses a type that has such a part, and blames `user`. */
void require_testable(Crossing *crossing, Def *user, Type *type);

/* receive.c: gives each receive the test for its type. Returns the users of receive_fin. */
Defs build_receives(Crossing *crossing);
/* send.c: converts what `send` and `to_term` are given, where its type is known. */
void convert_sent_values(Crossing *crossing);
/* keys.c: has the keys of maps checked where comparing them does not look at all of them. */
void build_key_inspections(Crossing *crossing);
/* impure.c: marks the calls that may reach these definitions, whose types hide an effect. */
void mark_impure_calls(Program *program, Defs sources);

/* server.c: if an export is a server or a machine, takes it out and returns its callbacks. */
Defs build_server(Crossing *crossing);
/* Whether gen_server would call an export of this name and arity, though a server may lack it. */
bool is_optional_callback(Name name, size_t arity);
