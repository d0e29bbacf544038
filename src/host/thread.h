/* What parallel.c needs of each host. */
#pragma once

#include <stdbool.h>

typedef struct {
    void (*run)(void *context);
    void *context;
    void *handle; /* the host's */
} Thread;

unsigned thread_core_count(void);

/* The thread must not move until it has been joined. Returns false if it could not be started. */
bool thread_start(Thread *thread);
void thread_join(Thread *thread);
