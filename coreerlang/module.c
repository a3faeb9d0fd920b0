/* Prints the module: names its functions, and caches the values that take work to compute. */
#include <inttypes.h>
#include <string.h>

#include "coreerlang/interface.h"
#include "coreerlang/passes.h"
#include "coreerlang/printer.h"
#include "coreerlang/syntax.h"

/* erlc adds to a function's name to name its funs, and the result must still be an atom. */
enum { LONGEST_FUNCTION_NAME = 200 };

/* Stands for the hash of the module's text until that is known. It is a small integer. */
#define STAMP_PLACEHOLDER "16#00000000000000"

typedef struct {
    Printer p;
    Name module;
    Table taken; /* name/arity */
    VECTOR(size_t) stamps;
} Module;

/* If an entry point does nothing but call a definition, that can be exported itself. */
static Def *bypassed(Def *entry) {
    size_t arity = def_arity(entry);
    Expr *body = arity ? entry->body->lambda.body : entry->body;
    Def *target = body->kind == EXPR_GLOBAL ? body->global : expr_called_global(body);
    if (!target || target->export_name || def_arity(target) != arity ||
        (body->kind == EXPR_APPLY) != (arity > 0))
        return entry;
    for (size_t i = 0; i < arity; i++)
        if (!expr_is_var(body->args.items[i], entry->body->lambda.params.items[i]))
            return entry;
    return target;
}

/* An entry point that holds no fun, for a name too long to have any. */
static Def *forwarder(Program *program, Def *target) {
    return program_define(program, target->name,
                          expr_eta_expand(expr_global(target), def_arity(target)));
}

static void claim_name(Module *m, Def *def, Name wanted) {
    Name key = name_format("%s/%zu", wanted, def_arity(def)), name = wanted;
    for (size_t count; (count = table_count(&m->taken, key)) > 1;) {
        name = name_format("%s.%zu", wanted, count - 1);
        if (table_count(&m->taken, name_format("%s/%zu", name, def_arity(def))) == 1)
            break;
    }
    table_put(&m->p.function_names, def, (void *)name);
}

static void name_functions(Module *m, Program *program) {
    table_count(&m->taken, name_of("module_info/0"));
    table_count(&m->taken, name_of("module_info/1"));
    EACH (export, program->exports) {
        Def *def = bypassed(export.def);
        if (strlen(export.name) > LONGEST_FUNCTION_NAME)
            def = forwarder(program, def);
        def->export_name = export.name;
        program->exports.items[export_index].def = def;
        claim_name(m, def, shortened(export.name, LONGEST_ATOM));
    }
    program_order(program);
    EACH (def, program->defs)
        if (!table_get(&m->p.function_names, def))
            claim_name(m, def, shortened(def->name, LONGEST_FUNCTION_NAME - strlen(".1000000")));
}

static bool is_cached(const Def *def) {
    const Expr *body = def->body;
    return !def_arity(def) && !def->is_entry && !def->effectful && !body->literal_size &&
           body->kind != EXPR_GLOBAL && body->kind != EXPR_LAMBDA && body->kind != EXPR_FAIL;
}

static void print_stamp(Module *m) {
    PUSH(m->stamps, m->p.out->length);
    text_add(m->p.out, STAMP_PLACEHOLDER);
}

/* The value is kept with a stamp of this code, so a reloaded module never sees a stale one. */
static void print_cached(Module *m, Def *def) {
    Text *out = m->p.out, key = {0};
    print_atom(&key, name_format("%s:%s", m->module, (Name)table_get(&m->p.function_names, def)));
    text_format(out, "\n  case call 'persistent_term':'get'(%s, 'none') of\n    {", key.data);
    print_stamp(m);
    text_add(out, ", Value@} when 'true' -> Value@\n    Other@ when 'true' ->\n      let Compute@ "
                  "= fun () ->\n        ");
    print_expr(&m->p, def->body, 8);
    text_add(out, " in\n      ");
    print_helper_call(&m->p, "$cache", 3);
    text_format(out, "(%s, ", key.data);
    print_stamp(m);
    text_add(out, ", Compute@)\n  end");
}

static void print_def(Module *m, Program *program, Def *def) {
    Printer *p = &m->p;
    find_labels(program, def);
    p->variable_names = (Table){0};
    text_add_char(p->out, '\n');
    print_function_name(p, def);
    text_add(p->out, " = fun");
    print_parameters(p, def_arity(def) ? def->body->lambda.params : (Vars){0});
    if (is_cached(def)) {
        print_cached(m, def);
    } else {
        text_newline(p->out, 2);
        print_expr(p, def_arity(def) ? def->body->lambda.body : def->body, 2);
    }
    text_add_char(p->out, '\n');
}

static void print_module_info(Text *out, Name module) {
    Text atom = {0};
    print_atom(&atom, module);
    text_format(out,
                "\n'module_info'/0 = fun () -> call 'erlang':'get_module_info'(%s)\n"
                "'module_info'/1 = fun (Key) -> call 'erlang':'get_module_info'(%s, Key)\n",
                atom.data, atom.data);
}

static void print_attributes(Module *m, Program *program) {
    Interface interface = interface_of(program);
    Text lines = {0};
    text_add(&lines, program->server ? "    'behaviour' = ['gen_server'],\n" : "");
    print_type_attributes(&lines, interface);
    EACH (spec, interface.specs) {
        Def *def = program->exports.items[spec_index].def;
        if (spec && spec->args.count == def_arity(def) + 1)
            print_spec_attribute(&lines, table_get(&m->p.function_names, def), spec);
    }
    text_add(m->p.out, "  attributes [");
    if (lines.length)
        text_format(m->p.out, "\n%.*s", (int)(lines.length - strlen(",\n")), lines.data);
    text_add(m->p.out, "]\n");
}

void print_module(Text *out, Program *program) {
    Name module = program->module;
    Module m = {.p.out = out, .module = module};
    name_functions(&m, program);
    text_add(out, "%% Generated by miniml2core from a Coq dump.\nmodule ");
    print_atom(out, module);
    text_add(out, " [");
    EACH (export, program->exports) {
        text_add(out, "\n    ");
        print_function_name(&m.p, export.def);
        text_add_char(out, ',');
    }
    text_add(out, "\n    'module_info'/0, 'module_info'/1]\n");
    print_attributes(&m, program);
    EACH (def, program->defs)
        print_def(&m, program, def);
    print_receives(&m.p);
    print_helpers(&m.p);
    print_module_info(out, module);
    text_add(out, "end\n");
    Name stamp = name_format("16#%014" PRIx64, hash_bytes(out->data, out->length) >> 8);
    EACH (position, m.stamps)
        memcpy(out->data + position, stamp, strlen(STAMP_PLACEHOLDER));
}
