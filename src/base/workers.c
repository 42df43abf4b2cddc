#include "base/numbers.h"
#include "base/system/threads.h"
#include "tileproof/base.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    MOST_THREADS = 256,
    /* Waking a thread costs more than a small job, so a thread looks this many times (some tens of
     * microseconds) for what it awaits before it sleeps. */
    SPINS = 100000,
    /* A helper may share its core with the thread that has the work. */
    SPINS_A_YIELD = 1000
};

typedef struct {
    tp_workers *workers;
    int32_t number;
    size_t round; /* The last that it saw open. */
    tp_thread thread;
} helper;

/* A round closes when its last job is taken, and ends when the helpers that came in time are done.
 * It does not wait for the others to come, as they may have no core to run on. */
struct tp_workers {
    tp_monitor changes;
    atomic_size_t round; /* Odd while open. A round with no job means "quit". */
    atomic_size_t busy;  /* Helpers that may be reading the members below. */
    atomic_size_t next;  /* The first index that nobody has taken. */
    size_t count;
    tp_job job;
    void *user;
    int32_t helper_count;
    helper helpers[];
};

static void wake_all(tp_workers *workers) {
    tp_monitor_enter(&workers->changes);
    tp_monitor_wake_all(&workers->changes);
    tp_monitor_leave(&workers->changes);
}

static void take_jobs(tp_workers *workers, int32_t number) {
    for (size_t i = workers->next++; i < workers->count; i = workers->next++) {
        workers->job(workers->user, i, number);
    }
}

static bool sees_new_round(helper *self) {
    size_t round = self->workers->round;
    if (round % 2 == 0 || round == self->round) {
        return false;
    }
    self->round = round;
    return true;
}

static void wait_for_round(helper *self) {
    for (int32_t spin = 1; spin <= SPINS; spin++) {
        if (sees_new_round(self)) {
            return;
        }
        if (spin % SPINS_A_YIELD == 0) {
            tp_thread_yield();
        }
    }
    tp_monitor *changes = &self->workers->changes;
    tp_monitor_enter(changes);
    while (!sees_new_round(self)) {
        tp_monitor_wait(changes);
    }
    tp_monitor_leave(changes);
}

static void serve(void *argument) {
    helper *self = argument;
    tp_workers *workers = self->workers;
    for (;;) {
        wait_for_round(self);
        /* In this order, either the helper sees the round closed or the caller sees it busy. */
        workers->busy++;
        if (workers->round == self->round) {
            if (!workers->job) {
                return;
            }
            take_jobs(workers, self->number);
        }
        if (--workers->busy == 0) {
            wake_all(workers);
        }
    }
}

static void open_round(tp_workers *workers, size_t count, tp_job job, void *user) {
    workers->count = count;
    workers->job = job;
    workers->user = user;
    workers->next = 1; /* Job 0 is the caller's. */
    workers->round++;
    wake_all(workers);
}

static void end_round(tp_workers *workers) {
    workers->round++;
    for (int32_t spin = 0; spin < SPINS; spin++) {
        if (workers->busy == 0) {
            return;
        }
    }
    tp_monitor_enter(&workers->changes);
    while (workers->busy != 0) {
        tp_monitor_wait(&workers->changes);
    }
    tp_monitor_leave(&workers->changes);
}

tp_workers *tp_workers_new(int32_t threads) {
    threads = tp_clamp(threads < 0 ? tp_core_count() : threads, 1, MOST_THREADS);
    tp_workers *workers = calloc(1, sizeof *workers + (size_t)(threads - 1) * sizeof(helper));
    if (!workers) {
        return NULL;
    }
    tp_monitor_open(&workers->changes);
    /* If the system refuses a thread, the work goes on with fewer. */
    for (int32_t i = 0; i < threads - 1; i++) {
        helper *added = &workers->helpers[i];
        *added = (helper){.workers = workers, .number = i + 1};
        if (!tp_thread_start(&added->thread, serve, added)) {
            break;
        }
        workers->helper_count++;
    }
    return workers;
}

void tp_workers_free(tp_workers *workers) {
    if (!workers) {
        return;
    }
    open_round(workers, 0, NULL, NULL);
    for (int32_t i = 0; i < workers->helper_count; i++) {
        tp_thread_join(&workers->helpers[i].thread);
    }
    tp_monitor_close(&workers->changes);
    free(workers);
}

int32_t tp_workers_count(const tp_workers *workers) {
    return workers ? workers->helper_count + 1 : 1;
}

void tp_workers_run(tp_workers *workers, size_t count, tp_job job, void *user) {
    if (tp_workers_count(workers) == 1 || count < 2) {
        for (size_t i = 0; i < count; i++) {
            job(user, i, 0);
        }
        return;
    }
    open_round(workers, count, job, user);
    job(user, 0, 0);
    take_jobs(workers, 0);
    end_round(workers);
}
