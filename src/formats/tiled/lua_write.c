/* Writes the tree as the Lua table that Tiled exports. It differs from the JSON in that defaults
 * are spelt out, properties are a table by name, and colours are lists. */
#include "base/names.h"
#include "base/numbers.h"
#include "formats/tiled/tiled.h"

#include <string.h>

/* LuaJIT allows a function 65536 constants, and each table or inner function is one. A map with
 * many tables has its lists in parts, each made by a function. */
enum { MOST_PLAIN_TABLES = 16384, TABLES_IN_A_PART = 4096 };

/* It uses no global, since loaders such as STI give a map none. */
static const char join_parts[] = "local function join(parts)\n"
                                 " local all = {}\n"
                                 " for i = 1, #parts do\n"
                                 "  local part = parts[i]()\n"
                                 "  for j = 1, #part do all[#all + 1] = part[j] end\n"
                                 " end\n"
                                 " return all\n"
                                 "end\n";

typedef struct {
    tp_buffer *out;
    int32_t depth;
    size_t table_count;
    bool in_parts;
} writer;

/* A member that is copied. If the tree lacks it, `absent` is its Lua text, or NULL for none. */
typedef struct {
    const char *key, *absent;
} member;

#define MEMBERS(...) ((const member[]){__VA_ARGS__, {NULL}})

static void put_string(writer *to, const char *text) {
    tp_put_char(to->out, '"');
    for (; *text; text++) {
        unsigned char c = (unsigned char)*text;
        if (c == '"' || c == '\\' || c == '\n') {
            tp_put_format(to->out, "\\%c", c == '\n' ? 'n' : c);
        } else if (tp_control_size(text) == 2) {
            tp_put_format(to->out, "\\%03d\\%03d", c, (unsigned char)*++text);
        } else if (tp_control_size(text) == 1) {
            tp_put_format(to->out, "\\%03d", c);
        } else {
            tp_put_char(to->out, *text);
        }
    }
    tp_put_char(to->out, '"');
}

static void open_table(writer *to) {
    tp_put_char(to->out, '{');
    to->table_count++;
    to->depth++;
}

static void close_table(writer *to) {
    to->depth--;
    tp_put_char(to->out, '}');
}

/* What parts an item from the one before it, if there is one. */
static void start_item(writer *to, bool on_new_line) {
    bool is_first = !to->out->failed && to->out->data[to->out->size - 1] == '{';
    tp_put(to->out, is_first ? "" : on_new_line ? "," : ", ");
    if (on_new_line) {
        tp_put_format(to->out, "\n%*s", (int)to->depth, "");
    }
}

static void put_key(writer *to, const char *key) {
    start_item(to, false);
    tp_put_format(to->out, "%s = ", key);
}

/* For a key that the user chose. */
static void put_quoted_key(writer *to, const char *key) {
    start_item(to, false);
    tp_put_char(to->out, '[');
    put_string(to, key);
    tp_put(to->out, "] = ");
}

static void put_value(writer *to, const json_t *value) {
    if (json_is_object(value) || json_is_array(value)) {
        json_t *table = (json_t *)value; /* The iterator takes no const. */
        open_table(to);
        for (void *it = json_object_iter(table); it; it = json_object_iter_next(table, it)) {
            put_quoted_key(to, json_object_iter_key(it));
            put_value(to, json_object_iter_value(it));
        }
        for (size_t i = 0; i < json_array_size(table); i++) {
            start_item(to, false);
            put_value(to, json_array_get(table, i));
        }
        close_table(to);
    } else if (json_is_string(value)) {
        put_string(to, json_string_value(value));
    } else if (json_is_integer(value)) {
        tp_put_integer(to->out, json_integer_value(value));
    } else if (json_is_real(value)) {
        tp_put_real(to->out, json_real_value(value));
    } else {
        tp_put(to->out, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "nil");
    }
}

static void put_members(writer *to, const json_t *node, const member *members) {
    for (; members->key; members++) {
        const json_t *value = json_object_get(node, members->key);
        if (value) {
            put_key(to, members->key);
            put_value(to, value);
        } else if (members->absent) {
            put_key(to, members->key);
            tp_put(to->out, members->absent);
        }
    }
}

static void put_count(writer *to, const char *key, int64_t value) {
    put_key(to, key);
    tp_put_integer(to->out, value);
}

static void put_color(writer *to, const json_t *node, const char *key) {
    uint32_t color = tp_tiled_color(node, key, 0);
    if (color != 0) {
        put_key(to, key);
        tp_put_format(to->out, "{%u, %u, %u", color >> 16 & 255, color >> 8 & 255, color & 255);
        if (color >> 24 != 255) {
            tp_put_format(to->out, ", %u", color >> 24);
        }
        tp_put_char(to->out, '}');
    }
}

/* Of two with one name the first counts, since a template's follow the object's own. */
static void put_properties(writer *to, const json_t *node) {
    const json_t *list = json_object_get(node, "properties");
    tp_names written = {0};
    put_key(to, "properties");
    open_table(to);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *property = json_array_get(list, i);
        const char *name = tp_tiled_text(property, "name");
        if (tp_names_find(&written, tp_span_of(name)) >= 0) {
            continue;
        }
        to->out->failed |= !tp_names_set(&written, tp_span_of(name), 0);
        bool is_reference = tp_tiled_has_type(property, "object");
        put_quoted_key(to, name);
        tp_put(to->out, is_reference ? "{id = " : "");
        json_t *value = tp_tiled_plain_value(json_object_get(property, "value"));
        to->out->failed |= !value;
        put_value(to, value);
        json_decref(value);
        tp_put(to->out, is_reference ? "}" : "");
    }
    close_table(to);
    tp_names_free(&written);
}

typedef void item_writer(writer *to, const json_t *item);

/* A list of tables, whose members `put_item` writes. Long ones each get a line. */
static void put_list(writer *to, const json_t *node, const char *key, item_writer *put_item,
                     bool is_long) {
    const json_t *list = json_object_get(node, key);
    size_t count = json_array_size(list);
    bool has_parts = to->in_parts && count > (is_long ? 0 : TABLES_IN_A_PART);
    size_t part_start = to->table_count;
    put_key(to, key);
    tp_put(to->out, has_parts ? "join{function() return " : "");
    open_table(to);
    for (size_t i = 0; i < count; i++) {
        if (has_parts && to->table_count - part_start > TABLES_IN_A_PART) {
            tp_put(to->out, "} end, function() return {");
            part_start = to->table_count;
        }
        start_item(to, is_long);
        open_table(to);
        put_item(to, json_array_get(list, i));
        close_table(to);
    }
    close_table(to);
    tp_put(to->out, has_parts ? " end}" : "");
}

static void put_point(writer *to, const json_t *point) {
    put_members(to, point, MEMBERS({"x", "0"}, {"y", "0"}));
}

static const char *shape_of(const json_t *object) {
    static const char *const shapes[] = {"text",    "polygon", "polyline",
                                         "ellipse", "capsule", "point"};
    for (size_t i = 0; i < TP_COUNT_OF(shapes); i++) {
        const json_t *value = json_object_get(object, shapes[i]);
        if (value && !json_is_false(value)) {
            return shapes[i];
        }
    }
    return "rectangle";
}

static void put_object(writer *to, const json_t *object) {
    const char *shape = shape_of(object);
    put_members(to, object, MEMBERS({"id", "0"}, {"name", "\"\""}, {"type", "\"\""}, {"class"}));
    put_key(to, "shape");
    put_string(to, shape);
    put_point(to, object);
    put_members(
        to, object,
        MEMBERS({"width", "0"}, {"height", "0"}, {"rotation", "0"}, {"gid"}, {"visible", "true"}));
    if (strncmp(shape, "poly", 4) == 0) {
        put_list(to, object, shape, put_point, false);
    }
    const json_t *text = json_object_get(object, "text");
    put_members(to, text,
                MEMBERS({"text"}, {"fontfamily"}, {"pixelsize"}, {"wrap"}, {"bold"}, {"italic"},
                        {"underline"}, {"strikeout"}, {"kerning"}, {"halign"}, {"valign"}));
    put_color(to, text, "color");
    put_properties(to, object);
}

/* Base64 stays a string, as in Tiled's own export. */
static void put_cells(writer *to, const json_t *holder, bool is_base64) {
    const char *text = json_string_value(json_object_get(holder, "data"));
    put_members(to, holder, MEMBERS({"x", "0"}, {"y", "0"}, {"width", "0"}, {"height", "0"}));
    if (!is_base64 && text && text[strspn(text, "0123456789, \n")] == '\0') {
        put_key(to, "data");
        tp_put(to->out, "{\n");
        tp_put(to->out, text);
        tp_put_char(to->out, '}');
    } else {
        put_members(to, holder, MEMBERS({"data"}));
    }
}

static void put_plain_chunk(writer *to, const json_t *chunk) {
    put_cells(to, chunk, false);
}

static void put_base64_chunk(writer *to, const json_t *chunk) {
    put_cells(to, chunk, true);
}

static void put_tile_layer(writer *to, const json_t *layer) {
    bool is_base64 = strcmp(tp_tiled_text(layer, "encoding"), "base64") == 0;
    put_key(to, "encoding");
    put_string(to, is_base64 ? "base64" : "lua");
    if (is_base64 && tp_tiled_text(layer, "compression")[0]) {
        put_members(to, layer, MEMBERS({"compression"}));
    }
    put_cells(to, layer, is_base64);
    if (json_object_get(layer, "chunks")) {
        put_list(to, layer, "chunks", is_base64 ? put_base64_chunk : put_plain_chunk, true);
    }
}

static void put_layer(writer *to, const json_t *layer) {
    put_members(to, layer,
                MEMBERS({"type", "\"objectgroup\""}, {"id"}, {"name", "\"\""}, {"class"},
                        {"visible", "true"}, {"opacity", "1"}, {"offsetx", "0"}, {"offsety", "0"},
                        {"parallaxx", "1"}, {"parallaxy", "1"}));
    put_color(to, layer, "tintcolor");
    put_properties(to, layer);
    if (tp_tiled_has_type(layer, "tilelayer")) {
        put_tile_layer(to, layer);
    } else if (tp_tiled_has_type(layer, "group")) {
        put_list(to, layer, "layers", put_layer, true);
    } else if (tp_tiled_has_type(layer, "imagelayer")) {
        put_members(to, layer,
                    MEMBERS({"image", "\"\""}, {"transparentcolor"}, {"repeatx", "false"},
                            {"repeaty", "false"}));
    } else {
        put_members(to, layer, MEMBERS({"draworder", "\"topdown\""}));
        put_list(to, layer, "objects", put_object, true);
    }
}

static void put_frame(writer *to, const json_t *frame) {
    put_members(to, frame, MEMBERS({"tileid", "0"}, {"duration", "0"}));
}

static int32_t size_of(const json_t *node, const char *key) {
    json_int_t value = json_integer_value(json_object_get(node, key));
    return value < 0 || value > 1 << 20 ? 0 : (int32_t)value;
}

static void put_tile(writer *to, const json_t *tile) {
    put_members(to, tile, MEMBERS({"id", "0"}, {"type"}, {"class"}, {"probability"}, {"image"}));
    if (json_object_get(tile, "width")) {
        put_members(to, tile, MEMBERS({"x", "0"}, {"y", "0"}, {"width"}, {"height"}));
    } else if (json_object_get(tile, "image")) {
        put_count(to, "width", size_of(tile, "imagewidth"));
        put_count(to, "height", size_of(tile, "imageheight"));
    }
    if (json_array_size(json_object_get(tile, "properties")) > 0) {
        put_properties(to, tile);
    }
    if (json_object_get(tile, "objectgroup")) {
        put_key(to, "objectGroup");
        open_table(to);
        put_layer(to, json_object_get(tile, "objectgroup"));
        close_table(to);
    }
    if (json_object_get(tile, "animation")) {
        put_list(to, tile, "animation", put_frame, false);
    }
}

static void put_wang_color(writer *to, const json_t *color) {
    put_color(to, color, "color");
    put_members(to, color, MEMBERS({"name", "\"\""}, {"probability", "1"}, {"tile", "-1"}));
    put_properties(to, color);
}

static void put_wang_tile(writer *to, const json_t *tile) {
    put_members(to, tile, MEMBERS({"wangid"}, {"tileid", "0"}));
}

static void put_wang_set(writer *to, const json_t *set) {
    put_members(to, set, MEMBERS({"name", "\"\""}, {"tile", "-1"}));
    put_properties(to, set);
    put_list(to, set, "colors", put_wang_color, true);
    put_list(to, set, "wangtiles", put_wang_tile, true);
}

/* How many tiles fit along one side of the image. */
static int64_t tiles_along(const json_t *tileset, const char *image_key, const char *tile_key) {
    int32_t spacing = size_of(tileset, "spacing");
    int32_t room = size_of(tileset, image_key) - size_of(tileset, "margin") + spacing;
    return tp_max(0, room) / tp_max(1, size_of(tileset, tile_key) + spacing);
}

/* Tiled works these out anew, whatever the file says. */
static void put_measures(writer *to, const json_t *tileset) {
    const json_t *tiles = json_object_get(tileset, "tiles");
    tp_point tile = {size_of(tileset, "tilewidth"), size_of(tileset, "tileheight")};
    int64_t columns = size_of(tileset, "columns");
    int64_t count = (int64_t)json_array_size(tiles);
    if (json_object_get(tileset, "image")) {
        columns = tiles_along(tileset, "imagewidth", "tilewidth");
        count = columns * tiles_along(tileset, "imageheight", "tileheight");
    }
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        tile.x = tp_max(tile.x, size_of(json_array_get(tiles, i), "imagewidth"));
        tile.y = tp_max(tile.y, size_of(json_array_get(tiles, i), "imageheight"));
    }
    put_count(to, "tilewidth", tile.x);
    put_count(to, "tileheight", tile.y);
    put_count(to, "columns", columns);
    put_count(to, "tilecount", count);
}

static void put_tileset(writer *to, const json_t *tileset) {
    const json_t *grid = json_object_get(tileset, "grid");
    put_members(to, tileset,
                MEMBERS({"name", "\"\""}, {"firstgid", "1"}, {"class"}, {"spacing", "0"},
                        {"margin", "0"}, {"image"}, {"imagewidth"}, {"imageheight"},
                        {"transparentcolor"}, {"objectalignment", "\"unspecified\""}));
    put_measures(to, tileset);
    put_color(to, tileset, "backgroundcolor");
    put_key(to, "tileoffset");
    open_table(to);
    put_point(to, json_object_get(tileset, "tileoffset"));
    close_table(to);
    put_key(to, "grid");
    open_table(to);
    put_members(to, grid, MEMBERS({"orientation", "\"orthogonal\""}));
    put_count(to, "width", grid ? size_of(grid, "width") : size_of(tileset, "tilewidth"));
    put_count(to, "height", grid ? size_of(grid, "height") : size_of(tileset, "tileheight"));
    close_table(to);
    put_properties(to, tileset);
    put_list(to, tileset, "wangsets", put_wang_set, true);
    put_list(to, tileset, "tiles", put_tile, true);
}

/* Returns how many tables it wrote. */
static size_t put_map(tp_buffer *out, const json_t *map, bool in_parts) {
    writer to = {.out = out, .in_parts = in_parts};
    tp_put(out, in_parts ? join_parts : "");
    tp_put(out, "return ");
    open_table(&to);
    tp_put(out, "version = \"1.5\", luaversion = \"5.1\", tiledversion = \"1.8.2\"");
    put_members(&to, map,
                MEMBERS({"class"}, {"orientation"}, {"renderorder", "\"right-down\""},
                        {"width", "0"}, {"height", "0"}, {"tilewidth"}, {"tileheight"},
                        {"nextlayerid", "1"}, {"nextobjectid", "1"}, {"hexsidelength"},
                        {"staggeraxis"}, {"staggerindex"}));
    if (json_number_value(json_object_get(map, "parallaxoriginx")) != 0 ||
        json_number_value(json_object_get(map, "parallaxoriginy")) != 0) {
        put_key(&to, "parallaxorigin");
        open_table(&to);
        put_key(&to, "x");
        tp_put_real(out, json_number_value(json_object_get(map, "parallaxoriginx")));
        put_key(&to, "y");
        tp_put_real(out, json_number_value(json_object_get(map, "parallaxoriginy")));
        close_table(&to);
    }
    put_color(&to, map, "backgroundcolor");
    put_properties(&to, map);
    put_list(&to, map, "tilesets", put_tileset, true);
    put_list(&to, map, "layers", put_layer, true);
    close_table(&to);
    tp_put_char(out, '\n');
    return to.table_count;
}

void tp_put_tiled_lua(tp_buffer *out, const json_t *map) {
    size_t start = out->size;
    if (put_map(out, map, false) > MOST_PLAIN_TABLES && !out->failed) {
        out->size = start;
        put_map(out, map, true);
    }
}
