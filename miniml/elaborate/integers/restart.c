/* Lets code that calls BigN.tail0 compute on integers.
 *
 * tail0 counts the zero bits at the low end of a number. For zero itself the answer depends on the
 * size of the number's tree, which an integer has lost. Programs rarely ask for that, so the
 * builtin raises an error then, and the export catches it and runs again on trees. This is allowed
 * only if the first run can leave no trace: it calls no Erlang, and the export's type holds no
 * code. */
#include "miniml/elaborate/integers/integers.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

bool may_restart(const Def *def) { return def->bignum_operation == name_of("%N.tail0"); }

static bool mentions_own_code(const Expr *e) {
    return e->kind == EXPR_GLOBAL && may_restart(e->global);
}

static bool mentions_builtin(const Expr *e) {
    return e->kind == EXPR_GLOBAL && e->global->builtin && e->global->name == name_of("%N.tail0");
}

static bool is_code(const Type *type, const TypeDecl *unused) {
    (void)unused;
    return type->kind == TYPE_ARROW || type->kind == TYPE_UNKNOWN ||
           (type->decl && (decl_is_lazy(type->decl) ||
                           (type->decl->kind == DECL_ABSTRACT && !type->decl->native)));
}

static bool may_hold_code(Type *type) {
    type = type_expand(type);
    EACH (arg, type->args)
        if (may_hold_code(arg))
            return true;
    return is_code(type, NULL) || (type->decl && decl_mentions(type->decl, is_code));
}

bool can_restart(Program *program) {
    Table users = definitions_reaching(program, mentions_own_code);
    Table callers = definitions_reaching(program, expr_calls_erlang);
    EACH (export, program->exports) {
        if (!table_get(&users, export.def))
            continue;
        if (!export.type || export.def->holds_effects || table_get(&callers, export.def))
            return false;
        Types types = {0};
        Type *result = type_uncurry(export.type, &types);
        PUSH(types, result);
        EACH (type, types)
            if (may_hold_code(type))
                return false;
    }
    return true;
}

static void try_first(Expr **tail, void *second) {
    if ((*tail)->kind == EXPR_FAIL)
        return;
    const Primitive *attempt =
        primitive_foreign(name_of("erlang"), name_of("apply"), 2, PRIM_CATCHES | PRIM_CROSSES);
    Expr *first = expr_exact_lambda(vars_new("_", 1), *tail);
    Var *result = var_new(name_of("result"));
    *tail =
        expr_let(result, expr_primitive(attempt, EXPRS(first, expr_list(EXPRS(expr_number(0))))),
                 expr_if(PRIMITIVE(PRIM_EQUAL, expr_var(result), expr_atom("error")),
                         expr_clone(second), expr_var(result)));
}

void add_restarts(Integers *in) {
    Table users = definitions_reaching(in->program, mentions_builtin);
    EACH (export, in->program->exports) {
        Def *entry = export.def;
        if (!table_get(&users, entry))
            continue;
        Def *old = original(in, entry);
        for (size_t i = 0; i < def_arity(entry); i++)
            old->body->lambda.params.items[i]->replacement =
                expr_var(entry->body->lambda.params.items[i]);
        each_tail(def_code(entry), try_first, expr_substitute(*def_code(old)));
    }
    program_order(in->program);
}
