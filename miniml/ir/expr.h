/* MiniML expressions: the one intermediate language, from the readers to Core Erlang.
 *
 * Evaluation is strict. Functions are curried: a lambda may get fewer or more arguments than it
 * has parameters. Every binder is a Var of its own, so substitution cannot capture.
 * Apart from the primitives that say otherwise, everything is pure and terminates.
 *
 * In normal form, which `normalise` establishes and all later passes keep,
 *   - there is no letrec and no cast;
 *   - operands, callees and the subjects of matches are atoms (see expr_is_atom);
 *   - atoms are never changed in place, so they may be shared. Other nodes have one parent.
 * A join point is a let-bound lambda whose variable says so. It is only ever called, with exactly
 * its arguments and in tail position of the let's body; such a call is a jump.
 * check.c verifies all this. */
#pragma once

#include <gmp.h>

#include "miniml/ir/type.h"

typedef struct Expr Expr;
typedef struct Var Var;
typedef struct Def Def;
typedef struct Primitive Primitive;
typedef VECTOR(Expr *) Exprs;
typedef VECTOR(Var *) Vars;

/* What evaluating something may involve; see analyse/weight.h. */
typedef enum {
    WEIGHT_NONE,      /* it only puts values together */
    WEIGHT_CHEAP,     /* an instruction or so */
    WEIGHT_WORK,      /* any amount, which may build large values */
    WEIGHT_RECURSION, /* a call that may come back to the function that makes it */
} Weight;

/* How a variable is used; usage.c fills it in. */
typedef struct {
    uint32_t count;
    uint32_t calls;                  /* uses as a callee */
    uint32_t fewest_args, most_args; /* among those calls */
    uint32_t matches;                /* uses as the subject of a match */
    bool under_lambda;               /* some use may run many times for one binding */
    bool shared;                     /* some path through the code passes two uses */
    bool runs;                       /* one of the calls may have an effect */
    bool only_jumps;                 /* all uses are calls in tail position of the binding */
    bool effectful;                  /* bound to something that may have an effect */
    Weight passed;                   /* the heaviest step between the binding and a use */
    uint32_t lambda_depth, tail_context, last_use, bound_at; /* working state of the analysis */
} Usage;

/* The integers that a value can be, both ends included. INT64_MIN and INT64_MAX mean no bound. */
typedef struct {
    bool is_integer;
    int64_t low, high;
} Range;

#define RANGE_ANY ((Range){false, INT64_MIN, INT64_MAX})

struct Var {
    Name name;
    bool is_checked;   /* a parameter of an entry point that tests all of it first */
    bool is_temporary; /* its name is made up, and tells a reader nothing */
    bool is_join;
    bool is_run_token; /* the parameter that makes a function of a Process */
    Types *contents;   /* until `checks`, the types that a bare Some's field may have, if known */
    Usage usage;
    Range range;
    Expr *replacement;       /* what a use of the variable turns into; NULL between passes */
    struct Knowledge *known; /* to the simplifier; see facts.h */
};

/* A default branch has neither constructor nor literal, and comes last. */
typedef struct {
    Constructor *constructor;
    Vars fields;
    Expr *literal;
    Expr *body;
} Branch;
typedef VECTOR(Branch *) Branches;

/* What a recursive function gives once it has all its arguments, as inference saw it. */
typedef struct {
    size_t arity;
    TypeDecl *type; /* NULL if it is not a data type */
    bool certain;   /* no cast is involved, so every path gives this type */
} Result;

typedef struct {
    Var *var;
    Expr *value;
    Result result;
} Binding;
typedef VECTOR(Binding *) Bindings;

typedef enum {
    FAIL_ABSURD,    /* proved unreachable */
    FAIL_AXIOM,     /* detail: its name */
    FAIL_UNUSED,    /* Coq dropped this body because a directive replaces it */
    FAIL_BADARG,    /* an exported function refuses an argument; detail: why */
    FAIL_BAD_VALUE, /* a value from Erlang is outside its type; detail: see types/doubts.c */
} Failure;

typedef enum {
    EXPR_VAR,
    EXPR_GLOBAL,
    EXPR_INTEGER,
    EXPR_FLOAT,
    EXPR_BYTES,
    EXPR_ERASED, /* a proof or a type; applied to anything, it gives itself */
    EXPR_CONSTRUCT,
    EXPR_PRIMITIVE, /* always with all its operands */
    EXPR_APPLY,
    EXPR_LAMBDA,
    EXPR_LET,
    EXPR_LETREC,
    EXPR_MATCH,
    EXPR_CAST,
    EXPR_DELAY,  /* a coinductive value, whose operand gives the constructor when it is forced */
    EXPR_FORCE,  /* that constructor */
    EXPR_ACTION, /* a Process, whose operand is evaluated each time that it is run */
    EXPR_RUN,    /* does the effects of a Process, and gives its result */
    EXPR_FAIL,
} ExprKind;

struct Expr {
    ExprKind kind;
    Location at; /* in the dump; from the pass `origins` on, as origins.h says */
    /* The number of nodes, if this is a literal: a number, bytes, the erased value or, in normal
     * form, a constructor applied to literals. Otherwise 0. Walks do not enter literals. */
    uint32_t literal_size;
    bool is_character; /* an integer that people would rather read as a character */
    bool forces;       /* the erased value that a thunk is applied to */
    bool runs;         /* an application that may have an effect; see effects.c */
    bool lasts;        /* a delay or knot that must not run twice; see border/impure.c */
    union {
        Var *var;
        Def *global;
        mpz_t integer;
        double real;
        Bytes bytes;
        struct {
            union {
                Constructor *constructor;
                const Primitive *primitive;
                Expr *callee;
            };
            Exprs args; /* of an application: at least one */
        };
        struct {
            Vars params; /* at least one */
            Expr *body;
            bool exact; /* Erlang calls it, so its arity must stay as it is */
        } lambda;
        struct {
            Var *var;
            Expr *value, *body;
        } let;
        struct {
            Bindings bindings;
            Expr *body;
        } letrec;
        struct {
            Expr *subject;
            Branches branches; /* at least one; a value that none fits is an error */
        } match;
        Expr *cast;
        Expr *operand; /* of a delay, a force, an action or a run */
        struct {
            Failure reason;
            Name detail;
            size_t argument; /* the one that FAIL_BADARG refuses, from 1; else 0 */
        } fail;
    };
};

/* EXPRS(a, b) is the vector of these expressions. */
#define EXPRS(...) exprs_of((Expr *[]){__VA_ARGS__}, LENGTH(((Expr *[]){__VA_ARGS__})))
Exprs exprs_of(Expr **items, size_t count);
Exprs exprs_join(Exprs first, Exprs second);
/* With `inserted` in place of the item at this position. */
Exprs exprs_splice(Exprs exprs, size_t position, Exprs inserted);
Exprs exprs_of_vars(Vars vars);

/* One that the dump calls `_` is a temporary. */
Var *var_new(Name name);
/* A variable for an intermediate result. */
Var *var_temporary(void);
/* A variable that is like another, but has no uses yet. */
Var *var_copy(const Var *var);
/* Temporaries of this name. */
Vars vars_new(const char *name, size_t count);
Vars vars_join(Vars first, Vars second);
Vars vars_splice(Vars vars, size_t position, Vars inserted);

Expr *expr_new(ExprKind kind);
Expr *expr_var(Var *var);
Expr *expr_global(Def *def);
Expr *expr_integer(const mpz_t value);
Expr *expr_number(long value);
/* From decimal digits, perhaps after a minus sign. */
Expr *expr_of_digits(const char *digits);
Expr *expr_float(double value);
Expr *expr_bytes(Bytes bytes);
Expr *expr_erased(void);
/* The argument that forces a thunk. A function that gets it has exactly one parameter left. */
Expr *expr_force_token(void);
/* The argument that runs a Process. */
Expr *expr_run_token(void);
/* Gives a literal if all the arguments are literals. */
Expr *expr_construct(Constructor *constructor, Exprs args);
Expr *expr_atom(const char *text);
Expr *expr_boolean(bool value);
Expr *expr_tuple(Exprs elements);
Expr *expr_list(Exprs elements);
/* The list of the code points of this UTF-8. */
Expr *expr_string(const char *text);
Expr *expr_primitive(const Primitive *primitive, Exprs args);
/* With no arguments or parameters, these two give the callee or the body itself. */
Expr *expr_apply(Expr *callee, Exprs args);
Expr *expr_lambda(Vars params, Expr *body);
/* expr_apply, for an application that may have an effect if `runs`. */
Expr *expr_call(Expr *callee, Exprs args, bool runs);
/* A lambda whose arity the optimiser leaves alone. */
Expr *expr_exact_lambda(Vars params, Expr *body);
/* A lambda that passes this many arguments on to the function. */
Expr *expr_eta_expand(Expr *function, size_t count);
/* Gives a lambda more parameters, to which it applies what it used to return. */
void lambda_add_parameters(Expr *lambda, size_t count, bool runs);
Expr *expr_let(Var *var, Expr *value, Expr *body);
Expr *expr_match(Expr *subject, Branches branches);
/* MATCH(subject, a, b) has these branches. */
#define MATCH(subject, ...)                                                                        \
    expr_match_of(subject, (Branch *[]){__VA_ARGS__}, LENGTH(((Branch *[]){__VA_ARGS__})))
Expr *expr_match_of(Expr *subject, Branch **branches, size_t count);
/* A match on a raw Erlang boolean. */
Expr *expr_if(Expr *test, Expr *yes, Expr *no);
/* A match with one literal branch and a default. */
Expr *expr_if_literal(Expr *subject, Expr *literal, Expr *yes, Expr *no);
Expr *expr_fail(Failure reason, Name detail);
/* A delay, a force, an action or a run. */
Expr *expr_unary(ExprKind kind, Expr *operand);

/* A chain of lets under construction; {0} is empty. */
typedef struct {
    Expr *first, **end;
} Block;

/* Returns the variable, as an expression. */
Expr *block_bind(Block *block, Var *var, Expr *value);
/* Goes on inside the only branch of this match. */
void block_unpack(Block *block, Expr *match);
/* Goes on with the bindings of another block, which is not empty. */
void block_extend(Block *block, Block more);
Expr *block_finish(Block *block, Expr *result);

Branch *branch_new(Constructor *constructor, Vars fields, Expr *body);
Branch *branch_default(Expr *body);
/* Moves the branch's body into a function that the block binds, and returns that function. */
Expr *branch_share(Block *block, Branch *branch);
/* A branch that passes its fields to such a function; a default if there is no constructor. */
Branch *branch_jump(Constructor *constructor, Expr *function);
bool branch_is_default(const Branch *branch);
/* Whether it shows which branch this value takes. */
bool branch_is_decided(Branches branches, const Expr *value);
/* The branch that a literal or a constructor application takes; NULL if there is none. */
Branch *branch_taken(Branches branches, Expr *value);
/* The same for any value; NULL also if it does not show which. */
Branch *branch_known(Branches branches, Expr *value);

/* A variable, a literal or a global function: something that takes no work to evaluate. */
bool expr_is_atom(const Expr *e);
bool expr_is_var(const Expr *e, const Var *var);
bool expr_is_failure(const Expr *e, Failure reason);
/* Whether this is the Erlang atom with this text. */
bool expr_is_tag(const Expr *e, const char *text);
/* The global that an application calls; NULL if e is anything else. */
static inline Def *expr_called_global(const Expr *e) {
    return e->kind == EXPR_APPLY && e->callee->kind == EXPR_GLOBAL ? e->callee->global : NULL;
}
/* Whether e calls this function with exactly its arguments. */
bool expr_calls_in_full(const Expr *e, const Def *def);
/* Whether e calls a join point. */
static inline bool is_jump(const Expr *e) {
    return e->kind == EXPR_APPLY && e->callee->kind == EXPR_VAR && e->callee->var->is_join;
}
bool expr_has_shape(const Expr *e, ShapeKind kind);
/* An integer literal, in decimal. */
const char *expr_digits(const Expr *e);
