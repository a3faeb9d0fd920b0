/* Hindley-Milner inference with levels. Casts, erased terms and primitives are escape points.
 *
 * No program is refused: mismatches are recorded.
 * Afterwards every definition but an untyped foreign one has a type, and every recursive
 * function its Result. */
#include "miniml/ir/walk.h"
#include "miniml/types/passes.h"
#include "miniml/types/sites.h"
#include "miniml/types/unify.h"

/* An undeclared type has a parameter for each field, if there are no more than this. */
enum { MOST_TRACKED_FIELDS = 48 };

typedef struct {
    Result *result;
    Term *term;
} Pending;

typedef struct {
    Expr *e;
    Term *term;
} Site;

/* The variables of a declared type, at a use within the definition's own component. */
typedef struct {
    Def *def;
    Terms variables;
} Recursion;

typedef struct {
    Unifier u;
    SIDE_TABLE(Var, Term *) locals;
    SIDE_TABLE(Def, Term *) globals;
    SIDE_TABLE(Def, Terms) variables; /* of its declared type */
    VECTOR(Site) sites;
    VECTOR(Pending) results;
    Vars contents; /* the fields of patterns that may be those of a bare Some */
    VECTOR(Recursion) recursions;
} Inference;

static void declare_by_use(TypeDecl *decl) {
    size_t total = 0;
    EACH (constructor, decl->constructors)
        total += constructor->arity;
    EACH (constructor, decl->constructors)
        while (constructor->fields.count < constructor->arity)
            PUSH(constructor->fields,
                 total > MOST_TRACKED_FIELDS
                     ? type_new(TYPE_UNKNOWN)
                     : NEW(Type, .kind = TYPE_VAR, .index = decl->param_count++));
}

/* The type that the constructor builds; `fields` gets the types of its fields. */
static Term *constructor_type(Unifier *u, Constructor *constructor, Terms *fields) {
    bool typed = constructor->type && !constructor->ambiguous;
    Term *result = typed ? term_of_decl(u, constructor->type) : term_unknown(u);
    Terms variables = SLICE(result->args, 0, result->args.count);
    u->origin = typed && !constructor->type->builtin ? constructor->type->unit : NULL;
    for (size_t i = 0; i < constructor->arity; i++)
        PUSH(*fields,
             typed ? term_of_type(u, constructor->fields.items[i], &variables) : term_unknown(u));
    u->origin = NULL;
    return result;
}

static Term *global_type(Inference *in, Def *def) {
    Unifier *u = &in->u;
    /* What was inferred also shows which arguments reach a cast. The declared type allows
     * polymorphic recursion, and hides the untyped insides of the prelude. */
    u->origin = def->builtin || def->foreign ? NULL : def->unit;
    Recursion use = {def, {0}};
    bool recurs = def->component == u->def->component;
    Term *term = def->type && (def->builtin || recurs)
                     ? term_of_type(u, def->type, &use.variables)
                     : term_instantiate(u, *SIDE_AT(in->globals, def));
    if (recurs)
        PUSH(in->recursions, use);
    u->origin = NULL;
    return term;
}

static void check(Inference *in, Expr *e, Term *expected);

static Term *infer(Inference *in, Expr *e) {
    Term *term = term_variable(&in->u);
    check(in, e, term);
    return term;
}

/* Takes one parameter off a function type, and returns the rest. */
static Term *split_arrow(Unifier *u, Term *function, Term **parameter, Location at) {
    Term *arrow = term_resolve(function);
    if (arrow->kind != TYPE_ARROW) {
        arrow = term_arrow(u, term_variable(u), term_variable(u));
        term_unify(u, arrow, function, at);
    }
    *parameter = arrow->args.items[0];
    return arrow->args.items[1];
}

/* The witness of a Known type is there to show it, also where its user sees a computed one. */
static Expr *without_casts(Expr *e, void *unused) {
    expr_map_children(e, without_casts, unused);
    return e->kind == EXPR_CAST ? e->cast : e;
}

/* A local function that takes an erased argument may be polymorphic, as the methods of a monad are.
 * A Scheme dump lacks the casts that keep its uses apart, so this supplies them. */
static void check_apply(Inference *in, Expr *e, Term *expected) {
    Term *result = infer(in, e->callee), *parameter;
    if (builtin_call(e, "%Process.derived"))
        without_casts(e, NULL);
    EACH (arg, e->args) {
        result = split_arrow(&in->u, result, &parameter, e->at);
        if (arg->kind == EXPR_ERASED && e->callee->kind == EXPR_VAR && in->u.def->unit->scheme &&
            term_resolve(*SIDE_AT(in->locals, e->callee->var))->level <= in->u.level) {
            term_cast(result);
            result = term_unknown(&in->u);
        }
        check(in, arg, parameter);
    }
    term_unify(&in->u, result, expected, e->at);
}

static void check_letrec(Inference *in, Expr *e, Term *expected) {
    in->u.level++;
    EACH (binding, e->letrec.bindings) {
        *SIDE_AT(in->locals, binding->var) = term_variable(&in->u);
        PUSH(in->results, (Pending){&binding->result, *SIDE_AT(in->locals, binding->var)});
    }
    EACH (binding, e->letrec.bindings)
        check(in, binding->value, *SIDE_AT(in->locals, binding->var));
    in->u.level--;
    EACH (binding, e->letrec.bindings)
        term_generalise(&in->u, *SIDE_AT(in->locals, binding->var));
    check(in, e->letrec.body, expected);
}

static void check_match(Inference *in, Expr *e, Term *expected) {
    Term *subject = infer(in, e->match.subject);
    EACH (branch, e->match.branches) {
        Terms fields = {0};
        if (branch->constructor)
            term_unify(&in->u, subject, constructor_type(&in->u, branch->constructor, &fields),
                       e->at);
        EACH (field, fields)
            *SIDE_AT(in->locals, branch->fields.items[field_index]) = field;
        if (fields.count == 1 && in->u.program->style == STYLE_ELIXIR)
            PUSH(in->contents, branch->fields.items[0]);
        check(in, branch->body, expected);
    }
}

static void check_as_unknown(Expr *e, void *context) {
    Inference *in = context;
    check(in, e, term_unknown(&in->u));
}

static void check(Inference *in, Expr *e, Term *expected) {
    Unifier *u = &in->u;
    Terms fields = {0};
    if (is_site(e))
        PUSH(in->sites, (Site){e, expected});
    switch (e->kind) {
    case EXPR_VAR:
        term_unify(u, term_instantiate(u, *SIDE_AT(in->locals, e->var)), expected, e->at);
        break;
    case EXPR_GLOBAL: term_unify(u, global_type(in, e->global), expected, e->at); break;
    case EXPR_CONSTRUCT:
        term_unify(u, constructor_type(u, e->constructor, &fields), expected, e->at);
        EACH (field, fields)
            check(in, e->args.items[field_index], field);
        break;
    case EXPR_APPLY: check_apply(in, e, expected); break;
    case EXPR_LAMBDA:
        EACH (param, e->lambda.params) {
            Term *parameter;
            expected = split_arrow(u, expected, &parameter, e->at);
            *SIDE_AT(in->locals, param) = parameter;
        }
        check(in, e->lambda.body, expected);
        break;
    case EXPR_LET:
        u->level++;
        *SIDE_AT(in->locals, e->let.var) = infer(in, e->let.value);
        u->level--;
        term_generalise(u, *SIDE_AT(in->locals, e->let.var));
        check(in, e->let.body, expected);
        break;
    case EXPR_LETREC: check_letrec(in, e, expected); break;
    case EXPR_MATCH: check_match(in, e, expected); break;
    case EXPR_ERASED: /* it is no number, whatever the name of the constructor that holds it */
        if (u->program->wants_native && !u->program->typed)
            term_cast(expected);
        term_unify(u, term_erased(u), expected, e->at);
        break;
    case EXPR_CAST:
    case EXPR_ACTION:
    case EXPR_RUN:
    case EXPR_PRIMITIVE:
        expr_visit_children(e, check_as_unknown, in);
        term_cast(expected);
        break;
    default: break;
    }
}

/* Whether the variables of a declared type still stand for any types, and different ones. */
static bool are_general(Terms variables) {
    uint64_t seen = fresh_mark();
    EACH (variable, variables) {
        Term *term = term_resolve(variable);
        if (!term->cast && (term->kind != TYPE_VAR || term->mark == seen))
            return false;
        term->mark = seen;
    }
    return true;
}

static void infer_component(Inference *in, Defs component) {
    Unifier *u = &in->u;
    Terms *variables = NEW_ARRAY(Terms, component.count);
    u->level = 1;
    EACH (def, component) {
        *SIDE_AT(in->globals, def) = def->type ? term_of_type(u, def->type, &variables[def_index])
                                     : def->foreign ? term_unknown(u)
                                                    : term_variable(u);
        PUSH(in->results, (Pending){&def->result, *SIDE_AT(in->globals, def)});
    }
    EACH (def, component) {
        u->def = def;
        check(in, def->body, *SIDE_AT(in->globals, def));
        if (!def->builtin && !are_general(variables[def_index]))
            PUSH(u->program->mismatches,
                 (Mismatch){def, def->at, term_to_type(*SIDE_AT(in->globals, def)), def->type,
                            NULL});
    }
    u->level = 0;
    EACH (def, component)
        term_generalise(u, *SIDE_AT(in->globals, def));
    EACH (def, component)
        *SIDE_AT(in->variables, def) = variables[def_index];
}

/* Erlang may use an export at any type, which its last instance stands for. */
static void find_contents(Inference *in) {
    Unifier *u = &in->u;
    EACH (export, u->program->exports)
        term_instantiate(u, *SIDE_AT(in->globals, export.def));
    EACH (use, in->recursions)
        EACH (variable, use.variables)
            PUSH(*SIDE_AT(u->instances,
                          term_resolve(SIDE_AT(in->variables, use.def)->items[variable_index])),
                 variable);
    EACH (field, in->contents)
        field->contents = term_meanings(u, *SIDE_AT(in->locals, field));
}

static Result result_of(Term *term) {
    Result result = {0};
    uint64_t seen = fresh_mark();
    for (term = term_resolve(term); term->kind == TYPE_ARROW && term->mark != seen;
         term = term_resolve(term->args.items[1])) {
        term->mark = seen;
        result.arity++;
    }
    result.type = term->decl;
    result.certain = !term->cast;
    return result;
}

/* Where a cast or its size has made the rest of a type unknown, it still takes these arguments. */
static Type *with_arity(Type *type, size_t arity) {
    if (!arity || (type->kind != TYPE_ARROW && type->kind != TYPE_UNKNOWN))
        return type;
    return type->kind == TYPE_ARROW
               ? type_arrow(type->args.items[0], with_arity(type->args.items[1], arity - 1))
               : type_arrow(type, with_arity(type, arity - 1));
}

void infer_types(Program *program) {
    Inference in = {.u.program = program};
    merge_listed_copies(program);
    EACH (decl, program->types)
        if (decl->kind == DECL_MATCHED || decl->kind == DECL_BUILT)
            declare_by_use(decl);
    Components components = program_components(program);
    EACH (component, components)
        infer_component(&in, component);
    if (program->typed && program->style == STYLE_ELIXIR)
        find_contents(&in);
    EACH (pending, in.results)
        *pending.result = result_of(pending.term);
    EACH (site, in.sites)
        table_put(&program->site_types, site.e, term_to_intended_type(&in.u, site.term));
    EACH (export, program->exports)
        if (!export.def->type && !export.def->foreign)
            export.def->type =
                with_arity(term_to_type(*SIDE_AT(in.globals, export.def)), export.arity);
    EACH (def, program->defs)
        if (!def->type && !def->foreign)
            def->type = term_to_type(*SIDE_AT(in.globals, def));
}
