/* Works around a fault of the compiler in OTP 25, by which `f([[_|T]|_]) -> T` can give the tail of
 * the outer list. Where erlc can prove that the head of a list cell is a cell too, it drops the
 * test between reading that head and reading the head's tail. It then merges the two reads as if
 * they were of the same cell.
 *
 * So before a value that may be a head is taken apart as a cell, it goes through a *fence*: an
 * instruction that keeps the reads apart on OTP 25, and that later releases optimise away. */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

const Primitive fence = {.id = PRIM_FOREIGN, .name = "fence", .arity = 1};

/* How erlc may trace a value back to a head. */
typedef enum {
    UNRELATED,
    SUSPECT, /* it may be one */
    BUILT,   /* there may be one inside it */
} Trace;
typedef SIDE_TABLE(Var, Trace) Traces;

static void set_trace(Traces *t, Var *var, Trace trace) {
    if (trace)
        *SIDE_AT(*t, var) = trace;
}

static Trace trace_of(const Traces *t, const Expr *e) {
    bool holds = false;
    switch (e->kind) {
    case EXPR_VAR: return SIDE_FIND(*t, e->var) ? *SIDE_FIND(*t, e->var) : UNRELATED;
    case EXPR_LET: return e->let.var->is_join ? BUILT : trace_of(t, e->let.body);
    case EXPR_LAMBDA: return BUILT;
    case EXPR_APPLY: return trace_of(t, e->callee) == BUILT ? BUILT : UNRELATED;
    case EXPR_MATCH:
        EACH (branch, e->match.branches)
            holds |= trace_of(t, branch->body) != UNRELATED;
        return holds ? BUILT : UNRELATED;
    case EXPR_CONSTRUCT:
        EACH (arg, e->args)
            holds |= arg->kind == EXPR_VAR && trace_of(t, arg);
        return holds ? BUILT : UNRELATED;
    default: return expr_is_primitive(e, PRIM_HEAD) ? SUSPECT : UNRELATED;
    }
}

static Expr *fenced(Expr **operand, Expr *user) {
    Var *passed = vars_new((*operand)->var->name, 1).items[0];
    Expr *value = expr_primitive(&fence, EXPRS(*operand));
    *operand = expr_var(passed);
    return expr_let(passed, value, user);
}

static Expr *place(Expr *e, void *context) {
    Traces *t = context;
    if (e->kind == EXPR_LET) {
        if (e->let.value->kind == EXPR_LAMBDA && e->let.var->usage.calls)
            EACH (param, e->let.value->lambda.params)
                set_trace(t, param, BUILT);
        e->let.value = place(e->let.value, t);
        set_trace(t, e->let.var, trace_of(t, e->let.value));
        e->let.body = place(e->let.body, t);
        return e;
    }
    if (expr_is_primitive(e, PRIM_TAIL) && trace_of(t, e->args.items[0]) &&
        e->args.items[0]->kind == EXPR_VAR)
        return fenced(&e->args.items[0], e);
    if (e->kind != EXPR_MATCH)
        return expr_map_children(e, place, t);
    Trace subject = e->match.subject->kind == EXPR_VAR ? trace_of(t, e->match.subject) : UNRELATED;
    bool reads_tail = false;
    EACH (branch, e->match.branches) {
        ShapeKind kind = branch->constructor ? branch->constructor->shape.kind : SHAPE_NIL;
        EACH (field, branch->fields)
            set_trace(t, field,
                      subject == BUILT || kind == SHAPE_FIELD ? subject
                      : kind == SHAPE_CONS && !field_index    ? SUSPECT
                                                              : UNRELATED);
        reads_tail |= kind == SHAPE_CONS && branch->fields.items[1]->usage.count;
        branch->body = place(branch->body, t);
    }
    return subject && reads_tail ? fenced(&e->match.subject, e) : e;
}

void fence_nested_cells(Program *program) {
    EACH (def, program->defs)
        def->body = place(analyse_usage(def, def->body), &(Traces){0});
}
