#include "limits/recipe.h"

#include "base/buffer.h"

#include <sys/resource.h>

static void copy_example(const char *folder, const char *name) {
    tp_source example = read_file(text_of("examples/%s/%s", folder, name));
    scratch_bytes(name, example.data, example.size);
}

static void cap(int resource, rlim_t most) {
    struct rlimit limit;
    assert_int_equal(getrlimit(resource, &limit), 0);
    limit.rlim_cur = most < limit.rlim_max ? most : limit.rlim_max;
    assert_int_equal(setrlimit(resource, &limit), 0);
}

int prepare_limits(void **state) {
    (void)state;
    copy_example("supertux", "ruins.strf");
    copy_example("supertux", "ruins.satc");
    copy_example("supertux", "ruins.png");
    /* Each child inherits the caps, and counts against them from zero. */
    cap(RLIMIT_CORE, 0);
    cap(RLIMIT_CPU, IS_SANITIZED ? 120 : 10);
    if (!IS_SANITIZED) {
        cap(RLIMIT_AS, (rlim_t)1 << 30);
    }
    return 0;
}

int raise_caps(void **state) {
    (void)state;
    if (!IS_SANITIZED) {
        cap(RLIMIT_CPU, 30);
        cap(RLIMIT_AS, (rlim_t)2 << 30);
    }
    return 0;
}

static void put_piece(tp_buffer *out, piece it) {
    size_t size = strlen(it.text);
    bool is_numbered = strchr(it.text, '$') != NULL;
    for (int32_t number = 1; number <= it.count || number == 1; number++) {
        tp_put_bytes(out, it.text, is_numbered ? 0 : size);
        for (size_t i = 0; is_numbered && i < size; i++) {
            if (it.text[i] == '$') {
                tp_put_integer(out, number);
            } else {
                tp_put_char(out, it.text[i]);
            }
        }
    }
}

const char *cook(const char *name, const piece pieces[MOST_PIECES]) {
    tp_buffer text = {0};
    for (size_t i = 0; i < MOST_PIECES && pieces[i].text; i++) {
        put_piece(&text, pieces[i]);
    }
    assert_false(text.failed);
    const char *path = scratch_bytes(name, text.data, text.size);
    tp_buffer_free(&text);
    return path;
}

void assert_refused(run_result result, const char *expected) {
    assert_contains(result.err, expected);
    assert_lacks(result.err, "out of memory");
    assert_in_range(result.code, 1, 3);
}

void assert_all_refused(const recipe *recipes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *path = cook(recipes[i].file, recipes[i].pieces);
        assert_refused(RUN("check", path, "--data", scratch_path("")), recipes[i].expected);
        assert_int_equal(remove(path), 0);
    }
}
