/* Turns a recursive function that tests structural equality into the VM's own test:
 *
 *     same a b = match a, b with Leaf, Leaf -> true | Node l r, Node m s -> same l m && same r s
 *                              | _, _ -> false
 *     becomes   same a b = if a =:= b then true else false
 *
 * The proof runs the function on two unknown values and follows every path. A path must end in one
 * answer if what it has learnt makes the values equal, and in another if it makes them differ. A
 * recursive call is assumed to do the same, which is sound by induction on the depth of calls.
 *
 * `=:=` would give an answer for a value outside its type, so none may come from Erlang. */
#include "miniml/analyse/flow.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"

enum { MOST_STEPS = 20000 };

typedef struct Value Value;
typedef VECTOR(Value *) Values;

typedef struct Scope {
    Var *var;
    Value *value;
    struct Scope *outer;
} Scope;

/* With neither a constructor nor a lambda, it is unknown. */
struct Value {
    Constructor *constructor;
    Values fields;
    Branches excluded; /* it took the default of this match */
    Expr *lambda;
    Scope *scope;
};

/* What a test or a recursive call has found on this path. */
typedef struct Fact {
    Value *a, *b;
    bool equal;
    struct Fact *earlier;
} Fact;

/* A let that waits for its value. */
typedef struct Frame {
    Expr *let;
    Scope *scope;
    struct Frame *outer;
} Frame;

typedef struct {
    Def *def;
    Constructor *answers[2]; /* if they differ, and if they are equal */
} Goal;

typedef struct {
    VECTOR(Goal *) goals; /* all are assumed while each is proved */
    Goal *goal;
    Value *a, *b;
    Fact *facts;
    size_t steps, answers_found;
    bool incomplete; /* a path ended at a call whose answers are not known yet */
    Exprs inspected;
} Prover;

static bool are_found(const Prover *p, const Value *a, const Value *b, bool equal) {
    for (Fact *fact = p->facts; fact; fact = fact->earlier)
        if (fact->equal == equal &&
            ((fact->a == a && fact->b == b) || (fact->a == b && fact->b == a)))
            return true;
    return false;
}

static bool are_equal(const Prover *p, const Value *a, const Value *b) {
    if (are_found(p, a, b, true))
        return true;
    if (!a->constructor || !b->constructor || !constructor_same(a->constructor, b->constructor))
        return false;
    EACH (field, a->fields)
        if (!are_equal(p, field, b->fields.items[field_index]))
            return false;
    return true;
}

static bool excludes(const Value *value, const Constructor *constructor) {
    EACH (branch, value->excluded)
        if (constructor && branch->constructor &&
            constructor_same(branch->constructor, constructor))
            return true;
    return false;
}

/* All fields that the VM may compare before the one that differs must be known to be equal.
 * Otherwise it could walk a large field that the function never looks at. It goes from first to
 * last, except in a map, whose order is its own. */
static bool differ(const Prover *p, const Value *a, const Value *b) {
    if (are_found(p, a, b, false) || excludes(a, b->constructor) || excludes(b, a->constructor))
        return true;
    if (!a->constructor || !b->constructor)
        return false;
    if (!constructor_same(a->constructor, b->constructor))
        return !constructor_terms_overlap(a->constructor, b->constructor);
    bool found = false;
    EACH (field, a->fields) {
        if (are_equal(p, field, b->fields.items[field_index]))
            continue;
        if (found || !differ(p, field, b->fields.items[field_index]))
            return false;
        if (a->constructor->shape.kind != SHAPE_MAP)
            return true;
        found = true;
    }
    return found;
}

static bool judge(Prover *p, const Value *result) {
    bool equal = are_equal(p, p->a, p->b);
    if (!result->constructor || result->fields.count || (!equal && !differ(p, p->a, p->b)))
        return false;
    Constructor **answer = &p->goal->answers[equal];
    p->answers_found += !*answer;
    *answer = *answer ? *answer : result->constructor;
    return constructor_same(*answer, result->constructor);
}

/* Each of these follows all paths from here on, and says whether they all end well. */
static bool run(Prover *p, Expr *e, Scope *scope, Frame *frame);

static bool give(Prover *p, Value *value, Frame *frame) {
    if (!frame)
        return judge(p, value);
    return run(p, frame->let->let.body, NEW(Scope, frame->let->let.var, value, frame->scope),
               frame->outer);
}

static Value *value_of(Expr *atom, Scope *scope) {
    while (atom->kind == EXPR_VAR && scope->var != atom->var)
        scope = scope->outer;
    if (atom->kind == EXPR_VAR)
        return scope->value;
    bool is_constant = atom->kind == EXPR_CONSTRUCT && !atom->args.count;
    return NEW(Value, .constructor = is_constant ? atom->constructor : NULL);
}

static Scope *bind(Scope *scope, Vars vars, Values values) {
    EACH (value, values)
        if (value_index < vars.count) /* a default binds no fields */
            scope = NEW(Scope, vars.items[value_index], value, scope);
    return scope;
}

static bool compare(Prover *p, Values operands, Constructor **answers, Frame *frame) {
    Fact *earlier = p->facts;
    bool proved = operands.count == 2;
    for (size_t equal = 0; equal < 2 && proved; equal++) {
        p->facts = NEW(Fact, operands.items[0], operands.items[1], equal, earlier);
        p->incomplete |= !answers[equal];
        proved = !answers[equal] || give(p, NEW(Value, .constructor = answers[equal]), frame);
    }
    p->facts = earlier;
    return proved;
}

static Goal *goal_for(Prover *p, Def *def) {
    EACH (goal, p->goals)
        if (goal->def == def)
            return goal;
    PUSH(p->goals, NEW(Goal, .def = def));
    return LAST(p->goals);
}

static bool run_call(Prover *p, Expr *e, Scope *scope, Frame *frame) {
    Values args = {0};
    EACH (arg, e->args)
        PUSH(args, value_of(arg, scope));
    if (e->kind == EXPR_PRIMITIVE) {
        Constructor *booleans[] = {expr_boolean(false)->constructor,
                                   expr_boolean(true)->constructor};
        return expr_is_primitive(e, PRIM_EQUAL) && compare(p, args, booleans, frame);
    }
    Def *def = expr_called_global(e);
    if (def && def_arity(def) != args.count)
        return false;
    if (def && def->recursive)
        return args.count == 2 && compare(p, args, goal_for(p, def)->answers, frame);
    Value *callee = def ? NEW(Value, .lambda = def->body) : value_of(e->callee, scope);
    Expr *lambda = callee->lambda;
    return lambda && lambda->lambda.params.count == args.count &&
           run(p, lambda->lambda.body, bind(callee->scope, lambda->lambda.params, args), frame);
}

static bool run_branch(Prover *p, Value *subject, Branches all, Branch *branch, Scope *scope,
                       Frame *frame) {
    Value before = *subject;
    if (!subject->constructor) {
        subject->constructor = branch->constructor;
        subject->excluded = branch->constructor ? (Branches){0} : all;
        while (subject->fields.count < branch->fields.count)
            PUSH(subject->fields, NEW(Value, 0));
    }
    bool proved = run(p, branch->body, bind(scope, branch->fields, subject->fields), frame);
    *subject = before;
    return proved;
}

static bool run_match(Prover *p, Expr *e, Scope *scope, Frame *frame) {
    Value *subject = value_of(e->match.subject, scope);
    Constructor *known = subject->constructor;
    PUSH(p->inspected, e->match.subject);
    EACH (branch, e->match.branches) {
        if (branch->literal || subject->lambda)
            return false;
        if (known && branch->constructor && !constructor_same(known, branch->constructor))
            continue;
        if (!run_branch(p, subject, e->match.branches, branch, scope, frame))
            return false;
        if (known)
            return true;
    }
    return !known;
}

static bool run(Prover *p, Expr *e, Scope *scope, Frame *frame) {
    if (++p->steps > MOST_STEPS)
        return false;
    switch (e->kind) {
    case EXPR_LET: return run(p, e->let.value, scope, NEW(Frame, e, scope, frame));
    case EXPR_MATCH: return run_match(p, e, scope, frame);
    case EXPR_APPLY:
    case EXPR_PRIMITIVE: return run_call(p, e, scope, frame);
    case EXPR_LAMBDA: return give(p, NEW(Value, .lambda = e, .scope = scope), frame);
    default: return expr_is_atom(e) && give(p, value_of(e, scope), frame);
    }
}

/* Goes over the goals again as long as some path needs an answer that another has since found. */
static bool prove(Prover *p) {
    size_t before;
    do {
        before = p->answers_found;
        p->incomplete = false;
        EACH (goal, p->goals) {
            Values operands = {0};
            PUSH(operands, p->a = NEW(Value, 0));
            PUSH(operands, p->b = NEW(Value, 0));
            p->goal = goal;
            Expr *lambda = goal->def->body;
            if (!run(p, lambda->lambda.body, bind(NULL, lambda->lambda.params, operands), NULL))
                return false;
        }
    } while (p->incomplete && p->answers_found > before);
    return !p->incomplete;
}

static bool inspects_foreign_values(const Prover *p, const Flow *flow) {
    EACH (atom, p->inspected)
        if (flow_marks(flow, atom) & FLOW_FOREIGN)
            return true;
    return false;
}

/* The operands count as going to Erlang, so that they keep all their fields and the same terms. */
static void use_vm_equality(const Goal *goal) {
    Expr *lambda = goal->def->body;
    const Primitive *test = primitive_foreign(name_of("erlang"), name_of("=:="), 2, PRIM_CROSSES);
    lambda->lambda.body =
        normalise(expr_if(expr_primitive(test, exprs_of_vars(lambda->lambda.params)),
                          expr_construct(goal->answers[true], (Exprs){0}),
                          expr_construct(goal->answers[false], (Exprs){0})));
    note_change(goal->def);
}

void use_structural_equality(Program *program) {
    Flow *flow = NULL;
    VECTOR(Goal *) proved = {0};
    EACH (def, program->defs) {
        if (!def->recursive || def_arity(def) != 2 || def->effectful)
            continue;
        Prover p = {0};
        Goal *goal = goal_for(&p, def);
        if (!prove(&p) || !goal->answers[false] || !goal->answers[true])
            continue;
        flow = flow ? flow : analyse_flow(program);
        if (!inspects_foreign_values(&p, flow))
            PUSH(proved, goal);
    }
    EACH (goal, proved)
        use_vm_equality(goal);
    if (proved.count)
        simplify_changes(program);
}
