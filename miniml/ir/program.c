/* Definitions and their call graph. */
#include "miniml/ir/program.h"

#include "miniml/ir/walk.h"

Def *program_define(Program *program, Name name, Expr *body) {
    Def *def = NEW(Def, .name = name, .body = body);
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

size_t def_arity(const Def *def) {
    return def->body && def->body->kind == EXPR_LAMBDA && !def->is_value
               ? def->body->lambda.params.count
               : 0;
}

Expr **def_code(Def *def) { return def_arity(def) ? &def->body->lambda.body : &def->body; }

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
    find_effects(members);
    search->stack.count = position;
    return UINT32_MAX;
}

void program_order(Program *program) {
    Search search = {program, {0}, fresh_mark(), fresh_mark()};
    program->defs = (Defs){0};
    EACH (export, program->exports)
        visit(&search, export.def);
    EACH (helper, program->helpers)
        visit(&search, helper);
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
