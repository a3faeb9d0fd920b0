#include "translator/stack.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

/* No pass goes deeper than a few frames for each node of the input, and each node takes one of the
 * characters below. The stack is only reserved: pages cost memory once they are touched. */
enum { BASE_SIZE = 128 << 20, SIZE_PER_NODE = 4096, GUARD_SIZE = 1 << 20 };
static const char NODE_MARKS[] = "({[:,-";

static size_t count_nodes(Sources sources) {
    size_t count = 0;
    EACH (source, sources)
        for (const char *c = source->text; c < source->text + source->length;
             c += strcspn(c, NODE_MARKS) + 1)
            count++;
    return count;
}

void run_on_deep_stack(Sources sources, void *(*work)(void *), void *context) {
    size_t size = BASE_SIZE + count_nodes(sources) * SIZE_PER_NODE;
    void *stack = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED || mprotect(stack, GUARD_SIZE, PROT_NONE) != 0)
        diag_error(NOWHERE, "cannot reserve %zu MB of address space for the stack: %s", size >> 20,
                   strerror(errno));
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, size);
    int error = pthread_create(&thread, &attributes, work, context);
    if (error)
        diag_error(NOWHERE, "cannot start a thread: %s", strerror(error));
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    munmap(stack, size);
}
