/* Files that a release wrote or read. They are never made again: each must keep its meaning. */
#include "support/support.h"

static const char *kept(const char *name) {
    return text_of("tests/promises/files/0.1/%s", name);
}

static const char *output_of(run_result result) {
    assert_string_equal(result.err, "");
    assert_int_equal(result.code, 0);
    return result.out;
}

/* The file with the version that follows `before` raised from 1 to 9. */
static const char *from_a_later_release(const char *name, const char *before, char one, char nine) {
    tp_source file = read_file(kept(name));
    char *at = strstr(file.data, before);
    assert_non_null(at);
    at += strlen(before);
    at += *at == '\0'; /* In a binary file, the text has an end. */
    assert_int_equal(*at, one);
    *at = nine;
    return scratch_bytes(name, file.data, file.size);
}

static const char *later_json(const char *name) {
    return from_a_later_release(name, "\"version\": ", '1', '9');
}

/* The version is the only complaint. */
static void assert_refused(run_result result) {
    assert_contains(result.err, "version 9 of this format needs a newer tileproof");
    assert_null(strstr(strstr(result.err, "error:") + 1, "error:"));
    assert_int_equal(result.code, 2);
}

static void templates_still_give_proved_maps(void **state) {
    (void)state;
    assert_contains(output_of(RUN("generate", kept("templates.txt"), "--seeds", "1..5")),
                    "5 proved winnable");
}

static void a_map_keeps_its_cells_and_gates(void **state) {
    (void)state;
    const char *const copies[] = {kept("map.json"), kept("map.tmx")};
    for (size_t i = 0; i < 2; i++) {
        const char *answer = output_of(RUN("solve", copies[i], "--softlocks"));
        assert_contains(answer, "winnable in 29 steps at a cost of 29, which is optimal");
        assert_contains(answer, "softlocks: 0 of 151 reachable states");
        output_of(RUN("render", copies[i], "--route", "-o", scratch_path(text_of("%zu.png", i))));
        const char *json = output_of(RUN("convert", copies[i], "-o", "-"));
        assert_contains(json, "{\"material\": \"lava\", \"walkable\": false, \"color\": "
                              "\"#e85820\", \"look\": \"water\", \"damage\": 4");
        assert_contains(json, "{\"label\": \"engine\", \"class\": \"room\"");
    }
    tp_source route = read_file(scratch_path("0.png"));
    assert_memory_equal(read_file(scratch_path("1.png")).data, route.data, route.size);
    assert_refused(RUN("solve", later_json("map.json")));
}

static void a_map_of_tiles_is_won_by_its_actions(void **state) {
    (void)state;
    assert_contains(output_of(RUN("replay", kept("tile-map.json"), "-a", kept("run.txt"))),
                    "won after 130 steps: x 575, y 171");
}

static void a_profile_keeps_its_hero(void **state) {
    (void)state;
    const char *level = kept("tile-map.json");
    const char *run = kept("run.txt");
    assert_contains(output_of(RUN("replay", level, "-a", run, "--profile", kept("profile.json"))),
                    "playing after 130 steps: x 337, y 61");
    assert_refused(RUN("replay", level, "-a", run, "--profile", later_json("profile.json")));
}

static void a_stitched_map_keeps_its_logic(void **state) {
    (void)state;
    const char *json = output_of(RUN("inspect", kept("stitched.json"), "--json"));
    assert_contains(json, "\"room_count\": 20, \"key_count\": 3, \"door_count\": 3");
    assert_contains(json, "\"proved\": true, \"reachable_states\": 130");
    assert_refused(RUN("inspect", later_json("stitched.json")));
}

static void a_saved_vgdl_game_goes_on_as_if_it_had_not_stopped(void **state) {
    (void)state;
    const char *game = kept("game.txt");
    const char *ending = kept("ending.txt");
    const char *whole = scratch_file(
        "whole.txt", text_of("%s%s", read_file(kept("opening.txt")).data, read_file(ending).data));
    const char *resumed =
        output_of(RUN("replay", kept("game.state"), "-g", game, "-a", ending, "--trace"));
    const char *played = output_of(
        RUN("replay", kept("level.txt"), "-g", game, "-a", whole, "--seed", "7", "--trace"));
    assert_contains(resumed,
                    "{\"tick\":4,\"draws\":1,\"players\":[{\"score\":2,\"outcome\":\"win\"");
    assert_string_equal(strstr(resumed, "{\"tick\":3"), strstr(played, "{\"tick\":3"));
    const char *later = from_a_later_release("game.state", "tileproof-vgdl-state", 1, 9);
    assert_refused(RUN("replay", later, "-g", game, "-a", ending));
}

static void a_saved_helltaker_game_keeps_its_moves(void **state) {
    (void)state;
    assert_contains(output_of(RUN("solve", kept("helltaker.json"))),
                    "winnable in 10 steps at a cost of 10, which is optimal");
}

/* The file with `marker` put in at the first `after`. */
static const char *marked(const char *name, const char *after, const char *marker) {
    const char *text = read_file(kept(name)).data;
    const char *at = strstr(text, after);
    assert_non_null(at);
    at += strlen(after);
    return scratch_file(name, text_of("%.*s%s%s", (int)(at - text), text, marker, at));
}

static void a_comment_gives_the_version_of_text(void **state) {
    (void)state;
    const char *level = kept("tile-map.json");
    const char *run = marked("run.txt", "", "# tileproof-actions version 1\n");
    assert_contains(output_of(RUN("replay", level, "-a", run)), "won after 130 steps");
    run = marked("run.txt", "\n", " #Tileproof-Actions  version 9 \r\nfly\n");
    assert_refused(RUN("replay", level, "-a", run));
    run = marked("run.txt", "", "# tileproof-actions version two\n");
    assert_contains(RUN("replay", level, "-a", run).err,
                    ":1:29: error: the version must be a whole");

    const char *map = RUN("generate", kept("templates.txt"), "-o", "-").out;
    const char *same = marked("templates.txt", "", "# tileproof-templates version 1\n");
    assert_string_equal(RUN("generate", same, "-o", "-").out, map);
    assert_contains(map, "\"proof\"");
    assert_refused(
        RUN("generate", marked("templates.txt", "", "# tileproof-templates version 9\n")));
}

static void a_member_gives_the_version_of_a_helltaker_level(void **state) {
    (void)state;
    const char *level = marked("helltaker.json", "{", "\"tileproof:version\": 1,");
    assert_contains(output_of(RUN("convert", level, "-o", "-")), "\"tileproof:version\": 1,");
    assert_refused(RUN("solve", marked("helltaker.json", "{", "\"tileproof:version\": 9,")));
}

static void a_property_gives_the_version_of_a_tiled_file(void **state) {
    (void)state;
    assert_refused(
        RUN("solve", marked("map.tmx", "<properties>",
                            "<property name=\"tileproof:version\" type=\"int\" value=\"9\"/>")));
    assert_refused(RUN(
        "inspect", marked("tiles.tsj", "{",
                          "\"properties\": [{\"name\": \"tileproof:version\", \"value\": 9}],")));
}

static void what_we_write_names_its_version(void **state) {
    (void)state;
    const char *map = kept("map.json");
    assert_contains(output_of(RUN("solve", map, "-o", "-")), "# tileproof-actions version 1\n");
    static const char *const outputs[][2] = {
        {"new.json", "\"version\": 1"},
        {"new.tmx", "name=\"tileproof:version\" type=\"int\" value=\"1\""},
        {"new.lua", "[\"tileproof:version\"] = 1"},
        {"new.ldtk", "\"tileproof_version\""}};
    for (size_t i = 0; i < sizeof outputs / sizeof outputs[0]; i++) {
        output_of(RUN("convert", map, "-o", scratch_path(outputs[i][0])));
        assert_contains(read_file(scratch_path(outputs[i][0])).data, outputs[i][1]);
    }
}

static void inspect_names_the_kind_of_every_file(void **state) {
    (void)state;
    const char *const files[][2] = {{kept("templates.txt"), "templates"},
                                    {kept("map.json"), "map"},
                                    {kept("tile-map.json"), "tile-map"},
                                    {kept("helltaker.json"), "helltaker"},
                                    {kept("game.txt"), "vgdl-game"},
                                    {kept("ruins.stl"), "supertux-level"},
                                    {kept("ruins.strf"), "supertux-tileset"},
                                    {kept("ruins.satc"), "supertux-autotiles"},
                                    {kept("map.tmx"), "tiled-map"},
                                    {kept("tiles.tsj"), "tiled-tileset"},
                                    {kept("stitched.json"), "stitched"},
                                    {"examples/celeste/2-Ruins.bin", "celeste"},
                                    {"examples/celeste/rando.yaml", "room-metadata"}};
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        assert_contains(output_of(RUN("inspect", files[i][0], "--json")),
                        text_of("{\"kind\": \"%s\", \"", files[i][1]));
    }
    assert_contains(output_of(RUN("inspect", kept("level.txt"), "-g", kept("game.txt"), "--json")),
                    "{\"kind\": \"vgdl-level\", \"");
}

static void a_stored_proof_has_the_scope_of_solve(void **state) {
    (void)state;
    const char *map = scratch_path("proved.json");
    assert_int_equal(RUN("generate", kept("templates.txt"), "-o", map).code, 0);
    const char *scope = strstr(output_of(RUN("solve", map, "--json")), "\"scope\": \"walking");
    assert_non_null(scope);
    assert_contains(read_file(map).data,
                    text_of("%.*s", (int)(strstr(scope + 10, "\"") + 1 - scope), scope));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(templates_still_give_proved_maps),
        cmocka_unit_test(a_map_keeps_its_cells_and_gates),
        cmocka_unit_test(a_map_of_tiles_is_won_by_its_actions),
        cmocka_unit_test(a_profile_keeps_its_hero),
        cmocka_unit_test(a_stitched_map_keeps_its_logic),
        cmocka_unit_test(a_saved_vgdl_game_goes_on_as_if_it_had_not_stopped),
        cmocka_unit_test(a_saved_helltaker_game_keeps_its_moves),
        cmocka_unit_test(a_comment_gives_the_version_of_text),
        cmocka_unit_test(a_member_gives_the_version_of_a_helltaker_level),
        cmocka_unit_test(a_property_gives_the_version_of_a_tiled_file),
        cmocka_unit_test(what_we_write_names_its_version),
        cmocka_unit_test(inspect_names_the_kind_of_every_file),
        cmocka_unit_test(a_stored_proof_has_the_scope_of_solve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
