#include "inputs/rooms.h"

#include "tiles/tiles.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_SETTINGS = 32 };

typedef struct {
    const cli_args *args;
    const tp_stitcher *stitcher;
    tp_stitched_summary *summary; /* Of the one seed; NULL for a range. */
    char **scope;                 /* A copy of its scope, from malloc. */
    atomic_bool has_tiles;        /* Some map was won over its tiles. */
} stitching;

/* A format of the stitched map or of its level. Prints what is wrong and gives NULL. */
static const char *format_for(const cli_args *args, const char *path) {
    static const char *const of_levels[] = {"stl", "tmx", "tmj", "lua", "ldtk"};
    for (size_t i = 0; i < sizeof of_levels / sizeof of_levels[0]; i++) {
        if (strcasecmp(cli_format_of(args, path, "json"), of_levels[i]) == 0) {
            return of_levels[i];
        }
    }
    return cli_stitched_format(args, path);
}

static bool is_for_level(const tp_stitched *map, const char *format) {
    bool is_for_map = false;
    for (size_t i = 0; tp_stitched_format_name(i); i++) {
        is_for_map |= strcmp(tp_stitched_format_name(i), format) == 0;
    }
    return tp_stitched_level(map) && (!is_for_map || strcmp(format, "png") == 0);
}

static tp_status write_output(const cli_args *args, const tp_stitched *map, const char *format,
                              char *path, tp_diags *diags) {
    tp_bytes bytes = {0};
    tp_status status = path ? TP_OK : TP_NO_MEMORY;
    if (path && is_for_level(map, format)) {
        status = cli_write_level(args, tp_stitched_level(map), path, diags);
    } else if (path) {
        status = tp_stitched_write(map, format, diags, &bytes);
        status = status == TP_OK ? cli_write(path, &bytes, diags) : status;
    }
    tp_bytes_free(&bytes);
    return status;
}

/* The demo is made first, since only some rooms can give one, and written last, so that there is
 * never a demo without its level. */
static tp_status write_outputs(const cli_args *args, const tp_stitched *map, int64_t seed,
                               tp_diags *diags) {
    tp_bytes demo = {0};
    tp_status status = cli_has(args, "demo") ? tp_stitched_write(map, "demo", diags, &demo) : TP_OK;
    for (int i = 0; status == TP_OK && cli_value_at(args, "output", i); i++) {
        const char *pattern = cli_value_at(args, "output", i);
        char *path = cli_seed_path(pattern, seed);
        status = write_output(args, map, format_for(args, pattern), path, diags);
        free(path);
    }
    if (status == TP_OK && cli_has(args, "demo")) {
        char *path = cli_seed_path(cli_value(args, "demo"), seed);
        status = path ? cli_write(path, &demo, diags) : TP_NO_MEMORY;
        free(path);
    }
    tp_bytes_free(&demo);
    return status;
}

static tp_status stitch_seed(void *user, int64_t seed, tp_diags *diags) {
    stitching *run = user;
    tp_stitched *map = NULL;
    tp_status status = tp_stitch(run->stitcher, &(tp_stitch_options){.seed = seed}, diags, &map);
    status = status == TP_OK ? write_outputs(run->args, map, seed, diags) : status;
    if (status == TP_OK && tp_stitched_level(map)) {
        atomic_store(&run->has_tiles, true);
    }
    if (status == TP_OK && run->summary) {
        *run->summary = tp_stitched_summarize(map);
        *run->scope = run->summary->scope ? strdup(run->summary->scope) : NULL;
        status = run->summary->scope && !*run->scope ? TP_NO_MEMORY : TP_OK;
        if (status == TP_OK && !cli_has(run->args, "output") &&
            !cli_writes_to_stdout(run->args)) { /* One seed runs on the main thread. */
            tp_bytes log;
            status = cli_print_bytes(tp_stitched_write(map, "txt", diags, &log), &log);
        }
    }
    tp_stitched_free(map);
    return status;
}

/* A setting's flag is its name with dashes. A switch also has a --no- form, to undo a ruleset. */
static size_t read_settings(const cli_args *args, tp_property *out) {
    size_t count = 0;
    for (size_t i = 0; tp_stitch_setting_at(i) && count < MOST_SETTINGS; i++) {
        const tp_stitch_setting *setting = tp_stitch_setting_at(i);
        char negated[64];
        snprintf(negated, sizeof negated, "no-%s", setting->name);
        for (char *at = strchr(negated, '_'); at; at = strchr(at, '_')) {
            *at = '-';
        }
        const char *flag = negated + strlen("no-");
        bool is_switch = setting->values && strcmp(setting->values[0], "false") == 0;
        if (cli_has(args, negated)) {
            out[count++] = (tp_property){setting->name, "false"};
        } else if (cli_has(args, flag)) {
            out[count++] = (tp_property){setting->name, is_switch ? "true" : cli_value(args, flag)};
        }
    }
    return count;
}

static void print_count(int32_t count, const char *one, const char *many) {
    if (count > 0) {
        printf(", %d %s", count, count == 1 ? one : many);
    }
}

static int stitch_seeds(const cli_args *args, const cli_seeds *seeds, const tp_stitcher *stitcher) {
    tp_stitched_summary sum = {0};
    char *scope = NULL;
    stitching run = {args, stitcher, seeds->is_range ? NULL : &sum, &scope};
    cli_batch_result result = cli_run_batch(seeds, "maps", stitch_seed, &run);
    if (cli_writes_to_stdout(args)) {
        free(scope);
        return result.exit_code;
    }
    if (seeds->is_range) {
        printf("%zu map%s stitched and proved, %zu failed, in %.3f s (%.3f ms a seed)\n",
               result.done, cli_plural(result.done), result.failed, result.seconds,
               result.seconds * 1000 / (double)seeds->count);
        if (atomic_load(&run.has_tiles)) {
            puts("scope: small Tux on the tiles alone; enemies, blocks, moving platforms, scripts "
                 "and other objects are outside the model, and each level's .txt lists its own");
        }
    } else if (result.done > 0 && cli_has(args, "output")) {
        printf("%d rooms", sum.rooms);
        print_count(sum.keys, "key", "keys");
        print_count(sum.switches, "switch", "switches");
        print_count(sum.gems, "gem", "gems");
        print_count(sum.strawberries, "strawberry", "strawberries");
        printf("; by its metadata, winnable from each of its %" PRIu64 " states\n", sum.states);
        if (scope) {
            printf("winnable over its tiles, in %zu ticks\nscope: ", sum.ticks);
            cli_print_text(stdout, scope);
            putchar('\n');
        }
    }
    free(scope);
    return result.exit_code;
}

static bool check_switches(const cli_args *args) {
    static const char *const negated[] = {"no-repeat-rooms", "no-enter-unknown"};
    for (size_t i = 0; i < sizeof negated / sizeof negated[0]; i++) {
        const char *plain = negated[i] + strlen("no-");
        if (cli_has(args, plain) && cli_has(args, negated[i])) {
            cli_fail("give --%s or --%s, not both", plain, negated[i]);
            return false;
        }
    }
    return true;
}

static int run_command(const cli_args *args) {
    cli_seeds seeds;
    bool ok = cli_read_seeds(args, &seeds) && check_switches(args) &&
              cli_check_needs(args, (const char *const[]){"format", NULL}, "output");
    for (int i = 0; ok && cli_value_at(args, "output", i); i++) {
        ok = format_for(args, cli_value_at(args, "output", i)) != NULL;
    }
    if (ok && seeds.is_range && cli_has(args, "demo") &&
        !strstr(cli_value(args, "demo"), "{seed}")) {
        return cli_fail("with --seeds, the name of the demo needs {seed} in it");
    }
    if (!ok) {
        return CLI_BAD_INPUT;
    }
    tp_diags *diags = cli_new_diags();
    tp_rooms *rooms = NULL;
    tp_stitcher *stitcher = NULL;
    tp_property settings[MOST_SETTINGS];
    tp_status status = cli_load_rooms(args, (const char *const *)args->operands,
                                      (size_t)args->operand_count, false, diags, &rooms);
    if (status == TP_OK) {
        tp_properties given = {settings, read_settings(args, settings)};
        status = tp_stitcher_new(rooms, given, diags, &stitcher);
    }
    int code = cli_finish(status, diags);
    if (status == TP_OK) {
        code = stitch_seeds(args, &seeds, stitcher);
    }
    tp_stitcher_free(stitcher);
    tp_rooms_free(rooms);
    return code;
}

static const cli_flag flags[] = {
    {"output", 'o', "FILE", ".stl, .tmx, .tmj, .lua, .ldtk, .bin, .zip (a mod), .json, .png, .txt",
     true, .writes = true},
    {"demo", 0, "FILE", "write the SuperTux demo that wins the level", .writes = true,
     .format = &cli_demo_format},
    {"format", 0, "NAME", "for '-o -', or in place of the extension's"},
    {"meta", 0, "PATH", "a .rando.yaml or a folder of them (default: beside the maps)"},
    CLI_DATA_FLAG(NULL),
    {"config", 0, "FILE", "the rando.yaml (default: beside the metadata)"},
    {"ruleset", 0, "NAME", "start from these settings and maps; other flags override it"},
    {"campaign", 0, "NAME", "use only the maps of this campaign"},
    {"map", 0, "NAME", "use only this map, by file stem or SID", true},
    {"algorithm", 0, "NAME", "pathway (default), labyrinth or endless"},
    {"level", 0, "N", "which map of an endless series, from 0"},
    {"length", 0, "NAME", "short (default), medium, long or enormous"},
    {"dashes", 0, "NAME", "zero, one (default) or two"},
    {"difficulty", 0, "NAME", "easy, normal (default), hard, expert, master or perfect"},
    {"eagerness", 0, "NAME", "to use that difficulty: none, low, medium (default) or high"},
    {"strawberries", 0, "NAME", "none (default), low or high"},
    {"lights", 0, "NAME", "beams at exits: on, hubs (default) or off"},
    {"darkness", 0, "NAME", "never (default), vanilla or always"},
    {"repeat-rooms", 0, NULL, "let a room occur more than once"},
    {"no-repeat-rooms", 0, NULL, "don't, whatever the ruleset says"},
    {"enter-unknown", 0, NULL, "let the route enter holes of kind 'unknown'"},
    {"no-enter-unknown", 0, NULL, "don't, whatever the ruleset says"},
    {"mod-rooms", 0, NULL, "use warps, which only the Randomizer mod can play"},
    {0},
};

const cli_command cli_command_stitch = {
    .name = "stitch",
    .rank = 20,
    .summary = "Join rooms into a new map in which the player can't get stuck",
    .operands = "ROOMS...",
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .description =
        "ROOMS are Celeste maps (.bin), folders of them, or mods (a folder or a zip), with\n"
        "the Celeste Randomizer's metadata. Or they are SuperTux levels, Tiled maps or folders\n"
        "of them, with metadata from 'annotate': those become one sector, and a search over\n"
        "its tiles finds a win. Without an output, the spoiler log is printed.\n",
    .examples = "  tileproof stitch examples/rooms --seed 1 -o level.stl --demo level.demo\n"
                "  tileproof stitch examples/celeste --seed 3 -o mod.zip -o spoiler.png\n"
                "  tileproof stitch examples/celeste --ruleset stroll -o map.bin\n"
                "  tileproof stitch examples/celeste --algorithm labyrinth --seeds 1..100\n",
    .flags = {flags, cli_batch_flags},
    .folder_kinds = CLI_KIND(CELESTE) | CLI_KIND(SUPERTUX_LEVEL) | CLI_KIND(TILED_MAP) |
                    CLI_KIND(ROOM_METADATA),
    .run = run_command,
};
