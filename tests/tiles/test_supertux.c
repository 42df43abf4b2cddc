#include "tiles/sample.h"

#include "formats/zip.h"
#include "tileproof/images.h"

#define GROUND "(tilemap (solid #t) (width 2) (height 1) (tiles 1 2))"

static void each_mistake_is_found_at_its_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"(tile (id 1) (solid 1))", "2:21: error: 'solid' takes #t or #f"},
        {"(tile (solid #t))", "2:1: error: 'tile' needs 'id'"},
        {"(tile (id 0x10))", "error: 'id' takes one whole decimal"},
        {"(tile (id 1) (fps .5))", "error: 'fps' takes one number"},
        {"(tile (id 4294967296))", "error: this number does not fit"},
        {"(tiles (width 2) (height 2) (ids 1 2 3))", "error: 'ids' has 3 numbers"},
        {"(tile (id 1) (soild #t))",
         "2:14: warning: SuperTux does not read 'soild' in 'tile'; did you mean 'solid'?"},
        {"(tile (id 1) (ice #f) (ice #f))", "warning: 'ice' is repeated"},
        {"(tile (id 1)) (tile (id 1))", "warning: id 1 is defined twice"},
        {"(tile (id 1) (slope-type 80))", "error: tile 1 has the slope value 80"},
        {"(tile (id 1) (slope-type 5))", "warning: tile 1 has the slope value 5"},
        {"(tile (id 1) (ice #t))", "ice does nothing without"},
        {"(tile (id 1) (images \"gone.png\"))", "error: the image 'gone.png' is missing"},
        {"(tile (id 1) (images (region \"ruins.png\" 100 0 32 32)))", "lies outside 'ruins.png'"},
        {"(tile (id 1) (object-data \"(a\"))", "error: this object-data does not parse"},
        {"(tilegroup (tiles 9))", "tile 9, which is not defined"},
        {"(autotileset (source \"no.satc\"))", "error: the file 'no.satc' is missing"},
        {"(import-tileset (file \"bad.strf\"))", "error: this import is circular"},
        {"(import-tileset (file \"ruins.strf\") (start 3))", "warning: the range of this import"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        run_result run =
            RUN("check", scratch_file("bad.strf", text_of("(supertux-tiles\n%s)\n", cases[i][0])));
        assert_contains(run.err, cases[i][1]);
        assert_int_equal(run.code, strstr(run.err, "error:") != NULL);
    }
    assert_contains(RUN("check", scratch_file("bad.strf", "(supertux-tiles) ; end")).err, "hangs");
    assert_contains(RUN("check", scratch_file("bad.strf", "\xef\xbb\xbf(supertux-tiles)")).err,
                    "byte-order mark");
    assert_string_equal(RUN("check", "examples/supertux/ruins.strf", "examples/supertux/ruins.satc",
                            "examples/supertux/ruins.stl")
                            .err,
                        "");
}

static void levels_are_checked_against_their_tileset(void **state) {
    (void)state;
    const char *path = scratch_file(
        "a.stl", level_text("(tilemap (solid #t) (width 3) (height 1)\n(tiles 1 16 99))"));
    assert_contains(RUN("check", path).err, "4:13: warning: tile 99 is not defined");
    assert_lacks(RUN("check", path).err, "neighbours");
    assert_contains(
        RUN("check", path, "--autotiles").err,
        "tile 16 at 1,0 does not suit its neighbours: the autotile set 'ruins' puts 14");
    path = scratch_file("a.stl", level_text("(tilemap (width 2) (height 1) (tiles 1 -1))"));
    assert_contains(RUN("check", path).err, "must be followed by a tile id");
    assert_contains(RUN("check", path).err, "has no solid tilemap");
}

static void imports_are_renumbered(void **state) {
    (void)state;
    tp_tileset *tileset = NULL;
    const char *path = scratch_file(
        "some.strf",
        "(supertux-tiles (import-tileset (file \"ruins.strf\") (start 17) (end 18) (offset 100)))");
    assert_int_equal(tp_tileset_load(path, NULL, NULL, &tileset), TP_OK);
    assert_int_equal(tp_tileset_count(tileset), 2);
    assert_int_equal(tp_tileset_find(tileset, 118)->data, 18);
    assert_int_equal(tp_tileset_find(tileset, 118)->frames.items[0].region.x, 32);
    tp_tileset_free(tileset);
}

static void only_run_lengths_change_when_a_level_is_written(void **state) {
    (void)state;
    const char *path = scratch_file(
        "runs.stl", level_text("; mine\n(tilemap (solid #t) (width 2) (height 2) (tiles -3 7 1))"));
    RUN_WELL("convert", path, "-o", scratch_path("plain.stl"));
    assert_string_equal(
        read_file(scratch_path("plain.stl")).data,
        level_text(
            "; mine\n(tilemap (solid #t) (width 2) (height 2) (tiles\n        7 7\n        7 1))"));
}

static void version_1_gets_a_sector(void **state) {
    (void)state;
    const char *path = scratch_file(
        "old.stl", "(supertux-level (name \"Old\") (width 2) (height 1) (start_pos_x 64) "
                   "(background-tm 0 8) (interactive-tm 11 14) (objects (money (x 32) (y 0))))");
    RUN_WELL("convert", path, "-o", scratch_path("new.stl"));
    const char *json = RUN_WELL("inspect", scratch_path("new.stl"), "--json").out;
    assert_contains(json, "\"solid\": true, \"z\": 0, \"offset\": [0, 0], \"tiles\": [11,14]");
    assert_contains(json, "\"z\": -100, \"offset\": [0, 0], \"tiles\": [0,8]");
    assert_contains(json, "{\"type\": \"spawnpoint\", \"x\": 64, \"y\": 170}");
    assert_contains(json, "{\"type\": \"jumpy\", \"x\": 32, \"y\": 0}");
}

static void an_add_on_is_read_from_its_zip(void **state) {
    (void)state;
    tp_source files[] = {
        source_of("images/zipped.strf", "(supertux-tiles (tile (id 1) (solid #t)))")};
    tp_bytes zip;
    assert_int_equal(tp_zip_write(files, 1, NULL, &zip), TP_OK);
    const char *add_on = scratch_bytes("add-on.zip", zip.data, zip.size);
    tp_bytes_free(&zip);
    const char *path =
        scratch_file("z.stl", "(supertux-level (version 3) (tileset \"/images/zipped.strf\") "
                              "(sector (name \"main\") " GROUND "))");
    assert_contains(RUN("check", path).err, "error: the tileset 'images/zipped.strf' is missing");
    assert_contains(RUN_WELL("check", path, "--data", add_on).err, "tile 2 is not defined");
}

static void everything_survives_each_format(void **state) {
    (void)state;
    const char *path = scratch_file(
        "rich.stl",
        level_text("(gravity 9.5) (camera (mode \"normal\")) (lone (y 5))\n"
                   "(infoblock (x 1.25) (y -7) (message (_ \"<a>\\n\\\"&\xc3\xa9\")) (color 1 0 "
                   "0.5) (kind #t))\n"
                   "(wind (x 0) (y 0) (width 40) (height 8) (node 1) (node 2) (big 1e10))\n"
                   "(tilemap (z-pos 9) (alpha 0.3) (tint 0.1 0.2 0.7) (speed 0.5) (path (node (x "
                   "3) (y 4)))\n"
                   " (width 1) (height 3) (tiles 0 2000000000 77))" GROUND
                   ")\n(sector (name \"cave\") " GROUND));
    const char *want = RUN_WELL("inspect", path, "--json").out;
    for (const char *const *kind = (const char *const[]){"tmx", "tmj", "json", NULL}; *kind;
         kind++) {
        const char *between = scratch_path(text_of("rich.%s", *kind));
        RUN_WELL("convert", path, "-o", between);
        RUN_WELL("convert", between, "-o", scratch_path("back.stl"));
        assert_string_equal(RUN_WELL("inspect", scratch_path("back.stl"), "--json").out, want);
        const char *text = read_file(scratch_path("back.stl")).data;
        static const char *const parts[] = {
            "(gravity 9.5)",
            "(message (_ \"<a>\\n\\\"&\xc3\xa9\"))",
            "(color 1 0 0.5)",
            "(kind #t)",
            "(width 40) (height 8)",
            "(node 1)\n(node 2)",
            "(big 10000000000.0)",
            "(alpha 0.3) (speed-x 0.5) (speed-y 0.5) (tint 0.1 0.2 0.7 1)"};
        for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
            assert_contains(text, parts[i]);
        }
    }
}

static void strips_make_the_same_picture_as_one_piece(void **state) {
    (void)state;
    tp_level *level = load_level(scratch_file(
        "big.stl",
        level_text("(tilemap (solid #t) (alpha 0.5) (width 70) (height 30) (tiles -2099 17 3))")));
    tp_image whole;
    tp_image read;
    tp_bytes png;
    assert_int_equal(tp_render_tiles(level, NULL, NULL, &whole), TP_OK);
    assert_int_equal(tp_level_write(level, &(tp_write_options){"png"}, NULL, &png), TP_OK);
    assert_int_equal(tp_image_read_png(&(tp_source){"", png.data, png.size}, NULL, &read), TP_OK);
    assert_int_equal(read.height, 960);
    assert_memory_equal(whole.pixels, read.pixels, (size_t)70 * 32 * 960 * 4);
    assert_int_equal(whole.pixels[3], 0);
    assert_int_equal(whole.pixels[(31 * 70 * 32 + 31) * 4 + 3], 127);
    tp_image_free(&whole);
    tp_image_free(&read);
    tp_bytes_free(&png);
    tp_level_free(level);
}

static void line_ends_that_hide_the_file_in_a_comment_are_named(void **state) {
    (void)state;
    assert_contains(RUN("check", scratch_file("cr.strf", "(supertux-tiles\r; note\r)\r")).err,
                    "CR alone");
}

int main(void) {
    copy_ruins();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_that_hide_the_file_in_a_comment_are_named),
        cmocka_unit_test(each_mistake_is_found_at_its_place),
        cmocka_unit_test(levels_are_checked_against_their_tileset),
        cmocka_unit_test(imports_are_renumbered),
        cmocka_unit_test(only_run_lengths_change_when_a_level_is_written),
        cmocka_unit_test(version_1_gets_a_sector),
        cmocka_unit_test(an_add_on_is_read_from_its_zip),
        cmocka_unit_test(everything_survives_each_format),
        cmocka_unit_test(strips_make_the_same_picture_as_one_piece)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
