/* The passes recurse over terms, and Coq writes terms 100,000 constructors deep. */
#pragma once

#include "translator/pipeline.h"

/* Runs work(context) on a stack that is deep enough for these sources. */
void run_on_deep_stack(Sources sources, void *(*work)(void *), void *context);
