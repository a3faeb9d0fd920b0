#pragma once

#include <stdbool.h>

/* Whether Elixir has a module of this dotted name, or keeps the name for its own use. */
bool is_elixir_module(const char *name);
