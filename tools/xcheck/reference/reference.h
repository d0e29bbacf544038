/* The reference: an ARM2 in user mode, made of Unicorn and the adapter.
 *
 * It has its own memory and registers, and knows nothing of our core. It runs ahead by a batch of
 * instructions and says what each did.
 */
#pragma once

#include <stddef.h>

#include "arclander/error.h"
#include "xcheck/compare/memory.h"

typedef struct Reference Reference;

/* Its memory starts as zeros. */
Reference *reference_create(const Regions *regions, ArcError *error);
void reference_destroy(Reference *reference);

const Memory *reference_memory(const Reference *reference);

/* Does nothing where there is no memory. */
void reference_poke(Reference *reference, Store store);

/* Also empties the pipeline. */
void reference_set_registers(Reference *reference, const Registers *registers);

/* Where a routine may end. */
typedef struct {
    uint32_t addresses[2];
} Exits;

#define NO_EXITS ((Exits){{NOWHERE, NOWHERE}})

/* Runs at most `limit` instructions and returns how many. It stops in front of an exit,
 * and after any step that does not end in STEP_DONE. */
size_t reference_run(Reference *reference, Step *steps, size_t limit, Exits exits);
