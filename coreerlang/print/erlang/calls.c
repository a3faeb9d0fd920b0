/* Writes calls, with operators where Erlang has them. */
#include "coreerlang/lower/passes.h"
#include "coreerlang/print/caches.h"
#include "coreerlang/print/erlang/bifs.h"
#include "coreerlang/print/erlang/writer.h"
#include "coreerlang/print/syntax.h"

typedef struct {
    const char *function, *sign;
    size_t arity;
    Binds binds;
    const char *mirrored; /* the sign for when the operands change places */
} Operator;

static const Operator operators[] = {
    {"!", "!", 2, BINDS_ANY, NULL},           {"<", "<", 2, BINDS_COMPARISON, ">"},
    {"=<", "=<", 2, BINDS_COMPARISON, ">="},  {"=:=", "=:=", 2, BINDS_COMPARISON, "=:="},
    {"++", "++", 2, BINDS_APPEND, NULL},      {"+", "+", 2, BINDS_SUM, NULL},
    {"-", "-", 2, BINDS_SUM, NULL},           {"bor", "bor", 2, BINDS_SUM, NULL},
    {"bxor", "bxor", 2, BINDS_SUM, NULL},     {"bsl", "bsl", 2, BINDS_SUM, NULL},
    {"bsr", "bsr", 2, BINDS_SUM, NULL},       {"*", "*", 2, BINDS_PRODUCT, NULL},
    {"/", "/", 2, BINDS_PRODUCT, NULL},       {"div", "div", 2, BINDS_PRODUCT, NULL},
    {"rem", "rem", 2, BINDS_PRODUCT, NULL},   {"band", "band", 2, BINDS_PRODUCT, NULL},
    {"bnot", "bnot ", 1, BINDS_PREFIX, NULL}, {"-", "-", 1, BINDS_PREFIX, NULL},
};

static const Operator *operator_of(const Expr *e) {
    for (const Operator *each = operators; each < operators + LENGTH(operators); each++)
        if (e->kind == EXPR_PRIMITIVE && is_of_erlang(e->primitive) &&
            each->arity == e->args.count && strcmp(each->function, e->primitive->function) == 0)
            return each;
    return NULL;
}

/* Few people know how the operators on bits bind, so those get parentheses that they could lack. */
static Binds operand_binds(const Operator *outer, const Expr *operand, bool is_left) {
    const Operator *inner = operator_of(operand);
    bool bits = inner && (*inner->sign == 'b' || *outer->sign == 'b');
    if (bits && inner != outer && outer->binds > BINDS_COMPARISON)
        return BINDS_PREFIX + (outer->binds == BINDS_PREFIX);
    bool associates = is_left ? outer->binds == BINDS_SUM || outer->binds == BINDS_PRODUCT
                              : outer->binds == BINDS_APPEND;
    return outer->binds + !associates;
}

static void write_operation(Writer *w, const Operator *operation, Exprs operands, Binds context) {
    Expr *left = operands.items[0], *right = LAST(operands);
    bool mirror = operation->mirrored && left->literal_size && !right->literal_size;
    text_add(w->out, operation->binds < context ? GROUP "(" : GROUP);
    if (operation->arity == 2) {
        Expr *first = mirror ? right : left;
        right = mirror ? left : right;
        write_expr(w, first, operand_binds(operation, first, true));
        text_format(w->out, " %s" INDENT BREAK, mirror ? operation->mirrored : operation->sign);
    } else {
        text_format(w->out, "%s" INDENT, operation->sign);
    }
    write_expr(w, right, operand_binds(operation, right, false));
    text_add(w->out, operation->binds < context ? DEDENT ")" END : DEDENT END);
}

static void write_callee(Writer *w, const Primitive *callee) {
    bool bare = is_of_erlang(callee) && is_auto_imported(callee->function, callee->arity);
    EACH (name, w->overridden)
        bare &= strcmp(name, callee->function) != 0;
    if (!callee->module) {
        runtime_need(&w->helpers, name_of(callee->function));
    } else if (!bare) {
        print_plain_atom(w->out, callee->module);
        text_add_char(w->out, ':');
    }
    print_plain_atom(w->out, callee->function);
}

static void write_primitive(Writer *w, Expr *e, Binds context) {
    if (expr_is_primitive(e, PRIM_SUB) && e->args.items[0]->kind == EXPR_INTEGER &&
        !mpz_sgn(e->args.items[0]->integer))
        e = call_erlang("-", EXPRS(LAST(e->args)));
    if (operator_of(e)) {
        write_operation(w, operator_of(e), e->args, context);
        return;
    }
    const Site *site = site_of(w, e);
    text_add(w->out, context > BINDS_CALL ? "(" : "");
    if (site)
        print_plain_atom(w->out, site->name);
    else
        write_callee(w, e->primitive);
    write_arguments(w, site ? site_arguments(e) : e->args);
    text_add(w->out, context > BINDS_CALL ? ")" : "");
}

static void write_application(Writer *w, Expr *callee, Exprs args, Binds context) {
    text_add(w->out, context > BINDS_CALL ? "(" : "");
    if (callee->kind == EXPR_GLOBAL && def_arity(callee->global) == args.count)
        print_plain_atom(w->out, table_get(&w->function_names, callee->global));
    else
        write_expr(w, callee, BINDS_TERM);
    write_arguments(w, args);
    text_add(w->out, context > BINDS_CALL ? ")" : "");
}

void write_call(Writer *w, Expr *call, Binds context) {
    if (call->kind == EXPR_GLOBAL) {
        write_application(w, call, (Exprs){0}, context);
    } else if (call->kind == EXPR_APPLY) {
        write_application(w, call->callee, is_jump(call) ? (Exprs){0} : call->args, context);
    } else if (call->kind == EXPR_FAIL) {
        write_primitive(w, failure_call(call), context);
    } else if (call->primitive == &constant_key) {
        print_key(w->out);
    } else if (call->primitive->id == PRIM_GUARDED_RECEIVE) {
        write_receive(w, ((const GuardedReceive *)call->primitive)->test, call->args.items[0]);
    } else if (call->primitive->flags & PRIM_CATCHES) {
        text_add(w->out, "try ");
        write_primitive(w, call, BINDS_ANY);
        text_add(w->out, " catch _:_ -> error end");
    } else {
        write_primitive(w, call, context);
    }
}
