/* The module's name. */
#pragma once

#include "translator/options.h"

/* The first of: -m; the base name of -o; that of the .core file that standard output is redirected
 * to; the name of the dump that holds the roots, unless it is Main; the base name of the input. */
Name module_name(const Options *options, Units sorted_units);
