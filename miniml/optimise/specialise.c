/* Specialisation on call patterns. Where a function is given something known that it calls or takes
 * apart, the call goes to a copy that has this built in and takes only the unknown parts:
 *
 *     map (add k) l   becomes   map.1 k l,   with   map.1 k l = (body of map) (add k) l
 *
 * Simplifying the copy exposes its recursive call, whose pattern is the same, and that ties the
 * knot. A lambda is first made a definition, so that all function patterns are partial
 * applications. Patterns are also dictionaries, records that a loop rebuilds, and arguments beyond
 * the arity. */
#include "miniml/ir/walk.h"
#include "miniml/link/coq_names.h"
#include "miniml/optimise/inspection.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/variants.h"

enum {
    MOST_ROUNDS = 5,
    DEEPEST_CHAIN = 2,
    MOST_HOLES = 32,
    DEEPEST_DICTIONARY = 3,
    LARGEST_LIFTED = 2000
};

typedef struct {
    Variants *variants;
    Def *def;
    bool changed;
    size_t depth;
} Specialiser;

/* The known part of a call's arguments. */
typedef struct {
    Text key;
    Vars holes;
    Exprs fillers; /* what the call has in the holes */
    bool is_trivial;
} Pattern;

static void specialise_def(Variants *variants, Def *def);
static Expr *specialise_call(Specialiser *s, Expr *call);

/* A let-bound variable notes its let, and has its value as `value`. */
static Expr *value_of(Expr *atom) {
    return atom->kind == EXPR_VAR && atom->var->value ? atom->var->value : atom;
}

static bool holds_function(Expr *value, size_t depth) {
    if (value->kind == EXPR_GLOBAL && !def_arity(value->global))
        return summary_of(value->global)->returns_constructor && !value->global->effectful &&
               expr_globals(value->global->body).count;
    if (value->kind == EXPR_CONSTRUCT && !value->literal_size && depth < DEEPEST_DICTIONARY)
        EACH (arg, value->args)
            if (holds_function(value_of(arg), depth + 1))
                return true;
    return is_function_value(value) &&
           !(value->kind == EXPR_LAMBDA && expr_size(value, LARGEST_LIFTED) > LARGEST_LIFTED);
}

/* Equal lambdas get one definition, and so one set of specialised copies. */
static Def *define_lambda(Specialiser *s, Name name, Expr *lambda) {
    size_t size = expr_size(lambda, SIZE_MAX);
    for (size_t attempt = 0; attempt < 64; attempt++) {
        Name key = name_format("lambda %u %zu %zu", lambda->lambda.params.count, size, attempt);
        Def *twin = table_get(&s->variants->by_key, key);
        if (twin && expr_equal(twin->body, lambda))
            return twin->note;
        if (!twin) {
            table_put(&s->variants->by_key, key, twin = NEW(Def, .body = expr_clone(lambda)));
            name = name_within(summary_of(s->def)->origin->name, name);
            return twin->note = define_derived(s->variants->program, s->def, name, lambda);
        }
    }
    return define_derived(s->variants->program, s->def, name, lambda);
}

static void lift_lambda(Specialiser *s, Var *var) {
    Expr *let = var->note;
    Vars free_vars = expr_free_vars(var->value);
    var->value->lambda.exact = false;
    Def *def = define_lambda(s, var->name, expr_close(expr_clone(var->value), free_vars));
    let->let.value = var->value = expr_apply(expr_global(def), exprs_of_vars(free_vars));
    if (!summary_of(def)->tidied_at) {
        def->recursive = summary_of(def)->loop_breaker = false;
        def->uses = 1;
        tidy(s->variants->program, def);
        find_inspected(def);
    }
    s->changed = true;
}

static Expr *hole(Pattern *p, Expr *filler, Name name) {
    text_add(&p->key, " _");
    PUSH(p->holes, var_new(filler && filler->kind == EXPR_VAR ? filler->var->name : name));
    if (filler)
        PUSH(p->fillers, filler);
    return expr_var(LAST(p->holes));
}

static Exprs holes(Pattern *p, Exprs fillers) {
    Exprs parts = {0};
    EACH (filler, fillers)
        PUSH(parts, hole(p, filler, name_of("arg")));
    return parts;
}

static Expr *function_pattern(Specialiser *s, Pattern *p, Expr *atom, size_t depth);

static Expr *constructor_pattern(Specialiser *s, Pattern *p, Expr *value, bool with_functions,
                                 size_t depth) {
    Exprs parts = {0};
    text_format(&p->key, " (%p", (void *)value->constructor);
    EACH (arg, value->args)
        PUSH(parts, with_functions ? function_pattern(s, p, arg, depth + 1)
                                   : hole(p, arg, name_of("field")));
    text_add_char(&p->key, ')');
    p->is_trivial = false;
    return expr_construct(value->constructor, parts);
}

static Expr *function_pattern(Specialiser *s, Pattern *p, Expr *atom, size_t depth) {
    if (!holds_function(value_of(atom), depth) ||
        (value_of(atom)->kind == EXPR_LAMBDA && value_of(atom)->lambda.exact))
        return hole(p, atom, name_of("arg"));
    if (value_of(atom)->kind == EXPR_LAMBDA)
        lift_lambda(s, atom->var);
    if (value_of(atom)->kind == EXPR_APPLY)
        ((Expr *)atom->var->note)->let.value = atom->var->value =
            specialise_call(s, atom->var->value);
    Expr *value = value_of(atom);
    if (value->kind == EXPR_CONSTRUCT)
        return constructor_pattern(s, p, value, true, depth);
    Def *def = value->kind == EXPR_GLOBAL ? value->global : value->callee->global;
    text_format(&p->key, " (%p", (void *)def);
    Exprs parts = value->kind == EXPR_GLOBAL ? (Exprs){0} : holes(p, value->args);
    text_add_char(&p->key, ')');
    p->is_trivial = false;
    return expr_apply(expr_global(def), parts);
}

static bool is_record(const Expr *value) {
    TypeDecl *type = value->kind == EXPR_CONSTRUCT ? value->constructor->type : NULL;
    return type && type->constructors.count == 1 && value->args.count &&
           value->args.count <= MOST_HOLES / 2;
}

static Expr *argument_pattern(Specialiser *s, Pattern *p, Def *callee, size_t position, Expr *arg) {
    Summary *summary = summary_of(callee);
    uint64_t bit = parameter_bit(position);
    Name name = position < def_arity(callee) ? callee->body->lambda.params.items[position]->name
                                             : name_of("arg");
    if (arg && (summary->inspected & bit) && holds_function(value_of(arg), 0))
        return function_pattern(s, p, arg, 0);
    if (arg && (summary->unpacked & bit) && is_record(value_of(arg)))
        return constructor_pattern(s, p, value_of(arg), false, 0);
    Expr *part = hole(p, arg, name);
    part->var->name = name;
    return part;
}

static Expr *specialise_call(Specialiser *s, Expr *call) {
    Def *callee = expr_called_global(call);
    if (!callee || summary_of(callee)->busy)
        return call;
    size_t arity = def_arity(callee);
    size_t count =
        call->args.count > arity && summary_of(callee)->returns_function ? call->args.count : arity;
    if (count == arity && !summary_of(callee)->inspected && !summary_of(callee)->unpacked)
        return call;
    Pattern p = {.is_trivial = count == arity};
    Exprs parts = {0};
    bool runs = callee->effectful || (count > arity && call->runs);
    text_format(&p.key, "%p %d", (void *)callee, count > arity && call->runs);
    for (size_t i = 0; i < count; i++)
        PUSH(parts,
             argument_pattern(s, &p, callee, i, i < call->args.count ? call->args.items[i] : NULL));
    if (p.is_trivial || p.holes.count > MOST_HOLES)
        return call;
    if (!p.holes.count)
        hole(&p, expr_erased(), name_of("_"));
    Def *variant = table_get(&s->variants->by_key, name_of(p.key.data));
    if (!variant && !variants_allow(s->variants, s->def, callee, summary_of(callee)->size))
        return call;
    if (!variant) {
        Expr *body = expr_lambda(p.holes, expr_call(expr_clone(callee->body), parts, runs));
        Def *origin = summary_of(callee)->origin;
        Name name = origin->builtin ? name_within(s->def->name, coq_last_component(origin->name))
                                    : origin->name;
        variant = variants_add(s->variants, name_of(p.key.data), s->def, callee, name, body);
        specialise_def(s->variants, variant);
    }
    s->changed = true;
    Exprs surplus =
        call->args.count > count ? SLICE(call->args, count, call->args.count) : (Exprs){0};
    call = expr_call(expr_global(variant), exprs_join(p.fillers, surplus), call->runs);
    if (s->depth == DEEPEST_CHAIN)
        return call;
    s->depth++;
    call = specialise_call(s, call); /* with its functions known, it may want records unpacked */
    s->depth--;
    return call;
}

static void forget_value(Var *var, void *unused) {
    (void)unused;
    var->value = NULL;
}

static Expr *specialise(Expr *e, void *context) {
    expr_visit_binders(e, forget_value, NULL);
    /* Inlining may yet complete a partial application, so it waits until it is passed on. */
    if (expr_called_global(e) && is_function_value(e) && !e->callee->global->recursive)
        return e;
    if (e->kind != EXPR_LET)
        return specialise_call(context, expr_map_children(e, specialise, context));
    e->let.value = specialise(e->let.value, context);
    e->let.var->value = e->let.value;
    e->let.var->note = e;
    e->let.body = specialise(e->let.body, context);
    return e;
}

static void specialise_def(Variants *variants, Def *def) {
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        Specialiser s = {.variants = variants, .def = def};
        find_inspected(def);
        def->body = specialise(def->body, &s);
        if (s.changed)
            tidy(variants->program, def);
        if (raise_arity_of(def))
            tidy(variants->program, def);
        else if (!s.changed)
            return;
        note_change(def);
    }
    find_inspected(def);
}

void specialise_calls(Program *program) {
    Defs defs = program->defs;
    for (int pass = 0; pass < 2; pass++) /* once more, for what mutual recursion passes around */
        EACH (def, defs)
            if (!pass || def->recursive)
                find_inspected(def);
    EACH (def, defs)
        specialise_def(variants_of(program), def);
    tidy_changes(program);
}
