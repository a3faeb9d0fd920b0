#include "translator/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_SIZE = 1 << 16, LARGEST_FILE = 1 << 30 };

static noreturn void fail(const char *action, const char *path, int error) {
    const char *advice = error == EISDIR                      ? "; name a file"
                         : error == ENOSPC || error == EDQUOT ? "; make room, or write elsewhere"
                                                              : "";
    diag_error(NOWHERE, "cannot %s %s: %s%s", action, path, strerror(error), advice);
}

const Source *file_read(const char *path) {
    bool piped = strcmp(path, "-") == 0;
    const char *name = piped ? "<stdin>" : path;
    int descriptor = piped ? STDIN_FILENO : open(path, O_RDONLY);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        fail("read", name, errno);
    size_t expected = S_ISREG(status.st_mode) ? (size_t)status.st_size : BLOCK_SIZE;
    Text text = {0};
    for (ssize_t count = 1; count; text.length += (size_t)count, expected = 0) {
        if (text.length + expected > LARGEST_FILE)
            diag_error(NOWHERE, "%s exceeds the limit of 1 GB for a dump", name);
        text_reserve(&text, expected + 1);
        count = read(descriptor, text.data + text.length, text.capacity - text.length - 1);
        if (count < 0)
            fail("read", name, errno);
    }
    if (!piped)
        close(descriptor);
    return source_new(name, (Bytes){text.data, text.length});
}

/* Returns false and sets errno on failure. */
static bool write_and_close(int descriptor, Text contents) {
    for (size_t done = 0; descriptor >= 0 && done < contents.length;) {
        ssize_t count = write(descriptor, contents.data + done, contents.length - done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return descriptor >= 0 && close(descriptor) == 0;
}

/* Writes what cannot be replaced: standard output, a device or a pipe. False for anything else. */
static bool write_in_place(File file) {
    struct stat status;
    bool standard = !file.path || strcmp(file.path, "/dev/stdout") == 0;
    if (!standard && (stat(file.path, &status) != 0 || S_ISREG(status.st_mode)))
        return false;
    if (!write_and_close(standard ? dup(STDOUT_FILENO) : open(file.path, O_WRONLY), file.contents))
        fail("write", standard ? "to standard output" : file.path, errno);
    return true;
}

/* A link to the file stays a link. */
static const char *resolved(const char *path) {
    char target[PATH_MAX];
    return realpath(path, target) ? name_of(target) : path;
}

static mode_t mode_for(const char *path) {
    struct stat status;
    mode_t mask = umask(0);
    umask(mask);
    return stat(path, &status) == 0 ? status.st_mode & 0777 : 0666 & ~mask;
}

/* Writes the contents to a new file in the same folder, and adds its path to `drafts`. */
static bool write_draft(File file, Names *drafts) {
    const char *target = resolved(file.path), *slash = strrchr(target, '/');
    Text draft = {0};
    text_format(&draft, "%.*s.miniml2core.XXXXXX", slash ? (int)(slash + 1 - target) : 0, target);
    int descriptor = mkstemp(draft.data);
    if (descriptor < 0)
        return false;
    PUSH(*drafts, name_of(draft.data));
    (void)fchmod(descriptor, mode_for(target)); /* some file systems have no modes */
    return write_and_close(descriptor, file.contents);
}

static noreturn void abandon(Names drafts, const char *path) {
    int error = errno;
    EACH (draft, drafts)
        unlink(draft);
    fail("write", path, error);
}

void files_write(Files files) {
    Files replaced = {0};
    EACH (file, files)
        if (!write_in_place(file))
            PUSH(replaced, file);
    sigset_t all, before; /* an interrupt waits until no draft is left */
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    Names drafts = {0};
    EACH (file, replaced)
        if (!write_draft(file, &drafts))
            abandon(drafts, file.path);
    EACH (draft, drafts)
        if (rename(draft, resolved(replaced.items[draft_index].path)) != 0)
            abandon(drafts, replaced.items[draft_index].path);
    sigprocmask(SIG_SETMASK, &before, NULL);
}

const char *file_behind(int descriptor) {
    const char *link = name_format("/dev/fd/%d", descriptor), *target = resolved(link);
    return target != link && file_is_same(link, target) ? target : NULL;
}

bool file_is_same(const char *a, const char *b) {
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}
