#include "miniml/elaborate/literal_match.h"

#include "miniml/ir/walk.h"

/* The root, or a field within it. */
typedef struct {
    Branch *taken; /* on the way down the tree, once it has been matched */
    size_t matches;
} Part;

typedef struct {
    Var *root;
    SIDE_TABLE(Var, Part) parts;
    size_t undecided; /* parts that have not been matched on this path */
    size_t matches;
    Branches literals;
    Expr *fallback;
    bool collecting; /* the second time through, when the tree is known to fit */
    const TypeDecl *type;
    Table *tried;
} Recovery;

static Expr *value_of(Recovery *r, Var *part) {
    Branch *taken = SIDE_AT(r->parts, part)->taken;
    Expr *value = NEW(Expr, .kind = EXPR_CONSTRUCT, .constructor = taken->constructor);
    EACH (field, taken->fields)
        PUSH(value->args, value_of(r, field));
    return value;
}

static void add_part(Recovery *r, Var *var) { *SIDE_AT(r->parts, var) = (Part){0}; }

static bool explore(Recovery *r, Expr *e);

static bool explore_branch(Recovery *r, Branch *branch) {
    if (branch->literal)
        return false;
    if (!branch->constructor)
        return explore(r, branch->body);
    EACH (field, branch->fields)
        add_part(r, field);
    size_t before = r->undecided;
    r->undecided = before - 1 + branch->fields.count;
    bool fits = explore(r, branch->body);
    r->undecided = before;
    EACH (field, branch->fields) /* the leaves must not need it */
        fits &= field->usage.count == SIDE_AT(r->parts, field)->matches;
    return fits;
}

/* Coq drops the match on a bit if its branches agree, as for a tab and a carriage return. A small
 * leaf then stands for a few characters. Returns one such bit. */
static Part *merged_bit(Recovery *r, Expr *leaf) {
    enum { MOST_BITS = 2, LARGEST_LEAF = 4 };
    if (r->type->native != NATIVE_ASCII || r->undecided > MOST_BITS ||
        expr_size(leaf, LARGEST_LEAF) > LARGEST_LEAF)
        return NULL;
    EACH (bit, SIDE_AT(r->parts, r->root)->taken->fields)
        if (!SIDE_AT(r->parts, bit)->taken)
            return SIDE_AT(r->parts, bit);
    return NULL;
}

static bool explore_both_values(Recovery *r, Part *bit, Expr *leaf) {
    bool fits = true;
    EACH (value, r->type->constructors.items[0]->fields.items[0]->decl->constructors) {
        bit->taken = branch_new(constructor_original(value), (Vars){0}, expr_clone(leaf));
        fits = fits && explore_branch(r, bit->taken);
    }
    bit->taken = NULL;
    return fits;
}

static bool explore(Recovery *r, Expr *e) {
    Expr *subject = e->kind == EXPR_MATCH ? e->match.subject : NULL;
    Part *part = subject && subject->kind == EXPR_VAR ? SIDE_FIND(r->parts, subject->var) : NULL;
    if (part && !part->taken) {
        part->matches++;
        r->matches++;
        Constructor *first = e->match.branches.items[0]->constructor;
        if (first && first->type == r->type)
            table_put(r->tried, e, e);
        bool fits = true;
        EACH (branch, e->match.branches) {
            /* Below a default, a second match on this part would list impossible values. */
            part->taken = branch;
            fits = fits && explore_branch(r, branch);
        }
        part->taken = NULL;
        return fits;
    }
    Part *bit = merged_bit(r, e);
    if (bit)
        return explore_both_values(r, bit, e);
    if (!r->undecided) {
        if (r->collecting && (!r->fallback || !expr_equal(e, r->fallback)))
            PUSH(r->literals, NEW(Branch, .literal = value_of(r, r->root), .body = e));
        return true;
    }
    if (!r->fallback)
        r->fallback = e;
    return e == r->fallback || expr_equal(e, r->fallback);
}

Expr *recover_literal_match(Expr *match, Table *tried) {
    Recovery r = {.root = match->match.subject->var,
                  .undecided = 1,
                  .type = match->match.branches.items[0]->constructor->type,
                  .tried = tried};
    add_part(&r, r.root);
    if (table_get(tried, match) || !explore(&r, match) || r.matches == 1)
        return NULL;
    r.collecting = true;
    explore(&r, match);
    if (r.fallback)
        PUSH(r.literals, branch_default(r.fallback));
    return expr_match(match->match.subject, r.literals);
}
