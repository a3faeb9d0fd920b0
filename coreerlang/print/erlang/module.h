/* The module as Erlang source, from the same lowered program as its Core Erlang. */
#pragma once

#include "miniml/ir/program.h"

void print_erlang_module(Text *out, Program *program);
