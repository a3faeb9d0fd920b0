#include "miniml/analyse/spine.h"

#include "miniml/analyse/descent.h"
#include "miniml/ir/walk.h"

typedef struct {
    Spine *spine;
    Branch *branch;
    uint64_t *onward;
    Table values;                    /* of the variables that are used once */
    SIDE_TABLE(Var, uint32_t) steps; /* how often the way goes through a field */
    bool has_continuation, refuted;
} Walk;

static void find_values(Expr *e, void *values) {
    if (e->kind == EXPR_LET && e->let.var->usage.count == 1)
        table_put(values, e->let.var, e->let.value);
    expr_visit_children(e, find_values, values);
}

static Expr *value_of(const Walk *walk, Expr *e) {
    Expr *value = e->kind == EXPR_VAR ? table_get(&walk->values, e->var) : NULL;
    return value ? value : e;
}

static bool start(Walk *walk, Def *def) {
    Expr *match = *def_code(def);
    if (!def->recursive || def->holds_effects || !def_arity(def) || match->kind != EXPR_MATCH)
        return false;
    EACH (branch, match->match.branches)
        if (!branch->constructor || branch->fields.count > 64)
            return false;
    EACH (param, def->body->lambda.params)
        if (expr_is_var(match->match.subject, param) && param->usage.count == 1)
            walk->spine = NEW(Spine, def, def->body, param_index, match->match.branches,
                              NEW_ARRAY(uint64_t, match->match.branches.count), NULL);
    if (walk->spine)
        find_values(match, &walk->values);
    return walk->spine;
}

static bool are_vars(Exprs args, Vars vars, size_t except) {
    EACH (arg, args)
        if (args.count != vars.count ||
            (arg_index != except && !expr_is_var(arg, vars.items[arg_index])))
            return false;
    return true;
}

/* Whether e is `graft field` or `fun xs -> graft (field xs)`, with the other arguments unchanged.
 */
static bool is_grafted(Walk *walk, Expr *e, const Var *field) {
    Def *def = walk->spine->def;
    Expr *call = e->kind == EXPR_LAMBDA ? e->lambda.body : e;
    while (call->kind == EXPR_LET)
        call = call->let.body;
    if (!expr_calls_in_full(call, def) ||
        !are_vars(call->args, def->body->lambda.params, walk->spine->position))
        return false;
    Expr *tree = value_of(walk, call->args.items[walk->spine->position]);
    if (e->kind != EXPR_LAMBDA)
        return expr_is_var(tree, field);
    walk->has_continuation = true;
    return tree->kind == EXPR_APPLY && expr_is_var(tree->callee, field) &&
           are_vars(tree->args, e->lambda.params, SIZE_MAX);
}

static bool is_copied(Walk *walk, Branch *branch, uint64_t *onward) {
    Expr *copy = branch->body;
    while (copy->kind == EXPR_LET)
        copy = copy->let.body;
    if (copy->kind != EXPR_CONSTRUCT || !constructor_same(copy->constructor, branch->constructor))
        return false;
    uint64_t grafted = 0;
    EACH (field, branch->fields) {
        if (is_grafted(walk, value_of(walk, copy->args.items[field_index]), field))
            grafted |= parameter_bit(field_index);
        else if (!expr_is_var(copy->args.items[field_index], field))
            return false;
    }
    *onward = grafted;
    return true;
}

Spine *graft_of(Def *def) {
    Walk walk = {0};
    if (!start(&walk, def))
        return NULL;
    EACH (branch, walk.spine->branches) {
        if (is_copied(&walk, branch, &walk.spine->onward[branch_index]))
            continue;
        if (walk.spine->leaf)
            return NULL;
        walk.spine->leaf = branch;
    }
    return walk.spine->leaf && walk.has_continuation ? walk.spine : NULL;
}

/* Any other call in tail position must be one that cannot come back, as it will get a frame. */
static void note_step(Expr **tail, void *context) {
    Walk *walk = context;
    Def *def = walk->spine->def, *callee = expr_called_global(*tail);
    if (!expr_calls_in_full(*tail, def)) {
        walk->refuted |= (*tail)->kind == EXPR_APPLY &&
                         (!callee || (*tail)->args.count > def_arity(callee) ||
                          callee->calls_unknown || callee->component == def->component);
        return;
    }
    Expr *tree = value_of(walk, (*tail)->args.items[walk->spine->position]);
    Expr *source = tree->kind == EXPR_APPLY ? tree->callee : tree;
    bool found = false;
    EACH (field, walk->branch->fields) {
        if (expr_is_var(source, field)) {
            *walk->onward |= parameter_bit(field_index);
            ++*SIDE_AT(walk->steps, field);
            found = true;
        }
    }
    walk->refuted |= !found;
    walk->has_continuation |= tree != source;
}

Spine *handler_of(Def *def) {
    Walk walk = {0};
    if (!start(&walk, def))
        return NULL;
    EACH (branch, walk.spine->branches) {
        walk.branch = branch;
        walk.onward = &walk.spine->onward[branch_index];
        each_tail(&branch->body, note_step, &walk);
        EACH (field, branch->fields)
            walk.refuted |=
                SIDE_FIND(walk.steps, field) && *SIDE_AT(walk.steps, field) != field->usage.count;
    }
    return walk.has_continuation && !walk.refuted ? walk.spine : NULL;
}

/* A handler may also stop short, and leave a field unused. */
bool spines_agree(const Spine *handler, const Spine *graft) {
    size_t agreeing = 0;
    EACH (ours, handler->branches)
        EACH (theirs, graft->branches) {
            uint64_t unused = 0, onward = handler->onward[ours_index];
            EACH (field, ours->fields)
                unused |= field->usage.count ? 0 : parameter_bit(field_index);
            agreeing += constructor_same(ours->constructor, theirs->constructor) &&
                        onward == (graft->onward[theirs_index] & ~unused);
        }
    return agreeing == handler->branches.count && agreeing == graft->branches.count;
}
