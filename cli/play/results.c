#include "play/results.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *level; /* NULL for all together. */
    int32_t player;
    const char *agent;
    tp_episode_summary summary;
} row;

static const char *const interval_names[] = {"win_rate", "score", "steps"};

static void print_number(double value, const char *if_missing) {
    if (isfinite(value)) {
        printf("%.6g", value);
    } else {
        fputs(if_missing, stdout);
    }
}

static void print_numbers(const row *shown, cli_results_form as) {
    const tp_episode_summary *summary = &shown->summary;
    const tp_interval intervals[] = {summary->win_rate, summary->score, summary->steps};
    printf(as == CLI_AS_CSV
               ? ",%d,%s,%zu,%zu"
               : ", \"player\": %d, \"agent\": \"%s\", \"episodes\": %zu, \"wins\": %zu",
           (int)shown->player + 1, shown->agent, summary->episodes, summary->wins);
    for (int i = 0; i < 9; i++) {
        static const char *const suffixes[] = {"", "_low", "_high"};
        const tp_interval *of = &intervals[i / 3];
        const double values[] = {of->mean, of->low, of->high};
        if (as == CLI_AS_CSV) {
            putchar(',');
        } else {
            printf(", \"%s%s\": ", interval_names[i / 3], suffixes[i % 3]);
        }
        print_number(values[i % 3], as == CLI_AS_CSV ? "" : "null");
    }
}

static void print_csv_row(const row *shown) {
    const char *level = shown->level != NULL ? shown->level : "";
    /* The same path, in a form that a spreadsheet won't take for a formula. */
    fputs(strspn(level, "=+-@\t\r") > 0 ? "\"./" : "\"", stdout);
    cli_print_quoted(stdout, level, (const char *const[]){"\"\"\"", NULL});
    putchar('"');
    print_numbers(shown, CLI_AS_CSV);
    putchar('\n');
}

static void print_json_row(const row *shown, bool is_first) {
    fputs(is_first ? "  {\"level\": " : ",\n  {\"level\": ", stdout);
    if (shown->level != NULL) {
        cli_print_json_string(stdout, shown->level);
    } else {
        fputs("null", stdout);
    }
    print_numbers(shown, CLI_AS_JSON);
    putchar('}');
}

static void print_mean(tp_interval interval) {
    char margin[32] = "";
    if (isfinite(interval.high)) {
        snprintf(margin, sizeof margin, "+-%.1f", interval.high - interval.mean);
    }
    printf("  %8.1f %-9s", interval.mean, margin);
}

static void print_table_row(const row *shown, bool has_two_players) {
    const tp_episode_summary *summary = &shown->summary;
    char wins[48];
    char range[32];
    snprintf(wins, sizeof wins, "%zu/%zu", summary->wins, summary->episodes);
    snprintf(range, sizeof range, "(%.0f-%.0f)", 100 * summary->win_rate.low,
             100 * summary->win_rate.high);
    printf("%c %-9s %11s %4.0f%% %-9s", has_two_players ? '1' + (char)shown->player : ' ',
           shown->agent, wins, 100 * summary->win_rate.mean, range);
    print_mean(summary->score);
    print_mean(summary->steps);
    putchar(' ');
    cli_print_text(stdout, shown->level != NULL ? shown->level : "all");
    putchar('\n');
}

static void print_heading(cli_results_form as) {
    static const char *const headings[] = {
        [CLI_AS_TABLE] = "  agent            wins  rate (95%)         score               steps"
                         "           level",
        [CLI_AS_CSV] = "level,player,agent,episodes,wins,win_rate,win_rate_low,win_rate_high,score,"
                       "score_low,score_high,steps,steps_low,steps_high",
        [CLI_AS_JSON] = "{\"results\": ["};
    puts(headings[as]);
}

/* The row for all levels covers a second player only if every level has one. */
void cli_print_results(const cli_roster *list, const tp_episode_options *options,
                       const tp_episode *episodes, cli_results_form as) {
    const char *agents[TP_MAX_PLAYERS] = {"", ""};
    for (int32_t i = 0; i < TP_MAX_PLAYERS; i++) {
        agents[i] = options->agents[i] != NULL ? options->agents[i]->name : agents[0];
    }
    print_heading(as);
    int32_t common = TP_MAX_PLAYERS;
    for (size_t i = 0; i < list->count + (list->count > 1); i++) {
        bool is_total = i == list->count;
        int32_t players = is_total ? common : tp_game_definition(list->games[i])->players;
        common = players < common ? players : common;
        const tp_episode *first = is_total ? episodes : episodes + i * options->seed_count;
        size_t count = (is_total ? list->count : 1) * options->seed_count;
        for (int32_t player = 0; player < players && player < TP_MAX_PLAYERS; player++) {
            row shown = {is_total ? NULL : list->names[i], player, agents[player],
                         tp_summarize_episodes(first, count, player)};
            if (as == CLI_AS_TABLE) {
                print_table_row(&shown, players > 1);
            } else if (as == CLI_AS_CSV) {
                print_csv_row(&shown);
            } else {
                print_json_row(&shown, i == 0 && player == 0);
            }
        }
    }
    fputs(as == CLI_AS_JSON ? "\n]}\n" : "", stdout);
}
