/* A small binary file that would unpack to a great deal is refused within the caps. */
#include "limits/recipe.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "formats/celeste/bin.h"
#include "formats/zip.h"

#include <png.h>
#include <zlib.h>

static const char *store(const char *name, tp_bytes *bytes) {
    const char *path = scratch_bytes(name, bytes->data, bytes->size);
    tp_bytes_free(bytes);
    return path;
}

/* An archive whose files each hold `size` zeros, and say that they hold `stated`. */
static const char *zip_of(size_t count, size_t size, uint32_t stated) {
    enum { MOST_FILES = 20, LOCAL_SIZE_AT = 22, CENTRAL_SIZE_AT = 24 };
    tp_source files[MOST_FILES];
    char *zeros = calloc(size, 1);
    assert_true(zeros && count <= MOST_FILES);
    for (size_t i = 0; i < count; i++) {
        files[i] = (tp_source){text_of("Maps/%zu.bin", i), zeros, size};
    }
    tp_bytes zip;
    assert_int_equal(tp_zip_write(files, count, NULL, &zip), TP_OK);
    free(zeros);
    for (size_t at = 0; at + CENTRAL_SIZE_AT + 4 <= zip.size; at++) {
        size_t field = memcmp(zip.data + at, "PK\3\4", 4) == 0   ? LOCAL_SIZE_AT
                       : memcmp(zip.data + at, "PK\1\2", 4) == 0 ? CENTRAL_SIZE_AT
                                                                 : 0;
        for (size_t i = 0; field > 0 && i < 4; i++) {
            zip.data[at + field + i] = (char)(stated >> 8 * i);
        }
    }
    scratch_file("0.rando.yaml", "ASide: []\n");
    return store("mod.zip", &zip);
}

static void zip_files(void **state) {
    (void)state;
    assert_refused(RUN("inspect", zip_of(1, 100, 200 << 20)), "limit of 134217728 bytes");
    assert_refused(RUN("inspect", zip_of(20, 100, 120 << 20)), "limit of 2048 MB");
    assert_refused(RUN("inspect", zip_of(1, 1 << 20, 100)), "is damaged");
}

/* Blocks of 1 MB of zeros, each complete in itself, so that repeating one goes on without end. */
static void zlib_layer(void **state) {
    (void)state;
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static uint8_t zeros[1 << 20];
    uint8_t block[4096];
    z_stream stream = {
        .next_in = zeros, .avail_in = sizeof zeros, .next_out = block, .avail_out = sizeof block};
    assert_int_equal(deflateInit(&stream, Z_BEST_COMPRESSION), Z_OK);
    assert_int_equal(deflate(&stream, Z_FULL_FLUSH), Z_OK);
    tp_buffer packed = {0};
    tp_put_bytes(&packed, block, 2);
    for (int32_t i = 0; i < 3000; i++) {
        tp_put_bytes(&packed, block + 2, stream.total_out - 2);
    }
    deflateEnd(&stream);

    tp_buffer map = {0};
    tp_put(&map, TMX_HEAD
           "<layer width=\"1\" height=\"1\"><data encoding=\"base64\" compression=\"zlib\">");
    for (size_t bit = 0; bit / 8 + 1 < packed.size; bit += 6) {
        const uint8_t *at = (const uint8_t *)packed.data + bit / 8;
        tp_put_char(&map, digits[(at[0] << 8 | at[1]) >> (10 - bit % 8) & 63]);
    }
    tp_put(&map, "</data></layer></map>");
    assert_refused(RUN("check", scratch_bytes("a.tmx", map.data, map.size)), "too many tiles");
    tp_buffer_free(&map);
    tp_buffer_free(&packed);
}

static void vast_image(void **state) {
    (void)state;
    enum { HEADER_AT = 12, HEADER_SIZE = 17 };
    tp_source example = read_file("examples/supertux/ruins.png");
    uint8_t *header = (uint8_t *)example.data + HEADER_AT;
    header[5] = header[9] = 1; /* Both sides gain 65536 pixels. */
    uLong checksum = crc32(0, header, HEADER_SIZE);
    for (int32_t i = 0; i < 4; i++) {
        header[HEADER_SIZE + i] = (uint8_t)(checksum >> (24 - 8 * i));
    }
    scratch_bytes("vast.png", example.data, example.size);
    const char *tileset = scratch_file(
        "a.tsx",
        "<tileset tilewidth=\"32\" tileheight=\"32\"><image source=\"vast.png\"/></tileset>");
    assert_contains(RUN("check", tileset).err, "limit on pixels");
}

/* A black image of one bit a pixel, which is 8 KB in the file and 256 MB in memory. */
static void write_largest_png(const char *name) {
    enum { SIDE = 8192 };
    static const uint8_t row[SIDE / 8];
    FILE *file = fopen(scratch_path(name), "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    assert_true(file && info);
    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, 1, PNG_COLOR_TYPE_GRAY, 0, 0, 0);
    png_write_info(png, info);
    for (int32_t y = 0; y < SIDE; y++) {
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

static void images_together(void **state) {
    (void)state;
    write_largest_png("1.png");
    tp_source image = read_file(scratch_path("1.png"));
    for (int32_t i = 2; i <= 12; i++) {
        scratch_bytes(text_of("%d.png", i), image.data, image.size);
    }
    COOK("many.strf", {"(supertux-tiles"}, {"(tile (id $) (images \"$.png\"))", 12}, {")"});
    const char *level = COOK("a.stl",
                             {"(supertux-level (version 3) (tileset \"many.strf\") (sector "
                              "(name \"main\") (tilemap (width 12) (height 1) (tiles"},
                             {" $", 12}, {"))))"});
    run_result result = RUN("render", level, "--crop", "0,0,1,1", "-o", scratch_path("a.png"));
    assert_int_equal(result.code, 0);
    assert_contains(result.err, "such as '5.png'");
}

static const char *bin_of(const tp_element *rooms, int32_t count) {
    const tp_element levels = {tp_span_of("levels"), .children = rooms, .child_count = count};
    const tp_bin bin = {tp_span_of("a"),
                        {tp_span_of("Map"), .children = &levels, .child_count = 1}};
    tp_bytes bytes;
    assert_int_equal(tp_bin_write(&bin, NULL, &bytes), TP_OK);
    return store("a.bin", &bytes);
}

/* A room "r" with a spawn point and no tiles, `side` tiles square. */
static tp_element room_of(tp_tree_editor *editor, int32_t side) {
    tp_element room = tp_element_named("level");
    tp_element entities = tp_element_named("entities");
    tp_add_child(editor, &entities, tp_element_named("player"));
    tp_add_child(editor, &room, entities);
    tp_set_text(editor, &room, "name", "r");
    tp_set_integer(editor, &room, "width", 8 * side);
    tp_set_integer(editor, &room, "height", 8 * side);
    return room;
}

static void celeste_rooms(void **state) {
    (void)state;
    tp_tree_editor editor = {0};
    tp_element room = room_of(&editor, 4097);
    assert_refused(RUN("inspect", bin_of(&room, 1)), "1 to 4096 tiles");
    room = room_of(&editor, 4096);
    const tp_element rooms[] = {room, room, room, room, room};
    assert_refused(RUN("inspect", bin_of(rooms, 5)), "at most 67108864 in all");
    COOK("a.rando.yaml", {"ASide:\n"},
         {"- {Room: r, Tweaks: [{Name: fgTiles, X: 1, Y: 1, Update: {Tile: a}}]}\n", 100});
    assert_refused(RUN("check", bin_of(&room, 1)), "limit of 256 MB");
    tp_arena_free(&editor.arena);
}

static void celeste_maps_together(void **state) {
    (void)state;
    tp_tree_editor editor = {0};
    tp_element room = room_of(&editor, 4096);
    tp_source map = read_file(bin_of((const tp_element[]){room, room, room, room}, 4));
    for (int32_t i = 0; i < 40; i++) {
        scratch_bytes(text_of("maps/%d.bin", i), map.data, map.size);
        scratch_file(text_of("maps/%d.rando.yaml", i), "ASide: []\n");
    }
    assert_refused(RUN("stitch", scratch_path("maps")), "limit of 1024 MB");
    tp_arena_free(&editor.arena);
}

static void tile_rooms_together(void **state) {
    (void)state;
    const char *rooms[16] = {"annotate", "-o", scratch_path("rooms.rando.yaml")};
    for (int32_t i = 0; i < 12; i++) {
        rooms[3 + i] = COOK(
            text_of("room%d.stl", i),
            {STL_SECTOR "(tilemap (solid #t) (width 4096) (height 4096) (tiles -16777216 0))))"});
    }
    assert_refused(run_program(TILEPROOF_COMMAND, rooms), "rooms are past the limit of 134217728");
}

static void celeste_trees(void **state) {
    (void)state;
    static tp_element many[2100];
    for (size_t i = 0; i < 100; i++) {
        many[i] = (tp_element){tp_span_of("a"), .children = &many[i + 1], .child_count = i < 99};
    }
    assert_refused(RUN("inspect", bin_of(many, 1)), "100 levels");

    static tp_element leaves[TP_COUNT_OF(many)];
    for (size_t i = 0; i < TP_COUNT_OF(many); i++) {
        leaves[i] = (tp_element){tp_span_of("a")};
        many[i] = (tp_element){tp_span_of("a"), .children = leaves, .child_count = 2000};
    }
    assert_refused(RUN("inspect", bin_of(many, TP_COUNT_OF(many))), "limit of 4194304 elements");

    /* The file holds this text once, and each element refers to it. */
    static char name[1 << 17];
    memset(name, 'a', sizeof name - 1);
    for (size_t i = 0; i < TP_COUNT_OF(many); i++) {
        many[i] = (tp_element){{name, sizeof name - 1}};
    }
    assert_refused(RUN("inspect", bin_of(many, TP_COUNT_OF(many))), "limit of 256 MB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zip_files), cmocka_unit_test(zlib_layer), cmocka_unit_test(vast_image),
        cmocka_unit_test(celeste_rooms), cmocka_unit_test(celeste_trees)};
    const struct CMUnitTest totals[] = {cmocka_unit_test(images_together),
                                        cmocka_unit_test(celeste_maps_together),
                                        cmocka_unit_test(tile_rooms_together)};
    int failed = cmocka_run_group_tests(tests, prepare_limits, NULL);
    return failed + cmocka_run_group_tests(totals, raise_caps, NULL);
}
