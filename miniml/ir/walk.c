#include "miniml/ir/walk.h"

/* The one function that knows where the children are. Walks take much of the translator's time, so
 * each of its two users gets a copy. */
static inline __attribute__((always_inline)) Expr *map_children(Expr *e, Rewriter *rewrite,
                                                                void *context) {
    if (e->literal_size)
        return e;
    switch (e->kind) {
    case EXPR_VAR:
    case EXPR_GLOBAL:
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_BYTES:
    case EXPR_ERASED:
    case EXPR_FAIL: break;
    case EXPR_APPLY: e->callee = rewrite(e->callee, context); /* fall through */
    case EXPR_CONSTRUCT:
    case EXPR_PRIMITIVE:
        EACH (arg, e->args)
            e->args.items[arg_index] = rewrite(arg, context);
        break;
    case EXPR_LAMBDA: e->lambda.body = rewrite(e->lambda.body, context); break;
    case EXPR_LET:
        e->let.value = rewrite(e->let.value, context);
        e->let.body = rewrite(e->let.body, context);
        break;
    case EXPR_LETREC:
        EACH (binding, e->letrec.bindings)
            binding->value = rewrite(binding->value, context);
        e->letrec.body = rewrite(e->letrec.body, context);
        break;
    case EXPR_MATCH:
        e->match.subject = rewrite(e->match.subject, context);
        EACH (branch, e->match.branches)
            branch->body = rewrite(branch->body, context);
        break;
    case EXPR_CAST: e->cast = rewrite(e->cast, context); break;
    case EXPR_DELAY:
    case EXPR_FORCE:
    case EXPR_ACTION:
    case EXPR_RUN: e->operand = rewrite(e->operand, context); break;
    }
    return e;
}

Expr *expr_map_children(Expr *e, Rewriter *rewrite, void *context) {
    return map_children(e, rewrite, context);
}

typedef struct {
    Visitor *visit;
    void *context;
} Visit;

static inline Expr *visit_child(Expr *e, void *context) {
    Visit *visit = context;
    visit->visit(e, visit->context);
    return e;
}

void expr_visit_children(Expr *e, Visitor *visit, void *context) {
    map_children(e, visit_child, &(Visit){visit, context});
}

void expr_visit_binders(Expr *e, void (*visit)(Var *, void *), void *context) {
    if (e->kind == EXPR_LAMBDA) {
        EACH (param, e->lambda.params)
            visit(param, context);
    } else if (e->kind == EXPR_LET) {
        visit(e->let.var, context);
    } else if (e->kind == EXPR_LETREC) {
        EACH (binding, e->letrec.bindings)
            visit(binding->var, context);
    } else if (e->kind == EXPR_MATCH) {
        EACH (branch, e->match.branches)
            EACH (field, branch->fields)
                visit(field, context);
    }
}

void each_tail(Expr **place, void (*visit)(Expr **, void *), void *context) {
    for (; (*place)->kind == EXPR_LET; place = &(*place)->let.body)
        if ((*place)->let.var->is_join)
            each_tail(&(*place)->let.value->lambda.body, visit, context);
    Expr *e = *place;
    if (e->kind == EXPR_MATCH) {
        EACH (branch, e->match.branches)
            each_tail(&branch->body, visit, context);
    } else if (!is_jump(e)) {
        visit(place, context);
    }
}

void continue_with(Expr **tail, void *let) {
    Expr *value = *tail, *model = let;
    if (value->kind == EXPR_FAIL)
        return;
    *tail = expr_clone(expr_let(model->let.var, expr_erased(), model->let.body));
    (*tail)->let.value = value;
}

static Var *renamed(Var *var) {
    Var *copy = var_copy(var);
    copy->is_checked = var->is_checked;
    var->replacement = expr_var(copy);
    return copy;
}

static Vars all_renamed(Vars vars) {
    Vars copies = {0};
    EACH (var, vars)
        PUSH(copies, renamed(var));
    return copies;
}

static void forget_replacement(Var *var, void *unused) {
    (void)unused;
    var->replacement = NULL;
}

Expr *expr_copy_node(const Expr *e) {
    Expr *copy = arena_copy(e, sizeof *e);
    if (e->kind == EXPR_APPLY || e->kind == EXPR_CONSTRUCT || e->kind == EXPR_PRIMITIVE) {
        copy->args = exprs_join(e->args, (Exprs){0});
    } else if (e->kind == EXPR_LETREC) {
        copy->letrec.bindings = (Bindings){0};
        EACH (binding, e->letrec.bindings)
            PUSH(copy->letrec.bindings, arena_copy(binding, sizeof *binding));
    } else if (e->kind == EXPR_MATCH) {
        copy->match.branches = (Branches){0};
        EACH (branch, e->match.branches)
            PUSH(copy->match.branches, arena_copy(branch, sizeof *branch));
    }
    return copy;
}

/* A part that is NOWHERE takes the place of what is around it, and so keeps that when inlined. */
static Expr *clone(Expr *e, void *around) {
    if (e->kind == EXPR_VAR && e->var->replacement)
        return e->var->replacement;
    if (e->kind == EXPR_VAR || e->literal_size)
        return e;
    Expr *copy = expr_copy_node(e);
    copy->at = e->at ? e->at : *(Location *)around;
    if (e->kind == EXPR_LAMBDA) {
        copy->lambda.params = all_renamed(e->lambda.params);
    } else if (e->kind == EXPR_LET) {
        copy->let.var = renamed(e->let.var);
    } else if (e->kind == EXPR_LETREC) {
        EACH (binding, copy->letrec.bindings)
            binding->var = renamed(binding->var);
    } else if (e->kind == EXPR_MATCH) {
        EACH (branch, copy->match.branches)
            branch->fields = all_renamed(branch->fields);
    }
    expr_map_children(copy, clone, &copy->at);
    expr_visit_binders(e, forget_replacement, NULL);
    return copy;
}

Expr *expr_clone(Expr *e) { return clone(e, &(Location){NOWHERE}); }

static Expr *substitute(Expr *e, void *unused) {
    if (e->kind != EXPR_VAR || !e->var->replacement)
        return expr_map_children(e, substitute, unused);
    return expr_clone(e->var->replacement);
}

Expr *expr_substitute(Expr *e) { return substitute(e, NULL); }

typedef struct {
    Table seen;
    Vars found;
} FreeVars;

static void mark_bound(Var *var, void *context) {
    table_put(&((FreeVars *)context)->seen, var, var);
}

static void find_free(Expr *e, void *context) {
    FreeVars *search = context;
    if (e->kind == EXPR_VAR && !table_get(&search->seen, e->var)) {
        mark_bound(e->var, search);
        PUSH(search->found, e->var);
    }
    expr_visit_binders(e, mark_bound, search);
    expr_visit_children(e, find_free, search);
}

Vars expr_free_vars(Expr *e) {
    FreeVars search = {0};
    find_free(e, &search);
    return search.found;
}

Expr *expr_close(Expr *e, Vars free_vars) {
    Vars params = all_renamed(free_vars);
    e = expr_substitute(e);
    EACH (var, free_vars)
        var->replacement = NULL;
    if (e->kind != EXPR_LAMBDA || e->lambda.exact)
        return expr_lambda(params, e);
    return expr_lambda(vars_join(params, e->lambda.params), e->lambda.body);
}

typedef struct {
    size_t size, limit;
} Measure;

static void measure(Expr *e, void *context) {
    Measure *m = context;
    if (m->size > m->limit)
        return;
    if (e->literal_size)
        m->size += e->literal_size / 16;
    else if (e->kind == EXPR_CONSTRUCT || e->kind == EXPR_APPLY)
        m->size += 1 + e->args.count / 2;
    else if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches) /* a pattern lists the fields that nothing reads too */
            m->size += 1 + branch->fields.count / 16;
    else if (e->kind == EXPR_LAMBDA)
        m->size += 2;
    else if (!expr_is_atom(e) && e->kind != EXPR_LET)
        m->size += 1;
    expr_visit_children(e, measure, m);
}

size_t expr_size(Expr *e, size_t limit) {
    Measure m = {0, limit};
    measure(e, &m);
    return m.size;
}
