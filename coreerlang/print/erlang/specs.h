/* The specs of Erlang source: those of the exports, and of what else Dialyzer can check. */
#pragma once

#include "coreerlang/print/interface.h"

/* Puts in `specs` the Form of each Def that gets one, and gives the types that they mention. */
Interface specify(Program *program, Table *specs);
/* Like print_spec, on as many lines as it needs. */
void print_long_spec(Text *out, Name function, const Form *spec);
