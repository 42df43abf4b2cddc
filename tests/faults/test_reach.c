/* Names within files stay inside what the user named. Every file lies in the scratch folder. */
#include "support/support.h"

#include "level/tileset.h"
#include "tileproof/tileproof.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *copy_file(const char *from, const char *name) {
    tp_source file = read_file(from);
    return scratch_bytes(name, file.data, file.size);
}

static const char *picture(const char *name) {
    return copy_file("docs/images/tutorial-1.png", name);
}

/* These two make the folders on the way. */
static const char *link_to(const char *target, const char *name) {
    const char *path = scratch_file(name, "");
    assert_int_equal(unlink(path) || symlink(target, path), 0);
    return path;
}

static const char *pipe_at(const char *name) {
    const char *path = scratch_file(name, "");
    assert_int_equal(unlink(path) || mkfifo(path, 0600), 0);
    return path;
}

static const char *tiled_tileset(const char *name, const char *image) {
    return scratch_file(name, text_of("<tileset name='t' tilewidth='8' tileheight='8'>"
                                      "<image source='%s' width='8' height='8'/></tileset>",
                                      image));
}

static const char *tiled_map(const char *name, const char *tileset, const char *objects) {
    return scratch_file(
        name, text_of("<map orientation='orthogonal' width='1' height='1' tilewidth='8' "
                      "tileheight='8'><tileset firstgid='1' source='%s'/>"
                      "<layer name='a' width='1' height='1'><data encoding='csv'>1</data></layer>"
                      "<objectgroup name='o'>%s</objectgroup></map>",
                      tileset, objects));
}

static void assert_clean(run_result run) {
    assert_string_equal(run.err, "");
    assert_int_equal(run.code, 0);
}

static void assert_refused(run_result run) {
    assert_contains(run.err, "leads outside");
    assert_contains(run.err, "--data");
    assert_in_range(run.code, 1, 2); /* To `check`, a mistake is a "no". */
}

static const char *output(void) {
    return scratch_path("out.png");
}

static int make_private_files(void **state) {
    (void)state;
    picture("private/p.png");
    tiled_tileset("private/t.tsx", "p.png");
    scratch_file("private/o.tx", "<template><object name='o'/></template>");
    scratch_file("private/t.strf", "(supertux-tiles (tile (id 1)))\n");
    picture("game/tilesets/p.png");
    tiled_tileset("game/tilesets/t.tsx", "p.png");
    return 0;
}

static void a_tiled_map_reaches_the_folder_above_or_its_project(void **state) {
    (void)state;
    assert_clean(
        RUN("render", tiled_map("game/maps/a.tmx", "../tilesets/t.tsx", ""), "-o", output()));
    const char *deep = tiled_map("game/maps/one/a.tmx", "../../tilesets/t.tsx", "");
    assert_refused(RUN("render", deep, "-o", output()));
    assert_clean(RUN("render", deep, "--data", scratch_path("game/tilesets"), "-o", output()));
    const char *project = scratch_file("game/game.tiled-project", "{}");
    assert_clean(RUN("render", deep, "-o", output()));
    unlink(project);
}

static void a_tiled_map_does_not_reach_into_the_home_folder(void **state) {
    (void)state;
    const char *map = tiled_map("game/maps/a.tmx", "../tilesets/t.tsx", "");
    const char *home = text_of("%s", getenv("HOME") ? getenv("HOME") : "");
    setenv("HOME", scratch_path("game"), 1);
    run_result run = RUN("check", map);
    setenv("HOME", home, 1);
    assert_refused(run);
}

static void tiled_names_do_not_lead_outside(void **state) {
    (void)state;
    link_to("../../private/t.tsx", "game/maps/link.tsx");
    link_to("../../private", "game/maps/door");
    const char *const names[] = {
        "../../private/t.tsx", "..\\..\\private\\t.tsx", scratch_path("private/t.tsx"), "link.tsx",
        "door/t.tsx",          "../../private/none.tsx", "../../game-too/t.tsx"};
    tiled_tileset("game-too/t.tsx", "p.png");
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        assert_refused(RUN("check", tiled_map("game/maps/a.tmx", names[i], "")));
    }
    assert_refused(RUN("check", tiled_map("game/maps/a.tmx", "../tilesets/t.tsx",
                                          "<object id='1' template='door/o.tx'/>")));
    pipe_at("game/maps/pipe.tsx");
    assert_contains(RUN("check", tiled_map("game/maps/a.tmx", "pipe.tsx", "")).err, "is a pipe");
}

static bool has_first_image(const char *path, const char *data_folder) {
    tp_read_options options = {0};
    assert_int_equal(tp_data_new(&data_folder, data_folder != NULL, NULL, &options.data), TP_OK);
    tp_source source = read_file(path);
    tp_level *level = NULL;
    assert_int_equal(tp_level_read(&source, &options, NULL, &level), TP_OK);
    const tp_tileset *tileset = tp_level_tileset(level);
    tp_image_source images = tileset->images;
    bool has = images.find(images.user, tp_tileset_at(tileset, 0)->frames.items[0].file) != NULL;
    tp_level_free(level);
    tp_data_free(options.data);
    return has;
}

static void images_outside_are_not_read(void **state) {
    (void)state;
    tiled_tileset("game/far.tsx", "../private/p.png");
    const char *tiled = tiled_map("game/maps/a.tmx", "../far.tsx", "");
    const char *json = scratch_path("game/maps/a.json");
    assert_contains(RUN("convert", tiled, "-o", json).err, "--data");
    assert_contains(RUN("check", json).err, "--data");

    link_to("../../private/p.png", "mod/images/p.png");
    const char *strf =
        scratch_file("mod/images/t.strf", "(supertux-tiles (tile (id 1) (images \"p.png\")))\n");
    assert_contains(RUN("check", strf).err, "leads outside");
    const char *supertux = scratch_file(
        "mod/levels/a.stl", "(supertux-level (version 3) (tileset \"images/t.strf\") (sector (name "
                            "\"main\") (tilemap (solid #t) (width 1) (height 1) (tiles 1))))\n");
    const char *const levels[] = {tiled, json, supertux};
    for (size_t i = 0; i < 3; i++) {
        assert_false(has_first_image(levels[i], NULL));
        assert_true(has_first_image(levels[i], scratch_path("private")));
    }
}

static void supertux_imports_do_not_lead_outside(void **state) {
    (void)state;
    link_to("../../private/t.strf", "mod/images/link.strf");
    const char *const names[] = {"images/link.strf", "../private/t.strf"};
    for (size_t i = 0; i < 2; i++) {
        const char *text = text_of("(supertux-tiles (import-tileset (file \"%s\")))\n", names[i]);
        assert_refused(RUN("check", scratch_file("mod/images/a.strf", text)));
    }
}

static void a_folder_of_templates_keeps_to_itself(void **state) {
    (void)state;
    const char *map = copy_file("bench/templates/ten-gates.txt", "templates/main.txt");
    link_to(scratch_file("private/notes.txt", "a secret\n"), "templates/link.txt");
    pipe_at("templates/pipe.txt");
    tp_diags *diags = tp_diags_new();
    tp_templates *templates = NULL;
    assert_int_equal(tp_templates_load(scratch_path("templates"), diags, &templates), TP_OK);
    assert_contains(diags_text(diags), "link to outside");
    assert_contains(diags_text(diags), "is a pipe");
    tp_templates_free(templates);
    /* A link that the user names is followed. */
    assert_int_equal(tp_templates_load(link_to(map, "named.txt"), NULL, &templates), TP_OK);
    tp_templates_free(templates);
    tp_diags_free(diags);
}

static void room_metadata_keeps_to_the_mod(void **state) {
    (void)state;
    scratch_file("private/rando.yaml", "a: [secret\n");
    scratch_file("one/Maps/a.bin", "");
    link_to("../private", "one/Config");
    link_to("../one/Maps", "two/Maps");
    scratch_file("three/a.bin", "");
    pipe_at("three/a.rando.yaml");
    const char *const cases[][2] = {
        {"one", "leads outside"}, {"two", "leads outside"}, {"three", "is a pipe"}};
    for (size_t i = 0; i < 3; i++) {
        const char *path = scratch_path(cases[i][0]);
        tp_diags *diags = tp_diags_new();
        assert_int_equal(tp_rooms_check(&path, 1, NULL, diags), TP_BAD_INPUT);
        assert_contains(diags_text(diags), cases[i][1]);
        assert_lacks(diags_text(diags), "rando.yaml:1");
        tp_diags_free(diags);
    }
}

static void sprites_keep_to_their_folders(void **state) {
    (void)state;
    picture("sprites/own.png");
    link_to("../private/p.png", "sprites/link.png");
    pipe_at("sprites/pipe.png");
    const char *folder = scratch_path("sprites");
    tp_image_folders *folders = NULL;
    assert_int_equal(tp_image_folders_new(&folder, 1, NULL, &folders), TP_OK);
    tp_image_source images = tp_image_folders_source(folders);
    assert_non_null(images.find(images.user, "OWN"));
    const char *const names[] = {"link", "LINK", "pipe", "../private/p", scratch_path("private/p")};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        assert_null(images.find(images.user, names[i]));
    }
    tp_image_folders_free(folders);
}

static void an_image_beside_the_output_is_not_written_through_a_link(void **state) {
    (void)state;
    const char *victim = scratch_file("private/diary", "mine");
    link_to(victim, "export/map-art.png");
    run_result run = RUN("generate", "examples/island", "-o", scratch_path("export/map.tmx"));
    assert_int_equal(run.code, 0);
    assert_contains(read_file(scratch_path("export/map.tmx")).data, "map-art-2.png");
    assert_string_equal(read_file(victim).data, "mine");
}

static void confined_data_reads_its_folders_alone(void **state) {
    (void)state;
    const char *folder = scratch_path("game/maps");
    tp_source map = read_file(tiled_map("game/maps/a.tmx", "../tilesets/t.tsx", ""));
    tp_read_options options = {0};
    assert_int_equal(tp_data_new(NULL, 0, NULL, &options.data), TP_OK);
    assert_int_equal(tp_data_allows(options.data, scratch_path("private"), NULL), TP_OK);
    assert_int_equal(tp_data_confine(options.data, &folder, 1, NULL), TP_OK);
    assert_int_equal(tp_data_allows(options.data, map.name, NULL), TP_OK);
    assert_int_equal(tp_data_allows(options.data, folder, NULL), TP_OK);

    tp_level *level = NULL;
    assert_int_equal(tp_level_read(&map, &options, NULL, &level), TP_BAD_INPUT);
    const char *const barred[] = {scratch_path("game/tilesets/t.tsx"),
                                  link_to("../tilesets/t.tsx", "game/maps/out.tsx"),
                                  pipe_at("game/maps/named.tsx"), scratch_path("private/t.strf"),
                                  scratch_path("private/none")};
    for (size_t i = 0; i < sizeof barred / sizeof barred[0]; i++) {
        tp_bytes bytes;
        tp_tileset *tileset = NULL;
        tp_rooms_options rooms = {.data = options.data};
        assert_int_equal(tp_data_allows(options.data, barred[i], NULL), TP_BAD_INPUT);
        assert_int_equal(tp_data_read(options.data, barred[i], NULL, &bytes), TP_BAD_INPUT);
        assert_int_equal(tp_tileset_load(barred[i], options.data, NULL, &tileset), TP_BAD_INPUT);
        assert_int_equal(tp_rooms_check(&barred[i], 1, &rooms, NULL), TP_BAD_INPUT);
    }
    /* A text in memory can be given any name, which opens no folder. */
    tp_source text = source_of(scratch_path("private/a.strf"),
                               "(supertux-tiles (import-tileset (file \"t.strf\")))\n");
    tp_tileset *tileset = NULL;
    assert_int_equal(tp_tileset_read(&text, options.data, NULL, &tileset), TP_BAD_INPUT);
    assert_int_equal(tp_tileset_read(&text, NULL, NULL, &tileset), TP_OK);
    tp_tileset_free(tileset);
    tp_data_free(options.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tiled_map_reaches_the_folder_above_or_its_project),
        cmocka_unit_test(a_tiled_map_does_not_reach_into_the_home_folder),
        cmocka_unit_test(tiled_names_do_not_lead_outside),
        cmocka_unit_test(images_outside_are_not_read),
        cmocka_unit_test(supertux_imports_do_not_lead_outside),
        cmocka_unit_test(a_folder_of_templates_keeps_to_itself),
        cmocka_unit_test(room_metadata_keeps_to_the_mod),
        cmocka_unit_test(sprites_keep_to_their_folders),
        cmocka_unit_test(an_image_beside_the_output_is_not_written_through_a_link),
        cmocka_unit_test(confined_data_reads_its_folders_alone),
    };
    return cmocka_run_group_tests(tests, make_private_files, NULL);
}
