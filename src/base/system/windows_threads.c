#include "base/system/threads.h"

#ifdef _WIN32

#include <process.h>
#include <windows.h>

_Static_assert(sizeof(SRWLOCK) == sizeof(tp_native_lock), "a lock is one pointer");
_Static_assert(sizeof(CONDITION_VARIABLE) == sizeof(tp_native_condition), "so is a condition");

int32_t tp_core_count(void) {
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return (int32_t)info.dwNumberOfProcessors;
}

static unsigned __stdcall run_thread(void *argument) {
    tp_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool tp_thread_start(tp_thread *thread, void (*run)(void *argument), void *argument) {
    *thread = (tp_thread){.run = run, .argument = argument};
    thread->native = (HANDLE)_beginthreadex(NULL, TP_THREAD_STACK_SIZE, run_thread, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->native != NULL;
}

void tp_thread_join(tp_thread *thread) {
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
}

void tp_thread_yield(void) {
    SwitchToThread();
}

void tp_monitor_open(tp_monitor *monitor) {
    InitializeSRWLock((SRWLOCK *)&monitor->lock);
    InitializeConditionVariable((CONDITION_VARIABLE *)&monitor->changed);
}

void tp_monitor_close(tp_monitor *monitor) {
    (void)monitor; /* Neither holds anything of the system's. */
}

void tp_monitor_enter(tp_monitor *monitor) {
    AcquireSRWLockExclusive((SRWLOCK *)&monitor->lock);
}

void tp_monitor_leave(tp_monitor *monitor) {
    ReleaseSRWLockExclusive((SRWLOCK *)&monitor->lock);
}

void tp_monitor_wait(tp_monitor *monitor) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&monitor->changed, (SRWLOCK *)&monitor->lock,
                              INFINITE, 0);
}

void tp_monitor_wake_all(tp_monitor *monitor) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)&monitor->changed);
}

#endif
