#include "miniml/optimise/simplify/summary.h"

#include "miniml/ir/walk.h"

enum { LARGEST_UNFOLDED = 60, LARGEST_COPIED_LITERAL = 48 };

uint64_t summary_clock(void) {
    static uint64_t now;
    return ++now;
}

Summary *summary_of(Def *def) {
    if (!def->summary)
        def->summary = NEW(Summary, .size = def->body ? expr_size(def->body, SIZE_MAX) : 0,
                           .changed_at = summary_clock(), .origin = def);
    return def->summary;
}

void note_change(Def *def) { summary_of(def)->changed_at = summary_clock(); }

Def *define_derived(Program *program, Def *parent, Name name, Expr *body) {
    Def *def = program_define(program, name, body);
    def->at = parent->at;
    def->recursive = true;
    def->uses = UINT32_MAX / 2;
    summary_of(def)->loop_breaker = true;
    summary_of(def)->parent = parent;
    return def;
}

bool is_free_to_copy(const Expr *e) {
    return expr_is_atom(e) && e->literal_size <= LARGEST_COPIED_LITERAL;
}

bool is_function_value(const Expr *e) {
    Def *callee = expr_called_global(e);
    return e->kind == EXPR_LAMBDA || (e->kind == EXPR_GLOBAL && def_arity(e->global)) ||
           (callee && e->args.count < def_arity(callee));
}

static void note_tail(Expr **tail, void *context) {
    Summary *summary = context;
    Def *callee = expr_called_global(*tail);
    summary->returns_constructor |=
        (*tail)->kind == EXPR_CONSTRUCT || (*tail)->kind == EXPR_INTEGER;
    summary->returns_function |=
        is_function_value(*tail) || (callee && summary_of(callee)->returns_function);
}

/* Whether the code calls what its recursion gives, before it gives a function itself. */
static bool calls_own_result(Expr *e, Def *def, Table *results) {
    for (; e->kind == EXPR_LET; e = e->let.body) {
        Expr *value = e->let.value;
        Def *callee = expr_called_global(value);
        if (calls_own_result(e->let.var->is_join ? value->lambda.body : value, def, results))
            return true;
        if (callee && summary_of(callee)->origin == summary_of(def)->origin)
            table_count(results, e->let.var);
    }
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            if (calls_own_result(branch->body, def, results))
                return true;
    return e->kind == EXPR_APPLY && e->callee->kind == EXPR_VAR &&
           table_counted(results, e->callee->var);
}

void summarise(Def *def) {
    Summary *summary = summary_of(def);
    summary->size = expr_size(*def_code(def), SIZE_MAX);
    Defs callees = expr_globals(def->body);
    summary->calls_inlinable = summary->calls_callers = false;
    EACH (callee, callees) {
        bool is_inlinable = def_arity(callee) && !summary_of(callee)->loop_breaker;
        summary->calls_inlinable |= is_inlinable;
        summary->calls_callers |= is_inlinable && summary_of(callee)->calls_inlinable;
    }
    summary->returns_constructor = summary->returns_function = false;
    each_tail(def_code(def), note_tail, summary);
    recheck_loop_breaker(def);
    bool is_unfolded = summary->loop_breaker && summary->size <= LARGEST_UNFOLDED;
    Descent descent = is_unfolded || summary->returns_function ? descent_of(def) : (Descent){0};
    summary->shrinking = is_unfolded ? descent.shrinking : 0;
    summary->only_composes = summary->returns_function && !descent.computed &&
                             !calls_own_result(*def_code(def), def, &(Table){0});
    summary->calls_others = descent.calls_others;
}
