/* A jump that passes a constructor to a join point that matches it at once goes straight to the
 * branch, and the constructor need not be built:
 *
 *     let j r s = match r with Ok x -> A | Error e -> B in .. j (Ok 1) t .. j q u
 *     let ok x s = A in let j r s = match r with Ok x -> ok x s | Error e -> B in .. ok 1 t .. */
#include "miniml/analyse/jumps.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/simplifier.h"

typedef struct {
    Jumps jumps;
    bool changed;
} Walk;

/* In the time that it takes to measure the others. */
static Branch *largest_branch(Branches branches) {
    for (size_t limit = 8;; limit *= 2) {
        Branches larger = {0};
        EACH (branch, branches)
            if (expr_size(branch->body, limit) > limit)
                PUSH(larger, branch);
        if (larger.count <= 1)
            return larger.count ? larger.items[0] : branches.items[0];
        branches = larger;
    }
}

static Vars copies_of(Vars vars) {
    Vars copies = {0};
    EACH (var, vars)
        PUSH(copies, var_copy(var));
    return copies;
}

/* Moves the bodies of the branches to new join points, which take the fields and then all that the
 * old one does. The largest keeps its variables, so a long chain is not renamed at every link. */
static void move_branches(Block *block, Expr *let, size_t position) {
    Expr *lambda = let->let.value, *match = lambda->lambda.body;
    Vars params = lambda->lambda.params;
    Branch *largest = largest_branch(match->match.branches);
    lambda->lambda.params = copies_of(params);
    match->match.subject = expr_var(lambda->lambda.params.items[position]);
    EACH (branch, match->match.branches) {
        Vars own = branch == largest ? params : copies_of(params);
        if (branch != largest) {
            EACH (param, params)
                param->replacement = expr_var(own.items[param_index]);
            branch->body = expr_substitute(branch->body);
            EACH (param, params)
                param->replacement = NULL;
        }
        Expr *join = block_bind(block, NEW(Var, .name = let->let.var->name, .is_join = true),
                                expr_lambda(vars_join(branch->fields, own), branch->body));
        branch->fields = copies_of(branch->fields);
        branch->body =
            expr_call(join, exprs_of_vars(vars_join(branch->fields, lambda->lambda.params)),
                      let->let.var->usage.runs);
    }
}

static Branch *known_branch(const Walk *walk, Expr *match, const Expr *jump, size_t position) {
    return branch_known(match->match.branches, jump_argument(&walk->jumps, jump, position));
}

static Expr *shorten_jumps(Walk *walk, Expr *let) {
    Expr *match = let->let.value->lambda.body;
    Exprs jumps = *SIDE_AT(walk->jumps.to, let->let.var), known = {0};
    size_t position = 0;
    EACH (param, let->let.value->lambda.params) {
        if (match->kind != EXPR_MATCH || !expr_is_var(match->match.subject, param))
            continue;
        position = param_index;
        EACH (jump, jumps)
            if (known_branch(walk, match, jump, position))
                PUSH(known, jump);
    }
    if (!known.count)
        return let;
    Block block = {0};
    move_branches(&block, let, position);
    EACH (jump, known) {
        Branch *branch = known_branch(walk, match, jump, position);
        jump->callee = branch->body->callee;
        if (branch->fields.count)
            jump->args = exprs_join(jump_argument(&walk->jumps, jump, position)->args, jump->args);
    }
    walk->changed = true;
    return block_finish(&block, let);
}

static Expr *rewrite(Expr *e, void *context) {
    Walk *walk = context;
    jumps_note(&walk->jumps, e);
    expr_map_children(e, rewrite, walk);
    return e->kind == EXPR_LET && e->let.var->is_join ? shorten_jumps(walk, e) : e;
}

bool shorten_known_jumps(Expr **e) {
    Walk walk = {0};
    *e = rewrite(*e, &walk);
    return walk.changed;
}
