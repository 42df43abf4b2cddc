/* Large files from short descriptions, and a command that runs under caps on memory and time. */
#pragma once

#include "support/support.h"

/* A text that is repeated; in it '$' stands for 1, 2, 3 and so on. A count of 0 means once. */
typedef struct {
    const char *text;
    int32_t count;
} piece;

enum { MOST_PIECES = 6 };

typedef struct {
    const char *file, *expected; /* What the messages must hold. */
    piece pieces[MOST_PIECES];
} recipe;

/* The starts of sound files, which use what prepare_limits puts in the scratch folder. */
#define STL_HEAD "(supertux-level (version 3) (tileset \"ruins.strf\") "
#define STL_SECTOR STL_HEAD "(sector (name \"main\") "
#define TMX_HEAD                                                                                   \
    "<map orientation=\"orthogonal\" width=\"1\" height=\"1\" tilewidth=\"32\" tileheight=\"32\">"
#define MAP_HEAD                                                                                   \
    "{\"format\": \"tileproof-map\", \"version\": 1, \"seed\": 0, \"width\": 1, \"height\": 1, "   \
    "\"legend\": {\".\": {\"material\": \"grass\", \"walkable\": true}}, \"rows\": [\".\"], "      \
    "\"nodes\": [], \"paths\": [], "
#define TEMPLATES_HEAD "=== STRUCTURES ===\nc 2/2/0, plaza\nm 0/0/1, wall\n=== TREE ===\n[root]\n"

/* A group's setup. From then on each run of the command may take 1 GB and 10 seconds of CPU time.
 * Under a sanitizer, which reserves terabytes, only time is capped, and more loosely. */
int prepare_limits(void **state);
/* For the limits that are themselves about 1 GB: from then on a run may take 2 GB and 30 s. */
int raise_caps(void **state);

/* Writes the scratch file and returns its path. */
const char *cook(const char *name, const piece pieces[MOST_PIECES]);
#define COOK(name, ...) cook((name), (const piece[MOST_PIECES]){__VA_ARGS__})

/* The command ended by itself, without success, and said this. */
void assert_refused(run_result result, const char *expected);
/* The same for `check` on each file. */
void assert_all_refused(const recipe *recipes, size_t count);
