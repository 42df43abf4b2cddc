/* Images by name, from the user's folders. The names come from game files and are not trusted. */
#include "tileproof/images.h"

#include "base/names.h"
#include "base/reach.h"
#include "level/limits.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    tp_image *image; /* In the arena, so that it stays put. Empty where there is none. */
} entry;

struct tp_image_folders {
    int64_t pixel_count; /* Of the images that were read. */
    tp_arena arena;
    tp_diags *diags;
    tp_reach reach; /* The folders, in order. */
    tp_names names; /* All that were asked for, to indexes into `images`. */
    TP_ARRAY(entry) images;
    bool ran_out; /* Of memory, so that an image may be missing for that reason. */
};

static tp_status add_folder(tp_image_folders *folders, const char *path) {
    if (!tp_is_folder(path)) {
        return tp_error(folders->diags, (tp_place){path}, "there is no such folder");
    }
    return tp_reach_add(&folders->reach, path) ? TP_OK : TP_NO_MEMORY;
}

tp_status tp_image_folders_new(const char *const *paths, size_t count, tp_diags *diags,
                               tp_image_folders **out) {
    *out = calloc(1, sizeof **out);
    if (!*out) {
        return TP_NO_MEMORY;
    }
    (*out)->diags = diags;
    tp_status status = TP_OK;
    for (size_t i = 0; i < count && status == TP_OK; i++) {
        status = add_folder(*out, paths[i]);
    }
    if (status != TP_OK) {
        tp_image_folders_free(*out);
        *out = NULL;
    }
    return status;
}

void tp_image_folders_free(tp_image_folders *folders) {
    if (!folders) {
        return;
    }
    for (size_t i = 0; i < folders->images.count; i++) {
        tp_image_free(folders->images.items[i].image);
    }
    tp_reach_free(&folders->reach);
    TP_ARRAY_FREE(folders->images);
    tp_names_free(&folders->names);
    tp_arena_free(&folders->arena);
    free(folders);
}

void tp_image_folders_watch(tp_image_folders *folders, tp_read_watcher on_read, void *user) {
    folders->reach.on_read = on_read;
    folders->reach.user = user;
}

static bool climbs_out(const char *name) {
    for (const char *part = name; *part; part += strspn(part, "/\\")) {
        size_t size = strcspn(part, "/\\");
        if (size == 0 || tp_span_equals((tp_span){part, size}, "..")) {
            return true;
        }
        part += size;
    }
    return false;
}

/* A picture can do without a sprite, so what went wrong is only a warning. */
static void read_image(tp_image_folders *folders, const char *path, tp_image *out) {
    if (folders->pixel_count >= TP_MAX_KEPT_PIXELS) {
        tp_warning(folders->diags, (tp_place){path},
                   "the images so far have reached the limit of %d pixels", TP_MAX_KEPT_PIXELS);
        return;
    }
    tp_diags *problems = tp_diags_new();
    tp_bytes bytes = {0};
    tp_status status = tp_reach_read(&folders->reach, path, problems, &bytes);
    if (status == TP_OK) {
        status = tp_image_read_png(&(tp_source){path, bytes.data, bytes.size}, problems, out);
    }
    const tp_diag *problem = tp_diags_get(problems, 0);
    if (status != TP_OK && status != TP_NO_MEMORY && problem) {
        tp_warning(folders->diags, (tp_place){path}, "%s", problem->text);
    } else {
        folders->ran_out |= status != TP_OK;
    }
    folders->pixel_count += (int64_t)out->width * out->height;
    tp_bytes_free(&bytes);
    tp_diags_free(problems);
}

/* Games that were written on macOS or Windows get the case of some file names wrong. NULL if no
 * file beside `path` has its name in any case. */
static const char *path_in_any_case(tp_image_folders *folders, const char *path) {
    tp_arena arena = {0};
    tp_path_list files = {0};
    const char *found = NULL;
    const char *name = strrchr(path, '/');
    const char *folder = tp_arena_text(&arena, path, (size_t)(name - path));
    tp_status status = folder ? tp_list_folder(folder, ".png", &arena, NULL, &files) : TP_NO_MEMORY;
    folders->ran_out |= status == TP_NO_MEMORY;
    if (status == TP_OK) {
        for (size_t i = 0; !found && i < files.count; i++) {
            if (tp_span_equals_nocase(tp_span_of(strrchr(files.items[i], '/')), name)) {
                found = tp_arena_string(&folders->arena, files.items[i]);
            }
        }
    }
    TP_ARRAY_FREE(files);
    tp_arena_free(&arena);
    return found;
}

/* False if the folder has nothing of that name. */
static bool try_folder(tp_image_folders *folders, const char *folder, const char *file,
                       tp_image *out) {
    const char *path = tp_join_path(&folders->arena, folder, file);
    if (path && tp_reach_look(&folders->reach, path) == TP_REACH_MISSING) {
        path = path_in_any_case(folders, path);
    }
    if (path) {
        read_image(folders, path, out);
    }
    return path != NULL;
}

static void load(tp_image_folders *folders, const char *name, tp_image *out) {
    if (climbs_out(name)) {
        tp_warning(folders->diags, (tp_place){0},
                   "the image name '%s' leads outside the data folders, so it is not used", name);
        return;
    }
    size_t size = strlen(name) + sizeof ".png";
    char *file = TP_NEW(&folders->arena, char, size);
    if (!file) {
        return;
    }
    (void)snprintf(file, size, "%s.png", name);
    for (size_t i = 0; i < folders->reach.folders.count; i++) {
        if (try_folder(folders, folders->reach.folders.items[i], file, out)) {
            return;
        }
    }
}

static const tp_image *find(void *user, const char *name) {
    tp_image_folders *folders = user;
    int32_t index = tp_names_find(&folders->names, tp_span_of(name));
    if (index < 0) {
        index = (int32_t)folders->images.count;
        const char *kept = tp_arena_string(&folders->arena, name);
        tp_image *image = TP_NEW(&folders->arena, tp_image, 1);
        if (!kept || !image || !TP_PUSH(folders->images, (entry){image}) ||
            !tp_names_set(&folders->names, tp_span_of(kept), index)) {
            errno = ENOMEM;
            return NULL;
        }
        load(folders, name, image);
    }
    const tp_image *image = folders->images.items[index].image;
    errno = folders->ran_out || folders->arena.has_failed ? ENOMEM : 0;
    return image->pixels ? image : NULL;
}

size_t tp_image_folders_count(const tp_image_folders *folders) {
    size_t count = 0;
    for (size_t i = 0; i < folders->images.count; i++) {
        count += folders->images.items[i].image->pixels != NULL;
    }
    return count;
}

tp_image_source tp_image_folders_source(tp_image_folders *folders) {
    return (tp_image_source){find, folders};
}
