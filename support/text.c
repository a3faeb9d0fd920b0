#include "support/text.h"

#include <stdio.h>
#include <string.h>

enum { DEEPEST_INDENT = 80 };

void text_reserve(Text *text, size_t extra) {
    if (text->data && text->length + extra < text->capacity)
        return;
    text->capacity = 2 * text->length + extra + 64;
    char *grown = arena_alloc(text->capacity);
    text->data = text->data ? memcpy(grown, text->data, text->length) : grown;
}

/* Adds this many bytes, for the caller to fill. */
static char *extend(Text *text, size_t length) {
    text_reserve(text, length);
    text->length += length;
    text->data[text->length] = '\0';
    return text->data + text->length - length;
}

void text_add_bytes(Text *text, const char *data, size_t length) {
    memcpy(extend(text, length), length ? data : "", length);
}

void text_add(Text *text, const char *string) { text_add_bytes(text, string, strlen(string)); }

void text_add_char(Text *text, char c) { *extend(text, 1) = c; }

void text_vformat(Text *text, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    text_reserve(text, 0);
    size_t room = text->capacity - text->length;
    size_t length = (size_t)vsnprintf(text->data + text->length, room, format, args);
    if (length >= room) {
        text_reserve(text, length);
        vsnprintf(text->data + text->length, length + 1, format, again);
    }
    va_end(again);
    text->length += length;
}

void text_format(Text *text, const char *format, ...) {
    va_list args;
    va_start(args, format);
    text_vformat(text, format, args);
    va_end(args);
}

void text_newline(Text *text, size_t indent) {
    size_t spaces = smaller(indent, DEEPEST_INDENT);
    text_add_char(text, '\n');
    memset(extend(text, spaces), ' ', spaces);
}

bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string), wanted = strlen(suffix);
    return length >= wanted && strcmp(string + length - wanted, suffix) == 0;
}

bool is_one_of(const char *words, const char *word) {
    Text spaced = {0};
    text_format(&spaced, " %s ", word);
    return !strchr(word, ' ') && strstr(words, spaced.data);
}

/* FNV-1a. */
uint64_t hash_bytes(const char *data, size_t length) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)data[i]) * 0x100000001b3;
    return hash;
}
