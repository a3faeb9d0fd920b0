#include <stdio.h>
#include <stdlib.h>

#include "miniml/ir/check.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

typedef struct {
    bool in_scope;
    size_t tail_context; /* of its binding */
    size_t arity;        /* of a join point */
} Binder;

typedef struct {
    const char *pass;
    Level level;
    Def *def;
    SIDE_TABLE(Var, Binder) binders;
    Table nodes;
    size_t tail_context,
        contexts; /* equal for two places if one is in tail position of the other */
} Checker;

static void require(const Checker *c, bool holds, const char *invariant) {
    if (holds)
        return;
    fprintf(stderr, "miniml2core: internal error after the pass `%s`, in `%s`: %s\n", c->pass,
            c->def->name, invariant);
    abort();
}

static void enter(Var *var, void *context) {
    Checker *c = context;
    require(c, !SIDE_FIND(c->binders, var), "a variable is bound twice");
    require(c, !var->replacement, "a variable has kept its replacement");
    *SIDE_AT(c->binders, var) = (Binder){true, c->tail_context, 0};
}

static void leave(Var *var, void *context) {
    SIDE_AT(((Checker *)context)->binders, var)->in_scope = false;
}

static void claim(Checker *c, void *part) {
    require(c, !table_get(&c->nodes, part), "a node has two parents");
    table_put(&c->nodes, part, part);
}

static void check(Expr *e, void *context);

static void check_apart(Expr *e, void *context) {
    Checker *c = context;
    size_t outer = c->tail_context;
    c->tail_context = ++c->contexts;
    check(e, c);
    c->tail_context = outer;
}

static void check_operand(Expr *e, void *context) {
    Checker *c = context;
    require(c, c->level < LEVEL_NORMAL || expr_is_atom(e), "an operand is not an atom");
    check_apart(e, c);
}

static void check_constructor(const Checker *c, const Constructor *constructor, size_t fields) {
    require(c, fields == (constructor ? constructor->arity : 0), "the number of fields is wrong");
    require(c, c->level < LEVEL_LAID_OUT || !constructor || !constructor->type,
            "a constructor has no layout");
}

static void check_call(Checker *c, Expr *e) {
    Def *callee = expr_called_global(e);
    require(c, e->args.count, "a call has no argument");
    if (is_jump(e)) {
        Binder join = *SIDE_AT(c->binders, e->callee->var);
        require(
            c, join.in_scope && join.tail_context == c->tail_context && join.arity == e->args.count,
            "a jump does not fit its join point");
    } else if (c->level < LEVEL_LOWERED || !expr_calls_in_full(e, callee)) {
        check_operand(e->callee, c);
    }
}

static void check_let(Checker *c, Expr *e) {
    Expr *value = e->let.value;
    if (e->let.var->is_join) {
        require(c, value->kind == EXPR_LAMBDA, "a join point is not a lambda");
        claim(c, value);
        expr_visit_binders(value, enter, c);
        check(value->lambda.body, c);
        expr_visit_binders(value, leave, c);
    } else {
        check_apart(value, c);
    }
    enter(e->let.var, c);
    SIDE_AT(c->binders, e->let.var)->arity = e->let.var->is_join ? value->lambda.params.count : 0;
    check(e->let.body, c);
    leave(e->let.var, c);
}

static void check_match(Checker *c, Expr *e) {
    check_operand(e->match.subject, c);
    require(c, e->match.branches.count, "a match has no branch");
    EACH (branch, e->match.branches) {
        require(c, !branch_is_default(branch) || branch == LAST(e->match.branches),
                "a default is not last");
        require(c, !branch->literal || branch->literal->literal_size, "a pattern is not a literal");
        check_constructor(c, branch->constructor, branch->fields.count);
        EACH (field, branch->fields)
            enter(field, c);
        check(branch->body, c);
        EACH (field, branch->fields)
            leave(field, c);
    }
}

static void check(Expr *e, void *context) {
    Checker *c = context;
    if (!e->literal_size && e->kind != EXPR_VAR && e->kind != EXPR_GLOBAL)
        claim(c, e);
    switch (e->kind) {
    case EXPR_VAR:
        require(c, SIDE_AT(c->binders, e->var)->in_scope, "a variable is out of scope");
        require(c, !e->var->is_join, "a join point is used as a value");
        return;
    case EXPR_GLOBAL:
        require(c, e->global->body, "a global has no definition");
        require(c, c->level < LEVEL_LOWERED || !def_arity(e->global), "a call is curried");
        return;
    case EXPR_LET: check_let(c, e); return;
    case EXPR_MATCH: check_match(c, e); return;
    case EXPR_CONSTRUCT: check_constructor(c, e->constructor, e->args.count); break;
    case EXPR_PRIMITIVE:
        require(c, e->args.count == e->primitive->arity, "the number of operands is wrong");
        break;
    case EXPR_APPLY: check_call(c, e); break;
    default:
        require(c, e->kind != EXPR_LAMBDA || e->lambda.params.count, "a lambda has no parameter");
        require(c, e->kind != EXPR_CAST || c->level == LEVEL_READ, "a cast is left");
        require(c,
                e->kind == EXPR_LAMBDA || e->kind == EXPR_FAIL || e->literal_size ||
                    c->level < LEVEL_LIFTED,
                "a letrec, or a node for laziness or a process, is left");
        expr_visit_binders(e, enter, c);
        expr_visit_children(e, check_apart, c);
        expr_visit_binders(e, leave, c);
        return;
    }
    if (e->literal_size || !e->args.count)
        return;
    claim(c, e->args.items);
    EACH (arg, e->args)
        check_operand(arg, c);
}

void check_program(Program *program, const char *after_pass, Level level) {
    Checker c = {.pass = after_pass, .level = level};
    EACH (def, program->defs) {
        c.def = def;
        c.nodes = (Table){0};
        check(def->body, &c);
    }
}
