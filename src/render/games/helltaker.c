/* A Helltaker board: a sandstone floor sunk among dark walls, above a strip for the willpower. */
#include "base/random.h"
#include "render/font.h"
#include "render/games/looks.h"
#include "render/games/paste.h"
#include "render/games/view.h"
#include "render/picture.h"

#include <stdio.h>
#include <string.h>

enum { FACE_HEIGHT = 6 };

tp_look tp_helltaker_look(const tp_object *object) {
    static const struct {
        const char *kind, *key, *value;
        tp_look look;
    } looks[] = {
        {"hero", .look = {TP_ICON_HERO, TP_RAMP_BLUE}},
        {"block", .look = {TP_ICON_CRATE, TP_RAMP_WOOD}},
        {"skeleton", .look = {TP_ICON_SKULL, TP_RAMP_SNOW}},
        {"key", .look = {TP_ICON_KEY, TP_RAMP_GOLD}},
        {"gate", .look = {TP_ICON_DOOR, TP_RAMP_GOLD}},
        {"target", .look = {TP_ICON_RING, TP_RAMP_LEAF}},
        {"demon", .look = {TP_ICON_IMP, TP_RAMP_PURPLE}},
        {"spikes", "state", "raised", {TP_ICON_SPIKES, TP_RAMP_SNOW, .name = "raised spikes"}},
        {"spikes",
         "state",
         "lowered",
         {TP_ICON_SUNK_SPIKES, TP_RAMP_SNOW, .name = "lowered spikes"}},
        {"spikes", .look = {TP_ICON_SPIKES, TP_RAMP_RED, .variant = 1, .name = "fixed spikes"}},
        {"terminal",
         "broken",
         "true",
         {TP_ICON_DEAD_SCREEN, TP_RAMP_SLATE, .name = "broken terminal"}},
        {"terminal", .look = {TP_ICON_SCREEN, TP_RAMP_LIME}},
        {"laser", .look = {TP_ICON_TURRET, TP_RAMP_RED}},
        {"beam", .look = {TP_ICON_BEAM, TP_RAMP_RED}},
    };
    tp_look look = {TP_ICON_TOKEN, TP_RAMP_PINK};
    for (size_t i = 0; i < TP_COUNT_OF(looks); i++) {
        if (strcmp(object->kind, looks[i].kind) == 0 &&
            (!looks[i].key || tp_property_is(object->properties, looks[i].key, looks[i].value))) {
            look = looks[i].look;
            break;
        }
    }
    look.name = look.name ? look.name : object->kind;
    return look;
}

static bool is_floor(const tp_level *level, tp_point cell) {
    const tp_tile *tile = tp_level_tile_at(level, cell.x, cell.y);
    return tile && tile->walkable;
}

static void draw_floor(tp_canvas *canvas, const tp_level *level, tp_point cell) {
    tp_rect slab = {cell.x * TP_CELL, cell.y * TP_CELL, TP_CELL, TP_CELL};
    int32_t step = 4 + (cell.x + cell.y) % 2;
    tp_draw_rect(canvas, slab, TP_INK(TP_RAMP_SAND, 3));
    tp_draw_rect(canvas, (tp_rect){slab.x, slab.y, TP_CELL - 1, TP_CELL - 1},
                 TP_INK(TP_RAMP_SAND, step));
    uint32_t hash = tp_hash_cell(1, cell.x, cell.y);
    if (hash % 3 == 0) {
        tp_rect chip = {slab.x + 2 + (int32_t)(hash >> 8) % 10,
                        slab.y + 3 + (int32_t)(hash >> 16) % 10, 2, 1};
        tp_shade_rect(canvas, chip, -1);
    }
    int32_t shadow = is_floor(level, tp_moved(cell, TP_NORTH, 1)) ? 0 : 2;
    tp_shade_rect(canvas, (tp_rect){slab.x, slab.y, TP_CELL, shadow}, -2);
    if (!is_floor(level, tp_moved(cell, TP_WEST, 1))) {
        tp_shade_rect(canvas, (tp_rect){slab.x, slab.y + shadow, 1, TP_CELL - shadow}, -2);
    }
}

static void draw_wall(tp_canvas *canvas, const tp_level *level, tp_point cell) {
    int32_t x = cell.x * TP_CELL;
    int32_t y = cell.y * TP_CELL;
    const tp_ink rim = TP_INK(TP_RAMP_TEAL, 3);
    tp_draw_rect(canvas, (tp_rect){x, y, TP_CELL, TP_CELL}, TP_INK(TP_RAMP_TEAL, 0));
    const tp_rect rims[] = {[TP_NORTH] = {x, y, TP_CELL, 1},
                            [TP_EAST] = {x + TP_CELL - 1, y, 1, TP_CELL},
                            [TP_SOUTH] = {x, y + TP_CELL - FACE_HEIGHT - 1, TP_CELL, 1},
                            [TP_WEST] = {x, y, 1, TP_CELL}};
    for (tp_side side = TP_NORTH; side <= TP_WEST; side++) {
        if (is_floor(level, tp_moved(cell, side, 1))) {
            tp_draw_rect(canvas, rims[side], rim);
        }
    }
    for (int32_t course = 0; course < 2 && is_floor(level, tp_moved(cell, TP_SOUTH, 1)); course++) {
        int32_t top = y + TP_CELL - FACE_HEIGHT + 3 * course;
        tp_draw_rect(canvas, (tp_rect){x, top, TP_CELL, 3}, TP_INK(TP_RAMP_TEAL, 1));
        tp_draw_rect(canvas, (tp_rect){x, top, TP_CELL, 2}, TP_INK(TP_RAMP_TEAL, 2));
        for (int32_t joint = 2 + 4 * course; joint < TP_CELL; joint += 8) {
            tp_draw_rect(canvas, (tp_rect){x + joint, top, 1, 2}, TP_INK(TP_RAMP_TEAL, 1));
        }
    }
}

/* Draws what faces east onto a canvas of its own, and copies it across turned. */
static void draw_turned(tp_canvas *canvas, const tp_look *look, tp_rect place, int32_t side) {
    tp_ink inks[TP_CELL * TP_CELL];
    memset(inks, 0xff, sizeof inks);
    tp_draw_icon(&(tp_canvas){{0, 0, TP_CELL, TP_CELL}, inks}, look->icon, look->ramp, 0, 0);
    for (int32_t i = 0; i < TP_CELL * TP_CELL; i++) {
        int32_t along =
            side == TP_WEST || side == TP_NORTH ? TP_CELL - 1 - i % TP_CELL : i % TP_CELL;
        tp_point at = side == TP_NORTH || side == TP_SOUTH ? (tp_point){i / TP_CELL, along}
                                                           : (tp_point){along, i / TP_CELL};
        if (inks[i] != TP_CLEAR) {
            tp_draw_pixel(canvas, place.x + at.x, place.y + at.y, inks[i]);
        }
    }
}

static void draw_object(tp_canvas *canvas, const tp_object *object) {
    tp_rect place = tp_object_rect(object, TP_CELL, TP_CELL);
    if (tp_rect_gap(place, canvas->view) > 0) {
        return;
    }
    tp_look look = tp_helltaker_look(object);
    if (tp_icons[look.icon].role == TP_TURNING) {
        draw_turned(canvas, &look, place, tp_object_facing(object));
        return;
    }
    if (look.icon == TP_ICON_SPIKES || look.icon == TP_ICON_SUNK_SPIKES) {
        /* The plate shows round the edge of whatever stands on it. */
        int32_t plate = look.variant ? TP_RAMP_RED : TP_RAMP_SLATE;
        tp_draw_box(canvas, place, TP_INK(plate, 3), TP_INK(plate, look.variant ? 2 : 5));
    } else if (look.icon != TP_ICON_RING) {
        tp_shade_oval(canvas, (tp_rect){place.x + 2, place.y + 11, 13, 5}, -2);
    }
    tp_draw_icon(canvas, look.icon, look.ramp, place.x, place.y);
}

/* Blocks and skeletons slide over keys and targets, which must stay in sight. */
static void draw_reminder(tp_canvas *canvas, const tp_object *object) {
    tp_rect place = tp_object_rect(object, TP_CELL, TP_CELL);
    if (strcmp(object->kind, "key") == 0) {
        tp_draw_icon(canvas, TP_ICON_KEY, TP_RAMP_GOLD, place.x, place.y);
    }
    for (int32_t corner = 0; corner < 4 && strcmp(object->kind, "target") == 0; corner++) {
        tp_rect mark = {place.x + corner % 2 * (TP_CELL - 2), place.y + corner / 2 * (TP_CELL - 2),
                        2, 2};
        tp_draw_rect(canvas, mark, TP_INK(TP_RAMP_LEAF, 5));
    }
}

/* A number that is cut off would read as a smaller one, so it becomes "99+" or the like. */
static void fit_number(char *number, int32_t pixels) {
    size_t room = (size_t)tp_max(2, (pixels + 1) / TP_FONT_ADVANCE);
    if (strlen(number) > room) {
        memset(number, '9', room - 1);
        memcpy(number + room - 1, "+", 2);
    }
}

static void draw_strip(tp_canvas *canvas, const tp_level *level) {
    tp_rect strip = {0, level->height * TP_CELL, level->width * TP_CELL, TP_CELL};
    tp_draw_rect(canvas, strip, TP_BLACK);
    const char *willpower = tp_properties_get(level->properties, "willpower");
    char text[48];
    (void)snprintf(text, sizeof text, "WILLPOWER %s", willpower ? willpower : "?");
    bool is_roomy = tp_text_width(text) + 6 + TP_CELL <= strip.w;
    bool has_key = tp_property_is(level->properties, "has_key", "true");
    char *number = strchr(text, ' ') + 1;
    fit_number(number, strip.w - 3 - (has_key ? TP_CELL : 0));
    tp_draw_text(canvas, is_roomy ? text : number, 3, strip.y + 4, 1, TP_INK(TP_RAMP_SAND, 6));
    if (has_key) {
        tp_draw_icon(canvas, TP_ICON_KEY, TP_RAMP_GOLD, strip.w - TP_CELL - 1, strip.y);
    }
}

static void paint(void *user, tp_canvas *canvas) {
    const tp_level *level = *(const tp_level **)user;
    tp_rect view = canvas->view;
    for (int32_t y = view.y / TP_CELL; y < (view.y + view.h) / TP_CELL; y++) {
        for (int32_t x = view.x / TP_CELL; x < (view.x + view.w) / TP_CELL; x++) {
            tp_point cell = {x, y};
            (is_floor(level, cell) ? draw_floor : draw_wall)(canvas, level, cell);
        }
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        draw_object(canvas, &level->objects.items[i]);
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        draw_reminder(canvas, &level->objects.items[i]);
    }
    draw_strip(canvas, level);
}

tp_status tp_render_helltaker(const tp_level *level, const tp_render_options *options,
                              tp_diags *diags, tp_image *out) {
    tp_rect asked = options ? options->crop : (tp_rect){0};
    int32_t rows = level->height + (!asked.x && !asked.y && !asked.w && !asked.h);
    tp_render_options settled;
    tp_status status = tp_settle_options(options, level->width, rows, diags, &settled);
    if (status != TP_OK) {
        return status;
    }
    tp_palette palette;
    tp_palette_init(&palette);
    tp_picture picture = {level->width, rows, &palette, paint, (void *)&level};
    tp_render_options board = {.cell_size = settled.cell_size, .crop = settled.crop};
    status = tp_picture_render(&picture, &board, diags, out);
    return status == TP_OK && settled.route.cell_count > 0 ? tp_draw_plan(out, &settled) : status;
}
