/* The passes that work out types, and the checks that follow from them. */
#pragma once

#include "miniml/ir/program.h"

/* stock.c: for --native, makes Coq's numbers, booleans and the like builtin types. The first comes
 * before inference, and the second once the coinductive types are known. */
void adopt_undeclared_types(Program *program);
void adopt_declared_types(Program *program);
/* The first type that has the names of a builtin one, if the program does not use that. */
TypeDecl *find_stock_type(Program *program, const TypeDecl *builtin);
/* copies.c: makes one type of those that a `same` form lists. */
void merge_listed_copies(Program *program);
/* infer.c: gives definitions their types, and merges the copies of a type that meet. */
void infer_types(Program *program);
/* copies.c: puts the original in place of each copy of a constructor, and removes casts. */
void settle_copies(Program *program);
/* lookalikes.c: finds the types that may be copies behind a cast. settle_copies calls it. */
void find_lookalikes(Program *program);
/* Makes coinductive the types that may be copies of one that is. Returns whether there were any. */
bool share_laziness(Program *program);
/* doubts.c: lets every match take the constructors that may be copies of its own. */
void accept_lookalikes(Program *program);
/* In normal form: stops if a constructor can reach a match on two that it may be a copy of. */
void refuse_doubtful_copies(Program *program);
/* agreement.c: stops if a per-file dump contradicts what another declares. */
void check_dumps_agree(Program *program);
/* builtins.c: stops if a directive has given a type tags that a builtin cannot handle. */
void check_builtin_uses(Program *program);
/* fields.c: names the fields of records for the header. */
void guess_field_names(Program *program);
