#include "gvgai_log.h"
#include "platform/platform.h"
#include "solving/solving.h"
#include "tileproof/actions.h"

static bool read_options(const cli_args *args, tp_search_options *out) {
    if (!cli_read_search_options(args, out)) {
        return false;
    }
    out->any_plan = cli_has(args, "any");
    out->optimum_states = cli_has(args, "optimal") ? UINT64_MAX : 0;
    out->keep_partial = true;
    const char *problem = NULL;
    if (cli_has(args, "any") && cli_has(args, "optimal")) {
        problem = "--any and --optimal contradict each other";
    } else if (cli_writes_to_stdout(args) && cli_has(args, "json")) {
        problem = "--json and an output of '-' both want standard output";
    }
    if (problem != NULL) {
        cli_fail("%s", problem);
    }
    return problem == NULL;
}

static bool suits_the_game(const cli_args *args, const cli_playthrough *playthrough) {
    const char *exact = cli_has(args, "softlocks") ? "softlocks"
                        : cli_has(args, "optimal") ? "optimal"
                                                   : NULL;
    if (exact != NULL && cli_is_platform(playthrough->game)) {
        cli_fail("--%s needs an exact search, and that of a platform level merges nearby positions",
                 exact);
        return false;
    }
    return (!cli_has(args, "gvgai-log") || cli_check_gvgai_log(playthrough)) &&
           (!cli_has(args, "demo") || cli_check_demo(playthrough, args));
}

static tp_status write_plan(const cli_solving *run, const char *path, tp_diags *diags) {
    const tp_plan *plan = &run->proof.plan;
    tp_bytes bytes = {0};
    tp_status status =
        tp_actions_write(run->playthrough.game, plan->actions, plan->step_count, &bytes);
    if (status == TP_OK) {
        status = cli_write(path, &bytes, diags);
    }
    tp_bytes_free(&bytes);
    return status;
}

static bool is_answer(tp_status status) {
    return status == TP_OK || status == TP_NO || status == TP_LIMIT;
}

static tp_status write_files(const cli_args *args, const cli_solving *run, tp_diags *diags) {
    const tp_plan *plan = &run->proof.plan;
    tp_status status =
        cli_has(args, "output") ? write_plan(run, cli_value(args, "output"), diags) : TP_OK;
    if (status == TP_OK && cli_has(args, "gvgai-log")) {
        status = cli_write_gvgai_log(&run->playthrough, plan->actions, plan->step_count,
                                     cli_value(args, "gvgai-log"), diags);
    }
    if (status == TP_OK && cli_has(args, "demo")) {
        status = cli_write_demo(&run->playthrough, plan, cli_value(args, "demo"), diags);
    }
    return status;
}

static tp_status solve(const cli_args *args, cli_solving *run, tp_diags *diags) {
    while (cli_playthrough_advance(&run->playthrough)) {
    }
    run->def = tp_game_definition(run->playthrough.game);
    run->options.start = run->playthrough.state;
    run->options.progress = cli_meter_start(&run->meter, "states");
    run->verdict = tp_solve(run->playthrough.game, &run->options, diags, &run->proof);
    if (is_answer(run->verdict) && run->wants_softlocks) {
        tp_search_options options = cli_remaining_options(run);
        run->softlock_status =
            tp_find_softlocks(run->playthrough.game, &options, diags, &run->softlocks);
    }
    cli_meter_stop(&run->meter);
    if (!is_answer(run->verdict) || !is_answer(run->softlock_status)) {
        return is_answer(run->verdict) ? run->softlock_status : run->verdict;
    }
    tp_status status = TP_OK;
    if (run->verdict != TP_OK || !cli_writes_to_stdout(args)) {
        status = cli_print_proof(run, cli_has(args, "json"), diags);
    }
    if (status == TP_OK && run->verdict == TP_OK) {
        status = write_files(args, run, diags);
    }
    if (status != TP_OK) {
        return status;
    }
    return run->verdict == TP_OK ? run->softlock_status : run->verdict;
}

static int run_solve(const cli_args *args) {
    cli_solving run = {.wants_softlocks = cli_has(args, "softlocks")};
    if (!read_options(args, &run.options)) {
        return CLI_BAD_INPUT;
    }
    tp_diags *diags = cli_new_diags();
    tp_status status = cli_playthrough_open(args, diags, &run.playthrough);
    if (status == TP_OK) {
        status = suits_the_game(args, &run.playthrough) ? solve(args, &run, diags) : TP_BAD_INPUT;
    }
    tp_plan_free(&run.proof.plan);
    tp_plan_free(&run.softlocks.way_in);
    cli_playthrough_close(&run.playthrough);
    return cli_finish(status, diags);
}

static const cli_format log_format = {"log", "a GVGAI log", "end the name in .log or .txt"};

static const cli_flag flags[] = {
    {"output", 'o', "FILE", "write the plan as an actions file", .writes = true,
     .format = &cli_actions_format},
    {"gvgai-log", 0, "FILE", "write the plan of a VGDL game as a log that GVGAI replays",
     .writes = true, .format = &log_format},
    {"json", 0, NULL, "print the answer as JSON"},
    {"softlocks", 0, NULL, "also count the reachable states that can no longer win"},
    {"actions", 'a', "FILE", "play these first, and solve from there"},
    {"any", 0, NULL, "stop at the first win, which may not be the cheapest"},
    {"optimal", 0, NULL, "in a VGDL game, look for the cheapest win until a limit comes"},
    {0},
};

const cli_command cli_command_solve = {
    .name = "solve",
    .rank = 40,
    .summary = "Prove that a level can or cannot be won, and find the cheapest plan",
    .operands = "LEVEL",
    .least_operands = 1,
    .most_operands = 1,
    .description = "The answer is winnable (exit code 0), unwinnable (1), or unknown (3) where a\n"
                   "limit came first. A plan is replayed before it is reported.\n",
    .examples = "  tileproof solve examples/helltaker/cellar.json -o plan.txt\n"
                "  tileproof solve examples/helltaker/cellar.json --softlocks --json\n"
                "  tileproof solve examples/vgdl/boxes/level0.txt -g examples/vgdl/boxes/game.txt "
                "--seconds 20\n"
                "  tileproof solve examples/supertux/ruins.stl --demo ruins.demo\n",
    .flags = {flags, cli_search_flags, cli_game_flags},
    .run = run_solve,
};
