#include "support/table.h"

typedef struct TableEntry {
    const void *key;
    void *value;
} Entry;

static Entry *find(const Table *table, const void *key) {
    for (size_t i = (uintptr_t)key * 0x9e3779b97f4a7c15 >> 32;; i++) {
        Entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->key || entry->key == key)
            return entry;
    }
}

void *table_get(const Table *table, const void *key) {
    return table->count ? find(table, key)->value : NULL;
}

void table_put(Table *table, const void *key, void *value) {
    if (2 * table->count >= table->capacity) {
        Table old = *table;
        table->capacity = old.capacity ? 2 * old.capacity : 16;
        table->entries = NEW_ARRAY(Entry, table->capacity);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key)
                *find(table, old.entries[i].key) = old.entries[i];
    }
    Entry *entry = find(table, key);
    table->count += !entry->key;
    *entry = (Entry){key, value};
}

void *table_at(Table *table, const void *key, size_t size) {
    void *value = table_get(table, key);
    if (!value)
        table_put(table, key, value = arena_alloc(size));
    return value;
}

size_t table_count(Table *table, const void *key) {
    return ++*(size_t *)table_at(table, key, sizeof(size_t));
}

size_t table_counted(const Table *table, const void *key) {
    size_t *count = table_get(table, key);
    return count ? *count : 0;
}
