#include "cli.h"

#include "play/episodes.h"
#include "play/loop.h"
#include "play/terminal.h"

#include <inttypes.h>

/* What stays on the screen afterwards. */
static void print_summary(const cli_playthrough *playthrough, const char *output) {
    cli_print_outcomes(playthrough, "stopped");
    if (tp_game_definition(playthrough->game)->reseed) {
        printf(" with seed %" PRId64, playthrough->seed);
    }
    if (output) {
        fputs("; the actions are in ", stdout);
        cli_print_text(stdout, output);
    }
    putchar('\n');
}

static tp_status play(cli_playthrough *playthrough, const cli_play_options *options,
                      tp_diags *diags) {
    if (!tp_game_definition(playthrough->game)->view) {
        cli_fail("%s has no picture to play on",
                 tp_input_kind_noun(playthrough->file.options.kind));
        return TP_BAD_INPUT;
    }
    if (options->agents[1] && tp_game_definition(playthrough->game)->players == 1) {
        cli_fail("%s has one player, but two agents were given", playthrough->file.source.name);
        return TP_BAD_INPUT;
    }
    if (!cli_terminal_check() || !cli_terminal_open()) {
        return TP_BAD_INPUT;
    }
    tp_status status = cli_play(playthrough, options);
    cli_terminal_close();
    /* A game that was opened and left at once does not wipe out an earlier recording. */
    const char *output = playthrough->step > 0 ? options->output : NULL;
    tp_status saved = output ? cli_save_actions(playthrough, output, diags) : TP_OK;
    print_summary(playthrough, saved == TP_OK && !cli_is_standard_stream(output) ? output : NULL);
    cli_terminal_pass_signal();
    return status == TP_OK ? saved : status;
}

/* The first of the NULL-terminated flags that was given, or NULL. */
static const char *first_given(const cli_args *args, const char *const *names) {
    while (*names && !cli_has(args, *names)) {
        names++;
    }
    return *names;
}

static bool flags_agree(const cli_args *args) {
    static const char *const for_screen[] = {"actions", "output", "speed", "no-warning", NULL};
    static const char *const for_episodes[] = {"levels", "csv", "json", "jobs", NULL};
    static const char *const for_agents[] = {"episodes", "agent-ticks", "agent-ms", NULL};
    bool is_headless = cli_has(args, "episodes");
    const char *stray = first_given(args, is_headless ? for_screen : for_episodes);
    if (stray) {
        cli_fail("--%s %s --episodes", stray, is_headless ? "does not go with" : "needs");
    } else if (first_given(args, for_agents) && !cli_has(args, "agent")) {
        cli_fail("--%s needs --agent", first_given(args, for_agents));
    } else if (args->operand_count > 1 && !is_headless) {
        cli_fail("several levels need --agent and --episodes");
    } else {
        return true;
    }
    return false;
}

static int run(const cli_args *args) {
    tp_episode_options agents;
    if (!flags_agree(args) || !cli_read_agents(args, &agents)) {
        return CLI_BAD_INPUT;
    }
    if (cli_has(args, "episodes")) {
        return cli_play_episodes(args, &agents);
    }
    cli_play_options options = {.output = cli_value(args, "output"),
                                .warns = !cli_has(args, "no-warning") && !agents.agents[0],
                                .agents = {agents.agents[0], agents.agents[1]},
                                .budget = agents.budget};
    if (!cli_real(args, "speed", 0.1, 1000, &options.steps_per_second)) {
        return CLI_BAD_INPUT;
    }
    tp_diags *diags = cli_new_diags();
    cli_playthrough playthrough;
    tp_status status = cli_playthrough_open(args, diags, &playthrough);
    if (status == TP_OK) {
        status = play(&playthrough, &options, diags);
    }
    cli_playthrough_close(&playthrough);
    return cli_finish(status, diags);
}

static const cli_flag flags[] = {
    {"actions", 'a', "FILE", "start after these actions"},
    {"output", 'o', "FILE", "save the actions here, on leaving and with the o key", .writes = true,
     .format = &cli_actions_format},
    {"speed", 0, "N", "ticks a second in a real-time game (default: the game's pace)"},
    {"no-warning", 0, NULL, "don't say when the level can no longer be won"},
    {"levels", 0, "A..B", "with --episodes: which levels of a VGDL game (default: all)"},
    {"csv", 0, NULL, "with --episodes: print CSV"},
    {"json", 0, NULL, "with --episodes: print JSON"},
    {0},
};

const cli_command cli_command_play = {
    .name = "play",
    .rank = 45,
    .summary = "Play a level in the terminal, with undo and hints, or let agents play",
    .operands = "LEVEL...",
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .description =
        "The arrows or w, a, s, d move, and space uses. A second player has w, a, s, d\n"
        "and space, and the first the arrows and enter. u undoes, r restarts, h gives a\n"
        "hint, p pauses, o saves, ? lists the keys and q quits.\n"
        "\n"
        "--agent plays in your place, or against you in a game for two; give it twice to\n"
        "watch two agents. With --episodes there is no screen, and the results are printed.\n"
        "A VGDL game then stands for all the levels beside it.\n",
    .examples = "  tileproof play examples/helltaker/cellar.json\n"
                "  tileproof play examples/vgdl/dungeon/level0.txt -g "
                "examples/vgdl/dungeon/game.txt -o run.txt\n"
                "  tileproof play examples/vgdl/dungeon/level0.txt -g "
                "examples/vgdl/dungeon/game.txt --agent novelty\n"
                "  tileproof play examples/vgdl/boxes/game.txt --agent lookahead --episodes 3\n",
    .flags = {flags, cli_agent_flags, cli_game_flags},
    .rewrites = "actions",
    .run = run,
};
