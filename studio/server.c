/* Starts and stops the server. */
#include "state.h"

#include <civetweb.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FIRST_USUAL_PORT = 7453, USUAL_PORTS = 8 };

static bool make_secret(char *digits) {
    unsigned char bytes[STUDIO_TOKEN_SIZE / 2];
    FILE *source = fopen("/dev/urandom", "rb");
    bool ok = source && fread(bytes, 1, sizeof bytes, source) == sizeof bytes;
    if (source) {
        fclose(source);
    }
    for (size_t i = 0; ok && i < sizeof bytes; i++) {
        snprintf(digits + 2 * i, 3, "%02x", bytes[i]);
    }
    return ok;
}

static int keep_quiet(const struct mg_connection *connection, const char *message) {
    (void)connection;
    (void)message;
    return 1;
}

static bool listen_on(studio_server *server, int port) {
    char where[32];
    snprintf(where, sizeof where, "127.0.0.1:%d", port);
    /* With no document_root, civetweb itself serves no file. */
    const char *options[][2] = {{"listening_ports", where},
                                {"num_threads", "32"},
                                {"tcp_nodelay", "1"},
                                {"enable_keep_alive", "yes"},
                                {"keep_alive_timeout_ms", "3000"},
                                {"request_timeout_ms", "10000"},
                                {"decode_url", "no"},
                                {NULL, NULL}};
    struct mg_callbacks callbacks = {.begin_request = studio_answer, .log_message = keep_quiet};
    struct mg_server_port bound;
    server->http = mg_start(&callbacks, server, options[0]);
    if (server->http && mg_get_server_ports(server->http, 1, &bound) == 1) {
        server->port = bound.port;
    }
    return server->http != NULL;
}

static bool start_listening(studio_server *server, int port, studio_error *error) {
    for (int i = 0; port == STUDIO_USUAL_PORT && i < USUAL_PORTS; i++) {
        if (listen_on(server, FIRST_USUAL_PORT + i)) {
            return true;
        }
    }
    port = port == STUDIO_USUAL_PORT ? STUDIO_ANY_PORT : port;
    snprintf(error->text, sizeof error->text,
             "cannot listen on port %d of 127.0.0.1; is another program using it?", port);
    return listen_on(server, port);
}

/* Sets the root, and points `file` at the name of the file to open, if the path is one. */
static bool find_root(studio_server *server, const char *path, const char **file,
                      studio_error *error) {
    struct stat info;
    server->root = realpath(path, NULL);
    if (!server->root || stat(server->root, &info) != 0) {
        snprintf(error->text, sizeof error->text, "cannot open '%s': %s", path, strerror(errno));
        return false;
    }
    if (!S_ISDIR(info.st_mode)) {
        char *slash = strrchr(server->root, '/');
        *slash = '\0';
        *file = slash + 1;
    }
    snprintf(error->text, sizeof error->text, "give a folder of levels, and not all of '/'");
    return strlen(server->root) > 1;
}

static bool find_data(studio_server *server, const studio_options *options, studio_error *error) {
    server->data = calloc(options->data_count + 1, sizeof *server->data);
    for (size_t i = 0; server->data && i < options->data_count; i++) {
        server->data[i] = realpath(options->data[i], NULL);
        if (!server->data[i]) {
            snprintf(error->text, sizeof error->text, "cannot open '%s': %s", options->data[i],
                     strerror(errno));
            return false;
        }
        server->data_count++;
    }
    snprintf(error->text, sizeof error->text, "out of memory");
    return server->data != NULL;
}

static bool make_address(studio_server *server, const char *file, studio_error *error) {
    size_t size = 128 + 3 * strlen(file);
    server->address = malloc(size);
    if (!server->address) {
        snprintf(error->text, sizeof error->text, "out of memory");
        return false;
    }
    size_t used = (size_t)snprintf(server->address, size, "http://127.0.0.1:%d/%s/%s", server->port,
                                   server->token, *file ? "#file=" : "");
    mg_url_encode(file, server->address + used, size - used);
    return true;
}

studio_server *studio_start(const studio_options *options, studio_error *error) {
    studio_server *server = calloc(1, sizeof *server);
    if (!server) {
        snprintf(error->text, sizeof error->text, "out of memory");
        return NULL;
    }
    mg_init_library(0);
    json_object_seed(0); /* Before there are threads to race for it. */
    pthread_mutex_init(&server->lock, NULL);
    pthread_mutex_init(&server->saving, NULL);
    pthread_mutex_init(&server->listing, NULL);
    server->page_folder = getenv("TILEPROOF_STUDIO_WEB");
    const char *file = options->first_file ? options->first_file : "";
    snprintf(error->text, sizeof error->text, "cannot read random numbers from /dev/urandom");
    if (!make_secret(server->token) || !find_root(server, options->path, &file, error) ||
        !find_data(server, options, error) || !start_listening(server, options->port, error) ||
        !make_address(server, file, error)) {
        studio_stop(server);
        return NULL;
    }
    server->ready = true;
    return server;
}

void studio_stop(studio_server *server) {
    server->stopping = true;
    studio_remove_launch_page(server);
    if (server->http) {
        mg_stop(server->http);
    }
    mg_exit_library();
    studio_clear_shelf(server);
    json_decref(server->kinds);
    pthread_mutex_destroy(&server->lock);
    pthread_mutex_destroy(&server->saving);
    pthread_mutex_destroy(&server->listing);
    for (size_t i = 0; i < server->data_count; i++) {
        free(server->data[i]);
    }
    free((void *)server->data);
    free(server->address);
    free(server->root);
    free(server);
}

const char *studio_folder(const studio_server *server) {
    return server->root;
}

const char *studio_address(const studio_server *server) {
    return server->address;
}
