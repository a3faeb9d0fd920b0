/* Spells out what a map's pattern and expression cannot say of a struct.
 *
 * A pattern takes a map with further keys too. Such a map is outside the type, and as the key of an
 * Erlang.Map it would differ from the struct that it passes for. So each match tests the size:
 *
 *     match s with Point x y -> a | _ -> b
 *     becomes   match s with Point x y -> (if map_size s = 3 then a else b) | _ -> b
 *
 * A struct with more fields than the VM has registers for is built and matched in slices. */
#include "coreerlang/layout/layout.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

enum { WIDEST_SLICE = 128 };

static Constructor *slice(const Constructor *whole, size_t from) {
    size_t to = smaller(from + WIDEST_SLICE, whole->arity);
    return constructor_of_map(whole->shape.tag, SLICE(whole->keys, from, to));
}

static Expr *build(const Expr *e, size_t from) {
    Constructor *part = slice(e->constructor, from);
    size_t to = from + part->arity;
    Expr *map = expr_construct(part, SLICE(e->args, from, to));
    const Primitive *merge = primitive_foreign(name_of("maps"), name_of("merge"), 2, 0);
    return to == e->args.count ? map : expr_primitive(merge, EXPRS(map, build(e, to)));
}

/* `otherwise` is small enough to copy. */
static Branch *take_apart(Expr *subject, const Branch *whole, size_t from, Expr *otherwise) {
    Constructor *part = slice(whole->constructor, from);
    size_t to = from + part->arity;
    Expr *body =
        to < whole->fields.count
            ? MATCH(subject, take_apart(subject, whole, to, otherwise),
                    branch_default(expr_clone(otherwise)))
            : expr_if_literal(call_erlang("map_size", EXPRS(subject)), expr_number((long)to + 1),
                              whole->body, expr_clone(otherwise));
    return branch_new(part, SLICE(whole->fields, from, to), body);
}

static bool is_struct(const Constructor *constructor) {
    return constructor && constructor->shape.kind == SHAPE_MAP && constructor->shape.tag;
}

/* The code for a term that no pattern takes, in a form that can be copied. */
static Expr *fallback(Block *block, Branch *last) {
    if (!branch_is_default(last))
        return expr_fail(FAIL_BAD_VALUE, NULL);
    if (!expr_is_atom(last->body) && last->body->kind != EXPR_FAIL && !is_jump(last->body))
        branch_share(block, last)->var->is_join = true;
    return last->body;
}

static Expr *spell_out(Expr *e, void *changed) {
    expr_map_children(e, spell_out, changed);
    if (e->kind == EXPR_CONSTRUCT && is_struct(e->constructor) && !e->literal_size &&
        e->args.count > WIDEST_SLICE) {
        *(bool *)changed = true;
        return build(e, 0);
    }
    if (e->kind != EXPR_MATCH)
        return e;
    Block block = {0};
    EACH (branch, e->match.branches) {
        if (!is_struct(branch->constructor))
            continue;
        *(bool *)changed = true;
        *branch =
            *take_apart(e->match.subject, branch, 0, fallback(&block, LAST(e->match.branches)));
    }
    return block_finish(&block, e);
}

void spell_out_structs(Program *program) {
    if (program->style != STYLE_ELIXIR)
        return;
    EACH (def, program->defs) {
        bool changed = false;
        def->body = spell_out(def->body, &changed);
        def->body = changed ? normalise(def->body) : def->body;
    }
}
