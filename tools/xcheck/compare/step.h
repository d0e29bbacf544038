/* What one instruction did: the unit in which two processors are compared. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { REGISTER_COUNT = 16, SP = 13, LR = 14, PC = 15 };

/* The parts of R15. The reference takes not even these from the core's header. */
#define R15_FLAGS 0xF0000000U
#define R15_I 0x08000000U
#define R15_F 0x04000000U
#define R15_MODE 0x00000003U
#define R15_PSR 0xFC000003U
#define R15_ADDRESS 0x03FFFFFCU

typedef enum { IN_USR, IN_FIQ, IN_IRQ, IN_SVC, MODE_COUNT } ProcessorMode;

/* R15 is the address of the next instruction, with the PSR. */
typedef struct {
    uint32_t r[REGISTER_COUNT];
} Registers;

enum { FIRST_BANKED = 8, BANKED_COUNT = PC - FIRST_BANKED };

/* R8 to R14, as each mode sees them. */
typedef struct {
    uint32_t r[MODE_COUNT][BANKED_COUNT];
} Banks;

/* Each is at four times its number. No instruction raises a reset, so 0 stands for none. */
typedef enum {
    VECTOR_NONE,
    VECTOR_UNDEFINED,
    VECTOR_SWI,
    VECTOR_PREFETCH_ABORT,
    VECTOR_DATA_ABORT,
    VECTOR_ADDRESS,
    VECTOR_IRQ,
    VECTOR_FIQ,
    VECTOR_COUNT,
} Vector;

/* Also a load: of a byte, or of the whole word before any rotation. */
typedef struct {
    uint32_t address, value;
    unsigned size; /* 1 or 4 */
} Store;

/* The last three are exceptions that were not entered, for want of a handler. */
typedef enum {
    STEP_DONE,
    STEP_CALL, /* a SWI */
    STEP_UNDEFINED,
    STEP_ABORT, /* an address with no memory behind it */
} StepEnd;

/* One more than any instruction makes, so that a store too many is seen. */
#define MAX_STORES 17

/* It includes the entry to any exception that it raised, and to any interrupt that followed. */
typedef struct {
    uint32_t address, instruction;
    /* Known to the reference alone: whether its condition failed, the Help that it needed, the mode
     * that it ran in, and a bit for each Vector that was entered. */
    bool skipped;
    uint8_t help, mode, entered;
    bool has_banks, has_loads;
    StepEnd end;
    Registers after; /* if an exception was not entered, R15 still addresses the instruction */
    unsigned store_count, load_count;
    Store stores[MAX_STORES], loads[MAX_STORES];
    Banks banks;
} Step;

static inline uint32_t next_address(const Registers *registers)
{
    return registers->r[PC] & R15_ADDRESS;
}

static inline ProcessorMode mode_in(const Registers *registers)
{
    return (ProcessorMode)(registers->r[PC] & R15_MODE);
}

const char *mode_name(ProcessorMode mode);
const char *vector_name(Vector vector);

/* The lowest register that the mode does not share with user mode; for that, R8. */
static inline unsigned first_own_register(ProcessorMode mode)
{
    return mode == IN_IRQ || mode == IN_SVC ? SP : FIRST_BANKED;
}

/* Makes the banks agree with the registers that are visible. */
void banks_take_visible(Banks *banks, const Registers *registers);

static inline void step_add_store(Step *step, Store store)
{
    if (step->store_count < MAX_STORES) {
        step->stores[step->store_count++] = store;
    }
}

static inline void step_add_load(Step *step, Store load)
{
    if (step->load_count < MAX_STORES) {
        step->loads[step->load_count++] = load;
    }
}

static inline bool accesses_agree(const Store *a, unsigned a_count, const Store *b,
                                  unsigned b_count)
{
    bool agree = a_count == b_count;
    for (unsigned i = 0; agree && i < a_count; i++) {
        agree = a[i].address == b[i].address && a[i].value == b[i].value && a[i].size == b[i].size;
    }
    return agree;
}

/* Compares every register, flag and store, and the banks and loads if both have them. A trace does
 * not say what an abort left behind, so two that were not entered agree whatever they did. */
bool steps_agree(const Step *a, const Step *b);
