#include "miniml/optimise/inspection.h"

#include "miniml/ir/walk.h"

typedef struct {
    Def *def;
    uint64_t inspected;     /* marks the variables that are called, or hold something that is */
    uint32_t passed_on[64]; /* how often a parameter goes to be unpacked, or to its own place */
    uint64_t rebuilt;       /* the parameters that a recursive call gives a new record */
    Table passed;           /* a variable to the parameters that recursive calls give it for */
} Inspection;

static void inspect(const Inspection *in, Expr *atom) {
    if (atom->kind == EXPR_VAR)
        atom->var->mark = in->inspected;
}

static uint64_t passed_for(const Inspection *in, const Var *var) {
    uint64_t *parameters = table_get(&in->passed, var);
    return parameters ? *parameters : 0;
}

static void scan_call(Inspection *in, Expr *e) {
    Def *callee = expr_called_global(e);
    inspect(in, e->callee);
    EACH (arg, e->args) {
        uint64_t bit = callee ? parameter_bit(arg_index) : 0;
        if (!bit || arg->kind != EXPR_VAR)
            continue;
        if (summary_of(callee)->inspected & bit)
            inspect(in, arg);
        if (callee == in->def)
            table_put(&in->passed, arg->var, NEW(uint64_t, passed_for(in, arg->var) | bit));
        EACH (param, in->def->body->lambda.params)
            if (param == arg->var && param_index < 64)
                in->passed_on[param_index] += callee == in->def
                                                  ? param_index == arg_index
                                                  : (summary_of(callee)->unpacked & bit) != 0;
    }
}

/* Uses come before bindings, so that what is inspected passes to what it was made of or from. */
static void scan(Expr *e, void *context) {
    Inspection *in = context;
    expr_visit_children(e, scan, in);
    if (e->kind == EXPR_LET && e->let.value->kind == EXPR_CONSTRUCT)
        in->rebuilt |= passed_for(in, e->let.var);
    if (e->kind == EXPR_APPLY)
        scan_call(in, e);
    if (e->kind == EXPR_LET && e->let.value->kind == EXPR_CONSTRUCT &&
        e->let.var->mark == in->inspected)
        EACH (arg, e->let.value->args)
            inspect(in, arg);
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            EACH (field, branch->fields)
                if (field->mark == in->inspected)
                    inspect(in, e->match.subject);
}

void find_inspected(Def *def) {
    Summary *summary = summary_of(def);
    if (!def_arity(def))
        return;
    Inspection in = {.def = def, .inspected = fresh_mark()};
    scan(def->body, &in);
    EACH (param, def->body->lambda.params) {
        uint64_t bit = parameter_bit(param_index);
        if (param->mark == in.inspected)
            summary->inspected |= bit;
        /* Unpacking must not make the function build again what it was given. */
        if (bit && param->usage.matches &&
            ((in.rebuilt & bit) ||
             param->usage.count == param->usage.matches + in.passed_on[param_index]))
            summary->unpacked |= bit;
    }
}
