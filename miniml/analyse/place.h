/* The graph that flow analysis builds: places, which are merged by unification. */
#pragma once

#include "miniml/analyse/flow.h"

/* One way of taking a value apart, such as a constructor, and the places of the parts. */
typedef struct {
    const void *label;
    Place **parts; /* NULL where nothing has been stored or read */
    uint32_t count;
} Head;

struct Group {
    Group *link;
    unsigned marks; /* those of all its places */
};

struct Place {
    Place *link;    /* what it was merged into */
    unsigned marks; /* its parts always have the marks that follow from these */
    bool global;    /* it is not copied for each use of a definition, and nor are its parts */
    Group *group;   /* if a constructor is built or matched here; copies share it */
    VECTOR(Head) heads;
    Place *copy; /* valid while `visit` is the number of the current traversal */
    size_t visit;
};

typedef struct {
    Copies instances;
    size_t visits;
} Graph;

/* The label of a function, whose parts are these. */
extern const char function_label;
enum { PARAMETER, RESULT };
/* That of a partial application, whose parts are the last argument and the function that got it. */
extern const char partial_label;

/* flow.c: after analyse_border_flow, that of a global, a lambda or a call. */
Place *flow_use(const Flow *flow, const Expr *e);

Place *place_new(void);
Place *place_resolve(Place *place);
/* The place of one of the `count` parts under this label; it is made if need be. */
Place *place_part(Place *place, const void *label, size_t count, size_t position);
/* The place of what a function gives after this many arguments. */
Place *place_result(Place *function, size_t count);
void place_unify(Place *a, Place *b);
void place_mark(Place *place, unsigned marks);
/* It is made if need be. */
Group *place_group(Place *place);
Group *group_resolve(Group *group);

/* Call once a definition's place is complete, to bound what place_instantiate copies. */
void place_generalise(Graph *graph, Place *place);
Place *place_instantiate(Graph *graph, Place *generic);
/* Gives each definition's places the marks of all their copies. */
void graph_finish(Graph *graph);
