#include <stdatomic.h>

#include "host/parallel.h"
#include "support/test.h"

enum { MOST_JOBS = 100 };

static void count_call(void *context, unsigned index)
{
    atomic_fetch_add((atomic_uint *)context + index, 1);
}

static void every_job_runs_once(void **state)
{
    (void)state;
    assert_in_range(parallel_width(), 1, PARALLEL_MAX_WIDTH);
    for (unsigned count = 0; count < MOST_JOBS; count += 1 + count / 2) {
        atomic_uint calls[MOST_JOBS] = {0};
        parallel_run(count, count_call, calls);
        for (unsigned i = 0; i < MOST_JOBS; i++) {
            assert_int_equal(atomic_load(&calls[i]), i < count);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_job_runs_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
