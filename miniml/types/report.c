#include "miniml/types/report.h"

static void print_type(Text *out, const Type *type, bool as_operand) {
    switch (type->kind) {
    case TYPE_VAR:
        if (type->index < 26)
            text_format(out, "'%c", (int)('a' + type->index));
        else
            text_format(out, "'t%zu", type->index);
        break;
    case TYPE_ERASED: text_add(out, "__"); break;
    case TYPE_UNKNOWN: text_add(out, "?"); break;
    case TYPE_ARROW:
        text_add(out, as_operand ? "(" : "");
        print_type(out, type->args.items[0], true);
        text_add(out, " -> ");
        print_type(out, type->args.items[1], false);
        text_add(out, as_operand ? ")" : "");
        break;
    case TYPE_NAMED:
        EACH (arg, type->args) {
            text_add(out, arg_index ? ", " : type->args.count > 1 ? "(" : "");
            print_type(out, arg, type->args.count == 1);
        }
        text_add(out, type->args.count > 1 ? ") " : type->args.count ? " " : "");
        text_add(out, type->decl->name + type->decl->builtin);
        break;
    }
}

const char *type_text(const Type *type) {
    Text text = {0};
    print_type(&text, type, false);
    return text.data;
}

void print_types(Text *out, Program *program) {
    EACH (def, program->defs)
        if (!def->builtin)
            text_format(out, "%s : %s\n", def->name, def->type ? type_text(def->type) : "?");
    EACH (mismatch, program->mismatches)
        diag_warning(mismatch.at ? mismatch.at : mismatch.def->at,
                     "type mismatch in %s: found %s where %s is expected",
                     diag_quote(mismatch.def->name), diag_quote(type_text(mismatch.found)),
                     diag_quote(type_text(mismatch.expected)));
}
