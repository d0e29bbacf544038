/* Sharing work among the host's cores. */
#pragma once

#define PARALLEL_MAX_WIDTH 16

/* How many jobs can run at once: from 1, as in the browser, to PARALLEL_MAX_WIDTH. */
unsigned parallel_width(void);

/* Calls `job` with each index below `count`, and returns when all have returned. The calls are
 * shared among the caller's thread and up to parallel_width() - 1 others, in no set order. If no
 * thread can be started, the caller makes them all. Starting one takes some tens of microseconds.
 */
void parallel_run(unsigned count, void (*job)(void *context, unsigned index), void *context);
