/* Loading the enabled maps, each with its metadata. */
#include "base/file.h"
#include "formats/celeste/celeste.h"
#include "formats/rooms/metadata.h"
#include "formats/rooms/places.h"
#include "formats/rooms/tile_rooms.h"
#include "formats/supertux/files.h"

#include <string.h>

/* The level set of a map that lies directly in Maps/, as the game's own do. */
static const char GAME_LEVEL_SET[] = "Celeste";

/* Each map has limits of its own, but a small zip can hold thousands of them. */
enum { MOST_MEGABYTES = 1024 };

typedef struct {
    const char *path;
    const tp_yaml *root; /* NULL if it could not be read. */
} document;

typedef struct {
    tp_rooms_options options;
    bool is_checking;
    tp_rooms *rooms;
    tp_arena *arena;
    tp_diags *diags;
    tp_status status; /* The first failure. Loading goes on, to find the other errors. */
    tp_reach reach;
    tp_map_finder finder;
    TP_ARRAY(document) documents;
    const tp_campaign *campaign;
} loader;

static bool keep(loader *run, tp_status status) {
    if (run->status == TP_OK || status == TP_NO_MEMORY) {
        run->status = status;
    }
    return status == TP_OK;
}

static bool got(loader *run, const void *memory) {
    return keep(run, memory ? TP_OK : TP_NO_MEMORY);
}

/* A shelf with no path holds what the user named. */
static const tp_yaml *parse(loader *run, const tp_shelf *shelf, const char *path) {
    tp_bytes bytes;
    const tp_yaml *root = NULL;
    tp_status status =
        tp_shelf_read(shelf, path, shelf->path ? &run->reach : NULL, run->diags, &bytes);
    if (status == TP_OK) {
        tp_source source = {path, bytes.data, bytes.size};
        status = tp_yaml_parse(&source, run->arena, run->diags, &root);
    }
    tp_bytes_free(&bytes);
    return keep(run, status) ? root : NULL;
}

/* The sides of one map share a file, which is parsed once. */
static const tp_yaml *open_metadata(loader *run, const tp_shelf *shelf, const char *path) {
    for (size_t i = 0; i < run->documents.count; i++) {
        if (strcmp(run->documents.items[i].path, path) == 0) {
            return run->documents.items[i].root;
        }
    }
    const tp_yaml *root = parse(run, shelf, path);
    if (root) {
        keep(run, tp_meta_open(root, run->arena, run->diags));
    }
    keep(run, TP_PUSH(run->documents, (document){path, root}) ? TP_OK : TP_NO_MEMORY);
    return root;
}

static tp_shelf meta_shelf(loader *run, const tp_map_file *file) {
    const char *meta = run->options.meta;
    if (!meta) {
        return file->meta;
    }
    tp_shelf shelf =
        tp_is_folder(meta) ? (tp_shelf){.path = meta} : tp_shelf_beside(run->arena, meta);
    return got(run, shelf.path) ? shelf : file->meta;
}

static const tp_yaml *find_metadata(loader *run, const tp_map_file *file) {
    if (run->options.meta && !tp_is_folder(run->options.meta)) {
        return open_metadata(run, &(tp_shelf){0}, run->options.meta);
    }
    tp_shelf shelf = meta_shelf(run, file);
    const char *folders[] = {file->level_set[0] ? file->level_set : GAME_LEVEL_SET, ""};
    const char side[] = {'.', file->side, '\0'};
    for (size_t i = 0; i < TP_COUNT_OF(folders) * 2; i++) {
        const char *folder = folders[i / 2];
        const char *path = tp_rooms_format(run->arena, "%s/%s%s%s%s.rando.yaml", shelf.path, folder,
                                           folder[0] ? "/" : "", file->base, i % 2 ? side : "");
        if (got(run, path) && tp_shelf_has(&shelf, path)) {
            return open_metadata(run, &shelf, path);
        }
    }
    if (file->was_named || run->is_checking) {
        tp_warning(run->diags, (tp_place){.file = file->path},
                   "this map is left out: there is no %s.rando.yaml in %s", file->base, shelf.path);
    }
    return NULL;
}

static void load_config(loader *run) {
    tp_room_config *config = TP_NEW(run->arena, tp_room_config, 1);
    run->rooms->config = config;
    const tp_yaml *root = NULL;
    if (run->options.config) {
        root = parse(run, &(tp_shelf){0}, run->options.config);
    }
    bool is_sought = !run->options.config && !run->options.geometry_only;
    for (size_t i = 0; is_sought && i < run->finder.maps.count; i++) {
        tp_shelf shelf = meta_shelf(run, &run->finder.maps.items[i]);
        const char *path = tp_rooms_format(run->arena, "%s/rando.yaml", shelf.path);
        if (got(run, path) && tp_shelf_has(&shelf, path)) {
            root = parse(run, &shelf, path);
            is_sought = false;
        }
    }
    if (got(run, config) && root) {
        keep(run, tp_room_config_read(root, run->arena, run->diags, config));
    }
}

/* The search for a ruleset or a campaign by its name. */
typedef struct {
    tp_suggestion near;
    tp_buffer names;
} lookup;

static bool is_the_one(lookup *search, const char *name) {
    tp_suggest_consider(&search->near, name);
    tp_put_format(&search->names, "%s'%s'", search->names.size > 0 ? ", " : "; this file has ",
                  name);
    return strcmp(name, search->near.word) == 0;
}

static void end_lookup(loader *run, lookup *search, const char *what, const void *found) {
    const char *path = run->rooms->config->path;
    const char *help = search->names.size > 0 ? search->names.data : "; this file has none";
    help = search->near.hint[0] ? search->near.hint : help;
    if (search->names.failed) {
        keep(run, TP_NO_MEMORY);
    } else if (!found && (path || run->status == TP_OK)) { /* Else the file could not be read. */
        keep(run,
             tp_error(run->diags, (tp_place){.file = path}, "there is no %s '%s'%s", what,
                      search->near.word, path ? help : ": no rando.yaml lies with the metadata"));
    }
    tp_buffer_free(&search->names);
}

static void choose_presets(loader *run) {
    const tp_room_config *config = run->rooms->config;
    if (run->options.ruleset) {
        lookup search = {tp_suggest(run->options.ruleset)};
        for (int32_t i = 0; i < config->ruleset_count; i++) {
            if (is_the_one(&search, config->rulesets[i].name)) {
                run->rooms->ruleset = &config->rulesets[i];
            }
        }
        end_lookup(run, &search, "ruleset", run->rooms->ruleset);
    }
    if (run->options.campaign) {
        lookup search = {tp_suggest(run->options.campaign)};
        for (int32_t i = 0; i < config->campaign_count; i++) {
            if (is_the_one(&search, config->campaigns[i].name)) {
                run->campaign = &config->campaigns[i];
            }
        }
        end_lookup(run, &search, "campaign", run->campaign);
    }
}

static bool is_in_level_set(const tp_map_file *file, tp_span set) {
    return tp_span_equals(set, file->level_set[0] ? file->level_set : GAME_LEVEL_SET);
}

/* A map outside any Maps/ folder has no level set to compare. */
static bool has_sid(const tp_map_file *file, const char *sid) {
    const char *slash = strrchr(sid, '/');
    const char *name = slash ? slash + 1 : sid;
    return (strcmp(name, file->base) == 0 || strcmp(name, file->stem) == 0) &&
           (!slash || !file->level_set[0] || is_in_level_set(file, tp_span_between(sid, slash)));
}

/* A stem names one side, and a SID all of them. */
static bool answers_to(const tp_map_file *file, const char *name) {
    return strchr(name, '/') ? has_sid(file, name) : strcmp(file->stem, name) == 0;
}

static bool is_enabled(const loader *run, const tp_map_file *file) {
    const tp_ruleset *ruleset = run->rooms->ruleset;
    bool enabled = false;
    if (run->options.map_count > 0) {
        for (size_t i = 0; i < run->options.map_count; i++) {
            enabled |= answers_to(file, run->options.maps[i]);
        }
    } else if (run->campaign) {
        for (int32_t i = 0; i < run->campaign->level_set_count; i++) {
            enabled |= is_in_level_set(file, tp_span_of(run->campaign->level_sets[i]));
        }
    } else {
        enabled = !ruleset || ruleset->map_count == 0;
        for (int32_t i = 0; ruleset && i < ruleset->map_count; i++) {
            enabled |= ruleset->maps[i].side == file->side && has_sid(file, ruleset->maps[i].sid);
        }
    }
    return enabled;
}

static void check_map_names(loader *run) {
    for (size_t i = 0; i < run->options.map_count; i++) {
        tp_suggestion near = tp_suggest(run->options.maps[i]);
        bool found = false;
        for (size_t m = 0; m < run->finder.maps.count; m++) {
            found |= answers_to(&run->finder.maps.items[m], near.word);
            tp_suggest_consider(&near, run->finder.maps.items[m].stem);
        }
        if (!found) {
            keep(run, tp_error(run->diags, (tp_place){0}, "there is no map '%s' to enable%s",
                               near.word, near.hint));
        }
    }
}

static void add_rooms(loader *run, const tp_room_map *map) {
    tp_rooms *rooms = run->rooms;
    int32_t count = 0;
    if (!TP_RESERVE(rooms->rooms, rooms->rooms.count + (size_t)map->meta->entry_count + 1)) {
        keep(run, TP_NO_MEMORY);
        return;
    }
    tp_room *first = rooms->rooms.items + rooms->rooms.count;
    keep(run, tp_resolve_rooms(map->meta, map, run->arena, run->diags, first, &count));
    rooms->rooms.count += (size_t)count;
    if (run->is_checking && run->status != TP_NO_MEMORY) {
        tp_lint_rooms(first, count, run->diags);
        for (int32_t i = 0; i < count && !tp_is_tile_map(map); i++) {
            keep(run, tp_celeste_check_tweaks(&first[i], rooms->config, run->diags));
        }
    }
}

static bool read_geometry(loader *run, const tp_map_file *file, tp_room_map *map) {
    tp_bytes bytes;
    tp_status status = tp_shelf_read(&file->home, file->path, file->was_named ? NULL : &run->reach,
                                     run->diags, &bytes);
    if (status == TP_OK) {
        tp_source source = {file->path, bytes.data, bytes.size};
        status = tp_celeste_read_map(&source, run->rooms->config, run->arena, run->diags, map);
    }
    tp_bytes_free(&bytes);
    return keep(run, status);
}

static void load_map(loader *run, const tp_map_file *file) {
    tp_room_map *map = TP_NEW(run->arena, tp_room_map, 1);
    tp_meta *meta = TP_NEW(run->arena, tp_meta, 1);
    if (!got(run, map) || !got(run, meta)) {
        return;
    }
    *map =
        (tp_room_map){file->stem, file->path, file->side, .first_shape = run->rooms->shape_count};
    const tp_yaml *root = run->options.geometry_only ? NULL : find_metadata(run, file);
    if (root) {
        keep(run, tp_meta_read(root, file->side, run->arena, run->diags, meta));
        map->meta = meta;
    }
    bool is_wanted = root || run->options.geometry_only || run->is_checking || file->was_named;
    if (!is_wanted || run->status == TP_NO_MEMORY || !read_geometry(run, file, map)) {
        return;
    }
    run->rooms->shape_count += map->shape_count;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
    if (keep(run, TP_PUSH(run->rooms->maps, map) ? TP_OK : TP_NO_MEMORY) && root) {
        add_rooms(run, map);
    }
}

static bool was_seen(const loader *run, size_t index) {
    const tp_map_file *files = run->finder.maps.items;
    size_t first = 0;
    while (strcmp(files[first].path, files[index].path) != 0) {
        first++;
    }
    return first < index;
}

/* NULL, with an error, if there is none. */
static const tp_yaml *find_tile_metadata(loader *run, const tp_room_map *map) {
    const char *meta = run->options.meta;
    if (meta && !tp_is_folder(meta)) {
        return open_metadata(run, &(tp_shelf){0}, meta);
    }
    const char *home =
        tp_is_folder(map->path) ? map->path : tp_shelf_beside(run->arena, map->path).path;
    const char *name = tp_rooms_format(run->arena, "%s.rando.yaml", map->name);
    const char *path = home && name ? tp_join_path(run->arena, meta ? meta : home, name) : NULL;
    if (!got(run, path)) {
        return NULL;
    }
    tp_shelf shelf = {.path = meta ? meta : home};
    if (tp_shelf_has(&shelf, path)) {
        return open_metadata(run, &shelf, path);
    }
    keep(run, tp_error(run->diags, (tp_place){.file = map->path},
                       "as rooms, these levels need %s: 'annotate' writes it, or --meta names "
                       "another; to use a level by itself, name its file",
                       path));
    return NULL;
}

static void load_tile_rooms(loader *run, const char *const *paths, size_t count) {
    tp_rooms *rooms = run->rooms;
    tp_room_map *map = TP_NEW(run->arena, tp_room_map, 1);
    tp_meta *meta = TP_NEW(run->arena, tp_meta, 1);
    load_config(run);
    if (!got(run, map) || !got(run, meta) || !got(run, rooms->config) ||
        !keep(run, tp_read_tile_rooms(paths, count, run->options.data, rooms, run->diags, map)) ||
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
        !keep(run, TP_PUSH(rooms->maps, map) ? TP_OK : TP_NO_MEMORY)) {
        return;
    }
    choose_presets(run);
    if (run->options.map_count > 0) {
        keep(run, tp_error(run->diags, (tp_place){0},
                           "these rooms have no maps to enable: name the files to use"));
    }
    rooms->shape_count = map->shape_count;
    const tp_yaml *root = run->options.geometry_only ? NULL : find_tile_metadata(run, map);
    if (root) {
        keep(run, tp_meta_read(root, map->side, run->arena, run->diags, meta));
        map->meta = meta;
        add_rooms(run, map);
    }
    if (root && run->status == TP_OK) {
        keep(run, tp_fit_tile_rooms(rooms, run->diags));
    }
}

/* Lets the folder that the user named be read, or the folder of the file. `path` may be NULL. */
static void admit(loader *run, const char *path) {
    if (path && keep(run, tp_data_allows(run->options.data, path, run->diags))) {
        const char *folder = tp_is_folder(path) ? path : tp_shelf_beside(run->arena, path).path;
        keep(run, folder && tp_reach_add(&run->reach, folder) ? TP_OK : TP_NO_MEMORY);
    }
}

static void load_all(loader *run, const char *const *paths, size_t count) {
    keep(run, tp_data_reach(run->options.data, &run->reach) ? TP_OK : TP_NO_MEMORY);
    for (size_t i = 0; i < count; i++) {
        admit(run, paths[i]);
    }
    admit(run, run->options.meta);
    admit(run, run->options.config);
    if (run->status != TP_OK) {
        return;
    }
    tp_status holds_tiles = count > 0 ? tp_holds_tile_rooms(paths[0]) : TP_NO;
    if (holds_tiles == TP_OK) {
        load_tile_rooms(run, paths, count);
    }
    if (holds_tiles != TP_NO) {
        keep(run, holds_tiles);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        keep(run, tp_find_maps(&run->finder, paths[i]));
    }
    load_config(run);
    if (run->status == TP_NO_MEMORY) {
        return;
    }
    choose_presets(run);
    check_map_names(run);
    size_t enabled = 0;
    for (size_t i = 0; i < run->finder.maps.count && run->status != TP_NO_MEMORY; i++) {
        if (is_enabled(run, &run->finder.maps.items[i]) && !was_seen(run, i)) {
            load_map(run, &run->finder.maps.items[i]);
            enabled++;
        }
        if (tp_arena_size(run->arena) >> 20 >= MOST_MEGABYTES) {
            keep(run,
                 tp_error(run->diags, (tp_place){.file = run->finder.maps.items[i].path},
                          "with this map the rooms are past the limit of %d MB", MOST_MEGABYTES));
            break;
        }
    }
    if (enabled == 0 && run->status == TP_OK) {
        keep(run, tp_error(run->diags, (tp_place){0}, "none of these maps is enabled"));
    }
}

static tp_status load(const char *const *paths, size_t count, loader run, tp_rooms **out) {
    size_t first = tp_diags_count(run.diags);
    *out = run.rooms = calloc(1, sizeof *run.rooms);
    if (!run.rooms) {
        return TP_NO_MEMORY;
    }
    run.arena = &run.rooms->arena;
    run.finder = (tp_map_finder){run.arena, run.diags, &run.reach};
    run.rooms->has_metadata = !run.options.geometry_only;
    load_all(&run, paths, count);
    tp_map_finder_free(&run.finder);
    TP_ARRAY_FREE(run.documents);
    tp_reach_free(&run.reach);
    tp_diags_sort(run.diags, first);
    if (run.status != TP_OK) {
        tp_rooms_free(run.rooms);
        *out = NULL;
    }
    return run.status;
}

/* Copies what is about a whole file, and gives the number of the warnings that are not. */
static size_t pass_on(const tp_diags *found, tp_diags *diags) {
    size_t held_back = 0;
    for (size_t i = 0; i < tp_diags_count(found); i++) {
        const tp_diag *diag = tp_diags_get(found, i);
        if (diag->line == 0) {
            tp_warning(diags, (tp_place){.file = diag->file}, "%s", diag->text);
        }
        held_back += diag->line != 0;
    }
    return held_back;
}

tp_status tp_rooms_load(const char *const *paths, size_t count, const tp_rooms_options *options,
                        tp_diags *diags, tp_rooms **out) {
    loader run = {.options = options ? *options : (tp_rooms_options){0}, .diags = tp_diags_new()};
    *out = NULL;
    tp_status status = run.diags ? load(paths, count, run, out) : TP_NO_MEMORY;
    for (size_t i = 0; status != TP_OK && i < tp_diags_count(run.diags); i++) {
        const tp_diag *diag = tp_diags_get(run.diags, i);
        bool is_whole_line = diag->source_column == diag->column && diag->source_line[0];
        tp_place place = {diag->file, diag->line, diag->column,
                          is_whole_line ? diag->source_line : NULL};
        if (diag->severity == TP_ERROR) {
            tp_error(diags, place, "%s", diag->text);
        } else if (diag->severity == TP_NOTE) {
            tp_note(diags, place, "%s", diag->text);
        }
    }
    size_t doubts = status == TP_OK ? pass_on(run.diags, diags) : 0;
    if (doubts > 0) {
        tp_warning(diags, (tp_place){0},
                   "the metadata has %zu doubtful line%s, which 'check' lists", doubts,
                   doubts == 1 ? "" : "s");
    }
    tp_diags_free(run.diags);
    return status;
}

tp_status tp_rooms_check(const char *const *paths, size_t count, const tp_rooms_options *options,
                         tp_diags *diags) {
    loader run = {options ? *options : (tp_rooms_options){0}, .is_checking = true, .diags = diags};
    tp_rooms *rooms = NULL;
    tp_status status = load(paths, count, run, &rooms);
    tp_rooms_free(rooms);
    return status;
}
