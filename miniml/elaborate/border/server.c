/* Turns an export of type GenServer.server into the callbacks of a gen_server:
 *
 *     handle_call(Request, _, State) ->
 *         if Request is a Call:
 *             {Reply, Next} = its handle_call(Request, State), {reply, Reply, Next}
 *         else:
 *             {reply, {error, {bad_request, Request}}, State}
 *
 * The state stays in the form that the header describes, so it outlives a reload of the module.
 *
 * A Machine.machine or Machine.upgrade gets the same callbacks and the same tests. A message that
 * passes goes to prelude/machine.sexp, which all machines share; this file supplies the parts that
 * depend on the machine. */
#include "miniml/elaborate/border/crossing.h"

/* The types' parameters and the records' fields, as in the prelude. Only an upgrade has OLD, and a
 * server ends at CAST. */
enum { OLD = -1, ARGUMENT, STATE, CALL, REPLY, CAST, MESSAGE, NAME, RESULT };
enum { INIT, HANDLE_CALL, HANDLE_CAST };
enum { VERSION_NUMBER, MIGRATE, UPGRADED };

typedef struct {
    Crossing *crossing;
    Def *def;
    Type **types;
    bool is_machine, is_upgrade;
    Defs callbacks;
} Server;

static Expr *tagged(const char *tag, Exprs fields) {
    return expr_tuple(exprs_join(EXPRS(expr_atom(tag)), fields));
}

static Expr *match_only(Constructor *constructor, Expr *subject, Vars fields, Expr *body) {
    return MATCH(subject, branch_new(constructor_original(constructor), fields, body));
}

static Expr *call_machine(Server *s, const char *name, Exprs args) {
    return call_helper(s->crossing->program, name_format("machine.%s", name), args);
}

static Expr *apply_field(Server *s, size_t field, Exprs args) {
    Constructor *record = s->crossing->program->server->decl->constructors.items[0];
    Vars fields = vars_new("handler", record->arity);
    return match_only(record, expr_global(s->def), fields,
                      expr_apply(expr_var(fields.items[field]), args));
}

static Expr *accepted(Server *s, int type, Var *value) {
    return convert_value(s->crossing, type_closed(s->types[type]), INWARD, expr_var(value));
}

static Expr *given(Server *s, int type, Var *value) {
    return convert_value(s->crossing, type_closed(s->types[type]), OUTWARD, expr_var(value));
}

/* What the server made itself may be of a type that cannot be tested in full. */
static Expr *fits(Server *s, int type, Var *value) {
    Type *closed = type_closed(s->types[type]);
    if (type != OLD && type != STATE && type != NAME && type != RESULT)
        require_testable(s->crossing, s->def, closed);
    return full_test(s->crossing, closed, value);
}

static Expr *if_fits(Server *s, int type, Var *value, Expr *yes, Expr *no) {
    return expr_if(fits(s, type, value), yes, no);
}

static Expr *log_and_ignore(Server *s, const char *what, Var *message, Var *state) {
    Expr *format = expr_string(name_format("~p ignores the %s ~tP", what));
    enum { DEPTH_SHOWN = 30 };
    Expr *details = expr_list(EXPRS(expr_atom(s->crossing->program->module), expr_var(message),
                                    expr_number(DEPTH_SHOWN)));
    return expr_let(var_new(name_of("_")),
                    call_for_effect("logger", "warning", EXPRS(format, details)),
                    tagged("noreply", EXPRS(expr_var(state))));
}

/* Adds {tag, Field} or {tag, term(), Field} to the terms of an anonymous type, or of a new one. */
static Type *or_tagged(Type *type, const char *tag, size_t arity, Type *last_field) {
    if (!type)
        type = NEW(Type, .kind = TYPE_NAMED, .decl = NEW(TypeDecl, .kind = DECL_DATA));
    Constructor *constructor = constructor_raw(SHAPE_TAGGED, name_of(tag), arity);
    for (size_t i = 1; i <= arity; i++)
        PUSH(constructor->fields, i == arity ? last_field : type_new(TYPE_UNKNOWN));
    PUSH(type->decl->constructors, constructor);
    return type;
}

/* For its spec: the types of the last parameter and of the result, where NULL is any term. */
typedef struct {
    Type *last, *result;
} Spec;

static Spec giving_state(Server *s, const char *tag, size_t arity) {
    return (Spec){NULL, or_tagged(NULL, tag, arity, s->types[STATE])};
}

static Spec handling(Server *s) {
    Spec spec = giving_state(s, "noreply", 1);
    if (s->is_machine)
        or_tagged(spec.result, "stop", 2, s->types[STATE]);
    return spec;
}

static void define(Server *s, const char *name, Vars params, Spec spec, Expr *body) {
    Def *entry = program_define_entry(s->crossing->program, name_of(name), params, body);
    entry->at = s->def->at;
    entry->type = spec.result ? spec.result : type_new(TYPE_UNKNOWN);
    for (size_t i = 0; i < params.count; i++)
        entry->type = type_arrow(spec.last && !i ? spec.last : type_new(TYPE_UNKNOWN), entry->type);
    PUSH(s->callbacks, entry);
}

static Vars named(const char *first, const char *second, const char *third) {
    Vars params = vars_new(first, 1);
    if (second)
        PUSH(params, var_new(name_of(second)));
    if (third)
        PUSH(params, var_new(name_of(third)));
    return params;
}

static bool takes_no_argument(Server *s) {
    return type_expand(s->types[ARGUMENT])->decl == program_builtin(s->crossing->program, "%unit");
}

static void define_init(Server *s) {
    Vars params = named("argument", NULL, NULL);
    Var *argument = params.items[0];
    /* Supervisors pass [] for no argument. */
    Exprs args = EXPRS(takes_no_argument(s) ? expr_atom("ok") : accepted(s, ARGUMENT, argument));
    Expr *body = s->is_machine ? call_machine(s, "init", args)
                               : tagged("ok", EXPRS(apply_field(s, INIT, args)));
    if (!takes_no_argument(s))
        body = if_fits(s, ARGUMENT, argument, body,
                       tagged("stop", EXPRS(tagged("bad_argument", EXPRS(expr_var(argument))))));
    Spec spec = giving_state(s, "ok", 1);
    or_tagged(spec.result, "stop", 1, type_new(TYPE_UNKNOWN));
    define(s, "init", params, spec, body);
}

static Expr *answer(Server *s, Expr *request, Expr *from, Expr *state) {
    if (s->is_machine)
        return call_machine(s, "call", EXPRS(from, request, state));
    Vars outcome = named("reply", "next", NULL);
    return match_only(
        program_builtin(s->crossing->program, "%prod")->constructors.items[0],
        apply_field(s, HANDLE_CALL, EXPRS(request, state)), outcome,
        tagged("reply", EXPRS(given(s, REPLY, outcome.items[0]), expr_var(LAST(outcome)))));
}

static void define_handle_call(Server *s) {
    Vars params = named("request", "from", "state");
    Var *request = params.items[0];
    Expr *from = expr_var(params.items[1]), *state = expr_var(LAST(params));
    Expr *refusal = tagged("error", EXPRS(tagged("bad_request", EXPRS(expr_var(request)))));
    Type *result =
        or_tagged(s->is_machine ? handling(s).result : NULL, "reply", 2, s->types[STATE]);
    define(s, "handle_call", params, (Spec){NULL, result},
           if_fits(s, CALL, request, answer(s, accepted(s, CALL, request), from, state),
                   tagged("reply", EXPRS(refusal, state))));
}

static void define_other_handlers(Server *s) {
    Vars params = named("request", "state", NULL);
    Var *request = params.items[0], *state = LAST(params);
    Exprs args = EXPRS(accepted(s, CAST, request), expr_var(state));
    Expr *step = s->is_machine ? call_machine(s, "cast", args)
                               : tagged("noreply", EXPRS(apply_field(s, HANDLE_CAST, args)));
    define(s, "handle_cast", params, handling(s),
           if_fits(s, CAST, request, step, log_and_ignore(s, "bad cast", request, state)));
    params = named("message", "state", NULL);
    define(s, "handle_info", params, handling(s),
           s->is_machine ? call_machine(s, "info", exprs_of_vars(params))
                         : log_and_ignore(s, "stray message", params.items[0], LAST(params)));
    params = named("version", "state", "extra");
    state = params.items[1];
    Spec spec = giving_state(s, "ok", 1);
    or_tagged(spec.result, "error", 1, type_new(TYPE_UNKNOWN));
    define(s, "code_change", params, spec,
           s->is_machine
               ? call_machine(s, "code_change", EXPRS(expr_var(state)))
               : if_fits(s, STATE, state, tagged("ok", EXPRS(expr_var(state))),
                         tagged("error", EXPRS(tagged("bad_state", EXPRS(expr_var(state)))))));
    if (s->is_machine)
        define(s, "terminate", named("reason", "state", NULL), (Spec){0},
               call_machine(s, "terminate", EXPRS(expr_erased())));
}

/* Gives a body to one of the functions that prelude/machine.sexp leaves open. */
static void fill(Server *s, const char *name, Vars params, Expr *body) {
    Def *part = program_define(s->crossing->program, name_of(name), expr_lambda(params, body));
    part->at = s->def->at;
    Def *open = call_machine(s, name, (Exprs){0})->global;
    *def_code(open) = expr_apply(expr_global(part), exprs_of_vars(open->body->lambda.params));
}

static void fill_by_type(Server *s, const char *name, Expr *(*make)(Server *, int, Var *),
                         int type) {
    Vars params = named("value", NULL, NULL);
    fill(s, name, params,
         type != OLD || s->is_upgrade ? make(s, type, params.items[0]) : expr_boolean(false));
}

static Expr *migrated(Server *s, int type, Var *old) {
    (void)type;
    return apply_field(s, MIGRATE, EXPRS(expr_var(old)));
}

static void complete_machine(Server *s) {
    const Program *program = s->crossing->program;
    Expr *module = expr_atom(program->module), *style = expr_atom(style_name(program->style));
    fill(s, "module", vars_new("_", 1), module);
    fill(s, "owner", vars_new("_", 1),
         program->style == STYLE_COQ ? module : expr_tuple(EXPRS(module, style)));
    fill(s, "record", vars_new("_", 1),
         s->is_upgrade ? apply_field(s, UPGRADED, (Exprs){0}) : expr_global(s->def));
    fill(s, "version", vars_new("_", 1),
         s->is_upgrade ? apply_field(s, VERSION_NUMBER, (Exprs){0}) : expr_number(0));
    fill_by_type(s, "migrate", migrated, OLD);
    fill_by_type(s, "is_old", fits, OLD);
    fill_by_type(s, "is_state", fits, STATE);
    fill_by_type(s, "is_name", fits, NAME);
    fill_by_type(s, "is_result", fits, RESULT);
    fill_by_type(s, "give_reply", given, REPLY);
    fill_by_type(s, "give_message", given, MESSAGE);
    Vars params = named("message", "state", NULL);
    Var *message = params.items[0], *state = LAST(params);
    fill(s, "plain_message", params,
         if_fits(s, MESSAGE, message,
                 call_machine(s, "receive", EXPRS(accepted(s, MESSAGE, message), expr_var(state))),
                 log_and_ignore(s, "stray message", message, state)));
}

static void define_starters(Server *s) {
    Expr *module = expr_atom(s->crossing->program->module), *none = expr_list((Exprs){0});
    Expr *local = tagged("local", EXPRS(module));
    Spec spec = {takes_no_argument(s) ? NULL : s->types[ARGUMENT], NULL};
    if (!spec.last)
        define(s, "start_link", (Vars){0}, spec,
               call_for_effect("gen_server", "start_link", EXPRS(local, module, none, none)));
    Vars params = named("argument", NULL, NULL);
    define(s, "start_link", params, spec,
           call_for_effect("gen_server", "start_link",
                           EXPRS(local, module, expr_var(LAST(params)), none)));
    params = named("name", "argument", NULL);
    define(s, "start_link", params, spec,
           call_for_effect("gen_server", "start_link",
                           EXPRS(expr_var(params.items[0]), module, expr_var(LAST(params)), none)));
    params = named("argument", NULL, NULL);
    Expr *start =
        expr_tuple(EXPRS(module, expr_atom("start_link"), expr_list(exprs_of_vars(params))));
    define(s, "child_spec", params, spec,
           call_for_effect("maps", "from_list",
                           EXPRS(expr_list(EXPRS(tagged("id", EXPRS(module)),
                                                 tagged("start", EXPRS(start)))))));
}

/* Takes the server out of the exports. */
static Def *find_server(Program *program) {
    Def *found = NULL;
    size_t kept = 0;
    EACH (export, program->exports) {
        Type *type = program->typed && export.def->type ? type_expand(export.def->type) : NULL;
        if (!type || !type->decl || !type->decl->builtin ||
            !is_one_of(" %server %machine %upgrade ", type->decl->name)) {
            program->exports.items[kept++] = export;
            continue;
        }
        if (found)
            diag_error(export.def->at, "a module can be only one server; export %s or %s",
                       diag_quote(found->name), diag_quote(export.def->name));
        found = export.def;
        program->server = type;
        if (found->doc) /* it has no function of its own */
            program->doc =
                program->doc ? name_format("%s\n\n%s", program->doc, found->doc) : found->doc;
    }
    program->exports.count = kept;
    return found;
}

bool is_optional_callback(Name name, size_t arity) {
    return is_one_of(" terminate/2 handle_continue/2 format_status/1 format_status/2 ",
                     name_format("%s/%zu", name, arity));
}

/* gen_server takes these messages for itself, before any callback sees them. */
static void refuse_reserved_messages(Type *type) {
    type = type_expand(type);
    TypeDecl *messages = type->decl;
    if (type_bare_content(type) && type_key(type))
        refuse_reserved_messages(type_bare_content(type));
    for (size_t i = 0; messages && i < messages->constructors.count; i++) {
        const Constructor *own = constructor_original(messages->constructors.items[i]);
        if (own->shape.kind == SHAPE_TAGGED &&
            is_one_of(" system/2 $gen_call/2 $gen_cast/1 ",
                      name_format("%s/%zu", own->shape.tag, own->arity)))
            diag_error(own->at,
                       "a message with the tag %s would never reach the machine, since gen_server "
                       "takes it; rename the constructor %s",
                       diag_quote(own->shape.tag), diag_quote(own->name));
    }
}

Defs build_server(Crossing *crossing) {
    Program *program = crossing->program;
    Server s = {.crossing = crossing, .def = find_server(program)};
    if (!s.def)
        return s.callbacks;
    s.is_machine = program->server->decl != program_builtin(program, "%server");
    s.is_upgrade = program->server->decl == program_builtin(program, "%upgrade");
    s.types = program->server->args.items + s.is_upgrade;
    if (s.is_machine) {
        refuse_reserved_messages(s.types[MESSAGE]);
        complete_machine(&s);
    }
    define_starters(&s);
    define_init(&s);
    define_handle_call(&s);
    define_other_handlers(&s);
    return s.callbacks;
}
