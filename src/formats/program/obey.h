/* Follows an application's !Run to the file that it starts. Nothing is executed. */
#pragma once

#include "formats/program/collector.h"

typedef struct {
    Entry *last;       /* the file that it ends by running; or NULL */
    unsigned programs; /* how many it runs, besides scripts, modules and utilities */
    /* In bytes: the most that it asks of WimpSlot, and what it wants for modules and the screen. */
    uint64_t slot, other_memory;
} ObeyFindings;

/* Goes through `script` and any further Obey files. The collector must be sorted. `prefers_typed`
 * passes over a file with no type for one of the same name that has. */
ObeyFindings obey_study(const Collector *collector, const Entry *script, bool prefers_typed);
