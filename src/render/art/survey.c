/* Sorts a level's cells into layers: the ground under everything, the depths of the water, the
 * terraces of the mountains, the floors of the caves, and the houses. */
#include "base/random.h"
#include "level/field.h"
#include "render/art/scene.h"

#include <string.h>

enum {
    CELL = TP_STRIDE_LENGTH,
    CAVE_LINING = 2 * CELL + 2,
    GROUND_BITS = (1 << TP_GROUND_COUNT) - 1
};

static uint32_t layers_of(uint8_t look, uint8_t detail) {
    static const uint32_t by_look[] = {
        [TP_GRASS] = TP_LAYER_BIT(TP_LAYER_GRASS),
        [TP_LIGHTGRASS] = TP_LAYER_BIT(TP_LAYER_MEADOW),
        [TP_ROAD] = TP_LAYER_BIT(TP_LAYER_ROAD),
        [TP_PLAZA] = TP_LAYER_BIT(TP_LAYER_PAVING) | TP_LAYER_BIT(TP_LAYER_PLAZA),
        [TP_DIRT] = TP_LAYER_BIT(TP_LAYER_DIRT),
        [TP_WATER] = TP_LAYER_BIT(TP_LAYER_WATER),
        [TP_WATER2] = TP_LAYER_BIT(TP_LAYER_WATER),
        [TP_ROCK] = TP_LAYER_BIT(TP_LAYER_ROCK),
        [TP_MOUNTAIN] = TP_LAYER_BIT(TP_LAYER_TERRACE),
        [TP_BUILDING] = TP_LAYER_BIT(TP_LAYER_HOUSE),
        [TP_WALL] = TP_LAYER_BIT(TP_LAYER_MASONRY),
        [TP_CLIFF] = TP_LAYER_BIT(TP_LAYER_CLIFF),
        [TP_OWN_BLOCK] = TP_LAYER_BIT(TP_LAYER_MASONRY),
    };
    if (detail == TP_BRIDGE) {
        return TP_LAYER_BIT(TP_LAYER_WATER);
    }
    return detail == TP_PLAIN || detail == TP_SHORE || detail == TP_DOOR ? by_look[look] : 0;
}

/* The first and last index whose eight neighbours are all in the grid. */
static int32_t first_inner(const tp_scene *scene) {
    return scene->stride + 1;
}

static int32_t last_inner(const tp_scene *scene) {
    return scene->size - scene->stride - 2;
}

static int32_t neighbor(const tp_scene *scene, int32_t at, int32_t index) {
    return at + (index / 3 - 1) * scene->stride + index % 3 - 1;
}

static int32_t count_around(const tp_scene *scene, int32_t at, uint8_t look) {
    int32_t count = 0;
    for (int32_t i = 0; i < 9; i++) {
        count += scene->looks[neighbor(scene, at, i)] == look;
    }
    return count;
}

static void set_ground(tp_scene *scene, int32_t at, tp_layer ground) {
    scene->layers[at] = (scene->layers[at] & ~(uint32_t)GROUND_BITS) | TP_LAYER_BIT(ground);
}

/* The size of the lone piece of stone whose top left cell this is: 2 or 3 each way, or else 0. */
static tp_point tor_size(const tp_scene *scene, int32_t at) {
    const uint8_t *cell = scene->looks + at;
    if (!tp_is_stone(cell[0]) || tp_is_stone(cell[-1]) || tp_is_stone(cell[-scene->stride])) {
        return (tp_point){0};
    }
    tp_rect tor = {0, 0, tp_is_stone(cell[2]) ? 3 : 2,
                   tp_is_stone(cell[2 * scene->stride]) ? 3 : 2};
    for (int32_t y = -1; y <= tor.h; y++) {
        for (int32_t x = -1; x <= tor.w; x++) {
            if (tp_is_stone(cell[y * scene->stride + x]) != tp_rect_holds(tor, (tp_point){x, y})) {
                return (tp_point){0};
            }
        }
    }
    return (tp_point){tor.w, tor.h};
}

/* A small piece of stone is drawn as great rocks, and not as a plateau. */
static void mark_tors(tp_scene *scene) {
    for (int32_t y = 0; y < scene->height; y++) {
        for (int32_t at = tp_scene_index(scene, 0, y), end = at + scene->width; at < end; at++) {
            tp_point size = tor_size(scene, at);
            for (int32_t i = 0; i < size.x * size.y; i++) {
                int32_t part = at + i / size.x * scene->stride + i % size.x;
                scene->layers[part] = 0;
                scene->details[part] = i == size.x * (size.y - 1) ? TP_TOR_FOOT : TP_TOR;
            }
        }
    }
}

/* Forest that is more than a tree or two has a floor of its own. */
static void mark_woods(tp_scene *scene) {
    for (int32_t at = first_inner(scene); at <= last_inner(scene); at++) {
        if (scene->looks[at] == TP_FOREST && count_around(scene, at, TP_FOREST) >= 5) {
            set_ground(scene, at, TP_LAYER_WOODS);
        }
    }
}

/* The region's cells on the map; none unless it is of this material and at least this wide. */
static tp_rect region_cells(const tp_scene *scene, const tp_region *region, const char *material,
                            int32_t least_side) {
    const tp_rect sane = {0, 0, TP_MAX_LEVEL_SIDE + 1, TP_MAX_LEVEL_SIDE + 1};
    tp_rect rect = region->rect;
    bool suits = strcmp(region->material, material) == 0 && tp_min(rect.w, rect.h) >= least_side &&
                 tp_rect_holds(sane, (tp_point){rect.x, rect.y}) &&
                 tp_rect_holds(sane, (tp_point){rect.w, rect.h});
    return suits ? tp_rect_overlap(rect, (tp_rect){0, 0, scene->width, scene->height})
                 : (tp_rect){0};
}

static void pave(tp_scene *scene, tp_rect square) {
    for (int32_t y = square.y; y < square.y + square.h; y++) {
        for (int32_t at = tp_scene_index(scene, square.x, y), end = at + square.w; at < end; at++) {
            if (tp_scene_has(scene, at, TP_LAYER_ROAD)) {
                set_ground(scene, at, TP_LAYER_PAVING);
            }
        }
    }
}

/* Paving underground is darker than in the sun. */
static void dim_hall(tp_scene *scene, tp_rect hall) {
    for (int32_t y = hall.y; y < hall.y + hall.h; y++) {
        for (int32_t at = tp_scene_index(scene, hall.x, y), end = at + hall.w; at < end; at++) {
            if (scene->looks[at] == TP_PLAZA && !scene->tints[at]) {
                scene->tints[at] = TP_RAMP_CRAG;
            }
        }
    }
}

static bool stands_on(const tp_scene *scene, size_t region, const char *material) {
    const tp_region *regions = scene->level->regions.items;
    int32_t parent = regions[region].parent;
    return parent >= 0 && (size_t)parent < region &&
           strcmp(regions[parent].material, material) == 0;
}

/* Squares are paved: the regions of road, or in a map without regions any 3x3 cells of it. */
static void mark_squares(tp_scene *scene) {
    const tp_level *level = scene->level;
    for (size_t i = 0; i < level->regions.count; i++) {
        pave(scene, region_cells(scene, &level->regions.items[i], "road", 3));
        if (stands_on(scene, i, "rock")) {
            dim_hall(scene, region_cells(scene, &level->regions.items[i], "plaza", 1));
        }
    }
    for (int32_t y = 0; level->regions.count == 0 && y < scene->height; y++) {
        for (int32_t x = 0; x < scene->width; x++) {
            if (count_around(scene, tp_scene_index(scene, x, y), TP_ROAD) == 9) {
                pave(scene, (tp_rect){x - 1, y - 1, 3, 3});
            }
        }
    }
}

/* Cells with no ground of their own take the nearest. A road or meadow counts as further off than
 * it is, or it would spill out from under whatever stands beside it. */
static void spread_grounds(tp_scene *scene, uint8_t *costs) {
    for (int32_t at = 0; at < scene->size; at++) {
        uint32_t ground = scene->layers[at] & GROUND_BITS;
        bool is_patch = ground & (TP_LAYER_BIT(TP_LAYER_ROAD) | TP_LAYER_BIT(TP_LAYER_MEADOW));
        costs[at] = ground ? (is_patch ? 4 : 0) : TP_FAR;
        scene->floors[at] = ground != 0;
        scene->layers[at] |= ground ? 0 : TP_LAYER_BIT(TP_LAYER_GRASS);
    }
    for (int32_t step = 1; step >= -1; step -= 2) {
        int32_t at = step > 0 ? first_inner(scene) : last_inner(scene);
        for (; at >= first_inner(scene) && at <= last_inner(scene); at += step) {
            int32_t above = at - step * scene->stride;
            int32_t from = costs[at - step] < costs[above] ? at - step : above;
            if (!scene->floors[at] && costs[from] + 1 < costs[at]) {
                uint32_t ground = scene->layers[from] & GROUND_BITS;
                costs[at] = (uint8_t)(costs[from] + 1);
                scene->layers[at] = (scene->layers[at] & ~(uint32_t)GROUND_BITS) | ground;
            }
        }
    }
    memset(scene->floors, 0, (size_t)scene->size);
}

/* A way runs on under the door or bridge that it leads to, and is not rounded off before it.
 * Plants keep their turf, even in the middle of a square. */
static void mend_grounds(tp_scene *scene) {
    const int32_t steps[] = {scene->stride, 1, -1, -scene->stride};
    for (int32_t at = first_inner(scene); at <= last_inner(scene); at++) {
        uint8_t detail = scene->details[at];
        if (scene->looks[at] == TP_FOREST &&
            (tp_scene_has(scene, at, TP_LAYER_ROAD) || tp_scene_has(scene, at, TP_LAYER_PAVING))) {
            set_ground(scene, at, TP_LAYER_GRASS);
        }
        for (int32_t i = 0; i < (detail == TP_BRIDGE ? 4 : detail == TP_DOOR); i++) {
            if (scene->looks[at + steps[i]] == TP_ROAD &&
                scene->details[at + steps[i]] == TP_PLAIN) {
                set_ground(scene, at, TP_LAYER_ROAD);
            }
        }
    }
}

/* Rock is the cool stone of caves, unless most of it on this map stands among grass. */
static void warm_sunlit_rock(tp_scene *scene) {
    int32_t sunlit = 0;
    for (int32_t at = 0; at < scene->size; at++) {
        if (tp_scene_has(scene, at, TP_LAYER_ROCK) && scene->depths[at] <= CELL &&
            !tp_scene_has(scene, at, TP_LAYER_TERRACE)) {
            bool is_green =
                tp_scene_has(scene, at, TP_LAYER_GRASS) || tp_scene_has(scene, at, TP_LAYER_WOODS);
            sunlit += is_green ? 1 : -1;
        }
    }
    scene->rock_ramp = sunlit > 0 ? TP_RAMP_CRAG : TP_RAMP_SLATE;
}

static void measure_depths(tp_scene *scene, uint8_t *distances, uint32_t layers) {
    for (int32_t at = 0; at < scene->size; at++) {
        distances[at] = scene->layers[at] & layers ? TP_FAR : 0;
    }
    tp_spread_distances(distances, NULL, scene->stride, scene->rows);
    for (int32_t at = 0; at < scene->size; at++) {
        scene->depths[at] |= distances[at];
    }
}

static void measure_woods(tp_scene *scene, uint8_t *distances) {
    for (int32_t at = 0; at < scene->size; at++) {
        bool is_closed = scene->looks[at] == TP_FOREST || scene->looks[at] == TP_MOUNTAIN;
        distances[at] = is_closed ? TP_FAR : 0;
    }
    tp_spread_distances(distances, NULL, scene->stride, scene->rows);
    for (int32_t at = 0; at < scene->size; at++) {
        scene->depths[at] = scene->looks[at] == TP_FOREST ? distances[at] : scene->depths[at];
    }
}

static void mark_water(tp_scene *scene, int32_t at) {
    static const int32_t starts[TP_DEPTH_COUNT] = {9, 17, 34, 64};
    int32_t depth = scene->depths[at] * (160 + scene->fine[at] / 3 + scene->broad[at] / 2) / 256;
    depth = tp_min(depth, 38 + (scene->broad[at] + scene->fine[at] / 2) / 5); /* Banks far out. */
    depth += scene->looks[at] == TP_WATER2 && scene->depths[at] > CELL ? starts[2] : 0;
    for (int32_t i = 0; i < TP_DEPTH_COUNT && depth >= starts[i]; i++) {
        scene->layers[at] |= TP_LAYER_BIT(TP_LAYER_DEPTH + i);
    }
}

/* A cave in a mountain is lined with the rock of any other cave. Rock also runs on under the
 * mountain beside it, so that no floor shows between their outlines. */
static void line_caves(tp_scene *scene, uint8_t *distances) {
    const uint32_t rock = TP_LAYER_BIT(TP_LAYER_ROCK);
    const uint32_t mountain = TP_LAYER_BIT(TP_LAYER_TERRACE);
    for (int32_t at = 0; at < scene->size; at++) {
        distances[at] = scene->looks[at] == TP_GRASS || scene->looks[at] == TP_ROAD ? 0 : TP_FAR;
    }
    tp_spread_distances(distances, NULL, scene->stride, scene->rows);
    for (int32_t at = 0; at < scene->size; at++) {
        bool is_underground = tp_scene_has(scene, at, TP_LAYER_DIRT) && distances[at] > 4 * CELL;
        if ((scene->layers[at] & mountain) && is_underground && !scene->tints[at]) {
            scene->layers[at] ^= scene->depths[at] <= CAVE_LINING ? rock | mountain : 0;
        }
        distances[at] = scene->layers[at] & rock ? 0 : TP_FAR;
    }
    tp_spread_distances(distances, NULL, scene->stride, scene->rows);
    for (int32_t at = 0; at < scene->size; at++) {
        scene->layers[at] |= (scene->layers[at] & mountain) && distances[at] < 3 * CELL ? rock : 0;
    }
    for (int32_t at = first_inner(scene); at <= last_inner(scene); at++) {
        uint32_t *cell = scene->layers + at;
        bool is_ridge = !((cell[-1] | cell[1]) & mountain) ||
                        !((cell[-scene->stride] | cell[scene->stride]) & mountain);
        *cell &= (*cell & rock) && is_ridge ? ~mountain : ~0U;
    }
}

/* A mountain rises from its edge towards crests that wind through it, with valleys between. */
static void mark_mountain(tp_scene *scene, int32_t at) {
    static const int32_t starts[TP_TERRACE_COUNT] = {0, 13, 25, 39, 56};
    int32_t off_crest = abs(scene->broad[at] - 128);
    int32_t ragged = (scene->fine[at] - 128) / 12;
    int32_t inset = scene->depths[at] - (tp_scene_has(scene, at, TP_LAYER_DIRT) ? CAVE_LINING : 0);
    int32_t height = tp_min(inset + tp_min(ragged, 2), tp_max(32, 92 - off_crest * 2 / 3) + ragged);
    for (int32_t i = 1; i < TP_TERRACE_COUNT && height >= starts[i]; i++) {
        scene->layers[at] |= TP_LAYER_BIT(TP_LAYER_TERRACE + i);
    }
}

/* Drops the parts of a layer that are too thin to be drawn as a shape. */
static void drop_slivers(tp_scene *scene, int32_t layer, int32_t last_within) {
    uint32_t bit = TP_LAYER_BIT(layer);
    uint32_t with_inner = TP_LAYER_BIT(last_within + 1) - bit;
    for (int32_t at = first_inner(scene); at <= last_inner(scene); at++) {
        uint32_t *cell = scene->layers + at;
        if ((*cell & bit) && (!((cell[-1] | cell[1]) & bit) ||
                              !((cell[-scene->stride] | cell[scene->stride]) & bit))) {
            *cell &= ~with_inner;
        }
    }
}

/* Only water that gets deep has a beach; ponds and rivers have banks. */
static void mark_beaches(tp_scene *scene, uint8_t *distances) {
    for (int32_t at = 0; at < scene->size; at++) {
        bool is_deep = tp_scene_has(scene, at, TP_LAYER_WATER) && scene->depths[at] >= 4 * CELL;
        distances[at] = is_deep ? 0 : TP_FAR;
    }
    tp_spread_distances(distances, NULL, scene->stride, scene->rows);
    for (int32_t at = 0; at < scene->size; at++) {
        bool is_sea = tp_scene_has(scene, at, TP_LAYER_WATER) && distances[at] <= 8 * CELL;
        distances[at] = is_sea ? 0 : TP_FAR;
    }
    tp_spread_distances(distances, NULL, scene->stride, scene->rows);
    const uint32_t green = TP_LAYER_BIT(TP_LAYER_GRASS) | TP_LAYER_BIT(TP_LAYER_WOODS);
    for (int32_t at = 0; at < scene->size; at++) {
        int32_t width =
            scene->looks[at] == TP_FOREST ? tp_max(0, scene->fine[at] - 70) * 3 * CELL / 185 : 0;
        if ((scene->layers[at] & green) && distances[at] <= width && !scene->tints[at]) {
            set_ground(scene, at, TP_LAYER_SAND);
        }
    }
}

static bool holds_byte(const tp_scene *scene, const uint8_t *grid, tp_rect room, uint8_t byte) {
    for (int32_t y = room.y; y < room.y + room.h; y++) {
        if (memchr(grid + tp_scene_index(scene, room.x, y), byte, (size_t)room.w)) {
            return true;
        }
    }
    return false;
}

static bool is_by_cave_wall(const tp_scene *scene, int32_t at) {
    uint32_t around = scene->layers[at - 1] | scene->layers[at + 1] |
                      scene->layers[at - scene->stride] | scene->layers[at + scene->stride];
    return (around & (TP_LAYER_BIT(TP_LAYER_ROCK) | TP_LAYER_BIT(TP_LAYER_TERRACE))) != 0;
}

/* A cave room is bare earth, mossy, or paved with what is left of one of three patterns. One with
 * pillars or a boss is always paved. */
static void furnish_room(tp_scene *scene, tp_rect room, const uint8_t *bosses) {
    bool is_hall =
        holds_byte(scene, scene->looks, room, TP_BUILDING) || holds_byte(scene, bosses, room, true);
    uint32_t style = tp_hash_cell(scene->seed, room.x, room.y) % (is_hall ? 3 : 6);
    for (int32_t y = room.y; y < room.y + room.h; y++) {
        for (int32_t x = room.x; x < room.x + room.w; x++) {
            int32_t at = tp_scene_index(scene, x, y);
            int32_t inset = -tp_rect_gap((tp_rect){x, y, 1, 1}, room) - 1;
            if (!tp_scene_has(scene, at, TP_LAYER_DIRT) || scene->tints[at]) {
                continue;
            }
            if (style < 3 && inset * 70 > scene->fine[at] - 90 && !is_by_cave_wall(scene, at)) {
                scene->layers[at] |= TP_LAYER_BIT(TP_LAYER_SLABS);
                scene->floors[at] = (uint8_t)style;
            } else if (style >= 4 &&
                       scene->fine[at] + tp_hash_cell(scene->seed, x / 2, y / 2) % 128 < 150) {
                scene->layers[at] |= TP_LAYER_BIT(TP_LAYER_MOSS);
            }
        }
    }
}

static void furnish_rooms(tp_scene *scene, uint8_t *bosses) {
    memset(bosses, 0, (size_t)scene->size);
    for (size_t i = 0; i < scene->level->objects.count; i++) {
        const tp_object *object = &scene->level->objects.items[i];
        if (strcmp(object->kind, "boss") == 0 && object->x >= 0 && object->x < scene->width &&
            object->y >= 0 && object->y < scene->height) {
            bosses[tp_scene_index(scene, (int32_t)object->x, (int32_t)object->y)] = true;
        }
    }
    const tp_region *regions = scene->level->regions.items;
    for (size_t i = 0; i < scene->level->regions.count; i++) {
        tp_rect room = region_cells(scene, &regions[i], "dirt", 5);
        if (room.w > 0 && !stands_on(scene, i, "dirt")) {
            furnish_room(scene, room, bosses);
        }
    }
}

/* Until all houses are found, house_at holds an index plus one. */
static bool add_house(tp_scene *scene, int32_t start, int32_t *queue) {
    const int32_t steps[] = {-scene->stride, 1, scene->stride, -1};
    int32_t number = (int32_t)scene->houses.count + 1;
    int32_t count = 0;
    tp_house house = {0};
    scene->house_at[queue[count++] = start] = number;
    for (int32_t next = 0; next < count; next++) {
        int32_t at = queue[next];
        tp_rect cell = {at % scene->stride - TP_SCENE_BORDER, at / scene->stride - TP_SCENE_BORDER,
                        1, 1};
        house.rect = next ? tp_rect_union(house.rect, cell) : cell;
        house.has_door |= scene->details[at] == TP_DOOR;
        for (size_t side = 0; side < TP_COUNT_OF(steps); side++) {
            int32_t to = at + steps[side];
            if (to >= 0 && to < scene->size && !scene->house_at[to] &&
                tp_scene_has(scene, to, TP_LAYER_HOUSE)) {
                scene->house_at[queue[count++] = to] = number;
            }
        }
    }
    house.is_rectangle = count == house.rect.w * house.rect.h;
    house.style = tp_hash_cell(scene->seed, house.rect.x, house.rect.y);
    return TP_PUSH(scene->houses, house);
}

static bool find_houses(tp_scene *scene) {
    int32_t *queue = malloc((size_t)scene->size * sizeof *queue);
    bool ok = queue != NULL;
    for (int32_t at = 0; ok && at < scene->size; at++) {
        if (tp_scene_has(scene, at, TP_LAYER_HOUSE) && !scene->house_at[at]) {
            ok = add_house(scene, at, queue);
        }
    }
    for (int32_t at = 0; at < scene->size; at++) {
        scene->house_at[at]--;
    }
    free(queue);
    return ok;
}

bool tp_scene_survey(tp_scene *scene) {
    uint8_t *scratch = TP_NEW(&scene->arena, uint8_t, scene->size);
    if (!scratch) {
        return false;
    }
    for (int32_t at = 0; at < scene->size; at++) {
        /* Recoloured grass needs a layer of its own to have a smooth edge against plain grass. */
        bool is_recolored = scene->looks[at] == TP_GRASS && scene->tints[at];
        scene->layers[at] =
            layers_of(is_recolored ? TP_LIGHTGRASS : scene->looks[at], scene->details[at]);
    }
    mark_tors(scene);
    mark_woods(scene);
    mark_squares(scene);
    spread_grounds(scene, scratch);
    measure_depths(scene, scratch, TP_LAYER_BIT(TP_LAYER_WATER));
    measure_depths(scene, scratch, TP_LAYER_BIT(TP_LAYER_ROCK) | TP_LAYER_BIT(TP_LAYER_TERRACE));

    line_caves(scene, scratch);
    for (int32_t at = 0; at < scene->size; at++) {
        scene->layers[at] |= scene->fine[at] > 140 && scene->looks[at] != TP_FOREST
                                 ? TP_LAYER_BIT(TP_LAYER_PATCH)
                                 : 0;
        if (tp_scene_has(scene, at, TP_LAYER_WATER)) {
            mark_water(scene, at);
        } else if (tp_scene_has(scene, at, TP_LAYER_TERRACE)) {
            mark_mountain(scene, at);
        }
    }
    for (int32_t i = 1; i < TP_TERRACE_COUNT; i++) {
        drop_slivers(scene, TP_LAYER_TERRACE + i, TP_LAYER_TERRACE + TP_TERRACE_COUNT - 1);
    }
    mark_beaches(scene, scratch);
    mend_grounds(scene);
    warm_sunlit_rock(scene);
    measure_woods(scene, scratch);
    furnish_rooms(scene, scratch);
    return find_houses(scene);
}
