/* Recognises the operations of BigN and BigZ, from the library Bignums.
 *
 * These get no canonical form: each depends on thousands of lines, with casts and streams, and
 * nobody writes a variant of one. The fingerprint is of the code as it was read, before any pass.
 * Only names are left out. A constructor is identified by its position in its type, and a
 * definition by its own fingerprint. */
#include "miniml/elaborate/passes.h"
#include "miniml/elaborate/recognise/recogniser.h"
#include "miniml/ir/walk.h"

static const struct {
    const char *hash, *builtin;
} table[] = {
#include "miniml/elaborate/recognise/bignums.inc"
};

typedef struct {
    Table *hashes;
    Text text;
    SIDE_TABLE(Var, size_t) numbers;
    size_t variables;
    bool failed;
} Speller;

static void spell_binder(Var *var, void *context) {
    Speller *s = context;
    *SIDE_AT(s->numbers, var) = s->variables++;
    text_add_char(&s->text, 'b');
}

static void spell_constructor(Speller *s, const Constructor *constructor) {
    const TypeDecl *decl = constructor ? constructor->type : NULL;
    s->failed |= constructor && (!decl || decl->kind != DECL_DATA || constructor->ambiguous);
    if (decl)
        text_format(&s->text, " %zu/%u/%zu/%d", constructor->index, decl->constructors.count,
                    constructor->arity, decl->native);
    text_add_char(&s->text, ';');
}

static void spell(Expr *e, void *context) {
    Speller *s = context;
    if (e->kind == EXPR_CAST) {
        spell(e->cast, s);
        return;
    }
    text_add_char(&s->text, '(');
    expr_visit_binders(e, spell_binder, s);
    switch (e->kind) {
    case EXPR_VAR: text_format(&s->text, "v%zu", *SIDE_AT(s->numbers, e->var)); break;
    case EXPR_GLOBAL: {
        Name hash = table_get(s->hashes, e->global);
        s->failed |= !hash;
        text_format(&s->text, "g%s", hash ? hash : "");
        break;
    }
    case EXPR_INTEGER: text_format(&s->text, "i%s", expr_digits(e)); break;
    case EXPR_CONSTRUCT:
        s->failed |= e->literal_size && e->args.count;
        spell_constructor(s, e->constructor);
        break;
    case EXPR_MATCH:
        text_add_char(&s->text, 'm');
        EACH (branch, e->match.branches) {
            s->failed |= branch->literal != NULL;
            spell_constructor(s, branch->constructor);
        }
        break;
    case EXPR_APPLY: text_add_char(&s->text, 'a'); break;
    case EXPR_LAMBDA: text_add_char(&s->text, 'f'); break;
    case EXPR_LET: text_add_char(&s->text, 'l'); break;
    case EXPR_LETREC: text_add_char(&s->text, 'r'); break;
    case EXPR_ERASED: text_add_char(&s->text, 'e'); break;
    default: s->failed |= !expr_is_failure(e, FAIL_ABSURD);
    }
    expr_visit_children(e, spell, s);
    text_add_char(&s->text, ')');
}

/* The members of a recursive group are spelt in the order in which the first leads to them. */
static Name hash_of_group(Table *hashes, Def *def) {
    enum { MOST_MEMBERS = 4 };
    Speller s = {.hashes = hashes};
    Defs members = {0};
    PUSH(members, def);
    table_put(hashes, def, (void *)name_of("0"));
    EACH (member, members) {
        Defs callees = def->recursive ? expr_globals(member->body) : (Defs){0};
        EACH (callee, callees) {
            if (callee->component != def->component || table_get(hashes, callee) ||
                members.count == MOST_MEMBERS)
                continue;
            table_put(hashes, callee, (void *)name_format("%u", members.count));
            PUSH(members, callee);
        }
        spell(member->body, &s);
    }
    EACH (member, members)
        table_put(hashes, member, NULL);
    return s.failed ? NULL : hash_of(s.text);
}

Table verbatim_fingerprints(Program *program) {
    Table hashes = {0};
    Components components = program_components(program);
    EACH (component, components) {
        Names own = {0};
        EACH (def, component) {
            Expr *code = def->body->kind == EXPR_CAST ? def->body->cast : def->body;
            PUSH(own, def->builtin                ? def->name
                      : code->kind == EXPR_GLOBAL ? table_get(&hashes, code->global)
                                                  : hash_of_group(&hashes, def));
        }
        EACH (def, component)
            table_put(&hashes, def, (void *)own.items[def_index]);
    }
    return hashes;
}

void recognise_bignums(Program *program) {
    bool is_possible = false;
    EACH (decl, program->types)
        is_possible |= decl->kind == DECL_DATA && decl->constructors.count == BIG_N_CONSTRUCTORS;
    if (!is_possible)
        return;
    Table operations = {0}, hashes = verbatim_fingerprints(program);
    for (size_t i = 0; i < LENGTH(table); i++)
        table_put(&operations, name_of(table[i].hash), (void *)name_of(table[i].builtin));
    EACH (def, program->defs)
        if (table_get(&hashes, def))
            def->bignum_operation = table_get(&operations, table_get(&hashes, def));
}
