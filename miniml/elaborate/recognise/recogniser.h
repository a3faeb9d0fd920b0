/* Tells which of the prelude's operations a definition is, by what it does and not by any name.
 *
 * A definition is brought into a canonical form, written out as text, and hashed. The hash is its
 * *fingerprint*. The text numbers parameters and constructors in the order in which they appear,
 * except for the constructors of lists and native types. So two definitions with one fingerprint
 * are the same function, up to the order of their parameters and a renaming of those constructors.
 */
#pragma once

#include "miniml/ir/program.h"

/* A row of fingerprints.inc. A position is a letter: `a` is the first. */
typedef struct {
    const char *hash, *builtin;
    const char *types;        /* of the builtin's parameters and its result: `%nat`, `->` or `_` */
    const char *parameters;   /* the position in the fingerprint of each of the builtin's */
    const char *constructors; /* those of the builtin that may be renamed */
    const char *slots;        /* the position in the fingerprint of each of those */
} Operation;
typedef VECTOR(const Operation *) Operations;

typedef VECTOR(size_t) Positions;

/* A function, as its callers spell it. */
typedef struct {
    Name symbol;        /* a hash, or the operation */
    Positions order;    /* the position in the definition of each of the symbol's parameters */
    Constructors slots; /* what stands for each of the constructors that the symbol leaves open */
    const Operation *operation;
} Identity;

/* A definition in canonical form. It may share nodes, and is no part of the program. */
typedef struct {
    Vars params;
    Expr *body; /* NULL if the definition is unlike any operation */
} Form;

typedef struct {
    Program *program;
    Table by_hash, by_builtin, builtin_constructors;
    Table roles;       /* a plain constructor to the native one that it is to be spelt as */
    Constructors bits; /* true and false, as they are in an ascii */
    SIDE_TABLE(Def, Form) forms;
    SIDE_TABLE(Def, Identity) identities;
} Recogniser;

/* identify.c */
/* The rows of fingerprints.inc. */
Operations known_operations(void);
Recogniser recogniser_new(Program *program, Operations operations);
/* It has a symbol if the definition is an operation, or is recursive and has a fingerprint. */
Identity identify(Recogniser *r, Def *def);
/* The native constructor that this one is spelt as, or else itself. */
const Constructor *role_of(const Recogniser *r, const Constructor *constructor);
/* The prelude's constructors that the operation names. */
Constructors operation_constructors(const Recogniser *r, const Operation *operation);
Names split_words(const char *text);

/* canonical.c */
Form canonical_form(Recogniser *r, Def *def);
/* Whether the form only passes its parameters on to one function, in any order. */
bool form_is_wrapper(Form form);

/* fingerprint.c: the identity whose symbol is the hash. It has none if the definition has none. */
Identity fingerprint(Recogniser *r, Def *def);
Name hash_of(Text text);

/* bignums.c: the fingerprints that it looks up, by definition. Some have none. */
Table verbatim_fingerprints(Program *program);
enum { BIG_N_CONSTRUCTORS = 8 };

/* compose.c: gives two calls a definition of their own, if together they are an operation. */
Expr *name_compositions(Recogniser *r, Table *made, Expr *e);

/* instance.c: the builtin, or a copy of it that has each of `to` in place of its `from`. */
Def *instantiate(Program *program, Table *copies, Def *builtin, Constructors from, Constructors to);
/* Whether the definition or one that it reaches builds or matches the constructor. */
bool reaches_constructor(Def *def, Constructor *constructor);
