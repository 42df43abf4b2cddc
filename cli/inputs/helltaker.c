/* Helltaker levels, as JSON or as text. */
#include "inputs/helltaker.h"
#include "inputs/inputs.h"

#include "tileproof/formats.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

static void print_counts(const tp_helltaker_def *def, bool json) {
    static const struct {
        const char *name;
        uint16_t bits;
    } kinds[] = {
        {"walls", TP_HELLTAKER_WALL},
        {"targets", TP_HELLTAKER_TARGET},
        {"blocks", TP_HELLTAKER_BLOCK},
        {"skeletons", TP_HELLTAKER_SKELETON},
        {"spikes", TP_HELLTAKER_RAISED_SPIKES | TP_HELLTAKER_LOWERED_SPIKES},
        {"keys", TP_HELLTAKER_KEY},
        {"gates", TP_HELLTAKER_GATE},
        {"lasers", TP_HELLTAKER_LASER_UP | TP_HELLTAKER_LASER_RIGHT | TP_HELLTAKER_LASER_DOWN |
                       TP_HELLTAKER_LASER_LEFT},
        {"terminals", TP_HELLTAKER_TERMINAL},
        {"broken_terminals", TP_HELLTAKER_BROKEN_TERMINAL},
    };
    const char *separator = "";
    for (size_t kind = 0; kind < sizeof kinds / sizeof kinds[0]; kind++) {
        int count = 0;
        for (int32_t i = 0; i < def->width * def->height; i++) {
            count += (def->cells[i] & kinds[kind].bits) != 0;
        }
        if (json) {
            printf(", \"%s\": %d", kinds[kind].name, count);
        } else if (count > 0) {
            printf("%s%s %d", separator, kinds[kind].name, count);
            separator = ", ";
        }
    }
}

static void print_rules(const tp_helltaker_def *def, void (*print)(FILE *, const char *)) {
    static const char *const usual[] = {"StandardRules", "TargetSquareRules"};
    for (size_t i = 0; i < (def->rule_count > 0 ? def->rule_count : 2); i++) {
        fputs(i > 0 ? ", " : "", stdout);
        print(stdout, def->rule_count > 0 ? def->rules[i] : usual[i]);
    }
}

static void print_json(const tp_helltaker_def *def) {
    fputs("\"name\": ", stdout);
    cli_print_json_string(stdout, def->name != NULL ? def->name : "");
    printf(", \"format\": \"%s\", \"width\": %d, \"height\": %d, \"willpower\": %" PRId64
           ", \"has_key\": %s, \"rules\": [",
           def->format == TP_HELLTAKER_TEXT ? "txt" : "json", (int)def->width, (int)def->height,
           def->willpower, def->has_key ? "true" : "false");
    print_rules(def, cli_print_json_string);
    putchar(']');
    print_counts(def, true);
    puts("}");
}

static tp_status print_summary(const cli_file *file, const tp_helltaker *level) {
    const tp_helltaker_def *def = tp_helltaker_definition(level);
    cli_print_text(stdout, def->name != NULL && def->name[0] != '\0' ? def->name : "(no name)");
    printf("\nsize       %dx%d\nwillpower  %" PRId64 "%s\nrules      ", (int)def->width,
           (int)def->height, def->willpower, def->has_key ? ", has the key" : "");
    print_rules(def, cli_print_text);
    fputs("\nholds      ", stdout);
    print_counts(def, false);
    fputs("\n\n", stdout);
    tp_level *view = NULL;
    tp_status status = tp_input_level(&file->source, &file->options, NULL, &view);
    if (status == TP_OK) {
        status = cli_show_level(view);
    }
    tp_level_free(view);
    return status;
}

static tp_status inspect(const cli_file *file, const cli_args *args, tp_diags *diags) {
    tp_helltaker *level = NULL;
    tp_status status = tp_helltaker_read(&file->source, diags, &level);
    if (status == TP_OK && cli_has(args, "json")) {
        cli_start_inspection(file);
        print_json(tp_helltaker_definition(level));
    } else if (status == TP_OK) {
        status = print_summary(file, level);
    }
    tp_helltaker_free(level);
    return status;
}

static bool has_format(const cli_args *args, const char *path, const char *name) {
    return strcasecmp(cli_format_of(args, path, "json"), name) == 0;
}

bool cli_is_helltaker_text(const cli_args *args, const char *path) {
    return has_format(args, path, "txt");
}

tp_status cli_write_helltaker(const cli_args *args, const tp_helltaker *level, const char *path,
                              tp_diags *diags) {
    bool is_text = cli_is_helltaker_text(args, path);
    bool is_own = is_text || has_format(args, path, "json");
    /* For any other format the level passes through the one that it came from, and loses nothing.
     */
    tp_helltaker_format format = !is_own   ? tp_helltaker_definition(level)->format
                                 : is_text ? TP_HELLTAKER_TEXT
                                           : TP_HELLTAKER_JSON;
    tp_bytes bytes = {0};
    tp_status status = tp_helltaker_write(level, format, diags, &bytes);
    if (status == TP_OK) {
        status = is_own ? cli_write(path, &bytes, diags)
                        : cli_convert(args, &(tp_source){path, bytes.data, bytes.size},
                                      &(tp_input_options){TP_INPUT_HELLTAKER}, path, diags);
    }
    tp_bytes_free(&bytes);
    return status;
}

static tp_status print_trace(const tp_game *game, const tp_state *state, size_t step) {
    tp_bytes line = {0};
    tp_status status = tp_helltaker_trace(game, state, step, &line);
    if (status == TP_OK) {
        fputs(line.data, stdout);
    }
    tp_bytes_free(&line);
    return status;
}

static tp_status save_state(const cli_playthrough *playthrough, const char *path, tp_diags *diags,
                            tp_bytes *out) {
    bool is_text = cli_has_extension(path, "txt");
    if (!is_text && !cli_may_hold(path, "json")) {
        cli_fail("a Helltaker game is saved as .json or .txt, unlike '%s'", path);
        return TP_BAD_INPUT;
    }
    tp_helltaker *level = NULL;
    tp_helltaker *now = NULL;
    /* Its warnings were given when the game was opened. */
    tp_status status = tp_helltaker_read(&playthrough->file.source, NULL, &level);
    if (status == TP_OK) {
        status = tp_helltaker_after(level, playthrough->recorded.actions, playthrough->step, diags,
                                    &now);
    }
    if (status == TP_OK) {
        status =
            tp_helltaker_write(now, is_text ? TP_HELLTAKER_TEXT : TP_HELLTAKER_JSON, diags, out);
    }
    tp_helltaker_free(now);
    tp_helltaker_free(level);
    return status;
}

const cli_input cli_input_helltaker = {
    .inspect = inspect,
    .print_trace = print_trace,
    .save_state = save_state,
};
