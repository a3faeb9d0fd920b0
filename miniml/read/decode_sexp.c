/* Decodes Coq's Scheme dump and our superset of it. docs/dumps.md has the grammar. */
#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "miniml/read/builder.h"

typedef struct {
    Builder b;
    Table declared; /* name to the type that a `declare` form gave it */
    Table delayed;  /* the constructors known to be coinductive */
} Decoder;

static Tree *item(const Tree *list, size_t position) {
    assert(position < list->items.count);
    return list->items.items[position];
}

static Trees items_from(const Tree *list, size_t position) {
    return SLICE(list->items, position, list->items.count);
}

static bool is_keyword(const Tree *tree, const char *word) {
    return tree->kind == TREE_SYMBOL && tree_is(tree, word);
}

static bool is_form(const Tree *tree, const char *keyword) {
    return tree->kind == TREE_LIST && tree->items.count && is_keyword(item(tree, 0), keyword);
}

static const char *source_text(const Tree *tree) {
    return diag_quote(name_from(tree->text.data, tree->text.length));
}

static noreturn void malformed(const Tree *tree, const char *wanted) {
    diag_error(tree->at,
               "expected %s, found %s; if this is the text of an Extract directive, extract "
               "to JSON instead",
               wanted, source_text(tree));
}

/* Checks that this is a list of `least` to `most` items. */
static Trees expect_list(const Tree *tree, size_t least, size_t most, const char *wanted) {
    if (tree->kind != TREE_LIST || tree->items.count < least || tree->items.count > most)
        malformed(tree, wanted);
    return tree->items;
}

static bool is_integer(const Tree *tree) {
    return tree->kind == TREE_SYMBOL && tree->text.length &&
           isdigit((unsigned char)tree->text.data[tree->text.data[0] == '-']);
}

/* Scheme dumps write ~ for the primes in names. Verlang's `module~function/1` keeps its own. */
static Name decode_name(const Tree *tree) {
    if (tree->kind == TREE_QUOTED)
        return tree_name(tree);
    if (tree->kind != TREE_SYMBOL || !tree->text.length)
        malformed(tree, "a name");
    Name name = tree_name(tree);
    if (!strchr(name, '~') || strchr(name, '/'))
        return name;
    char *primed = arena_copy(name, tree->text.length + 1);
    for (char *c = primed; (c = strchr(c, '~'));)
        *c = '\'';
    return name_of(primed);
}

/* The same, as a tree for the builder. */
static Tree *name_tree(const Tree *tree) {
    Name name = decode_name(tree);
    return NEW(Tree, .kind = TREE_QUOTED, .at = tree->at, .text = {name, strlen(name)});
}

static Type *decode_type(Decoder *d, Tree *tree);

static Types decode_types(Decoder *d, Trees trees) {
    Types types = {0};
    EACH (tree, trees)
        PUSH(types, decode_type(d, tree));
    return types;
}

static Type *decode_type(Decoder *d, Tree *tree) {
    if (is_keyword(tree, "#erased"))
        return type_new(TYPE_ERASED);
    if (is_keyword(tree, "#unknown"))
        return type_new(TYPE_UNKNOWN);
    if (tree->kind == TREE_SYMBOL && tree->text.data[0] == '\'')
        return builder_type_variable(&d->b, tree_name(tree));
    if (tree->kind != TREE_LIST)
        return builder_named_type(&d->b, name_tree(tree), (Types){0});
    expect_list(tree, 2, SIZE_MAX, "a type");
    Types args = decode_types(d, items_from(tree, 1));
    if (!is_form(tree, "->"))
        return builder_named_type(&d->b, name_tree(item(tree, 0)), args);
    Type *type = args.items[--args.count];
    EACH_REVERSED (parameter, args)
        type = type_arrow(parameter, type);
    return type;
}

static Expr *decode_expr(Decoder *d, Tree *tree);

static Exprs decode_exprs(Decoder *d, Trees trees) {
    Exprs exprs = {0};
    EACH (tree, trees)
        PUSH(exprs, decode_expr(d, tree));
    return exprs;
}

static Expr *decode_under(Decoder *d, Trees names, Vars *vars, Tree *body) {
    EACH (name, names)
        PUSH(*vars, builder_bind(&d->b, decode_name(name)));
    Expr *e = decode_expr(d, body);
    builder_unbind(&d->b, names.count);
    return e;
}

/* Splits (C x...) into its constructor's name and the rest. From 9.0 on Coq pastes a directive's
 * text for C, which may be a list such as `( :: )`, or nothing at all. */
static Name split_constructor(Decoder *d, Tree *tree, Trees *rest) {
    expect_list(tree, 1, SIZE_MAX, "a constructor with its fields");
    Tree *head = item(tree, 0);
    char initial = head->text.data[0];
    bool nameless = head->comma || (d->b.unit->scheme && head->at > tree->at + 1 &&
                                    (islower((unsigned char)initial) || initial == '_'));
    *rest = items_from(tree, nameless ? 0 : 1);
    if (nameless)
        return name_of("");
    return head->kind == TREE_LIST ? name_from(head->text.data, head->text.length)
                                   : decode_name(head);
}

static void mark_coinductive(Decoder *d, Name constructor, Location at) {
    if (table_count(&d->delayed, constructor) == 1)
        PUSH(d->b.unit->annotations,
             (Annotation){name_of("lazy"), at, {NEW(Name, constructor), 1, 0}});
}

/* `(C arg...), where an argument without a comma is a coinductive constructor. */
static Expr *decode_construct(Decoder *d, Tree *tree, bool delayed) {
    Trees fields;
    Name name = split_constructor(d, tree, &fields);
    if (delayed)
        mark_coinductive(d, name, tree->at);
    Exprs args = {0};
    EACH (field, fields) {
        if (!field->comma && field->kind != TREE_LIST)
            malformed(field, "a comma before this field");
        PUSH(args, field->comma ? decode_expr(d, field) : decode_construct(d, field, true));
    }
    return builder_construct(&d->b, name, args, tree->at);
}

static Branch *decode_branch(Decoder *d, Tree *tree, Var **alias) {
    expect_list(tree, 2, 2, "a branch, `(pattern expression)`");
    Tree *pattern = item(tree, 0);
    Branch *branch = branch_default(NULL);
    Trees names = {0};
    if (is_integer(pattern)) {
        branch->literal = builder_integer(pattern);
    } else if (is_form(pattern, "#atom")) {
        branch->constructor = decode_expr(d, pattern)->constructor;
    } else if (is_form(pattern, "#tuple")) {
        names = items_from(pattern, 1);
        branch->constructor = constructor_raw(SHAPE_TUPLE, NULL, names.count);
    } else if (pattern->kind == TREE_LIST) {
        Name name = split_constructor(d, pattern, &names);
        branch->constructor = builder_constructor(&d->b, name, names.count, pattern->at);
    } else if (!is_keyword(pattern, "_")) {
        PUSH(names, pattern);
    }
    branch->body = decode_under(d, names, &branch->fields, item(tree, 1));
    if (!branch->constructor && branch->fields.count)
        *alias = branch->fields.items[--branch->fields.count];
    return branch;
}

static Expr *decode_match(Decoder *d, Tree *tree) {
    expect_list(tree, 2, SIZE_MAX, "`(match expression branch...)`");
    Tree *subject = item(tree, 1);
    bool forced = is_form(subject, "force") && subject->items.count == 2;
    Expr *value = decode_expr(d, forced ? item(subject, 1) : subject);
    Trees items = items_from(tree, 2);
    Branches branches = {0};
    Var *alias = NULL;
    EACH (branch, items) {
        PUSH(branches, decode_branch(d, branch, &alias));
        Constructor *constructor = LAST(branches)->constructor;
        if (forced && constructor && constructor->at)
            mark_coinductive(d, constructor->name, branch->at);
    }
    return builder_match(value, branches, alias, tree->at);
}

static Trees binding_list(Tree *tree, size_t most) {
    expect_list(tree, 3, 3, "bindings and a body");
    Trees bindings = expect_list(item(tree, 1), 1, most, most == 1 ? "one binding" : "bindings");
    EACH (binding, bindings)
        expect_list(binding, 2, 2, "a binding, `(name expression)`");
    return bindings;
}

static Expr *decode_let(Decoder *d, Tree *tree) {
    Trees bindings = binding_list(tree, is_form(tree, "let") ? 1 : SIZE_MAX);
    Expr *first = NULL, **hole = &first;
    EACH (binding, bindings) {
        Expr *value = decode_expr(d, item(binding, 1));
        *hole = expr_let(builder_bind(&d->b, decode_name(item(binding, 0))), value, NULL);
        hole = &(*hole)->let.body;
    }
    *hole = decode_expr(d, item(tree, 2));
    builder_unbind(&d->b, bindings.count);
    return first;
}

static Expr *decode_letrec(Decoder *d, Tree *tree) {
    Trees bindings = binding_list(tree, SIZE_MAX);
    Expr *e = expr_new(EXPR_LETREC);
    EACH (binding, bindings)
        PUSH(e->letrec.bindings,
             NEW(Binding, .var = builder_bind(&d->b, decode_name(item(binding, 0)))));
    EACH (binding, bindings)
        e->letrec.bindings.items[binding_index]->value = decode_expr(d, item(binding, 1));
    e->letrec.body = decode_expr(d, item(tree, 2));
    builder_unbind(&d->b, bindings.count);
    return e;
}

static Tree *string_operand(Tree *tree) {
    if (tree->items.count != 2 || item(tree, 1)->kind != TREE_STRING)
        malformed(tree, "a form with one string");
    return item(tree, 1);
}

static Expr *decode_error(Tree *tree) {
    Name message = tree_name(string_operand(tree));
    if (starts_with(message, "EXTRACTION OF "))
        diag_error(tree->at,
                   "Coq lost a primitive literal here (%s): Scheme dumps cannot hold them, so "
                   "extract to JSON instead",
                   diag_quote(message));
    if (starts_with(message, "AXIOM TO BE REALIZED"))
        return expr_fail(FAIL_AXIOM, NULL);
    return expr_fail(message == name_of("UNUSED") ? FAIL_UNUSED : FAIL_ABSURD, NULL);
}

/* The forms that only our superset has. */
static Expr *decode_extension(Decoder *d, Tree *tree) {
    if (is_form(tree, "#float"))
        return builder_float(&d->b, string_operand(tree));
    if (is_form(tree, "#bytes"))
        return expr_bytes(string_operand(tree)->text);
    if (is_form(tree, "#atom") && is_utf8(tree_name(string_operand(tree))))
        return expr_atom(tree_name(string_operand(tree)));
    Exprs args = decode_exprs(d, items_from(tree, 1));
    if (is_form(tree, "#tuple"))
        return expr_tuple(args);
    if (is_form(tree, "#list"))
        return expr_list(args);
    if (is_form(tree, "#cast") && args.count == 1)
        return NEW(Expr, .kind = EXPR_CAST, .cast = args.items[0]);
    if ((is_form(tree, "#action") || is_form(tree, "#run")) && args.count == 1)
        return expr_unary(is_form(tree, "#run") ? EXPR_RUN : EXPR_ACTION, args.items[0]);
    if (is_form(tree, "#if") && args.count == 3)
        return expr_if(args.items[0], args.items[1], args.items[2]);
    malformed(tree, "an expression");
}

static Expr *decode_form(Decoder *d, Tree *tree) {
    if (tree->backquote)
        return decode_construct(d, tree, false);
    expect_list(tree, is_form(tree, "#list") || is_form(tree, "#tuple") ? 1 : 2, SIZE_MAX,
                "an expression");
    if (is_form(tree, "match"))
        return decode_match(d, tree);
    if (is_form(tree, "lambda") || is_form(tree, "lambdas")) {
        expect_list(tree, 3, 3, "`(lambda (name...) expression)`");
        Vars params = {0};
        Expr *body = decode_under(d, expect_list(item(tree, 1), 1, SIZE_MAX, "parameters"), &params,
                                  item(tree, 2));
        return expr_lambda(params, body);
    }
    if (is_form(tree, "let") || is_form(tree, "let*"))
        return decode_let(d, tree);
    if (is_form(tree, "letrec") && tree->items.count > 2) /* else it calls a user's `letrec` */
        return decode_letrec(d, tree);
    if (is_form(tree, "delay")) {
        if (tree->items.count != 2 || !item(tree, 1)->backquote)
            malformed(tree, "`delay` around a constructor");
        return decode_construct(d, item(tree, 1), true);
    }
    if (is_form(tree, "error") || is_form(tree, "Prelude.error"))
        return decode_error(tree);
    if (item(tree, 0)->kind == TREE_SYMBOL && item(tree, 0)->text.data[0] == '#')
        return decode_extension(d, tree);
    size_t first = is_form(tree, "@");
    Expr *callee = decode_expr(d, item(tree, first));
    return expr_apply(callee, decode_exprs(d, items_from(tree, first + 1)));
}

static Expr *decode_reference(Decoder *d, Name name) {
    Expr *local = builder_local(&d->b, name);
    return local ? local : builder_global(&d->b, name);
}

/* ExtrOcamlBasic's text for andb and orb, which Coq pastes in from 9.0 on. */
static bool is_ocaml_connective(const Tree *tree) {
    return tree->kind == TREE_LIST && !tree->backquote &&
           (starts_with(tree->text.data, "(&&)") || starts_with(tree->text.data, "(||)"));
}

static Expr *decode_expr(Decoder *d, Tree *tree) {
    Expr *e;
    if (is_ocaml_connective(tree))
        e = builder_global(&d->b, name_from(tree->text.data, tree->text.length));
    else if (tree->kind == TREE_LIST)
        e = decode_form(d, tree);
    else if (is_keyword(tree, "__"))
        e = expr_erased();
    else if (is_keyword(tree, "..."))
        diag_error(tree->at, "Coq cut this term to `...`, as a bare `Extraction x.` does; use "
                             "`Extraction \"file.scm\" x.`");
    else if (is_integer(tree) && d->b.unit->scheme)
        malformed(tree, "an expression");
    else if (is_integer(tree))
        e = builder_integer(tree);
    else
        e = decode_reference(d, decode_name(tree));
    e->at = tree->at;
    return e;
}

static void decode_define(Decoder *d, Tree *form) {
    expect_list(form, 3, SIZE_MAX, "`(define name expression)`");
    if (is_keyword(item(form, 1), "__"))
        return;
    Name name = decode_name(item(form, 1));
    Expr *body;
    if (form->items.count == 3) {
        body = decode_expr(d, item(form, 2));
    } else { /* Coq pasted a directive's text here; linking will judge it. */
        size_t offset = item(form, 2)->at - form->at;
        body = builder_global(&d->b,
                              name_from(form->text.data + offset, form->text.length - offset - 1));
        body->at = item(form, 2)->at;
    }
    builder_define(&d->b, name, item(form, 1)->at, table_get(&d->declared, name), body);
}

static void decode_type_declaration(Decoder *d, Tree *form) {
    bool data = is_form(form, "inductive");
    expect_list(form, 3, data ? SIZE_MAX : 4, "a type's name, its parameters and its definition");
    Trees rest = items_from(form, 3);
    DeclKind kind = data ? DECL_DATA : rest.count ? DECL_ALIAS : DECL_ABSTRACT;
    TypeDecl *decl =
        builder_declare_type(&d->b, kind, name_tree(item(form, 1)),
                             expect_list(item(form, 2), 0, SIZE_MAX, "type parameters"));
    EACH (part, rest) {
        if (data) {
            expect_list(part, 1, SIZE_MAX, "`(Constructor type...)`");
            builder_add_constructor(decl, name_tree(item(part, 0)),
                                    decode_types(d, items_from(part, 1)));
        } else {
            decl->alias = decode_type(d, part);
        }
    }
}

static Names decode_names(Trees trees) {
    Names names = {0};
    EACH (tree, trees)
        PUSH(names, decode_name(tree));
    return names;
}

static void decode_annotation(Decoder *d, Tree *form) {
    static const struct {
        const char *keyword;
        size_t least, most; /* words after it */
    } forms[] = {{"lazy", 1, 1},
                 {"strict", 1, 1},
                 {"fields", 1, SIZE_MAX - 1},
                 {"record", 1, 1},
                 {"structs", 1, 1},
                 {"boxed", 1, 1},
                 {"library", 2, 2},
                 {"same", 2, SIZE_MAX - 1},
                 {"distinct", 1, 1},
                 {"header", 1, 1},
                 {"source", 3, 3},
                 {"doc", 2, 2},
                 {"cofixpoints", 2, SIZE_MAX - 1},
                 {"attribute", 1, SIZE_MAX - 1}};
    for (size_t i = 0; i < LENGTH(forms); i++) {
        if (is_form(form, forms[i].keyword)) {
            expect_list(form, forms[i].least + 1, forms[i].most + 1, "another number of names");
            PUSH(d->b.unit->annotations, (Annotation){name_of(forms[i].keyword), form->at,
                                                      decode_names(items_from(form, 1))});
            return;
        }
    }
    malformed(form, "a definition");
}

static void decode_top_level(Decoder *d, Tree *form) {
    if (is_form(form, "define")) {
        decode_define(d, form);
    } else if (is_form(form, "declare")) {
        expect_list(form, 3, 3, "`(declare name type)`");
        d->b.type_variables = (Table){0};
        table_put(&d->declared, decode_name(item(form, 1)), decode_type(d, item(form, 2)));
    } else if (is_form(form, "inductive") || is_form(form, "type")) {
        decode_type_declaration(d, form);
    } else if (is_form(form, "load")) {
        d->b.unit->scheme = true;
    } else {
        decode_annotation(d, form);
    }
}

Units decode_sexp(Trees forms) {
    Units units = {0};
    Decoder d = {0};
    EACH (form, forms) {
        bool opens_module = is_form(form, "module");
        if (opens_module || !units.count) {
            d = (Decoder){.b = builder_new(name_of("Main"), form->at)};
            PUSH(units, d.b.unit);
        }
        if (opens_module) {
            expect_list(form, 2, SIZE_MAX, "`(module name used...)`");
            d.b.unit->name = decode_name(item(form, 1));
            d.b.unit->used_modules = decode_names(items_from(form, 2));
        } else {
            decode_top_level(&d, form);
        }
    }
    return units;
}
