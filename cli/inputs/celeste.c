/* Celeste maps: a .bin, a folder of them, or a mod. A folder of other rooms is shown in the same
 * way. */
#include "inputs/inputs.h"
#include "inputs/rooms.h"
#include "solving/solving.h"

static tp_status load(const cli_file *file, const cli_args *args, tp_diags *diags, tp_rooms **out) {
    return cli_load_rooms(args, &file->source.name, 1, !cli_has(args, "meta"), diags, out);
}

static tp_status inspect(const cli_file *file, const cli_args *args, tp_diags *diags) {
    tp_rooms *rooms = NULL;
    tp_bytes text;
    tp_status status = load(file, args, diags, &rooms);
    if (status == TP_OK) {
        status = cli_print_inspection(
            file, args, tp_rooms_describe(rooms, cli_has(args, "json"), &text), &text);
    }
    tp_rooms_free(rooms);
    return status;
}

static tp_status render(const cli_file *file, const cli_args *args, tp_diags *diags) {
    cli_warn_of_search_flags(args);
    tp_rooms *rooms = NULL;
    tp_image image;
    tp_status status = load(file, args, diags, &rooms);
    status =
        status == TP_OK ? tp_rooms_draw(rooms, cli_value(args, "room"), diags, &image) : status;
    status = status == TP_OK ? cli_write_image(args, &image, diags) : status;
    tp_rooms_free(rooms);
    return status;
}

const cli_input cli_input_celeste = {
    .inspect = inspect,
    .render = render,
};
