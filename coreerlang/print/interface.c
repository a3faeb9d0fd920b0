#include "coreerlang/print/interface.h"

#include <string.h>

#include "coreerlang/print/elixir_modules.h"
#include "miniml/types/opaque.h"

/* A function from Erlang may be curried; one that goes to Erlang never is. */
typedef enum { TAKEN = 1, GIVEN = 2, EITHER = TAKEN | GIVEN } Flow;

/* Aliases of function types are spelled out, and so can grow without bound. */
enum { MOST_FUNS = 200 };

typedef struct {
    Interface interface;
    size_t funs;        /* in the current spec or definition */
    Table names, taken; /* a declaration to its name; name/arity */
    Table records;      /* the tag of each record or struct to its constructor */
    Style style;
    bool in_old_state; /* of an upgrade */
    Forms variables;   /* those of the current spec or definition, with repeats */
} Builder;

static Form *form(FormKind kind, const char *name, Form *first, Form *second) {
    Form *made = NEW(Form, .kind = kind, .name = name ? name_of(name) : NULL);
    if (first)
        PUSH(made->args, first);
    if (second)
        PUSH(made->args, second);
    return made;
}

static Form *builtin(const char *name) { return form(FORM_BUILTIN, name, NULL, NULL); }

static Form *atom(const char *name) { return form(FORM_ATOM, name, NULL, NULL); }

static Form *variable(Builder *b, size_t index) {
    Name name = index < 26 ? name_format("%c", (int)('A' + index)) : name_format("T%zu", index);
    PUSH(b->variables, form(FORM_VARIABLE, name, NULL, NULL));
    return LAST(b->variables);
}

/* Erlang refuses a variable that occurs once, unless it starts with an underscore. */
static void settle_variables(Builder *b, bool to_terms) {
    Table counts = {0};
    EACH (each, b->variables)
        table_count(&counts, each->name);
    EACH (each, b->variables)
        if (table_counted(&counts, each->name) == 1)
            *each = to_terms ? *builtin("term")
                             : *form(FORM_VARIABLE, name_format("_%s", each->name), NULL, NULL);
    b->variables = (Forms){0};
    b->funs = 0;
}

static Form *form_of(Builder *b, Type *type, Flow flow);

static Form *function_form(Builder *b, Type *type, Flow flow) {
    Form *function = form(FORM_FUN, NULL, NULL, NULL);
    Types parameters = {0};
    Type *result = type_process_result(type_uncurry(type, &parameters));
    EACH (parameter, parameters) {
        if (type_expand(parameter)->kind != TYPE_ERASED)
            PUSH(function->args, form_of(b, parameter, flow == EITHER ? flow : EITHER - flow));
        type = type_expand(type)->args.items[1]; /* keeps the result's alias */
    }
    PUSH(function->args, form_of(b, result ? result : type, flow));
    if (function->args.count < 3 || flow == GIVEN)
        return function;
    return form(FORM_UNION, NULL, function,
                form(FORM_FUN, NULL, builtin("term"), builtin("function")));
}

static Form *native_form(Native native) {
    switch (native) {
    case NATIVE_NAT:
    case NATIVE_N: return builtin("non_neg_integer");
    case NATIVE_POSITIVE: return builtin("pos_integer");
    case NATIVE_Z: return builtin("integer");
    case NATIVE_STRING: return form(FORM_BUILTIN, "list", builtin("byte"), NULL);
    case NATIVE_INT63: return NEW(Form, .kind = FORM_RANGE, .high = INT64_MAX);
    case NATIVE_BINARY: return builtin("binary");
    case NATIVE_FLOAT:
        return form(FORM_UNION, NULL, form(FORM_UNION, NULL, builtin("float"), atom("infinity")),
                    form(FORM_UNION, NULL, atom("neg_infinity"), atom("nan")));
    default: return builtin("byte");
    }
}

static bool have_same_fields(const TypeDecl *a, const TypeDecl *b) {
    bool same = a->field_names.count == b->field_names.count;
    EACH (name, a->field_names)
        same = same && name == b->field_names.items[name_index];
    return same;
}

/* A struct's module, or a record of the header, has room for one set of fields. */
static void claim_name(Builder *b, const Constructor *term) {
    const Constructor *rival = table_get(&b->records, term->shape.tag);
    table_put(&b->records, term->shape.tag, (void *)term);
    if (!rival || rival == term || b->in_old_state)
        return;
    Name first = diag_quote(decl_full_name(rival->type)),
         second = diag_quote(decl_full_name(term->type));
    if (term->shape.kind == SHAPE_MAP)
        diag_error(term->at,
                   "the records %s and %s would both be the struct %s; rename one, or put it in a "
                   "module",
                   first, second, diag_quote(term->shape.tag + strlen("Elixir.")));
    Name problem =
        name_format("the records %s and %s would both be #%s{}", first, second, term->shape.tag);
    const char *remedy = "rename one, or choose its tag with Extract Inductive";
    if (have_same_fields(rival->type, term->type))
        return;
    if (rival->arity == term->arity)
        diag_error(term->at, "%s; %s", problem, remedy);
    diag_warning(term->at, "%s, so the header has only the first; %s", problem, remedy);
}

static Form *struct_form(Builder *b, Constructor *constructor, Types args, Flow flow) {
    const Constructor *term = constructor_original(constructor);
    const char *name = term->shape.tag + strlen("Elixir.");
    claim_name(b, term);
    if (is_elixir_module(name) || !is_latin1(name))
        diag_error(term->at,
                   "the record %s would be the struct %s, a name that %s; rename it, or choose "
                   "another name for the module with -m",
                   diag_quote(decl_full_name(term->type)), diag_quote(name),
                   is_latin1(name) ? "belongs to Elixir" : "is not in Latin-1");
    Form *map = form(FORM_STRUCT, NULL, atom("__struct__"), atom(term->shape.tag));
    EACH (field, constructor->fields) {
        PUSH(map->args, atom(term->keys.items[field_index]));
        PUSH(map->args, form_of(b, type_substitute(field, args), flow));
    }
    return map;
}

/* Whether `Some` may put a value of this type in a box. */
static bool may_be_boxed(Type *type) {
    type = type_expand(type);
    if (type->kind != TYPE_NAMED || type->decl->native)
        return type->kind == TYPE_VAR || type->kind == TYPE_UNKNOWN;
    EACH (constructor, type->decl->constructors) {
        const Constructor *term = constructor_original(constructor);
        if (term->arity ? term->shape.kind == SHAPE_TUPLE && term->arity == 1
                        : term->shape.tag == name_of("nil"))
            return true;
    }
    return type->decl->kind != DECL_DATA && type->decl->name != name_of("%map");
}

static Form *constructor_form(Builder *b, Constructor *constructor, Types args, Flow flow) {
    Shape shape = constructor_original(constructor)->shape;
    if (shape.kind == SHAPE_MAP)
        return struct_form(b, constructor, args, flow);
    if (shape.kind == SHAPE_PRESENT) {
        Type *content = type_substitute(constructor->fields.items[0], args);
        Form *bare = form_of(b, content, flow);
        return may_be_boxed(content) ? form(FORM_UNION, NULL, bare,
                                            form(FORM_TUPLE, NULL, form_of(b, content, flow), NULL))
                                     : bare;
    }
    if (shape.kind == SHAPE_NIL || shape.kind == SHAPE_CONS)
        return builtin(shape.kind == SHAPE_NIL ? "nil" : "nonempty_maybe_improper_list");
    if (shape.tag && !constructor->arity)
        return atom(shape.tag);
    Form *tuple = form(FORM_TUPLE, NULL, shape.tag ? atom(shape.tag) : NULL, NULL);
    EACH (field, constructor->fields)
        PUSH(tuple->args, form_of(b, type_substitute(field, args), flow));
    return tuple;
}

static Form *data_form(Builder *b, TypeDecl *decl, Types args, Flow flow) {
    Form *choice = form(FORM_UNION, NULL, NULL, NULL);
    EACH (constructor, decl->constructors)
        PUSH(choice->args, constructor_form(b, constructor, args, flow));
    return choice->args.count > 1 ? choice
           : choice->args.count   ? choice->args.items[0]
                                  : builtin("none");
}

/* The type of the elements, if the declaration is that of an Erlang list. */
static Type *list_element(TypeDecl *decl) {
    Constructor *cons = decl->constructors.count == 2 ? LAST(decl->constructors) : NULL;
    if (!cons || decl_is_lazy(decl) || cons->shape.kind != SHAPE_CONS ||
        !LAST(cons->fields)->decl || decl->constructors.items[0]->shape.kind != SHAPE_NIL ||
        decl_original(LAST(cons->fields)->decl) != decl)
        return NULL;
    return cons->fields.items[0]->kind == TYPE_VAR ? cons->fields.items[0] : NULL;
}

/* Names the type, and leaves it to be defined. */
static Name name_type(Builder *b, TypeDecl *decl) {
    Name name = table_get(&b->names, decl), own = name_of(decl_plain_name(decl));
    if (name)
        return name;
    name = is_erlang_type(own) ? name_format("coq_%s", own) : own;
    for (size_t tries = 0;
         table_count(&b->taken, name_format("%s/%zu", name, decl->param_count)) > 1; tries++)
        name = tries ? name_format("%s.%zu", own, decl->order + tries)
                     : name_format("%s.%s", decl->unit->name, own);
    table_put(&b->names, decl, (void *)name);
    PUSH(b->interface.types, (Definition){.decl = decl});
    return name;
}

static Form *named_form(Builder *b, Type *type, Flow flow) {
    TypeDecl *decl = decl_original(type->decl);
    if (!decl->name)
        return data_form(b, decl, type->args, flow);
    Opaque opaque = decl_opaque(decl);
    Type *element = list_element(decl);
    if (decl->native)
        return native_form(decl->native);
    if (opaque.name)
        return NEW(Form, opaque.module ? FORM_REMOTE : FORM_BUILTIN, opaque.module, opaque.name, 0,
                   {0});
    if (element)
        return form(FORM_BUILTIN, "list", form_of(b, type_substitute(element, type->args), flow),
                    NULL);
    if (decl->name == name_of("%map"))
        return form(FORM_MAP, NULL, form_of(b, type->args.items[0], flow),
                    form_of(b, type->args.items[1], flow));
    if (decl->alias && (decl->builtin || decl->alias->kind == TYPE_VAR))
        return form_of(b, type_expand(type), flow);
    if (decl->builtin && decl->name == name_of("%bool"))
        return builtin("boolean");
    Type *content = type_bare_content(type);
    if ((decl->builtin && decl->constructors.count == 1) || (content && !may_be_boxed(content)))
        return data_form(b, decl, type->args, flow);
    Form *named = form(FORM_DEFINED, name_type(b, decl), NULL, NULL);
    for (size_t i = 0; i < decl->param_count; i++)
        PUSH(named->args,
             i < type->args.count ? form_of(b, type->args.items[i], flow) : builtin("term"));
    return named;
}

static Form *form_of(Builder *b, Type *type, Flow flow) {
    if (type->kind == TYPE_ARROW || (type->decl && type->decl->native == NATIVE_PROCESS))
        return b->funs++ < MOST_FUNS ? function_form(b, type, flow) : builtin("function");
    if (type->kind == TYPE_NAMED)
        return named_form(b, type, flow);
    return type->kind == TYPE_VAR ? variable(b, type->index) : builtin("term");
}

static Form *body_of(Builder *b, TypeDecl *decl, Types parameters) {
    if (decl->kind == DECL_ALIAS)
        return form_of(b, type_substitute(decl->alias, parameters), EITHER);
    if (decl->kind != DECL_DATA || decl_is_lazy(decl))
        return builtin(decl_is_lazy(decl) ? "function" : "term");
    return data_form(b, decl, parameters, EITHER);
}

static Definition define(Builder *b, TypeDecl *decl) {
    Definition definition = {decl, form(FORM_DEFINED, name_type(b, decl), NULL, NULL), NULL, {0}};
    Types parameters = {0};
    for (size_t i = 0; i < decl->param_count; i++) {
        PUSH(parameters, NEW(Type, .kind = TYPE_VAR, .index = i));
        PUSH(definition.head->args, variable(b, i));
    }
    definition.body = body_of(b, decl, parameters);
    settle_variables(b, false);
    Constructor *only = decl->constructors.count == 1 ? decl->constructors.items[0] : NULL;
    if (decl->kind == DECL_DATA && !decl_is_lazy(decl) && only &&
        only->shape.kind == SHAPE_TAGGED && only->arity == decl->field_names.count)
        EACH (field, only->fields)
            PUSH(definition.fields, form_of(b, type_substitute(field, (Types){0}), EITHER));
    if (definition.fields.count && b->style == STYLE_ERLANG && !only->directed)
        claim_name(b, only);
    return definition;
}

/* Defines the types that have been named since the last time, and those that they name. */
static void define_pending(Builder *b) {
    settle_variables(b, true);
    EACH (pending, b->interface.types) {
        Definition definition = pending.head ? pending : define(b, pending.decl);
        b->interface.types.items[pending_index] = definition;
    }
}

/* An upgrade's old state holds the records of the version before, whose names the new ones have. */
static Type *type_of_old_records(const Program *program) {
    bool is_upgrade = program->server && program->server->decl->name == name_of("%upgrade");
    return is_upgrade && program->style != STYLE_COQ ? program->server->args.items[0] : NULL;
}

Interface interface_of(Program *program) {
    Builder b = {.style = program->style};
    Type *old = type_of_old_records(program);
    EACH (export, program->exports) {
        PUSH(b.interface.specs, export.type ? function_form(&b, export.type, GIVEN) : NULL);
        settle_variables(&b, true);
    }
    if (program->server) /* its callbacks take any term, so their specs do not show these */
        EACH (type, program->server->args)
            if (type_index || !old)
                form_of(&b, type, EITHER);
    EACH (type, program->header_types)
        form_of(&b, type, EITHER);
    define_pending(&b);
    b.in_old_state = true;
    if (old)
        form_of(&b, old, EITHER);
    define_pending(&b);
    return b.interface;
}
