/* The values of flags as numbers, ranges, sizes and words. */
#include "cli.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_JOBS = 256, LARGEST_CELL_SIZE = 256 };

/* Reads a number off the front of *text. */
static bool take_integer(const char **text, int64_t low, int64_t high, int64_t *out) {
    char *end = NULL;
    errno = 0;
    *out = strtoll(*text, &end, 10);
    bool ok = end != *text && errno == 0 && *out >= low && *out <= high;
    *text = end;
    return ok;
}

static bool is_unbounded(int64_t low, int64_t high) {
    return low == INT64_MIN && high == INT64_MAX;
}

bool cli_integer(const cli_args *args, const char *flag, int64_t low, int64_t high, int64_t *out) {
    const char *text = cli_value(args, flag);
    if (!text || (take_integer(&text, low, high, out) && !*text)) {
        return true;
    }
    if (is_unbounded(low, high)) {
        cli_fail("--%s takes a whole number of up to 64 bits, not '%s'", flag,
                 cli_value(args, flag));
    } else {
        cli_fail("--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'", flag, low,
                 high, cli_value(args, flag));
    }
    return false;
}

bool cli_real(const cli_args *args, const char *flag, double low, double high, double *out) {
    const char *text = cli_value(args, flag);
    if (!text) {
        return true;
    }
    char *end = NULL;
    *out = strtod(text, &end); /* The command never leaves the C locale. */
    if (*end || !(*out >= low && *out <= high)) {
        cli_fail("--%s takes a number from %g to %g, not '%s'", flag, low, high, text);
        return false;
    }
    return true;
}

bool cli_range(const cli_args *args, const char *flag, int64_t low, int64_t high, int64_t out[2]) {
    const char *text = cli_value(args, flag);
    if (!text) {
        return true;
    }
    bool ok = take_integer(&text, low, high, &out[0]);
    out[1] = out[0];
    if (ok && strncmp(text, "..", 2) == 0) {
        text += 2;
        ok = take_integer(&text, out[0], high, &out[1]);
    }
    if ((!ok || *text) && is_unbounded(low, high)) {
        cli_fail("--%s takes a range A..B, with A at most B, such as 1..10, not '%s'", flag,
                 cli_value(args, flag));
        return false;
    }
    if (!ok || *text) {
        cli_fail("--%s takes a range A..B, with A at most B and both from %" PRId64 " to %" PRId64
                 ", not '%s'",
                 flag, low, high, cli_value(args, flag));
        return false;
    }
    return true;
}

bool cli_size(const cli_args *args, const char *flag, int32_t high, int32_t out[2]) {
    const char *text = cli_value(args, flag);
    if (!text) {
        return true;
    }
    int64_t width = 0;
    int64_t height = 0;
    bool ok = take_integer(&text, 1, high, &width) && (*text == 'x' || *text == 'X');
    text += ok;
    if (!ok || !take_integer(&text, 1, high, &height) || *text) {
        cli_fail("--%s takes a size WxH, each from 1 to %d, not '%s'", flag, (int)high,
                 cli_value(args, flag));
        return false;
    }
    out[0] = (int32_t)width;
    out[1] = (int32_t)height;
    return true;
}

bool cli_word(const cli_args *args, const char *flag, const char *const *words, int *out) {
    const char *text = cli_value(args, flag);
    if (!text) {
        return true;
    }
    char list[512] = "";
    for (int i = 0; words[i]; i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *out = i;
            return true;
        }
        const char *joint = i == 0 ? "" : words[i + 1] ? ", " : " or ";
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", joint, words[i]);
    }
    cli_fail("--%s takes %s, not '%s'", flag, list, text);
    return false;
}

bool cli_jobs(const cli_args *args, int32_t *out) {
    int64_t jobs = *out;
    bool ok = cli_integer(args, "jobs", 0, MOST_JOBS, &jobs);
    *out = ok && jobs > 0 ? (int32_t)jobs : TP_ALL_CORES;
    return ok;
}

bool cli_cell_size(const cli_args *args, int32_t *out) {
    int64_t size = *out;
    bool ok = cli_integer(args, "cell-size", 1, LARGEST_CELL_SIZE, &size);
    *out = ok ? (int32_t)size : *out;
    return ok;
}

bool cli_numbers(const cli_args *args, const char *flag, int count, int32_t low, int32_t high,
                 const char *what, int32_t *out) {
    const char *text = cli_value(args, flag);
    for (int i = 0; text && i < count; i++, text++) {
        int64_t value = 0;
        bool ok = take_integer(&text, low, high, &value);
        /* A third and a fourth number are a size, and may be written WxH. */
        if (!ok || (i + 1 == count ? *text != '\0' : *text != ',' && (i != 2 || *text != 'x'))) {
            cli_fail("--%s takes %s, not '%s'", flag, what, cli_value(args, flag));
            return false;
        }
        out[i] = (int32_t)value;
    }
    return true;
}

bool cli_crop(const cli_args *args, tp_rect *out) {
    static const char what[] = "X,Y,WIDTH,HEIGHT in cells, such as 10,5,32,18";
    int32_t at[4] = {out->x, out->y, out->w, out->h};
    if (!cli_numbers(args, "crop", 4, 0, INT32_MAX, what, at)) {
        return false;
    }
    if (cli_has(args, "crop") && (at[2] == 0 || at[3] == 0)) {
        cli_fail("--crop takes %s, not '%s'", what, cli_value(args, "crop"));
        return false;
    }
    *out = (tp_rect){at[0], at[1], at[2], at[3]};
    return true;
}
