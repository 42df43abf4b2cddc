/* The kinds of fault that the fuzzers found, each in a small file. */
#include "support/support.h"
#include "tileproof/tileproof.h"

/* A map JSON of one tile, with these members of its sector's properties and these objects. */
static const char *tile_map(const char *settings, const char *objects) {
    const char *level = scratch_file(
        "level.stl", "(supertux-level (version 3) (tileset \"ruins.strf\") (sector (gravity 7) "
                     "(tilemap (solid #t) (width 1) (height 1) (tiles 8))))");
    const char *path = scratch_path("level.json");
    assert_int_equal(RUN("convert", level, "--data", "examples/supertux", "-o", path).code, 0);
    const char *text = read_file(path).data;
    const char *gravity = strstr(text, "\"gravity\"");
    const char *list = strstr(text, "\"objects\": [");
    assert_true(gravity && list && list < gravity);
    list += strlen("\"objects\": [");
    return scratch_file("level.json", text_of("%.*s%s%.*s%s%s", (int)(list - text), text, objects,
                                              (int)(gravity - list), list, settings, gravity));
}

static void names_that_mean_something_to_supertux(void **state) {
    (void)state;
    const char *out = scratch_path("out.stl");
    run_result result = RUN("convert", tile_map("\"mood\": \"dark\", ", ""), "-o", out);
    assert_contains(result.err, "'mood' is left out");
    assert_contains(read_file(out).data, "(gravity 7)");
    assert_lacks(read_file(out).data, "mood");

    out = scratch_path("refused.stl");
    result = RUN("convert",
                 tile_map("", "{\"kind\": \"tilemap\", \"x\": 0, \"y\": 0, \"w\": 0, \"h\": 0}"),
                 "-o", out);
    assert_contains(result.err, "as a SuperTux file this could not be read");
    assert_false(file_exists(out));
}

static const char *tiled_json(const char *layer) {
    return scratch_file(
        "a.tmj", text_of("{\"orientation\": \"orthogonal\", \"width\": 1, \"height\": 1, "
                         "\"tilewidth\": 8, \"tileheight\": 8, \"tilesets\": [], \"layers\": [%s]}",
                         layer));
}

static void tiled_json_of_another_shape(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"7", "must be an object"},
        {"{\"type\": \"tilelayer\", \"chunks\": [[]]}", "must be an object"},
        {"{\"type\": \"objectgroup\", \"objects\": [null]}", "must be an object"},
        {"{\"type\": \"string\"}", "a layer's type must be"},
        {"{\"type\": \"group\", \"properties\": [{\"name\": \"a\"}]}", "has no value"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        run_result result = RUN("check", tiled_json(cases[i][0]));
        assert_contains(result.err, cases[i][1]);
        assert_int_equal(result.code, 1);
    }
}

static void a_value_that_belies_its_type(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"color", "1", "the type 'color' cannot be a"},
        {"int", "\"1\"", "the type 'int' cannot be a string"},
        {"string", "[]", "the type 'string' cannot be a list"},
        {"class", "{\"a\": null}", "cannot be null"},
        {"list", "[1]", "an item of this list has no value"},
        {"list", "[{\"type\": \"bool\", \"value\": 0}]", "the type 'bool' cannot be a"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *layer = text_of("{\"type\": \"group\", \"properties\": [{\"name\": \"a\", "
                                    "\"type\": \"%s\", \"value\": %s}]}",
                                    cases[i][0], cases[i][1]);
        assert_contains(RUN("check", tiled_json(layer)).err, cases[i][2]);
    }
    const char *map = scratch_file("a.tmx", "<map><properties>\n<property name='a' type='int' "
                                            "value='many'/></properties></map>");
    assert_contains(RUN("check", map).err, "a.tmx:2:1: error: a value of the type 'int'");
}

static void an_object_whose_type_is_a_layers(void **state) {
    (void)state;
    const char *map = tiled_json(
        "{\"type\": \"objectgroup\", \"objects\": [{\"type\": \"tilelayer\", \"data\": \"<a>\"}]}");
    assert_int_equal(RUN("convert", map, "-o", scratch_path("a.tmx")).code, 0);
    assert_lacks(read_file(scratch_path("a.tmx")).data, "<a>");
}

static void room_names_that_yaml_cannot_hold(void **state) {
    (void)state;
    static const char *const first_letters[] = {":", "\xff"}; /* A name ends at a colon. */
    for (size_t i = 0; i < 2; i++) {
        tp_source map = read_file("examples/celeste/1-Caves.bin");
        char *name = (char *)map.data;
        while (memcmp(name, "gallery", strlen("gallery")) != 0) {
            assert_true(++name < map.data + map.size - strlen("gallery"));
        }
        name[0] = first_letters[i][0];
        const char *path = scratch_bytes(text_of("%zu.bin", i), map.data, map.size);
        run_result result = RUN("annotate", path, "-o", scratch_path(text_of("%zu.rando.yaml", i)));
        assert_contains(result.err, "is left out: its name is");
        assert_int_equal(RUN("check", path).code, 0);
    }
}

static void a_name_that_is_also_our_mark(void **state) {
    (void)state;
    const char *map = scratch_path("named.tmj");
    assert_int_equal(RUN("convert", tile_map("\"name\": \"tileproof-map\", ", ""), "--data",
                         "examples/supertux", "-o", map)
                         .code,
                     0);
    assert_int_equal(RUN("check", map, "--data", "examples/supertux").code, 0);
}

static void objects_outside_a_map_of_materials_with_tiles(void **state) {
    (void)state;
    const char *path = tile_map("", "{\"kind\": \"coin\", \"x\": 9, \"y\": 9}");
    assert_lacks(RUN("check", path).err, "within the map");
    const char *text = read_file(path).data;
    strstr(text, "\"summary\"")[1] = 'x';
    assert_contains(RUN("check", scratch_file("materials.json", text)).err, "within the map");
}

static void cells_that_are_not_square(void **state) {
    (void)state;
    enum { ZOOM = 8, GLYPHS = 2 * ZOOM * ZOOM };
    tp_source file = read_file("examples/supertux/ruins.png");
    scratch_bytes("ruins.png", file.data, file.size);
    const char *path = scratch_file(
        "wide.tmx",
        "<map orientation='orthogonal' width='1' height='1' tilewidth='64' tileheight='1'><tileset "
        "firstgid='1' tilewidth='64' tileheight='1'><image source='ruins.png'/></tileset><layer "
        "width='1' height='1'><data encoding='csv'>31</data></layer></map>");
    tp_level *level = NULL;
    assert_int_equal(tp_level_load(path, NULL, &level), TP_OK);
    tp_glyph glyphs[GLYPHS];
    assert_int_equal(
        tp_render_glyphs(level, (tp_rect){0, 0, 1, 1}, &(tp_glyph_options){ZOOM}, glyphs), TP_OK);
    assert_int_equal(glyphs[GLYPHS - 1].background, glyphs[2 * ZOOM - 1].color);
    tp_image sheet;
    assert_int_equal(tp_render_sheet((const tp_level *const *)&level, 1, NULL, NULL, &sheet),
                     TP_OK);
    tp_image_free(&sheet);
    tp_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_that_mean_something_to_supertux),
        cmocka_unit_test(tiled_json_of_another_shape),
        cmocka_unit_test(a_value_that_belies_its_type),
        cmocka_unit_test(an_object_whose_type_is_a_layers),
        cmocka_unit_test(room_names_that_yaml_cannot_hold),
        cmocka_unit_test(a_name_that_is_also_our_mark),
        cmocka_unit_test(objects_outside_a_map_of_materials_with_tiles),
        cmocka_unit_test(cells_that_are_not_square)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
