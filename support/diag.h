/* Input files, places in them, and messages about those places. The first error ends the run. */
#pragma once

#include <setjmp.h>
#include <stdnoreturn.h>

#include "support/text.h"

/* An offset into all sources laid end to end. */
typedef uint32_t Location;
enum { NOWHERE = 0 };

typedef struct {
    const char *path;
    const char *text; /* followed by a NUL, but may hold others */
    size_t length;
    Location start;
    VECTOR(struct Place) milestones; /* lines and columns at regular offsets, as far as known */
} Source;

/* Registers a file's contents, less any byte order mark. */
const Source *source_new(const char *path, Bytes contents);
Location source_location(const Source *source, const char *position);

/* Prints "file:line:column: error: ...", and exits with status 1. */
PRINTF(2) noreturn void diag_error(Location at, const char *format, ...);
PRINTF(2) void diag_warning(Location at, const char *format, ...);
/* "file:line:column" */
const char *diag_place(Location at);
/* The user's text in backquotes, on one line and cut to a readable length. */
const char *diag_quote(const char *text);

/* For tests and fuzzers: errors jump to `recovery`, and messages go to `log`. */
void diag_capture(jmp_buf *recovery, Text *log);
/* Frees all that a translation has allocated, so that another can run. */
void diag_release_all(void);
