#include "translator/support/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 1 << 20 };

typedef struct Chunk {
    struct Chunk *previous;
    size_t used, size;
    char bytes[];
} Chunk;

static Chunk *current;

void *arena_alloc(size_t size) {
    size = (size + alignof(Chunk) - 1) & ~(alignof(Chunk) - 1);
    if (!current || current->size - current->used < size) {
        size_t room = size > CHUNK_SIZE ? size : CHUNK_SIZE;
        Chunk *chunk = calloc(1, sizeof(Chunk) + room);
        if (!chunk) {
            fputs("miniml2core: error: out of memory\n", stderr);
            exit(EXIT_FAILURE);
        }
        *chunk = (Chunk){.previous = current, .size = room};
        current = chunk;
    }
    current->used += size;
    return current->bytes + current->used - size;
}

void *arena_copy(const void *data, size_t size) { return memcpy(arena_alloc(size), data, size); }

void *arena_grow(void *items, size_t count, uint32_t *capacity, size_t item_size) {
    *capacity = count ? (uint32_t)(2 * count) : 2;
    void *grown = arena_alloc(*capacity * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}

void arena_release(void) {
    while (current) {
        Chunk *previous = current->previous;
        free(current);
        current = previous;
    }
}
