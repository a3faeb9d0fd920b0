/* The rules of flow analysis: one walk over each definition, callees first. */
#include "miniml/analyse/place.h"
#include "miniml/ir/primitive.h"

/* The labels of Erlang's own containers. A tuple has one part, which stands for every element. */
static const char cell_label, tuple_label;

/* A field gets its place only if it is used, which keeps the projections of wide records small. */
typedef struct {
    Place *place, *whole;
    Constructor *constructor;
    size_t position;
} Local;

struct Flow {
    Graph graph;
    Def *def;
    SIDE_TABLE(Var, Local) locals;
    SIDE_TABLE(Expr, Place *) places; /* of builtins; on the border, of all that flow_use takes */
    Sites sites;
    Uses *uses; /* NULL unless they are wanted */
    bool follows_repeats, follows_border;
    Presets presets;
};

/* A recursive field shares the place of the whole, so a long literal is not a long chain. */
static Place *field_place(Place *whole, Constructor *constructor, size_t position) {
    if (constructor->shape.kind == SHAPE_CONS)
        return position ? whole : place_part(whole, &cell_label, 1, 0);
    if (!constructor->type)
        return place_part(whole, &tuple_label, 1, 0);
    return constructor_recurs_at(constructor, position)
               ? whole
               : place_part(whole, constructor, constructor->arity, position);
}

static Place *function_part(Place *function, size_t position) {
    return place_part(function, &function_label, 2, position);
}

static Place *variable_place(const Flow *flow, const Var *var) {
    Local *local = SIDE_FIND(flow->locals, var);
    if (!local->place)
        local->place = field_place(local->whole, local->constructor, local->position);
    return local->place;
}

static Place *global_place(Flow *flow, Expr *e) {
    Place *place = SIDE_AT(flow->presets.definitions, e->global);
    size_t copied = flow->graph.instances.count;
    if (e->global->component != flow->def->component)
        place = place_instantiate(&flow->graph, place);
    if (flow->uses)
        PUSH(*flow->uses,
             (Use){e, place, SLICE(flow->graph.instances, copied, flow->graph.instances.count)});
    if (e->global->builtin || flow->follows_border)
        *SIDE_AT(flow->places, e) = place;
    return place;
}

static void add_site(Flow *flow, Constructor **constructor, Place *place, bool builds) {
    if ((*constructor)->type && !flow->presets.only_functions)
        PUSH(flow->sites, (Site){constructor, place_group(place), builds, place});
}

static void walk(Flow *flow, Expr *e, Place *place);

static Place *place_of(Flow *flow, Expr *e) {
    if (e->kind == EXPR_GLOBAL)
        return global_place(flow, e);
    Place *place = e->kind == EXPR_VAR ? variable_place(flow, e->var) : place_new();
    if (e->kind != EXPR_VAR)
        walk(flow, e, place);
    else if (SIDE_FIND(flow->presets.variables, e->var))
        place_mark(place, *SIDE_FIND(flow->presets.variables, e->var));
    return place;
}

/* The erased value is none, since it can stand for a function. */
static bool is_scalar(const Expr *e) {
    return e->literal_size && e->kind != EXPR_CONSTRUCT && e->kind != EXPR_ERASED;
}

/* A function of the VM that the prelude calls may move values in and out of lists, tuples and
 * maps, and copy them. A map shares its place with its contents, and its keys keep their terms. */
static void walk_primitive(Flow *flow, Expr *e, Place *place) {
    unsigned flags = e->primitive->flags;
    bool gives_scalar =
        (flags & (PRIM_INTEGER | PRIM_TEST | PRIM_CATCHES)) || e->primitive->id == PRIM_CHECK;
    bool untyped = flow->follows_border && !flow->def->foreign;
    bool keyed = (flags & PRIM_KEYED) && !flow->presets.only_functions;
    EACH (arg, e->args) {
        bool is_ignored = is_scalar(arg) || (!arg_index && (flags & PRIM_KEYED) && !keyed);
        Place *operand = is_ignored ? NULL : place_of(flow, arg);
        if (operand && (flags & PRIM_CROSSES))
            place_mark(operand, FLOW_ESCAPES | (untyped ? FLOW_LENT : 0));
        else if (operand && !gives_scalar)
            place_unify(operand, place);
    }
    if (flags & PRIM_CROSSES) {
        place_mark(place, FLOW_FOREIGN | (untyped ? FLOW_HANDED_BACK : 0));
        place_mark(place, flow->follows_border ? 0 : FLOW_RETURNED);
    } else if (e->primitive->id == PRIM_CELL) {
        place_mark(place, FLOW_CELL);
    } else if (e->primitive->id == PRIM_KNOT) {
        place_mark(place, FLOW_CELL | (flow->follows_repeats ? FLOW_REPEATED : 0));
        place_unify(place, function_part(place, PARAMETER));
    } else if (!gives_scalar) {
        place_mark(place, keyed ? FLOW_ESCAPES : 0);
        if (flags & PRIM_RELINKS)
            return;
        place_mark(place, flow->follows_repeats ? FLOW_REPEATED : 0);
        place_unify(place, place_part(place, &cell_label, 1, 0));
        place_unify(place, place_part(place, &tuple_label, 1, 0));
    }
}

static void walk_lambda(Flow *flow, Expr *e, Place *place) {
    EACH (param, e->lambda.params) {
        Place *argument = param->is_checked ? place_new() : function_part(place, PARAMETER);
        place_mark(place, flow_count(FLOW_UNARY, e->lambda.params.count - param_index));
        place_mark(place, param->is_run_token ? FLOW_PROCESS : 0);
        Place *rest = function_part(place, RESULT);
        SIDE_AT(flow->locals, param)->place = argument;
        if (flow->follows_repeats && param != LAST(e->lambda.params)) {
            place_unify(place_part(rest, &partial_label, 2, 0), argument);
            if (param_index)
                place_unify(place_part(rest, &partial_label, 2, 1), place);
        }
        place = rest;
    }
    walk(flow, e->lambda.body, place);
}

static void walk_call(Flow *flow, Expr *e, Place *place) {
    Place *function = place_of(flow, e->callee);
    EACH (arg, e->args) {
        if (flow->follows_border && e->args.count - arg_index < WIDEST_TRACKED)
            place_mark(function, flow_count(FLOW_GIVEN_ONE, e->args.count - arg_index));
        if (!is_scalar(arg))
            walk(flow, arg, function_part(function, PARAMETER));
        function = function_part(function, RESULT);
    }
    place_unify(function, place);
}

static void walk_match(Flow *flow, Expr *e, Place *place) {
    Place *subject = place_of(flow, e->match.subject);
    EACH (branch, e->match.branches) {
        if (branch->constructor)
            add_site(flow, &branch->constructor, subject, false);
        EACH (field, branch->fields)
            *SIDE_AT(flow->locals, field) =
                (Local){NULL, subject, branch->constructor, field_index};
        walk(flow, branch->body, place);
    }
}

/* The value of e goes to this place. */
static void walk(Flow *flow, Expr *e, Place *place) {
    for (; e->kind == EXPR_LET; e = e->let.body) {
        Place *value = place_of(flow, e->let.value);
        SIDE_AT(flow->locals, e->let.var)->place = value;
    }
    if (flow->follows_border && (e->kind == EXPR_LAMBDA || e->kind == EXPR_APPLY))
        *SIDE_AT(flow->places, e) = place;
    switch (e->kind) {
    case EXPR_VAR:
    case EXPR_GLOBAL: place_unify(place_of(flow, e), place); break;
    case EXPR_CONSTRUCT:
        add_site(flow, &e->constructor, place, true);
        EACH (arg, e->args)
            if (!is_scalar(arg))
                walk(flow, arg, field_place(place, e->constructor, arg_index));
        break;
    case EXPR_ERASED: place_mark(place, FLOW_ERASED); break;
    case EXPR_PRIMITIVE: walk_primitive(flow, e, place); break;
    case EXPR_LAMBDA: walk_lambda(flow, e, place); break;
    case EXPR_APPLY: walk_call(flow, e, place); break;
    case EXPR_MATCH: walk_match(flow, e, place); break;
    default: break;
    }
}

static Flow *analyse(Flow *flow, Program *program) {
    Components components = program_components(program);
    EACH (component, components) {
        EACH (def, component) {
            flow->def = def;
            walk(flow, def->body, SIDE_AT(flow->presets.definitions, def));
        }
        EACH (def, component)
            place_generalise(&flow->graph, SIDE_AT(flow->presets.definitions, def));
    }
    EACH (export, program->exports)
        place_mark(SIDE_AT(flow->presets.definitions, export.def), FLOW_ESCAPES);
    graph_finish(&flow->graph);
    return flow;
}

Flow *analyse_flow(Program *program) { return analyse(NEW(Flow, 0), program); }

FlowMap map_flow(Program *program, Table shared) {
    Flow *flow = NEW(Flow, .uses = NEW(Uses, 0));
    EACH (def, program->defs)
        SIDE_AT(flow->presets.definitions, def)->global = table_get(&shared, def);
    analyse(flow, program);
    return (FlowMap){flow->sites, *flow->uses};
}

Flow *analyse_repeated_flow(Program *program, Vars repeated) {
    Flow *flow = NEW(Flow, .follows_repeats = true);
    EACH (var, repeated)
        *SIDE_AT(flow->presets.variables, var) = FLOW_REPEATED;
    EACH (def, program->defs)
        SIDE_AT(flow->presets.definitions, def)->marks = def_arity(def) ? 0 : FLOW_REPEATED;
    return analyse(flow, program);
}

Flow *analyse_flow_without_copies(Program *program) {
    Flow *flow = NEW(Flow, 0);
    EACH (def, program->defs)
        SIDE_AT(flow->presets.definitions, def)->global = true;
    return analyse(flow, program);
}

Place *flow_place(const Flow *flow, const Var *var) {
    return place_resolve(variable_place(flow, var));
}

Flow *analyse_border_flow(Program *program, Presets presets) {
    return analyse(NEW(Flow, .uses = NEW(Uses, 0), .follows_border = true, .presets = presets),
                   program);
}

Uses flow_uses(const Flow *flow) { return *flow->uses; }

Place *flow_use(const Flow *flow, const Expr *e) { return *SIDE_FIND(flow->places, e); }

static unsigned marks_with_elements(Place *place) {
    return place_resolve(place_part(place, &cell_label, 1, 0))->marks;
}

unsigned flow_marks(const Flow *flow, const Expr *atom) {
    return atom->kind == EXPR_VAR ? place_resolve(variable_place(flow, atom->var))->marks : 0;
}

unsigned flow_list_marks(const Flow *flow, const Expr *atom) {
    return atom->kind == EXPR_VAR ? marks_with_elements(variable_place(flow, atom->var)) : 0;
}

unsigned flow_parameter_marks(const Flow *flow, const Expr *function, size_t position) {
    Place *place = place_result(flow_use(flow, function), position);
    return marks_with_elements(function_part(place, PARAMETER));
}

static bool leads_to_foreign_function(Place *place, Table *seen) {
    place = place_resolve(place);
    if (table_count(seen, place) > 1)
        return false;
    EACH (head, place->heads) {
        if (head.label == &function_label && (place->marks & FLOW_FOREIGN))
            return true;
        for (size_t i = 0; i < head.count; i++)
            if (head.parts[i] && leads_to_foreign_function(head.parts[i], seen))
                return true;
    }
    return false;
}

bool flow_takes_functions(const Flow *flow, const Def *entry) {
    return leads_to_foreign_function(SIDE_FIND(flow->presets.definitions, entry), &(Table){0});
}

bool flow_may_hold(const Flow *flow, const Var *subject, const Constructor *constructor) {
    Group *group = place_group(variable_place(flow, subject));
    EACH (site, flow->sites)
        if (site.builds && *site.constructor == constructor && group_resolve(site.group) == group)
            return true;
    return false;
}

Sites flow_private_sites(const Flow *flow) {
    Sites sites = {0};
    EACH (site, flow->sites)
        if (!(group_resolve(site.group)->marks & (FLOW_ESCAPES | FLOW_FOREIGN)))
            PUSH(sites,
                 (Site){site.constructor, group_resolve(site.group), site.builds, site.place});
    return sites;
}

Sites flow_sites(const Flow *flow) { return flow->sites; }
