/* Where Unicorn is not an ARM2. */
#include "xcheck/compare/encoding.h"
#include "xcheck/reference/adapter.h"

const char *adapter_help_name(Help help)
{
    static const char *const names[HELP_KINDS] = {
        [HELP_NONE] = "none",
        [HELP_LINK] = "BL: the PSR in R14",
        [HELP_JUMP] = "a jump to a 26-bit address",
        [HELP_READ_R15] = "R15 as an operand",
        [HELP_WRITE_PSR] = "flags written through R15",
        [HELP_UNALIGNED] = "an unaligned address",
        [HELP_BASE_IN_LIST] = "STM of its own new base",
        [HELP_CARET] = "LDM or STM of the user bank",
        [HELP_UNUSED_FIELD] = "an unused field that is not zero",
        [HELP_WRAP] = "an address wrapping at 26 bits",
        [HELP_PREFETCH] = "a word overwritten after its fetch",
        [HELP_NEVER] = "condition NV",
        [HELP_ODD_MULTIPLY] = "a multiply into Rm or R15",
        [HELP_IDLE_COMPARE] = "a compare without S",
        [HELP_EMPTY_LIST] = "an empty register list",
        [HELP_UNDEFINED] = "an undefined instruction",
        [HELP_CALL] = "SWI",
    };
    return names[help];
}

static Help data_needs(uint32_t word)
{
    unsigned rd = field(word, FIELD_RD);
    unsigned rn = field(word, FIELD_RN);
    if (is_compare(word) && !(word & DATA_SET_FLAGS)) {
        return HELP_IDLE_COMPARE;
    }
    if (rd == PC) {
        return word & DATA_SET_FLAGS ? HELP_WRITE_PSR : HELP_JUMP;
    }
    if (!(word & DATA_IMMEDIATE)) {
        bool late_read =
            (word & DATA_SHIFT_BY_REGISTER) && (rn == PC || field(word, FIELD_RS) == PC);
        if (late_read || field(word, FIELD_RM) == PC) {
            return HELP_READ_R15;
        }
    }
    return (is_compare(word) && rd != 0) || (is_move(word) && rn != 0) ? HELP_UNUSED_FIELD
                                                                       : HELP_NONE;
}

static Help multiply_needs(uint32_t word)
{
    unsigned rd = field(word, FIELD_MULTIPLY_RD);
    unsigned rn = field(word, FIELD_MULTIPLY_RN);
    unsigned rm = field(word, FIELD_RM);
    if (rd == PC || rd == rm) {
        return HELP_ODD_MULTIPLY;
    }
    if (rm == PC || field(word, FIELD_RS) == PC) {
        return HELP_READ_R15;
    }
    if (word & MULTIPLY_ACCUMULATE) {
        return rn == PC ? HELP_READ_R15 : HELP_NONE;
    }
    return rn != 0 ? HELP_UNUSED_FIELD : HELP_NONE;
}

static Help single_needs(uint32_t word, const Registers *registers)
{
    if (field(word, FIELD_RD) == PC) {
        return word & TRANSFER_LOAD ? HELP_JUMP : HELP_READ_R15;
    }
    if (((word & SINGLE_REGISTER_OFFSET) && field(word, FIELD_RM) == PC) ||
        (field(word, FIELD_RN) == PC && single_writes_back(word))) {
        return HELP_READ_R15;
    }
    bool unaligned = !(word & SINGLE_BYTE) && encoding_single_address(word, registers) % 4 != 0;
    return unaligned ? HELP_UNALIGNED : HELP_NONE;
}

static Help block_needs(uint32_t word, const Registers *registers)
{
    unsigned rn = field(word, FIELD_RN);
    if (!(word & BLOCK_LIST)) {
        return HELP_EMPTY_LIST;
    }
    if ((word & BLOCK_LISTS_PC) && (word & TRANSFER_LOAD)) {
        return word & BLOCK_CARET ? HELP_WRITE_PSR : HELP_JUMP;
    }
    if ((word & BLOCK_LISTS_PC) || rn == PC) {
        return HELP_READ_R15;
    }
    if (registers->r[rn] % 4 != 0) {
        return HELP_UNALIGNED;
    }
    uint32_t lowest = encoding_block_address(word, registers->r[rn]);
    if (lowest <= R15_ADDRESS && lowest + encoding_block_size(word) - 4 > R15_ADDRESS) {
        return HELP_WRAP;
    }
    bool base_follows_others = (word >> rn & 1) && (word & ((1U << rn) - 1));
    if (base_follows_others && (word & TRANSFER_WRITE_BACK) && !(word & TRANSFER_LOAD)) {
        return HELP_BASE_IN_LIST;
    }
    return word & BLOCK_CARET ? HELP_CARET : HELP_NONE;
}

static Help branch_needs(uint32_t word, uint32_t address)
{
    if (encoding_branch_target(word, address) > R15_ADDRESS) {
        return HELP_WRAP;
    }
    return word & BRANCH_LINK ? HELP_LINK : HELP_NONE;
}

Help adapter_help_needed(uint32_t word, const Registers *registers)
{
    switch (encoding_class(word)) {
    case CLASS_DATA: return data_needs(word);
    case CLASS_MULTIPLY: return multiply_needs(word);
    case CLASS_SINGLE: return single_needs(word, registers);
    case CLASS_BLOCK: return block_needs(word, registers);
    case CLASS_BRANCH: return branch_needs(word, registers->r[PC] & R15_ADDRESS);
    case CLASS_SWI: return HELP_CALL;
    default: return HELP_UNDEFINED;
    }
}
