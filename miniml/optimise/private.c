#include "miniml/optimise/private.h"

#include "miniml/ir/walk.h"
#include "miniml/optimise/variants.h"

static PrivateShape *shape_of(PrivateShapes *shapes, Constructor *constructor) {
    PrivateShape *shape = table_get(&shapes->by_constructor, constructor);
    if (shape)
        return shape;
    Name key = constructor_key(constructor);
    shape = table_get(&shapes->by_shape, key);
    if (!shape)
        table_put(&shapes->by_shape, key,
                  shape = NEW(PrivateShape, .read = NEW_ARRAY(bool, constructor->arity)));
    table_put(&shapes->by_constructor, constructor, shape);
    shape->fixed |= !constructor->type || constructor->ambiguous;
    return shape;
}

PrivateShape *private_shape(PrivateShapes *shapes, Constructor *constructor) {
    PrivateShape *shape = constructor ? shape_of(shapes, constructor) : NULL;
    return shape && shape->siblings && !shape->fixed ? shape : NULL;
}

/* Raw terms come from Erlang or go to it, and fix the shapes that they have. */
static void find_raw(Expr *e, void *shapes) {
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            private_shape(shapes, branch->constructor);
    if (e->kind != EXPR_CONSTRUCT) {
        expr_visit_children(e, find_raw, shapes);
        return;
    }
    private_shape(shapes, e->constructor);
    EACH (arg, e->args)
        find_raw(arg, shapes);
}

static void add_type(PrivateShapes *shapes, TypeDecl *decl) {
    Text siblings = {0};
    EACH (constructor, decl->constructors)
        text_format(&siblings, "%s;", constructor_key(constructor_original(constructor)));
    Name signature = siblings.data ? name_of(siblings.data) : NULL;
    EACH (constructor, decl->constructors) {
        PrivateShape *shape = shape_of(shapes, constructor_original(constructor));
        shape->fixed |= decl->crosses || decl->custom || decl->native ||
                        constructor_original(constructor)->shape.kind == SHAPE_CONS ||
                        (shape->siblings && shape->siblings != signature);
        shape->siblings = signature;
    }
    PUSH(shapes->types, decl);
}

PrivateShapes find_private_shapes(Program *program) {
    PrivateShapes shapes = {0};
    EACH (decl, variants_of(program)->result_types)
        add_type(&shapes, decl);
    if (program->all_types_cross || !program->typed)
        return shapes;
    EACH (def, program->defs)
        find_raw(def->body, &shapes);
    EACH (decl, program->types)
        if (decl->kind == DECL_DATA && (!decl->builtin || decl->mentioned || decl->crosses))
            add_type(&shapes, decl);
    return shapes;
}
