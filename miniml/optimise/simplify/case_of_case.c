/* Moves a match to the places where its subject is made, so that what is built there to be taken
 * apart again need not be built:
 *
 *     match (if c then Some a else g y) with Some x -> BIG | None -> none
 *     let j x = BIG in if c then j a else match g y with Some x -> j x | None -> none
 *
 * The branches become join points, so nothing large is copied. The simplifier then decides the
 * moved matches, and inlines the join points that are small or used once. */
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/simplifier.h"

enum {
    MOST_TAILS = 300,
    MOST_COPIED_BRANCHES = 3, /* a larger match is shared by the tails that do not decide it */
};

typedef struct {
    VECTOR(Expr **) places;
    size_t decisive;
} Tails;

static bool is_decisive(const Expr *tail) {
    return tail->kind == EXPR_CONSTRUCT || tail->literal_size || tail->kind == EXPR_FAIL;
}

static void collect_tail(Expr **tail, void *context) {
    Tails *tails = context;
    PUSH(tails->places, tail);
    tails->decisive += is_decisive(*tail) ||
                       ((*tail)->kind == EXPR_PRIMITIVE && ((*tail)->primitive->flags & PRIM_TEST));
}

/* Binds a new join point, and returns a jump to it. */
static Expr *make_join(Block *joins, Vars params, Expr *body, Exprs args) {
    Expr *join = block_bind(joins, NEW(Var, .name = name_of("join"), .is_join = true),
                            expr_lambda(params.count ? params : vars_new("_", 1), body));
    return expr_call(join, args.count ? args : EXPRS(expr_erased()), expr_may_have_effect(body));
}

/* The position of a field that the body does nothing with but to unpack it at once. */
static Var **unpacked_field(Vars fields, const Expr *body) {
    EACH (field, fields)
        if (body->kind == EXPR_MATCH && body->match.branches.count == 1 &&
            expr_is_var(body->match.subject, field) && field->usage.count == 1)
            return &fields.items[field_index];
    return NULL;
}

/* Leaves in the branch only its pattern, any records in it unpacked, and a jump. */
static void hollow_out(Block *joins, Branch *branch) {
    Vars params = {0};
    Exprs args = {0};
    for (;; branch = branch->body->match.branches.items[0]) {
        EACH (field, branch->fields) {
            branch->fields.items[field_index] = var_copy(field);
            if (field->usage.count) {
                PUSH(params, field);
                PUSH(args, expr_var(branch->fields.items[field_index]));
            }
        }
        Var **unpacked = args.count ? unpacked_field(params, branch->body) : NULL;
        if (!unpacked)
            break;
        size_t position = (size_t)(unpacked - params.items);
        branch->body->match.subject = args.items[position];
        params = vars_splice(params, position, (Vars){0});
        args = exprs_splice(args, position, (Exprs){0});
    }
    branch->body = make_join(joins, params, branch->body, args);
}

/* The match cut down to the branch that this value takes; NULL if that is not known. */
static Expr *decided_match(Expr *match, Expr *value) {
    Branch *taken = branch_known(match->match.branches, value);
    return taken ? MATCH(match->match.subject, taken) : NULL;
}

static Expr *push_inward(Expr *let, Expr *match, Tails tails) {
    Block joins = {0};
    Var *subject = let->let.var;
    EACH (branch, match->match.branches)
        if (branch->body->kind != EXPR_FAIL)
            hollow_out(&joins, branch);
    Expr *undecided = match;
    if (match->match.branches.count > MOST_COPIED_BRANCHES) {
        Expr *lambda = expr_clone(expr_lambda((Vars){&subject, 1, 0}, match));
        undecided =
            make_join(&joins, lambda->lambda.params, lambda->lambda.body, EXPRS(expr_var(subject)));
    }
    EACH (place, tails.places) {
        Expr *decided = decided_match(match, *place);
        continue_with(place, expr_let(subject, NULL, decided ? decided : undecided));
    }
    return block_finish(&joins, let->let.value);
}

/* Whether e is a call of a recursive function that can be unfolded if it knows this argument. */
static bool is_match_in_disguise(Expr *e, const Var *argument) {
    Def *callee = expr_called_global(e);
    if (expr_calls_in_full(e, callee))
        EACH (arg, e->args)
            if (expr_is_var(arg, argument))
                return summary_of(callee)->shrinking & parameter_bit(arg_index);
    return false;
}

static Expr *copy_call_inward(Expr *let, bool *changed) {
    Tails tails = {0};
    each_tail(&let->let.value, collect_tail, &tails);
    EACH (place, tails.places)
        if ((*place)->kind != EXPR_CONSTRUCT || tails.places.count > MOST_COPIED_BRANCHES)
            return let;
    Expr *value = let->let.value;
    each_tail(&value, continue_with, let);
    *changed = true;
    return value;
}

static Expr *rewrite(Expr *e, void *changed) {
    expr_map_children(e, rewrite, changed);
    if (e->kind != EXPR_LET || e->let.var->usage.count != 1 ||
        (e->let.value->kind != EXPR_MATCH && e->let.value->kind != EXPR_LET))
        return e;
    if (is_match_in_disguise(e->let.body, e->let.var))
        return copy_call_inward(e, changed);
    /* The match is the let's body, or the value of the next let. */
    Expr *next = e->let.body, **match = next->kind == EXPR_LET ? &next->let.value : &e->let.body;
    if ((*match)->kind != EXPR_MATCH || !expr_is_var((*match)->match.subject, e->let.var))
        return e;
    Tails tails = {0};
    each_tail(&e->let.value, collect_tail, &tails);
    if (!tails.decisive || tails.places.count > MOST_TAILS)
        return e;
    *(bool *)changed = true;
    *match = push_inward(e, *match, tails);
    return e->let.body;
}

bool push_matches_inward(Expr **e) {
    bool changed = false;
    *e = rewrite(*e, &changed);
    return changed;
}
