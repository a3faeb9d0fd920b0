#include "miniml/types/report.h"

#include "miniml/walk.h"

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

static const char *describe(Mismatch mismatch) {
    return name_format("type mismatch in %s: found %s where %s is expected",
                       diag_quote(mismatch.def->name), diag_quote(type_text(mismatch.found)),
                       diag_quote(type_text(mismatch.expected)));
}

static Location place(Mismatch mismatch) { return mismatch.at ? mismatch.at : mismatch.def->at; }

void print_types(Text *out, Program *program) {
    EACH (def, program->defs)
        if (!def->builtin)
            text_format(out, "%s : %s\n", def->name, def->type ? type_text(def->type) : "?");
    EACH (mismatch, program->mismatches)
        diag_warning(place(mismatch), "%s", describe(mismatch));
}

/* Sealed modules and directives can hide that two types are one, but not that these differ. */
static bool is_concrete(const Type *type) {
    return type->kind == TYPE_ARROW ||
           (type->decl && type->decl->kind == DECL_DATA && !type->decl->custom);
}

#define EXTRACT_AGAIN "; these dumps do not belong together, so extract them all again in one run"

/* Coq's matches name every constructor or end in a default. */
static void check_matches(Expr *e, void *context) {
    const Def *def = context;
    Constructor *last = e->kind == EXPR_MATCH ? LAST(e->match.branches)->constructor : NULL;
    TypeDecl *decl = last && !last->ambiguous ? last->type : NULL;
    if (decl && decl->kind == DECL_DATA && !decl->builtin && decl->unit != def->unit &&
        decl->constructors.count > e->match.branches.count)
        diag_error(e->at, "this match in %s lacks a constructor of %s in the dump %s" EXTRACT_AGAIN,
                   diag_quote(def->name), diag_quote(decl->name), diag_quote(decl->unit->name));
    expr_visit_children(e, check_matches, context);
}

void check_dumps_agree(Program *program) {
    EACH (mismatch, program->mismatches)
        if (mismatch.other && mismatch.other->per_file && is_concrete(mismatch.found) &&
            is_concrete(mismatch.expected))
            diag_error(place(mismatch), "%s, one of which the dump %s declares" EXTRACT_AGAIN,
                       describe(mismatch), diag_quote(mismatch.other->name));
    EACH (def, program->defs)
        if (!def->builtin && def->unit->per_file)
            check_matches(def->body, def);
}
