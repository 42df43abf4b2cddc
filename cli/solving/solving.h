/* The searches of `solve` and `render`, and the report of `solve`. */
#pragma once

#include "cli.h"

/* options.c */

/* --seconds, --max-states, --max-memory and --jobs. */
extern const cli_flag cli_search_flags[];

/* Prints what is wrong and returns false. */
bool cli_read_search_options(const cli_args *args, tp_search_options *out);
/* For a picture that is drawn without the solver. */
void cli_warn_of_search_flags(const cli_args *args);
/* " (raise --seconds)", or "" where no flag would help. */
const char *cli_limit_advice(tp_limit limit);

/* One run of `solve`. */
typedef struct {
    cli_playthrough playthrough;
    const tp_game_def *def;
    tp_search_options options;
    cli_meter meter;
    tp_status verdict; /* TP_OK, TP_NO or TP_LIMIT. */
    tp_proof proof;
    bool wants_softlocks;
    tp_status softlock_status;
    tp_softlocks softlocks;
} cli_solving;

/* The options for a further search: all of a run's searches share its seconds. */
tp_search_options cli_remaining_options(const cli_solving *run);

/* report.c */

/* Prints the answer and its scope. For people it also searches for a budget that would do. */
tp_status cli_print_proof(cli_solving *run, bool as_json, tp_diags *diags);
