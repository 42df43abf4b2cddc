#include "tiles/sample.h"

#include <jansson.h>

static const char *const encodings[] = {
    "<data encoding='csv'>1,0,\n2147483665,2</data>",
    "<data><tile gid='1'/><tile/><tile gid='2147483665'/><tile gid='2'/></data>",
    "<data encoding='base64'>AQAAAAAAAAARAACAAgAAAA==</data>",
    "<data encoding='base64' compression='zlib'>eJxjZIAAQQaGBiYgDQADMACV</data>",
    "<data encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkgABBBoYGJiANAGiTLekQAAAA</data>"};

static const char *map_of(const char *attributes, const char *layers) {
    scratch_file("ruins.tsx",
                 "<tileset name='r' tilewidth='32' tileheight='32'><image source='ruins.png'/>"
                 "<tile id='16'><objectgroup><object x='0' y='32'><polygon points='0,0 32,-32 "
                 "32,0'/></object></objectgroup></tile>"
                 "<wangsets><wangset name='land' type='corner'><wangcolor name='grass'/><wangcolor "
                 "name='water'/>"
                 "<wangtile tileid='0' wangid='0,1,0,1,0,1,0,1'/><wangtile tileid='1' "
                 "wangid='0,2,0,2,0,2,0,2'/>"
                 "<wangtile tileid='2' wangid='0,2,0,2,0,1,0,1'/></wangset></wangsets></tileset>");
    return scratch_file("map.tmx", text_of("<map orientation='orthogonal' width='2' height='2' "
                                           "tilewidth='32' tileheight='32' %s>\n"
                                           "<tileset firstgid='1' source='ruins.tsx'/>\n%s</map>",
                                           attributes, layers));
}

static void check_four_tiles(const char *path) {
    tp_level *level = load_level(path);
    const tp_tile_layer *layer = tp_level_layer(level, 0);
    assert_memory_equal(layer->ids, ((uint32_t[]){1, 0, 17, 2}), 16);
    assert_int_equal(layer->flips[2], TP_FLIP_X);
    /* The slope is solid in the south-east, and flipped. */
    assert_int_equal(tp_level_touch(level, (tp_probe){2, 40}), TP_TILE_SOLID | TP_TILE_SLOPE);
    assert_int_equal(tp_level_touch(level, (tp_probe){30, 40}), 0);
    tp_level_free(level);
}

static void every_encoding_is_read_and_kept(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof encodings / sizeof encodings[0]; i++) {
        const char *path =
            map_of("", text_of("<layer width='2' height='2'>%s</layer>", encodings[i]));
        check_four_tiles(path);
        RUN_WELL("convert", path, "-o", scratch_path("far/away.tmj"), "-o",
                 scratch_path("far/ours.json"));
        RUN_WELL("convert", scratch_path("far/away.tmj"), "-o", scratch_path("back.tmx"));
        check_four_tiles(scratch_path("far/ours.json"));
        check_four_tiles(scratch_path("back.tmx"));
    }
    check_four_tiles(map_of(
        "infinite='1'",
        "<layer><data encoding='csv'><chunk x='-1' y='5' width='1' height='2'>1,2147483665</chunk>"
        "<chunk x='0' y='5' width='1' height='2'>0,2</chunk></data></layer>"));
}

static void what_the_model_lacks_rides_along(void **state) {
    (void)state;
    const char *path =
        map_of("backgroundcolor='#102030'",
               "<group name='g' offsetx='16'><imagelayer name='sky'><image "
               "source='ruins.png'/></imagelayer><objectgroup>"
               "<object type='sign' name='7' x='16' y='64' rotation='30'><properties><property "
               "name='c' type='color' value='#ff010203'/>"
               "<property name='say'>a\nb</property></properties><text wrap='1'>x &lt; "
               "y</text></object></objectgroup></group>");
    RUN_WELL("convert", path, "-o", scratch_path("a.tmj"));
    RUN_WELL("convert", scratch_path("a.tmj"), "-o", scratch_path("b.tmx"));
    const char *text = read_file(scratch_path("b.tmx")).data;
    static const char *const parts[] = {"backgroundcolor=\"#102030\"", "<imagelayer name=\"sky\"",
                                        "rotation=\"30\"", "type=\"color\" value=\"#ff010203\"",
                                        "<text wrap=\"1\">x &#60; y</text>"};
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        assert_contains(text, parts[i]);
    }
    tp_level *level = load_level(scratch_path("b.tmx"));
    assert_true(tp_level_object(level, 0)->x == 1);
    assert_string_equal(tp_properties_get(tp_level_object(level, 0)->properties, "say"), "a\nb");
    tp_level_free(level);
    assert_contains(RUN_WELL("convert", path, "-o", scratch_path("c.json")).err,
                    "image layers are left out");
    assert_contains(RUN("convert", path, "-o", scratch_path("c.stl")).err,
                    "needs the tiles of a .strf");
}

static void bad_maps_are_refused_at_their_line(void **state) {
    (void)state;
    assert_contains(
        RUN("check",
            map_of("", "<layer width='2' height='2'><data encoding='csv'>1,2,3</data></layer>"))
            .err,
        "map.tmx:3:1: error: the layer '' has too few");
    assert_contains(RUN("check", map_of("", "<layer width='2' height='2'><data encoding='base64' "
                                            "compression='zlib'>AAAA</data></layer>"))
                        .err,
                    "damaged");
    assert_contains(RUN("check", map_of("", "<layer>")).err, "map.tmx:3:10: error: bad XML");
}

static void a_generated_map_comes_back_whole(void **state) {
    (void)state;
    RUN_WELL("generate", "examples/dungeon", "-o", scratch_path("d.json"), "-o",
             scratch_path("d.tmx"), "-o", scratch_path("d.tmj"));
    for (const char *const *name = (const char *const[]){"d.tmx", "d.tmj", NULL}; *name; name++) {
        assert_string_equal(RUN_WELL("convert", scratch_path(*name), "-o", "-").out,
                            read_file(scratch_path("d.json")).data);
    }
}

/* A map of materials whose layer lies in a group, and whose objects have been moved. */
static const char *edited_materials(const char *cells) {
    return scratch_file(
        "edited.tmx",
        text_of("<map orientation='orthogonal' width='3' height='2' tilewidth='32' tileheight='32'>"
                "<tileset firstgid='1' tilewidth='32' tileheight='32'><image source='ruins.png'/>"
                "<properties><property name='tileproof:materials' type='bool' "
                "value='true'/></properties>"
                "<tile id='0'><properties><property name='material' value='grass'/>"
                "<property name='tileproof:symbol' value='g'/></properties></tile></tileset>"
                "<group offsetx='64'><layer width='3' height='2'><properties>"
                "<property name='tileproof:materials' type='bool' value='true'/></properties>"
                "<data encoding='csv'>%s</data></layer>"
                "<objectgroup offsetx='32'><object type='start' x='0' "
                "y='0'/></objectgroup></group></map>",
                cells));
}

static void edits_to_a_generated_map_are_not_lost(void **state) {
    (void)state;
    const char *json = RUN_WELL("convert", edited_materials("1,1,0,1,1,0"), "-o", "-").out;
    assert_contains(json, "\"gg\"");
    assert_contains(json, "\"kind\": \"start\", \"x\": 1, \"y\": 0");
    assert_contains(RUN("convert", edited_materials("1,1,0,1,1,1"), "-o", "-").err,
                    "the cell 2,0 has no tile");
    assert_contains(RUN("convert", edited_materials("1,1,1,0,1,1"), "-o", "-").err,
                    "the cell 0,1 has no tile");
}

static const char *layer_with(const char *properties) {
    return map_of("", text_of("<layer width='2' height='2'><properties>%s</properties>%s</layer>",
                              properties, encodings[0]));
}

static void a_layers_z_and_solid_are_never_misread_in_silence(void **state) {
    (void)state;
    tp_level *level = load_level(layer_with("<property name='z-pos' type='float' value='-100.0'/>"
                                            "<property name='solid' type='bool' value='1'/>"));
    assert_int_equal(tp_level_layer(level, 0)->z, -100);
    assert_true(tp_level_layer(level, 0)->solid);
    tp_level_free(level);
    const char *said =
        RUN("check",
            layer_with("<property name='z-pos' value='5'/><property name='solid' value='true'/>"))
            .err;
    assert_contains(said, "'z-pos' must be");
    assert_contains(said, "'solid' must be");
}

static void materials_are_drawn_with_either_kind_of_terrain(void **state) {
    (void)state;
    map_of("", "");
    const char *path = scratch_file(
        "m.json",
        "{\"format\": \"tileproof-map\", \"version\": 1, \"width\": 3, \"height\": 1, \"rows\": "
        "[\".~~\"],"
        "\"legend\": {\".\": {\"material\": \"grass\"}, \"~\": {\"material\": \"water\"}}}");
    RUN_WELL("convert", path, "--tileset", scratch_path("ruins.tsx"), "-o",
             scratch_path("wang.tmx"));
    tp_level *level = load_level(scratch_path("wang.tmx"));
    assert_int_equal(tp_level_width(level), 3);
    assert_true(tp_level_layer(level, 0)->x == -16);
    assert_memory_equal(tp_level_layer(level, 0)->ids, ((uint32_t[]){1, 3, 2, 2}), 16);
    tp_level_free(level);
    RUN_WELL("convert", path, "--tileset", scratch_path("ruins.strf"), "--terrain", "water=ruins",
             "-o", scratch_path("m.stl"));
    level = load_level(scratch_path("m.stl"));
    assert_memory_equal(tp_level_layer(level, 0)->ids, ((uint32_t[]){0, 12, 16}), 12);
    tp_level_free(level);
    assert_contains(RUN("convert", path, "--tileset", scratch_path("ruins.strf"), "--terrain",
                        "water=runis", "-o", scratch_path("m.stl"))
                        .err,
                    "did you mean 'ruins'");
    assert_contains(RUN("convert", path, "--tileset", scratch_path("ruins.strf"), "--terrain",
                        "watre=ruins", "-o", scratch_path("m.stl"))
                        .err,
                    "no material 'watre'; did you mean 'water'");
}

static void lists_and_capsules_are_kept(void **state) {
    (void)state;
    const char *path = map_of(
        "", "<objectgroup><object type='chest' x='0' y='0'><properties>"
            "<property name='loot' type='list'>\n<item type='int' value='3'/><item>a &amp; b</item>"
            "<item type='list'><item type='bool' value='true'/></item><item type='class'>"
            "<properties><property name='none' type='list'/></properties></item>\n</property>"
            "</properties><capsule/></object></objectgroup>");
    const char *const steps[] = {"a.tmj", "b.tmx", "c.json"};
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(RUN("convert", path, "-o", scratch_path(steps[i])).code, 0);
        path = scratch_path(steps[i]);
    }
    assert_contains(read_file(scratch_path("b.tmx")).data, "<item type=\"int\" value=\"3\"/>");
    assert_contains(read_file(scratch_path("b.tmx")).data, "<capsule/>");
    json_t *map = json_load_file(path, 0, NULL);
    const json_t *chest = json_array_get(json_object_get(map, "objects"), 0);
    json_t *loot = json_pack("[is[b]{s[]}]", 3, "a & b", 1, "none");
    assert_true(json_equal(json_object_get(chest, "loot"), loot));
    assert_true(json_is_true(json_object_get(chest, "capsule")));
    json_decref(loot);
    json_decref(map);
}

int main(void) {
    copy_ruins();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_is_read_and_kept),
        cmocka_unit_test(what_the_model_lacks_rides_along),
        cmocka_unit_test(lists_and_capsules_are_kept),
        cmocka_unit_test(bad_maps_are_refused_at_their_line),
        cmocka_unit_test(a_generated_map_comes_back_whole),
        cmocka_unit_test(edits_to_a_generated_map_are_not_lost),
        cmocka_unit_test(a_layers_z_and_solid_are_never_misread_in_silence),
        cmocka_unit_test(materials_are_drawn_with_either_kind_of_terrain)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
