#include "formats/supertux/files.h"

#include "base/file.h"
#include "base/names.h"
#include "formats/paths.h"
#include "formats/zip.h"
#include "level/limits.h"

#include <errno.h>
#include <string.h>

enum { LARGEST_ZIPPED_FILE = 256 << 20 };

static const char *const installed[] = {
    "/usr/share/games/supertux2", "/usr/share/supertux2", "/usr/local/share/games/supertux2",
    "/usr/local/share/supertux2", "/Applications/SuperTux.app/Contents/Resources/data"};

/* A folder, a zip file, or another tree. */
typedef struct {
    const char *path, *absolute;
    tp_bytes bytes;
    tp_zip *zip;
    tp_files *tree;
    bool is_barred; /* It lies outside confined data, and so counts as empty. */
} root;

typedef struct {
    tp_status status;
    int32_t width, height;
} image_size;

struct tp_files {
    atomic_int owners;
    tp_arena arena;
    bool is_plain; /* Names are those of the file system. */
    TP_ARRAY(root) roots;
    tp_reach reach;
    pthread_mutex_t zip_lock, image_lock;
    tp_names image_places, size_places;
    TP_ARRAY(image_size) sizes;
    TP_ARRAY(tp_image *) images;
    int64_t pixel_count; /* Of those. */
};

static tp_files *files_new(void) {
    tp_files *files = calloc(1, sizeof *files);
    if (files) {
        atomic_init(&files->owners, 1);
        pthread_mutex_init(&files->zip_lock, NULL);
        pthread_mutex_init(&files->image_lock, NULL);
    }
    return files;
}

static void free_root(root *it) {
    tp_zip_free(it->zip);
    tp_bytes_free(&it->bytes);
    tp_files_release(it->tree);
}

void tp_files_release(tp_files *files) {
    if (!files || atomic_fetch_sub(&files->owners, 1) > 1) {
        return;
    }
    for (size_t i = 0; i < files->roots.count; i++) {
        free_root(&files->roots.items[i]);
    }
    for (size_t i = 0; i < files->images.count; i++) {
        tp_image_free(files->images.items[i]);
    }
    TP_ARRAY_FREE(files->roots);
    tp_reach_free(&files->reach);
    TP_ARRAY_FREE(files->images);
    TP_ARRAY_FREE(files->sizes);
    tp_names_free(&files->size_places);
    tp_names_free(&files->image_places);
    pthread_mutex_destroy(&files->zip_lock);
    pthread_mutex_destroy(&files->image_lock);
    tp_arena_free(&files->arena);
    free(files);
}

static tp_status add_root(tp_files *files, const char *path, bool is_zip, tp_diags *diags) {
    root added = {tp_arena_string(&files->arena, path)};
    const char *inside = tp_join_path(&files->arena, path, ".");
    added.absolute = inside ? tp_absolute_path(&files->arena, inside) : NULL;
    tp_status status = added.path && added.absolute ? TP_OK : TP_NO_MEMORY;
    if (status == TP_OK && !is_zip) {
        tp_reach_kind kind = tp_reach_add(&files->reach, path)
                                 ? tp_reach_look(&files->reach, added.absolute)
                                 : TP_REACH_UNKNOWN;
        added.is_barred = kind == TP_REACH_OUTSIDE;
        status = kind == TP_REACH_UNKNOWN ? TP_NO_MEMORY : TP_OK;
    }
    if (status == TP_OK && is_zip) {
        status = tp_file_read(path, diags, &added.bytes);
    }
    if (status == TP_OK && is_zip) {
        tp_source source = {path, added.bytes.data, added.bytes.size};
        status = tp_zip_open(&source, diags, &added.zip);
    }
    if (status == TP_OK && TP_PUSH(files->roots, added)) {
        return TP_OK;
    }
    free_root(&added);
    return status == TP_OK ? TP_NO_MEMORY : status;
}

tp_status tp_data_new(const char *const *paths, size_t count, tp_diags *diags, tp_data **out) {
    tp_data *data = *out = calloc(1, sizeof *data);
    if (!data) {
        return TP_NO_MEMORY;
    }
    pthread_mutex_init(&data->lock, NULL);
    data->files = files_new();
    tp_status status = data->files ? TP_OK : TP_NO_MEMORY;
    bool has_folder = false;
    for (size_t i = 0; status == TP_OK && i < count; i++) {
        has_folder |= tp_is_folder(paths[i]);
        status = add_root(data->files, paths[i], !tp_is_folder(paths[i]), diags);
    }
    for (size_t i = 0; status == TP_OK && !has_folder && i < TP_COUNT_OF(installed); i++) {
        has_folder = tp_is_folder(installed[i]);
        status = has_folder ? add_root(data->files, installed[i], false, diags) : TP_OK;
    }
    if (status != TP_OK) {
        tp_data_free(data);
        *out = NULL;
    }
    return status;
}

void tp_data_free(tp_data *data) {
    if (data) {
        for (size_t i = 0; i < data->tilesets.count; i++) {
            tp_tileset_free(data->tilesets.items[i]);
        }
        TP_ARRAY_FREE(data->tilesets);
        tp_files_release(data->files);
        pthread_mutex_destroy(&data->lock);
        free(data);
    }
}

tp_status tp_data_confine(tp_data *data, const char *const *folders, size_t count,
                          tp_diags *diags) {
    tp_reach *reach = &data->files->reach;
    tp_status status = TP_OK;
    for (size_t i = 0; status == TP_OK && i < count; i++) {
        if (!tp_is_folder(folders[i])) {
            status = tp_error(diags, (tp_place){folders[i]}, "there is no such folder");
        } else if (!tp_reach_add(reach, folders[i])) {
            status = TP_NO_MEMORY;
        }
    }
    reach->is_closed = true;
    return status;
}

void tp_data_watch(tp_data *data, tp_read_watcher on_read, void *user) {
    data->files->reach.on_read = on_read;
    data->files->reach.user = user;
}

static const tp_reach *confinement_of(const tp_data *data) {
    return data && data->files->reach.is_closed ? &data->files->reach : NULL;
}

tp_status tp_data_allows(const tp_data *data, const char *path, tp_diags *diags) {
    const tp_reach *reach = confinement_of(data);
    tp_reach_kind kind = reach ? tp_reach_look(reach, path) : TP_REACH_FILE;
    if (kind == TP_REACH_OUTSIDE || kind == TP_REACH_SPECIAL) {
        return tp_error(diags, (tp_place){path}, "this %s", tp_reach_refusal(reach, kind));
    }
    return kind == TP_REACH_UNKNOWN ? TP_NO_MEMORY : TP_OK;
}

tp_status tp_data_read(const tp_data *data, const char *path, tp_diags *diags, tp_bytes *out) {
    const tp_reach *reach = confinement_of(data);
    return reach ? tp_reach_read(reach, path, diags, out) : tp_file_read(path, diags, out);
}

bool tp_data_reach(const tp_data *data, tp_reach *out) {
    return tp_reach_copy(data ? &data->files->reach : &(tp_reach){0}, out);
}

bool tp_data_reach_of_map(const tp_data *data, const char *path, tp_reach *out) {
    tp_arena arena = {0};
    const char *folder = tp_folder_of(&arena, path ? path : "");
    bool ok = tp_data_reach(data, out) && folder && tp_reach_add_project(out, folder);
    tp_arena_free(&arena);
    return ok;
}

const char *tp_files_game_path(const tp_files *files, tp_arena *arena, const char *path) {
    const char *absolute = tp_absolute_path(arena, path);
    const char *found = NULL;
    for (size_t i = 0; absolute && !found && i < files->roots.count; i++) {
        const root *it = &files->roots.items[i];
        size_t size = it->tree || it->absolute[1] == '\0' ? 0 : strlen(it->absolute);
        if (it->tree) {
            found = tp_files_game_path(it->tree, arena, path);
        } else if (strncmp(absolute, it->absolute, size) == 0 && absolute[size] == '/') {
            found = absolute + size + 1;
        }
    }
    return found;
}

/* The nearest folder above the file that holds its "images" or "levels" folder, or NULL. A home
 * folder is no add-on, whatever it holds. */
static const char *add_on_of(tp_arena *arena, const char *path) {
    const char *folder = tp_absolute_path(arena, path);
    while (folder && strcmp(folder, "/") != 0) {
        const char *name = tp_base_name(folder);
        folder = tp_folder_of(arena, folder);
        if (folder && (strcmp(name, "images") == 0 || strcmp(name, "levels") == 0)) {
            return tp_is_common_folder(folder) ? NULL : folder;
        }
    }
    return NULL;
}

tp_status tp_scope_open(tp_scope *scope, tp_data *data, const char *path, tp_diags *diags) {
    *scope = (tp_scope){.data = data, .files = files_new()};
    path = path ? path : "input";
    tp_status status = scope->files ? TP_OK : TP_NO_MEMORY;
    if (status == TP_OK && !data) {
        status = tp_data_new(NULL, 0, diags, &scope->own_data);
        scope->data = scope->own_data;
    }
    if (status != TP_OK) {
        return status;
    }
    tp_files *shared = scope->data->files;
    const char *add_on =
        tp_files_game_path(shared, &scope->arena, path) ? NULL : add_on_of(&scope->arena, path);
    const char *folder = tp_folder_of(&scope->arena, path);
    scope->has_add_on = add_on != NULL;
    if (!folder || !tp_data_reach(scope->data, &scope->files->reach) ||
        (add_on && add_root(scope->files, add_on, false, diags) != TP_OK) ||
        !TP_PUSH(scope->files->roots, (root){.tree = shared})) {
        return TP_NO_MEMORY;
    }
    atomic_fetch_add(&shared->owners, 1);
    status = add_root(scope->files, folder, false, diags);
    scope->game_path = tp_files_game_path(scope->files, &scope->arena, path);
    scope->game_path = scope->game_path ? scope->game_path : "";
    return scope->arena.has_failed ? TP_NO_MEMORY : status;
}

void tp_scope_close(tp_scope *scope) {
    tp_files_release(scope->files);
    tp_data_free(scope->own_data);
    tp_arena_free(&scope->arena);
}

/* With NULL for `out` it only looks. */
static tp_status read_from(tp_files *files, const root *it, const char *game_path, tp_arena *arena,
                           tp_diags *diags, const char **name, tp_bytes *out) {
    if (it->tree) {
        return tp_files_read(it->tree, game_path, arena, diags, name, out);
    }
    *name = tp_join_path(arena, it->path, game_path);
    int32_t index = it->zip ? tp_zip_find(it->zip, game_path) : -1;
    if (!*name || it->is_barred || (it->zip ? index < 0 : !tp_is_regular_file(*name))) {
        return *name ? TP_NO : TP_NO_MEMORY;
    }
    if (!out || !it->zip) {
        return out ? tp_reach_read(&files->reach, *name, diags, out) : TP_OK;
    }
    pthread_mutex_lock(&files->zip_lock);
    tp_status status = tp_zip_read(it->zip, (size_t)index, LARGEST_ZIPPED_FILE, diags, out);
    pthread_mutex_unlock(&files->zip_lock);
    return status;
}

tp_status tp_files_read(tp_files *files, const char *game_path, tp_arena *arena, tp_diags *diags,
                        const char **name, tp_bytes *out) {
    if (out) {
        *out = (tp_bytes){0};
    }
    if (files->is_plain) {
        return read_from(files, &(root){.path = ""}, game_path, arena, diags, name, out);
    }
    tp_status status = TP_NO;
    for (size_t i = 0; status == TP_NO && !tp_leads_outside(game_path) && i < files->roots.count;
         i++) {
        status = read_from(files, &files->roots.items[i], game_path, arena, diags, name, out);
    }
    return status;
}

bool tp_files_has(tp_files *files, const char *game_path) {
    tp_arena arena = {0};
    const char *name = NULL;
    tp_status status = tp_files_read(files, game_path, &arena, NULL, &name, NULL);
    tp_arena_free(&arena);
    return status != TP_NO;
}

const char *tp_files_refusal(tp_files *files, const char *game_path) {
    tp_arena arena = {0};
    const char *name = NULL;
    bool is_outside =
        (tp_files_read(files, game_path, &arena, NULL, &name, NULL) == TP_OK &&
         tp_is_regular_file(name) && tp_reach_look(&files->reach, name) == TP_REACH_OUTSIDE);
    tp_arena_free(&arena);
    if (tp_leads_outside(game_path)) {
        return "leads outside the data; name the add-on's top folder with --data";
    }
    return is_outside ? tp_reach_refusal(&files->reach, TP_REACH_OUTSIDE) : NULL;
}

tp_status tp_files_image_size(tp_files *files, const char *game_path, tp_image *out) {
    pthread_mutex_lock(&files->image_lock);
    int32_t place = tp_names_find(&files->size_places, tp_span_of(game_path));
    image_size size = place >= 0 ? files->sizes.items[place] : (image_size){0};
    pthread_mutex_unlock(&files->image_lock);
    if (place >= 0) {
        *out = (tp_image){size.width, size.height};
        return size.status;
    }
    tp_status status = tp_files_image(files, game_path, true, out);
    pthread_mutex_lock(&files->image_lock);
    const char *kept = tp_arena_string(&files->arena, game_path);
    bool ok = kept && status != TP_NO_MEMORY &&
              TP_PUSH(files->sizes, (image_size){status, out->width, out->height}) &&
              tp_names_set(&files->size_places, tp_span_of(kept), (int32_t)files->sizes.count - 1);
    pthread_mutex_unlock(&files->image_lock);
    return ok ? status : TP_NO_MEMORY;
}

/* An image that is missing or damaged is kept too, with no pixels. NULL if memory ran out. */
static const tp_image *load_image(tp_files *files, const char *name) {
    tp_image *image = TP_NEW(&files->arena, tp_image, 1);
    const char *kept = tp_arena_string(&files->arena, name);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
    if (!image || !kept || !TP_PUSH(files->images, image) ||
        (files->pixel_count < TP_MAX_KEPT_PIXELS &&
         tp_files_image(files, name, false, image) == TP_NO_MEMORY)) {
        return NULL;
    }
    files->pixel_count += (int64_t)image->width * image->height;
    int32_t place = (int32_t)files->images.count - 1;
    return tp_names_set(&files->image_places, tp_span_of(kept), place) ? image : NULL;
}

static const tp_image *find_image(void *user, const char *name) {
    tp_files *files = user;
    pthread_mutex_lock(&files->image_lock);
    int32_t place = tp_names_find(&files->image_places, tp_span_of(name));
    const tp_image *image = place >= 0 ? files->images.items[place] : load_image(files, name);
    pthread_mutex_unlock(&files->image_lock);
    errno = image ? 0 : ENOMEM;
    return image && image->pixels ? image : NULL;
}

static void release(void *user) {
    tp_files_release(user);
}

void tp_files_serve(tp_files *files, tp_tileset *tileset) {
    atomic_fetch_add(&files->owners, 1);
    tileset->images = (tp_image_source){find_image, files};
    tileset->release = release;
}

bool tp_files_serve_plainly(const tp_reach *reach, tp_tileset *tileset) {
    tp_files *files = files_new();
    if (!files) {
        return false;
    }
    files->is_plain = true;
    tileset->has_plain_paths = true;
    tileset->images = (tp_image_source){find_image, files};
    tileset->release = release;
    return tp_reach_copy(reach, &files->reach);
}
