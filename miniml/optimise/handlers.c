/* Runs the handler of a free monad where the tree would be built, so that it never is. See
 * analyse/spine.h for handlers and grafts.
 *
 * A handler gets a variant that stops at the leaf, and gives either the leaf with the handler's
 * arguments so far, or the result with which it gave up before. That variant passes through grafts,
 *
 *     walk (bind m f) s  =  match walk m s with Leaf a s' -> walk (f a) s' | Exit r -> Exit r
 *
 * and into the functions that build trees, each of which gets a variant that handles what it would
 * have built. A tree that is shared or stored is still built, and then walked. */
#include "miniml/analyse/spine.h"
#include "miniml/analyse/usage.h"
#include "miniml/analyse/weight.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/simplify/variants.h"

enum {
    FUEL_PER_UNIT = 8
}; /* of the budget for variants: most of what is copied is dropped again */

typedef struct {
    Spine *spine;
    Constructor *leaf; /* of the tree */
    Constructor *at_leaf, *exit;
} Handler;

/* It is bound right after the original, which is dropped later if nothing else needs it. */
typedef struct {
    Expr *original; /* a let */
    Var *var;
    Expr *lambda;
} LocalVariant;

typedef struct {
    Variants *variants;
    Table handlers, grafts; /* by definition */
    Table lets, movable;    /* by variable */
    Table local_variants;
    VECTOR(LocalVariant) unbound;
    size_t fuel; /* what may still be copied */
    Def *def;
} Pass;

/* Where a tree is handled, and the other arguments of the handler there. */
typedef struct {
    Pass *pass;
    Handler *handler;
    Exprs state;
} Site;

static void handle_tails(Site site, Expr **code);

static void find_lets(Expr *e, void *context) {
    Pass *pass = context;
    if (e->kind == EXPR_LET) {
        Usage usage = e->let.var->usage;
        table_put(&pass->lets, e->let.var, e);
        if (usage.count == 1 && !usage.under_lambda && !usage.effectful &&
            may_sink(e->let.value, e->let.var, pass->def))
            table_put(&pass->movable, e->let.var, e);
    }
    expr_visit_children(e, find_lets, pass);
}

static Expr *copied(Pass *pass, Expr *e) {
    pass->fuel -= smaller(expr_size(e, SIZE_MAX), pass->fuel);
    e = analyse_usage(pass->def, expr_clone(e));
    find_lets(e, pass);
    return e;
}

/* The let that binds the atom, through other names for it; NULL if there is none. */
static Expr *let_of(const Pass *pass, Expr **atom) {
    Expr *let;
    while ((let = (*atom)->kind == EXPR_VAR ? table_get(&pass->lets, (*atom)->var) : NULL) &&
           (let->let.value->kind == EXPR_VAR || let->let.value->kind == EXPR_GLOBAL))
        *atom = let->let.value;
    return let;
}

/* A copy of one branch of a function that matches its tree at once, for these arguments. */
static Expr *unfolded(Pass *pass, const Spine *spine, Exprs others, Expr *tree) {
    Branch *branch = branch_taken(spine->branches, tree);
    if (!branch)
        return expr_fail(FAIL_ABSURD, NULL);
    Vars params = vars_join(vars_splice(spine->lambda->lambda.params, spine->position, (Vars){0}),
                            branch->fields);
    Exprs args = exprs_join(others, tree->args);
    Expr *code = branch->body;
    EACH_REVERSED (param, params)
        code = expr_let(param, args.items[param_index], code);
    return copied(pass, code);
}

static void take_step(Expr **tail, void *context) {
    Site *site = context;
    Spine *spine = site->handler->spine;
    if (expr_calls_in_full(*tail, spine->def)) {
        Exprs args = (*tail)->args;
        *tail = args.items[spine->position];
        handle_tails(
            (Site){site->pass, site->handler, exprs_splice(args, spine->position, (Exprs){0})},
            tail);
    } else if ((*tail)->kind != EXPR_FAIL) {
        *tail = expr_construct(site->handler->exit, EXPRS(*tail));
    }
}

static Expr *handle_node(Site site, Expr *node) {
    Handler *handler = site.handler;
    if (constructor_same(node->constructor, handler->leaf))
        return expr_construct(handler->at_leaf, exprs_join(node->args, site.state));
    Expr *code = unfolded(site.pass, handler->spine, site.state, node);
    each_tail(&code, take_step, &site);
    return code;
}

/* Handles the tree, and matches the outcome. The caller fills in the second branch, for the leaf.
 */
static Expr *after_handling(Site *site, Expr *tree, bool passes_exit_on, Expr **leaf) {
    Handler *handler = site->handler;
    Vars result = vars_new("result", 1), fields = vars_new("value", handler->leaf->arity),
         state = vars_new("state", site->state.count);
    handle_tails(*site, &tree);
    site->state = exprs_of_vars(state);
    *leaf = expr_construct(handler->leaf, exprs_of_vars(fields));
    return MATCH(tree,
                 branch_new(handler->exit, result,
                            passes_exit_on ? expr_construct(handler->exit, exprs_of_vars(result))
                                           : expr_var(result.items[0])),
                 branch_new(handler->at_leaf, vars_join(fields, state), NULL));
}

static Expr *handle_graft(Site site, Spine *graft, Exprs args) {
    Expr *leaf, *match = after_handling(&site, args.items[graft->position], true, &leaf);
    Expr **rest = &LAST(match->match.branches)->body;
    *rest = unfolded(site.pass, graft, exprs_splice(args, graft->position, (Exprs){0}), leaf);
    handle_tails(site, rest);
    return match;
}

/* Turns a lambda that gives a tree into one that also takes the state, and handles the tree. */
static void handle_result(Site site, Expr *lambda, Vars state) {
    site.state = exprs_of_vars(state);
    handle_tails(site, &lambda->lambda.body);
    lambda->lambda.params = vars_join(lambda->lambda.params, state);
}

/* Binds the local variants from this one on, and gives the normal form of the code. */
static Expr *finished(Pass *pass, size_t first, Expr *code) {
    for (; pass->unbound.count > first; pass->unbound.count--) {
        LocalVariant variant = LAST(pass->unbound);
        variant.original->let.body =
            expr_let(variant.var, variant.lambda, variant.original->let.body);
    }
    return normalise(code);
}

static Def *define_variant(Site site, Name key, Def *original, Vars params) {
    Pass *pass = site.pass;
    Def *def = define_derived(pass->variants->program, pass->def,
                              name_within(site.handler->spine->def->name, original->name),
                              expr_lambda(params, expr_erased()));
    summary_of(def)->origin = summary_of(original)->origin;
    table_put(&pass->variants->by_key, key, def);
    return def;
}

/* The handler's own variant, for a tree that has been built. */
static Expr *walk_tree(Site site, Expr *tree) {
    Name key = name_format("walk %p", (void *)site.handler);
    Def *def = table_get(&site.pass->variants->by_key, key);
    if (!def) {
        Vars params = vars_join(vars_new("tree", 1), vars_new("state", site.state.count));
        def = define_variant(site, key, site.handler->spine->def, params);
        Site inner = {site.pass, site.handler, exprs_of_vars(SLICE(params, 1, params.count))};
        Branches branches = {0};
        size_t first = site.pass->unbound.count;
        EACH (branch, site.handler->spine->branches) {
            Vars fields = vars_new("field", branch->constructor->arity);
            Expr *node = expr_construct(branch->constructor, exprs_of_vars(fields));
            PUSH(branches, branch_new(branch->constructor, fields, handle_node(inner, node)));
        }
        def->body->lambda.body =
            finished(site.pass, first, expr_match(expr_var(params.items[0]), branches));
    }
    return expr_apply(expr_global(def), exprs_join(EXPRS(tree), site.state));
}

/* NULL if no more code may be copied. */
static Expr *global_variant(Site site, Def *producer) {
    Pass *pass = site.pass;
    Name key = name_format("handle %p %p", (void *)site.handler, (void *)producer);
    Def *def = table_get(&pass->variants->by_key, key), *caller = pass->def;
    size_t size = summary_of(producer)->size, first = pass->unbound.count;
    if (def || producer->effectful || producer->is_cold ||
        !variants_allow(pass->variants, caller, producer, size))
        return def ? expr_global(def) : NULL;
    variants_charge(pass->variants, size);
    def = pass->def =
        define_variant(site, key, producer, vars_new("_", def_arity(producer) + site.state.count));
    Expr *lambda = copied(pass, producer->body);
    handle_result(site, lambda, vars_new("state", site.state.count));
    def->body = finished(pass, first, lambda);
    pass->def = caller;
    return expr_global(def);
}

static Expr *local_variant(Site site, Expr *let) {
    Name key = name_format("%p %p", (void *)site.handler, (void *)let);
    Var *var = table_get(&site.pass->local_variants, key);
    if (!var) {
        Expr *lambda = copied(site.pass, let->let.value);
        table_put(&site.pass->local_variants, key, var = var_new(let->let.var->name));
        handle_result(site, lambda, vars_new("state", site.state.count));
        PUSH(site.pass->unbound, (LocalVariant){let, var, lambda});
    }
    return expr_var(var);
}

/* NULL if the function is unknown. */
static Expr *handle_call(Site site, Expr *callee, Exprs args) {
    Expr *let = let_of(site.pass, &callee), *function = let ? let->let.value : callee;
    Spine *graft =
        callee->kind == EXPR_GLOBAL ? table_get(&site.pass->grafts, callee->global) : NULL;
    if (graft && args.count == def_arity(graft->def) &&
        constructor_same(graft->leaf->constructor, site.handler->leaf) &&
        spines_agree(site.handler->spine, graft))
        return handle_graft(site, graft, args);
    if (expr_called_global(function) && is_function_value(function)) {
        args = exprs_join(function->args, args);
        function = function->callee;
    }
    Def *def = function->kind == EXPR_GLOBAL ? function->global : NULL;
    Expr *lambda = def && def_arity(def) ? def->body : function;
    if (lambda->kind != EXPR_LAMBDA || lambda->lambda.params.count != args.count)
        return NULL;
    Expr *variant = def ? global_variant(site, def) : local_variant(site, let);
    return variant ? expr_apply(variant, exprs_join(args, site.state)) : NULL;
}

/* The code that makes a tree, if it can be had at this use of the tree; otherwise NULL. */
static Expr *take_source(Pass *pass, Expr *tree) {
    if (tree->kind == EXPR_GLOBAL && !def_arity(tree->global) && !tree->global->recursive &&
        expr_weight(tree->global->body, tree->global) == WEIGHT_NONE)
        return copied(pass, tree->global->body);
    Expr *let = tree->kind == EXPR_VAR ? table_get(&pass->movable, tree->var) : NULL;
    Expr *source = let ? let->let.value : NULL;
    if (let)
        let->let.value = expr_erased();
    return source;
}

static void handle_tail(Expr **tail, void *context) {
    Site site = *(Site *)context;
    Expr *tree = *tail, *handled = NULL;
    if (tree->kind == EXPR_FAIL)
        return;
    if (site.pass->fuel && tree->kind == EXPR_CONSTRUCT)
        handled = handle_node(site, tree);
    else if (site.pass->fuel && tree->kind == EXPR_APPLY && !tree->runs)
        handled = handle_call(site, tree->callee, tree->args);
    else if (site.pass->fuel && (handled = take_source(site.pass, tree)))
        handle_tails(site, &handled);
    *tail = handled ? handled : walk_tree(site, tree);
}

static void handle_tails(Site site, Expr **code) { each_tail(code, handle_tail, &site); }

typedef struct {
    Pass *pass;
    Exprs calls;
} Search;

/* A tree whose making may come back to this function is made where it was. Otherwise the handler's
 * state, or what the tree is made from, would be alive in every frame. */
static void keep_recursions(Expr *e, void *context) {
    Pass *pass = context;
    if (e->kind == EXPR_LET && expr_weight(e->let.value, pass->def) == WEIGHT_RECURSION)
        table_put(&pass->movable, e->let.var, NULL);
    expr_visit_children(e, keep_recursions, pass);
}

static void find_handler_calls(Expr *e, void *context) {
    Search *search = context;
    Def *callee = expr_called_global(e);
    if (callee != search->pass->def && expr_calls_in_full(e, callee) &&
        table_get(&search->pass->handlers, callee))
        PUSH(search->calls, e);
    expr_visit_children(e, find_handler_calls, search);
}

/* One call at a time, since each may move or copy the others. Returns whether there was one. */
static bool fuse_a_call(Pass *pass, Def *def) {
    Search search = {pass, {0}};
    Expr *body = copied(pass, def->body);
    keep_recursions(body, pass);
    find_handler_calls(body, &search);
    EACH (call, search.calls) {
        Handler *handler = table_get(&pass->handlers, call->callee->global);
        size_t position = handler->spine->position;
        Expr *tree = call->args.items[position], *leaf;
        if (tree->kind != EXPR_VAR || !table_get(&pass->movable, tree->var))
            continue;
        Site site = {pass, handler, exprs_splice(call->args, position, (Exprs){0})};
        Expr *match = after_handling(&site, tree, false, &leaf);
        LAST(match->match.branches)->body = unfolded(pass, handler->spine, site.state, leaf);
        *call = *match;
        def->body = finished(pass, 0, body);
        note_change(def);
        return true;
    }
    return false;
}

/* A graft's code for the leaf is copied to each of its calls, so it must be small: if it does more
 * than call a function, as after specialisation, it becomes one. */
static void outline_leaf(Program *program, Spine *graft) {
    Expr **code = &graft->leaf->body;
    if (expr_is_atom(*code) || (*code)->kind == EXPR_APPLY)
        return;
    Vars free_vars = expr_free_vars(*code);
    Expr *lambda =
        free_vars.count ? expr_close(*code, free_vars) : expr_lambda(vars_new("_", 1), *code);
    Def *def =
        define_derived(program, graft->def, name_within(graft->def->name, name_of("leaf")), lambda);
    def->component = graft->def->component;
    *code = expr_apply(expr_global(def),
                       free_vars.count ? exprs_of_vars(free_vars) : EXPRS(expr_erased()));
    note_change(graft->def);
}

static Handler *handler_for(Spine *spine, Constructor *leaf) {
    TypeDecl *type = NEW(TypeDecl, .kind = DECL_DATA, .name = name_of("outcome"));
    Constructor *exit = decl_add_constructor(type, name_of("exit"), 1);
    Constructor *at_leaf =
        decl_add_constructor(type, name_of("leaf"), leaf->arity + def_arity(spine->def) - 1);
    return NEW(Handler, spine, leaf, at_leaf, exit);
}

void fuse_handlers(Program *program) {
    Pass pass = {.variants = variants_of(program)};
    Defs defs = program->defs;
    VECTOR(Spine *) grafts = {0};
    pass.fuel = FUEL_PER_UNIT * pass.variants->budget;
    EACH (def, defs) {
        table_put(&pass.grafts, def, graft_of(def));
        if (table_get(&pass.grafts, def))
            PUSH(grafts, table_get(&pass.grafts, def));
    }
    EACH (def, defs) {
        Spine *spine = grafts.count ? handler_of(def) : NULL;
        EACH (graft, grafts)
            if (spine && !table_get(&pass.handlers, def) && spines_agree(spine, graft))
                table_put(&pass.handlers, def, handler_for(spine, graft->leaf->constructor));
    }
    EACH (graft, grafts)
        if (pass.handlers.count)
            outline_leaf(program, graft);
    EACH (def, defs) {
        Search search = {&pass, {0}};
        pass.def = def;
        find_handler_calls(def->body, &search);
        for (size_t left = search.calls.count; left && pass.fuel && fuse_a_call(&pass, def);)
            left--;
    }
    simplify_changes(program);
}
