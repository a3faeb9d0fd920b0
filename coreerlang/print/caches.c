/* Chooses the persistent_term keys of constants. A key is a small integer made from a hash of the
 * module's text, so each version of a module has its own values, and reloading makes no new atoms.
 *
 * Closures last only as long as their code, and one text may be compiled twice, as it is for cover.
 * So a constant that may hold one has a fun for its key, which is slower but tells the two apart.
 */
#include "coreerlang/print/caches.h"

#include <inttypes.h>
#include <string.h>

#include "miniml/ir/walk.h"

/* Whatever else is printed has this character escaped. */
#define KEY_MARK "\x7f"
#define ROOM_FOR_KEY KEY_MARK "6#000000000000000"

const Primitive constant_key = {.id = PRIM_FOREIGN, .name = "key"};

static const Primitive cache = {RUNTIME_HELPER("$cache", 4)};

static bool is_cached(const Def *def) {
    const Expr *body = def->body;
    return !def_arity(def) && !def->is_entry && !def->effectful && !body->literal_size &&
           body->kind != EXPR_GLOBAL && body->kind != EXPR_LAMBDA && body->kind != EXPR_FAIL;
}

/* What the values that some code makes can hold. */
typedef struct {
    bool closures;
    bool outside;  /* a stored constant, or a term from Erlang */
    size_t widest; /* of the literals, in nodes */
} Contents;

typedef struct {
    SIDE_TABLE(Def, Contents) of;
    Contents found;
} Survey;

static void survey(Expr *e, void *context) {
    Survey *s = context;
    if (e->kind == EXPR_LET && e->let.var->is_join) {
        survey(e->let.value->lambda.body, s);
        survey(e->let.body, s);
        return;
    }
    Contents own = {.closures = e->kind == EXPR_LAMBDA};
    if (e->kind == EXPR_GLOBAL) {
        own = *SIDE_AT(s->of, e->global);
        own.outside |= is_cached(e->global);
    } else if (e->kind == EXPR_PRIMITIVE) {
        own.outside = e->primitive->flags & PRIM_DIRECTED;
    } else if (e->literal_size > 1 || e->kind == EXPR_BYTES) {
        own.widest = e->literal_size + (e->kind == EXPR_BYTES ? 8 : 0);
    }
    s->found = (Contents){s->found.closures || own.closures, s->found.outside || own.outside,
                          larger(s->found.widest, own.widest)};
    expr_visit_children(e, survey, s);
}

static Expr *looked_up(Expr *code, Name name, Contents contents) {
    Block block = {0}, miss = {0};
    const Primitive *get = primitive_foreign(name_of("persistent_term"), name_of("get"), 2, 0);
    Expr *number = expr_primitive(&constant_key, (Exprs){0});
    Expr *key = block_bind(&block, var_new(name_of("key")),
                           contents.closures ? expr_lambda(vars_new("_", 1), number) : number);
    Expr *about = expr_tuple(
        EXPRS(expr_atom(name), expr_number(contents.outside ? -1 : (long)contents.widest)));
    Expr *stored =
        block_bind(&block, var_temporary(), expr_primitive(get, EXPRS(key, expr_atom("none"))));
    Expr *compute = block_bind(&miss, var_temporary(), expr_lambda(vars_new("_", 1), code));
    Expr *first_use = block_finish(
        &miss, expr_primitive(&cache, EXPRS(key, about, compute, expr_boolean(false))));
    Vars cell = vars_new("value", 2);
    return block_finish(&block, MATCH(stored,
                                      branch_new(constructor_raw(SHAPE_CONS, NULL, 2), cell,
                                                 expr_var(cell.items[0])),
                                      branch_default(first_use)));
}

void cache_constants(Program *program, const Table *names) {
    Survey s = {0};
    Components components = program_components(program);
    EACH (component, components) {
        s.found = (Contents){0};
        EACH (def, component)
            survey(*def_code(def), &s);
        EACH (def, component)
            *SIDE_AT(s.of, def) = s.found;
    }
    EACH (def, program->defs)
        if (is_cached(def))
            def->body = looked_up(
                def->body, name_format("%s:%s", program->module, (Name)table_get(names, def)),
                *SIDE_AT(s.of, def));
}

void print_key(Text *out) { text_add(out, ROOM_FOR_KEY); }

void settle_keys(Text *module) {
    uint64_t key = hash_bytes(module->data, module->length) >> 6;
    for (char *room = module->data; (room = strstr(room, KEY_MARK)); key++)
        memcpy(room, name_format("16#%015" PRIx64, key), strlen(ROOM_FOR_KEY));
}
