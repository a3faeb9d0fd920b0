/* Delays coinductive constructors along with their fields, and forces the subjects of their
 * matches.
 *
 *     cofix from n = Next n (from (n + 1))   becomes   from n = delay (Next n (from (n + 1)))
 *     match s with Next x r -> ...           becomes   match force s with Next x r -> ...
 *
 * The whole body of a cofixpoint is delayed, since its recursive call may come before the
 * constructor. Afterwards everything recursive is a function or a delay. */
#include "miniml/elaborate/passes.h"
#include "miniml/elaborate/recursion.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/link/coq_names.h"

static Expr *delay(Expr *e) { return expr_unary(EXPR_DELAY, e); }

static Expr *force(Expr *e) { return expr_unary(EXPR_FORCE, e); }

static void delay_body(Expr **value, size_t arity) {
    for (; (*value)->kind == EXPR_LAMBDA && (*value)->lambda.params.count <= arity;
         value = &(*value)->lambda.body)
        arity -= (*value)->lambda.params.count;
    Vars missing = vars_new("arg", arity);
    *value = expr_lambda(missing, delay(force(expr_apply(*value, exprs_of_vars(missing)))));
}

/* Coq writes `f x = f x`, which recurs on a proof of False, as `f = f`. Its type may not show. */
static bool may_be_function(Member member) {
    return member.result.arity || (!member.result.type && (member.within->unit->scheme ||
                                                           member.within->unit->types.count));
}

static Name stem_of(Name name) { return coq_stem(coq_capitalised(coq_last_component(name))); }

static bool coq_lists_as_cofixpoint(const Recursion *group) {
    EACH (member, group->members)
        EACH (name, member.within->cofixpoints)
            if (stem_of(name) == stem_of(member.name))
                return true;
    return false;
}

/* What is structural ends anyway, and to delay a Fixpoint would pile up cells that OCaml never
 * makes. Behind a cast, one may give a stream on some paths only, and a recursor that Coq has
 * inlined may have a cofixpoint's name. But unlike a CoFixpoint it cannot recur on all paths. */
static bool is_cofixpoint(const Recursion *group, Result result) {
    bool listed = coq_lists_as_cofixpoint(group);
    if (group->unguarded)
        return false;
    if (result.certain)
        return decl_is_lazy(result.type) && (listed || !group->structural);
    return (!result.type || decl_is_lazy(result.type)) && !group->structural &&
           (listed || group->endless);
}

static void delay_cofixpoints(Recursion *group, void *unused) {
    (void)unused;
    bool ordinary = true;
    EACH (member, group->members)
        ordinary &= (*member.value)->kind == EXPR_LAMBDA && !decl_is_lazy(member.result.type) &&
                    (member.result.type || member.result.certain);
    if (ordinary)
        return;
    recursion_analyse(group);
    EACH (member, group->members) {
        bool is_function = (*member.value)->kind == EXPR_LAMBDA;
        if (!group->recurs)
            continue;
        if (is_function ? is_cofixpoint(group, member.result) : decl_is_lazy(member.result.type)) {
            delay_body(member.value, member.result.arity);
        } else if (!is_function && may_be_function(member)) {
            *member.value = expr_eta_expand(*member.value, 1);
        } else if (!is_function) {
            diag_error(member.at,
                       "%s is defined in terms of itself, but is neither a function nor of a "
                       "coinductive type; if its type is one, name that with `--lazy`",
                       diag_quote(member.name));
        }
    }
}

static void find_work(Expr *e, void *found) {
    if (e->kind == EXPR_APPLY || e->kind == EXPR_PRIMITIVE || e->kind == EXPR_MATCH)
        *(bool *)found = true;
    else
        expr_visit_children(e, find_work, found);
}

/* Lifting would make a function of a local value that mentions other variables, and each call of it
 * would give a new cell. */
static bool needs_knot(Expr *letrec) {
    bool works = false;
    EACH (binding, letrec->letrec.bindings)
        if (binding->value->kind == EXPR_DELAY)
            find_work(binding->value, &works);
    Expr *bindings =
        NEW(Expr, .kind = EXPR_LETREC, .letrec = {letrec->letrec.bindings, expr_erased()});
    return works && expr_free_vars(bindings).count;
}

/* A member of a knot, as the others see it. */
static Expr *member_of_knot(Var *knot, Bindings bindings, size_t position) {
    Vars members = vars_new("member", bindings.count);
    Expr *member =
        MATCH(force(expr_var(knot)), branch_new(constructor_raw(SHAPE_TUPLE, NULL, members.count),
                                                members, expr_var(members.items[position])));
    return bindings.items[position]->value->kind == EXPR_DELAY ? delay(force(member))
                                                               : expr_eta_expand(member, 1);
}

/*     letrec s = v in body   becomes   match force (knot (fun k -> let s = .. force k .. in {v}))
 * with {s} -> body */
static Expr *tie_knot(Expr *letrec) {
    Bindings bindings = letrec->letrec.bindings;
    Vars knot = vars_new("knot", 1), members = {0};
    Block inner = {0};
    Exprs values = {0};
    EACH (binding, bindings) {
        block_bind(&inner, binding->var, member_of_knot(*knot.items, bindings, binding_index));
        PUSH(values, binding->value);
        PUSH(members, var_new(binding->var->name));
        binding->var->replacement = expr_var(LAST(members));
    }
    Expr *body = expr_substitute(letrec->letrec.body), *tuple = expr_tuple(values);
    EACH (binding, bindings)
        binding->var->replacement = NULL;
    return MATCH(force(PRIMITIVE(PRIM_KNOT, expr_lambda(knot, block_finish(&inner, tuple)))),
                 branch_new(tuple->constructor, members, body));
}

static Expr *delay_constructors(Expr *e, void *unused) {
    expr_map_children(e, delay_constructors, unused);
    if (e->kind == EXPR_LETREC && needs_knot(e))
        return tie_knot(e);
    if (e->kind == EXPR_MATCH) {
        Constructor *first = e->match.branches.items[0]->constructor;
        if (first && decl_is_lazy(first->type))
            e->match.subject = force(e->match.subject);
    } else if (e->kind == EXPR_CONSTRUCT && decl_is_lazy(e->constructor->type)) {
        return delay(e);
    }
    return e;
}

void delay_coinductives(Program *program) {
    each_recursion(program, delay_cofixpoints, NULL);
    EACH (def, program->defs)
        def->body = delay_constructors(def->body, NULL);
}
