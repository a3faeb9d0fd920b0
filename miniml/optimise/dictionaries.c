/* Resolves the dictionaries that are known, before anything is inlined. A value is static if it is
 * a literal, a global function or a constant record of static values. A call that passes one goes
 * to an instance of the callee, which has it built in, and a call that builds one is done here:
 *
 *     bind (stateT identity) m k   becomes   stateT.bind m k
 *
 * So each level of a transformer stack is simplified once, however often it is used. */
#include "miniml/ir/normalise.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/simplify/variants.h"

/* Instances can be exponentially many, so all of them together get a size linear in the program. */
enum { BASE_BUDGET = 20000, BUDGET_PER_UNIT = 4 };

typedef struct {
    Expr *value;    /* of a constant, if that is static: another global, or its record */
    uint64_t fixed; /* of a function: the parameters that its recursion leaves as they are */
    bool makes_functions, is_surveyed;
} Known;

typedef struct {
    Program *program;
    SIDE_TABLE(Def, Known) known;
    Table instances; /* a callee and its static arguments to what they stand for */
    size_t budget;
} Pass;

typedef struct {
    Pass *pass;
    Def *def;
    bool closed; /* all the variables in scope are static, so a lambda here is too */
} Scope;

static Expr *resolve(Expr *e, void *context);

static Expr *record_of(Pass *pass, const Expr *e) {
    return e->kind == EXPR_GLOBAL ? SIDE_AT(pass->known, e->global)->value : NULL;
}

static bool is_dictionary(Pass *pass, const Expr *e) {
    return e->kind == EXPR_GLOBAL && (def_arity(e->global) || record_of(pass, e));
}

static bool is_static(const Expr *e) {
    return e->kind == EXPR_GLOBAL || (e->literal_size && is_free_to_copy(e));
}

static bool are_static(Exprs args) {
    EACH (arg, args)
        if (!is_static(arg))
            return false;
    return true;
}

static bool holds_dictionary(Pass *pass, Exprs args) {
    EACH (arg, args)
        if (is_dictionary(pass, arg))
            return true;
    return false;
}

static void find_function(Expr *e, void *found) {
    *(bool *)found |= is_function_value(e);
    if (expr_called_global(e))
        EACH (arg, e->args)
            find_function(arg, found);
    else
        expr_visit_children(e, find_function, found);
}

static Known *surveyed(Pass *pass, Def *def) {
    Known *known = SIDE_AT(pass->known, def);
    if (!known->is_surveyed) {
        known->is_surveyed = true;
        known->fixed = descent_of(def).lasting;
        find_function(*def_code(def), &known->makes_functions);
    }
    return known;
}

static Def *define(const Scope *scope, Name name, Expr *body) {
    Def *def = define_derived(scope->pass->program, scope->def, name, body);
    def->recursive = scope->def->recursive;
    return def;
}

/* Works on a copy, so that the definition can be instantiated meanwhile. */
static Expr *resolved_code(Pass *pass, Def *def, bool closed) {
    Expr *copy = expr_clone(def->body), *code = def_arity(def) ? copy->lambda.body : copy;
    code = resolve(code, &(Scope){pass, def, closed});
    if (def_arity(def))
        copy->lambda.body = code;
    def->body = normalise(def_arity(def) ? copy : code);
    return code;
}

static void add_to_key(Text *key, const Expr *e) {
    if (e->kind == EXPR_INTEGER)
        text_format(key, " #%s", expr_digits(e));
    else
        text_format(key, " %p",
                    e->kind == EXPR_GLOBAL      ? (const void *)e->global
                    : e->kind == EXPR_CONSTRUCT ? (const void *)e->constructor
                    : e->kind == EXPR_ERASED    ? NULL
                                                : (const void *)e);
    if (e->kind == EXPR_CONSTRUCT)
        EACH (arg, e->args)
            add_to_key(key, arg);
}

/* What the callee is with the arguments at these positions. If it has no others, that is a static
 * value or a call with a dummy argument. NULL if there can be no more instances. */
static Expr *instance(const Scope *scope, Def *callee, Exprs args, uint64_t positions) {
    Pass *pass = scope->pass;
    Text key = {0};
    text_format(&key, "%p", (void *)callee);
    EACH (arg, args) {
        if (positions & parameter_bit(arg_index)) {
            text_format(&key, " %zu", arg_index);
            add_to_key(&key, arg);
        }
    }
    Expr *result = table_get(&pass->instances, name_of(key.data));
    size_t size = result ? 0 : expr_size(callee->body, pass->budget);
    if (result || size > pass->budget || variants_keep_asking(scope->def, callee))
        return result;
    pass->budget -= size;
    Expr *lambda = expr_clone(callee->body);
    Vars params = {0};
    EACH (param, lambda->lambda.params) {
        if (positions & parameter_bit(param_index))
            lambda->lambda.body = expr_let(param, args.items[param_index], lambda->lambda.body);
        else
            PUSH(params, param);
    }
    lambda->lambda.params = params.count ? params : vars_new("_", 1);
    Def *def = define(scope, callee->name, lambda);
    def->at = callee->at;
    def->recursive = callee->recursive;
    summary_of(def)->origin = summary_of(callee)->origin;
    result = expr_apply(expr_global(def), params.count ? (Exprs){0} : EXPRS(expr_erased()));
    table_put(&pass->instances, name_of(key.data), result);
    Expr *code = resolved_code(pass, def, !params.count && !callee->recursive);
    if (!params.count && is_static(code))
        table_put(&pass->instances, name_of(key.data), result = code);
    return result;
}

/* Of the dictionaries, if there are any, and of the erased arguments. */
static uint64_t dictionary_positions(Pass *pass, Exprs args, uint64_t fixed) {
    uint64_t dictionaries = 0, erased = 0;
    EACH (arg, args) {
        if (is_dictionary(pass, arg))
            dictionaries |= parameter_bit(arg_index) & fixed;
        else if (arg->kind == EXPR_ERASED && !arg->forces)
            erased |= parameter_bit(arg_index) & fixed;
    }
    return dictionaries ? dictionaries | erased : 0;
}

/* Numbers and other data are built in only where that gives a static value. */
static Expr *best_instance(const Scope *scope, Def *callee, Exprs args, uint64_t *positions) {
    Known *known = surveyed(scope->pass, callee);
    if (are_static(args) && !callee->recursive && !LAST(args)->forces && args.count < 64 &&
        (known->makes_functions || holds_dictionary(scope->pass, args))) {
        *positions = parameter_bit(args.count) - 1;
        Expr *value = instance(scope, callee, args, *positions);
        if (value && is_static(value))
            return value;
    }
    *positions = dictionary_positions(scope->pass, args, known->fixed);
    return *positions ? instance(scope, callee, args, *positions) : NULL;
}

static Expr *resolve_call(Scope *scope, Expr *call) {
    Def *callee = expr_called_global(call);
    if (!callee || !def_arity(callee) || callee->is_cold || callee->body->lambda.exact)
        return call;
    size_t count = smaller(call->args.count, def_arity(callee));
    Exprs rest = {0};
    uint64_t positions;
    Expr *function = best_instance(scope, callee, SLICE(call->args, 0, count), &positions);
    if (!function)
        return call;
    EACH (arg, call->args)
        if (!(positions & parameter_bit(arg_index)))
            PUSH(rest, arg);
    bool is_result = call->args.count - rest.count == def_arity(callee);
    call = expr_call(expr_clone(function), rest, call->runs);
    return is_result && rest.count ? resolve_call(scope, call) : call;
}

/* Gives a definition to a closed function or record, or to a large literal. */
static Expr *named(const Scope *scope, Expr *e, Name name) {
    bool is_record = e->kind == EXPR_CONSTRUCT && e->constructor->type &&
                     e->constructor->type->constructors.count == 1 &&
                     holds_dictionary(scope->pass, e->args);
    if (is_record)
        EACH (field, e->args)
            e->args.items[field_index] = named(scope, field, name);
    bool is_large = e->literal_size && !is_static(e);
    if (e->kind == EXPR_APPLY && is_function_value(e) && !e->callee->global->body->lambda.exact)
        e = expr_eta_expand(e, def_arity(e->callee->global) - e->args.count);
    if (!is_record && !is_large && (e->kind != EXPR_LAMBDA || e->lambda.exact))
        return e;
    Def *def = define(scope, name, normalise(expr_clone(e)));
    SIDE_AT(scope->pass->known, def)->value = is_record ? e : NULL;
    return expr_global(def);
}

static Expr *resolve_let(Scope *scope, Expr *let) {
    Var *var = let->let.var;
    Scope inner = {scope->pass, scope->def, false};
    Expr *value = resolve(let->let.value, &inner);
    if (scope->closed && !var->is_join && !expr_is_primitive(let->let.body, PRIM_CELL))
        value = named(scope, value, name_within(scope->def->name, var->name));
    if (scope->closed ? is_static(value) : is_dictionary(scope->pass, value)) {
        var->replacement = value;
        return resolve(let->let.body, scope);
    }
    let->let.value = value;
    let->let.body = resolve(let->let.body, &inner);
    return let;
}

static Expr *resolve(Expr *e, void *context) {
    Scope *scope = context, inner = {scope->pass, scope->def, false};
    if (e->kind == EXPR_VAR && e->var->replacement)
        return expr_clone(e->var->replacement);
    if (e->kind == EXPR_GLOBAL) {
        Expr *value = record_of(scope->pass, e);
        return value && value->kind == EXPR_GLOBAL ? expr_clone(value) : e;
    }
    if (e->kind == EXPR_LET)
        return resolve_let(scope, e);
    if (e->kind == EXPR_MATCH) {
        Expr *record = record_of(scope->pass, resolve(e->match.subject, &inner));
        Branch *branch = record ? branch_known(e->match.branches, record) : NULL;
        if (branch) {
            EACH (field, branch->fields)
                field->replacement = record->args.items[field_index];
            return resolve(branch->body, scope);
        }
    }
    e = resolve_call(&inner, expr_map_children(e, resolve, &inner));
    return scope->closed && !e->literal_size ? named(scope, e, scope->def->name) : e;
}

void resolve_dictionaries(Program *program) {
    Pass pass = {.program = program, .budget = BASE_BUDGET};
    Defs defs = program->defs;
    EACH (def, defs)
        pass.budget += BUDGET_PER_UNIT * expr_size(def->body, SIZE_MAX);
    EACH (def, defs) {
        bool is_constant = !def_arity(def) && !def->is_entry && !def->recursive;
        Expr *code = resolved_code(&pass, def, is_constant);
        if (is_constant && is_dictionary(&pass, code))
            SIDE_AT(pass.known, def)->value = code;
    }
    program_order(program);
}
