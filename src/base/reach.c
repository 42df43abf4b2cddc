#include "base/reach.h"

#include <string.h>

enum { HIGHEST_PROJECT = 8 }; /* Folders above a map. */

/* Takes `real` over. */
static bool add_real(tp_reach *reach, char *real) {
    if (real && !TP_PUSH(reach->folders, real)) {
        free(real);
        return false;
    }
    return true;
}

bool tp_reach_add(tp_reach *reach, const char *folder) {
    char *real = NULL;
    return reach->is_closed ||
           (tp_real_path(folder[0] ? folder : ".", &real) != TP_NO_MEMORY && add_real(reach, real));
}

/* Cuts the last part off a path. False if it has none. */
static bool climb(char *path) {
    char *slash = strrchr(path, '/');
    if (!slash || strcmp(path, "/") == 0) {
        return false;
    }
    slash[slash == path] = '\0';
    return true;
}

/* TP_OK if the folder has a Tiled project file. */
static tp_status find_project_file(const char *folder) {
    tp_arena arena = {0};
    tp_path_list found = {0};
    tp_status status = tp_list_folder(folder, ".tiled-project", &arena, NULL, &found);
    status = status == TP_NO_MEMORY ? status : found.count > 0 ? TP_OK : TP_NO;
    TP_ARRAY_FREE(found);
    tp_arena_free(&arena);
    return status;
}

bool tp_reach_add_project(tp_reach *reach, const char *folder) {
    if (reach->is_closed) {
        return true;
    }
    char *above = NULL;
    bool ok = tp_reach_add(reach, folder) &&
              tp_real_path(folder[0] ? folder : ".", &above) != TP_NO_MEMORY;
    tp_status project = TP_NO;
    for (int height = 1; ok && above && project == TP_NO && height <= HIGHEST_PROJECT &&
                         !tp_is_common_folder(above) && climb(above) && !tp_is_common_folder(above);
         height++) {
        project = find_project_file(above);
        ok = project != TP_NO_MEMORY &&
             ((height > 1 && project != TP_OK) || tp_reach_add(reach, above));
    }
    free(above);
    return ok;
}

bool tp_reach_copy(const tp_reach *reach, tp_reach *out) {
    *out =
        (tp_reach){.is_closed = reach->is_closed, .on_read = reach->on_read, .user = reach->user};
    bool ok = true;
    for (size_t i = 0; ok && i < reach->folders.count; i++) {
        char *copy = strdup(reach->folders.items[i]);
        ok = copy && add_real(out, copy);
    }
    return ok;
}

void tp_reach_free(tp_reach *reach) {
    for (size_t i = 0; i < reach->folders.count; i++) {
        free(reach->folders.items[i]);
    }
    TP_ARRAY_FREE(reach->folders);
}

static bool holds(const tp_reach *reach, const char *real) {
    for (size_t i = 0; i < reach->folders.count; i++) {
        const char *folder = reach->folders.items[i];
        size_t size = strlen(folder);
        if (strncmp(real, folder, size) == 0 &&
            (real[size] == '/' || real[size] == '\0' || folder[size - 1] == '/')) {
            return true;
        }
    }
    return false;
}

/* A path that does not exist lies where the last of its folders that does. */
static tp_reach_kind place_missing(const tp_reach *reach, const char *path) {
    char *start = strdup(path);
    char *real = NULL;
    tp_status status = start ? TP_NO : TP_NO_MEMORY;
    while (status == TP_NO && climb(start)) {
        status = tp_real_path(start, &real);
    }
    if (status == TP_NO) {
        status = tp_real_path(".", &real);
    }
    bool is_inside = real && holds(reach, real);
    free(real);
    free(start);
    return status == TP_NO_MEMORY ? TP_REACH_UNKNOWN
           : is_inside            ? TP_REACH_MISSING
                                  : TP_REACH_OUTSIDE;
}

/* *real is from malloc, or NULL. */
static tp_reach_kind resolve(const tp_reach *reach, const char *path, char **real) {
    tp_status status = tp_real_path(path, real);
    if (status != TP_OK) {
        return status == TP_NO ? place_missing(reach, path) : TP_REACH_UNKNOWN;
    }
    return !holds(reach, *real)        ? TP_REACH_OUTSIDE
           : tp_is_regular_file(*real) ? TP_REACH_FILE
           : tp_is_folder(*real)       ? TP_REACH_FOLDER
                                       : TP_REACH_SPECIAL;
}

tp_reach_kind tp_reach_look(const tp_reach *reach, const char *path) {
    char *real = NULL;
    tp_reach_kind kind = resolve(reach, path, &real);
    free(real);
    return kind;
}

const char *tp_reach_refusal(const tp_reach *reach, tp_reach_kind kind) {
    switch (kind) {
    case TP_REACH_FILE:
        return NULL;
    case TP_REACH_FOLDER:
        return "is a folder";
    case TP_REACH_SPECIAL:
        return "is a pipe or a device, and is not read";
    case TP_REACH_MISSING:
        return "is missing";
    case TP_REACH_OUTSIDE:
        return reach->is_closed ? "leads outside the folders that may be read; --data adds one"
                                : "leads outside the folders that were named; to allow that, name "
                                  "the folder that it lies in with --data";
    default:
        return "could not be looked for: memory ran out";
    }
}

tp_status tp_reach_read(const tp_reach *reach, const char *path, tp_diags *diags, tp_bytes *out) {
    *out = (tp_bytes){0};
    char *real = NULL;
    tp_reach_kind kind = resolve(reach, path, &real);
    tp_status status = TP_NO_MEMORY;
    if (kind == TP_REACH_FILE) {
        if (reach->on_read) {
            reach->on_read(reach->user, real);
        }
        status = tp_read_regular_file(real, path, diags, out);
    } else if (kind != TP_REACH_UNKNOWN) {
        status = tp_error(diags, (tp_place){path}, "this %s", tp_reach_refusal(reach, kind));
    }
    free(real);
    return status;
}

tp_status tp_reach_list(const char *folder, const char *extension, tp_arena *arena, tp_diags *diags,
                        tp_path_list *paths) {
    tp_reach reach = {0};
    size_t kept = paths->count;
    tp_status status = tp_reach_add(&reach, folder)
                           ? tp_list_folder(folder, extension, arena, diags, paths)
                           : TP_NO_MEMORY;
    for (size_t i = kept; status == TP_OK && i < paths->count; i++) {
        tp_reach_kind kind = tp_reach_look(&reach, paths->items[i]);
        if (kind == TP_REACH_FILE) {
            paths->items[kept++] = paths->items[i];
        } else if (kind == TP_REACH_UNKNOWN) {
            status = TP_NO_MEMORY;
        } else {
            tp_warning(diags, (tp_place){paths->items[i]}, "this is left out: %s",
                       kind == TP_REACH_OUTSIDE
                           ? "it is a link to outside its folder; to use it, name it too"
                       : kind == TP_REACH_MISSING ? "it is a link to nothing"
                                                  : "it is a pipe or a device");
        }
    }
    paths->count = kept;
    tp_reach_free(&reach);
    return status;
}

tp_status tp_reach_may_write(const char *folder, const char *path) {
    tp_reach reach = {0};
    tp_reach_kind kind =
        tp_reach_add(&reach, folder) ? tp_reach_look(&reach, path) : TP_REACH_UNKNOWN;
    bool is_new_folder = reach.folders.count == 0;
    tp_reach_free(&reach);
    return kind == TP_REACH_UNKNOWN                                             ? TP_NO_MEMORY
           : is_new_folder || kind == TP_REACH_FILE || kind == TP_REACH_MISSING ? TP_OK
                                                                                : TP_NO;
}
