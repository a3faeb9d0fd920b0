/* Two passes that limit the memory of streams. runtime/runtime_cell.erl describes their cells.
 *
 * The values of cells are kept in a table in the process dictionary, which may grow during a call.
 * So each entry point that can force a cell is wrapped in a scope, which drops a large table when
 * the call returns.
 *
 * A cell keeps its free variables alive even after it is computed. If one of those is a cell too,
 * it keeps its own, and so on down a chain. So where a new cell would capture a computed one, it
 * captures only that one's value:
 *
 *     cell (fun _ -> .. s ..)    becomes    let t = settled s in cell (fun _ -> .. t ..) */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/flow.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

static const Primitive cell_scope = {RUNTIME_HELPER("$cell_scope", 1)},
                       settled = {RUNTIME_HELPER("$settled", 1)};

typedef struct {
    Flow *flow;
    SIDE_TABLE(Var, bool) thunks;
} Settler;

static Expr *settle_captured(Expr *e, void *context) {
    Settler *s = context;
    if (expr_is_primitive(e, PRIM_CELL) && e->args.items[0]->kind == EXPR_VAR)
        *SIDE_AT(s->thunks, e->args.items[0]->var) = true;
    expr_map_children(e, settle_captured, s);
    if (e->kind != EXPR_LET || e->let.value->kind != EXPR_LAMBDA ||
        !SIDE_FIND(s->thunks, e->let.var))
        return e;
    Vars captured = expr_free_vars(e->let.value);
    Block block = {0};
    EACH (var, captured)
        if (flow_marks(s->flow, expr_var(var)) & (FLOW_CELL | FLOW_FOREIGN))
            var->replacement = block_bind(&block, var_new(var->name),
                                          expr_primitive(&settled, EXPRS(expr_var(var))));
    e->let.value = expr_substitute(e->let.value);
    EACH (var, captured)
        var->replacement = NULL;
    return block_finish(&block, e);
}

static bool is_force(const Expr *e) { return e->forces; }

void scope_cells(Program *program) {
    Settler settler = {0};
    program_order(program);
    EACH (def, program->defs) {
        if (!expr_holds_primitive(def->body, PRIM_CELL))
            continue;
        if (!settler.flow)
            settler.flow = analyse_flow(program);
        def->body = settle_captured(def->body, &settler);
    }
    Table forcing = definitions_reaching(program, is_force);
    EACH (export, program->exports) {
        Expr **code = def_code(export.def);
        if (table_get(&forcing, export.def))
            *code = normalise(
                expr_primitive(&cell_scope, EXPRS(expr_exact_lambda(vars_new("_", 1), *code))));
    }
}
