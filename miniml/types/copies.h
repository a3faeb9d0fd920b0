/* `Include` and module aliases declare a type again, and values of one copy reach matches on the
 * other. Inference reports here which types meet; copies then share one representation. */
#pragma once

#include "miniml/ir/program.h"

/* Two different types stand where one should. If they are copies, records that and says so.
 * Within the prelude, a builtin type is a copy of any type of the same shape. */
bool copies_meet(TypeDecl *a, TypeDecl *b, bool within_prelude);
/* The constructor of `other` that this one is a copy of, once the two types have met. */
Constructor *copies_counterpart(Constructor *constructor, TypeDecl *other);
