#include "host/thread.h"

#include "host/windows/win32.h"

unsigned thread_core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static DWORD WINAPI enter(void *context)
{
    Thread *thread = context;
    thread->run(thread->context);
    return 0;
}

bool thread_start(Thread *thread)
{
    thread->handle = CreateThread(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != NULL;
}

void thread_join(Thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}
