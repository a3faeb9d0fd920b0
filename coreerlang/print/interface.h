/* A module's interface in Erlang's type language: a spec for each export, and the types in them. */
#pragma once

#include "miniml/ir/program.h"

typedef struct Form Form;
typedef VECTOR(Form *) Forms;

typedef enum {
    FORM_ATOM,
    FORM_RANGE, /* from 0 to `high` */
    FORM_VARIABLE,
    FORM_BUILTIN, /* name(args), and so are the next two */
    FORM_DEFINED,
    FORM_REMOTE,
    FORM_TUPLE,
    FORM_MAP,    /* args: the key and the value */
    FORM_STRUCT, /* args: each key, and after it the value; the first key is __struct__ */
    FORM_UNION,
    FORM_FUN, /* args: the parameters, then the result */
} FormKind;

/* An Erlang type. */
struct Form {
    FormKind kind;
    Name module, name;
    int64_t high;
    Forms args;
};

/* -type head :: body. */
typedef struct {
    TypeDecl *decl;
    Form *head, *body;
    Forms fields; /* of a record, which has no type variables */
} Definition;

typedef struct {
    VECTOR(Definition) types;
    Forms specs; /* a fun for each export; NULL where it has no type */
} Interface;

/* interface.c: needs the exports' types, which `boundary` settles. */
Interface interface_of(Program *program);

/* header.c: the text of MODULE.hrl. */
void print_header(Text *out, Program *program);
/* Each of these prints one attribute. */
void print_type(Text *out, Definition definition);
void print_spec(Text *out, Name function, const Form *spec);

/* attributes.c: the same as Core Erlang attributes, each on a line that ends in a comma. */
void print_type_attributes(Text *out, Interface interface);
void print_spec_attribute(Text *out, Name function, const Form *spec);
/* The texts of the `doc` forms, from which core2beam makes the chunk that `h` reads. */
void print_doc_attribute(Text *out, const Program *program, const Table *function_names);

typedef struct {
    Name name;
    Expr *value;
} Attribute;
typedef VECTOR(Attribute) Attributes;

/* Those of the `attribute` forms: a list with a tuple of strings for each form. */
Attributes stated_attributes(Annotations forms);
void print_stated_attributes(Text *out, Annotations forms);
