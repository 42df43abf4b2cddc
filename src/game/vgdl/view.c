/* A state for people: as a level to draw, and as a line of text. */
#include "base/buffer.h"
#include "base/numbers.h"
#include "game/vgdl/motion.h"
#include "level/geometry.h"
#include "level/level.h"
#include "level/limits.h"
#include "level/material.h"

#include <stdio.h>

enum { MAX_PROPERTIES = 12, USUAL_HEALTH_LIMIT = 1000 };

typedef struct {
    tp_property items[MAX_PROPERTIES];
    char numbers[MAX_PROPERTIES][TP_REAL_TEXT_SIZE];
    size_t count;
} property_list;

/* NULL is left out. */
static void add_text(property_list *list, const char *key, const char *value) {
    if (value != NULL) {
        list->items[list->count++] = (tp_property){key, value, TP_TEXT};
    }
}

static void add_number(property_list *list, const char *key, double value, bool is_wanted) {
    if (is_wanted && isfinite(value)) {
        char *text = tp_format_real(value, list->numbers[list->count]);
        list->items[list->count++] = (tp_property){key, text, TP_NUMBER};
    }
}

static void add_switch(property_list *list, const char *key, bool is_set) {
    if (is_set) {
        list->items[list->count++] = (tp_property){key, "true", TP_BOOLEAN};
    }
}

/* A character of which it is the top sprite; failing that, any that makes it. */
static const char *symbol_of(const tp_vgdl_rules *rules, int32_t type) {
    const vg_mapping *best = NULL;
    int32_t best_score = 0;
    for (size_t i = 0; i < rules->mappings.count; i++) {
        const vg_mapping *mapping = &rules->mappings.items[i];
        bool is_top = true;
        for (int32_t j = 0; j < mapping->types.count; j++) {
            int32_t other = mapping->types.items[j];
            is_top &= other < 0 || rules->types.items[other].turn <= rules->types.items[type].turn;
        }
        int32_t score = !vg_list_has(mapping->types, type) ? 0 : is_top ? 2 : 1;
        if (score > best_score) {
            best = mapping;
            best_score = score;
        }
    }
    return best != NULL ? best->symbol : NULL;
}

static bool is_shot(const vg_game *game, int32_t type) {
    bool found = game->kinds[type].traits.is_from_avatar;
    for (int32_t i = 0; i < game->type_count; i++) {
        const vg_kind *kind = &game->kinds[i];
        found |= vg_is_avatar(kind->behaviour) &&
                 (kind->traits.stype == type || vg_list_has(kind->traits.stypes, type));
    }
    return found;
}

static tp_status add_legend_entry(const vg_game *game, int32_t index, tp_level *level) {
    const vg_type *type = &game->rules->types.items[index];
    const vg_traits *traits = &type->traits;
    property_list list = {0};
    add_text(&list, "class", type->sprite_class->name);
    add_text(&list, "category", tp_vgdl_category_name(tp_vg_category(type, is_shot(game, index))));
    add_text(&list, "img", traits->image);
    add_text(&list, "orientedImg", traits->oriented_image);
    add_switch(&list, "autotiling", traits->autotiling);
    add_switch(&list, "hidden", type->hidden[0]);
    add_number(&list, "randomtiling", traits->random_tiling, traits->random_tiling >= 0);
    add_number(&list, "frameRate", traits->frame_rate, traits->frame_rate >= 0);
    add_number(&list, "shrinkfactor", traits->shrink, traits->shrink != 1);
    add_number(&list, "count", game->start->rosters[index].count,
               game->start->rosters[index].count > 0);
    /* The rules decide what blocks. But a map's file may not contradict a built-in material. */
    int32_t built_in = tp_material_find(tp_span_of(type->name));
    tp_tile tile = {.material = type->name,
                    .symbol = symbol_of(game->rules, index),
                    .walkable = built_in < 0 || tp_material_is_walkable(built_in),
                    .color = traits->color,
                    .properties = {list.items, list.count}};
    uint32_t id = 0;
    return tp_level_add_tile(level, &tile, &id);
}

static const char *facing_of(const vg_body *body) {
    if (body->dx == 0 && body->dy == 0) {
        return NULL;
    }
    if (fabs(body->dx) >= fabs(body->dy)) {
        return tp_side_name(body->dx > 0 ? TP_EAST : TP_WEST);
    }
    return tp_side_name(body->dy > 0 ? TP_SOUTH : TP_NORTH);
}

static tp_status add_sprite(const vg_game *game, const vg_state *state, const vg_sprite *sprite,
                            const char *symbol, tp_level *level) {
    const vg_kind *kind = &game->kinds[sprite->type];
    const vg_body *body = vg_peek(game, sprite);
    property_list list;
    list.count = 0;
    add_text(&list, "facing", sprite->flags & VG_ORIENTED ? facing_of(body) : NULL);
    for (int32_t player = 0; player < game->players; player++) {
        add_number(&list, "player", player + 1, sprite == vg_at(state, state->avatars[player]));
    }
    double rotation = kind->has_extra ? vg_extra_of(sprite)->rotation : kind->traits.rotation;
    add_number(&list, "rotation", rotation, rotation != 0);
    int32_t limit = kind->traits.health_limit;
    double full = tp_max(limit != USUAL_HEALTH_LIMIT ? limit : body->max_health, 1);
    add_number(&list, "health", fmin(body->health / full, 1), body->health > 0);
    double block = game->block;
    tp_object object = {.kind = game->rules->types.items[sprite->type].name,
                        .x = sprite->box.x / block,
                        .y = sprite->box.y / block,
                        .w = sprite->box.w / block,
                        .h = sprite->box.h / block,
                        .symbol = symbol,
                        .color = kind->traits.color,
                        .properties = {list.items, list.count}};
    /* One that is further off than any file may hold is left out. It could not be seen anyway. */
    return tp_object_excess(&object) == NULL ? tp_level_add_object(level, &object) : TP_OK;
}

/* GVGAI draws only the types that have a place in the draw order. */
static tp_status add_sprites(const vg_game *game, const vg_state *state, tp_level *level) {
    const tp_vgdl_rules *rules = game->rules;
    tp_status status = TP_OK;
    for (size_t i = 0; i < rules->draw_order.count; i++) {
        int32_t index = rules->draw_order.items[i];
        const vg_type *type = &rules->types.items[index];
        if (state->rosters[index].count == 0 ||
            (type->invisible[0] && type->invisible[game->players - 1])) {
            continue;
        }
        const char *symbol = symbol_of(rules, index);
        for (const vg_sprite *sprite = vg_first(game, state, index);
             sprite != NULL && status == TP_OK; sprite = vg_next(state, sprite)) {
            if (!(sprite->flags & VG_DISABLED)) {
                status = add_sprite(game, state, sprite, symbol, level);
            }
        }
    }
    return status;
}

static tp_status fill_view(const vg_game *game, const vg_state *state, tp_level *level) {
    property_list list = {0};
    add_text(&list, "style", "vgdl");
    add_number(&list, "tick", state->clock + 1, true);
    tp_status status = tp_level_set_properties(level, (tp_properties){list.items, list.count});
    for (int32_t type = 0; type < game->type_count && status == TP_OK; type++) {
        if (game->rules->types.items[type].sprite_class != NULL) {
            status = add_legend_entry(game, type, level);
        }
    }
    return status == TP_OK ? add_sprites(game, state, level) : status;
}

tp_status tp_vg_view(const void *compiled, const tp_state *state, tp_level **out) {
    const vg_game *game = compiled;
    tp_tile ground = {.material = "empty", .symbol = " ", .walkable = true};
    tp_status status = tp_level_new(game->width, game->height, &ground, out);
    if (status == TP_OK) {
        status = fill_view(game, (const vg_state *)state, *out);
    }
    if (status != TP_OK) {
        tp_level_free(*out);
        *out = NULL;
    }
    return status;
}

static void describe_player(const vg_game *game, const vg_state *state, int32_t player,
                            tp_buffer *text) {
    const vg_sprite *avatar = vg_at(state, state->avatars[player]);
    const vg_body *body = vg_body_of(avatar);
    if (game->players > 1) {
        tp_put_format(text, "%splayer %d: ", player > 0 ? "; " : "", (int)player + 1);
    }
    tp_put(text, "score ");
    tp_put_integer(text, state->score[player]);
    if (body->max_health != 0 || body->health != 0) {
        tp_put_format(text, ", health %d", (int)body->health);
    }
    for (int32_t type = 0; type < game->type_count; type++) {
        int32_t amount = vg_amount(game, avatar, type);
        if (amount != 0) {
            tp_put_format(text, ", %s %d", game->rules->types.items[type].name, (int)amount);
        }
    }
}

static void describe_ending(const vg_game *game, const vg_state *state, tp_buffer *text) {
    if (state->ending == TP_VGDL_TERMINATION) {
        const vg_termination *ending = &game->rules->terminations.items[state->termination];
        tp_put_format(text, "; ended by %s on line %d", tp_vg_condition(ending->condition)->name,
                      (int)ending->place.line);
    } else if (state->ending == TP_VGDL_TICK_CAP) {
        tp_put_format(text, "; cut off at the cap of %d ticks", (int)game->rules->max_ticks);
    } else if (state->refused > 0) {
        tp_put_format(text, "; %s the limit of %d sprites or timers",
                      state->ending == TP_VGDL_SPRITE_LIMIT ? "cut off at" : "at",
                      (int)game->sprite_limit);
    }
}

void tp_vg_describe(const void *compiled, const tp_state *opaque, char *text, size_t size) {
    const vg_game *game = compiled;
    const vg_state *state = (const vg_state *)opaque;
    tp_buffer buffer = {0};
    for (int32_t player = 0; player < game->players; player++) {
        describe_player(game, state, player, &buffer);
    }
    describe_ending(game, state, &buffer);
    (void)snprintf(text, size, "%.*s", buffer.failed ? 0 : (int)buffer.size,
                   buffer.failed ? "" : buffer.data);
    tp_buffer_free(&buffer);
}
