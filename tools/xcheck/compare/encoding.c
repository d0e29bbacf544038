#include "xcheck/compare/encoding.h"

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

unsigned encoding_words_moved(uint32_t word, const Registers *registers, uint32_t *first)
{
    unsigned rn = field(word, FIELD_RN);
    switch (encoding_class(word)) {
    case CLASS_SINGLE: *first = encoding_single_address(word, registers) & ~3U; return 1;
    case CLASS_BLOCK: {
        uint32_t base = rn == PC ? encoding_r15_ahead(registers->r[PC], 8) : registers->r[rn];
        *first = encoding_block_address(word, base) & ~3U;
        return word & BLOCK_LIST ? encoding_block_size(word) / 4 : 1;
    }
    default: return 0;
    }
}
