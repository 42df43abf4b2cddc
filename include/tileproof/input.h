/* Any file that tileproof reads: what it is, and how it becomes diagnostics, a level, a game, a
 * picture or another format. The command opens every file this way.
 *
 * Here a source whose `data` is NULL stands for the file or folder at its `name`, which is then
 * read, within the bounds of tp_data_confine if the options have such data. A source is borrowed
 * for one call, and nothing that a call makes refers to it. Every call may run on several threads
 * at once. On failure *out is NULL or empty. */
#pragma once

#include "tileproof/formats.h"
#include "tileproof/render.h"
#include "tileproof/search.h"
#include "tileproof/vgdl.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The comments give each kind's name, and whether it has a level (L) and a game (G). */
typedef enum {
    TP_INPUT_UNKNOWN,            /* "unknown" */
    TP_INPUT_TEMPLATES,          /* "templates": a file or a folder; see templates.h. */
    TP_INPUT_MAP,                /* "map" L G: the map JSON; the game is walking. */
    TP_INPUT_TILE_MAP,           /* "tile-map" L G: the map JSON of a level of tiles. */
    TP_INPUT_HELLTAKER,          /* "helltaker" L G: JSON or text, or a game in progress. */
    TP_INPUT_VGDL_GAME,          /* "vgdl-game" */
    TP_INPUT_VGDL_LEVEL,         /* "vgdl-level" L G: or a saved state. It needs `game`. */
    TP_INPUT_SUPERTUX_LEVEL,     /* "supertux-level" L G: or a worldmap. */
    TP_INPUT_SUPERTUX_TILESET,   /* "supertux-tileset" */
    TP_INPUT_SUPERTUX_AUTOTILES, /* "supertux-autotiles" */
    TP_INPUT_TILED_MAP,          /* "tiled-map" L G: our maps of materials are walked. */
    TP_INPUT_TILED_TILESET,      /* "tiled-tileset" */
    TP_INPUT_CELESTE,            /* "celeste": a .bin, a folder of them, or a mod. */
    TP_INPUT_ROOM_METADATA,      /* "room-metadata" */
    TP_INPUT_STITCHED,           /* "stitched" G: a stitched map's JSON; the game is its logic. */
    TP_INPUT_ROOMS               /* "rooms": a folder of SuperTux levels or Tiled maps. */
} tp_input_kind;

typedef struct {
    tp_input_kind kind; /* Zero: told from the content. */
    /* The VGDL game that a level belongs to. With it, text of no other kind is such a level. */
    tp_source game;
    tp_vgdl_options vgdl;
    tp_read_options read; /* Its tileset also dresses a map of materials that is converted. */
    tp_source profile;    /* The JSON of a platform profile. Zero: small Tux. */
    const char *meta;     /* For Celeste maps and rooms, as in tp_rooms_options. */
    bool autotiles;       /* Checking also finds terrain that disagrees with its autotile masks. */
    bool terrain_only;    /* A SuperTux level is cut down as by tp_platform_terrain. */
    uint64_t reserved[8];
} tp_input_options;

/* By the content, and where that leaves doubt by the name. A damaged file has the kind that it
 * seems meant as. TP_INPUT_UNKNOWN also if the file can't be read. */
TP_API tp_input_kind tp_input_kind_of(const tp_source *source, const tp_input_options *options);
/* As listed above; NULL past the last kind. */
TP_API const char *tp_input_kind_name(tp_input_kind kind);
/* For sentences: "a Helltaker level". */
TP_API const char *tp_input_kind_noun(tp_input_kind kind);
TP_API bool tp_input_has_level(tp_input_kind kind);
TP_API bool tp_input_has_game(tp_input_kind kind);

/* Reports every mistake that can be found. The file is sound if the result is TP_OK and no
 * diagnostic is an error. Celeste maps are read from their name, even if `data` is set. */
TP_API tp_status tp_input_check(const tp_source *source, const tp_input_options *options,
                                tp_diags *diags);

/* The calls below give TP_BAD_INPUT, with an error, for a kind that has no such thing. */

/* The level, which is yours. For Helltaker and VGDL it is the view of the game's start. */
TP_API tp_status tp_input_level(const tp_source *source, const tp_input_options *options,
                                tp_diags *diags, tp_level **out);
/* The game, which is yours. */
TP_API tp_status tp_input_game(const tp_source *source, const tp_input_options *options,
                               tp_diags *diags, tp_game **out);

/* The formats that this kind converts to, from index 0; NULL past the last. Each is also its
 * extension. "json" and "txt" follow the kind: a Helltaker level stays one. */
TP_API const char *tp_input_format_name(tp_input_kind kind, size_t index);
/* The file's bytes in write->format, or else in the format of write->path's extension, or else in
 * the kind's first. It warns of what is lost. "png" draws a level, a tileset, rooms
 * or a stitched map. Files that go with the result reach you through write->write_file. */
TP_API tp_status tp_input_convert(const tp_source *source, const tp_input_options *options,
                                  const tp_write_options *write, tp_diags *diags, tp_bytes *out);

/* Reads the actions that were recorded for `game`: an actions file, a GVGAI log or a SuperTux demo.
 * The plan is yours; its cost is 0. *seed, which may be NULL, changes only if the file names one.
 */
TP_API tp_status tp_input_actions(const tp_game *game, const tp_source *source, tp_diags *diags,
                                  tp_plan *out, int64_t *seed);

#ifdef __cplusplus
}
#endif
