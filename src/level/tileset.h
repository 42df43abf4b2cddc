/* The tileset's insides, for the readers that build one. */
#pragma once

#include "base/memory.h"
#include "tileproof/render.h"
#include "tileproof/tileset.h"

#include <stdatomic.h>

enum {
    TP_SUPERTUX_CELL = 32,
    TP_SHAPE_SIZE = 32, /* The cell's side in the units of tp_tile_shape. */
    TP_LARGEST_CELL = 4096,
    TP_DIRECT_IDS = 1 << 16,
    TP_WANG_PLACES = 8
};

/* A tile of a Tiled terrain set. The colours are terrains from 1, or 0 for none, at the top edge
 * and then clockwise at each corner and edge. */
typedef struct {
    uint32_t id;
    uint8_t colors[TP_WANG_PLACES];
    double weight;
} tp_wang_tile;

typedef struct {
    const char *name;
    bool has_corners, has_edges;
    const char **terrains;
    size_t terrain_count;
    tp_wang_tile *tiles;
    size_t tile_count;
} tp_wang_set;

struct tp_tileset {
    atomic_int owners;
    tp_arena arena;         /* Owns every string and list that the items below point to. */
    const char *path;       /* As tp_tileset_path gives it. */
    const char *tiled_file; /* The Tiled file that it is all of, or NULL. */
    bool is_missing;        /* The file could not be read, so nothing is known of any id. */
    bool hangs_game;        /* SuperTux never finishes reading the file. */
    bool has_plain_paths;   /* A frame's file is a path on disk, not one in SuperTux's data. */
    tp_point cell;
    TP_ARRAY(tp_tile_def) tiles;
    uint32_t *places; /* For an id below TP_DIRECT_IDS: its index in `tiles` plus 1, or 0. */
    TP_ARRAY(tp_tile_group) groups;
    TP_ARRAY(tp_autotile_set) autotiles;
    TP_ARRAY(tp_wang_set) wang_sets;
    tp_image_source images;      /* Finds a frame's file, on any thread. May be zero. */
    void (*release)(void *user); /* Called with images.user at the end. May be NULL. */
};

/* NULL if the source is zero or lacks the image. If memory ran out, it also sets *ran_out. */
const tp_image *tp_find_image(tp_image_source source, const char *name, bool *ran_out);

/* NULL if memory ran out. */
tp_tileset *tp_tileset_new(const char *path, tp_point cell);
/* Sorts the tiles, whose ids must differ, and makes them findable. */
void tp_tileset_finish(tp_tileset *tileset);
/* One more owner, who calls tp_tileset_free. */
tp_tileset *tp_tileset_share(const tp_tileset *tileset);

static inline const tp_tile_def *tp_find_tile(const tp_tileset *tileset, uint32_t id) {
    if (id >= TP_DIRECT_IDS) {
        return tp_tileset_find(tileset, id);
    }
    return tileset->places[id] ? &tileset->tiles.items[tileset->places[id] - 1] : NULL;
}

/* NULL if there are none. */
const tp_frame *tp_frame_at(tp_frames frames, double fps, double seconds);

/* The 20 values of a slope's data, by an index below TP_SLOPE_COUNT. */
enum { TP_SLOPE_COUNT = 20 };

static inline int32_t tp_slope_value(int32_t index) {
    return index / 4 * 16 + index % 4;
}

static inline bool tp_is_slope_value(int32_t data) {
    return data >= 0 && data < 80 && data % 16 < 4;
}

/* autotile.c */

/* The rule for a cell, given its neighbours or corners as bits with the first of a mask highest;
 * NULL if none matches. */
const tp_autotile_rule *tp_autotile_match(const tp_autotile_set *set, bool filled, uint32_t around);
/* Those bits for the cell x, y of a grid as tp_autotile takes it. */
uint32_t tp_autotile_around(const tp_autotile_set *set, const uint8_t *filled, tp_point size,
                            tp_point cell);
bool tp_autotile_rule_gives(const tp_autotile_rule *rule, uint32_t id);

/* Chooses the tiles for a grid of colours. For a set with corners alone, colors[x, y] is the top
 * left corner of cell x, y. */
void tp_wang_fill(const tp_wang_set *set, const uint8_t *colors, tp_point size, uint64_t seed,
                  uint32_t *ids);
