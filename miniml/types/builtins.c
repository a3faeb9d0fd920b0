/* Refuses a program that gives a builtin values in a form that it cannot work on, as
 * `Extract Inductive nat => "n" ["z" "s"]` would to the Nat.add of ExtrErlang.
 *
 * Other tags do no harm on a type that the prelude only builds and matches: inference finds that
 * the two types are one, and the prelude's code takes the user's tags. But numbers, strings and
 * lists are passed to the VM's own operations, so their terms are fixed. */
#include "miniml/types/copies.h"
#include "miniml/types/passes.h"

static bool has_same_terms(const TypeDecl *a, const TypeDecl *b) {
    if (a->constructors.count != b->constructors.count)
        return false;
    EACH (constructor, a->constructors)
        if (!constructor_same_term(constructor_original(constructor),
                                   constructor_original(b->constructors.items[constructor_index])))
            return false;
    return true;
}

static bool has_lost_tags(const TypeDecl *decl) {
    EACH (constructor, decl->constructors)
        if (decl->custom && !constructor_same_term(constructor, constructor_original(constructor)))
            return true;
    return false;
}

/* A type that has the terms of a builtin one becomes that type, if inference has not seen to it. */
static bool suits_prelude(Program *program, const TypeDecl *decl) {
    if (!decl->constructors.count || LAST(decl->constructors)->shape.kind == SHAPE_CONS)
        return true;
    EACH (builtin, program->types) {
        if (!builtin->builtin) /* the prelude's come first */
            break;
        if (builtin->native || builtin->name == name_of("%list") || !has_same_terms(decl, builtin))
            continue;
        EACH (constructor, decl->constructors)
            merge_constructors(constructor, builtin->constructors.items[constructor_index]);
        return !has_lost_tags(decl);
    }
    return false;
}

static void check_type(Program *program, BuiltinUse use, const Type *type) {
    const TypeDecl *decl = type->decl;
    if (decl && decl->kind == DECL_DATA && !decl->builtin && !suits_prelude(program, decl))
        diag_error(
            use.at,
            "the builtin %s cannot work on the type %s with the tags that it has; remove its "
            "Extract Inductive directive, or do without ExtrErlang, as `coq2beam --plain` does",
            diag_quote(use.name), diag_quote(decl->name));
    EACH (arg, type->args)
        check_type(program, use, arg);
}

void check_builtin_uses(Program *program) {
    EACH (use, program->builtin_uses)
        if (!use.function || use.function->component) /* it is reached */
            check_type(program, use, use.type);
    use_original_constructors(program);
}
