#include "tiles/tiles.h"

#include <stdlib.h>
#include <string.h>

/* Shared by all the files and seeds of a run, so that each tileset and image is read once. */
static struct {
    tp_data *data;
    tp_tileset *tileset;
    tp_property *choices; /* Each key owns the text of its value too. */
    size_t choice_count;
    bool is_prepared, is_good;
} shared;

static void release(void) {
    for (size_t i = 0; i < shared.choice_count; i++) {
        free((char *)shared.choices[i].key);
    }
    free(shared.choices);
    tp_tileset_free(shared.tileset);
    tp_data_free(shared.data);
}

static tp_status open_data(const cli_args *args, tp_diags *diags) {
    size_t count = 0;
    const char **paths = cli_values(args, "data", &count);
    tp_status status = paths ? tp_data_new(paths, count, diags, &shared.data) : TP_NO_MEMORY;
    free((void *)paths);
    if (status == TP_OK) {
        tp_data_watch(shared.data, cli_note_input, NULL);
    }
    return status;
}

static tp_status read_choices(const cli_args *args) {
    shared.choices = calloc((size_t)args->given_count + 1, sizeof *shared.choices);
    for (int i = 0; shared.choices && cli_value_at(args, "terrain", i); i++) {
        const char *text = cli_value_at(args, "terrain", i);
        size_t size = strcspn(text, "=");
        if (size == 0 || !text[size] || !text[size + 1]) {
            cli_fail("--terrain takes MATERIAL=NAME, such as rock=snow, not '%s'", text);
            return TP_BAD_INPUT;
        }
        char *key = strdup(text);
        if (!key) {
            return TP_NO_MEMORY;
        }
        key[size] = '\0';
        shared.choices[shared.choice_count++] = (tp_property){key, key + size + 1, TP_TEXT};
    }
    return shared.choices ? TP_OK : TP_NO_MEMORY;
}

bool cli_prepare_tiles(const cli_args *args) {
    if (shared.is_prepared) {
        return shared.is_good;
    }
    shared.is_prepared = true;
    atexit(release);
    tp_diags *diags = cli_new_diags();
    tp_status status = open_data(args, diags);
    if (status == TP_OK) {
        status = read_choices(args);
    }
    if (status == TP_OK && cli_has(args, "tileset")) {
        status = tp_tileset_load(cli_value(args, "tileset"), shared.data, diags, &shared.tileset);
    }
    shared.is_good = cli_finish(status, diags) == CLI_DONE;
    return shared.is_good;
}

tp_data *cli_data(void) {
    return shared.data;
}

tp_read_options cli_read_options(void) {
    return (tp_read_options){.data = shared.data, .tileset = shared.tileset};
}

tp_properties cli_terrain_choices(void) {
    return (tp_properties){shared.choices, shared.choice_count};
}

tp_status cli_read_level(const cli_file *file, tp_diags *diags, tp_level **out) {
    tp_input_options options = file->options;
    options.read.tileset_optional = true;
    return tp_input_level(&file->source, &options, diags, out);
}
