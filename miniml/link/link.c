/* Links definitions: follows references from the exports, and gives directives their meaning. */
#include <string.h>

#include "miniml/link/coq_names.h"
#include "miniml/link/directive.h"
#include "miniml/link/linker.h"
#include "miniml/primitive.h"
#include "miniml/read/read.h"
#include "miniml/walk.h"

typedef struct {
    Linker *linker;
    Def *def;     /* whose body is being resolved */
    Table rivals; /* a definition to a later one that a directive gave the same name */
    Table kinds;  /* a definition to the TextKind of its name */
    uint64_t reached;
} Resolver;

static bool is_failure(const Expr *e, Failure reason) {
    return e->kind == EXPR_FAIL && e->fail.reason == reason;
}

static Def *builtin_def(Linker *linker, Name name) {
    Def *def = table_get(&linker->defs.bare, name);
    return def && def->builtin ? def : NULL;
}

/* Several constants can share one builtin or Erlang function, whose type then covers them all. */
static void share_type(Def *def, const Def *other) {
    if (!other->type)
        return;
    Types ours = {0}, theirs = {0};
    bool alike = !def->type || def->builtin ||
                 !type_process_result(type_uncurry(def->type, &ours)) ==
                     !type_process_result(type_uncurry(other->type, &theirs));
    if (!alike || ours.count != theirs.count)
        diag_error(other->at,
                   "two constants that differ in arity or in effect have the directive %s; spell "
                   "one otherwise, with its arity as in `lists:seq/2`, or as a template",
                   diag_quote(other->name));
    def->type = def->type ? type_common(def->type, other->type) : other->type;
}

static void declare_def(Resolver *r, Def *def) {
    Linker *linker = r->linker;
    Unit *unit = def->unit;
    def->builtin = unit == linker->prelude;
    if (def->type)
        def->type = link_type(linker, unit, def->type);
    TextKind kind = def->builtin ? TEXT_NAME : directive_kind_of_declared(unit, def->name);
    Def *earlier = kind == TEXT_NAME ? NULL : table_get(&linker->defs.bare, def->name);
    if (!earlier && kind != TEXT_BUILTIN)
        earlier = namespace_add(&linker->defs, unit, def->name, def);
    if (earlier && kind == TEXT_NAME)
        diag_error(
            def->at,
            "%s is already defined at %s; pass each dump once, and give no two constants one "
            "directive for another language",
            diag_quote(def->name), diag_place(earlier->at));
    if (earlier && (kind == TEXT_BUILTIN || kind == TEXT_FOREIGN))
        share_type(earlier, def);
    else if (earlier)
        table_put(&r->rivals, earlier, def);
    table_put(&r->kinds, def, NEW(TextKind, kind));
    if (kind == TEXT_NAME && !def->builtin) {
        def->name = coq_name(unit, def->name);
        PUSH(linker->exportable, def);
    }
}

static Def *reach(Resolver *r, Def *def) {
    if (def->mark != r->reached) {
        def->mark = r->reached;
        PUSH(r->linker->program->defs, def);
    }
    return def;
}

static noreturn void refuse_directive(Location at, Name text) {
    diag_error(
        at,
        "%s is an Extract Constant directive for another language, and Coq's own definition is not "
        "in the dump; load ExtrErlang in its place, give a `module:function`, or use coq2beam",
        diag_quote(text));
}

static noreturn void refuse_unbound(Resolver *r, Name name, Location at) {
    const Unit *unit = r->def->unit;
    link_require_unit(r->linker, unit, name, at);
    if (*(TextKind *)table_get(&r->kinds, r->def) == TEXT_OTHER)
        refuse_directive(r->def->at, r->def->name);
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

/* A primitive, or an Erlang function that the prelude calls. */
static const Primitive *find_primitive(Resolver *r, Name name, Location at) {
    if (*name == '%')
        return primitive_named(name);
    if (!r->def->builtin)
        return NULL;
    Foreign *foreign = directive_foreign(name, at);
    return primitive_foreign(foreign->module, foreign->function, (size_t)foreign->arity, false);
}

/* ExtrOcamlBasic's `&&` and `||`, which must not evaluate their second operand early. */
static Expr *short_circuit(Program *program, bool conjunction, Exprs operands) {
    if (operands.count != 2) {
        Vars params = vars_new("b", 2);
        Expr *body = short_circuit(program, conjunction, exprs_of_vars(params));
        return expr_apply(expr_lambda(params, body), operands);
    }
    Constructors truths = program_builtin(program, "%bool")->constructors;
    Branches branches = {0};
    EACH (truth, truths) {
        bool decided = (truth_index == 0) != conjunction;
        Expr *constant = NEW(Expr, .kind = EXPR_CONSTRUCT, .constructor = truth);
        PUSH(branches, branch_new(truth, (Vars){0}, decided ? constant : operands.items[1]));
    }
    return expr_match(operands.items[0], branches);
}

static Expr *resolve_global(Resolver *r, Expr *e, Exprs args) {
    Name name = e->global->name;
    if (strcmp(name, "(&&)") == 0 || strcmp(name, "(||)") == 0)
        return short_circuit(r->linker->program, name[1] == '&', args);
    Def *def = namespace_find(&r->linker->defs, r->def->unit, name);
    const Primitive *primitive = def ? NULL : find_primitive(r, name, e->at);
    if (primitive && primitive->arity == args.count) {
        r->linker->program->has_effects |= (primitive->flags & PRIM_EFFECT) != 0;
        return expr_primitive(primitive, args);
    }
    if (primitive)
        diag_error(e->at, "the primitive %s takes %zu operands; give it exactly those",
                   diag_quote(name), primitive->arity);
    TextKind kind = def ? TEXT_NAME : directive_kind(name, true);
    if (kind == TEXT_FOREIGN || kind == TEXT_AXIOM) { /* pasted in by a Scheme dump */
        def = NEW(Def, .name = name, .at = e->at, .unit = r->def->unit,
                  .type = e == r->def->body ? r->def->type : NULL);
        table_put(&r->kinds, def, NEW(TextKind, kind));
    }
    if (!def)
        refuse_unbound(r, name, e->at);
    e->global = reach(r, def);
    return expr_apply(e, args);
}

/* `(%nat.match f g n)`, as a Scheme dump writes a match that a directive replaces. */
static Expr *match_by_directive(TypeDecl *decl, Expr *call) {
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
        if (!constructor->arity)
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
        return match_by_directive(matched, e);
    return resolve_global(r, e->callee, e->args);
}

static void restore_name(Var *var, void *unit) {
    if (strstr(var->name, "_UU") || starts_with(var->name, "coq_"))
        var->name = coq_name(unit, var->name);
}

static Expr *resolve(Expr *e, void *context) {
    Resolver *r = context;
    Unit *unit = r->def->unit;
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
        link_match(r->linker, e->match.branches);
    } else if (is_failure(e, FAIL_UNUSED)) {
        refuse_directive(r->def->at, r->def->name);
    } else if (is_failure(e, FAIL_AXIOM)) {
        e->fail.detail = r->def->name;
    }
    expr_visit_binders(e, restore_name, unit);
    return expr_map_children(e, resolve, r);
}

/* A per-file dump names the primitives: `PrimInt63.add` is the prelude's `%PrimInt63.add`. */
static void resolve_axiom(Resolver *r, Def *def) {
    Def *builtin = def->unit->per_file
                       ? builtin_def(r->linker, name_format("%%%s.%s", def->unit->name, def->name))
                       : NULL;
    if (builtin) {
        share_type(builtin, def);
        def->body = expr_global(reach(r, builtin));
        return;
    }
    diag_warning(def->at,
                 "the axiom %s has no implementation and raises an error when reached; give it one "
                 "with `Extract Constant`, or load ExtrErlang if it is a primitive",
                 diag_quote(def->name));
    Types parameters = {0};
    if (def->type)
        type_uncurry(def->type, &parameters);
    def->body = expr_lambda(vars_new("_", parameters.count), expr_fail(FAIL_AXIOM, def->name));
}

static void resolve_def(Resolver *r, Def *def) {
    r->def = def;
    TextKind kind = *(TextKind *)table_get(&r->kinds, def);
    Def *rival = table_get(&r->rivals, def);
    if (kind == TEXT_FOREIGN) {
        def->foreign = directive_foreign(def->name, def->at);
        def->body = expr_fail(FAIL_UNUSED, NULL); /* until `boundary` builds the call */
    } else if (kind == TEXT_AXIOM) {
        def->type = NULL;
        resolve_axiom(r, def);
    } else if (rival) {
        diag_error(rival->at,
                   "the directive %s, which is for another language, also names what is defined at "
                   "%s; remove it, or use coq2beam",
                   diag_quote(rival->name), diag_place(def->at));
    } else if (kind == TEXT_OTHER && is_failure(def->body, FAIL_AXIOM)) {
        refuse_directive(def->at, def->name);
    } else if (is_failure(def->body, FAIL_AXIOM)) {
        resolve_axiom(r, def);
    } else {
        def->body = resolve(def->body, r);
    }
    if (kind == TEXT_OTHER)
        diag_warning(def->at,
                     "the directive %s is for another language; using Coq's own definition",
                     diag_quote(def->name));
}

static size_t written_arity(const Def *def, size_t aliases_left) {
    size_t arity = 0;
    const Expr *e = def->body;
    for (; e->kind == EXPR_LAMBDA || e->kind == EXPR_CAST;
         e = e->kind == EXPR_CAST ? e->cast : e->lambda.body)
        arity += e->kind == EXPR_LAMBDA ? e->lambda.params.count : 0;
    if (def->foreign)
        return directive_written_arity(def->foreign);
    return !arity && e->kind == EXPR_GLOBAL && aliases_left
               ? written_arity(e->global, aliases_left - 1)
               : arity;
}

Program *link_program(Units units, const LinkOptions *options) {
    Program *program = NEW(Program, .typed = true);
    Linker linker = {.program = program, .prelude = read_prelude()};
    PUSH(linker.units, linker.prelude);
    bool per_file = false;
    EACH (unit, units)
        per_file |= unit->name != name_of("Main") || unit->used_modules.count;
    EACH (unit, units) {
        unit->per_file = per_file;
        program->typed &= !unit->scheme;
        link_add_unit(&linker, unit);
    }
    link_declare_types(&linker);
    Resolver r = {.linker = &linker, .reached = fresh_mark()};
    EACH (unit, linker.units)
        EACH (def, unit->defs)
            declare_def(&r, def);
    link_choose_exports(&linker, options->exports);
    EACH (export, program->exports)
        reach(&r, export.def);
    EACH (def, linker.prelude->defs)
        if (starts_with(def->name, "%idiom.") || starts_with(def->name, "%faster."))
            PUSH(program->idioms, reach(&r, def));
    EACH (def, program->defs)
        resolve_def(&r, def);
    EACH (export, program->exports)
        program->exports.items[export_index].arity = written_arity(export.def, program->defs.count);
    link_finish_types(&linker, options->annotations);
    program_order(program);
    return program;
}
