/* Writes a level as a Tiled map. */
#include "base/numbers.h"
#include "formats/paths.h"
#include "formats/tiled/tiled.h"
#include "render/tiles/blit.h"

#include <stdio.h>
#include <string.h>

enum { ART_CELL = 16 };

json_t *tp_export_layer(tp_export *to, json_t *owner, const char *type, const char *name) {
    json_t *layer = tp_tree_add(&to->tree, owner, "layers",
                                json_pack("{si so ss si si si sb}", "id", ++to->tree.last_layer_id,
                                          "name", tp_tree_text(name), "type", type, "x", 0, "y", 0,
                                          "opacity", 1, "visible", 1));
    if (strcmp(type, "objectgroup") == 0) {
        tp_tree_set(&to->tree, layer, "draworder", json_string("index"));
        tp_tree_set(&to->tree, layer, "objects", json_array());
    }
    return layer;
}

json_t *tp_export_tile_layer(tp_export *to, json_t *owner, const char *name, const uint32_t *gids) {
    json_t *layer = tp_export_layer(to, owner, "tilelayer", name);
    tp_tree_set(&to->tree, layer, "width", json_integer(to->size.x));
    tp_tree_set(&to->tree, layer, "height", json_integer(to->size.y));
    tp_tree_set(&to->tree, layer, "data",
                tp_gids_as_csv(gids, (size_t)to->size.x * (size_t)to->size.y, (size_t)to->size.x));
    return layer;
}

/* The "name" property, if Tiled can show it as the object's own name; otherwise NULL. */
static const char *name_of(tp_properties properties) {
    for (size_t i = 0; i < properties.count; i++) {
        const tp_property *it = &properties.items[i];
        if (strcmp(it->key, "name") == 0) {
            return it->type == TP_TEXT && it->value[0] ? it->value : NULL;
        }
    }
    return NULL;
}

json_t *tp_export_object(tp_export *to, json_t *layer, const tp_object *object) {
    const char *name = name_of(object->properties);
    json_t *node = tp_tree_add(
        &to->tree, layer, "objects",
        json_pack(
            "{si so so so so so so si sb}", "id", ++to->tree.last_object_id, "name",
            tp_tree_text(name ? name : ""), "type", tp_tree_text(object->kind), "x",
            tp_tree_number(object->x * to->cell.x), "y", tp_tree_number(object->y * to->cell.y),
            "width", tp_tree_number(object->w * to->cell.x), "height",
            tp_tree_number(object->h * to->cell.y), "rotation", 0, "visible", !object->unplaced));
    if (object->w == 0 && object->h == 0) {
        tp_tree_set(&to->tree, node, "point", json_true());
    }
    if (object->unplaced) {
        tp_tree_add_property(&to->tree, node, TP_OURS "unplaced", json_true());
    }
    tp_tree_add_properties(&to->tree, node, object->properties, name ? "name" : NULL);
    return node;
}

static void add_looks(tp_tree *tree, json_t *node, const tp_tile_layer *layer) {
    const char *const keys[] = {"offsetx", "offsety", "parallaxx", "parallaxy", "opacity"};
    const double values[] = {layer->x, layer->y, layer->speed_x, layer->speed_y, layer->alpha};
    for (size_t i = 0; i < TP_COUNT_OF(keys); i++) {
        if (values[i] != (i < 2 ? 0 : 1)) {
            tp_tree_set(tree, node, keys[i], tp_tree_number(values[i]));
        }
    }
    tp_tree_set(tree, node, "visible", json_boolean(!layer->hidden));
    if (layer->tint[0] != 1 || layer->tint[1] != 1 || layer->tint[2] != 1 || layer->tint[3] != 1) {
        char parts[4][TP_REAL_TEXT_SIZE];
        for (size_t i = 0; i < 4; i++) {
            tp_format_real(layer->tint[i], parts[i]);
        }
        tp_tree_set(tree, node, "tintcolor",
                    json_sprintf("#%08x", (unsigned)tp_pack_tint(layer->tint, 1)));
        tp_tree_add_property(
            tree, node, TP_OURS "tint",
            json_sprintf("[%s, %s, %s, %s]", parts[0], parts[1], parts[2], parts[3]));
    }
    if (tp_properties_get(layer->properties, "(path)") ||
        tp_properties_get(layer->properties, "path-ref")) {
        tp_tree_add_property(tree, node, TP_OURS "path-x", tp_tree_number(layer->x));
        tp_tree_add_property(tree, node, TP_OURS "path-y", tp_tree_number(layer->y));
    }
}

static void add_layer(tp_export *to, json_t *owner, const tp_tile_layer *layer, size_t index,
                      uint32_t *gids) {
    memset(gids, 0, (size_t)to->size.x * (size_t)to->size.y * sizeof *gids);
    for (int32_t y = 0; y < layer->height; y++) {
        for (int32_t x = 0, at = y * layer->width; x < layer->width; x++, at++) {
            uint32_t flips = layer->flips ? layer->flips[at] : 0;
            gids[y * to->size.x + x] =
                layer->ids[at] ? tp_export_gid(to, layer->ids[at]) | flips << TP_GID_FLIP_SHIFT : 0;
        }
    }
    char made_up[32];
    snprintf(made_up, sizeof made_up, "layer %zu", index + 1);
    json_t *node = tp_export_tile_layer(to, owner, layer->name[0] ? layer->name : made_up, gids);
    tp_tree *tree = &to->tree;
    tp_tree_add_property(tree, node, "solid", json_boolean(layer->solid));
    tp_tree_add_property(tree, node, "z-pos", json_integer(layer->z));
    tp_tree_add_properties(tree, node, layer->properties, NULL);
    add_looks(tree, node, layer);
    tp_tree_add_property(tree, node, TP_OURS "order", json_integer((json_int_t)index));
    if (!layer->name[0]) {
        tp_tree_add_property(tree, node, TP_OURS "unnamed", json_string(made_up));
    }
    if (layer->width != to->size.x || layer->height != to->size.y) {
        tp_tree_add_property(tree, node, TP_OURS "width", json_integer(layer->width));
        tp_tree_add_property(tree, node, TP_OURS "height", json_integer(layer->height));
    }
}

static void add_sector(tp_export *to, const tp_level *sector, uint32_t *gids) {
    json_t *owner = to->map;
    bool is_group = tp_level_sector_count(to->level) > 1;
    if (is_group) {
        owner = tp_export_layer(to, to->map, "group", tp_level_sector_name(sector));
        tp_tree_set(&to->tree, owner, "visible", json_boolean(sector == to->level));
        tp_tree_add_property(&to->tree, owner, TP_OURS "sector", json_true());
    }
    size_t *order = tp_level_layer_order(sector);
    to->tree.failed |= !order;
    for (size_t i = 0; order && i < sector->layers.count; i++) {
        add_layer(to, owner, &sector->layers.items[order[i]], order[i], gids);
    }
    free(order);
    if (sector->is_summary) {
        json_t *objects = tp_export_layer(to, owner, "objectgroup", "objects");
        tp_tree_add_property(&to->tree, objects, TP_OURS "sector", json_true());
        tp_tree_add_properties(&to->tree, objects, sector->sector_properties,
                               is_group ? "name" : NULL);
        for (size_t i = 0; i < sector->objects.count; i++) {
            tp_export_object(to, objects, &sector->objects.items[i]);
        }
    }
}

static tp_status add_tiles(tp_export *to) {
    const tp_level *level = to->level;
    if (level->tileset->path[0]) {
        tp_tree_add_property(&to->tree, to->map, TP_OURS "tileset",
                             tp_tree_text(level->tileset->path));
    }
    if (level->is_summary) {
        tp_tree_add_properties(&to->tree, to->map, level->properties, NULL);
    }
    uint32_t *gids = TP_NEW(&to->arena, uint32_t, to->size.x * to->size.y);
    tp_status status = gids ? tp_export_tileset(to) : TP_NO_MEMORY;
    for (size_t i = 0; status == TP_OK && i < tp_level_sector_count(level); i++) {
        add_sector(to, tp_level_sector(level, i), gids);
    }
    return status;
}

/* Tiled gives all layers one size, so it is that of the largest. */
static tp_point size_of(const tp_level *level) {
    tp_point size = {level->width, level->height};
    for (size_t i = 0; i < tp_level_sector_count(level); i++) {
        const tp_level *sector = tp_level_sector(level, i);
        for (size_t k = 0; k < sector->layers.count; k++) {
            size.x = tp_max(size.x, sector->layers.items[k].width);
            size.y = tp_max(size.y, sector->layers.items[k].height);
        }
    }
    return size;
}

tp_point tp_export_cell(const tp_level *level, const tp_write_options *options) {
    int32_t art_cell = options->cell_size ? options->cell_size : ART_CELL;
    return level->tileset ? level->tileset->cell : (tp_point){art_cell, art_cell};
}

tp_status tp_export_level(tp_export *to) {
    const tp_level *level = to->level;
    to->next_gid = 1;
    to->cell = tp_export_cell(level, to->options);
    to->size = size_of(level);
    if (to->size.x > TP_MAX_LEVEL_SIDE || (int64_t)to->size.x * to->size.y > TP_MAX_LEVEL_CELLS) {
        tp_error(to->diags, (tp_place){0}, "a map of %dx%d cells is too large", (int)to->size.x,
                 (int)to->size.y);
        return TP_LIMIT;
    }
    to->map =
        json_pack("{ss ss ss ss si si si si sb}", "type", "map", "version", "1.8", "orientation",
                  "orthogonal", "renderorder", "right-down", "width", to->size.x, "height",
                  to->size.y, "tilewidth", to->cell.x, "tileheight", to->cell.y, "infinite", 0);
    tp_tree_add_property(&to->tree, to->map, TP_OURS "version", json_integer(TP_OURS_VERSION));
    tp_status status = level->tileset ? add_tiles(to) : tp_export_art(to);
    if (status == TP_OK && !level->is_summary) {
        status = tp_export_materials(to);
    }
    tp_tree_set(&to->tree, to->map, "nextlayerid", json_integer(to->tree.last_layer_id + 1));
    tp_tree_set(&to->tree, to->map, "nextobjectid", json_integer(to->tree.last_object_id + 1));
    return status;
}

void tp_export_rename_file(tp_export *to, json_t *node, const char *key, const char *holder) {
    const char *name = tp_tiled_text(node, key);
    if (name[0] && name[0] != '/') {
        const char *path = tp_path_beside(&to->arena, holder, name);
        const char *map = to->options->path ? to->options->path : to->level->original.path;
        path = path ? tp_relative_path(&to->arena, map ? map : "map", path) : NULL;
        tp_tree_set(&to->tree, node, key, path ? tp_tree_text(path) : NULL);
    }
}

typedef struct {
    tp_export *to;
    const char *holder;
} renaming;

static void rename_member(void *user, json_t *node, const char *key) {
    const renaming *job = user;
    tp_export_rename_file(job->to, node, key, job->holder);
}

void tp_export_rename_files(tp_export *to, json_t *node, const char *holder) {
    tp_tiled_visit_file_names(node, rename_member, &(renaming){to, holder});
}

/* LÖVE's loaders cannot follow a Lua map to other files of Tiled's, so those are copied in. */
static tp_status make_tree(tp_export *to, bool stands_alone) {
    const tp_level *level = to->level;
    if (level->original.kind != TP_TILED_ORIGINAL) {
        tp_status status = tp_export_level(to);
        bool refers = level->tileset && level->tileset->tiled_file;
        return status == TP_OK && stands_alone && refers ? tp_embed_tileset(to) : status;
    }
    tp_span text = {level->original.text.data, level->original.text.size};
    (void)tp_json_load(text, 0, NULL, &to->map);
    if (stands_alone) {
        return tp_embed_in_original(to);
    }
    if (to->options->path) {
        tp_export_rename_files(to, to->map, level->original.path);
    }
    return TP_OK;
}

tp_status tp_write_tiled_map(const tp_level *level, const tp_write_options *options,
                             tp_tiled_form form, tp_diags *diags, tp_buffer *out) {
    static void (*const put[])(tp_buffer *, const json_t *) = {[TP_TILED_XML] = tp_put_tiled_xml,
                                                               [TP_TILED_JSON] = tp_put_tiled_json,
                                                               [TP_TILED_LUA] = tp_put_tiled_lua};
    tp_export to = {.level = level, .options = options, .diags = diags};
    tp_status status = make_tree(&to, form == TP_TILED_LUA);
    if (status == TP_OK && (to.tree.failed || !to.map)) {
        status = TP_NO_MEMORY;
    }
    if (status == TP_OK) {
        put[form](out, to.map);
    }
    json_decref(to.map);
    tp_arena_free(&to.arena);
    return status;
}
