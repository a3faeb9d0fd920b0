/* The functions of the module `erlang` that need no qualifier. */
#pragma once

#include "support/text.h"

/* Whether every supported release imports this one. */
bool is_auto_imported(const char *name, size_t arity);
/* Whether some release may, so that a function of this name needs no_auto_import. */
bool is_bif_name(const char *name);
