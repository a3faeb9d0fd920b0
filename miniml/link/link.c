/* Links definitions: follows references from the exports, and gives directives their meaning. */
#include "miniml/link/coq_names.h"
#include "miniml/link/directive.h"
#include "miniml/link/linker.h"
#include "miniml/read/read.h"

static Def *builtin_def(Linker *linker, Name name) {
    Def *def = table_get(&linker->defs.bare, name);
    return def && def->builtin ? def : NULL;
}

/* Several constants can share one builtin or Erlang function, whose type then covers them all. */
static void share_type(Linker *linker, Def *def, const Def *other) {
    if (!other->type)
        return;
    if (def->builtin)
        PUSH(linker->program->builtin_uses, (BuiltinUse){def->name, other->at, other->type, def});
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

static void declare_def(Linker *linker, Def *def) {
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
        share_type(linker, earlier, def);
    else if (earlier)
        table_put(&linker->rivals, earlier, def);
    table_put(&linker->kinds, def, NEW(TextKind, kind));
    if (kind == TEXT_NAME && !def->builtin) {
        def->name = coq_name(unit, def->name);
        PUSH(linker->exportable, def);
    }
}

Def *link_reach(Linker *linker, Def *def) {
    if (def->mark != linker->reached) {
        def->mark = linker->reached;
        PUSH(linker->program->defs, def);
    }
    return def;
}

void link_refuse_directive(const Def *def) {
    diag_error(
        def->at,
        "%s is an Extract Constant directive for another language, and Coq's own definition is not "
        "in the dump; load ExtrErlang in its place, give a `module:function`, or use coq2beam",
        diag_quote(def->name));
}

/* A per-file dump names the primitives: `PrimInt63.add` is the prelude's `%PrimInt63.add`. */
static void resolve_axiom(Linker *linker, Def *def) {
    Def *builtin = def->unit->per_file
                       ? builtin_def(linker, name_format("%%%s.%s", def->unit->name, def->name))
                       : NULL;
    if (builtin) {
        share_type(linker, builtin, def);
        def->body = expr_global(link_reach(linker, builtin));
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

static void resolve_def(Linker *linker, Def *def) {
    TextKind kind = *(TextKind *)table_get(&linker->kinds, def);
    Def *rival = table_get(&linker->rivals, def);
    if (kind == TEXT_FOREIGN) {
        def->foreign = directive_foreign(def->name, def->at);
        def->body = expr_fail(FAIL_UNUSED, NULL); /* until `boundary` builds the call */
    } else if (kind == TEXT_AXIOM) {
        def->type = NULL;
        resolve_axiom(linker, def);
    } else if (rival) {
        diag_error(rival->at,
                   "the directive %s, which is for another language, also names what is defined at "
                   "%s; remove it, or use coq2beam",
                   diag_quote(rival->name), diag_place(def->at));
    } else if (kind == TEXT_OTHER && expr_is_failure(def->body, FAIL_AXIOM)) {
        link_refuse_directive(def);
    } else if (expr_is_failure(def->body, FAIL_AXIOM)) {
        resolve_axiom(linker, def);
    } else {
        link_resolve_body(linker, def);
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
    Linker linker = {.program = program, .prelude = read_prelude(), .reached = fresh_mark()};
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
    EACH (unit, linker.units)
        EACH (def, unit->defs)
            declare_def(&linker, def);
    link_choose_exports(&linker, options->exports);
    EACH (export, program->exports)
        link_reach(&linker, export.def);
    EACH (def, linker.prelude->defs)
        if (starts_with(def->name, "%idiom.") || starts_with(def->name, "%faster."))
            PUSH(program->idioms, link_reach(&linker, def));
        else if (starts_with(def->name, "%border."))
            PUSH(program->helpers, link_reach(&linker, def));
    EACH (def, program->defs)
        resolve_def(&linker, def);
    EACH (export, program->exports)
        program->exports.items[export_index].arity = written_arity(export.def, program->defs.count);
    link_finish_types(&linker, options->annotations);
    program_order(program);
    return program;
}
