/* A converter rebuilds a whole value in order to give each function in it the arity of its type. If
 * every function that can be there has had that arity since it was made, or is Erlang's own, the
 * value crosses as it is, in constant time. Likewise if no copy of a constructor can be there. */
#include "miniml/elaborate/border/converters.h"

#include "miniml/analyse/flow.h"
#include "miniml/elaborate/passes.h"

static void require(Converter *converter) {
    converter->needed = true;
    EACH (caller, converter->callers)
        if (!caller->needed)
            require(caller);
}

void drop_needless_converters(Program *program) {
    Flow *flow = program->converters.count ? analyse_flow(program) : NULL;
    EACH (converter, program->converters) {
        bool needed = converter->needed;
        if (converter->process)
            needed = (flow_marks(flow, converter->process) &
                      (FLOW_PROCESS | FLOW_FUNCTION | FLOW_FOREIGN)) == FLOW_PROCESS;
        EACH (test, converter->tests)
            needed = needed || !flow_has_arity(flow, test.function, test.arity) ||
                     (test.open_ended && flow_gives_function(flow, test.function, test.arity));
        EACH (other, converter->alike)
            needed = needed || flow_may_hold(flow, converter->subject, other);
        if (needed)
            require(converter);
    }
    EACH (converter, program->converters)
        if (!converter->needed) {
            Vars value = vars_new("value", 1);
            converter->def->body = expr_lambda(value, expr_var(value.items[0]));
        }
    program_order(program);
}
