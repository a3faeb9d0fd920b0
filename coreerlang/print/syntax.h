/* The tokens of Core Erlang: atoms, variables and literals. */
#pragma once

#include "miniml/ir/program.h"

enum { LONGEST_ATOM = 255 };

/* The name itself if it has at most `limit` bytes; else its start and a hash of the whole. */
Name shortened(const char *name, size_t limit);
void print_atom(Text *out, const char *name);
/* The Erlang string of this UTF-8. */
Expr *expr_characters(const char *text);
/* A legal variable that resembles the name. It never holds an @. */
Name variable_stem(Name name);

/* Prints the term of this shape. Field i is printed by print_field(i). */
void print_shape(Text *out, const Constructor *constructor, bool is_pattern,
                 void (*print_field)(size_t, void *), void *context);
void print_literal(Text *out, const Expr *e, size_t indent);
