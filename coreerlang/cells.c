/* Fetches the tail of a list cell where it is used, not where the cell is matched. erlc does that
 * for the fields of tuples but not for cells, and the JIT moves a head and tail that are fetched
 * together through a vector register, which stalls the loads that follow. */
#include "coreerlang/passes.h"
#include "miniml/primitive.h"
#include "miniml/usage.h"
#include "miniml/walk.h"

static const Primitive tail_of = {
    .id = PRIM_FOREIGN, .name = "tl", .arity = 1, .module = "erlang", .function = "tl"};

static Expr *fetch_operand(Expr *e, void *context) {
    Expr ***hole = context;
    if (e->kind != EXPR_VAR || !e->var->replacement)
        return e;
    Var *fetched = var_new(e->var->name);
    **hole = expr_let(fetched, expr_clone(e->var->replacement), NULL);
    *hole = &(**hole)->let.body;
    return expr_var(fetched);
}

/* If the head is not used, the tail is fetched alone anyway. */
static Var *tail_to_delay(const Branch *branch) {
    if (!branch->constructor || branch->constructor->shape.kind != SHAPE_CONS)
        return NULL;
    Var *head = branch->fields.items[0], *tail = branch->fields.items[1];
    return head->usage.count && !tail->usage.shared && !tail->usage.under_lambda ? tail : NULL;
}

static Expr *fetch_late(Expr *e, void *unused) {
    Expr *first, **hole = &first;
    if (e->kind == EXPR_LET || e->kind == EXPR_LAMBDA)
        return expr_map_children(e, fetch_late, unused);
    if (e->kind != EXPR_MATCH) {
        e = e->kind == EXPR_VAR ? fetch_operand(e, &hole)
                                : expr_map_children(e, fetch_operand, &hole);
        *hole = e;
        return first;
    }
    e->match.subject = fetch_operand(e->match.subject, &hole);
    *hole = e;
    EACH (branch, e->match.branches) {
        Var *tail = tail_to_delay(branch);
        if (tail)
            tail->replacement = expr_primitive(&tail_of, EXPRS(e->match.subject));
        branch->body = fetch_late(branch->body, unused);
        if (tail)
            tail->replacement = NULL;
    }
    return first;
}

void fetch_tails_late(Program *program) {
    EACH (def, program->defs)
        def->body = fetch_late(analyse_usage(program, def->body), NULL);
}
