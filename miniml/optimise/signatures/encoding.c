#include "miniml/optimise/signatures/encoding.h"

#include "miniml/ir/walk.h"

enum { DEEPEST = 4, MOST_ALTERNATIVES = 6, MOST_PARTS = 10, LARGEST_WEIGHED = 40 };

/* A constructor that occurs at a position. */
typedef struct Choice {
    Constructor *constructor;
    Part *fields;
    size_t weight; /* of the callers' code for it: a failure is only passed on, and so is light */
} Choice;

/* One nest of constructors, in prefix order, with NULL for each part that is passed as it is. */
typedef struct Alternative {
    VECTOR(Choice *) nest;
    Constructor *encoded;
    size_t weight;
} Alternative;

static Expr *in_sight(const Table *built, Expr *atom) {
    Expr *value = atom->kind == EXPR_VAR ? table_get(built, atom->var) : atom;
    return value && value->kind == EXPR_CONSTRUCT ? value : NULL;
}

static Choice *choice_of(const Part *part, const Constructor *constructor) {
    EACH (choice, part->choices)
        if (constructor && constructor_same(choice->constructor, constructor))
            return choice;
    return NULL;
}

static void add_value(Part *part, const Table *built, Expr *atom, size_t depth) {
    Expr *value = in_sight(built, atom);
    part->is_opaque |= !value || depth == DEEPEST || part->choices.count > MOST_ALTERNATIVES;
    if (part->is_opaque)
        return;
    if (!choice_of(part, value->constructor))
        PUSH(part->choices, NEW(Choice, value->constructor, NEW_ARRAY(Part, value->args.count), 0));
    Choice *choice = choice_of(part, value->constructor);
    EACH (arg, value->args)
        add_value(&choice->fields[arg_index], built, arg, depth + 1);
}

void encoding_add_value(Encoding *encoding, const Table *built, Expr *value) {
    PUSH(encoding->values, value);
    add_value(&encoding->whole, built, value, 0);
}

void encoding_note_match(Table *parts, const Expr *match) {
    const Expr *subject = match->match.subject;
    Part *part = subject->kind == EXPR_VAR ? table_get(parts, subject->var) : NULL;
    EACH (branch, match->match.branches) {
        Choice *choice = part ? choice_of(part, branch->constructor) : NULL;
        if (!choice)
            continue;
        choice->weight += smaller(expr_size(branch->body, LARGEST_WEIGHED), LARGEST_WEIGHED);
        EACH (field, branch->fields) {
            table_put(parts, field, &choice->fields[field_index]);
            if (field->usage.count)
                choice->fields[field_index].demand +=
                    field->usage.count == field->usage.matches ? 1 : -1;
        }
    }
}

/* A record is no worse off built by the caller, who can often pass on its fields instead. */
static bool is_flattened(const Part *part) {
    bool has_fields = false;
    EACH (choice, part->choices)
        has_fields |= choice->constructor->arity > 0;
    if (part->is_opaque || !has_fields)
        return false;
    const Constructor *first = part->choices.items[0]->constructor;
    return part->demand > 0 ||
           (first->type && first->type->constructors.count == 1 && first->arity <= MOST_PARTS / 2);
}

typedef struct {
    const Table *built;
    Alternative shape;
    Exprs leaves;
} Flattened;

static void flatten(Flattened *flat, const Part *part, Expr *atom, size_t depth) {
    Expr *value = in_sight(flat->built, atom);
    Choice *choice = depth && (!flat->shape.nest.count || is_flattened(part))
                         ? choice_of(part, value->constructor)
                         : NULL;
    PUSH(flat->shape.nest, choice);
    if (!choice) {
        PUSH(flat->leaves, atom);
        return;
    }
    if (part->choices.count > 1)
        flat->shape.weight = smaller(flat->shape.weight, choice->weight);
    EACH (arg, value->args)
        flatten(flat, &choice->fields[arg_index], arg, depth - 1);
}

/* Adds the alternative if it is new. */
static Alternative *alternative_of(Encoding *encoding, const Table *built, Expr *value,
                                   Exprs *leaves) {
    Flattened flat = {built, .shape.weight = SIZE_MAX};
    flatten(&flat, &encoding->whole, value, encoding->depth);
    *leaves = flat.leaves;
    size_t count = flat.shape.nest.count;
    EACH (known, encoding->alternatives)
        if (known->nest.count == count &&
            !memcmp(known->nest.items, flat.shape.nest.items, count * sizeof(Choice *)))
            return known;
    flat.shape.encoded = constructor_raw(
        SHAPE_TAGGED, name_format("miniml2core result %u", encoding->alternatives.count),
        leaves->count);
    PUSH(encoding->alternatives, arena_copy(&flat.shape, sizeof flat.shape));
    return LAST(encoding->alternatives);
}

static bool fits(Encoding *encoding, const Table *built) {
    size_t most_parts = 0;
    encoding->alternatives.count = 0;
    EACH (value, encoding->values) {
        Exprs leaves;
        alternative_of(encoding, built, value, &leaves);
        most_parts = larger(most_parts, leaves.count);
        if (most_parts > MOST_PARTS || encoding->alternatives.count > MOST_ALTERNATIVES)
            return false;
    }
    return most_parts > 0;
}

bool encoding_choose(Encoding *encoding, const Table *built) {
    encoding->depth = encoding->whole.is_opaque ? 0 : DEEPEST;
    while (encoding->depth && !fits(encoding, built))
        encoding->depth--;
    TypeDecl *type = NEW(TypeDecl, .kind = DECL_DATA, .name = name_of("result"), .is_private = true,
                         .is_result = true);
    EACH (alternative, encoding->alternatives) {
        alternative->encoded->type = type;
        PUSH(type->constructors, alternative->encoded);
        EACH (other, encoding->alternatives)
            alternative->encoded->index +=
                other->weight < alternative->weight ||
                (other->weight == alternative->weight && other_index < alternative_index);
    }
    return encoding->depth > 0;
}

Expr *encoding_encode(Encoding *encoding, const Table *built, Expr *value) {
    Exprs leaves;
    Alternative *alternative = alternative_of(encoding, built, value, &leaves);
    return expr_construct(alternative->encoded, leaves);
}

static Expr *rebuilt(Choice ***next, Vars *leaves) {
    Choice *choice = *(*next)++;
    if (!choice) {
        PUSH(*leaves, vars_new("part", 1).items[0]);
        return expr_var(LAST(*leaves));
    }
    Exprs fields = {0};
    for (size_t i = 0; i < choice->constructor->arity; i++)
        PUSH(fields, rebuilt(next, leaves));
    return expr_construct(choice->constructor, fields);
}

Expr *encoding_decode(const Encoding *encoding, Expr *encoded) {
    Branches branches = {0};
    EACH (alternative, encoding->alternatives) {
        Vars leaves = {0};
        Choice **next = alternative->nest.items;
        Expr *value = rebuilt(&next, &leaves);
        PUSH(branches, branch_new(alternative->encoded, leaves, value));
    }
    return expr_match(encoded, branches);
}
