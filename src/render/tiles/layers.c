/* Draws the layers of a level. */
#include "base/diag.h"
#include "render/picture.h"
#include "render/tiles/tiles.h"

#include <math.h>
#include <string.h>

enum {
    OBJECT_Z = 50,
    LARGEST_SIDE = 1 << 20,
    FARTHEST = 1 << 29, /* Pixels; sums of two such still fit in 32 bits. */
    LONGEST_REACH = 4096,
    STRIP_PIXELS = 1 << 21
};

/* Strips keep the memory small whatever the size, but not the time. */
#define MOST_PIXELS (INT64_C(1) << 32)

/* What a tile is drawn with, at the picture's time. */
struct tp_tile_look {
    tp_cutout cutout;
    bool is_known, is_missing;
};

typedef enum { PLAIN_TILES, OBJECT_TILES, ATTRIBUTES } pass;

static bool is_shown(const tp_tile_picture *picture, size_t index) {
    const tp_tile_layer *layer = &picture->level->layers.items[index];
    return picture->options.layers ? picture->options.layers[index] : !layer->hidden;
}

static int32_t pixels(double value) {
    return (int32_t)fmin(fmax(floor(value + 0.5), -FARTHEST), FARTHEST);
}

static void find_look(tp_tile_picture *picture, const tp_tile_def *tile, struct tp_tile_look *look,
                      bool *ran_out) {
    const tp_tileset *tileset = picture->level->tileset;
    bool for_editor = picture->options.editor && tile->editor_frames.count > 0;
    const tp_frame *frame = tp_frame_at(for_editor ? tile->editor_frames : tile->frames, tile->fps,
                                        picture->options.seconds);
    look->is_known = true;
    look->is_missing = picture->options.schematic;
    if (frame && !picture->options.schematic) {
        look->cutout = tp_cutout_for(tileset, frame, ran_out);
        look->is_missing = !look->cutout.image;
        int32_t side = tp_max(look->cutout.region.w, look->cutout.region.h);
        picture->reach.x = tp_max(picture->reach.x, side - tileset->cell.x + abs(tile->offset.x));
        picture->reach.y = tp_max(picture->reach.y, side - tileset->cell.y + abs(tile->offset.y));
    }
}

static tp_status find_looks(tp_tile_picture *picture, tp_diags *diags) {
    const tp_tileset *tileset = picture->level->tileset;
    const tp_tile_def *lacking = NULL;
    bool has_image = false;
    bool ran_out = false;
    for (size_t i = 0; i < picture->level->layers.count; i++) {
        const tp_tile_layer *layer = &picture->level->layers.items[i];
        for (int32_t at = 0; is_shown(picture, i) && at < layer->width * layer->height; at++) {
            const tp_tile_def *tile = tp_find_tile(tileset, layer->ids[at]);
            struct tp_tile_look *look = tile ? &picture->looks[tile - tileset->tiles.items] : NULL;
            if (look && !look->is_known) {
                find_look(picture, tile, look, &ran_out);
                has_image |= look->cutout.image != NULL;
                lacking = look->is_missing && !lacking ? tile : lacking;
            }
        }
    }
    picture->reach = (tp_point){tp_min(picture->reach.x, LONGEST_REACH),
                                tp_min(picture->reach.y, LONGEST_REACH)};
    picture->is_schematic = !has_image && (lacking || tileset->is_missing);
    if (lacking && !picture->options.schematic && !ran_out) {
        tp_frames frames = lacking->frames.count > 0 ? lacking->frames : lacking->editor_frames;
        tp_warning(
            diags, (tp_place){0},
            "tiles whose images are missing, no PNG or past the limit on pixels, such as '%s', "
            "are drawn as a schematic",
            frames.items[0].file);
    }
    return ran_out ? TP_NO_MEMORY : TP_OK;
}

static void draw_tile(const tp_tile_picture *picture, const tp_tile_layer *layer, int32_t at,
                      pass kind, tp_rect cell, tp_image *target) {
    static const tp_tile_def unknown = {.attributes = TP_TILE_SOLID, .object_name = ""};
    const tp_tileset *tileset = picture->level->tileset;
    const tp_tile_def *tile = tp_find_tile(tileset, layer->ids[at]);
    uint8_t flips = layer->flips ? layer->flips[at] : 0;
    if (!tile) {
        if (tileset->is_missing && kind == PLAIN_TILES) {
            tp_draw_schematic(target, cell, &unknown, 0, tp_layer_collides(layer));
        }
        return;
    }
    bool is_object =
        tile->object_name[0] && (layer->solid || strcmp(tile->object_name, "decal") == 0);
    const struct tp_tile_look *look = &picture->looks[tile - tileset->tiles.items];
    if (kind == ATTRIBUTES) {
        tp_draw_attributes(target, cell, tile, flips);
    } else if (is_object != (kind == OBJECT_TILES)) {
        return;
    } else if (look->is_missing) {
        tp_draw_schematic(target, cell, tile, flips, tp_layer_collides(layer));
    } else if (look->cutout.image) {
        tp_cutout cutout = look->cutout;
        cutout.flips ^= flips;
        /* Tiled keeps the bottom left corner of a tile that it turns. */
        int32_t drop = flips & TP_FLIP_DIAGONAL ? cutout.region.h - cutout.region.w : 0;
        tp_blit(target, (tp_point){cell.x + tile->offset.x, cell.y + tile->offset.y + drop},
                &cutout, is_object ? TP_UNTINTED : tp_pack_tint(layer->tint, layer->alpha));
    }
}

/* `corner` is the level's pixel at the target's top left. */
static void draw_layer(const tp_tile_picture *picture, const tp_tile_layer *layer, pass kind,
                       tp_point corner, tp_image *target) {
    tp_rect view = picture->options.is_camera ? picture->options.view : (tp_rect){0};
    tp_point cell = picture->level->tileset->cell;
    tp_point reach = kind == ATTRIBUTES ? (tp_point){0} : picture->reach;
    int64_t left = (int64_t)pixels(layer->x + view.x * (1 - layer->speed_x)) - corner.x;
    int64_t top = (int64_t)pixels(layer->y + view.y * (1 - layer->speed_y)) - corner.y;
    int64_t first_x = -left - reach.x > 0 ? (-left - reach.x) / cell.x : 0;
    int64_t first_y = -top - reach.y > 0 ? (-top - reach.y) / cell.y : 0;
    for (int64_t y = first_y; y < layer->height && top + y * cell.y < target->height + reach.y;
         y++) {
        for (int64_t x = first_x; x < layer->width && left + x * cell.x < target->width + reach.x;
             x++) {
            int32_t at = (int32_t)(y * layer->width + x);
            if (layer->ids[at] != 0) {
                tp_rect place = {(int32_t)(left + x * cell.x), (int32_t)(top + y * cell.y), cell.x,
                                 cell.y};
                draw_tile(picture, layer, at, kind, place, target);
            }
        }
    }
}

static void draw_pass(const tp_tile_picture *picture, pass kind, size_t from, size_t to,
                      tp_point corner, tp_image *target) {
    for (size_t i = from; i < to; i++) {
        const tp_tile_layer *layer = &picture->level->layers.items[picture->order[i]];
        if (is_shown(picture, picture->order[i]) &&
            (kind != ATTRIBUTES || tp_layer_collides(layer))) {
            draw_layer(picture, layer, kind, corner, target);
        }
    }
}

static void draw_objects(const tp_level *level, tp_point corner, tp_image *target) {
    tp_point cell = level->tileset->cell;
    for (size_t i = 0; i < level->objects.count; i++) {
        const tp_object *object = &level->objects.items[i];
        tp_rect box = {pixels(object->x * cell.x) - corner.x, pixels(object->y * cell.y) - corner.y,
                       object->w > 0 ? pixels(object->w * cell.x) : cell.x,
                       object->h > 0 ? pixels(object->h * cell.y) : cell.y};
        if (!object->unplaced && box.y < target->height && box.y + tp_max(box.h, 12) > 0) {
            tp_draw_frame_line(target, box, 0xffd0209a);
            tp_blend_text(target, (tp_point){box.x + 3, box.y + 3}, object->kind, 0xffffffff);
            tp_blend_text(target, (tp_point){box.x + 2, box.y + 2}, object->kind, 0xff8a0060);
        }
    }
}

static void draw_unscaled(const tp_tile_picture *picture, tp_point corner, tp_image *target) {
    const tp_level *level = picture->level;
    size_t count = level->layers.count;
    size_t behind = 0;
    while (behind < count && level->layers.items[picture->order[behind]].z <= OBJECT_Z) {
        behind++;
    }
    uint32_t background = picture->options.background;
    background = background || !picture->is_schematic ? background : 0xfff2f5f8;
    memset(target->pixels, 0, (size_t)target->width * (size_t)target->height * 4);
    if (background) {
        tp_blend_rect(target, (tp_rect){0, 0, target->width, target->height}, background);
    }
    draw_pass(picture, PLAIN_TILES, 0, behind, corner, target);
    draw_pass(picture, OBJECT_TILES, 0, count, corner, target);
    draw_pass(picture, PLAIN_TILES, behind, count, corner, target);
    if (picture->options.attributes) {
        draw_pass(picture, ATTRIBUTES, 0, count, corner, target);
    }
    if (picture->options.attributes || picture->is_schematic) {
        draw_objects(level, corner, target);
    }
}

/* The level's pixels, from x up to but without y, that make one of the picture's. */
static tp_point span_of(int32_t at, int32_t scaled, int32_t unscaled) {
    int32_t first = (int32_t)((int64_t)at * unscaled / scaled);
    return (tp_point){first, tp_max(first + 1, (int32_t)((int64_t)(at + 1) * unscaled / scaled))};
}

static void average(const tp_image *image, tp_point columns, tp_point rows, uint8_t *out) {
    uint64_t sums[4] = {0};
    for (int32_t y = rows.x; y < rows.y; y++) {
        const uint8_t *pixel = tp_image_at(image, columns.x, y);
        for (int32_t x = columns.x; x < columns.y; x++, pixel += 4) {
            for (size_t i = 0; i < 3; i++) {
                sums[i] += (uint64_t)pixel[i] * pixel[3];
            }
            sums[3] += pixel[3];
        }
    }
    for (size_t i = 0; i < 3; i++) {
        out[i] = (uint8_t)(sums[3] ? sums[i] / sums[3] : 0);
    }
    out[3] = (uint8_t)(sums[3] / ((uint64_t)(columns.y - columns.x) * (uint64_t)(rows.y - rows.x)));
}

void tp_tile_picture_draw(tp_tile_picture *picture, int32_t top, tp_image *strip) {
    tp_rect view = picture->options.view;
    if (!picture->unscaled.pixels) {
        draw_unscaled(picture, (tp_point){view.x, view.y + top}, strip);
        return;
    }
    tp_point held = {0, 0};
    for (int32_t y = 0; y < strip->height; y++) {
        tp_point rows = span_of(top + y, picture->height, view.h);
        if (rows.y > held.y) {
            held = (tp_point){rows.x, rows.x + picture->unscaled.height};
            draw_unscaled(picture, (tp_point){view.x, view.y + held.x}, &picture->unscaled);
        }
        for (int32_t x = 0; x < strip->width; x++) {
            average(&picture->unscaled, span_of(x, picture->width, view.w),
                    (tp_point){rows.x - held.x, rows.y - held.x}, tp_image_at(strip, x, y));
        }
    }
}

/* A layer may be larger than the level's own size, which is capped. */
static tp_rect whole_view(const tp_level *level) {
    tp_point size = {level->width, level->height};
    for (size_t i = 0; i < level->layers.count; i++) {
        size.x = tp_max(size.x, level->layers.items[i].width);
        size.y = tp_max(size.y, level->layers.items[i].height);
    }
    tp_point cell = level->tileset->cell;
    return (tp_rect){0, 0, pixels((double)size.x * cell.x), pixels((double)size.y * cell.y)};
}

static tp_status settle_size(tp_tile_picture *picture, tp_diags *diags) {
    tp_point cell = picture->level->tileset->cell;
    tp_rect *view = &picture->options.view;
    if (view->w == 0 && view->h == 0) {
        *view = whole_view(picture->level);
    }
    int64_t size = picture->options.cell_size ? picture->options.cell_size : cell.x;
    if (view->w <= 0 || view->h <= 0 || size < 0 || labs((long)view->x) > FARTHEST ||
        labs((long)view->y) > FARTHEST) {
        return tp_error(diags, (tp_place){0}, "the view or the cell size is out of range");
    }
    int64_t width = (view->w * size + cell.x - 1) / cell.x;
    int64_t height = (view->h * size + cell.x - 1) / cell.x;
    if (width > LARGEST_SIDE || height > LARGEST_SIDE || view->w > LARGEST_SIDE ||
        view->h > LARGEST_SIDE) {
        tp_error(diags, (tp_place){0}, "the picture would be over %d pixels on a side; crop it",
                 LARGEST_SIDE);
        return TP_LIMIT;
    }
    /* A reduced picture is drawn at its full size first. */
    if (width * height > MOST_PIXELS || (int64_t)view->w * view->h > MOST_PIXELS) {
        tp_error(diags, (tp_place){0},
                 "the picture would be over %lld pixels in all, before or after scaling; crop it",
                 (long long)MOST_PIXELS);
        return TP_LIMIT;
    }
    picture->width = (int32_t)width;
    picture->height = (int32_t)height;
    if (size == cell.x) {
        return TP_OK;
    }
    int32_t rows = tp_max(view->h / picture->height + 2, tp_min(view->h, STRIP_PIXELS / view->w));
    picture->unscaled = (tp_image){view->w, rows, calloc((size_t)view->w * 4, (size_t)rows)};
    return picture->unscaled.pixels ? TP_OK : TP_NO_MEMORY;
}

tp_status tp_tile_picture_open(tp_tile_picture *picture, const tp_level *level,
                               const tp_tile_render_options *options, tp_diags *diags) {
    *picture = (tp_tile_picture){.level = level};
    if (options) {
        picture->options = *options;
    }
    if (!level->tileset) {
        return tp_error(diags, (tp_place){0}, "the level has no tiles to draw, only materials");
    }
    picture->order = tp_level_layer_order(level);
    picture->looks = calloc(level->tileset->tiles.count + 1, sizeof *picture->looks);
    tp_status status =
        picture->order && picture->looks ? settle_size(picture, diags) : TP_NO_MEMORY;
    return status == TP_OK ? find_looks(picture, diags) : status;
}

void tp_tile_picture_close(tp_tile_picture *picture) {
    free(picture->order);
    free(picture->looks);
    free(picture->unscaled.pixels);
}

tp_status tp_render_tiles(const tp_level *level, const tp_tile_render_options *options,
                          tp_diags *diags, tp_image *out) {
    *out = (tp_image){0};
    tp_tile_picture picture;
    tp_status status = tp_tile_picture_open(&picture, level, options, diags);
    if (status == TP_OK) {
        status = tp_image_new(picture.width, picture.height, diags, out);
    }
    if (status == TP_OK) {
        tp_tile_picture_draw(&picture, 0, out);
    }
    tp_tile_picture_close(&picture);
    return status;
}

tp_status tp_render_layered(const tp_level *level, const tp_render_options *options,
                            tp_diags *diags, tp_image *out) {
    *out = (tp_image){0};
    tp_rect crop = options ? options->crop : (tp_rect){0};
    bool is_whole = !crop.x && !crop.y && !crop.w && !crop.h;
    tp_status status = tp_settle_crop(level->width, level->height, &crop, diags);
    if (status != TP_OK) {
        return status;
    }
    tp_point cell = level->tileset->cell;
    tp_rect part = {crop.x * cell.x, crop.y * cell.y, crop.w * cell.x, crop.h * cell.y};
    tp_tile_render_options settled = {.view = is_whole ? whole_view(level) : part,
                                      .cell_size = options ? options->cell_size : 0};
    return tp_render_tiles(level, &settled, diags, out);
}
