/* Merges the copies of a type. `Include` and module aliases declare a type again, and a value of
 * one copy can then reach a match on the other. Two declarations are merged only on Coq's word:
 * either a `same` form lists them, or the code uses one as the other with no cast between.
 * lookalikes.c deals with the doubtful cases. */
#pragma once

#include "miniml/ir/program.h"

typedef enum {
    MEETING_DOUBTFUL,   /* next to a cast, or in a dump that does not show its casts */
    MEETING_CERTAIN,    /* Coq has typed the two alike */
    MEETING_IN_PRELUDE, /* a builtin is given the type that the dump declares for it */
} Meeting;

/* Two different types stand where one should. If they are copies, records that and says so. */
bool copies_meet(Program *program, TypeDecl *a, TypeDecl *b, Meeting meeting);
/* The constructor of `other` that this one is a copy of, once the two types have met. */
Constructor *copies_counterpart(Constructor *constructor, TypeDecl *other);

/* Gives two constructors one identity, and the term of the one that has the better claim to it. */
void merge_constructors(Constructor *a, Constructor *b);
/* Puts the merged constructors in place, and removes casts. */
void use_original_constructors(Program *program);
/* What the names of all copies of a constructor have in common. Equal stems prove nothing. */
Name constructor_stem(const Constructor *constructor);
/* The constructors of a type that one which a Scheme dump never matches may be a copy of. */
Constructors namesakes(const Constructor *unmatched, const TypeDecl *decl);
/* The only one of those, or NULL if there is none. Stops if there are several. */
Constructor *sole_namesake(const Constructor *unmatched, const TypeDecl *decl);
