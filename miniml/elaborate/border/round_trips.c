/* Keeps wrappers from piling up on a function that goes to Erlang and back again and again.
 *
 * Where a function type is wrapped in both directions, the outgoing wrapper holds the original
 * function along with a number that stands for the type. The incoming converter looks for that
 * number, and gives back the original if it finds it. See prelude/border.sexp.
 *
 * A message may also hold a function of ours that has no wrapper, if its sender was polymorphic.
 * The converter for a message takes that as it is, so there every wrapper must hold a number. */
#include <assert.h>

#include "miniml/elaborate/border/converters.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"

/* The converter is `fun function -> wrapper`, or `let w = wrapper in thunk w` for no arguments. */
static void keep_in_wrapper(Program *program, Expr *converter, Expr *number) {
    Expr *body = converter->lambda.body;
    Expr *wrapper = body->kind == EXPR_LET ? body->let.value : body;
    assert(wrapper->kind == EXPR_LAMBDA);
    Var *function = converter->lambda.params.items[0], *kept = var_new(name_of("kept"));
    converter->lambda.params = vars_new("function", 1);
    wrapper->lambda.body = expr_let(function, call_helper(program, "kept", EXPRS(expr_var(kept))),
                                    wrapper->lambda.body);
    converter->lambda.body = expr_let(
        kept,
        call_helper(program, "keep", EXPRS(number, expr_var(*converter->lambda.params.items))),
        body);
}

static void unwrap_first(Program *program, Expr *converter, const char *helper, Expr *number) {
    Vars own = vars_new("function", 1);
    converter->lambda.body = MATCH(
        call_helper(program, helper, EXPRS(number, expr_var(*converter->lambda.params.items))),
        branch_new(constructor_raw(SHAPE_TUPLE, NULL, 1), own, expr_var(*own.items)),
        branch_default(converter->lambda.body));
}

static void add_round_trip(Program *program, const Converter *converter, Expr *number) {
    Def *def = converter->def;
    if (converter->direction == INWARD)
        unwrap_first(program, def->body, converter->takes_own ? "unwrap_or_own" : "unwrap", number);
    else
        keep_in_wrapper(program, def->body, number);
    def->body = normalise(def->body);
}

void make_inverses(Program *program, Converter *inward, Converter *outward, size_t number) {
    add_round_trip(program, inward, expr_number((long)number));
    add_round_trip(program, outward, expr_number((long)number));
    *inward = (Converter){.def = inward->def, .stays = true};
    *outward = (Converter){.def = outward->def, .stays = true};
}

void unwrap_returning_functions(Program *program) {
    Table reached = {0}, wrapped[2] = {0};
    EACH (def, program->defs)
        table_count(&reached, def);
    bool all_numbered = false;
    EACH (converter, program->converters) {
        if (!converter->wraps || !table_counted(&reached, converter->def))
            continue;
        table_put(&wrapped[converter->direction], converter->wraps,
                  expr_number((long)converter_index));
        all_numbered |= converter->takes_own;
    }
    EACH (converter, program->converters) {
        if (!converter->wraps)
            continue;
        Expr *number = table_get(&wrapped[OUTWARD], converter->wraps);
        bool returns = number && table_get(&wrapped[INWARD], converter->wraps);
        bool mixed = converter->direction == INWARD ? converter->takes_own : all_numbered;
        if (returns || (mixed && table_counted(&reached, converter->def)))
            add_round_trip(program, converter, number ? number : expr_number(-1));
    }
    program_order(program);
}
