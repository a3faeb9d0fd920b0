/* Specialisation on call patterns. Where a function is given something known that it calls or takes
 * apart, the call goes to a copy that has this built in and takes only the unknown parts:
 *
 *     map (add k) l   becomes   map.1 k l,   with   map.1 k l = (body of map) (add k) l
 *
 * Simplifying the copy exposes its recursive call, whose pattern is the same, and that ties the
 * knot. A lambda is first made a definition, so that all function patterns are partial
 * applications. Patterns are also dictionaries, records that a loop rebuilds, and arguments beyond
 * the arity. A closure that a recursion keeps wrapping anew is no pattern, or there would be no end
 * to the copies. */
#include "miniml/ir/walk.h"
#include "miniml/link/coq_names.h"
#include "miniml/optimise/arity.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/simplify/variants.h"

enum { MOST_ROUNDS = 5, DEEPEST_DICTIONARY = 3, LARGEST_LIFTED = 2000 };

typedef struct {
    Expr *source;       /* the let or the match that binds it */
    bool inspected;     /* it is called, or holds something that is */
    uint32_t passed_on; /* how often it goes to be unpacked, or to its own place */
} Local;

typedef struct {
    Variants *variants;
    Def *def;
    SIDE_TABLE(Var, Local) locals;
    Table specialised; /* the lets of partial applications that have had their turn */
    uint64_t rebuilt;  /* the parameters for which a recursive call gets a new record */
    bool changed;
} Specialiser;

/* The known part of a call's arguments. */
typedef struct {
    Text key;
    Vars holes;
    Exprs fillers;                /* what the call has in the holes */
    SIDE_TABLE(Var, size_t) held; /* the hole of each variable that a function holds, from 1 */
    bool is_trivial;
} Pattern;

static void specialise_def(Variants *variants, Def *def);
static Expr *specialise_call(Specialiser *s, Expr *call);

static Expr *source_of(const Specialiser *s, const Expr *atom, ExprKind kind) {
    Local *local = atom->kind == EXPR_VAR ? SIDE_FIND(s->locals, atom->var) : NULL;
    return local && local->source && local->source->kind == kind ? local->source : NULL;
}

static Expr *value_of(const Specialiser *s, Expr *atom) {
    Expr *let = source_of(s, atom, EXPR_LET);
    return let ? let->let.value : atom;
}

/* Whatever an inspected value was made of, or taken from, is inspected too. */
static void inspect(Specialiser *s, Expr *atom) {
    if (atom->kind != EXPR_VAR || SIDE_AT(s->locals, atom->var)->inspected)
        return;
    SIDE_AT(s->locals, atom->var)->inspected = true;
    Expr *value = value_of(s, atom), *match = source_of(s, atom, EXPR_MATCH);
    if (match)
        inspect(s, match->match.subject);
    if (value->kind == EXPR_CONSTRUCT)
        EACH (arg, value->args)
            inspect(s, arg);
}

/* Whether the callee is in a cycle with the definition: it is that, or its copying led there. */
static bool is_in_progress(const Specialiser *s, const Def *callee) {
    for (Def *def = s->def; def; def = summary_of(def)->parent)
        if (def == callee)
            return def == s->def || summary_of(def)->origin != def;
    return false;
}

static void survey_call(Specialiser *s, Expr *call, Def *callee) {
    bool cycle =
        is_in_progress(s, callee) || (callee->component && callee->component == s->def->component);
    EACH (arg, call->args) {
        uint64_t bit = parameter_bit(arg_index);
        Expr *value = value_of(s, arg);
        if (arg->kind != EXPR_VAR)
            continue;
        if (summary_of(callee)->inspected & bit)
            inspect(s, arg);
        if (cycle && is_function_value(value))
            summary_of(callee)->growing |= bit;
        if (callee == s->def && value->kind == EXPR_CONSTRUCT)
            s->rebuilt |= bit;
        if (callee == s->def ? arg_index < def_arity(callee) &&
                                   callee->body->lambda.params.items[arg_index] == arg->var
                             : summary_of(callee)->unpacked & bit)
            SIDE_AT(s->locals, arg->var)->passed_on++;
    }
}

static void survey(Expr *e, void *context) {
    Specialiser *s = context;
    if (e->kind == EXPR_LET)
        SIDE_AT(s->locals, e->let.var)->source = e;
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            EACH (field, branch->fields)
                if (field->usage.count)
                    SIDE_AT(s->locals, field)->source = e;
    if (e->kind == EXPR_APPLY)
        inspect(s, e->callee);
    if (expr_called_global(e))
        survey_call(s, e, e->callee->global);
    expr_visit_children(e, survey, s);
}

/* Adds to the summary the parameters on which specialising can pay. What was found before stays, so
 * that callers find the copy to which the recursion has been moved. */
static Specialiser surveyed(Variants *variants, Def *def) {
    Specialiser s = {.variants = variants, .def = def};
    Vars params = def_arity(def) ? def->body->lambda.params : (Vars){0};
    survey(def->body, &s);
    EACH (param, params) {
        Local local = *SIDE_AT(s.locals, param);
        uint64_t bit = parameter_bit(param_index);
        summary_of(def)->inspected |= local.inspected ? bit : 0;
        /* Unpacking must not make the function build again what it was given. */
        if (param->usage.matches &&
            ((s.rebuilt & bit) || param->usage.count == param->usage.matches + local.passed_on))
            summary_of(def)->unpacked |= bit;
    }
    return s;
}

static bool holds_function(const Specialiser *s, Expr *value, size_t depth) {
    if (value->kind == EXPR_GLOBAL && !def_arity(value->global))
        return summary_of(value->global)->returns_constructor && !value->global->effectful &&
               expr_globals(value->global->body).count;
    if (value->kind == EXPR_CONSTRUCT && !value->literal_size && depth < DEEPEST_DICTIONARY)
        EACH (arg, value->args)
            if (holds_function(s, value_of(s, arg), depth + 1))
                return true;
    return is_function_value(value) &&
           !(value->kind == EXPR_LAMBDA && expr_size(value, LARGEST_LIFTED) > LARGEST_LIFTED);
}

typedef struct {
    Expr *lambda;
    Def *def;
} Lifted;

/* Equal lambdas get one definition, and so one set of specialised copies. */
static Def *define_lambda(Specialiser *s, Name name, Expr *lambda) {
    size_t size = expr_size(lambda, SIZE_MAX);
    for (size_t attempt = 0; attempt < 64; attempt++) {
        Name key = name_format("lambda %u %zu %zu", lambda->lambda.params.count, size, attempt);
        Lifted *twin = table_get(&s->variants->by_key, key);
        if (twin && expr_equal(twin->lambda, lambda))
            return twin->def;
        if (!twin) {
            table_put(&s->variants->by_key, key, twin = NEW(Lifted, .lambda = expr_clone(lambda)));
            name = name_within(summary_of(s->def)->origin->name, name);
            return twin->def = define_derived(s->variants->program, s->def, name, lambda);
        }
    }
    return define_derived(s->variants->program, s->def, name, lambda);
}

static void lift_lambda(Specialiser *s, Expr *let) {
    Expr *lambda = let->let.value;
    Vars free_vars = expr_free_vars(lambda);
    Def *def = define_lambda(s, let->let.var->name, expr_close(expr_clone(lambda), free_vars));
    let->let.value = expr_apply(expr_global(def), exprs_of_vars(free_vars));
    if (!summary_of(def)->simplified_at) {
        def->recursive = summary_of(def)->loop_breaker = false;
        def->uses = 1;
        simplify_definition(s->variants->program, def);
        surveyed(s->variants, def);
    }
    s->changed = true;
}

static Expr *hole(Pattern *p, Expr *filler, Name name) {
    text_add(&p->key, " _");
    PUSH(p->holes,
         filler && filler->kind == EXPR_VAR ? var_copy(filler->var) : vars_new(name, 1).items[0]);
    if (filler)
        PUSH(p->fillers, filler);
    return expr_var(LAST(p->holes));
}

/* For what a function holds. Functions that are composed often hold the same variable. */
static Exprs holes(Pattern *p, Exprs fillers) {
    Exprs parts = {0};
    EACH (filler, fillers) {
        Expr *part;
        size_t *earlier = filler->kind == EXPR_VAR ? SIDE_AT(p->held, filler->var) : NULL;
        if (filler->kind == EXPR_CONSTRUCT && !filler->args.count) { /* a flag, in effect */
            text_format(&p->key, " %p", (void *)filler->constructor);
            part = filler;
        } else if (earlier && *earlier) {
            text_format(&p->key, " =%zu", *earlier);
            part = expr_var(p->holes.items[*earlier - 1]);
        } else {
            part = hole(p, filler, name_of("arg"));
            if (earlier)
                *earlier = p->holes.count;
        }
        PUSH(parts, part);
    }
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
    Expr *value = value_of(s, atom), *let = source_of(s, atom, EXPR_LET);
    if (!holds_function(s, value, depth) || (value->kind == EXPR_LAMBDA && value->lambda.exact))
        return hole(p, atom, name_of("arg"));
    if (value->kind == EXPR_LAMBDA)
        lift_lambda(s, let);
    if (let && let->let.value->kind == EXPR_APPLY && table_count(&s->specialised, let) == 1)
        let->let.value = specialise_call(s, let->let.value);
    value = value_of(s, atom);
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
           value->args.count <= MOST_VARIANT_PARAMETERS / 2;
}

static Expr *argument_pattern(Specialiser *s, Pattern *p, Def *callee, size_t position, Expr *arg) {
    Summary *summary = summary_of(callee);
    uint64_t bit = parameter_bit(position);
    Name name = position < def_arity(callee) ? callee->body->lambda.params.items[position]->name
                                             : name_of("arg");
    if (arg && (summary->inspected & ~summary->growing & bit) &&
        holds_function(s, value_of(s, arg), 0))
        return function_pattern(s, p, arg, 0);
    if (arg && (summary->unpacked & bit) && is_record(value_of(s, arg)))
        return constructor_pattern(s, p, value_of(s, arg), false, 0);
    Expr *part = hole(p, arg, name);
    part->var->name = name;
    part->var->is_temporary =
        position >= def_arity(callee) || callee->body->lambda.params.items[position]->is_temporary;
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
    if (p.is_trivial || p.holes.count > MOST_VARIANT_PARAMETERS)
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
        size_t charged = summary_of(variant)->size;
        specialise_def(s->variants, variant);
        variants_charge(s->variants, larger(summary_of(variant)->size, charged) - charged);
    }
    s->changed = true;
    Exprs surplus =
        call->args.count > count ? SLICE(call->args, count, call->args.count) : (Exprs){0};
    return expr_call(expr_global(variant), exprs_join(p.fillers, surplus), call->runs);
}

static Expr *specialise(Expr *e, void *context) {
    /* Inlining may yet complete a partial application, so it waits until it is passed on. */
    if (expr_called_global(e) && is_function_value(e) && !e->callee->global->recursive)
        return e;
    return specialise_call(context, expr_map_children(e, specialise, context));
}

static void specialise_def(Variants *variants, Def *def) {
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        Specialiser s = surveyed(variants, def);
        def->body = specialise(def->body, &s);
        if (s.changed)
            simplify_definition(variants->program, def);
        if (raise_arities((Defs){&def, 1, 0}))
            simplify_definition(variants->program, def);
        else if (!s.changed)
            return;
        note_change(def);
    }
    surveyed(variants, def);
}

void specialise_calls(Program *program) {
    Components components = program_components(program);
    note_staged_uses(program);
    EACH (component, components) {
        raise_arities(component);
        EACH (def, component)
            raise_local_arities(def);
    }
    simplify_changes(program);
    Defs defs = program->defs;
    for (int pass = 0; pass < 2; pass++) /* once more, for what mutual recursion passes around */
        EACH (def, defs)
            if (!pass || def->recursive)
                surveyed(variants_of(program), def);
    EACH (def, defs)
        specialise_def(variants_of(program), def);
    simplify_changes(program);
}
