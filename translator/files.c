#include "translator/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_SIZE = 1 << 16, LARGEST_FILE = 1 << 30 };

static noreturn void fail(const char *action, const char *path, int error) {
    diag_error(NOWHERE, "cannot %s %s: %s", action, path, strerror(error));
}

const Source *file_read(const char *path) {
    bool piped = strcmp(path, "-") == 0;
    const char *name = piped ? "<stdin>" : path;
    FILE *file = piped ? stdin : fopen(path, "rb");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0)
        fail("read", name, errno);
    size_t expected = status.st_size <= LARGEST_FILE ? (size_t)status.st_size : 0;
    Text text = {arena_alloc(expected + 1), 0, expected + 1};
    char block[BLOCK_SIZE];
    for (size_t count; (count = fread(block, 1, sizeof block, file));) {
        if (status.st_size > LARGEST_FILE || text.length > LARGEST_FILE)
            diag_error(NOWHERE, "%s exceeds the limit of 1 GB for a dump", name);
        text_add_bytes(&text, block, count);
    }
    if (ferror(file))
        fail("read", name, errno);
    if (!piped)
        fclose(file);
    return source_new(name, (Bytes){text.data, text.length});
}

/* Returns 0 or an error number. */
static int write_and_close(int descriptor, Bytes contents) {
    for (size_t done = 0; done < contents.length;) {
        ssize_t count = write(descriptor, contents.data + done, contents.length - done);
        if (count < 0)
            return errno;
        done += (size_t)count;
    }
    return close(descriptor) == 0 ? 0 : errno;
}

static int replace(const char *path, mode_t mode, Bytes contents) {
    const char *slash = strrchr(path, '/');
    Text temporary = {0};
    text_format(&temporary, "%.*s.miniml2core.XXXXXX", slash ? (int)(slash + 1 - path) : 0, path);
    int descriptor = mkstemp(temporary.data);
    if (descriptor < 0)
        return errno;
    int error = fchmod(descriptor, mode) == 0 ? write_and_close(descriptor, contents) : errno;
    if (!error && rename(temporary.data, path) != 0)
        error = errno;
    if (error)
        unlink(temporary.data);
    return error;
}

void file_write(const char *path, Bytes contents) {
    struct stat status;
    char target[PATH_MAX];
    int error;
    if (!path) {
        error = write_and_close(STDOUT_FILENO, contents);
    } else if (stat(path, &status) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        error = replace(path, 0666 & ~mask, contents);
    } else if (S_ISREG(status.st_mode)) { /* a link to it stays a link */
        error = realpath(path, target) ? replace(target, status.st_mode & 0777, contents) : errno;
    } else { /* a device or a pipe cannot be replaced */
        int descriptor = open(path, O_WRONLY);
        error = descriptor < 0 ? errno : write_and_close(descriptor, contents);
    }
    if (error)
        fail("write", path ? path : "to standard output", error);
}

const char *file_behind(int descriptor) {
    char target[PATH_MAX];
    struct stat status;
    bool regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    return regular && realpath(name_format("/dev/fd/%d", descriptor), target) ? name_of(target)
                                                                              : NULL;
}
