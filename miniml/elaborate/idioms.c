/* Replaces the definitions that prelude/idioms.sexp knows by their faster equals. Names play no
 * part: a definition is spelt out with its variables numbered and the functions that it uses
 * spelt out in turn, and the spelling must be exactly that of an idiom. */
#include <assert.h>
#include <string.h>

#include "miniml/elaborate/passes.h"
#include "miniml/ir/walk.h"
#include "miniml/types/copies.h"

enum { LONGEST_SPELLING = 800, MOST_ALIASES = 16 };

#define IDIOM "%idiom."

typedef struct {
    Text text;
    VECTOR(void *) numbered; /* variables and definitions; a spelling has few */
    Constructors constructors;
} Spelling;

typedef struct {
    Def *faster;
    Constructors constructors;
} Idiom;

/* Returns whether the thing is new. */
static bool spell_number(Spelling *s, void *thing) {
    size_t number = 0;
    while (number < s->numbered.count && s->numbered.items[number] != thing)
        number++;
    bool is_new = number == s->numbered.count;
    if (is_new && s->text.length <= LONGEST_SPELLING)
        PUSH(s->numbered, thing);
    text_format(&s->text, " %zu", number);
    return is_new;
}

static void spell_binder(Var *var, void *s) { spell_number(s, var); }

static void spell_constructor(Spelling *s, Constructor *c) {
    c = c ? constructor_original(c) : NULL;
    bool is_view = c && c->type && native_is_integer(c->type->native);
    if (c && c->type)
        PUSH(s->constructors, c);
    if (c)
        text_format(&s->text, " %d %d %d %d %p", !c->type, is_view ? c->type->native : 0,
                    decl_is_lazy(c->type), c->shape.kind, (const void *)c->shape.tag);
}

static void spell(Expr *e, void *context);

static void spell_global(Spelling *s, Def *def) {
    for (size_t i = 0; i < MOST_ALIASES && def->body->kind == EXPR_GLOBAL; i++)
        def = def->body->global;
    if (def->foreign || (def->builtin && !starts_with(def->name, IDIOM)))
        text_format(&s->text, " %p", (void *)def);
    else if (spell_number(s, def))
        spell(def->body, s);
}

static void spell(Expr *e, void *context) {
    Spelling *s = context;
    if (s->text.length > LONGEST_SPELLING)
        return;
    text_format(&s->text, "(%d", e->kind);
    if (e->kind == EXPR_VAR)
        spell_number(s, e->var);
    else if (e->kind == EXPR_GLOBAL)
        spell_global(s, e->global);
    else if (e->kind == EXPR_CONSTRUCT && !e->literal_size)
        spell_constructor(s, e->constructor);
    else if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            spell_constructor(s, branch->constructor);
    expr_visit_binders(e, spell_binder, s);
    expr_visit_children(e, spell, s);
    text_add_char(&s->text, ')');
}

/* NULL if it is longer than any idiom. `s` keeps its memory from one definition to the next. */
static Name spelling_of(Spelling *s, Def *def) {
    s->text.length = 0;
    s->numbered.count = 0;
    s->constructors = (Constructors){0};
    spell_global(s, def);
    return s->text.length > LONGEST_SPELLING ? NULL : name_of(s->text.data);
}

/* The faster code is to build the definition's own constructors, whose terms are those of the
 * idiom. */
static Def *recognise(const Table *by_spelling, Spelling *spelling, Def *def) {
    Idiom *idiom = table_get(by_spelling, spelling_of(spelling, def));
    if (!idiom || !idiom->faster)
        return NULL;
    EACH (constructor, idiom->constructors)
        merge_constructors(constructor, spelling->constructors.items[constructor_index]);
    return idiom->faster;
}

void replace_idioms(Program *program) {
    Spelling spelling = {0};
    Table by_name = {0}, by_spelling = {0};
    EACH (def, program->idioms)
        table_put(&by_name, def->name, def);
    EACH (def, program->idioms) {
        if (!starts_with(def->name, IDIOM))
            continue;
        Name spelt = spelling_of(&spelling, def);
        assert(spelt);
        Def *faster = table_get(&by_name, name_format("%%faster.%s", def->name + strlen(IDIOM)));
        table_put(&by_spelling, spelt, NEW(Idiom, faster, spelling.constructors));
    }
    Components components = program_components(program);
    EACH (component, components) {
        Defs faster = {0};
        EACH (def, component)
            PUSH(faster,
                 def->recursive && !def->builtin ? recognise(&by_spelling, &spelling, def) : NULL);
        EACH (def, component)
            if (faster.items[def_index])
                def->body = expr_global(faster.items[def_index]);
    }
    program_order(program);
    use_original_constructors(program);
}
