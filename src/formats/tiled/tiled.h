/* Tiled's files. XML and JSON say the same things, so both are read into one tree, which has the
 * shape of the JSON, and both are written from it. The tree differs from the JSON in two ways: a
 * member whose key starts with '@' is ours, and a list of tiles may be a string of CSV. */
#pragma once

#include "base/buffer.h"
#include "base/reach.h"
#include "formats/json.h"
#include "level/limits.h"
#include "level/tileset.h"
#include "tileproof/formats.h"

/* Properties that start with this carry what Tiled has no place for. */
#define TP_OURS "tileproof:"

enum { TP_OURS_VERSION = 1 }; /* Of those properties. */

enum { TP_GID_FLIP_SHIFT = 29, TP_GID_MASK = 0x0fffffff };

/* document.c */

typedef struct {
    tp_json json;
    tp_arena arena;
    tp_diags *diags;
    tp_status status;  /* The first failure. */
    tp_reach reach;    /* What it may name: the same for a map and for all that it leads to. */
    size_t named_size; /* Bytes of the files that it has named, counted each time. */
    int32_t report_counts[TP_NOTE + 1];
} tp_tiled_file;

/* TP_OK, TP_NO or TP_NO_MEMORY. */
tp_status tp_is_tiled(const tp_source *source);
/* `data` may be NULL. Close the file whatever the result. */
tp_status tp_tiled_open(tp_tiled_file *file, const tp_source *source, const tp_data *data,
                        tp_diags *diags);
/* Opens the file that `owner` names in its member `key`. */
tp_status tp_tiled_open_named(tp_tiled_file *file, const json_t *owner, const char *key,
                              tp_tiled_file *out);
void tp_tiled_close(tp_tiled_file *file);

/* Remembers a failure; true if there is none. */
bool tp_tiled_keep(tp_tiled_file *file, tp_status status);
static inline bool tp_tiled_got(tp_tiled_file *file, bool allocated) {
    tp_tiled_keep(file, allocated ? TP_OK : TP_NO_MEMORY);
    return allocated;
}

void tp_tiled_report(tp_tiled_file *file, tp_severity severity, const json_t *where,
                     const char *format, ...) TP_PRINTF(4, 5);

/* Reports `excess` as an error, unless it is NULL. True if it is. */
bool tp_tiled_allows(tp_tiled_file *file, const json_t *where, const char *excess);

/* A member of the wrong type is an error, and gives `absent`. */
double tp_tiled_real(tp_tiled_file *file, const json_t *object, const char *key, double absent);
/* One that is absent counts as 0. Outside the range it is an error, and gives `low`. */
int32_t tp_tiled_integer(tp_tiled_file *file, const json_t *object, const char *key, int32_t low,
                         int32_t high);
/* The JSON that a property holds as text, which is yours. NULL for no text, or text that is none.
 */
json_t *tp_tiled_embedded(tp_tiled_file *file, const char *text);
/* "" if it is absent. */
const char *tp_tiled_text(const json_t *object, const char *key);
bool tp_tiled_has_type(const json_t *object, const char *type);
/* 0xAARRGGBB from "#rrggbb" or "#aarrggbb". */
uint32_t tp_tiled_color(const json_t *object, const char *key, uint32_t absent);

typedef void (*tp_tiled_name_visitor)(void *user, json_t *node, const char *key);
/* Visits each member in and below the node that names a file. The visitor may set that member. */
void tp_tiled_visit_file_names(json_t *node, tp_tiled_name_visitor visit, void *user);

/* xml_read.c, xml_write.c, json_write.c and lua_write.c */

/* Fills in file->json.root from file->json.text. */
void tp_read_tiled_xml(tp_tiled_file *file);
void tp_put_tiled_xml(tp_buffer *out, const json_t *map);
void tp_put_tiled_json(tp_buffer *out, const json_t *map);
void tp_put_tiled_lua(tp_buffer *out, const json_t *map);

/* cells.c */

/* The `count` numbers of a layer or chunk, in the file's arena; NULL after an error. A list or CSV
 * is left in the tree as tidy CSV. */
uint32_t *tp_read_gids(tp_tiled_file *file, const json_t *layer, json_t *holder, size_t count);
/* NULL if memory ran out. */
json_t *tp_gids_as_csv(const uint32_t *gids, size_t count, size_t row);

/* properties.c */

/* The value of a custom property, or NULL. */
const json_t *tp_tiled_property(const json_t *owner, const char *name);
/* A property's value with the items of its lists stripped of their types. The caller owns it, and
 * NULL means that memory ran out. */
json_t *tp_tiled_plain_value(json_t *value);
/* The custom properties but ours and those in the NULL-terminated `skipped`, in the file's arena.
 * The list has room for TP_SPARE_PROPERTIES more. */
enum { TP_SPARE_PROPERTIES = 8 };
tp_properties tp_read_tiled_properties(tp_tiled_file *file, const json_t *owner,
                                       const char *const *skipped);
/* Adds to such a list, unless it has the key or `value` is NULL or "". */
void tp_add_spare_property(tp_tiled_file *file, tp_properties *properties, const char *key,
                           const json_t *value);

/* Building a tree. A failed allocation is remembered, and a NULL owner is accepted. */
typedef struct {
    bool failed;
    int32_t last_layer_id, last_object_id;
} tp_tree;

/* These take over `value`, and return it. */
json_t *tp_tree_set(tp_tree *tree, json_t *owner, const char *key, json_t *value);
/* Appends to the list under `key`, which is made if need be. */
json_t *tp_tree_add(tp_tree *tree, json_t *owner, const char *key, json_t *value);
void tp_tree_add_property(tp_tree *tree, json_t *owner, const char *name, json_t *value);
void tp_tree_add_properties(tp_tree *tree, json_t *owner, tp_properties properties,
                            const char *skipped);
/* Bytes that are not UTF-8 are taken for Latin-1. */
json_t *tp_tree_text(const char *text);
/* An integer if it is whole. */
json_t *tp_tree_number(double value);
json_t *tp_property_as_json(const tp_property *property);

/* tileset_read.c */

/* The gids of one of a map's tilesets. */
typedef struct {
    uint32_t first, count;
    uint32_t *ids; /* The id for each, if the tileset is an export of ours; otherwise NULL. */
} tp_gid_range;

typedef struct {
    tp_tileset *tileset;
    TP_ARRAY(tp_gid_range) ranges;
    int64_t gid_count; /* In all the ranges. */
} tp_tiled_tiles;

/* Adds the tiles of one entry of a map's "tilesets", or of a tileset's own file. */
void tp_read_tiled_tiles(tp_tiled_file *file, const json_t *entry, tp_tiled_tiles *tiles);
tp_status tp_read_tiled_tileset(const tp_source *source, const tp_data *data, tp_diags *diags,
                                tp_tileset **out);

/* map_read.c and map_write.c */

tp_status tp_read_tiled_map(const tp_source *source, const tp_read_options *options,
                            tp_diags *diags, tp_level **out);
/* One of an object layer's objects, whose layer lies at x, y. */
tp_object tp_read_tiled_object(tp_tiled_file *file, json_t *object, double x, double y,
                               tp_point cell);

typedef enum { TP_TILED_XML, TP_TILED_JSON, TP_TILED_LUA } tp_tiled_form;
tp_status tp_write_tiled_map(const tp_level *level, const tp_write_options *options,
                             tp_tiled_form form, tp_diags *diags, tp_buffer *out);

/* A map that is being made. */
typedef struct {
    tp_tree tree;
    json_t *map;
    const tp_level *level;
    const tp_write_options *options;
    tp_diags *diags;
    tp_arena arena;
    tp_point size, cell;
    uint32_t next_gid;
    struct tp_moved_id *moved; /* The ids that are not their own gid, in ascending order. */
    size_t moved_count;
    const char *missing_image; /* One that a tile needed, or NULL. */
    bool cuts_to_cells;        /* All tiles go into one tileset of ours, a cell for each. */
    bool has_cut_tiles;        /* One that is in use did not fit that. */
} tp_export;

/* The size of a cell in pixels. */
tp_point tp_export_cell(const tp_level *level, const tp_write_options *options);
/* Makes to->map from the level's model, and writes its images. */
tp_status tp_export_level(tp_export *to);
/* Makes a file's name, which was relative to the file `holder`, right for where the map goes. */
void tp_export_rename_file(tp_export *to, json_t *node, const char *key, const char *holder);
/* The same for all such names in and below the node. */
void tp_export_rename_files(tp_export *to, json_t *node, const char *holder);

json_t *tp_export_layer(tp_export *to, json_t *owner, const char *type, const char *name);
/* `gids` covers the whole map. */
json_t *tp_export_tile_layer(tp_export *to, json_t *owner, const char *name, const uint32_t *gids);
/* Its box is in cells. */
json_t *tp_export_object(tp_export *to, json_t *layer, const tp_object *object);

/* embed.c */

/* For a tree that is the level's original. It also renames the files in it. */
tp_status tp_embed_in_original(tp_export *to);
/* For a tree that was made from a level whose tileset is a file of Tiled's. */
tp_status tp_embed_tileset(tp_export *to);

/* atlas.c */

/* An image of `count` tiles, with where each one goes. */
typedef struct {
    tp_image image;
    tp_point tile;
    int32_t columns;
    json_t *tileset;
    uint32_t first_gid;
} tp_atlas;

tp_status tp_atlas_open(tp_export *to, const char *name, tp_point tile, size_t count,
                        tp_atlas *out);
tp_point tp_atlas_place(const tp_atlas *atlas, size_t index);
/* The tileset's entry for a tile, which must follow those that it has. */
json_t *tp_atlas_tile(tp_export *to, tp_atlas *atlas, size_t index);
void tp_atlas_add_shape(tp_export *to, json_t *tile, uint32_t attributes, int32_t data);
/* Writes the image if `status` is TP_OK, and frees it. */
tp_status tp_atlas_close(tp_export *to, tp_atlas *atlas, tp_status status);

/* atlas_file.c */

/* Such as "town-art.png" for town.tmx, and from the second `attempt` on "town-art-2.png". It lives
 * in the export's arena. NULL if memory ran out. */
const char *tp_atlas_file_name(tp_export *to, const char *name, int attempt);
/* Writes the image under the first name that is free, and gives the tileset that name. */
tp_status tp_atlas_write(tp_export *to, tp_atlas *atlas);

/* image_use.c */

/* TP_NO if the level's tileset or original refers to the image at `path`, which exists. */
tp_status tp_check_image_unused(const tp_level *level, const char *path);

/* tileset_write.c */

tp_status tp_export_tileset(tp_export *to);
uint32_t tp_export_gid(const tp_export *to, uint32_t id);

/* materials_write.c and materials_read.c: maps of materials */

/* The built-in art, cut into tiles. */
tp_status tp_export_art(tp_export *to);
/* The materials, objects, nodes, paths and properties. */
tp_status tp_export_materials(tp_export *to);
/* What marks a layer of that art as untouched. */
json_t *tp_art_checksum(const uint32_t *gids, size_t count);
/* NULL if the map has no layer of materials, or on failure. */
tp_level *tp_read_materials(tp_tiled_file *file, tp_point size, tp_point cell);
