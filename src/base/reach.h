/* The one rule for files that the user did not name, but that another file names or a folder holds.
 * Such a file is opened only if, with links resolved, it is a regular file in a folder of the
 * reach. docs/files.md says which folders each reader puts there. */
#pragma once

#include "base/diag.h"
#include "base/file.h"

/* Zero reaches nothing. Threads may share one that no longer changes. */
typedef struct {
    TP_ARRAY(char *) folders;                      /* With links resolved; from malloc. */
    bool is_closed;                                /* It takes no more folders. */
    void (*on_read)(void *user, const char *path); /* As in tp_data_watch; may be NULL. */
    void *user;
} tp_reach;

/* These three give false if memory ran out. A folder that does not exist adds nothing. */
bool tp_reach_add(tp_reach *reach, const char *folder);
/* For a map that keeps its tilesets in "../tilesets": its folder, the one above, and the nearest
 * above those that has a Tiled project file. It never climbs into a common folder. */
bool tp_reach_add_project(tp_reach *reach, const char *folder);
bool tp_reach_copy(const tp_reach *reach, tp_reach *out);
void tp_reach_free(tp_reach *reach);

typedef enum {
    TP_REACH_FILE,
    TP_REACH_FOLDER,
    TP_REACH_SPECIAL, /* A pipe, a socket or a device. */
    TP_REACH_MISSING,
    TP_REACH_OUTSIDE, /* Whether it exists or not, so that the answer gives nothing away. */
    TP_REACH_UNKNOWN  /* Memory ran out. */
} tp_reach_kind;

tp_reach_kind tp_reach_look(const tp_reach *reach, const char *path);
/* Why such a path is not read, in words that follow its name: "is missing". NULL for a file. */
const char *tp_reach_refusal(const tp_reach *reach, tp_reach_kind kind);

/* As tp_file_read. A refusal is TP_BAD_INPUT. */
tp_status tp_reach_read(const tp_reach *reach, const char *path, tp_diags *diags, tp_bytes *out);

/* As tp_list_folder, but what is no regular file in or below that folder is left out, with a
 * warning. */
tp_status tp_reach_list(const char *folder, const char *extension, tp_arena *arena, tp_diags *diags,
                        tp_path_list *paths);

/* Whether a file whose name we chose may be written or moved: it must be new or a regular file,
 * in or below `folder`. TP_NO if it is not. */
tp_status tp_reach_may_write(const char *folder, const char *path);
