/* The reference: an ARM2, made of Unicorn and the adapter.
 *
 * It has its own memory and registers, and knows nothing of our core. It runs ahead by a batch of
 * instructions and says what each did.
 */
#pragma once

#include <stddef.h>

#include "arclander/error.h"
#include "xcheck/reference/controller.h"

typedef struct Reference Reference;

/* On plain memory, which starts as zeros; or on a controller, which must outlive it. Either way it
 * starts in user mode, and stops at any exception. */
Reference *reference_create(const Regions *regions, ArcError *error);
Reference *reference_create_on(Controller *controller, ArcError *error);
void reference_destroy(Reference *reference);

/* The interrupt lines that are high, as R15_I and R15_F: at the end of an instruction, and again
 * once any interrupt has been entered, which takes time. */
typedef struct {
    uint32_t at_end, after_entry;
} Interrupts;

/* All that the reference cannot know for itself. `number` counts its instructions from 1. */
typedef struct {
    void *context;
    Interrupts (*interrupts)(void *context, uint64_t number);
    uint32_t (*read_device)(void *context, uint64_t number, uint32_t address);
    /* If so, a vector that holds `unclaimed` is the built-in OS's, and is not entered. */
    bool has_built_in_os;
    uint32_t unclaimed;
} Outside;

/* From now on it enters exceptions, and plain memory has its guard. */
void reference_connect(Reference *reference, const Outside *outside);

/* NULL on a controller. */
const Memory *reference_memory(const Reference *reference);

/* A privileged store. It does nothing where there is no memory. */
void reference_poke(Reference *reference, Store store);

/* Sets the mode and then what that mode sees. Also empties the pipeline. */
void reference_set_registers(Reference *reference, const Registers *registers);
void reference_set_banks(Reference *reference, const Banks *banks);

/* Where a routine may end. */
typedef struct {
    uint32_t addresses[2];
} Exits;

#define NO_EXITS ((Exits){{NOWHERE, NOWHERE}})

/* Runs at most `limit` instructions and returns how many. It stops in front of an exit, after any
 * step that does not end in STEP_DONE, and after OS_Byte 19, where a frame may end. The last step
 * has the banks, as has any that changed the mode or moved the user bank. */
size_t reference_run(Reference *reference, Step *steps, size_t limit, Exits exits);
