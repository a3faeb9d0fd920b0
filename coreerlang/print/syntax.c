#include "coreerlang/print/syntax.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "miniml/ir/primitive.h"

enum { LONGEST_VARIABLE = 60, ITEMS_PER_LINE = 16 };

Name shortened(const char *name, size_t limit) {
    size_t length = strlen(name);
    if (length <= limit)
        return name_of(name);
    size_t kept = utf8_prefix(name, limit - strlen("~0123456789abcdef"));
    return name_format("%.*s~%016" PRIx64, (int)kept, name, hash_bytes(name, length));
}

/* Core Erlang has octal escapes only, and reads the bytes of an atom as UTF-8. */
static void print_character(Text *out, unsigned char c, char quote) {
    if (c == '\\' || c == (unsigned char)quote)
        text_add_char(out, '\\');
    if (c < ' ' || c == 0x7f || (c > 0x7f && quote != '\''))
        text_format(out, "\\%03o", c);
    else
        text_add_char(out, (char)c);
}

void print_atom(Text *out, const char *name) {
    bool valid = is_utf8(name); /* a name in an S-expression can be any bytes */
    text_add_char(out, '\'');
    for (const char *c = strlen(name) > LONGEST_ATOM ? shortened(name, LONGEST_ATOM) : name; *c;
         c++) {
        if (valid || !(*c & 0x80))
            print_character(out, (unsigned char)*c, '\'');
        else
            text_format(out, "%02x", (unsigned char)*c);
    }
    text_add_char(out, '\'');
}

void print_plain_atom(Text *out, const char *name) {
    static const char keywords[] =
        " after and andalso band begin bnot bor bsl bsr bxor case catch cond div else end fun if "
        "let maybe not of or orelse receive rem try when xor ";
    bool plain =
        islower((unsigned char)*name) && strlen(name) <= LONGEST_ATOM && !is_one_of(keywords, name);
    for (const char *c = name; *c; c++)
        plain &= isalnum((unsigned char)*c) || *c == '_';
    if (plain)
        text_add(out, name);
    else
        print_atom(out, name);
}

void print_string(Text *out, Bytes bytes) {
    text_add_char(out, '"');
    for (size_t i = 0; i < bytes.length; i++)
        print_character(out, (unsigned char)bytes.data[i], '"');
    text_add_char(out, '"');
}

void print_text(Text *out, const char *text) {
    for (; *text; text++)
        print_character(out, (unsigned char)*text, *text & 0x80 ? '\'' : '"');
}

Name variable_stem(Name name) {
    char stem[LONGEST_VARIABLE + 1];
    size_t length = 0;
    for (const char *c = name; *c && length < LONGEST_VARIABLE; c++) {
        bool letter = isalpha((unsigned char)*c),
             legal = letter || isdigit((unsigned char)*c) || *c == '_';
        if (length || letter || *c == '_')
            stem[length++] = (char)(legal ? *c : '_');
    }
    if (!length)
        return name_of("V");
    stem[0] = (char)toupper(stem[0]);
    return name_from(stem, length);
}

static void print_map(Text *out, const Constructor *map, const char *arrow,
                      void (*print_field)(size_t, void *), void *context) {
    text_add(out, "~{");
    if (map->shape.tag) {
        text_format(out, "'__struct__' %s ", arrow);
        print_atom(out, map->shape.tag);
    }
    EACH (key, map->keys) {
        text_add(out, key_index || map->shape.tag ? ", " : "");
        print_atom(out, key);
        text_format(out, " %s ", arrow);
        print_field(key_index, context);
    }
    text_add(out, "}~");
}

void print_shape(Text *out, const Constructor *constructor, bool is_pattern,
                 void (*print_field)(size_t, void *), void *context) {
    Shape shape = constructor->shape;
    if (shape.kind == SHAPE_MAP) {
        print_map(out, constructor, is_pattern ? ":=" : "=>", print_field, context);
        return;
    }
    bool tuple = shape.kind == SHAPE_TUPLE || (shape.kind == SHAPE_TAGGED && constructor->arity);
    bool list = shape.kind == SHAPE_NIL || shape.kind == SHAPE_CONS;
    text_add(out, tuple ? "{" : list ? "[" : "");
    if (shape.tag)
        print_atom(out, shape.tag);
    for (size_t i = 0; i < constructor->arity; i++) {
        text_add(out, !i && !shape.tag ? "" : list ? " | " : ", ");
        print_field(i, context);
    }
    text_add(out, tuple ? "}" : list ? "]" : "");
}

bool expr_is_string(const Expr *e) {
    for (; expr_has_shape(e, SHAPE_CONS); e = e->args.items[1])
        if (e->args.items[0]->kind != EXPR_INTEGER || !e->args.items[0]->is_character)
            return false;
    return expr_has_shape(e, SHAPE_NIL);
}

static void print_list(Text *out, const Expr *e, size_t indent) {
    if (expr_is_string(e)) {
        Text bytes = {0};
        for (; e->args.count; e = e->args.items[1])
            text_add_char(&bytes, (char)mpz_get_ui(e->args.items[0]->integer));
        print_string(out, (Bytes){bytes.data, bytes.length});
        return;
    }
    for (size_t i = 0; expr_has_shape(e, SHAPE_CONS); e = e->args.items[1], i++) {
        text_add(out, !i ? "[" : i % ITEMS_PER_LINE ? ", " : ",");
        if (i && i % ITEMS_PER_LINE == 0)
            text_newline(out, indent + 2);
        print_literal(out, e->args.items[0], indent + 2);
    }
    if (!expr_has_shape(e, SHAPE_NIL)) {
        text_add(out, " | ");
        print_literal(out, e, indent);
    }
    text_add_char(out, ']');
}

static void print_float(Text *out, double value) {
    const char *digits = name_format("%.15g", value);
    if (strtod(digits, NULL) != value)
        digits = name_format("%.17g", value);
    int mantissa = (int)strcspn(digits, "e");
    text_format(out, "%.*s%s%s", mantissa, digits, strchr(digits, '.') ? "" : ".0",
                digits + mantissa);
}

static void print_binary(Text *out, Bytes bytes, size_t indent) {
    text_add(out, "#{");
    for (size_t i = 0; i < bytes.length; i++) {
        if (i) {
            text_add_char(out, ',');
            text_newline(out, indent + 2);
        }
        text_format(out, "#<%d>(8,1,'integer',['unsigned','big'])", (unsigned char)bytes.data[i]);
    }
    text_add(out, "}#");
}

typedef struct {
    Text *out;
    Exprs fields;
    size_t indent;
} Fields;

static void print_literal_field(size_t position, void *context) {
    Fields *f = context;
    print_literal(f->out, f->fields.items[position], f->indent);
}

void print_literal(Text *out, const Expr *e, size_t indent) {
    int code = e->kind == EXPR_INTEGER && e->is_character ? (int)mpz_get_ui(e->integer) : 0;
    if (isgraph(code) && code != '\\')
        text_format(out, "$%c", code);
    else if (e->kind == EXPR_INTEGER)
        text_add(out, expr_digits(e));
    else if (e->kind == EXPR_FLOAT)
        print_float(out, e->real);
    else if (e->kind == EXPR_BYTES)
        print_binary(out, e->bytes, indent);
    else if (e->kind == EXPR_ERASED)
        print_atom(out, "__");
    else if (expr_has_shape(e, SHAPE_CONS))
        print_list(out, e, indent);
    else
        print_shape(out, e->constructor, false, print_literal_field,
                    &(Fields){out, e->args, indent});
}

Expr *failure_call(const Expr *failure) {
    static const char *const reasons[] = {[FAIL_ABSURD] = "absurd",
                                          [FAIL_AXIOM] = "unimplemented_axiom",
                                          [FAIL_UNUSED] = "absurd",
                                          [FAIL_BADARG] = "badarg",
                                          [FAIL_BAD_VALUE] = "bad_value"};
    Expr *reason = expr_atom(reasons[failure->fail.reason]);
    if (failure->fail.reason == FAIL_AXIOM)
        reason = expr_construct(constructor_raw(SHAPE_TAGGED, reason->constructor->shape.tag, 1),
                                EXPRS(expr_atom(failure->fail.detail)));
    Expr *call = call_erlang("error", EXPRS(reason));
    call->at = failure->at;
    return call;
}
