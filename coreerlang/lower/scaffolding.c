/* Makes unoptimised code read like its Coq source, by taking out the functions that translation
 * itself has put in. What is left is one function for each Coq definition.
 *
 *     %Z.leb x y                                   becomes   x =< y
 *     map f = map_go f;  map_go f l = ...          becomes   map f l = ...
 *     entry l = if is_list l then sort l else ..   takes in the code of sort, if only it calls that
 */
#include "coreerlang/lower/passes.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/origins.h"
#include "miniml/ir/walk.h"
#include "miniml/link/coq_names.h"

enum { LARGEST_OPERATOR = 3 };

typedef SIDE_TABLE(Def, bool) DefSet;

/* The test that a match spells out, if it gives a boolean by looking at one constructor. */
static Expr *as_test(Expr *match) {
    Expr *subject = match->match.subject;
    Branches branches = match->match.branches;
    bool same = branches.count == 2, list = branches.count == 3;
    EACH (branch, branches) {
        Constructor *term = branch->constructor;
        bool yes = expr_is_tag(branch->body, "true"), no = expr_is_tag(branch->body, "false");
        same &= (yes || no) && term && constructor_same(term, branch->body->constructor);
        list &= term ? yes && (term->shape.kind == SHAPE_NIL || term->shape.kind == SHAPE_CONS)
                     : no && !branch->literal;
    }
    return same ? subject : list ? PRIMITIVE(PRIM_IS_LIST, subject) : match;
}

/* Whether it branches only to negate a boolean. */
static bool is_straight(const Expr *e) {
    if (e->kind == EXPR_MATCH)
        return e->match.branches.count == 2 &&
               expr_is_tag(e->match.branches.items[0]->body, "false") &&
               branch_taken(e->match.branches, expr_boolean(true)) == e->match.branches.items[0] &&
               expr_is_tag(LAST(e->match.branches)->body, "true");
    if (e->kind == EXPR_LET)
        return is_straight(e->let.value) && is_straight(e->let.body);
    return e->kind != EXPR_LAMBDA;
}

/* coq2beam puts a definition of the same name before each root. */
static bool is_alias(const Def *def, const Def *callee) {
    return callee && coq_last_component(callee->name) == coq_last_component(def->name);
}

static bool is_operator(const Program *program, Def *def) {
    Expr *code = *def_code(def);
    if (code->kind == EXPR_GLOBAL && !def->is_entry && is_alias(def, code->global))
        return true;
    if (def->is_entry || def->recursive || (def->unit && origin_at(program, def->at)) ||
        (def->unit && !def->builtin && !def->foreign))
        return false;
    return def_arity(def) ? is_straight(code) && expr_size(code, SIZE_MAX) <= LARGEST_OPERATOR
                          : code->literal_size == 1;
}

/* The arguments are atoms. */
static Expr *unfold(Def *def, Exprs args, bool runs) {
    Vars params = def_arity(def) ? def->body->lambda.params : (Vars){0};
    EACH (param, params) {
        Expr *arg = param->replacement = args.items[param_index];
        if (arg->kind == EXPR_VAR && arg->var->is_temporary && !param->is_temporary &&
            !def->builtin)
            arg->var->name = param->name;
    }
    Expr *code = expr_clone(*def_code(def));
    EACH (param, params)
        param->replacement = NULL;
    return expr_call(code, SLICE(args, params.count, args.count), runs);
}

static Expr *inline_calls(Expr *e, void *context) {
    DefSet *chosen = context;
    expr_map_children(e, inline_calls, chosen);
    Def *def = e->kind == EXPR_GLOBAL ? e->global : expr_called_global(e);
    Exprs args = e->kind == EXPR_APPLY ? e->args : (Exprs){0};
    if (!def || !SIDE_FIND(*chosen, def) || args.count < def_arity(def))
        return e;
    return unfold(def, args, e->runs);
}

/* If the definition only hands all its parameters to a local fixpoint of its own, the two change
 * places: the definition gets the code, and the fixpoint, which is returned, hands over to it. */
static Def *absorb_fixpoint(Def *def) {
    Expr *call = *def_code(def);
    Def *loop = expr_called_global(call);
    if (!loop || loop->unit || !def->unit || loop->at != def->at || !loop->recursive ||
        def->recursive || call->args.count != def_arity(def) || def_arity(loop) < def_arity(def))
        return NULL;
    Vars own = loop->body->lambda.params, params = {0};
    Vars given = vars_new("arg", own.count);
    Exprs passed = exprs_of_vars(given);
    EACH (param, def->body->lambda.params) {
        size_t position = 0;
        while (position < call->args.count && !expr_is_var(call->args.items[position], param))
            position++;
        if (position == call->args.count)
            return NULL;
        PUSH(params, own.items[position]);
        passed.items[param_index] = expr_var(given.items[position]);
    }
    params = vars_join(params, SLICE(own, params.count, own.count));
    def->body = expr_lambda(params, loop->body->lambda.body);
    def->recursive = true;
    loop->body = expr_lambda(given, expr_call(expr_global(def), passed, loop->effectful));
    return loop;
}

/* Inlines the definition that an entry point exports, and what that is an alias of. */
static void absorb_root(Def *entry) {
    Defs callees = expr_globals(entry->body);
    Def *root = NULL;
    EACH (callee, callees)
        root = callee->unit && callee->at == entry->at ? callee : root;
    while (root && root->uses == 1 && !root->recursive) {
        Expr *code = *def_code(root);
        Def *next = code->kind == EXPR_GLOBAL ? code->global : expr_called_global(code);
        if (!def_arity(root) && code->kind != EXPR_GLOBAL) /* it is to be cached */
            return;
        DefSet chosen = {0};
        *SIDE_AT(chosen, root) = true;
        entry->body = normalise(inline_calls(entry->body, &chosen));
        root = is_alias(root, next) ? next : NULL;
    }
}

void remove_scaffolding(Program *program) {
    DefSet inlined = {0};
    program_order(program);
    EACH (def, program->defs) {
        Def *loop = absorb_fixpoint(def);
        if (loop)
            *SIDE_AT(inlined, loop) = true;
    }
    program_order(program);
    EACH (def, program->defs) {
        Expr **code = def_code(def);
        if ((*code)->kind == EXPR_MATCH && (def->builtin || !def->unit) && !def->is_entry)
            *code = as_test(*code);
        *code = normalise(inline_calls(*code, &inlined));
        if (is_operator(program, def))
            *SIDE_AT(inlined, def) = true;
    }
    program_order(program);
    EACH (export, program->exports)
        absorb_root(export.def);
    program_order(program);
}
