/* The tests of type_test.c that are needed away from the border. */
#pragma once

#include "miniml/ir/program.h"

/* A raw boolean: whether the value has a constructor of this type. `made` keeps the functions. */
Expr *constructor_test(Program *program, Table *made, TypeDecl *decl, Expr *value);
/* The same for the top of an option's content, in any form that it has inside the module. NULL if
 * no test can tell. */
Expr *content_test(Program *program, Table *made, Type *type, Expr *value);
