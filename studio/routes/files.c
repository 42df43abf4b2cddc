/* Lists the served folder. The page asks every second, and so learns what other programs save. */
#include "state.h"

#include "tileproof/input.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    MOST_FILES = 5000,
    MOST_LOOKED_AT = 50000,
    DEEPEST = 10,
    LONGEST_PATH = 4096,
    LARGEST_PARSED = 256 << 10,
    LARGEST_LOOKED_INTO = 32 << 20
};

typedef struct {
    studio_call *call;
    tp_input_options options;
    json_t *files;   /* By path. */
    json_t *folders; /* Those yet to be read, shallowest first. */
    size_t looked_at;
    bool changed;
} listing;

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

static bool could_be_input(const char *name) {
    static const char *const extensions[] = {"txt", "json", "bin",  "zip",  "yaml", "yml",
                                             "stl", "stwm", "strf", "satc", "tmx",  "tmj",
                                             "tsx", "tsj",  "png",  "vgdl"};
    for (size_t i = 0; i < sizeof extensions / sizeof extensions[0]; i++) {
        if (has_extension(name, extensions[i])) {
            return true;
        }
    }
    return false;
}

/* Any JSON of no other kind is taken for a map, so that its faults can be told. Sound JSON with no
 * trace of one, such as a hero's profile or a package.json, would only clutter the list. */
static bool is_foreign_json(const char *path, const struct stat *info) {
    json_t *value = info->st_size <= LARGEST_PARSED ? json_load_file(path, 0, NULL) : NULL;
    bool is_foreign =
        value && !json_object_get(value, "format") && !json_object_get(value, "legend");
    json_decref(value);
    return is_foreign;
}

static const char *kind_of(const listing *list, const char *path, const struct stat *info) {
    if (has_extension(path, "png")) {
        return "image";
    }
    tp_input_kind kind = info->st_size > LARGEST_LOOKED_INTO
                             ? TP_INPUT_UNKNOWN
                             : tp_input_kind_of(&(tp_source){path}, &list->options);
    bool is_foreign = kind == TP_INPUT_MAP && is_foreign_json(path, info);
    return tp_input_kind_name(is_foreign ? TP_INPUT_UNKNOWN : kind);
}

static void add_file(listing *list, const char *path, const struct stat *info) {
    const char *relative = studio_relative(list->call, path);
    char stamp[96];
#ifdef __APPLE__
    struct timespec changed = info->st_ctimespec;
#else
    struct timespec changed = info->st_ctim;
#endif
    snprintf(stamp, sizeof stamp, "%jx-%jx-%jx-%lx", (uintmax_t)info->st_ino,
             (uintmax_t)info->st_size, (uintmax_t)changed.tv_sec, (unsigned long)changed.tv_nsec);
    json_t *entry = json_object_get(list->call->server->kinds, relative);
    if (entry && strcmp(json_string_value(json_object_get(entry, "stamp")), stamp) == 0) {
        json_object_set(list->files, relative, entry);
        return;
    }
    /* A name that is not UTF-8 can't be a key, and is left out. */
    entry = json_pack("{ss ss}", "stamp", stamp, "kind", kind_of(list, path, info));
    list->changed |= json_object_set_new(list->files, relative, entry) == 0;
}

/* Also when the studio is told to stop, which the first look at a large folder would hold up. */
static bool is_full(const listing *list) {
    return json_object_size(list->files) >= MOST_FILES || list->looked_at >= MOST_LOOKED_AT ||
           list->call->server->stopping;
}

static void read_folder(listing *list, const char *folder) {
    size_t depth = 0;
    for (const char *at = studio_relative(list->call, folder); *at; at++) {
        depth += *at == '/';
    }
    DIR *items = depth < DEEPEST ? opendir(folder) : NULL;
    for (struct dirent *item; items && !is_full(list) && (item = readdir(items));) {
        char path[LONGEST_PATH];
        struct stat info;
        list->looked_at++;
        if (item->d_name[0] == '.' || strcmp(item->d_name, "node_modules") == 0 ||
            snprintf(path, sizeof path, "%s/%s", folder, item->d_name) >= LONGEST_PATH ||
            lstat(path, &info) != 0) {
            continue;
        }
        /* A link to a folder is not followed: what it may lead to is listed under its own name. */
        if (S_ISDIR(info.st_mode)) {
            json_array_append_new(list->folders, json_string(path));
        } else if (could_be_input(path) &&
                   (S_ISREG(info.st_mode) || (studio_is_within(studio_root(list->call), path) &&
                                              stat(path, &info) == 0 && S_ISREG(info.st_mode)))) {
            add_file(list, path, &info);
        }
    }
    if (items) {
        closedir(items);
    }
}

/* {since} gives {revision}, and if that differs also {root, files, cut, version}. */
static tp_status list_files(studio_call *call) {
    studio_server *server = call->server;
    listing list = {call};
    tp_status status = studio_data(call, &list.options.read.data);
    if (status != TP_OK) {
        return status;
    }
    list.files = json_object();
    list.folders = json_array();
    pthread_mutex_lock(&server->listing);
    read_folder(&list, server->root);
    for (size_t i = 0; i < json_array_size(list.folders) && !is_full(&list); i++) {
        read_folder(&list, json_string_value(json_array_get(list.folders, i)));
    }
    server->revision +=
        list.changed || json_object_size(list.files) != json_object_size(server->kinds);
    json_decref(server->kinds);
    server->kinds = list.files;
    status = studio_set(call, "revision", json_integer(server->revision));
    if (studio_integer(call, "since", -1, INT64_MAX, -1) != server->revision) {
        studio_set(call, "root", studio_string(server->root));
        studio_set(call, "version", json_string(tp_version()));
        studio_set(call, "cut", json_boolean(is_full(&list)));
        status = studio_set(call, "files", json_deep_copy(list.files));
    }
    pthread_mutex_unlock(&server->listing);
    json_decref(list.folders);
    return status;
}

const studio_route studio_routes_files[] = {{"files", list_files}, {NULL}};
