/* Reads one of a Tiled map's objects, with what its template says. */
#include "formats/tiled/tiled.h"

/* The object with the members and properties that it lacks. NULL on failure. */
static json_t *with_template(tp_tiled_file *file, json_t *object) {
    tp_tiled_file named;
    json_t *merged = NULL;
    if (tp_tiled_keep(file, tp_tiled_open_named(file, object, "template", &named))) {
        json_t *base = json_object_get(named.json.root, "object");
        base = base ? base : json_array_get(json_object_get(named.json.root, "objects"), 0);
        merged = json_deep_copy(object);
        json_t *own = json_object_get(merged, "properties");
        json_t *inherited = json_object_get(base, "properties");
        tp_tiled_got(file,
                     merged &&
                         (!json_is_object(base) || json_object_update_missing(merged, base) == 0) &&
                         (!json_is_array(own) || !json_is_array(inherited) ||
                          json_array_extend(own, inherited) == 0));
    }
    tp_tiled_close(&named);
    return merged;
}

tp_object tp_read_tiled_object(tp_tiled_file *file, json_t *object, double x, double y,
                               tp_point cell) {
    static const char *const shapes[] = {"name",    "gid",     "polygon", "polyline",
                                         "ellipse", "capsule", "text"};
    json_t *merged = json_object_get(object, "template") ? with_template(file, object) : NULL;
    const json_t *whole = merged ? merged : object;
    const char *kind = tp_tiled_text(whole, tp_tiled_text(whole, "type")[0] ? "type" : "class");
    tp_object out = {tp_arena_string(&file->arena, kind)};
    double left = tp_tiled_real(file, object, "x", 0);
    double top = tp_tiled_real(file, object, "y", 0);
    out.w =
        tp_tiled_real(file, object, "width", json_number_value(json_object_get(whole, "width"))) /
        cell.x;
    out.h =
        tp_tiled_real(file, object, "height", json_number_value(json_object_get(whole, "height"))) /
        cell.y;
    out.unplaced = tp_tiled_property(whole, TP_OURS "unplaced") && left == 0 && top == 0;
    if (!out.unplaced) {
        out.x = (x + left) / cell.x;
        /* An object that is a tile hangs from its bottom left corner. */
        out.y = (y + top) / cell.y - (json_object_get(whole, "gid") ? out.h : 0);
    }
    tp_tiled_allows(file, object, tp_object_excess(&out));
    out.properties = tp_read_tiled_properties(file, whole, NULL);
    for (size_t i = 0; i < TP_COUNT_OF(shapes); i++) {
        tp_add_spare_property(file, &out.properties, shapes[i], json_object_get(whole, shapes[i]));
    }
    if (json_number_value(json_object_get(whole, "rotation")) != 0) {
        tp_add_spare_property(file, &out.properties, "rotation",
                              json_object_get(whole, "rotation"));
    }
    if (!tp_tiled_got(file, out.kind && tp_keep_properties(&file->arena, &out.properties))) {
        out = (tp_object){""};
    }
    json_decref(merged);
    return out;
}
