#include "miniml/types/report.h"

static void print_type(Text *out, const Type *type, bool as_operand) {
    switch (type->kind) {
    case TYPE_VAR: text_add(out, type_variable_name(type->index)); break;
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
        text_add(out, decl_plain_name(type->decl));
        break;
    }
}

const char *type_text(const Type *type) {
    Text text = {0};
    print_type(&text, type, false);
    return text.data;
}

/* How tightly a notation binds. */
typedef enum { AS_ARROW, AS_PRODUCT, AS_APPLICATION, AS_NAME } Binds;
enum { LONGEST_COQ_TYPE = 200 };

static void print_coq_type(Text *out, const Type *type, Binds wanted) {
    bool is_pair = type->decl && type->decl->name == name_of("%prod");
    Binds binds = type->kind == TYPE_ARROW ? AS_ARROW
                  : is_pair                ? AS_PRODUCT
                  : type->args.count       ? AS_APPLICATION
                                           : AS_NAME;
    if (out->length > LONGEST_COQ_TYPE || (type->kind != TYPE_NAMED && binds == AS_NAME)) {
        text_add_char(out, '_');
        return;
    }
    text_add(out, binds < wanted ? "(" : "");
    if (binds <= AS_PRODUCT) {
        print_coq_type(out, type->args.items[0], AS_PRODUCT);
        text_add(out, is_pair ? " * " : " -> ");
        print_coq_type(out, type->args.items[1], is_pair ? AS_APPLICATION : AS_ARROW);
    } else {
        text_add(out, decl_plain_name(type->decl));
        EACH (arg, type->args) {
            text_add_char(out, ' ');
            print_coq_type(out, arg, AS_NAME);
        }
    }
    text_add(out, binds < wanted ? ")" : "");
}

const char *coq_type_text(const Type *type) {
    Text text = {0};
    print_coq_type(&text, type, AS_ARROW);
    return text.data;
}

const char *mismatch_text(Mismatch mismatch) {
    return name_format("type mismatch in %s: found %s where %s is expected",
                       diag_quote(mismatch.def->name), diag_quote(type_text(mismatch.found)),
                       diag_quote(type_text(mismatch.expected)));
}

Location mismatch_place(Mismatch mismatch) { return mismatch.at ? mismatch.at : mismatch.def->at; }

void print_types(Text *out, Program *program) {
    EACH (def, program->defs)
        if (!def->builtin)
            text_format(out, "%s : %s\n", def->name, def->type ? type_text(def->type) : "?");
    EACH (mismatch, program->mismatches)
        diag_warning(mismatch_place(mismatch), "%s", mismatch_text(mismatch));
}
