/* Where Unicorn is not an ARM2. */
#include "xcheck/compare/encoding.h"
#include "xcheck/compare/memory.h"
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
        [HELP_ABORT] = "an abort or an address exception",
        [HELP_INTERRUPT] = "an interrupt that follows it",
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
    if (rd == PC && (word & DATA_SET_FLAGS)) {
        return HELP_WRITE_PSR;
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
    if (field(word, FIELD_RD) == PC && (!(word & TRANSFER_LOAD) || (word & SINGLE_BYTE))) {
        return HELP_READ_R15;
    }
    if (((word & SINGLE_REGISTER_OFFSET) && field(word, FIELD_RM) == PC) ||
        (field(word, FIELD_RN) == PC && single_writes_back(word))) {
        return HELP_READ_R15;
    }
    if (encoding_single_address(word, registers) >= MEMORY_SIZE) {
        return HELP_ABORT;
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
    if ((word & BLOCK_LISTS_PC) && (word & TRANSFER_LOAD) && (word & BLOCK_CARET)) {
        return HELP_WRITE_PSR;
    }
    if (((word & BLOCK_LISTS_PC) && !(word & TRANSFER_LOAD)) || rn == PC) {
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
    /* Unicorn moves the user bank itself, but only from another mode, and not with writeback. */
    bool is_plain = mode_in(registers) != IN_USR && !(word & TRANSFER_WRITE_BACK);
    return (word & BLOCK_CARET) && !is_plain ? HELP_CARET : HELP_NONE;
}

static Help branch_needs(uint32_t word, uint32_t address)
{
    if (encoding_branch_target(word, address) > R15_ADDRESS) {
        return HELP_WRAP;
    }
    return word & BRANCH_LINK ? HELP_LINK : HELP_NONE;
}

/* Unicorn can work out where a jump leads, but not cut that down to 26 bits. */
static void plan_for(Plan *plan, Help help, bool jumps)
{
    plan->in_place = help == HELP_NONE;
    plan->jumps = jumps;
    plan->help = jumps && help != HELP_WRITE_PSR && help != HELP_EMPTY_LIST ? HELP_JUMP : help;
}

void adapter_plan(Plan *plan, uint32_t word, const Registers *registers)
{
    bool names_pc = field(word, FIELD_RD) == PC, loads = word & TRANSFER_LOAD;
    *plan = (Plan){0};
    switch (encoding_class(word)) {
    case CLASS_DATA: plan_for(plan, data_needs(word), names_pc && !is_compare(word)); break;
    case CLASS_MULTIPLY: plan_for(plan, multiply_needs(word), false); break;
    case CLASS_SINGLE:
        plan_for(plan, single_needs(word, registers),
                 (loads && names_pc) || (field(word, FIELD_RN) == PC && single_writes_back(word)));
        plan->is_translated = single_is_translated(word);
        break;
    case CLASS_BLOCK:
        plan_for(plan, block_needs(word, registers), loads && block_moves_pc(word));
        plan->is_block = true;
        plan->moves_user_bank = block_moves_user_bank(word);
        break;
    case CLASS_BRANCH:
        plan->help = branch_needs(word, next_address(registers));
        plan->in_place = plan->help != HELP_WRAP;
        plan->jumps = true;
        break;
    case CLASS_SWI: plan->help = HELP_CALL; break;
    default: plan->help = HELP_UNDEFINED; break;
    }
}
