/* Rewrites each definition for the forms of its numbers. An export takes and gives plain numbers,
 * but the code that calls it may have hybrid ones, and then gets a variant of its own.
 *
 * Code whose coinductive values Erlang never sees gets a variant too, since its cells may then not
 * have to remember their values. A constant that takes work gets none, so it is computed once. */
#include "miniml/analyse/place.h"
#include "miniml/elaborate/integers/integers.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/walk.h"
#include "miniml/types/copies.h"

/* A recursive group that would have more gets one set of forms for all its callers. One that is
 * small, in the unit of expr_size, may have twice as many, and one half that size thrice. */
enum { MOST_VARIANTS = 4, SMALL = 60 };

/* Of a recursive group. */
typedef struct {
    Table freed; /* the places that are hybrid here, though they are plain for some other caller */
    SIDE_TABLE(Def, Def *) members;
} Variant;

typedef struct {
    Def *model, *def;
    Variant *variant;
    Expr *body;
} Job;

typedef struct {
    Integers *in;
    Table *shared;
    size_t most_variants;
    bool overflowed;
    Survey survey;
    Table variants, counts;
    SIDE_TABLE(char, size_t) sizes;
    VECTOR(Job) jobs;
    Job job;
    SIDE_TABLE(Expr, Expr *) models; /* of the nodes that are being rewritten */
} Pass;

static bool crosses(Place *place) {
    return place_resolve(place)->marks & (FLOW_ESCAPES | FLOW_FOREIGN);
}

static bool is_plain(Pass *p, Place *place) {
    return crosses(place) && !table_get(&p->job.variant->freed, place_resolve(place));
}

/* The variant in which nothing is freed takes the place of the definition. */
static Def *member(Pass *p, Variant *variant, Def *model) {
    Def **def = SIDE_AT(variant->members, model);
    if (!*def) {
        *def = variant->freed.count ? arena_copy(model, sizeof *model) : model;
        PUSH(p->jobs, (Job){model, *def, variant, NULL});
    }
    return *def;
}

static Name group_of(const Def *def) { return name_format("%u", def->component); }

static Def *variant_for(Pass *p, Def *callee, Copies copies) {
    Text key = {0};
    Table freed = {0};
    Name group = group_of(callee);
    text_add(&key, group);
    EACH (copy, copies) {
        Place *generic = place_resolve(copy.generic);
        bool matters = holds_numbers(&p->survey, generic) || (generic->marks & FLOW_CELL);
        if (matters && crosses(generic) && !is_plain(p, copy.instance)) {
            table_put(&freed, generic, generic);
            text_format(&key, " %p", (void *)generic);
        }
    }
    Variant *variant = table_get(&p->variants, name_of(key.data));
    size_t size = *SIDE_AT(p->sizes, group);
    if (!variant && freed.count &&
        (def_takes_work(callee) ||
         table_count(&p->counts, group) * size > p->most_variants * (size + SMALL))) {
        table_put(p->shared, callee, callee);
        p->overflowed = true;
        return variant_for(p, callee, (Copies){0});
    }
    if (!variant)
        table_put(&p->variants, name_of(key.data), variant = NEW(Variant, .freed = freed));
    return member(p, variant, callee);
}

static Use use_of(Pass *p, const Expr *global) {
    return *SIDE_FIND(p->survey.uses, *SIDE_FIND(p->models, global));
}

static Def *own_code(Pass *p, const Expr *global) {
    Def *callee = global->global;
    return !SIDE_FIND(p->in->bodies, callee) ? callee
           : callee->component == p->job.model->component
               ? member(p, p->job.variant, callee)
               : variant_for(p, callee, use_of(p, global).copies);
}

static Call call_of(Pass *p, Arithmetic *a, const Expr *global, Exprs args) {
    Call call = {a, 0, is_costly(p->in, a, args), NULL};
    Use use = use_of(p, global);
    size_t count = a->operands.count;
    for (size_t i = 0; i <= count; i++)
        if ((i < count ? a->operands.items[i] : a->result).type &&
            is_plain(p, operand_place(a, use, i)))
            call.plain |= 1U << i;
    /* The two results of arithmetic that is not opaque may differ in form. */
    if (a->pair && is_plain(p, operand_place(a, use, count + 1)) != call.plain >> count)
        return (Call){.own = own_code(p, global)};
    call.own = needs_own_code(call) ? own_code(p, global) : NULL;
    return call;
}

/* The numerals that are better left plain, since all else is: a bit for each. */
static unsigned plain_numerals(Pass *p, Call call, Exprs args) {
    const Arithmetic *a = call.arithmetic;
    unsigned numerals = 0, operands = (1U << a->operands.count) - 1;
    EACH (arg, args)
        if (arg_index < a->operands.count && is_numeral(p->in, arg))
            numerals |= 1U << arg_index;
    bool is_rest_plain =
        (call.plain & operands) && ((call.plain | numerals) & operands) == operands;
    return a->is_opaque && !call.costly && is_rest_plain && (a->answer || call.plain > operands)
               ? numerals
               : 0;
}

static Expr *rewrite(Expr *e, void *context);

static Expr *rewrite_call(Pass *p, Expr *e, Expr *global, Exprs args) {
    Arithmetic *a = arithmetic_of(p->in, global->global);
    Call call = a && global->global->component != p->job.model->component
                    ? call_of(p, a, global, args)
                    : (Call){.own = own_code(p, global)};
    unsigned numerals = call.arithmetic ? plain_numerals(p, call, args) : 0;
    call.plain |= numerals;
    global->global = call.arithmetic ? arithmetic_function(p->in, call) : call.own;
    EACH (arg, args)
        if (!numerals || arg_index >= a->operands.count || !(numerals >> arg_index & 1))
            args.items[arg_index] = rewrite(arg, p);
    return e;
}

/* The type of the numbers that are built or matched there, if they are hybrid. */
static NumberType *hybrid_type(Pass *p, Constructor **site) {
    NumberType *type = number_type_of(p->in, *site);
    return type && !is_plain(p, table_get(&p->survey.sites, site)) ? type : NULL;
}

static Expr *rewrite(Expr *e, void *context) {
    Pass *p = context;
    if (is_marker(e))
        return rewrite(e->args.items[0], p);
    if (e->kind == EXPR_GLOBAL)
        return rewrite_call(p, e, e, (Exprs){0});
    if (expr_called_global(e))
        return rewrite_call(p, e, e->callee, e->args);
    Expr **model = SIDE_FIND(p->models, e);
    NumberType *type = !model
                           ? NULL
                           : hybrid_type(p, e->kind == EXPR_CONSTRUCT
                                                ? &(*model)->constructor
                                                : &(*model)->match.branches.items[0]->constructor);
    if (type && is_numeral(p->in, e))
        return hybrid_numeral(p->in, e);
    expr_map_children(e, rewrite, p);
    if (type && e->kind == EXPR_CONSTRUCT)
        return hybrid_construction(p->in, e);
    if (type)
        e->match.subject = call_hybrid_for(p->in, type, "expose", EXPRS(e->match.subject));
    return e;
}

static void list_nodes(Expr *e, void *nodes) {
    if (e->kind == EXPR_GLOBAL || e->kind == EXPR_CONSTRUCT || e->kind == EXPR_MATCH)
        PUSH(*(Exprs *)nodes, e);
    expr_visit_children(e, list_nodes, nodes);
}

static Expr *copy_model(Pass *p, Expr *model) {
    Expr *copy = expr_clone(model);
    Exprs models = {0}, nodes = {0};
    list_nodes(model, &models);
    list_nodes(copy, &nodes);
    EACH (node, nodes)
        *SIDE_AT(p->models, node) = models.items[node_index];
    return copy;
}

/* Returns false, with more definitions in `shared`, if some had too many variants. */
static bool make_variants(Integers *in, Table *shared, size_t most_variants) {
    program_order(in->program);
    Pass p = {.in = in,
              .shared = shared,
              .most_variants = most_variants,
              .survey = survey_model(in, *shared)};
    EACH (def, in->program->defs)
        *SIDE_AT(p.sizes, group_of(def)) += 1 + expr_size(def->body, SIZE_MAX);
    EACH (export, in->program->exports)
        variant_for(&p, export.def, (Copies){0});
    EACH (job, p.jobs) {
        p.job = job;
        Expr *body = rewrite(copy_model(&p, job.model->body), &p);
        p.jobs.items[job_index].body = body;
    }
    EACH (job, p.jobs)
        job.def->body = p.overflowed ? job.def->body : job.body;
    return !p.overflowed;
}

void use_integers(Program *program) {
    Integers in = {.program = program, .recogniser = recogniser_new(program, known_operations())};
    find_number_types(&in);
    bool has_cells = false;
    EACH (export, program->exports)
        has_cells |= export.def->holds_cells;
    if (!in.all_types.count && !(has_cells && program->exports.count > 1))
        return;
    Table shared = constants_from_erlang(program);
    find_arithmetic(&in);
    build_model(&in);
    /* Constants alone may fail the first try, so the second has the same budget. */
    for (size_t most = MOST_VARIANTS, tries = 0; !make_variants(&in, &shared, most);)
        most >>= tries++ > 0;
    restore_fields(&in);
    program_order(program);
    add_restarts(&in);
    use_original_constructors(program);
}
