#ifdef __linux__
#define _GNU_SOURCE /* NOLINT: the C library's own switch, for sched_getaffinity. */
#endif

#include "base/system/threads.h"

#if !defined(_WIN32) && !defined(__wasi__)

#include <sched.h>
#include <unistd.h>

int32_t tp_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    return (int32_t)sysconf(_SC_NPROCESSORS_ONLN);
}

static void *run_thread(void *argument) {
    tp_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool tp_thread_start(tp_thread *thread, void (*run)(void *argument), void *argument) {
    *thread = (tp_thread){.run = run, .argument = argument};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, TP_THREAD_STACK_SIZE);
    bool started = pthread_create(&thread->native, &attributes, run_thread, thread) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void tp_thread_join(tp_thread *thread) {
    pthread_join(thread->native, NULL);
}

void tp_thread_yield(void) {
    sched_yield();
}

void tp_monitor_open(tp_monitor *monitor) {
    pthread_mutex_init(&monitor->lock, NULL);
    pthread_cond_init(&monitor->changed, NULL);
}

void tp_monitor_close(tp_monitor *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

void tp_monitor_enter(tp_monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

void tp_monitor_leave(tp_monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void tp_monitor_wait(tp_monitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->lock);
}

void tp_monitor_wake_all(tp_monitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}

#endif
