/* What WASI lacks: threads, and the resolving of links. */
#include "base/system/files.h"
#include "base/system/threads.h"

#ifdef __wasi__

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

/* Appends one part of a path to `real`, in which "" is the root. */
static bool step_into(char *real, const char *part, size_t size) {
    size_t used = strlen(real);
    if (size == 2 && strncmp(part, "..", 2) == 0) {
        *(used > 0 ? strrchr(real, '/') : real) = '\0';
    } else if (size > 1 || (size == 1 && part[0] != '.')) {
        return snprintf(real + used, PATH_MAX - used, "/%.*s", (int)size, part) <
               PATH_MAX - (int)used;
    }
    return true;
}

/* `real` ends in a link. Takes that off, and makes `todo` its target followed by `rest`. */
static bool follow_link(char *real, const char *rest, char *todo) {
    char target[PATH_MAX];
    ssize_t size = readlink(real, target, sizeof target);
    if (size <= 0 || (size_t)size + strlen(rest) >= sizeof target) {
        return false;
    }
    memcpy(target + size, rest, strlen(rest) + 1);
    memcpy(todo, target, sizeof target);
    *(target[0] == '/' ? real : strrchr(real, '/')) = '\0';
    return true;
}

char *realpath(const char *path, char *real) {
    char todo[PATH_MAX];
    bool ok = getcwd(real, PATH_MAX) &&
              snprintf(todo, sizeof todo, "%s/%s", path[0] == '/' ? "" : real, path) < PATH_MAX;
    real[0] = '\0';
    struct stat info;
    const char *rest = todo;
    for (int links = 0; ok && *rest;) {
        rest += strspn(rest, "/");
        size_t size = strcspn(rest, "/");
        ok = step_into(real, rest, size);
        rest += size;
        /* The folders above those that the host has opened can't be looked at, which is no fault.
         */
        if (ok && lstat(real, &info) == 0 && S_ISLNK(info.st_mode)) {
            ok = ++links <= MOST_LINKS && follow_link(real, rest, todo);
            rest = todo;
        }
    }
    if (!ok) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    if (real[0] == '\0') {
        memcpy(real, "/", 2);
    }
    return stat(real, &info) == 0 ? real : NULL;
}

int32_t tp_core_count(void) {
    return 1;
}

bool tp_thread_start(tp_thread *thread, void (*run)(void *argument), void *argument) {
    *thread = (tp_thread){.run = run, .argument = argument};
    return false;
}

/* With one thread there is nobody to join, keep out, wait for or wake. */

void tp_thread_join(tp_thread *thread) {
    (void)thread;
}

void tp_thread_yield(void) {
}

void tp_monitor_open(tp_monitor *monitor) {
    (void)monitor;
}

void tp_monitor_close(tp_monitor *monitor) {
    (void)monitor;
}

void tp_monitor_enter(tp_monitor *monitor) {
    (void)monitor;
}

void tp_monitor_leave(tp_monitor *monitor) {
    (void)monitor;
}

void tp_monitor_wait(tp_monitor *monitor) {
    (void)monitor;
}

void tp_monitor_wake_all(tp_monitor *monitor) {
    (void)monitor;
}

#endif
