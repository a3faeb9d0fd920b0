#include "miniml/types/opaque.h"

#include <ctype.h>
#include <string.h>

#define ATOM_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* Each of these has a guard function is_NAME/1. */
static const char testable[] =
    " atom binary bitstring boolean float function integer list map number pid port reference "
    "tuple ";
static const char untestable[] =
    " any arity byte char identifier iodata iolist maybe_improper_list mfa module neg_integer nil "
    "no_return node non_neg_integer none nonempty_binary nonempty_bitstring nonempty_list "
    "nonempty_maybe_improper_list nonempty_string pos_integer string term timeout ";
/* Names that the compiler keeps for itself, or that only some releases know as types. */
static const char reserved[] =
    " bool bounded_fun constraint dynamic field_type fun map_field_assoc map_field_exact "
    "nonempty_improper_list product range record union ";

bool is_erlang_type(const char *name) {
    return is_one_of(testable, name) || is_one_of(untestable, name) || is_one_of(reserved, name);
}

/* The name of a builtin type starts with a percent sign. */
Opaque decl_opaque(const TypeDecl *decl) {
    const char *text = decl->name + decl->builtin, *colon = strchr(text, ':'),
               *start = colon ? colon + 1 : text;
    size_t length = strspn(start, ATOM_CHARACTERS);
    if (decl->kind != DECL_ABSTRACT || !islower((unsigned char)*start) ||
        strcmp(start + length, "()") != 0 ||
        (colon && (colon == text || text + strspn(text, ATOM_CHARACTERS ".") != colon)))
        return (Opaque){0};
    Name module = colon ? name_from(text, (size_t)(colon - text)) : NULL;
    Name name = name_from(start, length);
    if (module && module != name_of("erlang"))
        return (Opaque){module, name, NULL};
    if (is_one_of(testable, name))
        return (Opaque){NULL, name, name_format("is_%s", name)};
    if (is_one_of(untestable, name))
        return (Opaque){NULL, name, NULL};
    return module ? (Opaque){module, name, NULL} : (Opaque){0};
}
