/* The one test of type_test.c that is needed away from the border. */
#pragma once

#include "miniml/ir/program.h"

/* A raw boolean: whether the value has a constructor of this type. `made` keeps the functions. */
Expr *constructor_test(Program *program, Table *made, TypeDecl *decl, Expr *value);
