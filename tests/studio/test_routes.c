/* Saving, jobs, and what the routes make of folders and of odd requests. */
#include "client.h"

#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define CLASSES "=== STRUCTURES ===\nhut 4/4/1, building\n"
#define ROOT "[root]\nhome (hut)\n"
/* Its graph is quickly drawn, even under a sanitizer, and its layout takes seconds at best. */
#define TANGLE                                                                                     \
    "=== STRUCTURES ===\nland 0/0/1, grass\nhut 3/3/1, road\n=== TREE ===\n[root]\nall (land)\n"   \
    "\ta (hut), count 100\n\t@loop\n\t@tree\n\t@tree\n\t@tree\n"

static studio server;

static int set_up(void **state) {
    (void)state;
    scratch_file("served/tangle/tangle.txt", TANGLE);
    server = START_STUDIO(scratch_path("served"), "--no-open");
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    stop_studio(server);
    return 0;
}

static const char *version_of(const char *path) {
    return member(ask(server, "file/read", "{ss}", "path", path), "version");
}

static json_t *save(const char *path, const char *text, const char *version) {
    return ask(server, "file/save", "{ss ss ss?}", "path", path, "text", text, "version", version);
}

/* A reader of the old file never sees a part of the new one. */
static void a_save_replaces_the_file_whole(void **state) {
    (void)state;
    const char *path = scratch_file("served/whole/a.txt", "old\n");
    chmod(path, 0640);
    FILE *reader = fopen(path, "r");
    char line[16] = "";
    json_t *reply = save("whole/a.txt", "new\n", version_of("whole/a.txt"));
    const char *version = member(reply, "version");
    assert_string_equal(version, version_of("whole/a.txt"));
    assert_string_equal(read_file(path).data, "new\n");
    assert_non_null(fgets(line, sizeof line, reader));
    assert_string_equal(line, "old\n");
    fclose(reader);
    struct stat info;
    assert_int_equal(stat(path, &info), 0);
    assert_int_equal(info.st_mode & 0777, 0640);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(scratch_path("served/whole")), 0); /* Nothing else was left there. */
}

static void assert_conflict(const json_t *reply, const char *words) {
    assert_true(json_is_true(json_object_get(reply, "conflict")));
    assert_contains(member(reply, "error"), words);
}

static void a_save_spares_what_another_program_did(void **state) {
    (void)state;
    const char *path = scratch_file("served/b.txt", "one\n");
    const char *version = version_of("b.txt");
    scratch_file("served/b.txt", "two\n");
    assert_conflict(save("b.txt", "mine\n", version), "changed by another program");
    assert_conflict(save("b.txt", "mine\n", NULL), "exists already");
    assert_string_equal(read_file(path).data, "two\n");
    unlink(path);
    assert_conflict(save("b.txt", "mine\n", version), "removed by another program");
    assert_false(file_exists(path));
}

/* The texts are long, so that writing one takes a while. With no `version` the file is new. */
static void check_one_save_wins(const studio *studios, const char *path, const char *version) {
    enum { SAVES = 6 };
    static int serial;
    int connections[SAVES];
    const char *texts[SAVES];
    const char *requests[SAVES];
    for (int i = 0; i < SAVES; i++) {
        texts[i] = text_of("%0100000d", serial++);
        const char *body = text_of("{\"path\": \"%s\", \"text\": \"%s\", \"version\": %s}", path,
                                   texts[i], version ? text_of("\"%s\"", version) : "null");
        requests[i] = post_text(studios[i % 2], "file/save", "", body);
    }
    for (int i = 0; i < SAVES; i++) {
        connections[i] = send_request(studios[i % 2], requests[i]);
    }
    int wins = 0;
    const char *winner = "";
    for (int i = 0; i < SAVES; i++) {
        const char *reply = read_response(connections[i]).body;
        if (!strstr(reply, "\"conflict\":true")) {
            assert_contains(reply, "\"result\":\"ok\"");
            winner = texts[i];
            wins++;
        }
    }
    assert_int_equal(wins, 1);
    assert_true(strcmp(read_file(scratch_path(text_of("served/%s", path))).data, winner) == 0);
}

static void of_saves_at_once_through_two_studios_one_wins(void **state) {
    (void)state;
    const studio studios[] = {server, START_STUDIO(scratch_path("served"), "--no-open")};
    for (int round = 0; round < 8; round++) {
        const char *path = text_of("race/%d/new.txt", round);
        check_one_save_wins(studios, path, NULL);
        check_one_save_wins(studios, path, version_of(path));
    }
    stop_studio(studios[1]);
}

/* The test stands in for a studio that has compared the file, and is about to replace it. */
static void a_save_waits_for_another_studio_and_compares_again(void **state) {
    (void)state;
    const char *path = scratch_file("served/locked/a.txt", "old");
    assert_int_equal(symlink("locked/a.txt", scratch_path("served/link.txt")), 0);
    int lock = open(scratch_path("served/locked"), O_RDONLY);
    assert_int_equal(flock(lock, LOCK_EX), 0);
    const char *body = text_of("{\"path\": \"link.txt\", \"text\": \"mine\", \"version\": \"%s\"}",
                               version_of("link.txt"));
    int connection = send_request(server, post_text(server, "file/save", "", body));
    assert_int_equal(poll(&(struct pollfd){connection, POLLIN}, 1, 200), 0);
    scratch_file("served/locked/a.txt", "theirs");
    close(lock);
    assert_contains(read_response(connection).body, "changed by another program");
    assert_string_equal(read_file(path).data, "theirs");
}

static void check_form_is_kept(tp_source before, tp_source after) {
    const char *path = scratch_bytes("served/c.txt", before.data, before.size);
    json_t *read = ask(server, "file/read", "{ss}", "path", "c.txt");
    assert_string_equal(member(read, "text"), "\xc3\xa9\n");
    save("c.txt", "\xc3\xa9\nb\n", member(read, "version"));
    assert_int_equal(read_file(path).size, after.size);
    assert_memory_equal(read_file(path).data, after.data, after.size);
}

#define BYTES(text) ((tp_source){NULL, text, sizeof(text) - 1})

static void a_save_keeps_the_encoding_and_the_line_ends(void **state) {
    (void)state;
    check_form_is_kept(BYTES("\xc3\xa9\r\n"), BYTES("\xc3\xa9\r\nb\r\n"));
    check_form_is_kept(BYTES("\xef\xbb\xbf\xc3\xa9\n"), BYTES("\xef\xbb\xbf\xc3\xa9\nb\n"));
    check_form_is_kept(BYTES("\xe9\r"), BYTES("\xe9\rb\r"));
    check_form_is_kept(BYTES("\xff\xfe\xe9\0\n\0"), BYTES("\xff\xfe\xe9\0\n\0b\0\n\0"));
}

static const char *input_of(const char *path) {
    return member(ask(server, "templates/generate", "{ss}", "path", path), "input");
}

static void a_file_stands_for_its_folder_unless_that_holds_other_things(void **state) {
    (void)state;
    scratch_file("served/one/classes.txt", CLASSES);
    scratch_file("served/one/tree.txt", ROOT);
    scratch_file("served/two/a.txt", CLASSES "=== TREE ===\n" ROOT);
    scratch_file("served/two/b.txt", CLASSES "=== TREE ===\n" ROOT);
    scratch_file("served/mixed/a.txt", CLASSES "=== TREE ===\n" ROOT);
    scratch_file("served/mixed/game.txt", read_file("examples/vgdl/boxes/game.txt").data);
    assert_string_equal(input_of("one/classes.txt"), "one");
    assert_string_equal(input_of("one/tree.txt"), "one");
    assert_string_equal(input_of("two"), "two");
    assert_string_equal(input_of("two/b.txt"), "two/b.txt");
    assert_string_equal(input_of("mixed/a.txt"), "mixed/a.txt");
    json_t *reply = ask(server, "templates/generate", "{ss sb}", "path", "two/b.txt", "alone", 0);
    assert_string_equal(member(reply, "input"), "two");
}

static const char *listed_kind(const char *path) {
    return member(json_object_get(json_object_get(ask(server, "files", "{}"), "files"), path),
                  "kind");
}

static void json_that_is_no_map_is_not_listed_as_one(void **state) {
    (void)state;
    scratch_file("served/json/hero.json", read_file("examples/platform/knight.json").data);
    scratch_file("served/json/cut.json", "{\"width\": 3,");
    const char *map = scratch_path("served/json/map.json");
    assert_int_equal(
        RUN("generate", scratch_file("hut.txt", CLASSES "=== TREE ===\n" ROOT), "-o", map).code, 0);
    assert_string_equal(listed_kind("json/hero.json"), "unknown");
    assert_string_equal(listed_kind("json/cut.json"), "map");
    assert_string_equal(listed_kind("json/map.json"), "map");
}

static int begin_tangle(studio on, const char *job) {
    int connection =
        send_request(on, post_text(on, "templates/generate", text_of("X-Job: %s\r\n", job),
                                   "{\"path\": \"tangle\"}"));
    for (int i = 0;
         json_real_value(json_object_get(ask(on, "job", "{ss}", "job", job), "done")) == 0; i++) {
        assert_true(i < 20000);
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    return connection;
}

static void long_work_shows_progress_and_can_be_cancelled(void **state) {
    (void)state;
    int connection = begin_tangle(server, "first");
    ask(server, "job", "{ss sb}", "job", "first", "cancel", 1);
    assert_contains(read_response(connection).body, "\"result\":\"cancelled\"");

    ask(server, "job", "{ss sb}", "job", "overtaken", "cancel", 1);
    const char *late = post_text(server, "files", "X-Job: overtaken\r\n", "{}");
    assert_contains(exchange(server, late).body, "\"result\":\"cancelled\"");

    studio second = START_STUDIO(scratch_path("served"), "--no-open");
    connection = begin_tangle(second, "interrupted");
    stop_studio(second);
    assert_lacks(read_response(connection).body, "\"result\":\"limit\"");
}

/* Sends every route of the sources each kind of value, under every key that routes read. */
static void odd_requests_get_an_answer(void **state) {
    (void)state;
    const char *values[] = {"null",    "-1",
                            "1e300",   "\"\"",
                            "\"one\"", "\"one/tree.txt\"",
                            "[]",      "{\"one/tree.txt\": 3}"};
    const char *keys[] = {"id",   "seed", "node",  "stage", "drafts", "format",   "name",
                          "room", "map",  "meta",  "job",   "since",  "settings", "text",
                          "x",    "w",    "alone", "game",  "path",   "ruleset"};
    glob_t sources;
    size_t routes = 0;
    assert_int_equal(glob("studio/routes/*.c", 0, NULL, &sources), 0);
    for (size_t i = 0; i < sources.gl_pathc; i++) {
        const char *at = strstr(read_file(sources.gl_pathv[i]).data, "const studio_route studio_");
        for (; at && (at = strstr(at, "{\"")); at += 2, routes++) {
            const char *route = text_of("%.*s", (int)strcspn(at + 2, "\""), at + 2);
            for (size_t v = 0; v < 2 * (sizeof values / sizeof values[0]); v++) {
                const char *body = "{";
                for (size_t k = 0; k < sizeof keys / sizeof keys[0]; k++) {
                    body = text_of("%s\"%s\": %s, ", body, keys[k], values[v / 2]);
                }
                body = text_of("%s\"%s\": \"one\"}", body, v % 2 ? "path" : "other");
                assert_int_equal(exchange(server, post_text(server, route, "", body)).code, 200);
            }
        }
    }
    globfree(&sources);
    assert_true(routes >= 15);
}

static void with_no_path_it_serves_a_copy_of_the_examples(void **state) {
    (void)state;
    setenv("XDG_DATA_HOME", scratch_path("home"), 1);
    const char *edited = scratch_file("home/tileproof/examples/town/town.txt", "# mine\n");
    studio second = START_STUDIO("--no-open");
    json_t *reply = ask(second, "templates/generate", "{ss}", "path", "dungeon");
    assert_string_equal(member(reply, "result"), "ok");
    assert_non_null(json_object_get(reply, "route"));
    reply = ask(second, "rooms/stitch", "{ss}", "path", "celeste");
    assert_string_equal(member(reply, "result"), "ok");
    assert_string_equal(read_file(edited).data, "# mine\n");
    stop_studio(second);
}

static void what_cannot_be_served_is_explained(void **state) {
    (void)state;
    run_result result = RUN("studio", scratch_path("absent"), "--no-open");
    assert_int_equal(result.code, 2);
    assert_contains(result.err, "cannot open");
    result = RUN("studio", "examples", "--no-open", "--port", text_of("%d", server.port));
    assert_int_equal(result.code, 2);
    assert_contains(result.err, "is another program using it?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_replaces_the_file_whole),
        cmocka_unit_test(a_save_spares_what_another_program_did),
        cmocka_unit_test(of_saves_at_once_through_two_studios_one_wins),
        cmocka_unit_test(a_save_waits_for_another_studio_and_compares_again),
        cmocka_unit_test(a_save_keeps_the_encoding_and_the_line_ends),
        cmocka_unit_test(a_file_stands_for_its_folder_unless_that_holds_other_things),
        cmocka_unit_test(json_that_is_no_map_is_not_listed_as_one),
        cmocka_unit_test(long_work_shows_progress_and_can_be_cancelled),
        cmocka_unit_test(odd_requests_get_an_answer),
        cmocka_unit_test(with_no_path_it_serves_a_copy_of_the_examples),
        cmocka_unit_test(what_cannot_be_served_is_explained),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
