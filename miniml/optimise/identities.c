/* Finds the recursive functions that only copy an argument, or that always end up with the same
 * constant, and has them give it at once. Erased proofs leave many, such as `map proj1_sig`, and so
 * does specialising a merge of two trees, for the subtrees that only one of them has.
 *
 * The proof follows every path, and assumes that recursive calls do as is claimed. A path may fail
 * if it has found the argument to have a shape that the program never builds. */
#include "miniml/analyse/shapes.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"

typedef struct {
    Program *program;
    Flow *flow;
    Shapes *shapes;
    Def *def;
    Expr *claim;     /* a parameter or a literal */
    size_t position; /* of that parameter */
    Table aliases;   /* the result of a recursive call to the atom that it is */
    Table values;    /* a variable to its constructor application on this path */
} Prover;

static Expr *resolved(const Prover *p, Expr *e) {
    if (expr_calls_in_full(e, p->def))
        e = p->claim->kind == EXPR_VAR ? e->args.items[p->position] : p->claim;
    Expr *alias = e->kind == EXPR_VAR ? table_get(&p->aliases, e->var) : NULL;
    return alias ? alias : e;
}

static Expr *value_of(const Prover *p, Expr *e) {
    e = resolved(p, e);
    Expr *value = e->kind == EXPR_VAR ? table_get(&p->values, e->var) : NULL;
    return value ? value : e;
}

static bool are_same(const Prover *p, Expr *a, Expr *b) {
    if (expr_is_atom(b) && expr_equal(resolved(p, a), resolved(p, b)))
        return true;
    a = value_of(p, a);
    b = value_of(p, b);
    if (a->kind != EXPR_CONSTRUCT || b->kind != EXPR_CONSTRUCT ||
        !constructor_same(a->constructor, b->constructor))
        return false;
    EACH (field, a->args)
        if (!are_same(p, field, b->args.items[field_index]))
            return false;
    return true;
}

static const Flow *flow_of(Prover *p) {
    return p->flow ? p->flow : (p->flow = analyse_flow(p->program));
}

static bool is_impossible(Prover *p) {
    Expr *value = value_of(p, p->claim);
    Constructors fields = {0};
    bool is_nest = false;
    if (p->claim->kind != EXPR_VAR || value->kind != EXPR_CONSTRUCT)
        return false;
    EACH (field, value->args) {
        PUSH(fields,
             value_of(p, field)->kind == EXPR_CONSTRUCT ? value_of(p, field)->constructor : NULL);
        is_nest |= LAST(fields) != NULL;
    }
    if (is_nest && !p->shapes)
        p->shapes = analyse_shapes(p->program, flow_of(p));
    return is_nest && !shapes_may_hold(p->shapes, p->claim->var, value->constructor, fields);
}

static bool holds(Prover *p, Expr *e) {
    for (; e->kind == EXPR_LET; e = e->let.body) {
        bool recurs = expr_calls_in_full(e->let.value, p->def);
        if (!recurs && e->let.value->kind != EXPR_CONSTRUCT)
            return false;
        table_put(recurs ? &p->aliases : &p->values, e->let.var, resolved(p, e->let.value));
    }
    if (e->kind != EXPR_MATCH)
        return expr_is_failure(e, FAIL_ABSURD) || are_same(p, e, p->claim) || is_impossible(p);
    Expr *subject = value_of(p, e->match.subject);
    if (subject->kind != EXPR_VAR) {
        Branch *branch = branch_known(e->match.branches, subject);
        if (branch)
            EACH (field, branch->fields)
                table_put(&p->aliases, field, resolved(p, subject->args.items[field_index]));
        return branch && holds(p, branch->body);
    }
    bool proved = true;
    EACH (branch, e->match.branches) {
        EACH (field, branch->fields)
            table_put(&p->aliases, field, NULL);
        table_put(&p->values, subject->var,
                  branch->constructor
                      ? expr_construct(branch->constructor, exprs_of_vars(branch->fields))
                      : NULL);
        proved = proved && holds(p, branch->body);
    }
    table_put(&p->values, subject->var, NULL);
    return proved;
}

static bool is_proved(Prover *p, Expr *claim, size_t position) {
    p->claim = claim;
    p->position = position;
    p->aliases = p->values = (Table){0};
    if (!holds(p, *def_code(p->def)))
        return false;
    EACH (param, p->def->body->lambda.params) /* the walk would find a value outside its type */
        if (flow_marks(flow_of(p), expr_var(param)) & FLOW_FOREIGN)
            return false;
    return true;
}

static void find_literal(Expr **tail, void *found) {
    if ((*tail)->literal_size)
        *(Expr **)found = *tail;
}

static Expr *proved_result(Prover *p) {
    Expr *literal = NULL;
    EACH (param, p->def->body->lambda.params)
        if (param->usage.matches && is_proved(p, expr_var(param), param_index))
            return p->claim;
    each_tail(def_code(p->def), find_literal, &literal);
    return literal && is_proved(p, literal, 0) ? literal : NULL;
}

void skip_identities(Program *program) {
    Prover prover = {.program = program};
    Exprs results = {0};
    EACH (def, program->defs) {
        prover.def = def;
        PUSH(results, def->recursive && def_arity(def) ? proved_result(&prover) : NULL);
    }
    EACH (def, program->defs) {
        if (results.items[def_index]) {
            *def_code(def) = results.items[def_index];
            note_change(def);
        }
    }
    simplify_changes(program);
}
