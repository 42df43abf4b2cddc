/* Decides whether a request may be answered, and answers it.
 *
 * Every address starts with the token. A cookie would not do: browsers send those to every port of
 * a host, and so to other local servers. */
#include "embedded.h"
#include "state.h"

#include <civetweb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_REQUEST = 16 << 20, STACK_SIZE = 8 << 20 };

/* The page may load its own files and nothing else, and no string can become markup or code. */
static const char POLICY[] =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: same-origin\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Cache-Control: no-store\r\n";

/* These return the status code, as civetweb wants. */
static int respond(struct mg_connection *connection, int code, const char *type, const char *data,
                   size_t size) {
    mg_printf(connection, "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s%s\r\n",
              code, mg_get_response_code_text(connection, code), type, size, POLICY,
              code == 200 ? "" : "Connection: close\r\n");
    mg_write(connection, data, size);
    return code;
}

static int refuse(struct mg_connection *connection, int code, const char *reason) {
    mg_disable_connection_keep_alive(connection); /* Or civetweb would read the whole body. */
    return respond(connection, code, "text/plain; charset=utf-8", reason, strlen(reason));
}

/* Takes the same time wherever the first wrong digit is. */
static bool starts_with_secret(const char *text, const char *secret) {
    if (strlen(text) < STUDIO_TOKEN_SIZE) {
        return false;
    }
    unsigned difference = 0;
    for (size_t i = 0; i < STUDIO_TOKEN_SIZE; i++) {
        difference |= (unsigned char)text[i] ^ (unsigned char)secret[i];
    }
    return difference == 0;
}

/* A site that has pointed its own name at 127.0.0.1 gives that name as the host. */
static bool is_own_host(const studio_server *server, const char *host) {
    char by_number[32];
    char by_name[32];
    snprintf(by_number, sizeof by_number, "127.0.0.1:%d", server->port);
    snprintf(by_name, sizeof by_name, "localhost:%d", server->port);
    return host && (strcmp(host, by_number) == 0 || strcmp(host, by_name) == 0);
}

static bool is_own_origin(const char *origin, const char *host) {
    return !origin || (strncmp(origin, "http://", 7) == 0 && strcmp(origin + 7, host) == 0);
}

static const char *media_type(const char *name) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < sizeof types / sizeof types[0]; i++) {
        if (strcmp(extension, types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return NULL;
}

static int send_page_file(const studio_server *server, struct mg_connection *connection,
                          const char *name) {
    const char *type = media_type(name);
    if (type && server->page_folder && !strstr(name, "..")) {
        char path[4096];
        tp_bytes bytes;
        snprintf(path, sizeof path, "%s/%s", server->page_folder, name);
        if (tp_file_read(path, NULL, &bytes) == TP_OK) {
            respond(connection, 200, type, bytes.data, bytes.size);
            tp_bytes_free(&bytes);
            return 200;
        }
    }
    for (const tp_source *file = studio_page; type && file->name; file++) {
        if (strcmp(file->name, name) == 0) {
            return respond(connection, 200, type, file->data, file->size);
        }
    }
    return refuse(connection, 404, "There is no such page.\n");
}

/* NULL unless the body arrives whole and is a JSON object. */
static json_t *read_body(struct mg_connection *connection, size_t size) {
    char *text = malloc(size + 1);
    size_t used = 0;
    while (text && used < size) {
        int count = mg_read(connection, text + used, size - used);
        if (count <= 0) {
            break;
        }
        used += (size_t)count;
    }
    json_t *body = text && used == size ? json_loadb(text, size, 0, NULL) : NULL;
    free(text);
    if (!json_is_object(body)) {
        json_decref(body);
        return NULL;
    }
    return body;
}

static int run_route(studio_server *server, struct mg_connection *connection, const char *name) {
    const studio_route *route = studio_find_route(name);
    long long size = mg_get_request_info(connection)->content_length;
    if (!route) {
        return refuse(connection, 404, "There is no such route.\n");
    }
    if (size < 0 || mg_get_header(connection, "Transfer-Encoding")) {
        return refuse(connection, 411, "A request must give its length.\n");
    }
    if (size > LARGEST_REQUEST) {
        return refuse(connection, 413, "The request is over the limit of 16 MB.\n");
    }
    json_t *in = read_body(connection, (size_t)size);
    if (!in) {
        return refuse(connection, 400, "A request must be a JSON object.\n");
    }
    char *reply = studio_run(server, route, in, mg_get_header(connection, "X-Job"));
    json_decref(in);
    int code = reply ? respond(connection, 200, "application/json", reply, strlen(reply))
                     : refuse(connection, 500, "The studio ran out of memory.\n");
    free(reply);
    return code;
}

typedef struct {
    studio_server *server;
    struct mg_connection *connection;
    const char *route;
    int code;
} task;

static void *run_task(void *user) {
    task *work = user;
    work->code = run_route(work->server, work->connection, work->route);
    return NULL;
}

/* civetweb's own threads may have as little as 100 kB of stack, which is too little to parse a
 * deeply nested request or file on. */
static int run_with_full_stack(task work) {
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) == 0) {
        if (pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
            pthread_create(&thread, &attributes, run_task, &work) == 0) {
            pthread_join(thread, NULL);
        }
        pthread_attr_destroy(&attributes);
    }
    return work.code ? work.code : refuse(work.connection, 500, "The studio ran out of threads.\n");
}

static int redirect_to_page(const studio_server *server, struct mg_connection *connection) {
    mg_printf(connection, "HTTP/1.1 303 See Other\r\nLocation: %s\r\nContent-Length: 0\r\n%s\r\n",
              server->address, POLICY);
    return 303;
}

int studio_answer(struct mg_connection *connection) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    studio_server *server = request->user_data;
    const char *host = mg_get_header(connection, "Host");
    if (!server->ready) {
        return refuse(connection, 503, "The studio is starting.\n");
    }
    if (!is_own_host(server, host) || !is_own_origin(mg_get_header(connection, "Origin"), host)) {
        return refuse(connection, 403, "The studio answers its own page alone.\n");
    }
    const char *path = request->local_uri && *request->local_uri ? request->local_uri + 1 : "";
    if (!starts_with_secret(path, server->token)) {
        return refuse(connection, 403, "Open the address that 'tileproof studio' printed.\n");
    }
    path += STUDIO_TOKEN_SIZE;
    if (*path != '/') {
        return *path ? refuse(connection, 404, "There is no such page.\n")
                     : redirect_to_page(server, connection);
    }
    bool is_route = strncmp(path, "/api/", 5) == 0;
    if (strcmp(request->request_method, is_route ? "POST" : "GET") != 0) {
        return refuse(connection, 405, "Pages take GET, and routes POST.\n");
    }
    return is_route ? run_with_full_stack((task){server, connection, path + 5})
                    : send_page_file(server, connection, path[1] ? path + 1 : "index.html");
}
