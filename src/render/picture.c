#include "render/picture.h"

#include "base/diag.h"
#include "base/memory.h"
#include "render/route.h"

#include <string.h>

enum {
    MAX_SIDE = 1 << 16,
    MAX_PIXELS = 1 << 28,
    BAND_ROWS = 16 /* Cells. Drawing in bands keeps a large level's canvas small. */
};

void tp_image_free(tp_image *image) {
    if (image) {
        free(image->pixels);
        *image = (tp_image){0};
    }
}

static tp_status check_size(int64_t width, int64_t height, tp_diags *diags) {
    if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_PIXELS) {
        tp_error(diags, (tp_place){0},
                 "the picture would be %lld x %lld pixels, and the limit is %d a side and %d in "
                 "all; use a smaller cell size or a crop",
                 (long long)width, (long long)height, MAX_SIDE, MAX_PIXELS);
        return TP_LIMIT;
    }
    return TP_OK;
}

tp_status tp_image_new(int64_t width, int64_t height, tp_diags *diags, tp_image *out) {
    *out = (tp_image){0};
    tp_status status = check_size(width, height, diags);
    if (status != TP_OK) {
        return status;
    }
    uint8_t *pixels = width * height > 0 ? malloc((size_t)(width * height) * 4) : NULL;
    if (!pixels) {
        return TP_NO_MEMORY;
    }
    *out = (tp_image){(int32_t)width, (int32_t)height, pixels};
    return TP_OK;
}

uint32_t tp_image_mean(const tp_image *image, tp_rect area) {
    uint64_t sums[3] = {0};
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        const uint8_t *pixel = tp_image_at(image, area.x, y);
        for (int32_t x = 0; x < area.w; x++, pixel += 4) {
            sums[0] += pixel[0];
            sums[1] += pixel[1];
            sums[2] += pixel[2];
        }
    }
    uint64_t count = (uint64_t)tp_max(1, area.w * area.h);
    return (uint32_t)(sums[0] / count << 16 | sums[1] / count << 8 | sums[2] / count);
}

tp_status tp_check_cell_size(int32_t cell_size, tp_diags *diags) {
    if (cell_size > 0 && (cell_size % TP_CELL == 0 || TP_CELL % cell_size == 0)) {
        return TP_OK;
    }
    return tp_error(diags, (tp_place){0},
                    "the cell size must be 1, 2, 4, 8 or a multiple of 16, not %d", cell_size);
}

static void copy_enlarged(const tp_canvas *band, const tp_palette *palette, int32_t scale,
                          tp_image *image, int32_t top) {
    uint8_t bytes[TP_COUNT_OF(palette->colors)][4];
    tp_image swatches = {TP_COUNT_OF(bytes), 1, (uint8_t *)bytes};
    for (int32_t ink = 0; ink < swatches.width; ink++) {
        tp_image_set(&swatches, ink, 0, palette->colors[ink]);
    }
    const tp_ink *ink = band->inks;
    for (int32_t y = 0; y < band->view.h; y++) {
        uint8_t *row = tp_image_at(image, 0, top + y * scale);
        if (scale == 1) {
            for (size_t x = 0, width = (size_t)band->view.w; x < width; x++) {
                memcpy(row + 4 * x, bytes[ink[x]], 4);
            }
        } else {
            for (int32_t x = 0; x < image->width; x++) {
                memcpy(row + 4 * (size_t)x, bytes[ink[x / scale]], 4);
            }
        }
        for (int32_t copy = 1; copy < scale; copy++) {
            memcpy(tp_image_at(image, 0, top + y * scale + copy), row, (size_t)image->width * 4);
        }
        ink += band->view.w;
    }
}

/* Each pixel is the mean of a square of `side` inks. */
static void copy_reduced(const tp_canvas *band, const tp_palette *palette, int32_t side,
                         tp_image *image, int32_t top) {
    uint32_t count = (uint32_t)(side * side);
    for (int32_t y = 0; y < band->view.h / side; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            /* 256 bytes fit in 16 bits, so red and blue can be summed in one word. */
            uint32_t red_blue = 0;
            uint32_t green = 0;
            const tp_ink *ink = band->inks + ((ptrdiff_t)y * band->view.w + x) * side;
            for (int32_t row = 0; row < side; row++, ink += band->view.w) {
                for (int32_t column = 0; column < side; column++) {
                    red_blue += palette->colors[ink[column]] & 0xff00ff;
                    green += palette->colors[ink[column]] & 0xff00;
                }
            }
            uint32_t color = (red_blue >> 16) / count << 16 | (green >> 8) / count << 8 |
                             (red_blue & 0xffff) / count;
            tp_image_set(image, x, top + y, color);
        }
    }
}

static tp_status paint_bands(const tp_picture *picture, const tp_render_options *options,
                             tp_image *image) {
    tp_rect crop = options->crop;
    size_t band_size = (size_t)crop.w * TP_CELL * BAND_ROWS * TP_CELL * sizeof(tp_ink);
    tp_canvas band = {.inks = malloc(band_size)};
    if (!band.inks) {
        return TP_NO_MEMORY;
    }
    for (int32_t row = 0; row < crop.h; row += BAND_ROWS) {
        band.view = (tp_rect){crop.x * TP_CELL, (crop.y + row) * TP_CELL, crop.w * TP_CELL,
                              tp_min(BAND_ROWS, crop.h - row) * TP_CELL};
        memset(band.inks, 0, band_size);
        picture->paint(picture->user, &band);
        tp_draw_route(&band, &options->route, picture->width);
        int32_t size = options->cell_size;
        if (size >= TP_CELL) {
            copy_enlarged(&band, picture->palette, size / TP_CELL, image, row * size);
        } else {
            copy_reduced(&band, picture->palette, TP_CELL / size, image, row * size);
        }
    }
    free(band.inks);
    return TP_OK;
}

/* The part of a span that lies in 0..limit, whatever the numbers. Returns its length. */
static int32_t cut_span(int32_t *start, int32_t length, int32_t limit) {
    int64_t end = (int64_t)*start + length;
    *start = tp_clamp(*start, 0, limit);
    return end <= *start ? 0 : (int32_t)(end < limit ? end : limit) - *start;
}

tp_status tp_settle_crop(int32_t width, int32_t height, tp_rect *crop, tp_diags *diags) {
    tp_rect asked = *crop;
    if (!asked.x && !asked.y && !asked.w && !asked.h) {
        *crop = (tp_rect){0, 0, width, height};
    }
    crop->w = cut_span(&crop->x, crop->w, width);
    crop->h = cut_span(&crop->y, crop->h, height);
    if (crop->w > 0 && crop->h > 0) {
        return TP_OK;
    }
    return tp_error(diags, (tp_place){0},
                    "the crop %dx%d at %d,%d holds no cell of the %dx%d level", asked.w, asked.h,
                    asked.x, asked.y, width, height);
}

tp_status tp_complete_options(int32_t width, int32_t height, tp_render_options *options,
                              tp_diags *diags) {
    if (options->cell_size == 0) {
        options->cell_size = TP_CELL;
    }
    tp_status status = tp_check_cell_size(options->cell_size, diags);
    if (status == TP_OK) {
        status = tp_settle_crop(width, height, &options->crop, diags);
    }
    int64_t size = options->cell_size;
    return status == TP_OK ? check_size(options->crop.w * size, options->crop.h * size, diags)
                           : status;
}

tp_status tp_picture_render(const tp_picture *picture, const tp_render_options *options,
                            tp_diags *diags, tp_image *out) {
    *out = (tp_image){0};
    tp_render_options settled = options ? *options : (tp_render_options){0};
    tp_status status = tp_complete_options(picture->width, picture->height, &settled, diags);
    if (status == TP_OK) {
        int64_t size = settled.cell_size;
        status = tp_image_new(settled.crop.w * size, settled.crop.h * size, diags, out);
    }
    if (status == TP_OK) {
        status = paint_bands(picture, &settled, out);
    }
    if (status != TP_OK) {
        tp_image_free(out);
    }
    return status;
}
