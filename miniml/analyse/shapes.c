#include "miniml/analyse/shapes.h"

#include "miniml/analyse/place.h"
#include "miniml/ir/walk.h"

struct Shapes {
    const Flow *flow;
    SIDE_TABLE(Group, Sites) builders;
    SIDE_TABLE(void, Constructors) fields; /* by site; NULL where one is not known */
    Table heads; /* a variable or a function to the constructor that it is known to give */
};

static Constructor *head_of(const Shapes *shapes, const Expr *e) {
    Def *callee = expr_called_global(e);
    return e->kind == EXPR_CONSTRUCT       ? e->constructor
           : e->kind == EXPR_VAR           ? table_get(&shapes->heads, e->var)
           : expr_calls_in_full(e, callee) ? table_get(&shapes->heads, callee)
                                           : NULL;
}

typedef struct {
    Constructor *constructor;
    bool varies;
} Tails;

static void note_tail(Expr **tail, void *context) {
    Tails *head = context;
    if ((*tail)->kind == EXPR_CONSTRUCT && !head->constructor)
        head->constructor = (*tail)->constructor;
    head->varies |= (*tail)->kind != EXPR_CONSTRUCT || (*tail)->constructor != head->constructor;
}

static void survey(Expr *e, void *context) {
    Shapes *shapes = context;
    if (e->kind == EXPR_CONSTRUCT) {
        Constructors fields = {0};
        EACH (arg, e->args) {
            PUSH(fields, head_of(shapes, arg));
            survey(arg, shapes);
        }
        *SIDE_AT(shapes->fields, &e->constructor) = fields;
    } else if (e->kind == EXPR_MATCH && e->match.subject->kind == EXPR_VAR) {
        Constructor *known = head_of(shapes, e->match.subject);
        EACH (branch, e->match.branches) {
            table_put(&shapes->heads, e->match.subject->var, branch->constructor);
            survey(branch->body, shapes);
        }
        table_put(&shapes->heads, e->match.subject->var, known);
    } else {
        if (e->kind == EXPR_LET)
            table_put(&shapes->heads, e->let.var, head_of(shapes, e->let.value));
        expr_visit_children(e, survey, shapes);
    }
}

Shapes *analyse_shapes(Program *program, const Flow *flow) {
    Shapes *shapes = NEW(Shapes, .flow = flow);
    Sites sites = flow_private_sites(flow);
    EACH (site, sites)
        if (site.builds)
            PUSH(*SIDE_AT(shapes->builders, site.group), site);
    EACH (def, program->defs) {
        Tails head = {0};
        each_tail(def_code(def), note_tail, &head);
        table_put(&shapes->heads, def, head.varies ? NULL : head.constructor);
    }
    EACH (def, program->defs)
        survey(def->body, shapes);
    return shapes;
}

bool shapes_may_hold(const Shapes *shapes, const Var *var, const Constructor *constructor,
                     Constructors fields) {
    Sites *sites = SIDE_FIND(shapes->builders, place_group(flow_place(shapes->flow, var)));
    if (!sites || !constructor->type) /* Erlang builds some, or they are raw */
        return true;
    EACH (site, *sites) {
        bool fits = constructor_same(*site.constructor, constructor);
        Constructors built = *SIDE_FIND(shapes->fields, site.constructor);
        EACH (field, fields)
            fits = fits && (!field || !built.items[field_index] ||
                            constructor_same(field, built.items[field_index]));
        if (fits)
            return true;
    }
    return false;
}
