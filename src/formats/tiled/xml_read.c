/* Turns Tiled's XML into the tree. */
#include "base/numbers.h"
#include "formats/supertux/sexp.h"
#include "formats/tiled/elements.h"
#include "formats/tiled/tiled.h"

#include <expat.h>
#include <string.h>

enum { DEEPEST = 100, MOST_ELEMENTS = 1 << 20 };

typedef struct {
    tp_tiled_file *file;
    XML_Parser parser;
    tp_tree tree;
    json_t *open[DEEPEST];
    int32_t depth, element_count;
    tp_buffer text; /* What the innermost element holds so far. */
} reader;

static json_t *as_number(const char *text, size_t size) {
    int64_t whole = 0;
    double real = 0;
    if (tp_parse_integer(text, size, &whole)) {
        return json_integer(whole);
    }
    return tp_parse_real(text, size, &real) ? json_real(real) : json_stringn(text, size);
}

/* "1,2,3", or with `is_points` "x,y x,y". */
static json_t *as_list(reader *in, const char *text, bool is_points) {
    json_t *holder = json_object();
    json_t *point = NULL;
    tp_tree_set(&in->tree, holder, "list", json_array());
    for (size_t i = 0; *text; i++) {
        size_t size = strcspn(text, ", ");
        json_t *number = size > 0 ? as_number(text, size) : json_integer(-1);
        if (!is_points) {
            tp_tree_add(&in->tree, holder, "list", number);
        } else {
            point = i % 2 ? point : tp_tree_add(&in->tree, holder, "list", json_object());
            tp_tree_set(&in->tree, point, i % 2 ? "y" : "x", number);
        }
        text += size + (text[size] != '\0');
    }
    json_t *list = json_incref(json_object_get(holder, "list"));
    json_decref(holder);
    return list;
}

static json_t *attribute_value(reader *in, const char *key, const char *text) {
    static const char *const texts[] = {
        "name",  "type",         "class", "source",   "version",    "tiledversion", "value",
        "color", "propertytype", "trans", "template", "fontfamily", "target",       NULL};
    static const char *const switches[] = {
        "visible", "infinite", "locked",    "repeatx",
        "repeaty", "wrap",     "bold",      "italic",
        "kerning", "hflip",    "underline", "strikeout",
        "vflip",   "dflip",    "rotate",    "preferuntransformed",
        NULL};
    if (tp_is_one_of(key, TP_SEXP_KEYS("points", "wangid", "terrain"))) {
        return as_list(in, text, key[0] == 'p');
    }
    if (tp_is_one_of(key, switches)) {
        return json_boolean(strcmp(text, "0") != 0 && strcmp(text, "false") != 0);
    }
    return tp_is_one_of(key, texts) ? json_string(text) : as_number(text, strlen(text));
}

static void stop(reader *in, const char *text) {
    tp_place place =
        tp_text_place(&in->file->json.text, (size_t)XML_GetCurrentByteIndex(in->parser));
    tp_tiled_keep(in->file, tp_error(in->file->diags, place, "%s", text));
    XML_StopParser(in->parser, XML_FALSE);
}

static void on_start(void *user, const char *name, const char **attributes) {
    (void)name;
    reader *in = user;
    if (in->depth == DEEPEST) {
        stop(in, "the elements are nested past the limit of 100 levels");
    } else if (++in->element_count > MOST_ELEMENTS) {
        stop(in, "this is past the limit of 1048576 elements; for large layers choose CSV");
    }
    if (in->file->status != TP_OK) {
        return;
    }
    json_t *node = in->open[in->depth++] = json_object();
    tp_tree_set(&in->tree, node, "@at", json_integer(XML_GetCurrentByteIndex(in->parser)));
    for (; *attributes; attributes += 2) {
        tp_tree_set(&in->tree, node, attributes[0],
                    attribute_value(in, attributes[0], attributes[1]));
    }
    in->text.size = 0;
}

/* Entities and default attributes would multiply the text. Old versions of Tiled name a DTD, but
 * none declares anything. */
static void on_doctype(void *user, const char *name, const char *system_id, const char *public_id,
                       int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations) {
        stop(user, "a DOCTYPE may not declare entities or anything else");
    }
}

static void on_text(void *user, const char *text, int size) {
    tp_put_bytes(&((reader *)user)->text, text, (size_t)size);
}

static void move_member(reader *in, json_t *from, const char *key, json_t *to,
                        const char *new_key) {
    json_t *value = json_object_get(from, key);
    if (value) {
        tp_tree_set(&in->tree, to, new_key, json_incref(value));
    }
}

static json_t *held_text(const reader *in, bool trims) {
    tp_span text = {in->text.size > 0 ? in->text.data : "", in->text.size};
    text = trims ? tp_span_trim(text) : text;
    return json_stringn(text.at, text.size);
}

/* The members of a class are plain values, without their types. */
static json_t *class_value(reader *in, const json_t *property) {
    json_t *value = json_object();
    const json_t *members = json_object_get(property, "properties");
    for (size_t i = 0; i < json_array_size(members); i++) {
        json_t *member = json_array_get(members, i);
        move_member(in, member, "value", value, tp_tiled_text(member, "name"));
    }
    return value;
}

static void finish_property(reader *in, json_t *node) {
    if (!json_object_get(node, "value")) {
        tp_tree_set(&in->tree, node, "value", held_text(in, false));
    }
    const char *text = tp_tiled_text(node, "value");
    const char *type = tp_tiled_text(node, "type");
    if (type[0] == '\0') {
        tp_tree_set(&in->tree, node, "type", json_string("string"));
    } else if (tp_is_one_of(type, TP_SEXP_KEYS("int", "float", "object"))) {
        tp_tree_set(&in->tree, node, "value", as_number(text, strlen(text)));
    } else if (strcmp(type, "bool") == 0) {
        tp_tree_set(&in->tree, node, "value",
                    json_boolean(tp_is_one_of(text, TP_SEXP_KEYS("true", "1"))));
    } else if (strcmp(type, "class") == 0) {
        tp_tree_set(&in->tree, node, "value", class_value(in, node));
        json_object_del(node, "properties");
    } else if (strcmp(type, "list") == 0) {
        tp_tree_set(&in->tree, node, "value", json_array());
        move_member(in, node, "@items", node, "value");
    }
    json_object_del(node, "@items");
}

/* <data> and <chunk> hold text, or an element for each tile. */
static void finish_cells(reader *in, json_t *node) {
    json_t *tiles = json_object_get(node, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        json_t *gid = json_object_get(json_array_get(tiles, i), "gid");
        tp_tree_add(&in->tree, node, "data", gid ? json_incref(gid) : json_integer(0));
    }
    if (!tiles && !json_object_get(node, "chunks")) {
        tp_tree_set(&in->tree, node, "data", held_text(in, true));
    }
    json_object_del(node, "tiles");
}

static void set_default(reader *in, json_t *node, const char *key, json_t *value) {
    if (json_object_get(node, key)) {
        json_decref(value);
    } else {
        tp_tree_set(&in->tree, node, key, value);
    }
}

/* What XML leaves out where JSON must say it. */
static void finish_shown(reader *in, json_t *node, bool is_layer) {
    set_default(in, node, "name", json_string(""));
    set_default(in, node, "x", json_integer(0));
    set_default(in, node, "y", json_integer(0));
    set_default(in, node, "visible", json_true());
    if (is_layer) {
        set_default(in, node, "opacity", json_integer(1));
    }
}

/* True if the element is merged into its parent, and so is no member of it. */
static bool merge(reader *in, const char *name, json_t *node, json_t *parent) {
    static const char *const data_keys[] = {"encoding", "compression", "data", "chunks"};
    if (strcmp(name, "image") == 0) {
        for (size_t i = 0; i < TP_COUNT_OF(tp_xml_image_keys); i++) {
            move_member(in, node, tp_xml_image_keys[i][0], parent, tp_xml_image_keys[i][1]);
        }
        const char *color = tp_tiled_text(node, "trans");
        if (color[0] && color[0] != '#') {
            tp_tree_set(&in->tree, parent, "transparentcolor", json_sprintf("#%s", color));
        }
    } else if (strcmp(name, "data") == 0) {
        finish_cells(in, node);
        for (size_t i = 0; i < TP_COUNT_OF(data_keys); i++) {
            move_member(in, node, data_keys[i], parent, data_keys[i]);
        }
    } else if (strcmp(name, "polygon") == 0 || strcmp(name, "polyline") == 0) {
        move_member(in, node, "points", parent, name);
    } else if (tp_is_one_of(name, TP_SEXP_KEYS("ellipse", "capsule", "point"))) {
        tp_tree_set(&in->tree, parent, name, json_true());
    } else {
        for (size_t i = 0; i < TP_COUNT_OF(tp_xml_lists); i++) {
            if (tp_xml_lists[i].wrapper && strcmp(name, tp_xml_lists[i].wrapper) == 0) {
                move_member(in, node, tp_xml_lists[i].list, parent, tp_xml_lists[i].list);
                return true;
            }
        }
        return false;
    }
    return true;
}

/* The list that the element joins, or NULL if it is a member of its own name. */
static const char *finish(reader *in, const char *name, json_t *node, const json_t *parent) {
    if (tp_is_one_of(name, TP_SEXP_KEYS("layer", "objectgroup", "imagelayer", "group"))) {
        tp_tree_set(&in->tree, node, "type", json_string(name[0] == 'l' ? "tilelayer" : name));
        finish_shown(in, node, true);
        if (name[0] == 'o' || name[0] == 'g') {
            set_default(in, node, name[0] == 'o' ? "objects" : "layers", json_array());
        }
        bool in_tile = json_object_get(parent, "id") && in->depth >= 2 &&
                       json_object_get(in->open[in->depth - 2], "tilewidth") &&
                       !json_object_get(in->open[in->depth - 2], "orientation");
        return in_tile ? NULL : "layers";
    }
    if (strcmp(name, "chunk") == 0) {
        finish_cells(in, node);
        return "chunks";
    }
    if (strcmp(name, "item") == 0 && tp_tiled_has_type(parent, "list")) {
        finish_property(in, node);
        return "@items";
    }
    if (strcmp(name, "property") == 0) {
        finish_property(in, node);
    } else if (strcmp(name, "text") == 0) {
        tp_tree_set(&in->tree, node, "text", held_text(in, false));
    } else if (strcmp(name, "object") == 0 && !json_object_get(node, "template")) {
        finish_shown(in, node, false);
    }
    for (size_t i = 0; i < TP_COUNT_OF(tp_xml_lists); i++) {
        if (strcmp(name, tp_xml_lists[i].element) == 0) {
            return tp_xml_lists[i].list;
        }
    }
    return NULL;
}

static void on_end(void *user, const char *name) {
    reader *in = user;
    if (in->file->status != TP_OK) {
        return;
    }
    json_t *node = in->open[--in->depth];
    if (in->depth == 0) {
        tp_tree_set(&in->tree, node, "type", json_string(name));
        in->file->json.root = node;
        return;
    }
    json_t *parent = in->open[in->depth - 1];
    if (merge(in, name, node, parent)) {
        json_decref(node);
    } else {
        const char *list = finish(in, name, node, parent);
        (list ? tp_tree_add : tp_tree_set)(&in->tree, parent, list ? list : name, node);
    }
    in->text.size = 0;
}

void tp_read_tiled_xml(tp_tiled_file *file) {
    const tp_text *text = &file->json.text;
    reader in = {file, XML_ParserCreate("UTF-8")};
    if (!tp_tiled_got(file, in.parser != NULL)) {
        return;
    }
    XML_SetUserData(in.parser, &in);
    XML_SetElementHandler(in.parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(in.parser, on_doctype);
    XML_SetCharacterDataHandler(in.parser, on_text);
    if (text->size > INT32_MAX) {
        tp_tiled_keep(file, TP_LIMIT);
    } else if (XML_Parse(in.parser, text->data, (int)text->size, XML_TRUE) != XML_STATUS_OK &&
               file->status == TP_OK) {
        tp_tiled_got(file, XML_GetErrorCode(in.parser) != XML_ERROR_NO_MEMORY);
        XML_Index at = XML_GetCurrentByteIndex(in.parser);
        tp_tiled_keep(file, tp_error(file->diags, tp_text_place(text, at > 0 ? (size_t)at : 0),
                                     "bad XML: %s", XML_ErrorString(XML_GetErrorCode(in.parser))));
    }
    tp_tiled_got(file, !in.tree.failed && !in.text.failed);
    while (in.depth > 0) {
        json_decref(in.open[--in.depth]);
    }
    tp_buffer_free(&in.text);
    XML_ParserFree(in.parser);
}
