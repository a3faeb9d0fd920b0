#include "miniml/elaborate/recursion.h"

#include "miniml/ir/walk.h"

enum { TRACKED_PARAMETERS = 64 };

typedef enum { RETURNED, CONSUMED, STORED, SUSPENDED, ELSEWHERE } Position;

/* Of a variable that is a parameter of the member being scanned, or a part of one. */
typedef struct {
    size_t parameter;
    bool is_part;
} Origin;

/* In a call between two members, the argument at position `to` is a part of the parameter `from`.
 */
typedef struct {
    size_t from, to;
} Shrink;

typedef struct {
    size_t caller, callee;
    VECTOR(Shrink) shrinks;
} Call;

typedef struct {
    Recursion *group;
    SIDE_TABLE(char, size_t) members; /* their positions, by definition or variable */
    size_t member;
    Table origins;
    VECTOR(Call) calls;
    TypeDecl *matched[TRACKED_PARAMETERS]; /* by the first member */
} Scan;

static size_t *member_of(const Scan *s, const Expr *e) {
    return e->kind == EXPR_GLOBAL || e->kind == EXPR_VAR
               ? SIDE_FIND(s->members, e->kind == EXPR_VAR ? (char *)e->var : (char *)e->global)
               : NULL;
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
static void note_call(Scan *s, size_t callee, Exprs args, Position position,
                      const Origin *iterated) {
    Recursion *group = s->group;
    group->recurs = true;
    group->unguarded |= position == RETURNED;
    group->consumed |= position == CONSUMED;
    group->eager |= position != SUSPENDED;
    Call call = {.caller = s->member, .callee = callee};
    for (size_t to = 0; to < TRACKED_PARAMETERS; to++) {
        const Origin *origin = to < args.count ? origin_of(s, args.items[to]) : iterated;
        if (origin && origin->is_part && (callee != s->member || origin->parameter == to))
            PUSH(call.shrinks, (Shrink){origin->parameter, to});
    }
    PUSH(s->calls, call);
}

/* The parameters of the first member that can be its decreasing argument. Each call must pass a
 * part of its caller's as its callee's. */
static uint64_t decreasing_arguments(const Scan *s) {
    uint64_t *possible = NEW_ARRAY(uint64_t, s->group->members.count);
    for (size_t i = 0; i < s->group->members.count; i++)
        possible[i] = UINT64_MAX;
    for (bool changed = true; changed;) {
        changed = false;
        EACH (call, s->calls) {
            uint64_t from = 0, to = 0;
            EACH (shrink, call.shrinks)
                if (possible[call.caller] >> shrink.from & possible[call.callee] >> shrink.to & 1) {
                    from |= 1ULL << shrink.from;
                    to |= 1ULL << shrink.to;
                }
            if (!from)
                return 0;
            changed |= from != possible[call.caller] || to != possible[call.callee];
            possible[call.caller] = from;
            possible[call.callee] = to;
        }
    }
    return possible[0];
}

static bool scan(Scan *s, Expr *e, Position position, Origin *iterated);

static bool scan_apply(Scan *s, Expr *e, Position position, Origin *iterated) {
    Def *callee = expr_called_global(e);
    bool recurs = member_of(s, e->callee), by_fixpoint = callee && callee->recursive && !recurs;
    Origin *part = first_part(s, e->args);
    if (recurs)
        note_call(s, *member_of(s, e->callee), e->args, position, iterated);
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
    if (first && decl_is_lazy(first->type)) /* its parts are no smaller */
        origin = NULL;
    if (origin && !origin->is_part && first && !s->member)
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
    if (member_of(s, e)) {
        note_call(s, *member_of(s, e), (Exprs){0}, position, iterated);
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
static Result visible_result(const Expr *e, size_t arity, Table *entered) {
    Def *helper = expr_called_global(e);
    if (expr_calls_in_full(e, helper) && !helper->recursive && table_count(entered, helper) == 1) {
        Result result = visible_result(helper->body->lambda.body, 0, entered);
        return (Result){.arity = arity + result.arity, .type = result.type};
    }
    switch (e->kind) {
    case EXPR_CONSTRUCT: return (Result){.arity = arity, .type = e->constructor->type};
    case EXPR_LAMBDA:
        return visible_result(e->lambda.body, arity + e->lambda.params.count, entered);
    case EXPR_LET: return visible_result(e->let.body, arity, entered);
    case EXPR_MATCH:
        EACH (branch, e->match.branches) {
            Result result = visible_result(branch->body, arity, entered);
            if (result.type)
                return result;
        }
        /* fall through */
    default: return (Result){0};
    }
}

void recursion_analyse(Recursion *group) {
    Scan s = {.group = group};
    group->endless = true;
    EACH (member, group->members)
        *SIDE_AT(s.members, member.var ? (char *)member.var : (char *)member.def) = member_index;
    EACH (member, group->members) {
        s.member = member_index;
        s.origins = (Table){0};
        Expr *body = *member.value;
        for (size_t count = 0; body->kind == EXPR_LAMBDA; body = body->lambda.body)
            EACH (param, body->lambda.params)
                if (count < TRACKED_PARAMETERS)
                    trace(&s, (Vars){&param, 1, 0}, NEW(Origin, count++, false));
        group->endless &= scan(&s, body, RETURNED, NULL);
    }
    uint64_t shrinking = decreasing_arguments(&s);
    group->structural = shrinking != 0;
    if (shrinking && !(shrinking & (shrinking - 1)))
        group->shrunken = s.matched[__builtin_ctzll(shrinking)];
}

typedef struct {
    void (*visit)(Recursion *, void *);
    void *context;
    Def *def;
} Finder;

static Result best_result(Result inferred, const Expr *value) {
    Result visible = inferred.type ? inferred : visible_result(value, 0, &(Table){0});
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
                          finder->def});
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
                                         best_result(def->result, def->body), def});
        if (component.items[0]->recursive)
            visit(&group, context);
        EACH (def, component)
            find_local(def->body, &(Finder){visit, context, def});
    }
}
