/* The formats of a stitched map, and its spoiler log. */
#include "formats/celeste/celeste.h"
#include "formats/rooms/json.h"
#include "level/tile_rooms.h"
#include "tileproof/platform.h"

#include <string.h>

static void put_room_name(tp_buffer *out, const tp_stitched *map, int32_t index) {
    const tp_placed *placed = &map->rooms.items[index];
    tp_put_printable(out, placed->name);
    tp_put(out, " (");
    tp_put_printable(out, placed->room->map->name);
    tp_put_char(out, '/');
    tp_put_printable(out, placed->room->shape->name);
    tp_put_char(out, ')');
}

/* How the player gets from one step's place to the next one's, in another room. */
static void put_way(tp_buffer *out, const tp_stitched *map, const tp_route_step *from,
                    const tp_route_step *to) {
    const tp_room *room = map->rooms.items[from->room].room;
    for (int32_t i = 0; i < room->hole_count; i++) {
        tp_link link;
        if (room->holes[i].node == from->node &&
            tp_link_from(map, (tp_link_end){from->room, i}, &link) && link.to.room == to->room) {
            tp_put_format(out, "\n  go %s, by hole %d, to ",
                          tp_direction_names[room->holes[i].side], room->holes[i].idx);
            return;
        }
    }
    tp_put(out, "\n  warp to ");
}

static void put_step(tp_buffer *out, const tp_stitched *map, const tp_route_step *before,
                     const tp_route_step *step) {
    if (step->deed == TP_DO_GO && step->room != before->room) {
        put_way(out, map, before, step);
        put_room_name(out, map, step->room);
    } else if (step->deed == TP_DO_GO) {
        tp_put(out, "\n    on to ");
        tp_put_printable(out, map->rooms.items[step->room].room->nodes[step->node]);
    } else if (step->deed == TP_DO_TAKE) {
        tp_put_format(out, "\n    take the %s", tp_item_names[map->items.items[step->index].kind]);
    } else if (step->deed == TP_DO_OPEN) {
        tp_put_format(out, "\n    open lock %d", map->doors.items[step->index].lock);
    } else if (step->deed == TP_DO_FINISH) {
        tp_put(out, "\n    finish");
    } else {
        tp_put(out, step->deed == TP_DO_SET ? "\n    switch on " : "\n    switch off ");
        tp_put_printable(out, step->flag);
    }
}

static void put_contents(tp_buffer *out, const tp_stitched *map, int32_t index) {
    const tp_room *room = map->rooms.items[index].room;
    tp_put(out, index == map->start ? "; the start" : "");
    tp_put(out, index == map->end ? "; the end" : "");
    for (size_t i = 0; i < map->items.count; i++) {
        const tp_item *item = &map->items.items[i];
        if (item->room == index) {
            tp_put_format(out, "; a %s at ", tp_item_names[item->kind]);
            tp_put_real(out, room->spots[item->spot].x);
            tp_put_char(out, ',');
            tp_put_real(out, room->spots[item->spot].y);
        }
    }
    for (size_t i = 0; i < map->doors.count; i++) {
        if (map->doors.items[i].room == index) {
            tp_put_format(out, "; lock %d", map->doors.items[i].lock);
        }
    }
    for (int32_t i = 0; i < room->switch_count; i++) {
        tp_put(out, "; a switch for ");
        tp_put_printable(out, room->switches[i].flag);
    }
}

tp_status tp_stitched_write_log(const tp_stitched *map, tp_diags *diags, tp_bytes *out) {
    (void)diags;
    tp_buffer text = {0};
    tp_put_format(&text, "Seed %lld: ", (long long)map->seed);
    tp_put_settings_words(&text, &map->settings);
    if (map->music) {
        tp_put(&text, "\nMusic: ");
        tp_put_printable(&text, map->music->name);
    }
    if (map->proved_states > 0) {
        tp_put_format(&text, "\nBy its metadata, it can be won from each of its %llu states.",
                      (unsigned long long)map->proved_states);
    }
    if (map->level) {
        tp_put_format(&text, "\nA search over its tiles won it in %zu ticks: ", map->ticks);
        tp_put_printable(&text, map->scope);
    }
    tp_route_step here = {.room = map->start, .node = map->start_node};
    if (map->route_length > 0) {
        tp_put(&text, "\n\nA shortest route\n  start in ");
        put_room_name(&text, map, map->start);
    }
    for (int32_t i = 0; i < map->route_length; i++) {
        put_step(&text, map, &here, &map->route[i]);
        here = map->route[i];
    }
    tp_put(&text, "\n\nRooms");
    for (int32_t i = 0; i < (int32_t)map->rooms.count; i++) {
        tp_put(&text, "\n  ");
        put_room_name(&text, map, i);
        tp_put_format(&text, " at %d,%d", map->rooms.items[i].at.x, map->rooms.items[i].at.y);
        put_contents(&text, map, i);
    }
    tp_put_char(&text, '\n');
    return tp_buffer_finish(&text, out);
}

static tp_status write_picture(const tp_stitched *map, tp_diags *diags, tp_bytes *out) {
    tp_image image;
    tp_status status = tp_stitched_draw(map, diags, &image);
    status = status == TP_OK ? tp_image_png(&image, out) : status;
    tp_image_free(&image);
    return status;
}

static tp_status write_demo(const tp_stitched *map, tp_diags *diags, tp_bytes *out) {
    (void)diags;
    return tp_platform_demo_write(&(tp_plan){map->keys, map->ticks}, out);
}

static const struct {
    const char *name;
    const char *source_format; /* What its rooms must have come from, or NULL. */
    tp_status (*write)(const tp_stitched *map, tp_diags *diags, tp_bytes *out);
} formats[] = {
    {"json", NULL, tp_stitched_write_json},
    {"bin", TP_CELESTE_FORMAT, tp_celeste_write_map},
    {"zip", TP_CELESTE_FORMAT, tp_celeste_write_mod},
    {"demo", TP_TILE_ROOMS, write_demo},
    {"png", NULL, write_picture},
    {"txt", NULL, tp_stitched_write_log},
};

const char *tp_stitched_format_name(size_t index) {
    return index < TP_COUNT_OF(formats) ? formats[index].name : NULL;
}

static bool comes_from(const tp_stitched *map, const char *format) {
    bool all = map->source != NULL;
    for (size_t i = 0; all && i < map->rooms.count; i++) {
        all = strcmp(map->rooms.items[i].room->map->format, format) == 0;
    }
    return all;
}

tp_status tp_stitched_write(const tp_stitched *map, const char *format, tp_diags *diags,
                            tp_bytes *out) {
    *out = (tp_bytes){0};
    tp_suggestion near = tp_suggest(format);
    for (size_t i = 0; i < TP_COUNT_OF(formats); i++) {
        tp_suggest_consider(&near, formats[i].name);
        if (strcmp(formats[i].name, format) != 0) {
            continue;
        }
        if (formats[i].source_format && !comes_from(map, formats[i].source_format)) {
            return tp_error(
                diags, (tp_place){.file = map->path},
                map->path ? "a .%s needs the %s rooms themselves, so only 'stitch' can write it"
                          : "a .%s is written only for %s rooms, and these are of another game",
                format, formats[i].source_format);
        }
        return formats[i].write(map, diags, out);
    }
    return tp_error(diags, (tp_place){0}, "a stitched map has no format '%s'%s", format,
                    near.hint[0]
                        ? near.hint
                        : "; only rooms from SuperTux or Tiled are joined into a level of tiles");
}
