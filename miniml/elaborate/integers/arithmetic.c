/* Finds the functions that can be computed on integers, with what they take and give. */
#include "miniml/elaborate/integers/integers.h"
#include "miniml/link/coq_names.h"
#include "miniml/link/link.h"

/* Coq takes quadratic time or more for the first, and at most linear time for the second. */
static const char costly[] =
    " mul square div modulo div_eucl quot rem quotrem gcd sqrt sqrtrem pow "
    "pow_pos Zpower_nat modulo_succ divide_succ to_uint to_hex_uint convert ";
static const char cheap[] =
    " succ pred add sub opp abs sgn double succ_double pred_double pos_sub min max log2 size "
    "compare eqb leb ltb geb gtb even odd div2 div2_up quot2 testbit shiftl shiftr land lor lxor "
    "ldiff of_nat of_succ_nat to_nat abs_nat of_N to_N abs_N to_pos succ_pos pred_N N_of_ascii "
    "nat_of_ascii ascii_of_N ascii_of_nat ascii_of_pos ";
static const char gives_two[] = " div_eucl quotrem sqrtrem divide_succ ";

Arithmetic *arithmetic_of(Integers *in, const Def *def) {
    Arithmetic **arithmetic = SIDE_FIND(in->arithmetic, def);
    return arithmetic ? *arithmetic : NULL;
}

static bool is_integer(Operand operand) {
    return operand.type || native_is_integer(operand.native);
}

static bool involves(const Arithmetic *a, Sort sort) {
    EACH (operand, a->operands)
        if (operand.type && operand.type->sort == sort)
            return true;
    return a->result.type && a->result.type->sort == sort;
}

static void add(Integers *in, Arithmetic a, Name builtin, Constructors from, Constructors to) {
    EACH (operand, a.operands)
        if (!is_integer(operand))
            return;
    if (!is_integer(a.result) && !a.answer)
        return;
    a.builtin = instantiate(in->program, &in->copies, link_builtin(in->program, builtin), from, to);
    a.is_opaque = !involves(&a, SORT_NAT) && !involves(&a, SORT_BIG_Z);
    *SIDE_AT(in->arithmetic, a.def) = arena_copy(&a, sizeof a);
}

static Operand operand_of_word(Integers *in, Name word) {
    EACH (type, in->all_types)
        if (!is_bignum(type) &&
            role_of(&in->recogniser, type->decl->constructors.items[0])->type->name == word)
            return (Operand){.type = type};
    return (Operand){0};
}

static void add_stock(Integers *in, Def *def, Identity identity) {
    const Operation *operation = identity.operation;
    Names words = split_words(operation->types);
    Arithmetic a = {.def = def, .order = identity.order};
    a.name = coq_last_component(name_of(operation->builtin));
    /* The code of this one takes anything. */
    if ((!is_one_of(costly, a.name) && !is_one_of(cheap, a.name)) ||
        name_of(operation->builtin) == name_of("%Nat.succ"))
        return;
    while (a.operands.count < a.order.count)
        PUSH(a.operands, (Operand){0});
    EACH (position, a.order)
        a.operands.items[position] = operand_of_word(in, words.items[position_index]);
    a.result = operand_of_word(in, LAST(words));
    if (is_one_of(gives_two, a.name) && identity.slots.count == 1) {
        a.pair = identity.slots.items[0];
        a.result = operand_of_word(in, words.items[0]);
    } else if (!is_one_of(gives_two, a.name) && identity.slots.count && *LAST(words) != '%') {
        a.answer = identity.slots.items[0];
    }
    add(in, a, operation->builtin, operation_constructors(&in->recogniser, operation),
        identity.slots);
}

static Operand operand_of_type(Integers *in, Type *type) {
    return (Operand){number_type(in, type_expand(type)->decl), type_native(type)};
}

static Constructors originals(const TypeDecl *decl) {
    Constructors constructors = {0};
    EACH (constructor, decl->constructors)
        PUSH(constructors, constructor_original(constructor));
    return constructors;
}

/* Its fingerprint has fixed the order of its parameters, and the positions of all constructors. */
static void add_bignum(Integers *in, Def *def) {
    static const char *const results[] = {NULL, "%prod", "%bool", "%comparison"};
    Arithmetic a = {.def = def, .name = coq_last_component(def->bignum_operation)};
    Types parameters = {0};
    Type *result = type_expand(type_uncurry(def->type, &parameters));
    EACH (parameter, parameters) {
        PUSH(a.operands, operand_of_type(in, parameter));
        PUSH(a.order, parameter_index);
    }
    a.result = operand_of_type(in, result);
    Constructors from = {0}, to = {0};
    bool gives_data = result->args.count || is_one_of(" compare even ", a.name);
    if (gives_data) {
        to = originals(result->decl);
        from = originals(table_get(&in->program->builtin_types, name_of(results[to.count])));
        Constructor *first = constructor_original(result->decl->constructors.items[0]);
        a.pair = result->args.count ? first : NULL;
        a.answer = a.pair ? NULL : first;
        a.result = a.pair ? operand_of_type(in, result->args.items[0]) : a.result;
    }
    if (involves(&a, SORT_BIG_N) || involves(&a, SORT_BIG_Z))
        add(in, a, def->bignum_operation, from, to);
}

void find_arithmetic(Integers *in) {
    Defs written = in->program->defs;
    bool restarts = can_restart(in->program);
    EACH (def, written) {
        if (def->builtin || def->is_entry || def->holds_effects || (may_restart(def) && !restarts))
            continue;
        if (def->bignum_operation && *def->bignum_operation == '%' && def->type)
            add_bignum(in, def);
        else if (in->recogniser.roles.count && identify(&in->recogniser, def).operation)
            add_stock(in, def, identify(&in->recogniser, def));
    }
}

/* The library multiplies by a numeral with at most two ones by shifting and adding once. */
static bool has_few_ones(Integers *in, Expr *e) {
    size_t ones = 1;
    if (!is_numeral(in, e) || !is_binary_number(number_type_of(in, e->constructor)))
        return false;
    for (; e->args.count; e = e->args.items[0])
        ones += role_of(&in->recogniser, e->constructor)->name == name_of("%xI");
    return ones <= 2;
}

bool is_costly(Integers *in, const Arithmetic *a, Exprs args) {
    return is_one_of(costly, a->name) &&
           !(a->name == name_of("mul") && args.count > a->order.items[0] &&
             has_few_ones(in, args.items[a->order.items[0]]));
}
