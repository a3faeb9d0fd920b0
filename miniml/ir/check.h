/* Verifies the invariants that expr.h states. A failure is a bug in the pass that ran last. */
#pragma once

#include "miniml/ir/program.h"

/* Aborts, naming the pass, unless they hold. */
void check_program(Program *program, const char *after_pass, bool normal_form);
