#include "miniml/analyse/place.h"

/* The places of a definition can be exponentially many. Those past this are not copied. */
enum { MOST_COPIED = 200 };

const char function_label, partial_label;

Place *place_new(void) { return NEW(Place, 0); }

Place *place_resolve(Place *place) {
    for (; place->link; place = place->link)
        if (place->link->link)
            place->link = place->link->link;
    return place;
}

Group *group_resolve(Group *group) {
    for (; group->link; group = group->link)
        if (group->link->link)
            group->link = group->link->link;
    return group;
}

/* The argument of a function travels the other way from the function itself. Each call of a
 * function gives a new result, but each force of a cell the same. */
static unsigned marks_of_part(unsigned marks, const void *label, size_t position) {
    if (label == &partial_label)
        return marks & (FLOW_REPEATED | FLOW_ESCAPES) ? FLOW_REPEATED : 0;
    unsigned held = marks & (FLOW_ESCAPES | FLOW_FOREIGN | FLOW_LENT | FLOW_HANDED_BACK);
    if (label != &function_label)
        return held | (marks & FLOW_REPEATED);
    if (position == RESULT)
        return held | (marks & FLOW_CELL ? marks & FLOW_REPEATED : 0) |
               (marks & (FLOW_FOREIGN | FLOW_STANDS_IN) ? FLOW_RETURNED : 0) |
               (marks & FLOW_STANDS_IN);
    return (marks & FLOW_ESCAPES ? FLOW_FOREIGN : 0) | (marks & FLOW_FOREIGN ? FLOW_ESCAPES : 0) |
           (marks & FLOW_LENT ? FLOW_HANDED_BACK : 0) | (marks & FLOW_HANDED_BACK ? FLOW_LENT : 0);
}

/* Raises the marks of a place, and makes it global if asked, along with all its parts. */
static void spread(Place *place, unsigned marks, bool global) {
    place = place_resolve(place);
    if (!(marks & ~place->marks) && global <= place->global)
        return;
    place->marks |= marks;
    place->global |= global;
    if (place->group)
        group_resolve(place->group)->marks |= marks;
    EACH (head, place->heads)
        for (size_t i = 0; i < head.count; i++)
            if (head.parts[i])
                spread(head.parts[i], marks_of_part(place->marks, head.label, i), global);
}

void place_mark(Place *place, unsigned marks) { spread(place, marks, false); }

Place *place_part(Place *place, const void *label, size_t count, size_t position) {
    place = place_resolve(place);
    size_t at = 0;
    while (at < place->heads.count && place->heads.items[at].label != label)
        at++;
    if (at == place->heads.count)
        PUSH(place->heads, (Head){label, NEW_ARRAY(Place *, count), (uint32_t)count});
    Place **part = &place->heads.items[at].parts[position];
    if (!*part)
        *part = NEW(Place, .marks = marks_of_part(place->marks, label, position),
                    .global = place->global);
    return *part;
}

Place *place_result(Place *function, size_t count) {
    while (count--)
        function = place_part(function, &function_label, 2, RESULT);
    return place_resolve(function);
}

Group *place_group(Place *place) {
    place = place_resolve(place);
    if (!place->group)
        place->group = NEW(Group, .marks = place->marks);
    return group_resolve(place->group);
}

void place_unify(Place *a, Place *b) {
    a = place_resolve(a);
    b = place_resolve(b);
    if (a == b)
        return;
    Place *kept = a->heads.count < b->heads.count ? b : a, *merged = kept == a ? b : a;
    merged->link = kept;
    spread(kept, merged->marks, merged->global);
    if (merged->group && group_resolve(merged->group) != place_group(kept)) {
        place_group(kept)->marks |= group_resolve(merged->group)->marks;
        group_resolve(merged->group)->link = place_group(kept);
    }
    EACH (head, merged->heads)
        for (size_t i = 0; i < head.count; i++)
            if (head.parts[i])
                place_unify(place_part(kept, head.label, head.count, i), head.parts[i]);
}

/* Breadth first, so that the places given up are the deepest. */
void place_generalise(Graph *graph, Place *place) {
    VECTOR(Place *) queue = {0};
    size_t visit = ++graph->visits, size = 0;
    PUSH(queue, place);
    EACH (next, queue) {
        next = place_resolve(next);
        if (next->global || next->visit == visit)
            continue;
        next->visit = visit;
        size += 1 + next->heads.count;
        if (size > MOST_COPIED)
            spread(next, 0, true);
        EACH (head, next->heads)
            for (size_t i = 0; i < head.count && !next->global; i++)
                if (head.parts[i])
                    PUSH(queue, head.parts[i]);
    }
}

static Place *copy_of(Graph *graph, Place *place) {
    place = place_resolve(place);
    if (place->global || place->visit == graph->visits)
        return place->global ? place : place->copy;
    Place *copy = place->copy = NEW(Place, .marks = place->marks, .group = place->group);
    place->visit = graph->visits;
    PUSH(graph->instances, (Instance){copy, place});
    EACH (head, place->heads) {
        PUSH(copy->heads, (Head){head.label, NEW_ARRAY(Place *, head.count), head.count});
        for (size_t i = 0; i < head.count; i++)
            if (head.parts[i])
                copy->heads.items[head_index].parts[i] = copy_of(graph, head.parts[i]);
    }
    return copy;
}

Place *place_instantiate(Graph *graph, Place *generic) {
    graph->visits++;
    return copy_of(graph, generic);
}

/* Callers come last in the list, so one sweep from the end does nearly all. */
void graph_finish(Graph *graph) {
    for (bool more = true; more;) {
        more = false;
        EACH_REVERSED (pair, graph->instances) {
            unsigned marks = place_resolve(pair.instance)->marks;
            more |= (marks & ~place_resolve(pair.generic)->marks) != 0;
            place_mark(pair.generic, marks);
        }
    }
}
