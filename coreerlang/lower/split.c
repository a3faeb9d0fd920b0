/* Splits functions that are too large. erlc takes more than linear time on long functions, the VM
 * has about a thousand registers, and a fun can capture only so many variables.
 *
 * Where a path through a function has grown too long, the rest of it becomes a new function, whose
 * parameters are the live variables. If too many are live, there or where a fun is made, they are
 * packed into a tuple; see bundles.h. A closure, or a frame during a call that may recur, gets a
 * copy of such a tuple with only what it needs. */
#include "coreerlang/lower/bundles.h"
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/usage.h"
#include "miniml/analyse/weight.h"
#include "miniml/ir/walk.h"

enum {
    LONGEST_PATH = 200,      /* in bindings */
    COST_OF_MATCH = 4,       /* in the same unit */
    MOST_CARRIED = 32,       /* values that a piece takes as they are */
    OFTEN = 16,              /* a variable with more uses than this is better left out of a tuple */
    LARGEST_FUNCTION = 2500, /* in nodes, on all paths together */
    SMALLEST_PIECE = 24,     /* less is not worth a function */
};

typedef struct {
    Program *program;
    const Def *def;
    Bundles *bundles;
    Table *levels;  /* of the tuples that pack has made */
    Vars registers; /* the variables that the current function has in scope */
    size_t size;
} Splitter;

typedef struct {
    const Bundles *bundles;
    Block *prefix;
} Fetcher;

static Expr *fetch(Expr *e, void *context) {
    Fetcher *f = context;
    Expr *atom = e->kind == EXPR_VAR ? bundles_fetch(f->bundles, f->prefix, e->var) : NULL;
    return atom && atom->var != e->var ? atom : e;
}

static Vars live_registers(const Splitter *s, Span span) {
    Vars live = {0};
    EACH (var, s->registers)
        if (bundles_need(s->bundles, var, span))
            PUSH(live, var);
    return live;
}

static void trim_registers(Splitter *s, Block *prefix, Span span) {
    EACH (var, s->registers)
        bundles_trim(s->bundles, prefix, var, span);
}

/* Lower levels are packed first. */
static size_t level(const Splitter *s, const Var *var, Span span) {
    size_t *of_tuple = table_get(s->levels, var);
    return of_tuple ? *of_tuple : uses_within(s->bundles->occurrences, var, span) > OFTEN;
}

/* Puts the variables that the span needs into tuples until at most `room` are left. Tuples are
 * packed only with their like, which keeps every value a few fetches away. */
static Vars pack(Splitter *s, Block *prefix, Span span, size_t room) {
    Vars vars = live_registers(s, span);
    for (size_t lowest = 0; vars.count > room; lowest++) {
        Vars packed = {0}, left = {0};
        EACH (var, vars) {
            Vars *group = level(s, var, span) <= lowest ? &packed : &left;
            PUSH(*group, var);
        }
        if (packed.count < room / 2)
            continue;
        Var *tuple = var_new(name_of("saved"));
        table_put(s->levels, tuple, NEW(size_t, lowest + 1));
        Exprs elements = {0};
        EACH (var, packed)
            PUSH(elements, bundles_fetch(s->bundles, prefix, var));
        block_bind(prefix, tuple, expr_tuple(elements));
        bundles_add(s->bundles, tuple, packed);
        PUSH(left, tuple);
        vars = left;
    }
    return vars;
}

static Expr *split(Splitter *s, Expr *e, size_t length);

static Expr *outline(Splitter *s, Block *prefix, Expr *e) {
    size_t changes = s->bundles->changes.count;
    Location at = e->at;
    Splitter piece = {s->program,
                      s->def,
                      s->bundles,
                      s->levels,
                      pack(s, prefix, span_of(s->bundles->occurrences, e), MOST_CARRIED),
                      0};
    Expr *body = split(&piece, e, 0);
    bundles_undo(s->bundles, changes);
    Vars carried = expr_free_vars(body);
    EACH (var, carried) /* a label that the piece jumps to becomes a closure */
        var->is_join = false;
    Exprs args = carried.count ? exprs_of_vars(carried) : EXPRS(expr_erased());
    body = carried.count ? expr_close(body, carried) : expr_lambda(vars_new("_", 1), body);
    body->at = at;
    return expr_apply(expr_global(program_define(s->program, s->def->name, body)), args);
}

static Expr *split_lambda(Splitter *s, Block *prefix, Expr *e, size_t length, bool may_wait) {
    Vars outer = s->registers;
    size_t changes = s->bundles->changes.count;
    Span span = span_of(s->bundles->occurrences, e);
    if (may_wait)
        trim_registers(s, prefix, span);
    s->registers = vars_join(pack(s, prefix, span, MOST_CAPTURES), e->lambda.params);
    e->lambda.body = split(s, e->lambda.body, length + COST_OF_MATCH);
    s->registers = outer;
    bundles_undo(s->bundles, changes);
    return e;
}

static Expr *split_wide_branch(Splitter *s, Expr *subject, Branch *branch, size_t length) {
    size_t changes = s->bundles->changes.count;
    Var *tuple = var_new(name_of("record"));
    Vars tag = {0};
    if (branch->constructor->shape.tag)
        PUSH(tag, NULL);
    bundles_add(s->bundles, tuple, vars_join(tag, branch->fields));
    PUSH(s->registers, tuple);
    branch->fields = vars_new("_", branch->fields.count);
    Expr *body = split(s, branch->body, length);
    bundles_undo(s->bundles, changes);
    return expr_let(tuple, subject, body);
}

static Expr *split_match(Splitter *s, Block *prefix, Expr *e, size_t length) {
    e->match.subject = fetch(e->match.subject, &(Fetcher){s->bundles, prefix});
    uint32_t outer = s->registers.count;
    EACH (branch, e->match.branches) {
        if (branch->fields.count > MOST_FIELDS) {
            branch->body = split_wide_branch(s, e->match.subject, branch, length + COST_OF_MATCH);
        } else {
            EACH (field, branch->fields)
                if (field->usage.count)
                    PUSH(s->registers, field);
            branch->body =
                split(s, branch->body, length + COST_OF_MATCH + s->registers.count - outer);
        }
        s->registers.count = outer;
    }
    return e;
}

static bool is_compound(const Expr *e) { return e->kind == EXPR_LET || e->kind == EXPR_MATCH; }

static Expr *split_let(Splitter *s, Block *prefix, Expr *e, size_t length) {
    Var *var = e->let.var;
    Expr *value = e->let.value;
    size_t changes = s->bundles->changes.count, cost = is_compound(value) ? COST_OF_MATCH : 1;
    bool recurs = changes && expr_weight(value, s->def) == WEIGHT_RECURSION;
    s->size += value->kind == EXPR_LAMBDA;
    if (value->kind == EXPR_LAMBDA)
        split_lambda(s, prefix, value, length,
                     !var->is_join || var->usage.passed == WEIGHT_RECURSION);
    else
        e->let.value = split(s, value, length);
    if (recurs)
        trim_registers(s, prefix, span_of_body(s->bundles->occurrences, e));
    PUSH(s->registers, var);
    e->let.body = split(s, e->let.body, length + cost);
    s->registers.count--;
    bundles_undo(s->bundles, changes);
    return e;
}

static Expr *split(Splitter *s, Expr *e, size_t length) {
    Block prefix = {0};
    bool overgrown = length > LONGEST_PATH || s->size++ > LARGEST_FUNCTION;
    if (is_compound(e) && overgrown &&
        (length > LONGEST_PATH + MOST_FIELDS / 2 || expr_size(e, SMALLEST_PIECE) > SMALLEST_PIECE))
        e = outline(s, &prefix, e);
    else if (e->kind == EXPR_LET)
        e = split_let(s, &prefix, e, length);
    else if (e->kind == EXPR_MATCH)
        e = split_match(s, &prefix, e, length);
    else if (e->kind == EXPR_LAMBDA)
        e = split_lambda(s, &prefix, e, length, true);
    else if (e->kind == EXPR_VAR)
        e = fetch(e, &(Fetcher){s->bundles, &prefix});
    else
        e = expr_map_children(e, fetch, &(Fetcher){s->bundles, &prefix});
    return block_finish(&prefix, e);
}

void split_functions(Program *program) {
    program_order(program);
    Defs defs = program->defs;
    EACH (def, defs) {
        def->body = analyse_usage(def, def->body);
        Bundles bundles = {.occurrences = find_occurrences(*def_code(def))};
        Splitter splitter = {program, def, &bundles, .levels = &(Table){0}};
        if (def_arity(def))
            splitter.registers = vars_join(def->body->lambda.params, (Vars){0});
        *def_code(def) = split(&splitter, *def_code(def), 0);
    }
    find_labels(program);
    program_order(program);
}
