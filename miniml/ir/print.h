/* Writes MiniML in our S-expression format. */
#pragma once

#include "miniml/ir/program.h"

/* A dump that has not been linked. Reading the text back gives the same unit. */
void print_unit(Text *out, Unit *unit);
/* The program between two passes, for people to read. */
void print_program(Text *out, Program *program);
