/* Prints types and specs as Core Erlang attributes, which hold terms of Erlang's abstract format.
 * erlc ignores them; core2beam passes them on to Dialyzer and the shell. */
#include <inttypes.h>

#include "coreerlang/print/interface.h"
#include "coreerlang/print/syntax.h"

static void print_form(Text *out, const Form *form);

static void print_forms(Text *out, Forms forms) {
    text_add_char(out, '[');
    EACH (form, forms) {
        text_add(out, form_index ? "," : "");
        print_form(out, form);
    }
    text_add_char(out, ']');
}

static Name quoted(Name name) {
    Text text = {0};
    print_atom(&text, name);
    return text.data;
}

static void print_form(Text *out, const Form *form) {
    switch (form->kind) {
    case FORM_ATOM: text_format(out, "{'atom',0,%s}", quoted(form->name)); return;
    case FORM_VARIABLE: text_format(out, "{'var',0,%s}", quoted(form->name)); return;
    case FORM_RANGE:
        text_format(out, "{'type',0,'range',[{'integer',0,0},{'integer',0,%" PRId64 "}]}",
                    form->high);
        return;
    case FORM_REMOTE:
        text_format(out, "{'remote_type',0,[{'atom',0,%s},{'atom',0,%s},[]]}", quoted(form->module),
                    quoted(form->name));
        return;
    case FORM_FUN:
        text_add(out, "{'type',0,'fun',[{'type',0,'product',");
        print_forms(out, SLICE(form->args, 0, form->args.count - 1));
        text_add(out, "},");
        print_form(out, LAST(form->args));
        text_add(out, "]}");
        return;
    case FORM_MAP:
        text_add(out, "{'type',0,'map',[{'type',0,'map_field_assoc',");
        print_forms(out, form->args);
        text_add(out, "}]}");
        return;
    case FORM_STRUCT:
        text_add(out, "{'type',0,'map',[");
        for (size_t i = 0; i < form->args.count; i += 2) {
            text_format(out, "%s{'type',0,'map_field_exact',", i ? "," : "");
            print_forms(out, SLICE(form->args, i, i + 2));
            text_add_char(out, '}');
        }
        text_add(out, "]}");
        return;
    case FORM_BUILTIN: text_format(out, "{'type',0,%s,", quoted(form->name)); break;
    case FORM_DEFINED: text_format(out, "{'user_type',0,%s,", quoted(form->name)); break;
    case FORM_TUPLE: text_add(out, "{'type',0,'tuple',"); break;
    case FORM_UNION: text_add(out, "{'type',0,'union',"); break;
    }
    /* Without their arguments, map() and tuple() are not the empty map and the empty tuple. */
    if (form->kind == FORM_BUILTIN &&
        (form->name == name_of("map") || form->name == name_of("tuple")))
        text_add(out, "'any'");
    else
        print_forms(out, form->args);
    text_add_char(out, '}');
}

void print_type_attributes(Text *out, Interface interface) {
    EACH (definition, interface.types) {
        Name name = quoted(definition.head->name);
        text_format(out, "    'export_type' = [{%s,%u}],\n    'type' = [{%s,", name,
                    definition.head->args.count, name);
        print_form(out, definition.body);
        text_add_char(out, ',');
        print_forms(out, definition.head->args);
        text_add(out, "}],\n");
    }
}

void print_spec_attribute(Text *out, Name function, const Form *spec) {
    text_format(out, "    'spec' = [{{%s,%u},[", quoted(function), spec->args.count - 1);
    print_form(out, spec);
    text_add(out, "]}],\n");
}

Attributes stated_attributes(Annotations forms) {
    SIDE_TABLE(char, Exprs) tuples = {0};
    Names names = {0};
    EACH (form, forms) {
        Name name = *form.words.items;
        Exprs strings = {0};
        for (size_t i = 1; i < form.words.count; i++)
            PUSH(strings, expr_string(form.words.items[i]));
        if (!SIDE_FIND(tuples, name))
            PUSH(names, name);
        Exprs *list = SIDE_AT(tuples, name);
        if (strings.count)
            PUSH(*list, expr_tuple(strings));
    }
    Attributes attributes = {0};
    EACH (name, names)
        PUSH(attributes, (Attribute){name, expr_list(*SIDE_AT(tuples, name))});
    return attributes;
}

void print_stated_attributes(Text *out, Annotations forms) {
    Attributes attributes = stated_attributes(forms);
    EACH (attribute, attributes) {
        text_format(out, "    %s = ", quoted(attribute.name));
        print_literal(out, attribute.value, 6);
        text_add(out, ",\n");
    }
}

/* [{module, Text}, {{Name, Parameters}, Text}...] */
void print_doc_attribute(Text *out, const Program *program, const Table *function_names) {
    Exprs entries = {0};
    if (program->doc)
        PUSH(entries, expr_tuple(EXPRS(expr_atom("module"), expr_string(program->doc))));
    EACH (export, program->exports) {
        Exprs parameters = {0};
        EACH (name, export.parameters)
            PUSH(parameters, expr_string(name));
        Expr *head = expr_tuple(
            EXPRS(expr_atom(table_get(function_names, export.def)), expr_list(parameters)));
        if (export.doc)
            PUSH(entries, expr_tuple(EXPRS(head, expr_string(export.doc))));
    }
    if (!entries.count)
        return;
    text_add(out, "    'coq_docs' = ");
    print_literal(out, expr_list(entries), 6);
    text_add(out, ",\n");
}
