/* Gives each group of values that Erlang never sees a type of its own, marked as private. Later
 * passes may drop its fields and choose its terms, whatever becomes of other values of the same Coq
 * type: the options inside a parser stay small though an export returns one.
 *
 * A branch for a constructor that its group never builds is dead. */
#include "miniml/analyse/flow.h"
#include "miniml/ir/walk.h"
#include "miniml/optimise/passes.h"
#include "miniml/optimise/simplify/summary.h"

typedef struct {
    TypeDecls sources; /* more than one only where values of several types share a place */
    bool has_fields, fixed;
    TypeDecl *type;
    SIDE_TABLE(Constructor, Constructor *) copies;
} Private;

typedef struct {
    SIDE_TABLE(Group, Private) groups;
    SIDE_TABLE(Constructor, bool) built; /* by copy */
    Def *def;
} Pass;

/* Inlining shares a literal among its uses, and each of them may be in another group. */
static Expr *unshare(Expr *e, void *unused) {
    if (!e->literal_size || e->kind != EXPR_CONSTRUCT)
        return expr_map_children(e, unshare, unused);
    Exprs args = {0};
    EACH (arg, e->args)
        PUSH(args, unshare(arg, unused));
    return expr_construct(e->constructor, args);
}

static void add_source(Private *private, const Constructor *constructor) {
    TypeDecl *decl = constructor->type;
    private->has_fields |= constructor->arity > 0;
    /* Such a constructor may have siblings that are not in its declaration. */
    private->fixed |= decl->custom || decl->kind == DECL_BUILT || constructor->ambiguous ||
                      decl->constructors.items[constructor->index] != constructor;
    EACH (source, private->sources)
        if (source == decl)
            return;
    PUSH(private->sources, decl);
}

static void declare(Private *private) {
    TypeDecl *type = private->type = arena_copy(private->sources.items[0], sizeof(TypeDecl));
    Type *whole = NEW(Type, .kind = TYPE_NAMED, .decl = type), *other = type_new(TYPE_UNKNOWN);
    Table tags = {0};
    type->is_private = true;
    type->original = NULL;
    type->constructors = (Constructors){0};
    EACH (source, private->sources)
        EACH (constructor, source->constructors) {
            Name tag = constructor->shape.tag ? constructor->shape.tag : constructor->name;
            size_t count = table_count(&tags, tag);
            Constructor *copy = decl_add_constructor(
                type, count > 1 ? name_format("%s %zu", tag, count) : tag, constructor->arity);
            for (size_t i = 0; i < constructor->arity; i++)
                PUSH(copy->fields, constructor_recurs_at(constructor, i) ? whole : other);
            *SIDE_AT(private->copies, constructor) = copy;
        }
}

static void drop_dead_branches(Expr *e, void *context) {
    Pass *pass = context;
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            if (constructor_is_private(branch->constructor) &&
                !SIDE_FIND(pass->built, branch->constructor)) {
                branch->body = expr_fail(FAIL_ABSURD, NULL);
                note_change(pass->def);
            }
    expr_visit_children(e, drop_dead_branches, pass);
}

void separate_private_types(Program *program) {
    Pass pass = {0};
    EACH (def, program->defs)
        def->body = unshare(def->body, NULL);
    Sites sites = flow_private_sites(analyse_flow(program));
    EACH (site, sites)
        add_source(SIDE_AT(pass.groups, site.group), *site.constructor);
    EACH (site, sites) {
        Private *private = SIDE_AT(pass.groups, site.group);
        if (private->fixed || !private->has_fields)
            continue;
        if (!private->type)
            declare(private);
        *site.constructor = *SIDE_FIND(private->copies, *site.constructor);
        if (site.builds)
            *SIDE_AT(pass.built, *site.constructor) = true;
    }
    EACH (def, program->defs) {
        pass.def = def;
        drop_dead_branches(def->body, &pass);
    }
}
