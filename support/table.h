/* A hash table from pointers (usually interned names) to pointers; {0} is empty.
 * It cannot be iterated, so addresses never decide the order of the output. */
#pragma once

#include "support/arena.h"

typedef struct {
    struct TableEntry *entries;
    size_t count, capacity;
} Table;

/* NULL if the key is absent. */
void *table_get(const Table *table, const void *key);
void table_put(Table *table, const void *key, void *value);
/* Counts how often it is called with this key: 1, 2, 3... */
size_t table_count(Table *table, const void *key);
/* How often that has been so far. */
size_t table_counted(const Table *table, const void *key);

/* A side table: what a pass knows about each Key, kept apart from the IR; {0} is empty.
 *
 *     SIDE_TABLE(Var, size_t) depths = {0};
 *     *SIDE_AT(depths, var) = 3; */
#define SIDE_TABLE(Key, Value)                                                                     \
    union {                                                                                        \
        Table table;                                                                               \
        const Key *key_type;                                                                       \
        __typeof__(Value) *value_type;                                                             \
    }

#define SIDE_KEY(side, key) (1 ? (key) : (side).key_type)
/* A pointer to the key's value; NULL if it has none. */
#define SIDE_FIND(side, key)                                                                       \
    ((__typeof__((side).value_type))table_get(&(side).table, SIDE_KEY(side, key)))
/* The same, but a key that has no value gets a zeroed one. */
#define SIDE_AT(side, key)                                                                         \
    ((__typeof__((side).value_type))table_at(&(side).table, SIDE_KEY(side, key),                   \
                                             sizeof(__typeof__(*(side).value_type))))
void *table_at(Table *table, const void *key, size_t size) __attribute__((returns_nonnull));
