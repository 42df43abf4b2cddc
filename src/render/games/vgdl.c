/* A VGDL game: its sprites in order, as the game's images where they are found, and else as icons.
 */
#include "level/tileset.h"
#include "render/games/paste.h"
#include "render/games/stamp.h"
#include "render/games/view.h"
#include "render/picture.h"
#include "render/route.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_FRAMES = 64, BACKGROUND = 0x14121e, HEALTH_LEFT = 0xe27452, HEALTH_LOST = 0x2a2838 };

/* What is worked out once for each type. */
typedef struct {
    tp_stamp stamp;
    tp_image icon; /* Empty until it is first drawn. */
    double shrink;
} type_art;

typedef struct {
    const tp_level *level;
    tp_render_options options;
    tp_image *image;
    tp_palette palette;
    tp_looks looks;
    type_art *arts;
    uint32_t *tiled; /* For each cell, the autotiled type there, plus one. Only with images. */
    bool *ran_out;   /* Of memory for an image. */
} drawing;

static bool is_autotiled(const tp_look *look) {
    return tp_property_is(look->properties, "autotiling", "true");
}

/* NULL outside the level. */
static uint32_t *tiled_at(const drawing *scene, tp_point cell) {
    const tp_level *level = scene->level;
    bool inside = tp_rect_holds((tp_rect){0, 0, level->width, level->height}, cell);
    return inside ? &scene->tiled[cell.y * level->width + cell.x] : NULL;
}

static tp_point cell_of(const tp_object *object) {
    tp_rect cells = tp_object_rect(object, 1, 1);
    return (tp_point){cells.x, cells.y};
}

static tp_status note_tiled_cells(drawing *scene) {
    const tp_level *level = scene->level;
    scene->tiled = calloc((size_t)level->width * (size_t)level->height, sizeof *scene->tiled);
    for (size_t i = 0; scene->tiled && i < level->objects.count; i++) {
        size_t type = tp_looks_find(&scene->looks, &level->objects.items[i]);
        uint32_t *cell = tiled_at(scene, cell_of(&level->objects.items[i]));
        if (cell && is_autotiled(&scene->looks.types.items[type])) {
            *cell = (uint32_t)type + 1;
        }
    }
    return scene->tiled ? TP_OK : TP_NO_MEMORY;
}

/* GVGAI numbers an autotile's images by which neighbours are of the same type. */
static int32_t tile_number(const drawing *scene, const tp_object *object, size_t type) {
    static const int32_t worth[] = {[TP_WEST] = 1, [TP_EAST] = 2, [TP_NORTH] = 4, [TP_SOUTH] = 8};
    int32_t number = 0;
    for (tp_side side = TP_NORTH; side <= TP_WEST; side++) {
        const uint32_t *next = tiled_at(scene, tp_moved(cell_of(object), side, 1));
        number += next && *next == type + 1 ? worth[side] : 0;
    }
    return number;
}

/* The images BASE, BASE_UP, BASE_3 or BASE_UP_3. */
typedef struct {
    tp_image_source source;
    tp_span base;
    const char *direction; /* With its underscore, or "". */
    bool *ran_out;
} image_set;

/* A number of -1 asks for the image without one. */
static const tp_image *find_in(const image_set *set, int32_t number) {
    char suffix[16] = "";
    if (number >= 0) {
        (void)snprintf(suffix, sizeof suffix, "_%d", (int)number);
    }
    char name[256];
    int size =
        snprintf(name, sizeof name, "%.*s%s%s", TP_SPAN_ARGS(set->base), set->direction, suffix);
    return size < (int)sizeof name ? tp_find_image(set->source, name, set->ran_out) : NULL;
}

static int32_t frame_number(const drawing *scene, const image_set *set, double ticks_per_frame) {
    int32_t count = 1;
    while (count < MOST_FRAMES && find_in(set, count)) {
        count++;
    }
    double tick = fmax(0, tp_property_number(scene->level->properties, "tick", 0));
    return (int32_t)fmod(tick / fmax(1, ticks_per_frame), count);
}

static const tp_image *find_image(const drawing *scene, const tp_object *object, size_t type) {
    static const char *const directions[] = {"_UP", "_RIGHT", "_DOWN", "_LEFT"};
    const tp_look *look = &scene->looks.types.items[type];
    const char *oriented = tp_properties_get(look->properties, "orientedImg");
    const char *name = oriented ? oriented : tp_properties_get(look->properties, "img");
    if (!name || !scene->options.images.find) {
        return NULL;
    }
    int32_t side = tp_object_facing(object);
    const char *extension = strstr(name, ".png");
    image_set set = {scene->options.images,
                     extension ? tp_span_between(name, extension) : tp_span_of(name),
                     oriented ? directions[side < 0 ? TP_EAST : side] : "", scene->ran_out};
    double ticks_per_frame = tp_property_number(look->properties, "frameRate", -1);
    int32_t number = -1;
    if (is_autotiled(look)) {
        number = tile_number(scene, object, type);
    } else if (ticks_per_frame > 0) {
        number = frame_number(scene, &set, ticks_per_frame);
    } else if (ticks_per_frame == 0 ||
               tp_property_number(look->properties, "randomtiling", -1) >= 0) {
        number = 0;
    }
    const tp_image *image = find_in(&set, number);
    return image ? image : find_in(&set, number < 0 ? 0 : -1);
}

static tp_rect place_of(const drawing *scene, const tp_object *object, double shrink) {
    int32_t cell = scene->options.cell_size;
    tp_object shrunk = *object;
    shrunk.w *= shrink;
    shrunk.h *= shrink;
    shrunk.x += (object->w - shrunk.w) / 2;
    shrunk.y += (object->h - shrunk.h) / 2;
    tp_rect place = tp_object_rect(&shrunk, cell, cell);
    place.x -= scene->options.crop.x * cell;
    place.y -= scene->options.crop.y * cell;
    return place;
}

static void draw_health(drawing *scene, tp_rect place, double health) {
    tp_rect bar = {place.x + place.w / 8, place.y + place.h - place.h / 12, place.w - place.w / 4,
                   place.h / 12};
    tp_image_fill(scene->image, bar, HEALTH_LOST);
    bar.w = (int32_t)ceil(bar.w * fmin(1, health));
    tp_image_fill(scene->image, bar, HEALTH_LEFT);
}

static void draw_pointer(drawing *scene, tp_rect place, double angle) {
    tp_stamp stamp;
    tp_look look = {.icon = TP_ICON_POINTER};
    tp_image pointer = tp_stamp_look(&look, false, &scene->palette, &stamp);
    tp_image_paste(scene->image, &pointer, place, angle);
}

static void draw_sprite(drawing *scene, const tp_object *object) {
    size_t type = tp_looks_find(&scene->looks, object);
    const tp_look *look = &scene->looks.types.items[type];
    type_art *art = &scene->arts[type];
    bool is_player = tp_properties_get(object->properties, "player") != NULL;
    if (!art->icon.pixels) {
        art->icon = tp_stamp_look(look, is_player, &scene->palette, &art->stamp);
        art->shrink = fmin(100, fmax(0, tp_property_number(look->properties, "shrinkfactor", 1)));
    }
    double rotation = tp_property_number(object->properties, "rotation", 0);
    int32_t side = tp_object_facing(object);
    const tp_image *image = find_image(scene, object, type);
    /* An icon leaves a margin already, and would be lost if it shrank as far as an image. */
    tp_rect place = place_of(scene, object, image ? art->shrink : sqrt(art->shrink));
    if (image) {
        tp_image_paste(scene->image, image, place, is_player ? rotation : 0);
    } else {
        bool turns = tp_icons[look->icon].role == TP_TURNING;
        tp_image_paste(scene->image, &art->icon, place, turns ? tp_turn_towards(side) : 0);
    }
}

/* These lie over all sprites: which way a player faces, and anyone's health. */
static void draw_signs(drawing *scene, const tp_object *object) {
    double rotation = tp_property_number(object->properties, "rotation", 0);
    int32_t side = tp_object_facing(object);
    if (tp_properties_get(object->properties, "player") && (side >= 0 || rotation != 0)) {
        draw_pointer(scene, place_of(scene, object, 1.25),
                     rotation != 0 ? rotation : tp_turn_towards(side));
    }
    double health = tp_property_number(object->properties, "health", 0);
    if (health > 0) {
        draw_health(scene, place_of(scene, object, 1), health);
    }
}

static void draw_route(tp_canvas *canvas, const void *user) {
    const drawing *scene = user;
    tp_draw_route(canvas, &scene->options.route, scene->level->width);
}

static tp_status draw(drawing *scene) {
    tp_image *image = scene->image;
    scene->arts = calloc(scene->looks.types.count + 1, sizeof *scene->arts);
    if (!scene->arts || (scene->options.images.find && note_tiled_cells(scene) != TP_OK)) {
        return TP_NO_MEMORY;
    }
    tp_palette_init(&scene->palette);
    tp_image_fill(image, (tp_rect){0, 0, image->width, image->height}, BACKGROUND);
    for (size_t i = 0; i < scene->level->objects.count; i++) {
        draw_sprite(scene, &scene->level->objects.items[i]);
    }
    for (size_t i = 0; i < scene->level->objects.count; i++) {
        draw_signs(scene, &scene->level->objects.items[i]);
    }
    if (*scene->ran_out) {
        return TP_NO_MEMORY;
    }
    const tp_route_overlay *route = &scene->options.route;
    if (route->cell_count == 0 && route->stop_count == 0) {
        return TP_OK;
    }
    return tp_image_overlay(image, &scene->options, TP_CELL, draw_route, scene);
}

tp_status tp_render_vgdl(const tp_level *level, const tp_render_options *options, tp_diags *diags,
                         tp_image *out) {
    bool ran_out = false;
    drawing scene = {.level = level, .image = out, .ran_out = &ran_out};
    tp_status status =
        tp_settle_options(options, level->width, level->height, diags, &scene.options);
    if (status == TP_OK) {
        int64_t cell = scene.options.cell_size;
        status = tp_image_new(scene.options.crop.w * cell, scene.options.crop.h * cell, diags, out);
    }
    if (status == TP_OK) {
        status = tp_looks_choose(level, &scene.looks);
    }
    if (status == TP_OK) {
        status = draw(&scene);
    }
    free(scene.tiled);
    free(scene.arts);
    tp_looks_free(&scene.looks);
    return status;
}
