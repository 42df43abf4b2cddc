/* Pictures of levels of tiles, and of tilesets. */
#pragma once

#include "tileproof/render.h"
#include "tileproof/tileset.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    tp_rect view;        /* Pixels of the level. All zero: the whole level. */
    bool is_camera;      /* The view is the game's camera, so layers scroll at their own speeds. */
    int32_t cell_size;   /* The picture is scaled so that a cell is this wide. 0: not scaled. */
    double seconds;      /* Picks the frame of each animation. */
    const bool *layers;  /* For each layer, whether to draw it. NULL: those that are not hidden. */
    uint32_t background; /* 0xAARRGGBB; 0 leaves it transparent. */
    bool editor;         /* Use editor images, which show invisible tiles too. */
    bool schematic;      /* Draw shapes in place of images, as is done where an image is missing. */
    bool attributes;     /* Lay collision shapes and the other attributes over the tiles. */
    tp_progress progress;
    uint64_t reserved[8];
} tp_tile_render_options;

/* Draws the layers as SuperTux or Tiled does. An object tile is drawn where the game would put its
 * object: untinted, at z 50. Objects are not drawn, except as boxes on a schematic or an overlay.
 * Fails as tp_render does. */
TP_API tp_status tp_render_tiles(const tp_level *level, const tp_tile_render_options *options,
                                 tp_diags *diags, tp_image *out);

/* Takes the bytes of a file as they are made; false stops the call with TP_IO_ERROR. */
typedef struct {
    bool (*write)(void *user, const void *data, size_t size);
    void *user;
} tp_sink;

/* The same picture as a PNG file. It is made in strips, so its size does not add to the memory
 * used. TP_LIMIT for over 2^20 pixels on a side or 2^32 in all, before or after scaling. */
TP_API tp_status tp_render_tiles_png(const tp_level *level, const tp_tile_render_options *options,
                                     tp_sink sink, tp_diags *diags);

/* The tiles with these ids in rows of `columns`, each with its attributes and above its id. An id
 * of 0 leaves a gap. With NULL for `ids` it is the whole tileset; 0 columns make it about square.
 */
TP_API tp_status tp_render_tile_sheet(const tp_tileset *tileset, const uint32_t *ids, size_t count,
                                      int32_t columns, tp_diags *diags, tp_image *out);

#ifdef __cplusplus
}
#endif
