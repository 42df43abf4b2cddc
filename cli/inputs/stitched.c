/* The JSON of a stitched map. */
#include "inputs/inputs.h"
#include "inputs/rooms.h"
#include "solving/solving.h"

#include <inttypes.h>

/* A map that fails its proof is still shown, with as much of a route as it has. */
static tp_status open_to_show(const cli_file *file, tp_diags *diags, tp_stitched **out) {
    tp_status status = tp_stitched_read(&file->source, diags, out);
    return status == TP_OK && tp_stitched_prove(*out, NULL) == TP_NO_MEMORY ? TP_NO_MEMORY : status;
}

static tp_status inspect(const cli_file *file, const cli_args *args, tp_diags *diags) {
    tp_stitched *map = NULL;
    tp_status status = open_to_show(file, diags, &map);
    if (status == TP_OK && cli_has(args, "json")) {
        tp_stitched_summary sum = tp_stitched_summarize(map);
        cli_start_inspection(file);
        printf("\"room_count\": %d, \"key_count\": %d, \"door_count\": %d, \"switch_count\": %d, "
               "\"gem_count\": %d, "
               "\"strawberry_count\": %d, \"proved\": %s, \"reachable_states\": %" PRIu64 "}\n",
               sum.rooms, sum.keys, sum.doors, sum.switches, sum.gems, sum.strawberries,
               sum.states > 0 ? "true" : "false", sum.states);
    } else if (status == TP_OK) {
        tp_bytes log;
        status = cli_print_bytes(tp_stitched_write(map, "txt", diags, &log), &log);
    }
    tp_stitched_free(map);
    return status;
}

static tp_status render(const cli_file *file, const cli_args *args, tp_diags *diags) {
    cli_warn_of_search_flags(args);
    tp_stitched *map = NULL;
    tp_image image;
    tp_status status = open_to_show(file, diags, &map);
    status = status == TP_OK ? tp_stitched_draw(map, diags, &image) : status;
    status = status == TP_OK ? cli_write_image(args, &image, diags) : status;
    tp_stitched_free(map);
    return status;
}

const cli_input cli_input_stitched = {
    .inspect = inspect,
    .render = render,
};
