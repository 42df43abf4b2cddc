/* From an input to its diagnostics. */
#include "formats/input/input.h"

#include "formats/rooms/metadata.h"
#include "formats/supertux/any_file.h"
#include "tileproof/helltaker.h"
#include "tileproof/rooms.h"
#include "tileproof/supertux.h"
#include "tileproof/templates.h"

static tp_status check_templates(const tp_input *input, tp_diags *diags) {
    tp_templates *templates = NULL;
    tp_status status = input->is_folder ? tp_templates_load(input->source.name, diags, &templates)
                                        : tp_templates_read(&input->source, 1, diags, &templates);
    if (status == TP_OK) {
        status = tp_templates_check(templates, diags);
    }
    tp_templates_free(templates);
    return status;
}

static tp_status check_level(const tp_input *input, tp_diags *diags) {
    tp_level *level = NULL;
    tp_status status = tp_input_read_level(input, diags, &level);
    tp_level_free(level);
    return status;
}

static tp_status check_helltaker(const tp_input *input, tp_diags *diags) {
    tp_helltaker *level = NULL;
    tp_status status = tp_helltaker_read(&input->source, diags, &level);
    tp_helltaker_free(level);
    return status;
}

static tp_status check_vgdl_level(const tp_input *input, tp_diags *diags) {
    tp_bytes content;
    tp_source game;
    tp_status status = tp_input_vgdl_game(input, diags, &content, &game);
    if (status == TP_OK) {
        status = tp_vgdl_check(&game, &input->source, &input->options.vgdl, diags);
    }
    tp_bytes_free(&content);
    return status;
}

static tp_status check_tiled_tileset(const tp_input *input, tp_diags *diags) {
    tp_tileset *tileset = NULL;
    tp_status status = tp_tileset_read(&input->source, input->options.read.data, diags, &tileset);
    tp_tileset_free(tileset);
    return status;
}

static tp_status check_stitched(const tp_input *input, tp_diags *diags) {
    tp_stitched *map = NULL;
    tp_status status = tp_stitched_read(&input->source, diags, &map);
    if (status == TP_OK) {
        status = tp_stitched_prove(map, diags);
    }
    tp_stitched_free(map);
    return status;
}

static tp_status check(const tp_input *input, tp_diags *diags) {
    const tp_input_options *options = &input->options;
    switch (options->kind) {
    case TP_INPUT_TEMPLATES:
        return check_templates(input, diags);
    case TP_INPUT_HELLTAKER:
        return check_helltaker(input, diags);
    case TP_INPUT_VGDL_GAME:
        return tp_vgdl_check(&input->source, NULL, &options->vgdl, diags);
    case TP_INPUT_VGDL_LEVEL:
        return check_vgdl_level(input, diags);
    case TP_INPUT_SUPERTUX_LEVEL:
    case TP_INPUT_SUPERTUX_TILESET:
    case TP_INPUT_SUPERTUX_AUTOTILES:
        return tp_supertux_check(
            &input->source, &(tp_supertux_check_options){options->read.data, options->autotiles},
            diags);
    case TP_INPUT_TILED_TILESET:
        return check_tiled_tileset(input, diags);
    case TP_INPUT_CELESTE:
    case TP_INPUT_ROOMS:
        return tp_rooms_check(
            &input->source.name, 1,
            &(tp_rooms_options){.meta = options->meta, .data = options->read.data}, diags);
    case TP_INPUT_ROOM_METADATA:
        return tp_room_metadata_check(&input->source, diags);
    case TP_INPUT_STITCHED:
        return check_stitched(input, diags);
    default:
        return check_level(input, diags);
    }
}

tp_status tp_input_check(const tp_source *source, const tp_input_options *options,
                         tp_diags *diags) {
    tp_input input;
    tp_status status = tp_input_open(source, options, diags, &input);
    if (status == TP_OK) {
        status = check(&input, diags);
    }
    tp_input_close(&input);
    return status;
}
