/* A function that takes a proof or gives a Process always needs a wrapper to go to Erlang, so a
 * list of such functions would be rebuilt at each crossing. Here they keep their wrappers inside
 * the module too. Each is wrapped where it is made, and unwrapped where it is called:
 *
 *     fun m -> ..     becomes   outward (fun m -> ..)
 *     handler m       becomes   (inward handler) m
 *
 * The data then crosses as it is. Since `inward (outward f)` is f itself (see round_trips.c), this
 * is right for any function, provided that all which can reach a call are treated alike. Flow
 * analysis shows which those are, and polymorphic code that meets them gets a copy of its own. */
#include "miniml/analyse/place.h"
#include "miniml/analyse/weight.h"
#include "miniml/elaborate/border/converters.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"

enum { MOST_COPIES = 8 }; /* for each definition, on average */

/* The wrapped form of the functions of one type. */
typedef struct {
    Converter *converters[2]; /* by Direction */
    VECTOR(Group *) stages;   /* of the function inside, and of what it gives after each argument */
    bool wanted, impossible;
} Form;

/* A definition, for callers that have wrapped functions at some of its places. */
typedef struct {
    Def *model, *def;
    Name key;
    Table forms; /* of those places */
    Expr *body;
} Copy;

typedef struct {
    Program *program;
    Flow *flow;
    Table forms;  /* by the key of their type */
    Table groups; /* to the form of their places */
    SIDE_TABLE(Expr, Copies) uses;
    Table copied;
    VECTOR(Copy *) copies;
    Copy *copy; /* the one that is being written */
} Pass;

static Form *possible(Form *form) {
    return form && form->wanted && !form->impossible ? form : NULL;
}

static Form *form_of_converter(Pass *p, const Def *def) {
    const Converter *converter = program_converter(p->program, def);
    return converter && converter->wraps ? table_get(&p->forms, converter->wraps) : NULL;
}

static bool is_paired(const Form *form) {
    return form && form->converters[INWARD] && form->converters[OUTWARD];
}

/* The form of what the function at this place gives after so many arguments; NULL if it is bare, as
 * it is in its form's own converters. */
static Form *form_at(Pass *p, Place *function, size_t given) {
    Place *place = place_result(function, given);
    Form *form = place->group ? possible(table_get(&p->groups, group_resolve(place->group)))
                              : table_get(&p->copy->forms, place);
    return form == form_of_converter(p, p->copy->model) ? NULL : form;
}

/* Only data of any size is worth it. A function there that merely takes or gives wrapped ones then
 * needs no wrapper itself. Returns whether there is such data. */
static bool find_wanted_forms(Pass *p) {
    Table repeated = {0};
    bool any = false;
    EACH_REVERSED (def, p->program->defs) {
        const Converter *converter = program_converter(p->program, def);
        if (!converter || is_paired(form_of_converter(p, def)) ||
            !(def->recursive || converter->of_collection || table_get(&repeated, def)))
            continue;
        Defs callees = expr_globals(def->body);
        EACH (callee, callees) {
            table_put(&repeated, callee, callee);
            Form *form = form_of_converter(p, callee);
            if (is_paired(form))
                any = form->wanted = true;
        }
    }
    return any;
}

static Place *inner_side(Place *converter, Direction direction) {
    return place_part(converter, &function_label, 2, direction == OUTWARD ? PARAMETER : RESULT);
}

/* A wrapper is taken off by type alone, so all the converters of a type must agree on the form of
 * what the function inside gives before it has all its arguments. */
static void share_stages(Form *form, const Converter *converter, Place *place) {
    for (size_t i = 0; i < converter->stages; i++) {
        if (i == form->stages.count)
            PUSH(form->stages, NEW(Group, 0));
        place_result(inner_side(place, converter->direction), i)->group = form->stages.items[i];
    }
}

/* A group can have one form. Cells must be bare, and so must values that cross without a converter.
 */
static void claim(Pass *p, Form *form) {
    Group *group = group_resolve(form->stages.items[0]);
    EACH (stage, form->stages)
        form->impossible |= stage_index && group_resolve(stage) == group;
    Form *other = table_get(&p->groups, group);
    if (other && other != form)
        other->impossible = form->impossible = true;
    form->impossible |= group->marks & (FLOW_ESCAPES | FLOW_FOREIGN | FLOW_CELL | FLOW_ERASED);
    table_put(&p->groups, group, form);
}

static void analyse_forms(Pass *p) {
    Presets presets = {.only_functions = true};
    EACH (def, p->program->defs) {
        /* A constant that takes work is never copied, so that it is computed once. */
        Place *place = SIDE_AT(presets.definitions, def);
        place->global = !def_arity(def) && !def->builtin &&
                        (def->recursive || expr_weight(def->body, def) >= WEIGHT_WORK);
        if (form_of_converter(p, def))
            share_stages(form_of_converter(p, def), program_converter(p->program, def), place);
    }
    p->flow = analyse_border_flow(p->program, presets);
    EACH (def, p->program->defs)
        if (form_of_converter(p, def))
            claim(p, form_of_converter(p, def));
    Uses uses = flow_uses(p->flow);
    EACH (use, uses)
        *SIDE_AT(p->uses, use.global) = use.copies;
}

/* The copy whose key is empty takes the place of the definition. */
static Def *copy_for(Pass *p, Def *model, Name key, Table forms) {
    Name name = name_format("%p%s", (void *)model, key);
    Copy *copy = table_get(&p->copied, name);
    if (!copy) {
        Def *def = forms.count ? arena_copy(model, sizeof *model) : model;
        table_put(&p->copied, name, copy = NEW(Copy, model, def, key, forms, NULL));
        PUSH(p->copies, copy);
    }
    return copy->def;
}

static Def *callee_for(Pass *p, const Expr *global) {
    if (global->global->component == p->copy->model->component)
        return copy_for(p, global->global, p->copy->key, p->copy->forms);
    Name key = name_of("");
    Table forms = {0};
    Copies *places = SIDE_FIND(p->uses, global);
    EACH (place, *places) {
        Place *generic = place_resolve(place.generic);
        Form *form = generic->group ? NULL : form_at(p, place.instance, 0);
        if (form) {
            table_put(&forms, generic, form);
            key = name_format("%s %p=%p", key, (void *)generic, (void *)form);
        }
    }
    return copy_for(p, global->global, key, forms);
}

static Expr *convert(const Form *form, Direction direction, Expr *function) {
    return form ? expr_apply(expr_global(form->converters[direction]->def), EXPRS(function))
                : function;
}

/* A lambda for what the function at `place` gives after `given` arguments. */
static Expr *wrap_stages(Pass *p, Vars params, Expr *body, Place *place, size_t given) {
    for (size_t i = params.count; i-- > 0;) {
        Form *form = form_at(p, place, given + i);
        if (form || !i) {
            body = convert(form, OUTWARD, expr_lambda(SLICE(params, i, params.count), body));
            params = SLICE(params, 0, i);
        }
    }
    return body;
}

/* A call in which the first `bare` arguments need no unwrapping. */
static Expr *unwrap_stages(Pass *p, Expr *callee, Exprs args, bool runs, Place *place,
                           size_t bare) {
    Block block = {0};
    size_t taken = 0;
    for (size_t i = bare; i < args.count; i++) {
        Form *form = form_at(p, place, i);
        if (form) {
            Expr *wrapped = expr_call(callee, SLICE(args, taken, i), runs);
            callee = block_bind(&block, var_temporary(), convert(form, INWARD, wrapped));
            taken = i;
        }
    }
    return block_finish(&block, expr_call(callee, SLICE(args, taken, args.count), runs));
}

/* A definition takes its own parameters bare, so it is wrapped where it is used as a value. */
static Expr *rewrite_use(Pass *p, const Expr *global, Exprs args, bool runs) {
    Expr *callee = expr_global(callee_for(p, global));
    Place *place = flow_use(p->flow, global);
    size_t arity = def_arity(global->global);
    bool is_wrapped = false;
    callee->at = global->at;
    for (size_t i = args.count; i < arity; i++)
        is_wrapped |= form_at(p, place, i) != NULL;
    if (!is_wrapped)
        return unwrap_stages(p, callee, args, runs, place, arity);
    Vars missing = vars_new("arg", arity - args.count);
    Expr *call =
        expr_call(callee, exprs_join(args, exprs_of_vars(missing)), global->global->holds_effects);
    return wrap_stages(p, missing, call, place, args.count);
}

static Expr *rewrite(Expr *e, void *context);

static Expr *rewrite_call(Pass *p, const Expr *e) {
    Exprs args = {0};
    EACH (arg, e->args)
        PUSH(args, rewrite(arg, p));
    const Def *callee = expr_called_global(e);
    if (callee && args.count && possible(form_of_converter(p, callee)))
        return unwrap_stages(p, args.items[0], SLICE(args, 1, args.count), e->runs,
                             place_result(flow_use(p->flow, e->callee), 1), 0);
    if (callee)
        return rewrite_use(p, e->callee, args, e->runs);
    if (e->callee->kind != EXPR_VAR)
        return expr_call(e->callee, args, e->runs);
    return unwrap_stages(p, e->callee, args, e->runs, flow_place(p->flow, e->callee->var), 0);
}

/* Leaves the model as it is, and shares its variables. */
static Expr *rewrite(Expr *e, void *context) {
    Pass *p = context;
    if (e->kind == EXPR_GLOBAL)
        return rewrite_use(p, e, (Exprs){0}, false);
    if (e->kind == EXPR_APPLY)
        return rewrite_call(p, e);
    if (e->kind == EXPR_LAMBDA) {
        Expr *wrapped =
            wrap_stages(p, e->lambda.params, rewrite(e->lambda.body, p), flow_use(p->flow, e), 0);
        if (wrapped->kind == EXPR_LAMBDA)
            wrapped->lambda.exact = e->lambda.exact;
        return wrapped;
    }
    return expr_is_atom(e) ? e : expr_map_children(expr_copy_node(e), rewrite, p);
}

static bool write_copies(Pass *p) {
    EACH (def, p->program->defs)
        copy_for(p, def, name_of(""), (Table){0});
    EACH (copy, p->copies) {
        if (p->copies.count > MOST_COPIES * p->program->defs.count)
            return false;
        p->copy = copy;
        Expr *body = copy->model->body;
        copy->body = def_arity(copy->model) ? expr_map_children(expr_copy_node(body), rewrite, p)
                                            : rewrite(body, p);
    }
    EACH (copy, p->copies)
        copy->def->body = copy->def == copy->model ? copy->body : expr_clone(copy->body);
    EACH (copy, p->copies)
        copy->def->body = normalise(copy->def->body);
    return true;
}

void keep_outer_forms(Program *program) {
    Pass p = {.program = program};
    EACH (converter, program->converters) {
        if (converter->wraps && !table_get(&p.forms, converter->wraps))
            table_put(&p.forms, converter->wraps, NEW(Form, 0));
        if (converter->is_paired)
            form_of_converter(&p, converter->def)->converters[converter->direction] = converter;
    }
    if (!find_wanted_forms(&p))
        return;
    analyse_forms(&p);
    if (!write_copies(&p))
        return;
    EACH (converter, program->converters) {
        Form *form = possible(form_of_converter(&p, converter->def));
        if (form && converter->is_paired && converter->direction == OUTWARD)
            make_inverses(program, form->converters[INWARD], converter, converter_index);
    }
}
