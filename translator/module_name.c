#include "translator/module_name.h"

#include <string.h>
#include <unistd.h>

#include "coreerlang/print/syntax.h"
#include "translator/files.h"

static Name base_name(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path,
               *dot = strrchr(name, '.');
    return name_from(name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

static Name choose(const Options *options, Units units) {
    if (options->module)
        return name_of(options->module);
    if (options->output)
        return base_name(options->output);
    const char *redirected = file_behind(STDOUT_FILENO);
    if (redirected && ends_with(redirected, options->emit == EMIT_ERL ? ".erl" : ".core"))
        return base_name(redirected);
    EACH_REVERSED (unit, units)
        if (unit->name != name_of("Main"))
            return unit->name;
    const char *input = options->inputs.items[0];
    if (strcmp(input, "-") == 0)
        input = file_behind(STDIN_FILENO);
    return input ? base_name(input) : name_of("main");
}

Name module_name(const Options *options, Units sorted_units) {
    Name name = choose(options, sorted_units);
    if (!*name || strlen(name) > LONGEST_ATOM - strlen(".beam") || !is_utf8(name) ||
        strchr(name, '/'))
        usage_error("%s cannot be the name of an Erlang module; choose one with -m",
                    diag_quote(name));
    if (options->emit == EMIT_ERL && !is_latin1(name))
        usage_error("Erlang source cannot have the module name %s, which is not in Latin-1; choose "
                    "one with -m",
                    diag_quote(name));
    return name;
}
