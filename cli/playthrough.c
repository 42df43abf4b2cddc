/* Opening a game at its start, together with the actions that were recorded for it. */
#include "cli.h"

#include "platform/platform.h"

tp_status cli_read_actions(const tp_game *game, const cli_args *args, tp_diags *diags, tp_plan *out,
                           int64_t *seed) {
    tp_bytes bytes;
    tp_source source;
    tp_status status = cli_read(cli_value(args, "actions"), diags, &bytes, &source);
    status = status == TP_OK ? tp_input_actions(game, &source, diags, out, seed) : status;
    tp_bytes_free(&bytes);
    return status;
}

/* A GVGAI log's seed also draws a GameSpace's open parameters, but is known only once the game has
 * been opened with another. */
static tp_status redraw_parameters(cli_playthrough *playthrough, tp_diags *diags) {
    cli_file *file = &playthrough->file;
    tp_vgdl_parameter parameter;
    if (playthrough->seed == file->options.vgdl.seed ||
        !tp_vgdl_parameter_at(tp_vgdl_rules_of(playthrough->game), 0, &parameter)) {
        return TP_OK;
    }
    file->options.vgdl.seed = playthrough->seed;
    tp_game_free(playthrough->game);
    /* The warnings were given once already; only a failure is worth opening again for its text. */
    tp_status status = tp_input_game(&file->source, &file->options, NULL, &playthrough->game);
    return status == TP_BAD_INPUT
               ? tp_input_game(&file->source, &file->options, diags, &playthrough->game)
               : status;
}

tp_status cli_playthrough_start(cli_file *file, const cli_args *args, tp_diags *diags,
                                cli_playthrough *out) {
    *out = (cli_playthrough){.file = *file, .seed = file->options.vgdl.seed};
    *file = (cli_file){0};
    tp_status status = tp_input_game(&out->file.source, &out->file.options, diags, &out->game);
    bool is_map =
        out->file.options.kind == TP_INPUT_MAP || out->file.options.kind == TP_INPUT_TILED_MAP;
    if (status == TP_OK && is_map && cli_has(args, "profile") && !cli_is_platform(out->game)) {
        cli_warn("--profile has no effect on a map that is walked");
    }
    if (status == TP_OK && cli_has(args, "actions")) {
        int64_t *seed = cli_has(args, "seed") ? NULL : &out->seed;
        status = cli_read_actions(out->game, args, diags, &out->recorded, seed);
        status = status == TP_OK ? redraw_parameters(out, diags) : status;
    }
    if (status != TP_OK) {
        return status;
    }
    out->state = tp_state_new(out->game, out->seed);
    return out->state ? TP_OK : TP_NO_MEMORY;
}

tp_status cli_playthrough_open(const cli_args *args, tp_diags *diags, cli_playthrough *out) {
    *out = (cli_playthrough){0};
    cli_file file;
    tp_status status = cli_open(args->operands[0], args, diags, &file);
    if (status == TP_OK) {
        status = cli_playthrough_start(&file, args, diags, out);
    }
    cli_close(&file);
    return status;
}

bool cli_playthrough_is_over(const cli_playthrough *playthrough) {
    return tp_state_is_over(playthrough->game, playthrough->state);
}

bool cli_playthrough_advance(cli_playthrough *playthrough) {
    if (playthrough->step >= playthrough->recorded.step_count ||
        cli_playthrough_is_over(playthrough)) {
        return false;
    }
    size_t players = (size_t)tp_game_definition(playthrough->game)->players;
    playthrough->cost += tp_step(playthrough->game, playthrough->state,
                                 playthrough->recorded.actions + playthrough->step * players);
    playthrough->step++;
    return true;
}

const char *cli_outcome_name(tp_outcome outcome) {
    return outcome == TP_WON ? "won" : outcome == TP_LOST ? "lost" : "playing";
}

void cli_print_outcomes(const cli_playthrough *playthrough, const char *unfinished) {
    int32_t players = tp_game_definition(playthrough->game)->players;
    for (int32_t player = 0; player < players; player++) {
        if (players > 1) {
            printf("%splayer %d ", player > 0 ? ", " : "", (int)player + 1);
        }
        tp_outcome outcome = tp_state_outcome(playthrough->game, playthrough->state, player);
        fputs(outcome == TP_PLAYING ? unfinished : cli_outcome_name(outcome), stdout);
    }
    printf(" after %zu step%s", playthrough->step, cli_plural(playthrough->step));
}

void cli_playthrough_close(cli_playthrough *playthrough) {
    tp_state_free(playthrough->state);
    tp_game_free(playthrough->game);
    tp_plan_free(&playthrough->recorded);
    cli_close(&playthrough->file);
}
