/* Decodes the tree of Coq's JSON dump, whether it was written as JSON or as YAML. */
#include "miniml/read/builder.h"

static inline Tree *find(Tree *map, const char *key) {
    for (size_t i = 0; map->kind == TREE_MAP && i + 1 < map->items.count; i += 2)
        if (tree_is(map->items.items[i], key))
            return map->items.items[i + 1];
    return NULL;
}

static inline Tree *field(Tree *map, const char *key) {
    Tree *value = find(map, key);
    if (!value)
        diag_error(map->at, "expected an object with the field `%s`" DAMAGED, key);
    return value;
}

static Trees list_field(Tree *map, const char *key) {
    Tree *list = field(map, key);
    if (list->kind != TREE_LIST)
        diag_error(list->at, "the field `%s` should be a list" DAMAGED, key);
    return list->items;
}

static Name name_field(Tree *map, const char *key) { return tree_name(field(map, key)); }

static noreturn void unknown_node(Tree *what, const char *wanted) {
    diag_error(what->at,
               "unknown node %s where %s should be; dumps of Coq 8.16 to Rocq 9.2 are supported",
               diag_quote(tree_name(what)), wanted);
}

static Type *decode_type(Builder *b, Tree *node);

static Types decode_types(Builder *b, Trees nodes) {
    Types types = {0};
    EACH (node, nodes)
        PUSH(types, decode_type(b, node));
    return types;
}

static Type *decode_type(Builder *b, Tree *node) {
    Tree *what = field(node, "what");
    if (tree_is(what, "type:glob"))
        return builder_named_type(b, field(node, "name"),
                                  decode_types(b, list_field(node, "args")));
    if (tree_is(what, "type:arrow")) {
        Type *parameter = decode_type(b, field(node, "left"));
        return type_arrow(parameter, decode_type(b, field(node, "right")));
    }
    if (tree_is(what, "type:var") || tree_is(what, "type:varidx"))
        return builder_type_variable(b, name_field(node, "name"));
    if (tree_is(what, "type:dummy"))
        return type_new(TYPE_ERASED);
    if (tree_is(what, "type:unknown") || tree_is(what, "type:axiom"))
        return type_new(TYPE_UNKNOWN);
    unknown_node(what, "a type");
}

static Expr *decode_expr(Builder *b, Tree *node);

static Exprs decode_exprs(Builder *b, Trees nodes) {
    Exprs exprs = {0};
    EACH (node, nodes)
        PUSH(exprs, decode_expr(b, node));
    return exprs;
}

/* Decodes an expression with these names in scope, and appends their variables to `vars`. */
static Expr *decode_under(Builder *b, Trees names, Vars *vars, Tree *body) {
    EACH (name, names)
        PUSH(*vars, builder_bind(b, tree_name(name)));
    Expr *e = decode_expr(b, body);
    builder_unbind(b, names.count);
    return e;
}

static Expr *decode_under_name(Builder *b, Tree *name, Var **var, Tree *body) {
    Vars vars = {0};
    Expr *e = decode_under(b, (Trees){&name, 1, 0}, &vars, body);
    *var = vars.items[0];
    return e;
}

static Expr *decode_case(Builder *b, Tree *node) {
    Expr *subject = decode_expr(b, field(node, "expr"));
    Trees cases = list_field(node, "cases");
    Branches branches = {0};
    Var *alias = NULL;
    EACH (item, cases) {
        Tree *pattern = field(item, "pat"), *what = field(pattern, "what"),
             *body = field(item, "body");
        Branch *branch = branch_default(NULL);
        if (tree_is(what, "pat:constructor")) {
            Trees names = list_field(pattern, "argnames");
            branch->constructor =
                builder_constructor(b, name_field(pattern, "name"), names.count, pattern->at);
            branch->body = decode_under(b, names, &branch->fields, body);
        } else if (tree_is(what, "pat:rel")) {
            branch->body = decode_under_name(b, field(pattern, "name"), &alias, body);
        } else if (tree_is(what, "pat:wild")) {
            branch->body = decode_expr(b, body);
        } else {
            unknown_node(what, "a pattern");
        }
        PUSH(branches, branch);
    }
    return builder_match(subject, branches, alias, node->at);
}

static Expr *decode_fix(Builder *b, Tree *node) {
    Trees functions = list_field(node, "funcs");
    Expr *e = expr_new(EXPR_LETREC), *chosen = builder_integer(field(node, "for"));
    if (mpz_sgn(chosen->integer) < 0 || mpz_cmp_ui(chosen->integer, functions.count) >= 0)
        diag_error(field(node, "for")->at, "`for` picks none of this fixpoint's functions" DAMAGED);
    EACH (function, functions)
        PUSH(e->letrec.bindings,
             NEW(Binding, .var = builder_bind(b, name_field(function, "name"))));
    EACH (binding, e->letrec.bindings)
        binding->value = decode_expr(b, field(functions.items[binding_index], "body"));
    builder_unbind(b, functions.count);
    e->letrec.body = expr_var(e->letrec.bindings.items[mpz_get_ui(chosen->integer)]->var);
    return e;
}

static Expr *decode_leaf(Builder *b, Tree *node, Tree *what) {
    if (tree_is(what, "expr:rel")) {
        Expr *local = builder_local(b, name_field(node, "name"));
        if (!local)
            diag_error(node->at, "the variable %s is unbound" DAMAGED,
                       diag_quote(name_field(node, "name")));
        return local;
    }
    if (tree_is(what, "expr:global"))
        return builder_global(b, name_field(node, "name"));
    if (tree_is(what, "expr:dummy"))
        return expr_erased();
    if (tree_is(what, "expr:axiom"))
        return expr_fail(FAIL_AXIOM, NULL);
    if (tree_is(what, "expr:exception"))
        return expr_fail(tree_is(field(node, "msg"), "UNUSED") ? FAIL_UNUSED : FAIL_ABSURD, NULL);
    if (tree_is(what, "expr:int"))
        return builder_integer(field(node, "int"));
    if (tree_is(what, "expr:float"))
        return builder_float(b, field(node, "float"));
    if (tree_is(what, "expr:string") && field(node, "string")->kind == TREE_STRING)
        return expr_bytes(field(node, "string")->text);
    unknown_node(what, "an expression");
}

static Expr *decode_expr(Builder *b, Tree *node) {
    Tree *what = field(node, "what");
    Expr *e;
    if (tree_is(what, "expr:constructor")) {
        Exprs args = decode_exprs(b, list_field(node, "args"));
        e = builder_construct(b, name_field(node, "name"), args, node->at);
    } else if (tree_is(what, "expr:apply")) {
        Expr *callee = decode_expr(b, field(node, "func"));
        e = expr_apply(callee, decode_exprs(b, list_field(node, "args")));
    } else if (tree_is(what, "expr:lambda")) {
        Vars params = {0};
        Expr *body = decode_under(b, list_field(node, "argnames"), &params, field(node, "body"));
        e = expr_lambda(params, body);
    } else if (tree_is(what, "expr:let")) {
        e = expr_let(NULL, decode_expr(b, field(node, "nameval")), NULL);
        e->let.body = decode_under_name(b, field(node, "name"), &e->let.var, field(node, "body"));
    } else if (tree_is(what, "expr:case")) {
        e = decode_case(b, node);
    } else if (tree_is(what, "expr:fix")) {
        e = decode_fix(b, node);
    } else if (tree_is(what, "expr:coerce")) {
        e = NEW(Expr, .kind = EXPR_CAST, .cast = decode_expr(b, field(node, "value")));
    } else if (tree_is(what, "expr:array")) {
        Exprs elements = decode_exprs(b, list_field(node, "elems"));
        e = builder_array(b, elements, decode_expr(b, field(node, "default")));
    } else {
        e = decode_leaf(b, node, what);
    }
    e->at = node->at;
    return e;
}

static void decode_term(Builder *b, Tree *node) {
    b->type_variables = (Table){0};
    Type *type = decode_type(b, field(node, "type"));
    builder_define(b, name_field(node, "name"), field(node, "name")->at, type,
                   decode_expr(b, field(node, "value")));
}

static void decode_declaration(Builder *b, Tree *node) {
    Tree *what = field(node, "what");
    if (tree_is(what, "decl:term")) {
        decode_term(b, node);
    } else if (tree_is(what, "decl:fixgroup")) {
        Trees items = list_field(node, "fixlist");
        EACH (item, items)
            decode_term(b, item);
    } else if (tree_is(what, "decl:ind")) {
        TypeDecl *decl =
            builder_declare_type(b, DECL_DATA, field(node, "name"), list_field(node, "argnames"));
        Trees constructors = list_field(node, "constructors");
        EACH (item, constructors)
            builder_add_constructor(decl, field(item, "name"),
                                    decode_types(b, list_field(item, "argtypes")));
    } else if (tree_is(what, "decl:type")) {
        Tree *value = field(node, "value");
        DeclKind kind = tree_is(field(value, "what"), "type:axiom") ? DECL_ABSTRACT : DECL_ALIAS;
        TypeDecl *decl =
            builder_declare_type(b, kind, field(node, "name"), list_field(node, "argnames"));
        decl->alias = kind == DECL_ALIAS ? decode_type(b, value) : NULL;
    } else {
        unknown_node(what, "a declaration");
    }
}

Unit *decode_json(Tree *module) {
    Tree *what = find(module, "what");
    if (what && starts_with(tree_name(what), "decl:"))
        diag_error(module->at,
                   "this is one declaration without what it needs, as a bare `Extraction x.` "
                   "prints it; use `Extraction \"file.json\" x.` or `Recursive Extraction x.`");
    if (!what || !tree_is(what, "module"))
        diag_error(module->at,
                   "this is not a MiniML dump, which has \"what\": \"module\"; write one with "
                   "`Extraction Language JSON. Extraction \"file.json\" name.`");
    Builder b = builder_new(name_field(module, "name"), module->at);
    Trees used = find(module, "used_modules") ? list_field(module, "used_modules") : (Trees){0};
    Trees declarations = list_field(module, "declarations");
    EACH (name, used)
        PUSH(b.unit->used_modules, tree_name(name));
    EACH (declaration, declarations)
        decode_declaration(&b, declaration);
    return b.unit;
}
