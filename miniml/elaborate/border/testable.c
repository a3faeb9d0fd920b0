/* Refuses a type of message that no test can check in full. Each declaration is examined once, and
 * its arguments apart, as the tests of type_test.c are made. An argument that the declaration
 * never uses may be any type. */
#include "miniml/elaborate/border/crossing.h"
#include "miniml/types/report.h"
#include "miniml/types/sites.h"

/* What the values of a type do with those of one of its arguments. */
enum { HOLDS = 1, PASSES = 2 /* to or from a function that they hold */ };

static unsigned role_of(Crossing *crossing, Type *type, size_t argument) {
    if (type_is_fun(type))
        return PASSES;
    if (type_is_map(type))
        return HOLDS;
    unsigned **roles = type->decl ? SIDE_FIND(crossing->roles, type->decl) : NULL;
    return roles && argument < type->decl->param_count ? (*roles)[argument] : 0;
}

/* Adds the roles of the variables in a field's type. Returns whether any was new. */
static bool add_roles(Crossing *crossing, TypeDecl *decl, Type *type, unsigned role) {
    type = type_expand(type);
    unsigned *roles = *SIDE_AT(crossing->roles, decl);
    bool is_new =
        type->kind == TYPE_VAR && type->index < decl->param_count && (role & ~roles[type->index]);
    if (is_new)
        roles[type->index] |= role;
    EACH (arg, type->args) {
        unsigned inner = role_of(crossing, type, arg_index);
        if (inner)
            is_new |= add_roles(crossing, decl, arg, (role & inner) | ((role | inner) & PASSES));
    }
    return is_new;
}

static void find_roles(Crossing *crossing) {
    EACH (decl, crossing->program->types)
        *SIDE_AT(crossing->roles, decl) = NEW_ARRAY(unsigned, decl->param_count);
    for (bool changed = true; changed;) {
        changed = false;
        EACH (decl, crossing->program->types)
            EACH (constructor, decl->constructors)
                EACH (field, constructor->fields)
                    changed |= add_roles(crossing, decl, field, HOLDS);
    }
}

typedef struct {
    Crossing *crossing;
    Def *user;
    Type *whole;
} Examiner;

static void refuse(const Examiner *ex, const char *reason) {
    diag_error(ex->user->at, "%s takes messages of the type %s, which cannot be checked: %s",
               diag_quote(ex->user->name), diag_quote(type_text(ex->whole)), reason);
}

static void refuse_as_open(const Examiner *ex) {
    refuse(ex, "it is not fully known there; give a polymorphic function the argument "
               "`{Message A}, declare a type that Coq would put in Prop `: Set`, or else state the "
               "type with `Instance : Known t := known`");
}

/* The variables in the type of a field stand for arguments, which are examined where they are. */
static void examine(const Examiner *ex, Type *type, bool is_field) {
    type = type_expand(type);
    if (type->kind == TYPE_VAR && !is_field)
        refuse_as_open(ex);
    if (type->kind == TYPE_UNKNOWN)
        refuse(ex, "it has a dependent or otherwise unknown part");
    if (type->decl == program_builtin(ex->crossing->program, "%array"))
        refuse(ex, "arrays are opaque");
    EACH (arg, type->args) {
        unsigned role = role_of(ex->crossing, type, arg_index);
        Type *passed = type_is_fun(type) ? type : type_arrow(arg, arg);
        if ((role & PASSES) && !is_field && (type_gaps(passed) & ~GAP_UNKNOWN))
            refuse_as_open(ex);
        if (role & HOLDS)
            examine(ex, arg, is_field);
    }
    if (type_is_fun(type))
        diag_warning(ex->user->at,
                     "%s takes messages that hold a %s, of which only that it is a fun is checked",
                     diag_quote(ex->user->name), diag_quote(type_text(type)));
    else if (type->decl && table_count(&ex->crossing->examined, type->decl) == 1)
        EACH (constructor, type->decl->constructors) {
            EACH (other, constructor_original(constructor)->alike)
                diag_error(ex->user->at,
                           "%s takes messages of the type %s, and the dump does not tell whether "
                           "%s is a copy of %s; use coq2beam, which asks Coq",
                           diag_quote(ex->user->name), diag_quote(type_text(ex->whole)),
                           diag_quote(other->name), diag_quote(constructor->name));
            EACH (field, constructor->fields)
                examine(ex, field, true);
        }
}

void require_testable(Crossing *crossing, Def *user, Type *type) {
    if (!crossing->roles.table.count)
        find_roles(crossing);
    examine(&(Examiner){crossing, user, type}, type, false);
}
