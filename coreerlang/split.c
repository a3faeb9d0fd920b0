/* Bounds what one function holds. erlc takes more than linear time on long functions, the VM has
 * about a thousand registers, and a fun can capture only so much.
 *
 * Where a path has grown too long, the rest becomes a function of the live variables. If too many
 * are live, there or at a fun, they travel in one tuple and are fetched where they are used:
 * a variable's `replacement` is its new name or its place in such a tuple. The count of its uses
 * runs down as the walk passes them, and tells whether it may still be live. */
#include "coreerlang/passes.h"
#include "miniml/primitive.h"
#include "miniml/usage.h"
#include "miniml/walk.h"

enum {
    LONGEST_PATH = 200,      /* in bindings */
    COST_OF_MATCH = 4,       /* in the same unit */
    LARGEST_FUNCTION = 2500, /* in nodes, on all paths together */
    SMALLEST_PIECE = 24,     /* less is not worth a function */
    LARGEST_FOLDED = 2000,   /* erlc expands shared constants, so it must not see larger ones */
};

static const Primitive identity = {
    .id = PRIM_FOREIGN, .name = "$identity", .arity = 1, .function = "$identity"};

typedef struct {
    Program *program;
    Name name;
    Vars registers; /* the variables that the current function has in scope */
    size_t size;
} Splitter;

/* The lets that must come before the expression at hand. */
typedef struct {
    Expr *first, **hole;
} Prefix;

static Var *bind_before(Prefix *prefix, Var *var, Expr *value) {
    *prefix->hole = expr_let(var, value, NULL);
    prefix->hole = &(*prefix->hole)->let.body;
    return var;
}

static Expr *fetch(Expr *e, void *prefix) {
    if (e->kind != EXPR_VAR)
        return e;
    e->var->usage.count--;
    Expr *home = e->var->replacement;
    if (!home || home->kind == EXPR_VAR)
        return home ? fetch(home, prefix) : e;
    Expr *element =
        PRIMITIVE(PRIM_ELEMENT, home->args.items[0], fetch(home->args.items[1], prefix));
    return expr_var(bind_before(prefix, var_new(e->var->name), element));
}

static void settle_in(Var *tuple, size_t position, Var *var) {
    var->replacement = PRIMITIVE(PRIM_ELEMENT, expr_small_integer((long)position), expr_var(tuple));
    tuple->usage.count += var->usage.count;
}

static void unsettle(Vars vars) {
    EACH (var, vars)
        var->replacement = NULL;
}

static Vars live_registers(const Splitter *s) {
    Vars live = {0};
    EACH (var, s->registers)
        if (var->usage.count)
            PUSH(live, var);
    return live;
}

/* The variables themselves, or one tuple of them if they are too many. */
static Vars pack(Prefix *prefix, Vars vars) {
    if (vars.count <= MOST_CAPTURES)
        return vars;
    Vars tuple = vars_new("saved", 1);
    bind_before(prefix, tuple.items[0], expr_tuple(exprs_of_vars(vars)));
    EACH (var, vars)
        settle_in(tuple.items[0], var_index + 1, var);
    return tuple;
}

static Expr *split(Splitter *s, Expr *e, size_t length);

static Expr *outline(Splitter *s, Prefix *prefix, Expr *e) {
    Vars live = live_registers(s), carried = pack(prefix, live), params = {0};
    EACH (var, carried) {
        PUSH(params, NEW(Var, .name = var->name, .usage.count = var->usage.count));
        var->replacement = expr_var(LAST(params));
    }
    Exprs args = exprs_of_vars(carried);
    if (!params.count) {
        params = vars_new("_", 1);
        args = EXPRS(expr_erased());
    }
    Splitter piece = {s->program, s->name, SLICE(params, 0, params.count), 0};
    Def *def = program_define(s->program, s->name, expr_lambda(params, split(&piece, e, 0)));
    unsettle(carried);
    unsettle(live);
    return expr_apply(expr_global(def), args);
}

/* The register that holds a variable, or the tuple that does. */
static Var *holder(Var *var) {
    while (var->replacement)
        var = (var->replacement->kind == EXPR_VAR ? var->replacement
                                                  : var->replacement->args.items[1])
                  ->var;
    return var;
}

static Expr *split_lambda(Splitter *s, Prefix *prefix, Expr *e, size_t length) {
    Vars outer = s->registers, captured = live_registers(s);
    if (captured.count > MOST_CAPTURES) { /* then it pays to look closely */
        Vars free_vars = expr_free_vars(e);
        uint64_t seen = fresh_mark();
        captured = (Vars){0};
        EACH (var, free_vars) {
            if (holder(var)->mark != seen)
                PUSH(captured, holder(var));
            holder(var)->mark = seen;
        }
    }
    s->registers = vars_join(pack(prefix, captured), e->lambda.params);
    e->lambda.body = split(s, e->lambda.body, length + COST_OF_MATCH);
    s->registers = outer;
    unsettle(captured);
    return e;
}

static Expr *split_match(Splitter *s, Prefix *prefix, Expr *e, size_t length) {
    Expr *subject = e->match.subject = fetch(e->match.subject, prefix);
    uint32_t outer = s->registers.count;
    EACH (branch, e->match.branches) {
        Vars fields = branch->fields;
        if (fields.count > MOST_FIELDS) {
            Var *tuple = var_new(name_of("record"));
            EACH (field, fields)
                settle_in(tuple, field_index + 1 + (branch->constructor->shape.tag != NULL), field);
            PUSH(s->registers, tuple);
            branch->fields = vars_new("_", fields.count);
            branch->body = expr_let(tuple, subject, split(s, branch->body, length + COST_OF_MATCH));
            unsettle(fields);
        } else {
            EACH (field, fields)
                if (field->usage.count)
                    PUSH(s->registers, field);
            branch->body =
                split(s, branch->body, length + COST_OF_MATCH + s->registers.count - outer);
        }
        s->registers.count = outer;
    }
    return e;
}

/* The size of the constant that erlc can make of e; 0 if it cannot. A variable keeps it as
 * `range.high`. */
static int64_t folded_size(const Expr *e) {
    if (e->kind != EXPR_CONSTRUCT || e->literal_size)
        return e->kind == EXPR_VAR ? e->var->range.high : e->literal_size;
    int64_t size = 1;
    EACH (arg, e->args) {
        if (!folded_size(arg))
            return 0;
        size += folded_size(arg);
    }
    return size;
}

static Expr *split_let(Splitter *s, Expr *e, size_t length) {
    Var *var = e->let.var;
    e->let.value = split(s, e->let.value, length);
    var->range.high = folded_size(e->let.value);
    if (var->range.high > LARGEST_FOLDED && var->usage.count > 1) {
        Var *constant = var_new(var->name);
        e->let.value =
            expr_let(constant, e->let.value, expr_primitive(&identity, EXPRS(expr_var(constant))));
        var->range.high = 0;
    }
    PUSH(s->registers, var);
    e->let.body = split(s, e->let.body, length + 1);
    s->registers.count--;
    return e;
}

static Expr *split(Splitter *s, Expr *e, size_t length) {
    Prefix prefix = {NULL, &prefix.first};
    bool compound = e->kind == EXPR_LET || e->kind == EXPR_MATCH;
    bool overgrown = length > LONGEST_PATH || s->size++ > LARGEST_FUNCTION;
    if (compound && overgrown &&
        (length > LONGEST_PATH + MOST_FIELDS / 2 || expr_size(e, SMALLEST_PIECE) > SMALLEST_PIECE))
        e = outline(s, &prefix, e);
    else if (e->kind == EXPR_LET)
        e = split_let(s, e, length);
    else if (e->kind == EXPR_MATCH)
        e = split_match(s, &prefix, e, length);
    else if (e->kind == EXPR_LAMBDA)
        e = split_lambda(s, &prefix, e, length);
    else
        e = e->kind == EXPR_VAR ? fetch(e, &prefix) : expr_map_children(e, fetch, &prefix);
    *prefix.hole = e;
    return prefix.first;
}

static void forget_range(Var *var, void *unused) {
    (void)unused;
    var->range = (Range){0};
}

static void forget_ranges(Expr *e, void *unused) {
    expr_visit_binders(e, forget_range, unused);
    expr_visit_children(e, forget_ranges, unused);
}

void split_functions(Program *program) {
    Defs defs = program->defs;
    EACH (def, defs) {
        def->body = analyse_usage(program, def->body);
        forget_ranges(def->body, NULL);
        Splitter splitter = {.program = program, .name = def->name};
        Expr **body = &def->body;
        if (def_arity(def)) {
            splitter.registers = vars_join(def->body->lambda.params, (Vars){0});
            body = &def->body->lambda.body;
        }
        *body = split(&splitter, *body, 0);
    }
    program_order(program);
}
