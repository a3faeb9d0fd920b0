/* Copies the prelude's code for the constructors of a program: `Z.ltb` gives `%true` and `%false`,
 * but the function that it replaces may give `Yes` and `No`. */
#include "miniml/elaborate/recognise/recogniser.h"
#include "miniml/ir/walk.h"

typedef struct {
    Constructor *wanted;
    Table seen;
    bool found;
} Search;

static void search(Expr *e, void *context) {
    Search *s = context;
    if (e->kind == EXPR_GLOBAL && table_count(&s->seen, e->global) == 1)
        search(e->global->body, s);
    if (e->kind == EXPR_CONSTRUCT)
        s->found |= constructor_original(e->constructor) == s->wanted;
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            s->found |=
                branch->constructor && constructor_original(branch->constructor) == s->wanted;
    expr_visit_children(e, search, s);
}

bool reaches_constructor(Def *def, Constructor *constructor) {
    Search s = {.wanted = constructor};
    search(def->body, &s);
    return s.found;
}

typedef struct {
    Program *program;
    Table *copies;
    Constructors from, to;
} Renaming;

static Constructor *renamed(const Renaming *renaming, Constructor *constructor) {
    EACH (from, renaming->from)
        if (constructor && constructor_original(constructor) == from)
            return renaming->to.items[from_index];
    return constructor;
}

static Expr *rename_constructors(Expr *e, void *context) {
    Renaming *r = context;
    if (e->kind == EXPR_GLOBAL)
        return expr_global(instantiate(r->program, r->copies, e->global, r->from, r->to));
    if (e->kind == EXPR_CONSTRUCT)
        e->constructor = renamed(r, e->constructor);
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            branch->constructor = renamed(r, branch->constructor);
    return expr_map_children(e, rename_constructors, r);
}

Def *instantiate(Program *program, Table *copies, Def *builtin, Constructors from,
                 Constructors to) {
    Text changes = {0};
    EACH (constructor, from)
        if (constructor != to.items[constructor_index] && reaches_constructor(builtin, constructor))
            text_format(&changes, " %p %p", (void *)constructor,
                        (void *)to.items[constructor_index]);
    if (!changes.length)
        return builtin;
    Name key = name_format("%p%s", (void *)builtin, changes.data);
    Def *copy = table_get(copies, key);
    if (!copy) {
        copy = program_define(program, builtin->name, NULL);
        copy->builtin = true;
        table_put(copies, key, copy);
        copy->body =
            rename_constructors(expr_clone(builtin->body), &(Renaming){program, copies, from, to});
    }
    return copy;
}
