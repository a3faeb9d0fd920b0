#include "miniml/analyse/occurrences.h"

#include "miniml/ir/walk.h"
#include "support/table.h"

typedef VECTOR(uint32_t) Numbers;

typedef struct {
    uint32_t start, body_start, end;
} Extent;

struct Occurrences {
    SIDE_TABLE(Var, Numbers) uses;
    SIDE_TABLE(Expr, Extent) extents;
    uint32_t count;
};

static void number(Expr *e, void *context) {
    Occurrences *o = context;
    Extent extent = {o->count, 0, 0};
    if (e->kind == EXPR_VAR) {
        Numbers *uses = SIDE_AT(o->uses, e->var);
        o->count++;
        PUSH(*uses, o->count);
    } else if (e->kind == EXPR_LET) {
        number(e->let.value, o);
        extent.body_start = o->count;
        number(e->let.body, o);
    } else {
        expr_visit_children(e, number, o);
    }
    extent.end = o->count;
    if (e->kind == EXPR_LET || e->kind == EXPR_MATCH || e->kind == EXPR_LAMBDA)
        *SIDE_AT(o->extents, e) = extent;
}

Occurrences *find_occurrences(Expr *code) {
    Occurrences *occurrences = NEW(Occurrences, 0);
    number(code, occurrences);
    return occurrences;
}

Span span_of(const Occurrences *occurrences, const Expr *e) {
    Extent *extent = SIDE_FIND(occurrences->extents, e);
    return (Span){extent->start, extent->end};
}

Span span_of_body(const Occurrences *occurrences, const Expr *let) {
    Extent *extent = SIDE_FIND(occurrences->extents, let);
    return (Span){extent->body_start, extent->end};
}

static size_t count_up_to(const Numbers *uses, uint32_t limit) {
    size_t low = 0, high = uses ? uses->count : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (uses->items[middle] <= limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t uses_within(const Occurrences *occurrences, const Var *var, Span span) {
    Numbers *uses = SIDE_FIND(occurrences->uses, var);
    return count_up_to(uses, span.end) - count_up_to(uses, span.start);
}

uint32_t last_use_within(const Occurrences *occurrences, const Var *var, Span span) {
    Numbers *uses = SIDE_FIND(occurrences->uses, var);
    size_t count = count_up_to(uses, span.end);
    return count && uses->items[count - 1] > span.start ? uses->items[count - 1] : 0;
}
