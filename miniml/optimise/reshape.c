/* Terms that Erlang never sees need not be readable. They lose the fields that nothing reads and,
 * where their size tells them apart, their tags: the first constructor of each size becomes a bare
 * tuple, and a result of two parts a list cell. */
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/private.h"
#include "miniml/optimise/summary.h"

enum { LARGEST_UNTAGGED = 64 };

static void drop_tags(Constructors constructors, bool may_be_cell) {
    bool size_taken[LARGEST_UNTAGGED + 2] = {0};
    for (size_t arity = 1; arity <= LARGEST_UNTAGGED; arity++) {
        EACH (constructor, constructors) {
            if (constructor->arity != arity)
                continue;
            if (arity == 2 && may_be_cell)
                constructor->shape = (Shape){SHAPE_CONS, NULL};
            else if (!size_taken[arity])
                constructor->shape = (Shape){SHAPE_TUPLE, NULL};
            may_be_cell &= arity != 2;
            if (constructor->shape.kind != SHAPE_CONS)
                size_taken[arity + (constructor->shape.kind == SHAPE_TAGGED)] = true;
        }
    }
}

/* A lone field can stand for its constructor if nothing else in the type looks like it. That holds
 * in a type of results, which are never nested and have tags that no other value has. */
static void lay_out(TypeDecl *decl, Constructors constructors) {
    Constructors with_fields = {0};
    EACH (constructor, constructors)
        if (constructor->arity)
            PUSH(with_fields, constructor);
    bool all_unary = with_fields.count > 0;
    Constructor *last = NULL; /* by custom that of success, as in `sum` */
    EACH (constructor, with_fields) {
        all_unary &= constructor->arity == 1;
        last = last && last->index > constructor->index ? last : constructor;
    }
    if (all_unary && (constructors.count == 1 || !decl->unit))
        last->shape = (Shape){SHAPE_FIELD, NULL};
    else
        drop_tags(with_fields, !decl->unit);
}

static void plan_type(PrivateShapes *shapes, TypeDecl *decl) {
    Constructors replacements = {0};
    EACH (constructor, decl->constructors) {
        PrivateShape *shape = private_shape(shapes, constructor_original(constructor));
        if (constructor->arity && (!shape || shape->replacement))
            return;
    }
    EACH (constructor, decl->constructors) {
        Constructor *original = constructor_original(constructor);
        PrivateShape *shape = private_shape(shapes, original);
        size_t arity = 0;
        for (size_t i = 0; shape && i < constructor->arity; i++)
            arity += shape->read[i];
        PUSH(replacements, constructor_raw(SHAPE_TAGGED,
                                           decl->unit && original->shape.tag ? original->shape.tag
                                                                             : original->name,
                                           arity));
        LAST(replacements)->index = constructor->index;
        if (shape && (constructor->arity || !decl->unit))
            shape->replacement = LAST(replacements);
    }
    lay_out(decl, replacements);
}

static void find_read_fields(Expr *e, void *shapes) {
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches) {
            PrivateShape *shape = private_shape(shapes, branch->constructor);
            EACH (field, branch->fields)
                if (shape && field->usage.count)
                    shape->read[field_index] = true;
        }
    expr_visit_children(e, find_read_fields, shapes);
}

static void reshape_branches(PrivateShapes *shapes, Branches *branches) {
    Branches tested = {0};
    Branch *last = NULL;
    EACH (branch, *branches) {
        PrivateShape *shape = private_shape(shapes, branch->constructor);
        Vars fields = {0};
        EACH (field, branch->fields)
            if (shape && shape->read[field_index])
                PUSH(fields, field);
        if (shape && shape->replacement)
            *branch = (Branch){shape->replacement, fields, NULL, branch->body};
        if (branch->constructor && branch->constructor->shape.kind == SHAPE_FIELD)
            last = branch;
        else if (!last || !branch_is_default(branch))
            PUSH(tested, branch);
    }
    /* A bare field matches anything, so it comes last. A default beside it can only be dead: the
     * type has no other constructor, or is one of results, whose matches list them all. */
    if (last)
        PUSH(tested, last);
    *branches = tested;
}

static Expr *reshape(Expr *e, void *shapes) {
    if (e->kind == EXPR_MATCH)
        reshape_branches(shapes, &e->match.branches);
    if (e->kind != EXPR_CONSTRUCT)
        return expr_map_children(e, reshape, shapes);
    PrivateShape *shape = private_shape(shapes, e->constructor);
    Constructor *replacement = shape ? shape->replacement : NULL;
    Exprs args = {0};
    EACH (arg, e->args)
        if (!replacement || shape->read[arg_index])
            PUSH(args, reshape(arg, shapes));
    return expr_construct(replacement ? replacement : e->constructor, args);
}

void reshape_private_types(Program *program) {
    PrivateShapes shapes = find_private_shapes(program);
    EACH (def, program->defs)
        find_read_fields(def->body, &shapes);
    EACH (decl, shapes.types)
        plan_type(&shapes, decl);
    EACH (def, program->defs) {
        def->body = reshape(def->body, &shapes);
        if (shapes.types.count)
            note_change(def);
    }
    tidy_changes(program);
}
