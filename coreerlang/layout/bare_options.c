/* Spells out the options of the Elixir style, in which None is nil and `Some x` is x itself.
 *
 * That would make `Some None` nil too, so nil goes into a box: {nil}. A box could then be read as
 * `Some None`, so it is boxed in its turn: {{nil}}. The value decides, not its type, which keeps
 * polymorphic code right. Any tuple of one element counts as a box, so the test takes constant
 * time.
 *
 *     Some x               becomes   match x with nil -> {x} | {_} -> {x} | _ -> x
 *     match s with         becomes   match s with
 *     | None -> a                    | nil -> a
 *     | Some x -> b                  | _ -> let x = (s without its box, if it has one) in b
 *
 * This comes after the last simplification, to which no two constructors have the same term. */
#include "coreerlang/layout/layout.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

typedef SIDE_TABLE(Var, Expr *) Values;
typedef enum { BARE, BOXED, UNDECIDED } Boxing;

static Constructor *box(void) { return constructor_raw(SHAPE_TUPLE, NULL, 1); }

static Branch *on_nil(Expr *body) {
    return branch_new(expr_atom("nil")->constructor, (Vars){0}, body);
}

static Boxing boxing_of(const Values *values, const Expr *e) {
    if (e->kind == EXPR_VAR)
        return SIDE_FIND(*values, e->var) ? boxing_of(values, *SIDE_FIND(*values, e->var))
                                          : UNDECIDED;
    if (expr_has_shape(e, SHAPE_FIELD))
        return boxing_of(values, e->args.items[0]);
    if (e->kind == EXPR_CONSTRUCT)
        return expr_is_tag(e, "nil") || constructor_same(e->constructor, box()) ? BOXED : BARE;
    if (e->kind == EXPR_PRIMITIVE)
        return e->primitive->flags & (PRIM_INTEGER | PRIM_TEST) ? BARE : UNDECIDED;
    return e->kind == EXPR_LAMBDA || expr_is_atom(e) ? BARE : UNDECIDED;
}

/* `yes` and `no` are atoms, or constructors of atoms. */
static Expr *if_needs_box(Expr *value, Expr *yes, Expr *no) {
    return MATCH(value, on_nil(yes), branch_new(box(), vars_new("_", 1), expr_clone(yes)),
                 branch_default(no));
}

static Expr *present(const Values *values, Expr *value) {
    Expr *boxed = expr_tuple(EXPRS(value));
    switch (boxing_of(values, value)) {
    case BARE: return value;
    case BOXED: return boxed;
    default: return if_needs_box(value, boxed, value);
    }
}

/* {3} is no box, since 3 needs none. Left as it is, it fails the checks of any other type. */
static Expr *content(Expr *option) {
    Vars inner = vars_new("inner", 1);
    Expr *opened = expr_var(inner.items[0]);
    return MATCH(option, branch_new(box(), inner, if_needs_box(opened, opened, option)),
                 branch_default(option));
}

/* Only nil gets past the branch for Some. */
static void spell_out_match(Expr *e) {
    Branches all = e->match.branches;
    EACH (branch, all) {
        if (!branch->constructor || branch->constructor->shape.kind != SHAPE_PRESENT)
            continue;
        Branches kept = SLICE(all, 0, branch_index);
        Branch *absent = branch_taken(all, expr_atom("nil"));
        if (!branch_taken(kept, expr_atom("nil")))
            PUSH(kept, on_nil(absent ? absent->body : expr_fail(FAIL_BAD_VALUE, NULL)));
        Var *field = branch->fields.items[0];
        PUSH(kept, branch_default(field->usage.count
                                      ? expr_let(field, content(e->match.subject), branch->body)
                                      : branch->body));
        e->match.branches = kept;
        return;
    }
}

static Expr *spell_out(Expr *e, void *context) {
    Values *values = context;
    if (e->kind == EXPR_LET) {
        e->let.value = spell_out(e->let.value, values);
        *SIDE_AT(*values, e->let.var) = e->let.value;
        e->let.body = spell_out(e->let.body, values);
        return e;
    }
    if (expr_has_shape(e, SHAPE_PRESENT))
        return present(values, spell_out(e->args.items[0], values));
    if (e->kind == EXPR_CONSTRUCT) {
        Exprs args = {0};
        EACH (arg, e->args)
            PUSH(args, spell_out(arg, values));
        return expr_construct(e->constructor, args);
    }
    expr_map_children(e, spell_out, values);
    if (e->kind == EXPR_LAMBDA) /* it must not merge with the f of a `Some f` that it gives */
        e->lambda.exact = true;
    if (e->kind == EXPR_MATCH)
        spell_out_match(e);
    return e;
}

void spell_out_options(Program *program) {
    if (program->style != STYLE_ELIXIR)
        return;
    EACH (def, program->defs) {
        count_uses(def->body);
        def->body = spell_out(def->body, &(Values){0});
    }
}
