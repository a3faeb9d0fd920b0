/* The state that the parts of the Core Erlang printer share. */
#pragma once

#include "coreerlang/print/runtime.h"
#include "miniml/ir/program.h"

typedef struct {
    Text *out;
    const Program *program;
    Table function_names; /* Def to its atom */
    Table variable_names; /* how many of each the current function has */
    Table variables;      /* Var to its name */
    Names helpers;        /* the functions of coreerlang/runtime that the module needs */
} Printer;

/* names.c: gives `function_names`, and drops the entry points that an export can do without. */
Table name_functions(Program *program);

/* function.c */
void print_function_name(Printer *p, const Def *def);
void print_binder(Printer *p, Var *var);
/* Prints ` (X, Y) ->`. */
void print_parameters(Printer *p, Vars params);
void print_expr(Printer *p, Expr *e, size_t indent);
