/* Interned names. */
#include <string.h>

#include "support/text.h"

enum { LONGEST_PART = 200 };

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

static const char *last_component(const char *name) {
    return strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
}

Name name_within(Name outer, Name inner) {
    const char *own = last_component(outer);
    inner = last_component(inner);
    if (starts_with(inner, own) && !inner[strlen(own) + strspn(inner + strlen(own), "0123456789")])
        return outer;
    return name_format("%.*s_%.*s", (int)utf8_prefix(outer, LONGEST_PART), outer,
                       (int)utf8_prefix(inner, LONGEST_PART), inner);
}

void name_release(void) { memset(&names, 0, sizeof names); }
