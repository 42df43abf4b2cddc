/* Reads the map JSON, and checks that all in it lies within the map and refers to what exists. */
#include "tileproof/formats.h"

#include "base/names.h"
#include "formats/map_json_tiles.h"
#include "level/color.h"
#include "level/geometry.h"
#include "level/limits.h"
#include "level/material.h"

#include <string.h>

tp_properties tp_read_json_properties(tp_json_reader *in, const json_t *item,
                                      const char *const *reserved) {
    tp_properties plain = tp_json_other_members(in, item, reserved);
    const json_t *holder = tp_json_member(in, item, TP_SHADOWED_KEY, JSON_OBJECT, TP_OPTIONAL);
    if (!holder) {
        return plain;
    }
    tp_properties shadowed = tp_json_other_members(in, holder, TP_JSON_KEYS(TP_SHADOWED_KEY));
    tp_property *items = TP_NEW(&in->arena, tp_property, plain.count + shadowed.count);
    size_t count = 0;
    for (size_t i = 0; items && i < plain.count + shadowed.count; i++) {
        items[count] = i < plain.count ? plain.items[i] : shadowed.items[i - plain.count];
        count += strcmp(items[count].key, TP_SHADOWED_KEY) != 0;
    }
    tp_json_keep_status(in, items ? TP_OK : TP_NO_MEMORY);
    return (tp_properties){items, count};
}

static bool has_tiles(const tp_json_reader *in) {
    const json_t *root = in->json->root;
    return json_object_get(root, "layers") || json_object_get(root, "tileset");
}

static uint32_t read_color(tp_json_reader *in, const json_t *object) {
    const char *text = tp_json_string(in, object, "color", TP_OPTIONAL);
    uint32_t color = 0;
    if (text && !tp_parse_color(tp_span_of(text), &color)) {
        tp_json_fail(in, object, "color", "\"color\" must look like \"#c08040\"");
    }
    return color;
}

static const char *read_name(tp_json_reader *in, const json_t *object, const char *key) {
    const char *name = tp_json_string(in, object, key, TP_REQUIRED);
    return name ? name : "";
}

static tp_tile read_tile(tp_json_reader *in, const json_t *legend, const char *symbol) {
    tp_tile tile = {.material = "", .symbol = symbol};
    if (symbol[0] == '\0' || tp_utf8_size(symbol[0]) != strlen(symbol)) {
        tp_json_fail(in, legend, symbol, "a legend's key must be one character, not \"%s\"",
                     symbol);
    }
    const json_t *entry = tp_json_member(in, legend, symbol, JSON_OBJECT, TP_REQUIRED);
    if (!entry) {
        return tile;
    }
    tile.material = read_name(in, entry, "material");
    int32_t built_in = tp_material_find(tp_span_of(tile.material));
    const json_t *walkable =
        tp_json_member(in, entry, "walkable", JSON_TRUE, built_in < 0 ? TP_REQUIRED : TP_OPTIONAL);
    tile.walkable = built_in < 0 ? json_is_true(walkable) : tp_material_is_walkable(built_in);
    if (walkable && tile.walkable != json_is_true(walkable)) {
        tp_json_fail(in, entry, "walkable", "%s is %s walkable", tile.material,
                     tile.walkable ? "always" : "never");
    }
    tile.detail = tp_json_string(in, entry, "detail", TP_OPTIONAL);
    tile.color = read_color(in, entry);
    tile.properties = tp_read_json_properties(in, entry, TP_LEGEND_KEYS);
    return tile;
}

/* Creates the level with its tiles, and notes the id of each symbol. */
static tp_level *read_legend(tp_json_reader *in, int32_t width, int32_t height, tp_names *ids) {
    const json_t *root = in->json->root;
    json_t *legend = (json_t *)tp_json_member(in, root, "legend", JSON_OBJECT, TP_REQUIRED);
    if (legend && json_object_size(legend) == 0) {
        tp_json_fail(in, root, "legend", "the legend is empty");
    }
    tp_level *level = NULL;
    for (void *it = json_object_iter(legend); it; it = json_object_iter_next(legend, it)) {
        tp_tile tile = read_tile(in, legend, json_object_iter_key(it));
        uint32_t id = 0;
        tp_status status = level ? tp_level_add_tile(level, &tile, &id)
                                 : tp_level_new(width, height, &tile, &level);
        if (status == TP_OK && !tp_names_set(ids, tp_span_of(tile.symbol), (int32_t)id)) {
            status = TP_NO_MEMORY;
        }
        if (!tp_json_keep_status(in, status)) {
            break;
        }
    }
    return level;
}

static void read_row(tp_json_reader *in, const json_t *rows, size_t y, const tp_names *ids,
                     tp_level *level) {
    const char *row = json_string_value(json_array_get(rows, y));
    if (!row) {
        tp_json_fail_item(in, rows, y, "a row must be a string");
        return;
    }
    int32_t x = 0;
    for (; *row; x++) {
        tp_span symbol = {row, tp_utf8_size(*row)};
        int32_t id = tp_names_find(ids, symbol);
        if (id < 0) {
            tp_json_fail_item(in, rows, y, "'%.*s' at x = %d is not in the legend",
                              TP_SPAN_ARGS(symbol), (int)x);
            return;
        }
        (void)tp_level_set_cell(level, x, (int32_t)y, (uint32_t)id);
        row += symbol.size;
    }
    if (x != level->width) {
        tp_json_fail_item(in, rows, y, "this row has %d cells, but the width is %d", (int)x,
                          (int)level->width);
    }
}

static void read_rows(tp_json_reader *in, const tp_names *ids, tp_level *level) {
    const json_t *rows = tp_json_member(in, in->json->root, "rows", JSON_ARRAY, TP_REQUIRED);
    if (rows && json_array_size(rows) != (size_t)level->height) {
        tp_json_fail(in, in->json->root, "rows", "there are %zu rows, but the height is %d",
                     json_array_size(rows), (int)level->height);
    }
    for (size_t y = 0; y < json_array_size(rows); y++) {
        read_row(in, rows, y, ids, level);
    }
}

static double read_size(tp_json_reader *in, const json_t *item, const char *key) {
    const json_t *size = tp_json_member(in, item, key, JSON_REAL, TP_OPTIONAL);
    return size ? json_number_value(size) : 1;
}

/* Games and editors allow objects anywhere, and a VGDL game's sprites can leave its board. */
static bool allows_objects_anywhere(const tp_json_reader *in, const tp_level *level) {
    const char *style = json_string_value(json_object_get(in->json->root, "style"));
    return level->is_summary || (style && strcmp(style, "vgdl") == 0);
}

static void read_object(tp_json_reader *in, const json_t *item, tp_level *level) {
    tp_object object = {.kind = read_name(in, item, "kind")};
    object.x = json_number_value(tp_json_member(in, item, "x", JSON_REAL, TP_REQUIRED));
    object.y = json_number_value(tp_json_member(in, item, "y", JSON_REAL, TP_REQUIRED));
    object.w = read_size(in, item, "w");
    object.h = read_size(in, item, "h");
    object.unplaced = json_is_true(tp_json_member(in, item, "unplaced", JSON_TRUE, TP_OPTIONAL));
    if (!allows_objects_anywhere(in, level) &&
        (object.x < 0 || object.y < 0 || object.w <= 0 || object.h <= 0 ||
         object.x + object.w > level->width || object.y + object.h > level->height)) {
        tp_json_fail(in, item, NULL, "this object must have a size and lie within the map");
    } else if (tp_object_excess(&object)) {
        tp_json_fail(in, item, NULL, "%s", tp_object_excess(&object));
    }
    object.symbol = tp_json_string(in, item, "symbol", TP_OPTIONAL);
    object.color = read_color(in, item);
    object.properties = tp_read_json_properties(in, item, TP_OBJECT_KEYS);
    tp_json_keep_status(in, tp_level_add_object(level, &object));
}

static void read_choices(tp_json_reader *in, const json_t *item, tp_region *region) {
    const json_t *list = tp_json_member(in, item, "templates", JSON_ARRAY, TP_OPTIONAL);
    tp_choice *choices = TP_NEW(&in->arena, tp_choice, json_array_size(list));
    region->choices = choices;
    tp_json_keep_status(in, choices ? TP_OK : TP_NO_MEMORY);
    for (size_t i = 0; choices && i < json_array_size(list); i++) {
        const json_t *choice = tp_json_object_at(in, list, i);
        if (choice) {
            tp_choice *read = &choices[region->choice_count++];
            read->name = read_name(in, choice, "name");
            read->variant = tp_json_integer(in, choice, "variant", 1, INT32_MAX);
        }
    }
}

static void read_flags(tp_json_reader *in, const json_t *item, tp_region *region) {
    const json_t *flags = tp_json_member(in, item, "flags", JSON_ARRAY, TP_OPTIONAL);
    for (size_t i = 0; i < json_array_size(flags); i++) {
        const char *flag = json_string_value(json_array_get(flags, i));
        if (flag && strcmp(flag, "central") == 0) {
            region->central = true;
        } else if (flag && strcmp(flag, "overworld") == 0) {
            region->overworld = true;
        } else {
            tp_json_fail_item(in, flags, i, "a flag is \"central\" or \"overworld\"");
        }
    }
}

static void read_region(tp_json_reader *in, const json_t *item, tp_level *level) {
    tp_region region = {.parent = -1};
    region.label = read_name(in, item, "label");
    region.class_name = read_name(in, item, "class");
    region.material = read_name(in, item, "material");
    if (level->regions.count > 0) {
        region.parent = tp_json_integer(in, item, "parent", 0, (int32_t)level->regions.count - 1);
    } else if (tp_json_member(in, item, "parent", JSON_REAL, TP_OPTIONAL)) {
        tp_json_fail(in, item, "parent", "the first node has no parent");
    }
    region.rect.x = tp_json_integer(in, item, "x", 0, level->width - 1);
    region.rect.y = tp_json_integer(in, item, "y", 0, level->height - 1);
    region.rect.w = tp_json_integer(in, item, "w", 1, level->width - region.rect.x);
    region.rect.h = tp_json_integer(in, item, "h", 1, level->height - region.rect.y);
    if (json_object_get(item, "margin")) {
        region.margin = tp_json_integer(in, item, "margin", 0, TP_MAX_LEVEL_SIDE);
    }
    read_choices(in, item, &region);
    read_flags(in, item, &region);
    region.properties = tp_read_json_properties(in, item, TP_NODE_KEYS);
    tp_json_keep_status(in, tp_level_add_region(level, &region));
}

static tp_path_end read_path_end(tp_json_reader *in, const json_t *path, const char *key,
                                 int32_t last_region) {
    tp_path_end end = {0};
    const json_t *item = tp_json_member(in, path, key, JSON_OBJECT, TP_REQUIRED);
    if (item) {
        end.region = tp_json_integer(in, item, "node", 0, last_region);
        const char *side = tp_json_string(in, item, "side", TP_REQUIRED);
        if (side && !tp_side_find(side, strlen(side), &end.side)) {
            tp_json_fail(in, item, "side", "a side is \"n\", \"e\", \"s\" or \"w\"");
        }
    }
    return end;
}

static bool read_coordinate(const json_t *pair, size_t index, int32_t size, int32_t *out) {
    const json_t *value = json_array_get(pair, index);
    double number = json_number_value(value);
    *out = number >= 0 && number < size ? (int32_t)number : -1;
    return json_is_number(value) && *out >= 0 && *out == number;
}

static void read_path(tp_json_reader *in, const json_t *item, tp_level *level) {
    int32_t last_region = (int32_t)level->regions.count - 1;
    if (last_region < 0) {
        tp_json_fail(in, item, NULL, "a path joins nodes, but the map has none");
        return;
    }
    tp_path path = {.container = tp_json_integer(in, item, "container", 0, last_region)};
    path.from = read_path_end(in, item, "from", last_region);
    path.to = read_path_end(in, item, "to", last_region);
    path.material = read_name(in, item, "material");
    path.properties = tp_read_json_properties(in, item, TP_PATH_KEYS);
    const json_t *list = tp_json_member(in, item, "cells", JSON_ARRAY, TP_REQUIRED);
    if (list && json_array_size(list) == 0) {
        tp_json_fail(in, item, "cells", "a path needs at least one cell");
    }
    tp_point *cells = TP_NEW(&in->arena, tp_point, json_array_size(list));
    for (size_t i = 0; cells && i < json_array_size(list); i++) {
        const json_t *pair = json_array_get(list, i);
        if (json_array_size(pair) != 2 || !read_coordinate(pair, 0, level->width, &cells[i].x) ||
            !read_coordinate(pair, 1, level->height, &cells[i].y)) {
            tp_json_fail_item(in, list, i, "a cell is [x, y], within the map");
        }
    }
    path.cells = cells;
    path.cell_count = json_array_size(list);
    tp_json_keep_status(in, cells ? tp_level_add_path(level, &path) : TP_NO_MEMORY);
}

static void read_list(tp_json_reader *in, const json_t *owner, const char *key, tp_level *level,
                      void (*read_item)(tp_json_reader *, const json_t *, tp_level *)) {
    const json_t *list = tp_json_member(in, owner, key, JSON_ARRAY, TP_OPTIONAL);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = tp_json_object_at(in, list, i);
        if (item) {
            read_item(in, item, level);
        }
    }
}

void tp_read_json_objects(tp_json_reader *in, const json_t *owner, tp_level *level) {
    read_list(in, owner, "objects", level, read_object);
}

bool tp_has_map_json_mark(const char *text) {
    static const char key[] = "\"format\"";
    static const char value[] = "\"tileproof-map\"";
    for (const char *at = strstr(text, key); at; at = strstr(at, key)) {
        at += strlen(key);
        if (strncmp(at + strspn(at, ": \t\n"), value, strlen(value)) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_our_header(tp_json_reader *in) {
    const json_t *root = in->json->root;
    const char *format = json_string_value(json_object_get(root, "format"));
    if (!format || strcmp(format, "tileproof-map") != 0) {
        tp_json_fail(in, root, "format", "a map starts with {\"format\": \"tileproof-map\", ...");
        if (!json_object_get(root, "legend")) {
            tp_note(in->diags, (tp_place){in->json->text.name},
                    "nor is it a level of another kind; LDtk's projects are not read, and a hero's "
                    "profile goes with --profile");
        }
        return false;
    }
    return tp_json_knows_version(in, TP_MAP_JSON_VERSION);
}

static tp_level *read_map(tp_json_reader *in) {
    const json_t *root = in->json->root;
    int32_t width = tp_json_integer(in, root, "width", 1, TP_MAX_LEVEL_SIDE);
    int32_t height = tp_json_integer(in, root, "height", 1,
                                     tp_min(TP_MAX_LEVEL_SIDE, TP_MAX_LEVEL_CELLS / width));
    tp_names ids = {0};
    tp_level *level = in->status == TP_OK ? read_legend(in, width, height, &ids) : NULL;
    if (level && in->status != TP_NO_MEMORY) {
        level->seed = tp_json_whole(tp_json_member(in, root, "seed", JSON_INTEGER, TP_OPTIONAL));
        const json_t *sector = json_object_get(root, "sector");
        level->is_summary = has_tiles(in) && json_is_true(json_object_get(sector, "summary"));
        read_rows(in, &ids, level);
        tp_read_json_objects(in, root, level);
        read_list(in, root, "nodes", level, read_region);
        read_list(in, root, "paths", level, read_path);
        tp_properties others = tp_read_json_properties(in, root, TP_MAP_KEYS);
        tp_json_keep_status(in, tp_level_set_properties(level, others));
    }
    tp_names_free(&ids);
    return level;
}

tp_status tp_read_map_json(const tp_source *source, const tp_read_options *options, tp_diags *diags,
                           tp_level **out) {
    *out = NULL;
    tp_json json;
    tp_status status = tp_json_parse(source, diags, &json);
    if (status != TP_OK) {
        return status;
    }
    tp_json_reader in = {.json = &json, .diags = diags};
    size_t first_diag = tp_diags_count(diags);
    tp_level *level = has_our_header(&in) ? read_map(&in) : NULL;
    if (level && has_tiles(&in)) {
        tp_read_json_tiles(&in, options, level);
    }
    tp_diags_sort(diags, first_diag);
    if (in.status == TP_OK) {
        *out = level;
    } else {
        tp_level_free(level);
    }
    tp_arena_free(&in.arena);
    tp_json_free(&json);
    return in.status;
}
