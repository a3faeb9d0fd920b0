/* `send` and `to_term` are polymorphic, so their own types show no functions to wrap. This takes
 * the type that is inferred at each use instead:
 *
 *     send    becomes   fun pid message -> send pid (convert message) */
#include "miniml/elaborate/border/crossing.h"
#include "miniml/ir/walk.h"
#include "miniml/types/report.h"
#include "miniml/types/sites.h"

typedef struct {
    Crossing *crossing;
    Def *def;
} Sender;

static Expr *convert_sent(Expr *e, void *context) {
    Sender *sender = context;
    Crossing *crossing = sender->crossing;
    Vars params = vars_new("arg", sending_arity(e));
    if (!params.count)
        return expr_map_children(e, convert_sent, sender);
    Type *site = table_get(&crossing->program->site_types, e);
    for (size_t i = 1; i < params.count && site->kind == TYPE_ARROW; i++)
        site = site->args.items[1];
    unsigned gaps = site->kind == TYPE_ARROW ? type_gaps(site->args.items[0]) : GAP_UNKNOWN;
    if (gaps == GAP_ARITY)
        diag_warning(sender->def->at,
                     "%s sends a %s, which does not show how many arguments a function takes, so "
                     "Erlang gets that as it is inside the module; send it from a definition "
                     "that has it as a parameter",
                     diag_quote(sender->def->name), diag_quote(type_text(site->args.items[0])));
    if (gaps) /* a wrapper for half of a type would be taken for one that fits the whole */
        return e;
    Exprs args = exprs_of_vars(params);
    Expr *value = LAST(args);
    LAST(args) = convert_value(crossing, type_closed(site->args.items[0]), OUTWARD, value);
    return LAST(args) == value ? e : expr_lambda(params, expr_apply(e, args));
}

void convert_sent_values(Crossing *crossing) {
    Defs defs = crossing->program->defs;
    EACH (def, defs)
        if (crossing->program->typed && !def->builtin)
            def->body = convert_sent(def->body, &(Sender){crossing, def});
}
