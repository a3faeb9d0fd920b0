/* Finds which functions a variable can hold. Union-find puts each variable in one class with the
 * parameters that it is passed to, and each class records the functions that are put in it. In
 *
 *     sort l = fold_right insert [] l
 *
 * the class of fold_right's first parameter gets only `insert`, which has two parameters. So
 * fold_right can call that parameter without testing its arity. */
#include "coreerlang/lower/closures.h"

#include "coreerlang/lower/passes.h"
#include "miniml/ir/walk.h"

#define ANY_ARITY SIZE_MAX

typedef struct Class {
    struct Class *parent;
    size_t arity; /* 0 while no value has reached it */
    bool escapes;
} Class;

struct Closures {
    SIDE_TABLE(Var, Class) classes;
};

static Class *class_of(Closures *c, Var *var) {
    Class *class = SIDE_AT(c->classes, var);
    for (; class->parent; class = class->parent)
        if (class->parent->parent)
            class->parent = class->parent->parent;
    return class;
}

static void add_arity(Class *class, size_t arity) {
    if (arity && class->arity != arity)
        class->arity = class->arity || arity > MOST_FUN_PARAMETERS ? ANY_ARITY : arity;
}

static void holds_anything(Var *var, void *closures) {
    add_arity(class_of(closures, var), ANY_ARITY);
}

static size_t arity_of_value(const Expr *e) {
    const Def *def = e->kind == EXPR_GLOBAL ? e->global : expr_called_global(e);
    size_t given = e->kind == EXPR_APPLY ? e->args.count : 0;
    if (e->kind == EXPR_LAMBDA)
        return e->lambda.params.count;
    return def && given < def_arity(def) ? def_arity(def) - given : ANY_ARITY;
}

static void visit(Expr *e, void *closures);

static void bind(Closures *c, Var *var, Expr *value) {
    Class *class = class_of(c, var);
    if (value->kind != EXPR_VAR) {
        add_arity(class, arity_of_value(value));
        visit(value, c);
    } else if (class_of(c, value->var) != class) {
        Class *other = class_of(c, value->var);
        add_arity(class, other->arity);
        class->escapes |= other->escapes;
        other->parent = class;
    }
}

/* The parameters that get no argument here get theirs where nothing is known. */
static void pass_arguments(Closures *c, Def *callee, Exprs args) {
    EACH (arg, args) {
        if (arg_index < def_arity(callee))
            bind(c, callee->body->lambda.params.items[arg_index], arg);
        else
            visit(arg, c);
    }
    for (size_t i = args.count; i < def_arity(callee); i++)
        holds_anything(callee->body->lambda.params.items[i], c);
}

static void visit(Expr *e, void *closures) {
    if (e->kind == EXPR_VAR) {
        class_of(closures, e->var)->escapes = true;
    } else if (e->kind == EXPR_GLOBAL) {
        pass_arguments(closures, e->global, (Exprs){0});
    } else if (expr_called_global(e)) {
        pass_arguments(closures, e->callee->global, e->args);
    } else if (e->kind == EXPR_APPLY) {
        EACH (arg, e->args)
            visit(arg, closures);
    } else if (e->kind == EXPR_LET) {
        bind(closures, e->let.var, e->let.value);
        visit(e->let.body, closures);
    } else {
        expr_visit_binders(e, holds_anything, closures);
        expr_visit_children(e, visit, closures);
    }
}

Closures *analyse_closures(const Program *program) {
    Closures *closures = NEW(Closures, 0);
    EACH (export, program->exports)
        pass_arguments(closures, export.def, (Exprs){0});
    EACH (def, program->defs)
        visit(*def_code(def), closures);
    return closures;
}

size_t closure_arity(Closures *closures, Var *var) {
    size_t arity = class_of(closures, var)->arity;
    return arity == ANY_ARITY ? 0 : arity;
}

bool closure_escapes(Closures *closures, Var *var) { return class_of(closures, var)->escapes; }
