/* Definitions, the dumps that hold them, and the linked program. */
#pragma once

#include "miniml/ir/expr.h"
#include "support/table.h"

typedef struct Foreign Foreign;
typedef struct Converter Converter;
typedef VECTOR(Def *) Defs;

struct Def {
    Name name; /* as the dump spells it; after linking, Coq's name within its file */
    Location at;
    Unit *unit;
    Type *type;       /* NULL if nothing is known */
    Expr *body;       /* a lambda for a function, anything else for a value */
    Foreign *foreign; /* the Erlang call that a directive put in place of the body */
    Result result;
    Names cofixpoints; /* what Coq calls those in it, or the one that it is; perhaps not all */
    Name export_name;
    /* The builtin that gives the value of this function of BigN or BigZ, or else its name. */
    Name bignum_operation;
    Name doc;      /* in Markdown, from a `doc` form */
    bool is_entry; /* an entry point, made by `boundary` */
    bool is_value; /* takes no arguments even if its body is a lambda */
    bool is_cold;  /* it handles rare cases, and is never inlined */
    bool builtin;  /* from the prelude */

    /* Facts about the call graph, from program_order. */
    uint32_t uses;      /* references from reachable code */
    uint32_t component; /* equal for mutually recursive definitions */
    bool recursive;
    bool calls_unknown;    /* it, or something that it mentions, calls a function that is a value */
    bool holds_cells;      /* it, or something that it mentions, makes a memoised cell */
    bool outside_closures; /* no call of a function that is a value leads to it */
    bool effectful;        /* a full call, or evaluating the value, may have an effect */
    bool holds_effects;    /* that, or a function that it makes or mentions may have one */

    struct Summary *summary; /* what the optimiser knows */
};

/* A form such as `(lazy T)` or `(fields T f...)`, or the like on the command line. */
typedef struct {
    Name keyword;
    Location at;
    Names words;
} Annotation;
typedef VECTOR(Annotation) Annotations;

/* One dump, as read: until linking, each reference points to a stub that has only a name. */
struct Unit {
    Name name;
    Location at;
    Names used_modules;
    TypeDecls types;
    Defs defs;
    Constructors mentions;     /* a stub for each constructor that is built or matched */
    Names globals, type_names; /* those that are mentioned */
    Annotations annotations;
    bool scheme;   /* Coq's Scheme dump: no types, and every coinductive constructor is marked */
    bool per_file; /* the dump of one source file, in which Coq's names survive; set by link */
};
typedef VECTOR(Unit *) Units;

typedef struct {
    Name name;
    Def *def;
    size_t arity; /* as the definition is written, for when there is no type */
    Type *type;   /* from `boundary`; NULL if the dump declares no types */
    Name doc;
    bool reentered;   /* it may run Erlang code, which may call it again; from `checks` */
    Names parameters; /* as Coq's definition names them */
} Export;

/* Two types that inference could not unify. */
typedef struct {
    Def *def;
    Location at;
    Type *found, *expected;
    Unit *other; /* if one of the two is what another dump declares */
} Mismatch;

/* The type that a dump gives to a builtin function, or to a field of a builtin constructor. */
typedef struct {
    Name name;
    Location at;
    Type *type;
    Def *function; /* NULL for a field */
} BuiltinUse;

/* How constructors look from Erlang; see coreerlang/layout/style.c. */
typedef enum { STYLE_COQ, STYLE_ERLANG, STYLE_ELIXIR } Style;

/* Where the Coq source has the definition that is `at` this place in the dumps. */
typedef struct {
    Location at;
    Name file;
    uint32_t line;
} SourceLine;

typedef struct {
    Defs defs;    /* after program_order: reachable ones only, each after those that it uses */
    Defs helpers; /* those of prelude/border.sexp and the like, which count as reached until
                     `checks` */
    VECTOR(Converter *) converters; /* made by `border` */
    Table converter_by_def;
    TypeDecls types;
    VECTOR(Export) exports;
    Name module;
    VECTOR(SourceLine) origins; /* the `source` forms; see origins.h */
    Name doc;
    Style style;
    bool has_doubts;        /* a match has a branch that types/doubts.c must rule out */
    Name struct_home;       /* the module that structs are named after, if it is not this one */
    Annotations attributes; /* the `attribute` forms */
    Types header_types;     /* for the header, though no export may show them */
    Type *server;     /* if the module is a gen_server: the type of the export that made it one */
    Table site_types; /* what inference found at the expressions that types/sites.h names */
    VECTOR(Mismatch) mismatches;
    VECTOR(BuiltinUse) builtin_uses;
    Table builtin_types;       /* by name */
    bool typed;                /* every constructor is declared, so definitions have types */
    bool as_source;            /* it is to be printed as Erlang, not as Core Erlang */
    bool mirrors_coq;          /* and at -O0, to be read beside the Coq */
    bool wants_native;         /* --native */
    bool copies_listed;        /* types that no `same` form lists together are known to differ */
    struct Linker *linker;     /* for link_builtin */
    struct Variants *variants; /* the functions that the optimiser has derived */
} Program;

/* As --style spells it. */
static inline const char *style_name(Style style) {
    return (const char *[]){"coq", "erlang", "elixir"}[style];
}

/* Adds a definition to the program. */
Def *program_define(Program *program, Name name, Expr *body);
/* The same for a function that Erlang calls by this name. */
Def *program_define_entry(Program *program, Name name, Vars params, Expr *body);
TypeDecl *program_builtin(Program *program, const char *name);
/* NULL unless the definition is one of the converters. */
static inline Converter *program_converter(const Program *program, const Def *def) {
    return table_get(&program->converter_by_def, def);
}
/* A call of the prelude's %border.NAME. */
Expr *call_helper(const Program *program, const char *name, Exprs args);
/* Drops what no export reaches, sorts the rest and fills in the facts about the call graph. */
void program_order(Program *program);
/* After program_order: the groups of mutually recursive definitions, each after those it uses. */
typedef VECTOR(Defs) Components;
Components program_components(const Program *program);
/* After program_order: those whose code, or that of one that they mention, passes the test. */
Table definitions_reaching(Program *program, bool (*test)(const Expr *));
/* After program_order: the constants that reach Erlang, which can tell how often they run. */
Table constants_from_erlang(Program *program);
/* The globals that e mentions, with repeats. */
Defs expr_globals(Expr *e);

/* The number of parameters; 0 for a value. */
static inline size_t def_arity(const Def *def) {
    return def->body && def->body->kind == EXPR_LAMBDA && !def->is_value
               ? def->body->lambda.params.count
               : 0;
}
/* Whether it is a constant whose value has to be computed, not just put together. */
bool def_takes_work(const Def *def);
/* The body of a definition, under its parameters. */
Expr **def_code(Def *def);

/* effects.c: finds the effects and unknown calls of a component, once its callees have theirs. */
void find_effects(Defs component);
/* Whether evaluating this node itself, apart from its children, may have an effect. */
bool expr_has_own_effect(const Expr *e);
/* The same with its children, but not the bodies of lambdas. */
bool expr_may_have_effect(Expr *e);
/* Whether this node calls Erlang code that the prelude does not know. */
bool expr_calls_erlang(const Expr *e);
/* Whether it is a foreign call, which may call an export again, or a receive, at which many
 * processes may wait. Either can keep many copies of a frame alive. */
bool expr_gives_up_control(const Expr *e);
