/* Keeps one number that goes to Erlang from making a whole computation plain.
 *
 * Flow analysis gives the same form to all numbers that share a variable or a list, and a number
 * that Erlang sees must be plain. A *cut* is an identity function that the analysis cannot see
 * through. Its argument can be an integer and its result plain, at the price of a conversion:
 *
 *     run n = [hd (sort (randoms n))]      becomes      run n = [cut (hd (sort (randoms n)))]
 *
 * Cuts are first proposed around the fields of constructors, and around the call in an entry point.
 * One is kept only if its numbers are all of one type, and go through arithmetic in a loop. */
#include "miniml/analyse/place.h"
#include "miniml/elaborate/integers/integers.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/link/link.h"

static Expr *identity(void) {
    Vars value = vars_new("value", 1);
    return expr_lambda(value, expr_var(value.items[0]));
}

static Expr *propose(Integers *in, Expr *e) {
    if (e->kind == EXPR_CONSTRUCT || e->kind == EXPR_LAMBDA || e->literal_size ||
        arithmetic_of(in, expr_called_global(e)))
        return e;
    if (!in->proposal)
        in->proposal = program_define(in->program, name_of("convert"), identity());
    return expr_apply(expr_global(in->proposal), EXPRS(e));
}

static void propose_for_fields(Expr *e, void *in) {
    expr_visit_children(e, propose_for_fields, in);
    if (e->kind == EXPR_CONSTRUCT && !e->literal_size && !number_type_of(in, e->constructor))
        EACH (field, e->args)
            e->args.items[field_index] = propose(in, field);
}

static void propose_for_call(Expr **tail, void *in) {
    if (!expr_called_global(*tail) || arithmetic_of(in, (*tail)->callee->global))
        return;
    EACH (arg, (*tail)->args)
        if (arg->kind == EXPR_VAR)
            (*tail)->args.items[arg_index] = propose(in, arg);
    *tail = propose(in, *tail);
}

void propose_cuts(Integers *in, Def *def) {
    if (def->is_entry)
        each_tail(def_code(def), propose_for_call, in);
    else
        propose_for_fields(def->body, in);
}

static Def *cut_for(Integers *in, NumberType *type) {
    if (type->cut)
        return type->cut;
    Arithmetic *a = NEW(Arithmetic, .builtin = link_builtin(in->program, "%Z.of_N"),
                        .name = in->proposal->name, .result.type = type, .is_opaque = true);
    PUSH(a->operands, a->result);
    PUSH(a->order, 0);
    a->def = type->cut = program_define(in->program, a->name, stub_of(in, a));
    *SIDE_AT(in->arithmetic, a->def) = a;
    *SIDE_AT(in->bodies, a->def) = identity();
    return a->def;
}

static bool is_proposal(Survey *s, const Expr *e) {
    return s->in->proposal && expr_called_global(e) == s->in->proposal;
}

static Place *place_of_cut(Survey *s, const Expr *proposal) {
    return place_part(SIDE_FIND(s->uses, proposal->callee)->place, &function_label, 2, RESULT);
}

/* A field may be converted any number of times, which is too dear for a nat. And if it may come
 * from Erlang, it may belong to a type variable that only shares its place with numbers. */
static NumberType *type_to_cut(Survey *s, const Expr *proposal, bool is_field) {
    Place *place = place_of_cut(s, proposal);
    unsigned marks = place_resolve(place)->marks & (FLOW_ESCAPES | FLOW_FOREIGN);
    EACH (type, s->in->all_types)
        if (is_computed_in_loop(s, place) && holds_only(s, place, type->sort) &&
            (is_field ? is_binary_number(type) && marks == FLOW_ESCAPES : type->sort <= SORT_NAT))
            return type;
    return NULL;
}

static Expr *settle(Survey *s, Expr *proposal, NumberType *type) {
    return type ? expr_apply(expr_global(cut_for(s->in, type)), proposal->args)
                : proposal->args.items[0];
}

static Expr *settle_fields(Expr *e, void *survey) {
    expr_map_children(e, settle_fields, survey);
    return is_proposal(survey, e) ? settle(survey, e, type_to_cut(survey, e, true)) : e;
}

/* A nat that a constant holds would be built again at each call, where Coq's code shares it. */
static NumberType *type_of_result(Survey *s, const Expr *proposal) {
    NumberType *type = type_to_cut(s, proposal, false);
    return type && type->sort == SORT_NAT && is_stored(s, place_of_cut(s, proposal)) ? NULL : type;
}

/* Arguments that cannot be read go to a second call, with no cuts. */
static void settle_call(Expr **tail, void *context) {
    Survey *s = context;
    if (!is_proposal(s, *tail))
        return;
    Expr *call = (*tail)->args.items[0], *uncut = expr_clone(call);
    Exprs tests = {0};
    EACH (arg, call->args) {
        if (!is_proposal(s, arg))
            continue;
        NumberType *type = type_to_cut(s, arg, false);
        uncut->args.items[arg_index] = arg->args.items[0];
        call->args.items[arg_index] = settle(s, arg, type);
        if (type)
            PUSH(tests, call_hybrid_for(s->in, type, "read",
                                        EXPRS(arg->args.items[0], expr_number(MOST_WORDS))));
    }
    *tail = settle(s, *tail, type_of_result(s, *tail));
    Expr *readable = expr_boolean(true);
    EACH (test, tests)
        readable = expr_if(PRIMITIVE(PRIM_IS_INTEGER, test), readable, expr_boolean(false));
    *tail = tests.count ? expr_if(readable, *tail, uncut) : *tail;
}

void settle_cuts(Survey *s, Def *def) {
    if (def->is_entry)
        each_tail(def_code(def), settle_call, s);
    else
        def->body = settle_fields(def->body, s);
}
