/* Keeps erlc's type inference from taking minutes, or crashing, by *blurring* some values. To blur
 * x is to hide its type behind a test that never succeeds, which costs one comparison:
 *
 *     x    becomes    case node() of '' -> get(''); _ -> x end
 *
 * Three kinds of value are blurred:
 *
 *   - The subject of a match, in a function that both matches and builds many kinds of tuple.
 *     Inference follows tuples four levels deep, so a loop that rebuilds a recursive type of ten
 *     constructors would get types of 10,000 nodes at every instruction.
 *   - A variable that can be any of many kinds of tuple, since within one function inference
 *     follows tuples to any depth.
 *   - A fun that could become a function's result. Inference follows the results of funs too, and
 *     on OTP 25 it takes the code after a third call for dead. The compiler or the VM then crashes.
 */
#include "coreerlang/lower/closures.h"
#include "coreerlang/lower/passes.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

enum { MANY = 5 };

static const Primitive inlined_blur = {RUNTIME_HELPER("$blur", 1)};

typedef struct {
    const Program *program;
    Closures *closures;
} Pass;

static bool builds_tuple(const Expr *e) {
    return e->kind == EXPR_CONSTRUCT && !e->literal_size && !expr_has_shape(e, SHAPE_CONS);
}

static void count_tuples(Expr *e, void *count) {
    *(size_t *)count += builds_tuple(e);
    expr_visit_children(e, count_tuples, count);
}

/* No node has the empty name. Erlang source has erlc inline a helper that does the same. */
static Expr *blurred(const Pass *pass, Block *block, Expr *value) {
    if (pass->program->as_source)
        return block_bind(block, var_temporary(), expr_primitive(&inlined_blur, EXPRS(value)));
    Expr *node = block_bind(block, var_new(name_of("node")), call_erlang("node", (Exprs){0}));
    return block_bind(block, var_new(value->var->name),
                      MATCH(node,
                            branch_new(expr_atom("")->constructor, (Vars){0},
                                       call_erlang("get", EXPRS(expr_atom("")))),
                            branch_default(value)));
}

/* Adds to `kinds` the tuples that e can give, until there are many. */
static void find_kinds(const Expr *e, Table *kinds) {
    while (e->kind == EXPR_LET)
        e = e->let.body;
    if (builds_tuple(e))
        table_count(kinds, constructor_key(e->constructor));
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            if (kinds->count < MANY)
                find_kinds(branch->body, kinds);
}

static Expr *blur_value(const Pass *pass, Expr *let) {
    if (let->let.value->kind == EXPR_CONSTRUCT)
        return let;
    Table kinds = {0};
    find_kinds(let->let.value, &kinds);
    if (kinds.count < MANY)
        return let;
    Block block = {0};
    Expr *sharp = block_bind(&block, var_new(let->let.var->name), let->let.value);
    let->let.value = blurred(pass, &block, sharp);
    return block_finish(&block, let);
}

static Expr *blur(Expr *e, void *pass) {
    Block block = {0};
    size_t tuples = 0;
    expr_map_children(e, blur, pass);
    if (e->kind == EXPR_LET)
        return blur_value(pass, e);
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            tuples += branch->fields.count > 0;
    if (tuples >= MANY && e->match.subject->kind == EXPR_VAR)
        e->match.subject = blurred(pass, &block, e->match.subject);
    return block_finish(&block, e);
}

static Expr *blur_funs(Expr *e, void *pass) {
    if (e->kind == EXPR_LET && e->let.value->kind == EXPR_LAMBDA &&
        !closure_escapes(((Pass *)pass)->closures, e->let.var)) {
        expr_map_children(e->let.value, blur_funs, pass);
        e->let.body = blur_funs(e->let.body, pass);
        return e;
    }
    expr_map_children(e, blur_funs, pass);
    if (e->kind != EXPR_LAMBDA)
        return e;
    Block block = {0};
    Expr *fun = blurred(pass, &block, block_bind(&block, vars_new("fun", 1).items[0], e));
    return block_finish(&block, fun);
}

void avoid_deep_inference(Program *program) {
    Pass pass = {program, analyse_closures(program)};
    EACH (def, program->defs) {
        *def_code(def) = blur_funs(*def_code(def), &pass);
        size_t tuples = 0;
        count_tuples(def->body, &tuples);
        if (tuples >= MANY)
            def->body = blur(def->body, &pass);
    }
}
