#include "level/level.h"

#include "base/buffer.h"

#include <string.h>

/* The keep_ functions replace what the caller lent with a copy in the level's arena. */
static bool keep_string(tp_level *level, const char **text) {
    if (!*text) {
        return true;
    }
    *text = tp_arena_string(&level->arena, *text);
    return *text != NULL;
}

bool tp_keep_properties(tp_arena *arena, tp_properties *properties) {
    if (properties->count == 0) {
        *properties = (tp_properties){0};
        return true;
    }
    tp_property *items = tp_arena_copy(arena, properties->items, properties->count, sizeof *items);
    bool ok = items != NULL;
    for (size_t i = 0; ok && i < properties->count; i++) {
        items[i].key = tp_arena_string(arena, items[i].key);
        items[i].value = tp_arena_string(arena, items[i].value);
        ok = items[i].key && items[i].value;
    }
    properties->items = items;
    return ok;
}

/* Nearly every change to a level passes through here, and makes its original out of date. */
static bool keep_properties(tp_level *level, tp_properties *properties) {
    level->original.kind = TP_NO_ORIGINAL;
    return tp_keep_properties(&level->arena, properties);
}

static bool keep_choices(tp_level *level, tp_region *region) {
    tp_choice *choices =
        tp_arena_copy(&level->arena, region->choices, region->choice_count, sizeof *choices);
    bool ok = choices != NULL;
    for (size_t i = 0; ok && i < region->choice_count; i++) {
        ok = keep_string(level, &choices[i].name);
    }
    region->choices = choices;
    return ok;
}

static bool are_complete(tp_properties properties) {
    for (size_t i = 0; i < properties.count; i++) {
        if (!properties.items[i].key || !properties.items[i].value) {
            return false;
        }
    }
    return true;
}

tp_status tp_level_new(int32_t width, int32_t height, const tp_tile *ground, tp_level **out) {
    *out = NULL;
    if (width < 1 || height < 1 || width > TP_MAX_LEVEL_SIDE || height > TP_MAX_LEVEL_SIDE ||
        width * height > TP_MAX_LEVEL_CELLS) {
        return TP_BAD_INPUT;
    }
    tp_level *level = calloc(1, sizeof *level);
    if (!level) {
        return TP_NO_MEMORY;
    }
    level->width = width;
    level->height = height;
    level->cells = calloc((size_t)width * (size_t)height, sizeof *level->cells);
    tp_status status = level->cells ? tp_level_add_tile(level, ground, NULL) : TP_NO_MEMORY;
    if (status != TP_OK) {
        tp_level_free(level);
        return status;
    }
    *out = level;
    return TP_OK;
}

void tp_level_free(tp_level *level) {
    if (level) {
        for (size_t i = 0; i < level->sectors.count; i++) {
            if (level->sectors.items[i] != level) {
                tp_level_free(level->sectors.items[i]);
            }
        }
        TP_ARRAY_FREE(level->sectors);
        TP_ARRAY_FREE(level->layers);
        tp_tileset_free(level->tileset);
        tp_bytes_free(&level->original.text);
        tp_arena_free(&level->arena);
        free(level->cells);
        TP_ARRAY_FREE(level->tiles);
        TP_ARRAY_FREE(level->objects);
        TP_ARRAY_FREE(level->regions);
        TP_ARRAY_FREE(level->paths);
        free(level);
    }
}

tp_status tp_level_add_tile(tp_level *level, const tp_tile *tile, uint32_t *id) {
    if (!tile || !tile->material || !are_complete(tile->properties)) {
        return TP_BAD_INPUT;
    }
    tp_tile kept = *tile;
    if (id) {
        *id = (uint32_t)level->tiles.count;
    }
    bool ok = keep_string(level, &kept.material) && keep_string(level, &kept.detail) &&
              keep_string(level, &kept.symbol) && keep_properties(level, &kept.properties) &&
              TP_PUSH(level->tiles, kept);
    return ok ? TP_OK : TP_NO_MEMORY;
}

tp_status tp_level_set_cell(tp_level *level, int32_t x, int32_t y, uint32_t id) {
    if (!tp_level_tile_at(level, x, y) || id >= level->tiles.count) {
        return TP_BAD_INPUT;
    }
    level->cells[y * level->width + x] = id;
    level->original.kind = TP_NO_ORIGINAL;
    return TP_OK;
}

tp_status tp_level_add_object(tp_level *level, const tp_object *object) {
    if (!object || !object->kind || !are_complete(object->properties)) {
        return TP_BAD_INPUT;
    }
    tp_object kept = *object;
    bool ok = keep_string(level, &kept.kind) && keep_string(level, &kept.symbol) &&
              keep_properties(level, &kept.properties) && TP_PUSH(level->objects, kept);
    return ok ? TP_OK : TP_NO_MEMORY;
}

tp_status tp_level_add_region(tp_level *level, const tp_region *region) {
    tp_region kept = *region;
    bool ok = keep_string(level, &kept.label) && keep_string(level, &kept.class_name) &&
              keep_string(level, &kept.material) && keep_choices(level, &kept) &&
              keep_properties(level, &kept.properties) && TP_PUSH(level->regions, kept);
    return ok ? TP_OK : TP_NO_MEMORY;
}

tp_status tp_level_add_path(tp_level *level, const tp_path *path) {
    tp_path kept = *path;
    kept.cells = tp_arena_copy(&level->arena, path->cells, path->cell_count, sizeof(tp_point));
    bool ok = kept.cells && keep_string(level, &kept.material) &&
              keep_properties(level, &kept.properties) && TP_PUSH(level->paths, kept);
    return ok ? TP_OK : TP_NO_MEMORY;
}

tp_status tp_level_set_properties(tp_level *level, tp_properties properties) {
    if (!keep_properties(level, &properties)) {
        return TP_NO_MEMORY;
    }
    level->properties = properties;
    for (size_t i = 0; i < level->sectors.count; i++) {
        level->sectors.items[i]->properties = properties;
    }
    return TP_OK;
}

tp_status tp_level_set_sector_properties(tp_level *level, tp_properties properties) {
    if (!keep_properties(level, &properties)) {
        return TP_NO_MEMORY;
    }
    level->sector_properties = properties;
    return TP_OK;
}

tp_status tp_level_add_layer(tp_level *level, const tp_tile_layer *layer) {
    int64_t count = (int64_t)layer->width * layer->height;
    if (layer->width < 0 || layer->height < 0 || count > TP_MAX_LEVEL_CELLS ||
        (count > 0 && !layer->ids) || !are_complete(layer->properties)) {
        return TP_BAD_INPUT;
    }
    tp_tile_layer kept = *layer;
    kept.name = layer->name ? layer->name : "";
    kept.ids = tp_arena_copy(&level->arena, layer->ids, (size_t)count, sizeof *layer->ids);
    kept.flips = layer->flips ? tp_arena_copy(&level->arena, layer->flips, (size_t)count, 1) : NULL;
    bool ok = kept.ids && (kept.flips || !layer->flips) && keep_string(level, &kept.name) &&
              keep_properties(level, &kept.properties) && TP_PUSH(level->layers, kept);
    return ok ? TP_OK : TP_NO_MEMORY;
}

static tp_status copy_items(const tp_level *level, tp_level *copy) {
    tp_status status = tp_level_set_properties(copy, level->properties);
    for (size_t i = 1; status == TP_OK && i < level->tiles.count; i++) {
        status = tp_level_add_tile(copy, &level->tiles.items[i], NULL);
    }
    for (size_t i = 0; status == TP_OK && i < level->objects.count; i++) {
        status = tp_level_add_object(copy, &level->objects.items[i]);
    }
    for (size_t i = 0; status == TP_OK && i < level->regions.count; i++) {
        status = tp_level_add_region(copy, &level->regions.items[i]);
    }
    for (size_t i = 0; status == TP_OK && i < level->paths.count; i++) {
        status = tp_level_add_path(copy, &level->paths.items[i]);
    }
    return status;
}

static tp_status copy_tiled_original(const tp_original *from, tp_level *to) {
    if (!from->path) {
        return TP_OK;
    }
    tp_buffer text = {0};
    tp_put_bytes(&text, from->text.data, from->text.size);
    tp_status status = tp_buffer_finish(&text, &to->original.text);
    to->original.path = tp_arena_string(&to->arena, from->path);
    return to->original.path ? status : TP_NO_MEMORY;
}

tp_status tp_level_copy(const tp_level *level, tp_level **out) {
    tp_status status = tp_level_new(level->width, level->height, level->tiles.items, out);
    if (status == TP_OK) {
        (*out)->seed = level->seed;
        memcpy((*out)->cells, level->cells,
               (size_t)level->width * (size_t)level->height * sizeof *level->cells);
        status = copy_items(level, *out);
    }
    if (status == TP_OK) {
        status = copy_tiled_original(&level->original, *out);
    }
    if (status != TP_OK) {
        tp_level_free(*out);
        *out = NULL;
    }
    return status;
}

int32_t tp_level_width(const tp_level *level) {
    return level->width;
}

int32_t tp_level_height(const tp_level *level) {
    return level->height;
}

int64_t tp_level_seed(const tp_level *level) {
    return level->seed;
}

tp_properties tp_level_properties(const tp_level *level) {
    return level->properties;
}

const uint32_t *tp_level_cells(const tp_level *level) {
    return level->cells;
}

size_t tp_level_tile_count(const tp_level *level) {
    return level->tiles.count;
}

const tp_tile *tp_level_tile(const tp_level *level, size_t id) {
    return id < level->tiles.count ? &level->tiles.items[id] : NULL;
}

const tp_tile *tp_level_tile_at(const tp_level *level, int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x >= level->width || y >= level->height) {
        return NULL;
    }
    return &level->tiles.items[level->cells[y * level->width + x]];
}

size_t tp_level_object_count(const tp_level *level) {
    return level->objects.count;
}

const tp_object *tp_level_object(const tp_level *level, size_t index) {
    return index < level->objects.count ? &level->objects.items[index] : NULL;
}

size_t tp_level_region_count(const tp_level *level) {
    return level->regions.count;
}

const tp_region *tp_level_region(const tp_level *level, size_t index) {
    return index < level->regions.count ? &level->regions.items[index] : NULL;
}

size_t tp_level_path_count(const tp_level *level) {
    return level->paths.count;
}

const tp_path *tp_level_path(const tp_level *level, size_t index) {
    return index < level->paths.count ? &level->paths.items[index] : NULL;
}

const char *tp_properties_get(tp_properties properties, const char *key) {
    for (size_t i = 0; i < properties.count; i++) {
        if (strcmp(properties.items[i].key, key) == 0) {
            return properties.items[i].value;
        }
    }
    return NULL;
}
