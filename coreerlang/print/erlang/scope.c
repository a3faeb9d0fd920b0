/* Names the variables of a function after Coq's: `rest` is Rest, `max_size` MaxSize and `n'` N1. */
#include <ctype.h>

#include "coreerlang/print/erlang/writer.h"
#include "miniml/ir/walk.h"

enum { LONGEST_VARIABLE = 60 };

static void find_hints(Expr *e, void *hints) {
    Def *callee = expr_called_global(e);
    for (size_t i = 0; callee && i < smaller(e->args.count, def_arity(callee)); i++) {
        Expr *arg = e->args.items[i];
        Var *param = callee->body->lambda.params.items[i];
        if (arg->kind == EXPR_VAR && arg->var->is_temporary && !param->is_temporary &&
            !table_get(hints, arg->var))
            table_put(hints, arg->var, param);
    }
    expr_visit_children(e, find_hints, hints);
}

Scope scope_of(Expr *code) {
    Scope scope = {0};
    find_hints(code, &scope.hints);
    return scope;
}

static Name stem_of(Name name) {
    char stem[LONGEST_VARIABLE];
    size_t length = 0;
    bool starts_word = true;
    for (const unsigned char *c = (const unsigned char *)name; *c && length < sizeof stem; c++) {
        if (isalpha(*c) || (length && isdigit(*c)))
            stem[length++] = (char)(starts_word ? toupper(*c) : *c);
        else if (length && *c == '\'')
            stem[length++] = '1';
        starts_word = !isalpha(*c);
    }
    return length ? name_from(stem, length) : name_of("V");
}

static void take(Scope *scope, Name name) {
    table_put(&scope->taken, name, (void *)name);
    PUSH(scope->log, name);
}

Name scope_bind(Scope *scope, Var *var) {
    const Var *model = table_get(&scope->hints, var);
    Name stem = stem_of(model ? model->name : var->name), name = stem;
    const char *separator = isdigit((unsigned char)stem[strlen(stem) - 1]) ? "_" : "";
    for (size_t number = 2; table_get(&scope->taken, name); number++)
        name = name_format("%s%s%zu", stem, separator, number);
    take(scope, name);
    table_put(&scope->names, var, (void *)name);
    return name;
}

Names scope_release(Scope *scope, size_t length) {
    Names released = {0};
    for (; scope->log.count > length; scope->log.count--) {
        table_put(&scope->taken, LAST(scope->log), NULL);
        PUSH(released, LAST(scope->log));
    }
    return released;
}

void scope_reserve(Scope *scope, Names names) {
    EACH (name, names)
        if (!table_get(&scope->taken, name))
            take(scope, name);
}
