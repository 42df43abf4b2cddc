/* Random games, made from the language's own tables so that no class or effect is left out. */
#include "play.h"

#include "base/buffer.h"
#include "game/vgdl/language.h"

#include "base/text.h"

typedef struct {
    tp_random random;
    tp_buffer text;
} maker;

static const char leaves[] = "s0 s1 s2 s3 s4 s5 r0 r1";
static const char names[] = "s0 s1 s2 s3 s4 s5 r0 r1 g0 g1 g0 g1 wall wall avatar avatar a0 a1";

/* The values that each parameter may get. Any other gets True or False. */
static const char *const values[][2] = {
    {"stype stypeTo stype_other estype", "s0 s1 s2 s3 s4 s5 r0 s0 s3 a1 wall g1"},
    {"stype1 stype2 stypeCount spawnPoint notStype", names},
    {"spawnBehind", leaves},
    {"stypes stypeMissile", "s0,s1 s2 s4,r0,s5"},
    {"resource heldResource ammo resource_name", "r0 r1"},
    {"limit value cons total spend geq subTypesNum age minAmmo ammoCost nextExecution",
     "0 1 1 2 3"},
    {"leq timer cooldown healthPoints timeToLive scoreChangeIfKilled", "1 2 3 5 9"},
    {"prob spreadprob epsilon probability offset friction angle_diff", "0.1 0.3 0.5 1"},
    {"speed limspeed gravity mass facing", "0.25 0.5 1 1 1.5"},
    {"ground_speedup_factor air_slowdown_factor wMult hMult", "0.5 2 3"},
    {"maxDistance maxBounceAngleDeg", "30 60"},
    {"orientation spawnorientation", "UP LEFT DOWN RIGHT"},
    {"physicstype", "CONT"},
    {"ftype", "stepBack killSprite killAll undoAll transformToAll"},
    {"scoreChange counter", "1,0 0,1 2,-1"},
};

static bool one_in(maker *make, int32_t count) {
    return tp_random_below(&make->random, count) == 0;
}

static void put_any(maker *make, const char *choices) {
    tp_span chosen = {0};
    int32_t seen = 0;
    for (tp_span rest = tp_span_of(choices); rest.size > 0;) {
        tp_span word = tp_span_next_word(&rest);
        chosen = one_in(make, ++seen) ? word : chosen;
    }
    tp_put_bytes(&make->text, chosen.at, chosen.size);
}

static const char *values_for(tp_span name) {
    for (size_t i = 0; i < sizeof values / sizeof values[0]; i++) {
        for (tp_span rest = tp_span_of(values[i][0]); rest.size > 0;) {
            tp_span word = tp_span_next_word(&rest);
            if (word.size == name.size && memcmp(word.at, name.at, name.size) == 0) {
                return values[i][1];
            }
        }
    }
    return "True False";
}

/* Those that are marked or name a type are always given, and one in `rarity` of the others. */
static void put_parameters(maker *make, const char *list, int32_t rarity) {
    for (tp_span rest = tp_span_of(list); rest.size > 0;) {
        tp_span name = tp_span_next_word(&rest);
        bool is_needed = strchr("!?", name.at[name.size - 1]) || tp_span_starts_with(name, "stype");
        name.size -= strchr("!?~", name.at[name.size - 1]) != NULL;
        if (is_needed || one_in(make, rarity)) {
            tp_put_format(&make->text, " %.*s=", TP_SPAN_ARGS(name));
            put_any(make, values_for(name));
        }
    }
}

static void put_sprite(maker *make, const char *name, bool is_avatar) {
    const vg_class *chosen = NULL;
    int32_t seen = 0;
    for (size_t i = 0; tp_vg_class(i) != NULL; i++) {
        if (vg_is_avatar(tp_vg_class(i)->behaviour) == is_avatar && one_in(make, ++seen)) {
            chosen = tp_vg_class(i);
        }
    }
    if (chosen == NULL || one_in(make, 3)) {
        chosen = tp_vg_find_class(is_avatar         ? "MovingAvatar"
                                  : one_in(make, 2) ? "Immovable"
                                                    : "Passive");
    }
    tp_put_format(&make->text, "   %s > %s", name, chosen->name);
    put_parameters(make, chosen->parameters, 2);
    put_parameters(make, "speed cooldown orientation healthPoints solid", 3);
    put_parameters(make, "singleton rotateInPlace physicstype gravity friction", 8);
    put_parameters(make, "wMult hMult timeToLive hidden mass", 40);
    tp_put(&make->text, "\n");
}

static void put_rule(maker *make) {
    vg_effect_id id = (vg_effect_id)tp_random_below(&make->random, VG_EFFECT_COUNT);
    id = one_in(make, 5) ? VG_STEP_BACK : one_in(make, 12) ? VG_BOUNCE_FORWARD : id;
    bool is_timed = one_in(make, 12);
    tp_put(&make->text, "  ");
    put_any(make, names);
    tp_put(&make->text, " ");
    put_any(make, is_timed ? "TIME" : one_in(make, 8) ? "EOS" : names);
    tp_put_format(&make->text, " > %s", tp_vg_effect(id)->name);
    put_parameters(make, tp_vg_effect(id)->parameters, 2);
    put_parameters(make, id == VG_ADD_TIMER ? "stype stypeTo" : "", 1);
    put_parameters(make, is_timed ? "timer! repeating" : "", 2);
    put_parameters(make, "scoreChange counter prob", 3);
    tp_put(&make->text, "\n");
}

static void put_rules(maker *make, int32_t players) {
    tp_put_format(&make->text, "BasicGame square_size=%d no_players=%d no_counters=2 obs=wall\n",
                  tp_random_between(&make->random, 6, 20), players);
    tp_put(&make->text, " SpriteSet\n  r0 > Resource limit=3\n  r1 > Resource value=2\n");
    for (int32_t i = 0; i < 6; i++) {
        tp_put(&make->text, i == 0 ? "  g0 >\n" : i == 3 ? "  g1 >\n" : "");
        put_sprite(make, (char[]){'s', (char)('0' + i), '\0'}, false);
    }
    tp_put(&make->text, "  avatar >\n");
    put_sprite(make, "a0", true);
    put_sprite(make, "a1", true);
    tp_put(&make->text, " LevelMapping\n  0 > s0\n  1 > s1\n  2 > s2\n  3 > s3 s0\n  4 > s4\n"
                        "  5 > s5\n  6 > r0\n  7 > r1 s4\n  A > a0\n  B > a1\n InteractionSet\n");
    tp_put(&make->text, one_in(make, 3) ? "" : "  avatar wall EOS > stepBack\n");
    for (int32_t count = tp_random_between(&make->random, 2, 14); count > 0; count--) {
        put_rule(make);
    }
    tp_put(&make->text, " TerminationSet\n");
    tp_put(&make->text, one_in(make, 3) ? "  StopCounter stype1=r0 limit=1\n" : "");
    tp_put(&make->text, one_in(make, 3) ? "  SpriteCounter stype=g0 count_score=True\n" : "");
    /* These end a game before it gets crowded and slow, so no StopCounter may hold them. */
    tp_put(&make->text, "  StopCounter limit=-1\n");
    tp_put(&make->text, "  SpriteCounterMore stype=g0 limit=60\n  SpriteCounterMore stype=g1 "
                        "limit=60\n  MultiSpriteCounter stype1=r0 stype2=r1 stype3=avatar "
                        "limit=60 min=True\n  SpriteCounterMore stype=wall limit=90 win=True\n");
}

void make_random_game(uint64_t seed, tp_bytes *game, tp_bytes *level) {
    maker make = {tp_random_start(seed, 0)};
    int32_t players = 1 + one_in(&make, 3);
    put_rules(&make, players);
    assert_int_equal(tp_buffer_finish(&make.text, game), TP_OK);
    int32_t width = tp_random_between(&make.random, 5, 9);
    for (int32_t cell = 0; cell < 5 * width; cell++) {
        bool is_second = players > 1 && cell == 3 * width + 3;
        put_any(&make, cell == width + 1 ? "A"
                       : is_second       ? "B"
                                         : ". . . . . . . . . w w 0 1 2 3 4 5 6 7");
        tp_put(&make.text, cell % width == width - 1 ? "\n" : "");
    }
    assert_int_equal(tp_buffer_finish(&make.text, level), TP_OK);
}

static void put_crowded_sprite(maker *make, int32_t number) {
    tp_put_format(&make->text, "   s%d > ", (int)number);
    bool spawns = one_in(make, 4);
    put_any(make, spawns ? "SpawnPoint SpawnPoint Bomber BomberRandomMissile"
                         : "Missile Missile Missile Missile Passive RandomNPC Flicker");
    put_parameters(make, spawns ? "stype stypeMissile prob total" : "", 2);
    put_parameters(make, spawns ? "" : "orientation! speed!", 1);
    put_parameters(make, "cooldown", 5);
    put_parameters(make, "hMult", 60);
    tp_put(&make->text, "\n");
}

static void put_crowded_rule(maker *make) {
    static const char kinds[] = "s0 s1 s2 s3 s4 s5 g0 g1";
    tp_put(&make->text, "  ");
    if (one_in(make, 4)) {
        int number = tp_random_below(&make->random, 6);
        tp_put_format(&make->text, "s%d s%d", number, number);
    } else {
        put_any(make, one_in(make, 8) ? "avatar" : kinds);
        tp_put(&make->text, " ");
        put_any(make, one_in(make, 3) ? "wall EOS avatar" : kinds);
    }
    tp_put(&make->text, " > ");
    put_any(make, "stepBack stepBack stepBack killSprite killBoth killIfAlive transformTo "
                  "reverseDirection flipDirection wrapAround wallBounce pullWithIt bounceForward "
                  "halfSpeed changeResource changeResource");
    put_parameters(make, "stype resource! scoreChange", 2);
    tp_put(&make->text, "\n");
}

static void put_extras(maker *make, int extras, const char *before, const char *after) {
    for (int i = 0; i < extras; i++) {
        tp_put_format(&make->text, "%sx%d%s", before, i, after);
    }
}

/* The extra types and rules get their bits before the others. */
static void make_crowd(uint64_t seed, int extras, tp_bytes *game, tp_bytes *level) {
    maker make = {tp_random_start(seed, 0)};
    tp_put(&make.text, "BasicGame square_size=8\n SpriteSet\n  r0 > Resource\n  r1 > Resource\n"
                       "  avatar >\n   a1 > MovingAvatar\n");
    for (int32_t i = 0; i < 6; i++) {
        tp_put(&make.text, i == 0 ? "  g0 >\n" : i == 3 ? "  g1 >\n" : "");
        put_crowded_sprite(&make, i);
    }
    put_extras(&make, extras, "  ", " > Flicker limit=9\n");
    tp_put(&make.text, " LevelMapping\n  A > a1");
    put_extras(&make, extras, " ", "");
    tp_put(&make.text, "\n");
    for (int i = 0; i < 6; i++) {
        tp_put_format(&make.text, "  %d >", i);
        for (int32_t depth = one_in(&make, 4) ? 9 : 1; depth > 0; depth--) {
            tp_put_format(&make.text, " s%d", i);
        }
        tp_put(&make.text, "\n");
    }
    tp_put(&make.text, " InteractionSet\n");
    put_extras(&make, extras, "  g0 ", " > killIfSlow limspeed=-1 scoreChange=1\n");
    for (int32_t count = tp_random_between(&make.random, 3, 9); count > 0; count--) {
        put_crowded_rule(&make);
    }
    tp_put(&make.text, " TerminationSet\n  MultiSpriteCounter stype1=g0 stype2=g1 stype3=r0 "
                       "limit=200 min=True\n  SpriteCounterMore stype=wall limit=90\n");
    assert_int_equal(tp_buffer_finish(&make.text, game), TP_OK);
    for (int32_t cell = 0; cell < 4 * 8; cell++) {
        put_any(&make, cell == 9 ? "A" : ". . . . . w 0 1 2 3 4 5");
        tp_put(&make.text, cell % 8 == 7 ? "\n" : "");
    }
    assert_int_equal(tp_buffer_finish(&make.text, level), TP_OK);
}

void make_crowded_game(uint64_t seed, tp_bytes *game, tp_bytes *level) {
    make_crowd(seed, 0, game, level);
}

void make_game_of_many_types(uint64_t seed, tp_bytes *game, tp_bytes *level) {
    make_crowd(seed, 58 + (int)(seed % 7), game, level);
}
