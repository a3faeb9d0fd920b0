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
