/* What every command has in common. */
#include "support/support.h"

#include "tileproof/input.h"

#define BOXES "examples/vgdl/boxes/level0.txt", "--game", "examples/vgdl/boxes/game.txt"
#define PUZZLE "examples/helltaker/first-steps.txt"

static void assert_refused(run_result result, const char *reason) {
    assert_contains(result.err, reason);
    assert_int_equal(result.code, 2);
}

static const char *copy_of(const char *path, const char *name) {
    return scratch_file(name, read_file(path).data);
}

static void an_output_never_replaces_an_input(void **state) {
    (void)state;
    const char *text = read_file("examples/town/town.txt").data;
    const char *path = scratch_file("town.txt", text);
    run_result result = RUN("generate", path, "-o", scratch_path("./town.txt"));
    assert_int_equal(result.code, 2);
    assert_contains(result.err, "is an input, and would be overwritten");
    assert_string_equal(read_file(path).data, text);
}

static void every_flag_that_writes_spares_every_flag_that_reads(void **state) {
    (void)state;
    const char *level = copy_of("examples/tuning/level0.txt", "level.txt");
    const char *game = copy_of("examples/tuning/game.txt", "game.txt");
    const char *moves = scratch_file("moves.txt", "up\n");
    const char *reason = "is an input, and would be overwritten";
    assert_refused(RUN("tune", level, "-g", game, "--agent", "random", "-o", level), reason);
    assert_refused(RUN("convert", level, "-g", game, "-o", game), reason);
    assert_refused(RUN("solve", level, "-g", game, "--gvgai-log", level), reason);
    assert_refused(RUN("solve", level, "-g", game, "-a", moves, "-o", moves), reason);
    assert_refused(RUN("replay", level, "-g", game, "-a", moves, "--save", moves), reason);
    assert_refused(RUN("solve", level, "-g", game, "-o", "-", "--gvgai-log", "-"), "both name");
    assert_string_equal(read_file(moves).data, "up\n");
}

static void the_files_of_an_input_folder_are_spared(void **state) {
    (void)state;
    const char *reason = "is an input, and would be overwritten";
    const char *town = copy_of("examples/town/town.txt", "folder/town.txt");
    const char *mapping = scratch_file("folder/mapping.txt", "=== MAPPING ===\nsolid -> W\n");
    const char *rooms = copy_of("examples/rooms/fork.stl", "folder/fork.stl");
    const char *folder = scratch_path("folder");
    assert_refused(RUN("generate", folder, "-o", town), reason);
    assert_refused(RUN("generate", folder, "-o", mapping), reason);
    assert_refused(RUN("stitch", folder, "-o", rooms), reason);
    for (int run = 0; run < 2; run++) {
        assert_int_equal(RUN("generate", folder, "-o", scratch_path("folder/map.txt")).code, 0);
    }
}

static const char *copy_bytes(const char *path, const char *name) {
    tp_source file = read_file(path);
    return scratch_bytes(name, file.data, file.size);
}

static void assert_same_bytes(const char *copy, const char *original) {
    assert_int_equal(read_file(copy).size, read_file(original).size);
    assert_memory_equal(read_file(copy).data, read_file(original).data, read_file(copy).size);
}

static void assert_spared(run_result result, const char *copy, const char *original) {
    assert_refused(result, "is an input, and would be overwritten");
    assert_same_bytes(copy, original);
}

static void the_maps_of_a_mod_are_spared(void **state) {
    (void)state;
    const char *original = "examples/celeste/1-Caves.bin";
    const char *map = copy_bytes(original, "mod/Maps/author/set/1-Caves.bin");
    copy_of("examples/celeste/1-Caves.rando.yaml", "mod/Config/author/set/1-Caves.rando.yaml");
    const char *mod = scratch_path("mod");
    assert_spared(RUN("stitch", mod, "-o", map), map, original);
    assert_lacks(RUN("stitch", mod, "-o", copy_bytes(original, "mod/old.bin")).err, "is an input");
}

static void what_an_input_names_is_spared(void **state) {
    (void)state;
    const char *original = "examples/supertux/ruins.png";
    const char *image = copy_bytes(original, "ruins/ruins.png");
    const char *tileset = copy_of("examples/supertux/ruins.strf", "ruins/ruins.strf");
    copy_of("examples/supertux/ruins.satc", "ruins/ruins.satc");
    const char *level = copy_of("examples/supertux/ruins.stl", "ruins/ruins.stl");
    assert_spared(RUN("render", level, "-o", image), image, original);
    assert_spared(RUN("convert", level, "-o", image), image, original);
    assert_spared(RUN("tileset", "sheet", tileset, "-o", image), image, original);

    const char *tiled = scratch_path("ruins/ruins.tmj");
    const char *atlas = scratch_path("ruins/ruins-tiles.png");
    assert_int_equal(RUN("convert", level, "-o", tiled).code, 0);
    assert_spared(RUN("render", tiled, "-o", atlas), atlas, copy_bytes(atlas, "atlas.png"));
    assert_int_equal(RUN("convert", tiled, "-o", scratch_path("ruins/ruins.tmx")).code, 0);
}

static void a_sprite_is_spared(void **state) {
    (void)state;
    const char *original = "examples/supertux/ruins.png";
    const char *sprite = copy_bytes(original, "sprites/newset/block2.png");
    assert_spared(RUN("render", BOXES, "--data", scratch_path("sprites"), "-o", sprite), sprite,
                  original);
}

static void the_image_of_an_export_replaces_no_file_of_the_user(void **state) {
    (void)state;
    static const char *const formats[] = {"tmx", "tmj", "lua", "ldtk"};
    const char *original = "examples/supertux/ruins.png";
    for (size_t i = 0; i < sizeof formats / sizeof formats[0]; i++) {
        const char *own = copy_bytes(original, text_of("%s/map-art.png", formats[i]));
        const char *empty = scratch_file(text_of("%s/map-art-2.png", formats[i]), "");
        const char *map = scratch_path(text_of("%s/map.%s", formats[i], formats[i]));
        run_result result = RUN("generate", "examples/island", "-o", map);
        assert_int_equal(result.code, 0);
        assert_contains(result.err, "map-art.png: warning: this file is left as it is");
        assert_same_bytes(own, original);
        assert_int_equal(read_file(empty).size, 0);
        assert_contains(read_file(map).data, "map-art-3.png");
        assert_lacks(read_file(map).data, "map-art.png");
        assert_true(file_exists(scratch_path(text_of("%s/map-art-3.png", formats[i]))));
    }
}

static void an_export_replaces_the_images_of_an_earlier_one(void **state) {
    (void)state;
    const char *map = scratch_path("again/map.tmx");
    const char *fresh = scratch_path("fresh/map.tmx");
    assert_int_equal(RUN("generate", "examples/island", "-o", map).code, 0);
    assert_lacks(RUN("generate", "examples/town", "-o", map, "--seed", "1").err, "warning");
    assert_int_equal(RUN("generate", "examples/town", "-o", fresh, "--seed", "1").code, 0);
    assert_same_bytes(map, fresh);
    assert_same_bytes(scratch_path("again/map-art.png"), scratch_path("fresh/map-art.png"));
}

static void an_export_keeps_an_image_of_ours_that_its_source_needs(void **state) {
    (void)state;
    const char *map = scratch_path("needed/map.tmx");
    const char *art = scratch_path("needed/map-art.png");
    assert_int_equal(RUN("generate", "examples/island", "-o", map).code, 0);
    const char *before = copy_bytes(art, "before.png");
    const char *project = scratch_path("needed/map.ldtk");
    assert_int_equal(RUN("convert", map, "--cell-size", "32", "-o", project).code, 0);
    assert_same_bytes(art, before);
    assert_contains(read_file(project).data, "map-art-2.png");

    const char *image = copy_bytes(before, "needed/level-tiles.png");
    scratch_file("needed/set.strf", "(supertux-tiles (tiles (width 2) (height 1) (ids 1 2)"
                                    " (image \"level-tiles.png\")))");
    const char *level =
        scratch_file("needed/level.stl",
                     "(supertux-level (version 3) (tileset \"set.strf\") (sector (name \"main\")"
                     " (tilemap (solid #t) (width 2) (height 1) (tiles 1 2))))");
    assert_int_equal(RUN("convert", level, "-o", scratch_path("needed/level.tmx")).code, 0);
    assert_same_bytes(image, before);
    assert_contains(read_file(scratch_path("needed/level.tmx")).data, "level-tiles-2.png");
}

static void an_export_with_a_new_tileset_keeps_the_images_of_its_source(void **state) {
    (void)state;
    const char *map = scratch_path("dressed/map.tmx");
    const char *materials = scratch_path("dressed/map-materials.png");
    assert_int_equal(RUN("generate", "examples/town", "-o", map).code, 0);
    const char *before = copy_bytes(materials, "before.png");
    run_result result = RUN("convert", map, "--tileset", "examples/supertux/ruins.strf", "-o",
                            scratch_path("dressed/map.tmj"));
    assert_int_equal(result.code, 0);
    assert_contains(result.err, "since the level that is being exported uses it");
    assert_same_bytes(materials, before);
}

static void an_image_of_the_same_name_elsewhere_is_not_in_the_way(void **state) {
    (void)state;
    const char *const sources[] = {scratch_path("other/map.tmx"), scratch_path("to/big-map.tmx")};
    const char *project = scratch_path("to/map.ldtk");
    for (size_t i = 0; i < sizeof sources / sizeof sources[0]; i++) {
        assert_int_equal(RUN("generate", "examples/island", "-o", sources[i]).code, 0);
        assert_int_equal(RUN("generate", "examples/town", "-o", project).code, 0);
        run_result result = RUN("convert", sources[i], "-o", project);
        assert_int_equal(result.code, 0);
        assert_lacks(result.err, "left as it is");
        assert_contains(read_file(project).data, "map-art.png");
    }
}

static void a_later_output_spares_the_image_of_an_export(void **state) {
    (void)state;
    const char *art = scratch_path("both/map-art.png");
    assert_refused(
        RUN("generate", "examples/island", "-o", scratch_path("both/map.tmx"), "-o", art),
        "is an image of the exported map");
    assert_int_equal(RUN("generate", "examples/island", "-o", scratch_path("one/map.tmx")).code, 0);
    assert_same_bytes(art, scratch_path("one/map-art.png"));
}

static void a_picture_without_a_search_says_that_its_limits_are_idle(void **state) {
    (void)state;
    const char *const inputs[] = {PUZZLE, "examples/supertux/ruins.stl",
                                  "examples/supertux/ruins.strf", "examples/celeste/1-Caves.bin",
                                  "tests/promises/files/0.1/stitched.json"};
    const char *picture = scratch_path("idle.png");
    for (size_t i = 0; i < sizeof inputs / sizeof inputs[0]; i++) {
        assert_contains(RUN("render", inputs[i], "--seconds", "5", "-o", picture).err,
                        "--seconds has no effect");
    }
    assert_lacks(RUN("render", PUZZLE, "--route", "--seconds", "5", "-o", picture).err, "effect");
    assert_contains(RUN("render", inputs[1], "--terrain", "wall=stone", "-o", picture).err,
                    "--terrain has no effect");
}

static void no_output_holds_another_format_than_its_name_says(void **state) {
    (void)state;
    static const char *const names[] = {"x.png", "x.JSON", "x.stl", "x.gif", "x.zip", "x.csv"};
    const char *ruins = "examples/supertux/ruins.stl";
    const char *reason = "names another format";
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        const char *path = scratch_path(names[i]);
        assert_refused(RUN("solve", PUZZLE, "-o", path), reason);
        assert_refused(RUN("play", PUZZLE, "-o", path), reason);
        assert_refused(RUN("solve", BOXES, "--gvgai-log", path), reason);
        assert_refused(RUN("solve", ruins, "--demo", path), reason);
        assert_refused(RUN("stitch", "examples/rooms", "--demo", path), reason);
        assert_refused(RUN("annotate", "examples/rooms/fork.stl", "-o", path), reason);
        assert_refused(RUN("tune", BOXES, "-o", path), reason);
        assert_refused(RUN("replay", BOXES, "-a", "/dev/null", "--save", path), "binary");
        assert_refused(RUN("generate", "examples/town", "--format", "tmx", "-o", path),
                       "contradicts --format tmx");
        assert_false(file_exists(path));
    }
    assert_int_equal(RUN("solve", PUZZLE, "-o", scratch_path("a.png.plan")).code, 0);
    assert_int_equal(RUN("convert", ruins, "--format", "tmj", "-o", scratch_path("a.json")).code,
                     0);
}

static void a_folder_is_told_by_what_it_holds(void **state) {
    (void)state;
    assert_contains(RUN("inspect", "examples/rooms", "--json").out, "\"kind\": \"rooms\"");
    assert_contains(RUN("check", "examples/rooms").out, "0 errors");
    assert_refused(RUN("solve", "examples/rooms"), "stitch them first");
    assert_refused(RUN("inspect", "examples/helltaker"), "name a file in it");
    assert_refused(RUN("inspect", "examples/vgdl/boxes"), "name a file in it");

    const char *folder = scratch_path("mixed");
    copy_of("examples/rooms/fork.stl", "mixed/fork.stl");
    scratch_file("mixed/README.txt", "My rooms.\n");
    assert_int_equal(tp_input_kind_of(&(tp_source){folder}, NULL), TP_INPUT_ROOMS);
    copy_of("examples/town/town.txt", "mixed/town.txt");
    assert_int_equal(tp_input_kind_of(&(tp_source){folder}, NULL), TP_INPUT_TEMPLATES);
}

static void a_command_may_rewrite_what_it_is_about(void **state) {
    (void)state;
    const char *level = copy_of(PUZZLE, "puzzle.txt");
    const char *game = copy_of("examples/tuning/game.txt", "tuned.txt");
    const char *moves = scratch_file("none.txt", "");
    assert_int_equal(RUN("convert", level, "-o", level).code, 0);
    assert_int_equal(RUN("replay", level, "-a", moves, "--save", level).code, 0);
    RUN("tune", "examples/tuning/level0.txt", "-g", game, "--agent", "random", "--trials", "1",
        "-o", game);
    assert_contains(read_file(game).data, "value=");
}

static void a_saved_game_has_the_format_that_its_name_promises(void **state) {
    (void)state;
    const char *moves = scratch_file("up.txt", "up\n");
    assert_refused(RUN("replay", PUZZLE, "-a", moves, "--save", scratch_path("a.png")),
                   ".json or .txt");
    assert_refused(RUN("replay", BOXES, "-a", moves, "--save", scratch_path("b.txt")), "binary");
    assert_false(file_exists(scratch_path("a.png")) || file_exists(scratch_path("b.txt")));
    assert_int_equal(RUN("replay", PUZZLE, "-a", moves, "--save", scratch_path("c.txt")).code, 0);
    assert_lacks(read_file(scratch_path("c.txt")).data, "{");
    run_result piped = RUN("replay", PUZZLE, "-a", moves, "--save", "-");
    assert_int_equal(piped.out[0], '{');
    assert_lacks(piped.out, "after 1 step");
}

static void no_flag_or_operand_is_silently_passed_over(void **state) {
    (void)state;
    assert_contains(RUN("generate", "examples/town", "--json").err, "'-o - --format json'");
    const char *picture = scratch_path("picture.png");
    assert_contains(RUN("render", PUZZLE, "--sector", "main", "-o", picture).err,
                    "--sector has no effect on a Helltaker level");
    assert_contains(RUN("inspect", PUZZLE, "--dot").err, "--dot has no effect");
    assert_string_equal(RUN("inspect", "examples/town", "--dot").err, "");
    assert_contains(RUN("solve", "tests/promises/files/0.1/map.tmx", "--profile",
                        "examples/platform/knight.json")
                        .err,
                    "--profile has no effect");
    assert_contains(RUN("generate", "examples/town", "--terrain", "rock=snow", "-o", picture).err,
                    "--terrain has no effect");
    assert_refused(RUN("puzzle", "--max-ticks", "5"), "--max-ticks needs --game");
    assert_refused(RUN("tileset", "sheet", "examples/supertux/ruins.strf", "1..4", "--group",
                       "Ruins", "-o", picture),
                   "ids or --group, not both");
}

static void a_picture_that_ignores_a_flag_says_so(void **state) {
    (void)state;
    const char *picture = scratch_path("picture.png");
    const char *stitched = "tests/promises/files/0.1/stitched.json";
    const char *const inputs[] = {stitched, "examples/celeste/1-Caves.bin",
                                  "examples/supertux/ruins.strf"};
    for (size_t i = 0; i < sizeof inputs / sizeof inputs[0]; i++) {
        const char *err = RUN("render", inputs[i], "--cell-size", "2", "--crop", "0,0,2,2",
                              "--tick", "1", "-o", picture)
                              .err;
        assert_contains(err, "--cell-size has no effect");
        assert_contains(err, "--crop has no effect");
        assert_contains(err, "--tick has no effect");
        assert_contains(RUN("convert", inputs[i], "--cell-size", "2", "-o", picture).err,
                        "--cell-size has no effect");
    }
    assert_contains(
        RUN("render", "tests/promises/files/0.1/map.json", "--overlay", "-o", picture).err,
        "without --tileset");
    assert_contains(RUN("render", PUZZLE, "--speed", "2", "-o", picture).err, "a still picture");
    assert_refused(RUN("render", "examples/supertux/ruins.stl", "--overlay"), "needs --output");
}

static void common_slips_are_named(void **state) {
    (void)state;
    assert_refused(RUN("solve", "examples/supertux/ruins.png"), "this is a picture");
    assert_refused(RUN("replay", PUZZLE, "plan.txt"), "goes after --game or --actions");
    assert_refused(RUN("generate", "examples/rooms"), "'stitch' makes maps of rooms");
    assert_refused(RUN("generate", "examples/vgdl/boxes/game.txt"), "'puzzle --game'");
    assert_refused(RUN("generate", "examples/town", "--seeds", "1-3"), "such as 1..10");
    assert_refused(RUN("puzzle", "--seeds", "1..2", "-o", "-"), "standard output takes one level");
    assert_refused(RUN("inspect", scratch_file("a.rando.yaml", "```yaml\nASide: []\n```\n")),
                   "Markdown fences");
    assert_refused(RUN("tune", BOXES), "needs an agent");
    assert_refused(RUN("stitch", "examples/celeste", "--format", "png"), "needs --output");
    assert_refused(RUN("stitch", "examples/celeste", "--repeat-rooms", "--no-repeat-rooms"),
                   "not both");
    assert_refused(RUN("stitch", "examples/celeste", "-o", scratch_path("a.stl")),
                   "only rooms from SuperTux or Tiled");
    assert_refused(RUN("stitch", "examples/rooms", "-o", scratch_path("a.bin")), "another game");
}

static void zero_jobs_mean_all_cores_everywhere(void **state) {
    (void)state;
    assert_int_equal(RUN("generate", "examples/town", "--seeds", "1..2", "-j", "0").code, 0);
    assert_int_equal(RUN("solve", BOXES, "-j", "0").code, 0);
    assert_int_equal(RUN("play", BOXES, "--agent", "random", "--episodes", "2", "-j", "0").code, 0);
    assert_int_equal(RUN("bench", BOXES, "--seconds", "0.01", "-j", "0").code, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_output_never_replaces_an_input),
        cmocka_unit_test(every_flag_that_writes_spares_every_flag_that_reads),
        cmocka_unit_test(the_files_of_an_input_folder_are_spared),
        cmocka_unit_test(the_maps_of_a_mod_are_spared),
        cmocka_unit_test(what_an_input_names_is_spared),
        cmocka_unit_test(a_sprite_is_spared),
        cmocka_unit_test(the_image_of_an_export_replaces_no_file_of_the_user),
        cmocka_unit_test(an_export_replaces_the_images_of_an_earlier_one),
        cmocka_unit_test(an_export_keeps_an_image_of_ours_that_its_source_needs),
        cmocka_unit_test(an_export_with_a_new_tileset_keeps_the_images_of_its_source),
        cmocka_unit_test(an_image_of_the_same_name_elsewhere_is_not_in_the_way),
        cmocka_unit_test(a_later_output_spares_the_image_of_an_export),
        cmocka_unit_test(a_picture_without_a_search_says_that_its_limits_are_idle),
        cmocka_unit_test(no_output_holds_another_format_than_its_name_says),
        cmocka_unit_test(a_folder_is_told_by_what_it_holds),
        cmocka_unit_test(a_command_may_rewrite_what_it_is_about),
        cmocka_unit_test(a_saved_game_has_the_format_that_its_name_promises),
        cmocka_unit_test(no_flag_or_operand_is_silently_passed_over),
        cmocka_unit_test(a_picture_that_ignores_a_flag_says_so),
        cmocka_unit_test(common_slips_are_named),
        cmocka_unit_test(zero_jobs_mean_all_cores_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
