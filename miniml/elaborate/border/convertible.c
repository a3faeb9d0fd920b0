/* Tells from a type whether its values may hold something for convert.c to convert. That depends on
 * the instance, as `option A` shows. A type can lead to exponentially many instances, so those of
 * plain data are not searched. */
#include "miniml/elaborate/border/convertible.h"

#include <string.h>

Type *type_closed(Type *type) { return type_substitute(type, (Types){0}); }

bool type_is_erased(Type *type) { return type_expand(type)->kind == TYPE_ERASED; }

Signature signature_of(Type *type) {
    Signature signature = {0};
    Type *result = type_uncurry(type, &signature.parameters);
    signature.is_process = type_process_result(result);
    signature.result = signature.is_process ? type_process_result(result) : result;
    EACH (parameter, signature.parameters)
        signature.arity += !type_is_erased(parameter);
    return signature;
}

bool is_function(Type *type) {
    return type_expand(type)->kind == TYPE_ARROW || type_process_result(type);
}

bool is_open_ended(Signature signature) {
    Type *result = type_expand(signature.result);
    return result->kind != TYPE_NAMED ||
           (result->decl->kind == DECL_ABSTRACT && !result->decl->builtin);
}

bool is_growing(Instances *instances, Type *type) {
    size_t outer = *SIDE_AT(instances->open, type->decl);
    return !type_key(type) ||
           (outer && outer < strlen(type_key(type)) && decl_is_nested(type->decl));
}

size_t enter_instance(Instances *instances, Type *type, void *made) {
    size_t *open = SIDE_AT(instances->open, type->decl), outer = *open;
    *open = strlen(type_key(type));
    table_put(&instances->by_key, type_key(type), made);
    return outer;
}

bool is_always_wrapped(Signature signature) {
    return signature.is_process || signature.arity < signature.parameters.count ||
           signature.arity > WIDEST_TRACKED;
}

bool needs_wrapping(Crossing *crossing, Signature signature, Direction direction) {
    if (is_always_wrapped(signature))
        return true;
    EACH (parameter, signature.parameters)
        if (holds_convertible(crossing, parameter, direction == INWARD ? OUTWARD : INWARD))
            return true;
    return holds_convertible(crossing, signature.result, direction);
}

/* Whether the type leads to a function that takes a proof, or to a Process. */
static bool mentions_wrapped(Type *type, Table *seen) {
    type = type_expand(type);
    bool found = type_process_result(type) ||
                 (type->kind == TYPE_ARROW && type_is_erased(*type->args.items));
    if (type->meanings.count && table_count(seen, type) == 1) /* an alias may mean itself */
        EACH (meaning, type->meanings)
            found = found || mentions_wrapped(meaning, seen);
    EACH (arg, type->args)
        found = found || mentions_wrapped(arg, seen);
    if (type->decl && table_count(seen, type->decl) == 1)
        EACH (constructor, type->decl->constructors)
            EACH (field, constructor->fields)
                found = found || mentions_wrapped(field, seen);
    return found;
}

static bool parts_hold_convertible(Crossing *crossing, Type *type, Direction direction) {
    if (is_function(type))
        return (direction == OUTWARD &&
                (signature_of(type).arity > 1 || is_open_ended(signature_of(type)))) ||
               needs_wrapping(crossing, signature_of(type), direction);
    type = type_expand(type);
    if (type->meanings.count && mentions_wrapped(type, &(Table){0}))
        diag_error(type->at,
                   "different types have the directive %s, and one of them holds a function that "
                   "cannot cross as it is; give each type its own text, or use coq2beam",
                   diag_quote(LAST(type->meanings)->decl->name));
    if (type->decl == program_builtin(crossing->program, "%array"))
        return holds_convertible(crossing, type->args.items[0], direction);
    if (type->decl == program_builtin(crossing->program, "%map"))
        return holds_convertible(crossing, type->args.items[0], direction) ||
               holds_convertible(crossing, type->args.items[1], direction);
    if (type->kind == TYPE_NAMED && type->decl->lazy_by_likeness)
        diag_error(type->decl->at,
                   "the dump does not tell whether the type %s is a copy of a coinductive one; "
                   "pass `--lazy %s` if it is and `--strict %s` if not, or use coq2beam",
                   diag_quote(type->decl->name), type->decl->name, type->decl->name);
    if (type->kind == TYPE_NAMED)
        EACH (constructor, type->decl->constructors) {
            if (direction == OUTWARD && constructor_original(constructor)->alike.count)
                return true;
            EACH (field, constructor->fields)
                if (holds_convertible(crossing, type_substitute(field, type->args), direction))
                    return true;
        }
    return type->kind == TYPE_VAR;
}

/* Types that mention each other have one answer, which is settled when the search leaves the first
 * of them, as in Tarjan's algorithm for strongly connected components. */
static bool search(Crossing *crossing, Type *type, Direction direction) {
    Instances *seen = &crossing->searched[direction];
    size_t oldest = crossing->oldest_met, own = crossing->oldest_met = crossing->unsettled.count;
    PUSH(crossing->unsettled, NEW(Finding, .position = own));
    size_t outer = enter_instance(seen, type, LAST(crossing->unsettled));
    bool found = parts_hold_convertible(crossing, type, direction);
    *SIDE_AT(seen->open, type->decl) = outer;
    for (; (found || crossing->oldest_met == own) && crossing->unsettled.count > own;
         crossing->unsettled.count--)
        *LAST(crossing->unsettled) = (Finding){.is_settled = true, .found = found};
    crossing->oldest_met = smaller(oldest, crossing->oldest_met);
    return found;
}

/* Whether the type, with any plain data for its variables, leads to more than plain data. */
static bool is_special(Crossing *crossing, Type *type) {
    bool found = type->kind == TYPE_ARROW || type->meanings.count ||
                 (type->decl && *SIDE_AT(crossing->special, decl_original(type->decl)));
    EACH (arg, type->args)
        found = found || is_special(crossing, arg);
    return found;
}

static bool declares_special(Crossing *crossing, TypeDecl *decl) {
    bool found = decl->native == NATIVE_PROCESS || decl->lazy_by_likeness ||
                 (decl->alias && is_special(crossing, decl->alias));
    EACH (constructor, decl->constructors) {
        found = found || constructor_original(constructor)->alike.count;
        EACH (field, constructor->fields)
            found = found || is_special(crossing, field);
    }
    return found;
}

void find_special_types(Crossing *crossing) {
    for (bool changed = true; changed;) {
        changed = false;
        EACH (decl, crossing->program->types)
            if (!*SIDE_AT(crossing->special, decl) && declares_special(crossing, decl))
                changed = *SIDE_AT(crossing->special, decl) = true;
    }
}

bool holds_convertible(Crossing *crossing, Type *type, Direction direction) {
    Instances *seen = &crossing->searched[direction];
    if (type->kind != TYPE_NAMED)
        return parts_hold_convertible(crossing, type, direction);
    if (!is_special(crossing, type) && !type_has_variable(type))
        return false;
    if (is_growing(seen, type))
        EACH (arg, type->args)
            if (is_function(arg) || holds_convertible(crossing, arg, INWARD) ||
                holds_convertible(crossing, arg, OUTWARD))
                return true;
    if (is_growing(seen, type))
        return false;
    Finding *finding = table_get(&seen->by_key, type_key(type));
    if (!finding)
        return search(crossing, type, direction);
    if (!finding->is_settled)
        crossing->oldest_met = smaller(crossing->oldest_met, finding->position);
    return finding->found;
}
