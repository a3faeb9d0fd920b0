/* Flow analysis: which values can meet, which may come from Erlang, and which may go there.
 *
 * It follows values and ignores declared types, so no cast, type variable, stream or array can hide
 * one. Two expressions have the same place if a value can pass from one to the other, and a place
 * has places for its fields, or for its parameter and result. Each use of a definition gets a copy
 * of that definition's places, so `map` does not mix up the lists of its callers. */
#pragma once

#include "miniml/ir/program.h"

typedef struct Flow Flow;
typedef struct Place Place;

/* A partial application that lacks more arguments takes them one by one: see
 * runtime/runtime_apply.erl. */
enum { WIDEST_TRACKED = 6 };

enum {
    FLOW_ESCAPES = 1 << 0,  /* the value may go to Erlang */
    FLOW_FOREIGN = 1 << 1,  /* it may come from Erlang, and so be any term */
    FLOW_REPEATED = 1 << 2, /* it may be used twice; see analyse_repeated_flow */
    FLOW_CELL = 1 << 3,     /* it may be a coinductive value, which gives the same each time */
    FLOW_RETURNED = 1 << 4, /* a call of a function from Erlang may have given it */
    FLOW_PROCESS = 1 << 5,  /* it may be a Process of ours */
    FLOW_ERASED = 1 << 6,   /* it may be the erased value */

    /* The rest are for analyse_border_flow. */
    FLOW_LENT = 1 << 8,        /* it may go to Erlang where no type shows what it is */
    FLOW_HANDED_BACK = 1 << 9, /* it may come from such a place, and so be one of ours */
    FLOW_STANDS_IN = 1 << 10,  /* a wrapper that may give way to its function from Erlang */
    FLOW_OPEN_ENDED = 1 << 11, /* it goes out, and its type or its result's is unknown */
    /* Each of these has a bit for each count: see flow_count. */
    FLOW_WANTS_ONE = 1 << 12, /* it goes out as a function of one argument */
    FLOW_UNARY = 1 << 19,     /* a function of ours here may have one parameter */
    FLOW_GIVEN_ONE = 1 << 26, /* a call may give it one argument; no bit for the widest two */
    /* No arity that is tracked makes it right. */
    FLOW_WANTS_WRAPPING = FLOW_WANTS_ONE << WIDEST_TRACKED,
    FLOW_WANTS = FLOW_UNARY - FLOW_WANTS_ONE,
    FLOW_ARITIES = FLOW_GIVEN_ONE - FLOW_UNARY,
};

/* The mark for this count, given that for one. Counts above WIDEST_TRACKED share a mark. */
static inline unsigned flow_count(unsigned one, size_t count) {
    return one << smaller(count - 1, WIDEST_TRACKED);
}

/* Marks that a variable has wherever it is used, and the place that a definition starts with. */
typedef struct {
    SIDE_TABLE(Var, unsigned) variables;
    SIDE_TABLE(Def, Place) definitions;
    bool only_functions; /* constructors get no groups, and the keys of maps are not followed */
} Presets;

/* The constructors that can meet: whatever one site builds, only sites of its group can match. */
typedef struct Group Group;

/* A place in the code that builds or matches a constructor. */
typedef struct {
    Constructor **constructor;
    Group *group;
    bool builds;
    Place *place;
} Site;
typedef VECTOR(Site) Sites;

/* The program must be in normal form, and in the order of program_order. */
Flow *analyse_flow(Program *program);
/* The same, given the variables that may be used twice. So may all that they or constants hold. */
Flow *analyse_repeated_flow(Program *program, Vars repeated);
/* The same, but all the uses of a definition share its places. */
Flow *analyse_flow_without_copies(Program *program);
/* The same, given what the converters demand. It keeps the place of every function that is made. */
Flow *analyse_border_flow(Program *program, Presets presets);

/* See place.h. */
struct Place *flow_place(const Flow *flow, const Var *var);
/* The marks of a variable, or of one use of a global function. A literal has none. */
unsigned flow_marks(const Flow *flow, const Expr *atom);
/* The marks of that, together with those of its elements if it is a list. */
unsigned flow_list_marks(const Flow *flow, const Expr *atom);
/* The same for the argument at this position, wherever this use of a function ends up called. */
unsigned flow_parameter_marks(const Flow *flow, const Expr *function, size_t position);

/* Whether an entry point may call a function that Erlang has given it. */
bool flow_takes_functions(const Flow *flow, const Def *entry);
/* Whether a value that we have built with this constructor can be in a matched variable. */
bool flow_may_hold(const Flow *flow, const Var *subject, const Constructor *constructor);

/* The sites of all constructors but raw ones, less those whose group has a value that crosses. */
Sites flow_private_sites(const Flow *flow);
/* The same with those. */
Sites flow_sites(const Flow *flow);

/* The rest is for a pass that copies definitions, and so must tell their uses apart. */

/* A copy of a definition's place, and that place. */
typedef struct {
    Place *instance, *generic;
} Instance;
typedef VECTOR(Instance) Copies;

/* A mention of a definition. */
typedef struct {
    Expr *global;
    Place *place;
    Copies copies;
} Use;
typedef VECTOR(Use) Uses;

typedef struct {
    Sites sites;
    Uses uses; /* those in a definition come before those of it */
} FlowMap;

/* The definitions in `shared` have the same places at all their uses. */
FlowMap map_flow(Program *program, Table shared);
/* After analyse_border_flow. */
Uses flow_uses(const Flow *flow);
