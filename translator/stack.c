#include "translator/stack.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/diag.h"

/* The stack is only reserved: its pages cost memory once they are touched. */
enum { LARGEST_STACK_MB = 4096, GUARD_SIZE = 1 << 20, HANDLER_STACK_SIZE = 1 << 16 };

static struct {
    void (*work)(void *);
    void *context;
    char *guard;
    struct sigaction other_faults;
} deep;

/* A fault outside the guard strikes again on return, and is then handled as it would have been. */
static void on_fault(int signal, siginfo_t *fault, void *unused) {
    static const char message[] =
        "miniml2core: error: a definition is too large for the memory that this process may use; "
        "split it, or raise `ulimit -v`\n";
    (void)unused;
    if ((uintptr_t)fault->si_addr - (uintptr_t)deep.guard < GUARD_SIZE) {
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
        _exit(EXIT_FAILURE);
    }
    sigaction(signal, &deep.other_faults, NULL);
}

static void *start(void *unused) {
    static char handler_stack[HANDLER_STACK_SIZE];
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    stack_t previous;
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, &previous);
    sigaction(SIGSEGV, &action, &deep.other_faults);
    deep.work(deep.context);
    sigaltstack(&previous, NULL);
    return unused;
}

/* Leaves most of a limited address space to the arena. */
static size_t stack_size(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_AS, &limit);
    size_t share = (limit.rlim_cur < SIZE_MAX ? limit.rlim_cur : SIZE_MAX) / 4 >> 20;
    return smaller(share, LARGEST_STACK_MB) << 20;
}

void run_on_deep_stack(void (*work)(void *), void *context) {
    size_t size = GUARD_SIZE + stack_size();
    deep.work = work;
    deep.context = context;
    deep.guard = mmap(NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (deep.guard == MAP_FAILED || mprotect(deep.guard, GUARD_SIZE, PROT_NONE) != 0)
        diag_error(NOWHERE,
                   "cannot reserve %zu MB for the stack: %s; a `ulimit -v` makes it smaller",
                   size >> 20, strerror(errno));
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, deep.guard + GUARD_SIZE, size - GUARD_SIZE);
    int error = pthread_create(&thread, &attributes, start, NULL);
    if (error)
        diag_error(NOWHERE, "cannot start a thread: %s", strerror(error));
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    munmap(deep.guard, size);
}
