#include "cli.h"

typedef struct {
    bool json;
    size_t errors, warnings, printed;
    int exit_code;
} tally;

static void report(tally *sum, const tp_diags *diags) {
    for (size_t i = 0; i < tp_diags_count(diags); i++) {
        const tp_diag *diag = tp_diags_get(diags, i);
        sum->errors += diag->severity == TP_ERROR;
        sum->warnings += diag->severity == TP_WARNING;
        if (sum->json) {
            fputs(sum->printed++ > 0 ? ",\n  " : "\n  ", stdout);
            cli_print_diag_json(diag);
        }
    }
    if (!sum->json) {
        cli_print_diags(diags);
    }
}

static void check_file(const char *path, const cli_args *args, tally *sum) {
    tp_diags *diags = tp_diags_new();
    cli_file file = {0};
    tp_status status = diags ? cli_open(path, args, diags, &file) : TP_NO_MEMORY;
    if (status == TP_OK) {
        status = tp_input_check(&file.source, &file.options, diags);
    }
    cli_close(&file);
    size_t errors_before = sum->errors;
    report(sum, diags);
    tp_diags_free(diags);
    /* A malformed file is this command's "no". A file that cannot be read is bad usage. */
    int code = status == TP_BAD_INPUT ? CLI_NO : cli_finish(status, NULL);
    if (sum->errors > errors_before && code == CLI_DONE) {
        code = CLI_NO;
    }
    sum->errors += code != CLI_DONE && sum->errors == errors_before;
    sum->exit_code = code > sum->exit_code ? code : sum->exit_code;
}

static int run(const cli_args *args) {
    tally sum = {.json = cli_has(args, "json")};
    fputs(sum.json ? "{\"diagnostics\": [" : "", stdout);
    for (int i = 0; i < args->operand_count; i++) {
        check_file(args->operands[i], args, &sum);
    }
    if (sum.json) {
        printf("%s], \"errors\": %zu, \"warnings\": %zu}\n", sum.printed > 0 ? "\n" : "",
               sum.errors, sum.warnings);
    } else {
        printf("%zu error%s, %zu warning%s\n", sum.errors, cli_plural(sum.errors), sum.warnings,
               cli_plural(sum.warnings));
    }
    return sum.exit_code;
}

static const cli_flag flags[] = {
    {"json", 0, NULL, "print the findings as JSON, on standard output"},
    {0},
};

const cli_command cli_command_check = {
    .name = "check",
    .rank = 90,
    .summary = "Find the mistakes in templates, games and levels",
    .operands = "FILE...",
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .description =
        "Every finding has a file, a line and a column. Templates are checked in every\n"
        "variant, whatever the seed. The exit code is 1 if any finding is an error.\n"
        "A folder is checked as one set of templates or rooms; name other files one by one.\n",
    .examples = "  tileproof check examples/dungeon examples/town\n"
                "  tileproof check examples/vgdl/dungeon/level0.txt -g "
                "examples/vgdl/dungeon/game.txt --json\n",
    .flags = {flags, cli_game_flags},
    .run = run,
};
