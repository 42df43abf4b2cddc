/* What the studio asks of the user's desktop: a browser, and a place for the examples. */
#include "embedded.h"
#include "state.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

extern char **environ;

enum { LONGEST_PATH = 4096 };

static bool launch(char *program, char *page) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++) {
        posix_spawn_file_actions_addopen(&files, file, "/dev/null", O_RDWR, 0);
    }
    /* In a group of its own, the browser outlives the Ctrl-C that stops the studio. */
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char *words[] = {program, page, NULL};
    pid_t child;
    bool started = posix_spawnp(&child, program, &files, &attributes, words, environ) == 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return started;
}

static const char *folder_for_temporary_files(void) {
    const char *const variables[] = {"XDG_RUNTIME_DIR", "TMPDIR"};
    for (size_t i = 0; i < sizeof variables / sizeof variables[0]; i++) {
        const char *folder = getenv(variables[i]);
        if (folder && folder[0] == '/' && access(folder, W_OK) == 0) {
            return folder;
        }
    }
    return "/tmp";
}

/* The folder is new, and closed to other users. The address needs no escaping, since the name of a
 * file in it is percent-encoded. */
static bool write_launch_page(studio_server *server) {
    char folder[LONGEST_PATH];
    char path[2 * LONGEST_PATH];
    snprintf(folder, sizeof folder, "%s/tileproof-XXXXXX", folder_for_temporary_files());
    if (!mkdtemp(folder)) {
        return false;
    }
    snprintf(path, sizeof path, "%s/studio.html", folder);
    server->launch_page = strdup(path);
    if (!server->launch_page) {
        rmdir(folder);
        return false;
    }
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool is_written = file >= 0 && dprintf(file,
                                           "<!doctype html>\n<meta charset=\"utf-8\">\n"
                                           "<meta name=\"color-scheme\" content=\"light dark\">\n"
                                           "<meta http-equiv=\"refresh\" content=\"0; url=%s\">\n"
                                           "<title>tileproof studio</title>\n"
                                           "<a href=\"%s\">Open the studio</a>\n",
                                           server->address, server->address) > 0;
    return file >= 0 && close(file) == 0 && is_written;
}

void studio_remove_launch_page(studio_server *server) {
    if (server->launch_page) {
        unlink(server->launch_page);
        *strrchr(server->launch_page, '/') = '\0';
        rmdir(server->launch_page);
    }
    free(server->launch_page);
    server->launch_page = NULL;
}

bool studio_open_browser(studio_server *server) {
#ifdef __APPLE__
    char opener[] = "open";
#else
    char opener[] = "xdg-open";
#endif
    studio_remove_launch_page(server);
    if (!write_launch_page(server)) {
        return false;
    }
    char *chosen = getenv("BROWSER");
    return (chosen && *chosen && launch(chosen, server->launch_page)) ||
           launch(opener, server->launch_page);
}

static bool find_examples_folder(char *folder, size_t size) {
    const char *data = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (data && data[0] == '/') {
        return (size_t)snprintf(folder, size, "%s/tileproof/examples", data) < size;
    }
    return home && home[0] == '/' &&
           (size_t)snprintf(folder, size, "%s/.local/share/tileproof/examples", home) < size;
}

char *studio_copy_examples(studio_error *error) {
    char folder[LONGEST_PATH];
    if (!find_examples_folder(folder, sizeof folder)) {
        snprintf(error->text, sizeof error->text,
                 "there is no place to copy the examples to; set HOME, or give a folder");
        return NULL;
    }
    tp_diags *diags = tp_diags_new();
    tp_status status = TP_OK;
    for (const tp_source *file = studio_examples; status == TP_OK && file->name; file++) {
        char path[2 * LONGEST_PATH];
        struct stat info;
        snprintf(path, sizeof path, "%s/%s", folder, file->name);
        if (lstat(path, &info) != 0) {
            status = tp_file_write(path, file->data, file->size, diags);
        }
    }
    const tp_diag *problem = diags ? tp_diags_get(diags, 0) : NULL;
    snprintf(error->text, sizeof error->text, "%s: %s", problem ? problem->file : "the examples",
             problem ? problem->text : "out of memory");
    tp_diags_free(diags);
    return status == TP_OK ? strdup(folder) : NULL;
}
