/* The state that the parts of the Erlang printer share. They write a draft: see page.h. */
#pragma once

#include "coreerlang/print/erlang/clauses.h"
#include "coreerlang/print/erlang/page.h"
#include "coreerlang/print/erlang/records.h"
#include "coreerlang/print/runtime.h"

/* The variables of the function at hand. */
typedef struct {
    Table names; /* of each Var */
    Table taken; /* the names that are bound here, or in a branch of an earlier case */
    Names log;   /* the same, in the order of their binding */
    Table hints; /* a temporary to the parameter that it is passed as */
} Scope;

/* A function that makes one call: see sites.c. */
typedef struct {
    Name name;
    Vars params;
    Expr *call;
    const SourceLine *origin;
} Site;
typedef VECTOR(Site *) Sites;

typedef struct {
    Text *out;
    const Program *program;
    Table function_names; /* Def to its atom */
    Names overridden;     /* the BIFs that a function of the module is named after */
    Records records;
    Names helpers;
    Sites sites;
    SIDE_TABLE(char, Sites) sites_by_name; /* without the number that tells them apart */
    Name function;                         /* the one at hand; NULL within a site */
    Scope scope;
} Writer;

/* How tightly an expression must bind to do without parentheses, as in Erlang's grammar. */
typedef enum {
    BINDS_ANY,
    BINDS_ORELSE,
    BINDS_ANDALSO,
    BINDS_COMPARISON,
    BINDS_APPEND,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
    BINDS_CALL,
    BINDS_TERM,
} Binds;

/* scope.c */
Scope scope_of(Expr *code);
/* Names a variable. Erlang would compare a name that is bound, so each gets one that is not. */
Name scope_bind(Scope *scope, Var *var);
/* Frees the names that were bound since the log had this length, and returns them. */
Names scope_release(Scope *scope, size_t length);
/* Takes such names again: after a case, those of its branches can be neither used nor bound. */
void scope_reserve(Scope *scope, Names names);

/* terms.c */
/* The head of a clause, and the variables that its guards and body use. */
typedef struct {
    const Clause *clause;
    Table used;
} Head;
/* A literal or a constructor application; as a pattern if there is a head. */
void write_term(Writer *w, Expr *term, const Head *head);
void write_pattern(Writer *w, Var *var, const Head *head);
/* With commas, and a line for each if they do not fit on one. */
void write_arguments(Writer *w, Exprs args);

/* calls.c */
void write_call(Writer *w, Expr *call, Binds context);

/* sites.c */
/* The function that this call of a primitive goes through; NULL if it is made directly. */
const Site *site_of(Writer *w, Expr *call);
Exprs site_arguments(const Expr *call);
/* They must come last in the module. */
void write_sites(Writer *w);

/* function.c */
void write_expr(Writer *w, Expr *e, Binds context);
/* All its clauses, without the full stop. */
void write_function(Writer *w, Def *def);
/* The test of a guarded receive is a lambda that gives a boolean. */
void write_receive(Writer *w, Expr *test, Expr *delay);
