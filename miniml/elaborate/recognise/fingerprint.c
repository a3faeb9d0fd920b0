/* Spells out a canonical form, followed by the other members of its recursive group, and hashes the
 * text. Every part of the spelling says how long it is, so no two forms have the same text.
 *
 * Parameters are numbered in the order of their first use outside a recursive call. Inside a
 * branch, the subject of the match is spelt as that branch's pattern. */
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <string.h>

#include "miniml/elaborate/recognise/recogniser.h"

/* The hash is the first half of a SHA-256. */
enum { HASH_BYTES = 16, LONGEST_SPELLING = 50000, MOST_MEMBERS = 4 };

typedef struct Case {
    Expr *subject;
    Branch *branch;
    struct Case *outer;
} Case;

typedef struct {
    Recogniser *recogniser;
    bool ordering; /* only the order of the variables' first uses is wanted */
    bool failed;
    Text text;
    Defs members;
    Constructors slots;
    SIDE_TABLE(Var, size_t) numbers; /* from 1 */
    size_t variables;
    Case *cases;
} Speller;

static void spell_token(Speller *s, char kind, size_t number) {
    text_add_bytes(&s->text, (char[]){kind, (char)(number >> 8), (char)number}, 3);
    s->failed |= s->text.length > LONGEST_SPELLING || number > UINT16_MAX;
}

static void spell_name(Speller *s, const char *name) {
    spell_token(s, 'n', strlen(name));
    text_add(&s->text, name);
}

static void spell_binders(Speller *s, Vars vars) {
    spell_token(s, 'b', vars.count);
    EACH (var, vars)
        *SIDE_AT(s->numbers, var) = ++s->variables;
}

static void spell_variable(Speller *s, Var *var) {
    size_t *number = SIDE_AT(s->numbers, var);
    *number = *number ? *number : ++s->variables;
    spell_token(s, 'v', *number);
}

static void spell_slot(Speller *s, Constructor *constructor) {
    size_t slot = 0;
    while (slot < s->slots.count && s->slots.items[slot] != constructor)
        slot++;
    if (slot == s->slots.count)
        PUSH(s->slots, constructor);
    spell_token(s, 's', slot);
}

static bool is_list_cell(const Constructor *constructor) {
    return constructor->shape.kind == SHAPE_NIL || constructor->shape.kind == SHAPE_CONS;
}

/* The name of a constructor that fingerprints do not leave open; NULL for any other. */
static const char *fixed_name(const Speller *s, const Constructor *constructor) {
    constructor = role_of(s->recogniser, constructor);
    if (native_is_integer(constructor->type->native))
        return constructor->name;
    EACH (sibling, constructor->type->constructors)
        if (!is_list_cell(constructor_original(sibling)) ||
            constructor_original(sibling)->alike.count) /* the VM would not take the other terms */
            return NULL;
    return constructor->arity ? "::" : "[]";
}

static void spell_constructor(Speller *s, Constructor *constructor) {
    spell_token(s, 'c', constructor->arity);
    const char *name = fixed_name(s, constructor);
    if (name)
        spell_name(s, name);
    else
        spell_slot(s, constructor);
    if (role_of(s->recogniser, constructor)->type->native == NATIVE_ASCII)
        EACH (bit, s->recogniser->bits) /* its code depends on which is true */
            spell_slot(s, bit);
}

static void spell(Speller *s, Expr *e);

static Positions parameter_order(Recogniser *recogniser, Def *def) {
    Speller s = {.recogniser = recogniser, .ordering = true};
    Form form = canonical_form(recogniser, def);
    PUSH(s.members, def);
    spell(&s, form.body);
    EACH (param, form.params)
        spell_variable(&s, param);
    Positions order = {0};
    EACH (param, form.params) {
        PUSH(order, param_index);
        for (size_t i = param_index;
             i && *SIDE_AT(s.numbers, form.params.items[order.items[i - 1]]) >
                      *SIDE_AT(s.numbers, param);
             i--) {
            order.items[i] = order.items[i - 1];
            order.items[i - 1] = param_index;
        }
    }
    return order;
}

/* Returns the order in which to spell the arguments. */
static Positions spell_callee(Speller *s, Def *callee) {
    if (callee->component != s->members.items[0]->component) {
        Identity identity = identify(s->recogniser, callee);
        spell_name(s, identity.symbol);
        EACH (slot, identity.slots)
            spell_slot(s, slot);
        return identity.order;
    }
    if (s->ordering)
        return (Positions){0};
    size_t member = 0;
    while (member < s->members.count && s->members.items[member] != callee)
        member++;
    s->failed |= member == MOST_MEMBERS || !canonical_form(s->recogniser, callee).body;
    if (s->failed)
        return (Positions){0};
    if (member == s->members.count)
        PUSH(s->members, callee);
    spell_token(s, 'r', member);
    return parameter_order(s->recogniser, callee);
}

static void spell_application(Speller *s, Expr *e) {
    spell_token(s, 'a', e->args.count);
    if (expr_called_global(e)) {
        Positions order = spell_callee(s, e->callee->global);
        EACH (position, order)
            spell(s, e->args.items[position]);
        return;
    }
    spell(s, e->callee);
    EACH (arg, e->args)
        spell(s, arg);
}

static void spell_match(Speller *s, Expr *e) {
    spell_token(s, 'm', e->match.branches.count);
    spell(s, e->match.subject);
    Case *outer = s->cases;
    EACH (branch, e->match.branches) {
        spell_constructor(s, branch->constructor);
        spell_binders(s, branch->fields);
        s->cases = NEW(Case, e->match.subject, branch, outer);
        spell(s, branch->body);
    }
    s->cases = outer;
}

static Branch *known_case(const Speller *s, const Expr *e) {
    for (Case *known = s->cases; known; known = known->outer)
        if (known->subject == e || (e->kind == EXPR_VAR && expr_is_var(known->subject, e->var)))
            return known->branch;
    return NULL;
}

static void spell_construction(Speller *s, Constructor *constructor, Exprs args) {
    spell_constructor(s, constructor);
    EACH (arg, args)
        spell(s, arg);
}

static void spell(Speller *s, Expr *e) {
    if (s->failed)
        return;
    Branch *known = known_case(s, e);
    if (known) {
        spell_construction(s, known->constructor, exprs_of_vars(known->fields));
    } else if (e->kind == EXPR_VAR) {
        spell_variable(s, e->var);
    } else if (e->kind == EXPR_CONSTRUCT) {
        spell_construction(s, e->constructor, e->args);
    } else if (e->kind == EXPR_APPLY) {
        spell_application(s, e);
    } else if (e->kind == EXPR_MATCH) {
        spell_match(s, e);
    } else {
        spell_binders(s, e->lambda.params);
        spell(s, e->lambda.body);
    }
}

Name hash_of(Text text) {
    struct sha256_ctx sha;
    uint8_t digest[HASH_BYTES];
    char digits[BASE16_ENCODE_LENGTH(HASH_BYTES)];
    sha256_init(&sha);
    sha256_update(&sha, text.length, (const uint8_t *)text.data);
    sha256_digest(&sha, sizeof digest, digest);
    base16_encode_update(digits, sizeof digest, digest);
    return name_from(digits, sizeof digits);
}

Identity fingerprint(Recogniser *r, Def *def) {
    if (!canonical_form(r, def).body || !canonical_form(r, def).params.count)
        return (Identity){0};
    Speller s = {.recogniser = r};
    Identity identity = {0};
    PUSH(s.members, def);
    EACH (member, s.members) {
        Form form = canonical_form(r, member);
        Positions order = parameter_order(r, member);
        Vars params = {0};
        EACH (position, order)
            PUSH(params, form.params.items[position]);
        spell_binders(&s, params);
        spell(&s, form.body);
        identity.order = member == def ? order : identity.order;
    }
    identity.slots = s.slots;
    identity.symbol = s.failed ? NULL : hash_of(s.text);
    return identity;
}
