/* A small file that asks for a vast picture is refused before any of it is drawn. */
#include "limits/recipe.h"

#include <jansson.h>
#include <unistd.h>

static void assert_no_picture(const char *input, const char *cell_size, const char *expected) {
    const char *picture = scratch_path("vast.png");
    assert_refused(RUN("render", input, "--cell-size", cell_size, "-o", picture), expected);
    assert_int_not_equal(access(picture, F_OK), 0);
}

static void a_map_of_materials(void **state) {
    (void)state;
    const char *map = scratch_path("island.json");
    assert_int_equal(RUN("generate", "examples/island", "--seed", "1", "-o", map).code, 0);
    assert_no_picture(map, "256", "268435456 in all");
}

static void a_board(void **state) {
    (void)state;
    assert_no_picture(COOK("wide.txt", {"Wide\n9\nHD"}, {"#", 5000}), "16", "65536 a side");
}

static const char *tiles(int width, int height) {
    return scratch_file("vast.stl",
                        text_of("(supertux-level (version 3) (sector (name \"main\") (tilemap "
                                "(solid #t) (width %d) (height %d) (tiles -%d 8))))",
                                width, height, width * height));
}

static void tiles_before_and_after_scaling(void **state) {
    (void)state;
    assert_no_picture(tiles(2049, 2048), "32", "4294967296 pixels in all");
    assert_no_picture(tiles(2049, 2048), "1", "4294967296 pixels in all");
    assert_no_picture(tiles(257, 256), "256", "4294967296 pixels in all");
    assert_int_equal(RUN("render", tiles(2049, 2048), "--crop", "0,0,2,2", "-o", "-").code, 0);
}

static void a_layer_longer_than_any_map_is_not_cut_short(void **state) {
    (void)state;
    assert_no_picture(tiles(40000, 1), "32", "1048576 pixels on a side");
    assert_no_picture(tiles(1, 40000), "32", "1048576 pixels on a side");
}

static void rooms_far_apart(void **state) {
    (void)state;
    const char *path = scratch_path("rooms.json");
    assert_int_equal(RUN("stitch", "examples/celeste", "-o", path).code, 0);
    json_t *map = json_load_file(path, 0, NULL);
    json_t *room = json_array_get(json_object_get(map, "rooms"), 0);
    json_object_set_new(room, "x", json_integer(1 << 22));
    assert_int_equal(json_dump_file(map, path, 0), 0);
    json_decref(map);
    assert_refused(RUN("render", path, "-o", scratch_path("vast.png")), "is too large");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_of_materials), cmocka_unit_test(a_board),
        cmocka_unit_test(tiles_before_and_after_scaling),
        cmocka_unit_test(a_layer_longer_than_any_map_is_not_cut_short),
        cmocka_unit_test(rooms_far_apart)};
    return cmocka_run_group_tests(tests, prepare_limits, NULL);
}
