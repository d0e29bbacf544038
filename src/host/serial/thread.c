/* A page may have threads only if its server sends special headers, so it has none. */
#include "host/thread.h"

unsigned thread_core_count(void)
{
    return 1;
}

bool thread_start(Thread *thread)
{
    (void)thread;
    return false;
}

void thread_join(Thread *thread)
{
    (void)thread;
}
