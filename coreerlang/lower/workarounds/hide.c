/* Hides from erlc the values that it would otherwise inspect at compile time. It warns about what
 * it finds: a branch that cannot be taken, a term that nobody needs, a call that will fail. All
 * that is normal at -O0 and in the dead branches of dependently typed code. It also expands shared
 * constants, and the types of shared terms, into trees. The optimiser leaves hardly any such
 * places, so hiding costs next to nothing. */
#include "coreerlang/lower/passes.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

enum { LARGEST_FOLDED = 2000 };

static const Primitive identity = {RUNTIME_HELPER("$identity", 1)};

/* What erlc can know of a value. A variable that it knows anything of notes one. */
typedef struct {
    bool shape;
    size_t constant_size; /* 0 unless it knows all */
    size_t term_size;     /* of the constructors that it sees, as a tree */
    bool if_used_once;
} Sight;

static Sight sight_of(const Expr *e);

/* erlc sees through a match with one way out, or whose ways out all build a term. It follows terms
 * out of any match to their only use. */
static Sight sight_of_match(const Expr *e) {
    Sight sight = {0};
    size_t ways = 0;
    bool builds = false, always = true;
    EACH (branch, e->match.branches) {
        const Expr *tail = branch->body;
        while (tail->kind == EXPR_LET)
            tail = tail->let.body;
        if (tail->kind == EXPR_FAIL)
            continue;
        sight = sight_of(tail);
        builds |= sight.shape && sight.constant_size != 1;
        always &= sight.shape && sight.constant_size != 1 && !sight.if_used_once;
        ways++;
    }
    return ways == 1 ? sight : (Sight){.shape = !ways || builds, .if_used_once = !always};
}

static Sight sight_of(const Expr *e) {
    Sight sight = {.shape = true, .constant_size = 1};
    switch (e->kind) {
    case EXPR_VAR: return e->var->note ? *(Sight *)e->var->note : (Sight){0};
    case EXPR_LET: return sight_of(e->let.body);
    case EXPR_MATCH: return sight_of_match(e);
    case EXPR_LAMBDA: return (Sight){.shape = true};
    case EXPR_CONSTRUCT:
        if (e->literal_size)
            return (Sight){
                .shape = true, .constant_size = e->literal_size, .term_size = e->literal_size};
        EACH (arg, e->args) {
            size_t size = sight_of(arg).constant_size;
            sight.constant_size = size && sight.constant_size ? sight.constant_size + size : 0;
            sight.term_size += 1 + sight_of(arg).term_size;
        }
        return sight;
    default: return (Sight){.shape = e->literal_size > 0, .constant_size = e->literal_size};
    }
}

static Expr *hidden(Block *block, Expr *value) {
    if (!expr_is_atom(value))
        value = block_bind(block, var_new(name_of("t")), value);
    return expr_primitive(&identity, EXPRS(value));
}

static void hide_operand(Block *block, Expr **operand) {
    Name name = (*operand)->kind == EXPR_VAR ? (*operand)->var->name : name_of("t");
    *operand = block_bind(block, var_new(name), hidden(block, *operand));
}

/* erlc evaluates a primitive on constants, and a test or selection on any shape that it knows. */
static Expr **foldable_operand(Expr *e) {
    bool inspects = (e->primitive->flags & PRIM_TEST) || e->primitive->id == PRIM_ELEMENT;
    Expr **known = NULL;
    bool all_constant = true;
    EACH (arg, e->args) {
        all_constant &= sight_of(arg).constant_size > 0;
        bool repeated =
            arg_index && arg->kind == EXPR_VAR && expr_is_var(e->args.items[0], arg->var);
        if (inspects && arg->kind == EXPR_VAR && (sight_of(arg).shape || repeated))
            known = &e->args.items[arg_index];
    }
    return all_constant && e->args.count && e->primitive->module ? &LAST(e->args) : known;
}

static void forget(Var *var, void *unused) {
    (void)unused;
    var->note = NULL;
}

static Expr *hide(Expr *e, void *unused);

static Expr *hide_in_let(Expr *e) {
    Var *var = e->let.var;
    Expr *value = hide(e->let.value, NULL);
    Sight sight = sight_of(value);
    bool ignored = !var->usage.count && (value->kind == EXPR_LET || value->kind == EXPR_MATCH);
    if (ignored || (sight.term_size > LARGEST_FOLDED && var->usage.count > 1)) {
        Block block = {0};
        value = block_finish(&block, hidden(&block, value));
        sight = (Sight){0};
    }
    var->note = sight.shape && (!sight.if_used_once || var->usage.count == 1)
                    ? arena_copy(&sight, sizeof sight)
                    : NULL;
    e->let.value = value;
    e->let.body = hide(e->let.body, NULL);
    return e;
}

static void hide_in_branches(Expr *e) {
    Var *subject = e->match.subject->var;
    EACH (branch, e->match.branches) {
        bool constant = branch->literal || (branch->constructor && !branch->fields.count);
        subject->note =
            branch_is_default(branch) ? NULL : NEW(Sight, .shape = true, .constant_size = constant);
        branch->body = hide(branch->body, NULL);
    }
    subject->note = NULL;
}

static Expr *hide(Expr *e, void *unused) {
    Block block = {0};
    expr_visit_binders(e, forget, unused);
    if (e->kind == EXPR_LET)
        return e->let.value->kind == EXPR_FAIL ? e->let.value : hide_in_let(e);
    Expr **operand = e->kind == EXPR_PRIMITIVE ? foldable_operand(e) : NULL;
    if (e->kind == EXPR_MATCH &&
        (e->match.subject->kind != EXPR_VAR || e->match.subject->var->note))
        operand = &e->match.subject;
    if (e->kind == EXPR_APPLY && e->callee->kind == EXPR_VAR && e->callee->var->note &&
        !is_jump(e) && e->callee->var->usage.count == 1)
        operand = &e->callee;
    if (operand)
        hide_operand(&block, operand);
    if (e->kind == EXPR_MATCH)
        hide_in_branches(e);
    else
        expr_map_children(e, hide, unused);
    return block_finish(&block, e);
}

void hide_from_erlc(Program *program) {
    EACH (def, program->defs)
        def->body = hide(analyse_usage(program, def->body), NULL);
}
