/* Keeps `orb` and the like from evaluating an argument that they do not choose. Coq's extraction
 * normally inlines them to that end, but not if they have a directive, such as OCaml's `||`. So
 * where we ignore the directive and run Coq's definition, we do the inlining ourselves:
 *
 *     orb a (search n)    becomes    match a with true -> true | false -> search n
 */
#include "miniml/ir/walk.h"
#include "miniml/link/linker.h"

typedef struct {
    Table uses; /* of each variable */
    bool is_choice;
} Survey;

/* Without globals and lambdas, a body cannot grow by inlining, or run an argument twice. */
static void survey(Expr *e, void *context) {
    Survey *s = context;
    if (e->kind == EXPR_VAR)
        table_count(&s->uses, e->var);
    s->is_choice &= e->kind != EXPR_GLOBAL && e->kind != EXPR_LAMBDA && e->kind != EXPR_LETREC;
    expr_visit_children(e, survey, s);
}

static Expr *inline_choices(Expr *e, void *by_name) {
    expr_map_children(e, inline_choices, by_name);
    Def *def = expr_called_global(e);
    Survey *s = def ? table_get(by_name, def) : NULL;
    if (!s || e->args.count < def_arity(def))
        return e;
    Block block = {0};
    Vars params = def->body->lambda.params;
    Expr *copy = expr_clone(def->body);
    EACH (param, params) {
        Expr *arg = e->args.items[param_index];
        bool repeated = table_counted(&s->uses, param) > 1;
        copy->lambda.params.items[param_index]->replacement =
            repeated ? block_bind(&block, var_new(param->name), arg) : arg;
    }
    return expr_apply(block_finish(&block, expr_substitute(copy->lambda.body)),
                      SLICE(e->args, params.count, e->args.count));
}

void link_inline_choices(Linker *linker) {
    Table choices = {0};
    EACH (def, linker->program->defs) {
        if (!table_get(&linker->by_name, def) || !def_arity(def))
            continue;
        Survey *s = NEW(Survey, .is_choice = (*def_code(def))->kind == EXPR_MATCH);
        survey(*def_code(def), s);
        if (s->is_choice)
            table_put(&choices, def, s);
    }
    EACH (def, linker->program->defs)
        if (choices.count)
            def->body = inline_choices(def->body, &choices);
}
