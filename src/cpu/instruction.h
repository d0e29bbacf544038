/* How ARM2 instructions are encoded. */
#pragma once

#include "arclander/cpu.h"
#include "base/bits.h"

enum { LINK = 14, PC = 15 };
enum { CONDITION_ALWAYS = 14 };

typedef enum {
    CLASS_DATA,
    CLASS_MULTIPLY,
    CLASS_TRANSFER,
    CLASS_BLOCK,
    CLASS_BRANCH,
    CLASS_SWI,
    CLASS_UNDEFINED,
} InstructionClass;

typedef enum {
    AND,
    EOR,
    SUB,
    RSB,
    ADD,
    ADC,
    SBC,
    RSC,
    TST,
    TEQ,
    CMP,
    CMN,
    ORR,
    MOV,
    BIC,
    MVN
} Opcode;
typedef enum { LSL, LSR, ASR, ROR } ShiftType;

/* Single bits. Which ones an instruction has depends on its class. */
enum {
    BIT_SHIFT_BY_REGISTER = 4,
    BIT_SET_FLAGS = 20,
    BIT_LOAD = 20,
    BIT_ACCUMULATE = 21,
    BIT_WRITEBACK = 21,
    BIT_BYTE = 22,
    BIT_HAT = 22, /* the ^ of LDM and STM */
    BIT_UP = 23,
    BIT_PRE_INDEX = 24,
    BIT_LINK = 24,
    BIT_IMMEDIATE = 25,
    BIT_REGISTER_OFFSET = 25,
};

static inline InstructionClass classify(uint32_t word)
{
    switch (bits(word, 27, 25)) {
    case 0:
        if (!bit(word, 7) || !bit(word, 4)) {
            return CLASS_DATA;
        }
        /* The rest of this space went to SWP and the halfword transfers of later processors. */
        return (word & 0x01C00060) == 0 ? CLASS_MULTIPLY : CLASS_UNDEFINED;
    case 1: return CLASS_DATA;
    case 2: return CLASS_TRANSFER;
    case 3: return bit(word, 4) ? CLASS_UNDEFINED : CLASS_TRANSFER;
    case 4: return CLASS_BLOCK;
    case 5: return CLASS_BRANCH;
    /* No coprocessor is fitted. */
    default: return bits(word, 27, 24) == 0xF ? CLASS_SWI : CLASS_UNDEFINED;
    }
}

static inline unsigned condition_field(uint32_t word)
{
    return bits(word, 31, 28);
}

static inline Opcode opcode_field(uint32_t word)
{
    return (Opcode)bits(word, 24, 21);
}

static inline unsigned rn_field(uint32_t word)
{
    return bits(word, 19, 16);
}

static inline unsigned rd_field(uint32_t word)
{
    return bits(word, 15, 12);
}

static inline unsigned rs_field(uint32_t word)
{
    return bits(word, 11, 8);
}

static inline unsigned rm_field(uint32_t word)
{
    return bits(word, 3, 0);
}

static inline ShiftType shift_type_field(uint32_t word)
{
    return (ShiftType)bits(word, 6, 5);
}

static inline unsigned shift_amount_field(uint32_t word)
{
    return bits(word, 11, 7);
}

static inline unsigned immediate_rotation(uint32_t word)
{
    return 2 * bits(word, 11, 8);
}

static inline uint32_t immediate_value(uint32_t word)
{
    return rotate_right(bits(word, 7, 0), immediate_rotation(word));
}

static inline bool is_comparison(Opcode opcode)
{
    return opcode >= TST && opcode <= CMN;
}

static inline bool shifts_by_register(uint32_t word)
{
    return !bit(word, BIT_IMMEDIATE) && bit(word, BIT_SHIFT_BY_REGISTER);
}

/* A post-indexed transfer always writes back, so its W bit is free to ask for user-mode rights. */
static inline bool transfer_writes_back(uint32_t word)
{
    return !bit(word, BIT_PRE_INDEX) || bit(word, BIT_WRITEBACK);
}

static inline bool transfer_is_unprivileged(uint32_t word)
{
    return !bit(word, BIT_PRE_INDEX) && bit(word, BIT_WRITEBACK);
}

/* A link is made by taking 4 from the whole of R15, so where the PC has wrapped to 0 it borrows
 * from the PSR. */
static inline uint32_t link_to(uint32_t address, uint32_t psr)
{
    return (((address + 4) & ARC_PC_MASK) | psr) - 4;
}

/* The field is as wide as the PC, so it needs no sign. */
static inline uint32_t branch_target(uint32_t word, uint32_t address)
{
    return (address + 8 + (word << 2)) & ARC_PC_MASK;
}

/* The registers of an LDM or STM, and where they lie. */
typedef struct {
    uint8_t registers[16]; /* lowest first */
    unsigned count;
    int start; /* from the base to the lowest address */
    int step;  /* from the base to its written-back value */
} Block;

static inline Block block_of(uint32_t word)
{
    Block block = {0};
    for (unsigned number = 0; number <= PC; number++) {
        if (bit(word, number)) {
            block.registers[block.count++] = (uint8_t)number;
        }
    }
    int span = 4 * (int)block.count;
    if (block.count == 0) {
        /* Not defined for the ARM2. This is what its successors do. */
        block = (Block){.registers = {PC}, .count = 1};
        span = 64;
    }
    bool up = bit(word, BIT_UP);
    block.step = up ? span : -span;
    block.start = (up ? 0 : -span) + (bit(word, BIT_PRE_INDEX) == up ? 4 : 0);
    return block;
}

static inline bool block_lists_pc(const Block *block)
{
    return block->registers[block->count - 1] == PC;
}
