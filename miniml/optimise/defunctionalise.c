/* Where flow analysis knows all the functions that a value can be, it becomes a constructor that
 * holds their free variables, and a call of it a match:
 *
 *     .. (fun x -> x + n) .. k 1      becomes      .. Add n .. apply k 1
 *     apply k x = match k with Add n -> x + n | ..
 *
 * The VM builds a tuple in a fraction of the time of a fun, and the later passes can see through
 * the call. */
#include "miniml/analyse/place.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"

/* A definition with its first arguments. */
typedef struct {
    Def *def;
    Constructor *constructor;
} Member;

/* The functions of one place. */
typedef struct {
    bool is_pinned; /* they must stay funs */
    TypeDecl *type;
    VECTOR(Member) members;
} Family;

/* Applies any member of a family to a number of arguments. */
typedef struct {
    Place *place;
    Def *def;
    bool runs;
} Dispatcher;

typedef struct {
    Program *program;
    Def *def;
    Flow *flow;
    SIDE_TABLE(Place, Family) families;
    Table by_key; /* constructors and dispatchers */
    VECTOR(Dispatcher) dispatchers;
} Pass;

/* One that is only ever called, in full, needs no closure as it is. */
static bool is_local_function(const Expr *let) {
    const Usage *usage = &let->let.var->usage;
    return let->let.value->kind == EXPR_LAMBDA &&
           (let->let.var->is_join || (usage->calls == usage->count && !usage->under_lambda &&
                                      usage->most_args == usage->fewest_args &&
                                      usage->most_args == let->let.value->lambda.params.count));
}

static Expr *name_functions(Expr *e, void *context);

static Expr *name_parts(Block *block, Expr *e, bool *named) {
    *named |= is_function_value(e);
    if (e->kind == EXPR_LET)
        return name_functions(e, named);
    if (e->kind == EXPR_LAMBDA || e->kind == EXPR_MATCH)
        return expr_map_children(e, name_functions, named);
    if (e->literal_size || e->kind < EXPR_CONSTRUCT || e->kind > EXPR_APPLY)
        return e;
    EACH (arg, e->args)
        if (arg->kind == EXPR_GLOBAL)
            e->args.items[arg_index] =
                block_bind(block, var_temporary(), name_parts(block, arg, named));
    Def *callee = expr_called_global(e);
    if (callee && e->args.count > def_arity(callee)) {
        Expr *call = expr_apply(e->callee, SLICE(e->args, 0, def_arity(callee)));
        e->callee = block_bind(block, var_temporary(), call);
        e->args = SLICE(e->args, def_arity(callee), e->args.count);
    }
    return e;
}

/* Binds each function that is made or called to a variable, which has a place. */
static Expr *name_functions(Expr *e, void *context) {
    Block block = {0};
    if (e->kind == EXPR_LET) {
        e->let.value = name_parts(&block, e->let.value, context);
        e->let.body = name_functions(e->let.body, context);
        return block_finish(&block, e);
    }
    e = name_parts(&block, e, context);
    return block_finish(&block, is_function_value(e) ? block_bind(&block, var_temporary(), e) : e);
}

/* A call of a fun may go on to call its result, so that must be a fun too. */
static void pin(Pass *pass, Place *place) {
    for (; (place->marks & FLOW_ARITIES) && !SIDE_AT(pass->families, place)->is_pinned;
         place = place_result(place, 1))
        SIDE_AT(pass->families, place)->is_pinned = true;
}

static bool only_computes(const Primitive *primitive) {
    return primitive->id <= PRIM_EQUAL || primitive->id == PRIM_CHECK;
}

static void find_pinned(Expr *e, void *context) {
    enum { UNKNOWN = FLOW_ESCAPES | FLOW_FOREIGN | FLOW_CELL | FLOW_PROCESS | FLOW_ERASED };
    Pass *pass = context;
    if (e->kind == EXPR_LET) {
        Expr *value = e->let.value;
        Def *def = value->kind == EXPR_GLOBAL ? value->global : expr_called_global(value);
        Expr *lambda = def && is_function_value(value) ? def->body : value;
        Place *place = flow_place(pass->flow, e->let.var);
        if (lambda->kind == EXPR_LAMBDA && (lambda->lambda.exact || is_local_function(e))) {
            if (lambda->lambda.exact)
                pin(pass, place);
            SIDE_AT(pass->families, place)->is_pinned = true;
        }
        for (size_t i = 0; lambda->kind == EXPR_LAMBDA && i < lambda->lambda.params.count; i++)
            if (place_result(place, i)->marks & UNKNOWN)
                pin(pass, place_result(place, i));
    }
    if (e->kind == EXPR_APPLY && e->callee->kind == EXPR_VAR)
        for (size_t i = 0; i < e->args.count; i++) {
            Place *place = place_result(flow_place(pass->flow, e->callee->var), i);
            if (place->marks & UNKNOWN)
                pin(pass, place);
        }
    if (e->kind == EXPR_PRIMITIVE && !only_computes(e->primitive))
        EACH (arg, e->args)
            if (arg->kind == EXPR_VAR)
                pin(pass, flow_place(pass->flow, arg->var));
    expr_visit_children(e, find_pinned, pass);
}

static bool is_data(Pass *pass, Place *place) {
    return (place->marks & FLOW_ARITIES) && !SIDE_AT(pass->families, place)->is_pinned;
}

/* The definition with these first arguments, as a value of this place. */
static Expr *closure(Pass *pass, Place *place, Def *def, Exprs args) {
    if (!is_data(pass, place))
        return expr_apply(expr_global(def), args);
    Family *family = SIDE_AT(pass->families, place);
    Name key = name_format("%p %p %u", (void *)place, (void *)def, args.count);
    Constructor *constructor = table_get(&pass->by_key, key);
    if (!family->type)
        family->type = NEW(TypeDecl, .kind = DECL_DATA, .name = name_of("closure"));
    if (!constructor) {
        constructor = decl_add_constructor(family->type,
                                           name_format("fun%u", family->members.count), args.count);
        PUSH(family->members, (Member){def, constructor});
        table_put(&pass->by_key, key, constructor);
    }
    return expr_construct(constructor, args);
}

static Expr *call(Pass *pass, Place *place, Expr *function, Exprs args, bool runs) {
    if (!args.count || !is_data(pass, place))
        return expr_call(function, args, runs);
    Name key = name_format("%p apply %u %d", (void *)place, args.count, runs);
    Def *def = table_get(&pass->by_key, key);
    if (!def) {
        Vars params = vars_join(vars_new("function", 1), vars_new("arg", args.count));
        Expr *match = expr_new(EXPR_MATCH);
        match->match.subject = expr_var(params.items[0]);
        def =
            define_derived(pass->program, pass->def, name_within(pass->def->name, name_of("apply")),
                           expr_lambda(params, match));
        PUSH(pass->dispatchers, (Dispatcher){place, def, runs});
        table_put(&pass->by_key, key, def);
    }
    return expr_call(expr_global(def), exprs_join(EXPRS(function), args), runs);
}

static Expr *rewrite(Expr *e, void *context) {
    Pass *pass = context;
    if (e->kind == EXPR_APPLY && e->callee->kind == EXPR_VAR)
        return call(pass, flow_place(pass->flow, e->callee->var), e->callee, e->args, e->runs);
    bool makes_function = e->kind == EXPR_LET && is_function_value(e->let.value);
    expr_map_children(e, rewrite, pass);
    Place *place = makes_function ? flow_place(pass->flow, e->let.var) : NULL;
    if (!place || !is_data(pass, place))
        return e;
    Expr *value = e->let.value;
    if (value->kind == EXPR_LAMBDA) {
        Vars free_vars = expr_free_vars(value);
        Def *def =
            define_derived(pass->program, pass->def, name_within(pass->def->name, e->let.var->name),
                           expr_close(value, free_vars));
        value = expr_apply(expr_global(def), exprs_of_vars(free_vars));
    }
    e->let.value = value->kind == EXPR_GLOBAL
                       ? closure(pass, place, value->global, (Exprs){0})
                       : closure(pass, place, value->callee->global, value->args);
    return e;
}

static Branch *branch_for(Pass *pass, Dispatcher dispatcher, Member member) {
    Vars params = dispatcher.def->body->lambda.params;
    Vars held = vars_new("held", member.constructor->arity);
    Exprs args = exprs_of_vars(vars_join(held, SLICE(params, 1, params.count)));
    size_t taken = smaller(args.count, def_arity(member.def));
    Place *result = place_result(dispatcher.place, taken - held.count);
    pass->def = member.def;
    Expr *body =
        taken < def_arity(member.def)
            ? closure(pass, result, member.def, args)
            : call(pass, result, expr_apply(expr_global(member.def), SLICE(args, 0, taken)),
                   SLICE(args, taken, args.count), dispatcher.runs);
    return branch_new(member.constructor, held, normalise(body));
}

/* A branch that gets too few arguments adds a member, and one that gets too many a dispatcher. */
static void fill_dispatchers(Pass *pass) {
    for (bool more = true; more;) {
        more = false;
        EACH (dispatcher, pass->dispatchers) {
            Branches *branches = &dispatcher.def->body->lambda.body->match.branches;
            Family *family = SIDE_AT(pass->families, dispatcher.place);
            for (; branches->count < family->members.count; more = true)
                PUSH(*branches,
                     branch_for(pass, dispatcher, family->members.items[branches->count]));
        }
    }
    EACH (dispatcher, pass->dispatchers)
        if (!dispatcher.def->body->lambda.body->match.branches.count)
            dispatcher.def->body->lambda.body = expr_fail(FAIL_ABSURD, NULL);
}

void defunctionalise(Program *program) {
    Pass pass = {.program = program};
    Defs defs = program->defs;
    EACH (def, defs) {
        bool named = false;
        *def_code(def) = name_functions(*def_code(def), &named);
        if (named || def->calls_unknown)
            note_change(def);
    }
    pass.flow = analyse_flow_without_copies(program);
    EACH (def, defs)
        find_pinned(def->body, &pass);
    EACH (def, defs) {
        pass.def = def;
        def->body = rewrite(def->body, &pass);
    }
    fill_dispatchers(&pass);
    simplify_changes(program);
}
