/* persistent_term keeps the sharing within one term, but copies what it shares with another. So a
 * constant that only one other constant needs is computed as part of that one, and never stored:
 *
 *     a = f 0;  b = length a :: a    becomes    b = let a = f 0 in length a :: a */
#include "coreerlang/lower/passes.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"

typedef struct {
    uint32_t mentions;
    bool always_needed;
    Var *var; /* once it is taken in */
} Use;

typedef struct {
    SIDE_TABLE(Def, Use) uses;
    Defs inner; /* each after all that mention it */
} Outer;

static bool is_constant(const Def *def) {
    return !def_arity(def) && !def->is_entry && !def->effectful && !def->recursive &&
           !def->body->literal_size;
}

static void survey(Outer *outer, Expr *body) {
    for (Expr *e = body, *step; e; e = e->kind == EXPR_LET ? e->let.body : NULL) {
        step = e->kind == EXPR_LET ? e->let.value : e;
        if (step->kind == EXPR_GLOBAL)
            SIDE_AT(outer->uses, step->global)->always_needed = true;
    }
    Defs mentioned = expr_globals(body);
    EACH (def, mentioned) {
        Use *use = SIDE_AT(outer->uses, def);
        if (++use->mentions == def->uses && use->always_needed && is_constant(def)) {
            use->var = var_new(def->name);
            PUSH(outer->inner, def);
        }
    }
}

static Expr *use_variables(Expr *e, void *context) {
    Outer *outer = context;
    Var *var = e->kind == EXPR_GLOBAL ? SIDE_AT(outer->uses, e->global)->var : NULL;
    return var ? expr_var(var) : expr_map_children(e, use_variables, outer);
}

void absorb_inner_constants(Program *program) {
    Table absorbed = {0};
    program_order(program);
    EACH_REVERSED (def, program->defs) {
        if (!is_constant(def) || table_counted(&absorbed, def))
            continue;
        Outer outer = {0};
        Expr *body = def->body;
        survey(&outer, body);
        EACH (inner, outer.inner) {
            table_count(&absorbed, inner);
            survey(&outer, inner->body);
            body = expr_let(SIDE_AT(outer.uses, inner)->var, inner->body, body);
        }
        if (outer.inner.count)
            def->body = normalise(use_variables(body, &outer));
    }
    program_order(program);
}
