/* Matches: takes the branch if it is known, drops those that cannot be taken, and merges the rest.
 */
#include "miniml/optimise/algebra.h"
#include "miniml/optimise/range.h"
#include "miniml/optimise/simplifier.h"
#include "miniml/primitive.h"
#include "miniml/walk.h"

enum { LARGEST_COMPARED_BRANCH = 40 };

/* Whether a constant is a constructor of other constants, which can be built again for free. */
static bool is_transparent(Def *def) {
    if (def_arity(def) || summary_of(def)->busy || def->recursive)
        return false;
    Expr *e = def->body;
    while (e->kind == EXPR_LET && e->let.value->kind == EXPR_GLOBAL)
        e = e->let.body;
    return e->kind == EXPR_CONSTRUCT && (e->literal_size < 1000 || !e->args.count);
}

/* The constructor or literal that the subject is, if the branches can be told apart by that. */
static Expr *decisive_value(Simplifier *s, Expr *subject, Branches branches) {
    Expr *value = known_value(subject);
    if (value->kind == EXPR_GLOBAL && is_transparent(value->global))
        value = simplify(s, simplifier_unfold(s, value->global->body), (Context){0});
    if (value->literal_size)
        return value;
    EACH (branch, branches)
        if (branch->literal)
            return NULL;
    return value->kind == EXPR_CONSTRUCT ? value : NULL;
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
    Expr *value = known_value(subject);
    if (expr_is_primitive(value, PRIM_EQUAL) && value->args.items[1]->kind == EXPR_INTEGER) {
        Branch *yes = branch_taken(*branches, expr_boolean(true)),
               *no = branch_taken(*branches, expr_boolean(false));
        if (!yes || !no || yes == no)
            return subject;
        subject = value->args.items[0];
        *branches =
            expr_if_literal(subject, value->args.items[1], yes->body, no->body)->match.branches;
    }
    if (expr_is_primitive(known_value(subject), PRIM_SUB) && branches->count == 2 &&
        branch_is_default(LAST(*branches)) && branches->items[0]->literal &&
        expr_equal(branches->items[0]->literal, expr_small_integer(0)) &&
        !known_value(subject)->args.items[1]->literal_size) {
        Expr *test = expr_primitive(primitive_get(PRIM_EQUAL), known_value(subject)->args);
        *branches =
            expr_if(subject, branches->items[0]->body, LAST(*branches)->body)->match.branches;
        return simplifier_name(s, name_of("t"), test);
    }
    int64_t offset, literal;
    Expr *base = algebra_split_offset(subject, &offset);
    EACH (branch, *branches)
        if (!offset || (!branch_is_default(branch) &&
                        (!branch->literal || !expr_is_small(branch->literal, &literal))))
            return subject;
    EACH (branch, *branches)
        if (branch->literal && expr_is_small(branch->literal, &literal))
            branch->literal = expr_small_integer(literal - offset);
    return base;
}

static bool is_absurd(const Expr *e) {
    return e->kind == EXPR_FAIL && e->fail.reason == FAIL_ABSURD;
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
        if (!is_absurd(branch->body) && !covered)
            PUSH(possible, branch);
    }
    return possible;
}

static bool same_pattern(const Branch *a, const Branch *b) {
    return (a->constructor && b->constructor && constructor_same(a->constructor, b->constructor)) ||
           (a->literal && b->literal && expr_equal(a->literal, b->literal));
}

/* A default that matches the subject again gives its branches to the outer match. */
static void merge_default(Simplifier *s, Expr *subject, Branches *branches) {
    enum { MOST_MERGED = 256 };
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
    return expr_if(simplifier_name(s, name_of("t"), PRIMITIVE(PRIM_LESS_EQUAL, a, b)), yes->body,
                   expr_let(no->body->let.var, test, greater->body));
}

/* The match, or something simpler if its branches all do the same. */
static Expr *finish_match(Simplifier *s, Expr *subject, Branches branches) {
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
    Var *done = facts_recall(match);
    s->changed |= identity || constant || done || kept.count < branches.count;
    return identity ? subject : constant ? last->body : done ? expr_var(done) : match;
}

Expr *simplify_match(Simplifier *s, Expr *match, Context context, Expr **rest) {
    Branches branches = match->match.branches;
    Name name = simplifier_name_for(match->match.subject);
    Expr *subject = simplify(s, match->match.subject, (Context){.matched = true});
    if (subject->kind == EXPR_FAIL)
        return subject;
    Expr *value = decisive_value(s, subject, branches);
    if (value) {
        *rest = take_branch(s, branches, value);
        return NULL;
    }
    subject = look_through(s, simplifier_name(s, name, subject), &branches);
    branches = possible_branches(range_of(subject), branches);
    s->changed |= branches.count != match->match.branches.count;
    if (!branches.count)
        return expr_fail(FAIL_ABSURD, NULL);
    if (branches.count == 1) { /* it is a let in effect, so the block goes on inside it */
        *rest = branches.items[0]->body;
        if (branches.items[0]->fields.count) {
            facts_assume(&s->facts, subject, branches, 0);
            *s->hole = expr_match(subject, branches);
            s->hole = &branches.items[0]->body;
        }
        return NULL;
    }
    context.args = simplifier_atoms(s, context.args);
    EACH (branch, branches) {
        size_t facts = s->facts.count;
        facts_assume(&s->facts, subject, branches, branch_index);
        branch->body = simplify_block(s, branch->body, context);
        facts_forget(&s->facts, facts);
    }
    return finish_match(s, subject, branches);
}
