/* The helpers of coreerlang/runtime, which a module carries with it. */
#pragma once

#include "support/text.h"

typedef enum { LANGUAGE_CORE, LANGUAGE_ERLANG } Language;

/* Adds the helper to the list, unless it is there. */
void runtime_need(Names *helpers, Name helper);
/* Prints these helpers, and those that they call. In Erlang, the BIFs that are `overridden` by
 * functions of the module get their qualifier. */
void print_runtime(Text *out, Names helpers, Language language, Names overridden);
