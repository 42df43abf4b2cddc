/* The turns of plain missiles. They are often the most numerous sprites that move, and all of a
 * type move at once, so one look at where their partners are spares most of them a search. */
#include "game/vgdl/motion.h"
#include "game/vgdl/nearby.h"

typedef struct {
    int32_t left, top, right, bottom;
} bounds;

/* The corners at which a missile overlaps some bounds. The sums wrap around. */
typedef struct {
    uint32_t left, top, w, h;
} zone;

static const zone nowhere = {0};
static const zone everywhere = {UINT32_C(1) << 31, UINT32_C(1) << 31, UINT32_MAX, UINT32_MAX};

/* What holds for all missiles of a type during their turn. */
typedef struct {
    zone listed, hashed; /* Round their partners that are not in the hash tables, and that are. */
    uint32_t room_w, room_h; /* A corner below these is in the grid or, without cells, on screen. */
    bool creeps;             /* They are slow, and their hashed partners all fill their cells. */
    bool is_alone;           /* The type has strayed, and none of its partners has. */
} outlook;

/* All that decides a missile's step, as bits. One with the same as the last takes the same step. */
typedef struct {
    uint64_t size_and_flags, dx, dy, speed;
} course;

VG_INLINE bool is_in(zone area, int32_t x, int32_t y) {
    return (uint32_t)y - area.top < area.h && (uint32_t)x - area.left < area.w;
}

VG_INLINE void widen(vg_world *world, vg_sprite *other, uint64_t types, void *context) {
    (void)world;
    (void)types;
    bounds *all = context;
    all->left = tp_min(all->left, other->box.x);
    all->top = tp_min(all->top, other->box.y);
    all->right = tp_max(all->right, other->box.x + other->box.w);
    all->bottom = tp_max(all->bottom, other->box.y + other->box.h);
}

VG_INLINE zone zone_round(vg_world *world, const vg_kind *kind, uint64_t types) {
    if (types == 0) {
        return nowhere;
    }
    bounds all = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    vg_visit_rosters(world, types, widen, &all);
    int32_t left = all.left - kind->prototype->box.w + 1;
    int32_t top = all.top - kind->prototype->box.h + 1;
    return (zone){(uint32_t)left, (uint32_t)top, (uint32_t)(all.right - left),
                  (uint32_t)(all.bottom - top)};
}

/* Going through the hashed partners pays only if they are fewer than the missiles. */
VG_INLINE zone zone_of_hashed_partners(vg_world *world, const vg_kind *kind, int32_t count) {
    const vg_state *state = world->state;
    uint64_t types = kind->sought & (state->tiled | state->loose);
    for (uint64_t rest = types; rest != 0 && count > 0; rest &= rest - 1) {
        count -= state->rosters[world->game->layers[vg_lowest_bit(rest)].type].count;
    }
    bool is_known = count > 0 && !(types & VG_SHARED_BIT) && !(kind->partners & kind->bit);
    return is_known ? zone_round(world, kind, types) : everywhere;
}

VG_INLINE outlook outlook_of(vg_world *world, const vg_kind *kind, int32_t count,
                             bool needs_cells) {
    const vg_game *game = world->game;
    const vg_state *state = world->state;
    outlook ahead = {.listed = zone_round(world, kind, kind->partners & state->listed)};
    if (!needs_cells) {
        ahead.room_w = (uint32_t)tp_max(0, game->screen_w - kind->prototype->box.w + 1);
        ahead.room_h = (uint32_t)tp_max(0, game->screen_h - kind->prototype->box.h + 1);
        return ahead;
    }
    ahead.hashed = zone_of_hashed_partners(world, kind, count);
    ahead.room_w = vg_meets_own_pile(state, kind) ? 0 : game->grid_w;
    ahead.room_h = game->grid_h;
    ahead.creeps = !kind->seeks_for_both && 3 * kind->stride < game->block &&
                   !(kind->partners & (state->loose | kind->bit));
    ahead.is_alone = (state->strayed & kind->bit) && !(state->strayed & kind->partners);
    return ahead;
}

VG_INLINE uint64_t bits_at(const void *record, size_t offset) {
    uint64_t bits;
    memcpy(&bits, (const char *)record + offset, sizeof bits);
    return bits;
}

VG_INLINE course course_of(const vg_sprite *sprite) {
    const vg_body *body = vg_body_of(sprite);
    return (course){bits_at(sprite, offsetof(vg_box, w)), bits_at(body, offsetof(vg_body, dx)),
                    bits_at(body, offsetof(vg_body, dy)), bits_at(body, offsetof(vg_body, speed))};
}

VG_INLINE bool is_on_course(const vg_sprite *sprite, course known) {
    course own = course_of(sprite);
    return own.size_and_flags == known.size_and_flags && own.dx == known.dx && own.dy == known.dy &&
           own.speed == known.speed;
}

/* Whether it has its type's size and speed, and a step would be a whole stride. */
VG_INLINE bool is_plain(const vg_kind *kind, const vg_sprite *sprite) {
    const vg_body *body = vg_body_of(sprite);
    return (sprite->flags & (VG_FRESH | VG_ORIENTED)) == VG_ORIENTED &&
           sprite->box.w == kind->prototype->box.w && sprite->box.h == kind->prototype->box.h &&
           body->speed == kind->traits.speed && fabs(body->dx) + fabs(body->dy) == 1;
}

/* The turn with no short cuts. One that seeks for both must look round even if it stands still. */
static VG_OUT_OF_LINE void drift(vg_world *world, const vg_kind *kind, vg_sprite *sprite) {
    vg_begin_turn(sprite);
    vg_drift(world, kind, sprite);
    if (kind->seeks_for_both && vg_same_box(sprite->box, vg_body_of(sprite)->last)) {
        tp_vg_move(world, sprite, sprite->box.x, sprite->box.y);
    }
}

/* Whether a step along one axis has left a sprite straddling the same two cells. */
VG_INLINE bool kept_to_its_cells(const vg_game *game, const vg_sprite *sprite, tp_point step) {
    int32_t along = step.x != 0 ? sprite->box.x : sprite->box.y;
    uint32_t past_edge = (uint32_t)(along - vg_cell(game, along) * game->block - 1);
    uint32_t inner = (uint32_t)game->block - 1;
    return (past_edge < inner) & (past_edge - (uint32_t)(step.x + step.y) < inner) &
           ((step.x == 0) | (step.y == 0));
}

/* The rest of a move in the grid. One that creeps meets a new sprite only in a new cell. */
VG_INLINE void change_cells(vg_world *world, const vg_kind *kind, vg_sprite *sprite, tp_point step,
                            const outlook *ahead) {
    const vg_game *game = world->game;
    bool is_near = is_in(ahead->hashed, sprite->box.x, sprite->box.y);
    if (!is_near && kind->groups_over == NULL) {
        if (kind->is_hashed) {
            vg_file_in_grid(world, kind, sprite);
        }
    } else if (!ahead->creeps || sprite->note != 0 || !kept_to_its_cells(game, sprite, step) ||
               !vg_is_in_grid(game, sprite->box.x - step.x, sprite->box.y - step.y)) {
        tp_vg_enter_grid(world, kind, sprite, is_near ? kind->sought : 0);
    }
}

/* A move that skips what it can. True if it went over the edge without telling anything. */
VG_INLINE bool fly(vg_world *world, const vg_kind *kind, vg_sprite *sprite, tp_point step,
                   const outlook *ahead, bool needs_cells) {
    int32_t x = sprite->box.x += step.x;
    int32_t y = sprite->box.y += step.y;
    if (!is_in(ahead->listed, x, y)) {
        if ((uint32_t)x < ahead->room_w && (uint32_t)y < ahead->room_h) {
            if (needs_cells) {
                change_cells(world, kind, sprite, step, ahead);
            }
            return false;
        }
        if (vg_is_in_range(x, y) &&
            (!needs_cells || (ahead->is_alone && sprite->bucket == VG_NO_BUCKET &&
                              vg_is_remote(world->game, x, y)))) {
            return true;
        }
    }
    tp_vg_move(world, sprite, x, y);
    return false;
}

/* `needs_cells` is the kind's, passed as a constant so that each case gets a loop of its own. */
VG_INLINE void fly_all(vg_world *world, const vg_kind *kind, const vg_roster *roster,
                       bool needs_cells) {
    vg_state *state = world->state;
    const outlook ahead = outlook_of(world, kind, roster->count, needs_cells);
    const int32_t cooldown = kind->traits.cooldown;
    course known = {0};
    tp_point step = {0};
    bool went_out = false;
    for (uint32_t ref = roster->first; ref != 0;) {
        vg_sprite *sprite = vg_at(state, ref);
        vg_body *body = vg_body_of(sprite);
        ref = sprite->next;
        if (VG_UNLIKELY(body->wait > 1 || !is_on_course(sprite, known))) {
            if (body->wait > 1 && !(sprite->flags & VG_FRESH) && !kind->seeks_for_both) {
                vg_begin_turn(sprite);
                continue;
            }
            if (body->wait > 1 || !is_plain(kind, sprite)) {
                drift(world, kind, sprite);
                continue;
            }
            known = course_of(sprite);
            step =
                (tp_point){(int32_t)(body->dx * kind->stride), (int32_t)(body->dy * kind->stride)};
        }
        body->last = sprite->box;
        body->wait = cooldown;
        went_out |= fly(world, kind, sprite, step, &ahead, needs_cells);
    }
    if (went_out) {
        /* It has no hashed partner to tell. One with no partner at all may share its bit. */
        state->strayed |= kind->partners != 0 ? kind->bit : 0;
        state->outside |= kind->edge_bit;
    }
}

static VG_OUT_OF_LINE void fly_through_cells(vg_world *world, const vg_kind *kind,
                                             const vg_roster *roster) {
    fly_all(world, kind, roster, true);
}

static VG_OUT_OF_LINE void fly_freely(vg_world *world, const vg_kind *kind,
                                      const vg_roster *roster) {
    fly_all(world, kind, roster, false);
}

bool tp_vg_run_missiles(vg_world *world, const vg_kind *kind, const vg_roster *roster) {
    if (roster->count == 1) {
        drift(world, kind, vg_at(world->state, roster->first));
    } else if (kind->needs_cells) {
        fly_through_cells(world, kind, roster);
    } else {
        fly_freely(world, kind, roster);
    }
    return true;
}
