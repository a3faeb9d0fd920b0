#include "coreerlang/lower/bundles.h"

#include "miniml/ir/primitive.h"

typedef struct Storage {
    Var *bundle; /* NULL if it is in a register */
    size_t position;
    bool is_dropped; /* its place in the bundle has been overwritten */
    /* The rest is for a variable that is a bundle itself. */
    Vars elements;
    Var *copy;                 /* the register that has its value, once it has been trimmed */
    uint32_t earliest, latest; /* all that it still holds has a use between these, inclusive */
} Storage;

typedef struct Change {
    Storage *storage, before;
} Change;

static Storage storage_of(const Bundles *b, const Var *var) {
    Storage *storage = SIDE_FIND(b->storage, var);
    return storage ? *storage : (Storage){0};
}

static Storage *change(Bundles *b, const Var *var) {
    Storage *storage = SIDE_AT(b->storage, var);
    PUSH(b->changes, (Change){storage, *storage});
    return storage;
}

void bundles_undo(Bundles *b, size_t count) {
    for (; b->changes.count > count; b->changes.count--)
        *LAST(b->changes).storage = LAST(b->changes).before;
}

void bundles_add(Bundles *b, Var *tuple, Vars elements) {
    change(b, tuple)->elements = elements;
    EACH (element, elements) {
        if (!element)
            continue;
        Storage *storage = change(b, element);
        storage->bundle = tuple;
        storage->position = element_index + 1;
        element->is_join = false;
    }
}

Expr *bundles_fetch(const Bundles *b, Block *block, Var *var) {
    Storage storage = storage_of(b, var);
    if (!storage.bundle)
        return expr_var(storage.copy ? storage.copy : var);
    Expr *tuple = bundles_fetch(b, block, storage.bundle);
    return block_bind(block, var_copy(var),
                      PRIMITIVE(PRIM_ELEMENT, expr_number((long)storage.position), tuple));
}

static bool is_held(const Bundles *b, const Var *element) {
    return element && !storage_of(b, element).is_dropped;
}

bool bundles_need(const Bundles *b, const Var *var, Span span) {
    Vars elements = storage_of(b, var).elements;
    EACH (element, elements)
        if (is_held(b, element) && bundles_need(b, element, span))
            return true;
    return last_use_within(b->occurrences, var, span);
}

typedef struct {
    size_t position;
    Expr *atom;
} Update;

static Expr *updated(Block *block, Expr *tuple, Update update) {
    Expr *position = expr_number((long)update.position);
    return block_bind(block, var_new(tuple->var->name),
                      PRIMITIVE(PRIM_SET_ELEMENT, position, tuple, update.atom));
}

/* The atom for the trimmed copy; NULL if there is nothing to drop. The copy has the same positions,
 * and is made from the bundle or from an empty one, whichever takes less code. */
static Expr *trimmed(Bundles *b, Block *block, Var *bundle, Span span) {
    Storage *storage = SIDE_FIND(b->storage, bundle);
    if (span.start < storage->earliest && storage->latest <= span.end)
        return NULL;
    VECTOR(Update) updates = {0};
    size_t kept = 0, dropped = 0;
    uint32_t earliest = UINT32_MAX, latest = 0;
    Table copies = {0};
    EACH (element, storage->elements) {
        if (!is_held(b, element))
            continue;
        if (!bundles_need(b, element, span)) {
            change(b, element)->is_dropped = true;
            PUSH(updates, (Update){element_index + 1, expr_number(0)});
            dropped++;
            continue;
        }
        bool is_bundle = storage_of(b, element).elements.count;
        Expr *copy = is_bundle ? trimmed(b, block, element, span) : NULL;
        if (copy) {
            PUSH(updates, (Update){element_index + 1, copy});
            table_put(&copies, element, copy);
        }
        uint32_t use = last_use_within(b->occurrences, element, span);
        earliest = (uint32_t)smaller(earliest, is_bundle ? storage_of(b, element).earliest : use);
        latest = (uint32_t)larger(latest, is_bundle ? storage_of(b, element).latest : use);
        kept++;
    }
    change(b, bundle)->earliest = earliest;
    storage->latest = latest;
    if (!updates.count)
        return NULL;
    if (dropped <= 2 * kept) {
        Expr *tuple = bundles_fetch(b, block, bundle);
        EACH (update, updates)
            tuple = updated(block, tuple, update);
        return tuple;
    }
    Exprs blank = EXPRS(expr_number(storage->elements.count), expr_number(0));
    Expr *tuple = block_bind(block, var_new(bundle->name), call_erlang("make_tuple", blank));
    EACH (element, storage->elements) {
        if (!is_held(b, element))
            continue;
        Expr *copy = table_get(&copies, element);
        tuple =
            updated(block, tuple,
                    (Update){element_index + 1, copy ? copy : bundles_fetch(b, block, element)});
    }
    return tuple;
}

void bundles_trim(Bundles *b, Block *block, Var *var, Span span) {
    if (!storage_of(b, var).elements.count || !bundles_need(b, var, span))
        return;
    Expr *copy = trimmed(b, block, var, span);
    if (copy)
        change(b, var)->copy = copy->var;
}
