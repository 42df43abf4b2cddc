#include "cli.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    MOST_SEEDS = 100000000,
    ROUND_SIZE = 4096, /* Seeds whose results are held before they are printed in order. */
    MOST_REPORTS = 20  /* Seeds whose diagnostics are printed; the rest are only counted. */
};

static const char SEED_MARK[] = "{seed}";

const cli_flag cli_batch_flags[] = {
    {"seed", 0, "N", "the seed (default 1)"},
    {"seeds", 0, "A..B", "every seed from A to B; fills in {seed} in output names"},
    {"jobs", 'j', "N", "threads for --seeds (default: all cores)"},
    {0},
};

bool cli_read_seeds(const cli_args *args, cli_seeds *out) {
    int64_t range[2] = {1, 1};
    int32_t jobs = TP_ALL_CORES;
    if (cli_has(args, "seed") && cli_has(args, "seeds")) {
        cli_fail("give --seed or --seeds, not both");
        return false;
    }
    if (!cli_integer(args, "seed", INT64_MIN, INT64_MAX, &range[0]) ||
        !cli_range(args, "seeds", INT64_MIN, INT64_MAX, range) || !cli_jobs(args, &jobs)) {
        return false;
    }
    bool is_range = cli_has(args, "seeds");
    uint64_t more = is_range ? (uint64_t)range[1] - (uint64_t)range[0] : 0;
    if (more >= MOST_SEEDS) {
        cli_fail("--seeds takes at most %d seeds at a time", MOST_SEEDS);
        return false;
    }
    for (int i = 0; more > 0 && cli_value_at(args, "output", i); i++) {
        if (cli_is_standard_stream(cli_value_at(args, "output", i))) {
            cli_fail(
                "standard output takes one level; with --seeds, name files with {seed} in them");
            return false;
        }
        if (!strstr(cli_value_at(args, "output", i), SEED_MARK)) {
            cli_fail("with --seeds, the output '%s' needs {seed} in its name",
                     cli_value_at(args, "output", i));
            return false;
        }
    }
    *out = (cli_seeds){range[0], (size_t)more + 1, is_range, jobs};
    return true;
}

char *cli_seed_path(const char *pattern, int64_t seed) {
    char number[24];
    size_t room = strlen(pattern) / strlen(SEED_MARK) * sizeof number + strlen(pattern) + 1;
    char *path = malloc(room);
    snprintf(number, sizeof number, "%" PRId64, seed);
    for (size_t size = 0; path;) {
        const char *mark = strstr(pattern, SEED_MARK);
        int kept = (int)(mark ? (size_t)(mark - pattern) : strlen(pattern));
        size +=
            (size_t)snprintf(path + size, room - size, "%.*s%s", kept, pattern, mark ? number : "");
        if (!mark) {
            break;
        }
        pattern = mark + strlen(SEED_MARK);
    }
    return path;
}

typedef struct {
    tp_status status;
    tp_diags *diags; /* NULL if there are none. */
} outcome;

typedef struct {
    const cli_seeds *seeds;
    cli_seed_job job;
    void *user;
    cli_meter meter;
    tp_progress progress;
    size_t offset; /* Seeds before this round. */
    size_t reports;
    outcome outcomes[ROUND_SIZE];
} batch;

static void run_seed(void *user, size_t index, int32_t worker) {
    batch *run = user;
    size_t number = run->offset + index;
    if (worker == 0) {
        run->progress.report(run->progress.user, number, run->seeds->count);
    }
    outcome result = {.status = TP_CANCELLED};
    if (!cli_interrupted()) {
        result.diags = tp_diags_new();
        int64_t seed = run->seeds->first + (int64_t)number;
        result.status = result.diags ? run->job(run->user, seed, result.diags) : TP_NO_MEMORY;
    }
    if (tp_diags_count(result.diags) == 0) {
        tp_diags_free(result.diags);
        result.diags = NULL;
    }
    run->outcomes[index] = result;
}

static void collect(batch *run, size_t index, cli_batch_result *result) {
    outcome seen = run->outcomes[index];
    bool failed = seen.status != TP_OK && seen.status != TP_CANCELLED;
    result->done += seen.status == TP_OK;
    result->failed += failed;
    bool is_first_failure = failed && result->failed == 1;
    if (!(failed || seen.diags) || (run->reports++ >= MOST_REPORTS && !is_first_failure)) {
        tp_diags_free(seen.diags);
        return;
    }
    cli_meter_stop(&run->meter);
    if (run->seeds->is_range) {
        fprintf(stderr, "seed %" PRId64 ":\n", run->seeds->first + (int64_t)(run->offset + index));
    }
    int code = cli_finish(seen.status, seen.diags);
    result->exit_code = is_first_failure ? code : result->exit_code;
}

/* glibc hands large blocks back to the kernel at once, so each map would fault its memory in anew,
 * and the threads would queue for the kernel's lock on it. */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_TOP_PAD, 16 << 20);
#endif
}

cli_batch_result cli_run_batch(const cli_seeds *seeds, const char *unit, cli_seed_job job,
                               void *user) {
    cli_batch_result result = {0};
    keep_freed_memory();
    batch run = {.seeds = seeds, .job = job, .user = user};
    run.progress = cli_meter_start(&run.meter, unit);
    tp_workers *workers = seeds->count > 1 ? tp_workers_new(seeds->jobs) : NULL;
    for (; run.offset < seeds->count && !cli_interrupted(); run.offset += ROUND_SIZE) {
        size_t left = seeds->count - run.offset;
        size_t count = left < ROUND_SIZE ? left : ROUND_SIZE;
        tp_workers_run(workers, count, run_seed, &run);
        for (size_t i = 0; i < count; i++) {
            collect(&run, i, &result);
        }
    }
    tp_workers_free(workers);
    cli_meter_stop(&run.meter);
    if (run.reports > MOST_REPORTS) {
        fprintf(stderr, "(%zu more seeds had messages)\n", run.reports - MOST_REPORTS);
    }
    result.seconds = tp_wall_seconds() - run.meter.started;
    result.exit_code = cli_interrupted() ? CLI_INTERRUPTED : result.exit_code;
    return result;
}
