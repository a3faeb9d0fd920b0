/* Terms of a type that Erlang never sees need not be readable. They lose the fields that nothing
 * reads and, where their size tells them apart, their tags.
 *
 * The simplifier takes constructors that build the same terms to be the same, whatever their types.
 * So the unit here is the shape: it changes only if all the types that have it are alike and
 * private. */
#include "miniml/optimise/layout.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/summary.h"
#include "miniml/walk.h"

typedef struct {
    Name siblings; /* the shapes of its type */
    bool fixed;
    bool *read; /* by field */
    Constructor *replacement;
} Plan;

typedef struct {
    Table by_shape, by_constructor;
} Plans;

static Name key_of(const Constructor *c) {
    return name_format("%d %zu %s", c->shape.kind, c->arity, c->shape.tag ? c->shape.tag : "");
}

static Plan *plan_for(Plans *plans, Constructor *constructor) {
    Plan *plan = table_get(&plans->by_constructor, constructor);
    if (plan)
        return plan;
    plan = table_get(&plans->by_shape, key_of(constructor));
    if (!plan)
        table_put(&plans->by_shape, key_of(constructor),
                  plan = NEW(Plan, .read = NEW_ARRAY(bool, constructor->arity)));
    table_put(&plans->by_constructor, constructor, plan);
    plan->fixed |= !constructor->type || constructor->ambiguous;
    return plan;
}

static void survey(Expr *e, void *plans) {
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches) {
            Plan *plan = branch->constructor ? plan_for(plans, branch->constructor) : NULL;
            EACH (field, branch->fields)
                plan->read[field_index] |= field->usage.count > 0;
            if (branch->literal)
                survey(branch->literal, plans);
        }
    if (e->kind != EXPR_CONSTRUCT) {
        expr_visit_children(e, survey, plans);
        return;
    }
    plan_for(plans, e->constructor);
    EACH (arg, e->args)
        survey(arg, plans);
}

static void note_type(Plans *plans, TypeDecl *decl) {
    Text siblings = {0};
    EACH (constructor, decl->constructors)
        text_format(&siblings, "%s;", key_of(constructor_original(constructor)));
    EACH (constructor, decl->constructors) {
        Plan *plan = plan_for(plans, constructor_original(constructor));
        ShapeKind kind = constructor_original(constructor)->shape.kind;
        plan->fixed |= decl->crosses || decl->custom || decl->native || kind == SHAPE_CONS ||
                       (plan->siblings && plan->siblings != name_of(siblings.data));
        plan->siblings = name_of(siblings.data);
    }
}

static void plan_type(Plans *plans, TypeDecl *decl) {
    Constructors replacements = {0};
    EACH (constructor, decl->constructors) {
        Plan *plan = plan_for(plans, constructor_original(constructor));
        if (constructor->arity && (plan->fixed || plan->replacement))
            return;
    }
    EACH (constructor, decl->constructors) {
        Constructor *original = constructor_original(constructor);
        Plan *plan = plan_for(plans, original);
        size_t arity = 0;
        for (size_t i = 0; i < constructor->arity; i++)
            arity += plan->read[i];
        PUSH(replacements,
             constructor_raw(SHAPE_TAGGED,
                             original->shape.tag ? original->shape.tag : original->name, arity));
        if (constructor->arity)
            plan->replacement = LAST(replacements);
    }
    layout_compactly(replacements);
}

static Expr *reshape(Expr *e, void *plans) {
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches) {
            Plan *plan = branch->constructor ? plan_for(plans, branch->constructor) : NULL;
            if (!plan || !plan->replacement)
                continue;
            Vars fields = {0};
            EACH (field, branch->fields)
                if (plan->read[field_index])
                    PUSH(fields, field);
            *branch = (Branch){plan->replacement, fields, NULL, branch->body};
        }
    if (e->kind != EXPR_CONSTRUCT)
        return expr_map_children(e, reshape, plans);
    Plan *plan = plan_for(plans, e->constructor);
    Exprs args = {0};
    EACH (arg, e->args)
        if (!plan->replacement || plan->read[arg_index])
            PUSH(args, reshape(arg, plans));
    return expr_construct(plan->replacement ? plan->replacement : e->constructor, args);
}

void reshape_private_types(Program *program) {
    Plans plans = {0};
    if (program->all_types_cross || !program->typed)
        return;
    EACH (def, program->defs)
        survey(def->body, &plans);
    EACH (decl, program->types)
        if (decl->kind == DECL_DATA && (!decl->builtin || decl->mentioned || decl->crosses))
            note_type(&plans, decl);
    EACH (decl, program->types)
        if (decl->kind == DECL_DATA && (!decl->builtin || decl->mentioned))
            plan_type(&plans, decl);
    EACH (def, program->defs) {
        def->body = reshape(def->body, &plans);
        note_change(def);
    }
    tidy_changes(program);
}
