/* The passes recurse over terms, and Coq writes terms 100,000 constructors deep. */
#pragma once

/* Runs work(context) on a very large stack. Outgrowing even that is an error with status 1. */
void run_on_deep_stack(void (*work)(void *), void *context);
