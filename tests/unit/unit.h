/* What the unit tests share: cmocka, and a way to catch the translator's errors. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "support/diag.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* The statement ends in an error whose message holds this text. */
#define assert_refused(statement, text)                                                            \
    do {                                                                                           \
        static jmp_buf recovery;                                                                   \
        static Text log;                                                                           \
        log = (Text){0};                                                                           \
        diag_capture(&recovery, &log);                                                             \
        if (!setjmp(recovery))                                                                     \
            (void)(statement);                                                                     \
        diag_capture(NULL, NULL);                                                                  \
        if (!log.data || !strstr(log.data, text))                                                  \
            fail_msg("expected an error with \"%s\", got: %s", text,                               \
                     log.data ? log.data : "none");                                                \
    } while (0)

static inline const Source *source_of(const char *text) {
    return source_new("test", (Bytes){text, strlen(text)});
}
