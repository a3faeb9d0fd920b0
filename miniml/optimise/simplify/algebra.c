#include "miniml/optimise/simplify/algebra.h"

#include "miniml/analyse/range.h"
#include "miniml/ir/primitive.h"

enum { LONGEST_UNROLLED_APPEND = 8, DEEPEST_UNMASKING = 3 };

static bool is_number(const Expr *e, long value) {
    return e->kind == EXPR_INTEGER && mpz_cmp_si(e->integer, value) == 0;
}

/* The k for which e + addend is 2^k, or -1. */
static long exponent_of(const Expr *e, int addend) {
    if (e->kind != EXPR_INTEGER || mpz_sgn(e->integer) <= 0)
        return -1;
    size_t bits = mpz_sizeinbase(e->integer, 2);
    return mpz_popcount(e->integer) == (addend ? bits : 1) ? (long)bits - !addend : -1;
}

static Expr *ones(long count) {
    return PRIMITIVE(PRIM_SUB, PRIMITIVE(PRIM_SHIFT_LEFT, expr_number(1), expr_number(count)),
                     expr_number(1));
}

Expr *algebra_split_offset(Expr *atom, int64_t *offset) {
    Expr *value = known_value(atom);
    bool adds = expr_is_primitive(value, PRIM_ADD);
    *offset = 0;
    if ((!adds && !expr_is_primitive(value, PRIM_SUB)) ||
        !expr_is_small(value->args.items[1], offset))
        return atom;
    *offset = adds ? *offset : -*offset;
    return value->args.items[0];
}

static Expr *rewrite_sum(PrimitiveId id, Expr *a, Expr *b) {
    int64_t amount, earlier;
    if (!expr_is_small(b, &amount))
        return NULL;
    Expr *base = algebra_split_offset(a, &earlier);
    int64_t total = earlier + (id == PRIM_ADD ? amount : -amount);
    if (!total)
        return base;
    return base == a ? NULL
                     : PRIMITIVE(total > 0 ? PRIM_ADD : PRIM_SUB, base,
                                 expr_number(total > 0 ? total : -total));
}

static Expr *rewrite_division(PrimitiveId id, Expr *a, Expr *b) {
    Range dividend = range_of(a), divisor = range_of(b);
    bool divides = id == PRIM_DIV || id == PRIM_FLOOR_DIV,
         floors = id == PRIM_FLOOR_DIV || id == PRIM_MOD;
    long exponent = exponent_of(b, 0);
    if (dividend.low >= 0 && dividend.high < divisor.low)
        return divides ? expr_number(0) : a;
    if (exponent >= 0 && exponent < 4096 && (floors || dividend.low >= 0))
        return divides ? PRIMITIVE(PRIM_SHIFT_RIGHT, a, expr_number(exponent))
                       : PRIMITIVE(PRIM_AND, a, ones(exponent));
    return floors && dividend.low >= 0 && divisor.low >= 0
               ? PRIMITIVE(divides ? PRIM_DIV : PRIM_REM, a, b)
               : NULL;
}

/* The same in its lowest bits, without the masks of bignum size that only the higher bits feel. */
static Expr *without_masks(const Facts *facts, Expr *atom, long bits, size_t depth) {
    Expr *value = facts_operation(facts, atom);
    if (value->kind != EXPR_PRIMITIVE || !depth)
        return atom;
    PrimitiveId id = value->primitive->id;
    long mask_bits = id == PRIM_AND ? exponent_of(value->args.items[1], 1) : -1;
    if (mask_bits >= bits && mask_bits > SMALL_INTEGER_BITS)
        return value->args.items[0];
    if (id != PRIM_ADD && id != PRIM_SUB && id != PRIM_OR && id != PRIM_XOR)
        return atom;
    Expr *a = without_masks(facts, value->args.items[0], bits, depth - 1),
         *b = without_masks(facts, value->args.items[1], bits, depth - 1);
    return a == value->args.items[0] && b == value->args.items[1] ? atom : PRIMITIVE(id, a, b);
}

/* Masking before a shift, not after it, can keep the value from becoming a bignum. */
static Expr *rewrite_mask(const Facts *facts, Expr *a, Expr *b) {
    long bits = exponent_of(b, 1);
    Expr *value = known_value(a);
    int64_t shift;
    if (is_number(b, 0))
        return b;
    if (bits < 0)
        return NULL;
    if (range_within(range_of(a), 0, bits < 63 ? (INT64_C(1) << bits) - 1 : INT64_MAX - 1))
        return a;
    Expr *unmasked = without_masks(facts, a, bits, DEEPEST_UNMASKING);
    if (unmasked != a)
        return PRIMITIVE(PRIM_AND, unmasked, b);
    if (expr_is_primitive(value, PRIM_SHIFT_LEFT) && expr_is_small(value->args.items[1], &shift) &&
        shift > 0 && shift < bits && bits < 4096 &&
        !range_within(range_of(a), 0, LARGEST_SMALL_INTEGER))
        return PRIMITIVE(PRIM_SHIFT_LEFT,
                         PRIMITIVE(PRIM_AND, value->args.items[0], ones(bits - shift)),
                         expr_number(shift));
    return NULL;
}

static Expr *rewrite_comparison(PrimitiveId id, Expr *a, Expr *b) {
    Range left = range_of(a), right = range_of(b);
    if (a->kind == EXPR_VAR && expr_is_var(b, a->var))
        return expr_boolean(id != PRIM_LESS);
    if (left.high < right.low || right.high < left.low)
        return expr_boolean(id != PRIM_EQUAL && left.high < right.low);
    if (id == PRIM_LESS_EQUAL && left.high == right.low)
        return expr_boolean(true);
    return id == PRIM_LESS && left.low == right.high ? expr_boolean(false) : NULL;
}

/* A list whose cells are all in sight is consed on directly. */
static Expr *rewrite_append(Expr *front, Expr *back) {
    if (expr_has_shape(known_value(back), SHAPE_NIL))
        return front;
    Exprs cells = {0};
    for (front = known_value(front);
         expr_has_shape(front, SHAPE_CONS) && cells.count < LONGEST_UNROLLED_APPEND;
         front = known_value(front->args.items[1]))
        PUSH(cells, front);
    if (!expr_has_shape(front, SHAPE_NIL))
        return NULL;
    EACH_REVERSED (cell, cells)
        back = expr_construct(cell->constructor, EXPRS(cell->args.items[0], back));
    return back;
}

static Expr *rewrite_element(Expr *position, Expr *tuple) {
    int64_t index;
    tuple = known_value(tuple);
    bool inside = expr_has_shape(tuple, SHAPE_TUPLE) && expr_is_small(position, &index) &&
                  index >= 1 && index <= tuple->args.count;
    return inside ? tuple->args.items[index - 1] : NULL;
}

static bool is_sure_to_pass(Expr *check) {
    Native native = check_native(check);
    Range known = range_of(check->args.items[0]), wanted = native_range(native);
    return known.is_integer && wanted.is_integer &&
           range_within(known, wanted.low, wanted.high - (native == NATIVE_INT63));
}

Expr *algebra_rewrite(const Facts *facts, Expr *e) {
    PrimitiveId id = e->primitive->id;
    Expr *folded = primitive_fold(e->primitive, e->args);
    if (folded || id == PRIM_FOREIGN)
        return folded;
    Expr *a = e->args.items[0], *b = LAST(e->args);
    bool commutes =
        id == PRIM_ADD || id == PRIM_MUL || id == PRIM_EQUAL || (id >= PRIM_AND && id <= PRIM_XOR);
    if (commutes && a->literal_size && !b->literal_size)
        return PRIMITIVE(id, b, a);
    switch (id) {
    case PRIM_ADD:
    case PRIM_SUB: return rewrite_sum(id, a, b);
    case PRIM_MUL: return is_number(b, 1) ? a : is_number(b, 0) ? b : NULL;
    case PRIM_DIV:
    case PRIM_REM:
    case PRIM_FLOOR_DIV:
    case PRIM_MOD: return rewrite_division(id, a, b);
    case PRIM_AND: return rewrite_mask(facts, a, b);
    case PRIM_OR:
    case PRIM_XOR:
    case PRIM_SHIFT_LEFT:
    case PRIM_SHIFT_RIGHT: return is_number(b, 0) ? a : NULL;
    case PRIM_LESS:
    case PRIM_LESS_EQUAL:
    case PRIM_EQUAL: return rewrite_comparison(id, a, b);
    case PRIM_IS_INTEGER: return range_of(a).is_integer ? expr_boolean(true) : NULL;
    case PRIM_CHECK: return is_sure_to_pass(e) ? a : NULL;
    case PRIM_ELEMENT: return rewrite_element(a, b);
    case PRIM_APPEND: return rewrite_append(a, b);
    default: return NULL;
    }
}
