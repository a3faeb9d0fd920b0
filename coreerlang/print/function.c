/* Prints lowered expressions as Core Erlang, within the subset that erlc compiles rightly:
 * operands are variables or constants, every case ends in a clause that always matches, and labels
 * take no arguments. */
#include <inttypes.h>
#include <string.h>

#include "coreerlang/lower/passes.h"
#include "coreerlang/print/caches.h"
#include "coreerlang/print/printer.h"
#include "coreerlang/print/syntax.h"
#include "miniml/ir/origins.h"
#include "miniml/ir/primitive.h"

#define GENERATED " -| ['compiler_generated'] )"

static Name unique_variable(Printer *p, Name stem) {
    size_t count = table_count(&p->variable_names, stem);
    return count == 1 ? stem : name_format("%s@%zu", stem, count);
}

static Name name_variable(Printer *p, Var *var, Name name) {
    table_put(&p->variables, var, (void *)name);
    return name;
}

void print_binder(Printer *p, Var *var) {
    Name stem = variable_stem(var->name);
    text_add(p->out,
             name_variable(p, var, unique_variable(p, var->usage.count ? stem : name_of("_"))));
}

void print_function_name(Printer *p, const Def *def) {
    print_atom(p->out, table_get(&p->function_names, def));
    text_format(p->out, "/%zu", def_arity(def));
}

static void print_helper_call(Printer *p, const char *name, size_t arity) {
    runtime_need(&p->helpers, name_of(name));
    text_format(p->out, "apply '%s'/%zu", name, arity);
}

void print_parameters(Printer *p, Vars params) {
    text_add(p->out, " (");
    EACH (param, params) {
        text_add(p->out, param_index ? ", " : "");
        print_binder(p, param);
    }
    text_add(p->out, ") ->");
}

static void print_operands(Printer *p, Exprs operands, size_t indent) {
    text_add_char(p->out, '(');
    EACH (operand, operands) {
        text_add(p->out, operand_index ? ", " : "");
        print_expr(p, operand, indent);
    }
    text_add_char(p->out, ')');
}

static bool fits_on_line(const Expr *e) {
    return e->kind != EXPR_LET && e->kind != EXPR_MATCH && e->kind != EXPR_LAMBDA;
}

static void print_below(Printer *p, Expr *e, size_t indent) {
    text_newline(p->out, indent);
    print_expr(p, e, indent);
}

static void print_beside_or_below(Printer *p, Expr *e, size_t indent) {
    if (fits_on_line(e))
        text_add_char(p->out, ' ');
    else
        text_newline(p->out, indent);
    print_expr(p, e, indent);
}

static void print_receive(Printer *p, Expr *test, Expr *delay, size_t indent) {
    Name message =
        name_variable(p, test->lambda.params.items[0], unique_variable(p, name_of("Message")));
    text_format(p->out, "receive %s when", message);
    print_below(p, test->lambda.body, indent + 2);
    text_format(p->out, " -> ( {%s} -| ['compiler_generated'] )", message); /* it may be unused */
    text_newline(p->out, indent);
    text_add(p->out, "after ");
    print_expr(p, delay, indent);
    text_add(p->out, " -> 'timeout'");
}

static void print_primitive(Printer *p, Expr *e, size_t indent) {
    const Primitive *primitive = e->primitive;
    if (primitive == &fence) {
        text_add(p->out,
                 "do let Self@ = call 'erlang':'self'() in ( call 'erlang':'node'(Self@)" GENERATED
                 " ");
        print_expr(p, e->args.items[0], indent);
        return;
    }
    if (primitive == &constant_key) {
        print_key(p->out);
        return;
    }
    if (primitive->id == PRIM_MAY_LOOP) {
        print_expr(p, e->args.items[0], indent);
        return;
    }
    if (primitive->id == PRIM_GUARDED_RECEIVE) {
        print_receive(p, ((const GuardedReceive *)primitive)->test, e->args.items[0], indent);
        return;
    }
    bool catches = primitive->flags & PRIM_CATCHES;
    text_add(p->out, catches ? "try " : "");
    if (primitive->module) {
        text_add(p->out, "call ");
        print_atom(p->out, primitive->module);
        text_add_char(p->out, ':');
        print_atom(p->out, primitive->function);
    } else {
        print_helper_call(p, primitive->function, primitive->arity);
    }
    print_operands(p, e->args, indent);
    text_add(p->out, catches ? " of R@ -> R@ catch <C@, E@, S@> -> 'error'" : "");
}

static void print_apply(Printer *p, Expr *e, size_t indent) {
    Name callee = e->callee->kind == EXPR_VAR ? table_get(&p->variables, e->callee->var) : NULL;
    if (is_jump(e)) {
        text_format(p->out, "apply '%s'/0()", callee);
        return;
    }
    text_add(p->out, "apply ");
    if (callee)
        text_add(p->out, callee);
    else
        print_function_name(p, e->callee->global);
    print_operands(p, e->args, indent);
}

typedef struct {
    Printer *p;
    Vars fields;
    Exprs args;
} Fields;

static void print_field(size_t position, void *context) {
    Fields *f = context;
    if (f->args.count)
        print_expr(f->p, f->args.items[position], 0);
    else
        print_binder(f->p, f->fields.items[position]);
}

static bool always_matches(const Branch *branch) {
    return branch_is_default(branch) ||
           (branch->constructor && branch->constructor->shape.kind == SHAPE_FIELD);
}

static void print_clause(Printer *p, Branch *branch, bool catch_all, size_t indent) {
    text_newline(p->out, indent);
    if (catch_all || branch_is_default(branch))
        text_add(p->out, unique_variable(p, name_of("_")));
    else if (branch->literal)
        print_literal(p->out, branch->literal, indent);
    else
        print_shape(p->out, branch->constructor, true, print_field,
                    &(Fields){p, branch->fields, {0}});
    text_add(p->out, " when 'true' ->");
    print_beside_or_below(p, branch->body, indent + 2);
}

/* What erlc needs to name a place in a stack trace. */
static void print_place(Printer *p, const SourceLine *origin) {
    text_format(p->out, "%" PRIu32 ", {'file', ", origin->line);
    print_literal(p->out, expr_string(origin->file), 0);
    text_add_char(p->out, '}');
}

static void print_last_clause(Printer *p, const SourceLine *origin) {
    text_add(p->out, "( Other@ when 'true' -> ( primop 'match_fail'({'case_clause', Other@}) -| [");
    if (origin)
        print_place(p, origin);
    text_add(p->out, "] )" GENERATED);
}

/* `subject` is the match's own, or the operation that computes it. */
static void print_case(Printer *p, Expr *subject, const Expr *match, size_t indent) {
    Branches branches = match->match.branches;
    bool is_test = subject->kind == EXPR_PRIMITIVE && (subject->primitive->flags & PRIM_TEST);
    bool complete = is_test && branches.count == 2 && branch_taken(branches, expr_boolean(true)) &&
                    branch_taken(branches, expr_boolean(false));
    text_add(p->out, "case ");
    print_expr(p, subject, indent + 2);
    text_add(p->out, " of");
    EACH (branch, branches)
        print_clause(p, branch, complete && branch_index, indent + 2);
    if (!complete && !always_matches(LAST(branches))) {
        text_newline(p->out, indent + 2);
        print_last_clause(p, origin_at(p->program, match->at));
    }
    text_newline(p->out, indent);
    text_add(p->out, "end");
}

static void print_label(Printer *p, Expr *e, size_t indent) {
    Var *var = e->let.var;
    Name name =
        name_variable(p, var, name_format("$%s", unique_variable(p, variable_stem(var->name))));
    text_format(p->out, "( letrec '%s'/0 = fun () ->", name);
    print_beside_or_below(p, e->let.value->lambda.body, indent + 4);
    text_newline(p->out, indent + 2);
    text_add(p->out, "in");
    print_below(p, e->let.body, indent + 2);
    text_add(p->out, " -| ['letrec_goto', 'no_inline'] )");
}

static void print_let(Printer *p, Expr *e, size_t indent) {
    Var *var = e->let.var;
    Expr *value = e->let.value, *body = e->let.body;
    if (var->is_join) {
        print_label(p, e, indent);
    } else if (expr_is_primitive(value, PRIM_MAY_LOOP) && !var->usage.count) {
        print_expr(p, body, indent);
    } else if (body->kind == EXPR_MATCH && expr_is_var(body->match.subject, var) &&
               var->usage.count == 1 && fits_on_line(value)) {
        print_case(p, value, body, indent);
    } else {
        text_add(p->out, var->usage.count ? "let " : "do");
        if (var->usage.count) {
            print_binder(p, var);
            text_add(p->out, " =");
        }
        print_beside_or_below(p, value, indent + 2);
        text_add(p->out, var->usage.count ? " in" : "");
        print_below(p, body, indent);
    }
}

/* Whether it is printed as a call that a stack trace may show. */
static bool may_be_traced(const Expr *e) {
    if (e->kind == EXPR_PRIMITIVE)
        return e->primitive->function && !(e->primitive->flags & (PRIM_TEST | PRIM_CATCHES)) &&
               e->primitive->id != PRIM_GUARDED_RECEIVE;
    return e->kind == EXPR_GLOBAL || e->kind == EXPR_FAIL || (e->kind == EXPR_APPLY && !is_jump(e));
}

static void print_node(Printer *p, Expr *e, size_t indent) {
    switch (e->kind) {
    case EXPR_VAR: text_add(p->out, table_get(&p->variables, e->var)); break;
    case EXPR_GLOBAL:
        text_add(p->out, "apply ");
        print_function_name(p, e->global);
        text_add(p->out, "()");
        break;
    case EXPR_CONSTRUCT:
        print_shape(p->out, e->constructor, false, print_field, &(Fields){.p = p, .args = e->args});
        break;
    case EXPR_PRIMITIVE: print_primitive(p, e, indent); break;
    case EXPR_APPLY: print_apply(p, e, indent); break;
    case EXPR_LAMBDA:
        text_add(p->out, "fun");
        print_parameters(p, e->lambda.params);
        print_beside_or_below(p, e->lambda.body, indent + 2);
        break;
    case EXPR_LET: print_let(p, e, indent); break;
    case EXPR_MATCH: print_case(p, e->match.subject, e, indent); break;
    default: print_primitive(p, failure_call(e), indent);
    }
}

void print_expr(Printer *p, Expr *e, size_t indent) {
    const SourceLine *origin = may_be_traced(e) ? origin_at(p->program, e->at) : NULL;
    text_add(p->out, origin ? "( " : "");
    if (e->literal_size)
        print_literal(p->out, e, indent);
    else
        print_node(p, e, indent);
    if (origin) {
        text_add(p->out, " -| [");
        print_place(p, origin);
        text_add(p->out, "] )");
    }
}
