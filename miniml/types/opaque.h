/* Abstract types that a directive equates with one of Erlang's: `pid()`, `ets:tid()`. */
#pragma once

#include "miniml/ir/program.h"

typedef struct {
    Name module; /* NULL for a type that is built into Erlang */
    Name name;   /* NULL if the declaration names no Erlang type */
    Name test;   /* the guard function that recognises its values, if there is one */
} Opaque;

Opaque decl_opaque(const TypeDecl *decl);
/* Whether Erlang has a type of this name, which a module then may not define. */
bool is_erlang_type(const char *name);
