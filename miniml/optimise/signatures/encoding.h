/* A flat encoding of the values that some functions return: one constructor for each nest of
 * constructors that is always built in sight and that callers only take apart.
 *
 * `built` maps a variable to the constructor application that it is bound to. */
#pragma once

#include "miniml/ir/expr.h"
#include "support/table.h"

/* A position in those values. */
typedef struct Part {
    VECTOR(struct Choice *) choices;
    bool is_opaque; /* some value has something here that is not in sight */
    int demand;     /* the callers that only match it, less those that need it whole */
} Part;

typedef struct {
    Part whole;
    Exprs values;
    size_t depth; /* to which constructors are flattened */
    VECTOR(struct Alternative *) alternatives;
} Encoding;

void encoding_add_value(Encoding *encoding, const Table *built, Expr *value);
/* Notes a caller's match. `parts` maps a variable to the Part that it holds, and gets the fields.
 */
void encoding_note_match(Table *parts, const Expr *match);
/* Declares a type of results, in which the likeliest constructor has the highest index. Returns
 * whether the encoding is worth having. */
bool encoding_choose(Encoding *encoding, const Table *built);
Expr *encoding_encode(Encoding *encoding, const Table *built, Expr *value);
/* A match that gives the value back. It is not in normal form. */
Expr *encoding_decode(const Encoding *encoding, Expr *encoded);
