/* Hides from erlc the values that it would otherwise inspect at compile time. It warns about what
 * it finds: a branch that cannot be taken, a term that nobody needs, a call that will fail. All
 * that is normal at -O0 and in the dead branches of dependently typed code. It also expands shared
 * constants, and the types of shared terms, into trees, and multiplies out numbers of any size. The
 * optimiser leaves hardly any such places, so hiding costs next to nothing.
 *
 * Arithmetic that succeeds needs no hiding, and a test that is decided here leaves no branch to
 * warn about. That spares a reader of the code most of it. */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

enum { LARGEST_FOLDED = 2000, MOST_FACTORS = 64 };

/* What erlc can know of a value. */
typedef struct {
    bool shape;
    size_t constant_size; /* 0 unless it knows all */
    size_t term_size;     /* of the constructors that it sees, as a tree */
    size_t factors;       /* beyond the first, if it is a product */
    bool if_used_once;
    bool may_be_test; /* it is the result of a BIF, which erlc may know to be a boolean */
    Expr *value;      /* the integer, or the outcome of a test, if it is known here too */
} Sight;

typedef struct {
    SIDE_TABLE(Var, Sight) of;
    bool as_source; /* where a value can be ignored on purpose, but a part of a term cannot */
} Sights;

static Sight sight_of(const Sights *s, const Expr *e);

/* erlc sees through a match with one way out, or whose ways out all build a term. It follows terms
 * out of any match to their only use. */
static Sight sight_of_match(const Sights *s, const Expr *e) {
    Sight sight = {0};
    size_t ways = 0;
    bool builds = false, always = true;
    EACH (branch, e->match.branches) {
        const Expr *tail = branch->body;
        while (tail->kind == EXPR_LET)
            tail = tail->let.body;
        if (tail->kind == EXPR_FAIL)
            continue;
        sight = sight_of(s, tail);
        builds |= sight.shape && sight.constant_size != 1;
        always &= sight.shape && sight.constant_size != 1 && !sight.if_used_once;
        ways++;
    }
    sight.value = NULL;
    return ways == 1 ? sight : (Sight){.shape = !ways || builds, .if_used_once = !always};
}

/* NULL unless the primitive is arithmetic or a test, on known integers. */
static Expr *folded(const Sights *s, const Expr *e) {
    Exprs operands = {0};
    EACH (arg, e->args) {
        Expr *value = arg->kind == EXPR_VAR ? sight_of(s, arg).value : arg;
        if (!value || value->kind != EXPR_INTEGER)
            return NULL;
        PUSH(operands, value);
    }
    return e->primitive->flags & (PRIM_INTEGER | PRIM_TEST) ? primitive_fold(e->primitive, operands)
                                                            : NULL;
}

static Sight sight_of(const Sights *s, const Expr *e) {
    Sight sight = {.shape = true, .constant_size = 1};
    switch (e->kind) {
    case EXPR_VAR: return SIDE_FIND(s->of, e->var) ? *SIDE_FIND(s->of, e->var) : (Sight){0};
    case EXPR_LET: return sight_of(s, e->let.body);
    case EXPR_MATCH: return sight_of_match(s, e);
    case EXPR_LAMBDA: return (Sight){.shape = true};
    case EXPR_CONSTRUCT:
        if (e->literal_size)
            return (Sight){
                .shape = true, .constant_size = e->literal_size, .term_size = e->literal_size};
        EACH (arg, e->args) {
            size_t size = sight_of(s, arg).constant_size;
            sight.constant_size = size && sight.constant_size ? sight.constant_size + size : 0;
            sight.term_size += 1 + sight_of(s, arg).term_size;
        }
        return sight;
    case EXPR_INTEGER:
        return (Sight){.shape = true, .constant_size = e->literal_size, .value = (Expr *)e};
    case EXPR_PRIMITIVE:
        sight.value = folded(s, e);
        if (sight.value)
            return sight;
        sight = (Sight){.may_be_test =
                            (e->primitive->flags & PRIM_DIRECTED) && is_of_erlang(e->primitive)};
        if ((e->primitive->flags & PRIM_INTEGER) && e->primitive->id != PRIM_REM &&
            e->primitive->id != PRIM_AND) {
            size_t a = sight_of(s, e->args.items[0]).factors,
                   b = sight_of(s, LAST(e->args)).factors;
            sight.factors = e->primitive->id == PRIM_MUL ? a + b + 1 : larger(a, b);
        }
        return sight;
    default: return (Sight){.shape = e->literal_size > 0, .constant_size = e->literal_size};
    }
}

static Expr *hidden(Block *block, Expr *value) {
    if (!expr_is_atom(value))
        value = block_bind(block, var_temporary(), value);
    return PRIMITIVE(PRIM_OPAQUE, value);
}

static void hide_operand(Block *block, Expr **operand) {
    *operand = block_bind(block, var_temporary(), hidden(block, *operand));
}

static bool never_evaluated(const Primitive *primitive) {
    if (!primitive->module)
        return true;
    if (is_of_erlang(primitive))
        return is_one_of(" error exit ! ", primitive->function);
    return (primitive->flags & PRIM_EFFECT) && !is_one_of(" lists maps math ", primitive->module);
}

/* erlc evaluates a primitive on constants, and a test or selection on any shape that it knows. */
static Expr **foldable_operand(const Sights *s, Expr *e) {
    bool inspects = (e->primitive->flags & PRIM_TEST) || e->primitive->id == PRIM_ELEMENT;
    PrimitiveId id = e->primitive->id;
    bool takes_apart = id == PRIM_TUPLE_SIZE || id == PRIM_HEAD || id == PRIM_TAIL ||
                       id == PRIM_LENGTH || id == PRIM_APPEND;
    if (s->as_source && takes_apart && sight_of(s, e->args.items[0]).term_size)
        return e->args.items;
    /* In source, a literal tag would have to be a record of this module. */
    if (s->as_source && is_of_erlang(e->primitive) && e->args.count == 2 &&
        strcmp(e->primitive->function, "is_record") == 0)
        return &LAST(e->args);
    if (never_evaluated(e->primitive))
        return NULL;
    Expr **known = NULL;
    bool all_constant = true;
    EACH (arg, e->args) {
        all_constant &= sight_of(s, arg).constant_size > 0;
        bool repeated =
            arg_index && arg->kind == EXPR_VAR && expr_is_var(e->args.items[0], arg->var);
        if (inspects && arg->kind == EXPR_VAR && (sight_of(s, arg).shape || repeated))
            known = &e->args.items[arg_index];
    }
    return all_constant && e->args.count ? &LAST(e->args) : known;
}

static Expr *hide(Expr *e, void *context);

static Expr *hide_in_let(Sights *s, Expr *e) {
    Var *var = e->let.var;
    Expr *value = hide(e->let.value, s);
    Sight sight = sight_of(s, value);
    bool ignored = !s->as_source && !var->usage.count &&
                   (value->kind == EXPR_LET || value->kind == EXPR_MATCH ||
                    (expr_calls_erlang(value) && !never_evaluated(value->primitive)));
    if (ignored || sight.factors > MOST_FACTORS ||
        (sight.term_size > LARGEST_FOLDED && var->usage.count > 1)) {
        Block block = {0};
        value = block_finish(&block, hidden(&block, value));
        sight = (Sight){0};
    }
    if (sight.factors || sight.may_be_test ||
        (sight.shape && (!sight.if_used_once || var->usage.count == 1)))
        *SIDE_AT(s->of, var) = sight;
    e->let.value = value;
    e->let.body = hide(e->let.body, s);
    return e;
}

static void hide_in_branches(Sights *s, Expr *e) {
    Sight *subject = SIDE_AT(s->of, e->match.subject->var);
    EACH (branch, e->match.branches) {
        bool constant = branch->literal || (branch->constructor && !branch->fields.count);
        *subject = (Sight){.shape = !branch_is_default(branch),
                           .constant_size = constant,
                           .value = branch->literal && branch->literal->kind == EXPR_INTEGER
                                        ? branch->literal
                                        : NULL};
        branch->body = hide(branch->body, s);
    }
    *subject = (Sight){0};
}

/* Whether erlc may find that a boolean leaves no way to the last branch. */
static bool has_dead_default(const Sights *s, const Expr *match) {
    Branches branches = match->match.branches;
    return s->as_source && sight_of(s, match->match.subject).may_be_test &&
           branch_is_default(LAST(branches)) &&
           branch_taken(branches, expr_boolean(true)) != LAST(branches) &&
           branch_taken(branches, expr_boolean(false)) != LAST(branches);
}

static Expr *hide(Expr *e, void *context) {
    Block block = {0};
    Sights *s = context;
    if (e->kind == EXPR_LET)
        return e->let.value->kind == EXPR_FAIL ? e->let.value : hide_in_let(s, e);
    Expr *known = e->kind == EXPR_MATCH ? sight_of(s, e->match.subject).value : NULL;
    Branch *taken = known ? branch_taken(e->match.branches, known) : NULL;
    if (taken && !taken->fields.count)
        return hide(taken->body, s);
    Expr **operand = e->kind == EXPR_PRIMITIVE && !folded(s, e) ? foldable_operand(s, e) : NULL;
    if (e->kind == EXPR_MATCH && (e->match.subject->kind != EXPR_VAR ||
                                  sight_of(s, e->match.subject).shape || has_dead_default(s, e)))
        operand = &e->match.subject;
    if (e->kind == EXPR_APPLY && e->callee->kind == EXPR_VAR && sight_of(s, e->callee).shape &&
        !is_jump(e) && e->callee->var->usage.count == 1)
        operand = &e->callee;
    if (operand)
        hide_operand(&block, operand);
    if (e->kind == EXPR_MATCH)
        hide_in_branches(s, e);
    else
        expr_map_children(e, hide, context);
    return block_finish(&block, e);
}

void avoid_constant_folding(Program *program) {
    EACH (def, program->defs)
        def->body = analyse_usage(
            def, hide(analyse_usage(def, def->body), &(Sights){.as_source = program->as_source}));
}
