/* Keeping an output's name from promising a format that the file won't have. */
#include "cli.h"

#include <string.h>
#include <strings.h>

/* Each is an extension and then the other formats that such a file may hold. A name with any other
 * extension, or none, promises nothing. */
static const char *const promises[] = {
    "txt chars actions log vgdl",
    "json tmj ldtk",
    "xml tmx",
    "png apng",
    "yml yaml",
    "bin state",
    "apng",
    "bmp",
    "chars",
    "csv",
    "demo",
    "dot",
    "gif",
    "html",
    "jpeg",
    "jpg",
    "ldtk",
    "lua",
    "pdf",
    "satc",
    "stl",
    "strf",
    "stwm",
    "svg",
    "tmj",
    "tmx",
    "tsj",
    "tsx",
    "webp",
    "yaml",
    "zip",
};

/* Whether the first of the `words` is `word`, in any letter case. */
static bool starts_with_word(const char *words, const char *word) {
    size_t size = strcspn(words, " ");
    return size == strlen(word) && strncasecmp(words, word, size) == 0;
}

bool cli_may_hold(const char *path, const char *format) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < sizeof promises / sizeof promises[0]; i++) {
        if (!starts_with_word(promises[i], dot + 1)) {
            continue;
        }
        const char *words = promises[i];
        while (*words && !starts_with_word(words, format)) {
            words += strcspn(words, " ");
            words += *words == ' ';
        }
        return *words != '\0';
    }
    return true;
}

bool cli_check_extension(const cli_args *args, const cli_flag *flag, const char *path) {
    if (flag->format && !cli_may_hold(path, flag->format->name)) {
        cli_fail("'%s' names another format, and --%s writes %s; %s", path, flag->name,
                 flag->format->noun, flag->format->advice);
        return false;
    }
    const char *chosen = cli_value(args, "format");
    if (chosen && strcmp(flag->name, "output") == 0 && !cli_may_hold(path, chosen)) {
        cli_fail("the name '%s' contradicts --format %s; leave the flag out, or change the name",
                 path, chosen);
        return false;
    }
    return true;
}

const cli_format cli_actions_format = {
    "actions", "actions as text",
    "end the name in .txt ('render --route' draws a plan, and --json prints the result)"};
const cli_format cli_demo_format = {"demo", "a SuperTux demo", "end the name in .demo"};
