#include "support/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* AddressSanitizer sees only whole chunks, unless it is told which bytes are in use. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { GAP = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif

enum { FIRST_CHUNK = 1 << 20, LATER_CHUNK = 16 << 20, HUGE_PAGE = 2 << 20 };

typedef struct Chunk {
    struct Chunk *previous;
    size_t used, size;
    char bytes[];
} Chunk;

static Chunk *current;

static __attribute__((noinline)) void add_chunk(size_t needed) {
    size_t usual = current ? LATER_CHUNK : FIRST_CHUNK, size = larger(needed, usual);
    Chunk *chunk = calloc(1, sizeof(Chunk) + size);
    if (!chunk) {
        fputs("miniml2core: error: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    /* Page faults would otherwise take half the time of a large translation. */
    size_t unaligned = -(uintptr_t)chunk % HUGE_PAGE;
    if (size > unaligned + HUGE_PAGE)
        madvise((char *)chunk + unaligned, size - unaligned, MADV_HUGEPAGE);
    *chunk = (Chunk){.previous = current, .size = size};
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
    current = chunk;
}

void *arena_alloc(size_t size) {
    size_t taken = (size + GAP + alignof(Chunk) - 1) & ~(alignof(Chunk) - 1);
    if (!current || current->size - current->used < taken)
        add_chunk(taken);
    void *memory = current->bytes + current->used;
    current->used += taken;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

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
