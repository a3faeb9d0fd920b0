/* Reading and writing whole files. Failures are errors that name the file. */
#pragma once

#include "support/diag.h"

/* "-" is standard input. */
const Source *file_read(const char *path);

typedef struct {
    const char *path; /* NULL is standard output */
    Text contents;
} File;
typedef VECTOR(File) Files;

/* Replaces each file in one step, once all are written. A failure leaves them as they were. */
void files_write(Files files);

/* The file that a descriptor is redirected to; NULL if there is none. */
const char *file_behind(int descriptor);
/* Whether both paths lead to one regular file. */
bool file_is_same(const char *a, const char *b);
