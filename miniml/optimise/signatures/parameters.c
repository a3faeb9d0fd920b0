/* Drops what is passed around but never needed: the parameters, and the fields of private
 * constructors, that only feed other such parameters and fields. Also drops a parameter that every
 * call gives the same constant. */
#include "miniml/ir/walk.h"
#include "miniml/optimise/signatures/signatures.h"

enum { MOST_SWEEPS = 8 };

typedef struct {
    Signatures *signatures;
    Table constants; /* a parameter to what all calls so far pass, or to itself if they differ */
    Table needed;    /* variables */
    SIDE_TABLE(Constructor, bool *) read; /* by field, of private constructors */
    bool more_variables, more_fields;     /* have turned out to be needed */
    bool all_fields;                      /* are taken to be */
    Def *def;
} Pruner;

static Vars known_parameters(const Pruner *p, const Expr *e) {
    Def *callee = called_worker(p->signatures, e);
    return callee ? callee->body->lambda.params : (Vars){0};
}

static void find_constants(Expr *e, void *context) {
    Pruner *p = context;
    Vars params = known_parameters(p, e);
    EACH (param, params) {
        Expr *arg = e->args.items[param_index], *known = table_get(&p->constants, param);
        bool constant = arg->kind != EXPR_VAR && is_free_to_copy(arg);
        if (!expr_is_var(arg, param))
            table_put(&p->constants, param,
                      constant && (!known || expr_equal(known, arg)) ? arg : expr_var(param));
    }
    expr_visit_children(e, find_constants, context);
}

static Expr *constant_for(const Pruner *p, const Var *param) {
    Expr *known = table_get(&p->constants, param);
    return known && known->kind != EXPR_VAR ? known : NULL;
}

static bool is_needed(const Pruner *p, const Var *var) { return table_get(&p->needed, var); }

static bool is_kept(const Pruner *p, const Var *param) {
    return is_needed(p, param) && !constant_for(p, param);
}

static bool *read_fields(Pruner *p, Constructor *constructor) {
    bool **read = SIDE_AT(p->read, constructor);
    return *read ? *read : (*read = NEW_ARRAY(bool, constructor->arity));
}

static bool is_field_needed(Pruner *p, Constructor *constructor, size_t position) {
    return p->all_fields || !constructor_is_private(constructor) ||
           read_fields(p, constructor)[position];
}

static void find_needed(Expr *e, void *context);

static void find_needed_by_match(Pruner *p, Expr *e) {
    bool inspects = e->match.branches.count > 1;
    EACH (branch, e->match.branches) {
        find_needed(branch->body, p);
        EACH (field, branch->fields) {
            inspects |= is_needed(p, field);
            if (is_needed(p, field) && !is_field_needed(p, branch->constructor, field_index))
                p->more_fields = read_fields(p, branch->constructor)[field_index] = true;
        }
    }
    if (inspects)
        find_needed(e->match.subject, p);
}

static void find_needed(Expr *e, void *context) {
    Pruner *p = context;
    Vars params = known_parameters(p, e);
    if (e->kind == EXPR_VAR) {
        p->more_variables |= !is_needed(p, e->var);
        table_put(&p->needed, e->var, e);
    } else if (e->kind == EXPR_LET) {
        find_needed(e->let.body, p);
        if (is_needed(p, e->let.var) || e->let.var->usage.effectful)
            find_needed(e->let.value, p);
    } else if (e->kind == EXPR_MATCH) {
        find_needed_by_match(p, e);
    } else if (e->kind == EXPR_CONSTRUCT) {
        EACH (arg, e->args)
            if (arg->kind == EXPR_VAR && is_field_needed(p, e->constructor, arg_index))
                find_needed(arg, p);
    } else if (params.count) {
        EACH (param, params)
            if (is_kept(p, param))
                find_needed(e->args.items[param_index], p);
    } else {
        expr_visit_children(e, find_needed, p);
    }
}

static void find_needed_in(Pruner *p, Defs component) {
    p->more_variables = true;
    for (size_t sweep = 0; p->more_variables; sweep++) {
        p->more_variables = false;
        EACH (def, component) {
            if (sweep == MOST_SWEEPS && def_arity(def)) /* give up */
                EACH (param, def->body->lambda.params)
                    table_put(&p->needed, param, param);
            find_needed(def->body, p);
        }
        p->more_variables &= component.items[0]->recursive;
    }
}

static Expr *drop_arguments(Expr *e, void *context) {
    Pruner *p = context;
    Vars params = known_parameters(p, e);
    if (e->kind == EXPR_CONSTRUCT && !e->literal_size) {
        EACH (arg, e->args) {
            if (arg->kind == EXPR_VAR && !is_field_needed(p, e->constructor, arg_index)) {
                e->args.items[arg_index] = expr_erased();
                note_change(p->def);
            }
        }
        return expr_construct(e->constructor, e->args);
    }
    if (!params.count)
        return expr_map_children(e, drop_arguments, p);
    Exprs args = {0};
    EACH (param, params)
        if (is_kept(context, param))
            PUSH(args, e->args.items[param_index]);
    e->args = args.count ? args : EXPRS(expr_erased());
    return e;
}

static void drop_from(Pruner *p, Def *def) {
    Vars kept = {0};
    Expr **code = def_code(def);
    EACH (param, def->body->lambda.params) {
        if (is_kept(p, param))
            PUSH(kept, param);
        else
            *code = expr_let(param, constant_for(p, param) ? constant_for(p, param) : expr_erased(),
                             *code);
    }
    if (kept.count == def_arity(def))
        return;
    def->body->lambda.params = kept.count ? kept : vars_new("_", 1);
    summary_of(def)->shrinking = 0;
    note_change(def);
}

void drop_parameters(Signatures *s) {
    Program *program = s->program;
    Pruner p = {.signatures = s, .more_fields = true};
    EACH (def, program->defs)
        find_constants(def->body, &p);
    Components components = program_components(program);
    for (size_t sweep = 0; p.more_fields; sweep++) {
        p.more_fields = false;
        p.all_fields = sweep == MOST_SWEEPS;
        EACH (component, components)
            find_needed_in(&p, component);
    }
    EACH (def, program->defs) {
        p.def = def;
        def->body = drop_arguments(def->body, &p);
    }
    EACH (def, program->defs)
        if (is_worker(s, def))
            drop_from(&p, def);
}
