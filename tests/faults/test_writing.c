/* A full disk, a signal or a closed pipe, at each step of writing, leaves every file either as it
 * was or as it should become. */
#include "faults/yard.h"

#include <signal.h>
#include <unistd.h>

#define BOXES "examples/vgdl/boxes/level0.txt --game examples/vgdl/boxes/game.txt"

typedef struct {
    const char *line;
    bool is_one_edit; /* Its files make sense only together, so a signal waits for them all. */
} job;

/* Each finds a copy of "made" in "out". */
static const job jobs[] = {
    {"generate examples/dungeon -o out/map.json --seed 2 -o out/new/folder/a.txt"},
    {"convert out/ruins.stl --terrain-only -o out/ruins.stl"},
    {"convert out/ruins.stl -o out/a.tmx"},
    {"render out/ruins.stl -o out/a.png"},
    {"solve " BOXES " -o out/two.txt --gvgai-log out/a.log"},
    {"replay " BOXES " --actions out/boxes-plan.txt --save out/boxes.state"},
    {"annotate examples/celeste/1-Caves.bin -o out/a.rando.yaml"},
    {"stitch examples/celeste --length short --seed 2 -o out/mod.zip"},
    {"tileset set out/ruins.strf 1..4 --add ice"},
    {"tileset replace out/ruins.strf 8=16,16=8 out", true},
};

static yard_files fill_with_two_levels(void) {
    fill_yard("made");
    scratch_file("out/second.stl", read_file("out/ruins.stl").data);
    return look_at_yard();
}

/* SIGKILL between giving a whole file a hidden name and renaming it leaves it under that name. */
static void drop_whole_hidden_file(yard_files *left, const yard_files *after) {
    for (size_t i = 0; i < left->count; i++) {
        for (size_t k = 0; strstr(left->files[i].name, "/.tileproof-") && k < after->count; k++) {
            tp_source renamed = {after->files[k].name, left->files[i].data, left->files[i].size};
            if (holds_file(after, &renamed)) {
                left->files[i] = left->files[--left->count];
                return;
            }
        }
    }
}

static void try_each_step(const job *chosen, const char *fault, int signal_number) {
    yard_files before = fill_with_two_levels();
    must_run(chosen->line);
    yard_files after = look_at_yard();
    if (are_same_files(&before, &after)) {
        fail_msg("'%s' changes nothing", chosen->line);
    }
    for (int step = 1;; step++) {
        restore_yard(&before);
        setenv("FAULT", text_of("%s %d", fault, step), 1);
        run_result run = run_line(INJECTED_COMMAND, chosen->line);
        yard_files left = look_at_yard();
        if (!strstr(run.err, "injected")) {
            assert_true(step > 4 && run.code == 0 && are_same_files(&left, &after));
            return;
        }
        if (signal_number == SIGKILL) {
            drop_whole_hidden_file(&left, &after);
        }
        const char *bad = find_damaged(&left, &before, &after);
        bad = bad ? bad : find_lost(&left, &before, &after);
        if (bad) {
            fail_msg("FAULT='%s %d' %s damages %s", fault, step, chosen->line, bad);
        }
        if (signal_number == 0) {
            assert_int_equal(run.code, 2);
            assert_contains(run.err, "cannot write it: no space left");
        } else if (run.code == 0 || (chosen->is_one_edit && signal_number != SIGKILL)) {
            assert_true(are_same_files(&left, &after)); /* Ctrl-C came too late to stop it. */
        } else {
            assert_int_equal(run.code, 128 + signal_number);
        }
    }
}

static void try_each_job(const char *fault, int signal_number) {
    for (size_t i = 0; i < TP_COUNT_OF(jobs); i++) {
        try_each_step(&jobs[i], fault, signal_number);
    }
}

static void the_disk_fills(void **state) {
    (void)state;
    try_each_job("full", 0);
}

static void ctrl_c_is_pressed(void **state) {
    (void)state;
    try_each_job("INT", SIGINT);
}

static void the_process_is_killed(void **state) {
    (void)state;
    try_each_job("KILL", SIGKILL);
}

static void the_file_system_has_no_unnamed_files(void **state) {
    (void)state;
    setenv("NO_TMPFILE", "1", 1);
    const job *const some[] = {&jobs[0], &jobs[TP_COUNT_OF(jobs) - 1]};
    for (size_t i = 0; i < TP_COUNT_OF(some); i++) {
        try_each_step(some[i], "full", 0);
        try_each_step(some[i], "TERM", SIGTERM);
        try_each_step(some[i], "HUP", SIGHUP);
    }
    unsetenv("NO_TMPFILE");
}

static run_result run_in_shell(const char *before, const char *line, const char *after) {
    const char *script = text_of("%s \"$0\" %s %s", before, line, after);
    return run_program("/bin/sh", (const char *const[]){"-c", script, TILEPROOF_COMMAND, NULL});
}

static void standard_output_is_full_or_closed(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends) || close(ends[0]) || dup2(ends[1], 9) != 9, 0);
    for (size_t i = 0; i < TP_COUNT_OF(jobs); i++) {
        yard_files before = fill_with_two_levels();
        bool prints = must_run(jobs[i].line).out_size > 0;
        yard_files after = look_at_yard();
        const char *const sinks[] = {">/dev/full", ">&9", ">&-"};
        for (size_t k = 0; k < TP_COUNT_OF(sinks); k++) {
            restore_yard(&before);
            run_result run = run_in_shell("exec", jobs[i].line, sinks[k]);
            yard_files left = look_at_yard();
            assert_null(find_damaged(&left, &before, &after));
            assert_true(!jobs[i].is_one_edit || are_same_files(&left, &after));
            assert_int_equal(run.code, !prints ? 0 : k == 1 ? 128 + SIGPIPE : 2);
        }
    }
    assert_int_equal(close(9) || (ends[1] != 9 && close(ends[1])), 0);
}

static void a_limit_on_file_size_is_an_error(void **state) {
    (void)state;
    yard_files before = fill_yard("made");
    const char *const lines[] = {"generate examples/dungeon -o out/map.json --seed 2",
                                 "render out/ruins.stl -o out/ruins.png"};
    for (size_t i = 0; i < TP_COUNT_OF(lines); i++) {
        run_result run = run_in_shell("ulimit -f 1; exec", lines[i], "");
        yard_files left = look_at_yard();
        assert_int_equal(run.code, 2);
        assert_contains(run.err, "too large");
        assert_true(are_same_files(&left, &before));
    }
}

static void an_edit_of_many_levels_can_be_finished_after_a_failure(void **state) {
    (void)state;
    const char *swap = "tileset replace out/ruins.strf 8=16,16=8 out";
    fill_with_two_levels();
    tp_source level = read_file("out/ruins.stl");
    scratch_file("out/a-long.stl", text_of("%s;%100000s\n", level.data, ""));
    yard_files before = look_at_yard();
    must_run(swap);
    yard_files after = look_at_yard();

    restore_yard(&before);
    run_result run = run_in_shell("ulimit -f 50; exec", swap, "");
    assert_int_equal(run.code, 2);
    assert_contains(run.err, "out/a-long.stl: error: cannot write it");
    assert_contains(run.err, "1 of the levels could not be written");
    must_run(text_of("%s/a-long.stl", swap));
    yard_files left = look_at_yard();
    assert_true(are_same_files(&left, &after));
}

int main(void) {
    /* What started the tests may ignore these, and children would inherit that. */
    signal(SIGINT, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_disk_fills),
        cmocka_unit_test(ctrl_c_is_pressed),
        cmocka_unit_test(the_process_is_killed),
        cmocka_unit_test(the_file_system_has_no_unnamed_files),
        cmocka_unit_test(standard_output_is_full_or_closed),
        cmocka_unit_test(a_limit_on_file_size_is_an_error),
        cmocka_unit_test(an_edit_of_many_levels_can_be_finished_after_a_failure),
    };
    return cmocka_run_group_tests(tests, enter_yard, NULL);
}
