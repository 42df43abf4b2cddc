/* The level's insides, for the library's own use. */
#pragma once

#include "base/memory.h"
#include "tileproof/tileset.h"

enum { TP_MAX_LEVEL_SIDE = 32768, TP_MAX_LEVEL_CELLS = 1 << 26 };

typedef enum { TP_NO_ORIGINAL, TP_SUPERTUX_ORIGINAL, TP_TILED_ORIGINAL } tp_original_kind;

/* The file that a level was read from, with all that the model doesn't understand. The writer of
 * the same format starts from it. When the level changes, and in a copy, the kind is
 * TP_NO_ORIGINAL; a Tiled map's text and path then still tell which images an export must spare. */
typedef struct {
    tp_original_kind kind;
    tp_bytes text;
    const char *path; /* Where a Tiled map was, for the file names in it. */
} tp_original;

struct tp_level {
    tp_arena arena; /* Owns every string and list that the items below point to. */
    int32_t width, height;
    int64_t seed;
    uint32_t *cells; /* Indexes into `tiles`. */
    TP_ARRAY(tp_tile) tiles;
    TP_ARRAY(tp_object) objects;
    TP_ARRAY(tp_region) regions;
    TP_ARRAY(tp_path) paths;
    tp_properties properties;

    tp_tileset *tileset; /* Set if and only if it is a level of layers. */
    TP_ARRAY(tp_tile_layer) layers;
    bool is_summary; /* `cells` only sums up the layers, and `tiles` are its seven materials. */
    bool has_unmodelled_layers; /* Such as Tiled's image layers, which only `original` has. */
    tp_properties sector_properties;
    TP_ARRAY(tp_level *) sectors; /* Empty, or all of its file's. It owns those but itself. */
    tp_original original;
};

/* Like the public builders, these copy what they are given. */
tp_status tp_level_add_region(tp_level *level, const tp_region *region);
tp_status tp_level_add_path(tp_level *level, const tp_path *path);
/* Its sectors share them, so they are set on the main one once it has been joined. */
tp_status tp_level_set_properties(tp_level *level, tp_properties properties);
tp_status tp_level_set_sector_properties(tp_level *level, tp_properties properties);
/* TP_BAD_INPUT for a layer that is too large. */
tp_status tp_level_add_layer(tp_level *level, const tp_tile_layer *layer);
/* Without layers and sectors. */
tp_status tp_level_copy(const tp_level *level, tp_level **out);

/* Replaces what `properties` points to with a copy in the arena; false if memory ran out. */
bool tp_keep_properties(tp_arena *arena, tp_properties *properties);

/* layers.c */

/* An empty level of layers, which tp_level_sum_up finishes. */
tp_status tp_level_new_layered(const tp_tileset *tileset, tp_level **out);
/* Makes the level as large as its layers, and at least `least`, and works out its cells. */
tp_status tp_level_sum_up(tp_level *level, tp_point least);
/* Makes the main one of these levels the owner of them all, and returns it. On failure, which is
 * for want of memory, it frees them and returns NULL. */
tp_level *tp_level_join_sectors(tp_level *const *sectors, size_t count);
/* "" if it has none. */
const char *tp_level_sector_name(const tp_level *level);
/* The indexes of the layers in the order of drawing, from malloc; NULL if memory ran out. */
size_t *tp_level_layer_order(const tp_level *level);

/* The ids but 0 in the layers of all its sectors, ascending, from malloc. False if memory ran out.
 */
bool tp_level_used_ids(const tp_level *level, uint32_t **ids, size_t *count);

/* A solid layer that has all but faded out does not collide. */
static inline bool tp_layer_collides(const tp_tile_layer *layer) {
    return layer->solid && layer->alpha >= 0.25;
}
