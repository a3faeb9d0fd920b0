/* Makes the function for one use of arithmetic. With `a` hybrid and the rest plain, `mul` is
 *
 *     if is_integer a then let y = read b in if is_integer y then write (a * y) else slow a b
 *                     else slow a b
 *
 * where `slow` runs the program's own code. `read` gives up on a long number, and on anything that
 * is no number. So the detour takes bounded time, and look-alike types are safe. */
#include "miniml/elaborate/integers/integers.h"
#include "miniml/elaborate/native_test.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

/* For an operation that may take Coq one step, this much of an operand is read. */
enum { FEW_WORDS = 2, ALL_WORDS = -1 };

/* Their results are no longer than their operands, give or take a bit that does not add up. */
static const char never_longer[] = " div modulo div_eucl quot rem quotrem gcd sqrt sqrtrem opp abs "
                                   "sgn min max log2 size div2 div2_up quot2 land lor lxor ldiff "
                                   "of_N to_N abs_N to_pos pred_N N_of_ascii convert ";

static bool is_plain(Call call, size_t position) { return call.plain >> position & 1; }

static bool gives_plain(Call call) { return is_plain(call, call.arithmetic->operands.count); }

static bool has_sort(Operand operand, Sort sort) {
    return operand.type && operand.type->sort == sort;
}

/* Then it cannot fall back on its own code, which gives a tree. */
static bool must_give_integer(Call call) {
    return has_sort(call.arithmetic->result, SORT_BIG_N) && !gives_plain(call);
}

static Expr *call_originals(Expr *e, void *in) {
    return e->kind == EXPR_GLOBAL ? expr_global(original(in, e->global))
                                  : expr_map_children(e, call_originals, in);
}

Def *original(Integers *in, Def *def) {
    if (!SIDE_FIND(in->bodies, def))
        return def;
    Def *copy = table_get(&in->originals, def);
    if (!copy) {
        table_put(&in->originals, def, copy = arena_copy(def, sizeof *def));
        copy->body = call_originals(expr_clone(*SIDE_FIND(in->bodies, def)), in);
    }
    return copy;
}

static bool is_worth_integers(Call call) {
    const Arithmetic *a = call.arithmetic;
    bool any_plain = false, all_plain = true,
         unbounded = gives_plain(call) && has_sort(a->result, SORT_NAT);
    EACH (operand, a->operands) {
        bool plain = is_plain(call, operand_index);
        if (plain && is_bignum(operand.type))
            return false;
        any_plain |= plain;
        all_plain &= plain;
        unbounded |= plain && has_sort(operand, SORT_NAT);
    }
    if (gives_plain(call) && is_bignum(a->result.type))
        return false;
    return call.costly || must_give_integer(call) ||
           (!unbounded && !(gives_plain(call) && any_plain) && !(a->answer && all_plain));
}

typedef Expr *Finisher(Integers *in, Call call, Expr *atom);

/* Applies `finish` to the number that `value` gives, or to each of the two. */
static Expr *map_results(Integers *in, Call call, Expr *value, Finisher *finish) {
    Constructor *pair = call.arithmetic->pair;
    if (!call.arithmetic->result.type)
        return value;
    Vars parts = vars_new("result", pair ? 2 : 1);
    Expr *first = finish(in, call, expr_var(parts.items[0]));
    if (!pair)
        return expr_let(parts.items[0], value, first);
    Exprs both = EXPRS(first, finish(in, call, expr_var(parts.items[1])));
    return MATCH(value, branch_new(pair, parts, expr_construct(pair, both)));
}

static Expr *vet(Integers *in, Call call, Expr *atom) {
    NumberType *type = call.arithmetic->result.type;
    return gives_plain(call) ? atom : call_hybrid(in, type, "vet", EXPRS(atom, atom));
}

static Expr *deliver(Integers *in, Call call, Expr *atom) {
    NumberType *type = call.arithmetic->result.type;
    if (gives_plain(call))
        return call_hybrid_for(in, type, "write", EXPRS(atom));
    bool from_bignum = call.arithmetic->def->bignum_operation;
    return is_binary_number(type) &&
                   (from_bignum || !is_one_of(never_longer, call.arithmetic->name))
               ? call_hybrid_for(in, type, "bound", EXPRS(atom))
               : atom;
}

static Expr *if_integer(Expr *atom, Expr *yes, Expr *no) {
    return expr_if(PRIMITIVE(PRIM_IS_INTEGER, atom), yes, no);
}

static Expr *own_code(Integers *in, Call call, Vars params) {
    Arithmetic *a = call.arithmetic;
    Exprs args = exprs_of_vars(params);
    if (!a->is_opaque)
        return expr_apply(expr_global(call.own), args);
    Call on_plain = call;
    EACH (operand, a->operands) {
        if (!operand.type || is_plain(call, operand_index))
            continue;
        Expr *arg = args.items[operand_index];
        args.items[operand_index] =
            if_integer(arg, call_hybrid_for(in, operand.type, "write", EXPRS(arg)), arg);
        on_plain.plain |= 1U << operand_index;
    }
    /* A hybrid number that is plain may still be short enough to read. */
    if (on_plain.plain != call.plain && (call.costly || must_give_integer(call)))
        return expr_apply(expr_global(arithmetic_function(in, on_plain)), args);
    if (must_give_integer(call))
        return expr_fail(FAIL_BAD_VALUE, NULL);
    return map_results(in, call, expr_apply(expr_global(original(in, a->def)), args), vet);
}

static Def *define_helper(Integers *in, const Arithmetic *a, Vars params, Expr *body) {
    Def *helper = program_define(in->program, a->def->name, expr_lambda(params, body));
    helper->at = a->def->at;
    return helper;
}

typedef struct {
    Integers *in;
    Call call;
    Vars params;
    Def *slow;
} FastPath;

static Expr *fall_back(FastPath *f) {
    if (!f->slow) {
        Vars params = vars_new("arg", f->params.count);
        f->slow = define_helper(f->in, f->call.arithmetic, params,
                                PRIMITIVE(PRIM_COLD, own_code(f->in, f->call, params)));
    }
    return expr_apply(expr_global(f->slow), exprs_of_vars(f->params));
}

/* Only the program's own code knows the sign of a BigZ that is zero, or shares a long nat. */
static Expr *check_results(FastPath *f, Expr *value, Expr *rest) {
    const Arithmetic *a = f->call.arithmetic;
    bool is_signed = has_sort(a->result, SORT_BIG_Z);
    if (!is_signed && !(has_sort(a->result, SORT_NAT) && gives_plain(f->call)))
        return rest;
    Vars parts = vars_new("result", a->pair ? 2 : 1);
    EACH (part, parts)
        rest = expr_if(is_signed ? PRIMITIVE(PRIM_EQUAL, expr_var(part), expr_number(0))
                                 : PRIMITIVE(PRIM_LESS, expr_number(MOST_BITS), expr_var(part)),
                       fall_back(f), rest);
    return a->pair ? MATCH(value, branch_new(a->pair, parts, rest))
                   : expr_let(parts.items[0], value, rest);
}

static Expr *compute(FastPath *f, Exprs integers) {
    const Arithmetic *a = f->call.arithmetic;
    Exprs args = {0};
    EACH (position, a->order)
        PUSH(args, integers.items[position]);
    Var *value = var_new(name_of("value"));
    Expr *rest = map_results(f->in, f->call, expr_var(value), deliver);
    Expr *e = expr_let(value, expr_apply(expr_global(a->builtin), args),
                       check_results(f, expr_var(value), rest));
    bool is_shift = a->name == name_of("shiftl") ||
                    (a->name == name_of("shiftr") && has_sort(a->result, SORT_Z));
    bool is_power = is_one_of(" pow pow_pos Zpower_nat ", a->name);
    if (!is_binary_number(a->result.type) || (!is_shift && !is_power))
        return e;
    return expr_if(call_hybrid(f->in, a->result.type, is_shift ? "allows_shift" : "allows_power",
                               exprs_join(args, (Exprs){0})),
                   e, fall_back(f));
}

static Expr *on_integers(Integers *in, Call call, Vars params) {
    FastPath f = {in, call, params, NULL};
    Vars integers = vars_new("integer", params.count);
    Expr *e = compute(&f, exprs_of_vars(integers));
    long words = must_give_integer(call) ? ALL_WORDS : call.costly ? MOST_WORDS : FEW_WORDS;
    EACH_REVERSED (operand, call.arithmetic->operands) {
        Var *integer = integers.items[operand_index];
        Expr *value = expr_var(params.items[operand_index]);
        if (!operand.type)
            value = expr_checked(operand.native, value);
        else if (is_plain(call, operand_index))
            value = call_hybrid_for(in, operand.type, "read", EXPRS(value, expr_number(words)));
        /* Coq may stop at a zero, without a look at the long nat after it. */
        if (call.costly && has_sort(operand, SORT_NAT) && operand_index + 1 < params.count &&
            is_plain(call, operand_index + 1))
            e = expr_if_literal(expr_var(integer), expr_number(0), fall_back(&f), e);
        if (is_plain(call, operand_index) || !is_always_integer(operand.type))
            e = if_integer(expr_var(integer), e, fall_back(&f));
        e = expr_let(integer, value, e);
    }
    return e;
}

bool needs_own_code(Call call) {
    bool can_fail = call.plain || is_binary_number(call.arithmetic->result.type);
    EACH (operand, call.arithmetic->operands)
        can_fail |= !is_always_integer(operand.type);
    return can_fail && !call.arithmetic->is_opaque;
}

Def *arithmetic_function(Integers *in, Call call) {
    Arithmetic *a = call.arithmetic;
    if (a->result.type && a->def == a->result.type->cut && is_plain(call, 0) == gives_plain(call))
        return original(in, a->def);
    bool fast = is_worth_integers(call);
    if (!fast && !a->is_opaque)
        return call.own;
    Name key = name_format("%p %p %u %d", (void *)a, (void *)call.own, call.plain, call.costly);
    if (!table_get(&in->helpers, key)) {
        Vars params = vars_new("arg", a->operands.count);
        Expr *body = fast ? on_integers(in, call, params) : own_code(in, call, params);
        table_put(&in->helpers, key, define_helper(in, a, params, body));
    }
    return table_get(&in->helpers, key);
}
