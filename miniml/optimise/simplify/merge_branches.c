/* Simplifies a match by what its simplified branches have in common. */
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/simplifier.h"

enum { LARGEST_COMPARED_BRANCH = 40, MOST_MERGED = 256 };

static bool same_pattern(const Branch *a, const Branch *b) {
    return (a->constructor && b->constructor && constructor_same(a->constructor, b->constructor)) ||
           (a->literal && b->literal && expr_equal(a->literal, b->literal));
}

/* A default that matches the subject again gives its branches to the outer match. */
static void merge_default(Simplifier *s, Expr *subject, Branches *branches) {
    Expr *inner = LAST(*branches)->body;
    if (!branch_is_default(LAST(*branches)) || inner->kind != EXPR_MATCH ||
        !expr_equal(inner->match.subject, subject) ||
        branches->count + inner->match.branches.count > MOST_MERGED ||
        !branches->items[0]->literal != !inner->match.branches.items[0]->literal)
        return;
    Branches outer = SLICE(*branches, 0, branches->count - 1);
    *branches = outer;
    EACH (branch, inner->match.branches) {
        bool shadowed = false;
        EACH (earlier, outer)
            shadowed |= same_pattern(earlier, branch);
        if (!shadowed)
            PUSH(*branches, branch);
    }
    s->changed = true;
}

static bool is_comparable(Expr *e) {
    return expr_size(e, LARGEST_COMPARED_BRANCH) <= LARGEST_COMPARED_BRANCH;
}

static bool rebuilds_subject(Expr *subject, const Branch *branch) {
    Expr *pattern = branch->constructor
                        ? expr_construct(branch->constructor, exprs_of_vars(branch->fields))
                        : branch->literal;
    return expr_equal(branch->body, subject) || (pattern && expr_equal(branch->body, pattern));
}

/* `if a < b then X else if a = b then X else Y`, as three-way comparisons leave it, is one test. */
static Expr *merge_comparisons(Simplifier *s, Expr *subject, Branches branches) {
    Expr *less = known_value(subject);
    Branch *yes = branch_taken(branches, expr_boolean(true)),
           *no = branch_taken(branches, expr_boolean(false));
    if (!yes || !no || no->body->kind != EXPR_LET ||
        !expr_is_primitive(no->body->let.value, PRIM_EQUAL))
        return NULL;
    Expr *test = no->body->let.value, *inner = no->body->let.body;
    Expr *a = less->args.items[0], *b = less->args.items[1];
    if (inner->kind != EXPR_MATCH || !expr_is_var(inner->match.subject, no->body->let.var) ||
        !(expr_equal(test, PRIMITIVE(PRIM_EQUAL, a, b)) ||
          expr_equal(test, PRIMITIVE(PRIM_EQUAL, b, a))))
        return NULL;
    Branch *equal = branch_taken(inner->match.branches, expr_boolean(true)),
           *greater = branch_taken(inner->match.branches, expr_boolean(false));
    if (!equal || !greater || equal == greater || !is_comparable(yes->body) ||
        !expr_equal(yes->body, equal->body))
        return NULL;
    s->changed = true;
    return expr_if(simplifier_name(s, NULL, PRIMITIVE(PRIM_LESS_EQUAL, a, b)), yes->body,
                   expr_let(no->body->let.var, test, greater->body));
}

Expr *merge_branches(Simplifier *s, Expr *subject, Branches branches) {
    Expr *merged = expr_is_primitive(known_value(subject), PRIM_LESS)
                       ? merge_comparisons(s, subject, branches)
                       : NULL;
    if (merged)
        return merged;
    merge_default(s, subject, &branches);
    Branch *last = LAST(branches);
    bool comparable = is_comparable(last->body);
    bool identity = true, constant = comparable;
    Branches kept = {0};
    EACH (branch, branches) {
        bool as_last = branch != last && comparable && expr_equal(branch->body, last->body);
        identity = identity && branch->body->kind != EXPR_LET && rebuilds_subject(subject, branch);
        constant &= as_last || branch == last;
        if (!as_last || !branch_is_default(last))
            PUSH(kept, branch);
    }
    constant &= branches.count > 1;
    Expr *match = expr_match(subject, kept);
    Var *done = facts_recall(&s->facts, match);
    s->changed |= identity || constant || done || kept.count < branches.count;
    return identity ? subject : constant ? last->body : done ? expr_var(done) : match;
}
