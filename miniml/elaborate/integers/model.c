/* Builds the *model*: a version of the program that is only given to flow analysis, so that this
 * finds which numbers must be plain. It differs from the program in two main ways:
 *
 *   - Arithmetic that can convert its own operands has a stub for its body. The analysis then sees
 *     no flow from the operands to the result, so one can be plain and another an integer.
 *   - A number that must stay plain, though Erlang never sees it, is wrapped in a *pin*. The
 *     analysis takes a pin for a trip through Erlang. */
#include "miniml/analyse/place.h"
#include "miniml/elaborate/integers/integers.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/link/link.h"

static const Primitive pin_primitive = {PRIM_VIEW, "%pin", 1, PRIM_CROSSES, NULL, NULL, NULL};

static Expr *pin(Expr *e) { return expr_primitive(&pin_primitive, EXPRS(e)); }

/* A literal has no place, but the result of this has one that is no number's. */
static const Primitive erased_primitive = {PRIM_VIEW, "%proof", 1, 0, NULL, NULL, NULL};

bool is_marker(const Expr *e) {
    return e->kind == EXPR_PRIMITIVE &&
           (e->primitive == &pin_primitive || e->primitive == &erased_primitive);
}

Expr *mark_erased(Expr *e, void *unused) {
    return e->kind == EXPR_ERASED && !e->forces ? expr_primitive(&erased_primitive, EXPRS(e))
                                                : expr_map_children(e, mark_erased, unused);
}

/* Some value that has the constructor. */
static Expr *sample(Integers *in, Constructor *constructor) {
    NumberType *type = number_type_of(in, constructor);
    Exprs fields = {0};
    while (fields.count < constructor->arity)
        PUSH(fields, is_binary_number(type)
                         ? sample(in, LAST(in->all_types.items[0]->decl->constructors))
                         : expr_erased());
    return NEW(Expr, .kind = EXPR_CONSTRUCT, .constructor = constructor, .args = fields);
}

static Expr *either(Expr *a, Expr *b) { return expr_if(expr_erased(), a, b); }

Expr *stub_of(Integers *in, const Arithmetic *a) {
    Vars params = vars_new("arg", a->operands.count);
    Expr *bignums = expr_erased();
    EACH (operand, a->operands)
        if (is_bignum(operand.type))
            bignums = either(expr_var(params.items[operand_index]), bignums);
    NumberType *type = a->result.type;
    Var *together = var_temporary(), *number = var_temporary();
    Expr *result = is_bignum(type) ? expr_var(together)
                   : type          ? sample(in, LAST(type->decl->constructors))
                   : a->answer     ? sample(in, a->answer)
                                   : expr_erased();
    Expr *whole = a->pair ? expr_construct(a->pair, EXPRS(expr_var(number), expr_var(number)))
                          : expr_var(number);
    return expr_lambda(params, expr_let(together, bignums, expr_let(number, result, whole)));
}

/* The variable that e passes to the bignum operation; NULL if e does anything else. */
static Var *operand_of_call(const Expr *e, const char *operation) {
    Def *callee = expr_called_global(e);
    return callee && callee->bignum_operation == name_of(operation) && e->args.count == 1 &&
                   e->args.items[0]->kind == EXPR_VAR
               ? e->args.items[0]->var
               : NULL;
}

/* `Ndigits x - head0 x` looks at the padding twice, and gives the size of x whatever that is. */
static Expr *name_size(Integers *in, Expr *e) {
    Def *callee = expr_called_global(e);
    Arithmetic *sub = callee ? arithmetic_of(in, callee) : NULL;
    if (!sub || callee->bignum_operation != name_of("%N.sub") || e->args.count != 2)
        return e;
    Var *x = operand_of_call(e->args.items[0], "Ndigits");
    if (!x || x != operand_of_call(e->args.items[1], "head0"))
        return e;
    Arithmetic *size = arena_copy(sub, sizeof *sub);
    size->builtin = link_builtin(in->program, "%N.size");
    size->operands.count = size->order.count = 1;
    size->def = program_define(in->program, callee->name, stub_of(in, size));
    size->def->bignum_operation = size->builtin->name;
    *SIDE_AT(in->arithmetic, size->def) = size;
    *SIDE_AT(in->bodies, size->def) = expr_clone(expr_lambda((Vars){&x, 1, 0}, e));
    return expr_apply(expr_global(size->def), EXPRS(expr_var(x)));
}

static bool is_big_n(Integers *in, const Constructor *constructor) {
    NumberType *type = number_type_of(in, constructor);
    return type && type->sort == SORT_BIG_N;
}

static Expr *pin_words(Expr *e, void *in) {
    e = expr_map_children(name_size(in, e), pin_words, in);
    if (e->kind == EXPR_MATCH && is_big_n(in, e->match.branches.items[0]->constructor))
        e->match.subject = pin(e->match.subject);
    return e->kind == EXPR_CONSTRUCT && is_big_n(in, e->constructor) && e->constructor->index &&
                   !is_numeral(in, e)
               ? pin(e)
               : e;
}

/* Where a dump declares no fields, `S x` may hold anything, and so may `Zpos x`. */
bool may_misfit(Survey *s, Expr *e) {
    NumberType *type = number_type_of(s->in, e->constructor);
    if (!type || e->args.count != 1 || is_numeral(s->in, e))
        return false;
    Place *field = table_get(&s->sites, &e->constructor);
    if (!constructor_recurs_at(e->constructor, 0))
        field = place_part(field, e->constructor, 1, 0);
    return !holds_only(s, field, is_binary_number(type) ? SORT_POSITIVE : type->sort);
}

static Expr *pin_misfits(Expr *e, void *survey) {
    bool doubtful = e->kind == EXPR_CONSTRUCT && may_misfit(survey, e) &&
                    e->constructor->type->kind != DECL_DATA;
    expr_map_children(e, pin_misfits, survey);
    return doubtful ? pin(e) : e;
}

/* Flow analysis gives a field of its constructor's own type the place of the whole. */
static void merge_field(Integers *in, Constructor *constructor, size_t position) {
    if (constructor_recurs_at(constructor, position))
        return;
    PUSH(in->merged,
         (MergedField){&constructor->fields.items[position], constructor->fields.items[position]});
    constructor->fields.items[position] = NEW(Type, .kind = TYPE_NAMED, .decl = constructor->type);
}

static void merge_fields(Integers *in, const NumberType *type) {
    EACH (constructor, type->decl->constructors)
        if (constructor->arity == 1 && type->sort != SORT_BIG_N)
            merge_field(in, constructor, 0);
}

static bool builds_same_type(const Expr *e, const Expr *field) {
    return e->kind == EXPR_CONSTRUCT && field->kind == EXPR_CONSTRUCT && e->constructor->type &&
           e->constructor->type->kind >= DECL_MATCHED &&
           field->constructor->type == e->constructor->type;
}

/* An undeclared type that is built three deep is taken to be recursive. Otherwise each node of a
 * long literal would have a place, and those would be too many to copy for each caller. */
static void merge_nested_fields(Expr *e, void *in) {
    expr_visit_children(e, merge_nested_fields, in);
    if (e->kind != EXPR_CONSTRUCT || !e->constructor->type ||
        e->constructor->type->constructors.count < 2)
        return;
    EACH (field, e->args)
        if (builds_same_type(e, field))
            EACH (inner, field->args)
                if (builds_same_type(field, inner) && !number_type_of(in, e->constructor))
                    merge_field(in, field->constructor, inner_index);
}

void restore_fields(Integers *in) {
    EACH (field, in->merged)
        *field.at = field.declared;
}

/* A first analysis shows where the model needs pins and cuts. The library's arithmetic needs
 * neither, since it puts only numbers into numbers. */
static void refine(Integers *in, Defs users) {
    EACH (def, users) {
        def->body = in->program->typed ? def->body : mark_erased(def->body, NULL);
        propose_cuts(in, def);
    }
    program_order(in->program);
    Survey survey = survey_model(in, (Table){0});
    survey_callers(&survey);
    EACH (def, users) {
        if (!table_get(&survey.reached, def))
            continue;
        def->body = pin_misfits(def->body, &survey);
        settle_cuts(&survey, def);
    }
}

void build_model(Integers *in) {
    Defs written = in->program->defs, users = {0};
    EACH (def, written) {
        /* A later pass knows the variables of a converter, which only passes numbers on. */
        if (def->builtin || program_converter(in->program, def))
            continue;
        Arithmetic *a = arithmetic_of(in, def);
        *SIDE_AT(in->bodies, def) = def->body;
        def->body = a && a->is_opaque ? stub_of(in, a) : pin_words(expr_clone(def->body), in);
        merge_nested_fields(def->body, in);
        if (!a)
            PUSH(users, def);
    }
    EACH (type, in->all_types)
        if (type->sort == SORT_POSITIVE || type->sort == SORT_NAT)
            merge_fields(in, type);
    if (in->all_types.count && !is_bignum(in->all_types.items[0]))
        refine(in, users);
    EACH (type, in->all_types) /* so a number and its field have one form */
        merge_fields(in, type);
}
