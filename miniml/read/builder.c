#include "miniml/read/builder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Shadowed {
    Name name;
    Var *outer;
} Shadowed;

Builder builder_new(Name name, Location at) {
    return (Builder){.unit = NEW(Unit, .name = name, .at = at)};
}

Var *builder_bind(Builder *b, Name name) {
    Var *var = var_new(name_from(name, strcspn(name, "#")));
    PUSH(b->shadowed, (Shadowed){name, table_get(&b->scope, name)});
    table_put(&b->scope, name, var);
    return var;
}

void builder_unbind(Builder *b, size_t count) {
    for (; count; count--, b->shadowed.count--)
        table_put(&b->scope, LAST(b->shadowed).name, LAST(b->shadowed).outer);
}

Expr *builder_local(Builder *b, Name name) {
    Var *var = table_get(&b->scope, name);
    return var ? expr_var(var) : NULL;
}

Expr *builder_global(Builder *b, Name name) {
    Def *stub = table_get(&b->globals, name);
    if (!stub) {
        table_put(&b->globals, name, stub = NEW(Def, .name = name));
        PUSH(b->unit->globals, name);
    }
    return expr_global(stub);
}

Constructor *builder_constructor(Builder *b, Name name, size_t arity, Location at) {
    Constructor *stub = table_get(&b->constructors, name);
    if (!stub || stub->arity != arity) {
        stub = NEW(Constructor, .name = name, .at = at, .arity = arity);
        table_put(&b->constructors, name, stub);
        PUSH(b->unit->mentions, stub);
    }
    return stub;
}

Expr *builder_construct(Builder *b, Name name, Exprs args, Location at) {
    return NEW(Expr, .kind = EXPR_CONSTRUCT, .at = at,
               .constructor = builder_constructor(b, name, args.count, at), .args = args);
}

Expr *builder_array(Builder *b, Exprs elements, Expr *fallback) {
    return expr_apply(builder_global(b, name_of("%array.of_list")),
                      EXPRS(expr_list(elements), fallback));
}

Expr *builder_integer(const Tree *digits) {
    Name text = tree_name(digits);
    const char *magnitude = text + (*text == '-');
    if (!*magnitude || magnitude[strspn(magnitude, "0123456789")])
        diag_error(digits->at, "%s is not a decimal integer" DAMAGED, diag_quote(text));
    return expr_of_digits(text);
}

Expr *builder_float(Builder *b, const Tree *text) {
    if (tree_is(text, "nan") || tree_is(text, "infinity") || tree_is(text, "neg_infinity"))
        return expr_atom(tree_name(text));
    char *end;
    double value = strtod(tree_name(text), &end);
    if (*end || !text->text.length || !isfinite(value))
        diag_error(text->at, "%s is not a float" DAMAGED, diag_quote(tree_name(text)));
    if (value == 0 && signbit(value))
        return builder_global(b, name_of("%float.negative_zero"));
    return expr_float(value);
}

Expr *builder_match(Expr *subject, Branches branches, Var *alias, Location at) {
    if (!branches.count)
        diag_error(at, "this match has no branch" DAMAGED);
    EACH (branch, branches)
        if (branch_is_default(branch) && branch != LAST(branches))
            diag_error(at, "this match has a catch-all branch before its last" DAMAGED);
    Expr *match = expr_match(alias ? expr_var(alias) : subject, branches);
    match->at = at;
    return alias ? expr_let(alias, subject, match) : match;
}

TypeDecl *builder_declare_type(Builder *b, DeclKind kind, const Tree *name, Trees params) {
    b->type_variables = (Table){0};
    /* Coq repeats the names of parameters that nothing uses; each still has its position. */
    EACH (param, params) {
        bool repeated = table_get(&b->type_variables, tree_name(param));
        builder_type_variable(b, repeated ? name_format("#%zu", param_index) : tree_name(param));
    }
    TypeDecl *decl = NEW(TypeDecl, .kind = kind, .name = tree_name(name), .at = name->at,
                         .unit = b->unit, .param_count = params.count);
    PUSH(b->unit->types, decl);
    return decl;
}

void builder_add_constructor(TypeDecl *decl, const Tree *name, Types fields) {
    PUSH(decl->constructors,
         NEW(Constructor, .name = tree_name(name), .at = name->at, .arity = fields.count,
             .type = decl, .index = decl->constructors.count, .fields = fields));
}

Type *builder_type_variable(Builder *b, Name name) {
    Type *variable = table_get(&b->type_variables, name);
    if (!variable) {
        variable = NEW(Type, .kind = TYPE_VAR, .index = b->type_variables.count);
        table_put(&b->type_variables, name, variable);
    }
    return variable;
}

Type *builder_named_type(Builder *b, const Tree *name, Types args) {
    TypeDecl *stub = table_get(&b->types, tree_name(name));
    if (!stub) {
        table_put(&b->types, tree_name(name), stub = NEW(TypeDecl, .name = tree_name(name)));
        PUSH(b->unit->type_names, stub->name);
    }
    return NEW(Type, .kind = TYPE_NAMED, .at = name->at, .decl = stub, .args = args);
}

Def *builder_define(Builder *b, Name name, Location at, Type *type, Expr *body) {
    PUSH(b->unit->defs,
         NEW(Def, .name = name, .at = at, .unit = b->unit, .type = type, .body = body));
    return LAST(b->unit->defs);
}
