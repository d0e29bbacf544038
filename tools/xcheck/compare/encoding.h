/* The ARM2's instruction encodings, for the harness. Nothing here comes from src/cpu. */
#pragma once

#include "xcheck/compare/step.h"

typedef enum {
    CLASS_DATA,
    CLASS_MULTIPLY,
    CLASS_SINGLE, /* LDR and STR */
    CLASS_BLOCK,  /* LDM and STM */
    CLASS_BRANCH,
    CLASS_SWI,
    CLASS_UNDEFINED,
    CLASS_COUNT,
} InstructionClass;

/* The lowest bit of each four-bit field. A multiply swaps the places of Rd and Rn. */
enum {
    FIELD_RM = 0,
    FIELD_RS = 8,
    FIELD_RD = 12,
    FIELD_RN = 16,
    FIELD_MULTIPLY_RN = 12,
    FIELD_MULTIPLY_RD = 16,
    FIELD_OPCODE = 21,
    FIELD_CONDITION = 28,
};

enum {
    DATA_SHIFT_BY_REGISTER = 1 << 4,
    DATA_SET_FLAGS = 1 << 20,
    DATA_IMMEDIATE = 1 << 25,
    MULTIPLY_ACCUMULATE = 1 << 21,
    TRANSFER_LOAD = 1 << 20,
    TRANSFER_WRITE_BACK = 1 << 21,
    TRANSFER_UP = 1 << 23,
    TRANSFER_BEFORE = 1 << 24,
    SINGLE_BYTE = 1 << 22,
    SINGLE_REGISTER_OFFSET = 1 << 25,
    BLOCK_LIST = 0xFFFF,
    BLOCK_LISTS_PC = 1 << PC,
    BLOCK_CARET = 1 << 22,
    BRANCH_LINK = 1 << 24,
};

enum { CONDITION_ALWAYS = 14, CONDITION_NEVER = 15 };
enum { OP_AND, OP_EOR, OP_SUB, OP_ADD = 4, OP_TST = 8, OP_CMN = 11, OP_MOV = 13, OP_MVN = 15 };

#define BRANCH_TO_ITSELF 0xEAFFFFFEU

static inline unsigned field(uint32_t word, unsigned position)
{
    return word >> position & 15;
}

static inline uint32_t with_field(uint32_t word, unsigned position, unsigned value)
{
    return (word & ~(15U << position)) | value << position;
}

static inline uint32_t rotated(uint32_t value, unsigned amount)
{
    return amount == 0 ? value : value >> amount | value << (32 - amount);
}

static inline bool is_compare(uint32_t word)
{
    return field(word, FIELD_OPCODE) >= OP_TST && field(word, FIELD_OPCODE) <= OP_CMN;
}

static inline bool is_move(uint32_t word)
{
    return field(word, FIELD_OPCODE) == OP_MOV || field(word, FIELD_OPCODE) == OP_MVN;
}

static inline bool single_writes_back(uint32_t word)
{
    return !(word & TRANSFER_BEFORE) || (word & TRANSFER_WRITE_BACK);
}

InstructionClass encoding_class(uint32_t word);
bool encoding_condition_holds(uint32_t word, uint32_t r15);

/* Whether the instruction refills the pipeline, if its condition holds. */
bool encoding_jumps(uint32_t word);

/* In 32 bits: the caller wraps it. */
uint32_t encoding_branch_target(uint32_t word, uint32_t address);

/* R15 as an instruction reads it, `ahead` bytes on from its own address, with the PSR. */
uint32_t encoding_r15_ahead(uint32_t r15, unsigned ahead);

/* The address that an LDR or STR will put on the bus, before alignment. */
uint32_t encoding_single_address(uint32_t word, const Registers *registers);

/* The bytes that an LDM or STM spans, and the lowest address of them, before alignment. */
unsigned encoding_block_size(uint32_t word);
uint32_t encoding_block_address(uint32_t word, uint32_t base);
