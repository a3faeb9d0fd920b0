#include "translator/support/text.h"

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
    size_t spaces = indent < DEEPEST_INDENT ? indent : DEEPEST_INDENT;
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

/* FNV-1a. */
uint64_t hash_bytes(const char *data, size_t length) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)data[i]) * 0x100000001b3;
    return hash;
}

int32_t utf8_next(const char **string) {
    static const int32_t least[] = {0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)*(*string)++;
    if ((lead >= 0x80 && lead < 0xc0) || lead > 0xf4)
        return -1;
    int extra = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    int32_t code = lead & (0x7f >> extra);
    for (int i = 0; i < extra; i++) {
        if ((**string & 0xc0) != 0x80)
            return -1;
        code = code << 6 | (*(*string)++ & 0x3f);
    }
    return code < least[extra] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? -1 : code;
}

bool is_utf8(const char *string) {
    while (*string)
        if (utf8_next(&string) < 0)
            return false;
    return true;
}

void text_add_utf8(Text *text, uint32_t code_point) {
    static const uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    int extra = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    text_add_char(text, (char)(lead[extra] | code_point >> 6 * extra));
    while (extra--)
        text_add_char(text, (char)(0x80 | (code_point >> 6 * extra & 0x3f)));
}

/* An open-addressed set, at most half full. */
static struct {
    Name *slots;
    size_t count, capacity;
} names;

static Name *name_slot(const char *data, size_t length) {
    for (size_t i = hash_bytes(data, length);; i++) {
        Name *slot = &names.slots[i & (names.capacity - 1)];
        if (!*slot || (strncmp(*slot, data, length) == 0 && (*slot)[length] == '\0'))
            return slot;
    }
}

Name name_from(const char *data, size_t length) {
    length = strnlen(data, length);
    if (2 * names.count >= names.capacity) {
        Name *old = names.slots;
        size_t old_capacity = names.capacity;
        names.capacity = old_capacity ? 4 * old_capacity : 4096;
        names.slots = NEW_ARRAY(Name, names.capacity);
        for (size_t i = 0; i < old_capacity; i++)
            if (old[i])
                *name_slot(old[i], strlen(old[i])) = old[i];
    }
    Name *slot = name_slot(data, length);
    if (!*slot) {
        *slot = memcpy(arena_alloc(length + 1), data, length);
        names.count++;
    }
    return *slot;
}

Name name_of(const char *string) { return name_from(string, strlen(string)); }

Name name_format(const char *format, ...) {
    Text text = {0};
    va_list args;
    va_start(args, format);
    text_vformat(&text, format, args);
    va_end(args);
    return name_from(text.data, text.length);
}

void name_release(void) { memset(&names, 0, sizeof names); }
