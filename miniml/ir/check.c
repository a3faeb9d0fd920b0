#include <stdio.h>
#include <stdlib.h>

#include "miniml/ir/check.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

typedef struct {
    const char *pass;
    bool normal_form;
    Def *def;
    uint64_t in_scope, out_of_scope;
    Table nodes;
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
    require(c, var->mark != c->in_scope && var->mark != c->out_of_scope,
            "a variable is bound twice");
    require(c, !var->replacement, "a variable has kept its replacement");
    var->mark = c->in_scope;
}

static void leave(Var *var, void *context) { var->mark = ((Checker *)context)->out_of_scope; }

static void claim(Checker *c, void *part) {
    require(c, !table_get(&c->nodes, part), "a node has two parents");
    table_put(&c->nodes, part, part);
}

static void check(Expr *e, void *context);

static void check_operand(Expr *e, void *context) {
    Checker *c = context;
    require(c, !c->normal_form || expr_is_atom(e), "an operand is not an atom");
    check(e, c);
}

static void check_match(Checker *c, Expr *e) {
    check_operand(e->match.subject, c);
    require(c, e->match.branches.count, "a match has no branch");
    EACH (branch, e->match.branches) {
        require(c, !branch_is_default(branch) || branch == LAST(e->match.branches),
                "a default is not last");
        require(c, !branch->literal || branch->literal->literal_size, "a pattern is not a literal");
        require(c, branch->fields.count == (branch->constructor ? branch->constructor->arity : 0),
                "a pattern has the wrong number of fields");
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
    case EXPR_VAR: require(c, e->var->mark == c->in_scope, "a variable is out of scope"); break;
    case EXPR_GLOBAL: require(c, e->global->body, "a global has no definition"); break;
    case EXPR_CONSTRUCT:
    case EXPR_PRIMITIVE:
    case EXPR_APPLY:
        require(c,
                e->kind == EXPR_APPLY
                    ? e->args.count > 0
                    : e->args.count ==
                          (e->kind == EXPR_CONSTRUCT ? e->constructor->arity : e->primitive->arity),
                "an operation has the wrong number of operands");
        if (e->args.count && !e->literal_size)
            claim(c, e->args.items);
        expr_visit_children(e, check_operand, c);
        break;
    case EXPR_LET:
        check(e->let.value, c);
        enter(e->let.var, c);
        check(e->let.body, c);
        leave(e->let.var, c);
        break;
    case EXPR_MATCH: check_match(c, e); break;
    default:
        require(c, e->kind != EXPR_LAMBDA || e->lambda.params.count, "a lambda has no parameter");
        require(c, !c->normal_form || (e->kind != EXPR_LETREC && e->kind != EXPR_CAST),
                "a letrec or cast is left");
        expr_visit_binders(e, enter, c);
        expr_visit_children(e, check, c);
        expr_visit_binders(e, leave, c);
    }
}

void check_program(Program *program, const char *after_pass, bool normal_form) {
    Checker c = {after_pass, normal_form, NULL, fresh_mark(), fresh_mark(), {0}};
    EACH (def, program->defs) {
        c.def = def;
        c.nodes = (Table){0};
        check(def->body, &c);
    }
}
