#include "miniml/optimise/simplify/facts.h"

#include "miniml/analyse/range.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/program.h"
#include "miniml/ir/walk.h"

enum { MOST_RECALLED = 12 };

/* The state of a variable before a fact changed it. */
typedef struct Fact {
    Var *var;
    Knowledge known;
    Range range;
} Fact;

typedef struct Operation {
    Expr *operation;
    Var *result;
    size_t era;
    struct Operation *older;
} Operation;

void facts_introduce(Var *var, Expr *value, Range range) {
    var->known = var->known ? var->known : NEW(Knowledge, 0);
    *var->known = (Knowledge){.value = value, .depth = SIZE_MAX};
    var->range = range;
}

static Var *save(Facts *facts, Var *var) {
    PUSH(facts->undo, (Fact){var, *var->known, var->range});
    return var;
}

void facts_forget(Facts *facts, size_t count) {
    for (; facts->undo.count > count; facts->undo.count--) {
        Fact fact = LAST(facts->undo);
        *fact.var->known = fact.known;
        fact.var->range = fact.range;
    }
}

Expr *known_value(Expr *atom) {
    return atom->kind == EXPR_VAR && atom->var->known && atom->var->known->value
               ? atom->var->known->value
               : atom;
}

Expr *facts_operation(const Facts *facts, Expr *atom) {
    Expr *value = known_value(atom);
    if (value != atom && value->kind == EXPR_PRIMITIVE && atom->var->known->era != facts->era)
        EACH (arg, value->args)
            if (arg->kind == EXPR_VAR && !range_is_small(range_of(arg)))
                return atom;
    return value;
}

bool facts_only_matched(const Expr *atom) {
    return atom->kind == EXPR_VAR && atom->var->known && atom->var->known->only_matched;
}

static void assume_range(Facts *facts, Expr *atom, Range range) {
    if (atom->kind == EXPR_VAR)
        save(facts, atom->var)->range = range;
}

static void assume_test(Facts *facts, Expr *test, bool outcome) {
    PrimitiveId id = test->primitive->id;
    Expr *a = test->args.items[0], *b = LAST(test->args);
    Range of_a = range_of(a), of_b = range_of(b);
    if (id == PRIM_IS_INTEGER && outcome) {
        of_a.is_integer = true;
        assume_range(facts, a, of_a);
    } else if (id == PRIM_LESS || id == PRIM_LESS_EQUAL) {
        range_order(outcome ? &of_a : &of_b, outcome ? &of_b : &of_a, (id == PRIM_LESS) == outcome);
        assume_range(facts, a, of_a);
        assume_range(facts, b, of_b);
    }
}

/* Literals at either end of the range shorten it. */
static Range without_literals(Range range, Branches branches) {
    int64_t value;
    EACH (branch, branches) {
        if (branch->literal && expr_is_small(branch->literal, &value)) {
            range.low += value == range.low;
            range.high -= value == range.high;
        }
    }
    return range;
}

void facts_assume(Facts *facts, Expr *subject, Branches branches, size_t taken) {
    Branch *branch = branches.items[taken];
    EACH (field, branch->fields)
        facts_introduce(field, NULL, RANGE_ANY);
    if (subject->kind != EXPR_VAR)
        return;
    Var *var = save(facts, subject->var);
    Expr *computation = var->known->value;
    if (branch_is_default(branch)) {
        var->range = without_literals(var->range, branches);
        return;
    }
    var->known->value = branch->literal
                            ? branch->literal
                            : expr_construct(branch->constructor, exprs_of_vars(branch->fields));
    var->known->only_matched = branch->fields.count > 0;
    var->range = range_of(var->known->value);
    if (computation && computation->kind == EXPR_PRIMITIVE &&
        (computation->primitive->flags & PRIM_TEST))
        assume_test(facts, computation, expr_is_tag(var->known->value, "true"));
}

static Var *first_variable(Expr *operation) {
    if (operation->kind == EXPR_MATCH)
        return operation->match.subject->kind == EXPR_VAR ? operation->match.subject->var : NULL;
    if (operation->kind != EXPR_APPLY && operation->kind != EXPR_PRIMITIVE)
        return NULL;
    if (operation->kind == EXPR_APPLY && operation->callee->kind == EXPR_VAR)
        return operation->callee->var;
    EACH (arg, operation->args)
        if (arg->kind == EXPR_VAR)
            return arg->var;
    return NULL;
}

void facts_remember(Facts *facts, Var *var, Expr *operation) {
    Var *operand = first_variable(operation);
    if (operand)
        save(facts, operand)->known->first =
            NEW(Operation, operation, var, facts->era, operand->known->first);
}

/* Whether the result is small, or a part of an operand, so that keeping it takes no space. */
static bool is_free_to_keep(Expr *operation) {
    unsigned flags = operation->kind == EXPR_PRIMITIVE ? operation->primitive->flags : 0;
    return (flags & PRIM_CHEAP) && (!(flags & PRIM_INTEGER) || range_is_small(range_of(operation)));
}

Var *facts_recall(const Facts *facts, Expr *operation) {
    /* Two streams may each be walked in bounded space, where one that is shared is kept whole. */
    if (expr_called_global(operation) && operation->callee->global->holds_cells)
        return NULL;
    Var *operand = first_variable(operation);
    Operation *done = operand ? operand->known->first : NULL;
    bool small = done && is_free_to_keep(operation);
    for (size_t tries = 0; done && tries < MOST_RECALLED; done = done->older, tries++)
        if ((small || done->era == facts->era) && expr_equal(done->operation, operation))
            return done->result;
    return NULL;
}
