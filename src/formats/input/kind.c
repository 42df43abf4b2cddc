/* Telling the kinds of input apart. Each kind says how sure it is, and the surest gets the file. */
#include "formats/input/input.h"

#include "base/diag.h"
#include "base/reach.h"
#include "base/system/files.h"
#include "formats/helltaker/formats.h"
#include "formats/json.h"
#include "formats/level_writers.h"
#include "formats/supertux/any_file.h"
#include "tileproof/helltaker.h"
#include "tileproof/supertux.h"

#include <errno.h>
#include <string.h>

typedef enum { NOT_MINE, COULD_BE, LOOKS_LIKE, CERTAIN, OUT_OF_MEMORY } certainty;

/* This and the next also see through UTF-16 that is too damaged to decode. */
static char first_character(const tp_input *input) {
    for (size_t i = 0; i < input->source.size; i++) {
        unsigned char byte = (unsigned char)input->source.data[i];
        if (byte > ' ' && byte < 0x80) {
            return (char)byte;
        }
    }
    return 0;
}

static bool mentions(const tp_input *input, const char *ascii) {
    const char *end = input->source.data + input->source.size;
    for (const char *start = input->source.data;
         (start = memchr(start, ascii[0], (size_t)(end - start))) != NULL; start++) {
        const char *wanted = ascii;
        for (const char *at = start; *wanted && at < end && *at == *wanted; wanted++) {
            at += at + 1 < end && at[1] == '\0' ? 2 : 1;
        }
        if (*wanted == '\0') {
            return true;
        }
    }
    return false;
}

static bool starts_with(const tp_input *input, const char *bytes) {
    return input->source.size >= strlen(bytes) &&
           memcmp(input->source.data, bytes, strlen(bytes)) == 0;
}

static bool is_picture(const tp_input *input) {
    return starts_with(input, "\x89PNG") || starts_with(input, "GIF89a") ||
           starts_with(input, "\xff\xd8\xff");
}

static bool is_json(const tp_input *input) {
    return input->text ? tp_resembles_json((tp_span){input->text->data, input->text->size})
                       : first_character(input) == '{';
}

static bool has_map_mark(const tp_input *input) {
    return input->text ? tp_has_map_json_mark(input->text->data)
                       : mentions(input, "\"tileproof-map\"");
}

static bool has_vgdl_game(const tp_input *input) {
    return input->options.game.name || input->options.game.data;
}

static certainty as_celeste(const tp_input *input) {
    if (starts_with(input, "\013CELESTE MAP") ||
        (starts_with(input, "PK") && mentions(input, "Maps/") && mentions(input, ".bin"))) {
        return CERTAIN;
    }
    return tp_has_extension(input->source.name, ".bin") ? LOOKS_LIKE : NOT_MINE;
}

static certainty as_helltaker(const tp_input *input) {
    tp_helltaker_format format = TP_HELLTAKER_JSON;
    if (has_vgdl_game(input) || !input->text || !tp_ht_recognize(input->text, &format)) {
        return NOT_MINE;
    }
    if (format == TP_HELLTAKER_TEXT || !mentions(input, "\"legend\"")) {
        return LOOKS_LIKE;
    }
    /* A map may have a "grid" or a "willpower" among its properties, and a level a "legend". */
    tp_helltaker *level = NULL;
    tp_status status = tp_helltaker_read(&input->source, NULL, &level);
    tp_helltaker_free(level);
    if (status == TP_NO_MEMORY) {
        return OUT_OF_MEMORY;
    }
    return status == TP_OK && !has_map_mark(input) ? CERTAIN : COULD_BE;
}

static certainty as_map(const tp_input *input) {
    if (!is_json(input)) {
        return NOT_MINE;
    }
    if (has_map_mark(input)) {
        return CERTAIN;
    }
    return mentions(input, "\"legend\"") ? LOOKS_LIKE : COULD_BE;
}

static certainty as_tile_map(const tp_input *input) {
    if (as_map(input) != CERTAIN || !input->text) {
        return NOT_MINE;
    }
    static const char key[] = "\"summary\"";
    for (const char *at = strstr(input->text->data, key); at; at = strstr(at, key)) {
        at += strlen(key);
        if (strncmp(at + strspn(at, ": \t\n"), "true", 4) == 0) {
            return CERTAIN;
        }
    }
    return NOT_MINE;
}

static certainty as_room_metadata(const tp_input *input) {
    static const char *const keys[] = {"ASide:", "BSide:", "CSide:", "Rulesets:", "Campaigns:"};
    const char *name = input->source.name;
    if (strstr(name, "rando.") &&
        (tp_has_extension(name, ".yaml") || tp_has_extension(name, ".yml"))) {
        return CERTAIN;
    }
    for (size_t i = 0; i < TP_COUNT_OF(keys); i++) {
        if (mentions(input, keys[i])) {
            return LOOKS_LIKE;
        }
    }
    return tp_has_extension(name, ".yaml") ? COULD_BE : NOT_MINE;
}

static certainty as_stitched(const tp_input *input) {
    return is_json(input) && mentions(input, "\"tileproof-stitched\"") ? CERTAIN : NOT_MINE;
}

static certainty as_supertux(const tp_input *input, tp_supertux_kind kind) {
    if (tp_supertux_kind_of(&input->source) != kind) {
        return NOT_MINE;
    }
    return is_json(input) ? COULD_BE : CERTAIN;
}

static certainty as_supertux_level(const tp_input *input) {
    return as_supertux(input, TP_SUPERTUX_LEVEL);
}

static certainty as_supertux_tileset(const tp_input *input) {
    return as_supertux(input, TP_SUPERTUX_TILESET);
}

static certainty as_supertux_autotiles(const tp_input *input) {
    return as_supertux(input, TP_SUPERTUX_AUTOTILES);
}

static certainty as_templates(const tp_input *input) {
    if (is_json(input)) {
        return NOT_MINE;
    }
    if (mentions(input, "[root]") || mentions(input, "STRUCTURES ===") ||
        mentions(input, "STRUCTURES===")) {
        return CERTAIN;
    }
    bool has_section = mentions(input, "=== MAPPING") || mentions(input, "=== MATERIALS") ||
                       mentions(input, "=== OBJECTS");
    return has_section || mentions(input, "\n[") || first_character(input) == '[' ? COULD_BE
                                                                                  : NOT_MINE;
}

static certainty as_tiled_map(const tp_input *input) {
    bool is_mine =
        first_character(input) == '<'
            ? mentions(input, "<map")
            : is_json(input) && mentions(input, "\"tilewidth\"") && mentions(input, "\"layers\"");
    return is_mine ? CERTAIN : NOT_MINE;
}

static certainty as_tiled_tileset(const tp_input *input) {
    bool is_mine = first_character(input) == '<'
                       ? mentions(input, "<tileset")
                       : is_json(input) && mentions(input, "\"tilewidth\"");
    return is_mine ? LOOKS_LIKE : NOT_MINE;
}

static certainty as_vgdl_level(const tp_input *input) {
    if (mentions(input, "tileproof-vgdl-state")) {
        return CERTAIN;
    }
    return has_vgdl_game(input) ? LOOKS_LIKE : NOT_MINE;
}

static certainty as_vgdl_game(const tp_input *input) {
    if (is_json(input)) {
        return NOT_MINE;
    }
    bool has_start = mentions(input, "BasicGame") || mentions(input, "GameSpace");
    bool has_sprites = mentions(input, "SpriteSet");
    return has_start && has_sprites ? CERTAIN : has_start || has_sprites ? LOOKS_LIKE : NOT_MINE;
}

/* For a kind that only a folder can have. */
static certainty as_no_file(const tp_input *input) {
    (void)input;
    return NOT_MINE;
}

typedef struct {
    tp_input_kind kind;
    const char *name, *noun;
    certainty (*match)(const tp_input *input);
    bool has_level, has_game;
} kind_facts;

/* Of two kinds that are equally sure, the earlier gets the file. */
static const kind_facts kinds[] = {
    {TP_INPUT_CELESTE, "celeste", "a Celeste map", as_celeste},
    {TP_INPUT_HELLTAKER, "helltaker", "a Helltaker level", as_helltaker, true, true},
    {TP_INPUT_TILE_MAP, "tile-map", "a map of tiles", as_tile_map, true, true},
    {TP_INPUT_MAP, "map", "a map", as_map, true, true},
    {TP_INPUT_ROOM_METADATA, "room-metadata", "room metadata", as_room_metadata},
    {TP_INPUT_ROOMS, "rooms", "a folder of rooms", as_no_file},
    {TP_INPUT_STITCHED, "stitched", "a stitched map", as_stitched, false, true},
    {TP_INPUT_SUPERTUX_LEVEL, "supertux-level", "a SuperTux level", as_supertux_level, true, true},
    {TP_INPUT_SUPERTUX_TILESET, "supertux-tileset", "a SuperTux tileset", as_supertux_tileset},
    {TP_INPUT_SUPERTUX_AUTOTILES, "supertux-autotiles", "a SuperTux file of autotiles",
     as_supertux_autotiles},
    {TP_INPUT_TEMPLATES, "templates", "a set of templates", as_templates},
    {TP_INPUT_TILED_MAP, "tiled-map", "a Tiled map", as_tiled_map, true, true},
    {TP_INPUT_TILED_TILESET, "tiled-tileset", "a Tiled tileset", as_tiled_tileset},
    {TP_INPUT_VGDL_LEVEL, "vgdl-level", "a VGDL level", as_vgdl_level, true, true},
    {TP_INPUT_VGDL_GAME, "vgdl-game", "a VGDL game", as_vgdl_game},
    {TP_INPUT_UNKNOWN, "unknown", "a file of no known kind"},
};

static kind_facts facts_of(tp_input_kind kind) {
    for (size_t i = 0; i < TP_COUNT_OF(kinds); i++) {
        if (kinds[i].kind == kind) {
            return kinds[i];
        }
    }
    return (kind_facts){0};
}

const char *tp_input_kind_name(tp_input_kind kind) {
    return facts_of(kind).name;
}

const char *tp_input_kind_noun(tp_input_kind kind) {
    return facts_of(kind).noun;
}

bool tp_input_has_level(tp_input_kind kind) {
    return facts_of(kind).has_level;
}

bool tp_input_has_game(tp_input_kind kind) {
    return facts_of(kind).has_game;
}

bool tp_input_is_tiles(tp_input_kind kind) {
    return kind == TP_INPUT_TILE_MAP || kind == TP_INPUT_SUPERTUX_LEVEL ||
           kind == TP_INPUT_TILED_MAP;
}

static tp_status find_surest(const tp_input *input, tp_input_kind *out) {
    certainty best = NOT_MINE;
    for (size_t i = 0; kinds[i].match && best < CERTAIN; i++) {
        certainty match = kinds[i].match(input);
        if (match > best) {
            best = match;
            *out = kinds[i].kind;
        }
    }
    return best == OUT_OF_MEMORY ? TP_NO_MEMORY : TP_OK;
}

/* Leaves *out as it is for no known kind. */
static tp_status recognize_file(const tp_input *input, tp_input_kind *out) {
    if (is_picture(input)) {
        return TP_OK; /* Its bytes would resemble some kind by chance. */
    }
    if (as_celeste(input) == CERTAIN) {
        *out = TP_INPUT_CELESTE; /* A mod can be large, and is no text. */
        return TP_OK;
    }
    tp_text text;
    tp_input decoded = *input;
    tp_status status = tp_text_decode(&input->source, NULL, &text);
    if (status == TP_OK) {
        decoded.text = &text;
        decoded.source = (tp_source){input->source.name, text.data, text.size};
    }
    status = status == TP_NO_MEMORY ? status : find_surest(&decoded, out);
    tp_text_free(&text);
    return status;
}

typedef struct {
    bool has_celeste_maps, has_rooms, has_templates, has_other_kinds;
} folder_facts;

static bool note_name(void *user, const char *name) {
    folder_facts *facts = user;
    facts->has_celeste_maps |= strcmp(name, "Maps") == 0 || tp_has_extension(name, ".bin");
    facts->has_rooms |= tp_has_extension(name, ".stl") || tp_has_extension(name, ".tmx") ||
                        tp_has_extension(name, ".tmj");
    return true;
}

/* Looks into the folder's text files, until one holds templates. */
static tp_status note_texts(const tp_input *folder, folder_facts *facts) {
    tp_arena arena = {0};
    tp_path_list paths = {0};
    tp_status status = tp_reach_list(folder->source.name, ".txt", &arena, NULL, &paths);
    for (size_t i = 0; status != TP_NO_MEMORY && !facts->has_templates && i < paths.count; i++) {
        tp_input file = {0};
        tp_input_kind kind = TP_INPUT_UNKNOWN;
        status = tp_source_fill(&(tp_source){paths.items[i]}, folder->options.read.data, NULL,
                                &file.content, &file.source);
        status = status == TP_OK ? recognize_file(&file, &kind) : status;
        facts->has_templates = kind == TP_INPUT_TEMPLATES;
        facts->has_other_kinds |= kind != TP_INPUT_UNKNOWN;
        tp_input_close(&file);
    }
    TP_ARRAY_FREE(paths);
    tp_arena_free(&arena);
    return status;
}

/* Templates come before rooms, since their maps are often written beside them. A folder that shows
 * nothing, or can't be read, is left for the reader of templates to report. */
static tp_status recognize_folder(const tp_input *input, tp_input_kind *out) {
    folder_facts facts = {0};
    if (tp_system_list(input->source.name, note_name, &facts) == ENOMEM ||
        (!facts.has_celeste_maps && note_texts(input, &facts) == TP_NO_MEMORY)) {
        return TP_NO_MEMORY;
    }
    *out = facts.has_celeste_maps  ? TP_INPUT_CELESTE
           : facts.has_templates   ? TP_INPUT_TEMPLATES
           : facts.has_rooms       ? TP_INPUT_ROOMS
           : facts.has_other_kinds ? TP_INPUT_UNKNOWN
                                   : TP_INPUT_TEMPLATES;
    return TP_OK;
}

static tp_status report_unknown(const tp_input *input, tp_diags *diags) {
    const tp_source *source = &input->source;
    if (input->is_folder) {
        return tp_error(diags, (tp_place){source->name},
                        "this folder holds no templates or rooms; name a file in it");
    }
    if (is_picture(input)) {
        return tp_error(diags, (tp_place){source->name},
                        "this is a picture; name the level that it shows, such as its .json");
    }
    return tp_error(diags, (tp_place){source->name, 1, 1}, "%s",
                    tp_span_trim((tp_span){source->data, source->size}).size == 0
                        ? "the file is empty"
                        : "this is no kind of file that tileproof reads; a VGDL level needs its "
                          "game (--game)");
}

tp_status tp_source_fill(const tp_source *source, const tp_data *data, tp_diags *diags,
                         tp_bytes *content, tp_source *out) {
    *content = (tp_bytes){0};
    *out = (tp_source){source->name ? source->name : "", source->data, source->size};
    if (source->data) {
        return TP_OK;
    }
    tp_status status = tp_data_read(data, out->name, diags, content);
    out->data = content->data;
    out->size = content->size;
    return status;
}

tp_status tp_input_open(const tp_source *source, const tp_input_options *options, tp_diags *diags,
                        tp_input *out) {
    *out = (tp_input){.source = {source->name, ""},
                      .is_folder = !source->data && source->name && tp_is_folder(source->name),
                      .options = options ? *options : (tp_input_options){0}};
    const tp_data *data = out->options.read.data;
    tp_status status = out->is_folder
                           ? tp_data_allows(data, source->name, diags)
                           : tp_source_fill(source, data, diags, &out->content, &out->source);
    if (status != TP_OK) {
        return status;
    }
    if (out->options.kind == TP_INPUT_UNKNOWN) {
        status = (out->is_folder ? recognize_folder : recognize_file)(out, &out->options.kind);
    }
    bool is_unknown = status == TP_OK && !facts_of(out->options.kind).match;
    return is_unknown ? report_unknown(out, diags) : status;
}

void tp_input_close(tp_input *input) {
    tp_bytes_free(&input->content);
}

tp_input_kind tp_input_kind_of(const tp_source *source, const tp_input_options *options) {
    tp_input input;
    tp_status status = tp_input_open(source, options, NULL, &input);
    tp_input_close(&input);
    return status == TP_OK ? input.options.kind : TP_INPUT_UNKNOWN;
}

tp_status tp_input_lacks(const tp_input *input, const char *thing, tp_diags *diags) {
    tp_input_kind kind = input->options.kind;
    tp_place place = {input->source.name};
    if (kind == TP_INPUT_VGDL_GAME) {
        return tp_error(diags, place,
                        "this is a VGDL game, and not a level; name one of its levels, and give "
                        "this file as the game (--game)");
    }
    const char *advice =
        kind == TP_INPUT_ROOMS       ? "; stitch them first, or name a level in the folder"
        : kind != TP_INPUT_TEMPLATES ? ""
        : input->is_folder ? "; generate a map from it first, or name a level in the folder"
                           : "; generate a map from it first";
    return tp_error(diags, place, "this is %s, which has no %s%s", tp_input_kind_noun(kind), thing,
                    advice);
}
