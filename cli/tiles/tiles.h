/* What the commands share for levels of tiles: --data, --tileset and --terrain. */
#pragma once

#include "cli.h"

#include "tileproof/formats.h"

/* `commands` is as in cli_flag. */
#define CLI_DATA_FLAG(commands)                                                                    \
    {                                                                                              \
        "data", 0, "DIR", "SuperTux's data, as a folder or zip (default: the installed)", true,    \
            commands                                                                               \
    }
/* `only` is cli_flag.kinds. */
#define CLI_TILESET_FLAGS(commands, only)                                                          \
    {"tileset", 0,        "FILE", "draw the level with this .strf, .satc, .tsx or .tsj",           \
     false,     commands, only},                                                                   \
    {                                                                                              \
        "terrain", 0, "MATERIAL=NAME", "the tileset's terrain or tile id for a material", true,    \
            commands, only                                                                         \
    }

/* Opens what those flags name, once for the whole run. Call it before any thread starts. It prints
 * what is wrong and returns false. */
bool cli_prepare_tiles(const cli_args *args);
/* NULL until then. */
tp_data *cli_data(void);

/* --data and --tileset. */
tp_read_options cli_read_options(void);
/* --terrain. */
tp_properties cli_terrain_choices(void);

/* Reads a level of which only the ids are needed, so that its tileset may be missing. */
tp_status cli_read_level(const cli_file *file, tp_diags *diags, tp_level **out);

/* render.c */

/* All of `render`, for a file that tp_level_read reads. */
tp_status cli_render_tiles(const cli_file *file, const cli_args *args, tp_diags *diags);
/* The same for its level, once that has been read. A map of materials needs --tileset. */
tp_status cli_render_tile_level(const cli_file *file, const tp_level *level, const cli_args *args,
                                tp_diags *diags);
/* Writes a sheet to each --output: of these ids, or with none of the whole tileset. */
tp_status cli_write_sheet(const cli_args *args, const tp_tileset *tileset, const uint32_t *ids,
                          size_t count, int32_t columns, tp_diags *diags);
/* All of `render`, for a file that tp_tileset_read reads. */
tp_status cli_render_tileset(const cli_file *file, const cli_args *args, tp_diags *diags);

/* describe.c: these print to standard output. */

void cli_describe_level(const tp_level *level);
void cli_describe_tileset(const tp_tileset *tileset);
/* "solid,ice", or "none". */
void cli_print_attributes(uint32_t attributes);
