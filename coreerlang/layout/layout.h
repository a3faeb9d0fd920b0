/* Which Erlang term a constructor is. */
#pragma once

#include "miniml/ir/program.h"

/* style.c: gives each constructor the shape that the program's style has for it. */
void apply_style(Program *program);
/* layout.c: replaces every constructor by a raw one. */
void choose_layouts(Program *program);
/* bare_options.c: removes SHAPE_PRESENT. */
void spell_out_options(Program *program);
/* structs.c: makes the matches on structs exact. */
void spell_out_structs(Program *program);
