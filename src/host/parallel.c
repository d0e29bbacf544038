#include "host/parallel.h"

#include <stdatomic.h>

#include "base/bits.h"
#include "host/thread.h"

typedef struct {
    void (*job)(void *context, unsigned index);
    void *context;
    unsigned count;
    atomic_uint next;
} Jobs;

unsigned parallel_width(void)
{
    unsigned cores = thread_core_count();
    return MAX(1, MIN(cores, PARALLEL_MAX_WIDTH));
}

static void take_jobs(void *context)
{
    Jobs *jobs = context;
    for (unsigned index; (index = atomic_fetch_add(&jobs->next, 1)) < jobs->count;) {
        jobs->job(jobs->context, index);
    }
}

void parallel_run(unsigned count, void (*job)(void *context, unsigned index), void *context)
{
    Jobs jobs = {.job = job, .context = context, .count = count};
    Thread threads[PARALLEL_MAX_WIDTH];
    unsigned width = count > 1 ? parallel_width() : 1, started = 0;
    for (; started + 1 < MIN(count, width); started++) {
        threads[started] = (Thread){.run = take_jobs, .context = &jobs};
        if (!thread_start(&threads[started])) {
            break;
        }
    }
    take_jobs(&jobs);
    while (started > 0) {
        thread_join(&threads[--started]);
    }
}
