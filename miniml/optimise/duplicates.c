/* Merges definitions that have the same code. Specialisation makes many, and so do functors. A dump
 * also repeats all that is in a module for each alias or `Include` of it.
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
    bool unchecked; /* the pass `checks` is still to come */
} Pass;

/* A builtin's type says how its operands will be checked, so until then it is part of its code. */
static Name pending_checks(const Pass *pass, const Def *def) {
    return pass->unchecked && def->builtin && def->type ? type_key(def->type) : NULL;
}

static Expr *redirect(Expr *e, void *twins) {
    Def *twin = e->kind == EXPR_GLOBAL ? table_get(twins, e->global) : NULL;
    return twin ? expr_global(twin) : expr_map_children(e, redirect, twins);
}

static void add_to_hash(Expr *e, void *context) {
    Pass *pass = context;
    Def *twin = e->kind == EXPR_GLOBAL ? table_get(&pass->twins, e->global) : NULL;
    uint64_t detail = e->kind == EXPR_GLOBAL && e->global->component != pass->component
                          ? (twin ? twin : e->global)->component
                      : e->kind == EXPR_INTEGER   ? mpz_get_ui(e->integer)
                      : e->kind == EXPR_PRIMITIVE ? e->primitive->id
                      : e->kind == EXPR_CONSTRUCT ? (uintptr_t)e->constructor->shape.tag
                                                  : 0;
    pass->hash = (pass->hash * 31 + e->kind) * 1000003 + detail;
    expr_visit_children(e, add_to_hash, pass);
}

static bool are_twins(Pass *pass, Defs ours, Defs theirs) {
    bool same = ours.count == theirs.count;
    for (size_t i = 0; same && i < ours.count; i++)
        table_put(&pass->twins, ours.items[i], theirs.items[i]);
    EACH (def, ours) {
        Def *twin = same ? theirs.items[def_index] : NULL;
        same = same && def->is_cold == twin->is_cold && def->is_value == twin->is_value &&
               pending_checks(pass, def) == pending_checks(pass, twin) &&
               expr_equal(redirect(expr_clone(def->body), &pass->twins),
                          redirect(expr_clone(twin->body), &pass->twins));
    }
    if (!same)
        EACH (def, ours)
            table_put(&pass->twins, def, NULL);
    return same;
}

/* Maps each definition to the first that has its code. */
static Table find_twins(Program *program, Pass pass) {
    Table unique = constants_from_erlang(program), by_hash = {0};
    Components components = program_components(program);
    EACH (component, components) {
        bool may_merge = true;
        pass.component = component.items[0]->component;
        pass.hash = 0;
        EACH (def, component) {
            pass.hash += (uintptr_t)pending_checks(&pass, def);
            add_to_hash(def->body, &pass);
            may_merge &= !def->is_entry && !table_get(&unique, def);
        }
        Name key = name_format("%ju", (uintmax_t)pass.hash);
        Defs *earlier = may_merge ? table_get(&by_hash, key) : NULL;
        if (may_merge && !(earlier && are_twins(&pass, component, *earlier)))
            table_put(&by_hash, key, &components.items[component_index]);
    }
    return pass.twins;
}

void merge_duplicates(Program *program) {
    Table twins = find_twins(program, (Pass){0});
    EACH (def, program->defs)
        def->body = redirect(def->body, &twins);
    program_order(program);
}

void share_constants(Program *program) {
    program_order(program);
    Table twins = find_twins(program, (Pass){.unchecked = true});
    EACH (def, program->defs)
        if (def_takes_work(def) && table_get(&twins, def))
            def->body = expr_global(table_get(&twins, def));
    program_order(program);
}
