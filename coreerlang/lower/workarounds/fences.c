/* Works around a fault of the compiler in OTP 25. Where it can prove that the head of a cell is a
 * cell too, it drops the test between reading that head and reading its tail, and then merges the
 * two reads as if they were of one cell: `f([[_|T]|_]) -> T` gives the outer tail.
 *
 * So before a value that may be a head is taken apart as a cell, it passes a fence: an instruction
 * that OTP 25 keeps and later releases drop. */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

const Primitive fence = {.id = PRIM_FOREIGN, .name = "fence", .arity = 1};

typedef struct {
    uint64_t suspect; /* marks the variables that erlc may trace back to a head */
    uint64_t built;   /* the same for something with such a variable inside */
} Tracer;

static bool is_call_of(const Expr *e, const char *function) {
    return e->kind == EXPR_PRIMITIVE && e->primitive->module &&
           name_of(e->primitive->function) == name_of(function);
}

static uint64_t mark_of(const Tracer *t, const Expr *e) {
    uint64_t mark = 0;
    switch (e->kind) {
    case EXPR_VAR: return e->var->mark == t->suspect || e->var->mark == t->built ? e->var->mark : 0;
    case EXPR_LET: return e->let.var->usage.join ? t->built : mark_of(t, e->let.body);
    case EXPR_LAMBDA: return t->built;
    case EXPR_APPLY: return mark_of(t, e->callee) == t->built ? t->built : 0;
    case EXPR_MATCH:
        EACH (branch, e->match.branches)
            mark |= mark_of(t, branch->body);
        return mark ? t->built : 0;
    case EXPR_CONSTRUCT:
        EACH (arg, e->args)
            mark |= arg->kind == EXPR_VAR ? mark_of(t, arg) : 0;
        return mark ? t->built : 0;
    default: return is_call_of(e, "hd") ? t->suspect : 0;
    }
}

static Expr *fenced(Expr **operand, Expr *user) {
    Var *passed = var_new((*operand)->var->name);
    Expr *value = expr_primitive(&fence, EXPRS(*operand));
    *operand = expr_var(passed);
    return expr_let(passed, value, user);
}

static Expr *place(Expr *e, void *context) {
    Tracer *t = context;
    if (e->kind == EXPR_LET) {
        if (e->let.value->kind == EXPR_LAMBDA && e->let.var->usage.calls)
            EACH (param, e->let.value->lambda.params)
                param->mark = t->built;
        e->let.value = place(e->let.value, t);
        e->let.var->mark = mark_of(t, e->let.value);
        e->let.body = place(e->let.body, t);
        return e;
    }
    if (is_call_of(e, "tl") && e->args.count == 1 && mark_of(t, e->args.items[0]) &&
        e->args.items[0]->kind == EXPR_VAR)
        return fenced(&e->args.items[0], e);
    if (e->kind != EXPR_MATCH)
        return expr_map_children(e, place, t);
    uint64_t subject = e->match.subject->kind == EXPR_VAR ? mark_of(t, e->match.subject) : 0;
    bool reads_tail = false;
    EACH (branch, e->match.branches) {
        ShapeKind kind = branch->constructor ? branch->constructor->shape.kind : SHAPE_NIL;
        EACH (field, branch->fields)
            field->mark = subject == t->built || kind == SHAPE_FIELD ? subject
                          : kind == SHAPE_CONS && !field_index       ? t->suspect
                                                                     : 0;
        reads_tail |= kind == SHAPE_CONS && branch->fields.items[1]->usage.count;
        branch->body = place(branch->body, t);
    }
    return subject && reads_tail ? fenced(&e->match.subject, e) : e;
}

void place_fences(Program *program) {
    Tracer tracer = {fresh_mark(), fresh_mark()};
    EACH (def, program->defs)
        def->body = place(analyse_usage(program, def->body), &tracer);
}
