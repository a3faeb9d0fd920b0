/* Puts the prelude's operation in place of each definition that has its fingerprint:
 *
 *     plus b a = match a with O -> b | S p -> S (plus b p)     becomes     plus b a = Nat.add a b
 *
 * The definition then counts as a builtin, with the type that says which operands to check. */
#include "miniml/elaborate/misfits.h"
#include "miniml/elaborate/passes.h"
#include "miniml/elaborate/recognise/recogniser.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/link/link.h"
#include "miniml/types/copies.h"

static Type *type_of_word(Program *program, Name word) {
    return *word == '%' ? NEW(Type, .kind = TYPE_NAMED, .decl = program_builtin(program, word))
                        : type_new(TYPE_UNKNOWN);
}

/* The operation's type, with its parameters in the order of the definition's. */
static Type *type_of(Program *program, Identity identity) {
    Names words = split_words(identity.operation->types);
    Type *type = type_of_word(program, LAST(words));
    for (size_t own = identity.order.count; own-- > 0;)
        EACH (position, identity.order)
            if (position == own)
                type = type_arrow(type_of_word(program, words.items[position_index]), type);
    return type;
}

static bool has_word(const Operation *operation, const char *word) {
    return is_one_of(name_format(" %s ", operation->types), word);
}

static bool is_doubtful(Program *program, const char *type) {
    return may_hold_misfits(program_builtin(program, type));
}

/* The prelude's code takes the functions that it is given to be pure. And two operations put an
 * operand into a field unseen, where it may be a misfit. */
static bool is_unfit(Program *program, const Def *def, const Operation *operation) {
    Name builtin = name_of(operation->builtin);
    return (def->holds_effects && has_word(operation, "->")) ||
           (builtin == name_of("%Nat.succ") && is_doubtful(program, "%nat")) ||
           (builtin == name_of("%Ascii.shift") && is_doubtful(program, "%ascii"));
}

static Expr *call_with(Def *def, Vars params) {
    return expr_apply(expr_global(def), exprs_of_vars(params));
}

static Expr *redirect(Expr *e, void *context) {
    Def **change = context;
    return e->kind == EXPR_GLOBAL && e->global == change[0]
               ? expr_global(change[1])
               : expr_map_children(e, redirect, change);
}

/* If the operands may be misfits, the definition keeps its own code for those. Returns the
 * definition that is to be the builtin. */
static Def *set_misfits_apart(Program *program, Def *def, Type *type) {
    Types parameters = {0}, doubtful = {0};
    type_uncurry(type, &parameters);
    Vars params = vars_new("arg", parameters.count);
    Exprs operands = {0};
    EACH (parameter, parameters) {
        if (may_hold_misfits(parameter->decl)) {
            PUSH(doubtful, parameter);
            PUSH(operands, expr_var(params.items[parameter_index]));
        }
    }
    if (!doubtful.count)
        return def;
    Def *fast = program_define(program, def->name, NULL);
    Def *own = program_define(program, def->name, NULL);
    own->body = redirect(def->body, (Def *[]){def, own});
    *def_code(own) = def_arity(own) ? PRIMITIVE(PRIM_COLD, *def_code(own)) : own->body;
    def->body = expr_lambda(params, expr_if_fitting(doubtful, operands, call_with(fast, params),
                                                    call_with(own, params)));
    return fast;
}

static void replace(Recogniser *r, Table *copies, Def *def, Identity identity) {
    const Operation *operation = identity.operation;
    Def *builtin = instantiate(r->program, copies, link_builtin(r->program, operation->builtin),
                               operation_constructors(r, operation), identity.slots);
    Vars params = vars_new("arg", identity.order.count), args = {0};
    EACH (position, identity.order)
        PUSH(args, params.items[position]);
    Type *type = type_of(r->program, identity);
    def = set_misfits_apart(r->program, def, type);
    def->body = expr_lambda(params, call_with(builtin, args));
    def->type = type;
    def->builtin = true;
}

void recognise_operations(Program *program) {
    Recogniser r = recogniser_new(program, known_operations());
    Table compositions = {0};
    Defs written = program->defs, recognised = {0};
    EACH (def, written)
        identify(&r, def);
    EACH (def, written)
        if (!def->builtin && !def->holds_effects && !identify(&r, def).operation)
            def->body = name_compositions(&r, &compositions, def->body);
    EACH (def, program->defs) {
        const Operation *operation = identify(&r, def).operation;
        if (operation && !def->builtin && !def->is_entry && !is_unfit(program, def, operation))
            PUSH(recognised, def);
    }
    OperationTypes types = {0};
    EACH (def, recognised)
        *SIDE_AT(types, def) = type_of(program, identify(&r, def));
    rule_out_misfits(program, types);
    Table copies = {0};
    EACH (def, recognised) /* no quick test shows that a string is free of misfits */
        if (!has_word(identify(&r, def).operation, "%string") || !is_doubtful(program, "%ascii"))
            replace(&r, &copies, def, identify(&r, def));
    program_order(program);
    use_original_constructors(program);
}
