/* Opening an operand with the flags that say how. */
#include "args.h"
#include "inputs/inputs.h"
#include "inputs/vgdl.h"
#include "tiles/tiles.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    ROOMS = CLI_KIND(CELESTE) | CLI_KIND(ROOMS),
    TILES = CLI_KIND(TILE_MAP) | CLI_KIND(SUPERTUX_LEVEL) | CLI_KIND(TILED_MAP),
    DRESSED = TILES | CLI_KIND(MAP) /* With --tileset, a map is drawn as tiles. */
};

const cli_flag cli_game_flags[] = {
    {"game", 'g', "FILE", "the VGDL game that the level belongs to", .kinds = CLI_VGDL_KINDS},
    CLI_SET_FLAG,
    CLI_MAX_TICKS_FLAG,
    {"seed", 0, "N", "the seed of the game's random numbers (default 1)"},
    {0},
};

const cli_flag cli_input_flags[] = {
    {"meta", 0, "PATH", "the rooms' .rando.yaml, or a folder of such files", false,
     "check inspect render", ROOMS},
    {"room", 0, "NAME", "draw only this room of a Celeste map or a folder of rooms", false,
     "render", ROOMS},
    CLI_DATA_FLAG("check inspect solve replay play bench"),
    {"autotiles", 0, NULL, "also find SuperTux terrain that disagrees with its autotile masks",
     false, "check", CLI_KIND(SUPERTUX_LEVEL)},
    CLI_TILESET_FLAGS("render", DRESSED),
    {"sector", 0, "NAME", "tiles: the sector to draw (default: main)", false, "render", DRESSED},
    {"layer", 0, "NAME", "tiles: only this layer, by name or number", true, "render", DRESSED},
    {"camera", 0, "X,Y", "tiles: SuperTux's 1280x800 view from this pixel, with parallax", false,
     "render", DRESSED},
    {"time", 0, "S", "tiles: the second that picks each animation's frame", false, "render",
     DRESSED},
    {"background", 0, "RRGGBB", "tiles: the colour behind them (default: transparent)", false,
     "render", DRESSED},
    {"overlay", 0, NULL, "tiles: show collision shapes, attributes and objects", false, "render",
     DRESSED},
    {"editor", 0, NULL, "tiles: use editor images, which show invisible tiles", false, "render",
     DRESSED},
    {"schematic", 0, NULL, "tiles: draw shapes in place of images", false, "render", DRESSED},
    {"profile", 0, "FILE", "SuperTux: the hero's size, speeds and jump (default: small Tux)", false,
     "solve replay play render bench", DRESSED},
    {"demo", 0, "FILE", "SuperTux: write the plan as a demo that the game plays", false, "solve",
     .writes = true, .format = &cli_demo_format},
    {"terrain-only", 0, NULL, "SuperTux: keep only what the solver's model sees", false, "convert",
     TILES},
    {0},
};

const cli_input *cli_input_of(const cli_file *file) {
    static const cli_input *const inputs[] = {
        [TP_INPUT_TEMPLATES] = &cli_input_templates,
        [TP_INPUT_MAP] = &cli_input_map,
        [TP_INPUT_TILE_MAP] = &cli_input_tile_map,
        [TP_INPUT_HELLTAKER] = &cli_input_helltaker,
        [TP_INPUT_VGDL_GAME] = &cli_input_vgdl_game,
        [TP_INPUT_VGDL_LEVEL] = &cli_input_vgdl_level,
        [TP_INPUT_SUPERTUX_LEVEL] = &cli_input_supertux,
        [TP_INPUT_SUPERTUX_TILESET] = &cli_input_supertux,
        [TP_INPUT_SUPERTUX_AUTOTILES] = &cli_input_supertux,
        [TP_INPUT_TILED_MAP] = &cli_input_tile_map,
        [TP_INPUT_TILED_TILESET] = &cli_input_tiled_tileset,
        [TP_INPUT_CELESTE] = &cli_input_celeste,
        [TP_INPUT_ROOM_METADATA] = &cli_input_room_metadata,
        [TP_INPUT_STITCHED] = &cli_input_stitched,
        [TP_INPUT_ROOMS] = &cli_input_celeste,
    };
    return inputs[file->options.kind];
}

static tp_status read_operand(const char *path, tp_diags *diags, cli_file *file) {
    struct stat info;
    file->source.name = path;
    if (stat(path, &info) == 0 && S_ISDIR(info.st_mode)) {
        return TP_OK;
    }
    return cli_read(path, diags, &file->content, &file->source);
}

/* Among several operands, a flag may be meant for another. */
static void warn_of_idle_flags(const cli_args *args, tp_input_kind kind) {
    for (int i = 0; args->operand_count == 1 && cli_flag_at(args->command, i); i++) {
        const cli_flag *flag = cli_flag_at(args->command, i);
        if (flag->kinds && !(flag->kinds & 1U << kind) && cli_has(args, flag->name)) {
            cli_warn("--%s has no effect on %s", flag->name, tp_input_kind_noun(kind));
        }
    }
}

tp_status cli_open(const char *path, const cli_args *args, tp_diags *diags, cli_file *file) {
    *file = (cli_file){.options = {.game.name = cli_value(args, "game"),
                                   .profile.name = cli_value(args, "profile"),
                                   .meta = cli_value(args, "meta"),
                                   .autotiles = cli_has(args, "autotiles"),
                                   .terrain_only = cli_has(args, "terrain-only")}};
    tp_input_options *options = &file->options;
    tp_status status = cli_vgdl_options(args, &options->vgdl);
    if (status != TP_OK) {
        return status == TP_BAD_INPUT ? TP_IO_ERROR : status;
    }
    status = read_operand(path, diags, file);
    if (status != TP_OK) {
        return status;
    }
    options->kind = tp_input_kind_of(&file->source, options);
    if (options->kind == TP_INPUT_UNKNOWN) {
        /* For its error. If it has none, the first look ran out of memory. */
        status = tp_input_check(&file->source, options, diags);
        return status == TP_OK ? TP_NO_MEMORY : status;
    }
    warn_of_idle_flags(args, options->kind);
    /* For a game that is drawn by its sprites, --data names folders of those. */
    bool has_sprites = options->kind == TP_INPUT_VGDL_LEVEL || options->kind == TP_INPUT_HELLTAKER;
    if (!has_sprites && !cli_prepare_tiles(args)) {
        return TP_IO_ERROR;
    }
    options->read = cli_read_options();
    return TP_OK;
}

void cli_start_inspection(const cli_file *file) {
    printf("{\"kind\": \"%s\", ", tp_input_kind_name(file->options.kind));
}

tp_status cli_print_inspection(const cli_file *file, const cli_args *args, tp_status status,
                               tp_bytes *text) {
    if (status != TP_OK || !cli_has(args, "json")) {
        return cli_print_bytes(status, text);
    }
    cli_start_inspection(file);
    fwrite(text->data + 1, 1, text->size - 1, stdout);
    tp_bytes_free(text);
    return TP_OK;
}

void cli_close(cli_file *file) {
    tp_bytes_free(&file->content);
    free((void *)file->options.vgdl.settings);
    *file = (cli_file){0};
}
