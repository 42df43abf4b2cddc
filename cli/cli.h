/* What the commands share. The command uses the library through its public headers alone.
 *
 * Each file in commands/ defines `const cli_command cli_command_FILE`. The build lists them,
 * so adding the file is enough. */
#pragma once

#include "tileproof/input.h"

#include <stdio.h>

#define CLI_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

enum {
    CLI_DONE = 0,
    CLI_NO = 1,
    CLI_BAD_INPUT = 2,
    CLI_LIMIT = 3,
    CLI_INTERRUPTED = 130 /* What a shell reports after Ctrl-C. */
};

/* Arguments: args.c */

#define CLI_KIND(name) (1U << TP_INPUT_##name)
/* The kinds that are one grid of cells. */
#define CLI_LEVEL_KINDS                                                                            \
    (CLI_KIND(MAP) | CLI_KIND(TILE_MAP) | CLI_KIND(HELLTAKER) | CLI_KIND(VGDL_LEVEL) |             \
     CLI_KIND(SUPERTUX_LEVEL) | CLI_KIND(TILED_MAP))

/* The one format that a flag writes. */
typedef struct {
    const char *name;          /* As in the table of extensions.c. */
    const char *noun, *advice; /* For the error about a name that promises another. */
} cli_format;

typedef struct {
    const char *name;  /* Without the dashes. NULL ends a list. */
    char letter;       /* The short form, or 0. */
    const char *value; /* What the help calls its value; NULL for a switch. */
    const char *help;
    bool repeats;
    const char *commands;     /* Among cli_input_flags: those that take it, as "check render". */
    uint32_t kinds;           /* The CLI_KINDs of input on which it has an effect. 0: any. */
    bool writes;              /* Its value is a file that the command writes. */
    const cli_format *format; /* Of that file. NULL if the command goes by the extension. */
} cli_flag;

typedef struct {
    const struct cli_command *command;
    char **operands;
    int operand_count;
    struct cli_given *given;
    int given_count;
} cli_args;

/* For cli_command.rewrites. */
#define CLI_OPERANDS "operands"

enum { CLI_MAX_FLAG_LISTS = 4, CLI_ANY_NUMBER = 1 << 30 };

typedef struct cli_command {
    const char *name;
    int rank;             /* Its place in the list of commands, lowest first. */
    const char *summary;  /* One line. */
    const char *operands; /* As the usage line shows them. */
    int least_operands, most_operands;
    const char *description; /* Paragraphs for --help; may be NULL. */
    const char *examples;    /* Indented command lines. */
    const cli_flag *flags[CLI_MAX_FLAG_LISTS];
    /* The one input that an output may replace: a flag's name, CLI_OPERANDS or NULL. */
    const char *rewrites;
    unsigned folder_kinds;            /* The CLI_KINDs of the files that it reads in a folder. */
    int (*run)(const cli_args *args); /* Returns the exit code. */
} cli_command;

bool cli_has(const cli_args *args, const char *flag);
/* The value of a flag, or NULL if it was not given. */
const char *cli_value(const cli_args *args, const char *flag);
/* The values of a repeating flag, from index 0; NULL past the last. */
const char *cli_value_at(const cli_args *args, const char *flag, int index);

/* All of them, in a list that the caller frees; NULL if memory ran out. */
const char **cli_values(const cli_args *args, const char *flag, size_t *count);

/* Prints what is wrong and returns false if one of the NULL-terminated flags was given without
 * `needed`. */
bool cli_check_needs(const cli_args *args, const char *const *flags, const char *needed);

/* Values of flags: values.c */

/* These leave the result alone if the flag is absent. They print what is wrong with a bad value
 * and return false. */
bool cli_integer(const cli_args *args, const char *flag, int64_t low, int64_t high, int64_t *out);
bool cli_real(const cli_args *args, const char *flag, double low, double high, double *out);
/* "A..B" with A at most B, or one number for both. */
bool cli_range(const cli_args *args, const char *flag, int64_t low, int64_t high, int64_t out[2]);
/* "WxH", each from 1 to `high`. */
bool cli_size(const cli_args *args, const char *flag, int32_t high, int32_t out[2]);
/* One of the NULL-terminated `words`, in any letter case; gives its index. */
bool cli_word(const cli_args *args, const char *flag, const char *const *words, int *out);
/* --jobs, where 0 gives TP_ALL_CORES. */
bool cli_jobs(const cli_args *args, int32_t *out);
/* --cell-size. */
bool cli_cell_size(const cli_args *args, int32_t *out);
/* `count` whole numbers with commas between, each from `low` to `high`. `what` describes them. */
bool cli_numbers(const cli_args *args, const char *flag, int count, int32_t low, int32_t high,
                 const char *what, int32_t *out);
/* --crop. */
bool cli_crop(const cli_args *args, tp_rect *out);

/* Messages: report.c */

/* Prints "tileproof: error: ..." and returns CLI_BAD_INPUT. */
int cli_fail(const char *format, ...) CLI_PRINTF(1, 2);
void cli_warn(const char *format, ...) CLI_PRINTF(1, 2);
/* "s", or "" for one. */
const char *cli_plural(uint64_t count);
/* Prints and frees `diags`, and returns the exit code for `status`. */
int cli_finish(tp_status status, tp_diags *diags);
/* Ends the program if memory has run out, since errors would go unreported without a list. */
tp_diags *cli_new_diags(void);
void cli_print_diags(const tp_diags *diags);
/* One JSON object, on standard output. */
void cli_print_diag_json(const tp_diag *diag);
/* Text from a file, with control characters masked so that it cannot steer the terminal. */
void cli_print_text(FILE *stream, const char *text);
/* The same within a format's quotes. Each of `escapes`, up to a NULL, is a character and then what
 * is printed for it, such as "&&amp;". */
void cli_print_quoted(FILE *stream, const char *text, const char *const *escapes);
/* A JSON string with its quotes. */
void cli_print_json_string(FILE *stream, const char *text);
/* Whether the stream is a terminal that wants colour. */
bool cli_wants_color(FILE *stream);

/* Files, where "-" is standard input or output: files.c */

/* Whether the path, which may be NULL, is "-". */
bool cli_is_standard_stream(const char *path);
/* Whether any flag that writes a file was given "-". */
bool cli_writes_to_stdout(const cli_args *args);
/* Whether the path ends in a dot and this extension, in any letter case. */
bool cli_has_extension(const char *path, const char *extension);
/* An output's format as it was typed: --format, or else its extension, or for "-" `on_stdout`. */
const char *cli_format_of(const cli_args *args, const char *path, const char *on_stdout);

/* *out points into *content, which the caller frees. */
tp_status cli_read(const char *path, tp_diags *diags, tp_bytes *content, tp_source *out);
/* Writes a file whole or not at all, and never over one that fails cli_check_not_noted. */
tp_status cli_write(const char *path, const tp_bytes *bytes, tp_diags *diags);
/* The same for each --output. */
tp_status cli_write_outputs(const cli_args *args, const tp_bytes *bytes, tp_diags *diags);
/* Prints and frees the text, if `status` is TP_OK. Returns `status`. */
tp_status cli_print_bytes(tp_status status, tp_bytes *text);

/* Prints what is wrong and returns false unless there are outputs, all for a still PNG. */
bool cli_check_png_outputs(const cli_args *args);
/* Makes that check, writes the image to each --output, and frees it. */
tp_status cli_write_image(const cli_args *args, tp_image *image, tp_diags *diags);

/* Which files may be written: guard.c and extensions.c */

/* Prints what is wrong and returns false if an output would replace an input or another output, or
 * fails cli_check_extension. */
bool cli_check_paths(const cli_args *args);
/* For tp_data_watch: remembers a file that was read, such as a tileset's image. */
void cli_note_input(void *unused, const char *path);
/* Remembers an image that was written beside a map. */
void cli_note_map_image(const char *path);
/* Prints what is wrong and returns false if the file is one of those two sorts. */
bool cli_check_not_noted(const char *path);
/* Prints what is wrong and returns false if the extension names another format than the flag's own,
 * or than --format. */
bool cli_check_extension(const cli_args *args, const cli_flag *flag, const char *path);
/* Whether a file of this name may hold that format. */
bool cli_may_hold(const char *path, const char *format);

extern const cli_format cli_actions_format, cli_demo_format;

/* Writing levels: output.c */

/* --output, --format and --cell-size. */
extern const cli_flag cli_output_flags[];

/* Prints what is wrong with those flags and returns false. Call it before the two below. */
bool cli_check_outputs(const cli_args *args);
/* Writes the source in the format that those flags give for `path`. */
tp_status cli_convert(const cli_args *args, const tp_source *source,
                      const tp_input_options *options, const char *path, tp_diags *diags);
tp_status cli_write_level(const cli_args *args, const tp_level *level, const char *path,
                          tp_diags *diags);
/* Prints the level: in colour on a terminal, and otherwise as a character a cell. */
tp_status cli_show_level(const tp_level *level);

/* Long work: progress.c */

typedef struct {
    const char *unit; /* What is counted, such as "maps". */
    double started, last_shown;
    bool shown;
} cli_meter;

/* From the first call on, Ctrl-C no longer ends the program: it makes cli_interrupted() true. */
void cli_catch_interrupt(void);
bool cli_interrupted(void);
/* Catches Ctrl-C and returns a callback for the library. It shows a count on a terminal once a
 * second has passed, and cancels on Ctrl-C. */
tp_progress cli_meter_start(cli_meter *meter, const char *unit);
void cli_meter_stop(cli_meter *meter);
/* A callback that only cancels on Ctrl-C, for any thread. */
tp_progress cli_silent_progress(void);

/* Many seeds: batch.c */

/* --seed, --seeds and --jobs. */
extern const cli_flag cli_batch_flags[];

typedef struct {
    int64_t first;
    size_t count;
    bool is_range; /* --seeds was given. */
    int32_t jobs;  /* Or TP_ALL_CORES. */
} cli_seeds;

/* Without a flag it is seed 1. Prints what is wrong and returns false, also where a range has an
 * --output that lacks {seed}. */
bool cli_read_seeds(const cli_args *args, cli_seeds *out);
/* `pattern` with each {seed} filled in. The caller frees it; NULL if memory ran out. */
char *cli_seed_path(const char *pattern, int64_t seed);

/* Makes and writes one level. Runs on any thread, and so must not print. */
typedef tp_status (*cli_seed_job)(void *user, int64_t seed, tp_diags *diags);

typedef struct {
    size_t done, failed;
    double seconds;
    int exit_code; /* That of the lowest seed that failed. */
} cli_batch_result;

/* Runs the job for every seed, with progress and Ctrl-C, and prints diagnostics in seed order. */
cli_batch_result cli_run_batch(const cli_seeds *seeds, const char *unit, cli_seed_job job,
                               void *user);

/* Kinds of input: input.c */

/* For a list of flags: how a VGDL game is read. */
#define CLI_VGDL_KINDS (CLI_KIND(VGDL_GAME) | CLI_KIND(VGDL_LEVEL))
#define CLI_SET_FLAG                                                                               \
    { "set", 0, "NAME=VALUE", "fix a parameter of a VGDL GameSpace", true, .kinds = CLI_VGDL_KINDS }
#define CLI_MAX_TICKS_FLAG                                                                         \
    {                                                                                              \
        "max-ticks", 0, "N", "the tick at which a VGDL game is cut off (default 2000)",            \
            .kinds = CLI_VGDL_KINDS                                                                \
    }

/* --game, --set, --max-ticks and --seed: what any game may need in order to start. */
extern const cli_flag cli_game_flags[];

/* The flags of single kinds of input, each with the commands that take it. */
extern const cli_flag cli_input_flags[];

typedef struct cli_playthrough cli_playthrough;

/* An operand, ready for the calls of tileproof/input.h. */
typedef struct {
    tp_source source;         /* Without data for a folder. */
    tp_input_options options; /* From the flags, with the kind filled in. */
    tp_bytes content;         /* Owns what `source` points to. */
} cli_file;

/* Opens the object that `inspect --json` prints, with its member "kind". */
void cli_start_inspection(const cli_file *file);
/* As cli_print_bytes. With --json the text is an object, and gets that member. */
tp_status cli_print_inspection(const cli_file *file, const cli_args *args, tp_status status,
                               tp_bytes *text);

/* How the commands show one kind of input: a file in inputs/. All but `inspect` may be NULL.
 * A function that has printed a usage error itself returns TP_BAD_INPUT with no diagnostic. */
typedef struct {
    /* Prints to standard output; as JSON with --json. */
    tp_status (*inspect)(const cli_file *file, const cli_args *args, tp_diags *diags);
    /* Does all of `render`, for an input that is not drawn as one level or game. */
    tp_status (*render)(const cli_file *file, const cli_args *args, tp_diags *diags);
    /* Prints the line of `replay --trace` for `state`, which is `step` actions into the game. */
    tp_status (*print_trace)(const tp_game *game, const tp_state *state, size_t step);
    /* The game as it stands in the playthrough, in a form that can be opened again. `path` is where
     * it will be kept; a name that promises another format is a usage error. */
    tp_status (*save_state)(const cli_playthrough *playthrough, const char *path, tp_diags *diags,
                            tp_bytes *out);
} cli_input;

/* Reads the operand and finds its kind. TP_IO_ERROR if it can't be read or a flag is bad, and
 * TP_BAD_INPUT if it is of no known kind. Close the file whatever the result. */
tp_status cli_open(const char *path, const cli_args *args, tp_diags *diags, cli_file *file);
void cli_close(cli_file *file);
/* For a file that is open. */
const cli_input *cli_input_of(const cli_file *file);

/* A game being played: playthrough.c */

struct cli_playthrough {
    cli_file file;
    tp_game *game;
    tp_state *state;
    int64_t seed;
    tp_plan recorded; /* From --actions; empty without it. */
    size_t step;      /* How many of them were played. */
    int64_t cost;
};

/* Reads the file that --actions names, as tp_input_actions does. */
tp_status cli_read_actions(const tp_game *game, const cli_args *args, tp_diags *diags, tp_plan *out,
                           int64_t *seed);
/* Opens the first operand as a game at its start. Close the playthrough whatever the result. */
tp_status cli_playthrough_open(const cli_args *args, tp_diags *diags, cli_playthrough *out);
/* The same for a file that is open, which the playthrough takes over. */
tp_status cli_playthrough_start(cli_file *file, const cli_args *args, tp_diags *diags,
                                cli_playthrough *out);
/* Plays the next recorded step; false once the actions or the game have ended. */
bool cli_playthrough_advance(cli_playthrough *playthrough);
bool cli_playthrough_is_over(const cli_playthrough *playthrough);
/* Prints "won after 12 steps", with no line end. `unfinished` is the word for TP_PLAYING. */
void cli_print_outcomes(const cli_playthrough *playthrough, const char *unfinished);
/* "playing", "won" or "lost". */
const char *cli_outcome_name(tp_outcome outcome);
void cli_playthrough_close(cli_playthrough *playthrough);
