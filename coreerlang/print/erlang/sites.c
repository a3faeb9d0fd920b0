/* Erlang source can claim another file's line only between functions. So a call that raises an
 * error, or that a directive makes, goes through a function on the Coq definition's line:
 *
 *     -file("Sort.v", 7). 'bad_value at Sort.v:7'() -> error(bad_value).
 *
 * erlc inlines it and keeps its line for stack traces. An error's constants go there too, which
 * takes the long error_info of a bad argument out of the reader's way. */
#include <inttypes.h>

#include "coreerlang/print/erlang/tests.h"
#include "coreerlang/print/erlang/writer.h"
#include "coreerlang/print/syntax.h"
#include "miniml/ir/origins.h"
#include "miniml/ir/primitive.h"
#include "miniml/ir/walk.h"

enum { LONGEST_SITE_NAME = 200 };

static bool is_built_in_site(const Expr *call, const Expr *arg) {
    return arg->literal_size && !(call->primitive->flags & PRIM_DIRECTED);
}

Exprs site_arguments(const Expr *call) {
    Exprs passed = {0};
    EACH (arg, call->args)
        if (!is_built_in_site(call, arg))
            PUSH(passed, arg);
    return passed;
}

/* An error is named after its reason, and a call after its function. */
static Name subject_of(const Expr *call) {
    const Primitive *callee = call->primitive;
    if (callee->flags & PRIM_DIRECTED)
        return name_format("%s:%s", callee->module, callee->function);
    const Expr *reason = call->args.items[0];
    return reason->kind == EXPR_CONSTRUCT && reason->constructor->shape.tag
               ? reason->constructor->shape.tag
               : callee->function;
}

static Site *new_site(Expr *call, const SourceLine *origin) {
    Site *site = NEW(Site, .call = expr_primitive(call->primitive, (Exprs){0}), .origin = origin);
    EACH (arg, call->args) {
        if (!is_built_in_site(call, arg))
            PUSH(site->params, var_new(name_of("arg")));
        PUSH(site->call->args, is_built_in_site(call, arg) ? arg : expr_var(LAST(site->params)));
    }
    return site;
}

static bool same_call(const Expr *a, const Expr *b) {
    bool same = a->primitive->name == b->primitive->name;
    EACH (arg, a->args)
        same = same && (arg->kind == EXPR_VAR ? b->args.items[arg_index]->kind == EXPR_VAR
                                              : expr_equal(arg, b->args.items[arg_index]));
    return same;
}

const Site *site_of(Writer *w, Expr *call) {
    const SourceLine *origin = origin_at(w->program, call->at);
    bool raises = only_raises(call) && call->args.count;
    bool directed = (call->primitive->flags & PRIM_DIRECTED) && call->args.count;
    if (!w->function || is_test(call) || /* which cannot raise, and may be in a guard */
        !(origin ? raises || directed : raises && !directed && call->args.count > 1))
        return NULL;
    Name place = origin ? name_format("at %s:%" PRIu32, origin->file, origin->line)
                        : name_format("in %s", w->function);
    Name name = shortened(name_format("%s %s", subject_of(call), place), LONGEST_SITE_NAME);
    Sites *namesakes = SIDE_AT(w->sites_by_name, name);
    Site *site = new_site(call, origin);
    EACH (other, *namesakes)
        if (same_call(other->call, site->call))
            return other;
    PUSH(*namesakes, site);
    PUSH(w->sites, site);
    site->name = namesakes->count > 1 ? name_format("%s #%u", name, namesakes->count) : name;
    return site;
}

/* The line that -file gives is its own, so the call starts on it. */
static void write_site(Writer *w, const Site *site) {
    if (site->origin) {
        text_add(w->out, "-file(\"");
        print_text(w->out, site->origin->file);
        text_format(w->out, "\", %" PRIu32 "). ", site->origin->line);
    }
    w->scope = (Scope){0};
    print_plain_atom(w->out, site->name);
    text_add_char(w->out, '(');
    EACH (param, site->params)
        text_format(w->out, "%s%s", param_index ? ", " : "", scope_bind(&w->scope, param));
    text_add(w->out, ") -> ");
    write_call(w, site->call, BINDS_ANY);
    text_add(w->out, "." LINE);
}

void write_sites(Writer *w) {
    w->function = NULL;
    text_add(w->out, w->sites.count ? LINE : "");
    EACH (site, w->sites)
        if (!site->origin)
            write_site(w, site);
    EACH (site, w->sites)
        if (site->origin)
            write_site(w, site);
}
