/* Takes out of lowered code what Erlang would only show as noise: one variable for another, a test
 * whose outcome is known, a term rebuilt from its parts, a label for next to no code, and blocks
 * within bindings.
 *
 *     let x = (match p with (a, b) -> a + b) in rest
 *     becomes   match p with (a, b) -> let x = a + b in rest
 *
 * which is printed as `{A, B} = P, X = A + B, Rest`. */
#include "coreerlang/lower/passes.h"
#include "coreerlang/print/erlang/nest.h"
#include "coreerlang/print/erlang/tests.h"
#include "miniml/ir/walk.h"

enum { LARGEST_COPIED_LABEL = 2 };

static const Primitive pass_fence = {RUNTIME_HELPER("$fence", 1)};

typedef struct {
    const Records *records;
    bool mirrors_coq;
    Table matches; /* the first field of a branch to its match */
    Table aliases; /* a variable to the atom that it stands for, and a label to its code */
    Table tests;   /* a variable to the test that it is bound to */
    Exprs passed;  /* the tests that are true here */
    SIDE_TABLE(Var, Branches) missed; /* the branches that a variable has not taken on this path */
} Straightener;

static Expr *walk(Expr *e, void *straightener);

static bool is_passed(const Straightener *s, Expr *test) {
    EACH (known, s->passed)
        if (test && expr_equal(known, test))
            return true;
    return false;
}

/* erlc warns of a clause that an earlier one leaves no value for. */
static Branches still_possible(Branches branches, Branches missed) {
    Branches possible = {0};
    EACH (branch, branches) {
        bool is_missed = false;
        EACH (earlier, missed)
            is_missed |= branch->literal
                             ? earlier->literal && expr_equal(earlier->literal, branch->literal)
                             : branch->constructor && earlier->constructor &&
                                   constructor_same(earlier->constructor, branch->constructor);
        if (!is_missed)
            PUSH(possible, branch);
    }
    return possible.count ? possible : branches;
}

/* `not (a < b)` is `b =< a`, for any terms. */
static Expr *converse(const Expr *comparison) {
    PrimitiveId id = comparison->primitive->id == PRIM_LESS ? PRIM_LESS_EQUAL : PRIM_LESS;
    return PRIMITIVE(id, LAST(comparison->args), comparison->args.items[0]);
}

static Expr *walk_match(Straightener *s, Expr *e) {
    Expr *subject = e->match.subject = walk(e->match.subject, s);
    Expr *test = subject->kind == EXPR_VAR ? table_get(&s->tests, subject->var) : NULL;
    Branch *yes = test ? branch_taken(e->match.branches, expr_boolean(true)) : NULL;
    if (yes && !yes->fields.count && is_passed(s, test))
        return walk(yes->body, s);
    Branches *missed =
        subject->kind == EXPR_VAR ? SIDE_AT(s->missed, subject->var) : &(Branches){0};
    uint32_t missed_outside = missed->count;
    e->match.branches = still_possible(e->match.branches, *missed);
    EACH (branch, e->match.branches) {
        if (branch->constructor && branch->constructor->shape.kind == SHAPE_FIELD)
            *branch = *branch_default(expr_let(branch->fields.items[0], subject, branch->body));
        if (branch->fields.count && !s->mirrors_coq)
            table_put(&s->matches, branch->fields.items[0], e);
        bool shows_test = branch == yes && !branch_is_default(yes);
        if (shows_test)
            PUSH(s->passed, test);
        for (size_t i = 0; branch_is_default(branch) && i < branch_index; i++)
            PUSH(*missed, e->match.branches.items[i]);
        branch->body = walk(branch->body, s);
        s->passed.count -= shows_test;
    }
    missed->count = missed_outside;
    Branch *first = e->match.branches.items[0];
    Branch *no = test ? branch_taken(e->match.branches, expr_boolean(false)) : NULL;
    if (yes && no && expr_is_tag(yes->body, "true") && expr_is_tag(no->body, "false"))
        return subject;
    if (yes && no && expr_is_tag(yes->body, "false") && expr_is_tag(no->body, "true") &&
        (expr_is_primitive(test, PRIM_LESS) || expr_is_primitive(test, PRIM_LESS_EQUAL)))
        return converse(test);
    return branch_is_default(first) ? first->body : e;
}

static bool is_only_branch(const Straightener *s, const Expr *e) {
    return e->kind == EXPR_MATCH && e->match.branches.count == 1 && !field_read(s->records, e);
}

static bool is_worth_copying(Expr *code) {
    return code->kind != EXPR_LET && code->kind != EXPR_MATCH && code->kind != EXPR_LAMBDA &&
           expr_size(code, LARGEST_COPIED_LABEL) <= LARGEST_COPIED_LABEL;
}

static Expr *walk_label(Straightener *s, Expr *e) {
    Expr **code = &e->let.value->lambda.body;
    *code = walk(*code, s);
    bool stays = e->let.var->usage.count > 1 && !is_worth_copying(*code);
    if (!stays)
        table_put(&s->aliases, e->let.var, *code);
    e->let.body = walk(e->let.body, s);
    return stays ? e : e->let.body;
}

/* The one of the two variables that stays gets the better name. */
static void add_alias(Straightener *s, Var *var, Expr *atom) {
    if (atom->kind == EXPR_VAR && atom->var->is_temporary && !var->is_temporary) {
        atom->var->name = var->name;
        atom->var->is_temporary = false;
    }
    table_put(&s->aliases, var, atom);
}

static Expr *walk_let(Straightener *s, Expr *e) {
    Expr *outer = walk(e->let.value, s), **last = &outer;
    while (((*last)->kind == EXPR_LET && !(*last)->let.var->is_join) || is_only_branch(s, *last))
        last = (*last)->kind == EXPR_LET ? &(*last)->let.body
                                         : &(*last)->match.branches.items[0]->body;
    Expr *value = *last;
    if (value->kind == EXPR_FAIL)
        return outer;
    if (value->kind == EXPR_VAR || (value->literal_size == 1 && e->let.var->is_temporary)) {
        add_alias(s, e->let.var, value);
        *last = walk(e->let.body, s);
        return outer;
    }
    if (is_test(value))
        table_put(&s->tests, e->let.var, value);
    e->let.value = value;
    e->let.body = walk(e->let.body, s);
    *last = e;
    return outer;
}

/* The subject of a match, if the term only puts its fields together again; else the term. */
static Expr *reused(const Straightener *s, Expr *term) {
    Expr *first = term->args.count ? term->args.items[0] : NULL;
    Expr *match = first && first->kind == EXPR_VAR ? table_get(&s->matches, first->var) : NULL;
    Branch *branch = match ? branch_taken(match->match.branches, term) : NULL;
    bool same = branch && branch->constructor && !expr_has_shape(term, SHAPE_MAP);
    EACH (arg, term->args)
        same = same && expr_is_var(arg, branch->fields.items[arg_index]);
    return same ? match->match.subject : term;
}

static Expr *walk(Expr *e, void *straightener) {
    Straightener *s = straightener;
    Var *var = e->kind == EXPR_VAR ? e->var : is_jump(e) ? e->callee->var : NULL;
    Expr *alias = var ? table_get(&s->aliases, var) : NULL;
    if (alias)
        return is_worth_copying(alias) ? expr_clone(alias) : alias;
    if (e->kind == EXPR_LET)
        return e->let.var->is_join ? walk_label(s, e) : walk_let(s, e);
    if (e->kind == EXPR_MATCH)
        return walk_match(s, e);
    if (expr_has_shape(e, SHAPE_FIELD))
        return walk(e->args.items[0], s);
    expr_map_children(e, walk, s);
    if (e->kind == EXPR_CONSTRUCT)
        return reused(s, e);
    if (e->kind == EXPR_PRIMITIVE && e->primitive == &fence)
        e->primitive = &pass_fence;
    return expr_is_primitive(e, PRIM_MAY_LOOP) ? e->args.items[0] : e;
}

Expr *straighten(Expr *e, const Records *records, bool mirrors_coq) {
    return walk(e, &(Straightener){.records = records, .mirrors_coq = mirrors_coq});
}
