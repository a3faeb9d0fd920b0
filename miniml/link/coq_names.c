#include "miniml/link/coq_names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

Name coq_capitalised(Name name) {
    return islower((unsigned char)*name) ? name_format("%c%s", toupper(*name), name + 1) : name;
}

Name coq_qualifier(Name unit_name) { return coq_capitalised(unit_name); }

Name coq_own_prefix(const Unit *unit) { return name_format("%s.", coq_qualifier(unit->name)); }

/* Copies one character, or one `_UU03bb_` as the character it stands for. Returns what follows. */
static const char *decode_character(Text *out, const char *c) {
    if (starts_with(c, "_UUU")) {
        text_add(out, "_UU");
        return c + 4;
    }
    size_t digits = starts_with(c, "_UU") ? strspn(c + 3, "0123456789abcdef") : 0;
    if (digits >= 4 && digits <= 6 && c[3 + digits] == '_') {
        unsigned long code = strtoul(c + 3, NULL, 16);
        if (code >= 0x80 && code <= 0x10ffff && (code < 0xd800 || code >= 0xe000)) {
            text_add_utf8(out, (uint32_t)code);
            return c + 4 + digits;
        }
    }
    text_add_char(out, *c);
    return c + 1;
}

Name coq_name(const Unit *unit, Name spelling) {
    const char *c = spelling;
    Name own_prefix = coq_own_prefix(unit);
    if (unit->per_file && starts_with(c, own_prefix))
        c += strlen(own_prefix);
    Text out = {0};
    text_add(&out, "");
    for (bool at_start = true; *c; at_start = c[-1] == '.') {
        bool prefixed = (starts_with(c, "coq_") || starts_with(c, "Coq_")) && c[4];
        if (at_start && prefixed && (unit->per_file || starts_with(c, "Coq__")))
            c += 4;
        c = decode_character(&out, c);
    }
    return name_of(out.data);
}

Name coq_last_component(Name name) {
    const char *dot = strrchr(name, '.');
    return dot ? name_of(dot + 1) : name;
}

Name coq_stem(Name name) {
    size_t length = strlen(name);
    while (length && isdigit((unsigned char)name[length - 1]))
        length--;
    return name_from(name, length);
}

bool coq_may_be_called(const Constructor *constructor, Name stem) {
    bool as_written =
        constructor->type && constructor->type->kind >= DECL_MATCHED && !constructor->renumbered;
    return (as_written ? constructor->shape.tag : coq_stem(constructor->shape.tag)) == stem;
}

static bool ends_with_component(const char *path, const char *suffix) {
    size_t extra = strlen(path) - strlen(suffix);
    return ends_with(path, suffix) && (!extra || path[extra - 1] == '.');
}

/* The letters and digits that end a name, which are the same in all its spellings. */
static const char *plain_ending(const char *name) {
    const char *ending = name + strlen(name);
    while (ending > name && isalnum((unsigned char)ending[-1]) && ending[-1] != 'U')
        ending--;
    return ending;
}

int coq_name_fit(const char *typed, const Unit *unit, Name name) {
    if (!*typed || !ends_with(name, plain_ending(typed)))
        return 0;
    Name wanted = coq_name(unit, name_of(typed));
    Name in_full = name_format("%s.%s", unit->name, name);
    if (unit->per_file && (coq_capitalised(name_of(typed)) == coq_capitalised(in_full)))
        return 5;
    if (strcmp(typed, name) == 0)
        return 4;
    if (wanted == name)
        return 3;
    if (unit->per_file && ends_with_component(typed, in_full))
        return 2;
    return ends_with_component(name, wanted);
}
