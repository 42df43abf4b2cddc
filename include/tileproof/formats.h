/* Levels and tilesets as files. */
#pragma once

#include "tileproof/tileset.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where SuperTux's tilesets and images are found: folders and add-ons' zip files, laid over each
 * other so that the first to have a file wins. It keeps what it has read, and threads may share it.
 *
 * A file of any format may name files in these folders. Beyond them it reaches only its own
 * surroundings, whatever links, ".." or absolute paths it uses: see docs/files.md. */
typedef struct tp_data tp_data;

/* If none of the paths is a folder, an installed SuperTux comes after them. */
TP_API tp_status tp_data_new(const char *const *paths, size_t count, tp_diags *diags,
                             tp_data **out);
/* Levels and tilesets that were read with it stay valid. */
TP_API void tp_data_free(tp_data *data);
/* For a server. Every call that is given this data then reads only regular files in these folders
 * and in the data's own, with links resolved. That holds for the paths that you pass, too. Call it
 * once, before the data is used. TP_BAD_INPUT if a path is no folder; after any failure the data is
 * confined all the same. */
TP_API tp_status tp_data_confine(tp_data *data, const char *const *folders, size_t count,
                                 tp_diags *diags);
typedef void (*tp_read_watcher)(void *user, const char *path);
/* Tells you of each file that is read with this data because another file names it or a folder
 * holds it: tilesets, images, rooms and metadata. Call it before the data is used. `on_read` runs
 * on any thread, perhaps twice for a file, for as long as anything that was read with the data
 * lives. The path lasts for that call. */
TP_API void tp_data_watch(tp_data *data, tp_read_watcher on_read, void *user);
/* TP_BAD_INPUT if the data is confined, and the path leads outside or to a pipe or a device. Ask
 * before a call that takes a path and no data; such calls stay within that path. Data that is NULL
 * or not confined allows everything. */
TP_API tp_status tp_data_allows(const tp_data *data, const char *path, tp_diags *diags);
/* tp_file_read, for a path that the data allows. */
TP_API tp_status tp_data_read(const tp_data *data, const char *path, tp_diags *diags,
                              tp_bytes *out);

typedef struct {
    tp_data *data; /* NULL: an installed SuperTux. */
    /* A level's tileset that can't be read is a warning, and not an error. */
    bool tileset_optional;
    const tp_tileset *tileset; /* Takes the place of the one that a SuperTux level names. */
    uint64_t reserved[8];
} tp_read_options;

/* Reads the map JSON, a SuperTux level or worldmap, or a Tiled map, and tells them apart by their
 * content. The source's name is taken for its path, from which the files that it names are found.
 * What the model has no field for becomes a property, and is written back.
 * On failure *out is NULL. */
TP_API tp_status tp_level_read(const tp_source *source, const tp_read_options *options,
                               tp_diags *diags, tp_level **out);
/* The same for a file, with the default options. */
TP_API tp_status tp_level_load(const char *path, tp_diags *diags, tp_level **out);

/* Reads a SuperTux tileset (.strf) or a Tiled one (.tsx, .tsj). Autotiles (.satc) give SuperTux's
 * own tileset with those autotiles. `data` may be NULL, as above. On failure *out is NULL. */
TP_API tp_status tp_tileset_read(const tp_source *source, tp_data *data, tp_diags *diags,
                                 tp_tileset **out);
/* `path` may also be a name within the data, such as "images/tiles.strf". */
TP_API tp_status tp_tileset_load(const char *path, tp_data *data, tp_diags *diags,
                                 tp_tileset **out);

typedef struct {
    /* A name from tp_level_format_name(). NULL: "json", or for tp_level_save what the extension
     * says. */
    const char *format;
    int32_t cell_size; /* For pictures. 0: as tp_render_cell_size chooses. */
    /* Where the bytes will be kept. File names in them are relative to it. A Tiled map's images are
     * named after it, with a number where another file has that name. tp_level_save sets it. */
    const char *path;
    /* Receives the files that go with the level, such as those images. NULL: tp_level_save writes
     * them, and tp_level_write warns that they are left out. */
    tp_status (*write_file)(void *user, const char *path, const tp_bytes *bytes, tp_diags *diags);
    void *user;
    /* A map of materials is dressed in this tileset first, as by tp_level_autotile with `terrain`
     * for its choices. Without one, "stl" and "stwm" take SuperTux's own from `data`. */
    const tp_tileset *tileset;
    tp_properties terrain;
    tp_data *data;
    uint64_t reserved[8];
} tp_write_options;

/* The formats that can be written, from index 0; NULL past the last: "json" (the map JSON), "png",
 * "txt" (NOPE's tile names), "chars" (a character a cell), Tiled's "tmx" and "tmj", SuperTux's
 * "stl" and "stwm", "lua" (as Tiled exports it, for LÖVE), and "ldtk". */
TP_API const char *tp_level_format_name(size_t index);
/* The format that the path's extension stands for, in any letter case, or NULL. */
TP_API const char *tp_level_format_of(const char *path);

/* Warns of what the format cannot hold. On failure *out is empty. */
TP_API tp_status tp_level_write(const tp_level *level, const tp_write_options *options,
                                tp_diags *diags, tp_bytes *out);
/* The seed, size, nodes and paths of the map JSON, without any cells. It can't be read back. */
TP_API tp_status tp_level_write_graph(const tp_level *level, tp_bytes *out);
/* The file appears whole or not at all, and after those that go with it. */
TP_API tp_status tp_level_save(const tp_level *level, const char *path,
                               const tp_write_options *options, tp_diags *diags);

#ifdef __cplusplus
}
#endif
