/* Matches: takes the branch if it is known, and drops those that cannot be taken. */
#include "miniml/analyse/range.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/algebra.h"
#include "miniml/optimise/simplify/simplifier.h"

/* Whether a constant is a constructor of other constants, which can be built again for free. */
static bool is_transparent(Def *def) {
    if (def_arity(def) || summary_of(def)->busy || def->recursive)
        return false;
    Expr *e = def->body;
    while (e->kind == EXPR_LET && e->let.value->kind == EXPR_GLOBAL)
        e = e->let.body;
    if (e->kind == EXPR_CONSTRUCT)
        EACH (arg, e->args)
            if (!is_free_to_copy(arg))
                return false;
    return e->kind == EXPR_CONSTRUCT;
}

/* The constructor or literal that the subject is, if the branches can be told apart by that. */
static Expr *decisive_value(Simplifier *s, Expr *subject, Branches branches) {
    Expr *value = known_value(subject);
    if (value->kind == EXPR_GLOBAL && is_transparent(value->global))
        value = simplify(s, simplifier_unfold(s, value->global->body), (Context){0});
    return branch_is_decided(branches, value) ? value : NULL;
}

static Expr *take_branch(Simplifier *s, Branches branches, Expr *value) {
    Branch *branch = branch_taken(branches, value);
    s->changed = true;
    if (!branch)
        return expr_fail(FAIL_BAD_VALUE, NULL);
    EACH (field, branch->fields)
        simplifier_bind(s, field, value->args.items[field_index]);
    return branch->body;
}

/* `if x = 3` is a match on x, a match on x - 1 is one on x too, and x - y is 0 if x = y. */
static Expr *look_through(Simplifier *s, Expr *subject, Branches *branches) {
    Expr *value = facts_operation(&s->facts, subject);
    if (expr_is_primitive(value, PRIM_EQUAL) && value->args.items[1]->kind == EXPR_INTEGER) {
        Branch *yes = branch_taken(*branches, expr_boolean(true)),
               *no = branch_taken(*branches, expr_boolean(false));
        if (!yes || !no || yes == no)
            return subject;
        subject = value->args.items[0];
        *branches =
            expr_if_literal(subject, value->args.items[1], yes->body, no->body)->match.branches;
    }
    value = facts_operation(&s->facts, subject);
    if (expr_is_primitive(value, PRIM_SUB) && branches->count == 2 &&
        branch_is_default(LAST(*branches)) && branches->items[0]->literal &&
        expr_equal(branches->items[0]->literal, expr_number(0)) &&
        !value->args.items[1]->literal_size) {
        Expr *test = PRIMITIVE(PRIM_EQUAL, value->args.items[0], value->args.items[1]);
        *branches =
            expr_if(subject, branches->items[0]->body, LAST(*branches)->body)->match.branches;
        return simplifier_name(s, NULL, test);
    }
    int64_t offset, literal;
    Expr *base = algebra_split_offset(subject, &offset);
    EACH (branch, *branches)
        if (!offset || (!branch_is_default(branch) &&
                        (!branch->literal || !expr_is_small(branch->literal, &literal))))
            return subject;
    EACH (branch, *branches)
        if (branch->literal && expr_is_small(branch->literal, &literal))
            branch->literal = expr_number(literal - offset);
    return base;
}

static Branches possible_branches(Range range, Branches branches) {
    Branches possible = {0};
    int64_t literals = 0;
    EACH (branch, branches) {
        if (branch->literal && range_excludes(range, branch->literal))
            continue;
        literals += branch->literal && branch->literal->kind == EXPR_INTEGER;
        bool covered = branch_is_default(branch) && range.is_integer &&
                       range_within(range, 0, INT32_MAX) && literals > range.high - range.low;
        if (!expr_is_failure(branch->body, FAIL_ABSURD) && !covered)
            PUSH(possible, branch);
    }
    return possible;
}

Expr *simplify_match(Simplifier *s, Expr *match, Context context, Expr **rest) {
    Branches branches = match->match.branches;
    Var *model = simplifier_model(match->match.subject);
    Expr *subject = simplify(s, match->match.subject, (Context){.matched = true});
    if (subject->kind == EXPR_FAIL)
        return subject;
    Expr *value = decisive_value(s, subject, branches);
    if (value) {
        *rest = take_branch(s, branches, value);
        return NULL;
    }
    subject = look_through(s, simplifier_name(s, model, subject), &branches);
    branches = possible_branches(range_of(subject), branches);
    s->changed |= branches.count != match->match.branches.count;
    if (!branches.count)
        return expr_fail(FAIL_ABSURD, NULL);
    if (branches.count == 1) { /* it is a let in effect, so the block goes on inside it */
        *rest = branches.items[0]->body;
        if (branches.items[0]->fields.count) {
            facts_assume(&s->facts, subject, branches, 0);
            block_unpack(&s->block, expr_match(subject, branches));
        }
        return NULL;
    }
    context.args = simplifier_atoms(s, context.args);
    EACH (branch, branches) {
        size_t facts = s->facts.undo.count;
        facts_assume(&s->facts, subject, branches, branch_index);
        branch->body = simplify_block(s, branch->body, context);
        facts_forget(&s->facts, facts);
    }
    return merge_branches(s, subject, branches);
}
