/* Writes terms, as expressions and as patterns. */
#include "coreerlang/print/erlang/writer.h"
#include "coreerlang/print/syntax.h"

#define OPEN(bracket) GROUP bracket INDENT CUT
#define CLOSE(bracket) DEDENT CUT bracket END

/* What the pattern says of a part, if that is all there is to write; else the part itself. */
static Expr *spelled_out(Expr *part, const Head *head) {
    if (!head || part->kind != EXPR_VAR || table_get(&head->used, part->var))
        return part;
    Expr *term = clause_term(head->clause, part->var);
    return term ? term : part;
}

static bool is_wildcard(Expr *part, const Head *head) {
    return head && part->kind == EXPR_VAR && !table_get(&head->used, part->var) &&
           !clause_term(head->clause, part->var);
}

static void write_part(Writer *w, Expr *part, const Head *head) {
    if (!head)
        write_expr(w, part, BINDS_ANY);
    else if (part->kind == EXPR_VAR)
        write_pattern(w, part->var, head);
    else
        write_term(w, part, head);
}

static bool is_word(const Expr *e) { return e->kind == EXPR_VAR || e->literal_size == 1; }

/* Numbers, atoms and variables share lines. */
static const char *separator_before(const Expr *previous, const Expr *next) {
    return is_word(previous) && is_word(next) ? "," FILL : "," BREAK;
}

static void write_parts(Writer *w, Exprs parts, const Head *head) {
    EACH (part, parts) {
        text_add(w->out, part_index ? separator_before(parts.items[part_index - 1], part) : "");
        write_part(w, part, head);
    }
}

void write_arguments(Writer *w, Exprs args) {
    bool is_short = !args.count || (args.count == 1 && is_word(args.items[0]));
    text_add(w->out, is_short ? "(" : OPEN("("));
    write_parts(w, args, NULL);
    text_add(w->out, is_short ? ")" : CLOSE(")"));
}

static void write_list(Writer *w, Expr *list, const Head *head) {
    Exprs elements = {0};
    for (; expr_has_shape(list, SHAPE_CONS); list = spelled_out(list->args.items[1], head))
        PUSH(elements, list->args.items[0]);
    text_add(w->out, OPEN("["));
    write_parts(w, elements, head);
    if (!expr_has_shape(list, SHAPE_NIL)) {
        text_add(w->out, BREAK "| ");
        write_part(w, list, head);
    }
    text_add(w->out, CLOSE("]"));
}

/* A record's pattern may leave out a field, but a map's also says that the key is there. */
static void write_fields(Writer *w, Names keys, Exprs parts, const char *sign, const Head *head) {
    size_t written = 0;
    text_add(w->out, OPEN("{"));
    EACH (key, keys) {
        Expr *part = parts.items[key_index];
        if (strcmp(sign, "=") == 0 && is_wildcard(part, head))
            continue;
        text_add(w->out, written++ ? "," BREAK : "");
        print_plain_atom(w->out, key);
        text_format(w->out, " %s ", sign);
        write_part(w, part, head);
    }
    text_add(w->out, CLOSE("}"));
}

static Exprs tagged(Name tag, Exprs parts) {
    return tag ? exprs_join(EXPRS(expr_atom(tag)), parts) : parts;
}

static void write_map(Writer *w, Expr *map, const Head *head) {
    Name tag = map->constructor->shape.tag;
    Names keys = {0};
    if (tag)
        PUSH(keys, name_of("__struct__"));
    EACH (key, map->constructor->keys)
        PUSH(keys, key);
    text_add_char(w->out, '#');
    write_fields(w, keys, tagged(tag, map->args), head ? ":=" : "=>", head);
}

static void write_construct(Writer *w, Expr *e, const Head *head) {
    Shape shape = e->constructor->shape;
    Record *record = record_of(&w->records, e->constructor);
    if (record) {
        record->used = true;
        text_add_char(w->out, '#');
        print_plain_atom(w->out, record->tag);
        write_fields(w, record->fields, e->args, "=", head);
    } else if (shape.kind == SHAPE_MAP) {
        write_map(w, e, head);
    } else if (shape.kind == SHAPE_NIL) {
        text_add(w->out, "[]");
    } else if (shape.kind == SHAPE_CONS) {
        write_list(w, e, head);
    } else if (shape.kind == SHAPE_FIELD) { /* only within a literal */
        write_part(w, e->args.items[0], head);
    } else if (shape.tag && !e->args.count) {
        print_plain_atom(w->out, shape.tag);
    } else {
        text_add(w->out, OPEN("{"));
        write_parts(w, tagged(shape.tag, e->args), head);
        text_add(w->out, CLOSE("}"));
    }
}

void write_term(Writer *w, Expr *term, const Head *head) {
    if (term->kind == EXPR_BYTES) {
        text_add(w->out, "<<");
        if (term->bytes.length)
            print_string(w->out, term->bytes);
        text_add(w->out, ">>");
    } else if (term->kind == EXPR_CONSTRUCT && !(term->args.count && expr_is_string(term))) {
        write_construct(w, term, head);
    } else {
        /* From OTP 27 on, erlc asks which of the two zeros is meant. */
        text_add(w->out, term->kind == EXPR_FLOAT && term->real == 0 ? "+" : "");
        print_literal(w->out, term, 0);
    }
}

void write_pattern(Writer *w, Var *var, const Head *head) {
    Expr *term = clause_term(head->clause, var);
    bool named = table_get(&head->used, var);
    Name name = named ? scope_bind(&w->scope, var) : term ? "" : "_";
    if (term)
        write_term(w, term, head);
    text_format(w->out, "%s%s", term && named ? " = " : "", name);
}
