/* Resolves the names in the body of a definition: to definitions, constructors and primitives. */
#include <string.h>

#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"
#include "miniml/link/coq_names.h"
#include "miniml/link/linker.h"

typedef struct {
    Linker *linker;
    Def *def;
    Table used; /* the variables that the code so far mentions */
} Resolver;

static noreturn void refuse_unbound(Resolver *r, Name name, Location at) {
    const Unit *unit = r->def->unit;
    link_require_unit(r->linker, unit, name, at);
    if (SIDE_FIND(r->linker->spellings, r->def)->kind == TEXT_OTHER)
        link_refuse_directive(r->def);
    if (*name == '%')
        diag_error(at, "there is no builtin %s; use the ExtrErlang that came with this translator",
                   diag_quote(name));
    if (unit->scheme)
        diag_error(at,
                   "%s is not defined; a Scheme dump drops some Extract directives and pastes in "
                   "the text of others, so extract to JSON instead",
                   diag_quote(name));
    diag_error(at,
               "%s is not defined; pass dumps that one `Extraction \"file\" x.` or `Separate "
               "Extraction x.` wrote, since a bare `Extraction x.` omits what x needs",
               diag_quote(name));
}

/* A primitive, or an Erlang function that the prelude calls. After a `!`, that has an effect. */
static const Primitive *find_primitive(Resolver *r, Name name, Location at) {
    if (*name == '%')
        return primitive_named(name);
    if (!r->def->builtin)
        return NULL;
    if (*name == '$') /* `$helper/2`, in coreerlang/runtime */
        return NEW(Primitive, RUNTIME_HELPER(name_from(name, strcspn(name, "/")),
                                             (size_t)(name[strlen(name) - 1] - '0')));
    bool acts = *name == '!';
    Foreign *foreign = directive_foreign(name_of(name + acts), at);
    return primitive_foreign(foreign->module, foreign->function, (size_t)foreign->arity,
                             acts ? PRIM_EFFECT | PRIM_CROSSES : 0);
}

static Expr *resolve_global(Resolver *r, Expr *e, Exprs args) {
    Name name = e->global->name;
    Def *def = link_global(r->linker, r->def->unit, name);
    const Primitive *primitive = def ? NULL : find_primitive(r, name, e->at);
    if (primitive && primitive->arity == args.count)
        return expr_primitive(primitive, args);
    if (primitive)
        diag_error(e->at, "the primitive %s takes %zu operands; give it exactly those",
                   diag_quote(name), primitive->arity);
    TextKind kind = def ? TEXT_NAME : directive_kind(name, true);
    if (kind == TEXT_FOREIGN || kind == TEXT_AXIOM) { /* pasted in by a Scheme dump */
        def = NEW(Def, .name = name, .at = e->at, .unit = r->def->unit,
                  .type = e == r->def->body ? r->def->type : NULL);
        *SIDE_AT(r->linker->spellings, def) = (Spelling){kind, name};
    }
    if (!def)
        refuse_unbound(r, name, e->at);
    e->global = link_reach(r->linker, def);
    return expr_apply(e, args);
}

/* `(%nat.match f g n)`, as a Scheme dump writes a match that a directive replaces. */
static Expr *match_by_directive(const Resolver *r, TypeDecl *decl, Expr *call) {
    if (call->args.count != decl->constructors.count + 1 || !decl->constructors.count)
        diag_error(
            call->at,
            "this match needs one function for each constructor of %s; extract to JSON instead",
            decl->name);
    decl->mentioned = decl->matched_by_directive = true;
    Branches branches = {0};
    EACH (constructor, decl->constructors) {
        Expr *handler = call->args.items[constructor_index];
        size_t taken = constructor->arity ? constructor->arity : 1;
        if (handler->kind != EXPR_LAMBDA || handler->lambda.params.count < taken)
            diag_error(handler->at,
                       "expected a function of the fields of %s; extract to JSON instead",
                       constructor->name);
        Vars params = handler->lambda.params;
        Expr *body = expr_lambda(SLICE(params, taken, params.count), handler->lambda.body);
        if (!constructor->arity && table_counted(&r->used, params.items[0]))
            body = expr_let(params.items[0], expr_erased(), body);
        PUSH(branches, branch_new(constructor, SLICE(params, 0, constructor->arity), body));
    }
    return expr_match(LAST(call->args), branches);
}

static Expr *resolve(Expr *e, void *context);

static Expr *resolve_call(Resolver *r, Expr *e) {
    Program *program = r->linker->program;
    Name name = e->callee->global->name;
    EACH (arg, e->args)
        e->args.items[arg_index] = resolve(arg, r);
    TypeDecl *matched =
        *name == '%' && ends_with(name, ".match")
            ? table_get(&program->builtin_types, name_from(name, strlen(name) - strlen(".match")))
            : NULL;
    if (matched)
        return match_by_directive(r, matched, e);
    return resolve_global(r, e->callee, e->args);
}

static void restore_name(Var *var, void *unit) {
    if (strstr(var->name, "_UU") || starts_with(var->name, "coq_"))
        var->name = coq_name(unit, var->name);
}

static Expr *resolve(Expr *e, void *context) {
    Resolver *r = context;
    Unit *unit = r->def->unit;
    if (e->kind == EXPR_VAR)
        table_count(&r->used, e->var);
    if (e->kind == EXPR_GLOBAL)
        return resolve_global(r, e, (Exprs){0});
    if (expr_called_global(e))
        return resolve_call(r, e);
    if (e->kind == EXPR_CONSTRUCT) {
        e->constructor = link_constructor(r->linker, unit, e->constructor, e->at);
    } else if (e->kind == EXPR_MATCH) {
        EACH (branch, e->match.branches)
            if (branch->constructor)
                branch->constructor = link_constructor(r->linker, unit, branch->constructor, e->at);
        undeclared_match(r->linker, e->match.branches);
    } else if (expr_is_failure(e, FAIL_UNUSED)) {
        link_refuse_directive(r->def);
    } else if (expr_is_failure(e, FAIL_AXIOM)) {
        e->fail.detail = r->def->name;
    }
    expr_visit_binders(e, restore_name, unit);
    return expr_map_children(e, resolve, r);
}

void link_resolve_body(Linker *linker, Def *def) {
    def->body = resolve(def->body, &(Resolver){.linker = linker, .def = def});
}
