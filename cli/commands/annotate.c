#include "inputs/rooms.h"

#include "tiles/tiles.h"

#include <string.h>
#include <sys/stat.h>

static tp_status annotate(const tp_rooms *rooms, const char *path, tp_diags *diags) {
    struct stat info;
    tp_bytes old = {0};
    tp_bytes text = {0};
    bool exists = !cli_is_standard_stream(path) && stat(path, &info) == 0 && S_ISREG(info.st_mode);
    tp_status status = exists ? tp_file_read(path, diags, &old) : TP_OK;
    if (status == TP_OK) {
        tp_source existing = {path, old.data, old.size};
        status = tp_rooms_annotate(rooms, exists ? &existing : NULL, diags, &text);
    }
    if (status == TP_OK) {
        status = cli_write(path, &text, diags);
    }
    tp_bytes_free(&old);
    tp_bytes_free(&text);
    return status;
}

static int run(const cli_args *args) {
    tp_diags *diags = cli_new_diags();
    tp_rooms *rooms = NULL;
    tp_status status = cli_load_rooms(args, (const char *const *)args->operands,
                                      (size_t)args->operand_count, true, diags, &rooms);
    if (status == TP_OK) {
        status = annotate(rooms, cli_has(args, "output") ? cli_value(args, "output") : "-", diags);
    }
    tp_rooms_free(rooms);
    return cli_finish(status, diags);
}

static const cli_format metadata_format = {"yaml", "room metadata", "end the name in .rando.yaml"};

static const cli_flag flags[] = {
    {"output", 'o', "FILE", "the .rando.yaml to write or add to (default: standard output)",
     .writes = true, .format = &metadata_format},
    CLI_DATA_FLAG(NULL),
    {0},
};

const cli_command cli_command_annotate = {
    .name = "annotate",
    .rank = 25,
    .summary = "Write the .rando.yaml that says how rooms can be crossed",
    .operands = "ROOMS...",
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .description =
        "ROOMS are SuperTux levels, Tiled maps or folders of them, which are played to find\n"
        "their ways, pits and difficulty. Or they are the sides of one Celeste map, for\n"
        "which only the geometry is read. If the output exists, all that it says is kept,\n"
        "and entries are added for the rooms that it lacks.\n",
    .examples =
        "  tileproof annotate examples/rooms/chasm.stl examples/rooms/cliff.stl -o two.rando.yaml\n"
        "  tileproof annotate examples/celeste/1-Caves.bin -o 1-Caves.rando.yaml\n",
    .flags = {flags},
    .run = run,
};
