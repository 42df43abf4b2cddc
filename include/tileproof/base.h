/* What every part of the API shares: results, diagnostics, bytes in and out, and threads.
 *
 * These rules hold for every call, unless its comment says otherwise; docs/c-api.md has more.
 *
 * Ownership. Arguments are borrowed until the call returns. What arrives through `out` is yours, to
 * release with its type's _free function, which also accepts NULL. On failure it is NULL or empty.
 * A const pointer that a call returns belongs to the handle that it came from, until that changes
 * or is freed; without a handle, as for names, it lasts for ever.
 *
 * Threads. Calls may run at once as long as all that they share is passed as const. So each thread
 * needs its own tp_diags. The library never prints or exits, and has no mutable globals.
 *
 * Options. Start each struct from {0}: zero means the default, and a NULL pointer means all zero.
 * Later releases put new fields in the place of `reserved`, so leave it zero and never name it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(TP_BUILDING_DLL)
#define TP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TP_API __attribute__((visibility("default")))
#else
#define TP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    TP_OK,        /* Done. */
    TP_NO,        /* The answer is no, and that was shown. */
    TP_BAD_INPUT, /* The diagnostics say what is wrong. */
    TP_LIMIT,     /* A limit on size, states, memory or time came first. */
    TP_NO_MEMORY,
    TP_IO_ERROR, /* A file could not be read or written. */
    TP_CANCELLED /* A progress callback asked to stop. */
} tp_status;

/* The library's version, such as "0.1.0". */
TP_API const char *tp_version(void);

typedef enum { TP_ERROR, TP_WARNING, TP_NOTE } tp_severity;

typedef struct {
    tp_severity severity;
    const char *text;
    const char *file;        /* "" if no file is concerned. */
    int32_t line, column;    /* From 1, in characters; 0 if the whole file is meant. */
    const char *source_line; /* The offending line, or a part of a long one; "" if unknown. */
    int32_t source_column;   /* Where `column` falls in source_line, from 1. */
} tp_diag;

/* A list of problems. Calls append to the list they are given, which may be NULL. */
typedef struct tp_diags tp_diags;

/* NULL if memory ran out. */
TP_API tp_diags *tp_diags_new(void);
TP_API void tp_diags_free(tp_diags *diags);
TP_API size_t tp_diags_count(const tp_diags *diags);
/* NULL past the end. The item is valid until the list changes. */
TP_API const tp_diag *tp_diags_get(const tp_diags *diags, size_t index);

/* The bytes of one input, borrowed for one call. `name` appears in diagnostics. Text may be UTF-8,
 * UTF-16 or Windows-1252, with any line ends. */
typedef struct {
    const char *name;
    const char *data;
    size_t size;
} tp_source;

/* Bytes that the library made and you own. A NUL follows the last one, so text can be printed. */
typedef struct {
    char *data;
    size_t size;
} tp_bytes;

/* Frees data that the library made, and leaves `bytes` empty. */
TP_API void tp_bytes_free(tp_bytes *bytes);

TP_API tp_status tp_file_read(const char *path, tp_diags *diags, tp_bytes *out);
/* The file appears whole or not at all. Missing folders are created. */
TP_API tp_status tp_file_write(const char *path, const void *data, size_t size, tp_diags *diags);

/* Long calls invoke `report` many times a second, on the calling thread. `total` is 0 where it is
 * not known. Returning false stops the call with TP_CANCELLED. */
typedef struct {
    bool (*report)(void *user, uint64_t done, uint64_t total);
    void *user;
} tp_progress;

/* Seconds since some fixed moment. It never goes back. */
TP_API double tp_wall_seconds(void);
/* The processor time of the calling thread, as an agent's budget counts it. On Windows and WASI
 * wall time stands in. */
TP_API double tp_thread_milliseconds(void);

/* Threads that wait for work. `worker` is below tp_workers_count(), and no two jobs with the same
 * `worker` run at once, so it can index scratch space. Worker 0 is the calling thread. */
typedef struct tp_workers tp_workers;
typedef void (*tp_job)(void *user, size_t index, int32_t worker);

/* Wherever a number of threads is taken it counts the caller, and 0 means one. */
enum { TP_ALL_CORES = -1 };

/* NULL if memory ran out. */
TP_API tp_workers *tp_workers_new(int32_t threads);
TP_API void tp_workers_free(tp_workers *workers);
TP_API int32_t tp_workers_count(const tp_workers *workers);
/* Runs job for each index below count, taken in ascending order, and returns when all are done.
 * Job 0 runs on the calling thread, and with NULL for `workers` all do. A job must not run the same
 * workers. */
TP_API void tp_workers_run(tp_workers *workers, size_t count, tp_job job, void *user);

#ifdef __cplusplus
}
#endif
