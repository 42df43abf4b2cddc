/* The server's state, for the files of this folder. */
#pragma once

#include "server.h"
#include "studio.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    STUDIO_TOKEN_SIZE = 32, /* Hexadecimal digits. */
    STUDIO_JOB_NAME_SIZE = 40,
    STUDIO_MOST_JOBS = 64,
    STUDIO_SHELF_SIZE = 96
};

/* A call that the page can follow and cancel, by a name of its own choosing. */
typedef struct {
    struct studio_server *server;
    char name[STUDIO_JOB_NAME_SIZE + 1];
    bool running;
    _Atomic uint64_t done, total;
    _Atomic int64_t last_asked; /* In seconds. */
    atomic_bool cancelled;
} studio_job;

typedef struct studio_kept studio_kept;

struct studio_server {
    struct mg_context *http;
    char *root; /* Absolute, and free of links. */
    char **data;
    size_t data_count;
    int port;
    char token[STUDIO_TOKEN_SIZE + 1];
    char *address;
    /* A private file that leads the browser to the address, or NULL. The address itself must stay
     * off the browser's command line, which other users can read. */
    char *launch_page;
    const char *page_folder; /* Serves the page from disk, while working on it; or NULL. */
    atomic_bool ready, stopping;

    pthread_mutex_t saving;
    pthread_mutex_t listing; /* Guards the next two. */
    json_t *kinds;           /* For each listed path, its entry in the last listing. */
    int64_t revision;        /* Counts the listings that differed from the one before. */

    pthread_mutex_t lock; /* Guards all that follows. */
    studio_job jobs[STUDIO_MOST_JOBS];
    size_t next_job;
    studio_kept *shelf[STUDIO_SHELF_SIZE];
    int64_t shelf_clock;
};

/* http.c: civetweb's callback for every request. */
struct mg_connection;
int studio_answer(struct mg_connection *connection);

/* call.c. NULL if there is no such route. */
const studio_route *studio_find_route(const char *name);
/* Returns the reply's JSON text from malloc, or NULL. `job` may be NULL. */
char *studio_run(studio_server *server, const studio_route *route, json_t *in, const char *job);

/* desktop.c */
void studio_remove_launch_page(studio_server *server);

/* routes/jobs.c */
tp_progress studio_job_begin(studio_server *server, const char *name);
void studio_job_end(studio_server *server, tp_progress progress);

/* shelf.c */
void studio_clear_shelf(studio_server *server);
