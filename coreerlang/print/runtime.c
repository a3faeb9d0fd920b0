/* Copies into the module those helpers from the runtime folder that it needs. There each function
 * starts in column 0 and ends at a blank line; the comments before it stay behind. */
#include <assert.h>
#include <string.h>

#include "coreerlang/print/printer.h"

static const unsigned char runtime[] = {
#include "runtime.inc"
    '\n', 0};

static void need(Printer *p, Name helper) {
    EACH (known, p->helpers)
        if (known == helper)
            return;
    PUSH(p->helpers, helper);
}

void print_helper_call(Printer *p, const char *name, size_t arity) {
    need(p, name_format("'%s'/%zu", name, arity));
    text_format(p->out, "apply '%s'/%zu", name, arity);
}

void print_helpers(Printer *p) {
    EACH (helper, p->helpers) {
        const char *start = strstr((const char *)runtime, name_format("\n%s =", helper));
        assert(start);
        const char *comment = strstr(start, "\n%%"), *end = strstr(start, "\n\n");
        Name text = name_from(start, (size_t)((comment && comment < end ? comment : end) - start));
        text_format(p->out, "%s\n", text);
        for (const char *call = text; (call = strstr(call, "apply '$")); call++) {
            call += strlen("apply ");
            need(p, name_from(call, strcspn(call, "(")));
        }
    }
}
