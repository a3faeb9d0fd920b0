/* ML types, their declarations, and how each constructor looks as an Erlang term. */
#pragma once

#include "support/diag.h"

typedef struct Type Type;
typedef struct TypeDecl TypeDecl;
typedef struct Constructor Constructor;
typedef struct Unit Unit;
typedef VECTOR(Type *) Types;
typedef VECTOR(TypeDecl *) TypeDecls;
typedef VECTOR(Constructor *) Constructors;

typedef enum {
    TYPE_VAR,     /* index, from 0 */
    TYPE_ARROW,   /* args: the parameter and the result */
    TYPE_NAMED,   /* decl, args */
    TYPE_ERASED,  /* a proof or a type */
    TYPE_UNKNOWN, /* not expressible in ML: any value */
} TypeKind;

struct Type {
    TypeKind kind;
    Location at;
    size_t index;
    bool vacant; /* a variable in a site's type that no caller chooses and no code constrains */
    TypeDecl *decl;
    Types args;
    Types meanings; /* if it is unknown because different types have its directive's text: those */
};

typedef enum {
    SHAPE_TAGGED,  /* tag, or {tag, Field...} */
    SHAPE_TUPLE,   /* {Field...} */
    SHAPE_NIL,     /* [] */
    SHAPE_CONS,    /* [Head | Tail] */
    SHAPE_FIELD,   /* the only field, as it is; in a match it comes last */
    SHAPE_MAP,     /* #{Key => Field...}, and with a tag '__struct__' => Tag too */
    SHAPE_PRESENT, /* the only field, unless it could be read as nil; see layout/bare_options.c */
} ShapeKind;

typedef struct {
    ShapeKind kind;
    Name tag;
} Shape;

struct Constructor {
    Name name; /* as the dump spells it */
    Location at;
    size_t arity;
    Shape shape;
    Names keys;            /* of a map: an atom for each field */
    TypeDecl *type;        /* NULL for a raw Erlang atom, tuple or list cell */
    size_t index;          /* its position in the type */
    Types fields;          /* empty unless the type is declared */
    Constructor *original; /* if this is a copy, made by Include or a module alias */
    Constructors alike;    /* it may be a copy of these, which have other terms */
    Constructor *rival;    /* one of another type that has its term, but means something else */
    bool mentioned;        /* built or matched somewhere */
    bool renumbered;       /* undeclared, and Coq may have given it its number after a clash */
    bool ambiguous;        /* directives gave its name to constructors of several types */
    bool directed;         /* a directive chose its term, so no style changes it */
};

/* The builtin types that the translator treats specially; see prelude/types.sexp. */
typedef enum {
    NATIVE_NONE,
    NATIVE_NAT,
    NATIVE_POSITIVE,
    NATIVE_N,
    NATIVE_Z,
    NATIVE_ASCII,
    NATIVE_BYTE,
    NATIVE_STRING,
    NATIVE_INT63,
    NATIVE_FLOAT,
    NATIVE_BINARY,
    NATIVE_PROCESS,
} Native;

typedef enum {
    DECL_DATA,     /* constructors */
    DECL_ALIAS,    /* alias */
    DECL_ABSTRACT, /* nothing is known */
    DECL_MATCHED,  /* undeclared; constructors are those of a match */
    DECL_BUILT,    /* undeclared and never matched; stands for the type of one constructor */
} DeclKind;

typedef enum { LAZINESS_UNKNOWN, LAZINESS_STRICT, LAZINESS_LAZY } Laziness;

struct TypeDecl {
    DeclKind kind;
    Name name; /* as the dump spells it; after linking, Coq's name within its file */
    Location at;
    Name key; /* as other dumps spell it */
    Unit *unit;
    size_t order; /* in the linked program */
    size_t param_count;
    Constructors constructors;
    Type *alias;
    Names field_names; /* of a record, if a `fields` form gave them */
    bool is_record;    /* a `record` form says so */
    Native native;
    Laziness laziness;
    TypeDecl *original; /* if this is a copy */
    TypeDecl *same;     /* the first of the types that a `same` form lists with this one, if any */
    bool copies_listed; /* no other such type is a copy of it, unless a `same` form says so */
    bool builtin;       /* from the prelude */
    bool mentioned;     /* by a dump */
    bool matched_by_directive; /* in a Scheme dump */
    bool by_name;              /* a builtin that holds the undeclared types named like it */
    bool custom;               /* a directive chose its tags */
    bool cast;             /* its values pass through a cast, where inference loses sight of them */
    bool has_integers;     /* some of its values may be kept as integers; see integers/integers.h */
    bool is_private;       /* Erlang never sees or makes its terms, so passes may change them */
    bool is_result;        /* private, and only ever returned to a caller that takes it apart */
    TypeDecls alike;       /* it may be a copy of these; see types/lookalikes.c */
    bool lazy_by_likeness; /* only because one of those is, which Erlang must not see */
};

Type *type_new(TypeKind kind);
Type *type_arrow(Type *parameter, Type *result);
/* Replaces variable i by args[i]. */
Type *type_substitute(Type *type, Types args);
/* Sees through aliases and unboxed singletons at the top, and copies of a declaration. */
Type *type_expand(Type *type);
/* Splits A -> B -> R into its parameters and R, through aliases. */
Type *type_uncurry(Type *type, Types *parameters);
/* What two types have in common: where they differ, the result is unknown. */
Type *type_common(Type *a, Type *b);
/* Equal for equal types. NULL for a huge one, which only nested data types give rise to. */
Name type_key(const Type *type);
/* The same, but it sees through aliases and copies at any depth, unless that makes the type huge.
 */
Name type_expanded_key(Type *type);
/* 'a, 'b... */
Name type_variable_name(size_t index);
/* The A of `Process A`; NULL for any other type. */
Type *type_process_result(Type *type);
/* The A of an `option A` whose Some is bare; NULL for any other type. It expands no alias. */
Type *type_bare_content(const Type *type);
bool type_has_variable(const Type *type);
/* The type, its arguments, and the types in the declarations that those lead to. */
Types type_parts(Type *whole);

/* Whether some type passes the test in the declaration's fields, or in those that they lead to. */
bool decl_mentions(const TypeDecl *decl, bool (*test)(const Type *, const TypeDecl *decl));
/* Whether it recurs at ever larger arguments, as `t A` does in a field `t (A * A)`. */
bool decl_is_nested(TypeDecl *decl);
TypeDecl *decl_original(TypeDecl *decl);
/* Without the % of a builtin. */
const char *decl_plain_name(const TypeDecl *decl);
/* With its file, if the dump has kept that. */
Name decl_full_name(const TypeDecl *decl);
/* Its field names, with a number after each that an earlier field has taken. */
Names decl_field_keys(const TypeDecl *decl);
bool decl_is_lazy(TypeDecl *decl);
bool native_is_integer(Native native);
/* NATIVE_NONE unless the type is a builtin one, perhaps through aliases. */
Native type_native(Type *type);

Constructor *constructor_raw(ShapeKind kind, Name tag, size_t arity);
/* A raw one. The tag may be NULL. */
Constructor *constructor_of_map(Name tag, Names keys);
/* Adds a tagged constructor to a type that a pass makes up. */
Constructor *decl_add_constructor(TypeDecl *decl, Name tag, size_t arity);
Constructor *constructor_original(Constructor *constructor);
/* Equal for those that build the same Erlang terms. */
Name constructor_key(const Constructor *constructor);
/* A constructor is the same only as itself, but raw ones are the same if their terms are. */
bool constructor_same(const Constructor *a, const Constructor *b);
bool constructor_same_term(const Constructor *a, const Constructor *b);
/* Whether one term can be read as both, as {ok, X} can as a tagged value and as a pair. */
bool constructor_terms_overlap(const Constructor *a, const Constructor *b);
bool constructor_is_list(const Constructor *constructor);
/* False for NULL. */
bool constructor_is_private(const Constructor *constructor);
/* Whether the field at this position is declared to have the constructor's own type. */
bool constructor_recurs_at(const Constructor *constructor, size_t position);
