/* Rooms and the maps that are stitched from them. A request names the rooms by {path, meta,
 * ruleset, map}. */
#include "studio.h"

#include "tileproof/input.h"
#include "tileproof/platform.h"
#include "tileproof/rooms.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SETTINGS = 32, PIXELS_TO_A_CELL = 32, TICKS_TO_A_POINT = 3 };

/* A map with all that it borrows. */
typedef struct {
    tp_rooms *rooms;
    tp_stitcher *stitcher;
    tp_stitched *map;
} stitching;

static void free_stitching(void *object) {
    stitching *work = object;
    tp_stitched_free(work->map);
    tp_stitcher_free(work->stitcher);
    tp_rooms_free(work->rooms);
    free(work);
}

static const tp_level *level_of(const void *object) {
    return tp_stitched_level(((const stitching *)object)->map);
}

static const studio_kind stitching_kind = {free_stitching, level_of};

static tp_status optional_path(studio_call *call, const char *key, const char **absolute) {
    return studio_text(call, key) ? studio_path(call, studio_text(call, key), absolute) : TP_OK;
}

static tp_status load_rooms(studio_call *call, tp_rooms **out) {
    const char *path = NULL;
    const char *map = studio_text(call, "map");
    tp_rooms_options options = {
        .ruleset = studio_text(call, "ruleset"), .maps = &map, .map_count = map ? 1 : 0};
    tp_status status = studio_path(call, studio_text(call, "path"), &path);
    status = status == TP_OK ? optional_path(call, "meta", &options.meta) : status;
    status = status == TP_OK ? studio_data(call, &options.data) : status;
    return status == TP_OK ? tp_rooms_load(&path, 1, &options, call->diags, out) : status;
}

/* Puts the library's JSON into the reply, as text for the page to parse, and frees it. */
static tp_status pass_on(studio_call *call, const char *key, tp_status status, tp_bytes *text) {
    status = status == TP_OK ? studio_set(call, key, studio_string(text->data)) : status;
    tp_bytes_free(text);
    return status;
}

static json_t *describe_settings(void) {
    json_t *settings = json_array();
    for (size_t i = 0; tp_stitch_setting_at(i); i++) {
        const tp_stitch_setting *setting = tp_stitch_setting_at(i);
        json_t *values = json_array();
        for (size_t j = 0; setting->values && setting->values[j]; j++) {
            json_array_append_new(values, json_string(setting->values[j]));
        }
        json_array_append_new(settings, json_pack("{ss so ss}", "name", setting->name, "values",
                                                  values, "default", setting->default_value));
    }
    return settings;
}

static bool has_rooms_of_tiles(studio_call *call) {
    const char *path = NULL;
    tp_input_options options = {0};
    if (studio_path(call, studio_text(call, "path"), &path) != TP_OK ||
        studio_data(call, &options.read.data) != TP_OK) {
        return false;
    }
    tp_input_kind kind = tp_input_kind_of(&(tp_source){path}, &options);
    return kind == TP_INPUT_ROOMS || kind == TP_INPUT_SUPERTUX_LEVEL || kind == TP_INPUT_TILED_MAP;
}

/* Gives {settings, hasTiles, description}. */
static tp_status describe_rooms(studio_call *call) {
    tp_rooms *rooms = NULL;
    tp_bytes text = {0};
    tp_status status = studio_set(call, "settings", describe_settings());
    status = status == TP_OK ? load_rooms(call, &rooms) : status;
    studio_set(call, "hasTiles", json_boolean(status == TP_OK && has_rooms_of_tiles(call)));
    status = status == TP_OK ? tp_rooms_describe(rooms, true, &text) : status;
    tp_rooms_free(rooms);
    return pass_on(call, "description", status, &text);
}

/* {room} gives {picture}. */
static tp_status draw_room(studio_call *call) {
    const char *name = studio_text(call, "room");
    tp_rooms *rooms = NULL;
    tp_image image = {0};
    tp_status status = name ? load_rooms(call, &rooms) : studio_fail(call, "no room is named");
    status = status == TP_OK ? tp_rooms_draw(rooms, name, call->diags, &image) : status;
    status = status == TP_OK ? studio_set(call, "picture", studio_png(&image)) : status;
    tp_image_free(&image);
    tp_rooms_free(rooms);
    return status;
}

/* Sets "route" to the actions of a shortest win by the map's logic. */
static tp_status describe_route(studio_call *call, const tp_stitched *map) {
    tp_game *game = NULL;
    tp_proof proof = {0};
    tp_search_options options = {.progress = call->progress};
    tp_status status = tp_stitched_game(map, call->diags, &game);
    status = status == TP_OK ? tp_solve(game, &options, call->diags, &proof) : status;
    json_t *route = json_array();
    for (size_t i = 0; i < proof.plan.step_count; i++) {
        const char *name = tp_game_definition(game)->action_names[proof.plan.actions[i]];
        json_array_append_new(route, studio_string(name));
    }
    studio_set(call, "route", route);
    tp_plan_free(&proof.plan);
    tp_game_free(game);
    return status;
}

/* Where the hero's middle passes, in cells. */
static json_t *trace_run(const tp_game *game, const tp_plan *plan) {
    tp_state *state = tp_state_new(game, 0);
    json_t *points = state ? json_array() : NULL;
    for (size_t i = 0; points && i < plan->step_count; i++) {
        tp_platform_pose pose;
        tp_step(game, state, &plan->actions[i]);
        if (i % TICKS_TO_A_POINT == 0 && tp_platform_pose_of(game, state, &pose) == TP_OK) {
            json_array_append_new(points, json_pack("{sf sf}", "x",
                                                    (pose.x + pose.w / 2) / PIXELS_TO_A_CELL, "y",
                                                    (pose.y + pose.h / 2) / PIXELS_TO_A_CELL));
        }
    }
    tp_state_free(state);
    return points;
}

/* Sets "run" to the way of the win that was found over the tiles. */
static tp_status describe_run(studio_call *call, const tp_stitched *map) {
    tp_game *game = NULL;
    tp_bytes demo = {0};
    tp_plan plan = {0};
    tp_status status = tp_platform_game(tp_stitched_level(map), NULL, call->diags, &game);
    status = status == TP_OK ? tp_stitched_write(map, "demo", call->diags, &demo) : status;
    tp_source source = {"demo", demo.data, demo.size};
    status = status == TP_OK ? tp_input_actions(game, &source, call->diags, &plan, NULL) : status;
    status = status == TP_OK ? studio_set(call, "run", trace_run(game, &plan)) : status;
    tp_plan_free(&plan);
    tp_bytes_free(&demo);
    tp_game_free(game);
    return status;
}

static tp_status describe_map(studio_call *call, const tp_stitched *map) {
    tp_stitched_summary sum = tp_stitched_summarize(map);
    tp_bytes text = {0};
    tp_status status =
        pass_on(call, "map", tp_stitched_write(map, "json", call->diags, &text), &text);
    studio_set(call, "proof",
               json_pack("{sI sI so}", "states", (json_int_t)sum.states, "ticks",
                         (json_int_t)sum.ticks, "scope", studio_string(sum.scope)));
    status = status == TP_OK && sum.states > 0 ? describe_route(call, map) : status;
    return status == TP_OK && tp_stitched_level(map) ? describe_run(call, map) : status;
}

static tp_status make_stitching(studio_call *call, stitching *work) {
    tp_property settings[MOST_SETTINGS];
    size_t count = 0;
    for (size_t i = 0; i < MOST_SETTINGS && tp_stitch_setting_at(i); i++) {
        const char *name = tp_stitch_setting_at(i)->name;
        const json_t *value = json_object_get(json_object_get(call->in, "settings"), name);
        if (json_is_string(value)) {
            settings[count++] = (tp_property){name, json_string_value(value)};
        }
    }
    tp_stitch_options options = {studio_integer(call, "seed", INT64_MIN, INT64_MAX, 1),
                                 call->progress};
    tp_properties given = {settings, count};
    tp_status status = load_rooms(call, &work->rooms);
    status = status == TP_OK ? tp_stitcher_new(work->rooms, given, call->diags, &work->stitcher)
                             : status;
    return status == TP_OK ? tp_stitch(work->stitcher, &options, call->diags, &work->map) : status;
}

/* {seed, settings} gives {id, map, proof, route}, and for rooms of tiles also {level, run}. */
static tp_status stitch(studio_call *call) {
    stitching *work = calloc(1, sizeof *work);
    if (!work) {
        return TP_NO_MEMORY;
    }
    tp_status status = make_stitching(call, work);
    status = status == TP_OK ? describe_map(call, work->map) : status;
    if (status != TP_OK) {
        free_stitching(work);
        return status;
    }
    json_int_t id = studio_keep(call, &stitching_kind, work);
    const tp_level *level = id ? level_of(work) : NULL;
    if (level) {
        studio_set(call, "level",
                   json_pack("{sI si si}", "id", id, "width", tp_level_width(level), "height",
                             tp_level_height(level)));
    }
    return studio_set(call, "id", id ? json_integer(id) : NULL);
}

/* {path} of a stitched map's JSON gives {map, proof, route}, also if its proof fails. */
static tp_status open_map(studio_call *call) {
    studio_file file;
    tp_stitched *map = NULL;
    tp_status status = studio_read(call, studio_text(call, "path"), &file);
    status = status == TP_OK ? tp_stitched_read(&file.source, call->diags, &map) : status;
    if (status == TP_OK) {
        tp_status proved = tp_stitched_prove(map, call->diags);
        status = describe_map(call, map);
        status = status == TP_OK ? proved : status;
    }
    tp_stitched_free(map);
    return status;
}

/* As for the command, a picture of rooms of tiles shows their level. */
static bool is_format_of_level(const char *format) {
    bool is_of_map = false;
    for (size_t i = 0; tp_stitched_format_name(i); i++) {
        is_of_map |= strcmp(tp_stitched_format_name(i), format) == 0;
    }
    return !is_of_map || strcmp(format, "png") == 0;
}

/* {id, format, name} gives {files}. */
static tp_status export_map(studio_call *call) {
    const char *format = studio_text(call, "format");
    const stitching *work =
        studio_borrow(call, &stitching_kind, studio_integer(call, "id", 0, INT64_MAX, 0));
    if (!work || !format) {
        return studio_fail(call, work ? "no format is named" : "the map is no longer kept");
    }
    if (level_of(work) && is_format_of_level(format)) {
        return studio_export_level(call, level_of(work));
    }
    tp_bytes bytes = {0};
    tp_status status = tp_stitched_write(work->map, format, call->diags, &bytes);
    status = status == TP_OK ? studio_offer_file(call, studio_text(call, "name"), &bytes) : status;
    tp_bytes_free(&bytes);
    return status;
}

const studio_route studio_routes_rooms[] = {
    {"rooms/describe", describe_rooms}, {"rooms/picture", draw_room}, {"rooms/stitch", stitch},
    {"rooms/open", open_map},           {"rooms/export", export_map}, {NULL}};
