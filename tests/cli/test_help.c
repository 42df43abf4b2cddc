/* Runs the examples of every --help as a reader would type them: in order, in a folder that holds a
 * copy of examples/. */
#include "support/support.h"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static run_result shell(const char *folder, const char *script) {
    const char *command = TILEPROOF_COMMAND;
    int size = (int)(strrchr(command, '/') - command);
    const char *whole = text_of("export PATH='%.*s':\"$PATH\" BROWSER=true XDG_DATA_HOME='%s'\n"
                                "cd '%s' || exit\n%s",
                                size, command, folder, folder, script);
    return run_program("/bin/sh", (const char *const[]){"-c", whole, NULL});
}

/* The studio serves until it is stopped, which it is once it has printed its address. */
static const char *until_it_serves(const char *line) {
    return text_of(": >address; %s >address & studio=$!\n"
                   "while kill -0 $studio && ! grep -q http address; do sleep 0.05; done\n"
                   "kill $studio && wait $studio",
                   line);
}

static void run_example(const char *folder, const char *line) {
#ifdef TILEPROOF_NO_STUDIO
    if (starts_with(line, "tileproof studio")) {
        run_result refusal = shell(folder, line);
        assert_int_equal(refusal.code, 2);
        assert_contains(refusal.err, "this build has no studio");
        return;
    }
#endif
    run_result result =
        shell(folder, starts_with(line, "tileproof studio") ? until_it_serves(line) : line);
    /* `play` asks for its terminal last, when the flags and the files have been accepted. */
    bool wants_terminal = starts_with(line, "tileproof play") && strstr(result.err, "a terminal");
    if ((result.code != 0 && !wants_terminal) || strstr(result.err, "has no effect")) {
        fail_msg("`%s` exits with %d:\n%.600s", line, result.code, result.err);
    }
}

/* Returns how many of the examples are of this command. */
static int run_examples(const char *help, const char *name) {
    const char *folder = scratch_path(text_of("help-%s", name));
    const char *copy = text_of("mkdir '%s' && cp -R examples '%s'", folder, folder);
    assert_int_equal(run_program("/bin/sh", (const char *const[]){"-c", copy, NULL}).code, 0);
    const char *line = strstr(help, "\nExample");
    assert_non_null(line);
    int count = 0;
    for (line = strchr(line + 1, '\n') + 1; *line == ' '; line = strchr(line, '\n') + 1) {
        const char *example = text_of("%.*s", (int)strcspn(line + 2, "\n"), line + 2);
        run_example(folder, example);
        count += starts_with(example, text_of("tileproof %s", name));
    }
    return count;
}

static void the_overview_has_an_example_that_works(void **state) {
    (void)state;
    assert_true(run_examples(RUN("--help").out, "") > 0);
}

static void every_command_has_examples_that_work(void **state) {
    (void)state;
    const char *line = strstr(RUN("--help").out, "Commands:\n");
    assert_non_null(line);
    int count = 0;
    for (line = strchr(line, '\n') + 1; *line == ' '; line = strchr(line, '\n') + 1, count++) {
        const char *name = text_of("%.*s", (int)strcspn(line + 2, " "), line + 2);
        run_result help = RUN(name, "--help");
        assert_int_equal(help.code, 0);
        assert_true(run_examples(help.out, name) > 0);
    }
    assert_true(count >= 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_overview_has_an_example_that_works),
        cmocka_unit_test(every_command_has_examples_that_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
