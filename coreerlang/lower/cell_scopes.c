/* The table of memoised cells grows while a call needs it to: see runtime/runtime_cell.erl. So each
 * entry point that can force a cell runs within a scope, which drops a table that has grown. */
#include "coreerlang/lower/passes.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

static const Primitive cell_scope = {RUNTIME_HELPER("$cell_scope", 1)};

typedef struct {
    SIDE_TABLE(Def, bool) forces;
    bool found;
} Search;

static void find_force(Expr *e, void *context) {
    Search *search = context;
    search->found |= e->kind == EXPR_GLOBAL ? *SIDE_AT(search->forces, e->global) : e->forces;
    expr_visit_children(e, find_force, search);
}

void scope_cells(Program *program) {
    Search search = {0};
    program_order(program);
    Components components = program_components(program);
    EACH (component, components) {
        search.found = false;
        EACH (def, component)
            find_force(def->body, &search);
        EACH (def, component)
            *SIDE_AT(search.forces, def) = search.found;
    }
    EACH (export, program->exports) {
        Expr **code = def_code(export.def);
        if (*SIDE_AT(search.forces, export.def))
            *code = normalise(
                expr_primitive(&cell_scope, EXPRS(expr_exact_lambda(vars_new("_", 1), *code))));
    }
}
