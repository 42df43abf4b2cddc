/* What a move sets off: the sprite is filed anew, and it and all that it lands on are noted for the
 * rules between them. This is where most of a tick goes. */
#include "game/vgdl/nearby.h"

/* Notes a sprite without naming what it met: the scenery, the ground, or a pile. */
static VG_OUT_OF_LINE void note(vg_world *world, vg_sprite *sprite, uint64_t groups) {
    vg_alert(world, sprite, groups);
}

/* Makes room by forgetting those that the sprite no longer overlaps. If it comes to overlap one of
 * them again, it meets it again. */
static VG_OUT_OF_LINE void note_in_crowd(vg_world *world, vg_sprite *first, const vg_sprite *second,
                                         uint64_t groups) {
    vg_state *state = world->state;
    vg_note *note = vg_note_for(world, first);
    if (note->contacts != VG_CROWD) {
        vg_contacts kept = vg_ref_of(state, second);
        int32_t count = 0;
        for (vg_contacts rest = note->contacts; rest != 0; rest >>= VG_CONTACT_BITS) {
            if (vg_overlap(first->box, vg_at(state, (vg_ref)rest)->box)) {
                kept = kept << VG_CONTACT_BITS | (vg_ref)rest;
                count++;
            }
        }
        note->contacts = count < VG_MAX_CONTACTS ? kept : VG_CROWD;
    } else if (first->type == second->type && vg_same_box(first->box, second->box)) {
        state->piled |= world->kinds[first->type].bit;
    }
    vg_alert(world, first, groups);
}

/* Tests all four at once: only a part that is 0 borrows from its own top bit. */
VG_INLINE bool is_among(vg_ref ref, vg_contacts contacts) {
    const uint64_t ones = UINT64_C(0x0001000100010001);
    uint64_t differences = contacts ^ ref * ones;
    return ((differences - ones) & ~differences & ones << (VG_CONTACT_BITS - 1)) != 0;
}

static VG_OUT_OF_LINE void note_pair(vg_world *world, vg_sprite *first, const vg_sprite *second,
                                     uint64_t groups) {
    vg_ref ref = vg_ref_of(world->state, second);
    vg_note *note = vg_note_for(world, first);
    if (note->contacts == 0) {
        note->contacts = ref;
    } else if (!is_among(ref, note->contacts)) {
        if (note->contacts >> (64 - VG_CONTACT_BITS) != 0) {
            note_in_crowd(world, first, second, groups);
            return;
        }
        note->contacts = note->contacts << VG_CONTACT_BITS | ref;
    }
    vg_alert_note(world, note, groups);
}

VG_INLINE void note_both(vg_world *world, vg_sprite *mover, vg_sprite *other) {
    uint64_t as_first = world->kinds[mover->type].groups_with[other->type];
    uint64_t as_second = world->kinds[other->type].groups_with[mover->type];
    if (as_first != 0) {
        note_pair(world, mover, other, as_first);
    }
    if (as_second != 0) {
        note_pair(world, other, mover, as_second);
    }
}

/* It does no harm to meet a sprite twice, so the layer is not checked. */
VG_INLINE void meet(vg_world *world, vg_sprite *other, uint64_t layer, void *mover) {
    (void)layer;
    if (other != mover && vg_overlap(((vg_sprite *)mover)->box, other->box)) {
        note_both(world, mover, other);
    }
}

VG_INLINE void meet_in_grid(vg_world *world, vg_sprite *other, uint64_t layer, void *mover) {
    (void)layer;
    const vg_box *box = &((vg_sprite *)mover)->box;
    if (vg_overlap_in_grid(world->game->block, box->x, box->y, other) && other != mover) {
        note_both(world, mover, other);
    }
}

/* Where both fill a cell. */
VG_INLINE void meet_in_cell(vg_world *world, vg_sprite *other, uint64_t layer, void *mover) {
    (void)layer;
    if (vg_corner_bits(&((vg_sprite *)mover)->box) == vg_corner_bits(&other->box) &&
        other != mover) {
        note_both(world, mover, other);
    }
}

static VG_OUT_OF_LINE void meet_chain(vg_world *world, vg_sprite *mover, vg_ref first) {
    vg_visit_chain(world, first, 0, meet_in_grid, mover);
}

/* Looks through 2 x 2 buckets, or fewer if `right` or `below` is 0. They are mostly empty. */
VG_INLINE void meet_block(vg_world *world, vg_sprite *mover, const vg_ref *table, uint32_t corner,
                          uint32_t right, uint32_t below) {
    uint32_t mask = world->game->bucket_mask;
    vg_ref firsts[] = {table[corner & mask], table[(corner + right) & mask],
                       table[(corner + below) & mask], table[(corner + below + right) & mask]};
    if ((firsts[0] | firsts[1] | firsts[2] | firsts[3]) == 0) {
        return;
    }
    if (firsts[0] != 0) {
        meet_chain(world, mover, firsts[0]);
    }
    if (firsts[1] != 0 && firsts[1] != firsts[0]) {
        meet_chain(world, mover, firsts[1]);
    }
    if (firsts[2] != 0 && firsts[2] != firsts[0]) {
        meet_chain(world, mover, firsts[2]);
    }
    if (firsts[3] != 0 && firsts[3] != firsts[1] && firsts[3] != firsts[2]) {
        meet_chain(world, mover, firsts[3]);
    }
}

static VG_OUT_OF_LINE void meet_tiles(vg_world *world, vg_sprite *mover, uint64_t types,
                                      uint32_t corner, uint32_t right, uint32_t below) {
    do {
        const vg_layer *layer = &world->game->layers[vg_lowest_bit(types)];
        types &= ~layer->types;
        meet_block(world, mover, world->buckets, corner + layer->offset, right, below);
    } while (types != 0);
}

static VG_OUT_OF_LINE void meet_loose(vg_world *world, vg_sprite *mover, uint64_t types,
                                      uint32_t column, uint32_t row) {
    const vg_game *game = world->game;
    vg_cells squares = vg_squares_near((vg_cells){column, row, column, row}, 1);
    uint32_t corner = squares.top * game->bucket_stride + squares.left;
    do {
        const vg_layer *layer = &game->layers[vg_lowest_bit(types)];
        types &= ~layer->types;
        meet_block(world, mover, world->buckets + vg_loose_buckets(game), corner + layer->offset, 1,
                   game->bucket_stride);
    } while (types != 0);
}

VG_INLINE void enter_cell(vg_world *world, const vg_kind *kind, vg_sprite *sprite, vg_cells cells,
                          uint64_t partners) {
    const vg_game *game = world->game;
    if (kind->groups_over != NULL) {
        uint64_t groups = kind->groups_over[game->stacks[cells.top * game->width + cells.left]];
        if (groups != 0) {
            note(world, sprite, groups);
        }
    }
    for (uint64_t types = partners & world->state->tiled; types != 0;) {
        const vg_layer *layer = &game->layers[vg_lowest_bit(types)];
        vg_ref first = world->buckets[vg_bucket(game, layer->offset, cells.left, cells.top)];
        types &= ~layer->types;
        vg_visit_chain(world, first, 0, meet_in_cell, sprite);
    }
}

VG_INLINE void straddle_cells(vg_world *world, const vg_kind *kind, vg_sprite *sprite,
                              vg_cells cells, uint64_t partners) {
    const vg_game *game = world->game;
    if (kind->groups_over != NULL) {
        const uint16_t *upper = &game->stacks[cells.top * game->width];
        const uint16_t *lower = &game->stacks[cells.bottom * game->width];
        const uint64_t *over = kind->groups_over;
        uint64_t groups = over[upper[cells.left]] | over[upper[cells.right]] |
                          over[lower[cells.left]] | over[lower[cells.right]];
        if (groups != 0) {
            note(world, sprite, groups);
        }
    }
    if (partners & world->state->tiled) {
        meet_tiles(world, sprite, partners & world->state->tiled,
                   cells.top * game->bucket_stride + cells.left, cells.right - cells.left,
                   (cells.bottom - cells.top) * game->bucket_stride);
    }
}

VG_INLINE void enter_grid(vg_world *world, const vg_kind *kind, vg_sprite *sprite,
                          uint64_t partners) {
    vg_cells cells = vg_cells_in_grid(world->game, sprite->box.x, sprite->box.y);
    bool fills_cell = vg_is_one_cell(cells);
    if (fills_cell) {
        enter_cell(world, kind, sprite, cells, partners);
    } else {
        straddle_cells(world, kind, sprite, cells, partners);
    }
    if (kind->is_hashed) {
        vg_file(world, kind, sprite, cells, vg_is_tiled(kind, cells));
    }
    if (partners & world->state->loose) {
        meet_loose(world, sprite, partners & world->state->loose, cells.left, cells.top);
    }
}

void tp_vg_enter_grid(vg_world *world, const vg_kind *kind, vg_sprite *sprite, uint64_t partners) {
    enter_grid(world, kind, sprite, partners);
}

/* For a remote one, in a game whose sprites all have the size of a cell. */
VG_INLINE void enter_void(vg_world *world, const vg_kind *kind, vg_sprite *sprite) {
    vg_cells cells = vg_cells_of(world->game, sprite->box);
    uint32_t stride = world->game->bucket_stride;
    if (kind->is_hashed) {
        vg_file(world, kind, sprite, cells, vg_is_tiled(kind, cells));
    }
    uint64_t types = kind->partners & world->state->strayed;
    if (types & world->state->tiled) {
        meet_tiles(world, sprite, types & world->state->tiled, cells.top * stride + cells.left,
                   cells.right - cells.left, (cells.bottom - cells.top) * stride);
    }
    if (types & world->state->loose) {
        meet_loose(world, sprite, types & world->state->loose, cells.left, cells.top);
    }
}

VG_INLINE void file_anywhere(vg_world *world, const vg_kind *kind, vg_sprite *sprite,
                             vg_cells cells) {
    int32_t block = world->game->block;
    vg_file(world, kind, sprite, cells,
            vg_is_tiled(kind, cells) && sprite->box.w == block && sprite->box.h == block);
}

static VG_OUT_OF_LINE void enter_any_cells(vg_world *world, const vg_kind *kind,
                                           vg_sprite *sprite) {
    const vg_game *game = world->game;
    vg_cells cells = vg_cells_of(game, sprite->box);
    tp_rect area = kind->groups_over != NULL ? vg_clip_cells(game, cells) : (tp_rect){0};
    uint64_t groups = 0;
    for (int32_t row = area.y; row < area.y + area.h; row++) {
        for (int32_t column = area.x; column < area.x + area.w; column++) {
            groups |= kind->groups_over[game->stacks[row * game->width + column]];
        }
    }
    if (groups != 0) {
        note(world, sprite, groups);
    }
    vg_visit_hashed(world, cells, kind->partners, meet, sprite);
    if (kind->is_hashed) {
        file_anywhere(world, kind, sprite, cells);
    }
}

/* The first of a type to leave the screen may go on to meet those that were left out of the tables.
 */
static VG_OUT_OF_LINE void start_straying(vg_world *world, const vg_kind *kind) {
    const vg_game *game = world->game;
    vg_state *state = world->state;
    state->strayed |= kind->bit;
    for (int32_t i = 0; i < game->by_bit.count; i++) {
        int32_t type = game->by_bit.items[i];
        const vg_kind *other = &world->kinds[type];
        if (!other->is_hashed || !(other->partners & kind->bit) || !(other->bit & state->strayed)) {
            continue;
        }
        for (vg_sprite *sprite = vg_first(game, state, type); sprite != NULL;
             sprite = vg_next(state, sprite)) {
            if (sprite->bucket == VG_NO_BUCKET) {
                file_anywhere(world, other, sprite, vg_cells_of(game, sprite->box));
            }
        }
    }
}

static void leave_tables(vg_world *world, vg_sprite *sprite) {
    vg_leave_bucket(world, sprite);
    sprite->bucket = VG_NO_BUCKET;
    sprite->chain = sprite->chain_back = 0;
}

/* A sprite that fills a cell is either wholly on screen or has strayed, and the scenery is on it.
 */
VG_INLINE bool needs_cells_off_screen(const vg_state *state, const vg_kind *kind) {
    return kind->is_hashed || (kind->partners & (state->loose | state->strayed)) != 0;
}

static VG_OUT_OF_LINE void move_anywhere(vg_world *world, const vg_kind *kind, vg_sprite *sprite) {
    const vg_game *game = world->game;
    vg_box *box = &sprite->box;
    bool is_off_screen = vg_is_off_screen(game, *box);
    if (vg_is_outside(game, *box)) {
        world->state->outside |= kind->edge_bit;
        if (!(world->state->strayed & kind->bit) && is_off_screen) {
            start_straying(world, kind);
        }
        if (abs(box->x) > VG_FAR || abs(box->y) > VG_FAR) {
            box->x = tp_clamp(box->x, -VG_FAR, VG_FAR);
            box->y = tp_clamp(box->y, -VG_FAR, VG_FAR);
        }
    }
    if (kind->probe_groups != 0) {
        note(world, sprite, kind->probe_groups);
    }
    bool is_remote = vg_is_remote(game, box->x, box->y);
    if (is_remote && !(kind->partners & world->state->strayed)) {
        leave_tables(world, sprite);
        return;
    }
    vg_visit_listed(world, kind->partners & (is_remote ? world->state->strayed : UINT64_MAX), meet,
                    sprite);
    if (kind->needs_cells && is_remote && game->grid_w != 0) {
        enter_void(world, kind, sprite);
    } else if (kind->needs_cells &&
               (!is_off_screen || needs_cells_off_screen(world->state, kind))) {
        enter_any_cells(world, kind, sprite);
    }
}

static VG_OUT_OF_LINE void move_in_grid(vg_world *world, const vg_kind *kind, vg_sprite *sprite) {
    vg_visit_listed(world, kind->partners, meet_in_grid, sprite);
    if (kind->needs_cells) {
        enter_grid(world, kind, sprite, kind->partners);
    }
}

/* Whether it is out of the tables, and is going where there is nothing for it to meet. */
VG_INLINE bool stays_lost(const vg_world *world, const vg_kind *kind, const vg_sprite *sprite) {
    uint64_t strayed = world->state->strayed;
    return sprite->bucket == VG_NO_BUCKET && (strayed & kind->bit) && !(strayed & kind->partners) &&
           vg_is_remote(world->game, sprite->box.x, sprite->box.y) &&
           vg_is_in_range(sprite->box.x, sprite->box.y);
}

static inline bool is_twin(const vg_world *world, vg_ref ref, const vg_sprite *sprite) {
    const vg_sprite *other = vg_at(world->state, ref);
    return ref != 0 && vg_corner_bits(&other->box) == vg_corner_bits(&sprite->box) &&
           other->type == sprite->type && other != sprite;
}

/* Another sprite of the same type at the same corner in the grid, if one is at hand: the one before
 * it on the roster, or the last to come to that place. Otherwise 0. */
static inline vg_ref find_twin(const vg_world *world, const vg_sprite *sprite, uint32_t bucket) {
    if (is_twin(world, sprite->previous, sprite)) {
        return sprite->previous;
    }
    return is_twin(world, world->buckets[bucket], sprite) ? world->buckets[bucket] : 0;
}

/* One that lands exactly on another of its type touches what that one does, and all of those have
 * their notes already. Without this, piling sprites on a pile would take quadratic time. */
static VG_OUT_OF_LINE void move_to_pile(vg_world *world, const vg_kind *kind, vg_sprite *sprite) {
    vg_cells cells = vg_cells_in_grid(world->game, sprite->box.x, sprite->box.y);
    bool fills_cell = vg_is_tiled(kind, cells);
    vg_ref ref = find_twin(world, sprite, vg_bucket_for(world->game, kind, cells, fills_cell));
    if (ref == 0) {
        world->stirred |= kind->bit;
        move_in_grid(world, kind, sprite);
        return;
    }
    vg_sprite *twin = vg_at(world->state, ref);
    world->state->piled |= kind->bit;
    if (kind->groups_with[sprite->type] != 0) {
        note(world, twin, kind->groups_with[sprite->type]);
    }
    if (twin->note != 0) {
        const vg_note *known = &world->notes[twin->note - 1];
        vg_note *own = vg_note_for(world, sprite);
        own->contacts = known->contacts;
        vg_alert_note(world, own, known->now);
    }
    if (kind->is_hashed) {
        vg_file(world, kind, sprite, cells, fills_cell);
    }
}

void tp_vg_move(vg_world *world, vg_sprite *sprite, int32_t x, int32_t y) {
    const vg_kind *kind = &world->kinds[sprite->type];
    vg_state *state = world->state;
    state->busy |= kind->turn_bit;
    world->stirred |= kind->bit;
    sprite->box.x = x;
    sprite->box.y = y;
    if (kind->probe_groups != 0) {
        move_anywhere(world, kind, sprite);
    } else if (!vg_is_in_grid(world->game, x, y)) {
        if (stays_lost(world, kind, sprite)) {
            state->outside |= kind->edge_bit;
        } else {
            move_anywhere(world, kind, sprite);
        }
    } else if (VG_UNLIKELY(vg_meets_own_pile(state, kind))) {
        move_to_pile(world, kind, sprite);
    } else {
        move_in_grid(world, kind, sprite);
    }
}

void tp_vg_join_pile(vg_world *world, vg_sprite *sprite, int32_t x, int32_t y) {
    const vg_kind *kind = &world->kinds[sprite->type];
    if (!vg_is_in_grid(world->game, x, y) || kind->probe_groups != 0) {
        tp_vg_move(world, sprite, x, y);
        return;
    }
    world->state->busy |= kind->turn_bit;
    sprite->box.x = x;
    sprite->box.y = y;
    move_to_pile(world, kind, sprite);
}
