#include "miniml/ir/print.h"

#include <ctype.h>
#include <string.h>

#include "miniml/ir/primitive.h"

typedef struct {
    Text *out;
    Table taken;  /* how often each name is in use in this definition */
    Table labels; /* Var or linked Def to the name that it is printed under */
    Table global_names;
} Printer;

static void print_escaped(Text *out, Bytes bytes, char delimiter) {
    text_add_char(out, delimiter);
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char c = (unsigned char)bytes.data[i];
        if (c < ' ' || c > '~')
            text_format(out, "\\x%02x", c);
        else
            text_format(out, c == '\\' || c == (unsigned char)delimiter ? "\\%c" : "%c", c);
    }
    text_add_char(out, delimiter);
}

static bool is_bare(Name name) {
    static const char *const keywords[] = {"lambda", "lambdas", "let",   "letrec", "match",
                                           "delay",  "force",   "error", "__",     "Prelude.error"};
    for (size_t i = 0; i < LENGTH(keywords); i++)
        if (strcmp(name, keywords[i]) == 0)
            return false;
    for (const char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("_.'%#", *c))
            return false;
    return isalpha((unsigned char)*name) || *name == '_' || *name == '%';
}

static void print_name(Text *out, const char *before, Name name) {
    text_add(out, before);
    if (is_bare(name))
        text_add(out, name);
    else
        print_escaped(out, (Bytes){name, strlen(name)}, '|');
}

static void print_type(Text *out, Type *type) {
    text_add_char(out, ' ');
    switch (type->kind) {
    case TYPE_VAR: text_add(out, type_variable_name(type->index)); break;
    case TYPE_ERASED: text_add(out, "#erased"); break;
    case TYPE_UNKNOWN: text_add(out, "#unknown"); break;
    case TYPE_ARROW:
        text_add(out, "(->");
        for (; type->kind == TYPE_ARROW; type = type->args.items[1])
            print_type(out, type->args.items[0]);
        print_type(out, type);
        text_add_char(out, ')');
        break;
    case TYPE_NAMED:
        print_name(out, type->args.count ? "(" : "", type->decl->name);
        EACH (arg, type->args)
            print_type(out, arg);
        text_add(out, type->args.count ? ")" : "");
        break;
    }
}

/* The first thing called x is printed as x, the next as x#2. */
static Name label(Table *labels, Table *taken, const void *thing, Name name) {
    Name known = table_get(labels, thing);
    if (!known) {
        size_t count = table_count(taken, name);
        known = count == 1 ? name : name_format("%s#%zu", name, count);
        table_put(labels, thing, (void *)known);
    }
    return known;
}

static void print_var(Printer *p, const char *before, Var *var) {
    print_name(p->out, before, label(&p->labels, &p->taken, var, var->name));
}

/* Stubs and the definitions of a dump have no `component`, and keep their names as they are. */
static Name global_name(Printer *p, Def *def) {
    return def->component ? label(&p->labels, &p->global_names, def, def->name) : def->name;
}

static void print_constructor(Printer *p, Constructor *constructor) {
    if (constructor->type || constructor->at) {
        print_name(p->out, "(", constructor->name);
    } else if (constructor->shape.kind == SHAPE_TAGGED) {
        text_add(p->out, "(#atom ");
        print_escaped(p->out, (Bytes){constructor->name, strlen(constructor->name)}, '"');
    } else if (constructor->shape.kind == SHAPE_MAP || constructor->shape.kind == SHAPE_PRESENT) {
        text_add(p->out, constructor->shape.kind == SHAPE_MAP ? "(#map" : "(#present");
    } else {
        text_add(p->out, constructor->shape.kind == SHAPE_TUPLE ? "(#tuple" : "(#list");
    }
}

static void print_expr(Printer *p, Expr *e, size_t indent);

static void print_on_new_line(Printer *p, Expr *e, size_t indent) {
    text_newline(p->out, indent);
    print_expr(p, e, indent);
}

static void print_args(Printer *p, Exprs args, const char *separator, size_t indent) {
    EACH (arg, args) {
        text_add(p->out, separator);
        print_expr(p, arg, indent + 2);
    }
}

static void print_construct(Printer *p, Expr *e, size_t indent) {
    bool named = e->constructor->type || e->constructor->at;
    text_add(p->out, named ? "`" : "");
    print_constructor(p, e->constructor);
    if (named || e->constructor->shape.kind != SHAPE_CONS) {
        print_args(p, e->args, named ? " ," : " ", indent);
        return;
    }
    for (; e->kind == EXPR_CONSTRUCT && e->constructor->shape.kind == SHAPE_CONS;
         e = e->args.items[1])
        print_args(p, SLICE(e->args, 0, 1), " ", indent);
    if (e->kind != EXPR_CONSTRUCT)
        print_args(p, EXPRS(e), " . ", indent);
}

static void print_binding(Printer *p, Var *var, Expr *value, size_t indent) {
    print_var(p, "(", var);
    text_add_char(p->out, ' ');
    print_expr(p, value, indent + 2);
    text_add_char(p->out, ')');
}

static void print_match(Printer *p, Expr *e, size_t indent) {
    text_add(p->out, "(match ");
    print_expr(p, e->match.subject, indent + 2);
    EACH (branch, e->match.branches) {
        text_newline(p->out, indent + 2);
        text_add_char(p->out, '(');
        if (branch->constructor) {
            print_constructor(p, branch->constructor);
            EACH (field, branch->fields)
                print_var(p, " ", field);
            text_add_char(p->out, ')');
        } else if (branch->literal) {
            print_expr(p, branch->literal, indent);
        } else {
            text_add_char(p->out, '_');
        }
        text_add_char(p->out, ' ');
        print_expr(p, branch->body, indent + 4);
        text_add_char(p->out, ')');
    }
}

static void print_leaf(Printer *p, Expr *e) {
    static const char *const failures[] = {"absurd case", "AXIOM TO BE REALIZED", "UNUSED",
                                           "badarg", "bad value"};
    if (e->kind == EXPR_VAR) {
        print_var(p, "", e->var);
    } else if (e->kind == EXPR_GLOBAL) {
        print_name(p->out, "", global_name(p, e->global));
    } else if (e->kind == EXPR_INTEGER) {
        text_add(p->out, expr_digits(e));
    } else if (e->kind == EXPR_FLOAT) {
        text_format(p->out, "(#float \"%.17g\")", e->real);
    } else if (e->kind == EXPR_BYTES) {
        text_add(p->out, "(#bytes ");
        print_escaped(p->out, e->bytes, '"');
        text_add_char(p->out, ')');
    } else if (e->kind == EXPR_FAIL) {
        text_format(p->out, "(error \"%s\")", failures[e->fail.reason]);
    } else {
        text_add(p->out, "__");
    }
}

static void print_expr(Printer *p, Expr *e, size_t indent) {
    switch (e->kind) {
    case EXPR_CONSTRUCT: print_construct(p, e, indent); break;
    case EXPR_PRIMITIVE:
        text_format(p->out, "(%s", e->primitive->name);
        print_args(p, e->args, " ", indent);
        break;
    case EXPR_APPLY:
        text_add(p->out, e->args.count > 1 ? "(@ " : "(");
        print_expr(p, e->callee, indent + 2);
        print_args(p, e->args, " ", indent);
        break;
    case EXPR_LAMBDA:
        text_add(p->out, e->lambda.params.count > 1 ? "(lambdas " : "(lambda ");
        EACH (param, e->lambda.params)
            print_var(p, param_index ? " " : "(", param);
        text_add_char(p->out, ')');
        print_on_new_line(p, e->lambda.body, indent + 2);
        break;
    case EXPR_LET:
        text_add(p->out, "(let (");
        print_binding(p, e->let.var, e->let.value, indent + 2);
        text_add_char(p->out, ')');
        print_on_new_line(p, e->let.body, indent);
        break;
    case EXPR_LETREC:
        text_add(p->out, "(letrec (");
        EACH (binding, e->letrec.bindings)
            print_binding(p, binding->var, binding->value, indent + 2);
        text_add_char(p->out, ')');
        print_on_new_line(p, e->letrec.body, indent + 2);
        break;
    case EXPR_MATCH: print_match(p, e, indent); break;
    case EXPR_CAST:
        text_add(p->out, "(#cast ");
        print_expr(p, e->cast, indent + 2);
        break;
    case EXPR_DELAY:
    case EXPR_FORCE:
    case EXPR_ACTION:
    case EXPR_RUN:
        text_format(p->out, "(#%s ",
                    (const char *[]){"delay", "force", "action", "run"}[e->kind - EXPR_DELAY]);
        print_expr(p, e->operand, indent + 2);
        break;
    default: print_leaf(p, e); return;
    }
    text_add_char(p->out, ')');
}

static void print_def(Printer *p, Def *def) {
    if (def->type) {
        print_name(p->out, "\n(declare ", global_name(p, def));
        print_type(p->out, def->type);
        text_add_char(p->out, ')');
    }
    print_name(p->out, "\n(define ", global_name(p, def));
    text_add_char(p->out, ' ');
    p->taken = (Table){0};
    Defs globals = expr_globals(def->body);
    EACH (global, globals)
        if (!table_get(&p->taken, global->name))
            table_count(&p->taken, global->name);
    print_expr(p, def->body, 0);
    text_add(p->out, ")\n");
}

static void print_type_declaration(Text *out, TypeDecl *decl) {
    print_name(out, decl->kind == DECL_DATA ? "\n(inductive " : "\n(type ", decl->name);
    text_add(out, " (");
    for (size_t i = 0; i < decl->param_count; i++) {
        text_add(out, i ? " " : "");
        text_add(out, type_variable_name(i));
    }
    text_add_char(out, ')');
    if (decl->alias)
        print_type(out, decl->alias);
    EACH (constructor, decl->constructors) {
        print_name(out, "\n  (", constructor->name);
        EACH (field, constructor->fields)
            print_type(out, field);
        text_add_char(out, ')');
    }
    text_add(out, ")\n");
}

static void print_names(Text *out, const char *keyword, Name first, Names rest) {
    print_name(out, name_format("(%s ", keyword), first);
    EACH (name, rest)
        print_name(out, " ", name);
    text_add(out, ")\n");
}

void print_unit(Text *out, Unit *unit) {
    print_names(out, "module", unit->name, unit->used_modules);
    if (unit->scheme)
        text_add(out, "(load \"macros_extr.scm\")\n");
    EACH (annotation, unit->annotations)
        print_names(out, annotation.keyword, annotation.words.items[0],
                    SLICE(annotation.words, 1, annotation.words.count));
    EACH (decl, unit->types)
        print_type_declaration(out, decl);
    Printer p = {.out = out};
    EACH (def, unit->defs)
        print_def(&p, def);
    text_add_char(out, '\n');
}

void print_program(Text *out, Program *program) {
    Printer p = {.out = out};
    EACH (def, program->defs)
        print_def(&p, def);
}
