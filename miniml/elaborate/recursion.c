#include "miniml/elaborate/recursion.h"

#include "miniml/ir/walk.h"

enum { TRACKED_PARAMETERS = 64 };

typedef enum { RETURNED, CONSUMED, STORED, SUSPENDED, ELSEWHERE } Position;

/* Of a variable that is a parameter of the member being scanned, or a part of one. */
typedef struct {
    size_t parameter;
    bool is_part;
} Origin;

typedef struct {
    Recursion *group;
    Table local_members;
    Table origins;
    uint64_t shrinking; /* the parameters that every call so far has shrunk */
    TypeDecl *matched[TRACKED_PARAMETERS];
} Scan;

static bool is_member(const Scan *s, const Expr *e) {
    if (e->kind == EXPR_GLOBAL)
        return s->group->members.items[0].def &&
               e->global->component == s->group->members.items[0].def->component;
    return e->kind == EXPR_VAR && table_get(&s->local_members, e->var);
}

static Origin *origin_of(const Scan *s, const Expr *e) {
    while (e->kind == EXPR_APPLY) /* what a part that is a function gives is a part too */
        e = e->callee;
    return e->kind == EXPR_VAR ? table_get(&s->origins, e->var) : NULL;
}

static void trace(Scan *s, Vars vars, Origin *origin) {
    EACH (var, vars)
        table_put(&s->origins, var, origin);
}

static Origin *first_part(const Scan *s, Exprs args) {
    EACH (arg, args)
        if (origin_of(s, arg) && origin_of(s, arg)->is_part)
            return origin_of(s, arg);
    return NULL;
}

/* `iterated` is the part of a parameter that the enclosing call, such as a map, walks over. */
static void note_call(Scan *s, Exprs args, Position position, const Origin *iterated) {
    Recursion *group = s->group;
    group->recurs = true;
    group->unguarded |= position == RETURNED;
    group->consumed |= position == CONSUMED;
    group->eager |= position != SUSPENDED;
    uint64_t shrunk =
        iterated && iterated->parameter >= args.count ? 1ULL << iterated->parameter : 0;
    EACH (arg, args) {
        const Origin *origin = origin_of(s, arg);
        if (origin && origin->is_part &&
            (origin->parameter == arg_index || group->members.count > 1))
            shrunk |= 1ULL << origin->parameter;
    }
    if (group->members.count == 1 || !shrunk)
        s->shrinking &= shrunk;
}

static bool scan(Scan *s, Expr *e, Position position, Origin *iterated);

static bool scan_apply(Scan *s, Expr *e, Position position, Origin *iterated) {
    Def *callee = expr_called_global(e);
    bool recurs = is_member(s, e->callee), by_fixpoint = callee && callee->recursive && !recurs;
    Origin *part = first_part(s, e->args);
    if (recurs)
        note_call(s, e->args, position, iterated);
    else
        recurs = scan(s, e->callee, position == SUSPENDED ? SUSPENDED : ELSEWHERE, part);
    EACH (arg, e->args)
        recurs |= scan(s, arg,
                       position == SUSPENDED ? SUSPENDED
                       : by_fixpoint         ? CONSUMED
                                             : ELSEWHERE,
                       part);
    return recurs;
}

static bool scan_match(Scan *s, Expr *e, Position position) {
    Origin *origin = origin_of(s, e->match.subject);
    Constructor *first = e->match.branches.items[0]->constructor;
    if (origin && !origin->is_part && first)
        s->matched[origin->parameter] = first->type;
    bool in_subject = scan(s, e->match.subject, position == RETURNED ? RETURNED : ELSEWHERE, NULL),
         in_all = true;
    EACH (branch, e->match.branches) {
        trace(s, branch->fields, origin ? NEW(Origin, origin->parameter, true) : NULL);
        in_all &= scan(s, branch->body, position, NULL);
    }
    return in_subject || in_all;
}

/* Returns whether every evaluation of e makes a recursive call. */
static bool scan(Scan *s, Expr *e, Position position, Origin *iterated) {
    bool recurs = false;
    if (is_member(s, e)) {
        note_call(s, (Exprs){0}, position, iterated);
        return true;
    }
    switch (e->kind) {
    case EXPR_APPLY: return scan_apply(s, e, position, iterated);
    case EXPR_MATCH: return scan_match(s, e, position);
    case EXPR_CONSTRUCT:
    case EXPR_PRIMITIVE:
        EACH (arg, e->args)
            recurs |= scan(s, arg,
                           position == RETURNED || position == ELSEWHERE ? STORED : position, NULL);
        return recurs;
    case EXPR_LAMBDA:
        trace(s, e->lambda.params, iterated);
        scan(s, e->lambda.body, position == STORED ? SUSPENDED : position, NULL);
        return false;
    case EXPR_LET:
        recurs = scan(s, e->let.value, position == SUSPENDED ? SUSPENDED : ELSEWHERE, NULL);
        trace(s, (Vars){&e->let.var, 1, 0}, origin_of(s, e->let.value));
        return scan(s, e->let.body, position, iterated) || recurs;
    case EXPR_LETREC:
        EACH (binding, e->letrec.bindings)
            scan(s, binding->value, ELSEWHERE,
                 iterated                             ? iterated
                 : e->letrec.body->kind == EXPR_APPLY ? first_part(s, e->letrec.body->args)
                                                      : NULL);
        return scan(s, e->letrec.body, position, NULL);
    default: return false;
    }
}

/* Where inference saw only casts, the first constructor that the body returns may tell. */
static Result visible_result(const Expr *e, size_t arity) {
    switch (e->kind) {
    case EXPR_CONSTRUCT: return (Result){arity, e->constructor->type};
    case EXPR_LAMBDA: return visible_result(e->lambda.body, arity + e->lambda.params.count);
    case EXPR_LET: return visible_result(e->let.body, arity);
    case EXPR_MATCH:
        EACH (branch, e->match.branches) {
            Result result = visible_result(branch->body, arity);
            if (result.type)
                return result;
        }
        /* fall through */
    default: return (Result){0};
    }
}

void recursion_analyse(Recursion *group) {
    Scan s = {.group = group, .shrinking = UINT64_MAX};
    group->endless = true;
    EACH (member, group->members)
        if (member.var)
            table_put(&s.local_members, member.var, member.var);
    EACH (member, group->members) {
        s.origins = (Table){0};
        Expr *body = *member.value;
        for (size_t count = 0; body->kind == EXPR_LAMBDA; body = body->lambda.body)
            EACH (param, body->lambda.params)
                if (count < TRACKED_PARAMETERS)
                    trace(&s, (Vars){&param, 1, 0}, NEW(Origin, count++, false));
        group->endless &= scan(&s, body, RETURNED, NULL);
    }
    group->structural = s.shrinking != 0;
    if (group->members.count == 1 && s.shrinking && !(s.shrinking & (s.shrinking - 1)))
        group->shrunken = s.matched[__builtin_ctzll(s.shrinking)];
}

typedef struct {
    void (*visit)(Recursion *, void *);
    void *context;
    Def *def;
} Finder;

static Result best_result(Result inferred, const Expr *value) {
    Result visible = inferred.type ? inferred : visible_result(value, 0);
    return visible.type ? visible : inferred;
}

static void find_local(Expr *e, void *context) {
    Finder *finder = context;
    if (e->kind == EXPR_LETREC) {
        Recursion group = {0};
        EACH (binding, e->letrec.bindings)
            PUSH(group.members,
                 (Member){NULL, binding->var, binding->var->name, e->at ? e->at : finder->def->at,
                          &binding->value, best_result(binding->result, binding->value),
                          finder->def->unit});
        finder->visit(&group, finder->context);
    }
    expr_visit_children(e, find_local, finder);
}

void each_recursion(Program *program, void (*visit)(Recursion *, void *), void *context) {
    Components components = program_components(program);
    EACH (component, components) {
        Recursion group = {0};
        EACH (def, component)
            PUSH(group.members, (Member){def, NULL, def->name, def->at, &def->body,
                                         best_result(def->result, def->body), def->unit});
        if (component.items[0]->recursive)
            visit(&group, context);
        EACH (def, component)
            find_local(def->body, &(Finder){visit, context, def});
    }
}
