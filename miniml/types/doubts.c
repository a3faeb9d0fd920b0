/* Lets a match take the constructors that may be copies of its own (see lookalikes.c):
 *
 *     match x with V1 -> a | V2 -> b    becomes    match x with V1 | V3 -> a | V2 | V4 -> b
 *
 * A constructor that may be a copy of two of them gets a branch that fails. The program is refused
 * if flow analysis shows that it can get there. */
#include "miniml/analyse/place.h"
#include "miniml/ir/walk.h"
#include "miniml/types/copies.h"
#include "miniml/types/passes.h"

/* The branch that a look-alike would take; NULL if the dump allows more than one. */
typedef struct {
    Constructor *constructor;
    Branch *branch;
} Claim;

typedef struct {
    Branches own;
    VECTOR(Claim *) claims;
    Table by_constructor;
} Widening;

static Branch *branch_for(Branches branches, const Constructor *constructor) {
    EACH (branch, branches)
        if (branch->constructor == constructor || branch_is_default(branch))
            return branch;
    return NULL;
}

static void claim(Widening *w, Constructor *other, Branch *branch) {
    other = constructor_original(other);
    Branch *listed = branch_for(w->own, other);
    Claim *earlier = table_get(&w->by_constructor, other);
    if (earlier && earlier->branch != branch)
        earlier->branch = NULL;
    if (earlier || (listed && listed->constructor))
        return;
    PUSH(w->claims, NEW(Claim, other, branch));
    table_put(&w->by_constructor, other, LAST(w->claims));
}

/* Whether Coq could have written these branches for the type. It keeps the type's order. */
static bool is_match_on(Branches branches, const TypeDecl *decl) {
    size_t next = 0;
    EACH (constructor, decl->constructors) {
        if (next < branches.count &&
            branches.items[next]->constructor == constructor_original(constructor))
            next++;
        else if (!branch_is_default(LAST(branches)))
            return false;
    }
    return next == branches.count - branch_is_default(LAST(branches));
}

/* A constructor that directives have given to several types has the look-alikes of them all, so
 * only the type's own tell which go with it here. */
static void claim_for_type(Widening *w, TypeDecl *decl) {
    EACH (constructor, decl->constructors) {
        Constructor *original = constructor_original(constructor);
        Branch *branch = branch_for(w->own, original);
        if (original->ambiguous)
            EACH (other, decl->alike)
                claim(w, other->constructors.items[constructor_index], branch);
        else
            EACH (other, original->alike)
                claim(w, other, branch);
    }
}

static void gather_claims(Widening *w, Program *program) {
    bool shared = false;
    EACH (branch, w->own) {
        Constructor *own = branch->constructor;
        if (own && own->ambiguous && program->typed)
            shared |= own->alike.count > 0;
        else if (own)
            EACH (other, own->alike)
                claim(w, other, branch);
    }
    if (shared || (w->claims.count && program->typed && branch_is_default(LAST(w->own))))
        EACH (decl, program->types)
            if (decl->kind == DECL_DATA && is_match_on(w->own, decl))
                claim_for_type(w, decl);
}

static Expr *widen_match(Expr *e, void *context) {
    Program *program = context;
    expr_map_children(e, widen_match, program);
    if (e->kind != EXPR_MATCH)
        return e;
    Widening w = {.own = e->match.branches};
    gather_claims(&w, program);
    if (!w.claims.count)
        return e;
    Block block = {0};
    SIDE_TABLE(Branch, Expr *) joins = {0};
    size_t listed = w.own.count - branch_is_default(LAST(w.own));
    e->match.branches = SLICE(w.own, 0, listed);
    EACH (claim, w.claims) {
        Constructor *other = claim->constructor;
        if (!claim->branch) {
            program->has_doubts = true;
            PUSH(e->match.branches, branch_new(other, vars_new("_", other->arity),
                                               expr_fail(FAIL_BAD_VALUE, other->name)));
        } else if (!branch_is_default(claim->branch)) {
            Expr **join = SIDE_AT(joins, claim->branch);
            *join = *join ? *join : branch_share(&block, claim->branch);
            PUSH(e->match.branches, branch_jump(other, *join));
        }
    }
    if (listed < w.own.count)
        PUSH(e->match.branches, LAST(w.own));
    return block_finish(&block, e);
}

void accept_lookalikes(Program *program) {
    EACH (def, program->defs)
        def->body = widen_match(def->body, program);
}

/* Nil and Nil0 have both been taken for list's, but they may be two values of one type. */
static void refuse_doubtful_lists(Program *program, Sites sites) {
    Table shown = {0}, taken = {0};
    EACH (site, sites)
        if (site.builds && constructor_is_list(*site.constructor) &&
            (group_resolve(site.group)->marks & FLOW_ESCAPES))
            table_count(&shown, *site.constructor);
    EACH (decl, program->types) {
        Constructor *own = decl->kind == DECL_BUILT ? decl->constructors.items[0] : NULL;
        if (!own || !table_counted(&shown, constructor_original(own)))
            continue;
        Name term = constructor_key(constructor_original(own));
        Constructor *other = table_get(&taken, term);
        if (other)
            diag_error(own->at,
                       "a Scheme dump does not tell whether %s or %s is the constructor of list; "
                       "extract to JSON instead",
                       diag_quote(other->name), diag_quote(own->name));
        table_put(&taken, term, own);
    }
}

static void refuse_unmatched_copies(Program *program) {
    Sites sites = map_flow(program, (Table){0}).sites;
    refuse_doubtful_lists(program, sites);
    SIDE_TABLE(Group, TypeDecls) matched = {0};
    EACH (site, sites) {
        TypeDecl *decl = (*site.constructor)->type;
        TypeDecls *decls = SIDE_AT(matched, group_resolve(site.group));
        if (!site.builds && decl->kind == DECL_MATCHED && (!decls->count || LAST(*decls) != decl))
            PUSH(*decls, decl);
    }
    EACH (site, sites) {
        TypeDecls decls = *SIDE_AT(matched, group_resolve(site.group));
        if (site.builds && (*site.constructor)->type->kind == DECL_BUILT)
            EACH (decl, decls)
                sole_namesake(*site.constructor, decl);
    }
}

static void refuse_doubtful_branches(Expr *e, void *flow) {
    expr_visit_children(e, refuse_doubtful_branches, flow);
    if (e->kind != EXPR_MATCH)
        return;
    EACH (branch, e->match.branches) {
        if (!expr_is_failure(branch->body, FAIL_BAD_VALUE) || !branch->body->fail.detail)
            continue;
        if (e->match.subject->kind != EXPR_VAR ||
            flow_may_hold(flow, e->match.subject->var, branch->constructor))
            diag_error(branch->constructor->at,
                       "types that share their tags leave in doubt which constructor %s is a copy "
                       "of; give each type its own tags, or use coq2beam, which asks Coq",
                       diag_quote(branch->body->fail.detail));
        branch->body = expr_fail(FAIL_BAD_VALUE, NULL);
    }
}

void refuse_doubtful_copies(Program *program) {
    if (!program->typed)
        refuse_unmatched_copies(program);
    if (!program->has_doubts)
        return;
    Flow *flow = analyse_flow(program);
    EACH (def, program->defs)
        refuse_doubtful_branches(def->body, flow);
}
