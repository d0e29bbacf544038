#include "host/clock.h"

#include "host/windows/win32.h"

#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

#define UNITS_A_SECOND 1e7

double wall_clock(void)
{
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

static double seconds_in(FILETIME time)
{
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / UNITS_A_SECOND;
}

double cpu_seconds(void)
{
    FILETIME start, end, kernel = {0}, user = {0};
    GetProcessTimes(GetCurrentProcess(), &start, &end, &kernel, &user);
    return seconds_in(kernel) + seconds_in(user);
}

/* Sleep wakes only on the system's tick, which may be 15.6 ms: most of a field. Windows has had a
 * finer timer since 2018. */
void sleep_until(double time)
{
    double wait = time - wall_clock();
    if (wait <= 0) {
        return;
    }
    HANDLE timer =
        CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(wait * UNITS_A_SECOND) - 1};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    } else {
        Sleep((DWORD)(wait * 1000) + 1);
    }
    close_handle(timer);
}

struct tm local_date(void)
{
    return *localtime(&(time_t){time(NULL)}); /* each thread has its own result here */
}
