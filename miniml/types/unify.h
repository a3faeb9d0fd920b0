/* Types as graphs, for inference. Cycles are allowed, since a Scheme dump's types are recursive
 * only by use. Unification never fails: types that differ are marked as cast and left apart. */
#pragma once

#include "miniml/ir/program.h"

typedef struct Term Term;
typedef VECTOR(Term *) Terms;

struct Term {
    TypeKind kind; /* a variable, an arrow or a named type */
    bool cast;     /* values of other types may stand here */
    bool erased;   /* a variable that stands for a proof or a type */
    bool local;    /* generalised at a let, and not at a definition */
    uint32_t level;
    TypeDecl *decl;
    Terms args;
    Unit *origin; /* the dump whose declaration has this type at this place, if any */
    Term *link;   /* what it was unified with */
    uint64_t mark;
    void *copy;
};

typedef struct {
    Program *program;
    Def *def;       /* being inferred */
    Unit *origin;   /* for the terms being made */
    uint32_t level; /* of let-nesting; terms made deeper than a binding are generalised there */
    SIDE_TABLE(Term, Terms) instances; /* of local terms, and in the Elixir style of all */
} Unifier;

Term *term_resolve(Term *term);
/* A number that no term has as its `mark` yet. */
uint64_t fresh_mark(void);
Term *term_variable(Unifier *u);
/* A variable that is cast. */
Term *term_unknown(Unifier *u);
/* A variable that is erased. */
Term *term_erased(Unifier *u);
Term *term_arrow(Unifier *u, Term *parameter, Term *result);
/* The type's variables are looked up in `variables`, which grows as needed. */
Term *term_of_type(Unifier *u, Type *type, Terms *variables);
/* A fresh instance of the type, whose args are the values of its parameters. */
Term *term_of_decl(Unifier *u, TypeDecl *decl);
Type *term_to_type(Term *term);
/* After inference: the same, but as near to the type that Coq gave it as the dump shows. A part
 * that passes through a cast keeps its type, a parameter that is a proof is erased, and a variable
 * of a local function is the type that all its uses agree on. */
Type *term_to_intended_type(Unifier *u, Term *term);

void term_cast(Term *term);
void term_unify(Unifier *u, Term *found, Term *expected, Location at);
void term_generalise(Unifier *u, Term *term);
Term *term_instantiate(Unifier *u, Term *term);
/* After inference: the types that the term stands for at all the uses of its definition, less their
 * arguments. NULL if one of them is not known. */
Types *term_meanings(Unifier *u, Term *term);
