#include "host/clock.h"

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double wall_clock(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double cpu_seconds(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

void sleep_until(double time)
{
    double wait = time - wall_clock();
    if (wait > 0) {
        time_t seconds = (time_t)wait;
        nanosleep(&(struct timespec){seconds, (long)((wait - (double)seconds) * 1e9)}, NULL);
    }
}

struct tm local_date(void)
{
    struct tm now;
    return *localtime_r(&(time_t){time(NULL)}, &now);
}
