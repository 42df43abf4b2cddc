/* Keeping outputs from replacing inputs, or each other. */
#include "args.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct noted {
    dev_t device;
    ino_t inode;
    const char *role; /* Such as "an input". */
    struct noted *next;
} noted;

/* The files that were read or written without being named. It lasts until the program ends. */
static noted *noted_files;
static pthread_mutex_t noted_lock = PTHREAD_MUTEX_INITIALIZER;

static void note(const char *path, const char *role) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return;
    }
    noted *file = malloc(sizeof *file);
    if (!file) {
        exit(cli_finish(TP_NO_MEMORY, NULL));
    }
    pthread_mutex_lock(&noted_lock);
    *file = (noted){info.st_dev, info.st_ino, role, noted_files};
    noted_files = file;
    pthread_mutex_unlock(&noted_lock);
}

void cli_note_input(void *unused, const char *path) {
    (void)unused;
    note(path, "an input");
}

void cli_note_map_image(const char *path) {
    note(path, "an image of the exported map");
}

static bool refuse(const char *path, const char *role) {
    cli_fail("'%s' is %s, and would be overwritten", path, role);
    return false;
}

bool cli_check_not_noted(const char *path) {
    struct stat info;
    pthread_mutex_lock(&noted_lock);
    const noted *file = noted_files;
    pthread_mutex_unlock(&noted_lock);
    if (!file || stat(path, &info) != 0) {
        return true;
    }
    while (file && (file->device != info.st_dev || file->inode != info.st_ino)) {
        file = file->next;
    }
    return file ? refuse(path, file->role) : true;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat one;
    struct stat other;
    return a && b && stat(a, &one) == 0 && stat(b, &other) == 0 && S_ISREG(one.st_mode) &&
           one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

static bool may_rewrite(const cli_args *args, const char *input) {
    return args->command->rewrites && strcmp(args->command->rewrites, input) == 0;
}

static bool lies_below(const char *path, const char *real_folder) {
    char real[PATH_MAX];
    size_t size = strlen(real_folder);
    return realpath(path, real) && strncmp(real, real_folder, size) == 0 && real[size] == '/';
}

/* Whether `path` is one of the files that the command reads for being in `folder`. */
static bool is_read_in(const cli_args *args, const char *path, const char *folder) {
    unsigned kinds = args->command->folder_kinds;
    char inside[PATH_MAX];
    char maps[PATH_MAX];
    int size = snprintf(inside, sizeof inside, "%s/Maps", folder);
    if ((kinds & CLI_KIND(CELESTE)) && size < PATH_MAX && realpath(inside, maps)) { /* A mod. */
        return cli_has_extension(path, "bin") && lies_below(path, maps);
    }
    const char *slash = strrchr(path, '/');
    size = snprintf(inside, sizeof inside, "%s/%s", folder, slash ? slash + 1 : path);
    return kinds != 0 && size < PATH_MAX && is_same_file(path, inside) &&
           !cli_has_extension(path, "zip") &&
           (kinds & 1U << tp_input_kind_of(&(tp_source){path}, NULL)) != 0;
}

/* A slip such as `solve level.txt -o level.txt` must not cost the level. */
static bool is_input(const cli_args *args, const char *path) {
    bool found = false;
    for (int i = 0; i < args->operand_count && !may_rewrite(args, CLI_OPERANDS); i++) {
        found |= is_same_file(path, args->operands[i]) || is_read_in(args, path, args->operands[i]);
    }
    for (int i = 0; i < args->given_count; i++) {
        const cli_flag *flag = args->given[i].flag;
        found |= cli_flag_takes_path(flag) && !flag->writes && !may_rewrite(args, flag->name) &&
                 is_same_file(path, args->given[i].value);
    }
    return found;
}

static bool check_output(const cli_args *args, int index) {
    const struct cli_given *output = &args->given[index];
    if (!cli_is_standard_stream(output->value) && is_input(args, output->value)) {
        return refuse(output->value, "an input");
    }
    for (int i = 0; i < index; i++) {
        const struct cli_given *other = &args->given[i];
        if (other->flag->writes && other->flag != output->flag &&
            (strcmp(other->value, output->value) == 0 ||
             is_same_file(other->value, output->value))) {
            cli_fail("--%s and --%s both name '%s'", other->flag->name, output->flag->name,
                     output->value);
            return false;
        }
    }
    return cli_check_extension(args, output->flag, output->value);
}

bool cli_check_paths(const cli_args *args) {
    for (int i = 0; i < args->given_count; i++) {
        if (args->given[i].flag->writes && !check_output(args, i)) {
            return false;
        }
    }
    return true;
}
