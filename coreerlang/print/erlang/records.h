/* Which tuples are written as records. A record is only another way to write its tuple, so one that
 * has a record's tag and size may be written so, whatever its type. */
#pragma once

#include "miniml/ir/program.h"

typedef struct {
    Name tag;
    Names fields;
    bool used;
} Record;

typedef struct {
    VECTOR(Record *) all;
    Table by_term; /* by constructor_key */
} Records;

Records find_records(const Program *program);
/* NULL if the constructor is not written as a record. */
Record *record_of(const Records *records, const Constructor *constructor);
/* The field's name, if all that the match does is to read one field of a record; else NULL. */
Name field_read(const Records *records, const Expr *match);
