/* Runs flow analysis on the model, and finds out which sorts of value each place holds. */
#include "miniml/analyse/place.h"
#include "miniml/elaborate/integers/integers.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

/* The bits for a place, after one for each Sort. */
enum {
    HOLDS_OTHER = 1 << (SORT_BIG_Z + 1),
    HOLDS_NUMBER = HOLDS_OTHER - 1,
    IS_COMPUTED = HOLDS_OTHER << 1,
    IS_COMPUTED_IN_LOOP = HOLDS_OTHER << 2,
    IS_STORED = HOLDS_OTHER << 3, /* in a constant that takes work */
};

Place *operand_place(const Arithmetic *a, Use use, size_t position) {
    Place *place = place_result(use.place, smaller(position, a->operands.count));
    if (position < a->operands.count)
        return place_part(place, &function_label, 2, PARAMETER);
    return a->pair ? place_part(place, a->pair, 2, position - a->operands.count) : place;
}

static unsigned bits_at(Sorts *sorts, Place *place) {
    unsigned *bits = SIDE_FIND(*sorts, place_resolve(place));
    return bits ? *bits : 0;
}

static void add_bits(Sorts *sorts, Place *place, unsigned bits) {
    if (bits)
        *SIDE_AT(*sorts, place_resolve(place)) |= bits;
}

/* Functions, Erlang's own containers and the like have parts, but no sites. */
static unsigned bits_with_parts(Survey *s, Sorts *sorts, Place *place) {
    unsigned bits = bits_at(sorts, place);
    EACH (head, place_resolve(place)->heads)
        bits |= table_get(&s->number_labels, head.label) ? 0 : HOLDS_OTHER;
    return bits;
}

typedef struct {
    Survey *survey;
    Def *def;
    bool in_loop;
} Scan;

static void scan(Expr *e, void *context) {
    Scan inner = *(Scan *)context;
    Survey *s = inner.survey;
    if (expr_called_global(e) && !inner.in_loop)
        table_put(&s->called_once, e->callee, e);
    bool is_raw = e->kind == EXPR_INTEGER ||
                  (e->kind == EXPR_PRIMITIVE && (e->primitive->flags & PRIM_INTEGER));
    s->has_raw_integers |= is_raw && !inner.def->is_entry;
    inner.in_loop |= e->kind == EXPR_LAMBDA;
    expr_visit_children(e, scan, &inner);
}

static void mark_stored(Survey *s, Place *place) {
    place = place_resolve(place);
    if (bits_at(&s->own, place) & IS_STORED)
        return;
    add_bits(&s->own, place, IS_STORED);
    EACH (head, place->heads)
        for (size_t i = 0; i < head.count; i++)
            if (head.parts[i])
                mark_stored(s, head.parts[i]);
}

static void survey_use(Survey *s, Use use) {
    *SIDE_AT(s->uses, use.global) = use;
    if (def_takes_work(use.global->global))
        mark_stored(s, use.place);
    unsigned loop = table_get(&s->called_once, use.global) ? 0 : IS_COMPUTED_IN_LOOP;
    EACH (copy, use.copies) {
        unsigned bits = bits_with_parts(s, &s->own, copy.generic);
        add_bits(&s->own, copy.instance, bits | (bits & IS_COMPUTED ? loop : 0));
    }
    Arithmetic *a = arithmetic_of(s->in, use.global->global);
    for (size_t i = 0; a && i <= a->operands.count + (a->pair != NULL); i++) {
        NumberType *type = (i < a->operands.count ? a->operands.items[i] : a->result).type;
        if (type)
            add_bits(&s->own, operand_place(a, use, i), 1U << type->sort | IS_COMPUTED | loop);
    }
}

Survey survey_model(Integers *in, Table shared) {
    Survey s = {.in = in, .map = map_flow(in->program, shared)};
    EACH (decl, in->program->types)
        s.has_raw_integers |= decl->mentioned && decl->native && !decl->by_name;
    EACH (type, in->all_types)
        EACH (constructor, type->decl->constructors)
            table_put(&s.number_labels, constructor, constructor);
    EACH (def, in->program->defs) {
        table_put(&s.reached, def, def);
        table_put(&s.called_once, def->body, def); /* which matters if it is another name */
        if (!def->builtin)
            scan(*def_code(def), &(Scan){&s, def, def->recursive});
    }
    EACH (site, s.map.sites) {
        NumberType *type = number_type_of(in, *site.constructor);
        table_put(&s.sites, site.constructor, site.place);
        add_bits(&s.own, site.place, type ? 1U << type->sort : HOLDS_OTHER);
    }
    EACH (use, s.map.uses)
        survey_use(&s, use);
    return s;
}

static unsigned all_bits(Survey *s, Place *place) {
    return bits_with_parts(s, &s->own, place) | bits_at(&s->callers, place);
}

void survey_callers(Survey *s) {
    EACH_REVERSED (use, s->map.uses)
        EACH (copy, use.copies)
            add_bits(&s->callers, copy.generic, all_bits(s, copy.instance));
}

bool holds_numbers(Survey *s, Place *place) { return bits_at(&s->own, place) & HOLDS_NUMBER; }

bool is_computed_in_loop(Survey *s, Place *place) {
    return bits_at(&s->own, place) & IS_COMPUTED_IN_LOOP;
}

bool is_stored(Survey *s, Place *place) { return bits_at(&s->own, place) & IS_STORED; }

bool holds_only(Survey *s, Place *place, Sort sort) {
    return !s->has_raw_integers &&
           !(all_bits(s, place) & (HOLDS_NUMBER | HOLDS_OTHER) & ~(1U << sort));
}
