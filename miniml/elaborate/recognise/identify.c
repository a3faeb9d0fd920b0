/* Looks fingerprints up in the table of operations. */
#include <string.h>

#include "miniml/elaborate/border/converters.h"
#include "miniml/elaborate/recognise/recogniser.h"

static const Operation table[] = {
#include "miniml/elaborate/recognise/fingerprints.inc"
};

Operations known_operations(void) {
    Operations operations = {0};
    for (size_t i = 0; i < LENGTH(table); i++)
        PUSH(operations, &table[i]);
    return operations;
}

Names split_words(const char *text) {
    Names words = {0};
    for (; *text; text += strspn(text, " ")) {
        PUSH(words, name_from(text, strcspn(text, " ")));
        text += strlen(LAST(words));
    }
    return words;
}

Recogniser recogniser_new(Program *program, Operations operations) {
    Recogniser r = {.program = program};
    EACH (operation, operations) {
        table_put(&r.by_hash, name_of(operation->hash), (void *)operation);
        table_put(&r.by_builtin, name_of(operation->builtin), (void *)operation);
    }
    EACH (decl, program->types)
        if (decl->builtin)
            EACH (constructor, decl->constructors)
                table_put(&r.builtin_constructors, constructor->name, constructor);
    EACH (bit, program_builtin(program, "%bool")->constructors)
        PUSH(r.bits, constructor_original(bit));
    EACH (converter, program->converters) /* it may look like the identity, but changes terms */
        *SIDE_AT(r.forms, converter->def) = (Form){0};
    return r;
}

const Constructor *role_of(const Recogniser *r, const Constructor *constructor) {
    const Constructor *role = table_get(&r->roles, constructor);
    return role ? role : constructor;
}

Constructors operation_constructors(const Recogniser *r, const Operation *operation) {
    Constructors constructors = {0};
    Names names = split_words(operation->constructors);
    EACH (name, names)
        PUSH(constructors, constructor_original(table_get(&r->builtin_constructors, name)));
    return constructors;
}

static Identity identity_of(const Operation *operation) {
    return (Identity){.symbol = name_format("%s %s", operation->builtin, operation->constructors),
                      .operation = operation};
}

/* The builtin that a directive names is the same to its callers as a copy that is recognised. */
static Identity identify_builtin(Recogniser *r, const Def *def) {
    const Operation *operation = table_get(&r->by_builtin, def->name);
    if (!operation)
        return (Identity){0};
    Identity identity = identity_of(operation);
    for (size_t i = 0; operation->parameters[i]; i++)
        PUSH(identity.order, i);
    identity.slots = operation_constructors(r, operation);
    return identity;
}

static Identity identify_by_code(Recogniser *r, Def *def) {
    Form form = canonical_form(r, def);
    if (!form.body || (!def->recursive && form_is_wrapper(form)))
        return (Identity){0};
    Identity own = fingerprint(r, def);
    const Operation *operation = own.symbol ? table_get(&r->by_hash, own.symbol) : NULL;
    if (!operation)
        return def->recursive ? own : (Identity){0};
    Identity identity = identity_of(operation);
    for (const char *position = operation->parameters; *position; position++)
        PUSH(identity.order, own.order.items[*position - 'a']);
    for (const char *position = operation->slots; *position; position++)
        PUSH(identity.slots, own.slots.items[*position - 'a']);
    return identity;
}

Identity identify(Recogniser *r, Def *def) {
    Identity *known = SIDE_FIND(r->identities, def);
    if (known)
        return *known;
    Identity identity = def->builtin ? identify_builtin(r, def) : identify_by_code(r, def);
    return *SIDE_AT(r->identities, def) = identity;
}
