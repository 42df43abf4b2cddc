/* `render` for levels of tiles and for tilesets. */
#include "tiles/tiles.h"

#include "platform/platform.h"
#include "solving/solving.h"
#include "tileproof/tile_render.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { SCREEN_WIDTH = 1280, SCREEN_HEIGHT = 800, FARTHEST = 1 << 24 };

static bool read_view(const cli_args *args, const tp_level *level, tp_tile_render_options *out) {
    int32_t at[2] = {0, 0};
    tp_rect crop = {0};
    if (!cli_numbers(args, "camera", 2, -FARTHEST, FARTHEST, "X,Y in pixels, such as 400,0", at) ||
        !cli_crop(args, &crop)) {
        return false;
    }
    if (cli_has(args, "camera") && cli_has(args, "crop")) {
        cli_fail("give --camera or --crop, not both");
        return false;
    }
    if (cli_has(args, "camera")) {
        out->view = (tp_rect){at[0], at[1], SCREEN_WIDTH, SCREEN_HEIGHT};
        out->is_camera = true;
    } else if (cli_has(args, "crop")) {
        int32_t width = tp_level_width(level);
        int32_t height = tp_level_height(level);
        if (crop.x >= width || crop.y >= height) {
            cli_fail("--crop takes X,Y,WIDTH,HEIGHT in cells, within the level's %dx%d", (int)width,
                     (int)height);
            return false;
        }
        tp_point cell = tp_tileset_cell_size(tp_level_tileset(level));
        out->view = (tp_rect){crop.x * cell.x, crop.y * cell.y,
                              (crop.w < width - crop.x ? crop.w : width - crop.x) * cell.x,
                              (crop.h < height - crop.y ? crop.h : height - crop.y) * cell.y};
    }
    return true;
}

static bool read_background(const cli_args *args, uint32_t *out) {
    const char *text = cli_value(args, "background");
    if (!text) {
        return true;
    }
    text += text[0] == '#';
    if (strlen(text) != 6 || strspn(text, "0123456789abcdefABCDEF") != 6) {
        cli_fail("--background takes a colour such as 80c0ff, not '%s'", text);
        return false;
    }
    *out = 0xff000000 | (uint32_t)strtoul(text, NULL, 16);
    return true;
}

static bool read_layers(const cli_args *args, const tp_level *level, bool *shown) {
    for (int i = 0; cli_value_at(args, "layer", i); i++) {
        const char *name = cli_value_at(args, "layer", i);
        bool found = false;
        for (size_t k = 0; k < tp_level_layer_count(level); k++) {
            char number[24];
            snprintf(number, sizeof number, "%zu", k + 1);
            if (strcmp(name, tp_level_layer(level, k)->name) == 0 || strcmp(name, number) == 0) {
                found = shown[k] = true;
            }
        }
        if (!found) {
            cli_fail("there is no layer '%s'; 'tileproof inspect' lists them", name);
            return false;
        }
    }
    return true;
}

static const tp_level *find_sector(const cli_args *args, const tp_level *level) {
    const char *wanted = cli_value(args, "sector");
    for (size_t i = 0; wanted && i < tp_level_sector_count(level); i++) {
        const tp_level *sector = tp_level_sector(level, i);
        const char *name = tp_properties_get(tp_level_sector_properties(sector), "name");
        if (name && strcmp(name, wanted) == 0) {
            return sector;
        }
    }
    if (wanted) {
        cli_fail("there is no sector '%s'; 'tileproof inspect' lists them", wanted);
    }
    return wanted ? NULL : level;
}

static bool write_to_stream(void *stream, const void *data, size_t size) {
    return fwrite(data, 1, size, stream) == size;
}

/* The picture goes to a temporary file, which is then mapped and written whole or not at all. */
static tp_status write_picture(const cli_args *args, const tp_level *level,
                               tp_tile_render_options *options, tp_diags *diags) {
    FILE *spool = tmpfile();
    cli_meter meter;
    options->progress = cli_meter_start(&meter, "rows");
    tp_status status =
        spool ? tp_render_tiles_png(level, options, (tp_sink){write_to_stream, spool}, diags)
              : TP_IO_ERROR;
    cli_meter_stop(&meter);
    tp_bytes png = {MAP_FAILED};
    if (status == TP_OK && fflush(spool) == 0) {
        png.size = (size_t)ftell(spool);
        png.data = mmap(NULL, png.size, PROT_READ, MAP_PRIVATE, fileno(spool), 0);
    }
    if (status == TP_IO_ERROR || (status == TP_OK && png.data == MAP_FAILED)) {
        cli_fail("cannot use a temporary file: %s", strerror(errno));
        status = TP_IO_ERROR;
    }
    status = status == TP_OK ? cli_write_outputs(args, &png, diags) : status;
    if (png.data != MAP_FAILED) {
        munmap(png.data, png.size);
    }
    if (spool) {
        fclose(spool);
    }
    return status;
}

static tp_status draw(const cli_file *file, const cli_args *args, const tp_level *level,
                      tp_diags *diags) {
    tp_tile_render_options options = {.editor = cli_has(args, "editor"),
                                      .schematic = cli_has(args, "schematic"),
                                      .attributes = cli_has(args, "overlay")};
    bool *shown = calloc(tp_level_layer_count(level) + 1, sizeof *shown);
    if (!shown) {
        return TP_NO_MEMORY;
    }
    bool is_good = cli_cell_size(args, &options.cell_size) &&
                   cli_real(args, "time", 0, 1e9, &options.seconds) &&
                   read_background(args, &options.background) && read_view(args, level, &options) &&
                   read_layers(args, level, shown);
    options.layers = cli_has(args, "layer") ? shown : NULL;
    tp_status status = !is_good                ? TP_BAD_INPUT
                       : cli_wants_route(args) ? cli_draw_route(file, args, level, &options, diags)
                                               : write_picture(args, level, &options, diags);
    free(shown);
    return status;
}

static tp_status show(const cli_args *args, const tp_level *level) {
    static const char *const for_pictures[] = {"format", "cell-size", "crop",       "layer",
                                               "camera", "time",      "background", "overlay",
                                               "editor", "schematic", NULL};
    return cli_check_needs(args, for_pictures, "output") ? cli_show_level(level) : TP_BAD_INPUT;
}

tp_status cli_render_tile_level(const cli_file *file, const tp_level *level, const cli_args *args,
                                tp_diags *diags) {
    if (!cli_check_route_flags(args) || (cli_has(args, "output") && !cli_check_png_outputs(args))) {
        return TP_BAD_INPUT;
    }
    if (!cli_wants_route(args)) {
        cli_warn_of_search_flags(args);
    }
    if (cli_has(args, "terrain") && tp_level_tileset(level)) {
        cli_warn("--terrain has no effect on a level that has its tiles already");
    }
    const tp_tileset *tileset = file->options.read.tileset;
    tp_level *tiled = NULL;
    tp_status status = tileset && !tp_level_tileset(level)
                           ? tp_level_autotile(level, tileset, cli_terrain_choices(), diags, &tiled)
                           : TP_OK;
    const tp_level *sector = status == TP_OK ? find_sector(args, tiled ? tiled : level) : NULL;
    if (status == TP_OK && !sector) {
        status = TP_BAD_INPUT;
    } else if (status == TP_OK && !cli_has(args, "output")) {
        status = show(args, sector);
    } else if (status == TP_OK) {
        status = draw(file, args, sector, diags);
    }
    tp_level_free(tiled);
    return status;
}

tp_status cli_render_tiles(const cli_file *file, const cli_args *args, tp_diags *diags) {
    tp_level *level = NULL;
    tp_status status = cli_read_level(file, diags, &level);
    if (status == TP_OK) {
        status = cli_render_tile_level(file, level, args, diags);
    }
    tp_level_free(level);
    return status;
}

tp_status cli_write_sheet(const cli_args *args, const tp_tileset *tileset, const uint32_t *ids,
                          size_t count, int32_t columns, tp_diags *diags) {
    tp_image image;
    tp_status status = tp_render_tile_sheet(tileset, count > 0 ? ids : NULL, count,
                                            count > 0 ? columns : 0, diags, &image);
    return status == TP_OK ? cli_write_image(args, &image, diags) : status;
}

tp_status cli_render_tileset(const cli_file *file, const cli_args *args, tp_diags *diags) {
    cli_warn_of_search_flags(args);
    tp_tileset *tileset = NULL;
    tp_status status = tp_tileset_read(&file->source, cli_data(), diags, &tileset);
    if (status == TP_OK) {
        status = cli_write_sheet(args, tileset, NULL, 0, 0, diags);
    }
    tp_tileset_free(tileset);
    return status;
}
