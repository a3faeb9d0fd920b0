/* Reading and writing whole files. Failures are errors that name the file. */
#pragma once

#include "translator/support/diag.h"

/* "-" is standard input. */
const Source *file_read(const char *path);
/* Replaces the file in one step, or leaves it as it was. NULL is standard output. */
void file_write(const char *path, Bytes contents);
/* The file that a descriptor is redirected to; NULL if there is none. */
const char *file_behind(int descriptor);
