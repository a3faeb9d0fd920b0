/* Makes sure that a value outside its type never decides an answer. A value that may come from
 * Erlang is checked where it is used, in constant time, and no other value is checked at all:
 *
 *     a builtin's operand      Nat.add a b          becomes   Nat.add (check nat a) b
 *     a wildcard               Red -> x | _ -> y    becomes   .. | _ -> if is_colour c then y
 *     a bare Some              Some _ -> x          becomes   Some n -> if is_nat n then x
 *
 * Matches on native numbers and binaries already have checks, from native.c. Those on values that
 * cannot come from Erlang are removed here. */
#include "miniml/analyse/flow.h"
#include "miniml/elaborate/border/type_test.h"
#include "miniml/elaborate/native_test.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

typedef struct {
    Program *program;
    Flow *flow;
    SIDE_TABLE(Constructor, TypeDecls) owners; /* more than one where directives give equal tags */
    Table tests;
    bool adding; /* the prelude's code gets no checks, since its callers do */
    bool on_border, changed;
} Checker;

static Expr *provided(Checker *c, Expr *test, Expr *body) {
    c->changed = true;
    return expr_if(test, body, expr_fail(FAIL_BAD_VALUE, NULL));
}

/* Whether the first `count` elements are bytes; all of them, if it is negative. */
static Expr *starts_with_bytes(Checker *c, long count, Expr *text) {
    return call_helper(c->program, "starts_with_bytes", EXPRS(expr_number(count), text));
}

static bool holds_binaries(Type *list) {
    Types args = type_expand(list)->args;
    return args.count && type_native(args.items[0]) == NATIVE_BINARY;
}

/* Builtins that compare two strings or make a binary give the characters to the VM all at once. */
static Expr *test_of_characters(Checker *c, Types parameters, Type *result, Exprs args) {
    if (parameters.count == 2 && type_native(parameters.items[0]) == NATIVE_STRING &&
        type_native(result) != NATIVE_STRING)
        return call_helper(c->program, "common_start_is_bytes", SLICE(args, 0, 2));
    if (parameters.count == 1 && type_native(result) == NATIVE_BINARY &&
        !native_has_test(type_native(parameters.items[0])) && !holds_binaries(parameters.items[0]))
        return starts_with_bytes(c, -1, args.items[0]);
    return NULL;
}

/* `e` is the builtin, or a call of it. */
static Expr *check_operands(Checker *c, Expr *e, Expr *builtin, Exprs given) {
    Types parameters = {0};
    Type *result = type_uncurry(builtin->global->type, &parameters);
    Vars missing = vars_new("arg", parameters.count - smaller(given.count, parameters.count));
    Exprs args = exprs_join(given, exprs_of_vars(missing));
    bool foreign = false, checked = false;
    EACH (parameter, parameters) {
        if (!(flow_parameter_marks(c->flow, builtin, parameter_index) & FLOW_FOREIGN))
            continue;
        foreign = true;
        checked |= native_has_test(type_native(parameter));
        args.items[parameter_index] =
            expr_checked(type_native(parameter), args.items[parameter_index]);
    }
    Expr *test =
        foreign ? test_of_characters(c, parameters, result, exprs_join(args, (Exprs){0})) : NULL;
    if (!checked && !test)
        return e;
    c->changed = true;
    Expr *call = expr_call(builtin, args, e->runs);
    return expr_lambda(missing, test ? provided(c, test, call) : call);
}

/* Whether the subject has a constructor of the types that the branches have; NULL if that is not
 * known, as with raw terms. */
static Expr *test_of_wildcard(Checker *c, Expr *match) {
    Table seen = {0};
    Expr *test = NULL;
    EACH (branch, match->match.branches) {
        TypeDecls *owners = branch->constructor ? SIDE_FIND(c->owners, branch->constructor) : NULL;
        if (!owners && !branch_is_default(branch))
            return NULL;
        for (size_t i = 0; owners && i < owners->count; i++) {
            if (table_count(&seen, owners->items[i]) > 1)
                continue;
            Expr *own =
                constructor_test(c->program, &c->tests, owners->items[i], match->match.subject);
            test = test ? expr_if(test, expr_boolean(true), own) : own;
        }
    }
    return test;
}

/* A call of the function that makes this test of the variable, for the types of this key. */
static Expr *shared_test(Checker *c, Name key, Expr *test, Var *var) {
    Def *def = table_get(&c->tests, key);
    if (!def) {
        def = program_define(c->program, name_of("valid_content"),
                             expr_close(test, (Vars){&var, 1, 0}));
        def->builtin = true;
        table_put(&c->tests, key, def);
    }
    return expr_apply(expr_global(def), EXPRS(expr_var(var)));
}

/* Every term but nil is taken for a bare Some, so only the type of its content can tell. Many
 * matches may have the same many types, so the tests of those go in functions, a few at a time. */
static void check_content(Checker *c, Branch *some) {
    enum { TYPES_AT_A_TIME = 4 };
    Var *field = some->fields.items[0];
    Expr *test = NULL;
    Name key = NULL;
    EACH (type, *field->contents) {
        Expr *own = content_test(c->program, &c->tests, type, expr_var(field));
        if (!own)
            return;
        test = test ? expr_if(test, expr_boolean(true), own) : own;
        key = name_format("%p %p", (const void *)key, (void *)type_expand(type)->decl);
        if ((type_index + 1) % TYPES_AT_A_TIME == 0)
            test = shared_test(c, key, test, field);
    }
    if (test)
        some->body = provided(c, test, some->body);
}

/* A match that lists all constructors gets a failing default. Without one, the optimiser could
 * find that it gives back its subject, whose users have no checks. */
static void check_match(Checker *c, Expr *e) {
    Branch *first = e->match.branches.items[0], *last = LAST(e->match.branches);
    Expr *subject = e->match.subject, *test = NULL;
    EACH (branch, e->match.branches) {
        if (branch->fields.count != 1 || !branch->fields.items[0]->contents)
            continue;
        if (branch->constructor->shape.kind == SHAPE_PRESENT &&
            (flow_marks(c->flow, subject) & FLOW_FOREIGN))
            check_content(c, branch);
        branch->fields.items[0]->contents = NULL;
    }
    if (first->literal && first->literal->kind == EXPR_CONSTRUCT) { /* on strings */
        size_t longest = 0;
        EACH (branch, e->match.branches)
            longest = larger(longest, branch->literal ? branch->literal->literal_size / 2 : 0);
        if (flow_list_marks(c->flow, subject) & FLOW_FOREIGN)
            test = starts_with_bytes(c, (long)longest + 1, subject);
    } else if (first == last || !(flow_marks(c->flow, subject) & FLOW_FOREIGN)) {
        return;
    } else if (branch_is_default(last)) {
        test = test_of_wildcard(c, e);
    } else {
        PUSH(e->match.branches, branch_default(expr_fail(FAIL_BAD_VALUE, NULL)));
    }
    if (test && branch_is_default(last))
        last->body = provided(c, test, last->body);
}

static bool is_typed_builtin(const Expr *e) {
    return e->kind == EXPR_GLOBAL && e->global->builtin && e->global->type;
}

/* An export or a wrapper hands on what Erlang code returns as it is, since its call may be a tail
 * call. */
static bool checks_returned(const Checker *c, const Expr *e) {
    return e->kind == EXPR_LET && expr_is_primitive(e->let.body, PRIM_CHECK) &&
           expr_is_var(*e->let.body->args.items, e->let.var) &&
           (flow_marks(c->flow, *e->let.body->args.items) & FLOW_RETURNED);
}

static Expr *check(Expr *e, void *context) {
    Checker *c = context;
    if (c->on_border && checks_returned(c, e))
        return check(e->let.value, c);
    if (expr_is_primitive(e, PRIM_CHECK))
        return flow_marks(c->flow, e->args.items[0]) & FLOW_FOREIGN ? e : e->args.items[0];
    if (c->adding && is_typed_builtin(e))
        return check_operands(c, e, e, (Exprs){0});
    if (c->adding && e->kind == EXPR_APPLY && is_typed_builtin(e->callee)) {
        EACH (arg, e->args)
            e->args.items[arg_index] = check(arg, c);
        return check_operands(c, e, e->callee, e->args);
    }
    expr_map_children(e, check, c);
    if (c->adding && e->kind == EXPR_MATCH)
        check_match(c, e);
    return e;
}

void place_checks(Program *program) {
    Checker c = {.program = program, .flow = analyse_flow(program)};
    EACH (decl, program->types)
        if (decl->kind == DECL_DATA && !decl->original)
            EACH (constructor, decl->constructors)
                PUSH(*SIDE_AT(c.owners, constructor_original(constructor)), decl);
    Table callers = definitions_reaching(program, expr_calls_erlang);
    EACH (export, program->exports)
        program->exports.items[export_index].reentered =
            table_get(&callers, export.def) || flow_takes_functions(c.flow, export.def);
    size_t checked = program->defs.count;
    EACH (def, program->defs) {
        c.changed = def_index >= checked; /* a test that was made here */
        c.adding = !def->builtin;
        c.on_border = def->is_entry || program_converter(program, def);
        def->body = c.changed ? def->body : check(def->body, &c);
        def->body = c.changed ? normalise(def->body) : def->body;
    }
    program->helpers = (Defs){0};
    program_order(program);
}

void prune_checks(Program *program) {
    Checker c = {.program = program};
    EACH (def, program->defs) {
        if (!expr_holds_primitive(def->body, PRIM_CHECK))
            continue;
        if (!c.flow)
            c.flow = analyse_flow(program);
        def->body = check(def->body, &c);
    }
}
