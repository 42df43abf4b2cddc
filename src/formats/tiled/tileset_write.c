/* A level's tileset as Tiled tilesets. The first has every tile at the gid that equals its id, so
 * that the numbers in the map are those of the game. After those come the ids that are too large
 * for that, and the later frames of animations. A tile that is larger or smaller than a cell, and
 * is in use, goes to a further tileset for its size. */
#include "base/numbers.h"
#include "formats/paths.h"
#include "formats/tiled/tiled.h"
#include "render/tiles/tiles.h"

#include <math.h>
#include <stdio.h>

enum { MOST_DIRECT_IDS = 16384 };

struct tp_moved_id {
    uint32_t id, gid;
    tp_rect shape; /* The offset and size of its picture. */
};

typedef struct {
    uint32_t *items;
    size_t count;
} id_list;

static int compare_ids(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static struct tp_moved_id *find_moved(const tp_export *to, uint32_t id) {
    return to->moved_count
               ? bsearch(&id, to->moved, to->moved_count, sizeof *to->moved, compare_ids)
               : NULL;
}

uint32_t tp_export_gid(const tp_export *to, uint32_t id) {
    const struct tp_moved_id *moved = find_moved(to, id);
    return moved ? moved->gid : id;
}

static tp_rect shape_of(tp_export *to, uint32_t id) {
    const tp_tile_def *tile = tp_find_tile(to->level->tileset, id);
    tp_cutout cutout = tile && tile->frames.count > 0
                           ? tp_cutout_for(to->level->tileset, tile->frames.items, &to->tree.failed)
                           : (tp_cutout){0};
    if (!tile || !cutout.image || cutout.region.w == 0 || cutout.region.h == 0) {
        return (tp_rect){0, 0, to->cell.x, to->cell.y};
    }
    return (tp_rect){tile->offset.x, tile->offset.y, tp_min(cutout.region.w, TP_LARGEST_CELL),
                     tp_min(cutout.region.h, TP_LARGEST_CELL)};
}

static bool is_same(tp_rect a, tp_rect b) {
    return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h;
}

/* Finds the ids that need a place of their own. Returns the largest of the others, or -1. */
static int64_t list_moved(tp_export *to) {
    const tp_tileset *tileset = to->level->tileset;
    tp_rect plain = {0, 0, to->cell.x, to->cell.y};
    uint32_t *ids = NULL;
    size_t count = 0;
    if (!tp_level_used_ids(to->level, &ids, &count)) {
        return -1;
    }
    to->moved = TP_NEW(&to->arena, struct tp_moved_id, count + tileset->tiles.count);
    uint32_t largest = 0;
    for (size_t i = 0; to->moved && i < count + tileset->tiles.count; i++) {
        uint32_t id = i < count ? ids[i] : tileset->tiles.items[i - count].id;
        tp_rect shape = i < count ? shape_of(to, id) : plain;
        if (to->cuts_to_cells && !is_same(shape, plain)) {
            to->has_cut_tiles = true;
            shape = plain;
        }
        bool is_listed =
            i >= count && count > 0 && bsearch(&id, ids, count, sizeof id, compare_ids);
        largest = id <= MOST_DIRECT_IDS && id > largest ? id : largest;
        if (!is_listed && (id > MOST_DIRECT_IDS || !is_same(shape, plain))) {
            to->moved[to->moved_count++] = (struct tp_moved_id){id, 0, shape};
        }
    }
    free(ids);
    if (to->moved) {
        qsort(to->moved, to->moved_count, sizeof *to->moved, compare_ids);
    }
    return to->moved ? (int64_t)largest : -1;
}

static void draw_frame(tp_export *to, tp_atlas *atlas, size_t index, const tp_tile_def *tile,
                       size_t frame) {
    tp_point at = tp_atlas_place(atlas, index);
    tp_cutout cutout =
        tp_cutout_for(to->level->tileset, &tile->frames.items[frame], &to->tree.failed);
    if (!cutout.image) {
        to->missing_image = tile->frames.items[frame].file;
        tp_draw_schematic(&atlas->image, (tp_rect){at.x, at.y, atlas->tile.x, atlas->tile.y}, tile,
                          0, true);
        return;
    }
    cutout.region.w = tp_min(cutout.region.w, atlas->tile.x);
    cutout.region.h = tp_min(cutout.region.h, atlas->tile.y);
    tp_blit(&atlas->image, at, &cutout, TP_UNTINTED);
}

static void add_attributes(tp_tree *tree, json_t *entry, const tp_tile_def *tile) {
    uint32_t unnamed = tile->attributes;
    for (uint32_t bit = 1; bit <= TP_TILE_WALLJUMP; bit <<= 1) {
        bool is_set = tile->attributes & bit;
        if (tp_attribute_name(bit) && (is_set || (bit == TP_TILE_SOLID && tile->attributes))) {
            tp_tree_add_property(tree, entry, tp_attribute_name(bit), json_boolean(is_set));
            unnamed &= ~bit;
        }
    }
    if (unnamed) {
        tp_tree_add_property(tree, entry, TP_OURS "attributes", json_integer((int32_t)unnamed));
    }
    if (tile->data != 0 || tile->attributes & TP_TILE_SLOPE) {
        tp_tree_add_property(tree, entry, "data", json_integer(tile->data));
    }
    if (tile->object_name[0]) {
        tp_tree_add_property(tree, entry, "object-name", tp_tree_text(tile->object_name));
        tp_tree_add_property(tree, entry, "object-data", tp_tree_text(tile->object_data));
    }
    if (tile->deprecated) {
        tp_tree_add_property(tree, entry, "deprecated", json_true());
    }
    tp_tree_add_properties(tree, entry, tile->properties, NULL);
}

static size_t later_frames(const tp_export *to, uint32_t id) {
    const tp_tile_def *tile = tp_find_tile(to->level->tileset, id);
    bool moves =
        tile && tile->frames.count > 1 && (tile->fps > 0 || tile->frames.items[0].milliseconds > 0);
    return moves ? tile->frames.count - 1 : 0;
}

/* A copy shows a tile whose own place is elsewhere, and stands for it if someone paints with it. */
static json_t *add_entry(tp_export *to, tp_atlas *atlas, size_t index, uint32_t id, bool is_copy) {
    json_t *entry = tp_atlas_tile(to, atlas, index);
    tp_tree_add_property(&to->tree, entry, TP_OURS "id", json_integer(id));
    if (is_copy) {
        tp_tree_add_property(&to->tree, entry, TP_OURS "copy", json_true());
    }
    return entry;
}

static void add_tile(tp_export *to, tp_atlas *atlas, size_t index, uint32_t id, size_t frames_at) {
    const tp_tile_def *tile = tp_find_tile(to->level->tileset, id);
    bool is_copy = tp_export_gid(to, id) != atlas->first_gid + index;
    if (!tile && to->level->tileset->is_missing) {
        tp_point at = tp_atlas_place(atlas, index);
        char label[16];
        snprintf(label, sizeof label, "%u", (unsigned)id);
        tp_blend_rect(&atlas->image, (tp_rect){at.x, at.y, atlas->tile.x, atlas->tile.y},
                      0xff808890);
        tp_blend_text(&atlas->image, (tp_point){at.x + 1, at.y + 1}, label, 0xffffffff);
    }
    if (!tile) {
        if (id != index + 1) {
            add_entry(to, atlas, index, id, true);
        }
        return;
    }
    json_t *entry = add_entry(to, atlas, index, id, is_copy);
    add_attributes(&to->tree, entry, tile);
    tp_atlas_add_shape(to, entry, tile->attributes, tile->data);
    if (tile->frames.count > 0) {
        draw_frame(to, atlas, index, tile, 0);
    }
    for (size_t i = 0, count = later_frames(to, id); count > 0 && i <= count; i++) {
        int32_t duration = tile->frames.items[i].milliseconds;
        duration = duration > 0 || tile->fps <= 0
                       ? duration
                       : (int32_t)fmin(fmax(round(1000 / tile->fps), 1), INT32_MAX);
        tp_tree_add(&to->tree, entry, "animation",
                    json_pack("{si si}", "tileid", (int)(i == 0 ? index : frames_at + i - 1),
                              "duration", duration));
    }
}

static tp_status write_atlas(tp_export *to, const char *name, tp_rect shape, const id_list *ids) {
    size_t count = ids->count;
    for (size_t i = 0; i < ids->count; i++) {
        count += later_frames(to, ids->items[i]);
    }
    tp_atlas atlas;
    tp_status status = tp_atlas_open(to, name, (tp_point){shape.w, shape.h}, count, &atlas);
    if (status != TP_OK) {
        return status;
    }
    tp_tree_add_property(&to->tree, atlas.tileset, TP_OURS "ids", json_true());
    if (shape.x != 0 || shape.y + shape.h != to->cell.y) {
        tp_tree_set(&to->tree, atlas.tileset, "tileoffset",
                    json_pack("{si si}", "x", shape.x, "y", shape.y + shape.h - to->cell.y));
    }
    for (size_t i = 0, frames_at = ids->count; i < ids->count; i++) {
        add_tile(to, &atlas, i, ids->items[i], frames_at);
        frames_at += later_frames(to, ids->items[i]);
    }
    for (size_t i = 0, at = ids->count; i < ids->count; i++) {
        for (size_t frame = 1; frame <= later_frames(to, ids->items[i]); frame++, at++) {
            add_entry(to, &atlas, at, ids->items[i], true);
            draw_frame(to, &atlas, at, tp_find_tile(to->level->tileset, ids->items[i]), frame);
        }
    }
    return tp_atlas_close(to, &atlas, TP_OK);
}

/* Writes a tileset of the ids up to `direct`, and the moved ones that have this shape. */
static tp_status write_shape(tp_export *to, const char *name, tp_rect shape, uint32_t direct) {
    id_list ids = {TP_NEW(&to->arena, uint32_t, direct + to->moved_count)};
    if (!ids.items) {
        return TP_NO_MEMORY;
    }
    while (ids.count < direct) {
        ids.items[ids.count] = (uint32_t)ids.count + 1;
        ids.count++;
    }
    for (size_t i = 0; i < to->moved_count; i++) {
        if (is_same(to->moved[i].shape, shape)) {
            to->moved[i].gid = to->next_gid + (uint32_t)ids.count;
            ids.items[ids.count++] = to->moved[i].id;
        }
    }
    return write_atlas(to, name, shape, &ids);
}

/* A tileset that is a Tiled file already is referred to, so that its terrains stay usable. */
static tp_status refer_to_file(tp_export *to) {
    const tp_tileset *tileset = to->level->tileset;
    const char *source = tp_relative_path(&to->arena, to->options->path ? to->options->path : "map",
                                          tileset->tiled_file);
    tp_tree_add(&to->tree, to->map, "tilesets",
                source ? json_pack("{si so}", "firstgid", 1, "source", tp_tree_text(source))
                       : NULL);
    to->next_gid +=
        tileset->tiles.count > 0 ? tileset->tiles.items[tileset->tiles.count - 1].id : 0;
    return TP_OK;
}

tp_status tp_export_tileset(tp_export *to) {
    if (to->level->tileset->tiled_file && !to->cuts_to_cells) {
        return refer_to_file(to);
    }
    int64_t direct = list_moved(to);
    tp_rect plain = {0, 0, to->cell.x, to->cell.y};
    /* The two may differ, and one level may be written both ways to one folder. */
    const char *first = to->cuts_to_cells ? "cells" : "tiles";
    tp_status status = direct < 0 ? TP_NO_MEMORY : write_shape(to, first, plain, (uint32_t)direct);
    for (size_t i = 0, number = 2; status == TP_OK && i < to->moved_count; i++) {
        if (to->moved[i].gid == 0) {
            char name[32];
            snprintf(name, sizeof name, "tiles%zu", number++);
            status = write_shape(to, name, to->moved[i].shape, 0);
        }
    }
    if (to->missing_image) {
        tp_warning(
            to->diags, (tp_place){0},
            "tiles whose images are missing, no PNG or past the limit on pixels, such as '%s', "
            "are drawn as a schematic",
            to->missing_image);
    }
    return status;
}
