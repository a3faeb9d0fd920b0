/* Keeps plain numbers and bignums as the VM's integers wherever Erlang cannot tell.
 *
 * Flow analysis gives each number one of two forms. A number that may come from Erlang or go there
 * is *plain*: it is made of the program's constructors, and never has an integer inside. Any other
 * is *hybrid*: normally an integer, but plain if it is very long. That exception keeps every step
 * within a constant factor of its cost in Coq.
 *
 * The library's arithmetic takes either form. It converts plain operands, computes on integers, and
 * falls back on Coq's code where it cannot. So `(h * 31 + x) mod m` converts at most its variables
 * and its result, and nothing in between.
 *
 * A bignum is a tree whose padding depends on how it was computed. So it stays a tree, along with
 * all the bignums that it comes from, if Erlang or a match may see that tree. */
#pragma once

#include "miniml/analyse/flow.h"
#include "miniml/elaborate/recognise/recogniser.h"

typedef enum { SORT_POSITIVE, SORT_N, SORT_Z, SORT_NAT, SORT_ASCII, SORT_BIG_N, SORT_BIG_Z } Sort;

/* The longest hybrid integer, as in prelude/hybrid.sexp. */
enum { WORD_BITS = 58, MOST_WORDS = 40, MOST_BITS = WORD_BITS * MOST_WORDS };

typedef struct {
    Sort sort;
    TypeDecl *decl;
    Constructors builtin, own; /* the prelude's constructors, and what takes their place */
    Def *cut;
} NumberType;

static inline bool is_binary_number(const NumberType *t) { return t && t->sort <= SORT_Z; }
static inline bool is_bignum(const NumberType *t) { return t && t->sort >= SORT_BIG_N; }

/* Whether its hybrid form is always an integer. A long nat costs Coq more in every way. */
static inline bool is_always_integer(const NumberType *t) {
    return !t || t->sort == SORT_NAT || t->sort == SORT_BIG_N;
}

/* An operand or a result. */
typedef struct {
    NumberType *type; /* NULL if it is not one of those */
    Native native;    /* then it may be an integer already */
} Operand;

/* A function of the program that a builtin computes on integers. */
typedef struct {
    Def *def, *builtin;
    Name name;                /* the last part of the builtin's */
    VECTOR(Operand) operands; /* in the order of the definition */
    Positions order;          /* the position there of each of the builtin's */
    Operand result;
    Constructor *pair;   /* if it gives two such results */
    Constructor *answer; /* one that it may give, if it gives no number */
    /* Its code gets only plain numbers, and is hidden from flow analysis. That takes conversions of
     * bounded cost, which a nat does not have. */
    bool is_opaque;
} Arithmetic;

/* A field whose type the model has changed. */
typedef struct {
    Type **at, *declared;
} MergedField;

typedef struct {
    Program *program;
    Recogniser recogniser;
    SIDE_TABLE(TypeDecl, NumberType *) types;
    VECTOR(NumberType *) all_types;
    SIDE_TABLE(Def, Arithmetic *) arithmetic;
    SIDE_TABLE(Def, Expr *) bodies; /* as they were; none for what the pass leaves alone */
    SIDE_TABLE(Expr, bool) numerals;
    VECTOR(MergedField) merged;
    Def *proposal; /* of a cut */
    Table copies, originals, helpers;
} Integers;

/* number_types.c */
void find_number_types(Integers *in);
/* In place of those: the prelude's own nat, positive, N and Z. */
void find_native_types(Integers *in);
/* NULL if this is no type of numbers, or no constructor of one. */
NumberType *number_type(Integers *in, TypeDecl *decl);
NumberType *number_type_of(Integers *in, const Constructor *constructor);
/* A call of the prelude's %hybrid.VERB, or of %hybrid.VERB_TYPE, on the program's constructors. */
Expr *call_hybrid(Integers *in, const NumberType *type, const char *verb, Exprs args);
Expr *call_hybrid_for(Integers *in, const NumberType *type, const char *verb, Exprs args);
/* Whether e is made of the constructors of numbers alone. */
bool is_numeral(Integers *in, Expr *e);
/* The numeral as a hybrid number. */
Expr *hybrid_numeral(Integers *in, Expr *e);
/* The same for a construction whose fields are hybrid already. */
Expr *hybrid_construction(Integers *in, Expr *e);

/* arithmetic.c */
void find_arithmetic(Integers *in);
/* NULL if the definition is none. */
Arithmetic *arithmetic_of(Integers *in, const Def *def);
/* Whether the call is worth more than a short conversion. There may be no arguments in sight. */
bool is_costly(Integers *in, const Arithmetic *arithmetic, Exprs args);

/* A use of arithmetic. The last bit is for the result. */
typedef struct {
    Arithmetic *arithmetic;
    unsigned plain; /* a bit for each operand */
    bool costly;
    Def *own; /* unless it is opaque: its code, which takes and gives numbers in these forms */
} Call;

/* calls.c */
/* A copy of the definition as it was, which calls only such copies. */
Def *original(Integers *in, Def *def);
bool needs_own_code(Call call);
/* The function to call. */
Def *arithmetic_function(Integers *in, Call call);

/* model.c: puts in place of each body one that shows flow analysis what the pass needs. */
void build_model(Integers *in);
void restore_fields(Integers *in);
/* A primitive that only the model has, around an expression of the program. */
bool is_marker(const Expr *e);
/* What stands for opaque arithmetic in the model. */
Expr *stub_of(Integers *in, const Arithmetic *arithmetic);

typedef SIDE_TABLE(Place, unsigned) Sorts;

typedef struct {
    Integers *in;
    FlowMap map;
    Table sites; /* to their places */
    SIDE_TABLE(Expr, Use) uses;
    Sorts own;     /* by the code of the place's definition, and by what that calls */
    Sorts callers; /* by the code that calls it */
    Table reached, called_once, number_labels;
    bool has_raw_integers; /* which leave no mark on their places */
} Survey;

/* model.c */
Expr *mark_erased(Expr *e, void *unused);
bool may_misfit(Survey *s, Expr *construction);

/* survey.c */
/* All uses of a definition in `shared` have the same forms. */
Survey survey_model(Integers *in, Table shared);
/* Where the use has this operand; after the last, its results. */
Place *operand_place(const Arithmetic *arithmetic, Use use, size_t position);
bool holds_numbers(Survey *s, Place *place);
bool is_computed_in_loop(Survey *s, Place *place);
/* Whether the value may be a part of a constant that takes work. */
bool is_stored(Survey *s, Place *place);
/* The second needs the first. */
void survey_callers(Survey *s);
bool holds_only(Survey *s, Place *place, Sort sort);

/* restart.c */
/* Whether the builtin for this operation may give up, and whether the program can allow that. */
bool may_restart(const Def *def);
bool can_restart(Program *program);
void add_restarts(Integers *in);

/* cuts.c */
void propose_cuts(Integers *in, Def *def);
void settle_cuts(Survey *s, Def *def);
