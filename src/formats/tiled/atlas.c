/* The tilesets of an export, each with an image beside the map. */
#include "base/numbers.h"
#include "formats/tiled/tiled.h"
#include "render/tiles/blit.h"

tp_status tp_atlas_open(tp_export *to, const char *name, tp_point tile, size_t count,
                        tp_atlas *out) {
    *out = (tp_atlas){.tile = tile, .columns = 4, .first_gid = to->next_gid};
    while ((size_t)out->columns * (size_t)out->columns * 2 < count) {
        out->columns *= 2;
    }
    int64_t rows = count > 0 ? ((int64_t)count + out->columns - 1) / out->columns : 1;
    const char *file = tp_atlas_file_name(to, name, 1);
    tp_status status =
        file ? tp_image_clear((int64_t)out->columns * tile.x, rows * tile.y, to->diags, &out->image)
             : TP_NO_MEMORY;
    if (status != TP_OK) {
        return status;
    }
    int32_t capacity = (int32_t)rows * out->columns;
    out->tileset = tp_tree_add(
        &to->tree, to->map, "tilesets",
        json_pack("{si ss si si si si si si so si si}", "firstgid", (int)to->next_gid, "name", name,
                  "tilewidth", tile.x, "tileheight", tile.y, "tilecount", capacity, "columns",
                  out->columns, "margin", 0, "spacing", 0, "image", tp_tree_text(file),
                  "imagewidth", out->image.width, "imageheight", out->image.height));
    to->next_gid += (uint32_t)capacity;
    return TP_OK;
}

tp_point tp_atlas_place(const tp_atlas *atlas, size_t index) {
    return (tp_point){(int32_t)(index % (size_t)atlas->columns) * atlas->tile.x,
                      (int32_t)(index / (size_t)atlas->columns) * atlas->tile.y};
}

json_t *tp_atlas_tile(tp_export *to, tp_atlas *atlas, size_t index) {
    return tp_tree_add(&to->tree, atlas->tileset, "tiles", json_pack("{si}", "id", (int)index));
}

void tp_atlas_add_shape(tp_export *to, json_t *tile, uint32_t attributes, int32_t data) {
    tp_point corners[4];
    size_t count = tp_tile_shape(attributes, data, corners);
    if (!(attributes & TP_TILE_SOLID) || count == 0) {
        return;
    }
    bool is_slope = attributes & TP_TILE_SLOPE;
    json_t *group =
        tp_tree_set(&to->tree, tile, "objectgroup",
                    json_pack("{ss ss ss si si si sb}", "type", "objectgroup", "name", "",
                              "draworder", "index", "x", 0, "y", 0, "opacity", 1, "visible", 1));
    json_t *shape =
        tp_tree_add(&to->tree, group, "objects",
                    json_pack("{si ss ss si si si si si sb}", "id", 1, "name", "", "type",
                              attributes & TP_TILE_UNISOLID ? "unisolid" : "solid", "x", 0, "y", 0,
                              "width", is_slope ? 0 : to->cell.x, "height",
                              is_slope ? 0 : to->cell.y, "rotation", 0, "visible", 1));
    for (size_t i = 0; is_slope && i < count; i++) {
        tp_tree_add(&to->tree, shape, "polygon",
                    json_pack("{so so}", "x",
                              tp_tree_number((double)corners[i].x * to->cell.x / TP_SHAPE_SIZE),
                              "y",
                              tp_tree_number((double)corners[i].y * to->cell.y / TP_SHAPE_SIZE)));
    }
}

tp_status tp_atlas_close(tp_export *to, tp_atlas *atlas, tp_status status) {
    if (status == TP_OK && !to->options->write_file) {
        tp_warning(to->diags, (tp_place){0},
                   "the image '%s' is left out, since the map is not written to a file",
                   tp_tiled_text(atlas->tileset, "image"));
    } else if (status == TP_OK) {
        status = to->tree.failed ? TP_NO_MEMORY : tp_atlas_write(to, atlas);
    }
    tp_image_free(&atlas->image);
    return status;
}
