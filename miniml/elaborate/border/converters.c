/* Removes the calls of converters that would change nothing, so that the value crosses in constant
 * time. A converter (see convert.c) rebuilds a whole value, to wrap its functions and to replace
 * copies of constructors. It is needless if the value can hold no such copy, and each function that
 * it can hold either was made with the arity of its type or is Erlang's own.
 *
 * Flow analysis decides this for each call separately. The call gets its own copy of the
 * converter's places, so that one place has both the arity that the converter wants and the arities
 * of the functions that this caller passes. */
#include "miniml/elaborate/border/converters.h"

#include "miniml/analyse/place.h"
#include "miniml/elaborate/passes.h"
#include "miniml/ir/walk.h"

typedef struct {
    const Program *program;
    Flow *flow;
    SIDE_TABLE(Group, bool) holds_copies;
    Table settled; /* places in which no search has found anything to convert */
} Survey;

/* Whether a function can cross within this type and meet no converter. `hiding` has the
 * declarations for which that is so. */
static bool hides_values(const Type *type, const Table *hiding) {
    EACH (arg, type->args)
        if (hides_values(arg, hiding))
            return true;
    return type->kind == TYPE_UNKNOWN || (type->decl && table_counted(hiding, type->decl));
}

static Table hiding_declarations(const Program *program) {
    Table hiding = {0};
    for (size_t before = SIZE_MAX; before != hiding.count;) {
        before = hiding.count;
        EACH (decl, program->types) {
            bool hides = (decl->kind == DECL_ABSTRACT && !decl->builtin) ||
                         (decl->alias && hides_values(decl->alias, &hiding));
            EACH (constructor, decl->constructors)
                EACH (field, constructor->fields)
                    hides = hides || hides_values(field, &hiding);
            if (hides)
                table_count(&hiding, decl);
        }
    }
    return hiding;
}

/* What an export takes at a type variable can only leave at that variable again. */
Flow *analyse_border(Program *program) {
    Presets presets = {0};
    Table hiding = hiding_declarations(program);
    EACH (converter, program->converters)
        EACH (demand, converter->demands)
            *SIDE_AT(presets.variables, demand.var) |= demand.marks;
    EACH (def, program->defs) {
        if (def->foreign &&
            (!def->type || type_has_variable(def->type) || hides_values(def->type, &hiding)))
            SIDE_AT(presets.definitions, def)->marks = FLOW_HANDED_BACK;
        if (def->is_entry && (!def->type || hides_values(def->type, &hiding)))
            SIDE_AT(presets.definitions, def)->marks = FLOW_LENT;
    }
    return analyse_border_flow(program, presets);
}

/* The optimiser may merge a function with one of ours that it gives. */
static bool gives_function(Place *function, size_t arity) {
    return place_result(function, arity)->marks & FLOW_ARITIES;
}

static bool needs_conversion(const Survey *s, Place *place) {
    unsigned marks = place->marks, arities = marks & FLOW_ARITIES;
    for (size_t n = 1; n <= WIDEST_TRACKED; n++) {
        if (!(marks & flow_count(FLOW_WANTS_ONE, n)))
            continue;
        if ((marks & (FLOW_RETURNED | FLOW_HANDED_BACK)) ||
            (arities && arities != flow_count(FLOW_UNARY, n)) ||
            ((marks & FLOW_OPEN_ENDED) && gives_function(place, n)))
            return true;
    }
    return (marks & FLOW_WANTS_WRAPPING) ||
           (place->group && SIDE_FIND(s->holds_copies, group_resolve(place->group)));
}

static bool search(Survey *s, Place *place) {
    place = place_resolve(place);
    if (table_count(&s->settled, place) > 1)
        return false;
    if (needs_conversion(s, place))
        return true;
    EACH (head, place->heads)
        for (size_t i = 0; i < head.count; i++)
            if (head.parts[i] && search(s, head.parts[i]))
                return true;
    return false;
}

static bool is_needed(Survey *s, const Converter *converter, const Expr *call) {
    if (converter->stays || converter->process)
        return converter->stays;
    if (!search(s, flow_use(s->flow, call->callee)))
        return false;
    s->settled = (Table){0};
    return true;
}

static Expr *drop_calls(Expr *e, void *context) {
    Survey *s = context;
    const Converter *converter =
        expr_called_global(e) ? program_converter(s->program, e->callee->global) : NULL;
    if (converter && !is_needed(s, converter, e)) {
        size_t arity = def_arity(converter->def);
        return expr_call(e->args.items[arity - 1], SLICE(e->args, arity, e->args.count), e->runs);
    }
    return expr_map_children(e, drop_calls, s);
}

static void note_copies(Survey *s, const Converter *converter) {
    EACH (other, converter->alike)
        if (flow_may_hold(s->flow, converter->subject, other))
            *SIDE_AT(s->holds_copies, place_group(flow_place(s->flow, converter->subject))) = true;
}

void drop_needless_converters(Program *program) {
    if (!program->converters.count)
        return;
    keep_outer_forms(program);
    while (!LAST(program->helpers)->builtin) /* the paired converters */
        program->helpers.count--;
    program_order(program);
    Survey s = {.program = program, .flow = analyse_border(program)};
    if (make_with_full_arity(program, s.flow))
        s.flow = analyse_border(program);
    EACH (def, program->defs)
        if (program_converter(program, def))
            note_copies(&s, program_converter(program, def));
    EACH (def, program->defs) { /* the places of a generic converter do not show its values */
        const Converter *converter = program_converter(program, def);
        if (!converter || !converter->generic)
            def->body = drop_calls(def->body, &s);
    }
    program_order(program);
    unwrap_returning_functions(program);
}
