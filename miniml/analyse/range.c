#include "miniml/analyse/range.h"

#include "miniml/ir/primitive.h"

/* Wide enough for a product. Whatever does not fit a bound again is no bound. */
__extension__ typedef __int128 Wide;
#define FAR ((Wide)INT64_MAX)

static Wide least(Wide a, Wide b) { return a < b ? a : b; }
static Wide most(Wide a, Wide b) { return a > b ? a : b; }
static bool has_low(Range r) { return r.low != INT64_MIN; }
static bool has_high(Range r) { return r.high != INT64_MAX; }
static bool is_bounded(Range r) { return has_low(r) && has_high(r); }

static Range between(Wide low, Wide high) {
    return (Range){true, low <= -FAR ? INT64_MIN : (int64_t)least(low, FAR - 1),
                   high >= FAR ? INT64_MAX : (int64_t)most(high, -FAR + 1)};
}

bool expr_is_small(const Expr *e, int64_t *value) {
    if (e->kind != EXPR_INTEGER || mpz_sizeinbase(e->integer, 2) > 61)
        return false;
    *value = mpz_get_si(e->integer);
    return true;
}

static Range negated(Range r) {
    return between(has_high(r) ? -(Wide)r.high : -FAR, has_low(r) ? -(Wide)r.low : FAR);
}

static Range sum(Range a, Range b) {
    return between(has_low(a) && has_low(b) ? (Wide)a.low + b.low : -FAR,
                   has_high(a) && has_high(b) ? (Wide)a.high + b.high : FAR);
}

static Range product(Range a, Range b) {
    if (!is_bounded(a) || !is_bounded(b))
        return between(a.low >= 0 && b.low >= 0 ? (Wide)a.low * b.low : -FAR, FAR);
    Wide p = (Wide)a.low * b.low, q = (Wide)a.low * b.high, r = (Wide)a.high * b.low,
         s = (Wide)a.high * b.high;
    return between(least(least(p, q), least(r, s)), most(most(p, q), most(r, s)));
}

/* By a divisor of at least `least_divisor`, which is positive, rounding either way. */
static Range quotient(Range a, Wide least_divisor) {
    return between(a.low >= 0   ? 0
                   : has_low(a) ? a.low / least_divisor - 1
                                : -FAR,
                   has_high(a) ? most(a.high, 0) / least_divisor : FAR);
}

static Range remainder_of(Range a, Range b, bool floors) {
    Wide largest = is_bounded(b) ? most(b.high, -(Wide)b.low) - 1 : FAR;
    if (floors && b.low < 0)
        return between(-largest, largest);
    return between(floors || a.low >= 0 ? 0 : -largest,
                   a.low >= 0 ? least(a.high, largest) : largest);
}

/* The least 2^k - 1 that is no smaller. */
static Wide ones_to(Wide high) {
    Wide ones = 0;
    while (ones < high)
        ones = 2 * ones + 1;
    return ones;
}

static Range bitwise(PrimitiveId id, Range a, Range b) {
    if (id == PRIM_AND && a.low >= 0 && b.low >= 0 && b.low == b.high)
        return between(0, least(a.high, ones_to(a.high) & b.high));
    if (id == PRIM_AND && (a.low >= 0 || b.low >= 0))
        return between(0, least(a.low >= 0 ? a.high : FAR, b.low >= 0 ? b.high : FAR));
    if (a.low < 0 || b.low < 0)
        return between(-FAR, FAR);
    return between(0, ones_to(most(a.high, b.high)));
}

static Range of_operation(PrimitiveId id, Range a, Range b) {
    Range any = between(-FAR, FAR), natural = between(0, FAR);
    switch (id) {
    case PRIM_ADD: return sum(a, b);
    case PRIM_SUB: return sum(a, negated(b));
    case PRIM_NOT: return sum(negated(a), between(-1, -1));
    case PRIM_MUL: return product(a, b);
    case PRIM_DIV:
    case PRIM_FLOOR_DIV: return b.low >= 0 ? quotient(a, most(b.low, 1)) : any;
    case PRIM_REM:
    case PRIM_MOD: return remainder_of(a, b, id == PRIM_MOD);
    case PRIM_AND:
    case PRIM_OR:
    case PRIM_XOR: return bitwise(id, a, b);
    case PRIM_SHIFT_LEFT:
        if (b.low >= 0 && b.high >= b.low && b.high < 62)
            return product(a, between((Wide)1 << b.low, (Wide)1 << b.high));
        return a.low >= 0 ? natural : any;
    case PRIM_SHIFT_RIGHT:
        return b.low >= 0 ? quotient(a, (Wide)1 << least(b.low, 64)) : a.low >= 0 ? natural : any;
    case PRIM_LENGTH:
    case PRIM_TUPLE_SIZE: return between(0, (Wide)1 << 48);
    default: return RANGE_ANY;
    }
}

static Range range_union(Range a, Range b) {
    return (Range){a.is_integer && b.is_integer, (int64_t)least(a.low, b.low),
                   (int64_t)most(a.high, b.high)};
}

/* Variables have the ranges of their bindings, whatever the branch may know of them. */
static Range range_of_paths(const Expr *e) {
    Range range = {true, INT64_MAX, INT64_MIN}; /* empty */
    if (e->kind == EXPR_LET)
        return e->let.value->kind == EXPR_LAMBDA ? RANGE_ANY : range_of(e->let.body);
    EACH (branch, e->match.branches)
        if (branch->body->kind != EXPR_FAIL)
            range = range_union(range, range_of(branch->body));
    return range.low <= range.high ? range : RANGE_ANY;
}

Range range_of(const Expr *e) {
    if (e->kind == EXPR_VAR)
        return e->var->range;
    if (e->kind == EXPR_INTEGER) {
        Wide value =
            mpz_fits_slong_p(e->integer) ? mpz_get_si(e->integer) : mpz_sgn(e->integer) * 2 * FAR;
        return between(value, value);
    }
    if (e->kind == EXPR_MATCH || e->kind == EXPR_LET)
        return range_of_paths(e);
    if (expr_is_primitive(e, PRIM_CHECK))
        return native_range(check_native(e));
    if (e->kind != EXPR_PRIMITIVE || !(e->primitive->flags & PRIM_INTEGER))
        return RANGE_ANY;
    PrimitiveId id = e->primitive->id;
    Range a = range_of(e->args.items[0]), b = range_of(LAST(e->args)),
          result = of_operation(id, a, b);
    if (id == PRIM_ADD || id == PRIM_SUB || id == PRIM_MUL) /* these take floats too */
        result.is_integer = a.is_integer && b.is_integer;
    return result;
}

bool range_within(Range range, int64_t low, int64_t high) {
    return range.low >= low && range.high <= high;
}

bool range_is_small(Range range) {
    return range_within(range, -LARGEST_SMALL_INTEGER, LARGEST_SMALL_INTEGER);
}

bool range_excludes(Range range, const Expr *literal) {
    Range own = range_of(literal);
    return own.high < range.low || own.low > range.high;
}

void range_order(Range *a, Range *b, bool strictly) {
    if (has_high(*b) && b->high - (Wide)strictly < a->high)
        a->high = between(-FAR, b->high - (Wide)strictly).high;
    if (has_low(*a) && a->low + (Wide)strictly > b->low)
        b->low = between(a->low + (Wide)strictly, FAR).low;
}
