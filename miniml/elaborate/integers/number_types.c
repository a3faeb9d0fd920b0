/* The program's types of numbers, and their constructors on hybrid values. */
#include "miniml/elaborate/integers/integers.h"
#include "miniml/elaborate/native_test.h"
#include "miniml/link/link.h"
#include "miniml/types/passes.h"

static const char *const names[] = {"positive", "N", "Z", "nat", "ascii", "BigN", "BigZ"};

/* A BigN is a word of this many bits under its first constructor, and of twice as many under each
 * next one. The last has a nat that counts further doublings. */
enum { BIG_N_WORD_BITS = 63 };

NumberType *number_type(Integers *in, TypeDecl *decl) {
    NumberType **type = decl ? SIDE_FIND(in->types, decl_original(decl)) : NULL;
    return type ? *type : NULL;
}

NumberType *number_type_of(Integers *in, const Constructor *constructor) {
    return constructor ? number_type(in, constructor->type) : NULL;
}

/* Whether its constructors are all its own, and nothing else passes for them. */
static bool is_self_contained(TypeDecl *decl) {
    EACH (constructor, decl->constructors)
        if (constructor->original || constructor->alike.count || constructor->ambiguous)
            return false;
    return !decl_is_lazy(decl);
}

static NumberType *add_type(Integers *in, Sort sort, TypeDecl *decl) {
    decl->has_integers = true;
    PUSH(in->all_types, NEW(NumberType, .sort = sort, .decl = decl));
    return *SIDE_AT(in->types, decl) = LAST(in->all_types);
}

static void add_renaming(NumberType *type, Constructors builtin, Constructors own) {
    EACH (constructor, builtin) {
        PUSH(type->builtin, constructor_original(constructor));
        PUSH(type->own, constructor_original(own.items[constructor_index]));
    }
}

/* Where a dump declares no fields, the model looks after them. */
static bool has_fields(Integers *in, const TypeDecl *decl, const TypeDecl *builtin, Sort sort) {
    NumberType *positive = in->all_types.count ? in->all_types.items[0] : NULL;
    const TypeDecl *expected = sort != SORT_N && sort != SORT_Z              ? decl
                               : positive && positive->sort == SORT_POSITIVE ? positive->decl
                                                                             : NULL;
    EACH (constructor, decl->constructors)
        EACH (field, constructor->fields)
            if (decl->kind == DECL_DATA && builtin->native != NATIVE_ASCII &&
                type_expand(field)->decl != expected)
                return false;
    return expected;
}

static TypeDecl *prelude_type(Integers *in, const char *name) {
    return table_get(&in->program->builtin_types, name_format("%%%s", name));
}

static void find_stock_types(Integers *in) {
    NumberType all = {0};
    TypeDecl *bits = find_stock_type(in->program, prelude_type(in, "bool"));
    if (bits) {
        add_renaming(&all, in->recogniser.bits, bits->constructors);
        in->recogniser.bits = SLICE(all.own, 0, all.own.count);
    }
    for (Sort sort = SORT_POSITIVE; sort < SORT_BIG_N; sort++) {
        TypeDecl *builtin = prelude_type(in, names[sort]);
        TypeDecl *decl = find_stock_type(in->program, builtin);
        if (!decl || !is_self_contained(decl) || !has_fields(in, decl, builtin, sort))
            continue;
        add_type(in, sort, decl);
        add_renaming(&all, builtin->constructors, decl->constructors);
        EACH (constructor, decl->constructors)
            table_put(&in->recogniser.roles, constructor,
                      builtin->constructors.items[constructor_index]);
    }
    EACH (type, in->all_types) {
        type->builtin = all.builtin;
        type->own = all.own;
    }
}

static bool wraps_big_n(Integers *in, const TypeDecl *decl) {
    EACH (constructor, decl->constructors) {
        NumberType *field = constructor->fields.count == 1
                                ? number_type(in, type_expand(constructor->fields.items[0])->decl)
                                : NULL;
        if (!field || field->sort != SORT_BIG_N)
            return false;
    }
    return decl->constructors.count == 2;
}

/* The bignums are the types that their operations take or give. */
static void find_bignum_types(Integers *in, const Def *operation) {
    Types types = {0};
    Type *result = type_uncurry(operation->type, &types);
    PUSH(types, result);
    EACH (type, types) {
        TypeDecl *decl = type_expand(type)->decl;
        if (!decl || number_type(in, decl) || !is_self_contained(decl))
            continue;
        if (decl->constructors.count == BIG_N_CONSTRUCTORS)
            add_type(in, SORT_BIG_N, decl);
        else if (wraps_big_n(in, decl))
            add_renaming(add_type(in, SORT_BIG_Z, decl), prelude_type(in, "BigZ")->constructors,
                         decl->constructors);
    }
}

void find_number_types(Integers *in) {
    find_stock_types(in);
    EACH (def, in->program->defs)
        if (def->bignum_operation && def->type)
            find_bignum_types(in, def);
}

void find_native_types(Integers *in) {
    for (Sort sort = SORT_POSITIVE; sort <= SORT_NAT; sort++)
        add_type(in, sort, prelude_type(in, names[sort]));
}

Expr *call_hybrid(Integers *in, const NumberType *type, const char *verb, Exprs args) {
    Def *generic = link_builtin(in->program, name_format("%%hybrid.%s", verb));
    return expr_apply(
        expr_global(instantiate(in->program, &in->copies, generic, type->builtin, type->own)),
        args);
}

Expr *call_hybrid_for(Integers *in, const NumberType *type, const char *verb, Exprs args) {
    return call_hybrid(in, type, name_format("%s_%s", verb, names[type->sort]), args);
}

static Constructor *prelude_constructor(const NumberType *type, const Constructor *constructor) {
    EACH (own, type->own)
        if (own == constructor)
            return type->builtin.items[own_index];
    return NULL;
}

static bool is_tree_of_words(const Expr *e) {
    if (e->kind != EXPR_CONSTRUCT)
        return e->kind == EXPR_INTEGER;
    EACH (half, e->args)
        if (!is_tree_of_words(half))
            return false;
    return true;
}

static bool is_bit(Integers *in, const Expr *e) {
    Constructors bits = in->recogniser.bits;
    return e->kind == EXPR_CONSTRUCT &&
           (e->constructor == bits.items[0] || e->constructor == bits.items[1]);
}

static bool is_numeral_field(Integers *in, const NumberType *whole, Expr *field) {
    if (whole->sort == SORT_ASCII)
        return is_bit(in, field);
    if (whole->sort == SORT_BIG_N)
        return is_tree_of_words(field);
    Sort sort = is_binary_number(whole)     ? SORT_POSITIVE
                : whole->sort == SORT_BIG_Z ? SORT_BIG_N
                                            : whole->sort;
    return is_numeral(in, field) && number_type_of(in, field->constructor)->sort == sort;
}

/* It remembers its answers, since each link of a long chain is asked about. */
bool is_numeral(Integers *in, Expr *e) {
    NumberType *type = e->kind == EXPR_CONSTRUCT ? number_type_of(in, e->constructor) : NULL;
    bool *known = SIDE_FIND(in->numerals, e), is = type;
    if (!type || known)
        return type && *known;
    EACH (field, e->args)
        is = is && is_numeral_field(in, type, field);
    return *SIDE_AT(in->numerals, e) = is;
}

static size_t chain_length(const Expr *e) {
    size_t length = 0;
    for (; e->kind == EXPR_CONSTRUCT && e->args.count; e = e->args.items[0])
        length++;
    return length;
}

/* Adds a word of this many bits, moved up by `offset`. An empty one has no fields. */
static void add_word(mpz_t sum, const Expr *word, size_t bits, size_t offset) {
    if (word->kind == EXPR_INTEGER) {
        for (size_t bit = 0; bit < bits; bit++)
            if (mpz_tstbit(word->integer, bit))
                mpz_setbit(sum, offset + bit);
    } else if (word->args.count) {
        add_word(sum, word->args.items[0], bits / 2, offset + bits / 2);
        add_word(sum, word->args.items[1], bits / 2, offset);
    }
}

static Expr *big_n_numeral(const Expr *e) {
    size_t doublings =
        e->constructor->index + (e->args.count > 1 ? chain_length(e->args.items[0]) : 0);
    mpz_t sum;
    mpz_init(sum);
    add_word(sum, LAST(e->args), (size_t)BIG_N_WORD_BITS << doublings, 0);
    Expr *value = expr_integer(sum);
    mpz_clear(sum);
    return value;
}

/* The pass `native` makes an integer of the prelude's constructors. */
static Expr *native_numeral(const NumberType *type, const Expr *e) {
    Exprs fields = {0};
    EACH (field, e->args)
        PUSH(fields, native_numeral(type, field));
    Constructor *constructor = prelude_constructor(type, e->constructor);
    return NEW(Expr, .kind = EXPR_CONSTRUCT,
               .constructor = constructor ? constructor : e->constructor, .args = fields);
}

Expr *hybrid_numeral(Integers *in, Expr *e) {
    NumberType *type = number_type_of(in, e->constructor);
    if (type->sort == SORT_BIG_N)
        return big_n_numeral(e);
    if (type->sort == SORT_BIG_Z) {
        e->args.items[0] = big_n_numeral(e->args.items[0]);
        return hybrid_construction(in, e);
    }
    return is_binary_number(type) && chain_length(e) >= MOST_BITS ? e : native_numeral(type, e);
}

Expr *hybrid_construction(Integers *in, Expr *e) {
    NumberType *type = number_type_of(in, e->constructor);
    if (type->sort == SORT_BIG_N) /* of one word; the model has pinned the others */
        return expr_checked(NATIVE_INT63, e->args.items[0]);
    return call_hybrid(in, type, prelude_constructor(type, e->constructor)->name + 1, e->args);
}
