/* A text file that is past a limit is refused, by name of that limit, within the caps. */
#include "limits/recipe.h"

#include "base/memory.h"

#include <jansson.h>
#include <unistd.h>

#define BLANK_TILEMAP "(tilemap (width 8192) (height 8192) (tiles -67108864 0))"
#define VGDL_HEAD "BasicGame\n  SpriteSet\n    a > MovingAvatar\n    w > Immovable\n"
#define VGDL_RULES VGDL_HEAD "  InteractionSet\n"

static void a_file_of_any_kind(void **state) {
    (void)state;
    const char *path = scratch_file("huge.json", "{");
    assert_int_equal(truncate(path, (256 << 20) + 1), 0);
    assert_refused(RUN("check", path), "limit of 256 MB");
    assert_refused(RUN("check", "/dev/zero"), "limit of 256 MB");
}

static void json(void **state) {
    (void)state;
    static const recipe recipes[] = {
        {"a.json", "depth", {{MAP_HEAD "\"a\": "}, {"[", 100000}, {"]", 100000}, {"}"}}},
        {"a.json",
         "limit of 16777216 values",
         {{MAP_HEAD "\"a\": ["}, {"0,0,0,0,", 1 << 22}, {"0]}"}}},
        {"a.json", "2097152 lists and objects", {{MAP_HEAD "\"a\": ["}, {"[],", 1 << 21}, {"0]}"}}},
        {"a.json",
         "limit of 1000 properties",
         {{MAP_HEAD}, {"\"k$\": 1, ", 1001}, {"\"objects\": []}"}}}};
    assert_all_refused(recipes, TP_COUNT_OF(recipes));
}

static void stitched_json(void **state) {
    (void)state;
    const char *path = scratch_path("made.json");
    assert_int_equal(RUN("stitch", "examples/celeste", "-o", path).code, 0);
    json_t *map = json_load_file(path, 0, NULL);
    json_t *rooms = json_object_get(map, "rooms");
    json_object_set_new(json_array_get(rooms, 0), "width", json_integer(8 * 4097));
    assert_int_equal(json_dump_file(map, path, 0), 0);
    assert_refused(RUN("check", path), "1 to 4096 tiles a side");
    while (json_array_size(rooms) <= 5000) {
        json_array_append_new(rooms, json_object());
    }
    assert_int_equal(json_dump_file(map, path, 0), 0);
    assert_refused(RUN("check", path), "over 5000 items");
    json_decref(map);
}

static void supertux(void **state) {
    (void)state;
    scratch_file("empty.strf", "(supertux-tiles)");
    COOK("long.strf", {"(supertux-tiles)"}, {"                ", 1 << 16});
    static const recipe recipes[] = {
        {"a.stl", "limit of 200 levels", {{STL_HEAD}, {"(a ", 100000}, {")", 100001}}},
        {"a.stl", "limit of 4194304 values", {{STL_HEAD "(a "}, {"b b b b ", 1 << 20}, {"))"}}},
        {"a.stl", "limit of 1000 properties", {{STL_HEAD}, {"(k$ 1)", 1001}, {"(sector))"}}},
        {"a.stl", "limit of 1000 sectors", {{STL_HEAD}, {"(sector (name \"s$\"))", 1001}, {")"}}},
        {"a.stl",
         "limit of 4000 layers",
         {{STL_SECTOR}, {"(tilemap (width 1) (height 1) (tiles 0))", 4001}, {"))"}}},
        {"a.stl", "0 to 67108864 tiles", {{STL_SECTOR "(tilemap (width 8193) (height 8192))))"}}},
        {"a.stl", "limit of 134217728 cells", {{STL_SECTOR}, {BLANK_TILEMAP, 100}, {"))"}}},
        {"a.stl", "limit of 2^22 cells", {{STL_SECTOR "(coin (x 1e30) (y 0))))"}}},
        {"a.stl", "limit of 2^28", {{STL_SECTOR "(tilemap (speed 1e30) (width 0) (height 0))))"}}},
        {"a.strf",
         "limit of 500 imports",
         {{"(supertux-tiles"}, {"(import-tileset (file \"empty.strf\"))", 501}, {")"}}},
        {"a.strf",
         "64 MB of them",
         {{"(supertux-tiles"}, {"(import-tileset (file \"long.strf\"))", 70}, {")"}}}};
    assert_all_refused(recipes, TP_COUNT_OF(recipes));
    const char *frames = COOK("a.strf", {"(supertux-tiles (tiles (width 4096) (height 1) (ids "},
                              {"$ ", 4096}, {") (images "}, {"\"ruins.png\" ", 1025}, {")))"});
    assert_refused(RUN("inspect", frames), "4194304 frames");
}

static void tiled(void **state) {
    (void)state;
    COOK("long.tx", {"<template><object type=\""}, {"aaaaaaaaaaaaaaaa", 1 << 16},
         {"\"/></template>"});
    static const recipe recipes[] = {
        {"a.tmx", "limit of 100 levels", {{TMX_HEAD}, {"<group>", 100000}}},
        {"a.tmx", "limit of 1048576 elements", {{TMX_HEAD}, {"<a/>", 1 << 20}, {"</map>"}}},
        {"a.tmx",
         "may not declare entities",
         {{"<!DOCTYPE map [<!ENTITY a \"aa\">]>" TMX_HEAD "&a;</map>"}}},
        {"a.tmx",
         "limit of 1000 properties",
         {{TMX_HEAD "<properties>"},
          {"<property name=\"k$\" value=\"1\"/>", 1001},
          {"</properties></map>"}}},
        {"a.tmx",
         "limit of 1000 tilesets",
         {{TMX_HEAD}, {"<tileset firstgid=\"$\"/>", 1001}, {"</map>"}}},
        {"a.tmx",
         "limit of 2097152 tiles",
         {{TMX_HEAD},
          {"<tileset firstgid=\"$\" tilewidth=\"32\" tileheight=\"32\"><tile "
           "id=\"1000000\"/></tileset>",
           500},
          {"</map>"}}},
        {"a.tmx",
         "limit of 4000 layers",
         {{TMX_HEAD}, {"<layer width=\"1\" height=\"1\"/>", 4001}, {"</map>"}}},
        {"a.tmx",
         "limit of 134217728 cells",
         {{TMX_HEAD}, {"<layer width=\"8192\" height=\"8192\"/>", 100}, {"</map>"}}},
        {"a.tmx",
         "limit of 2^22 cells",
         {{TMX_HEAD "<objectgroup><object x=\"1e11\" y=\"0\"/></objectgroup></map>"}}},
        {"a.tmx",
         "limit of 128 MB",
         {{TMX_HEAD "<objectgroup>"},
          {"<object template=\"long.tx\"/>", 2000},
          {"</objectgroup></map>"}}}};
    assert_all_refused(recipes, TP_COUNT_OF(recipes));
}

static void room_metadata(void **state) {
    (void)state;
    static const recipe recipes[] = {
        {"a.rando.yaml", "64 levels", {{"ASide: "}, {"[", 100000}}},
        {"a.rando.yaml", "limit of 1000000 keys and values", {{"ASide:\n"}, {"- a\n", 1000000}}},
        {"a.rando.yaml",
         "200000 values",
         {{"ASide: &a ["},
          {"a,", 100},
          {"]\nBSide: &b ["},
          {"*a,", 100},
          {"]\nCSide: ["},
          {"*b,", 100}}},
        {"a.rando.yaml", "limit of 5000 rooms", {{"ASide:\n"}, {"- Room: r$\n", 5001}}},
        {"a.rando.yaml",
         "64 nodes",
         {{"ASide:\n- Room: r\n  Subrooms:\n"}, {"  - Room: s$\n", 64}}},
        {"a.rando.yaml",
         "limit of 2000 holes and edges",
         {{"ASide:\n- Room: r\n  Holes:\n"}, {"  - {Side: Left, Idx: $, Kind: inout}\n", 2001}}}};
    assert_all_refused(recipes, TP_COUNT_OF(recipes));
}

static void templates(void **state) {
    (void)state;
    static const recipe recipes[] = {
        {"a.txt", "limit of 4000 bytes", {{TEMPLATES_HEAD}, {"a", 4001}, {" (c)\n"}}},
        {"a.txt", "limit of 5000 children", {{TEMPLATES_HEAD "a (m)\n"}, {"\tb$ (c)\n", 5001}}},
        {"a.txt",
         "limit of 2000 in one container",
         {{TEMPLATES_HEAD "a (m)\n\thub (c)\n"}, {"\tb$ (c)\n", 2001}, {"\t@b$ -> hub\n", 2001}}},
        {"a.txt",
         "limit of 100000 nodes",
         {{TEMPLATES_HEAD "a (m)\n"},
          {"\tb$ (big)\n", 400},
          {"[big]\nd (m)\n"},
          {"\te$ (c)\n", 400}}}};
    assert_all_refused(recipes, TP_COUNT_OF(recipes));
    const char *deep = TEMPLATES_HEAD;
    char tabs[201] = "";
    for (size_t depth = 0; depth < sizeof tabs; depth++) {
        memset(tabs, '\t', depth);
        deep = text_of("%s%sa (m)\n", deep, tabs);
    }
    assert_refused(RUN("check", scratch_file("deep.txt", deep)), "deeper than the limit of 200");
    const char *vast = COOK(
        "vast.txt",
        {"=== STRUCTURES ===\nc 4096/4096/0, plaza\nm 0/0/1, wall\n=== TREE ===\n[root]\na (m)\n"},
        {"\tb$ (c)\n", 9});
    assert_refused(RUN("generate", vast, "--seed", "1", "-o", scratch_path("a.json")),
                   "limit of 67108864");
}

static void vgdl(void **state) {
    (void)state;
    static const recipe recipes[] = {
        {"a.txt", "262144 bytes", {{VGDL_HEAD}, {"# A remark.\n", 30000}}},
        {"a.txt", "500 sprite types", {{VGDL_HEAD}, {"    t$ > Immovable\n", 500}}},
        {"a.txt", "20000 interactions", {{VGDL_RULES}, {"    a w > stepBack repeat=1000\n", 21}}},
        {"a.txt", "256 EOS rules", {{VGDL_RULES}, {"    a EOS > stepBack\n", 257}}},
        {"a.txt", "64 pullWithIt", {{VGDL_RULES}, {"    a w > pullWithIt\n", 65}}}};
    assert_all_refused(recipes, TP_COUNT_OF(recipes));
    const char *game = "examples/vgdl/boxes/game.txt";
    const char *wide = COOK("level.txt", {"A"}, {".", 32768});
    assert_refused(RUN("check", wide, "--game", game), "32768 on a side");
    const char *vast = COOK("level.txt", {"A"}, {".", 3000}, {"\n.", 3000});
    assert_refused(RUN("check", vast, "--game", game), "4194304 cells");
}

static void helltaker(void **state) {
    (void)state;
    static const recipe recipes[] = {
        {"a.txt", "32768 to a side", {{"Wide\n9\nHD"}, {"#", 32768}}},
        {"a.txt", "16777216 cells", {{"Ragged\n9\nHD"}, {"#", 30000}, {"\n#", 30000}}},
        {"a.json",
         "32768 to a side",
         {{"{\"willpower\": 9, \"grid\": [[\"C\", \"G\""}, {", \"\"", 32768}, {"]]}"}}}};
    assert_all_refused(recipes, TP_COUNT_OF(recipes));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_file_of_any_kind),
                                       cmocka_unit_test(json),
                                       cmocka_unit_test(stitched_json),
                                       cmocka_unit_test(supertux),
                                       cmocka_unit_test(tiled),
                                       cmocka_unit_test(room_metadata),
                                       cmocka_unit_test(templates),
                                       cmocka_unit_test(vgdl),
                                       cmocka_unit_test(helltaker)};
    return cmocka_run_group_tests(tests, prepare_limits, NULL);
}
