/* Writes the tree as Tiled's XML. */
#include "formats/supertux/sexp.h"
#include "formats/tiled/elements.h"
#include "formats/tiled/tiled.h"

#include <string.h>

/* U+FFFE or U+FFFF. */
static bool is_noncharacter(const char *text) {
    return strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0;
}

static void put_escaped(tp_buffer *out, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"\t\n\r", *text)) {
            tp_put_format(out, "&#%d;", *text);
        } else if ((unsigned char)*text < ' ' || is_noncharacter(text)) {
            tp_put(out, "\xef\xbf\xbd"); /* XML has no way to say it. */
            text += tp_utf8_size(*text) - 1;
        } else {
            tp_put_char(out, *text);
        }
    }
}

static void put_value(tp_buffer *out, const json_t *value) {
    if (json_is_string(value)) {
        put_escaped(out, json_string_value(value));
    } else if (json_is_integer(value)) {
        tp_put_integer(out, json_integer_value(value));
    } else if (json_is_real(value)) {
        tp_put_real(out, json_real_value(value));
    } else if (json_is_boolean(value)) {
        tp_put_char(out, json_is_true(value) ? '1' : '0');
    } else if (json_is_object(value)) {
        put_value(out, json_object_get(value, "x"));
        tp_put_char(out, ',');
        put_value(out, json_object_get(value, "y"));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        tp_put(out, i == 0 ? "" : json_is_object(item) ? " " : ",");
        put_value(out, json_is_integer(item) && json_integer_value(item) < 0 ? NULL : item);
    }
}

static void put_attribute(tp_buffer *out, const char *key, const json_t *value) {
    if (value) {
        tp_put_format(out, " %s=\"", key);
        put_value(out, value);
        tp_put_char(out, '"');
    }
}

static void start_line(tp_buffer *out, int32_t depth, const char *mark, const char *name) {
    tp_put_format(out, "\n%*s%s%s", (int)depth, "", mark, name);
}

static void end_element(tp_buffer *out, int32_t depth, const char *name) {
    start_line(out, depth, "</", name);
    tp_put_char(out, '>');
}

static bool is_name(const char *key) {
    return key[0] != '\0' && key[strspn(key, "abcdefghijklmnopqrstuvwxyz_")] == '\0';
}

/* Without a name it is an item of a list. `property` is NULL for a member of a class. */
static void put_property(tp_buffer *out, int32_t depth, const char *name, const json_t *property,
                         json_t *value) {
    const char *type = json_is_object(value)    ? "class"
                       : json_is_array(value)   ? "list"
                       : json_is_boolean(value) ? "bool"
                       : json_is_integer(value) ? "int"
                       : json_is_real(value)    ? "float"
                                                : "string";
    const char *element = name ? "property" : "item";
    start_line(out, depth, "<", element);
    if (name) {
        tp_put(out, " name=\"");
        put_escaped(out, name);
        tp_put_char(out, '"');
    }
    tp_put(out, " type=\"");
    put_escaped(out, tp_tiled_text(property, "type")[0] ? tp_tiled_text(property, "type") : type);
    tp_put_char(out, '"');
    put_attribute(out, "propertytype", json_object_get(property, "propertytype"));
    if (json_is_boolean(value)) {
        tp_put(out, json_is_true(value) ? " value=\"true\"/>" : " value=\"false\"/>");
    } else if (json_is_array(value)) {
        tp_put_char(out, '>');
        for (size_t i = 0; i < json_array_size(value); i++) {
            const json_t *item = json_array_get(value, i);
            put_property(out, depth + 1, NULL, item, json_object_get(item, "value"));
        }
        end_element(out, depth, element);
    } else if (!json_is_object(value)) {
        put_attribute(out, "value", value);
        tp_put(out, "/>");
    } else {
        tp_put(out, "><properties>");
        for (void *it = json_object_iter(value); it; it = json_object_iter_next(value, it)) {
            put_property(out, depth + 1, json_object_iter_key(it), NULL,
                         json_object_iter_value(it));
        }
        tp_put_format(out, "</properties></%s>", element);
    }
}

/* The reader has made sure that the text is CSV or base64, which need no escapes. */
static void put_cells(tp_buffer *out, const json_t *holder) {
    tp_put_format(out, ">\n%s\n", tp_tiled_text(holder, "data"));
}

static void put_data(tp_buffer *out, int32_t depth, const json_t *layer) {
    bool is_base64 = strcmp(tp_tiled_text(layer, "encoding"), "base64") == 0;
    start_line(out, depth, "<", is_base64 ? "data encoding=\"base64\"" : "data encoding=\"csv\"");
    if (is_base64 && tp_tiled_text(layer, "compression")[0]) {
        put_attribute(out, "compression", json_object_get(layer, "compression"));
    }
    const json_t *chunks = json_object_get(layer, "chunks");
    if (chunks) {
        tp_put_char(out, '>');
    } else {
        put_cells(out, layer);
    }
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        const json_t *chunk = json_array_get(chunks, i);
        start_line(out, depth + 1, "<", "chunk");
        for (const char *const *key = TP_SEXP_KEYS("x", "y", "width", "height"); *key; key++) {
            put_attribute(out, *key, json_object_get(chunk, *key));
        }
        put_cells(out, chunk);
        tp_put(out, "</chunk>");
    }
    tp_put(out, "</data>");
}

static void put_image(tp_buffer *out, int32_t depth, const json_t *node) {
    start_line(out, depth, "<", "image");
    for (size_t i = 0; i < TP_COUNT_OF(tp_xml_image_keys); i++) {
        put_attribute(out, tp_xml_image_keys[i][0], json_object_get(node, tp_xml_image_keys[i][1]));
    }
    tp_put(out, "/>");
}

static void put_element(tp_buffer *out, int32_t depth, const char *name, json_t *node);

static const char *layer_element(const json_t *layer) {
    const char *type = tp_tiled_text(layer, "type");
    return tp_is_one_of(type, TP_SEXP_KEYS("objectgroup", "imagelayer", "group")) ? type : "layer";
}

static void put_list(tp_buffer *out, int32_t depth, const tp_xml_list *kind, const json_t *list) {
    if (kind->wrapper) {
        start_line(out, depth++, "<", kind->wrapper);
        tp_put_char(out, '>');
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        if (strcmp(kind->element, "property") == 0) {
            put_property(out, depth, tp_tiled_text(item, "name"), item,
                         json_object_get(item, "value"));
        } else {
            put_element(out, depth,
                        strcmp(kind->element, "layer") == 0 ? layer_element(item) : kind->element,
                        item);
        }
    }
    if (kind->wrapper) {
        end_element(out, depth - 1, kind->wrapper);
    }
}

static void put_children(tp_buffer *out, int32_t depth, json_t *node) {
    if (json_object_get(node, "image")) {
        put_image(out, depth, node);
    }
    for (void *it = json_object_iter(node); it; it = json_object_iter_next(node, it)) {
        const char *key = json_object_iter_key(it);
        json_t *value = json_object_iter_value(it);
        if (json_is_object(value) && is_name(key)) {
            put_element(out, depth, key, value);
        } else if (json_is_true(value) &&
                   tp_is_one_of(key, TP_SEXP_KEYS("ellipse", "capsule", "point"))) {
            start_line(out, depth, "<", key);
            tp_put(out, "/>");
        } else if (tp_is_one_of(key, TP_SEXP_KEYS("polygon", "polyline"))) {
            start_line(out, depth, "<", key);
            put_attribute(out, "points", value);
            tp_put(out, "/>");
        }
    }
    for (size_t i = 0; i < TP_COUNT_OF(tp_xml_lists); i++) {
        const json_t *list = json_object_get(node, tp_xml_lists[i].list);
        if (json_array_size(list) > 0) {
            put_list(out, depth, &tp_xml_lists[i], list);
        }
    }
}

static bool is_attribute(const char *element, const char *key, const json_t *value) {
    static const char *const elsewhere[] = {
        "image",   "imagewidth", "imageheight", "transparentcolor",
        "data",    "encoding",   "compression", "ellipse",
        "capsule", "point",      "startx",      "starty",
        "text",    NULL};
    if (strcmp(key, "type") == 0) {
        return tp_is_one_of(element, TP_SEXP_KEYS("object", "tile", "wangset"));
    }
    if (json_is_array(value)) {
        return tp_is_one_of(key, TP_SEXP_KEYS("wangid", "terrain"));
    }
    return !json_is_object(value) && is_name(key) && !tp_is_one_of(key, elsewhere);
}

static void put_element(tp_buffer *out, int32_t depth, const char *name, json_t *node) {
    start_line(out, depth, "<", name);
    for (void *it = json_object_iter(node); it; it = json_object_iter_next(node, it)) {
        if (is_attribute(name, json_object_iter_key(it), json_object_iter_value(it))) {
            put_attribute(out, json_object_iter_key(it), json_object_iter_value(it));
        }
    }
    size_t bare = out->size;
    tp_put_char(out, '>');
    if (strcmp(name, "text") == 0) {
        put_escaped(out, tp_tiled_text(node, "text"));
        tp_put(out, "</text>");
        return;
    }
    put_children(out, depth + 1, node);
    if (strcmp(name, "layer") == 0 && tp_tiled_has_type(node, "tilelayer")) {
        put_data(out, depth + 1, node);
    }
    if (out->size > bare + 1) {
        end_element(out, depth, name);
    } else {
        out->size = bare;
        tp_put(out, "/>");
    }
}

void tp_put_tiled_xml(tp_buffer *out, const json_t *map) {
    tp_put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    put_element(out, 0, "map", (json_t *)map); /* The iterator takes no const. */
    tp_put_char(out, '\n');
}
