#include "solving/solving.h"

#include <unistd.h>

enum { DEFAULT_SECONDS = 60, DEFAULT_MEGABYTES = 4096, MOST_MEGABYTES = 1 << 20 };

const cli_flag cli_search_flags[] = {
    {"seconds", 0, "S", "give up the search after this long (default 60; 0 for never)"},
    {"max-states", 0, "N", "give up after expanding this many states"},
    {"max-memory", 0, "MB", "give up at this size (default 4096, or half of the memory)"},
    {"jobs", 'j', "N", "threads for the search of a VGDL game (default: all cores)"},
    {0},
};

void cli_warn_of_search_flags(const cli_args *args) {
    for (const cli_flag *flag = cli_search_flags; flag->name; flag++) {
        if (cli_has(args, flag->name)) {
            cli_warn("--%s has no effect, since this picture needs no search", flag->name);
        }
    }
}

/* Half of the machine's memory at most, so that a huge game ends in "unknown" and not in swap. */
static int64_t default_megabytes(void) {
    int64_t half = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2 >> 20;
    return half > 0 && half < DEFAULT_MEGABYTES ? half : DEFAULT_MEGABYTES;
}

bool cli_read_search_options(const cli_args *args, tp_search_options *out) {
    int64_t states = 0;
    int64_t megabytes = default_megabytes();
    *out = (tp_search_options){
        .max_seconds = DEFAULT_SECONDS, .threads = TP_ALL_CORES, .guided = true};
    if (!cli_real(args, "seconds", 0, 1e9, &out->max_seconds) ||
        !cli_integer(args, "max-states", 0, INT64_MAX, &states) ||
        !cli_integer(args, "max-memory", 1, MOST_MEGABYTES, &megabytes) ||
        !cli_jobs(args, &out->threads)) {
        return false;
    }
    out->max_states = (uint64_t)states;
    out->max_memory = (uint64_t)megabytes > SIZE_MAX >> 20 ? SIZE_MAX : (size_t)megabytes << 20;
    return true;
}

const char *cli_limit_advice(tp_limit limit) {
    return limit == TP_STATE_LIMIT    ? " (raise --max-states)"
           : limit == TP_MEMORY_LIMIT ? " (raise --max-memory)"
           : limit == TP_TIME_LIMIT   ? " (raise --seconds)"
                                      : "";
}

tp_search_options cli_remaining_options(const cli_solving *run) {
    tp_search_options options = run->options;
    if (options.max_seconds > 0) {
        double left = options.max_seconds - (tp_wall_seconds() - run->meter.started);
        options.max_seconds = left > 1e-9 ? left : 1e-9;
    }
    return options;
}
