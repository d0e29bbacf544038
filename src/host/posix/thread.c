#include "host/thread.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

unsigned thread_core_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

static void *enter(void *context)
{
    Thread *thread = context;
    thread->run(thread->context);
    return NULL;
}

bool thread_start(Thread *thread)
{
    thread->handle = malloc(sizeof(pthread_t));
    if (thread->handle && pthread_create(thread->handle, NULL, enter, thread) == 0) {
        return true;
    }
    free(thread->handle);
    return false;
}

void thread_join(Thread *thread)
{
    pthread_join(*(pthread_t *)thread->handle, NULL);
    free(thread->handle);
}
