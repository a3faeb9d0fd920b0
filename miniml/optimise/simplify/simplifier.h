/* The simplifier: one walk that inlines, folds and propagates what it knows.
 *
 * It consumes its input, which must be in normal form and analysed by usage.c, and visits each
 * node of it at most once; to inline is to clone and analyse first. A variable that is used once
 * is not bound at all: its `replacement` holds the unvisited expression, which is simplified where
 * it is used, together with its context. Everything that is returned or emitted is output. */
#pragma once

#include "miniml/optimise/simplify/facts.h"
#include "miniml/optimise/simplify/summary.h"

typedef struct {
    Program *program;
    Def *def;
    Block block; /* the output under construction */
    Facts facts;
    size_t depth; /* of inlining */
    size_t fuel;  /* what it may still add in this walk; code that vanishes is free in the next */
    bool changed;
} Simplifier;

/* What happens to the value of an expression. */
typedef struct {
    Exprs args;   /* it is applied to these atoms, which are input */
    bool runs;    /* which may have an effect */
    bool matched; /* and the result is the subject of a match */
} Context;

/* simplify.c. Emits the bindings that e needs into the current block, and returns the rest. */
Expr *simplify(Simplifier *s, Expr *e, Context context);
/* The same in a block of its own. */
Expr *simplify_block(Simplifier *s, Expr *e, Context context);
Expr *simplify_lambda(Simplifier *s, Expr *lambda);
/* Binds output to a variable, unless it is an atom already. It is named after `model`, if any. */
Expr *simplifier_name(Simplifier *s, const Var *model, Expr *value);
/* The variable that best names an atom of the input; NULL if there are only temporaries. */
Var *simplifier_model(Expr *atom);
Exprs simplifier_atoms(Simplifier *s, Exprs args);
/* Makes a variable of the input stand for an expression of the input. */
void simplifier_bind(Simplifier *s, Var *var, Expr *value);
/* What an atom of the input will turn out to be, as far as can be seen without visiting it. */
Expr *simplifier_peek(Expr *atom);

/* inline.c. The callee is an atom of the output. */
Expr *simplify_call(Simplifier *s, Expr *callee, Context context);
bool is_only_call_worth_inlining(Def *callee);
/* A fresh copy of some output, as input. */
Expr *simplifier_unfold(Simplifier *s, Expr *e);

/* match.c. Gives the output, or NULL and in `*rest` the branch to go on with. */
Expr *simplify_match(Simplifier *s, Expr *match, Context context, Expr **rest);

/* merge_branches.c. Takes output, and gives the match or something simpler. */
Expr *merge_branches(Simplifier *s, Expr *subject, Branches branches);

/* case_of_case.c. Returns whether it changed anything. */
bool push_matches_inward(Expr **e);
/* known_jumps.c. Likewise. */
bool shorten_known_jumps(Expr **e);
/* constants.c. Likewise. */
bool expose_constant(Program *program, Def *def);
/* evaluate.c. The literal that a closed expression gives; NULL if that is large or slow. */
Expr *evaluate(Program *program, Expr *e);
