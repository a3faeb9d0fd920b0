/* The text of Extract directives, which a dump holds in place of names. It is never pasted. */
#pragma once

#include "miniml/ir/program.h"

typedef enum {
    TEXT_NAME,    /* as far as one can tell, no directive */
    TEXT_BUILTIN, /* %name */
    TEXT_FOREIGN, /* meant as a call of Erlang, though perhaps malformed */
    TEXT_AXIOM,   /* OCaml's `assert false` */
    TEXT_LITERAL, /* an Erlang term, on an axiom */
    TEXT_TAG,     /* on a constructor: an atom, or nothing for a bare tuple */
    TEXT_OTHER,   /* code in another language */
    TEXT_UNDONE,  /* the mark `#1=NAME`: Coq's own definition, under Coq's own name */
    TEXT_COPY,    /* the mark `#1>NAME`: another definition stands for this one */
} TextKind;

/* What the name of a declaration says.
 *
 * Coq cannot forget a directive, and texts need not be unique. So coq2beam replaces directives by
 * marks, which differ in their numbers. A third form, `#1:TEXT`, means the same as TEXT. */
typedef struct {
    TextKind kind;
    Name text; /* without the mark's number; for TEXT_NAME, Coq's name within its file */
} Spelling;

/* In per-file dumps, names are `qualified` with dots. */
TextKind directive_kind(const char *text, bool qualified);

/* In a name that this unit declares, a path into another file is a directive. */
Spelling spelling_of(const Unit *unit, Name name);
Spelling spelling_of_constructor(const Unit *unit, Name name);
Spelling spelling_of_def(const Def *def);
/* Whether the text is `name()` or `module:name()`, which hides any definition that Coq has. */
bool directive_is_erlang_type(const char *text);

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
/* A call that gives the term, so that the border treats it like any other from Erlang. */
Foreign *directive_literal(Name text);
/* How many arguments the text itself asks for; 0 if it does not tell. */
size_t directive_written_arity(const Foreign *foreign);
/* The shape that a directive's text gives to a constructor; false if it gives none. */
bool directive_shape(const char *text, size_t arity, Shape *shape);
