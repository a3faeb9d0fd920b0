#include "miniml/elaborate/misfits.h"

#include "miniml/elaborate/native_test.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

bool may_hold_misfits(TypeDecl *decl) {
    if (!decl || !decl->by_name || !native_is_integer(decl->native))
        return false;
    EACH (constructor, decl->constructors)
        EACH (field, constructor->fields)
            if (decl->cast || field->decl->cast)
                return true;
    return false;
}

typedef struct {
    OperationTypes operations;
    SIDE_TABLE(Var, TypeDecl *) fields; /* of the values that are matched */
    Table reached;
    bool in_doubt[NATIVE_BYTE + 1]; /* by family */
} Survey;

static bool plainly_fits(Survey *s, Expr *e, const TypeDecl *decl) {
    if (e->kind == EXPR_CONSTRUCT)
        return e->constructor->type == decl;
    if (e->kind == EXPR_VAR)
        return *SIDE_AT(s->fields, e->var) == decl;
    Type **type = expr_called_global(e) ? SIDE_FIND(s->operations, e->callee->global) : NULL;
    Types parameters = {0};
    return type && type_uncurry(*type, &parameters)->decl == decl &&
           parameters.count == e->args.count;
}

/* positive, N and Z hand their fields to each other, so they stand or fall together. */
static Native family(const TypeDecl *decl) {
    return decl->native == NATIVE_N || decl->native == NATIVE_Z ? NATIVE_POSITIVE : decl->native;
}

static bool is_doubtful(const Constructor *constructor) {
    return constructor && may_hold_misfits(constructor->type);
}

static void survey(Expr *e, void *context) {
    Survey *s = context;
    if (e->kind == EXPR_GLOBAL && !SIDE_FIND(s->operations, e->global) &&
        table_count(&s->reached, e->global) == 1)
        survey(e->global->body, s);
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            if (is_doubtful(branch->constructor))
                EACH (field, branch->fields)
                    *SIDE_AT(s->fields, field) =
                        branch->constructor->fields.items[field_index]->decl;
    if (e->kind == EXPR_CONSTRUCT && is_doubtful(e->constructor))
        EACH (field, e->constructor->fields)
            s->in_doubt[family(e->constructor->type)] |=
                !plainly_fits(s, e->args.items[field_index], field->decl);
    expr_visit_children(e, survey, s);
}

void rule_out_misfits(Program *program, OperationTypes operations) {
    Survey s = {.operations = operations};
    EACH (export, program->exports)
        if (program->wants_native && !program->typed)
            survey(export.def->body, &s);
    EACH (decl, program->types)
        decl->by_name = may_hold_misfits(decl) && s.in_doubt[family(decl)];
}

static Expr *if_fits(Type *type, Expr *atom, Expr *yes, Expr *no) {
    if (type_native(type))
        return expr_if_native(type_native(type), atom, yes, no);
    return expr_if(call_erlang("is_boolean", EXPRS(atom)), yes, no); /* a bit of an ascii */
}

Expr *expr_if_fitting(Types types, Exprs atoms, Expr *fitting, Expr *other) {
    EACH_REVERSED (type, types)
        fitting = if_fits(type, atoms.items[type_index], fitting, expr_clone(other));
    return fitting;
}

static Constructor *tagged(const Constructor *constructor) {
    return constructor_raw(SHAPE_TAGGED, constructor->shape.tag, constructor->arity);
}

/* A field that is still a construction afterwards is a literal. */
static Expr *tolerate_fields(Expr *e) {
    Block block = {0};
    Types types = e->constructor->fields;
    bool literal = true;
    EACH (arg, e->args)
        literal &=
            arg->kind == EXPR_CONSTRUCT && arg->constructor->type == types.items[arg_index]->decl;
    if (literal)
        return e;
    EACH (arg, e->args)
        e->args.items[arg_index] = block_bind(&block, var_new(name_of("field")), arg);
    Expr *misfit = expr_construct(tagged(e->constructor), exprs_join(e->args, (Exprs){0}));
    return block_finish(&block, expr_if_fitting(types, e->args, e, misfit));
}

static Expr *tolerate_subject(Expr *e) {
    Block block = {0};
    e->match.subject = block_bind(&block, var_new(name_of("n")), e->match.subject);
    Branches misfits = {0};
    EACH (branch, e->match.branches) {
        if (!branch->fields.count && !branch_is_default(branch))
            continue;
        Expr *join = branch_share(&block, branch);
        PUSH(misfits, branch_jump(branch->constructor ? tagged(branch->constructor) : NULL, join));
    }
    if (!misfits.count || !branch_is_default(LAST(misfits)))
        PUSH(misfits, branch_default(expr_fail(FAIL_BAD_VALUE, NULL)));
    return block_finish(&block, expr_if(PRIMITIVE(PRIM_IS_INTEGER, e->match.subject), e,
                                        expr_match(e->match.subject, misfits)));
}

static Expr *tolerate(Expr *e, void *unused) {
    expr_map_children(e, tolerate, unused);
    if (e->kind == EXPR_CONSTRUCT && is_doubtful(e->constructor))
        return tolerate_fields(e);
    if (e->kind == EXPR_MATCH && is_doubtful(e->match.branches.items[0]->constructor))
        return tolerate_subject(e);
    return e;
}

void tolerate_misfits(Program *program) {
    EACH (def, program->defs)
        if (program->wants_native && !def->builtin)
            def->body = tolerate(def->body, NULL);
}
