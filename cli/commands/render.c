#include "cli.h"

#include "solving/solving.h"
#include "tileproof/images.h"
#include "tiles/tiles.h"
#include "views/film.h"
#include "views/views.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

enum {
    MOST_TICKS = 10000000,
    FILM_SIDE = 1000 /* Pixels that an animation stays within, where the size is ours. */
};

typedef enum { STILL_PNG, ANIMATED_PNG, GIF, FORMAT_COUNT } format;

static const char *const format_names[] = {"png", "apng", "gif", NULL};

typedef struct {
    const cli_args *args;
    tp_diags *diags;
    bool wanted[FORMAT_COUNT];
    int64_t tick; /* -1 if none was given. */
    double speed;
    tp_search_options search;
    bool has_searched;
    tp_render_options picture; /* A cell size of 0 is still to be chosen. */
    tp_bytes files[FORMAT_COUNT];
} rendering;

/* A format, or -1. */
static int format_of(const cli_args *args, const char *path) {
    const char *name = cli_format_of(args, path, "png");
    for (int i = 0; format_names[i]; i++) {
        if (strcasecmp(name, format_names[i]) == 0) {
            return i == STILL_PNG && cli_has(args, "animate") ? ANIMATED_PNG : i;
        }
    }
    return -1;
}

static bool read_outputs(rendering *run) {
    static const char *const for_pictures[] = {"format",  "cell-size", "crop", "data",
                                               "animate", "route",     "speed"};
    const cli_args *args = run->args;
    for (size_t i = 0; i < sizeof for_pictures / sizeof for_pictures[0]; i++) {
        if (cli_has(args, for_pictures[i]) && !cli_has(args, "output")) {
            cli_fail("--%s needs a picture to write, such as '-o out.png'", for_pictures[i]);
            return false;
        }
    }
    for (int i = 0; cli_value_at(args, "output", i); i++) {
        const char *path = cli_value_at(args, "output", i);
        int chosen = format_of(args, path);
        if (chosen < 0) {
            cli_fail("cannot tell the format of '%s': end it in .png, .apng or .gif, or give "
                     "--format ('convert' writes levels as data)",
                     path);
            return false;
        }
        if (cli_is_standard_stream(path) && isatty(STDOUT_FILENO)) {
            cli_fail(
                "a picture's bytes would garble the terminal; leave out '-o -' to see it here");
            return false;
        }
        run->wanted[chosen] = true;
    }
    return true;
}

static bool read_flags(rendering *run) {
    const cli_args *args = run->args;
    int chosen = 0;
    return cli_word(args, "format", format_names, &chosen) && read_outputs(run) &&
           cli_integer(args, "tick", 0, MOST_TICKS, &run->tick) &&
           cli_cell_size(args, &run->picture.cell_size) &&
           cli_real(args, "speed", 0.1, 10000, &run->speed) &&
           cli_read_search_options(args, &run->search) && cli_crop(args, &run->picture.crop);
}

static bool wants_film(const rendering *run) {
    return run->wanted[ANIMATED_PNG] || run->wanted[GIF];
}

static tp_render_options picture_of(const rendering *run, const tp_level *view, bool is_film) {
    tp_render_options picture = run->picture;
    picture.cell_size = tp_render_cell_size(view, &picture, is_film ? FILM_SIDE : 0);
    return picture;
}

static tp_status draw_still(rendering *run, const tp_level *view) {
    if (!cli_has(run->args, "output")) {
        return cli_show_level(view);
    }
    tp_render_options picture = picture_of(run, view, false);
    tp_image image;
    tp_status status = tp_render(view, &picture, run->diags, &image);
    if (status == TP_OK) {
        status = tp_image_png(&image, &run->files[STILL_PNG]);
    }
    tp_image_free(&image);
    return status;
}

static void rewind_playthrough(cli_playthrough *playthrough) {
    tp_reset(playthrough->game, playthrough->state, playthrough->seed);
    playthrough->step = 0;
    playthrough->cost = 0;
}

static tp_status record_plan(rendering *run, cli_playthrough *playthrough) {
    run->has_searched = true;
    cli_meter meter;
    tp_search_options options = run->search;
    options.start = playthrough->state;
    options.progress = cli_meter_start(&meter, "states");
    tp_proof proof;
    tp_status status = tp_solve(playthrough->game, &options, run->diags, &proof);
    cli_meter_stop(&meter);
    playthrough->recorded = proof.plan;
    if (status == TP_NO) {
        cli_fail("the level is unwinnable, so there is no plan to draw; give --actions");
    } else if (status == TP_LIMIT) {
        cli_fail("the solver found no plan within its limits; give --actions%s",
                 cli_limit_advice(proof.limit));
    }
    return status;
}

/* Without --actions, --tick lets a real-time game run by itself; all else needs the solver. */
static tp_status find_actions(rendering *run, cli_playthrough *playthrough) {
    const tp_game_def *def = tp_game_definition(playthrough->game);
    bool wants_route = cli_has(run->args, "route");
    if (cli_has(run->args, "actions") || (run->tick <= 0 && !wants_route && !wants_film(run))) {
        return TP_OK;
    }
    if (def->steps_per_second <= 0 || run->tick < 0 || wants_route) {
        return record_plan(run, playthrough);
    }
    playthrough->recorded.step_count = (size_t)run->tick;
    playthrough->recorded.actions =
        calloc((size_t)run->tick + 1, (size_t)def->players * sizeof(int32_t));
    return playthrough->recorded.actions ? TP_OK : TP_NO_MEMORY;
}

static void play_to(cli_playthrough *playthrough, size_t step) {
    rewind_playthrough(playthrough);
    bool goes_on = true;
    while (goes_on && playthrough->step < step) {
        goes_on = cli_playthrough_advance(playthrough);
    }
}

static tp_status draw_game(rendering *run, cli_playthrough *playthrough) {
    play_to(playthrough, run->tick < 0 ? SIZE_MAX : (size_t)run->tick);
    if ((int64_t)playthrough->step < run->tick) {
        cli_fail("there is no tick %" PRId64 ": the %s at tick %zu", run->tick,
                 cli_playthrough_is_over(playthrough) ? "game ends" : "actions end",
                 playthrough->step);
        return TP_BAD_INPUT;
    }
    size_t last_step = playthrough->step;
    if (run->tick < 0 && (cli_has(run->args, "route") || !cli_has(run->args, "actions"))) {
        rewind_playthrough(playthrough);
    }
    tp_level *view = NULL;
    tp_status status = tp_state_view(playthrough->game, playthrough->state, &view);
    if (status == TP_OK && (run->wanted[STILL_PNG] || !wants_film(run))) {
        status = draw_still(run, view);
    }
    for (format kind = ANIMATED_PNG; status == TP_OK && kind <= GIF; kind++) {
        if (run->wanted[kind]) {
            cli_film_options film = {kind == GIF ? TP_GIF : TP_APNG, picture_of(run, view, true),
                                     last_step, run->speed};
            rewind_playthrough(playthrough);
            status = cli_film(playthrough, &film, run->diags, &run->files[kind]);
        }
    }
    tp_level_free(view);
    return status;
}

static tp_status render_game(rendering *run, cli_file *file) {
    cli_playthrough playthrough;
    tp_status status = cli_playthrough_start(file, run->args, run->diags, &playthrough);
    if (status == TP_OK) {
        status = find_actions(run, &playthrough);
    }
    if (status == TP_OK && cli_has(run->args, "route")) {
        status = tp_route_trace(playthrough.game, &playthrough.recorded, playthrough.seed,
                                &run->picture.route);
    }
    if (status == TP_OK) {
        status = draw_game(run, &playthrough);
    }
    tp_route_free(&run->picture.route);
    cli_playthrough_close(&playthrough);
    return status;
}

static tp_status open_folders(rendering *run, tp_image_folders **out) {
    size_t count = 0;
    const char **paths = cli_values(run->args, "data", &count);
    tp_status status = paths ? tp_image_folders_new(paths, count, run->diags, out) : TP_NO_MEMORY;
    if (status == TP_OK) {
        tp_image_folders_watch(*out, cli_note_input, NULL);
        run->picture.images = tp_image_folders_source(*out);
    }
    free((void *)paths);
    return status;
}

static bool asks_for_play(const cli_args *args) {
    bool asks = cli_has(args, "game") || cli_has(args, "actions") || cli_has(args, "tick") ||
                cli_has(args, "route");
    for (int i = 0; cli_value_at(args, "output", i); i++) {
        asks |= format_of(args, cli_value_at(args, "output", i)) > STILL_PNG;
    }
    return asks;
}

/* The kind of the file doesn't tell that these are idle, since a map may be drawn either way. */
static void warn_of_tile_flags(const cli_args *args, tp_input_kind kind) {
    static const char *const for_tiles[] = {"terrain",    "sector",  "layer",  "camera",   "time",
                                            "background", "overlay", "editor", "schematic"};
    bool is_map = kind == TP_INPUT_MAP || kind == TP_INPUT_TILED_MAP;
    for (size_t i = 0; is_map && i < sizeof for_tiles / sizeof for_tiles[0]; i++) {
        if (cli_has(args, for_tiles[i])) {
            cli_warn("--%s has no effect on a map that is drawn without --tileset", for_tiles[i]);
        }
    }
}

/* Draws `level`, or without one plays the file. */
static tp_status render(const cli_args *args, cli_file *file, const tp_level *level,
                        tp_diags *diags) {
    rendering run = {.args = args, .diags = diags, .tick = -1};
    if (!read_flags(&run)) {
        return TP_BAD_INPUT;
    }
    warn_of_tile_flags(args, file->options.kind);
    if (cli_has(args, "speed") && !wants_film(&run)) {
        cli_warn("--speed has no effect on a still picture");
    }
    tp_image_folders *folders = NULL;
    tp_status status = cli_has(args, "data") ? open_folders(&run, &folders) : TP_OK;
    if (status == TP_OK) {
        status = level ? draw_still(&run, level) : render_game(&run, file);
    }
    if (status == TP_OK && !run.has_searched) {
        cli_warn_of_search_flags(args);
    }
    if (status == TP_OK && folders && tp_image_folders_count(folders) == 0) {
        cli_warn("no image from --data was used; for a GVGAI game, name its 'sprites' folder");
    }
    for (int i = 0; status == TP_OK && cli_value_at(args, "output", i); i++) {
        const char *path = cli_value_at(args, "output", i);
        status = cli_write(path, &run.files[format_of(args, path)], diags);
    }
    for (int i = 0; i < FORMAT_COUNT; i++) {
        tp_bytes_free(&run.files[i]);
    }
    tp_image_folders_free(folders);
    return status;
}

static tp_status render_file(const cli_args *args, cli_file *file, tp_diags *diags) {
    /* Only its level tells whether a Tiled map is one of tiles or of materials. */
    bool is_tiled = file->options.kind == TP_INPUT_TILED_MAP;
    if (cli_input_of(file)->render && !is_tiled) {
        return cli_input_of(file)->render(file, args, diags);
    }
    bool dresses = (is_tiled || file->options.kind == TP_INPUT_MAP) && cli_has(args, "tileset");
    if (asks_for_play(args) && !dresses && !is_tiled) {
        return render(args, file, NULL, diags);
    }
    tp_level *level = NULL;
    tp_status status = cli_read_level(file, diags, &level);
    if (status == TP_OK) {
        status = dresses || tp_level_tileset(level)
                     ? cli_render_tile_level(file, level, args, diags)
                     : render(args, file, asks_for_play(args) ? NULL : level, diags);
    }
    tp_level_free(level);
    return status;
}

static int run_command(const cli_args *args) {
    tp_diags *diags = cli_new_diags();
    cli_file file;
    tp_status status = cli_open(args->operands[0], args, diags, &file);
    if (status == TP_OK) {
        status = render_file(args, &file, diags);
    }
    cli_close(&file);
    return cli_finish(status, diags);
}

static const cli_flag flags[] = {
    {"output", 'o', "FILE", "a .png picture, or the whole replay as .apng or .gif", true,
     .writes = true},
    {"format", 0, "NAME", "png, apng or gif: for '-o -', or in place of the extension's"},
    {"animate", 0, NULL, "make a .png an animation too", .kinds = CLI_LEVEL_KINDS},
    {"actions", 'a', "FILE", "the actions to play; for VGDL, also a GVGAI log",
     .kinds = CLI_LEVEL_KINDS},
    {"tick", 0, "N", "show the game after N steps; an animation stops there",
     .kinds = CLI_LEVEL_KINDS},
    {"route", 0, NULL, "draw the way that the actions take, or else the solver's plan",
     .kinds = CLI_LEVEL_KINDS},
    {"cell-size", 0, "PIXELS", "1, 2, 4, 8 or a multiple of 16 (default: to suit the level)",
     .kinds = CLI_LEVEL_KINDS},
    {"crop", 0, "X,Y,W,H", "draw only these cells", .kinds = CLI_LEVEL_KINDS},
    {"data", 0, "DIR", "a folder of a game's images, such as GVGAI's sprites", true},
    {"speed", 0, "N", "steps a second in an animation (default: the game's pace)",
     .kinds = CLI_LEVEL_KINDS},
    {0},
};

const cli_command cli_command_render = {
    .name = "render",
    .rank = 60,
    .summary = "Draw a level, a moment of a game, a plan or a whole replay",
    .operands = "LEVEL",
    .least_operands = 1,
    .most_operands = 1,
    .description = "A picture shows the start of the game, or with --actions its end. Without\n"
                   "--actions, a route or an animation shows the solver's plan. Without an output\n"
                   "the level is shown in the terminal.\n",
    .examples = "  tileproof render examples/helltaker/cellar.json --route -o plan.png\n"
                "  tileproof render examples/vgdl/boxes/level0.txt -g examples/vgdl/boxes/game.txt "
                "-o plan.gif\n"
                "  tileproof render examples/supertux/ruins.stl --overlay -o ruins.png\n",
    .flags = {flags, cli_search_flags, cli_game_flags},
    .run = run_command,
};
