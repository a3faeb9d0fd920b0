/* Constructors and simple questions for expressions. */
#include "miniml/ir/expr.h"

#include <string.h>

#include "miniml/ir/program.h"
#include "miniml/ir/walk.h"

Exprs exprs_of(Expr **items, size_t count) {
    return (Exprs){arena_copy(items, count * sizeof(Expr *)), (uint32_t)count, (uint32_t)count};
}

Exprs exprs_join(Exprs first, Exprs second) {
    Exprs joined = {NEW_ARRAY(Expr *, first.count + second.count), 0, first.count + second.count};
    EACH (e, first)
        PUSH(joined, e);
    EACH (e, second)
        PUSH(joined, e);
    return joined;
}

Exprs exprs_splice(Exprs exprs, size_t position, Exprs inserted) {
    return exprs_join(exprs_join(SLICE(exprs, 0, position), inserted),
                      SLICE(exprs, position + 1, exprs.count));
}

Exprs exprs_of_vars(Vars vars) {
    Exprs exprs = {0};
    EACH (var, vars)
        PUSH(exprs, expr_var(var));
    return exprs;
}

Var *var_new(Name name) {
    return NEW(Var, .name = name, .range = RANGE_ANY,
               .is_temporary = name && strcmp(name, "_") == 0);
}

Var *var_temporary(void) {
    return NEW(Var, .name = name_of("t"), .range = RANGE_ANY, .is_temporary = true);
}

Var *var_copy(const Var *var) {
    return NEW(Var, .name = var->name, .is_temporary = var->is_temporary, .is_join = var->is_join,
               .contents = var->contents, .range = RANGE_ANY);
}

Vars vars_new(const char *name, size_t count) {
    Vars vars = {0};
    while (vars.count < count)
        PUSH(vars, NEW(Var, .name = name_of(name), .range = RANGE_ANY, .is_temporary = true));
    return vars;
}

Vars vars_join(Vars first, Vars second) {
    Vars joined = SLICE(first, 0, first.count);
    EACH (var, second)
        PUSH(joined, var);
    return joined;
}

Vars vars_splice(Vars vars, size_t position, Vars inserted) {
    return vars_join(vars_join(SLICE(vars, 0, position), inserted),
                     SLICE(vars, position + 1, vars.count));
}

Expr *expr_new(ExprKind kind) { return NEW(Expr, .kind = kind); }

Expr *expr_var(Var *var) { return NEW(Expr, .kind = EXPR_VAR, .var = var); }

Expr *expr_global(Def *def) { return NEW(Expr, .kind = EXPR_GLOBAL, .global = def); }

Expr *expr_integer(const mpz_t value) {
    size_t limbs = mpz_size(value);
    Expr *e = NEW(Expr, .kind = EXPR_INTEGER, .literal_size = 1 + (uint32_t)limbs / 4);
    mp_limb_t *copy = NEW_ARRAY(mp_limb_t, limbs + 1);
    for (size_t i = 0; i < limbs; i++)
        copy[i] = mpz_getlimbn(value, (mp_size_t)i);
    mpz_roinit_n(e->integer, copy, mpz_sgn(value) * (mp_size_t)limbs);
    return e;
}

Expr *expr_number(long value) {
    mp_limb_t magnitude = value < 0 ? -(mp_limb_t)value : (mp_limb_t)value;
    mpz_t view;
    return expr_integer(mpz_roinit_n(view, &magnitude, value < 0 ? -1 : 1));
}

Expr *expr_of_digits(const char *digits) {
    mpz_t value;
    mpz_init_set_str(value, digits, 10);
    Expr *e = expr_integer(value);
    mpz_clear(value);
    return e;
}

Expr *expr_float(double value) {
    return NEW(Expr, .kind = EXPR_FLOAT, .literal_size = 1, .real = value);
}

Expr *expr_bytes(Bytes bytes) {
    return NEW(Expr, .kind = EXPR_BYTES, .literal_size = 1 + (uint32_t)bytes.length,
               .bytes = bytes);
}

Expr *expr_erased(void) { return NEW(Expr, .kind = EXPR_ERASED, .literal_size = 1); }

Expr *expr_force_token(void) {
    return NEW(Expr, .kind = EXPR_ERASED, .literal_size = 1, .forces = true);
}

Expr *expr_construct(Constructor *constructor, Exprs args) {
    Expr *e = NEW(Expr, .kind = EXPR_CONSTRUCT, .constructor = constructor, .args = args);
    size_t size = 1;
    EACH (arg, args) {
        if (!arg->literal_size)
            return e;
        size += arg->literal_size;
    }
    e->literal_size = (uint32_t)smaller(size, UINT32_MAX);
    return e;
}

Expr *expr_atom(const char *text) {
    return expr_construct(constructor_raw(SHAPE_TAGGED, name_of(text), 0), (Exprs){0});
}

Expr *expr_boolean(bool value) { return expr_atom(value ? "true" : "false"); }

Expr *expr_tuple(Exprs elements) {
    return expr_construct(constructor_raw(SHAPE_TUPLE, NULL, elements.count), elements);
}

Expr *expr_list(Exprs elements) {
    Expr *list = expr_construct(constructor_raw(SHAPE_NIL, NULL, 0), (Exprs){0});
    Constructor *cons = constructor_raw(SHAPE_CONS, NULL, 2);
    EACH_REVERSED (element, elements)
        list = expr_construct(cons, EXPRS(element, list));
    return list;
}

Expr *expr_string(const char *text) {
    Exprs points = {0};
    while (*text) {
        const char *start = text;
        int32_t point = utf8_next(&text);
        text = point < 0 ? start + 1 : text;
        PUSH(points, expr_number(point < 0 ? '?' : point));
        LAST(points)->is_character = point <= UINT8_MAX;
    }
    return expr_list(points);
}

Expr *expr_primitive(const Primitive *primitive, Exprs args) {
    return NEW(Expr, .kind = EXPR_PRIMITIVE, .primitive = primitive, .args = args);
}

Expr *expr_call(Expr *callee, Exprs args, bool runs) {
    if (!args.count)
        return callee;
    return NEW(Expr, .kind = EXPR_APPLY, .at = callee->at, .runs = runs, .callee = callee,
               .args = args);
}

Expr *expr_apply(Expr *callee, Exprs args) { return expr_call(callee, args, false); }

Expr *expr_lambda(Vars params, Expr *body) {
    if (!params.count)
        return body;
    return NEW(Expr, .kind = EXPR_LAMBDA, .at = body->at, .lambda = {params, body, false});
}

Expr *expr_exact_lambda(Vars params, Expr *body) {
    Expr *lambda = expr_lambda(params, body);
    if (params.count)
        lambda->lambda.exact = true;
    return lambda;
}

Expr *expr_run_token(void) { return expr_atom("$run"); }

Expr *expr_eta_expand(Expr *function, size_t count) {
    Vars params = vars_new("arg", count);
    return expr_lambda(params, expr_apply(function, exprs_of_vars(params)));
}

void lambda_add_parameters(Expr *lambda, size_t count, bool runs) {
    Vars extra = vars_new("arg", count);
    Var *function = var_new(name_of("function"));
    lambda->lambda.params = vars_join(lambda->lambda.params, extra);
    lambda->lambda.body = expr_let(function, lambda->lambda.body,
                                   expr_call(expr_var(function), exprs_of_vars(extra), runs));
}

Expr *expr_let(Var *var, Expr *value, Expr *body) {
    return NEW(Expr, .kind = EXPR_LET, .let = {var, value, body});
}

Expr *expr_match(Expr *subject, Branches branches) {
    return NEW(Expr, .kind = EXPR_MATCH, .match = {subject, branches});
}

Expr *expr_match_of(Expr *subject, Branch **branches, size_t count) {
    return expr_match(
        subject, (Branches){arena_copy(branches, count * sizeof *branches), (uint32_t)count, 0});
}

Expr *expr_if(Expr *test, Expr *yes, Expr *no) {
    return MATCH(test, branch_new(expr_boolean(true)->constructor, (Vars){0}, yes),
                 branch_new(expr_boolean(false)->constructor, (Vars){0}, no));
}

Expr *expr_if_literal(Expr *subject, Expr *literal, Expr *yes, Expr *no) {
    return MATCH(subject, NEW(Branch, .literal = literal, .body = yes), branch_default(no));
}

Expr *expr_fail(Failure reason, Name detail) {
    return NEW(Expr, .kind = EXPR_FAIL, .fail = {reason, detail, 0});
}

Expr *expr_unary(ExprKind kind, Expr *operand) {
    return NEW(Expr, .kind = kind, .at = operand->at, .operand = operand);
}

static void block_append(Block *block, Expr *e, Expr **new_end) {
    *(block->end ? block->end : &block->first) = e;
    block->end = new_end;
}

Expr *block_bind(Block *block, Var *var, Expr *value) {
    Expr *let = expr_let(var, value, NULL);
    block_append(block, let, &let->let.body);
    return expr_var(var);
}

void block_unpack(Block *block, Expr *match) {
    block_append(block, match, &match->match.branches.items[0]->body);
}

void block_extend(Block *block, Block more) { block_append(block, more.first, more.end); }

Expr *block_finish(Block *block, Expr *result) {
    block_append(block, result, NULL);
    return block->first;
}

Branch *branch_new(Constructor *constructor, Vars fields, Expr *body) {
    return NEW(Branch, .constructor = constructor, .fields = fields, .body = body);
}

Branch *branch_default(Expr *body) { return NEW(Branch, .body = body); }

Branch *branch_jump(Constructor *constructor, Expr *function) {
    Vars fields = vars_new("field", constructor ? constructor->arity : 0);
    return branch_new(
        constructor, fields,
        expr_apply(function, fields.count ? exprs_of_vars(fields) : EXPRS(expr_erased())));
}

Expr *branch_share(Block *block, Branch *branch) {
    Vars params = branch->fields.count ? branch->fields : vars_new("_", 1);
    Expr *function = block_bind(block, var_new(name_of("join")), expr_lambda(params, branch->body));
    *branch = *branch_jump(branch->constructor, function);
    return function;
}

bool branch_is_default(const Branch *branch) { return !branch->constructor && !branch->literal; }

bool branch_is_decided(Branches branches, const Expr *value) {
    if (value->literal_size || value->kind != EXPR_CONSTRUCT)
        return value->literal_size;
    EACH (branch, branches)
        if (branch->literal)
            return false;
    return true;
}

Branch *branch_taken(Branches branches, Expr *value) {
    EACH (branch, branches) {
        if (branch_is_default(branch) || (branch->literal && expr_equal(branch->literal, value)))
            return branch;
        if (branch->constructor && value->kind == EXPR_CONSTRUCT &&
            constructor_same(branch->constructor, value->constructor))
            return branch;
    }
    return NULL;
}

Branch *branch_known(Branches branches, Expr *value) {
    return branch_is_decided(branches, value) ? branch_taken(branches, value) : NULL;
}

bool expr_is_atom(const Expr *e) {
    return e->kind == EXPR_VAR || e->literal_size ||
           (e->kind == EXPR_GLOBAL && def_arity(e->global));
}

bool expr_is_var(const Expr *e, const Var *var) { return e->kind == EXPR_VAR && e->var == var; }

bool expr_is_failure(const Expr *e, Failure reason) {
    return e->kind == EXPR_FAIL && e->fail.reason == reason;
}

bool expr_is_tag(const Expr *e, const char *text) {
    return e->kind == EXPR_CONSTRUCT && e->constructor->shape.kind == SHAPE_TAGGED &&
           !e->args.count && strcmp(e->constructor->shape.tag, text) == 0;
}

bool expr_calls_in_full(const Expr *e, const Def *def) {
    return def && expr_called_global(e) == def && e->args.count == def_arity(def);
}

bool expr_has_shape(const Expr *e, ShapeKind kind) {
    return e->kind == EXPR_CONSTRUCT && e->constructor->shape.kind == kind;
}

const char *expr_digits(const Expr *e) {
    return mpz_get_str(arena_alloc(mpz_sizeinbase(e->integer, 10) + 2), 10, e->integer);
}
