/* Finds the private types like `option` whose one field can stand for its constructor. The other
 * constructor gets an atom of its own, so all that must be shown is that the field never holds that
 * atom: it holds no value of such a type, nor of one that is a field and nothing else. */
#include "coreerlang/layout/bare_fields.h"

#include "miniml/analyse/place.h"
#include "miniml/ir/walk.h"

typedef struct {
    Flow *flow;
    const Layouts *layouts;
    Table wrapping; /* the groups that hold values which may be their fields */
    Table nested;   /* the types that may hold one of those */
    Constructors candidates;
} Search;

size_t kept_fields(const Layouts *layouts, const Constructor *constructor) {
    size_t count = 0;
    for (size_t i = 0; i < constructor->arity; i++)
        count += is_kept(layouts, constructor, i);
    return count;
}

/* Whether all the constructors of its type have only one field between them. */
static bool is_wrapping(const Layouts *layouts, const Constructor *constructor) {
    size_t count = 0;
    if (constructor->type && constructor->type->constructors.count <= 2)
        EACH (sibling, constructor->type->constructors)
            count += kept_fields(layouts, sibling);
    return count == 1;
}

static void inspect_fields(Expr *e, void *context) {
    Search *search = context;
    if (e->kind != EXPR_CONSTRUCT) {
        expr_visit_children(e, inspect_fields, search);
        return;
    }
    bool is_candidate =
        constructor_is_private(e->constructor) && is_wrapping(search->layouts, e->constructor);
    if (is_candidate)
        PUSH(search->candidates, e->constructor);
    EACH (arg, e->args) {
        inspect_fields(arg, search);
        if (is_candidate && is_kept(search->layouts, e->constructor, arg_index) &&
            (arg->kind == EXPR_VAR
                 ? table_get(&search->wrapping, place_group(flow_place(search->flow, arg->var))) !=
                       NULL
                 : arg->kind == EXPR_CONSTRUCT && is_wrapping(search->layouts, arg->constructor)))
            table_put(&search->nested, e->constructor->type, e);
    }
}

void find_bare_fields(Program *program, Layouts *layouts) {
    if (!layouts->read.table.count) /* no private field is read, as at -O0 */
        return;
    Search search = {analyse_flow_without_copies(program), .layouts = layouts};
    Sites sites = flow_sites(search.flow);
    EACH (site, sites)
        if (site.builds && is_wrapping(layouts, *site.constructor))
            table_put(&search.wrapping, group_resolve(site.group), site.group);
    EACH (def, program->defs)
        inspect_fields(def->body, &search);
    EACH (candidate, search.candidates)
        if (!table_get(&search.nested, candidate->type))
            table_put(&layouts->bare_types, candidate->type, candidate);
}
