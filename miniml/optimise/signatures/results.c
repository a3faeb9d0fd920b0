/* The VM returns one value, so a result that the caller takes apart at once still has to be built.
 * But it can be built in any shape. `Some (a, b)` becomes one list cell, `Some x` becomes x itself
 * beside a private atom for None, and a constructor that is never returned is never tested for.
 *
 * Functions that call each other in tail position form a group that shares one encoding. Each other
 * call is followed by a match that decodes the result, which the simplifier merges with the
 * caller's. */
#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/signatures/signatures.h"
#include "miniml/optimise/simplify/variants.h"

enum { MOST_ALTERNATIVES = 4, MOST_PARTS = 8 };

/* One constructor that a group returns. */
typedef struct {
    Constructor *constructor, *encoded;
    Constructors records; /* by field: the record that it always is, or NULL */
} Alternative;

typedef struct Group {
    struct Group *joined;
    Defs tail_callers;
    bool eligible;
    VECTOR(Alternative *) alternatives;
    int matched_calls; /* less those whose result is kept as it is */
} Group;

typedef struct {
    Signatures *signatures;
    Def *def;
    SIDE_TABLE(Def, Group) groups;
    Table built; /* a variable to the constructor application that it is bound to */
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

static Expr *record_in(const Pass *pass, Expr *atom) {
    Expr *value = atom->kind == EXPR_VAR ? table_get(&pass->built, atom->var) : atom;
    TypeDecl *type = value && value->kind == EXPR_CONSTRUCT ? value->constructor->type : NULL;
    return type && type->constructors.count == 1 && value->args.count <= MOST_PARTS / 2 ? value
                                                                                        : NULL;
}

static Alternative *alternative_for(const Group *group, const Constructor *constructor) {
    EACH (alternative, group->alternatives)
        if (constructor_same(alternative->constructor, constructor))
            return alternative;
    return NULL;
}

static void note_alternative(Expr **tail, void *context) {
    Pass *pass = context;
    Group *group = group_of(pass, pass->def);
    if ((*tail)->kind == EXPR_APPLY) /* stays within the group, and does not count against it */
        group->matched_calls += 2;
    if ((*tail)->kind != EXPR_CONSTRUCT || group->alternatives.count > MOST_ALTERNATIVES)
        return;
    Alternative *alternative = alternative_for(group, (*tail)->constructor);
    bool first = !alternative;
    if (first)
        PUSH(group->alternatives,
             alternative = NEW(Alternative, .constructor = (*tail)->constructor));
    EACH (arg, (*tail)->args) {
        Expr *record = record_in(pass, arg);
        if (first)
            PUSH(alternative->records, record ? record->constructor : NULL);
        Constructor **known = &alternative->records.items[arg_index];
        if (*known && (!record || !constructor_same(*known, record->constructor)))
            *known = NULL;
    }
}

/* A call whose result has to be built again after all outweighs one that gains. */
static void survey(Expr *e, void *context) {
    Pass *pass = context;
    if (e->kind == EXPR_LET && e->let.value->kind == EXPR_CONSTRUCT)
        table_put(&pass->built, e->let.var, e->let.value);
    if (e->kind == EXPR_LET && called_group(pass, e->let.value) &&
        e->let.var->usage.count == e->let.var->usage.matches)
        called_group(pass, e->let.value)->matched_calls += 3;
    if (called_group(pass, e))
        called_group(pass, e)->matched_calls -= 2;
    expr_visit_children(e, survey, pass);
}

static size_t part_count(const Alternative *alternative) {
    size_t count = 0;
    EACH (record, alternative->records)
        count += record ? record->arity : 1;
    return count;
}

/* Whether an encoding is worth having. `layout` picks its terms. */
static bool choose_encoding(Signatures *s, Group *group) {
    TypeDecl *type =
        NEW(TypeDecl, .kind = DECL_DATA, .name = name_of("result"), .is_private = true);
    table_put(&s->result_types, type, type);
    size_t most_parts = 0;
    EACH (alternative, group->alternatives) {
        alternative->encoded =
            constructor_raw(SHAPE_TAGGED, name_format("miniml2core result %zu", alternative_index),
                            part_count(alternative));
        alternative->encoded->type = type;
        alternative->encoded->index = alternative->constructor->index;
        PUSH(type->constructors, alternative->encoded);
        most_parts = larger(most_parts, alternative->encoded->arity);
    }
    if (!most_parts || most_parts > MOST_PARTS || type->constructors.count > MOST_ALTERNATIVES ||
        group->matched_calls <= 0)
        return false;
    return true;
}

static void encode(Expr **tail, void *context) {
    Pass *pass = context;
    note_change(pass->def);
    if ((*tail)->kind == EXPR_APPLY) /* stays within the group, and needs no decoding */
        table_put(&pass->built, *tail, *tail);
    if ((*tail)->kind != EXPR_CONSTRUCT)
        return;
    Alternative *alternative = alternative_for(group_of(pass, pass->def), (*tail)->constructor);
    Exprs parts = {0};
    EACH (arg, (*tail)->args)
        parts = exprs_join(parts, alternative->records.items[arg_index] ? record_in(pass, arg)->args
                                                                        : EXPRS(arg));
    *tail = expr_construct(alternative->encoded, parts);
}

static Branch *decoding(const Alternative *alternative) {
    Vars parts = vars_new("part", alternative->encoded->arity);
    Exprs unused = exprs_of_vars(parts), fields = {0};
    EACH (record, alternative->records) {
        size_t count = record ? record->arity : 1;
        PUSH(fields, record ? expr_construct(record, SLICE(unused, 0, count)) : unused.items[0]);
        unused = SLICE(unused, count, unused.count);
    }
    return branch_new(alternative->encoded, parts,
                      expr_construct(alternative->constructor, fields));
}

static Expr *decode(Expr *e, void *context) {
    Pass *pass = context;
    Group *group = called_group(pass, e);
    if (!group || table_get(&pass->built, e))
        return expr_map_children(e, decode, pass);
    Branches branches = {0};
    EACH (alternative, group->alternatives)
        PUSH(branches, decoding(alternative));
    note_change(pass->def);
    return normalise(expr_match(e, branches));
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
    EACH (def, defs)
        SIDE_AT(pass.groups, def)->eligible = is_worker(s, def);
    each_eligible_tail(&pass, check_tail);
    each_eligible_tail(&pass, join_tail_callee);
    EACH (def, defs)
        survey(def->body, &pass);
    each_eligible_tail(&pass, note_alternative);
    EACH (def, defs) {
        Group *group = SIDE_AT(pass.groups, def);
        if (!group->joined && group->eligible)
            group->eligible = choose_encoding(s, group);
    }
    each_eligible_tail(&pass, encode);
    EACH (def, defs) {
        pass.def = def;
        def->body = decode(def->body, &pass);
    }
}
