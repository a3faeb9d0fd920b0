/* Writes nested code as Erlang's clauses, sequences and cases. */
#include "coreerlang/print/erlang/nest.h"
#include "coreerlang/print/erlang/tests.h"
#include "coreerlang/print/erlang/writer.h"
#include "coreerlang/print/syntax.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

/* What opens each clause, and the variables that it has patterns for. */
typedef struct {
    enum { OF_FUNCTION, OF_CASE, OF_IF } kind;
    Name function; /* "" in a fun */
    Vars roots;
    bool roots_bound; /* they are in scope already, so that a pattern must not name them */
} Heading;

static void note_uses(Expr *e, void *used) {
    if (e->kind == EXPR_VAR)
        table_put(used, e->var, e);
    expr_visit_children(e, note_uses, used);
}

static void write_head(Writer *w, Heading heading, const Clause *clause) {
    Head head = {.clause = clause};
    note_uses(clause->body, &head.used);
    EACH (guard, clause->guards)
        note_uses(guard, &head.used);
    text_add(w->out, GROUP);
    if (heading.kind == OF_FUNCTION)
        text_format(w->out, "%s" GROUP "(" INDENT CUT, heading.function);
    EACH (root, heading.roots) {
        if (heading.roots_bound)
            table_put(&head.used, root, NULL);
        text_add(w->out, root_index ? "," BREAK : "");
        write_pattern(w, root, &head);
    }
    text_add(w->out,
             heading.kind == OF_FUNCTION ? DEDENT CUT ")" END INDENT INDENT : INDENT INDENT);
    EACH (guard, clause->guards) {
        text_add(w->out, guard_index ? "," FILL : heading.kind == OF_IF ? "" : " when" FILL);
        write_expr(w, guard, BINDS_ANY);
    }
    text_add(w->out, heading.kind == OF_IF && !clause->guards.count ? "true" : "");
    text_add(w->out, DEDENT DEDENT END);
}

static void write_body(Writer *w, Expr *e);

/* A fun's variables end with it, but those of a case stay in the way of the code after it. */
static void write_clauses(Writer *w, Heading heading, Clauses clauses) {
    size_t outer = w->scope.log.count;
    VECTOR(Names) bound = {0};
    EACH (clause, clauses) {
        text_add(w->out, clause_index ? ";" LINE GROUP : GROUP);
        write_head(w, heading, &clause);
        text_add(w->out, " ->" INDENT BREAK);
        write_body(w, clause.body);
        text_add(w->out, DEDENT END);
        PUSH(bound, scope_release(&w->scope, outer));
    }
    EACH (names, bound)
        if (heading.kind != OF_FUNCTION)
            scope_reserve(&w->scope, names);
}

static void write_fun(Writer *w, Vars params, Expr *body) {
    Heading heading = {OF_FUNCTION, "", params, false};
    Clauses clauses = clauses_of(params, body);
    if (clauses.count > 1) {
        text_add(w->out, "fun" INDENT LINE);
        write_clauses(w, heading, clauses);
        text_add(w->out, DEDENT LINE "end");
        return;
    }
    size_t outer = w->scope.log.count;
    text_add(w->out, GROUP "fun");
    write_head(w, heading, clauses.items);
    text_add(w->out, " ->" INDENT BREAK);
    write_body(w, clauses.items->body);
    text_add(w->out, DEDENT BREAK "end" END);
    scope_release(&w->scope, outer);
}

/* A `case` on the subject, or an `if` where there is none. */
typedef struct {
    Expr *subject;
    Heading heading;
    Clauses clauses;
} Choice;

static Choice case_of(Expr *subject, Var *root, Clauses clauses) {
    Vars roots = {NEW(Var *, root), 1, 0};
    return (Choice){subject, {OF_CASE, NULL, roots, expr_is_var(subject, root)}, clauses};
}

static Choice choice_of_match(Expr *match) {
    Expr *subject = match->match.subject, *yes = NULL, *no = NULL;
    Clauses tests = is_guard(subject) ? clauses_of((Vars){0}, match) : (Clauses){0};
    if (tests.count > 2 || (tests.count == 2 && tests.items->guards.count > 1))
        return (Choice){NULL, {.kind = OF_IF}, tests};
    Var *root = subject->kind == EXPR_VAR ? subject->var : var_temporary();
    if (boolean_branches(match, &yes, &no))
        return case_of(subject, root, clauses_of_boolean(root, yes, no));
    return case_of(subject, root, clauses_of_match(root, match));
}

static Expr *past_labels(Expr *e) {
    while (e->kind == EXPR_LET && e->let.var->is_join)
        e = e->let.body;
    return e;
}

/* The choice that takes in this let, if there is one: `case Value of {a, _} = Var -> ...`, or one
 * whose last clause is the code of the label. */
static Choice choice_of_let(Expr *let) {
    Var *var = let->let.var;
    Expr *match = past_labels(let->let.body);
    Expr *subject = match->kind == EXPR_MATCH ? match->match.subject : NULL;
    Choice choice = {0};
    bool examines = subject && expr_is_var(subject, var);
    if (examines)
        choice = case_of(let->let.value, var, clauses_of((Vars){&var, 1, 0}, let->let.body));
    else if (var->is_join && subject && subject->kind == EXPR_VAR)
        choice = case_of(subject, subject->var, clauses_of((Vars){&subject->var, 1, 0}, let));
    else if (var->is_join && subject && is_guard(subject))
        choice = (Choice){NULL, {.kind = OF_IF}, clauses_of((Vars){0}, let)};
    bool decides = choice.clauses.count > 1 || (examines && choice.clauses.items->patterns.count);
    return decides ? choice : (Choice){0};
}

static void write_choice(Writer *w, Choice choice) {
    text_add(w->out, choice.subject ? GROUP "case" INDENT BREAK : "if");
    if (choice.subject) {
        write_expr(w, choice.subject, BINDS_ANY);
        text_add(w->out, DEDENT BREAK "of" END);
    }
    text_add(w->out, INDENT LINE);
    write_clauses(w, choice.heading, choice.clauses);
    text_add(w->out, DEDENT LINE "end");
}

/* `a andalso b`, `a orelse b` or `not a`. Returns false if the match is none of them. */
static bool write_connective(Writer *w, Expr *match, Binds context) {
    Expr *yes = NULL, *no = NULL;
    if (!boolean_branches(match, &yes, &no))
        return false;
    bool both = expr_is_tag(no, "false"), either = expr_is_tag(yes, "true");
    bool negation = expr_is_tag(yes, "false") && expr_is_tag(no, "true");
    Expr *second = both ? yes : no;
    if (!negation && (both == either || second->kind == EXPR_LET || second->kind == EXPR_FAIL))
        return false;
    Binds binds = negation ? BINDS_PREFIX : both ? BINDS_ANDALSO : BINDS_ORELSE;
    text_format(w->out, GROUP "%s%s", binds < context ? "(" : "", negation ? "not " : "");
    write_expr(w, match->match.subject, binds + 1);
    if (!negation) {
        text_format(w->out, " %s" INDENT BREAK, both ? "andalso" : "orelse");
        write_expr(w, second, binds);
        text_add(w->out, DEDENT);
    }
    text_add(w->out, binds < context ? ")" END : END);
    return true;
}

static void write_match(Writer *w, Expr *match, Binds context) {
    Name field = field_read(&w->records, match);
    if (field) {
        Record *record = record_of(&w->records, match->match.branches.items[0]->constructor);
        record->used = true;
        text_add(w->out, context > BINDS_CALL ? "(" : "");
        write_expr(w, match->match.subject, BINDS_TERM);
        text_add_char(w->out, '#');
        print_plain_atom(w->out, record->tag);
        text_add_char(w->out, '.');
        print_plain_atom(w->out, field);
        text_add(w->out, context > BINDS_CALL ? ")" : "");
    } else if (!write_connective(w, match, context)) {
        write_choice(w, choice_of_match(match));
    }
}

/* `Pattern = Value`. The value is named first, so that it has none of the pattern's variables. */
static void write_binding(Writer *w, Choice binding) {
    Text value = {0}, *out = w->out;
    w->out = &value;
    if (binding.heading.roots.items[0]->is_join)
        write_fun(w, (Vars){0}, binding.subject->lambda.body);
    else
        write_expr(w, binding.subject, BINDS_ANY);
    w->out = out;
    write_head(w, binding.heading, binding.clauses.items);
    /* What has several lines starts on one of its own, unless it is a call or a term. */
    bool is_block = binding.subject->kind == EXPR_MATCH || binding.subject->kind == EXPR_LET;
    text_format(w->out, is_block ? GROUP " =" INDENT BREAK "%s" DEDENT END : " = %s", value.data);
}

/* `Test andalso Test orelse error(Reason)`, for as many tests as have that error. Returns the code
 * after them. */
static Expr *write_assertion(Writer *w, Expr *e) {
    Expr *yes = NULL, *no = NULL, *error = NULL;
    text_add(w->out, GROUP INDENT);
    while (e->kind == EXPR_MATCH && boolean_branches(e, &yes, &no) &&
           (!error || expr_equal(no, error))) {
        text_add(w->out, error ? " andalso" FILL : "");
        write_expr(w, e->match.subject, BINDS_ANDALSO);
        error = no;
        e = yes;
    }
    text_add(w->out, " orelse" BREAK);
    write_expr(w, error, BINDS_ORELSE);
    text_add(w->out, DEDENT END "," LINE);
    return e;
}

/* erlc warns if a term, or the value of a pure BIF, is ignored without `_ =`. */
static bool is_call(const Expr *e) {
    return e->kind == EXPR_APPLY ||
           (e->kind == EXPR_PRIMITIVE && (e->primitive->flags & PRIM_EFFECT) &&
            e->primitive->id != PRIM_GUARDED_RECEIVE &&
            (!e->primitive->module || strcmp(e->primitive->module, "erlang") != 0 ||
             calls_erlang(e, " ! put register ")));
}

/* A choice of one clause is a binding. Returns what is left to write. */
static Expr *write_statement(Writer *w, Expr *e) {
    if (e->kind == EXPR_MATCH && asserted_branch(e, e->match.subject))
        return write_assertion(w, e);
    Choice choice = e->kind == EXPR_LET ? choice_of_let(e) : (Choice){0};
    if (e->kind == EXPR_MATCH && e->match.branches.count == 1 && !field_read(&w->records, e))
        choice = choice_of_match(e);
    if (e->kind == EXPR_LET && !choice.clauses.count)
        choice =
            case_of(e->let.value, e->let.var, (Clauses){NEW(Clause, .body = e->let.body), 1, 0});
    if (choice.clauses.count != 1 || choice.clauses.items->guards.count) {
        if (choice.clauses.count)
            write_choice(w, choice);
        else
            write_expr(w, e, BINDS_ANY);
        return NULL;
    }
    if (e->kind == EXPR_LET && !e->let.var->usage.count && is_call(e->let.value))
        write_expr(w, e->let.value, BINDS_ANY);
    else
        write_binding(w, choice);
    text_add(w->out, "," LINE);
    return choice.clauses.items->body;
}

static void write_body(Writer *w, Expr *e) {
    while (e)
        e = write_statement(w, e);
}

void write_expr(Writer *w, Expr *e, Binds context) {
    bool is_signed = (e->kind == EXPR_INTEGER && mpz_sgn(e->integer) < 0) ||
                     (e->kind == EXPR_FLOAT && e->real <= 0);
    bool is_term = e->literal_size || e->kind == EXPR_CONSTRUCT;
    bool is_block = e->kind == EXPR_LAMBDA || e->kind == EXPR_LET;
    bool enclose =
        (is_signed && context > BINDS_PREFIX) || ((is_term || is_block) && context == BINDS_TERM);
    text_add(w->out, enclose ? "(" : "");
    if (is_term) {
        write_term(w, e, NULL);
    } else if (e->kind == EXPR_VAR) {
        text_add(w->out, table_get(&w->scope.names, e->var));
    } else if (e->kind == EXPR_LAMBDA) {
        write_fun(w, e->lambda.params, e->lambda.body);
    } else if (e->kind == EXPR_MATCH) {
        write_match(w, e, context);
    } else if (e->kind != EXPR_LET) {
        write_call(w, e, context);
    } else if (choice_of_let(e).clauses.count) {
        write_choice(w, choice_of_let(e));
    } else {
        text_add(w->out, "begin" INDENT LINE);
        write_body(w, e);
        text_add(w->out, DEDENT LINE "end");
    }
    text_add(w->out, enclose ? ")" : "");
}

void write_function(Writer *w, Def *def) {
    Text name = {0};
    w->function = table_get(&w->function_names, def);
    print_plain_atom(&name, w->function);
    Vars params = def_arity(def) ? def->body->lambda.params : (Vars){0};
    w->scope = scope_of(def->body);
    write_clauses(w, (Heading){OF_FUNCTION, name.data, params, false},
                  clauses_of(params, *def_code(def)));
}

static void spell_out_test(Expr **tail, void *unused) {
    (void)unused;
    if (is_guard(*tail))
        *tail = expr_if(*tail, expr_boolean(true), expr_boolean(false));
}

/* The clauses that take a message. There are none if a receive cannot say what the test does: it
 * has no clause that leaves a message where it is. */
static Clauses taking_clauses(Var *message, Expr *test) {
    each_tail(&test, spell_out_test, NULL);
    Clauses all = clauses_of((Vars){&message, 1, 0}, test), taking = {0}, leaving = {0};
    EACH (clause, all) {
        if (expr_is_tag(clause.body, "false")) {
            PUSH(leaving, clause);
            continue;
        }
        bool exact = expr_is_tag(clause.body, "true");
        EACH (earlier, leaving)
            exact &= clauses_disjoint(&earlier, &clause);
        if (!exact)
            return (Clauses){0};
        clause.body = expr_tuple(EXPRS(expr_var(message)));
        PUSH(taking, clause);
    }
    return taking;
}

void write_receive(Writer *w, Expr *test, Expr *delay) {
    Def accept = {.body = expr_clone(test)};
    nest_expressions(&accept, &w->records, false);
    Vars params = accept.body->lambda.params;
    Var *message = params.items[0];
    message->name = name_of("message");
    Clauses clauses = taking_clauses(message, accept.body->lambda.body);
    if (!clauses.count) {
        Expr *taken = expr_tuple(EXPRS(expr_var(message)));
        Expr *fun =
            expr_lambda(params, expr_if(accept.body->lambda.body, taken, expr_atom("nomatch")));
        write_call(w, PRIMITIVE(PRIM_RECEIVE, fun, delay), BINDS_ANY);
        return;
    }
    text_add(w->out, "receive" INDENT LINE);
    write_clauses(w, (Heading){OF_CASE, NULL, params, false}, clauses);
    if (!expr_is_tag(delay, "infinity")) {
        text_add(w->out, DEDENT LINE "after ");
        write_expr(w, delay, BINDS_ANY);
        text_add(w->out, " ->" INDENT LINE "timeout");
    }
    text_add(w->out, DEDENT LINE "end");
}
