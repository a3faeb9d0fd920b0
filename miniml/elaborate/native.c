/* Replaces the constructors of native numbers and binaries, which do not exist at run time, by
 * arithmetic and tests. A match on one becomes a *view* of the Erlang term:
 *
 *     S n   becomes   n + 1        match n with O -> a | S p -> b
 *                                  becomes   match n with 0 -> a | _ -> let p = n - 1 in b
 *
 * Literals become integers. Each view checks its operand, and `checks` removes that again wherever
 * the operand cannot have come from Erlang. */
#include "miniml/analyse/usage.h"
#include "miniml/elaborate/literal_match.h"
#include "miniml/elaborate/native_test.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

/* The positions of constructors, as in prelude/types.sexp. */
enum { X_ONE, X_ZERO, X_HIGH };
enum { ZERO, POSITIVE, NEGATIVE };

typedef struct {
    Program *program;
    Table tried; /* see recover_literal_match */
} Expander;

static Native native_of(const Constructor *constructor) {
    return constructor && constructor->type ? constructor->type->native : NATIVE_NONE;
}

static Expr *character(size_t code) {
    Expr *e = expr_number((long)code);
    e->is_character = true;
    return e;
}

static Expr *arithmetic(PrimitiveId id, Expr *a, Expr *b) {
    Expr *call = PRIMITIVE(id, a, b), *folded = primitive_fold(call->primitive, call->args);
    return folded ? folded : call;
}

static Expr *expand(Expr *e, void *context);

static Expr *expand_operand(Expander *x, Native native, Expr *e) {
    e = expand(e, x);
    return e->literal_size ? e : expr_checked(native, e);
}

static bool is_link(const Expr *e, Native native) {
    return e->kind == EXPR_CONSTRUCT && native_of(e->constructor) == native && e->args.count;
}

static Expr *build_nat(Expander *x, Expr *e) {
    long count = 0;
    for (; is_link(e, NATIVE_NAT); e = e->args.items[0])
        count++;
    return count ? arithmetic(PRIM_ADD, expand_operand(x, NATIVE_NAT, e), expr_number(count))
                 : expr_number(0);
}

static Expr *build_positive(Expander *x, Expr *e) {
    mpz_t bits;
    mpz_init(bits);
    size_t count = 0;
    for (; is_link(e, NATIVE_POSITIVE); e = e->args.items[0], count++)
        if (e->constructor->index == X_ONE)
            mpz_setbit(bits, count);
    bool complete = e->kind == EXPR_CONSTRUCT && native_of(e->constructor) == NATIVE_POSITIVE;
    if (complete)
        mpz_setbit(bits, count);
    Expr *low = expr_integer(bits);
    mpz_clear(bits);
    if (complete)
        return low;
    return PRIMITIVE(
        PRIM_ADD,
        PRIMITIVE(PRIM_SHIFT_LEFT, expand_operand(x, NATIVE_POSITIVE, e), expr_number((long)count)),
        low);
}

static Expr *negate(Expr *e) {
    if (e->kind != EXPR_INTEGER)
        return PRIMITIVE(PRIM_SUB, expr_number(0), e);
    mpz_t negated;
    return expr_integer(mpz_roinit_n(negated, mpz_limbs_read(e->integer),
                                     -mpz_sgn(e->integer) * (mp_size_t)mpz_size(e->integer)));
}

static Constructor *truth(Expander *x, bool value) {
    return constructor_original(program_builtin(x->program, "%bool")->constructors.items[!value]);
}

static Expr *build_ascii(Expander *x, Exprs bits) {
    Expr *sum = expr_number(0);
    EACH (bit, bits) {
        Branches branches = {0};
        PUSH(branches, branch_new(truth(x, true), (Vars){0}, expr_number(1L << bit_index)));
        PUSH(branches, branch_new(truth(x, false), (Vars){0}, expr_number(0)));
        Branch *known = bit->literal_size ? branch_taken(branches, bit) : NULL;
        sum = arithmetic(PRIM_OR, sum, known ? known->body : expr_match(bit, branches));
    }
    sum->is_character = true;
    return sum;
}

static Expr *build(Expander *x, Expr *e) {
    Native native = native_of(e->constructor);
    size_t index = e->constructor->index;
    if (native == NATIVE_NAT)
        return build_nat(x, e);
    if (native == NATIVE_POSITIVE)
        return build_positive(x, e);
    if (native == NATIVE_N || native == NATIVE_Z) {
        Expr *size =
            index == ZERO ? expr_number(0) : expand_operand(x, NATIVE_POSITIVE, e->args.items[0]);
        return index == NEGATIVE ? negate(size) : size;
    }
    expr_map_children(e, expand, x);
    switch (native) {
    case NATIVE_ASCII: return build_ascii(x, e->args);
    case NATIVE_BYTE: return character(index);
    case NATIVE_BINARY: return call_helper(x->program, "binary_of_list", e->args);
    default: return expr_construct(e->constructor, e->args);
    }
}

typedef struct {
    Expander *x;
    Expr *subject;
    Branches branches;
    Var *fallback; /* runs the default branch, which several constructors may reach */
} View;

/* What the match does for the constructor at this position, whose field would be `field`. */
static Expr *arm(View *view, size_t index, Expr *field) {
    EACH (branch, view->branches)
        if (branch->constructor && branch->constructor->index == index &&
            branch->fields.count == (field != NULL))
            return field ? expr_let(branch->fields.items[0], field, branch->body) : branch->body;
    return view->fallback ? expr_apply(expr_var(view->fallback), EXPRS(expr_erased()))
                          : expr_fail(FAIL_BAD_VALUE, NULL);
}

static Expr *view_number(View *view, Native native) {
    Expr *n = view->subject, *rest;
    if (native == NATIVE_POSITIVE) {
        rest = expr_if_literal(PRIMITIVE(PRIM_AND, n, expr_number(1)), expr_number(0),
                               arm(view, X_ZERO, PRIMITIVE(PRIM_SHIFT_RIGHT, n, expr_number(1))),
                               arm(view, X_ONE, PRIMITIVE(PRIM_SHIFT_RIGHT, n, expr_number(1))));
        return expr_if_literal(n, expr_number(1), arm(view, X_HIGH, NULL), rest);
    }
    rest = arm(view, POSITIVE, native == NATIVE_NAT ? PRIMITIVE(PRIM_SUB, n, expr_number(1)) : n);
    if (native == NATIVE_Z)
        rest =
            expr_if(PRIMITIVE(PRIM_LESS, expr_number(0), n), rest, arm(view, NEGATIVE, negate(n)));
    return expr_if_literal(n, expr_number(0), arm(view, ZERO, NULL), rest);
}

static Expr *view_ascii(View *view) {
    Branch *branch = view->branches.items[0];
    Expr *body = branch->body;
    EACH_REVERSED (bit, branch->fields) {
        Expr *value =
            expr_if_literal(PRIMITIVE(PRIM_AND, view->subject, expr_number(1L << bit_index)),
                            expr_number(0), expr_construct(truth(view->x, false), (Exprs){0}),
                            expr_construct(truth(view->x, true), (Exprs){0}));
        body = expr_let(bit, value, body);
    }
    return body;
}

static Expr *view_match(View *view, Native native) {
    Branch *last = LAST(view->branches);
    switch (native) {
    case NATIVE_ASCII: return view_ascii(view);
    case NATIVE_BINARY: return arm(view, 0, call_erlang("binary_to_list", EXPRS(view->subject)));
    case NATIVE_BYTE:
        EACH (branch, view->branches)
            if (branch->constructor)
                *branch = (Branch){.literal = character(branch->constructor->index),
                                   .body = branch->body};
        /* fall through */
    case NATIVE_STRING: return expr_match(view->subject, view->branches);
    default:
        if (!branch_is_default(last))
            return view_number(view, native);
        view->fallback = var_new(name_of("otherwise"));
        return expr_let(view->fallback, expr_lambda(vars_new("_", 1), last->body),
                        view_number(view, native));
    }
}

static Expr *expand_match(Expander *x, Expr *e, Native native) {
    if (e->match.subject->kind != EXPR_VAR) {
        Var *subject = var_new(name_of(native == NATIVE_STRING ? "text" : "n"));
        Expr *value = expand(e->match.subject, x);
        e->match.subject = expr_var(subject);
        return expr_let(subject, value, expand_match(x, e, native));
    }
    Expr *literals = recover_literal_match(e, &x->tried);
    View view = {x, e->match.subject, (literals ? literals : e)->match.branches, NULL};
    Block block = {0};
    if (native_has_test(native))
        view.subject = block_bind(&block, var_new(view.subject->var->name),
                                  expr_checked(native, view.subject));
    EACH (branch, view.branches) {
        branch->literal = branch->literal ? expand(branch->literal, x) : NULL;
        branch->body = expand(branch->body, x);
    }
    return block_finish(&block, literals ? expr_match(view.subject, view.branches)
                                         : view_match(&view, native));
}

static Expr *expand(Expr *e, void *context) {
    if (e->kind == EXPR_CONSTRUCT && !e->literal_size)
        return build(context, e);
    if (e->kind != EXPR_MATCH)
        return expr_map_children(e, expand, context);
    Constructor *first = e->match.branches.items[0]->constructor;
    EACH (branch, e->match.branches)
        if ((native_of(first) || native_of(branch->constructor)) && !branch_is_default(branch) &&
            (!first || !branch->constructor || branch->constructor->type != first->type))
            diag_error(e->at,
                       "this match mixes the constructors of a native type with other patterns");
    return native_of(first) ? expand_match(context, e, native_of(first))
                            : expr_map_children(e, expand, context);
}

void expand_natives(Program *program) {
    EACH (def, program->defs) {
        count_uses(def->body);
        def->body = expand(def->body, &(Expander){.program = program});
    }
    program_order(program);
}
