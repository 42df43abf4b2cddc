/* The studio as the command sees it: an HTTP server on loopback, for the files of one folder. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct studio_server studio_server;

/* Why something failed, as a sentence without its full stop. */
typedef struct {
    char text[512];
} studio_error;

enum {
    STUDIO_ANY_PORT = 0,
    /* A browser keeps unsaved text by port, so the same one is tried first each time. */
    STUDIO_USUAL_PORT = -1
};

typedef struct {
    const char *path; /* A folder, or a file to open within its folder. */
    int port;
    const char *const *data; /* Folders of a game's tilesets and images, which are only read. */
    size_t data_count;
    const char
        *first_file; /* What the page opens if `path` is a folder; NULL leaves it to the page. */
} studio_options;

/* Serves on other threads until studio_stop. NULL on failure. */
studio_server *studio_start(const studio_options *options, studio_error *error);
/* Cancels the work in hand, waits for it, and frees the server. */
void studio_stop(studio_server *server);

const char *studio_folder(const studio_server *server);
/* With the token. */
const char *studio_address(const studio_server *server);

/* False if no browser could be started. */
bool studio_open_browser(studio_server *server);

/* Copies the examples into the user's data folder, sparing the files that are there already.
 * Returns that folder, which the caller frees, or NULL. */
char *studio_copy_examples(studio_error *error);
