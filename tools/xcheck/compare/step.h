/* What one instruction did: the unit in which two processors are compared. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { REGISTER_COUNT = 16, SP = 13, LR = 14, PC = 15 };

/* The parts of R15. The reference takes not even these from the core's header. */
#define R15_FLAGS 0xF0000000U
#define R15_MODE 0x00000003U
#define R15_PSR 0xFC000003U
#define R15_ADDRESS 0x03FFFFFCU

/* R15 is the address of the next instruction, with the PSR. */
typedef struct {
    uint32_t r[REGISTER_COUNT];
} Registers;

typedef struct {
    uint32_t address, value;
    uint8_t size; /* 1 or 4 */
} Store;

typedef enum {
    STEP_DONE,
    STEP_CALL, /* a SWI */
    STEP_UNDEFINED,
    STEP_ABORT, /* an address with no memory behind it */
} StepEnd;

/* One more than any instruction makes, so that a store too many is seen. */
#define MAX_STORES 17

typedef struct {
    uint32_t address, instruction;
    /* Known to the reference alone: whether its condition failed, and the Help that it needed. */
    bool skipped;
    uint8_t help;
    StepEnd end;
    Registers after; /* for a SWI or an undefined instruction, as they were before it */
    unsigned store_count;
    Store stores[MAX_STORES];
} Step;

static inline uint32_t next_address(const Registers *registers)
{
    return registers->r[PC] & R15_ADDRESS;
}

void step_add_store(Step *step, Store store);

static inline bool stores_equal(const Store *a, const Store *b)
{
    return a->address == b->address && a->value == b->value && a->size == b->size;
}

/* Compares every register, flag and store. Unicorn is no judge of what an abort leaves behind, so
 * two aborts agree whatever they did. */
bool steps_agree(const Step *a, const Step *b);
