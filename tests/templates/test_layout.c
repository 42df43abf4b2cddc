/* The geometry of maps: margins, paths, crossings and bounds. */
#include "templates/maps.h"

#include "base/buffer.h"
#include "base/random.h"
#include "generate/templates/export.h"
#include "generate/templates/layout/layout.h"
#include "generate/templates/verify.h"

static const tp_region *node_at(const tp_level *level, int32_t index) {
    return tp_level_region(level, (size_t)index);
}

static void check_nodes(const tp_level *level) {
    for (int32_t i = 1; i < (int32_t)tp_level_region_count(level); i++) {
        const tp_region *node = node_at(level, i);
        tp_rect parent = node_at(level, node->parent)->rect;
        tp_rect joined = tp_rect_union(parent, tp_rect_grown(node->rect, node->margin));
        assert_memory_equal(&joined, &parent, sizeof parent);
        bool is_first_central = node->central;
        for (int32_t j = node->parent + 1; j < i; j++) {
            const tp_region *other = node_at(level, j);
            if (other->parent == node->parent) {
                assert_true(tp_rect_gap(node->rect, other->rect) >=
                            tp_max(node->margin, other->margin));
                is_first_central &= !other->central;
            }
        }
        int32_t off_x = abs(2 * node->rect.x + node->rect.w - 2 * parent.x - parent.w);
        int32_t off_y = abs(2 * node->rect.y + node->rect.h - 2 * parent.y - parent.h);
        assert_true(!is_first_central ||
                    (3 * off_x <= tp_max(parent.w, 6) && 3 * off_y <= tp_max(parent.h, 6)));
    }
}

static void check_path(const tp_level *level, const tp_path *path) {
    tp_rect container = node_at(level, path->container)->rect;
    for (size_t c = 0; c < path->cell_count; c++) {
        tp_point cell = path->cells[c];
        assert_true(tp_rect_holds(container, cell));
        assert_true(c == 0 ||
                    abs(cell.x - path->cells[c - 1].x) + abs(cell.y - path->cells[c - 1].y) == 1);
        for (int32_t i = 0; i < (int32_t)tp_level_region_count(level); i++) {
            assert_false(node_at(level, i)->parent == path->container &&
                         tp_rect_holds(node_at(level, i)->rect, cell));
        }
    }
    tp_point last = path->cells[path->cell_count - 1];
    assert_true(tp_rect_holds(node_at(level, path->from.region)->rect,
                              tp_moved(path->cells[0], path->from.side, -1)));
    if (path->to.region == path->container) {
        assert_false(tp_rect_holds(container, tp_moved(last, path->to.side, 1)));
    } else {
        assert_true(tp_rect_holds(node_at(level, path->to.region)->rect,
                                  tp_moved(last, path->to.side, -1)));
    }
}

static void check_geometry(const tp_level *level) {
    check_nodes(level);
    for (size_t i = 0; i < tp_level_path_count(level); i++) {
        check_path(level, tp_level_path(level, i));
    }
}

static const char *any_of(tp_random *random, const char *const *words, int32_t count) {
    return words[tp_random_below(random, count)];
}

static void put_random_container(tp_buffer *text, tp_random *random, int32_t number,
                                 int32_t depth) {
    static const char *const grounds[] = {"cave", "field", "sea", "walls"};
    static const char *const leaves[] = {"(room)", "(room), !", "(hut)", "(coffer)", "(stone)"};
    static const char *const sides[] = {".n", ".e", ".s", ".w", ""};
    static const char *const tails[] = {"", "", "", " (road)", " (grass)", " (water)", ", width 2"};
    tp_put_format(text, "%.*sn%d (%s)\n", (int)depth, "\t\t\t", (int)number,
                  any_of(random, grounds, 4));
    int32_t children = tp_random_between(random, 1, 6);
    for (int32_t i = 0; i < children; i++) {
        if (depth < 2 && tp_random_below(random, 4) == 0) {
            put_random_container(text, random, i, depth + 1);
        } else {
            tp_put_format(text, "%.*sn%d %s\n", (int)depth + 1, "\t\t\t", (int)i,
                          any_of(random, leaves, 5));
        }
    }
    for (int32_t paths = tp_random_below(random, children + 3); paths > 0; paths--) {
        tp_put_format(text, "%.*s@n%d", (int)depth + 1, "\t\t\t",
                      (int)tp_random_below(random, children));
        tp_put_format(text, "%s -> ", any_of(random, sides, 5));
        if (tp_random_below(random, 4) == 0) {
            tp_put(text, any_of(random, sides, 4) + 1);
        } else {
            tp_put_format(text, "n%d", (int)tp_random_below(random, children));
            tp_put(text, any_of(random, sides, 5));
        }
        tp_put_format(text, "%s\n", any_of(random, tails, 7));
    }
}

static void random_templates_give_sound_maps(void **state) {
    (void)state;
    for (int64_t seed = 0; seed < (IS_SANITIZED ? 60 : 300); seed++) {
        tp_random random = tp_random_start((uint64_t)seed, 0);
        tp_buffer text = {0};
        tp_bytes bytes;
        tp_put(&text, "[root]\n");
        put_random_container(&text, &random, 0, 0);
        assert_int_equal(tp_buffer_finish(&text, &bytes), TP_OK);
        tp_level *level = map_of(bytes.data, seed);
        check_geometry(level);
        tp_level_free(level);
        tp_bytes_free(&bytes);
    }
}

static bool share_an_end(const tp_path *a, const tp_path *b) {
    const tp_path_end ends[] = {a->from, a->to, b->from, b->to};
    for (int i = 0; i < 4; i++) {
        if (ends[i / 2].region == ends[2 + i % 2].region &&
            ends[i / 2].side == ends[2 + i % 2].side) {
            return true;
        }
    }
    return false;
}

static int count_touching_paths(const tp_level *level) {
    int count = 0;
    for (size_t i = 0; i < tp_level_path_count(level) * tp_level_path_count(level); i++) {
        const tp_path *a = tp_level_path(level, i / tp_level_path_count(level));
        const tp_path *b = tp_level_path(level, i % tp_level_path_count(level));
        bool touch = false;
        for (size_t c = 0;
             a < b && a->container == b->container && c < a->cell_count * b->cell_count; c++) {
            tp_point one = a->cells[c / b->cell_count];
            tp_point other = b->cells[c % b->cell_count];
            touch |= abs(one.x - other.x) + abs(one.y - other.y) <= 1;
        }
        count += touch && !share_an_end(a, b);
    }
    return count;
}

#define ROOMS "=== STRUCTURES ===\nany 3..11/3..9/2, dirt\n=== TREE ===\n[root]\nt (cave)\n"

static void graphs_that_need_no_crossing_get_none(void **state) {
    (void)state;
    const char *graphs[] = {
        ROOMS "\tr (any), count 40\n\t@tree\n",
        ROOMS "\tr (any), count 30\n\t@chain\n",
        ROOMS "\tr (any), count 13\n\tside (any), count 5\n\t@loop r\n\t@side -> ?r\n",
        ROOMS "\ta (any)\n\tb (any)\n\tc (any)\n\t@a.e -> b.w\n\t@b.e -> c.w\n\t@c.e -> "
              "a.w\n\t@a.s -> s (dirt)\n",
    };
    for (int64_t seed = 0; seed < 40; seed++) {
        tp_level *level = map_of(graphs[seed % 4], seed);
        check_geometry(level);
        assert_int_equal(count_touching_paths(level), 0);
        tp_level_free(level);
    }
}

static void a_graph_that_must_cross_still_gets_a_map(void **state) {
    (void)state;
    tp_level *level =
        map_of(ROOMS "\ta (any)\n\tb (any)\n\t@a.n -> a.s\n\t@a.e -> b.w\n\t@b.e -> a.w\n", 1);
    check_geometry(level);
    assert_int_equal(count_touching_paths(level), 1);
    tp_level_free(level);
}

static void declared_sides_steer_and_give_a_straight_path(void **state) {
    (void)state;
    for (int64_t seed = 0; seed < 10; seed++) {
        tp_level *level = map_of(ROOMS "\ta (any)\n\tb (any)\n\t@a.e -> b.w, width 3\n", seed);
        const tp_path *path = tp_level_path(level, 0);
        assert_true(node_named(level, "a")->rect.x < node_named(level, "b")->rect.x);
        assert_int_equal(path->cells[0].y, path->cells[path->cell_count - 1].y);
        for (int32_t dy = -1; dy <= 1; dy++) {
            assert_true(tp_level_tile_at(level, path->cells[0].x, path->cells[0].y + dy)->walkable);
        }
        tp_level_free(level);
    }
}

static void a_path_is_dug_on_into_rock_but_stops_at_water(void **state) {
    (void)state;
    const char *grounds[] = {"cave", "sea"};
    for (int i = 0; i < 2; i++) {
        tp_level *level = map_of(
            text_of("[root]\nt (cave)\n\tpocket (%s)\n\t\tr (room)\n\t@pocket.s -> s (dirt)\n",
                    grounds[i]),
            1);
        tp_point end = tp_level_path(level, 0)->cells[0];
        assert_int_equal(tp_level_path_count(level), 1);
        assert_int_equal(tp_level_tile_at(level, end.x, end.y - 1)->walkable, i == 0);
        tp_level_free(level);
    }
}

static void a_dug_passage_keeps_off_a_river(void **state) {
    (void)state;
    for (int64_t seed = 0; seed < 10; seed++) {
        tp_level *level =
            map_of("=== STRUCTURES ===\nnook 1/1/2, dirt\n=== TREE ===\n"
                   "[root]\nt (cave)\n\tpocket (cave)\n\t\tr (nook), !\n\t\tq (stone)\n"
                   "\t\t@q.s -> r.n (water)\n\t@pocket.n -> n (dirt)\n",
                   seed);
        const tp_path *river = tp_level_path(level, 1);
        tp_point mouth = river->cells[river->cell_count - 1];
        assert_string_equal(tp_level_tile_at(level, mouth.x, mouth.y)->material, "water");
        tp_level_free(level);
    }
}

static void built_in_things_give_way_to_declared_characters(void **state) {
    (void)state;
    tp_level *level = map_of("=== MATERIALS ===\nmoss walkable, char S\n"
                             "=== OBJECTS ===\nurn char :\n"
                             "=== STRUCTURES ===\nbed 2/1/1, moss\nurn 1/1/1, urn\n=== TREE ===\n"
                             "[root]\nt (cave)\n\ta (room), start, goal\n\tb (bed)\n\tu (urn)\n",
                             1);
    int counts[256] = {0};
    for (const char *c = written_as(level, "chars"); *c; c++) {
        counts[(unsigned char)*c]++;
    }
    assert_int_equal(counts['S'], 2);
    assert_int_equal(counts[':'], 1);
    tp_level_free(level);
}

#define CHAIN "[root]\nt (cave)\n\tr (room), count 8\n\t@chain\n"

static void a_map_keeps_within_its_bounds(void **state) {
    (void)state;
    tp_templates *templates = templates_of(CHAIN);
    static const int32_t bounds[][2] = {{26, 24}, {40, 16}, {17, 36}};
    for (int64_t seed = 0; seed < 30; seed++) {
        const int32_t *bound = bounds[seed % 3];
        tp_level *level = map_with(templates, (tp_generate_options){.seed = seed,
                                                                    .max_width = bound[0],
                                                                    .max_height = bound[1],
                                                                    .exact_size = seed % 2});
        check_geometry(level);
        assert_in_range(tp_level_width(level), seed % 2 ? bound[0] : 1, bound[0]);
        assert_in_range(tp_level_height(level), seed % 2 ? bound[1] : 1, bound[1]);
        tp_level_free(level);
    }
    tp_templates_free(templates);
}

static void a_bound_that_cannot_be_met_names_the_node_and_its_need(void **state) {
    (void)state;
    const char *text = "[root]\nt (field)\n\tyard (walls)\n\t\tr (room)\n";
    assert_contains(
        generate_gives(text, (tp_generate_options){.max_width = 8, .max_height = 20}, TP_LIMIT),
        "3:2: error: 'yard' is too big: it needs 9x8 cells, and the whole map may have 8x20");
}

static void the_layout_stage_has_no_details(void **state) {
    (void)state;
    tp_templates *templates = templates_of("[root]\nt (field)\n\tpond (sea)\n\t\th (hut)\n");
    tp_level *level = map_with(templates, (tp_generate_options){.stage = TP_STAGE_LAYOUT});
    assert_lacks(written_as(level, "json"), "detail");
    assert_int_equal(tp_level_tile_count(level), 3);
    tp_level_free(level);
    tp_templates_free(templates);
}

/* Fills one column of a two-room map with rock, and returns what the verification says. */
static const char *verdict_on_spoiled_map(bool across_room) {
    tp_templates *templates = templates_of(
        "[root]\nt (cave)\n\ta (room)\n\tb (room)\n\t@a.e -> b.w\n\t@b.e -> e (dirt)\n");
    tp_layout_report report = {0};
    tp_graph graph;
    tp_terrain terrain;
    assert_int_equal(tp_graph_derive(templates, 1, (tp_progress){0}, &report.fault, &graph), TP_OK);
    assert_int_equal(tp_lay_out(&graph, &(tp_layout_options){0}, &report), TP_OK);
    assert_int_equal(tp_graph_to_terrain(&graph, 1, true, &terrain), TP_OK);
    assert_int_equal(tp_verify_terrain(&graph, &terrain, &report.fault), TP_OK);
    int32_t x = across_room ? graph.nodes.items[2].rect.x + 1 : graph.links.items[0].cells[0].x;
    for (int32_t y = 0; y < terrain.height; y++) {
        terrain.materials[y * terrain.width + x] = TP_ROCK;
    }
    assert_int_equal(tp_verify_terrain(&graph, &terrain, &report.fault), TP_NO);
    const char *verdict = text_of("%d: %s", (int)report.fault.place.line, report.fault.text);
    tp_terrain_free(&terrain);
    tp_graph_free(&graph);
    tp_templates_free(templates);
    return verdict;
}

static void verification_names_the_path_that_was_cut(void **state) {
    (void)state;
    assert_contains(verdict_on_spoiled_map(false), "5: this path is blocked");
    assert_contains(verdict_on_spoiled_map(true), "6: this path is cut off");
}

static bool count_down(void *user, uint64_t done, uint64_t total) {
    int *left = user;
    assert_true(*left > 0);
    assert_true(done <= total);
    return --*left > 0;
}

/* The work that had been done when the layout stopped at that report. */
static int64_t work_until_report(const char *text, int reports) {
    tp_templates *templates = templates_of(text);
    tp_graph graph;
    tp_layout_report report = {0};
    tp_layout_options options = {.seed = 1, .progress = {count_down, &reports}};
    assert_int_equal(tp_graph_derive(templates, 1, (tp_progress){0}, &report.fault, &graph), TP_OK);
    assert_int_equal(tp_lay_out(&graph, &options, &report), TP_CANCELLED);
    tp_graph_free(&graph);
    tp_templates_free(templates);
    return report.work;
}

/* A report is due after each million steps, also in the middle of one path that takes many more. */
static void a_long_layout_can_be_cancelled_at_any_point(void **state) {
    (void)state;
    const char *tangle =
        "[root]\nall (field)\n\ta (hut), count 100\n\t@loop\n\t@tree\n\t@tree\n\t@tree\n";
    for (int reports = 1; reports <= 64; reports *= 4) {
        assert_in_range(work_until_report(tangle, reports), 0, reports * 1250000);
    }
    work_until_report("[root]\nall (field)\n\ta (hut), count 1000\n", 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_templates_give_sound_maps),
        cmocka_unit_test(graphs_that_need_no_crossing_get_none),
        cmocka_unit_test(a_graph_that_must_cross_still_gets_a_map),
        cmocka_unit_test(declared_sides_steer_and_give_a_straight_path),
        cmocka_unit_test(a_path_is_dug_on_into_rock_but_stops_at_water),
        cmocka_unit_test(a_dug_passage_keeps_off_a_river),
        cmocka_unit_test(built_in_things_give_way_to_declared_characters),
        cmocka_unit_test(a_map_keeps_within_its_bounds),
        cmocka_unit_test(a_bound_that_cannot_be_met_names_the_node_and_its_need),
        cmocka_unit_test(the_layout_stage_has_no_details),
        cmocka_unit_test(verification_names_the_path_that_was_cut),
        cmocka_unit_test(a_long_layout_can_be_cancelled_at_any_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
