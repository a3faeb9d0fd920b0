/* Where Erlang's raw terms meet constructors, which are otherwise the same only as themselves.
 *
 * Lists and booleans are Erlang's own, and primitives take and give them. So the constructors of
 * every type that is laid out as one of those become the raw ones: from then on, the result of `++`
 * on strings can be matched as a list, and that of `<` is a bool.
 *
 * An S-expression dump can also write any tuple or atom, and then mean a constructor that has this
 * term. Such a value passes through a view, as if it had been to Erlang and back. */
#include "miniml/elaborate/passes.h"
#include "miniml/ir/primitive.h"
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

/* The atoms that stand for floats are no constructors. */
static bool needs_view(const Constructor *constructor) {
    return constructor && !constructor->type && !is_erlangs_own(constructor) &&
           !(constructor->shape.tag &&
             is_one_of(" nan infinity neg_infinity ", constructor->shape.tag));
}

static Expr *view(Expr *e, void *unused) {
    if (e->kind == EXPR_CONSTRUCT)
        EACH (arg, e->args)
            e->args.items[arg_index] = view(arg, unused);
    else
        expr_map_children(e, view, unused);
    bool raw_match = false;
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            raw_match |= needs_view(branch->constructor);
    if (raw_match)
        e->match.subject = expr_view(e->match.subject);
    if (e->literal_size && e->kind == EXPR_CONSTRUCT) /* it may have ceased to be a literal */
        e = expr_construct(e->constructor, e->args);
    return e->kind == EXPR_CONSTRUCT && needs_view(e->constructor) ? expr_view(e) : e;
}

void view_raw_terms(Program *program) {
    EACH (def, program->defs)
        if (!def->builtin)
            def->body = view(def->body, NULL);
}
