/* Splits functions that are too large. erlc takes more than linear time on long functions, the VM
 * has about a thousand registers, and a fun can capture only so many variables.
 *
 * Where a path through a function has grown too long, the rest of it becomes a new function, whose
 * parameters are the live variables. If too many are live, there or where a fun is made, they are
 * packed into a tuple, and each is fetched from it where it is used.
 *
 * During the walk, a packed variable's `replacement` is the expression that fetches it. Its usage
 * count is decremented at each use, so a variable whose count has reached zero is dead. */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/primitive.h"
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
    Name name;
    Table *levels;  /* of the tuples that pack has made */
    Vars registers; /* the variables that the current function has in scope */
    size_t size;
} Splitter;

static Expr *fetch(Expr *e, void *prefix) {
    if (e->kind != EXPR_VAR)
        return e;
    e->var->usage.count--;
    Expr *home = e->var->replacement;
    if (!home)
        return e;
    Expr *element =
        PRIMITIVE(PRIM_ELEMENT, home->args.items[0], fetch(home->args.items[1], prefix));
    return block_bind(prefix, var_copy(e->var), element);
}

static void settle_in(Var *tuple, size_t position, Var *var) {
    var->replacement = PRIMITIVE(PRIM_ELEMENT, expr_number((long)position), expr_var(tuple));
    var->is_join = false;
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

/* Lower levels are packed first. */
static size_t level(const Splitter *s, const Var *var) {
    size_t *of_tuple = table_get(s->levels, var);
    return of_tuple ? *of_tuple : var->usage.count > OFTEN;
}

/* Puts variables into tuples until at most `room` are left. Tuples are packed only with their like,
 * which keeps every value a few fetches away. Those that were packed are added to `settled`. */
static Vars pack(Splitter *s, Block *prefix, Vars vars, size_t room, Vars *settled) {
    for (size_t lowest = 0; vars.count > room; lowest++) {
        Vars packed = {0}, left = {0};
        EACH (var, vars) {
            Vars *group = level(s, var) <= lowest ? &packed : &left;
            PUSH(*group, var);
        }
        if (packed.count < room / 2)
            continue;
        Var *tuple = var_new(name_of("saved"));
        table_put(s->levels, tuple, NEW(size_t, lowest + 1));
        block_bind(prefix, tuple, expr_tuple(exprs_of_vars(packed)));
        PUSH(left, tuple);
        EACH (var, packed) {
            settle_in(tuple, var_index + 1, var);
            PUSH(*settled, var);
        }
        vars = left;
    }
    return vars;
}

static Expr *split(Splitter *s, Expr *e, size_t length);

static Expr *outline(Splitter *s, Block *prefix, Expr *e) {
    Vars settled = {0};
    Location at = e->at;
    Splitter piece = {s->program, s->name, s->levels,
                      pack(s, prefix, live_registers(s), MOST_CARRIED, &settled), 0};
    Expr *body = split(&piece, e, 0);
    unsettle(settled);
    Vars carried = expr_free_vars(body);
    EACH (var, carried) /* a label that the piece jumps to becomes a closure */
        var->is_join = false;
    Exprs args = carried.count ? exprs_of_vars(carried) : EXPRS(expr_erased());
    body = carried.count ? expr_close(body, carried) : expr_lambda(vars_new("_", 1), body);
    body->at = at;
    return expr_apply(expr_global(program_define(s->program, s->name, body)), args);
}

/* The register that holds a variable, or the tuple that does. */
static Var *holder(Var *var) {
    while (var->replacement)
        var = var->replacement->args.items[1]->var;
    return var;
}

static Expr *split_lambda(Splitter *s, Block *prefix, Expr *e, size_t length) {
    Vars outer = s->registers, captured = live_registers(s), settled = {0};
    if (captured.count > MOST_CAPTURES) { /* then it pays to look closely */
        Vars free_vars = expr_free_vars(e);
        Table seen = {0};
        captured = (Vars){0};
        EACH (var, free_vars)
            if (table_count(&seen, holder(var)) == 1)
                PUSH(captured, holder(var));
    }
    s->registers = vars_join(pack(s, prefix, captured, MOST_CAPTURES, &settled), e->lambda.params);
    e->lambda.body = split(s, e->lambda.body, length + COST_OF_MATCH);
    s->registers = outer;
    unsettle(settled);
    return e;
}

static Expr *split_match(Splitter *s, Block *prefix, Expr *e, size_t length) {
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

static bool is_compound(const Expr *e) { return e->kind == EXPR_LET || e->kind == EXPR_MATCH; }

static Expr *split_let(Splitter *s, Expr *e, size_t length) {
    Var *var = e->let.var;
    size_t cost = is_compound(e->let.value) ? COST_OF_MATCH : 1;
    e->let.value = split(s, e->let.value, length);
    PUSH(s->registers, var);
    e->let.body = split(s, e->let.body, length + cost);
    s->registers.count--;
    return e;
}

static Expr *split(Splitter *s, Expr *e, size_t length) {
    Block prefix = {0};
    bool overgrown = length > LONGEST_PATH || s->size++ > LARGEST_FUNCTION;
    if (is_compound(e) && overgrown &&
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
    return block_finish(&prefix, e);
}

void split_functions(Program *program) {
    Defs defs = program->defs;
    EACH (def, defs) {
        def->body = analyse_usage(def, def->body);
        Splitter splitter = {.program = program, .name = def->name, .levels = &(Table){0}};
        if (def_arity(def))
            splitter.registers = vars_join(def->body->lambda.params, (Vars){0});
        *def_code(def) = split(&splitter, *def_code(def), 0);
    }
    find_labels(program);
    program_order(program);
}
