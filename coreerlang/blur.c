/* Keeps erlc's type inference from taking minutes. It follows tuples four levels deep, so a loop
 * that rebuilds a recursive type of ten constructors gets types of 10,000 nodes, at every
 * instruction.
 *
 * In a function that both matches and builds many kinds of tuple, the subject of the match first
 * meets a value of unknown type, on a path that is never taken. That costs one comparison. */
#include "coreerlang/passes.h"
#include "miniml/primitive.h"
#include "miniml/walk.h"

enum { MANY = 5 };

static void count_tuples(Expr *e, void *count) {
    *(size_t *)count +=
        e->kind == EXPR_CONSTRUCT && !e->literal_size && !expr_has_shape(e, SHAPE_CONS);
    expr_visit_children(e, count_tuples, count);
}

static Expr *call_erlang(const char *function, Exprs args) {
    return expr_primitive(
        primitive_foreign(name_of("erlang"), name_of(function), args.count, false), args);
}

/* No node has the empty name. */
static Expr *blurred(Block *block, Expr *value) {
    Branches branches = {0};
    PUSH(branches, branch_new(expr_atom("")->constructor, (Vars){0},
                              call_erlang("get", EXPRS(expr_atom("")))));
    PUSH(branches, branch_default(value));
    Expr *node = block_bind(block, var_new(name_of("node")), call_erlang("node", (Exprs){0}));
    return block_bind(block, var_new(value->var->name), expr_match(node, branches));
}

static Expr *blur(Expr *e, void *unused) {
    Block block = {0};
    size_t tuples = 0;
    expr_map_children(e, blur, unused);
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            tuples += branch->fields.count > 0;
    if (tuples >= MANY && e->match.subject->kind == EXPR_VAR)
        e->match.subject = blurred(&block, e->match.subject);
    return block_finish(&block, e);
}

void blur_types(Program *program) {
    EACH (def, program->defs) {
        size_t tuples = 0;
        count_tuples(def->body, &tuples);
        if (tuples >= MANY)
            def->body = blur(def->body, NULL);
    }
}
