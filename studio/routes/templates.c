/* Maps from templates. A request has {path, alone, seed, node, stage, drafts}. */
#include "studio.h"

#include "tileproof/input.h"
#include "tileproof/route.h"
#include "tileproof/templates.h"
#include "tileproof/walk.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MOST_SOURCES = 512, THUMBNAIL_SIDE = 720 };

/* The files that make one map, and the file or folder that names them to the command. */
typedef struct {
    const char *input;
    const char *paths[MOST_SOURCES];
    tp_source sources[MOST_SOURCES];
    size_t count;
} file_set;

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool is_of_type(const char *path, mode_t type) {
    struct stat info;
    return stat(path, &info) == 0 && (info.st_mode & S_IFMT) == type;
}

/* The *.txt files of the folder, in order. Links that leave the served folder are passed over. */
static tp_status list_texts(studio_call *call, const char *folder, file_set *set) {
    const char *absolute = NULL;
    tp_status status = studio_path(call, folder, &absolute);
    DIR *items = status == TP_OK ? opendir(absolute) : NULL;
    for (struct dirent *item; items && status == TP_OK && (item = readdir(items));) {
        const char *dot = strrchr(item->d_name, '.');
        if (!dot || strcasecmp(dot, ".txt") != 0 || item->d_name[0] == '.') {
            continue;
        }
        const char *path = studio_format(call, "%s/%s", absolute, item->d_name);
        if (!path) {
            status = TP_NO_MEMORY;
        } else if (set->count == MOST_SOURCES) {
            status = studio_fail(call, "the folder has over %d *.txt files", MOST_SOURCES);
        } else if (studio_is_within(studio_root(call), path) && is_of_type(path, S_IFREG)) {
            set->paths[set->count++] = studio_relative(call, path);
        }
    }
    if (items) {
        closedir(items);
    }
    qsort((void *)set->paths, set->count, sizeof set->paths[0], by_text);
    return status;
}

static tp_status read_sources(studio_call *call, file_set *set) {
    tp_status status = TP_OK;
    for (size_t i = 0; status == TP_OK && i < set->count; i++) {
        studio_file file;
        status = studio_read(call, set->paths[i], &file);
        set->sources[i] = file.source;
    }
    return status;
}

static bool has_root(const tp_source *source) {
    return strncmp(source->data, "[root]", 6) == 0 || strstr(source->data, "\n[root]");
}

/* Whether the folder is plainly more than the one map that `path` belongs to. */
static bool holds_other_things(const file_set *set, const char *path) {
    bool is_member = false;
    bool is_whole = false;
    bool has_other_map = false;
    for (size_t i = 0; i < set->count; i++) {
        if (strcmp(set->paths[i], path) == 0) {
            is_member = true;
            is_whole = has_root(&set->sources[i]);
            continue;
        }
        tp_input_kind kind = tp_input_kind_of(&set->sources[i], NULL);
        if (kind != TP_INPUT_TEMPLATES && kind != TP_INPUT_UNKNOWN) {
            return true;
        }
        has_other_map |= has_root(&set->sources[i]);
    }
    return !is_member || (is_whole && has_other_map);
}

/* A file stands for its folder, unless "alone" or the folder's content says otherwise. */
static tp_status gather(studio_call *call, file_set *set) {
    const char *path = studio_text(call, "path");
    const json_t *alone = json_object_get(call->in, "alone");
    const char *absolute = NULL;
    tp_status status = studio_path(call, path, &absolute);
    if (status != TP_OK) {
        return status;
    }
    bool is_file = !is_of_type(absolute, S_IFDIR);
    const char *slash = strrchr(path, '/');
    set->input =
        !is_file ? path : studio_format(call, "%.*s", slash ? (int)(slash - path) : 0, path);
    if (!is_file || !json_is_true(alone)) {
        status = list_texts(call, set->input, set);
        status = status == TP_OK ? read_sources(call, set) : status;
        if (status != TP_OK || !is_file || json_is_false(alone) || !holds_other_things(set, path)) {
            return status;
        }
    }
    set->input = set->paths[0] = path;
    set->count = 1;
    return read_sources(call, set);
}

static void name_files(studio_call *call, const file_set *set) {
    json_t *paths = json_array();
    for (size_t i = 0; i < set->count; i++) {
        json_array_append_new(paths, studio_string(set->paths[i]));
    }
    studio_set(call, "sources", paths);
    studio_set(call, "input", studio_string(set->input));
}

/* Gives {input, sources} at once, so that the editor need not wait for the map. */
static tp_status list_sources(studio_call *call) {
    file_set set = {0};
    tp_status status = gather(call, &set);
    if (status == TP_OK) {
        name_files(call, &set);
    }
    return status;
}

tp_status studio_generate(studio_call *call, tp_level **out) {
    const char *stage = studio_text(call, "stage");
    tp_generate_options options = {
        .seed = studio_integer(call, "seed", INT64_MIN, INT64_MAX, 1),
        .node = studio_text(call, "node"),
        .stage = stage && strcmp(stage, "layout") == 0 ? TP_STAGE_LAYOUT : TP_STAGE_FINISHED,
        .progress = call->progress};
    file_set set = {0};
    tp_templates *templates = NULL;
    *out = NULL;
    tp_status status = gather(call, &set);
    if (status == TP_OK) {
        name_files(call, &set);
        status = tp_templates_read(set.sources, set.count, call->diags, &templates);
    }
    status = status == TP_OK ? tp_generate(templates, &options, call->diags, out) : status;
    tp_templates_free(templates);
    return status;
}

/* As they are written in the templates: "start", "key red". */
static json_t *describe_flags(tp_properties properties) {
    json_t *flags = json_array();
    for (size_t i = 0; i < properties.count; i++) {
        const tp_property *item = &properties.items[i];
        json_array_append_new(flags, item->type == TP_BOOLEAN
                                         ? studio_string(item->key)
                                         : json_sprintf("%s %s", item->key, item->value));
    }
    return flags;
}

static json_t *describe_nodes(const tp_level *level) {
    json_t *nodes = json_array();
    for (size_t i = 0; i < tp_level_region_count(level); i++) {
        const tp_region *node = tp_level_region(level, i);
        json_t *choices = json_array();
        for (size_t j = 0; j < node->choice_count; j++) {
            json_array_append_new(choices, json_pack("{ss si}", "name", node->choices[j].name,
                                                     "variant", node->choices[j].variant));
        }
        json_array_append_new(nodes, json_pack("{ss ss ss si si si si si so so}", "label",
                                               node->label, "class", node->class_name, "material",
                                               node->material, "parent", node->parent, "x",
                                               node->rect.x, "y", node->rect.y, "w", node->rect.w,
                                               "h", node->rect.h, "choices", choices, "flags",
                                               describe_flags(node->properties)));
    }
    return nodes;
}

static json_t *describe_paths(const tp_level *level) {
    json_t *paths = json_array();
    for (size_t i = 0; i < tp_level_path_count(level); i++) {
        const tp_path *path = tp_level_path(level, i);
        json_array_append_new(
            paths, json_pack("{si si si si si ss so}", "container", path->container, "from",
                             path->from.region, "fromSide", (int)path->from.side, "to",
                             path->to.region, "toSide", (int)path->to.side, "material",
                             path->material, "flags", describe_flags(path->properties)));
    }
    return paths;
}

static json_t *describe_points(const tp_point *points, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, json_pack("{si si}", "x", points[i].x, "y", points[i].y));
    }
    return list;
}

/* Sets "route" to the way that the map's own proof takes, if it has one. */
static tp_status describe_route(studio_call *call, const tp_level *level) {
    static const char sides[] = "nesw";
    const char *text = tp_properties_get(tp_level_properties(level), "proof");
    if (!text) {
        return TP_OK;
    }
    json_t *proof = json_loads(text, 0, NULL);
    const char *letters = json_string_value(json_object_get(proof, "route"));
    tp_plan plan = {.step_count = letters ? strspn(letters, sides) : 0};
    plan.actions = studio_defer(call, calloc(plan.step_count + 1, sizeof *plan.actions), free);
    for (size_t i = 0; plan.actions && i < plan.step_count; i++) {
        plan.actions[i] = (int32_t)(strchr(sides, letters[i]) - sides);
    }
    json_decref(proof);
    tp_game *game = NULL;
    tp_route_overlay route = {0};
    tp_status status = plan.actions ? tp_walk_game(level, NULL, call->diags, &game) : TP_NO_MEMORY;
    status = status == TP_OK ? tp_route_trace(game, &plan, 0, &route) : status;
    if (status == TP_OK) {
        status = studio_set(call, "route",
                            json_pack("{sI so so}", "steps", (json_int_t)plan.step_count, "cells",
                                      describe_points(route.cells, route.cell_count), "stops",
                                      describe_points(route.stops, route.stop_count)));
    }
    tp_route_free(&route);
    tp_game_free(game);
    return status;
}

/* Gives {input, sources}, and if there is a map also {level, nodes, paths, route}. */
static tp_status make_map(studio_call *call) {
    tp_level *level = NULL;
    tp_status status = studio_generate(call, &level);
    status = status == TP_OK ? studio_set(call, "level", studio_keep_level(call, level)) : status;
    status = status == TP_OK ? studio_set(call, "nodes", describe_nodes(level)) : status;
    status = status == TP_OK ? studio_set(call, "paths", describe_paths(level)) : status;
    return status == TP_OK ? describe_route(call, level) : status;
}

/* Gives {picture, width, height, proved}. */
static tp_status make_thumbnail(studio_call *call) {
    tp_level *level = NULL;
    tp_image image = {0};
    tp_status status = studio_generate(call, &level);
    if (status == TP_OK) {
        tp_render_options options = {.cell_size = tp_render_cell_size(level, NULL, THUMBNAIL_SIDE)};
        status = tp_render(level, &options, call->diags, &image);
        studio_set(call, "width", json_integer(tp_level_width(level)));
        studio_set(call, "height", json_integer(tp_level_height(level)));
        studio_set(call, "proved",
                   json_boolean(tp_properties_get(tp_level_properties(level), "proof")));
    }
    status = status == TP_OK ? studio_set(call, "picture", studio_png(&image)) : status;
    tp_image_free(&image);
    tp_level_free(level);
    return status;
}

/* {format, name} gives {files}. */
static tp_status export_map(studio_call *call) {
    tp_level *level = NULL;
    tp_status status = studio_generate(call, &level);
    status = status == TP_OK ? studio_export_level(call, level) : status;
    tp_level_free(level);
    return status;
}

const studio_route studio_routes_templates[] = {{"templates/sources", list_sources},
                                                {"templates/generate", make_map},
                                                {"templates/thumbnail", make_thumbnail},
                                                {"templates/export", export_map},
                                                {NULL}};
