/* Definitions and their call graph. */
#include "miniml/ir/program.h"

#include "miniml/ir/walk.h"

Def *program_define(Program *program, Name name, Expr *body) {
    Def *def = NEW(Def, .name = name, .at = body ? body->at : NOWHERE, .body = body);
    if (body)
        find_effects((Defs){&def, 1, 0});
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

Expr *call_helper(const Program *program, const char *name, Exprs args) {
    size_t position = 0;
    while (program->helpers.items[position]->name != name_format("%%border.%s", name))
        position++;
    return expr_apply(expr_global(program->helpers.items[position]), args);
}

Expr **def_code(Def *def) { return def_arity(def) ? &def->body->lambda.body : &def->body; }

static bool takes_work(const Expr *e) {
    Def *callee = expr_called_global(e);
    if (e->kind != EXPR_CONSTRUCT && !(callee && e->args.count < def_arity(callee)))
        return !expr_is_atom(e) && e->kind != EXPR_GLOBAL && e->kind != EXPR_LAMBDA;
    EACH (arg, e->args)
        if (takes_work(arg))
            return true;
    return false;
}

bool def_takes_work(const Def *def) { return takes_work(def->body); }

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

typedef struct {
    Defs callees;
    bool finished;
} Visit;

/* Tarjan's algorithm. While a definition is on the stack, `component` is its position there. */
typedef struct {
    Program *program;
    Defs stack;
    SIDE_TABLE(Def, Visit) visits;
} Search;

static void enclose(Search *search, Def *def) {
    if (!def->outside_closures)
        return;
    def->outside_closures = false;
    EACH (callee, SIDE_AT(search->visits, def)->callees)
        enclose(search, callee);
}

/* Finds the definitions that a lambda mentions, or that are values themselves. */
static void find_enclosed(Expr *e, void *search) {
    if (e->kind == EXPR_LET && e->let.var->is_join) {
        expr_visit_children(e->let.value, find_enclosed, search);
        find_enclosed(e->let.body, search);
    } else if (e->kind == EXPR_LAMBDA || (e->kind == EXPR_GLOBAL && def_arity(e->global))) {
        Defs mentioned = expr_globals(e);
        EACH (def, mentioned)
            enclose(search, def);
    } else if (expr_called_global(e) && e->args.count >= def_arity(e->callee->global)) {
        EACH (arg, e->args)
            find_enclosed(arg, search);
    } else {
        expr_visit_children(e, find_enclosed, search);
    }
}

/* Returns the lowest stack position that the definition reaches. */
static uint32_t visit(Search *search, Def *def) {
    Visit *earlier = SIDE_FIND(search->visits, def);
    if (earlier)
        return earlier->finished ? UINT32_MAX : def->component;
    uint32_t position = search->stack.count, lowest = UINT32_MAX;
    def->outside_closures = true;
    def->component = position;
    def->uses = 0;
    PUSH(search->stack, def);
    Defs callees = SIDE_AT(search->visits, def)->callees = expr_globals(def->body);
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
        SIDE_AT(search->visits, member)->finished = true;
        member->component = component;
        member->recursive = lowest == position;
        PUSH(search->program->defs, member);
    }
    find_effects(members);
    search->stack.count = position;
    return UINT32_MAX;
}

void program_order(Program *program) {
    Search search = {.program = program};
    program->defs = (Defs){0};
    EACH (export, program->exports)
        visit(&search, export.def);
    EACH (helper, program->helpers)
        visit(&search, helper);
    EACH (export, program->exports)
        if (export.reentered)
            enclose(&search, export.def);
    EACH (def, program->defs)
        if (def->body)
            find_enclosed(*def_code(def), &search);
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

typedef struct {
    Table reaching;
    bool (*test)(const Expr *);
    bool found;
} Reach;

static void reach(Expr *e, void *context) {
    Reach *s = context;
    s->found |= s->test(e) || (e->kind == EXPR_GLOBAL && table_get(&s->reaching, e->global));
    expr_visit_children(e, reach, s);
}

Table definitions_reaching(Program *program, bool (*test)(const Expr *)) {
    Reach s = {.test = test};
    Components components = program_components(program);
    EACH (component, components) {
        s.found = false;
        EACH (def, component)
            reach(def->body, &s);
        EACH (def, component)
            table_put(&s.reaching, def, s.found ? def : NULL);
    }
    return s.reaching;
}

Table constants_from_erlang(Program *program) {
    Table callers = definitions_reaching(program, expr_calls_erlang), constants = {0};
    EACH (def, program->defs)
        if (table_get(&callers, def) && !def_arity(def))
            table_put(&constants, def, def);
    return constants;
}
