/* Chooses the persistent_term keys of constants. A key is a small integer made from a hash of the
 * module's text, so each version of a module has its own values, and reloading makes no new atoms.
 */
#include "coreerlang/print/caches.h"

#include <inttypes.h>
#include <string.h>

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

static Expr *looked_up(Expr *code, Name name) {
    Block block = {0}, miss = {0};
    const Primitive *get = primitive_foreign(name_of("persistent_term"), name_of("get"), 2, 0);
    Expr *key =
        block_bind(&block, var_new(name_of("key")), expr_primitive(&constant_key, (Exprs){0}));
    Expr *stored =
        block_bind(&block, var_temporary(), expr_primitive(get, EXPRS(key, expr_atom("none"))));
    Expr *compute = block_bind(&miss, var_temporary(), expr_lambda(vars_new("_", 1), code));
    Expr *first_use = block_finish(
        &miss, expr_primitive(&cache, EXPRS(key, expr_atom(name), compute, expr_boolean(false))));
    Vars cell = vars_new("value", 2);
    return block_finish(&block, MATCH(stored,
                                      branch_new(constructor_raw(SHAPE_CONS, NULL, 2), cell,
                                                 expr_var(cell.items[0])),
                                      branch_default(first_use)));
}

void cache_constants(Program *program, const Table *names) {
    EACH (def, program->defs)
        if (is_cached(def))
            def->body = looked_up(
                def->body, name_format("%s:%s", program->module, (Name)table_get(names, def)));
}

void print_key(Text *out) { text_add(out, ROOM_FOR_KEY); }

void settle_keys(Text *module) {
    uint64_t key = hash_bytes(module->data, module->length) >> 6;
    for (char *room = module->data; (room = strstr(room, KEY_MARK)); key++)
        memcpy(room, name_format("16#%015" PRIx64, key), strlen(ROOM_FOR_KEY));
}
