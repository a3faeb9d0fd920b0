/* The state that the parts of the linker share. */
#pragma once

#include "miniml/link/link.h"

/* Things by name. A directive's text is the same in every file; other names are qualified. */
typedef struct {
    Table qualified, bare;
} Namespace;

typedef struct {
    Program *program;
    Units units;
    Unit *prelude;
    Table units_by_qualifier;
    Namespace defs, types, constructors; /* a constructor's name ends in /arity */
    Table constructor_arities;           /* bare name to some constructor, for diagnostics */
    Table ambiguous_types;               /* those whose name a directive gave to another too */
    Defs exportable;
    Table kinds;      /* a definition to the TextKind of its name */
    Table rivals;     /* a definition to a later one that a directive gave the same name */
    uint64_t reached; /* marks definitions */
} Linker;

/* units.c */
void link_add_unit(Linker *linker, Unit *unit);
/* Returns what had this name before, if anything; that one keeps it. */
void *namespace_add(Namespace *space, const Unit *unit, Name name, void *thing);
void *namespace_find(Namespace *space, const Unit *unit, Name name);
/* Stops if a name that cannot be found lives in a per-file dump that was not given. */
void link_require_unit(Linker *linker, const Unit *user, Name name, Location at);

/* link_types.c */
void link_add_type(Linker *linker, TypeDecl *decl);
void link_add_constructor(Linker *linker, const Unit *unit, Constructor *constructor);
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
/* Adds a definition to the program, unless it is there, to be resolved in its turn. */
Def *link_reach(Linker *linker, Def *def);
noreturn void link_refuse_directive(const Def *def);

/* resolve.c: replaces the stubs in a definition's body by what they name. */
void link_resolve_body(Linker *linker, Def *def);

/* annotations.c */
void link_annotate(Linker *linker, Annotations from_command_line);

/* shapes.c */
void shapes_of_builtin(TypeDecl *decl);
void shapes_of_declared(TypeDecl *decl, bool only_dump);
void shape_of_undeclared(const Unit *unit, Constructor *constructor);
void shapes_of_undeclared_lists(TypeDecls types);

/* exports.c */
void link_choose_exports(Linker *linker, Names wanted);
