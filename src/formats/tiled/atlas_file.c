/* The file of an atlas. The user did not name it, so it must not take the place of one of theirs.
 * We mark the images that we write, and replace no others. */
#include "base/file.h"
#include "base/reach.h"
#include "formats/paths.h"
#include "formats/tiled/tiled.h"

#include <string.h>

enum {
    MOST_ATTEMPTS = 100,
    MARK_AT = 33 /* After the signature and IHDR. */
};

/* An empty PNG chunk: length, type and checksum. The case of its letters says that it is optional,
 * private, and to be dropped by an editor that changes the picture. */
static const uint8_t mark[] = {0, 0, 0, 0, 't', 'p', 'O', 'W', 0x13, 0x06, 0x17, 0x1a};

const char *tp_atlas_file_name(tp_export *to, const char *name, int attempt) {
    const char *map = tp_base_name(to->options->path ? to->options->path : "map");
    const char *dot = strrchr(map, '.');
    tp_buffer joined = {0};
    tp_put_format(&joined, "%.*s-%s", (int)(dot ? (size_t)(dot - map) : strlen(map)), map, name);
    if (attempt > 1) {
        tp_put_format(&joined, "-%d", attempt);
    }
    tp_put(&joined, ".png");
    const char *kept = joined.failed ? NULL : tp_arena_text(&to->arena, joined.data, joined.size);
    tp_buffer_free(&joined);
    return kept;
}

static tp_status marked_png(const tp_image *image, tp_bytes *out) {
    tp_bytes png = {0};
    tp_status status = tp_image_png(image, &png);
    if (status == TP_OK) {
        tp_buffer marked = {0};
        tp_put_bytes(&marked, png.data, MARK_AT);
        tp_put_bytes(&marked, mark, sizeof mark);
        tp_put_bytes(&marked, png.data + MARK_AT, png.size - MARK_AT);
        status = tp_buffer_finish(&marked, out);
    }
    tp_bytes_free(&png);
    return status;
}

static bool is_marked(const tp_bytes *file) {
    return file->size >= MARK_AT + sizeof mark &&
           memcmp(file->data + MARK_AT, mark, sizeof mark) == 0;
}

/* TP_NO, with the reason in *why, if writing `png` to `path` would lose something or lead
 * elsewhere. */
static tp_status check_free(tp_export *to, const char *path, const tp_bytes *png,
                            const char **why) {
    *why = "tileproof did not write it, or it was edited";
    const char *folder = tp_folder_of(&to->arena, path);
    tp_status status = folder ? tp_reach_may_write(folder, path) : TP_NO_MEMORY;
    if (status != TP_OK || !tp_is_regular_file(path)) {
        return status;
    }
    tp_bytes old = {0};
    status = tp_read_regular_file(path, path, NULL, &old);
    if (status != TP_OK) {
        *why = "it cannot be read";
        return status == TP_NO_MEMORY ? status : TP_NO;
    }
    bool is_same = old.size == png->size && memcmp(old.data, png->data, old.size) == 0;
    bool is_ours = is_marked(&old);
    tp_bytes_free(&old);
    if (is_same || !is_ours) {
        return is_same ? TP_OK : TP_NO;
    }
    *why = "the level that is being exported uses it";
    return tp_check_image_unused(to->level, path);
}

static tp_status choose_path(tp_export *to, const char *name, const tp_bytes *png,
                             const char **out) {
    const char *map = to->options->path ? to->options->path : "";
    const char *first = NULL;
    const char *first_why = NULL;
    for (int attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
        const char *file = tp_atlas_file_name(to, name, attempt);
        *out = file ? tp_path_beside(&to->arena, map, file) : NULL;
        const char *why = NULL;
        tp_status status = *out ? check_free(to, *out, png, &why) : TP_NO_MEMORY;
        if (attempt == 1) {
            first = *out;
            first_why = why;
        } else if (status == TP_OK) {
            tp_warning(to->diags, (tp_place){first},
                       "this file is left as it is, since %s; the map's image is '%s' instead",
                       first_why, file);
        }
        if (status != TP_NO) {
            return status;
        }
    }
    return tp_error(to->diags, (tp_place){first},
                    "the map's image belongs here, but this name is taken, also with each number "
                    "up to %d; give the map another name",
                    MOST_ATTEMPTS);
}

tp_status tp_atlas_write(tp_export *to, tp_atlas *atlas) {
    tp_bytes png = {0};
    const char *path = NULL;
    tp_status status = marked_png(&atlas->image, &png);
    if (status == TP_OK) {
        status = choose_path(to, tp_tiled_text(atlas->tileset, "name"), &png, &path);
    }
    if (status == TP_OK) {
        tp_tree_set(&to->tree, atlas->tileset, "image", tp_tree_text(tp_base_name(path)));
        status = to->options->write_file(to->options->user, path, &png, to->diags);
    }
    tp_bytes_free(&png);
    return status;
}
