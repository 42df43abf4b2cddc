/* Finding the sprites near a place.
 *
 * There are two hash tables. The first holds the sprites that fill one cell, by that cell. The
 * second holds all others, by the square of 2 x 2 cells in which their top left corner lies. Both
 * wrap around. Types that are not hashed are found by going through their rosters.
 *
 * Shots that no rule removes fly on for ever. So a sprite far off screen is left out of the tables
 * for as long as none of its partners has strayed. */
#pragma once

#include "base/numbers.h"
#include "game/vgdl/world.h"

/* The first and last columns and rows that a box overlaps. To hash them it makes no difference
 * whether bias_cells is added. */
typedef struct {
    uint32_t left, top, right, bottom;
} vg_cells;

/* With the bias. */
static inline vg_cells vg_cells_of(const vg_game *game, vg_box box) {
    return (vg_cells){vg_biased_cell(game, box.x), vg_biased_cell(game, box.y),
                      vg_biased_cell(game, box.x + box.w - 1),
                      vg_biased_cell(game, box.y + box.h - 1)};
}

/* The part of biased cells that is in the level. Empty if w or h is not above 0. */
static inline tp_rect vg_clip_cells(const vg_game *game, vg_cells cells) {
    int32_t left = tp_max(0, (int32_t)(cells.left - game->bias_cells));
    int32_t top = tp_max(0, (int32_t)(cells.top - game->bias_cells));
    int32_t right = tp_min(game->width, (int32_t)(cells.right - game->bias_cells) + 1);
    int32_t bottom = tp_min(game->height, (int32_t)(cells.bottom - game->bias_cells) + 1);
    return (tp_rect){left, top, right - left, bottom - top};
}

/* Whether a sprite with this corner is "in the grid": wholly on screen, in a game whose sprites all
 * have the size of a cell. Nearly all are, and the arithmetic for them is much simpler. */
static inline bool vg_is_in_grid(const vg_game *game, int32_t x, int32_t y) {
    return (uint32_t)x < game->grid_w && (uint32_t)y < game->grid_h;
}

static inline bool vg_is_off_screen(const vg_game *game, vg_box box) {
    return ((box.x + box.w - 1) | (box.y + box.h - 1) | (game->screen_w - 1 - box.x) |
            (game->screen_h - 1 - box.y)) < 0;
}

/* Whether all that can touch a sprite with this corner, or feel it as ground, must be wholly off
 * screen. */
static inline bool vg_is_remote(const vg_game *game, int32_t x, int32_t y) {
    return (uint32_t)x + game->near_margin >= game->near_w ||
           (uint32_t)y + game->near_margin >= game->near_h;
}

/* Whether a corner is short of VG_FAR, and so needs no clamping. */
static inline bool vg_is_in_range(int32_t x, int32_t y) {
    return (((uint32_t)x + VG_FAR) | ((uint32_t)y + VG_FAR)) < 2U * VG_FAR;
}

/* Whether a type has rules with itself, and has formed a pile. */
static inline bool vg_meets_own_pile(const vg_state *state, const vg_kind *kind) {
    return (state->piled & kind->bit & kind->partners) != 0;
}

/* Without the bias. */
static inline vg_cells vg_cells_in_grid(const vg_game *game, int32_t x, int32_t y) {
    uint64_t across = (uint32_t)x * game->grid_multiplier;
    uint64_t down = (uint32_t)y * game->grid_multiplier;
    return (vg_cells){(uint32_t)(across >> VG_GRID_SHIFT), (uint32_t)(down >> VG_GRID_SHIFT),
                      (uint32_t)((across + game->grid_rest) >> VG_GRID_SHIFT),
                      (uint32_t)((down + game->grid_rest) >> VG_GRID_SHIFT)};
}

/* vg_overlap, where both have the size of a cell. */
static inline bool vg_overlap_in_grid(int32_t block, int32_t x, int32_t y, const vg_sprite *other) {
    uint32_t span = 2 * (uint32_t)block - 1;
    return ((uint32_t)(x + block - 1 - other->box.x) < span) &
           ((uint32_t)(y + block - 1 - other->box.y) < span);
}

static inline uint32_t vg_bucket(const vg_game *game, uint32_t layer, uint32_t column,
                                 uint32_t row) {
    return (layer + row * game->bucket_stride + column) & game->bucket_mask;
}

/* Where the second table begins. */
static inline uint32_t vg_loose_buckets(const vg_game *game) {
    return game->bucket_mask + 1;
}

/* The squares in which a sprite must lie if it is to overlap the cells. */
static inline vg_cells vg_squares_near(vg_cells cells, uint32_t reach) {
    enum { WRAP = 2 * VG_MAX_BUCKETS }; /* Keeps cells without a bias from going below 0. */
    return (vg_cells){(cells.left + WRAP - reach) / 2, (cells.top + WRAP - reach) / 2,
                      (cells.right + WRAP) / 2, (cells.bottom + WRAP) / 2};
}

static inline void vg_leave_bucket(vg_world *world, const vg_sprite *sprite) {
    if (sprite->chain != 0) {
        vg_at(world->state, sprite->chain)->chain_back = sprite->chain_back;
    }
    if (sprite->chain_back != 0) {
        vg_at(world->state, sprite->chain_back)->chain = sprite->chain;
    } else if (sprite->bucket != VG_NO_BUCKET) {
        world->buckets[sprite->bucket] = sprite->chain;
    }
}

VG_INLINE bool vg_is_one_cell(vg_cells cells) {
    return cells.left + cells.top == cells.right + cells.bottom;
}

/* Whether a sprite in the grid belongs in the first table. */
VG_INLINE bool vg_is_tiled(const vg_kind *kind, vg_cells cells) {
    return !kind->stays_loose && vg_is_one_cell(cells);
}

VG_INLINE uint32_t vg_bucket_for(const vg_game *game, const vg_kind *kind, vg_cells cells,
                                 bool fills_cell) {
    return fills_cell ? vg_bucket(game, kind->layer, cells.left, cells.top)
                      : vg_loose_buckets(game) +
                            vg_bucket(game, kind->layer, cells.left / 2, cells.top / 2);
}

VG_INLINE void vg_file(vg_world *world, const vg_kind *kind, vg_sprite *sprite, vg_cells cells,
                       bool fills_cell) {
    uint32_t bucket = vg_bucket_for(world->game, kind, cells, fills_cell);
    if (bucket == sprite->bucket) {
        return;
    }
    *(fills_cell ? &world->state->tiled : &world->state->loose) |= kind->bit;
    vg_leave_bucket(world, sprite);
    vg_ref ref = vg_ref_of(world->state, sprite);
    vg_ref next = world->buckets[bucket];
    world->buckets[bucket] = ref;
    sprite->bucket = (uint16_t)bucket;
    sprite->chain = next;
    sprite->chain_back = 0;
    if (next != 0) {
        vg_at(world->state, next)->chain_back = ref;
    }
}

VG_INLINE void vg_file_in_grid(vg_world *world, const vg_kind *kind, vg_sprite *sprite) {
    vg_cells cells = vg_cells_in_grid(world->game, sprite->box.x, sprite->box.y);
    vg_file(world, kind, sprite, cells, vg_is_tiled(kind, cells));
}

/* `types` are those of the layer being searched; a bucket may also hold sprites of other layers. */
typedef void (*vg_visitor)(vg_world *world, vg_sprite *other, uint64_t types, void *context);

VG_INLINE void vg_visit_chain(vg_world *world, uint32_t ref, uint64_t types, vg_visitor visit,
                              void *context) {
    while (ref != 0) {
        vg_sprite *other = vg_at(world->state, ref);
        ref = other->chain;
        visit(world, other, types, context);
    }
}

VG_INLINE void vg_visit_buckets(vg_world *world, const vg_ref *table, const vg_layer *layer,
                                vg_cells cells, vg_visitor visit, void *context) {
    uint32_t row = cells.top;
    do {
        uint32_t column = cells.left;
        do {
            vg_ref first = table[vg_bucket(world->game, layer->offset, column, row)];
            vg_visit_chain(world, first, layer->types, visit, context);
        } while (column++ < cells.right);
    } while (row++ < cells.bottom);
}

/* Visits all sprites of `types`. No type may have the shared bit, or an empty roster. */
VG_INLINE void vg_visit_rosters(vg_world *world, uint64_t types, vg_visitor visit, void *context) {
    vg_state *state = world->state;
    for (uint64_t rest = types; rest != 0; rest &= rest - 1) {
        vg_ref ref = state->rosters[world->game->layers[vg_lowest_bit(rest)].type].first;
        do {
            vg_sprite *other = vg_at(state, ref);
            ref = other->next;
            visit(world, other, UINT64_MAX, context);
        } while (ref != 0);
    }
}

/* Visits all sprites of `types` that are not hashed. */
VG_INLINE void vg_visit_listed(vg_world *world, uint64_t types, vg_visitor visit, void *context) {
    vg_visit_rosters(world, types & world->state->listed, visit, context);
}

/* Visits the sprites of `types` that fill one of the cells, and some others. */
VG_INLINE void vg_visit_tiled(vg_world *world, vg_cells cells, uint64_t types, vg_visitor visit,
                              void *context) {
    for (uint64_t rest = types & world->state->tiled; rest != 0;) {
        const vg_layer *layer = &world->game->layers[vg_lowest_bit(rest)];
        rest &= ~layer->types;
        vg_visit_buckets(world, world->buckets, layer, cells, visit, context);
    }
}

/* Visits the hashed sprites of `types` that overlap the cells, and some others. */
VG_INLINE void vg_visit_hashed(vg_world *world, vg_cells cells, uint64_t types, vg_visitor visit,
                               void *context) {
    const vg_game *game = world->game;
    vg_visit_tiled(world, cells, types, visit, context);
    for (uint64_t rest = types & world->state->loose; rest != 0;) {
        const vg_layer *layer = &game->layers[vg_lowest_bit(rest)];
        rest &= ~layer->types;
        vg_visit_buckets(world, world->buckets + vg_loose_buckets(game), layer,
                         vg_squares_near(cells, (uint32_t)game->reach), visit, context);
    }
}
