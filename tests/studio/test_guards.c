/* Whom the studio answers, and what it will not touch. */
#include "client.h"

#include <arpa/inet.h>
#include <errno.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Any reader that got at this would quote it in an error. */
#define SECRET "[root]\nhush (hush_hush)\n"
#define HOUSE "=== STRUCTURES ===\nhut 4/4/1, building\n=== TREE ===\n[root]\nhome (hut)\n"

static studio server;

static void link_to(const char *target, const char *name) {
    assert_int_equal(symlink(target, scratch_path(name)), 0);
}

static int set_up(void **state) {
    (void)state;
    scratch_file("served/map/map.txt", HOUSE);
    scratch_file("served/.hidden/notes.txt", SECRET);
    scratch_file("served-too/secret.txt", SECRET);
    scratch_file("secret.txt", SECRET);
    link_to("../../secret.txt", "served/map/out.txt");
    link_to("../served-too", "served/door");
    link_to("../unborn.txt", "served/dangling.txt");
    link_to(".hidden/notes.txt", "served/shy.txt");
    link_to("map/map.txt", "served/within.txt");
    assert_int_equal(mkfifo(scratch_path("served/pipe.txt"), 0600), 0);
    server = START_STUDIO(scratch_path("served"), "--no-open");
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    stop_studio(server);
    return 0;
}

/* 0, or why a socket can't have the server's port at that address. */
static int try_to_bind(uint32_t host) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)server.port),
                                  .sin_addr.s_addr = htonl(host)};
    int own = socket(AF_INET, SOCK_STREAM, 0);
    int error = bind(own, (struct sockaddr *)&address, sizeof address) == 0 ? 0 : errno;
    close(own);
    return error;
}

/* A server on all addresses would hold its port at the second one too. */
static void it_listens_on_loopback_only(void **state) {
    (void)state;
    assert_int_equal(try_to_bind(INADDR_LOOPBACK), EADDRINUSE);
    assert_int_not_equal(try_to_bind(INADDR_LOOPBACK + 1), EADDRINUSE);
}

static int code_of_get(const char *path) {
    return exchange(server, get_text(server, path)).code;
}

static void every_address_needs_the_token(void **state) {
    (void)state;
    assert_int_equal(code_of_get(text_of("/%s/", server.token)), 200);
    assert_int_equal(code_of_get("/"), 403);
    assert_int_equal(code_of_get("/index.html"), 403);
    assert_int_equal(code_of_get(text_of("/%.31s/", server.token)), 403);
    for (int i = 0; i < 32; i++) {
        studio guess = server;
        guess.token = text_of("%.*s%c%s", i, server.token, server.token[i] == '0' ? '1' : '0',
                              server.token + i + 1);
        response answer = exchange(server, post_text(guess, "files", "", "{}"));
        assert_int_equal(answer.code, 403);
        assert_lacks(text_of("%s%s", answer.head, answer.body), server.token);
    }
}

static void wait_for_file(const char *path) {
    for (int i = 0; i < 6000 && !file_exists(path); i++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
}

static void assert_private(const char *path) {
    struct stat info;
    assert_int_equal(lstat(path, &info), 0);
    assert_int_equal(info.st_mode & 077, 0);
}

/* Other users can read a browser's command line. */
static void each_run_has_a_new_token_and_the_browser_gets_it_in_a_private_file(void **state) {
    (void)state;
    const char *opened = scratch_path("opened");
    const char *browser = scratch_file(
        "browser", text_of("#!/bin/sh\nprintf %%s \"$1\" >'%s.new'; mv '%s.new' '%s'\n", opened,
                           opened, opened));
    chmod(browser, 0700);
    setenv("BROWSER", browser, 1);
    studio second = START_STUDIO(scratch_file("odd/\"><b>&.txt", HOUSE));
    wait_for_file(opened);
    const char *page = read_file(opened).data;
    const char *folder = text_of("%.*s", (int)(strrchr(page, '/') - page), page);
    assert_int_equal(strspn(second.token, "0123456789abcdef"), 32);
    assert_string_not_equal(second.token, server.token);
    assert_lacks(page, second.token);
    assert_private(page);
    assert_private(folder);
    assert_contains(read_file(page).data,
                    text_of("url=http://127.0.0.1:%d/%s/#file=%%22%%3e%%3cb%%3e%%26.txt\">",
                            second.port, second.token));
    stop_studio(second);
    assert_false(file_exists(folder));
}

static int code_with_host(const char *line) {
    return exchange(server,
                    text_of("GET /%s/ HTTP/1.0\r\n%sConnection: close\r\n\r\n", server.token, line))
        .code;
}

static void another_host_is_refused(void **state) {
    (void)state;
    int port = server.port;
    assert_int_equal(code_with_host(text_of("Host: localhost:%d\r\n", port)), 200);
    assert_int_equal(code_with_host(text_of("Host: rebound.invalid:%d\r\n", port)), 403);
    assert_int_equal(code_with_host(text_of("Host: localhost:%d.invalid\r\n", port)), 403);
    assert_int_equal(code_with_host("Host: 127.0.0.1\r\n"), 403);
    assert_int_equal(code_with_host(""), 403);
}

static int code_of_save_from(const char *origin) {
    const char *body = "{\"path\": \"from-afar.txt\", \"text\": \"x\"}";
    return exchange(server, post_text(server, "file/save", text_of("Origin: %s\r\n", origin), body))
        .code;
}

static void another_origin_is_refused(void **state) {
    (void)state;
    assert_int_equal(code_of_save_from("http://site.invalid"), 403);
    assert_int_equal(code_of_save_from("null"), 403);
    assert_int_equal(code_of_save_from(text_of("http://127.0.0.1:%d", server.port + 1)), 403);
    assert_int_equal(code_of_save_from(text_of("https://127.0.0.1:%d", server.port)), 403);
    assert_false(file_exists(scratch_path("served/from-afar.txt")));
    assert_int_equal(code_of_save_from(text_of("http://127.0.0.1:%d", server.port)), 200);
    assert_true(file_exists(scratch_path("served/from-afar.txt")));
}

static void no_route_reaches_outside_the_folder(void **state) {
    (void)state;
    const char *paths[] = {"../secret.txt",
                           "map/../../secret.txt",
                           "../served-too/secret.txt",
                           "..",
                           "map/out.txt",
                           "door/secret.txt",
                           "door",
                           "door/new.txt",
                           "dangling.txt",
                           "shy.txt",
                           ".hidden/notes.txt",
                           scratch_path("secret.txt")};
    const char *routes[] = {"file/read",           "file/save",        "templates/generate",
                            "templates/thumbnail", "templates/export", "rooms/describe",
                            "rooms/picture",       "rooms/stitch",     "rooms/open",
                            "play/open",           "tilesets/open",    "templates/sources"};
    for (size_t i = 0; i < sizeof paths / sizeof paths[0]; i++) {
        for (size_t j = 0; j < sizeof routes / sizeof routes[0]; j++) {
            json_t *reply =
                ask(server, routes[j], "{ss ss ss}", "path", paths[i], "text", "x", "room", "a");
            assert_string_equal(member(reply, "result"), "bad-input");
            assert_contains(member(reply, "error"), "outside the studio's folder");
            assert_lacks(dump(reply), "hush");
        }
        json_t *reply = ask(server, "rooms/describe", "{ss ss}", "path", "map", "meta", paths[i]);
        assert_contains(member(reply, "error"), "outside the studio's folder");
        reply = ask(server, "play/open", "{ss ss}", "path", "within.txt", "game", paths[i]);
        assert_contains(member(reply, "error"), "outside the studio's folder");
    }
    assert_string_equal(read_file(scratch_path("secret.txt")).data, SECRET);
    assert_false(file_exists(scratch_path("unborn.txt")));
    assert_false(file_exists(scratch_path("served-too/new.txt")));
    assert_string_equal(member(ask(server, "file/read", "{ss}", "path", "within.txt"), "text"),
                        HOUSE);
    assert_contains(dump(ask(server, "file/read", "{ss}", "path", "pipe.txt")), "neither a file");
}

static void a_folder_does_not_lead_outside_through_its_links(void **state) {
    (void)state;
    const char *listed = dump(ask(server, "files", "{}"));
    assert_contains(listed, "map/map.txt");
    assert_contains(listed, "within.txt");
    const char *unlisted[] = {"out.txt", "secret", "notes", "shy", "pipe", "dangling"};
    for (size_t i = 0; i < sizeof unlisted / sizeof unlisted[0]; i++) {
        assert_lacks(listed, unlisted[i]);
    }
    json_t *reply = ask(server, "templates/generate", "{ss}", "path", "map");
    assert_string_equal(member(reply, "result"), "ok");
    assert_lacks(dump(reply), "hush");
}

static void a_file_does_not_lead_outside_through_the_names_in_it(void **state) {
    (void)state;
    const char *map = "{\"type\": \"map\", \"orientation\": \"orthogonal\", \"width\": 1, "
                      "\"height\": 1, \"tilewidth\": 32, \"tileheight\": 32, \"layers\": [], "
                      "\"tilesets\": [{\"firstgid\": 1, \"source\": \"../beside.tsj\"}]}";
    const char *path = scratch_file("served/room.tmj", map);
    scratch_file("beside.tsj", "{\"hush\": }");
    assert_contains(RUN("check", path).err, "beside.tsj:1"); /* The command does follow it. */
    scratch_file("served/tiles.strf", "(supertux-tiles (import-tileset (file \"linked.strf\")))");
    scratch_file("beside.strf", "(supertux-tiles (hush");
    link_to("../beside.strf", "served/linked.strf");
    const char *requests[][2] = {
        {"rooms/describe", "room.tmj"}, {"play/open", "room.tmj"}, {"tilesets/open", "tiles.strf"}};
    for (size_t i = 0; i < sizeof requests / sizeof requests[0]; i++) {
        const char *reply = dump(ask(server, requests[i][0], "{ss}", "path", requests[i][1]));
        assert_contains(reply, "outside");
        assert_lacks(reply, "beside.tsj\",\"line\":1");
        assert_lacks(reply, "linked.strf\",\"line\":1");
    }
}

static void only_the_page_is_served_as_a_page(void **state) {
    (void)state;
    scratch_file("served/own.html", "<p>hush</p>");
    const char *names[] = {"own.html", "map/map.txt", "%2e%2e/secret.txt", "../secret.txt"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        assert_in_range(code_of_get(text_of("/%s/%s", server.token, names[i])), 403, 404);
    }
    assert_int_equal(code_of_get(text_of("/%s/api/files", server.token)), 405);
    const char *head = exchange(server, get_text(server, text_of("/%s/", server.token))).head;
    assert_contains(head, "default-src 'none'; script-src 'self';");
    assert_contains(head, "require-trusted-types-for 'script'");
    assert_contains(head, "nosniff");
}

static int code_of_post_with(const char *header) {
    return exchange(server, text_of("POST /%s/api/files HTTP/1.1\r\nHost: 127.0.0.1:%d\r\n"
                                    "Connection: close\r\n%s\r\n\r\n",
                                    server.token, server.port, header))
        .code;
}

static void requests_are_bounded(void **state) {
    (void)state;
    assert_int_equal(code_of_post_with("Content-Length: 16777217"), 413);
    assert_int_equal(code_of_post_with("Content-Length: 9000000000000"), 413);
    assert_int_equal(code_of_post_with("Transfer-Encoding: chunked"), 411);
    assert_int_equal(code_of_post_with(text_of("X-Long: %020000d", 0)), 400);
    char nested[20000] = "{\"a\":";
    memset(nested + strlen(nested), '[', sizeof nested - strlen(nested) - 1);
    const char *bodies[] = {"", "[]", "{", "{\"path\": \"a\\u0000b\"}", nested};
    for (size_t i = 0; i < sizeof bodies / sizeof bodies[0]; i++) {
        assert_int_equal(exchange(server, post_text(server, "files", "", bodies[i])).code, 400);
    }
    assert_string_equal(member(ask(server, "files", "{}"), "result"), "ok");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_listens_on_loopback_only),
        cmocka_unit_test(every_address_needs_the_token),
        cmocka_unit_test(each_run_has_a_new_token_and_the_browser_gets_it_in_a_private_file),
        cmocka_unit_test(another_host_is_refused),
        cmocka_unit_test(another_origin_is_refused),
        cmocka_unit_test(no_route_reaches_outside_the_folder),
        cmocka_unit_test(a_folder_does_not_lead_outside_through_its_links),
        cmocka_unit_test(a_file_does_not_lead_outside_through_the_names_in_it),
        cmocka_unit_test(only_the_page_is_served_as_a_page),
        cmocka_unit_test(requests_are_bounded),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
