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

static bool is_doubtful(const Constructor *constructor) {
    return constructor && may_hold_misfits(constructor->type);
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
