/* Which Erlang term a constructor is. */
#pragma once

#include "miniml/ir/program.h"

/* Replaces every constructor by a raw one. */
void choose_layouts(Program *program);
