/* The subcommands that go through the levels of a tileset. */
#include "tileset/tileset.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    uint64_t cells;
    size_t levels, last_level;
} tally;

typedef struct {
    dev_t device;
    ino_t inode;
} file_identity;

typedef struct walk {
    cli_tileset_job *job;
    tp_status (*visit)(struct walk *walk, const cli_file *file, const tp_level *level);
    size_t levels, others;
    tally *tallies; /* For usage: one for each tile, and one for all undefined ids. */
    const tp_id_change *changes;
    size_t change_count;
    bool writes;
    size_t unwritten;    /* Levels that could not be written, and so are as they were. */
    file_identity *seen; /* From malloc. */
    size_t seen_count;
} walk;

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *image_name(const tp_tile_def *tile) {
    return tile->frames.count > 0 ? base_name(tile->frames.items[0].file) : "";
}

/* A tileset outside the data's folders is known only by its file name, which others may have too.
 * So the one that a level finds must also share most of its tiles with ours, as a copy does. */
static bool is_same_tileset(const tp_tileset *found, const tp_tileset *ours) {
    const char *a = tp_tileset_path(found);
    const char *b = tp_tileset_path(ours);
    if (strchr(a, '/') && strchr(b, '/') ? strcmp(a, b) != 0
                                         : strcmp(base_name(a), base_name(b)) != 0) {
        return false;
    }
    size_t count = tp_tileset_count(found);
    size_t shared = 0;
    for (size_t i = 0; i < count; i++) {
        const tp_tile_def *tile = tp_tileset_at(found, i);
        const tp_tile_def *twin = tp_tileset_find(ours, tile->id);
        shared += twin && strcmp(image_name(tile), image_name(twin)) == 0;
    }
    return count == 0 || shared > count / 2;
}

static bool was_seen(const walk *all, const char *path) {
    struct stat info;
    for (size_t i = 0, count = stat(path, &info) == 0 ? all->seen_count : 0; i < count; i++) {
        if (all->seen[i].device == info.st_dev && all->seen[i].inode == info.st_ino) {
            return true;
        }
    }
    return false;
}

static tp_status mark_seen(walk *all, const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return TP_OK;
    }
    file_identity *seen = realloc(all->seen, (all->seen_count + 1) * sizeof *seen);
    if (!seen) {
        return TP_NO_MEMORY;
    }
    seen[all->seen_count++] = (file_identity){info.st_dev, info.st_ino};
    all->seen = seen;
    return TP_OK;
}

/* A level that is named twice, such as by itself and by its folder, is visited once. */
static tp_status visit_file(walk *all, const char *path) {
    if (was_seen(all, path)) {
        return TP_OK;
    }
    cli_file file = {0};
    tp_level *level = NULL;
    tp_status status = tp_file_read(path, all->job->diags, &file.content);
    file.source = (tp_source){path, file.content.data, file.content.size};
    tp_read_options options = {cli_data(), .tileset_optional = true};
    if (status == TP_OK && tp_level_read(&file.source, &options, NULL, &level) != TP_OK) {
        status = tp_level_read(&file.source, &options, all->job->diags, &level); /* To say why. */
    }
    const tp_tileset *tileset = status == TP_OK ? tp_level_tileset(level) : NULL;
    if (tileset && is_same_tileset(tileset, tp_editor_tileset(all->job->editor))) {
        all->levels++;
        status = all->visit(all, &file, level);
    } else {
        all->others++;
    }
    tp_level_free(level);
    cli_close(&file);
    /* Only now, since writing a file gives it a new inode. */
    return status == TP_OK ? mark_seen(all, path) : status;
}

static tp_status visit_folder(walk *all, const char *folder) {
    struct dirent **names = NULL;
    int count = scandir(folder, &names, NULL, alphasort);
    tp_status status = count < 0 ? visit_file(all, folder) : TP_OK;
    for (int i = 0; i < count; i++) {
        const char *name = names[i]->d_name;
        size_t size = strlen(folder) + strlen(name) + 2;
        char *path = malloc(size);
        struct stat info;
        status = path ? status : TP_NO_MEMORY;
        if (status == TP_OK && name[0] != '.' && snprintf(path, size, "%s/%s", folder, name) > 0 &&
            lstat(path, &info) == 0) {
            const char *format = tp_level_format_of(name);
            if (S_ISDIR(info.st_mode)) {
                status = visit_folder(all, path);
            } else if (S_ISREG(info.st_mode) && format && strncmp(format, "st", 2) == 0) {
                status = visit_file(all, path);
            }
        }
        free(path);
        free(names[i]);
    }
    free((void *)names);
    return status;
}

static tp_status visit_all(walk *all, int first_word) {
    tp_status status = TP_OK;
    all->levels = all->others = 0;
    for (int i = first_word; status == TP_OK && i < all->job->word_count; i++) {
        status = visit_folder(all, all->job->words[i]);
    }
    free(all->seen);
    all->seen = NULL;
    all->seen_count = 0;
    return status;
}

static tp_status count_tiles(walk *all, const cli_file *file, const tp_level *level) {
    (void)file;
    const tp_tileset *tileset = tp_editor_tileset(all->job->editor);
    for (size_t i = 0; tp_level_sector(level, i); i++) {
        for (size_t k = 0; tp_level_layer(tp_level_sector(level, i), k); k++) {
            const tp_tile_layer *layer = tp_level_layer(tp_level_sector(level, i), k);
            for (int32_t at = 0; at < layer->width * layer->height; at++) {
                if (layer->ids[at] != 0) {
                    const tp_tile_def *tile = tp_tileset_find(tileset, layer->ids[at]);
                    tally *sum = &all->tallies[tile ? (size_t)(tile - tp_tileset_at(tileset, 0))
                                                    : tp_tileset_count(tileset)];
                    sum->cells++;
                    sum->levels += sum->last_level != all->levels;
                    sum->last_level = all->levels;
                }
            }
        }
    }
    return TP_OK;
}

tp_status cli_tileset_usage(cli_tileset_job *job) {
    const tp_tileset *tileset = tp_editor_tileset(job->editor);
    size_t count = tp_tileset_count(tileset);
    walk all = {job, count_tiles, .tallies = calloc(count + 1, sizeof(tally))};
    tp_status status = all.tallies ? visit_all(&all, 0) : TP_NO_MEMORY;
    if (status == TP_OK) {
        size_t used = 0;
        printf("%8s %10s %7s\n", "id", "cells", "levels");
        for (size_t i = 0; i < count; i++) {
            const tp_tile_def *tile = tp_tileset_at(tileset, i);
            used += all.tallies[i].cells > 0;
            printf("%8u %10llu %7zu%s%s\n", (unsigned)tile->id,
                   (unsigned long long)all.tallies[i].cells, all.tallies[i].levels,
                   all.tallies[i].cells ? "" : "  unused", tile->deprecated ? "  deprecated" : "");
        }
        printf("%zu of %zu tiles are used in %zu levels; %llu cells have undefined ids; %zu levels "
               "have another tileset\n",
               used, count, all.levels, (unsigned long long)all.tallies[count].cells, all.others);
    }
    free(all.tallies);
    return status;
}

/* A level that can't be written does not stop the others, so the errors name all that are left. */
static tp_status save_level(walk *all, const tp_source *before, const tp_bytes *text) {
    const cli_tileset_job *job = all->job;
    tp_status status =
        cli_save_text(job->args, before, &(tp_source){"", text->data, text->size}, job->diags);
    if (status == TP_OK && !cli_has(job->args, "dry-run")) {
        fputs("changed ", stdout);
        cli_print_text(stdout, before->name);
        putchar('\n');
    }
    all->unwritten += status == TP_IO_ERROR;
    return status == TP_IO_ERROR ? TP_OK : status;
}

static tp_status replace_tiles(walk *all, const cli_file *file, const tp_level *level) {
    (void)level;
    tp_bytes text;
    tp_status status = tp_supertux_replace_ids(&file->source, all->changes, all->change_count,
                                               all->job->diags, &text);
    if (status == TP_OK && all->writes &&
        (text.size != file->source.size || memcmp(text.data, file->source.data, text.size) != 0)) {
        status = save_level(all, &file->source, &text);
    }
    tp_bytes_free(&text);
    return status;
}

static bool read_changes(const cli_tileset_job *job, tp_id_change *changes, size_t *count) {
    for (const char *at = job->words[0];; at++) {
        char *end = NULL;
        long long from = strtoll(at, &end, 10);
        bool ok = end != at && *end == '=';
        at = end + ok;
        long long to = ok ? strtoll(at, &end, 10) : -1;
        if (!ok || end == at || (*end != ',' && *end) || from < 1 || from > INT32_MAX || to < 0 ||
            to > INT32_MAX) {
            cli_fail("'replace' takes OLD=NEW pairs of ids, such as 7=14,8=0, not '%s'",
                     job->words[0]);
            return false;
        }
        if (to != 0 && !tp_tileset_find(tp_editor_tileset(job->editor), (uint32_t)to)) {
            cli_fail("tile %lld is not defined in %s", to, job->path);
            return false;
        }
        for (size_t i = 0; i < *count; i++) {
            if (changes[i].from == from) {
                cli_fail("tile %lld is given two replacements", from);
                return false;
            }
        }
        changes[(*count)++] = (tp_id_change){(uint32_t)from, (uint32_t)to};
        at = end;
        if (*at == '\0') {
            return true;
        }
    }
}

/* Running 3=5,5=3 again would not finish an edit that was cut off, so signals wait for its end. */
static tp_status write_all(walk *all) {
    static const int stops[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    for (size_t i = 0; i < sizeof stops / sizeof stops[0]; i++) {
        sigaddset(&held, stops[i]);
    }
    pthread_sigmask(SIG_BLOCK, &held, &before);
    all->writes = true;
    tp_status status = visit_all(all, 1);
    fflush(stdout);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}

/* Every level is tried before any is written. */
tp_status cli_tileset_replace(cli_tileset_job *job) {
    tp_id_change *changes = calloc(strlen(job->words[0]) + 1, sizeof *changes);
    walk all = {job, replace_tiles, .changes = changes};
    tp_status status = !changes                                        ? TP_NO_MEMORY
                       : read_changes(job, changes, &all.change_count) ? visit_all(&all, 1)
                                                                       : TP_BAD_INPUT;
    if (status == TP_OK) {
        status = write_all(&all);
    }
    if (status == TP_OK && all.unwritten > 0) {
        cli_fail("%zu of the levels could not be written, and are as they were; to finish, run "
                 "this again on those alone",
                 all.unwritten);
        status = TP_IO_ERROR;
    }
    if (status == TP_OK && !cli_has(job->args, "dry-run")) {
        printf("%zu levels have this tileset, and %zu another\n", all.levels, all.others);
    }
    free(changes);
    return status;
}
