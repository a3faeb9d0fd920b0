/* Lists and booleans are Erlang's own, and primitives take and give them. So the constructors of
 * every type that is laid out as one of those become the raw ones: from here on, the result of `++`
 * on strings can be matched as a list, and that of `<` is a bool. */
#include "miniml/elaborate/passes.h"
#include "miniml/ir/walk.h"

static bool is_erlangs_own(const Constructor *constructor) {
    Shape shape = constructor->shape;
    return shape.kind == SHAPE_NIL || shape.kind == SHAPE_CONS ||
           (!constructor->arity && shape.tag && is_one_of(" true false ", shape.tag));
}

static Constructor *raw(Constructor *constructor) {
    if (!constructor || !constructor->type || !is_erlangs_own(constructor))
        return constructor;
    EACH (sibling, constructor->type->constructors)
        if (!is_erlangs_own(constructor_original(sibling)))
            return constructor;
    return constructor_raw(constructor->shape.kind, constructor->shape.tag, constructor->arity);
}

static void make_raw(Expr *e, void *unused) {
    if (e->kind == EXPR_MATCH) {
        EACH (branch, e->match.branches) {
            branch->constructor = raw(branch->constructor);
            if (branch->literal)
                make_raw(branch->literal, unused);
        }
    }
    if (e->kind != EXPR_CONSTRUCT) {
        expr_visit_children(e, make_raw, unused);
        return;
    }
    e->constructor = raw(e->constructor);
    EACH (arg, e->args)
        make_raw(arg, unused);
}

void use_raw_terms(Program *program) {
    EACH (def, program->defs)
        make_raw(def->body, NULL);
}
