/* ARM2 instructions for tests, encoded from the instruction set's layouts and by none of our code.
 *
 *     CODE(MOV(R0, imm(3)),                     MOV     R0, #3
 *          S(ADD(R1, R0, lsl(R2, 4))),          ADDS    R1, R0, R2, LSL #4
 *          IF(NE, LDR(R3, post(R1, -4))),       LDRNE   R3, [R1], #-4
 *          STM(DB, SP, LIST(R0, LR)) | UPDATE,  STMDB   R13!, {R0, R14}
 *          B(-4))                               B       to the first of these
 */
#pragma once

#include "base/bits.h"
#include "support/test.h"

typedef struct {
    const uint32_t *words;
    size_t count;
} Code;

#define CODE(...)                                                                                  \
    ((Code){(const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})

enum { R0, R1, R2, R3, R4, R5, R6, R7, R8, R9, R10, R11, R12, SP, LR, PC };
enum { EQ, NE, CS, CC, MI, PL, VS, VC, HI, LS, GE, LT, GT, LE, AL, NV };

#define IF(condition, instruction) (((instruction)&0x0FFFFFFFU) | (uint32_t)(condition) << 28)
#define S(instruction) ((instruction) | 1U << 20)

/* ---- Second operands. A bare register is one too. ---- */

enum { SHIFT_LSL, SHIFT_LSR, SHIFT_ASR, SHIFT_ROR };

#define shifted(rm, type, amount) ((uint32_t)((amount) << 7 | (type) << 5 | (rm)))
#define shifted_by(rm, type, rs) ((uint32_t)((rs) << 8 | (type) << 5 | 1 << 4 | (rm)))
#define lsl(rm, amount) shifted(rm, SHIFT_LSL, amount)
#define lsr(rm, amount) shifted(rm, SHIFT_LSR, amount)
#define rotated(byte, places) ((uint32_t)(1 << 25 | (places) / 2 << 8 | (byte)))

/* Fails the test if no rotation of eight bits gives the value. */
uint32_t imm(uint32_t value);

/* ---- Data processing ---- */

#define DATA(opcode, rd, rn, operand)                                                              \
    (0xE0000000U | (uint32_t)((opcode) << 21 | (rn) << 16 | (rd) << 12) | (uint32_t)(operand))
#define AND(rd, rn, operand) DATA(0, rd, rn, operand)
#define EOR(rd, rn, operand) DATA(1, rd, rn, operand)
#define SUB(rd, rn, operand) DATA(2, rd, rn, operand)
#define RSB(rd, rn, operand) DATA(3, rd, rn, operand)
#define ADD(rd, rn, operand) DATA(4, rd, rn, operand)
#define ADC(rd, rn, operand) DATA(5, rd, rn, operand)
#define SBC(rd, rn, operand) DATA(6, rd, rn, operand)
#define RSC(rd, rn, operand) DATA(7, rd, rn, operand)
#define TST(rn, operand) S(DATA(8, 0, rn, operand))
#define TEQ(rn, operand) S(DATA(9, 0, rn, operand))
#define CMP(rn, operand) S(DATA(10, 0, rn, operand))
#define CMN(rn, operand) S(DATA(11, 0, rn, operand))
#define ORR(rd, rn, operand) DATA(12, rd, rn, operand)
#define MOV(rd, operand) DATA(13, rd, 0, operand)
#define BIC(rd, rn, operand) DATA(14, rd, rn, operand)
#define MVN(rd, operand) DATA(15, rd, 0, operand)
#define P(comparison) ((comparison) | 15U << 12) /* P(TEQ(...)) is TEQP */
#define NOP MOV(R0, R0)

#define MUL(rd, rm, rs) (0xE0000090U | (uint32_t)((rd) << 16 | (rs) << 8 | (rm)))
#define MLA(rd, rm, rs, rn) (MUL(rd, rm, rs) | (uint32_t)(1 << 21 | (rn) << 12))

/* Four instructions that put any constant in a register. */
#define SET(rd, value)                                                                             \
    MOV(rd, rotated((value)&0xFF, 0)), ORR(rd, rd, rotated((value) >> 8 & 0xFF, 24)),              \
        ORR(rd, rd, rotated((value) >> 16 & 0xFF, 16)),                                            \
        ORR(rd, rd, rotated((value) >> 24 & 0xFF, 8))

/* ---- Transfers ---- */

#define UPDATE (1U << 21) /* the assembler's ! */
#define AS_USER UPDATE    /* after a post-indexed address, its T */
#define HAT (1U << 22)    /* its ^ */

static inline uint32_t post(unsigned rn, int offset)
{
    return rn << 16 | (offset < 0 ? (uint32_t)-offset : 1U << 23 | (uint32_t)offset);
}

#define at(rn, offset) (post(rn, offset) | 1U << 24)
#define post_plus(rn, index) (post(rn, 0) | 1U << 25 | (uint32_t)(index))
#define at_plus(rn, index) (post_plus(rn, index) | 1U << 24)
#define at_minus(rn, index) (at_plus(rn, index) & ~(1U << 23))

#define STR(rd, address) (0xE4000000U | (uint32_t)(rd) << 12 | (address))
#define LDR(rd, address) (STR(rd, address) | 1U << 20)
#define STRB(rd, address) (STR(rd, address) | 1U << 22)
#define LDRB(rd, address) (LDR(rd, address) | 1U << 22)

enum { DA, IA, DB, IB };

uint32_t register_list(Code registers);

#define LIST(...) register_list(CODE(__VA_ARGS__))
#define STM(order, rn, list) (0xE8000000U | (uint32_t)((order) << 23 | (rn) << 16) | (list))
#define LDM(order, rn, list) (STM(order, rn, list) | 1U << 20)

/* ---- Branches count instructions from themselves, so B(0) is an endless loop. ---- */

#define B(distance) (0xEA000000U | (((uint32_t)(distance)-2) & 0xFFFFFF))
#define BL(distance) (B(distance) | 1U << 24)
#define SWI(number) (0xEF000000U | (uint32_t)(number))
#define UNDEFINED 0xE6000010U
