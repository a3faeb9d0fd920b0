/* Each path through the matches becomes a clause, in the order of the branches:
 *
 *     match l with [] -> a | x :: r -> (match r with [] -> b | _ -> a)
 *
 * gives the clauses `[] -> a`, `[x] -> b` and `[_ | _] -> a`. A default branch needs no pattern of
 * its own, since the earlier clauses have taken all the other values. That is not so if an inner
 * match has no default: a value that it should refuse would fall through to a later clause. Such a
 * match stays a `case` of its own.
 *
 * Last, a clause is dropped if its values would reach a later clause that does the same thing. */
#include "coreerlang/print/erlang/clauses.h"

#include "coreerlang/print/erlang/tests.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

enum {
    LARGEST_HEAD = 24, /* in fields and guards; each clause repeats those of the matches above it */
    MOST_COMPARED = 64, /* clauses or branches */
};

/* Where the walk is. */
typedef struct {
    Clause clause;
    Vars roots;
    size_t size;
    Expr *otherwise; /* the code for when the last guard fails */
    bool leaks;      /* a value that matches nothing here may get an answer from a later clause */
} Path;

Expr *clause_term(const Clause *clause, const Var *var) {
    EACH (pattern, clause->patterns)
        if (pattern.var == var)
            return pattern.term;
    return NULL;
}

static bool terms_disjoint(Expr *a, Expr *b) {
    if (a->literal_size && b->literal_size && !expr_has_shape(a, SHAPE_MAP) &&
        (a->kind != EXPR_CONSTRUCT || (!a->args.count && a->constructor->shape.tag)))
        return a->kind != EXPR_FLOAT && !expr_equal(a, b);
    if (a->kind != EXPR_CONSTRUCT || b->kind != EXPR_CONSTRUCT)
        return a->kind != EXPR_ERASED && b->kind != EXPR_ERASED;
    bool maps = expr_has_shape(a, SHAPE_MAP) && expr_has_shape(b, SHAPE_MAP);
    return !maps && !constructor_terms_overlap(a->constructor, b->constructor);
}

bool clauses_disjoint(const Clause *a, const Clause *b) {
    EACH (pattern, a->patterns) {
        Expr *other = clause_term(b, pattern.var);
        if (other && terms_disjoint(pattern.term, other))
            return true;
    }
    return false;
}

/* `f(0) when is_integer(0)` needs no guard. */
static Exprs guards_left(Exprs guards, Var *var, Expr *term) {
    Exprs left = {0};
    EACH (guard, guards) {
        Exprs operands = {0};
        EACH (operand, guard->args)
            PUSH(operands, expr_is_var(operand, var) ? term : operand);
        Expr *outcome = primitive_fold(guard->primitive, operands);
        bool is_list = expr_is_primitive(guard, PRIM_IS_LIST) &&
                       expr_is_var(guard->args.items[0], var) &&
                       (expr_has_shape(term, SHAPE_NIL) || expr_has_shape(term, SHAPE_CONS));
        if (!is_list && !(outcome && expr_is_tag(outcome, "true")))
            PUSH(left, guard);
    }
    return left;
}

static bool is_prefix(Exprs start, Exprs whole) {
    EACH (e, start)
        if (e_index >= whole.count || whole.items[e_index] != e)
            return false;
    return true;
}

/* Whether `general` takes all that `special` does, because it is on the way to it. */
static bool covers(const Clause *general, const Clause *special) {
    EACH (pattern, general->patterns)
        if (clause_term(special, pattern.var) != pattern.term)
            return false;
    Exprs guards = general->guards;
    EACH (pattern, special->patterns)
        guards = guards_left(guards, pattern.var, pattern.term);
    return is_prefix(guards, special->guards);
}

/* A clause stays if no other has its guards, since they may be all that uses some variable. */
static bool is_needless(const Clause *clause, const Clause *previous, Clauses later_ones_reversed) {
    bool guards_stay =
        !clause->guards.count || (previous && is_prefix(clause->guards, previous->guards));
    EACH_REVERSED (later, later_ones_reversed)
        if (!clauses_disjoint(clause, &later))
            return guards_stay && covers(&later, clause) && expr_equal(clause->body, later.body);
    return false;
}

static Clauses without_needless(Clauses clauses) {
    Clauses reversed = {0}, kept = {0};
    EACH_REVERSED (clause, clauses) {
        const Clause *previous = clause_index ? &clauses.items[clause_index - 1] : NULL;
        if (clauses.count > MOST_COMPARED || !is_needless(&clause, previous, reversed))
            PUSH(reversed, clause);
    }
    EACH_REVERSED (clause, reversed)
        PUSH(kept, clause);
    return kept;
}

static Expr *term_of(const Branch *branch) {
    return branch->constructor ? expr_construct(branch->constructor, exprs_of_vars(branch->fields))
                               : branch->literal;
}

/* Whether a later branch of the match may take a value that this one does, and not fail. */
static bool is_backed(Branches branches, size_t position) {
    if (branches.count > MOST_COMPARED)
        return true;
    for (size_t i = position + 1; i < branches.count; i++) {
        Branch *later = branches.items[i];
        if (!only_raises(later->body) &&
            (branch_is_default(later) ||
             !terms_disjoint(term_of(branches.items[position]), term_of(later))))
            return true;
    }
    return false;
}

static void gather(Clauses *clauses, Path path, Expr *e);

static void gather_branches(Clauses *clauses, Path outer, Var *var, Branches branches) {
    EACH (branch, branches) {
        Path path = outer;
        path.leaks |= is_backed(branches, branch_index);
        if (!branch_is_default(branch)) {
            Expr *term = term_of(branch);
            path.clause.patterns.capacity = 0; /* so that pushing copies them */
            PUSH(path.clause.patterns, (Pattern){var, term});
            path.clause.guards = guards_left(path.clause.guards, var, term);
            path.roots = vars_join(path.roots, branch->fields);
            path.size += 1 + branch->fields.count;
        }
        gather(clauses, path, branch->body);
    }
}

/* The root that e is, if the clause has no pattern for it yet; else NULL. */
static Var *open_root(const Path *path, const Expr *e) {
    EACH (root, path->roots)
        if (expr_is_var(e, root))
            return clause_term(&path->clause, root) ? NULL : root;
    return NULL;
}

/* The size of a map that has matched can be asked for in a guard. */
static Expr *guard_of(const Path *path, Expr *match, Expr **yes, Expr **no) {
    Expr *subject = match->match.subject;
    Branches branches = match->match.branches;
    if (is_guard(subject))
        return boolean_branches(match, yes, no) ? subject : NULL;
    Expr *map = calls_erlang(subject, " map_size ") && subject->args.count == 1 &&
                        subject->args.items[0]->kind == EXPR_VAR
                    ? clause_term(&path->clause, subject->args.items[0]->var)
                    : NULL;
    if (!map || !expr_has_shape(map, SHAPE_MAP) || branches.count != 2 ||
        !branches.items[0]->literal || !branch_is_default(LAST(branches)))
        return NULL;
    *yes = branches.items[0]->body;
    *no = LAST(branches)->body;
    return PRIMITIVE(PRIM_EQUAL, subject, branches.items[0]->literal);
}

static void gather(Clauses *clauses, Path path, Expr *e) {
    Expr *yes = NULL, *no = NULL;
    bool may_grow = e->kind == EXPR_MATCH && path.size < LARGEST_HEAD;
    Expr *guard = may_grow ? guard_of(&path, e, &yes, &no) : NULL;
    Var *root = may_grow ? open_root(&path, e->match.subject) : NULL;
    /* A second guard joins the first only if that saves a clause, and so repeats no test. */
    if (guard && (!path.clause.guards.count || expr_equal(no, path.otherwise))) {
        Path passed = path;
        passed.clause.guards = exprs_join(path.clause.guards, EXPRS(guard));
        passed.size++;
        passed.otherwise = no;
        passed.leaks |= !only_raises(no);
        gather(clauses, passed, yes);
        gather(clauses, path, no);
    } else if (root && (!path.leaks || branch_is_default(LAST(e->match.branches)))) {
        gather_branches(clauses, path, root, e->match.branches);
    } else {
        path.clause.body = e;
        PUSH(*clauses, path.clause);
    }
}

typedef struct {
    const Var *label;
    size_t count;
} Jumps;

static void count_jumps(Expr *e, void *context) {
    Jumps *jumps = context;
    jumps->count += expr_is_var(e, jumps->label);
    expr_visit_children(e, count_jumps, jumps);
}

/* A label is often just the last clause, to which the others now fall through. */
static Clauses clauses_under_label(Vars roots, Expr *let) {
    Clauses clauses = clauses_of(roots, let->let.body);
    Jumps jumps = {let->let.var, 0};
    Clause *jumper = NULL;
    EACH (clause, clauses) {
        count_jumps(clause.body, &jumps);
        if (is_jump(clause.body) && clause.body->callee->var == jumps.label)
            jumper = &clauses.items[clause_index];
    }
    if (!jumper || jumps.count > 1)
        return (Clauses){NEW(Clause, .body = let), 1, 0};
    jumper->body = let->let.value->lambda.body;
    return clauses;
}

Clauses clauses_of(Vars roots, Expr *e) {
    Clauses clauses = {0};
    if (e->kind == EXPR_LET && e->let.var->is_join)
        return clauses_under_label(roots, e);
    gather(&clauses, (Path){.roots = roots}, e);
    return without_needless(clauses);
}

Clauses clauses_of_match(Var *root, Expr *match) {
    Clauses clauses = {0};
    gather_branches(&clauses, (Path){0}, root, match->match.branches);
    Clauses needed = without_needless(clauses);
    bool examines = needed.count && needed.items->patterns.count; /* or erlc would warn */
    return examines ? needed : clauses;
}

Clauses clauses_of_boolean(Var *root, Expr *yes, Expr *no) {
    Clauses clauses = {0};
    gather_branches(&clauses, (Path){.size = LARGEST_HEAD}, root,
                    expr_if(expr_var(root), yes, no)->match.branches);
    return clauses;
}
