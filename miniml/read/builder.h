/* What the two decoders share: local scopes, stubs for global names, and literals. */
#pragma once

#include "miniml/read/tree.h"

typedef struct {
    Unit *unit;
    Table scope; /* name to the innermost Var */
    VECTOR(struct Shadowed) shadowed;
    Table globals, types, constructors; /* name to stub */
    Table type_variables;               /* of the declaration being read: name to position */
} Builder;

Builder builder_new(Name name, Location at);

/* Brings a new variable into scope. `x#2` is a second variable called x. */
Var *builder_bind(Builder *b, Name name);
/* Takes the last `count` variables out of scope. */
void builder_unbind(Builder *b, size_t count);
/* NULL if no such variable is in scope. */
Expr *builder_local(Builder *b, Name name);
Expr *builder_global(Builder *b, Name name);

Constructor *builder_constructor(Builder *b, Name name, size_t arity, Location at);
/* Unlike expr_construct, never gives a literal: linking has yet to visit it. */
Expr *builder_construct(Builder *b, Name name, Exprs args, Location at);
Expr *builder_array(Builder *b, Exprs elements, Expr *fallback);
Expr *builder_integer(const Tree *digits);
Expr *builder_float(Builder *b, const Tree *text);
/* If `alias` is not NULL, the match's default branch knows the subject by that variable. */
Expr *builder_match(Expr *subject, Branches branches, Var *alias, Location at);

/* Starts a type declaration; the variables of a type are numbered as they first appear. */
TypeDecl *builder_declare_type(Builder *b, DeclKind kind, const Tree *name, Trees params);
void builder_add_constructor(TypeDecl *decl, const Tree *name, Types fields);
Type *builder_type_variable(Builder *b, Name name);
Type *builder_named_type(Builder *b, const Tree *name, Types args);
Def *builder_define(Builder *b, Name name, Location at, Type *type, Expr *body);
