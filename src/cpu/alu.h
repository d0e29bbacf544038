/* The ARM2's data path: conditions, barrel shifter, ALU and multiplier.
 *
 * These are pure functions. The general executor calls them with fields of the instruction, and
 * the fast handlers with constants, which leaves only the few operations that each needs. */
#pragma once

#include "cpu/instruction.h"

#ifdef __GNUC__
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define LIKELY(condition) __builtin_expect(condition, 1)
/* The optimiser forgets where a value came from, so cannot undo the order of what is written. */
#define OPAQUE(variable) __asm__("" : "+r"(variable))
#else
#define ALWAYS_INLINE static inline
#define LIKELY(condition) (condition)
#define OPAQUE(variable) (void)0
#endif

/* The top four bits of the PSR, moved down. */
typedef unsigned Flags;
enum { FLAG_V = 1, FLAG_C = 2, FLAG_Z = 4, FLAG_N = 8, FLAGS_SHIFT = 28 };

/* The set of flag values under which a condition passes: bit f stands for flags f. */
static inline uint16_t condition_set(unsigned condition)
{
    enum { N = 0xFF00, Z = 0xF0F0, C = 0xCCCC, V = 0xAAAA, ALL = 0xFFFF };
    /* EQ, CS, MI, VS, HI, GE, GT and AL. Each is followed by its opposite. */
    static const uint16_t sets[] = {Z, C, N, V, C & ~Z, ALL ^ N ^ V, (ALL ^ N ^ V) & ~Z, ALL};
    return (uint16_t)(sets[condition >> 1] ^ (condition & 1 ? ALL : 0));
}

typedef struct {
    uint32_t value;
    bool carry;
} Shifted;

ALWAYS_INLINE uint32_t sign_fill(uint32_t value)
{
    return 0U - (value >> 31);
}

/* `amount` is from 1 to 31. */
ALWAYS_INLINE Shifted shift_within_word(ShiftType type, uint32_t value, unsigned amount)
{
    /* In a word twice as wide, the carry is simply the next bit along. */
    uint64_t left = (uint64_t)value << amount;
    uint64_t right = (uint64_t)value << 1 >> amount;
    switch (type) {
    case LSL: return (Shifted){(uint32_t)left, (left >> 32) & 1};
    case LSR: return (Shifted){value >> amount, right & 1};
    case ASR: return (Shifted){(uint32_t)((int32_t)value >> amount), right & 1};
    default: return (Shifted){rotate_right(value, amount), right & 1};
    }
}

/* `amount` is from 0 to 255. */
ALWAYS_INLINE Shifted shift_by_register(ShiftType type, uint32_t value, unsigned amount,
                                        Flags flags)
{
    if (amount == 0) {
        return (Shifted){value, flags & FLAG_C};
    }
    if (amount < 32) {
        return shift_within_word(type, value, amount);
    }
    switch (type) {
    case LSL: return (Shifted){0, amount == 32 && bit(value, 0)};
    case LSR: return (Shifted){0, amount == 32 && bit(value, 31)};
    case ASR: return (Shifted){sign_fill(value), bit(value, 31)};
    default: return (Shifted){rotate_right(value, amount), bit(value, (amount - 1) & 31)};
    }
}

/* `amount` is the instruction's field, in which 0 means LSR #32, ASR #32 or RRX. */
ALWAYS_INLINE Shifted shift_by_constant(ShiftType type, uint32_t value, unsigned amount,
                                        Flags flags)
{
    if (amount != 0 || type == LSL) {
        return shift_by_register(type, value, amount, flags);
    }
    if (type == ROR) {
        return (Shifted){(flags & FLAG_C) << 30 | value >> 1, bit(value, 0)};
    }
    return shift_by_register(type, value, 32, flags);
}

ALWAYS_INLINE Shifted shift_immediate(uint32_t value, unsigned rotation, Flags flags)
{
    return (Shifted){value, rotation ? bit(value, 31) : (flags & FLAG_C) != 0};
}

typedef struct {
    uint32_t value;
    Flags flags;
} AluResult;

ALWAYS_INLINE Flags zero_flag(uint32_t value)
{
    return (value == 0) * (Flags)FLAG_Z;
}

ALWAYS_INLINE Flags sign_and_zero(uint32_t value)
{
    return (value >> 31) * FLAG_N + zero_flag(value);
}

ALWAYS_INLINE AluResult logical(uint32_t value, bool carry, Flags flags)
{
    return (AluResult){value, sign_and_zero(value) + carry * (Flags)FLAG_C + (flags & FLAG_V)};
}

/* Subtraction adds the complement, so C is set when there is no borrow. */
ALWAYS_INLINE AluResult add(uint32_t a, uint32_t b, bool carry)
{
    uint64_t sum = (uint64_t)a + b + carry;
    uint32_t value = (uint32_t)sum;
    Flags overflow = ((a ^ value) & (b ^ value)) >> 31;
    return (AluResult){value, sign_and_zero(value) + (Flags)(sum >> 32) * FLAG_C + overflow};
}

/* The same as adding the complement and a carry, in fewer of the host's instructions. */
ALWAYS_INLINE AluResult subtract(uint32_t a, uint32_t b)
{
    uint32_t value = a - b;
    Flags sign_and_overflow = (sign_fill(value) & (FLAG_N | FLAG_V)) ^ ((int32_t)a < (int32_t)b);
    return (AluResult){value, sign_and_overflow + zero_flag(value) + (a >= b) * (Flags)FLAG_C};
}

ALWAYS_INLINE AluResult alu(Opcode opcode, uint32_t a, Shifted b, Flags flags)
{
    bool carry = flags & FLAG_C;
    switch (opcode) {
    case AND:
    case TST: return logical(a & b.value, b.carry, flags);
    case EOR:
    case TEQ: return logical(a ^ b.value, b.carry, flags);
    case ORR: return logical(a | b.value, b.carry, flags);
    case BIC: return logical(a & ~b.value, b.carry, flags);
    case MOV: return logical(b.value, b.carry, flags);
    case MVN: return logical(~b.value, b.carry, flags);
    case ADD:
    case CMN: return add(a, b.value, false);
    case ADC: return add(a, b.value, carry);
    case SUB:
    case CMP: return subtract(a, b.value);
    case SBC: return add(a, ~b.value, carry);
    case RSB: return subtract(b.value, a);
    default: return add(b.value, ~a, carry);
    }
}

/* Booth's algorithm takes two bits of the multiplier a step, and stops when only zeros are left. */
static inline unsigned booth_steps(uint32_t multiplier)
{
    unsigned steps = 1;
    while (steps < 16 && multiplier >> (2 * steps - 1) != 0) {
        steps++;
    }
    return steps;
}

/* MULS leaves V alone. C has no meaning after it, and is left alone too. */
static inline Flags multiply_flags(uint32_t product, Flags flags)
{
    return sign_and_zero(product) | (flags & (FLAG_C | FLAG_V));
}

/* With Rd = Rm the multiplicand is the running total itself, read afresh at each step. */
static inline uint32_t booth_on_own_total(uint32_t total, uint32_t multiplier)
{
    bool borrow = false;
    for (unsigned place = 0; place < 32; place += 2) {
        /* The upper bit of each pair counts as negative, and the next pair makes up for it. */
        uint32_t multiple =
            borrow + bits(multiplier, place, place) - 2 * bits(multiplier, place + 1, place + 1);
        total += multiple * (total << place);
        borrow = bit(multiplier, place + 1);
    }
    return total;
}

/* A word loaded from an unaligned address arrives with the addressed byte at the bottom. */
ALWAYS_INLINE uint32_t rotate_loaded_word(uint32_t word, uint32_t address)
{
    return rotate_right(word, 8 * (address & 3));
}
