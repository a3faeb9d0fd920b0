#include "miniml/types/unify.h"

#include "miniml/types/copies.h"

/* Types can be exponentially larger than the program. Past this many nodes they are unknown. */
enum { LARGEST_TYPE = 2000 };

static const uint32_t GENERIC = UINT32_MAX;

uint64_t fresh_mark(void) {
    static uint64_t last;
    return ++last;
}

Term *term_resolve(Term *term) {
    Term *root = term;
    while (root->link)
        root = root->link;
    for (Term *next; term->link; term = next) {
        next = term->link;
        term->link = root;
    }
    return root;
}

Term *term_variable(Unifier *u) { return NEW(Term, .kind = TYPE_VAR, .level = u->level); }

Term *term_unknown(Unifier *u) {
    return NEW(Term, .kind = TYPE_VAR, .level = u->level, .cast = true);
}

Term *term_erased(Unifier *u) {
    return NEW(Term, .kind = TYPE_VAR, .level = u->level, .erased = true);
}

Term *term_arrow(Unifier *u, Term *parameter, Term *result) {
    Term *arrow = NEW(Term, .kind = TYPE_ARROW, .level = u->level);
    PUSH(arrow->args, parameter);
    PUSH(arrow->args, result);
    return arrow;
}

static Term *convert(Unifier *u, Type *type, Terms *variables, size_t *budget) {
    type = type_expand(type);
    if (type->kind == TYPE_UNKNOWN || !*budget)
        return term_unknown(u);
    if (type->kind == TYPE_ERASED)
        return term_erased(u);
    --*budget;
    if (type->kind == TYPE_VAR) {
        while (variables->count <= type->index)
            PUSH(*variables, term_variable(u));
        return variables->items[type->index];
    }
    Term *term =
        NEW(Term, .kind = type->kind, .level = u->level, .decl = type->decl, .origin = u->origin);
    size_t count = type->decl ? type->decl->param_count : 2;
    for (size_t i = 0; i < count; i++)
        PUSH(term->args, i < type->args.count ? convert(u, type->args.items[i], variables, budget)
                                              : term_unknown(u));
    return term;
}

Term *term_of_type(Unifier *u, Type *type, Terms *variables) {
    return convert(u, type, variables, &(size_t){LARGEST_TYPE});
}

Term *term_of_decl(Unifier *u, TypeDecl *decl) {
    Term *term = NEW(Term, .kind = TYPE_NAMED, .level = u->level, .decl = decl);
    while (term->args.count < decl->param_count)
        PUSH(term->args, term_variable(u));
    return term;
}

typedef struct {
    uint64_t numbered, open;
    size_t variables, budget;
    Unifier *intended; /* NULL unless the intended type is wanted */
} Conversion;

static bool are_alike(const Type *a, const Type *b) {
    bool alike = a->kind == b->kind && a->vacant == b->vacant && a->decl == b->decl &&
                 a->args.count == b->args.count;
    EACH (arg, a->args)
        alike = alike && are_alike(arg, b->args.items[arg_index]);
    return alike;
}

static Type *to_type(Conversion *x, Term *term);

/* The type that a local variable has at all its uses; NULL if they differ. */
static Type *agreed_type(Conversion *x, Term *variable) {
    Terms instances = *SIDE_AT(x->intended->instances, variable);
    Type *agreed = NULL;
    EACH (instance, instances) {
        Type *own = to_type(x, instance);
        if (agreed && !are_alike(agreed, own))
            return NULL;
        agreed = own;
    }
    return agreed;
}

static bool stands_for_proof(Conversion *x, Term *variable) {
    variable = term_resolve(variable);
    if (variable->erased || !variable->local)
        return variable->erased;
    Terms instances = *SIDE_AT(x->intended->instances, variable);
    EACH (instance, instances)
        if (!stands_for_proof(x, instance))
            return false;
    return instances.count;
}

static Type *to_type(Conversion *x, Term *term) {
    term = term_resolve(term);
    if ((term->cast && !x->intended) || term->mark == x->open || !x->budget)
        return type_new(TYPE_UNKNOWN);
    x->budget--;
    if (term->kind == TYPE_VAR) {
        bool is_plain = x->intended && !term->cast;
        Type *agreed = is_plain && term->local && !term->erased ? agreed_type(x, term) : NULL;
        if (agreed)
            return agreed;
        if (term->mark != x->numbered)
            term->copy = NEW(Type, .kind = TYPE_VAR, .index = x->variables++,
                             .vacant = is_plain && (term->erased || term->level != GENERIC));
        term->mark = x->numbered;
        return term->copy;
    }
    Type *type = NEW(Type, .kind = term->kind, .decl = term->decl);
    term->mark = x->open;
    EACH (arg, term->args)
        if (!term->decl || term->decl->kind < DECL_MATCHED)
            PUSH(type->args, to_type(x, arg));
    term->mark = 0;
    if (x->intended && term->kind == TYPE_ARROW && type->args.items[0]->vacant &&
        stands_for_proof(x, term->args.items[0]))
        type->args.items[0] = type_new(TYPE_ERASED);
    return type;
}

Type *term_to_type(Term *term) {
    return to_type(&(Conversion){fresh_mark(), fresh_mark(), 0, LARGEST_TYPE, NULL}, term);
}

Type *term_to_intended_type(Unifier *u, Term *term) {
    return to_type(&(Conversion){fresh_mark(), fresh_mark(), 0, LARGEST_TYPE, u}, term);
}

void term_cast(Term *term) {
    term = term_resolve(term);
    if (term->cast)
        return;
    term->cast = true;
    if (term->decl)
        term->decl->cast = true;
    EACH (arg, term->args)
        term_cast(arg);
}

static void lower_level(Term *term, uint32_t level) {
    term = term_resolve(term);
    if (term->level <= level)
        return;
    term->level = level;
    EACH (arg, term->args)
        lower_level(arg, level);
}

static void link_terms(Term *from, Term *to) {
    if (from->cast || to->cast) {
        term_cast(from);
        term_cast(to);
    }
    from->link = to;
    to->erased |= from->erased && to->kind == TYPE_VAR;
    lower_level(to, from->level);
}

/* Copies have the same fields, and the types of those may be copies in turn. */
static void unify_copies(Unifier *u, Term *a, Term *b, bool met_before, Location at) {
    link_terms(a, b);
    if (a->decl->kind == b->decl->kind && a->args.count == b->args.count) {
        EACH (arg, a->args)
            term_unify(u, arg, b->args.items[arg_index], at);
        if (met_before)
            return;
    } else if (a->decl->kind == DECL_DATA && b->decl->kind == DECL_DATA) {
        return;
    }
    EACH (constructor, a->decl->constructors) {
        Constructor *counterpart = copies_counterpart(constructor, b->decl);
        EACH (field, constructor->fields)
            term_unify(u, term_of_type(u, field, &a->args),
                       term_of_type(u, counterpart->fields.items[field_index], &b->args), at);
    }
}

static bool unify_different(Unifier *u, Term *a, Term *b, Location at) {
    if (!a->decl || !b->decl)
        return false;
    if (b->decl->kind > a->decl->kind) /* the better known one stays */
        return unify_different(u, b, a, at);
    bool met_before = decl_original(a->decl) == decl_original(b->decl);
    Meeting meeting = u->def->builtin                            ? MEETING_IN_PRELUDE
                      : a->cast || b->cast || !u->program->typed ? MEETING_DOUBTFUL
                                                                 : MEETING_CERTAIN;
    if (!copies_meet(u->program, a->decl, b->decl, meeting))
        return false;
    unify_copies(u, a, b, met_before, at);
    return true;
}

static void record_mismatch(Unifier *u, Term *found, Term *expected, Location at) {
    Unit *other = found->origin && found->origin != u->def->unit ? found->origin : expected->origin;
    PUSH(u->program->mismatches, (Mismatch){u->def, at, term_to_type(found), term_to_type(expected),
                                            other == u->def->unit ? NULL : other});
}

void term_unify(Unifier *u, Term *found, Term *expected, Location at) {
    Term *a = term_resolve(found), *b = term_resolve(expected);
    if (a == b)
        return;
    if (a->kind == TYPE_VAR) {
        link_terms(a, b);
    } else if (b->kind == TYPE_VAR) {
        link_terms(b, a);
    } else if (a->decl == b->decl) {
        link_terms(a, b);
        EACH (arg, a->args)
            term_unify(u, arg, b->args.items[arg_index], at);
    } else if (!unify_different(u, a, b, at)) {
        if (!a->cast && !b->cast && u->program->typed && !u->def->builtin)
            record_mismatch(u, a, b, at);
        term_cast(a);
        term_cast(b);
    }
}

static void generalise(Term *term, uint32_t level, size_t *budget) {
    term = term_resolve(term);
    if (term->level <= level || term->level == GENERIC)
        return;
    if (!*budget) { /* the rest is shared by all uses, so it must not tie them together */
        term_cast(term);
        lower_level(term, level);
        return;
    }
    --*budget;
    term->level = GENERIC;
    term->local = level > 0;
    EACH (arg, term->args)
        generalise(arg, level, budget);
}

void term_generalise(Unifier *u, Term *term) {
    generalise(term, u->level, &(size_t){LARGEST_TYPE / 8});
}

static Term *instantiate(Unifier *u, Term *term, uint64_t copied) {
    term = term_resolve(term);
    if (term->level != GENERIC)
        return term;
    if (term->mark == copied)
        return term->copy;
    Term *copy = NEW(Term, .kind = term->kind, .cast = term->cast, .erased = term->erased,
                     .level = u->level, .decl = term->decl, .origin = u->origin);
    term->mark = copied;
    term->copy = copy;
    if (term->local || u->program->style == STYLE_ELIXIR)
        PUSH(*SIDE_AT(u->instances, term), copy);
    EACH (arg, term->args)
        PUSH(copy->args, instantiate(u, arg, copied));
    return copy;
}

Term *term_instantiate(Unifier *u, Term *term) { return instantiate(u, term, fresh_mark()); }

static bool add_meanings(Unifier *u, Term *term, Table *seen, Types *meanings) {
    term = term_resolve(term);
    if (table_count(seen, term) > 1)
        return true;
    Terms instances = *SIDE_AT(u->instances, term);
    if (term->cast || (!term->decl && !instances.count))
        return false;
    if (term->decl && table_count(seen, term->decl) == 1) {
        PUSH(*meanings, NEW(Type, .kind = TYPE_NAMED, .decl = term->decl));
        while (LAST(*meanings)->args.count < term->args.count)
            PUSH(LAST(*meanings)->args, type_new(TYPE_UNKNOWN));
    }
    EACH (instance, instances)
        if (!add_meanings(u, instance, seen, meanings))
            return false;
    return true;
}

Types *term_meanings(Unifier *u, Term *term) {
    Types *meanings = NEW(Types, 0);
    return add_meanings(u, term, &(Table){0}, meanings) ? meanings : NULL;
}
