/* What the VGDL tests share: games from text, and what can be seen of a state, as text. */
#pragma once

#include "base/random.h"
#include "support/support.h"
#include "tileproof/vgdl.h"

typedef struct {
    tp_game *game;
    tp_state *state;
} playthrough;

/* These fail the test if the game does not load. */
tp_game *load_game(const tp_source *game, const tp_source *level, const tp_vgdl_options *options);
playthrough start(const char *game, const char *level, int64_t seed);
void stop(playthrough *playing);

/* A game with blocks of 10 pixels. Each argument is the lines of a section, parted by ';'. A line
 * of sprites that starts with '-' hangs under the one before it that does not. */
const char *game_of(const char *header, const char *sprites, const char *mapping, const char *rules,
                    const char *terminations);

/* A letter for each player in each tick: . U L D R, and S for use. */
void play(const playthrough *playing, const char *letters);
void draw_actions(tp_random *random, int32_t actions[TP_MAX_PLAYERS]);

/* Such as "10,0 30,0". */
const char *positions(const playthrough *playing, const char *type);
/* A hash of all that a trace or the forward model shows. */
uint64_t fingerprint(const tp_game *game, const tp_state *state);

/* A random game that uses any class and effect, and a level for it. */
void make_random_game(uint64_t seed, tp_bytes *game, tp_bytes *level);
/* One with many missiles, spawners and piles, and with rules of a type with itself. */
void make_crowded_game(uint64_t seed, tp_bytes *game, tp_bytes *level);
/* The same with so many types, and pairs of them, that some must share a bit of a set. */
void make_game_of_many_types(uint64_t seed, tp_bytes *game, tp_bytes *level);
