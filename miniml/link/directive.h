/* The text of Extract directives, which a dump holds in place of names. It is never pasted. */
#pragma once

#include "miniml/ir/program.h"

typedef enum {
    TEXT_NAME,    /* as far as one can tell, no directive */
    TEXT_BUILTIN, /* %name */
    TEXT_FOREIGN, /* meant as a call of Erlang, though perhaps malformed */
    TEXT_AXIOM,   /* OCaml's `assert false` */
    TEXT_OTHER,   /* code in another language */
} TextKind;

/* In per-file dumps, names are `qualified` with dots. */
TextKind directive_kind(const char *text, bool qualified);

/* The same for a name that this unit declares, where a path into another file is a directive. */
TextKind directive_kind_of_declared(const Unit *unit, Name name);

enum { ARITY_UNKNOWN = -1 };

/* `module:function`, `module:function/2` or `module:function(%1, {ok, %0})`. */
struct Foreign {
    Name text, module, function;
    int arity; /* of the Erlang function, if the text tells */
    bool is_template;
    Vars holes; /* %0, %1... up to the highest that the template uses */
    Exprs args; /* of a template, in terms of its holes */
};

Foreign *directive_foreign(Name text, Location at);
/* How many arguments the text itself asks for; 0 if it does not tell. */
size_t directive_written_arity(const Foreign *foreign);
/* The shape that a directive's text gives to a constructor; false if it gives none. */
bool directive_shape(const char *text, size_t arity, Shape *shape);
