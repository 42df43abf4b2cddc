#include "inputs/vgdl.h"
#include "play/episodes.h"
#include "tileproof/vgdl_design.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TRIALS = 1000000 };

static bool read_options(const cli_args *args, tp_vgdl_tune_options *out) {
    int64_t trials = 0;
    *out = (tp_vgdl_tune_options){.win_rate = 0.5};
    if (!cli_read_agents(args, &out->playing) ||
        !cli_real(args, "win-rate", 0, 1, &out->win_rate) ||
        !cli_real(args, "tolerance", 0.001, 1, &out->tolerance) ||
        !cli_integer(args, "trials", 1, MOST_TRIALS, &trials)) {
        return false;
    }
    out->trials = (size_t)trials;
    if (!cli_has(args, "game") || !cli_has(args, "agent")) {
        cli_fail("'tune' needs %s", cli_has(args, "game")
                                        ? "an agent to play the game, such as '--agent lookahead'"
                                        : "the game to tune: --game FILE");
        return false;
    }
    return true;
}

static void print_rate(FILE *stream, const char *label, const tp_episode_summary *summary) {
    fprintf(stream, "%s: won %zu of %zu, or %.0f%% (95%% interval: %.0f%% to %.0f%%)\n", label,
            summary->wins, summary->episodes, 100 * summary->win_rate.mean,
            100 * summary->win_rate.low, 100 * summary->win_rate.high);
}

static tp_status report(const cli_args *args, const tp_vgdl_tuning *tuning, bool is_reached,
                        tp_diags *diags) {
    const char *output = cli_has(args, "output") ? cli_value(args, "output") : "-";
    FILE *stream = cli_is_standard_stream(output) ? stderr : stdout;
    tp_status status = cli_write(output, &tuning->text, diags);
    if (status != TP_OK) {
        return status;
    }
    fprintf(stream,
            is_reached ? "reached the win rate in %zu trial%s\n"
                       : "missed the win rate in %zu trial%s; these values came nearest\n",
            tuning->trials, cli_plural(tuning->trials));
    print_rate(stream, "in the search", &tuning->found);
    print_rate(stream, "on new seeds", &tuning->check);
    return is_reached ? TP_OK : TP_LIMIT;
}

/* The game comes after the levels. */
static tp_status tune(const cli_args *args, tp_vgdl_tune_options *options, tp_bytes *files,
                      tp_source *sources, tp_diags *diags) {
    size_t count = (size_t)args->operand_count;
    tp_status status = cli_vgdl_options(args, &options->reading);
    for (size_t i = 0; i <= count && status == TP_OK; i++) {
        const char *path = i < count ? args->operands[i] : cli_value(args, "game");
        status = tp_file_read(path, diags, &files[i]);
        sources[i] = (tp_source){path, files[i].data, files[i].size};
    }
    if (status != TP_OK) {
        return status;
    }
    cli_meter meter;
    options->playing.progress = cli_meter_start(&meter, "trials");
    tp_vgdl_tuning tuning;
    status = tp_vgdl_tune(&sources[count], sources, count, options, diags, &tuning);
    cli_meter_stop(&meter);
    if (tuning.text.data != NULL) {
        status = report(args, &tuning, status == TP_OK, diags);
    }
    tp_bytes_free(&tuning.text);
    return status;
}

static int run(const cli_args *args) {
    tp_vgdl_tune_options options;
    if (!read_options(args, &options)) {
        return CLI_BAD_INPUT;
    }
    tp_diags *diags = cli_new_diags();
    size_t count = (size_t)args->operand_count + 1;
    tp_bytes *files = calloc(count, sizeof *files);
    tp_source *sources = calloc(count, sizeof *sources);
    tp_status status =
        files && sources ? tune(args, &options, files, sources, diags) : TP_NO_MEMORY;
    for (size_t i = 0; files != NULL && i < count; i++) {
        tp_bytes_free(&files[i]);
    }
    free(files);
    free(sources);
    free((void *)options.reading.settings);
    return cli_finish(status, diags);
}

static const cli_format game_format = {"vgdl", "a VGDL game", "end the name in .txt"};

static const cli_flag flags[] = {
    {"output", 'o', "FILE", "where to write the tuned game (default: standard output)",
     .writes = true, .format = &game_format},
    {"win-rate", 0, "RATE", "how often the agent should win, from 0 to 1 (default 0.5)"},
    {"tolerance", 0, "RATE", "how near is near enough (default 0.05)"},
    {"trials", 0, "N", "the most sets of values to try (default 200)"},
    {0},
};

const cli_command cli_command_tune = {
    .name = "tune",
    .rank = 47,
    .summary = "Search a VGDL GameSpace for the values at which an agent wins as often as wanted",
    .operands = "LEVEL...",
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .description =
        "The game is written with a value= on each parameter; --set keeps one fixed.\n"
        "A trial plays about 20 episodes, and five times as many if it looks near. The\n"
        "result is then measured again on new seeds. If the trials run out, the nearest\n"
        "values are still written, and the exit code is 3.\n",
    .examples = "  tileproof tune examples/tuning/level0.txt -g examples/tuning/game.txt --agent "
                "lookahead -o new.txt\n",
    .flags = {flags, cli_agent_flags, cli_game_flags},
    .rewrites = "game",
    .run = run,
};
