/* The helpers are written in Erlang, and `make runtime` has compiled them to Core Erlang. In either
 * text a helper is one paragraph, and no two have the same name. */
#include "coreerlang/print/runtime.h"

#include <assert.h>
#include <string.h>

static const unsigned char erlang[] = {
#include "runtime_erl.inc"
    '\n', 0};
static const unsigned char core[] = {
#include "runtime_core.inc"
    '\n', 0};

void runtime_need(Names *helpers, Name helper) {
    EACH (known, *helpers)
        if (known == helper)
            return;
    PUSH(*helpers, helper);
}

/* From its comment, if it has one, to the blank line or to the comment that opens the next file. */
static Name paragraph(const char *text, Name helper) {
    const char *head = strstr(text, name_format("\n'%s'", helper)), *start = head, *end = head;
    assert(head);
    while (start[-1] != '\n' || *start != '\n')
        start--;
    while (!starts_with(end, "\n\n") && !starts_with(end, "\n%%"))
        end++;
    return name_from(start, (size_t)(end - start));
}

/* The code starts after the comment and the spec, where a name such as `node()` is a type's. */
static Name qualified(Name text, Name bif) {
    Text out = {0};
    Name call = name_format("%s(", bif);
    const char *code = strstr(text, "\n'");
    for (const char *c = text; *c; c++) {
        if (c > code && strchr(" ([{", c[-1]) && starts_with(c, call))
            text_add(&out, "erlang:");
        text_add_char(&out, *c);
    }
    return name_of(out.data);
}

void print_runtime(Text *out, Names helpers, Language language, Names overridden) {
    EACH (helper, helpers) {
        Name text = paragraph((const char *)(language == LANGUAGE_CORE ? core : erlang), helper);
        EACH (bif, overridden)
            text = qualified(text, bif);
        text_format(out, "%s\n", text);
        for (const char *quote = text; (quote = strstr(quote, "'$")); quote++) {
            size_t length = strcspn(quote + 1, "'");
            if (strchr("(/", quote[length + 2]))
                runtime_need(&helpers, name_from(quote + 1, length));
        }
    }
}
