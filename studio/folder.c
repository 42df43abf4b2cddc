/* Reads and writes the files of the served folder, and no others. */
#ifdef __APPLE__
#define _DARWIN_C_SOURCE /* NOLINT: the C library's own switch, for flock. */
#endif

#include "state.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LOCK_TRIES = 1000, LOCK_PAUSE_NANOSECONDS = 10000000 };

const char *studio_root(const studio_call *call) {
    return call->server->root;
}

/* What follows `root` in `path`, or NULL if the path does not start with that folder. */
static const char *after_root(const char *root, const char *path) {
    size_t size = strlen(root);
    if (strncmp(path, root, size) != 0 || (path[size] != '/' && path[size] != '\0')) {
        return NULL;
    }
    return path + size + (path[size] == '/');
}

const char *studio_relative(const studio_call *call, const char *absolute) {
    const char *rest = after_root(studio_root(call), absolute);
    return rest ? rest : absolute;
}

/* Hidden files are left alone, since some of them, such as a repository's hooks, are run. */
static bool is_hidden(const char *relative) {
    return relative[0] == '.' || strstr(relative, "/.");
}

bool studio_is_within(const char *root, const char *path) {
    char *real = realpath(path, NULL);
    const char *rest = real ? after_root(root, real) : NULL;
    bool is_within = rest && !is_hidden(rest);
    free(real);
    return is_within;
}

/* Cuts `path` back to the longest part that exists, which may be a link that leads nowhere. */
static void cut_to_existing(char *path) {
    struct stat info;
    while (lstat(path, &info) != 0 && strrchr(path, '/')) {
        *strrchr(path, '/') = '\0';
    }
}

tp_status studio_path(studio_call *call, const char *relative, const char **absolute) {
    *absolute = NULL;
    if (!relative) {
        return studio_fail(call, "the request names no file");
    }
    const char *root = studio_root(call);
    char *path = studio_format(call, "%s%s%s", root, *relative ? "/" : "", relative);
    char *existing = path ? studio_format(call, "%s", path) : NULL;
    if (!existing) {
        return TP_NO_MEMORY;
    }
    bool is_plain = relative[0] != '/' && !is_hidden(relative) && strlen(relative) < 2048;
    if (is_plain) {
        cut_to_existing(existing);
    }
    if (!is_plain || !studio_is_within(root, existing)) {
        return studio_fail(call, "'%.200s' is hidden, or outside the studio's folder", relative);
    }
    struct stat info;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode)) {
        return studio_fail(call, "'%s' is neither a file nor a folder", relative);
    }
    *absolute = path;
    return TP_OK;
}

/* By content, since times of change are coarse and some programs put them back. */
static const char *version_of(studio_call *call, const void *data, size_t size) {
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3;
    }
    return studio_format(call, "%zx-%016" PRIx64, size, hash);
}

static tp_status read_from_disk(studio_call *call, const char *path, studio_file *out) {
    tp_bytes bytes;
    tp_status status = tp_file_read(path, call->diags, &bytes);
    if (status != TP_OK) {
        return status;
    }
    *out = (studio_file){{path, bytes.data, bytes.size}, version_of(call, bytes.data, bytes.size)};
    return studio_defer(call, bytes.data, free) && out->version ? TP_OK : TP_NO_MEMORY;
}

tp_status studio_read(studio_call *call, const char *relative, studio_file *out) {
    const char *path = NULL;
    *out = (studio_file){0};
    tp_status status = studio_path(call, relative, &path);
    if (status != TP_OK) {
        return status;
    }
    const json_t *draft = json_object_get(json_object_get(call->in, "drafts"), relative);
    if (json_is_string(draft)) {
        out->source = (tp_source){path, json_string_value(draft), json_string_length(draft)};
        return TP_OK;
    }
    return read_from_disk(call, path, out);
}

static tp_status check_unchanged(studio_call *call, const char *path, const char *version) {
    struct stat info;
    studio_file now = {0};
    if (stat(path, &info) == 0 || errno != ENOENT) {
        tp_status status = read_from_disk(call, path, &now);
        if (status != TP_OK) {
            return status;
        }
    }
    if (version && now.version ? strcmp(version, now.version) == 0 : version == now.version) {
        return TP_OK;
    }
    studio_fail(call, "'%s' %s", studio_relative(call, path),
                !version       ? "exists already"
                : !now.version ? "was removed by another program"
                               : "was changed by another program");
    studio_set(call, "conflict", json_true());
    return TP_NO;
}

/* Makes the folder that holds `path` if need be, and opens it. Failures are left for the write to
 * report. */
static int open_folder_of(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    *strrchr(path, '/') = '\0';
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* Keeps other studios from saving until `*lock`, unless it is -1, is closed. The lock is on the
 * folder, since the file is replaced and may be new. Where there are no locks, it goes without. */
static tp_status lock_folder_of(studio_call *call, const char *path, int *lock) {
    char *real = studio_defer(call, realpath(path, NULL), free);
    real = real ? real : studio_format(call, "%s", path);
    if (!real) {
        return TP_NO_MEMORY;
    }
    *lock = open_folder_of(real);
    for (int i = 0; *lock >= 0 && flock(*lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         i++) {
        if (i == LOCK_TRIES || call->server->stopping) {
            return studio_fail(call, "another program has locked the folder of '%s'",
                               studio_relative(call, path));
        }
        nanosleep(&(struct timespec){.tv_nsec = LOCK_PAUSE_NANOSECONDS}, NULL);
    }
    return TP_OK;
}

static tp_status replace_if_unchanged(studio_call *call, const char *path, const void *data,
                                      size_t size, const char *version) {
    int lock = -1;
    pthread_mutex_lock(&call->server->saving);
    /* A first look, so that a refused save does not bring back a folder that was removed. */
    tp_status status = check_unchanged(call, path, version);
    status = status == TP_OK ? lock_folder_of(call, path, &lock) : status;
    status = status == TP_OK ? check_unchanged(call, path, version) : status;
    status = status == TP_OK ? tp_file_write(path, data, size, call->diags) : status;
    if (lock >= 0) {
        close(lock);
    }
    pthread_mutex_unlock(&call->server->saving);
    return status;
}

tp_status studio_save(studio_call *call, const char *relative, const void *data, size_t size,
                      const char *version) {
    const char *path = NULL;
    tp_status status = studio_path(call, relative, &path);
    status = path ? replace_if_unchanged(call, path, data, size, version) : status;
    return status == TP_OK
               ? studio_set(call, "version", studio_string(version_of(call, data, size)))
               : status;
}

static void free_data(void *data) {
    tp_data_free(data);
}

tp_status studio_data(studio_call *call, tp_data **out) {
    const studio_server *server = call->server;
    tp_status status =
        tp_data_new((const char *const *)server->data, server->data_count, call->diags, out);
    if (status != TP_OK) {
        return status;
    }
    const char *root = server->root;
    *out = studio_defer(call, *out, free_data);
    return *out ? tp_data_confine(*out, &root, 1, call->diags) : TP_NO_MEMORY;
}
