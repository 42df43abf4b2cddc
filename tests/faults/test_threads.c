/* Each path that uses threads gives what one thread gives. `make tsan` runs this under TSan. */
#include "faults/yard.h"

#include "tileproof/tileproof.h"

#include <sched.h>
#include <stdatomic.h>

#define BOXES "examples/vgdl/boxes/level0.txt --game examples/vgdl/boxes/game.txt"

enum { THREADS = 3, TURNS = 6, CROWD = 16, ROUNDS = 20000 };

static void commands_write_the_same_files(void **state) {
    (void)state;
    static const char *const lines[] = {
        "generate seeds/yard.txt --seeds 1..6 -o out/{seed}.json --cell-size 4 --sheet out/a.png",
        "generate seeds/yard.txt --seeds 1..6 --tileset made/ruins.strf --terrain blocked=ruins"
        " -o out/{seed}.tmx -o out/{seed}.stl",
        "stitch examples/celeste --seeds 1..4 -o out/{seed}.bin -o out/{seed}.json",
        "puzzle --size 5x5 --moves 4..8 --seeds 1..4 -o out/{seed}.json",
        "solve " BOXES " -o out/plan.txt",
        "solve examples/vgdl/shooter/level0.txt --game examples/vgdl/shooter/game.txt"
        " --max-ticks 40 --max-states 3000 --json",
        "play " BOXES " --agent lookahead --episodes 6 --max-ticks 20 --csv",
    };
    for (size_t i = 0; i < TP_COUNT_OF(lines); i++) {
        fill_yard(NULL);
        run_result one = run_line(TILEPROOF_COMMAND, text_of("%s -j 1", lines[i]));
        yard_files alone = look_at_yard();
        fill_yard(NULL);
        run_result many = run_line(TILEPROOF_COMMAND, text_of("%s -j %d", lines[i], THREADS));
        yard_files together = look_at_yard();
        assert_lacks(one.err, "error");
        assert_int_equal(many.code, one.code);
        assert_true(are_same_files(&alone, &together));
        assert_true(alone.count > 0 || one.out_size > 0);
        if (strstr(lines[i], "--csv")) {
            assert_string_equal(many.out, one.out);
        }
    }
    must_run("bench " BOXES " --seconds 0.05 -j 3");
}

typedef struct {
    const char *path;
    tp_input_options options;
    tp_level *level; /* One for all threads. */
    tp_bytes read[TURNS], drawn[TURNS];
} shared_work;

static void take_turn(void *user, size_t turn, int32_t worker) {
    (void)worker;
    shared_work *work = user;
    tp_input_convert(&(tp_source){work->path}, &work->options, &(tp_write_options){.format = "tmj"},
                     NULL, &work->read[turn]);
    tp_level_write(work->level, &(tp_write_options){.format = "png", .cell_size = 4}, NULL,
                   &work->drawn[turn]);
}

static void expect_all_alike(tp_bytes *results) {
    assert_true(results[0].size > 0);
    for (size_t i = TURNS; i-- > 0;) {
        assert_int_equal(results[i].size, results[0].size);
        assert_memory_equal(results[i].data, results[0].data, results[0].size);
        tp_bytes_free(&results[i]);
    }
}

/* The data keeps the tilesets and images that it has read, on whichever thread asks first. */
static void threads_share_data_and_levels(void **state) {
    (void)state;
    const char *const paths[] = {"made/ruins.stl", "made/ruins.tmx", "made/ruins.json"};
    const char *folder = "made";
    tp_workers *workers = tp_workers_new(THREADS);
    for (size_t i = 0; i < TP_COUNT_OF(paths); i++) {
        shared_work work = {paths[i]};
        assert_int_equal(tp_input_level(&(tp_source){paths[i]}, NULL, NULL, &work.level), TP_OK);
        assert_int_equal(tp_data_new(&folder, 1, NULL, &work.options.read.data), TP_OK);
        tp_workers_run(workers, TURNS, take_turn, &work);
        expect_all_alike(work.read);
        expect_all_alike(work.drawn);
        tp_level_free(work.level);
        tp_data_free(work.options.read.data);
    }
    tp_workers_free(workers);
}

static void count_run(void *user, size_t index, int32_t worker) {
    bool is_misplaced = index == 0 && worker != 0; /* Progress is reported from job 0. */
    ((int *)user)[index] += !is_misplaced;
}

/* Most helpers of a crowd come too late for a short round, and must not disturb the next. */
static void each_job_of_a_short_round_runs_once(void **state) {
    (void)state;
    tp_workers *workers = tp_workers_new(CROWD);
    for (size_t round = 0; round < ROUNDS; round++) {
        int runs[CROWD] = {0};
        size_t count = round % CROWD;
        tp_workers_run(workers, count, count_run, runs);
        for (size_t i = 0; i < CROWD; i++) {
            assert_int_equal(runs[i], i < count);
        }
    }
    tp_workers_free(workers);
}

static void wait_for_the_crowd(void *user, size_t index, int32_t worker) {
    (void)index;
    atomic_uint *present = user;
    *present |= 1U << worker;
    while (*present != (1U << CROWD) - 1) {
        sched_yield();
    }
}

static void every_helper_joins_a_long_round(void **state) {
    (void)state;
    tp_workers *workers = tp_workers_new(CROWD);
    assert_int_equal(tp_workers_count(workers), CROWD);
    for (size_t turn = 0; turn < TURNS; turn++) {
        atomic_uint present = 0;
        tp_workers_run(workers, CROWD, wait_for_the_crowd, &present);
        assert_int_equal(present, (1U << CROWD) - 1);
    }
    tp_workers_free(workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_write_the_same_files),
        cmocka_unit_test(threads_share_data_and_levels),
        cmocka_unit_test(each_job_of_a_short_round_runs_once),
        cmocka_unit_test(every_helper_joins_a_long_round),
    };
    return cmocka_run_group_tests(tests, enter_yard, NULL);
}
