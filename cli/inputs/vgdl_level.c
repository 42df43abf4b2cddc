/* VGDL levels and saved states, which make sense only with --game. */
#include "inputs/inputs.h"
#include "inputs/vgdl.h"

#include <stdlib.h>

static tp_status inspect(const cli_file *file, const cli_args *args, tp_diags *diags) {
    tp_game *game = NULL;
    tp_status status = tp_input_game(&file->source, &file->options, diags, &game);
    if (status != TP_OK) {
        return status;
    }
    tp_state *state = tp_state_new(game, 1);
    status = state != NULL ? TP_OK : TP_NO_MEMORY;
    if (status == TP_OK) {
        cli_vgdl_print(file, tp_vgdl_rules_of(game), game, state, cli_has(args, "json"));
    }
    tp_state_free(state);
    tp_game_free(game);
    return status;
}

static void print_player(const tp_game *game, const tp_state *state, int32_t player) {
    static const char *const outcomes[] = {
        [TP_PLAYING] = "playing", [TP_WON] = "win", [TP_LOST] = "loss"};
    tp_vgdl_sprite avatar = {0};
    tp_vgdl_avatar(game, state, player, &avatar);
    printf("{\"score\":%.0f,\"outcome\":\"%s\",\"health\":%d,\"resources\":{",
           tp_state_score(game, state, player), outcomes[tp_state_outcome(game, state, player)],
           (int)avatar.health);
    tp_vgdl_type type;
    for (int32_t i = 0, printed = 0; tp_vgdl_type_at(tp_vgdl_rules_of(game), i, &type); i++) {
        int32_t amount = tp_vgdl_resource(game, state, player, i);
        if (amount != 0) {
            fputs(printed++ > 0 ? "," : "", stdout);
            cli_print_json_string(stdout, type.name);
            printf(":%d", (int)amount);
        }
    }
    fputs("}}", stdout);
}

static tp_status print_positions(const tp_game *game, const tp_state *state, int32_t type) {
    size_t count = tp_vgdl_sprites_of_type(game, state, type, NULL, 0);
    tp_vgdl_sprite *sprites = malloc((count + 1) * sizeof *sprites);
    if (sprites == NULL) {
        return TP_NO_MEMORY;
    }
    tp_vgdl_sprites_of_type(game, state, type, sprites, count);
    fputs(":[", stdout);
    for (size_t i = 0; i < count; i++) {
        printf("%s[%d,%d]", i > 0 ? "," : "", (int)sprites[i].box.x, (int)sprites[i].box.y);
    }
    putchar(']');
    free(sprites);
    return TP_OK;
}

static void print_ending(const tp_game *game, tp_vgdl_status status) {
    tp_vgdl_termination ending;
    if (tp_vgdl_termination_at(tp_vgdl_rules_of(game), status.termination, &ending)) {
        printf(",\"ended_by\":\"%s\",\"line\":%d", ending.name, (int)ending.line);
    } else if (status.ending != TP_VGDL_RUNNING) {
        printf(",\"ended_by\":\"%s\"",
               status.ending == TP_VGDL_TICK_CAP ? "tick_cap" : "sprite_limit");
    }
    if (status.refused > 0) {
        printf(",\"refused\":%d", (int)status.refused);
    }
}

/* Types that can't change are listed on the first line only. */
static tp_status print_trace(const tp_game *game, const tp_state *state, size_t step) {
    tp_vgdl_status status = tp_vgdl_state_status(game, state);
    printf("{\"tick\":%d,\"draws\":%d,\"players\":[", (int)status.tick, (int)status.draws);
    for (int32_t player = 0; player < tp_game_definition(game)->players; player++) {
        fputs(player > 0 ? "," : "", stdout);
        print_player(game, state, player);
    }
    fputs("],\"sprites\":{", stdout);
    tp_vgdl_type type;
    for (int32_t i = 0, printed = 0; tp_vgdl_type_at(tp_vgdl_rules_of(game), i, &type); i++) {
        if (tp_vgdl_can_change(game, i) ||
            (step == 0 && tp_vgdl_sprites_of_type(game, state, i, NULL, 0) > 0)) {
            fputs(printed++ > 0 ? "," : "", stdout);
            cli_print_json_string(stdout, type.name);
            if (print_positions(game, state, i) != TP_OK) {
                return TP_NO_MEMORY;
            }
        }
    }
    putchar('}');
    print_ending(game, status);
    puts("}");
    return TP_OK;
}

static tp_status save_state(const cli_playthrough *playthrough, const char *path, tp_diags *diags,
                            tp_bytes *out) {
    (void)diags;
    if (!cli_may_hold(path, "state")) {
        cli_fail("a VGDL game is saved in a binary form, so give it a name such as 'game.state', "
                 "unlike '%s'",
                 path);
        return TP_BAD_INPUT;
    }
    return tp_vgdl_save(playthrough->game, playthrough->state, out);
}

const cli_input cli_input_vgdl_level = {
    .inspect = inspect,
    .print_trace = print_trace,
    .save_state = save_state,
};
