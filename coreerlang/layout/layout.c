/* Chooses the Erlang term of each constructor. Until here constructors are told apart by what they
 * are; from here on all are raw, and equal if their terms are.
 *
 * A type that Erlang may see keeps the terms that the manual gives. A private one need not be
 * readable. It loses the fields that nothing reads and, where their size tells them apart, its
 * tags: the first constructor of each size becomes a bare tuple, and a result of two parts a cell.
 */
#include "coreerlang/layout/layout.h"

#include "coreerlang/layout/bare_fields.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/summary.h"

typedef struct {
    Layouts layouts;
    SIDE_TABLE(Constructor, Constructor *) terms;
    size_t atoms; /* that have been made up */
    bool changed;
} Pass;

/* `terms` have fields, and still their tags. A tagged tuple takes up the size above its arity. */
static void drop_tags(Constructors terms, Constructor *cell) {
    size_t widest = 0;
    EACH (term, terms)
        widest = larger(widest, term->arity);
    Constructors *by_arity = NEW_ARRAY(Constructors, widest + 1);
    EACH (term, terms)
        PUSH(by_arity[term->arity], term);
    bool size_taken = false;
    for (size_t arity = 1; arity <= widest; arity++) {
        bool any_tagged = false;
        EACH (term, by_arity[arity]) {
            if (term == cell) {
                term->shape = (Shape){SHAPE_CONS, NULL};
            } else if (!size_taken) {
                term->shape = (Shape){SHAPE_TUPLE, NULL};
                size_taken = true;
            } else {
                any_tagged = true;
            }
        }
        size_taken = any_tagged;
    }
}

/* A lone field can stand for its constructor if nothing else in the type looks like it. That holds
 * in a type of results, which are never nested and have tags that no other value has, and in those
 * that bare_fields.c finds. */
static void lay_out_private(Pass *pass, TypeDecl *decl) {
    bool is_result = decl->is_result, is_bare = table_get(&pass->layouts.bare_types, decl);
    Constructors with_fields = {0};
    Constructor *last = NULL; /* of results, the likeliest */
    EACH (constructor, decl->constructors) {
        size_t arity = kept_fields(&pass->layouts, constructor);
        Name tag = is_bare && !is_result ? name_format("miniml2core none %zu", ++pass->atoms)
                                         : constructor->name;
        Constructor *term = constructor_raw(SHAPE_TAGGED, tag, arity);
        term->index = constructor->index;
        *SIDE_AT(pass->terms, constructor) = term;
        if (!arity)
            continue;
        PUSH(with_fields, term);
        last = last && last->index > term->index ? last : term;
    }
    if (last && last->arity == 1 && (decl->constructors.count == 1 || is_result || is_bare))
        last->shape = (Shape){SHAPE_FIELD, NULL};
    else
        drop_tags(with_fields, is_result && last && last->arity == 2 ? last : NULL);
}

static Constructor *term_of(Pass *pass, Constructor *constructor) {
    if (!constructor || !constructor->type)
        return constructor;
    Constructor **term = SIDE_AT(pass->terms, constructor);
    pass->changed |= constructor_is_private(constructor);
    if (!*term && constructor_is_private(constructor))
        lay_out_private(pass, constructor->type);
    else if (!*term && constructor->shape.kind == SHAPE_MAP)
        *term = constructor_of_map(constructor->shape.tag, constructor->keys);
    else if (!*term)
        *term =
            constructor_raw(constructor->shape.kind, constructor->shape.tag, constructor->arity);
    return *term;
}

static void find_read_fields(Expr *e, void *context) {
    Pass *pass = context;
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            EACH (field, branch->fields) {
                if (!field->usage.count || !constructor_is_private(branch->constructor))
                    continue;
                bool **read = SIDE_AT(pass->layouts.read, branch->constructor);
                *read = *read ? *read : NEW_ARRAY(bool, branch->fields.count);
                (*read)[field_index] = true;
            }
    expr_visit_children(e, find_read_fields, pass);
}

/* A bare field matches anything, so it comes last, and a default beside it gets its constructor.
 * Otherwise a private value that is none of the others needs no test to be the last atom. */
static void lay_out_branches(Pass *pass, Branches *branches) {
    Constructor *first = branches->items[0]->constructor;
    bool is_open = branch_is_default(LAST(*branches));
    Branch *last = NULL;
    Branches tested = {0};
    EACH (branch, *branches) {
        Vars fields = {0};
        EACH (field, branch->fields)
            if (is_kept(&pass->layouts, branch->constructor, field_index))
                PUSH(fields, field);
        branch->fields = fields;
        branch->constructor = term_of(pass, branch->constructor);
        if (branch->constructor && branch->constructor->shape.kind == SHAPE_FIELD)
            last = branch;
    }
    if (last && is_open) {
        /* Matches on results list them all, so it is dead unless there is just one other. */
        if (branches->count == 2 && first->type->constructors.count == 2)
            LAST(*branches)->constructor = term_of(
                pass, first->type->constructors.items[first->type->constructors.items[0] == first]);
        else
            branches->count--;
    } else if (!last && !is_open && constructor_is_private(first) && branches->count > 1) {
        EACH (branch, *branches)
            last = branch->fields.count ? last : branch;
        if (last)
            last->constructor = NULL;
    }
    EACH (branch, *branches)
        if (branch != last)
            PUSH(tested, branch);
    if (last)
        PUSH(tested, last);
    *branches = tested;
}

static Expr *lay_out(Expr *e, void *context) {
    Pass *pass = context;
    if (e->kind == EXPR_MATCH)
        lay_out_branches(pass, &e->match.branches);
    if (e->kind != EXPR_CONSTRUCT)
        return expr_map_children(e, lay_out, pass);
    Exprs args = {0};
    EACH (arg, e->args)
        if (is_kept(&pass->layouts, e->constructor, arg_index))
            PUSH(args, lay_out(arg, pass));
    return expr_construct(term_of(pass, e->constructor), args);
}

void choose_layouts(Program *program) {
    Pass pass = {0};
    EACH (def, program->defs) {
        count_uses(def->body);
        find_read_fields(def->body, &pass);
    }
    find_bare_fields(program, &pass.layouts);
    EACH (def, program->defs) {
        pass.changed = false;
        def->body = lay_out(def->body, &pass);
        if (pass.changed)
            note_change(def);
    }
}
