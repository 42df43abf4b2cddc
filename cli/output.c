/* Writing a level to the places that --output names, or showing it in the terminal. */
#include "cli.h"

#include "tileproof/formats.h"
#include "tileproof/render.h"
#include "tiles/tiles.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MOST_FORMATS = 32 };

const cli_flag cli_output_flags[] = {
    {"output", 'o', "FILE", "where to write; the extension picks the format", true, .writes = true},
    {"format", 0, "NAME", "the format for '-o -', or in place of the extension's"},
    {"cell-size", 0, "PIXELS", "for pictures: 1, 2, 4, 8 or a multiple of 16 (default: to suit)",
     .kinds = CLI_LEVEL_KINDS},
    CLI_TILESET_FLAGS(NULL, CLI_LEVEL_KINDS),
    CLI_DATA_FLAG(NULL),
    {0},
};

/* NULL if the extension names none. */
static const char *format_for(const cli_args *args, const char *path) {
    bool is_named = cli_has(args, "format") || cli_is_standard_stream(path);
    return is_named ? cli_format_of(args, path, "json") : tp_level_format_of(path);
}

/* SuperTux's formats have the game's tileset by default. */
static bool uses_tileset(const cli_args *args) {
    bool uses = cli_has(args, "tileset");
    for (int i = 0; cli_value_at(args, "output", i); i++) {
        const char *format = format_for(args, cli_value_at(args, "output", i));
        uses |= format && (strcasecmp(format, "stl") == 0 || strcasecmp(format, "stwm") == 0);
    }
    return uses;
}

bool cli_check_outputs(const cli_args *args) {
    const char *names[MOST_FORMATS + 1] = {0};
    char list[256] = "";
    for (size_t i = 0; i < MOST_FORMATS && tp_level_format_name(i); i++) {
        names[i] = tp_level_format_name(i);
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s.%s", i ? ", " : "", names[i]);
    }
    int chosen = 0;
    int32_t cell_size = 0;
    if (!cli_word(args, "format", names, &chosen) || !cli_cell_size(args, &cell_size)) {
        return false;
    }
    if (cli_has(args, "format") && !cli_has(args, "output")) {
        cli_fail("--format needs an output; '-o -' is standard output");
        return false;
    }
    for (int i = 0; cli_value_at(args, "output", i); i++) {
        const char *path = cli_value_at(args, "output", i);
        if (!format_for(args, path)) {
            cli_fail("cannot tell the format of '%s': end it in one of %s, or give --format", path,
                     list);
            return false;
        }
    }
    if (cli_has(args, "terrain") && !uses_tileset(args)) {
        cli_warn("--terrain has no effect without --tileset, or an output for SuperTux");
    }
    return cli_prepare_tiles(args);
}

static tp_status write_beside(void *user, const char *path, const tp_bytes *bytes,
                              tp_diags *diags) {
    (void)user;
    /* Not cli_write: the library has chosen a free name, or an input with these very bytes. */
    tp_status status = tp_file_write(path, bytes->data, bytes->size, diags);
    if (status == TP_OK) {
        cli_note_map_image(path);
    }
    return status;
}

static tp_write_options write_options(const cli_args *args, const char *path) {
    bool is_file = !cli_is_standard_stream(path);
    int32_t cell_size = 0;
    cli_cell_size(args, &cell_size);
    return (tp_write_options){.format = cli_value(args, "format"),
                              .cell_size = cell_size,
                              .path = is_file ? path : NULL,
                              .write_file = is_file ? write_beside : NULL,
                              .data = cli_data(),
                              .tileset = cli_read_options().tileset,
                              .terrain = cli_terrain_choices()};
}

/* Writes and frees the bytes, if `status` is TP_OK. */
static tp_status deliver(tp_status status, tp_bytes *bytes, const char *path, tp_diags *diags) {
    status = status == TP_OK ? cli_write(path, bytes, diags) : status;
    tp_bytes_free(bytes);
    return status;
}

tp_status cli_convert(const cli_args *args, const tp_source *source,
                      const tp_input_options *options, const char *path, tp_diags *diags) {
    tp_write_options write = write_options(args, path);
    tp_bytes bytes;
    return deliver(tp_input_convert(source, options, &write, diags, &bytes), &bytes, path, diags);
}

tp_status cli_write_level(const cli_args *args, const tp_level *level, const char *path,
                          tp_diags *diags) {
    tp_write_options write = write_options(args, path);
    write.format = format_for(args, path);
    tp_bytes bytes;
    return deliver(tp_level_write(level, &write, diags, &bytes), &bytes, path, diags);
}

tp_status cli_show_level(const tp_level *level) {
    struct winsize window = {0};
    bool is_terminal = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0;
    tp_terminal_options options = {.columns = is_terminal ? window.ws_col : INT32_MAX / 4,
                                   .color = cli_wants_color(stdout)};
    tp_bytes text;
    tp_status status = tp_render_terminal(level, &options, &text);
    if (status == TP_OK) {
        status = cli_write("-", &text, NULL);
    }
    tp_bytes_free(&text);
    return status;
}
