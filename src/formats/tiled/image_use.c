/* Whether the files that a level came from need a certain image. Each check gives TP_OK if they
 * don't, and TP_NO if they do. */
#include "base/file.h"
#include "formats/paths.h"
#include "formats/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    tp_arena arena;
    char *image;           /* From tp_real_path. */
    const char *last_name; /* The tiles of a sheet all name one file. */
} search;

static tp_status check_path(const search *find, const char *path) {
    char *real = NULL;
    if (!path || tp_real_path(path, &real) == TP_NO_MEMORY) {
        return TP_NO_MEMORY;
    }
    bool is_same = real && strcmp(real, find->image) == 0;
    free(real);
    return is_same ? TP_NO : TP_OK;
}

/* SuperTux names an image from the root of its game or add-on, which a tileset doesn't keep. So the
 * image counts if its path ends in that name. */
static tp_status check_game_path(const search *find, const char *name) {
    size_t size = strlen(name);
    size_t whole = strlen(find->image);
    const char *end = whole > size ? find->image + whole - size : NULL;
    return end && end[-1] == '/' && strcmp(end, name) == 0 ? TP_NO : TP_OK;
}

static tp_status check_frames(search *find, const tp_tileset *tileset, tp_frames frames) {
    tp_status status = TP_OK;
    for (size_t i = 0; status == TP_OK && i < frames.count; i++) {
        const char *name = frames.items[i].file;
        if (name != find->last_name) {
            status = (tileset->has_plain_paths ? check_path : check_game_path)(find, name);
        }
        find->last_name = name;
    }
    return status;
}

static tp_status check_tileset(search *find, const tp_tileset *tileset) {
    tp_status status = TP_OK;
    for (size_t i = 0; status == TP_OK && i < tp_tileset_count(tileset); i++) {
        const tp_tile_def *tile = tp_tileset_at(tileset, i);
        status = check_frames(find, tileset, tile->frames);
        status = status == TP_OK ? check_frames(find, tileset, tile->editor_frames) : status;
    }
    return status;
}

typedef struct {
    search *find;
    const char *holder;
    tp_status status;
} map_search;

static void check_member(void *user, json_t *node, const char *key) {
    map_search *in = user;
    if (in->status == TP_OK) {
        const char *path = tp_path_beside(&in->find->arena, in->holder, tp_tiled_text(node, key));
        in->status = check_path(in->find, path);
    }
}

static tp_status check_original(search *find, const tp_original *original) {
    json_t *map = NULL;
    (void)tp_json_load((tp_span){original->text.data, original->text.size}, 0, NULL, &map);
    if (!map) {
        return TP_NO_MEMORY;
    }
    map_search in = {find, original->path, TP_OK};
    tp_tiled_visit_file_names(map, check_member, &in);
    json_decref(map);
    return in.status;
}

tp_status tp_check_image_unused(const tp_level *level, const char *path) {
    search find = {0};
    tp_status status = tp_real_path(path, &find.image);
    if (status == TP_OK && level->tileset) {
        status = check_tileset(&find, level->tileset);
    }
    if (status == TP_OK && level->original.path) {
        status = check_original(&find, &level->original);
    }
    free(find.image);
    tp_arena_free(&find.arena);
    return status;
}
