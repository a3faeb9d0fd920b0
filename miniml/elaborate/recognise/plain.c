/* Computes products and quotients of plain numbers on the VM's integers. The operands of a whole
 * expression are converted, and its result is converted back:
 *
 *     (a * b + 1) mod m    becomes    write ((read a * read b + 1) mod read m)
 *
 * `read` gives up on a number that is very long, and on anything that is not a number, and then the
 * program's own code runs. So the detour takes bounded time, and look-alike types are safe. */
#include "miniml/elaborate/passes.h"
#include "miniml/elaborate/recognise/recogniser.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/link/coq_names.h"
#include "miniml/link/link.h"
#include "miniml/types/copies.h"
#include "miniml/types/passes.h"

/* The first are worth a conversion. The others may be part of it, since their results are small if
 * their operands are. */
static const char costly[] = " mul square div modulo quot rem gcd sqrt ";
static const char cheap[] =
    " add sub succ pred opp abs min max div2 land lor lxor of_N to_N to_pos ";
static const char numbers[] = " %positive %N %Z ";

typedef struct {
    Recogniser recogniser;
    Constructors builtin, own;
    Table copies;
} Detour;

/* One expression. Its leaves are bound in the block. */
typedef struct {
    Detour *detour;
    Block block;
    Exprs readings;
    Vars integers;
} Formula;

static Constructor *role_of(Detour *c, const Expr *e) {
    return e->kind == EXPR_CONSTRUCT ? table_get(&c->recogniser.roles, e->constructor) : NULL;
}

/* The arithmetic that e calls, if it gives this type; any type of numbers if that is NULL. */
static Identity arithmetic(Detour *c, const Expr *e, Name type) {
    Def *callee = expr_called_global(e);
    Identity identity = callee ? identify(&c->recogniser, callee) : (Identity){0};
    if (!identity.operation || e->args.count != identity.order.count)
        return (Identity){0};
    Names types = split_words(identity.operation->types);
    Name name = coq_last_component(name_of(identity.operation->builtin));
    bool fits =
        (is_one_of(costly, name) || is_one_of(cheap, name)) && (!type || type == LAST(types));
    EACH (word, types)
        fits &=
            is_one_of(numbers, word) && !program_builtin(c->recogniser.program, word)->mentioned;
    return fits ? identity : (Identity){0};
}

/* The library multiplies by a literal with at most two ones by shifting and adding once. */
static bool has_few_ones(Detour *c, const Expr *e) {
    size_t ones = 1;
    for (; role_of(c, e) && e->args.count; e = e->args.items[0])
        ones += role_of(c, e)->name == name_of("%xI");
    return role_of(c, e) && ones <= 2;
}

static bool is_costly(Detour *c, const Expr *e, Identity identity) {
    Name name = coq_last_component(name_of(identity.operation->builtin));
    return is_one_of(costly, name) &&
           !(name == name_of("mul") && has_few_ones(c, e->args.items[identity.order.items[0]]));
}

static Expr *call_converter(Detour *c, const char *direction, Name type, Expr *operand) {
    Program *program = c->recogniser.program;
    Def *generic = link_builtin(program, name_format("%%plain.%s_%s", direction, type + 1));
    return expr_apply(expr_global(instantiate(program, &c->copies, generic, c->builtin, c->own)),
                      EXPRS(operand));
}

static Expr *convert(Expr *e, void *context);

/* The same on integers. Puts variables in place of the leaves of `*plain`. */
static Expr *on_integers(Formula *f, Expr **plain, Name type) {
    Detour *c = f->detour;
    Expr *e = *plain;
    Constructor *role = role_of(c, e);
    Identity identity = arithmetic(c, e, type);
    Exprs args = {0};
    if (role && role->type->name == type) {
        EACH (field, role->fields)
            PUSH(args, on_integers(f, &e->args.items[field_index], field->decl->name));
        return NEW(Expr, .kind = EXPR_CONSTRUCT, .constructor = role, .args = args);
    }
    if (identity.operation) {
        Names types = split_words(identity.operation->types);
        EACH (position, identity.order)
            PUSH(args, on_integers(f, &e->args.items[position], types.items[position_index]));
        return expr_apply(
            expr_global(link_builtin(c->recogniser.program, identity.operation->builtin)), args);
    }
    *plain = block_bind(&f->block, var_new(name_of("operand")), convert(e, c));
    PUSH(f->readings, call_converter(c, "read", type, *plain));
    PUSH(f->integers, var_new(name_of("integer")));
    return expr_var(LAST(f->integers));
}

static Expr *convert(Expr *e, void *context) {
    Detour *c = context;
    Identity identity = arithmetic(c, e, NULL);
    if (!identity.operation || !is_costly(c, e, identity))
        return expr_map_children(e, convert, c);
    Names types = split_words(identity.operation->types);
    Name type = LAST(types);
    Formula f = {.detour = c};
    Expr *fast = call_converter(c, "write", type, on_integers(&f, &e, type));
    Expr *own =
        block_bind(&f.block, var_new(name_of("otherwise")), expr_lambda(vars_new("_", 1), e));
    EACH_REVERSED (integer, f.integers)
        fast = expr_let(integer, f.readings.items[integer_index],
                        expr_if(PRIMITIVE(PRIM_IS_INTEGER, expr_var(integer)), fast,
                                expr_apply(own, EXPRS(expr_erased()))));
    return block_finish(&f.block, fast);
}

/* Returns whether the program has a plain type for this builtin one. */
static bool assign_roles(Detour *c, const char *name) {
    TypeDecl *builtin = program_builtin(c->recogniser.program, name);
    TypeDecl *plain = find_stock_type(c->recogniser.program, builtin);
    for (size_t i = 0; plain && i < plain->constructors.count; i++) {
        PUSH(c->builtin, builtin->constructors.items[i]);
        PUSH(c->own, constructor_original(plain->constructors.items[i]));
        table_put(&c->recogniser.roles, LAST(c->own), LAST(c->builtin));
    }
    return plain;
}

void convert_plain_arithmetic(Program *program) {
    Detour c = {.recogniser = recogniser_new(program, known_operations())};
    if (!assign_roles(&c, "%positive"))
        return;
    assign_roles(&c, "%N");
    assign_roles(&c, "%Z");
    assign_roles(&c, "%nat"); /* gcd counts its steps in it */
    Defs users = {0};
    EACH (def, program->defs)
        if (!def->builtin && !def->holds_effects && !identify(&c.recogniser, def).operation)
            PUSH(users, def);
    EACH (def, users)
        def->body = convert(def->body, &c);
    program_order(program);
    use_original_constructors(program);
}
