/* The VM returns one value, so a result that the caller takes apart at once still has to be built.
 * But it can be built in any shape. `Some (a, b)` becomes one list cell, `Some x` becomes x itself
 * beside a private atom for None, and a constructor that is never returned is never tested for.
 *
 * Functions that call each other in tail position form a group that shares one encoding. Each other
 * call is followed by a match that decodes the result, which the simplifier merges with the
 * caller's. */
#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/callers.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/tails.h"
#include "miniml/optimise/variants.h"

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
    Def *def;
    Table built; /* a variable to the constructor application that it is bound to */
} Pass;

static Group *group_of(Def *def) {
    Group *group = def->note;
    for (; group->joined; group = group->joined)
        if (group->joined->joined)
            group->joined = group->joined->joined;
    return group;
}

static Group *called_group(const Expr *e) {
    Def *callee = expr_called_global(e);
    return callee && group_of(callee)->eligible ? group_of(callee) : NULL;
}

static void disqualify(Def *def) {
    Group *group = def->note;
    if (!group->eligible)
        return;
    group->eligible = false;
    EACH (caller, group->tail_callers)
        disqualify(caller);
}

static void check_tail(Expr **tail, void *def) {
    if (called_group(*tail))
        PUSH(called_group(*tail)->tail_callers, def);
    else if ((*tail)->kind != EXPR_CONSTRUCT && (*tail)->kind != EXPR_FAIL)
        disqualify(def);
}

static void join_tail_callee(Expr **tail, void *def) {
    if (called_group(*tail) && called_group(*tail) != group_of(def))
        called_group(*tail)->joined = group_of(def);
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
    Group *group = group_of(pass->def);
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

static void discount_tail_call(Expr **tail, void *def) {
    if (called_group(*tail) == group_of(def))
        group_of(def)->matched_calls += 2;
}

/* A call whose result has to be built again after all outweighs one that gains. */
static void survey(Expr *e, void *context) {
    Pass *pass = context;
    if (e->kind == EXPR_LET && e->let.value->kind == EXPR_CONSTRUCT)
        table_put(&pass->built, e->let.var, e->let.value);
    if (e->kind == EXPR_LET && called_group(e->let.value) &&
        e->let.var->usage.count == e->let.var->usage.matches)
        called_group(e->let.value)->matched_calls += 3;
    if (called_group(e))
        called_group(e)->matched_calls -= 2;
    expr_visit_children(e, survey, pass);
}

static size_t part_count(const Alternative *alternative) {
    size_t count = 0;
    EACH (record, alternative->records)
        count += record ? record->arity : 1;
    return count;
}

/* Whether an encoding is worth having. `layout` picks its terms. */
static bool choose_encoding(Group *group) {
    TypeDecl *type =
        NEW(TypeDecl, .kind = DECL_DATA, .name = name_of("result"), .is_private = true);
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
    if ((*tail)->kind == EXPR_APPLY) /* stays within the group, and needs no decoding */
        table_put(&pass->built, *tail, *tail);
    if ((*tail)->kind != EXPR_CONSTRUCT)
        return;
    Alternative *alternative = alternative_for(group_of(pass->def), (*tail)->constructor);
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
    Group *group = called_group(e);
    if (!group || table_get(&pass->built, e))
        return expr_map_children(e, decode, pass);
    Branches branches = {0};
    EACH (alternative, group->alternatives)
        PUSH(branches, decoding(alternative));
    note_change(pass->def);
    return normalise(expr_match(e, branches));
}

static void form_groups(Program *program) {
    uint64_t direct = mark_directly_called(program);
    EACH (def, program->defs)
        def->note = NEW(Group, .eligible = def->mark == direct);
    EACH (def, program->defs)
        each_tail(def_code(def), check_tail, def);
    EACH (def, program->defs)
        if (group_of(def)->eligible)
            each_tail(def_code(def), join_tail_callee, def);
}

void unbox_results(Program *program) {
    Pass pass = {0};
    form_groups(program);
    EACH (def, program->defs) {
        pass.def = def;
        survey(def->body, &pass);
        if (group_of(def)->eligible) {
            each_tail(def_code(def), discount_tail_call, def);
            each_tail(def_code(def), note_alternative, &pass);
        }
    }
    EACH (def, program->defs)
        if (group_of(def) == def->note && group_of(def)->eligible)
            group_of(def)->eligible = choose_encoding(group_of(def));
    EACH (def, program->defs) {
        pass.def = def;
        if (group_of(def)->eligible) {
            each_tail(def_code(def), encode, &pass);
            note_change(def);
        }
        def->body = decode(def->body, &pass);
    }
    tidy_changes(program);
}
