/* Reads the two halves of a list cell apart, each where it is needed:
 *
 *     match l with h :: t -> .. h .. t | [] -> N
 *     match l with [] -> N | _ -> .. hd l .. tl l
 *
 * From a pattern erlc makes one instruction for both, which the JIT does through a vector register.
 * That delays the next step of a walk along the list by more than the step itself takes. */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

static Expr *fetch_operand(Expr *e, void *block) {
    if (e->kind != EXPR_VAR || !e->var->replacement)
        return e;
    return block_bind(block, var_copy(e->var), expr_clone(e->var->replacement));
}

static bool takes_both_halves(const Branch *branch) {
    return branch->constructor && branch->constructor->shape.kind == SHAPE_CONS &&
           branch->fields.items[0]->usage.count && branch->fields.items[1]->usage.count;
}

static Expr *read_apart(Expr *e, void *tested);

static void read_cell(Expr *match, size_t position, Table *tested) {
    Branches branches = match->match.branches;
    Branch *branch = branches.items[position];
    Var *head = branch->fields.items[0], *tail = branch->fields.items[1];
    Expr *fetch = PRIMITIVE(PRIM_TAIL, match->match.subject);
    /* Until the tail is read, the cell keeps its head alive. */
    bool at_uses = !tail->usage.under_lambda && tail->usage.passed < WEIGHT_RECURSION;
    tail->replacement = at_uses ? fetch : NULL;
    branch->body = read_apart(branch->body, tested);
    tail->replacement = NULL;
    if (branch_is_default(LAST(branches)))
        return;
    /* `hd` raises an error on anything but a cell, as the match would. */
    Expr *body = at_uses ? branch->body : expr_let(tail, fetch, branch->body);
    branches.items[position] = LAST(branches);
    LAST(branches) =
        branch_default(expr_let(head, PRIMITIVE(PRIM_HEAD, match->match.subject), body));
}

/* `tested` has the variables that a let has matched. Where the branches of such a match meet again,
 * erlc can lose what they have shown, and then rejects its own code for `hd`. */
static Expr *read_apart(Expr *e, void *tested) {
    Block block = {0};
    if (e->kind == EXPR_LET && e->let.value->kind == EXPR_MATCH &&
        e->let.value->match.subject->kind == EXPR_VAR)
        table_put(tested, e->let.value->match.subject->var, e);
    if (e->kind == EXPR_LET || e->kind == EXPR_LAMBDA)
        return expr_map_children(e, read_apart, tested);
    if (e->kind != EXPR_MATCH)
        return block_finish(&block, e->kind == EXPR_VAR
                                        ? fetch_operand(e, &block)
                                        : expr_map_children(e, fetch_operand, &block));
    bool safe = e->match.subject->kind != EXPR_VAR || !table_get(tested, e->match.subject->var);
    e->match.subject = fetch_operand(e->match.subject, &block);
    size_t cell = SIZE_MAX;
    EACH (branch, e->match.branches) {
        if (safe && takes_both_halves(branch) && cell == SIZE_MAX)
            cell = branch_index;
        else
            branch->body = read_apart(branch->body, tested);
    }
    if (cell != SIZE_MAX)
        read_cell(e, cell, tested);
    return block_finish(&block, e);
}

void read_cells_apart(Program *program) {
    EACH (def, program->defs)
        def->body = read_apart(analyse_usage(def, def->body), &(Table){0});
}
