/* Recognises tests, and the matches on them. */
#pragma once

#include "miniml/ir/expr.h"

/* Whether e calls one of these functions of the module erlang: see is_one_of. */
bool calls_erlang(const Expr *e, const char *functions);
/* Whether e, once it has its operands, gives a boolean and never raises. */
bool is_test(const Expr *e);
/* Whether it is a test that may stand in a guard. */
bool is_guard(const Expr *e);
/* The code for true and for false, if a match has no other and takes only booleans. */
bool boolean_branches(const Expr *match, Expr **yes, Expr **no);
bool only_raises(const Expr *e);
/* If the match is on this test, and raises an error unless that is true: the branch for true. */
Branch *asserted_branch(const Expr *match, const Expr *test);
