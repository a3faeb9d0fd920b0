#include "miniml/ir/primitive.h"

#include <string.h>

#include "miniml/ir/walk.h"

/* Larger results are left to run time, where they take no room in the module. */
enum { MOST_FOLDED_BITS = 4096, LONGEST_FOLDED_LIST = 256 };

static bool is_shift(mpz_srcptr n) {
    return mpz_sgn(n) >= 0 && mpz_cmp_ui(n, MOST_FOLDED_BITS) <= 0;
}

static bool compute(PrimitiveId id, mpz_t result, mpz_srcptr a, mpz_srcptr b) {
    if ((id >= PRIM_DIV && id <= PRIM_MOD && mpz_sgn(b) == 0) ||
        ((id == PRIM_SHIFT_LEFT || id == PRIM_SHIFT_RIGHT) && !is_shift(b)))
        return false;
    switch (id) {
    case PRIM_ADD: mpz_add(result, a, b); break;
    case PRIM_SUB: mpz_sub(result, a, b); break;
    case PRIM_MUL: mpz_mul(result, a, b); break;
    case PRIM_DIV: mpz_tdiv_q(result, a, b); break;
    case PRIM_REM: mpz_tdiv_r(result, a, b); break;
    case PRIM_FLOOR_DIV: mpz_fdiv_q(result, a, b); break;
    case PRIM_MOD: mpz_fdiv_r(result, a, b); break;
    case PRIM_AND: mpz_and(result, a, b); break;
    case PRIM_OR: mpz_ior(result, a, b); break;
    case PRIM_XOR: mpz_xor(result, a, b); break;
    case PRIM_NOT: mpz_com(result, a); break;
    case PRIM_SHIFT_LEFT: mpz_mul_2exp(result, a, mpz_get_ui(b)); break;
    case PRIM_SHIFT_RIGHT: mpz_fdiv_q_2exp(result, a, mpz_get_ui(b)); break;
    default: return false;
    }
    return mpz_sizeinbase(result, 2) <= MOST_FOLDED_BITS;
}

static Expr *fold_integer(PrimitiveId id, Exprs operands) {
    Expr *a = operands.items[0], *b = LAST(operands);
    if (a->kind != EXPR_INTEGER || b->kind != EXPR_INTEGER)
        return NULL;
    if (id == PRIM_LESS || id == PRIM_LESS_EQUAL)
        return expr_boolean(mpz_cmp(a->integer, b->integer) < (id == PRIM_LESS_EQUAL));
    mpz_t result;
    mpz_init(result);
    Expr *folded = compute(id, result, a->integer, b->integer) ? expr_integer(result) : NULL;
    mpz_clear(result);
    return folded;
}

static Expr *fold_equal(PrimitiveId id, Exprs operands) {
    (void)id;
    return expr_boolean(expr_equal(operands.items[0], operands.items[1]));
}

static Expr *fold_kind(PrimitiveId id, Exprs operands) {
    ExprKind kind = id == PRIM_IS_INTEGER ? EXPR_INTEGER
                    : id == PRIM_IS_FLOAT ? EXPR_FLOAT
                                          : EXPR_BYTES;
    return expr_boolean(operands.items[0]->kind == kind);
}

static Expr *fold_list(PrimitiveId id, Exprs operands) {
    Exprs cells = {0};
    Expr *list = operands.items[0];
    for (; expr_has_shape(list, SHAPE_CONS) && cells.count < LONGEST_FOLDED_LIST;
         list = list->args.items[1])
        PUSH(cells, list);
    if (!expr_has_shape(list, SHAPE_NIL))
        return NULL;
    if (id == PRIM_LENGTH)
        return expr_number(cells.count);
    list = operands.items[1];
    EACH_REVERSED (cell, cells)
        list = expr_construct(cell->constructor, EXPRS(cell->args.items[0], list));
    return list;
}

Range native_range(Native native) {
    bool is_byte = native == NATIVE_ASCII || native == NATIVE_BYTE;
    if (!native_is_integer(native) || native == NATIVE_Z)
        return (Range){native == NATIVE_Z, INT64_MIN, INT64_MAX};
    return (Range){true, native == NATIVE_POSITIVE, is_byte ? UINT8_MAX : INT64_MAX};
}

static Native native_in(Exprs operands) { return (Native)mpz_get_ui(LAST(operands)->integer); }

Native check_native(const Expr *check) { return native_in(check->args); }

static Expr *fold_check(PrimitiveId id, Exprs operands) {
    (void)id;
    Expr *value = operands.items[0];
    Native native = native_in(operands);
    Range range = native_range(native);
    if (value->kind != EXPR_INTEGER)
        return value->kind == (native == NATIVE_FLOAT ? EXPR_FLOAT : EXPR_BYTES) &&
                       !range.is_integer
                   ? value
                   : NULL;
    bool bounded = range.high != INT64_MAX || native == NATIVE_INT63;
    bool fits = (native == NATIVE_Z || mpz_cmp_si(value->integer, range.low) >= 0) &&
                (!bounded || mpz_cmp_si(value->integer, range.high) <= 0);
    return range.is_integer && fits ? value : NULL;
}

enum { ARITHMETIC = PRIM_CHEAP | PRIM_INTEGER, TEST = PRIM_CHEAP | PRIM_TEST };

static const Primitive table[] = {
    {PRIM_ADD, "%+", 2, ARITHMETIC, "erlang", "+", fold_integer},
    {PRIM_SUB, "%-", 2, ARITHMETIC, "erlang", "-", fold_integer},
    {PRIM_MUL, "%*", 2, PRIM_INTEGER, "erlang", "*", fold_integer},
    {PRIM_DIV, "%div", 2, PRIM_INTEGER, "erlang", "div", fold_integer},
    {PRIM_REM, "%rem", 2, PRIM_INTEGER, "erlang", "rem", fold_integer},
    {PRIM_FLOOR_DIV, "%floor_div", 2, PRIM_INTEGER, NULL, NULL, fold_integer},
    {PRIM_MOD, "%mod", 2, PRIM_INTEGER, NULL, NULL, fold_integer},
    {PRIM_AND, "%band", 2, ARITHMETIC, "erlang", "band", fold_integer},
    {PRIM_OR, "%bor", 2, ARITHMETIC, "erlang", "bor", fold_integer},
    {PRIM_XOR, "%bxor", 2, ARITHMETIC, "erlang", "bxor", fold_integer},
    {PRIM_NOT, "%bnot", 1, ARITHMETIC, "erlang", "bnot", fold_integer},
    {PRIM_SHIFT_LEFT, "%bsl", 2, PRIM_INTEGER, "erlang", "bsl", fold_integer},
    {PRIM_SHIFT_RIGHT, "%bsr", 2, ARITHMETIC, "erlang", "bsr", fold_integer},
    {PRIM_LESS, "%<", 2, TEST, "erlang", "<", fold_integer},
    {PRIM_LESS_EQUAL, "%<=", 2, TEST, "erlang", "=<", fold_integer},
    {PRIM_EQUAL, "%=", 2, TEST, "erlang", "=:=", fold_equal},
    {PRIM_IS_INTEGER, "%is_integer", 1, TEST, "erlang", "is_integer", fold_kind},
    {PRIM_IS_FLOAT, "%is_float", 1, TEST, "erlang", "is_float", fold_kind},
    {PRIM_IS_BINARY, "%is_binary", 1, TEST, "erlang", "is_binary", fold_kind},
    {PRIM_IS_LIST, "%is_list", 1, TEST, "erlang", "is_list", NULL},
    {PRIM_IS_FUNCTION, "%is_function", 1, TEST, "erlang", "is_function", NULL},
    {PRIM_HAS_ARITY, "%has_arity", 2, TEST, "erlang", "is_function", NULL},
    {PRIM_ELEMENT, "%element", 2, PRIM_CHEAP, "erlang", "element", NULL},
    {PRIM_SET_ELEMENT, "%setelement", 3, 0, "erlang", "setelement", NULL},
    {PRIM_TUPLE_SIZE, "%tuple_size", 1, ARITHMETIC, "erlang", "tuple_size", NULL},
    {PRIM_LIST_TO_TUPLE, "%list_to_tuple", 1, 0, "erlang", "list_to_tuple", NULL},
    {PRIM_HEAD, "%hd", 1, PRIM_CHEAP, "erlang", "hd", NULL},
    {PRIM_TAIL, "%tl", 1, PRIM_CHEAP, "erlang", "tl", NULL},
    {PRIM_LENGTH, "%length", 1, PRIM_INTEGER, "erlang", "length", fold_list},
    {PRIM_APPEND, "%++", 2, PRIM_RELINKS, "erlang", "++", fold_list},
    {PRIM_REVERSE, "%reverse", 1, PRIM_RELINKS, "lists", "reverse", NULL},
    {PRIM_REVERSE_ONTO, "%reverse_onto", 2, PRIM_RELINKS, "lists", "reverse", NULL},
    {PRIM_BINARY_APPEND, "%binary_append", 2, 0, NULL, "$binary_append", NULL},
    {PRIM_COLD, "%cold", 1, 0, NULL, NULL, NULL},
    {PRIM_MAP_FIND, "%map_find", 2, PRIM_KEYED, "maps", "find", NULL},
    {PRIM_MAP_PUT, "%map_put", 3, PRIM_KEYED, "maps", "put", NULL},
    {PRIM_MAP_REMOVE, "%map_remove", 2, PRIM_KEYED, "maps", "remove", NULL},
    {PRIM_FLOAT_ADD, "%f+", 2, PRIM_CATCHES, "erlang", "+", NULL},
    {PRIM_FLOAT_SUB, "%f-", 2, PRIM_CATCHES, "erlang", "-", NULL},
    {PRIM_FLOAT_MUL, "%f*", 2, PRIM_CATCHES, "erlang", "*", NULL},
    {PRIM_FLOAT_DIV, "%f/", 2, PRIM_CATCHES, "erlang", "/", NULL},
    {PRIM_CHECK, "%check", 2, PRIM_CHEAP, NULL, NULL, fold_check},
    {PRIM_VIEW, "%view", 1, PRIM_CROSSES, NULL, NULL, NULL},
    {PRIM_OPAQUE, "%opaque", 1, PRIM_RELINKS, NULL, "$opaque", NULL},
    /* It leaves a message in its place if the fun gives nomatch, as erl_eval's receive needs. */
    {PRIM_RECEIVE, "%receive", 2, PRIM_EFFECT | PRIM_CROSSES, "prim_eval", "receive", NULL},
    {PRIM_CELL, "%cell", 1, 0, NULL, "$cell", NULL},
    {PRIM_KNOT, "%knot", 1, 0, NULL, "$knot", NULL},
    {PRIM_MAY_LOOP, "%may_loop", 1, PRIM_EFFECT, NULL, NULL, NULL},
};
_Static_assert(LENGTH(table) == PRIM_FOREIGN, "one row for each primitive, in order");

const Primitive *primitive_get(PrimitiveId id) { return &table[id]; }

const Primitive *primitive_named(const char *name) {
    for (size_t i = 0; i < LENGTH(table); i++)
        if (strcmp(table[i].name, name) == 0 && i != PRIM_CHECK)
            return &table[i];
    return NULL;
}

const Primitive *primitive_foreign(Name module, Name function, size_t arity, unsigned flags) {
    PrimitiveId id = PRIM_FOREIGN; /* a workaround must see every read of a list cell */
    for (const Primitive *p = &table[PRIM_HEAD]; p <= &table[PRIM_TAIL]; p++)
        if (strcmp(module, p->module) == 0 && strcmp(function, p->function) == 0 && arity == 1)
            id = p->id;
    return NEW(Primitive, .id = id, .name = name_format("%s:%s/%zu", module, function, arity),
               .arity = arity, .flags = flags, .module = module, .function = function);
}

Expr *call_erlang(const char *function, Exprs args) {
    return expr_primitive(primitive_foreign(name_of("erlang"), name_of(function), args.count, 0),
                          args);
}

Expr *call_for_effect(const char *module, const char *function, Exprs args) {
    return expr_primitive(primitive_foreign(name_of(module), name_of(function), args.count,
                                            PRIM_EFFECT | PRIM_CROSSES),
                          args);
}

bool is_of_erlang(const Primitive *primitive) {
    return primitive->module && strcmp(primitive->module, "erlang") == 0;
}

Expr *expr_cell(Expr *body) { return PRIMITIVE(PRIM_CELL, expr_lambda(vars_new("_", 1), body)); }

Expr *expr_thunk(Expr *body) {
    static const Primitive thunk = {RUNTIME_HELPER("$thunk", 1), .flags = PRIM_CROSSES};
    return expr_primitive(&thunk, EXPRS(expr_exact_lambda(vars_new("_", 1), body)));
}

Expr *expr_view(Expr *term) {
    return expr_primitive(arena_copy(&table[PRIM_VIEW], sizeof(Primitive)), EXPRS(term));
}

Expr *primitive_fold(const Primitive *primitive, Exprs operands) {
    EACH (operand, operands)
        if (!operand->literal_size)
            return NULL;
    return primitive->fold ? primitive->fold(primitive->id, operands) : NULL;
}

bool expr_is_primitive(const Expr *e, PrimitiveId id) {
    return e && e->kind == EXPR_PRIMITIVE && e->primitive->id == id;
}

typedef struct {
    PrimitiveId id;
    bool found;
} Search;

static void find_primitive(Expr *e, void *context) {
    Search *search = context;
    search->found |= expr_is_primitive(e, search->id);
    if (!search->found)
        expr_visit_children(e, find_primitive, search);
}

bool expr_holds_primitive(Expr *e, PrimitiveId id) {
    Search search = {id, false};
    find_primitive(e, &search);
    return search.found;
}
