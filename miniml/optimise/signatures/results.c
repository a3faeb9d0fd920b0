/* The VM returns one value, so a result that the caller takes apart at once still has to be built.
 * But it can be built in any shape. `(Ok a, s)` becomes one list cell, `Some x` becomes x itself
 * beside a private atom for None, and a constructor that is never returned is never tested for.
 *
 * Functions that call each other in tail position form a group that shares one encoding. Each other
 * call is followed by a match that decodes the result, which the simplifier merges with the
 * caller's. */
#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/signatures/encoding.h"
#include "miniml/optimise/signatures/signatures.h"

typedef struct Group {
    struct Group *joined;
    Defs tail_callers;
    bool eligible;
    Encoding encoding;
    int matched_calls; /* less those whose result is kept as it is */
} Group;

typedef struct {
    Signatures *signatures;
    Def *def;
    SIDE_TABLE(Def, Group) groups;
    Table built;      /* a variable to the constructor application that it is bound to */
    Table parts;      /* a variable to the part of a result that it holds */
    Table tail_calls; /* those within a group, which need no decoding */
} Pass;

static Group *group_of(Pass *pass, Def *def) {
    Group *group = SIDE_AT(pass->groups, def);
    for (; group->joined; group = group->joined)
        if (group->joined->joined)
            group->joined = group->joined->joined;
    return group;
}

static Group *called_group(Pass *pass, const Expr *e) {
    Def *callee = expr_called_global(e);
    return callee && group_of(pass, callee)->eligible ? group_of(pass, callee) : NULL;
}

static void disqualify(Pass *pass, Def *def) {
    Group *group = SIDE_AT(pass->groups, def);
    if (!group->eligible)
        return;
    group->eligible = false;
    EACH (caller, group->tail_callers)
        disqualify(pass, caller);
}

static void check_tail(Expr **tail, void *context) {
    Pass *pass = context;
    Group *called = called_group(pass, *tail);
    if (called)
        PUSH(called->tail_callers, pass->def);
    else if ((*tail)->kind != EXPR_CONSTRUCT && (*tail)->kind != EXPR_FAIL)
        disqualify(pass, pass->def);
}

static void join_tail_callee(Expr **tail, void *context) {
    Pass *pass = context;
    Group *called = called_group(pass, *tail), *own = group_of(pass, pass->def);
    if (called && called != own)
        called->joined = own;
}

static void find_built(Expr *e, void *built) {
    if (e->kind == EXPR_LET && e->let.value->kind == EXPR_CONSTRUCT)
        table_put(built, e->let.var, e->let.value);
    expr_visit_children(e, find_built, built);
}

static void note_result(Expr **tail, void *context) {
    Pass *pass = context;
    if ((*tail)->kind == EXPR_APPLY)
        table_put(&pass->tail_calls, *tail, *tail);
    if ((*tail)->kind == EXPR_CONSTRUCT)
        encoding_add_value(&group_of(pass, pass->def)->encoding, &pass->built, *tail);
}

/* A call whose result has to be built again after all outweighs one that gains. */
static void survey_callers(Expr *e, void *context) {
    Pass *pass = context;
    Group *group = e->kind == EXPR_LET ? called_group(pass, e->let.value) : NULL;
    if (group && e->let.var->usage.count == e->let.var->usage.matches) {
        group->matched_calls += 3;
        table_put(&pass->parts, e->let.var, &group->encoding.whole);
    }
    if (called_group(pass, e) && !table_get(&pass->tail_calls, e))
        called_group(pass, e)->matched_calls -= 2;
    if (e->kind == EXPR_MATCH)
        encoding_note_match(&pass->parts, e);
    expr_visit_children(e, survey_callers, pass);
}

static void encode(Expr **tail, void *context) {
    Pass *pass = context;
    note_change(pass->def);
    if ((*tail)->kind == EXPR_CONSTRUCT)
        *tail = encoding_encode(&group_of(pass, pass->def)->encoding, &pass->built, *tail);
}

static Expr *decode(Expr *e, void *context) {
    Pass *pass = context;
    Group *group = called_group(pass, e);
    if (!group || table_get(&pass->tail_calls, e))
        return expr_map_children(e, decode, pass);
    note_change(pass->def);
    return normalise(encoding_decode(&group->encoding, e));
}

static void each_eligible_tail(Pass *pass, void (*visit)(Expr **, void *)) {
    EACH (def, pass->signatures->program->defs) {
        pass->def = def;
        if (group_of(pass, def)->eligible)
            each_tail(def_code(def), visit, pass);
    }
}

void unbox_results(Signatures *s) {
    Pass pass = {.signatures = s};
    Defs defs = s->program->defs;
    EACH (def, defs) {
        SIDE_AT(pass.groups, def)->eligible = is_worker(s, def);
        find_built(def->body, &pass.built);
    }
    each_eligible_tail(&pass, check_tail);
    each_eligible_tail(&pass, join_tail_callee);
    each_eligible_tail(&pass, note_result);
    EACH (def, defs)
        survey_callers(def->body, &pass);
    EACH (def, defs) {
        Group *group = SIDE_AT(pass.groups, def);
        if (!group->joined && group->eligible)
            group->eligible =
                group->matched_calls > 0 && encoding_choose(&group->encoding, &pass.built);
    }
    each_eligible_tail(&pass, encode);
    EACH (def, defs) {
        pass.def = def;
        def->body = decode(def->body, &pass);
    }
}
