/* Text under construction, and interned names. */
#pragma once

#include <stdarg.h>

#include "support/arena.h"

#define PRINTF(position) __attribute__((format(printf, position, (position) + 1)))

/* Any bytes, NUL included. */
typedef struct {
    const char *data;
    size_t length;
} Bytes;

/* A growing string; {0} is empty. Once anything was added, data ends in a NUL. */
typedef struct {
    char *data;
    size_t length, capacity;
} Text;

/* Makes room for this many more bytes. */
void text_reserve(Text *text, size_t extra);
void text_add_bytes(Text *text, const char *data, size_t length);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char c);
PRINTF(2) void text_format(Text *text, const char *format, ...);
void text_vformat(Text *text, const char *format, va_list args);
/* Starts a line. Indentation stops growing far to the right, which keeps deep terms linear. */
void text_newline(Text *text, size_t indent);

/* An interned string: two names are equal exactly if the pointers are. */
typedef const char *Name;
typedef VECTOR(Name) Names;

Name name_from(const char *data, size_t length);
Name name_of(const char *string);
PRINTF(1) Name name_format(const char *format, ...);
/* A name for a part of a definition: `M.sort` and `N.go` give `M.sort_go`, and `M.sort` and `sort0`
 * give `M.sort`. A long part is cut short between two characters. */
Name name_within(Name outer, Name inner);
/* Forgets all names; goes with arena_release. */
void name_release(void);

bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
/* Whether the word is among these, each of which has a space on both sides. */
bool is_one_of(const char *words, const char *word);
uint64_t hash_bytes(const char *data, size_t length);
/* Reads a character and moves past it; -1 if it is malformed. */
int32_t utf8_next(const char **string);
/* Whether the string is well-formed UTF-8, as the text of an Erlang atom must be. */
bool is_utf8(const char *string);
/* Whether it is that, with no character above 255, as a module's name in Erlang source must be. */
bool is_latin1(const char *string);
/* The length of the longest start of at most this many bytes that splits no character. */
size_t utf8_prefix(const char *string, size_t most);
void text_add_utf8(Text *text, uint32_t code_point);
