/* Pictures and text of views that are built by hand. */
#include "render/games/reel.h"

#include "level/level.h"
#include "render/games/icons.h"
#include "render/picture.h"
#include "tileproof/glyphs.h"

#define PROPERTIES(...)                                                                            \
    ((tp_properties){(tp_property[]){__VA_ARGS__}, TP_COUNT_OF(((tp_property[]){__VA_ARGS__}))})

static const tp_properties none;

static tp_level *view_of(int32_t width, int32_t height, tp_properties properties) {
    tp_level *level = NULL;
    assert_int_equal(tp_level_new(width, height, &(tp_tile){"floor", .walkable = true}, &level),
                     TP_OK);
    assert_int_equal(tp_level_set_properties(level, properties), TP_OK);
    return level;
}

static void add_type(tp_level *level, const char *name, uint32_t color, tp_properties properties) {
    uint32_t id = 0;
    tp_tile type = {name, .color = color, .properties = properties};
    assert_int_equal(tp_level_add_tile(level, &type, &id), TP_OK);
}

static void put(tp_level *level, const char *kind, double x, double y, tp_properties properties) {
    tp_object object = {kind, x, y, 1, 1, .properties = properties};
    assert_int_equal(tp_level_add_object(level, &object), TP_OK);
}

static tp_image drawn(const tp_level *level, tp_render_options options) {
    tp_image image;
    assert_int_equal(tp_render(level, &options, NULL, &image), TP_OK);
    return image;
}

/* No two cells of the first row look alike, as pixels or as text without its colours. */
static void assert_cells_differ(const tp_level *level) {
    tp_image row = drawn(level, (tp_render_options){0});
    for (int32_t a = 0; a < level->width; a++) {
        tp_image cell = drawn(level, (tp_render_options){.crop = {a, 0, 1, 1}});
        for (int32_t b = 0; b < level->width; b++) {
            assert_int_equal(same_part(&cell, &row, 16 * b, 0), a == b);
        }
        tp_image_free(&cell);
    }
    tp_image_free(&row);
    for (int32_t zoom = 1; zoom <= 2; zoom++) {
        const char *seen = "\n";
        for (int32_t x = 0; x < level->width; x++) {
            tp_glyph glyphs[8];
            char text[9] = "";
            assert_int_equal(tp_render_glyphs(level, (tp_rect){x, 0, 1, 1},
                                              &(tp_glyph_options){zoom, true}, glyphs),
                             TP_OK);
            for (int32_t i = 0; i < 2 * zoom * zoom; i++) {
                text[i] = glyphs[i].text[0];
            }
            assert_lacks(seen, text_of("\n%s\n", text));
            seen = text_of("%s%s\n", seen, text);
        }
    }
}

static void every_icon_fits_its_cell(void **state) {
    (void)state;
    for (int32_t i = 0; i < TP_ICON_COUNT; i++) {
        const tp_icon *icon = &tp_icons[i];
        assert_int_equal(strlen(icon->small), 2);
        assert_int_equal(strlen(icon->large), 8);
        assert_true(icon->sprite.height <= TP_CELL);
        for (int32_t row = 0; row < icon->sprite.height; row++) {
            assert_int_equal(strlen(icon->sprite.rows[row]), tp_sprite_width(icon->sprite));
            assert_true(tp_sprite_width(icon->sprite) <= TP_CELL);
        }
    }
}

static void types_of_one_color_still_differ(void **state) {
    (void)state;
    enum { COUNT = 33 };
    const char *families[] = {"thing", "wall", "floor", "slime", "door"};
    for (size_t family = 0; family < TP_COUNT_OF(families); family++) {
        tp_level *level = view_of(COUNT, 1, PROPERTIES({"style", "vgdl"}));
        for (int32_t i = 0; i < COUNT; i++) {
            const char *name = text_of("%s%d", families[family], i);
            add_type(level, name, family % 2 ? 0xff808080 : 0, none);
            put(level, name, i, 0, none);
        }
        assert_cells_differ(level);
        tp_level_free(level);
    }
}

static void a_type_keeps_its_look_when_others_go(void **state) {
    (void)state;
    tp_image images[2];
    for (int32_t gone = 0; gone < 2; gone++) {
        tp_level *level = view_of(2, 1, PROPERTIES({"style", "vgdl"}));
        add_type(level, "slimeA", 0, none);
        add_type(level, "slimeB", 0, none);
        put(level, gone ? "slimeB" : "slimeA", 0, 0, none);
        put(level, "slimeB", 1, 0, none);
        images[gone] = drawn(level, (tp_render_options){.crop = {1, 0, 1, 1}});
        tp_level_free(level);
    }
    assert_true(same_image(&images[0], &images[1]));
    tp_image_free(&images[0]);
    tp_image_free(&images[1]);
}

static void all_that_helltaker_has_can_be_told_apart(void **state) {
    (void)state;
    const char *kinds[] = {"hero", "block",  "skeleton", "key",
                           "gate", "target", "demon",    "terminal"};
    const char *states[] = {"raised", "lowered", "fixed"};
    const char *sides[] = {"n", "e", "s", "w"};
    tp_level *level = view_of(22, 1, PROPERTIES({"style", "helltaker"}));
    int32_t x = 0;
    for (size_t i = 0; i < TP_COUNT_OF(kinds); i++) {
        put(level, kinds[i], x++, 0, none);
    }
    for (size_t i = 0; i < TP_COUNT_OF(states); i++) {
        put(level, "spikes", x++, 0, PROPERTIES({"state", states[i]}));
    }
    for (size_t i = 0; i < TP_COUNT_OF(sides); i++) {
        put(level, "laser", x++, 0, PROPERTIES({"facing", sides[i]}));
    }
    put(level, "terminal", x++, 0, PROPERTIES({"broken", "true"}));
    put(level, "beam", x++, 0, PROPERTIES({"facing", "n"}));
    put(level, "beam", x++, 0, PROPERTIES({"facing", "e"}));
    const char *covered[] = {"key", "target", "spikes"};
    for (size_t i = 0; i < TP_COUNT_OF(covered); i++) {
        put(level, covered[i], x, 0, none);
        put(level, "block", x++, 0, none);
    }
    assert_cells_differ(level);
    tp_level_free(level);
}

static void willpower_is_shown_below_the_board(void **state) {
    (void)state;
    tp_level *three = view_of(4, 2, PROPERTIES({"style", "helltaker"}, {"willpower", "3"}));
    tp_level *four = view_of(4, 2, PROPERTIES({"style", "helltaker"}, {"willpower", "4"}));
    tp_image board = drawn(three, (tp_render_options){.crop = {0, 0, 99, 99}});
    tp_image images[] = {drawn(three, (tp_render_options){0}), drawn(four, (tp_render_options){0})};
    assert_int_equal(board.height, 32);
    assert_int_equal(images[1].height, 48);
    assert_true(same_part(&board, &images[1], 0, 0));
    assert_false(same_image(&images[0], &images[1]));
    tp_image_free(&board);
    tp_image_free(&images[0]);
    tp_image_free(&images[1]);
    tp_level_free(three);
    tp_level_free(four);
}

static bool willpowers_look_alike(int32_t width, const char *one, const char *other) {
    tp_image images[2];
    for (size_t i = 0; i < 2; i++) {
        tp_level *view =
            view_of(width, 1, PROPERTIES({"style", "helltaker"}, {"willpower", i ? other : one}));
        images[i] = drawn(view, (tp_render_options){0});
        tp_level_free(view);
    }
    bool is_same = same_image(&images[0], &images[1]);
    tp_image_free(&images[0]);
    tp_image_free(&images[1]);
    return is_same;
}

static void willpower_that_does_not_fit_is_not_shown_as_less(void **state) {
    (void)state;
    assert_false(willpowers_look_alike(1, "12", "13"));
    assert_true(willpowers_look_alike(1, "120", "9+"));
    assert_false(willpowers_look_alike(3, "1234567", "1234568"));
    assert_true(willpowers_look_alike(3, "123456789012345", "999999+"));
}

/* Every name but "missing" is an image of one white pixel. The last to be found is noted. */
static const tp_image *find_white(void *user, const char *name) {
    static uint8_t pixel[] = {255, 255, 255, 255};
    static const tp_image white = {1, 1, pixel};
    const char **last = user;
    if (strstr(name, "missing") || strstr(name, "bird_3")) {
        return NULL;
    }
    *last = text_of("%s", name);
    return &white;
}

static const char *image_for(tp_properties type, tp_properties sprite, const char *tick) {
    const char *last = "";
    tp_level *level = view_of(3, 3, PROPERTIES({"style", "vgdl"}, {"tick", tick}));
    add_type(level, "it", 0, type);
    add_type(level, "other", 0, PROPERTIES({"autotiling", "true"}));
    put(level, "other", 2, 1, none);
    put(level, "it", 0, 1, sprite);
    put(level, "it", 1, 2, sprite);
    put(level, "it", 1, 1, sprite);
    tp_image image = drawn(level, (tp_render_options){.images = {find_white, &last}});
    tp_image_free(&image);
    tp_level_free(level);
    return last;
}

static void images_are_named_as_in_gvgai(void **state) {
    (void)state;
    assert_string_equal(image_for(PROPERTIES({"img", "set/a.png"}), none, "0"), "set/a");
    assert_string_equal(image_for(PROPERTIES({"img", "wall"}, {"autotiling", "true"}), none, "0"),
                        "wall_9");
    assert_string_equal(image_for(PROPERTIES({"img", "floor"}, {"randomtiling", "0.9"}), none, "0"),
                        "floor_0");
    assert_string_equal(
        image_for(PROPERTIES({"orientedImg", "car"}), PROPERTIES({"facing", "w"}), "0"),
        "car_LEFT");
    assert_string_equal(image_for(PROPERTIES({"img", "bird"}, {"frameRate", "8"}), none, "7"),
                        "bird_0");
    assert_string_equal(image_for(PROPERTIES({"img", "bird"}, {"frameRate", "8"}), none, "33"),
                        "bird_1");
}

static void an_image_shrinks_and_a_missing_one_is_an_icon(void **state) {
    (void)state;
    const char *last = "";
    tp_level *level = view_of(2, 1, PROPERTIES({"style", "vgdl"}));
    put(level, "small", 0, 0, PROPERTIES({"img", "a"}, {"shrinkfactor", "0.5"}));
    put(level, "lost", 1, 0, PROPERTIES({"img", "missing"}));
    tp_image image = drawn(level, (tp_render_options){.images = {find_white, &last}});
    tp_image icon = drawn(level, (tp_render_options){.crop = {1, 0, 1, 1}});
    assert_int_equal(tp_image_mean(&image, (tp_rect){4, 4, 8, 8}), 0xffffff);
    assert_int_not_equal(tp_image_mean(&image, (tp_rect){3, 4, 1, 1}), 0xffffff);
    assert_int_not_equal(tp_image_mean(&image, (tp_rect){11, 12, 1, 1}), 0xffffff);
    assert_true(same_part(&icon, &image, 16, 0));
    tp_image_free(&image);
    tp_image_free(&icon);
    tp_level_free(level);
}

/* A view can come from a file. The sanitizers judge this as much as the assertions do. */
static void absurd_views_are_drawn_all_the_same(void **state) {
    (void)state;
    const char *styles[] = {"vgdl", "helltaker", "other"};
    const double places[] = {-1e300, -0.5, 0, 1.75, 1e300};
    const tp_point route[] = {{0, 0}, {INT32_MAX, INT32_MIN}, {1, 1}, {1, 1}};
    for (size_t style = 0; style < TP_COUNT_OF(styles); style++) {
        tp_level *level = view_of(3, 3, PROPERTIES({"style", styles[style]}, {"tick", "1e300"}));
        tp_properties odd = PROPERTIES({"player", "x"}, {"rotation", "1e30"}, {"health", "1e9"},
                                       {"shrinkfactor", "1e9"}, {"facing", "up"});
        for (size_t i = 0; i < 25; i++) {
            tp_object object = {i % 2 ? "" : "\033[2J",
                                places[i % 5],
                                places[i / 5],
                                places[i / 5],
                                places[(i + 1) % 5],
                                "\a",
                                .properties = i % 3 ? odd : none};
            assert_int_equal(tp_level_add_object(level, &object), TP_OK);
        }
        for (int32_t size = 1; size <= 64; size *= 4) {
            tp_image image =
                drawn(level, (tp_render_options){size, .route = {route, 4, .aims = route}});
            assert_int_equal(image.width, 3 * size);
            tp_image_free(&image);
        }
        tp_glyph glyphs[18];
        assert_int_equal(tp_render_glyphs(level, (tp_rect){0, 0, 3, 3}, NULL, glyphs), TP_OK);
        for (size_t i = 0; i < TP_COUNT_OF(glyphs); i++) {
            assert_in_range(glyphs[i].text[0], ' ', '~');
        }
        assert_int_equal(tp_render_glyphs(level, (tp_rect){1, 0, 3, 3}, NULL, glyphs),
                         TP_BAD_INPUT);
        assert_int_equal(
            tp_render_glyphs(level, (tp_rect){0, 0, 1, 1}, &(tp_glyph_options){3}, glyphs),
            TP_BAD_INPUT);
        tp_level_free(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_icon_fits_its_cell),
        cmocka_unit_test(types_of_one_color_still_differ),
        cmocka_unit_test(a_type_keeps_its_look_when_others_go),
        cmocka_unit_test(all_that_helltaker_has_can_be_told_apart),
        cmocka_unit_test(willpower_is_shown_below_the_board),
        cmocka_unit_test(willpower_that_does_not_fit_is_not_shown_as_less),
        cmocka_unit_test(images_are_named_as_in_gvgai),
        cmocka_unit_test(an_image_shrinks_and_a_missing_one_is_an_icon),
        cmocka_unit_test(absurd_views_are_drawn_all_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
