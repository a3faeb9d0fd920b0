/* Merges functions that have the same code. Specialisation makes many, and so do functors.
 *
 * Callees come first, so two groups of recursive functions are the same if their members are, one
 * by one, once each stands for its counterpart. */
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"

typedef struct {
    Table twins; /* a definition to the one that replaces it */
    uint32_t component;
    uint64_t hash;
} Pass;

static Expr *redirect(Expr *e, void *twins) {
    Def *twin = e->kind == EXPR_GLOBAL ? table_get(twins, e->global) : NULL;
    return twin ? expr_global(twin) : expr_map_children(e, redirect, twins);
}

static void add_to_hash(Expr *e, void *context) {
    Pass *pass = context;
    uint64_t detail = e->kind == EXPR_GLOBAL && e->global->component != pass->component
                          ? e->global->component
                      : e->kind == EXPR_INTEGER   ? mpz_get_ui(e->integer)
                      : e->kind == EXPR_PRIMITIVE ? e->primitive->id
                      : e->kind == EXPR_CONSTRUCT ? (uintptr_t)e->constructor->shape.tag
                                                  : 0;
    pass->hash = (pass->hash * 31 + e->kind) * 1000003 + detail;
    expr_visit_children(e, add_to_hash, pass);
}

static bool are_twins(Defs ours, Defs theirs) {
    Table twins = {0};
    if (ours.count != theirs.count)
        return false;
    EACH (def, ours)
        table_put(&twins, def, theirs.items[def_index]);
    EACH (def, ours)
        if (def->is_cold != theirs.items[def_index]->is_cold ||
            !expr_equal(redirect(expr_clone(def->body), &twins), theirs.items[def_index]->body))
            return false;
    return true;
}

void merge_duplicates(Program *program) {
    Pass pass = {0};
    Table by_hash = {0};
    Components components = program_components(program);
    EACH (component, components) {
        bool are_functions = true;
        pass.component = component.items[0]->component;
        pass.hash = 0;
        EACH (def, component) {
            def->body = redirect(def->body, &pass.twins);
            add_to_hash(def->body, &pass);
            are_functions &= def_arity(def) && !def->is_entry;
        }
        Name key = name_format("%ju", (uintmax_t)pass.hash);
        Defs *earlier = are_functions ? table_get(&by_hash, key) : NULL;
        if (earlier && are_twins(component, *earlier))
            EACH (def, component)
                table_put(&pass.twins, def, earlier->items[def_index]);
        else if (are_functions)
            table_put(&by_hash, key, &components.items[component_index]);
    }
    program_order(program);
}
