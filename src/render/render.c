/* Draws a level: the cells first, then what stands on them, then the objects. */
#include "render/art/objects.h"
#include "render/art/paint.h"
#include "render/games/games.h"
#include "render/picture.h"
#include "render/route.h"
#include "render/terrain.h"
#include "render/tiles/tiles.h"

typedef struct {
    tp_scene scene;
    const tp_figure *figures;
    size_t figure_count;
    tp_route_overlay route;
} stage;

static tp_spot spot_at(const tp_scene *scene, tp_canvas *canvas, int32_t x, int32_t y) {
    tp_spot spot = {scene,       canvas,      tp_scene_index(scene, x, y),
                    x * TP_CELL, y * TP_CELL, tp_hash_cell(scene->seed, x, y),
                    0,           ~0U};
    const uint32_t *row = scene->layers + spot.at - scene->stride;
    for (int32_t dy = -1; dy <= 2; dy++, row += scene->stride) {
        spot.any |= dy < 2 ? row[-1] | row[0] | row[1] : 0;
        spot.all &= row[-1] & row[0] & row[1];
    }
    return spot;
}

static void paint_cell(const tp_spot *spot) {
    const uint32_t heights =
        TP_LAYER_BIT(TP_LAYER_CLIFF) | TP_LAYER_BIT(TP_LAYER_ROCK) | TP_LAYER_BIT(TP_LAYER_TERRACE);
    const uint32_t water = TP_LAYER_BIT(TP_LAYER_WATER);
    if (!(spot->all & (heights | water))) {
        tp_paint_ground(spot);
    }
    if (spot->any & water) {
        tp_paint_water(spot);
    }
    if (spot->any & heights) {
        tp_paint_heights(spot);
    }
    if (spot->any & (TP_LAYER_BIT(TP_LAYER_MASONRY) | TP_LAYER_BIT(TP_LAYER_HOUSE))) {
        tp_paint_masonry(spot);
    }
    if (tp_spot_has(spot, 0, 0, TP_LAYER_HOUSE)) {
        tp_paint_house(spot);
    }
}

static void draw_low_things(const tp_spot *spot) {
    if (tp_spot_detail(spot, 0, 0) == TP_BRIDGE) {
        tp_draw_bridge(spot);
    } else if (tp_spot_look(spot, 0, 0) == TP_FOREST) {
        tp_draw_plant_shadow(spot);
    }
}

static void draw_tall_things(const tp_spot *spot) {
    if (tp_spot_look(spot, 0, 0) == TP_FOREST) {
        tp_draw_plant(spot);
    } else {
        tp_draw_prop(spot);
    }
}

/* Visits the cells in view and `beyond` more on each side, from north to south. */
static void visit(const tp_scene *scene, tp_canvas *canvas, int32_t beyond,
                  void (*draw)(const tp_spot *spot)) {
    tp_rect view = canvas->view;
    tp_rect cells = {view.x / TP_CELL, view.y / TP_CELL, view.w / TP_CELL, view.h / TP_CELL};
    cells =
        tp_rect_overlap(tp_rect_grown(cells, beyond), (tp_rect){0, 0, scene->width, scene->height});
    for (int32_t y = cells.y; y < cells.y + cells.h; y++) {
        for (int32_t x = cells.x; x < cells.x + cells.w; x++) {
            tp_spot spot = spot_at(scene, canvas, x, y);
            draw(&spot);
        }
    }
}

static void paint(void *user, tp_canvas *canvas) {
    const stage *set = user;
    const tp_scene *scene = &set->scene;
    visit(scene, canvas, 0, paint_cell);
    visit(scene, canvas, TP_OVERHANG, draw_low_things);
    for (size_t i = 0; i < scene->houses.count; i++) {
        tp_draw_roof_fittings(canvas, &scene->houses.items[i]);
    }
    for (size_t i = 0; i < scene->peaks.count; i++) {
        tp_peak peak = scene->peaks.items[i];
        uint8_t tint = scene->tints[tp_scene_index(scene, peak.foot.x, peak.foot.y)];
        tp_draw_stamp(canvas, &scene->stamps[peak.stamp], peak.foot.x * TP_CELL + TP_CELL / 2,
                      (peak.foot.y + 1) * TP_CELL, tint ? tint : TP_RAMP_CRAG, false);
    }
    visit(scene, canvas, TP_OVERHANG, draw_tall_things);
    tp_draw_route(canvas, &set->route, scene->width);
    for (size_t i = 0; i < set->figure_count; i++) {
        tp_draw_figure(canvas, &set->figures[i]);
    }
}

static tp_status render(const tp_level *level, const tp_render_options *options, bool with_objects,
                        tp_diags *diags, tp_image *out) {
    *out = (tp_image){0};
    /* The route's line runs under the objects, so only its stops are left to go on top. */
    tp_render_options rest = options ? *options : (tp_render_options){0};
    stage set = {.route = rest.route};
    rest.route.cell_count = 0;
    tp_status status = tp_complete_options(level->width, level->height, &rest, diags);
    if (status == TP_OK) {
        status = tp_scene_init(&set.scene, level);
    }
    if (status == TP_OK) {
        status = tp_scene_prepare_art(&set.scene);
    }
    if (status == TP_OK && with_objects) {
        set.figures = tp_list_figures(&set.scene, &set.figure_count);
        status = set.figures ? TP_OK : TP_NO_MEMORY;
    }
    if (status == TP_OK) {
        tp_picture picture = {level->width, level->height, &set.scene.palette, paint, &set};
        status = tp_picture_render(&picture, &rest, diags, out);
    }
    tp_scene_free(&set.scene);
    return status;
}

tp_status tp_render(const tp_level *level, const tp_render_options *options, tp_diags *diags,
                    tp_image *out) {
    if (level->tileset) {
        return tp_render_layered(level, options, diags, out);
    }
    if (tp_is_game_view(level)) {
        return tp_render_game(level, options, diags, out);
    }
    return render(level, options, true, diags, out);
}

tp_status tp_render_terrain(const tp_level *level, const tp_render_options *options,
                            tp_diags *diags, tp_image *out) {
    return render(level, options, false, diags, out);
}
