/* Chooses the Erlang term of each constructor. Until here constructors are told apart by what they
 * are; from here on all are raw, and equal if their terms are.
 *
 * A type that Erlang may see keeps the terms that the manual gives. A private one need not be
 * readable. It loses the fields that nothing reads and, where their size tells them apart, its
 * tags: the first constructor of each size becomes a bare tuple, and a result of two parts a cell.
 */
#include "coreerlang/layout/layout.h"

#include "miniml/analyse/usage.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/simplify/summary.h"

typedef struct {
    Constructor *term;
    bool *read; /* by field, for a private constructor */
} Layout;

typedef struct {
    SIDE_TABLE(Constructor, Layout) layouts;
    bool changed;
} Pass;

static bool is_kept(Pass *pass, Constructor *constructor, size_t field) {
    bool *read = SIDE_AT(pass->layouts, constructor)->read;
    return !constructor_is_private(constructor) || (read && read[field]);
}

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
 * in a type of results, which are never nested and have tags that no other value has. */
static void lay_out_private(Pass *pass, TypeDecl *decl) {
    bool is_result = decl->is_result;
    Constructors with_fields = {0};
    Constructor *last = NULL; /* of results, the likeliest */
    EACH (constructor, decl->constructors) {
        size_t arity = 0;
        for (size_t i = 0; i < constructor->arity; i++)
            arity += is_kept(pass, constructor, i);
        Constructor *term = constructor_raw(SHAPE_TAGGED, constructor->name, arity);
        term->index = constructor->index;
        SIDE_AT(pass->layouts, constructor)->term = term;
        if (!arity)
            continue;
        PUSH(with_fields, term);
        last = last && last->index > term->index ? last : term;
    }
    if (last && last->arity == 1 && (decl->constructors.count == 1 || is_result))
        last->shape = (Shape){SHAPE_FIELD, NULL};
    else
        drop_tags(with_fields, is_result && last && last->arity == 2 ? last : NULL);
}

static Constructor *term_of(Pass *pass, Constructor *constructor) {
    if (!constructor || !constructor->type)
        return constructor;
    Layout *layout = SIDE_AT(pass->layouts, constructor);
    pass->changed |= constructor_is_private(constructor);
    if (!layout->term && constructor_is_private(constructor))
        lay_out_private(pass, constructor->type);
    else if (!layout->term && constructor->shape.kind == SHAPE_MAP)
        layout->term = constructor_of_map(constructor->shape.tag, constructor->keys);
    else if (!layout->term)
        layout->term =
            constructor_raw(constructor->shape.kind, constructor->shape.tag, constructor->arity);
    return layout->term;
}

static void find_read_fields(Expr *e, void *context) {
    Pass *pass = context;
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            EACH (field, branch->fields) {
                if (!field->usage.count || !constructor_is_private(branch->constructor))
                    continue;
                Layout *layout = SIDE_AT(pass->layouts, branch->constructor);
                layout->read = layout->read ? layout->read : NEW_ARRAY(bool, branch->fields.count);
                layout->read[field_index] = true;
            }
    expr_visit_children(e, find_read_fields, pass);
}

static void lay_out_branches(Pass *pass, Branches *branches) {
    Branches tested = {0};
    Branch *last = NULL;
    EACH (branch, *branches) {
        Vars fields = {0};
        EACH (field, branch->fields)
            if (is_kept(pass, branch->constructor, field_index))
                PUSH(fields, field);
        branch->fields = fields;
        branch->constructor = term_of(pass, branch->constructor);
        if (branch->constructor && branch->constructor->shape.kind == SHAPE_FIELD)
            last = branch;
        else if (!last || !branch_is_default(branch))
            PUSH(tested, branch);
    }
    /* A bare field matches anything, so it comes last. A default beside it can only be dead: the
     * type has no other constructor, or is one of results, whose matches list them all. */
    if (last)
        PUSH(tested, last);
    *branches = tested;
}

static Expr *lay_out(Expr *e, void *pass) {
    if (e->kind == EXPR_MATCH)
        lay_out_branches(pass, &e->match.branches);
    if (e->kind != EXPR_CONSTRUCT)
        return expr_map_children(e, lay_out, pass);
    Exprs args = {0};
    EACH (arg, e->args)
        if (is_kept(pass, e->constructor, arg_index))
            PUSH(args, lay_out(arg, pass));
    return expr_construct(term_of(pass, e->constructor), args);
}

void choose_layouts(Program *program) {
    Pass pass = {0};
    EACH (def, program->defs) {
        count_uses(def->body);
        find_read_fields(def->body, &pass);
    }
    EACH (def, program->defs) {
        pass.changed = false;
        def->body = lay_out(def->body, &pass);
        if (pass.changed)
            note_change(def);
    }
}
