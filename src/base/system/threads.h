/* The little of the system's threads that workers.c needs. WASI has none, so no thread starts there
 * and the caller does all the work. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#if defined(_WIN32) || defined(__wasi__)
/* On Windows each of these is one pointer; this keeps windows.h out of other files. */
typedef void *tp_native_thread, *tp_native_lock, *tp_native_condition;
#else
#include <pthread.h>
typedef pthread_t tp_native_thread;
typedef pthread_mutex_t tp_native_lock;
typedef pthread_cond_t tp_native_condition;
#endif

/* As the main thread's on Linux; some systems default to far less. */
enum { TP_THREAD_STACK_SIZE = 8 << 20 };

typedef struct {
    tp_native_thread native;
    void (*run)(void *argument);
    void *argument;
} tp_thread;

/* On Linux, only the cores that this process may use. */
int32_t tp_core_count(void);
/* False if the system refuses. `thread` must stay where it is until it has been joined. */
bool tp_thread_start(tp_thread *thread, void (*run)(void *argument), void *argument);
void tp_thread_join(tp_thread *thread);
/* Lets another thread that is ready have this core. */
void tp_thread_yield(void);
/* Sleeps for a millisecond, or for the least that the system allows. */
void tp_thread_nap(void);

/* A lock, and a condition to wait for while holding it. */
typedef struct {
    tp_native_lock lock;
    tp_native_condition changed;
} tp_monitor;

void tp_monitor_open(tp_monitor *monitor);
void tp_monitor_close(tp_monitor *monitor);
void tp_monitor_enter(tp_monitor *monitor);
void tp_monitor_leave(tp_monitor *monitor);
void tp_monitor_wait(tp_monitor *monitor);
void tp_monitor_wake_all(tp_monitor *monitor);
