/* Prints lowered expressions as Core Erlang, within the subset that erlc compiles rightly:
 * operands are variables or constants, every case ends in a clause that always matches, and labels
 * take no arguments.
 *
 * erlc warns when it can decide a case or sees a call fail, which is normal in the dead branches of
 * dependently typed code. So the printer follows which values erlc can see into, and marks the
 * code that inspects them as generated. */
#include <string.h>

#include "coreerlang/passes.h"
#include "coreerlang/printer.h"
#include "coreerlang/syntax.h"
#include "miniml/passes/receive.h"
#include "miniml/primitive.h"
#include "miniml/walk.h"

#define GENERATED " -| ['compiler_generated'] )"

/* What a variable notes. */
typedef struct {
    Name name;
    bool visible; /* erlc may know something about its value */
    bool label;
} Local;

static Local *local(const Var *var) { return var->note; }

static Name unique_variable(Printer *p, Name stem) {
    size_t count = table_count(&p->variable_names, stem);
    return count == 1 ? stem : name_format("%s@%zu", stem, count);
}

void print_binder(Printer *p, Var *var, bool visible) {
    Name stem = variable_stem(var->name);
    var->note =
        NEW(Local, unique_variable(p, var->usage.count ? stem : name_of("_")), visible, false);
    text_add(p->out, local(var)->name);
}

static bool is_visible(const Expr *e) {
    if (e->kind == EXPR_VAR)
        return local(e->var)->visible;
    if (e->kind == EXPR_APPLY)
        return is_visible(e->callee);
    if (e->kind != EXPR_PRIMITIVE)
        return e->kind != EXPR_GLOBAL;
    bool all = e->args.count > 0, any_variable = false;
    EACH (arg, e->args) {
        all &= is_visible(arg);
        any_variable |= arg->kind == EXPR_VAR &&
                        (is_visible(arg) || (arg_index && expr_is_var(e->args.items[0], arg->var)));
    }
    return all || (any_variable && !(e->primitive->flags & PRIM_INTEGER));
}

void print_function_name(Printer *p, const Def *def) {
    print_atom(p->out, table_get(&p->function_names, def));
    text_format(p->out, "/%zu", def_arity(def));
}

void print_parameters(Printer *p, Vars params) {
    text_add(p->out, " (");
    EACH (param, params) {
        text_add(p->out, param_index ? ", " : "");
        print_binder(p, param, false);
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

static void print_primitive(Printer *p, Expr *e, size_t indent) {
    const Primitive *primitive = e->primitive;
    if (primitive == &fence) {
        text_add(p->out,
                 "do let Self@ = call 'erlang':'self'() in ( call 'erlang':'node'(Self@)" GENERATED
                 " ");
        print_expr(p, e->args.items[0], indent);
        return;
    }
    bool catches = primitive->flags & PRIM_CATCHES, visible = is_visible(e);
    text_add(p->out, catches ? "try " : "");
    text_add(p->out, visible ? "( " : "");
    if (primitive->module) {
        text_add(p->out, "call ");
        print_atom(p->out, primitive->module);
        text_add_char(p->out, ':');
        print_atom(p->out, primitive->function);
    } else if (strcmp(primitive->function, RECEIVE_HELPER) == 0) {
        print_receive_call(p, primitive);
    } else {
        print_helper_call(p, primitive->function, primitive->arity);
    }
    print_operands(p, e->args, indent);
    text_add(p->out, visible ? GENERATED : "");
    text_add(p->out, catches ? " of R@ -> R@ catch <C@, E@, S@> -> 'error'" : "");
}

static void print_apply(Printer *p, Expr *e, size_t indent) {
    Local *callee = e->callee->kind == EXPR_VAR ? local(e->callee->var) : NULL;
    if (callee && callee->label) {
        text_format(p->out, "apply '%s'/0()", callee->name);
        return;
    }
    bool doubtful = callee && callee->visible;
    text_add(p->out, doubtful ? "( apply " : "apply ");
    if (callee)
        text_add(p->out, callee->name);
    else
        print_function_name(p, e->callee->global);
    print_operands(p, e->args, indent);
    text_add(p->out, doubtful ? GENERATED : "");
}

typedef struct {
    Printer *p;
    Vars fields;
    Exprs args;
    bool visible;
} Fields;

static void print_field(size_t position, void *context) {
    Fields *f = context;
    if (f->args.count)
        print_expr(f->p, f->args.items[position], 0);
    else
        print_binder(f->p, f->fields.items[position], f->visible);
}

static bool always_matches(const Branch *branch) {
    return branch_is_default(branch) ||
           (branch->constructor && branch->constructor->shape.kind == SHAPE_FIELD);
}

static void print_clause(Printer *p, Branch *branch, bool visible, bool catch_all, size_t indent) {
    text_newline(p->out, indent);
    text_add(p->out, visible ? "( " : "");
    if (catch_all || branch_is_default(branch))
        text_add(p->out, unique_variable(p, name_of("_")));
    else if (branch->literal)
        print_literal(p->out, branch->literal, indent);
    else
        print_shape(p->out, branch->constructor, print_field,
                    &(Fields){p, branch->fields, {0}, visible});
    text_add(p->out, " when 'true' ->");
    print_beside_or_below(p, branch->body, indent + 2);
    text_add(p->out, visible ? GENERATED : "");
}

/* `subject` is the match's own, or the operation that computes it. */
static void print_case(Printer *p, Expr *subject, Branches branches, size_t indent) {
    bool visible = is_visible(subject),
         is_test = subject->kind == EXPR_PRIMITIVE && (subject->primitive->flags & PRIM_TEST);
    bool complete = is_test && branches.count == 2 && branch_taken(branches, expr_boolean(true)) &&
                    branch_taken(branches, expr_boolean(false));
    text_add(p->out, "case ");
    print_expr(p, subject, indent + 2);
    text_add(p->out, " of");
    if (subject->kind == EXPR_VAR)
        local(subject->var)->visible = true;
    EACH (branch, branches)
        print_clause(p, branch, visible || (is_test && !complete), complete && branch_index,
                     indent + 2);
    if (subject->kind == EXPR_VAR)
        local(subject->var)->visible = visible;
    if (!complete && !always_matches(LAST(branches))) {
        text_newline(p->out, indent + 2);
        text_add(p->out,
                 "( Other@ when 'true' -> primop 'match_fail'({'case_clause', Other@})" GENERATED);
    }
    text_newline(p->out, indent);
    text_add(p->out, "end");
}

static void print_label(Printer *p, Expr *e, size_t indent) {
    Var *var = e->let.var;
    var->note = NEW(Local, .name = name_format("$%s", unique_variable(p, variable_stem(var->name))),
                    .label = true);
    text_format(p->out, "( letrec '%s'/0 = fun () ->", local(var)->name);
    print_beside_or_below(p, e->let.value->lambda.body, indent + 4);
    text_newline(p->out, indent + 2);
    text_add(p->out, "in");
    print_below(p, e->let.body, indent + 2);
    text_add(p->out, " -| ['letrec_goto', 'no_inline'] )");
}

static void print_let(Printer *p, Expr *e, size_t indent) {
    Var *var = e->let.var;
    Expr *value = e->let.value, *body = e->let.body;
    if (is_label(e)) {
        print_label(p, e, indent);
    } else if (body->kind == EXPR_MATCH && expr_is_var(body->match.subject, var) &&
               var->usage.count == 1 && fits_on_line(value)) {
        print_case(p, value, body->match.branches, indent);
    } else {
        text_add(p->out, var->usage.count ? "let " : "do");
        if (var->usage.count) {
            print_binder(p, var, is_visible(value));
            text_add(p->out, " =");
        }
        print_beside_or_below(p, value, indent + 2);
        text_add(p->out, var->usage.count ? " in" : "");
        print_below(p, body, indent);
    }
}

static void print_failure(Printer *p, Expr *e) {
    static const char *const reasons[] = {[FAIL_ABSURD] = "absurd",
                                          [FAIL_UNUSED] = "absurd",
                                          [FAIL_BADARG] = "badarg",
                                          [FAIL_BAD_VALUE] = "bad_value"};
    text_add(p->out, "call 'erlang':'error'(");
    text_add(p->out, e->fail.reason == FAIL_AXIOM ? "{'unimplemented_axiom', " : "");
    print_atom(p->out, e->fail.reason == FAIL_AXIOM ? e->fail.detail : reasons[e->fail.reason]);
    text_add(p->out, e->fail.reason == FAIL_AXIOM ? "})" : ")");
}

static void print_node(Printer *p, Expr *e, size_t indent) {
    if (e->literal_size) {
        print_literal(p->out, e, indent);
        return;
    }
    switch (e->kind) {
    case EXPR_VAR: text_add(p->out, local(e->var)->name); break;
    case EXPR_GLOBAL:
        text_add(p->out, "apply ");
        print_function_name(p, e->global);
        text_add(p->out, "()");
        break;
    case EXPR_CONSTRUCT:
        print_shape(p->out, e->constructor, print_field, &(Fields){.p = p, .args = e->args});
        break;
    case EXPR_PRIMITIVE: print_primitive(p, e, indent); break;
    case EXPR_APPLY: print_apply(p, e, indent); break;
    case EXPR_LAMBDA:
        text_add(p->out, "fun");
        print_parameters(p, e->lambda.params);
        print_beside_or_below(p, e->lambda.body, indent + 2);
        break;
    case EXPR_LET: print_let(p, e, indent); break;
    case EXPR_MATCH: print_case(p, e->match.subject, e->match.branches, indent); break;
    default: print_failure(p, e);
    }
}

void print_expr(Printer *p, Expr *e, size_t indent) {
    bool may_go_unused =
        p->dissolves &&
        (e->kind == EXPR_PRIMITIVE
             ? !is_visible(e) || (e->primitive->flags & PRIM_CATCHES)
             : e->kind == EXPR_CONSTRUCT || e->kind == EXPR_LAMBDA || e->literal_size);
    text_add(p->out, may_go_unused ? "( " : "");
    print_node(p, e, indent);
    text_add(p->out, may_go_unused ? GENERATED : "");
}

static bool builds(const Expr *e) {
    while (e->kind == EXPR_LET)
        e = e->let.body;
    if (e->kind == EXPR_MATCH)
        EACH (branch, e->match.branches)
            if (builds(branch->body))
                return true;
    return e->kind == EXPR_LAMBDA || e->kind == EXPR_CONSTRUCT || e->literal_size;
}

static void find_dissolving(Expr *e, void *found) {
    if (e->kind == EXPR_LET && !is_label(e) &&
        (e->let.var->usage.matches || e->let.var->usage.calls))
        *(bool *)found |= e->let.value->kind == EXPR_VAR || builds(e->let.value);
    if (e->kind == EXPR_LET && (e->let.value->kind == EXPR_FAIL || !e->let.var->usage.count))
        *(bool *)found |= e->let.value->kind == EXPR_FAIL || !fits_on_line(e->let.value);
    if (e->kind == EXPR_MATCH || e->kind == EXPR_PRIMITIVE)
        *(bool *)found |= e->kind == EXPR_MATCH ? e->match.subject->literal_size
                                                : e->args.count && e->args.items[0]->literal_size &&
                                                      LAST(e->args)->literal_size;
    expr_visit_children(e, find_dissolving, found);
}

void start_function(Printer *p, Expr *body) {
    p->variable_names = (Table){0};
    p->dissolves = false;
    find_dissolving(body, &p->dissolves);
}
