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

static inline bool shifts_by_register(uint32_t word)
{
    return !(word & DATA_IMMEDIATE) && (word & DATA_SHIFT_BY_REGISTER);
}

static inline bool single_writes_back(uint32_t word)
{
    return !(word & TRANSFER_BEFORE) || (word & TRANSFER_WRITE_BACK);
}

/* LDRT or STRT, which has only the rights of user mode. */
static inline bool single_is_translated(uint32_t word)
{
    return !(word & TRANSFER_BEFORE) && (word & TRANSFER_WRITE_BACK);
}

/* An empty list moves R15 alone. */
static inline bool block_moves_pc(uint32_t word)
{
    return (word & BLOCK_LISTS_PC) || !(word & BLOCK_LIST);
}

/* With ^, an LDM of R15 restores the PSR instead. */
static inline bool block_moves_user_bank(uint32_t word)
{
    return (word & BLOCK_CARET) && !((word & TRANSFER_LOAD) && block_moves_pc(word));
}

static inline bool is_load_multiple(uint32_t word)
{
    return (word & 0x0E100000) == 0x08100000;
}

static inline bool is_branch(uint32_t word)
{
    return (word & 0x0E000000) == 0x0A000000;
}

/* MOV PC, R14. */
static inline bool is_plain_return(uint32_t word)
{
    return (word & 0x0FFFFFFF) == 0x01A0F00E;
}

static inline InstructionClass encoding_class(uint32_t word)
{
    switch (word >> 25 & 7) {
    case 0:
        if ((word & 0x0FC000F0) == 0x00000090) {
            return CLASS_MULTIPLY;
        }
        /* Later processors put SWP, long multiplies and half-words here. */
        return (word & 0x90) == 0x90 ? CLASS_UNDEFINED : CLASS_DATA;
    case 1: return CLASS_DATA;
    case 2: return CLASS_SINGLE;
    case 3: return word & 0x10 ? CLASS_UNDEFINED : CLASS_SINGLE;
    case 4: return CLASS_BLOCK;
    case 5: return CLASS_BRANCH;
    default: return field(word, 24) == 15 ? CLASS_SWI : CLASS_UNDEFINED;
    }
}

static inline bool encoding_condition_holds(uint32_t word, uint32_t r15)
{
    unsigned condition = field(word, FIELD_CONDITION);
    if (condition == CONDITION_ALWAYS) {
        return true;
    }
    uint32_t n = r15 >> 31 & 1, z = r15 >> 30 & 1, c = r15 >> 29 & 1, v = r15 >> 28 & 1;
    /* EQ CS MI VS HI GE GT AL. Each odd condition is the opposite of the one before it. */
    uint32_t even = z | c << 1 | n << 2 | v << 3 | (c & ~z) << 4 | (1 ^ n ^ v) << 5 |
                    ((1 ^ n ^ v) & ~z) << 6 | 1U << 7;
    return (even >> condition / 2 ^ condition) & 1;
}

/* In 32 bits: the caller wraps it. */
uint32_t encoding_branch_target(uint32_t word, uint32_t address);

/* R15 as an instruction reads it, `ahead` bytes on from its own address, with the PSR. */
uint32_t encoding_r15_ahead(uint32_t r15, unsigned ahead);

/* The address that an LDR or STR will put on the bus, before alignment. */
uint32_t encoding_single_address(uint32_t word, const Registers *registers);

/* The bytes that an LDM or STM spans, and the lowest address of them, before alignment. */
unsigned encoding_block_size(uint32_t word);
uint32_t encoding_block_address(uint32_t word, uint32_t base);

/* How many words a transfer would touch if its condition held, from `first`, which is aligned but
 * not wrapped. 0 for any other instruction. */
unsigned encoding_words_moved(uint32_t word, const Registers *registers, uint32_t *first);
