/* Links definitions: follows references from the exports, and gives directives their meaning. */
#include <string.h>

#include "miniml/link/linker.h"

/* Whether the border would treat the values of the two types differently. */
static bool cross_alike(Type *a, Type *b, size_t depth) {
    a = type_expand(a);
    b = type_expand(b);
    if ((a->kind == TYPE_ARROW) != (b->kind == TYPE_ARROW) ||
        (a->kind == TYPE_ERASED) != (b->kind == TYPE_ERASED) ||
        !type_process_result(a) != !type_process_result(b))
        return false;
    Type *produced = type_process_result(a), *other = type_process_result(b);
    TypeDecl *ours = produced ? type_expand(produced)->decl : NULL;
    TypeDecl *theirs = produced ? type_expand(other)->decl : NULL;
    if (ours != theirs &&
        ((ours && ours->name == name_of("%unit")) || (theirs && theirs->name == name_of("%unit"))))
        return false;
    EACH (arg, a->args)
        if (a->decl == b->decl && depth && !cross_alike(arg, b->args.items[arg_index], depth - 1))
            return false;
    return true;
}

/* The prelude's code takes its terms from the types that the dump gives it. */
static void refuse_shared_types(const Def *builtin, const Type *type) {
    if (type->meanings.count)
        diag_error(type->at,
                   "different types have the directive %s, and the builtin %s needs to know "
                   "which it works on; give each type its own text, or use coq2beam",
                   diag_quote(LAST(type->meanings)->decl->name), diag_quote(builtin->name));
    EACH (arg, type->args)
        refuse_shared_types(builtin, arg);
}

/* Several constants can share one builtin or Erlang function, whose type then covers them all. */
static void share_type(Linker *linker, Def *def, const Def *other) {
    enum { DEEPEST = 300 };
    if (!other->type)
        return;
    if (def->builtin) {
        refuse_shared_types(def, other->type);
        PUSH(linker->program->builtin_uses, (BuiltinUse){def->name, other->at, other->type, def});
    }
    if (def->type && !def->builtin && !cross_alike(def->type, other->type, DEEPEST))
        diag_error(other->at,
                   "two constants whose types differ in arity, effects, functions or `unit` have "
                   "the directive %s; spell one otherwise, with its arity as in `lists:seq/2` or "
                   "as a template, or use coq2beam",
                   diag_quote(other->name));
    def->type = def->type ? type_common(def->type, other->type) : other->type;
}

/* Proofs can have a directive too, and may well share it. */
static bool both_erased(const Def *a, const Def *b) {
    return a->body->kind == EXPR_ERASED && b->body->kind == EXPR_ERASED;
}

static void declare_def(Linker *linker, Def *def) {
    Spelling *spelling = SIDE_AT(linker->spellings, def);
    def->builtin = def->unit == linker->prelude;
    *spelling = def->builtin ? (Spelling){TEXT_NAME, def->name} : spelling_of_def(def);
    if (def->type)
        def->type = link_type(linker, def->unit, def->type);
    Def *first = SIDE_FIND(linker->defs.by_key, namespace_key(def->unit, def->name))->items->def;
    if (spelling->kind == TEXT_NAME && first != def && !both_erased(first, def))
        diag_error(def->at,
                   "%s is already defined at %s; pass each dump once, and give no two constants "
                   "one directive for another language",
                   diag_quote(def->name), diag_place(first->at));
    def->name = spelling->text;
    if (spelling->kind == TEXT_NAME && !def->builtin && first == def)
        PUSH(linker->exportable, def);
}

Def *link_reach(Linker *linker, Def *def) {
    if (table_count(&linker->reached, def) == 1)
        PUSH(linker->program->defs, def);
    return def;
}

/* The dump does not tell which of the constants with this text is meant. That must not matter. */
static void add_namesake(Linker *linker, Def *first, const Def *other) {
    TextKind kind = SIDE_FIND(linker->spellings, first)->kind;
    if (first->builtin || kind == TEXT_FOREIGN ||
        (kind == TEXT_LITERAL && SIDE_FIND(linker->spellings, other)->kind == kind))
        share_type(linker, first, other);
    else if (kind != TEXT_AXIOM && !both_erased(first, other))
        diag_error(other->at,
                   "%s is already defined at %s, so one of the two is a directive for another "
                   "language; remove it, or use coq2beam",
                   diag_quote(other->name), diag_place(first->at));
}

Def *link_global(Linker *linker, const Unit *unit, Name name) {
    Entries found = namespace_find(&linker->defs, unit, name);
    Def *def = found.count ? found.items->def : NULL;
    if (!def || (!def->builtin && (unit == linker->prelude || *name == '%')))
        return NULL;
    for (size_t i = 1; i < found.count; i++)
        if (table_count(&linker->chosen,
                        name_format("%p %p", (void *)def, (void *)found.items[i].def)) == 1)
            add_namesake(linker, def, found.items[i].def);
    Spelling spelling = *SIDE_FIND(linker->spellings, def);
    if (spelling.kind == TEXT_COPY) {
        found = namespace_find(&linker->defs, unit, spelling.text);
        if (found.count != 1)
            link_refuse_directive(def);
        def = found.items->def;
    }
    if (spelling.kind >= TEXT_OTHER || *name == '(')
        table_count(&linker->by_name, def);
    return link_reach(linker, def);
}

void link_refuse_directive(const Def *def) {
    diag_error(
        def->at,
        "%s is an Extract Constant directive for another language, and Coq's own definition is not "
        "in the dump; load ExtrErlang in its place, give a `module:function`, or use coq2beam",
        diag_quote(def->name));
}

static void resolve_axiom(Linker *linker, Def *def, TextKind kind) {
    Name primitive = primitive_builtin_name(linker, def->unit, def->name);
    Def *builtin = primitive ? link_global(linker, def->unit, primitive) : NULL;
    if (builtin) {
        share_type(linker, builtin, def);
        def->body = expr_global(builtin);
        return;
    }
    const char *advice =
        "give it one with `Extract Constant`, or load ExtrErlang if it is a primitive";
    if (kind != TEXT_NAME)
        advice = "its directive is for another language, so add one for Erlang";
    else if (def->unit->per_file && strchr(def->name, '.'))
        advice = "it needs an `Extract Constant` outside any sealed module, since Coq forgets "
                 "those inside";
    else if (def->unit->per_file)
        advice = "give it one with `Extract Constant`";
    diag_warning(def->at, "the axiom %s has no implementation and raises an error when reached; %s",
                 diag_quote(def->name), advice);
    Types parameters = {0};
    if (def->type)
        type_uncurry(def->type, &parameters);
    def->body = expr_lambda(vars_new("_", parameters.count), expr_fail(FAIL_AXIOM, def->name));
}

static void resolve_def(Linker *linker, Def *def) {
    TextKind kind = SIDE_FIND(linker->spellings, def)->kind;
    if (kind == TEXT_FOREIGN || kind == TEXT_LITERAL) {
        def->foreign = kind == TEXT_FOREIGN ? directive_foreign(def->name, def->at)
                                            : directive_literal(def->name);
        def->body = expr_fail(FAIL_UNUSED, NULL); /* until `boundary` builds the call */
    } else if (kind == TEXT_AXIOM) {
        def->type = NULL;
        resolve_axiom(linker, def, kind);
    } else if (kind == TEXT_OTHER && expr_is_failure(def->body, FAIL_AXIOM)) {
        link_refuse_directive(def);
    } else if (expr_is_failure(def->body, FAIL_AXIOM)) {
        resolve_axiom(linker, def, kind);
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
    Linker *linker = link_open(units);
    Program *program = linker->program;
    program->linker = linker;
    program->wants_native = options->native;
    program->style = options->style;
    link_declare_types(linker);
    EACH (unit, linker->units)
        EACH (def, unit->defs)
            declare_def(linker, def);
    link_choose_exports(linker, options->exports);
    EACH (export, program->exports)
        link_reach(linker, export.def);
    EACH (def, linker->prelude->defs)
        if (starts_with(def->name, "%border.") &&
            (program_builtin(program, "%machine")->mentioned ||
             !starts_with(def->name, "%border.machine.")))
            PUSH(program->helpers, link_reach(linker, def));
    EACH (def, program->defs)
        resolve_def(linker, def);
    link_inline_choices(linker);
    EACH (export, program->exports)
        program->exports.items[export_index].arity = written_arity(export.def, program->defs.count);
    link_finish_types(linker, options->annotations);
    program_order(program);
    return program;
}

Def *link_builtin(Program *program, const char *name) {
    size_t resolved = program->defs.count;
    Def *def = link_global(program->linker, program->linker->prelude, name_of(name));
    while (resolved < program->defs.count)
        resolve_def(program->linker, program->defs.items[resolved++]);
    return def;
}
