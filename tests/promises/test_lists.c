/* Compares what this build offers with the lists of what was promised. See README.md. */
#include "support/support.h"

#include "base/memory.h"

#include <jansson.h>

#define KEPT "tests/promises/files/0.1/"

typedef TP_ARRAY(const char *) list;

static bool extends; /* --extend was given. */

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool has(const list *lines, const char *line) {
    for (size_t i = 0; i < lines->count; i++) {
        if (strcmp(lines->items[i], line) == 0) {
            return true;
        }
    }
    return false;
}

static void add(list *lines, const char *line) {
    assert_true(has(lines, line) || TP_PUSH(*lines, line));
}

static list lines_of(const char *text) {
    list lines = {0};
    while (*text) {
        int size = (int)strcspn(text, "\n");
        const char *line = text_of("%.*s", size, text);
        assert_true(TP_PUSH(lines, line));
        text += size + (text[size] == '\n');
    }
    return lines;
}

/* The listed sizes and offsets are those of systems whose pointers have 64 bits. */
static bool applies(const char *line) {
    return sizeof(void *) == 8 || !starts_with(line, "layout ");
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void write_sorted(const char *path, list *lines) {
    assert_non_null(lines->items);
    qsort((void *)lines->items, lines->count, sizeof *lines->items, compare_lines);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (size_t i = 0; i < lines->count; i++) {
        fprintf(file, "%s\n", lines->items[i]);
    }
    assert_int_equal(fclose(file), 0);
}

/* Frees `offered`. */
static void compare(const char *name, list *offered) {
    const char *path = text_of("tests/promises/lists/%s", name);
    list promised = lines_of(read_file(path).data);
    size_t faults = 0;
    for (size_t i = 0; i < promised.count; i++) {
        if (applies(promised.items[i]) && !has(offered, promised.items[i])) {
            print_error("%s:%zu: this promise is broken: %s\n", path, i + 1, promised.items[i]);
            faults++;
        }
    }
    for (size_t i = 0; i < offered->count; i++) {
        bool is_new = applies(offered->items[i]) && !has(&promised, offered->items[i]);
        if (is_new && extends) {
            add(&promised, offered->items[i]);
        } else if (is_new) {
            print_error("%s lacks: %s\n  To promise it, run this test's program with --extend.\n",
                        path, offered->items[i]);
            faults++;
        }
    }
    if (extends) {
        write_sorted(path, &promised);
    }
    TP_ARRAY_FREE(promised);
    TP_ARRAY_FREE(*offered);
    assert_int_equal(faults, 0);
}

static void the_c_api_is_as_promised(void **state) {
    (void)state;
    run_result result = run_program(LIST_API, (const char *const[]){NULL});
    assert_int_equal(result.code, 0);
    list offered = lines_of(result.out);
    compare("c.txt", &offered);
}

/* `line` is as in "  -o, --output FILE     where to write (may repeat)". */
static void add_flag(list *offered, const char *command, const char *line, const char *next) {
    const char *name = strstr(line, "--");
    int size = (int)strcspn(name, " ");
    bool has_value = name[size] == ' ' && name[size + 1] != ' ';
    const char *flag = text_of("%s %.*s", command, size, name);
    add(offered, text_of("%s%s", flag, has_value ? " VALUE" : ""));
    if (name != line + 2) {
        add(offered, text_of("%s is also %.2s", flag, line + 2));
    }
    if (strstr(starts_with(next, "    ") ? next : line, "(may repeat)")) {
        add(offered, text_of("%s may repeat", flag));
    }
}

static void add_command(list *offered, const char *command) {
    const char *text = RUN(command, "--help").out;
    bool has_subcommands = strstr(text, " SUBCOMMAND ") || strstr(text, " SHELL");
    list help = lines_of(text);
    add(offered, command);
    for (size_t i = 0; i + 1 < help.count && !starts_with(help.items[i], "Examples:"); i++) {
        const char *line = help.items[i];
        if (starts_with(line, "  -")) {
            add_flag(offered, command, line, help.items[i + 1]);
        } else if (has_subcommands && strspn(line, " ") == 2) {
            add(offered, text_of("%s %.*s", command, (int)strcspn(line + 2, " "), line + 2));
        }
    }
    TP_ARRAY_FREE(help);
}

static void the_commands_and_flags_are_as_promised(void **state) {
    (void)state;
    list offered = {0};
    list help = lines_of(strstr(RUN("--help").out, "Commands:\n"));
    for (size_t i = 1; i < help.count && starts_with(help.items[i], "  "); i++) {
        const char *line = help.items[i] + 2;
        add_command(&offered, text_of("%.*s", (int)strcspn(line, " "), line));
    }
    TP_ARRAY_FREE(help);
    compare("commands.txt", &offered);
}

/* `line` is one of words.txt. */
static run_result run_with_word(const char *line, const char *word) {
    const char *arguments = strchr(line, ':') + 1;
    const char *at = strchr(arguments, '@');
    assert_non_null(at);
    const char *script =
        text_of("out='%s'; '" TILEPROOF_COMMAND "' %.*s %.*s%s%s", scratch_path("out"),
                (int)strcspn(line, " "), line, (int)(at - arguments), arguments, word, at + 1);
    return run_program("/bin/sh", (const char *const[]){"-c", script, NULL});
}

static void try_words(const char *line) {
    const char *at = strstr(line, " --") + 1;
    at += strcspn(at, " :");
    if (*at == ' ') {
        assert_int_equal(run_with_word(line, "no-such-word").code, 2);
    }
    while (*at++ == ' ') {
        int size = (int)strcspn(at, " :");
        run_result result = run_with_word(line, text_of("%.*s", size, at));
        /* The answer may be no, or a limit may come first. */
        if (result.code == 2 || result.code > 3) {
            fail_msg("'%.*s' is no longer taken in: %s\n%s", size, at, line, result.err);
        }
        at += size;
    }
}

static void the_words_of_flags_are_still_taken(void **state) {
    (void)state;
    list lines = lines_of(read_file("tests/promises/lists/words.txt").data);
    for (size_t i = 0; i < lines.count; i++) {
        if (lines.items[i][0] != '#') {
            try_words(lines.items[i]);
        }
    }
    TP_ARRAY_FREE(lines);
}

static void every_flag_that_takes_a_word_is_listed(void **state) {
    (void)state;
    const char *words = read_file("tests/promises/lists/words.txt").data;
    list promised = lines_of(read_file("tests/promises/lists/commands.txt").data);
    const char *help = "";
    for (size_t i = 0; i < promised.count; i++) {
        const char *line = promised.items[i];
        const char *flag = strstr(line, " --");
        const char *end = strstr(line, " VALUE");
        help = strchr(line, ' ') ? help : RUN(line, "--help").out;
        const char *shown = flag && end ? text_of("%.*s ", (int)(end - flag), flag) : NULL;
        const char *value = shown ? strstr(strstr(help, "Flags:"), shown) : NULL;
        if (value && strstr("NAME LIST SIDE ", text_of("%.5s", value + strlen(shown)))) {
            assert_contains(words, text_of("\n%.*s", (int)(end - line), line));
        }
    }
    TP_ARRAY_FREE(promised);
}

/* The keys of these objects are the user's own names. */
static bool holds_names(const char *path) {
    const char *last = strrchr(path, '.');
    return last && strstr(" .legend .sprites .resources ", text_of(" %s ", last));
}

static void add_keys(list *offered, const char *path, json_t *value) {
    const char *key = NULL;
    json_t *member = NULL;
    size_t index = 0;
    json_object_foreach(value, key, member) {
        add_keys(offered, text_of("%s.%s", path, holds_names(path) ? "*" : key), member);
    }
    json_array_foreach(value, index, member) {
        add_keys(offered, text_of("%s[]", path), member);
    }
    const char *type = json_is_string(value)    ? "string"
                       : json_is_number(value)  ? "number"
                       : json_is_boolean(value) ? "boolean"
                       : json_is_array(value)   ? "list"
                       : json_is_null(value)    ? "null"
                                                : NULL;
    if (type) {
        add(offered, text_of("%s %s", path, type));
    }
}

/* `line` is a label, a colon and the arguments. The output may be several values in a row. */
static void add_output(list *offered, const char *line) {
    const char *colon = strchr(line, ':');
    assert_non_null(colon);
    const char *label = text_of("%.*s", (int)(colon - line), line);
    const char *member = strstr(label, " .");
    const char *script = text_of(
        "cd " KEPT " && examples=../../../../examples && '" TILEPROOF_COMMAND "' %s", colon + 1);
    run_result result = run_program("/bin/sh", (const char *const[]){"-c", script, NULL});
    const char *text = result.out;
    do {
        json_error_t error;
        json_t *value = json_loads(text, JSON_DISABLE_EOF_CHECK, &error);
        if (!value) {
            fail_msg("%s: %s\n%s", line, error.text, result.err);
        }
        add_keys(offered, text_of("%s: ", label),
                 member ? json_object_get(value, member + 2) : value);
        json_decref(value);
        text += error.position;
        text += strspn(text, " \n");
    } while (*text);
}

static void the_json_keys_are_as_promised(void **state) {
    (void)state;
    list offered = {0};
    list commands = lines_of(read_file("tests/promises/json-commands.txt").data);
    for (size_t i = 0; i < commands.count; i++) {
        if (commands.items[i][0] != '#') {
            add_output(&offered, commands.items[i]);
        }
    }
    TP_ARRAY_FREE(commands);
    compare("json.txt", &offered);
}

static void the_manual_says_who_owns_each_handle(void **state) {
    (void)state;
    const char *manual = read_file("docs/c-api.md").data;
    const char *start = "type struct ";
    int count = 0;
    for (const char *at = read_file("tests/promises/lists/c.txt").data;
         (at = strstr(at, start)) != NULL;) {
        at += strlen(start);
        size_t size = strcspn(at, " \n");
        if (at[size] == ' ') { /* "struct NAME NAME" has no fields. */
            assert_contains(manual, text_of("| `%.*s` |", (int)size, at));
            count++;
        }
    }
    assert_true(count >= 20);
}

int main(int argc, char **argv) {
    extends = argc == 2 && strcmp(argv[1], "--extend") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_c_api_is_as_promised),
        cmocka_unit_test(the_commands_and_flags_are_as_promised),
        cmocka_unit_test(the_words_of_flags_are_still_taken),
        cmocka_unit_test(every_flag_that_takes_a_word_is_listed),
        cmocka_unit_test(the_json_keys_are_as_promised),
        cmocka_unit_test(the_manual_says_who_owns_each_handle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
