#include "miniml/optimise/facts.h"

#include "miniml/analyse/range.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

enum { MOST_RECALLED = 12 };

/* The state of a variable before a fact changed it. */
typedef struct Fact {
    Var *var;
    Expr *value;
    Range range;
    void *note;
} Fact;

/* A variable notes the operations of which it is the first variable operand, newest first. */
typedef struct Operation {
    Expr *operation;
    Var *result;
    struct Operation *older;
} Operation;

void facts_introduce(Var *var, Expr *value, Range range) {
    var->value = value;
    var->range = range;
    var->note = NULL;
}

static Var *save(Facts *facts, Var *var) {
    PUSH(*facts, (Fact){var, var->value, var->range, var->note});
    return var;
}

void facts_forget(Facts *facts, size_t count) {
    for (; facts->count > count; facts->count--) {
        Fact fact = LAST(*facts);
        facts_introduce(fact.var, fact.value, fact.range);
        fact.var->note = fact.note;
    }
}

Expr *known_value(Expr *atom) {
    return atom->kind == EXPR_VAR && atom->var->value ? atom->var->value : atom;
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
    Expr *computation = var->value;
    if (branch_is_default(branch)) {
        var->range = without_literals(var->range, branches);
        return;
    }
    var->value = branch->literal
                     ? branch->literal
                     : expr_construct(branch->constructor, exprs_of_vars(branch->fields));
    var->range = range_of(var->value);
    if (computation && computation->kind == EXPR_PRIMITIVE &&
        (computation->primitive->flags & PRIM_TEST))
        assume_test(facts, computation, expr_is_tag(var->value, "true"));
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
        save(facts, operand)->note = NEW(Operation, operation, var, operand->note);
}

Var *facts_recall(Expr *operation) {
    Var *operand = first_variable(operation);
    Operation *done = operand ? operand->note : NULL;
    for (size_t tries = 0; done && tries < MOST_RECALLED; done = done->older, tries++)
        if (expr_equal(done->operation, operation))
            return done->result;
    return NULL;
}
