/* Pictures of levels: sizes, crops, repeatability, and that different things look different. */
#include "base/memory.h"
#include "base/random.h"
#include "level/level.h"
#include "level/material.h"
#include "render/picture.h"
#include "render/terrain.h"
#include "support/support.h"
#include "tileproof/formats.h"

#include <math.h>

static tp_level *new_level(int32_t width, int32_t height, const char *material) {
    tp_level *level;
    assert_int_equal(tp_level_new(width, height, &(tp_tile){material, .walkable = true}, &level),
                     TP_OK);
    return level;
}

static void fill(tp_level *level, tp_rect rect, tp_tile tile) {
    uint32_t id;
    assert_int_equal(tp_level_add_tile(level, &tile, &id), TP_OK);
    rect = tp_rect_overlap(rect, (tp_rect){0, 0, level->width, level->height});
    for (int32_t i = 0; i < rect.w * rect.h; i++) {
        assert_int_equal(tp_level_set_cell(level, rect.x + i % rect.w, rect.y + i / rect.w, id),
                         TP_OK);
    }
}

static tp_rect random_rect(tp_random *random, const tp_level *level, int32_t most) {
    tp_rect rect;
    rect.x = tp_random_between(random, -2, level->width - 1);
    rect.y = tp_random_between(random, -2, level->height - 1);
    rect.w = tp_random_between(random, 1, most);
    rect.h = tp_random_between(random, 1, most);
    return rect;
}

/* Any material with any detail, suitable or not, and objects of any size anywhere. */
static tp_level *random_level(uint64_t seed) {
    tp_random random = tp_random_start(seed, 0);
    int32_t width = tp_random_between(&random, 1, 44);
    tp_level *level = new_level(width, tp_random_between(&random, 1, 44), "grass");
    level->seed = (int64_t)seed;
    for (int32_t i = 0; i < 40; i++) {
        int32_t material = tp_random_below(&random, TP_MATERIAL_COUNT + 2);
        int32_t detail = tp_random_below(&random, 4 * TP_DETAIL_COUNT);
        tp_tile tile = {material == TP_MATERIAL_COUNT ? "ice" : "crate",
                        .walkable = material == TP_MATERIAL_COUNT};
        if (material < TP_MATERIAL_COUNT) {
            tile.material = tp_material_name((tp_material)material);
            tile.walkable = tp_material_is_walkable((tp_material)material);
        }
        tile.detail = detail < TP_DETAIL_COUNT ? tp_detail_name((tp_detail)detail) : NULL;
        tile.color = i % 8 == 7 ? 0xff000000 | (uint32_t)tp_random_next(&random) : 0;
        fill(level, random_rect(&random, level, i < 8 ? 40 : 6), tile);
    }
    for (size_t i = 0; tp_object_kinds[i]; i++) {
        tp_rect rect = tp_rect_overlap(tp_rect_grown(random_rect(&random, level, 3), i % 2),
                                       (tp_rect){0, 0, level->width, level->height});
        tp_object object = {tp_object_kinds[i], rect.x, rect.y, tp_max(1, rect.w),
                            tp_max(1, rect.h)};
        assert_int_equal(tp_level_add_object(level, &object), TP_OK);
    }
    return level;
}

static tp_image picture_of(const tp_level *level, tp_render_options options) {
    tp_image image;
    assert_int_equal(tp_render(level, &options, NULL, &image), TP_OK);
    return image;
}

/* Frees the image. */
static uint64_t digest(tp_image image) {
    uint64_t hash = tp_hash_bytes(image.pixels, (size_t)image.width * (size_t)image.height * 4);
    tp_image_free(&image);
    return hash;
}

/* Frees the level. */
static uint64_t look_of(tp_level *level) {
    uint64_t hash = digest(picture_of(level, (tp_render_options){0}));
    tp_level_free(level);
    return hash;
}

static void assert_all_differ(const uint64_t *hashes, size_t count) {
    for (size_t i = 0; i < count * count; i++) {
        assert_true(i / count == i % count || hashes[i / count] != hashes[i % count]);
    }
}

static void a_crop_is_a_part_of_the_whole(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        tp_level *level = random_level(seed);
        tp_random random = tp_random_start(seed, 1);
        tp_rect asked = tp_rect_grown(random_rect(&random, level, 20), 2);
        tp_rect crop = tp_rect_overlap(asked, (tp_rect){0, 0, level->width, level->height});
        tp_image whole = picture_of(level, (tp_render_options){0});
        tp_image part = picture_of(level, (tp_render_options){.crop = asked});
        assert_int_equal(part.width, crop.w * TP_CELL);
        assert_int_equal(part.height, crop.h * TP_CELL);
        for (int32_t y = 0; y < part.height; y++) {
            if (memcmp(tp_image_at(&part, 0, y),
                       tp_image_at(&whole, crop.x * TP_CELL, crop.y * TP_CELL + y),
                       (size_t)part.width * 4) != 0) {
                fail_msg("seed %d, row %d", (int)seed, y);
            }
        }
        tp_image_free(&whole);
        tp_image_free(&part);
        tp_level_free(level);
    }
}

static void a_map_that_is_read_back_looks_the_same(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 15; seed++) {
        tp_level *level = random_level(seed);
        tp_level *again;
        assert_int_equal(tp_level_save(level, scratch_path("map.json"), NULL, NULL), TP_OK);
        tp_diags *diags = tp_diags_new();
        tp_status status = tp_level_load(scratch_path("map.json"), diags, &again);
        assert_string_equal(diags_text(diags), "");
        assert_int_equal(status, TP_OK);
        tp_diags_free(diags);
        assert_int_equal(look_of(level), look_of(again));
    }
}

static void other_cell_sizes_scale_the_same_picture(void **state) {
    (void)state;
    tp_level *level = random_level(7);
    tp_image normal = picture_of(level, (tp_render_options){0});
    const int32_t sizes[] = {1, 2, 4, 8, 48};
    for (size_t i = 0; i < TP_COUNT_OF(sizes); i++) {
        tp_image scaled = picture_of(level, (tp_render_options){sizes[i]});
        const tp_image *small = sizes[i] < TP_CELL ? &scaled : &normal;
        const tp_image *large = sizes[i] < TP_CELL ? &normal : &scaled;
        int32_t side = large->width / small->width;
        assert_int_equal(scaled.height, level->height * sizes[i]);
        for (int32_t at = 0; at < small->width * small->height; at++) {
            tp_rect pixel = {at % small->width, at / small->width, 1, 1};
            assert_int_equal(
                tp_image_mean(small, pixel),
                tp_image_mean(large, (tp_rect){pixel.x * side, pixel.y * side, side, side}));
        }
        tp_image_free(&scaled);
    }
    tp_image_free(&normal);
    tp_level_free(level);
}

static void assert_refused(tp_render_options options, tp_status status, const char *words) {
    tp_level *level = new_level(300, 200, "grass");
    tp_diags *diags = tp_diags_new();
    tp_image image;
    assert_int_equal(tp_render(level, &options, diags, &image), status);
    assert_null(image.pixels);
    assert_contains(diags_text(diags), words);
    tp_diags_free(diags);
    tp_level_free(level);
}

static void absurd_options_are_refused(void **state) {
    (void)state;
    assert_refused((tp_render_options){24}, TP_BAD_INPUT, "not 24");
    assert_refused((tp_render_options){-16}, TP_BAD_INPUT, "cell size");
    assert_refused((tp_render_options){160}, TP_LIMIT, "48000 x 32000");
    assert_refused((tp_render_options){INT32_MAX - 15}, TP_LIMIT, "smaller cell size");
    assert_refused((tp_render_options){.crop = {300, 0, 5, 5}}, TP_BAD_INPUT, "no cell");
    assert_refused((tp_render_options){.crop = {INT32_MAX, 0, INT32_MAX, 5}}, TP_BAD_INPUT,
                   "no cell");
}

static uint64_t look_of_tile(tp_tile tile) {
    tp_level *level = new_level(9, 11, "lightgrass");
    fill(level, (tp_rect){2, 2, 5, 5}, tile);
    fill(level, (tp_rect){0, 8, 9, 1}, tile);
    return look_of(level);
}

static void every_material_has_a_look_of_its_own(void **state) {
    (void)state;
    uint64_t looks[TP_MATERIAL_COUNT + 3];
    size_t count = 0;
    for (; count < TP_MATERIAL_COUNT; count++) {
        looks[count] = look_of_tile((tp_tile){tp_material_name((tp_material)count)});
    }
    looks[count++] = look_of_tile((tp_tile){"ice", .walkable = true, .color = 0xffa0d0f0});
    looks[count++] = look_of_tile((tp_tile){"ice", .walkable = false, .color = 0xffa0d0f0});
    looks[count++] = look_of_tile((tp_tile){"ice", .walkable = false, .color = 0xfff0d0a0});
    assert_all_differ(looks, count);
}

static void a_tile_may_borrow_a_look(void **state) {
    (void)state;
    const tp_properties watery = {&(tp_property){"look", "water"}, 1};
    uint64_t water = look_of_tile((tp_tile){"water"});
    assert_int_equal(look_of_tile((tp_tile){"lava", .properties = watery}), water);
    assert_int_equal(look_of_tile((tp_tile){"water", "no such detail"}), water);
    assert_int_not_equal(look_of_tile((tp_tile){"lava", .color = 0xfff06020, .properties = watery}),
                         water);
}

static uint64_t look_of_object(tp_object object) {
    tp_level *level = new_level(4, 4, "dirt");
    assert_int_equal(tp_level_add_object(level, &object), TP_OK);
    return look_of(level);
}

static void every_object_has_a_look_of_its_own(void **state) {
    (void)state;
    for (int32_t side = 1; side <= 2; side++) {
        uint64_t looks[64];
        size_t count = 0;
        for (; tp_object_kinds[count]; count++) {
            looks[count] = look_of_object((tp_object){tp_object_kinds[count], 1, 1, side, side});
        }
        const char *const tinted[] = {"key", "lock", "switch", "barrier", "unknown"};
        for (size_t i = 0; i < TP_COUNT_OF(tinted); i++) {
            looks[count++] =
                look_of_object((tp_object){tinted[i], 1, 1, side, side, .color = 0xff20a040});
        }
        const char *const sides[] = {"n", "e", "w"};
        for (size_t i = 0; i < TP_COUNT_OF(sides); i++) {
            tp_properties toward = {&(tp_property){"toward", sides[i]}, 1};
            looks[count++] =
                look_of_object((tp_object){"ledge", 1, 1, side, side, .properties = toward});
        }
        looks[count++] = look_of_object((tp_object){"unknown", 1, 1, side, side, "Q", 0xff20a040});
        assert_all_differ(looks, count);
    }
    tp_properties bossy = {&(tp_property){"look", "boss"}, 1};
    assert_int_equal(look_of_object((tp_object){"dragon", 1, 1, 2, 2, .properties = bossy}),
                     look_of_object((tp_object){"boss", 1, 1, 2, 2}));
}

static void objects_can_be_left_out_and_senseless_ones_are(void **state) {
    (void)state;
    uint64_t bare = look_of(new_level(4, 4, "dirt"));
    assert_int_equal(look_of_object((tp_object){"chest", 1e30, 1, 1, 1}), bare);
    assert_int_equal(look_of_object((tp_object){"chest", NAN, 1, 1, 1}), bare);
    assert_int_equal(look_of_object((tp_object){"chest", 1, 1, -1, 1e30}), bare);
    tp_level *level = new_level(4, 4, "dirt");
    tp_image image;
    assert_int_equal(tp_level_add_object(level, &(tp_object){"chest", 1, 1, 2, 2}), TP_OK);
    assert_int_equal(tp_render_terrain(level, NULL, NULL, &image), TP_OK);
    assert_int_equal(digest(image), bare);
    assert_int_not_equal(look_of(level), bare);
}

static void a_route_shows_its_direction_and_its_stops(void **state) {
    (void)state;
    const tp_point east[] = {{0, 1}, {1, 1}, {2, 1}, {3, 1}, {2, 1}, {1, 1}};
    const tp_point west[] = {{3, 1}, {2, 1}, {1, 1}, {0, 1}};
    const tp_point nowhere[] = {{INT32_MAX, INT32_MIN}, {INT32_MAX, INT32_MAX}};
    const tp_route_overlay routes[] = {
        {0}, {east, 4}, {west, 4}, {east, 6}, {east, 4, east + 1, 2}, {east, 4, west + 1, 2}};
    tp_level *level = new_level(5, 3, "grass");
    uint64_t looks[TP_COUNT_OF(routes)];
    for (size_t i = 0; i < TP_COUNT_OF(routes); i++) {
        looks[i] = digest(picture_of(level, (tp_render_options){.route = routes[i]}));
    }
    assert_all_differ(looks, TP_COUNT_OF(routes));
    assert_int_equal(
        digest(picture_of(level, (tp_render_options){.route = {nowhere, 2, nowhere, 2}})),
        looks[0]);
    tp_level_free(level);
}

/* The pixels that a route's stops change. */
static int32_t area_of_badges(const tp_level *level, const tp_point *stops, size_t count) {
    tp_image plain = picture_of(level, (tp_render_options){0});
    tp_image marked = picture_of(level, (tp_render_options){.route = {NULL, 0, stops, count}});
    int32_t area = 0;
    for (size_t at = 0; at < 4 * (size_t)plain.width * (size_t)plain.height; at += 4) {
        area += memcmp(plain.pixels + at, marked.pixels + at, 4) != 0;
    }
    tp_image_free(&plain);
    tp_image_free(&marked);
    return area;
}

static void the_number_of_a_stop_is_whole_at_any_edge(void **state) {
    (void)state;
    tp_level *level = new_level(4, 18, "plaza"); /* Two bands, with no colour of a badge. */
    int32_t one = area_of_badges(level, &(tp_point){1, 3}, 1);
    assert_true(one > 100);
    for (int32_t i = 0; i < level->width * level->height; i++) {
        tp_point cell = {i % level->width, i / level->width};
        assert_int_equal(area_of_badges(level, (tp_point[]){cell, cell}, 2), 2 * one);
    }
    assert_int_equal(area_of_badges(level, (tp_point[]){{3, 0}, {3, 1}}, 2), 2 * one);
    assert_int_equal(area_of_badges(level, &(tp_point){4, 3}, 1), 0);
    tp_level_free(level);
}

static void a_sheet_is_captioned_and_stays_a_sane_size(void **state) {
    (void)state;
    enum { MANY = 1000 };
    static const tp_level *levels[MANY];
    tp_level *wide = new_level(700, 3, "grass");
    tp_level *small = new_level(1, 1, "plaza");
    for (size_t i = 0; i < MANY; i++) {
        levels[i] = i == 5 ? wide : small;
    }
    tp_image sheet;
    assert_int_equal(tp_render_sheet(levels, MANY, NULL, NULL, &sheet), TP_OK);
    assert_in_range(sheet.width, 1000, 4096);
    assert_in_range(sheet.height, 1000, 4096);
    tp_image_free(&sheet);
    uint64_t looks[2];
    for (size_t i = 0; i < TP_COUNT_OF(looks); i++) {
        small->seed = INT64_MIN + (int64_t)i;
        assert_int_equal(tp_render_sheet(levels, 2, &(tp_render_options){1}, NULL, &sheet), TP_OK);
        looks[i] = digest(sheet);
    }
    assert_all_differ(looks, TP_COUNT_OF(looks));
    assert_int_equal(tp_render_sheet(levels, 0, NULL, NULL, &sheet), TP_BAD_INPUT);
    tp_level_free(wide);
    tp_level_free(small);
}

static const char *view_of(const tp_level *level, tp_terminal_options options) {
    tp_bytes bytes;
    assert_int_equal(tp_render_terminal(level, &options, &bytes), TP_OK);
    const char *text = text_of("%s", bytes.data);
    tp_bytes_free(&bytes);
    return text;
}

static void the_plain_view_shows_symbols_and_no_commands(void **state) {
    (void)state;
    tp_level *level = new_level(4, 2, "grass");
    fill(level, (tp_rect){0, 0, 1, 1}, (tp_tile){"water"});
    fill(level, (tp_rect){1, 0, 1, 1}, (tp_tile){"rock", .symbol = "\033"});
    fill(level, (tp_rect){2, 0, 1, 1}, (tp_tile){"ice", .symbol = "\xc3\xa9"});
    assert_int_equal(tp_level_add_object(level, &(tp_object){"key", 3, 1, 1, 1}), TP_OK);
    assert_string_equal(view_of(level, (tp_terminal_options){0}), "~#\xc3\xa9.\n...k\n");
    assert_string_equal(view_of(level, (tp_terminal_options){2}), ".k\n");
    tp_level_free(level);
}

static void the_colored_view_fits_the_terminal(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        tp_level *level = random_level(seed);
        int32_t columns = (int32_t)seed * 3;
        const char *text = view_of(level, (tp_terminal_options){columns, true});
        int32_t blocks = 0;
        for (; *text != '\n'; text++) {
            blocks += *text == '\xe2';
        }
        assert_in_range(blocks, tp_min(columns, level->width), columns);
        assert_memory_equal(text - 4, "\033[0m", 4);
        tp_level_free(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crop_is_a_part_of_the_whole),
        cmocka_unit_test(a_map_that_is_read_back_looks_the_same),
        cmocka_unit_test(other_cell_sizes_scale_the_same_picture),
        cmocka_unit_test(absurd_options_are_refused),
        cmocka_unit_test(every_material_has_a_look_of_its_own),
        cmocka_unit_test(a_tile_may_borrow_a_look),
        cmocka_unit_test(every_object_has_a_look_of_its_own),
        cmocka_unit_test(objects_can_be_left_out_and_senseless_ones_are),
        cmocka_unit_test(a_route_shows_its_direction_and_its_stops),
        cmocka_unit_test(the_number_of_a_stop_is_whole_at_any_edge),
        cmocka_unit_test(a_sheet_is_captioned_and_stays_a_sane_size),
        cmocka_unit_test(the_plain_view_shows_symbols_and_no_commands),
        cmocka_unit_test(the_colored_view_fits_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
