/* Levels stitched from the example rooms, in the real SuperTux. SEEDS sets how many are played. */
#include "game.h"

static void stitched_levels_are_finished(void **state) {
    (void)state;
    const char *meta = scratch_path("rooms.rando.yaml");
    const char *level = scratch_path("level.stl");
    const char *demo = scratch_path("level.demo");
    const char *wanted = getenv("SEEDS");
    long seeds = wanted ? strtol(wanted, NULL, 10) : 3;
    assert_true(seeds > 0);
    assert_int_equal(RUN("annotate", "examples/rooms", "-o", meta).code, 0);
    for (long seed = 1; seed <= seeds; seed++) {
        run_result stitched = RUN("stitch", "examples/rooms", "--meta", meta, "--seed",
                                  text_of("%ld", seed), "-o", level, "--demo", demo);
        assert_string_equal(stitched.err, "");
        assert_int_equal(stitched.code, 0);
        tp_bytes keys;
        assert_int_equal(tp_file_read(demo, NULL, &keys), TP_OK);
        real_run run = real_play(level, &keys, 0);
        assert_string_equal(run.warnings, "");
        assert_int_equal(run.outcome, REAL_FINISHED);
        free(run.trace);
        tp_bytes_free(&keys);
    }
    print_message("%ld stitched levels, and each demo finished\n", seeds);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(stitched_levels_are_finished)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
