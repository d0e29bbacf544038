#include "xcheck/compare/encoding.h"

InstructionClass encoding_class(uint32_t word)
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

bool encoding_condition_holds(uint32_t word, uint32_t r15)
{
    bool n = r15 >> 31 & 1;
    bool z = r15 >> 30 & 1;
    bool c = r15 >> 29 & 1;
    bool v = r15 >> 28 & 1;
    /* EQ CS MI VS HI GE GT AL. Each odd condition is the opposite of the one before it. */
    const bool even[] = {z, c, n, v, c && !z, n == v, n == v && !z, true};
    unsigned condition = field(word, FIELD_CONDITION);
    return even[condition / 2] != (condition % 2 == 1);
}

bool encoding_jumps(uint32_t word)
{
    switch (encoding_class(word)) {
    case CLASS_DATA: return field(word, FIELD_RD) == PC && !is_compare(word);
    case CLASS_MULTIPLY: return false;
    case CLASS_SINGLE: return (word & TRANSFER_LOAD) && field(word, FIELD_RD) == PC;
    case CLASS_BLOCK:
        return (word & TRANSFER_LOAD) && ((word & BLOCK_LISTS_PC) || !(word & BLOCK_LIST));
    default: return true;
    }
}

uint32_t encoding_branch_target(uint32_t word, uint32_t address)
{
    uint32_t words = (word & 0x7FFFFF) - (word & 0x800000);
    return address + 8 + 4 * words;
}

uint32_t encoding_r15_ahead(uint32_t r15, unsigned ahead)
{
    return (r15 & R15_PSR) | (((r15 & R15_ADDRESS) + ahead) & R15_ADDRESS);
}

static uint32_t shifted_offset(uint32_t word, const Registers *registers)
{
    unsigned rm = field(word, FIELD_RM);
    uint32_t value = rm == PC ? encoding_r15_ahead(registers->r[PC], 8) : registers->r[rm];
    uint32_t sign = value >> 31 ? UINT32_MAX : 0;
    uint32_t carry = registers->r[PC] >> 29 & 1;
    unsigned amount = word >> 7 & 31;
    switch (word >> 5 & 3) {
    case 0: return value << amount;
    case 1: return amount == 0 ? 0 : value >> amount;
    case 2: return amount == 0 ? sign : value >> amount | sign << (32 - amount);
    default: return amount == 0 ? value >> 1 | carry << 31 : rotated(value, amount);
    }
}

uint32_t encoding_single_address(uint32_t word, const Registers *registers)
{
    unsigned rn = field(word, FIELD_RN);
    uint32_t base = registers->r[rn];
    if (rn == PC) {
        base = encoding_r15_ahead(base, 8) & R15_ADDRESS;
    }
    if (!(word & TRANSFER_BEFORE)) {
        return base;
    }
    uint32_t offset =
        word & SINGLE_REGISTER_OFFSET ? shifted_offset(word, registers) : word & 0xFFF;
    return word & TRANSFER_UP ? base + offset : base - offset;
}

unsigned encoding_block_size(uint32_t word)
{
    unsigned size = 0;
    for (uint32_t list = word & BLOCK_LIST; list != 0; list &= list - 1) {
        size += 4;
    }
    /* An empty list takes the room of a full one. */
    return size == 0 ? 4 * REGISTER_COUNT : size;
}

uint32_t encoding_block_address(uint32_t word, uint32_t base)
{
    if (word & TRANSFER_UP) {
        return word & TRANSFER_BEFORE ? base + 4 : base;
    }
    return base - encoding_block_size(word) + (word & TRANSFER_BEFORE ? 0 : 4);
}
