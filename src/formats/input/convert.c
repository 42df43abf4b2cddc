/* From an input to the bytes of another format. */
#include "formats/input/input.h"

#include "base/buffer.h"
#include "base/text.h"
#include "formats/celeste/bin.h"
#include "game/vgdl/game.h"
#include "tileproof/helltaker.h"
#include "tileproof/rooms.h"
#include "tileproof/supertux.h"
#include "tileproof/tile_render.h"

#include <stdio.h>
#include <string.h>

enum { MOST_OWN_FORMATS = 3 };

const char *tp_input_format_name(tp_input_kind kind, size_t index) {
    static const char *const own[][MOST_OWN_FORMATS] = {
        [TP_INPUT_SUPERTUX_TILESET] = {"strf", "png"},
        [TP_INPUT_SUPERTUX_AUTOTILES] = {"satc", "png"},
        [TP_INPUT_TILED_TILESET] = {"png"},
        [TP_INPUT_CELESTE] = {"bin", "png"},
        [TP_INPUT_STITCHED] = {"json", "png", "txt"},
        [TP_INPUT_ROOMS] = {"png"},
    };
    if (tp_input_has_level(kind)) {
        return tp_level_format_name(index);
    }
    bool is_listed = (size_t)kind < sizeof own / sizeof own[0] && index < MOST_OWN_FORMATS;
    return is_listed ? own[kind][index] : NULL;
}

/* Makes write->format one of the kind's own names. */
static tp_status choose_format(const tp_input *input, tp_write_options *write, tp_diags *diags) {
    tp_input_kind kind = input->options.kind;
    if (!tp_input_format_name(kind, 0)) {
        tp_input_lacks(input, "other format", diags);
        return TP_BAD_INPUT;
    }
    const char *wanted = write->format;
    if (!wanted && write->path) {
        const char *dot = strrchr(write->path, '.');
        wanted = dot ? dot + 1 : write->path;
    }
    char list[128] = "";
    for (size_t i = 0; tp_input_format_name(kind, i); i++) {
        const char *name = tp_input_format_name(kind, i);
        if (!wanted || tp_span_equals_nocase(tp_span_of(wanted), name)) {
            write->format = name;
            return TP_OK;
        }
        const char *joint = i == 0 ? "" : tp_input_format_name(kind, i + 1) ? ", " : " or ";
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s.%s", joint, name);
    }
    tp_error(diags, (tp_place){input->source.name}, "%s converts only to %s, and not to '%s'",
             tp_input_kind_noun(kind), list, wanted);
    return TP_BAD_INPUT;
}

static tp_status convert_level(const tp_input *input, const tp_write_options *write,
                               tp_diags *diags, tp_bytes *out) {
    tp_level *level = NULL;
    tp_status status = tp_input_read_level(input, diags, &level);
    if (status == TP_OK) {
        status = tp_level_write(level, write, diags, out);
    }
    tp_level_free(level);
    return status;
}

static tp_status rewrite_helltaker(const tp_input *input, tp_helltaker_format format,
                                   tp_diags *diags, tp_bytes *out) {
    tp_helltaker *level = NULL;
    tp_status status = tp_helltaker_read(&input->source, diags, &level);
    if (status == TP_OK) {
        status = tp_helltaker_write(level, format, diags, out);
    }
    tp_helltaker_free(level);
    return status;
}

static tp_status convert_stitched(const tp_input *input, const char *format, tp_diags *diags,
                                  tp_bytes *out) {
    tp_stitched *map = NULL;
    tp_status status = tp_stitched_read(&input->source, diags, &map);
    /* A map that fails its proof is still written, with as much of a route as it has. */
    if (status == TP_OK) {
        status = tp_stitched_prove(map, NULL) == TP_NO_MEMORY
                     ? TP_NO_MEMORY
                     : tp_stitched_write(map, format, diags, out);
    }
    tp_stitched_free(map);
    return status;
}

static tp_status copy_source(const tp_input *input, tp_bytes *out) {
    tp_buffer copy = {0};
    tp_put_bytes(&copy, input->source.data, input->source.size);
    return tp_buffer_finish(&copy, out);
}

static tp_status copy_vgdl_level(const tp_input *input, tp_diags *diags, tp_bytes *out) {
    if (tp_vg_is_saved(&input->source)) {
        return tp_error(diags, (tp_place){input->source.name},
                        "a game in progress can't be written as a VGDL level");
    }
    tp_game *game = NULL;
    tp_status status = tp_input_read_game(input, diags, &game);
    tp_game_free(game);
    return status == TP_OK ? copy_source(input, out) : status;
}

/* The text is the model of a SuperTux tileset, so one that reads is written as it stands. */
static tp_status copy_tileset(const tp_input *input, tp_diags *diags, tp_bytes *out) {
    tp_bytes json = {0};
    tp_status status = tp_supertux_json(&input->source, input->options.read.data, diags, &json);
    tp_bytes_free(&json);
    return status == TP_OK ? copy_source(input, out) : status;
}

static tp_status draw_tileset(const tp_input *input, tp_diags *diags, tp_image *out) {
    tp_tileset *tileset = NULL;
    tp_status status = tp_tileset_read(&input->source, input->options.read.data, diags, &tileset);
    if (status == TP_OK) {
        status = tp_render_tile_sheet(tileset, NULL, 0, 0, diags, out);
    }
    tp_tileset_free(tileset);
    return status;
}

static tp_status draw_rooms(const tp_input *input, tp_diags *diags, tp_image *out) {
    tp_rooms_options options = {.meta = input->options.meta,
                                .geometry_only = !input->options.meta,
                                .data = input->options.read.data};
    tp_rooms *rooms = NULL;
    tp_status status = tp_rooms_load(&input->source.name, 1, &options, diags, &rooms);
    if (status == TP_OK) {
        status = tp_rooms_draw(rooms, NULL, diags, out);
    }
    tp_rooms_free(rooms);
    return status;
}

static tp_status draw(const tp_input *input, tp_diags *diags, tp_bytes *out) {
    tp_image image = {0};
    bool has_rooms =
        input->options.kind == TP_INPUT_CELESTE || input->options.kind == TP_INPUT_ROOMS;
    tp_status status =
        has_rooms ? draw_rooms(input, diags, &image) : draw_tileset(input, diags, &image);
    if (status == TP_OK) {
        status = tp_image_png(&image, out);
    }
    tp_image_free(&image);
    return status;
}

static tp_status convert(const tp_input *input, const tp_write_options *write, tp_diags *diags,
                         tp_bytes *out) {
    tp_input_kind kind = input->options.kind;
    bool is_text = strcmp(write->format, "txt") == 0;
    if (kind == TP_INPUT_HELLTAKER && (is_text || strcmp(write->format, "json") == 0)) {
        return rewrite_helltaker(input, is_text ? TP_HELLTAKER_TEXT : TP_HELLTAKER_JSON, diags,
                                 out);
    }
    if (kind == TP_INPUT_VGDL_LEVEL && is_text) {
        return copy_vgdl_level(input, diags, out);
    }
    if (tp_input_has_level(kind)) {
        return convert_level(input, write, diags, out);
    }
    if (kind == TP_INPUT_STITCHED) {
        return convert_stitched(input, write->format, diags, out);
    }
    if (strcmp(write->format, "png") == 0) {
        return draw(input, diags, out);
    }
    if (input->is_folder) {
        return tp_error(diags, (tp_place){input->source.name},
                        "one Celeste map converts to a .bin, and this is a folder");
    }
    return kind == TP_INPUT_CELESTE ? tp_celeste_rewrite(&input->source, diags, out)
                                    : copy_tileset(input, diags, out);
}

tp_status tp_input_convert(const tp_source *source, const tp_input_options *options,
                           const tp_write_options *write, tp_diags *diags, tp_bytes *out) {
    *out = (tp_bytes){0};
    tp_write_options given = write ? *write : (tp_write_options){0};
    tp_input input;
    tp_status status = tp_input_open(source, options, diags, &input);
    if (status == TP_OK) {
        status = choose_format(&input, &given, diags);
    }
    if (status == TP_OK) {
        /* Ids alone carry a SuperTux level over. */
        input.options.read.tileset_optional |= input.options.kind == TP_INPUT_SUPERTUX_LEVEL;
        given.data = given.data ? given.data : input.options.read.data;
        given.tileset = given.tileset ? given.tileset : input.options.read.tileset;
        status = convert(&input, &given, diags, out);
    }
    tp_input_close(&input);
    return status;
}
