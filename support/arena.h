/* Memory for one translation. Nothing is freed until arena_release, so the IR needs no owners. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Zeroed memory. Running out of it ends the run. */
void *arena_alloc(size_t size) __attribute__((returns_nonnull));
static inline void *arena_copy(const void *data, size_t size) {
    return memcpy(arena_alloc(size), data, size);
}
void arena_release(void);

#define NEW(Type, ...) ((Type *)arena_copy(&(Type){__VA_ARGS__}, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)arena_alloc((count) * sizeof(Type)))
#define LENGTH(array) (sizeof(array) / sizeof *(array))

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t larger(size_t a, size_t b) { return a > b ? a : b; }

/* A growable array in the arena; {0} is empty. A copy of the struct shares its items. */
#define VECTOR(Item)                                                                               \
    struct {                                                                                       \
        __typeof__(Item) *items;                                                                   \
        uint32_t count, capacity;                                                                  \
    }

void *arena_grow(void *items, size_t count, uint32_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

#define PUSH(vector, ...)                                                                          \
    do {                                                                                           \
        __typeof__(*(vector).items) pushed_ = __VA_ARGS__;                                         \
        if ((vector).count >= (vector).capacity)                                                   \
            (vector).items =                                                                       \
                arena_grow((vector).items, (vector).count, &(vector).capacity, sizeof pushed_);    \
        (vector).items[(vector).count++] = pushed_;                                                \
    } while (0)

#define LAST(vector) ((vector).items[(vector).count - 1])

/* A view of the items from `from` up to `to`. Pushing to a view copies it first. */
#define SLICE(vector, from, to)                                                                    \
    ((__typeof__(vector)){(from) ? (vector).items + (from) : (vector).items, (to) - (from), 0})

/* EACH(x, xs) declares x, and its position x_index. Items pushed meanwhile are visited too. */
#define EACH(item, vector)                                                                         \
    for (size_t item##_index = 0, item##_on = 1; item##_on && item##_index < (vector).count;       \
         item##_on = !item##_on, item##_index++)                                                   \
        for (__typeof__(*(vector).items) item = (vector).items[item##_index]; item##_on;           \
             item##_on = !item##_on)

#define EACH_REVERSED(item, vector)                                                                \
    for (size_t item##_index = (vector).count, item##_on = 1; item##_on && item##_index-- > 0;     \
         item##_on = !item##_on)                                                                   \
        for (__typeof__(*(vector).items) item = (vector).items[item##_index]; item##_on;           \
             item##_on = !item##_on)
