/* The call graph: reachability, recursion and effects. */
#include "miniml/program.h"

#include "miniml/primitive.h"
#include "miniml/walk.h"

Def *program_define(Program *program, Name name, Expr *body) {
    Def *def = NEW(Def, .name = name, .body = body, .effectful = program->has_effects);
    PUSH(program->defs, def);
    return def;
}

Def *program_define_entry(Program *program, Name name, Vars params, Expr *body) {
    Def *entry = program_define(program, name, expr_exact_lambda(params, body));
    entry->is_value = !params.count;
    entry->is_entry = true;
    entry->export_name = name;
    return entry;
}

TypeDecl *program_builtin(Program *program, const char *name) {
    return decl_original(table_get(&program->builtin_types, name_of(name)));
}

size_t def_arity(const Def *def) {
    return def->body && def->body->kind == EXPR_LAMBDA && !def->is_value
               ? def->body->lambda.params.count
               : 0;
}

static void collect_globals(Expr *e, void *found) {
    if (e->kind == EXPR_GLOBAL)
        PUSH(*(Defs *)found, e->global);
    expr_visit_children(e, collect_globals, found);
}

Defs expr_globals(Expr *e) {
    Defs found = {0};
    collect_globals(e, &found);
    return found;
}

bool expr_has_own_effect(const Program *program, const Expr *e) {
    if (e->kind == EXPR_PRIMITIVE)
        return e->primitive->flags & PRIM_EFFECT;
    if (!program->has_effects)
        return false;
    if (e->kind == EXPR_GLOBAL)
        return !def_arity(e->global) && e->global->effectful;
    if (e->kind != EXPR_APPLY)
        return false;
    const Def *callee = expr_called_global(e);
    if (!callee || e->args.count > def_arity(callee))
        return true;
    return e->args.count == def_arity(callee) && callee->effectful;
}

typedef struct {
    const Program *program;
    bool found;
} EffectSearch;

static void find_effect(Expr *e, void *context) {
    EffectSearch *search = context;
    search->found |= expr_has_own_effect(search->program, e);
    if (e->kind != EXPR_LAMBDA && !search->found)
        expr_visit_children(e, find_effect, search);
}

bool expr_may_have_effect(const Program *program, Expr *e) {
    EffectSearch search = {program, false};
    if (program->has_effects)
        find_effect(e, &search);
    return search.found;
}

/* Mutually recursive definitions share one verdict. */
static void find_effects(Program *program, Defs component) {
    bool found = false;
    EACH (def, component) {
        def->effectful = false;
        def->constant &= !def_arity(def);
    }
    EACH (def, component)
        found |= expr_may_have_effect(program, def_arity(def) ? def->body->lambda.body : def->body);
    EACH (def, component)
        def->effectful = found && !def->constant;
}

/* Tarjan's algorithm. While a definition is on the stack, `component` is its position there. */
typedef struct {
    Program *program;
    Defs stack;
    uint64_t on_stack, finished;
} Search;

/* Returns the lowest stack position that the definition reaches. */
static uint32_t visit(Search *search, Def *def) {
    if (def->mark == search->on_stack)
        return def->component;
    if (def->mark == search->finished)
        return UINT32_MAX;
    uint32_t position = search->stack.count, lowest = UINT32_MAX;
    def->mark = search->on_stack;
    def->component = position;
    def->uses = 0;
    PUSH(search->stack, def);
    Defs callees = expr_globals(def->body);
    EACH (callee, callees) {
        uint32_t reached = visit(search, callee);
        lowest = reached < lowest ? reached : lowest;
        callee->uses++;
    }
    if (lowest < position)
        return lowest;
    Defs members = SLICE(search->stack, position, search->stack.count);
    uint32_t component = search->program->defs.count + 1;
    EACH_REVERSED (member, members) {
        member->mark = search->finished;
        member->component = component;
        member->recursive = lowest == position;
        PUSH(search->program->defs, member);
    }
    find_effects(search->program, members);
    search->stack.count = position;
    return UINT32_MAX;
}

void program_order(Program *program) {
    Search search = {program, {0}, fresh_mark(), fresh_mark()};
    program->defs = (Defs){0};
    EACH (export, program->exports)
        visit(&search, export.def);
}

Components program_components(const Program *program) {
    Components components = {0};
    EACH (def, program->defs) {
        if (def_index && def->component == LAST(components).items[0]->component)
            LAST(components).count++;
        else
            PUSH(components, SLICE(program->defs, def_index, def_index + 1));
    }
    return components;
}
