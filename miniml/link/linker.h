/* The state that the parts of the linker share. */
#pragma once

#include "miniml/link/directive.h"
#include "miniml/link/link.h"

/* A definition, a type or a constructor, as one dump declares it. */
typedef struct {
    Name key; /* how other files would spell it, if it had no directive */
    const Unit *unit;
    union {
        Def *def;
        TypeDecl *decl;
        Constructor *constructor;
    };
} Entry;
typedef VECTOR(Entry) Entries;

/* A directive's text is the same in every file and need not be unique; other names are qualified
 * outside their own file. So a name may fit several entries. */
typedef struct {
    SIDE_TABLE(char, Entries) by_key, by_name;
    Table texts;  /* the bare names that are known to be some directive's text */
    Table proved; /* the keys that are mentioned, which shows that they have no directive */
} Namespace;

typedef struct Linker {
    Program *program;
    Units units;
    Unit *prelude;
    Table units_by_qualifier;
    Namespace defs, types, constructors; /* a constructor's name ends in /arity */
    Table constructor_arities;           /* bare name to some constructor, for diagnostics */
    Table structures;                    /* a type to a name that is equal for equal ones */
    SIDE_TABLE(Unit, Table) numbers;     /* see undeclared.c */
    Defs exportable;
    SIDE_TABLE(Def, Spelling) spellings;
    Table chosen;     /* the pairs of namesakes that link_global has checked */
    Table reached;    /* definitions */
    Table by_name;    /* the definitions whose arguments link_inline_choices delays */
    Name shared_type; /* a directive's text that different types have, if any */
} Linker;

/* units.c */
/* A linker that knows the names of these dumps and of the prelude, and which are mentioned. */
Linker *link_open(Units units);
Name namespace_key(const Unit *unit, Name name);
void namespace_add(Namespace *space, Name name, Entry entry);
/* All that a mention of this name in this unit may mean, in the order of declaration. */
Entries namespace_find(Namespace *space, const Unit *unit, Name name);
Name constructor_label(const Constructor *constructor);
/* NULL if no dump declares it. */
Constructor *find_constructor(Linker *linker, const Unit *unit, const Constructor *stub);
/* Stops if a name that cannot be found lives in a per-file dump that was not given. */
void link_require_unit(Linker *linker, const Unit *user, Name name, Location at);

/* link_types.c */
void link_add_type(Linker *linker, TypeDecl *decl);
void link_declare_types(Linker *linker);
Type *link_type(Linker *linker, const Unit *unit, Type *type);
Constructor *link_constructor(Linker *linker, const Unit *unit, Constructor *stub, Location at);
void link_finish_types(Linker *linker, Annotations annotations);

/* undeclared.c */
Constructor *undeclared_constructor(Linker *linker, const Unit *unit, Constructor *stub);
/* Groups the undeclared constructors of a match into a type. */
void undeclared_match(Linker *linker, Branches branches);
void undeclared_check_directives(Linker *linker);

/* link.c */
/* The definition that a name stands for, added to the program to be resolved in its turn; NULL if
 * there is none. */
Def *link_global(Linker *linker, const Unit *unit, Name name);
Def *link_reach(Linker *linker, Def *def);
noreturn void link_refuse_directive(const Def *def);

/* resolve.c: replaces the stubs in a definition's body by what they name. */
void link_resolve_body(Linker *linker, Def *def);

/* primitive_files.c: the base name of the unit's source; NULL if it is known not to be Coq's own.
 */
Name file_of_coq(const Linker *linker, const Unit *unit);
/* The builtin that this axiom would be, as `%PrimInt63.add`; NULL if the unit is
 * not one of the files in which Coq declares its primitives. */
Name primitive_builtin_name(const Linker *linker, const Unit *unit, Name axiom);

/* choices.c */
void link_inline_choices(Linker *linker);

/* annotations.c */
void link_annotate(Linker *linker, Annotations from_command_line);

/* shapes.c */
void shapes_of_builtin(TypeDecl *decl);
void shapes_of_declared(const Linker *linker, TypeDecl *decl);
/* Returns whether a directive chose the shape. */
bool shape_of_constructor(const Unit *unit, Constructor *constructor);
void shapes_of_undeclared_lists(TypeDecls types);

/* exports.c */
void link_choose_exports(Linker *linker, Names wanted);
