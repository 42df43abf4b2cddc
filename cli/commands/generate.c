#include "mapped/target.h"

#include "tileproof/render.h"
#include "tileproof/templates.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { LARGEST_SIDE = 32768, MOST_ON_A_SHEET = 10000 };

typedef struct {
    const cli_args *args;
    cli_seeds seeds;
    const tp_templates *templates;
    cli_target target;
    tp_generate_options options;
    tp_level **kept; /* By seed, for the sheet or the terminal; NULL if none are kept. */
    atomic_llong width_sum, height_sum, proved, steps, with_shortcuts;
} job;

static tp_status write_outputs(const job *work, const tp_mapped_level *made, tp_diags *diags) {
    tp_status status = TP_OK;
    for (int i = 0; status == TP_OK && cli_value_at(work->args, "output", i); i++) {
        char *path = cli_seed_path(cli_value_at(work->args, "output", i), tp_level_seed(made->map));
        if (!path) {
            return TP_NO_MEMORY;
        }
        status = made->game ? cli_target_write(work->args, made, path, diags)
                            : cli_write_level(work->args, made->map, path, diags);
        free(path);
    }
    return status;
}

static tp_status keep(job *work, tp_mapped_level *made) {
    tp_level **slot = &work->kept[tp_level_seed(made->map) - work->seeds.first];
    if (made->game && !cli_has(work->args, "sheet")) {
        return cli_target_view(made, slot);
    }
    *slot = made->map;
    made->map = NULL;
    return TP_OK;
}

static bool has_shortcut(const tp_level *map) {
    for (size_t i = 0; i < tp_level_path_count(map); i++) {
        if (tp_properties_get(tp_level_path(map, i)->properties, "shortcut")) {
            return true;
        }
    }
    return false;
}

static tp_status make_map(void *user, int64_t seed, tp_diags *diags) {
    job *work = user;
    tp_generate_options options = work->options;
    cli_meter meter = {0};
    options.seed = seed;
    options.progress =
        work->seeds.count == 1 ? cli_meter_start(&meter, "steps") : cli_silent_progress();
    tp_mapped_level made = {0};
    tp_status status = cli_has(work->args, "game")
                           ? tp_generate_mapped(work->templates, work->target.rules,
                                                work->target.mapping, &options, diags, &made)
                           : tp_generate(work->templates, &options, diags, &made.map);
    cli_meter_stop(&meter);
    status = status == TP_OK ? write_outputs(work, &made, diags) : status;
    if (status == TP_OK) {
        work->width_sum += tp_level_width(made.map);
        work->height_sum += tp_level_height(made.map);
        work->proved += made.game || tp_properties_get(tp_level_properties(made.map), "proof");
        work->with_shortcuts += has_shortcut(made.map);
        work->steps += (long long)made.plan.step_count;
        status = work->kept ? keep(work, &made) : TP_OK;
    }
    tp_mapped_level_free(&made);
    return status;
}

static int write_sheet(job *work) {
    size_t count = 0;
    for (size_t i = 0; i < work->seeds.count; i++) {
        tp_level *level = work->kept[i];
        work->kept[i] = NULL;
        work->kept[count] = level;
        count += level != NULL;
    }
    tp_diags *diags = cli_new_diags();
    tp_render_options options = {0};
    if (!cli_has(work->args, "output")) {
        cli_cell_size(work->args, &options.cell_size);
    }
    tp_image sheet = {0};
    tp_bytes png = {0};
    tp_status status =
        tp_render_sheet((const tp_level *const *)work->kept, count, &options, diags, &sheet);
    status = status == TP_OK ? tp_image_png(&sheet, &png) : status;
    status = status == TP_OK ? cli_write(cli_value(work->args, "sheet"), &png, diags) : status;
    tp_bytes_free(&png);
    tp_image_free(&sheet);
    return cli_finish(status, diags);
}

static void print_proofs(const job *work, size_t done, FILE *stream) {
    if (work->proved == 0) {
        return;
    }
    if (work->seeds.is_range) {
        fprintf(stream, "; %lld proved winnable", (long long)work->proved);
    } else {
        fputs("; proved winnable", stream);
    }
    if (!cli_has(work->args, "game")) {
        fputs(" on foot, with no softlock and no way round a gate", stream);
        fputs(work->with_shortcuts > 0 ? " that is not a shortcut" : "", stream);
        return;
    }
    fprintf(stream, " in %lld steps%s under the game's rules%s", work->steps / (long long)done,
            work->seeds.is_range ? " on average" : "",
            work->target.rules ? ", played with the map's seed" : "");
}

/* On standard error where standard output may be carrying a map. */
static void print_summary(const job *work, cli_batch_result result) {
    bool is_the_result =
        work->seeds.is_range && !cli_has(work->args, "output") && !cli_has(work->args, "sheet");
    FILE *stream = is_the_result ? stdout : stderr;
    long long done = (long long)result.done;
    fflush(stdout);
    if (work->seeds.is_range) {
        fprintf(stream, "%lld map%s in %.3f s", done, cli_plural(result.done), result.seconds);
    } else {
        fprintf(stream, "seed %" PRId64, work->seeds.first);
    }
    if (done > 0) {
        fprintf(stream, ": %lldx%lld cells%s", work->width_sum / done, work->height_sum / done,
                work->seeds.is_range ? " on average" : "");
        print_proofs(work, result.done, stream);
    }
    if (result.failed > 0) {
        fprintf(stream, "; %zu failed", result.failed);
    }
    fputc('\n', stream);
}

static int generate(job *work) {
    bool has_sheet = cli_has(work->args, "sheet");
    bool shows = !has_sheet && !cli_has(work->args, "output") && !work->seeds.is_range;
    work->kept = has_sheet || shows ? calloc(work->seeds.count, sizeof(tp_level *)) : NULL;
    if ((has_sheet || shows) && !work->kept) {
        return cli_finish(TP_NO_MEMORY, NULL);
    }
    cli_batch_result result = cli_run_batch(&work->seeds, "maps", make_map, work);
    int code = CLI_DONE;
    if (work->kept && result.done > 0 && !cli_interrupted()) {
        code = has_sheet ? write_sheet(work) : cli_finish(cli_show_level(work->kept[0]), NULL);
    }
    if (work->seeds.is_range || result.done > 0) {
        print_summary(work, result);
    }
    for (size_t i = 0; work->kept && i < work->seeds.count; i++) {
        tp_level_free(work->kept[i]);
    }
    free((void *)work->kept);
    return result.exit_code != CLI_DONE ? result.exit_code : code;
}

static bool check_sheet(const job *work) {
    const char *path = cli_value(work->args, "sheet");
    if (path && !cli_is_standard_stream(path) && !cli_has_extension(path, "png")) {
        cli_fail("a sheet is a PNG file, so its name ends in .png, unlike '%s'", path);
        return false;
    }
    if (path && work->seeds.count > MOST_ON_A_SHEET) {
        cli_fail("a sheet holds at most %d maps", MOST_ON_A_SHEET);
        return false;
    }
    return true;
}

static bool read_options(job *work) {
    static const char *const stages[] = {
        [TP_STAGE_FINISHED] = "finished", [TP_STAGE_LAYOUT] = "layout", NULL};
    const cli_args *args = work->args;
    if (cli_has(args, "size") && cli_has(args, "max-size")) {
        cli_fail("give --size or --max-size, not both");
        return false;
    }
    if (!cli_check_needs(args, (const char *const[]){"mapping", "set", "max-ticks", NULL},
                         "game")) {
        return false;
    }
    int stage = TP_STAGE_FINISHED;
    int32_t size[2] = {0, 0};
    bool ok = cli_read_seeds(args, &work->seeds) && cli_check_outputs(args) && check_sheet(work) &&
              cli_word(args, "stage", stages, &stage) &&
              cli_size(args, "size", LARGEST_SIDE, size) &&
              cli_size(args, "max-size", LARGEST_SIDE, size);
    work->options = (tp_generate_options){.node = cli_value(args, "node"),
                                          .stage = (tp_stage)stage,
                                          .max_width = size[0],
                                          .max_height = size[1],
                                          .exact_size = cli_has(args, "size")};
    return ok;
}

/* Where an operand is plainly something else, that says more than the errors of reading it. */
static bool refuse_other_kinds(const cli_args *args) {
    for (int i = 0; i < args->operand_count; i++) {
        const char *path = args->operands[i];
        struct stat info;
        bool rereads = stat(path, &info) == 0 && (S_ISREG(info.st_mode) || S_ISDIR(info.st_mode));
        tp_input_kind kind =
            rereads ? tp_input_kind_of(&(tp_source){path}, NULL) : TP_INPUT_UNKNOWN;
        if (kind != TP_INPUT_UNKNOWN && kind != TP_INPUT_TEMPLATES) {
            bool has_rooms = kind == TP_INPUT_ROOMS || kind == TP_INPUT_CELESTE;
            cli_fail("'%s' is %s, and not templates%s", path, tp_input_kind_noun(kind),
                     has_rooms                    ? "; 'stitch' makes maps of rooms"
                     : kind == TP_INPUT_VGDL_GAME ? "; 'puzzle --game' makes levels from its rules"
                                                  : "");
            return true;
        }
    }
    return false;
}

static int run(const cli_args *args) {
    job work = {.args = args};
    if (!read_options(&work)) {
        return CLI_BAD_INPUT;
    }
    for (int i = 0; i < args->operand_count; i++) {
        args->operands[i] =
            cli_is_standard_stream(args->operands[i]) ? "/dev/stdin" : args->operands[i];
    }
    tp_diags *diags = cli_new_diags();
    tp_templates *templates = NULL;
    tp_status status = tp_templates_load_all((const char *const *)args->operands,
                                             (size_t)args->operand_count, diags, &templates);
    if (status == TP_BAD_INPUT && refuse_other_kinds(args)) {
        tp_diags_free(diags);
        return CLI_BAD_INPUT;
    }
    if (status == TP_OK && cli_has(args, "game")) {
        status = cli_target_open(args, templates, diags, &work.target);
    }
    work.templates = templates;
    int code = cli_finish(status, diags);
    code = code == CLI_DONE ? generate(&work) : code;
    cli_target_close(&work.target);
    tp_templates_free(templates);
    return code;
}

static const cli_flag flags[] = {
    {"sheet", 0, "PNG", "draw all the maps on one contact sheet", .writes = true},
    {"max-size", 0, "WxH", "the most cells that the map may have"},
    {"size", 0, "WxH", "the same, and a smaller map is filled up to it"},
    {"game", 'g', "FILE", "make a proved level for this VGDL game, or for 'helltaker'"},
    {"mapping", 0, "NAME", "the MAPPING section to use (default: the one named as the game)"},
    CLI_SET_FLAG,
    CLI_MAX_TICKS_FLAG,
    {"node", 0, "LABEL", "make only this node, and what it holds"},
    {"stage", 0, "NAME",
     "with or without forests, coasts and other details: finished (default) or layout"},
    {0},
};

const cli_command cli_command_generate = {
    .name = "generate",
    .rank = 10,
    .summary = "Make a verified map from a folder of templates",
    .operands = "TEMPLATES...",
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .description = "TEMPLATES are files, or folders of *.txt files, and are merged. Without an "
                   "output the map\n"
                   "is shown in the terminal, or with --seeds only counted. With --game, a .txt "
                   "output is the\n"
                   "game's own level file.\n",
    .examples =
        "  tileproof generate examples/island --seed 7 -o island.png -o island.json\n"
        "  tileproof generate examples/dungeon --seeds 1..12 --sheet dungeons.png\n"
        "  tileproof generate examples/crypt --game examples/vgdl/dungeon/game.txt -o level.txt\n"
        "  tileproof generate examples/town --seeds 1..100 -o 'towns/{seed}.json'\n",
    .flags = {cli_batch_flags, cli_output_flags, flags},
    .folder_kinds = CLI_KIND(TEMPLATES),
    .run = run,
};
