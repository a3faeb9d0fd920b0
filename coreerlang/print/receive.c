/* Prints a function for each kind of receive that the module does. */
#include "miniml/elaborate/border/receive.h"

#include "coreerlang/print/printer.h"
#include "miniml/analyse/usage.h"
#include "miniml/ir/walk.h"

void print_receive_call(Printer *p, const Primitive *primitive) {
    size_t position = 0;
    while (position < p->receives.count && p->receives.items[position] != primitive)
        position++;
    if (position == p->receives.count)
        PUSH(p->receives, primitive);
    text_format(p->out, "apply '%s%zu'/2", RECEIVE_HELPER, position + 1);
}

/* A guard may not raise, not even in a clause that cannot be reached. */
static void end_in_default(Expr *e, void *unused) {
    if (e->kind == EXPR_MATCH)
        *LAST(e->match.branches) = *branch_default(LAST(e->match.branches)->body);
    expr_visit_children(e, end_in_default, unused);
}

void print_receives(Printer *p) {
    EACH (primitive, p->receives) {
        const Receive *receive = (const Receive *)primitive;
        Expr *guard = receive->guard;
        end_in_default(guard, NULL);
        count_uses(guard);
        guard->lambda.params.items[0]->usage.count++;
        p->variable_names = (Table){0};
        text_format(p->out, "\n'%s%zu'/2 = fun (Timeout@, Refused@) ->\n  receive\n    ",
                    RECEIVE_HELPER, primitive_index + 1);
        print_binder(p, guard->lambda.params.items[0]);
        Expr *message = expr_var(guard->lambda.params.items[0]);
        text_add(p->out, " when\n      ");
        if (!receive->complete) {
            text_add(p->out, "case call 'erlang':'is_map_key'(");
            print_expr(p, message, 0);
            text_add(p->out,
                     ", Refused@) of 'true' when 'true' -> 'false' _@ when 'true' ->\n      ");
        }
        print_expr(p, guard->lambda.body, 6);
        text_add(p->out, receive->complete ? " -> {" : " end -> {");
        print_expr(p, message, 0);
        text_add(p->out, "}\n  after Timeout@ -> 'timeout'\n");
    }
}
