/* Reading images, such as the sprites that a VGDL game names. */
#pragma once

#include "tileproof/formats.h"
#include "tileproof/render.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Decodes a PNG file of any colour type. TP_LIMIT for over 2^26 pixels. On failure *out is
 * empty. */
TP_API tp_status tp_image_read_png(const tp_source *source, tp_diags *diags, tp_image *out);

/* Folders of PNG files, each of which is read once, when it is first asked for.
 *
 * The image "oryx/bat1" is the file oryx/bat1.png in the first folder that has one, if need be with
 * the file's name in another letter case. A name never leads out of the folders: one that is
 * absolute or has a ".." in its path is refused, and so is a symbolic link to somewhere else. */
typedef struct tp_image_folders tp_image_folders;

/* TP_BAD_INPUT if a path is no folder. A file that is later refused or can't be read is a warning
 * in `diags`, which must therefore outlive the folders. On failure *out is NULL. */
TP_API tp_status tp_image_folders_new(const char *const *paths, size_t count, tp_diags *diags,
                                      tp_image_folders **out);
TP_API void tp_image_folders_free(tp_image_folders *folders);
/* Tells you of each file as it is read, on the thread that draws. The path lasts for that call. */
TP_API void tp_image_folders_watch(tp_image_folders *folders, tp_read_watcher on_read, void *user);
/* How many images have been read so far. */
TP_API size_t tp_image_folders_count(const tp_image_folders *folders);
/* For tp_render_options. It is valid while the folders are, on one thread at a time. */
TP_API tp_image_source tp_image_folders_source(tp_image_folders *folders);

#ifdef __cplusplus
}
#endif
