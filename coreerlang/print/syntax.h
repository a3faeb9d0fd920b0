/* The tokens of Core Erlang, most of which are those of Erlang too. */
#pragma once

#include "miniml/ir/program.h"

enum { LONGEST_ATOM = 255 };

/* The name itself if it has at most `limit` bytes; else its start and a hash of the whole. */
Name shortened(const char *name, size_t limit);
void print_atom(Text *out, const char *name);
/* For Erlang: without quotes if it needs none. */
void print_plain_atom(Text *out, const char *name);
/* A string that has a character for each byte. */
void print_string(Text *out, Bytes bytes);
/* UTF-8, escaped so that it can stand within an Erlang string or comment. */
void print_text(Text *out, const char *text);
/* Whether it is a list of characters. */
bool expr_is_string(const Expr *e);
/* A legal variable that resembles the name. It never holds an @. */
Name variable_stem(Name name);

/* Prints the term of this shape. Field i is printed by print_field(i). */
void print_shape(Text *out, const Constructor *constructor, bool is_pattern,
                 void (*print_field)(size_t, void *), void *context);
void print_literal(Text *out, const Expr *e, size_t indent);
/* The call that raises its error. */
Expr *failure_call(const Expr *failure);
