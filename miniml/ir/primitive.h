/* Primitives: calls of Erlang functions. The optimiser understands those in the table. */
#pragma once

#include "miniml/ir/expr.h"

/* Arithmetic on the VM is much slower above this. */
enum { SMALL_INTEGER_BITS = 59 };
#define LARGEST_SMALL_INTEGER ((INT64_C(1) << SMALL_INTEGER_BITS) - 1)

typedef enum {
    PRIM_ADD,
    PRIM_SUB,
    PRIM_MUL,
    PRIM_DIV,
    PRIM_REM,
    PRIM_FLOOR_DIV, /* these two round down; coreerlang/lower/expand.c spells them out */
    PRIM_MOD,
    PRIM_AND,
    PRIM_OR,
    PRIM_XOR,
    PRIM_NOT,
    PRIM_SHIFT_LEFT,
    PRIM_SHIFT_RIGHT,
    PRIM_LESS,
    PRIM_LESS_EQUAL,
    PRIM_EQUAL,
    PRIM_IS_INTEGER,
    PRIM_IS_FLOAT,
    PRIM_IS_BINARY,
    PRIM_IS_LIST,
    PRIM_IS_FUNCTION,
    PRIM_HAS_ARITY,
    PRIM_ELEMENT,
    PRIM_SET_ELEMENT,
    PRIM_TUPLE_SIZE,
    PRIM_LIST_TO_TUPLE,
    PRIM_HEAD,
    PRIM_TAIL,
    PRIM_LENGTH,
    PRIM_APPEND,
    PRIM_REVERSE,
    PRIM_REVERSE_ONTO,
    PRIM_BINARY_APPEND,
    PRIM_COLD, /* around the whole code of a function: see Def.is_cold */
    PRIM_MAP_FIND,
    PRIM_MAP_PUT,
    PRIM_MAP_REMOVE,
    PRIM_FLOAT_ADD,
    PRIM_FLOAT_SUB,
    PRIM_FLOAT_MUL,
    PRIM_FLOAT_DIV,
    PRIM_CHECK,  /* its first operand, if that is of the Native type that the second gives */
    PRIM_VIEW,   /* its operand, seen as a value of another type */
    PRIM_OPAQUE, /* its operand, of which erlc then knows nothing */
    PRIM_RECEIVE,
    PRIM_CELL,            /* a thunk that does what its operand does, but remembers the result */
    PRIM_KNOT,            /* the same, and the operand is given that thunk */
    PRIM_MAY_LOOP,        /* does nothing, but is an effect: what follows may never end */
    PRIM_FOREIGN,         /* not in the table: made by primitive_foreign */
    PRIM_GUARDED_RECEIVE, /* nor is this: made by coreerlang/lower/guards.c */
} PrimitiveId;

enum {
    PRIM_CHEAP = 1 << 0,    /* an instruction or so, on small operands */
    PRIM_INTEGER = 1 << 1,  /* gives an integer if its operands are integers */
    PRIM_TEST = 1 << 2,     /* gives a raw boolean and never raises */
    PRIM_CATCHES = 1 << 3,  /* gives the atom `error` where the function raises */
    PRIM_EFFECT = 1 << 4,   /* must run exactly once, and in its turn */
    PRIM_CROSSES = 1 << 5,  /* its operands go to Erlang code, and its result comes from there */
    PRIM_KEYED = 1 << 6,    /* all of its first operand is compared with other terms */
    PRIM_DIRECTED = 1 << 7, /* a directive of the program calls it */
    PRIM_RELINKS = 1 << 8,  /* it gives its operand, or a list of the elements of its operands */
};

struct Primitive {
    PrimitiveId id;
    const char *name; /* in the prelude */
    size_t arity;
    unsigned flags;
    const char *module, *function; /* without a module: a helper in coreerlang/runtime */
    /* The result for literal operands; NULL if it is an error or too large. */
    Expr *(*fold)(PrimitiveId id, Exprs operands);
};

/* The fields of a primitive that calls a function of coreerlang/runtime. */
#define RUNTIME_HELPER(helper, count)                                                              \
    .id = PRIM_FOREIGN, .name = (helper), .arity = (count), .function = (helper)

const Primitive *primitive_get(PrimitiveId id);
const Primitive *primitive_named(const char *name);
const Primitive *primitive_foreign(Name module, Name function, size_t arity, unsigned flags);
/* A pure call of erlang:FUNCTION, and a call of any function that must not be dropped or moved. */
Expr *call_erlang(const char *function, Exprs args);
Expr *call_for_effect(const char *module, const char *function, Exprs args);
/* The same term as a new value, of which nothing is known. Two views of one term stay apart. */
Expr *expr_view(Expr *term);
/* Whether it is a function of the module `erlang`. */
bool is_of_erlang(const Primitive *primitive);
/* A coinductive value that evaluates the body when it is first forced. */
Expr *expr_cell(Expr *body);
/* A fun of no arguments, for Erlang. */
Expr *expr_thunk(Expr *body);
/* The type that a PRIM_CHECK asks for. */
Native check_native(const Expr *check);
/* The integers of a native type; any value if it is not a type of integers. */
Range native_range(Native native);
/* NULL unless all the operands are literals and the rule has an answer. */
Expr *primitive_fold(const Primitive *primitive, Exprs operands);

#define PRIMITIVE(id, ...) expr_primitive(primitive_get(id), EXPRS(__VA_ARGS__))
bool expr_is_primitive(const Expr *e, PrimitiveId id);
/* Whether e or any part of it is this primitive. */
bool expr_holds_primitive(Expr *e, PrimitiveId id);
