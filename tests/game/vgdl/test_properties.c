/* What must hold in every game: in the examples, and in random ones. */
#include "play.h"

#include "game/vgdl/game.h"
#include "tileproof/formats.h"

#include <glob.h>

typedef void (*property)(const tp_source *game, const tp_source *level, uint64_t seed);

static void for_each_example(property check) {
    glob_t levels;
    assert_int_equal(glob("examples/vgdl/*/level*.txt", 0, NULL, &levels), 0);
    assert_true(levels.gl_pathc >= 4);
    for (size_t i = 0; i < levels.gl_pathc; i++) {
        const char *path = levels.gl_pathv[i];
        tp_source game =
            read_file(text_of("%.*s/game.txt", (int)(strrchr(path, '/') - path), path));
        tp_source level = read_file(path);
        check(&game, &level, i);
    }
    globfree(&levels);
}

/* TILEPROOF_GAMES=N tries more than a quick test can. */
static void for_games_of(void (*make)(uint64_t, tp_bytes *, tp_bytes *), uint64_t count,
                         property check) {
    const char *more = getenv("TILEPROOF_GAMES");
    count = more != NULL ? strtoull(more, NULL, 10) : count;
    for (uint64_t seed = 0; seed < count; seed++) {
        tp_bytes game;
        tp_bytes level;
        make(seed, &game, &level);
        check(&(tp_source){game.data, game.data, game.size},
              &(tp_source){level.data, level.data, level.size}, seed);
        tp_bytes_free(&game);
        tp_bytes_free(&level);
    }
}

static void for_random_games(uint64_t count, property check) {
    for_games_of(make_random_game, count, check);
}

static void assert_alike(bool is_alike, const tp_source *game, const tp_source *level,
                         int32_t tick) {
    if (!is_alike) {
        fail_msg("they differ at tick %d of\n%s\n%s", (int)tick, game->name, level->name);
    }
}

/* Filled with rubbish, since nothing may depend on the bytes past those in use. */
static tp_state *dirty_state(const tp_game *game) {
    enum { DIRTY_BYTES = 1 << 15 };
    size_t size = tp_game_state_size(game);
    tp_state *state = malloc(size);
    assert_non_null(state);
    memset(state, 0xa5, size < DIRTY_BYTES ? size : DIRTY_BYTES);
    return state;
}

static void save_and_restore(const tp_game *game, const tp_state *from, tp_state *to) {
    tp_bytes saved;
    tp_bytes again;
    assert_int_equal(tp_vgdl_save(game, from, &saved), TP_OK);
    assert_int_equal(tp_vgdl_restore(game, &(tp_source){"saved", saved.data, saved.size}, NULL, to),
                     TP_OK);
    assert_int_equal(tp_vgdl_save(game, to, &again), TP_OK);
    assert_int_equal(again.size, saved.size);
    assert_memory_equal(again.data, saved.data, saved.size);
    tp_bytes_free(&saved);
    tp_bytes_free(&again);
}

static void copies_go_on_alike(const tp_source *rules, const tp_source *level, uint64_t seed) {
    tp_game *game = load_game(rules, level, NULL);
    tp_state *states[] = {tp_state_new(game, (int64_t)seed), dirty_state(game), dirty_state(game)};
    tp_state *lookahead = dirty_state(game);
    tp_random random = tp_random_start(seed, 1);
    for (int32_t tick = 0; tick < 120; tick++) {
        int32_t actions[TP_MAX_PLAYERS];
        draw_actions(&random, actions);
        if (tick % 17 == 0) {
            tp_state_copy(game, states[1], states[0]);
            save_and_restore(game, states[0], states[2]);
            tp_state_copy(game, lookahead, states[0]);
            tp_reseed(game, lookahead, tick);
        }
        uint64_t expected = fingerprint(game, states[0]);
        for (size_t i = 0; i < 3; i++) {
            assert_alike(fingerprint(game, states[i]) == expected, rules, level, tick);
            tp_step(game, lookahead, actions);
            tp_step(game, states[i], actions);
        }
    }
    for (size_t i = 0; i < 3; i++) {
        tp_state_free(states[i]);
    }
    tp_state_free(lookahead);
    tp_game_free(game);
}

static void agrees_with_plain_engine(const tp_source *rules, const tp_source *level,
                                     uint64_t seed) {
    tp_game *games[] = {load_game(rules, level, NULL), NULL};
    vg_game *plain = NULL;
    assert_int_equal(tp_vg_compile(tp_vgdl_rules_of(games[0]), level, true, NULL, &plain), TP_OK);
    assert_int_equal(tp_vg_wrap(plain, NULL, &games[1]), TP_OK);
    tp_state *states[] = {tp_state_new(games[0], (int64_t)seed),
                          tp_state_new(games[1], (int64_t)seed)};
    tp_random random = tp_random_start(seed, 2);
    for (int32_t tick = 0; tick < 80; tick++) {
        int32_t actions[TP_MAX_PLAYERS];
        draw_actions(&random, actions);
        tp_step(games[0], states[0], actions);
        tp_step(games[1], states[1], actions);
        assert_alike(fingerprint(games[0], states[0]) == fingerprint(games[1], states[1]), rules,
                     level, tick);
    }
    for (size_t i = 0; i < 2; i++) {
        tp_state_free(states[i]);
        tp_game_free(games[i]);
    }
}

static uint64_t hash_of_key(const tp_game *game, const tp_state *state, void *key) {
    const tp_game_def *def = tp_game_definition(game);
    size_t size = def->key(def->rules, state, key);
    assert_true(size <= def->state_size);
    return tp_hash_bytes(key, size);
}

static size_t pairs_with_equal_keys;

/* A walk of 1 to 8 steps, with a seed of its own if the game claims not to depend on that. */
static void walk(const tp_game *game, tp_state *state, uint64_t number) {
    tp_random random = tp_random_start(number, 3);
    tp_reset(game, state, tp_game_definition(game)->reseed != NULL ? 0 : (int64_t)number);
    for (int32_t steps = tp_random_between(&random, 1, 8); steps > 0; steps--) {
        int32_t actions[TP_MAX_PLAYERS];
        draw_actions(&random, actions);
        tp_step(game, state, actions);
    }
}

static void equal_keys_stay_equal(const tp_source *rules, const tp_source *level, uint64_t seed) {
    enum { WALKS = 60 };
    tp_game *game = load_game(rules, level, NULL);
    tp_state *states[] = {dirty_state(game), dirty_state(game)};
    void *key = dirty_state(game);
    uint64_t hashes[WALKS];
    tp_random random = tp_random_start(seed, 4);
    for (uint64_t i = 0; i < WALKS; i++) {
        walk(game, states[0], i);
        hashes[i] = hash_of_key(game, states[0], key);
        uint64_t twin = 0;
        while (hashes[twin] != hashes[i]) {
            twin++;
        }
        walk(game, states[1], twin);
        pairs_with_equal_keys += twin < i;
        for (int32_t tick = 0; twin < i && tick < 20; tick++) {
            int32_t actions[TP_MAX_PLAYERS];
            draw_actions(&random, actions);
            tp_step(game, states[0], actions);
            tp_step(game, states[1], actions);
            assert_alike(hash_of_key(game, states[0], key) == hash_of_key(game, states[1], key) &&
                             tp_state_outcome(game, states[0], 0) ==
                                 tp_state_outcome(game, states[1], 0),
                         rules, level, tick);
        }
    }
    tp_state_free(states[0]);
    tp_state_free(states[1]);
    free(key);
    tp_game_free(game);
}

static size_t forgeries_refused;

/* Changes a byte and mends the checksum. Whatever is accepted must be safe to play and look at. */
static void forgeries_are_harmless(const tp_source *rules, const tp_source *level, uint64_t seed) {
    tp_game *game = load_game(rules, level, NULL);
    tp_state *state = dirty_state(game);
    tp_random random = tp_random_start(seed, 5);
    for (int32_t round = 0; round < 12; round++) {
        tp_bytes saved;
        walk(game, state, seed);
        assert_int_equal(tp_vgdl_save(game, state, &saved), TP_OK);
        int32_t size = (int32_t)saved.size - 8;
        int32_t at = tp_random_between(&random, (int32_t)level->size, size - 1);
        saved.data[at] ^= (char)(1 << tp_random_below(&random, 8));
        tp_source source = {"saved", saved.data, saved.size};
        assert_int_equal(tp_vgdl_restore(game, &source, NULL, state), TP_BAD_INPUT);
        uint64_t sum = tp_hash_bytes(saved.data, (size_t)size);
        for (int32_t i = 0; i < 8; i++) {
            saved.data[size + i] = (char)(sum >> 8 * i);
        }
        uint64_t before = fingerprint(game, state);
        if (tp_vgdl_restore(game, &source, NULL, state) != TP_OK) {
            forgeries_refused++;
            assert_true(fingerprint(game, state) == before);
        }
        for (int32_t tick = 0; tick < 6; tick++) {
            tp_step(game, state, (int32_t[]){tick, 5 - tick});
        }
        tp_level *view = NULL;
        assert_int_equal(tp_state_view(game, state, &view), TP_OK);
        tp_level_free(view);
        tp_bytes_free(&saved);
    }
    tp_state_free(state);
    tp_game_free(game);
}

/* Deletes, repeats or overwrites pieces of the text. Whatever loads must play. */
static void damage_is_reported(const tp_source *rules, const tp_source *level, uint64_t seed) {
    static const char junk[] = "=>,# \t\n-0.9eA\xc3";
    tp_random random = tp_random_start(seed, 6);
    char *text = malloc(rules->size);
    assert_non_null(text);
    memcpy(text, rules->data, rules->size);
    for (int32_t round = 0; round < 6; round++) {
        int32_t at = tp_random_below(&random, (int32_t)rules->size - 8);
        int32_t from = tp_random_below(&random, (int32_t)rules->size - 8);
        memmove(text + at, text + from, (size_t)tp_random_below(&random, 8));
        text[from] = junk[tp_random_below(&random, sizeof junk - 1)];
        tp_diags *diags = tp_diags_new();
        tp_status status =
            tp_vgdl_check(&(tp_source){"game", text, rules->size}, level, NULL, diags);
        bool has_error = false;
        for (size_t i = 0; i < tp_diags_count(diags); i++) {
            has_error |= tp_diags_get(diags, i)->severity == TP_ERROR;
            assert_true(tp_diags_get(diags, i)->line > 0);
        }
        assert_int_equal(status, has_error ? TP_BAD_INPUT : TP_OK);
        tp_diags_free(diags);
    }
    free(text);
}

static size_t sprites_off_the_board;

static void view_is_read_back(const tp_source *rules, const tp_source *level, uint64_t seed) {
    tp_game *game = load_game(rules, level, NULL);
    tp_state *state = dirty_state(game);
    walk(game, state, seed);
    tp_level *view = NULL;
    assert_int_equal(tp_state_view(game, state, &view), TP_OK);
    tp_bytes json;
    assert_int_equal(tp_level_write(view, NULL, NULL, &json), TP_OK);
    tp_diags *diags = tp_diags_new();
    tp_level *copy = NULL;
    tp_level_read(&(tp_source){"view.json", json.data, json.size}, NULL, diags, &copy);
    assert_string_equal(diags_text(diags), "");
    assert_int_equal(tp_level_object_count(copy), tp_level_object_count(view));
    for (size_t i = 0; i < tp_level_object_count(view); i++) {
        const tp_object *sprite = tp_level_object(view, i);
        const tp_object *read = tp_level_object(copy, i);
        assert_true(read->x == sprite->x && read->y == sprite->y);
        sprites_off_the_board += sprite->x < 0 || sprite->y < 0;
    }
    tp_level_free(copy);
    tp_diags_free(diags);
    tp_bytes_free(&json);
    tp_level_free(view);
    tp_state_free(state);
    tp_game_free(game);
}

static void has_no_findings(const tp_source *rules, const tp_source *level, uint64_t seed) {
    (void)seed;
    tp_diags *diags = tp_diags_new();
    assert_int_equal(tp_vgdl_check(rules, NULL, NULL, diags), TP_OK);
    assert_int_equal(tp_vgdl_check(rules, level, NULL, diags), TP_OK);
    assert_string_equal(diags_text(diags), "");
    tp_diags_free(diags);
}

static void copied_and_restored_states_go_on_as_the_original(void **unused) {
    (void)unused;
    for_each_example(copies_go_on_alike);
    for_random_games(100, copies_go_on_alike);
}

static void the_fast_engine_agrees_with_testing_every_pair(void **unused) {
    (void)unused;
    for_each_example(agrees_with_plain_engine);
    for_random_games(400, agrees_with_plain_engine);
}

static void the_short_cuts_for_missiles_spawners_and_piles_change_nothing(void **unused) {
    (void)unused;
    for_games_of(make_crowded_game, 300, agrees_with_plain_engine);
    for_games_of(make_crowded_game, 20, copies_go_on_alike);
}

static void types_and_rules_past_the_64th_change_nothing(void **unused) {
    (void)unused;
    for_games_of(make_game_of_many_types, 40, agrees_with_plain_engine);
}

static void agrees_in(const char *sprites, const char *mapping, const char *rules,
                      const char *map) {
    const char *game = game_of("", sprites, mapping, rules, "");
    for (uint64_t seed = 0; seed < 4; seed++) {
        agrees_with_plain_engine(&(tp_source){game, game, strlen(game)},
                                 &(tp_source){map, map, strlen(map)}, seed);
    }
}

/* The slow shots are far gone, and out of the tables, when the first fast one comes after them. */
static void shots_far_off_screen_still_meet(void **unused) {
    (void)unused;
    const char *const slow[] = {"speed=0.2", "speed=0.5", "speed=0.5 wMult=2",
                                "speed=4 cooldown=25"};
    for (size_t i = 0; i < sizeof slow / sizeof slow[0]; i++) {
        agrees_in(text_of("slow > Missile orientation=RIGHT %s; "
                          "fast > Missile orientation=RIGHT speed=1.3; "
                          "gun > SpawnPoint stype=slow cooldown=9 total=2; cue > Immovable",
                          slow[i]),
                  "g > gun; c > cue",
                  "cue TIME > transformTo stype=fast timer=30 nextExecution=0; "
                  "slow fast > reverseDirection scoreChange=1; slow wall > killSprite",
                  "wc g\nA   ");
    }
}

static void piles_that_grow_in_turn_miss_no_meeting(void **unused) {
    (void)unused;
    agrees_in("pit > Immovable; drop > Immovable; wave > Spreader stype=drop spreadprob=0.8; "
              "spring > SpawnPoint stype=wave total=3; pad > Passive",
              "s > spring; p > pit; d > pad pad pad",
              "avatar pad > align scoreChange=1; avatar EOS > stepBack; drop wall > killSprite; "
              "drop pit > transformTo stype=spring killSecond=True; "
              "drop spring > killSprite scoreChange=10; drop avatar > killSprite scoreChange=100",
              "sppw\nspdA");
}

/* The carts take their turn after the shots, so it is they that must look. */
static void missiles_meet_others_that_stand_or_creep(void **unused) {
    (void)unused;
    const char *const cues[] = {"", "cart TIME > setSpeedForAll stype=cart value=0 timer=2"};
    for (size_t i = 0; i < sizeof cues / sizeof cues[0]; i++) {
        agrees_in(
            "cart > Missile orientation=LEFT speed=0.1; shot > Missile orientation=RIGHT speed=1",
            "s > shot; c > cart", text_of("shot cart > killSprite scoreChange=1; %s", cues[i]),
            "s     c\ns    c \nA      ");
    }
}

static void a_spawner_that_was_pushed_forgets_where_it_came_from(void **unused) {
    (void)unused;
    agrees_in("spring > SpawnPoint stype=shot prob=0; shot > Missile orientation=DOWN speed=1; "
              "ball > Missile orientation=RIGHT speed=1",
              "s > spring; b > ball; o > shot",
              "spring ball > bounceForward; ball spring > killSprite; spring shot > stepBack",
              "   o\n    \n    \n    \n    \nb s \nAs  ");
}

static void a_rule_sees_what_the_one_before_it_spawned(void **unused) {
    (void)unused;
    agrees_in(
        "pad > Immovable; drop > Flicker limit=0", "p > pad drop",
        "pad drop > spawn stype=drop prob=0.4; pad drop > killIfSlow limspeed=-1 scoreChange=1",
        "Apppp");
}

static void states_with_equal_keys_have_the_same_future(void **unused) {
    (void)unused;
    for_each_example(equal_keys_stay_equal);
    for_random_games(150, equal_keys_stay_equal);
    assert_true(pairs_with_equal_keys > 1000);
}

static void a_forged_state_is_refused_or_safe(void **unused) {
    (void)unused;
    for_random_games(60, forgeries_are_harmless);
    assert_true(forgeries_refused > 50);
}

static void a_damaged_game_gets_located_messages(void **unused) {
    (void)unused;
    for_each_example(damage_is_reported);
    for_random_games(100, damage_is_reported);
}

static void a_view_can_be_read_back_wherever_its_sprites_are(void **unused) {
    (void)unused;
    for_random_games(40, view_is_read_back);
    for_games_of(make_crowded_game, 20, view_is_read_back);
    assert_true(sprites_off_the_board > 20);
    const char *game = game_of("", "m > Missile orientation=UP speed=1e7", "m > m", "", "");
    for (uint64_t seed = 0; seed < 4; seed++) {
        view_is_read_back(&(tp_source){"game", game, strlen(game)}, &(tp_source){"level", "Am", 2},
                          seed);
    }
}

static void the_examples_pass_the_check(void **unused) {
    (void)unused;
    for_each_example(has_no_findings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copied_and_restored_states_go_on_as_the_original),
        cmocka_unit_test(the_fast_engine_agrees_with_testing_every_pair),
        cmocka_unit_test(the_short_cuts_for_missiles_spawners_and_piles_change_nothing),
        cmocka_unit_test(types_and_rules_past_the_64th_change_nothing),
        cmocka_unit_test(shots_far_off_screen_still_meet),
        cmocka_unit_test(piles_that_grow_in_turn_miss_no_meeting),
        cmocka_unit_test(missiles_meet_others_that_stand_or_creep),
        cmocka_unit_test(a_spawner_that_was_pushed_forgets_where_it_came_from),
        cmocka_unit_test(a_rule_sees_what_the_one_before_it_spawned),
        cmocka_unit_test(states_with_equal_keys_have_the_same_future),
        cmocka_unit_test(a_forged_state_is_refused_or_safe),
        cmocka_unit_test(a_damaged_game_gets_located_messages),
        cmocka_unit_test(a_view_can_be_read_back_wherever_its_sprites_are),
        cmocka_unit_test(the_examples_pass_the_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
