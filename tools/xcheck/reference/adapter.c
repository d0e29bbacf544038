/* Stand-ins for the instructions that Unicorn cannot run as they are. */
#include "xcheck/reference/adapter.h"

#include "xcheck/compare/encoding.h"

/* A stand-in gives each operand a register of its own. Unicorn insists on zeros in the fields that
 * an instruction does not use, and these are always Rd's or Rn's. */
enum { SPARE_RD, SPARE_RN, SPARE_RM, SPARE_RS };

/* A stand-in for LDM or STM moves R0 upwards, with R14 as its base. */
enum { SPARE_BASE = LR, BLOCK_CHUNK = SPARE_BASE };

typedef struct {
    const StandIn *stand_in;
    Registers before, after, spare;
} Work;

static uint32_t with_psr(const Work *work, unsigned number, unsigned ahead)
{
    return number == PC ? encoding_r15_ahead(work->before.r[PC], ahead) : work->before.r[number];
}

static uint32_t without_psr(const Work *work, unsigned number, unsigned ahead)
{
    return with_psr(work, number, ahead) & (number == PC ? R15_ADDRESS : UINT32_MAX);
}

static void set_bits_of_r15(Work *work, uint32_t mask, uint32_t value)
{
    work->after.r[PC] = (work->after.r[PC] & ~mask) | (value & mask);
}

static void set_register(Work *work, unsigned number, uint32_t value)
{
    if (number == PC) {
        set_bits_of_r15(work, R15_ADDRESS, value);
    } else {
        work->after.r[number] = value;
    }
}

/* Returns `word` with one operand moved to a spare register. */
static uint32_t substitute(Work *work, uint32_t word, unsigned position, unsigned spare,
                           uint32_t value)
{
    work->spare.r[spare] = value;
    return with_field(word, position, spare);
}

static bool run(Work *work, uint32_t word)
{
    return work->stand_in->run(work->stand_in->context, word, &work->spare);
}

/* ---- Data processing ---- */

static uint32_t data_stand_in(Work *work, uint32_t word)
{
    bool by_register = !(word & DATA_IMMEDIATE) && (word & DATA_SHIFT_BY_REGISTER);
    unsigned ahead = by_register ? 12 : 8;
    uint32_t rn = without_psr(work, field(word, FIELD_RN), ahead);
    word = with_field(word, FIELD_RD, SPARE_RD);
    word = is_move(word) ? with_field(word, FIELD_RN, 0)
                         : substitute(work, word, FIELD_RN, SPARE_RN, rn);
    if (!(word & DATA_IMMEDIATE)) {
        word = substitute(work, word, FIELD_RM, SPARE_RM,
                          with_psr(work, field(word, FIELD_RM), ahead));
    }
    if (by_register) {
        word =
            substitute(work, word, FIELD_RS, SPARE_RS, without_psr(work, field(word, FIELD_RS), 8));
    }
    return word;
}

static bool execute_data(Work *work, uint32_t word)
{
    static const unsigned keeps_result[] = {OP_AND, OP_EOR, OP_SUB, OP_ADD};
    unsigned rd = field(word, FIELD_RD);
    if (is_compare(word) && !(word & DATA_SET_FLAGS)) {
        return true;
    }
    uint32_t stand_in = data_stand_in(work, word);
    if (is_compare(word) && rd == PC) {
        stand_in =
            with_field(stand_in, FIELD_OPCODE, keeps_result[field(word, FIELD_OPCODE) - OP_TST]);
    }
    if (!run(work, stand_in)) {
        return false;
    }
    uint32_t result = work->spare.r[SPARE_RD];
    if (!is_compare(word)) {
        set_register(work, rd, result);
    }
    bool flags_from_result = rd == PC && (word & DATA_SET_FLAGS);
    set_bits_of_r15(work, R15_FLAGS, flags_from_result ? result : work->spare.r[PC]);
    return true;
}

/* ---- Multiplies ---- */

/* Booth's algorithm, two bits at a time, when the multiplicand is the running total itself. */
static uint32_t multiply_by_own_total(uint32_t total, uint32_t multiplier)
{
    unsigned carry = 0;
    for (unsigned shift = 0; shift < 32; shift += 2) {
        unsigned pair = multiplier >> shift & 3;
        int digit = (int)(pair + carry) - (pair >= 2 ? 4 : 0);
        total += (uint32_t)digit * (total << shift);
        carry = pair >= 2;
    }
    return total;
}

static bool execute_multiply(Work *work, uint32_t word)
{
    unsigned rd = field(word, FIELD_MULTIPLY_RD);
    if (rd == PC) {
        return true;
    }
    uint32_t rm = with_psr(work, field(word, FIELD_RM), 12);
    uint32_t rs = without_psr(work, field(word, FIELD_RS), 8);
    uint32_t rn =
        word & MULTIPLY_ACCUMULATE ? with_psr(work, field(word, FIELD_MULTIPLY_RN), 8) : 0;
    if (rd == field(word, FIELD_RM)) {
        /* Unicorn is left only the flags to work out. */
        rn = multiply_by_own_total(rn, rs);
        rm = 0;
    }
    word = with_field(word, FIELD_MULTIPLY_RD, SPARE_RD);
    word = substitute(work, word, FIELD_RM, SPARE_RM, rm);
    word = substitute(work, word, FIELD_RS, SPARE_RS, rs);
    word = word & MULTIPLY_ACCUMULATE ? substitute(work, word, FIELD_MULTIPLY_RN, SPARE_RN, rn)
                                      : with_field(word, FIELD_MULTIPLY_RN, 0);
    if (!run(work, word)) {
        return false;
    }
    set_register(work, rd, work->spare.r[SPARE_RD]);
    set_bits_of_r15(work, R15_FLAGS, work->spare.r[PC]);
    return true;
}

/* ---- Loads and stores ---- */

static bool execute_single(Work *work, uint32_t word)
{
    unsigned rd = field(word, FIELD_RD);
    unsigned rn = field(word, FIELD_RN);
    unsigned excess = word & SINGLE_BYTE ? 0 : encoding_single_address(word, &work->before) % 4;
    word = substitute(work, word, FIELD_RD, SPARE_RD, with_psr(work, rd, 12));
    word = substitute(work, word, FIELD_RN, SPARE_RN, without_psr(work, rn, 8) - excess);
    if (word & SINGLE_REGISTER_OFFSET) {
        word = substitute(work, word, FIELD_RM, SPARE_RM, with_psr(work, field(word, FIELD_RM), 8));
    }
    if (!run(work, word)) {
        return false;
    }
    if (rn != PC) {
        set_register(work, rn, work->spare.r[SPARE_RN] + excess);
    }
    if (word & TRANSFER_LOAD) {
        set_register(work, rd, rotated(work->spare.r[SPARE_RD], 8 * excess));
    }
    return true;
}

/* Loads or stores `values` from the spare base, which moves past them. */
static bool move_chunk(Work *work, uint32_t word, uint32_t *values, unsigned count)
{
    if (count == 0) {
        return true;
    }
    word &= ~(uint32_t)(BLOCK_LIST | BLOCK_CARET);
    word = with_field(word, FIELD_RN, SPARE_BASE) | TRANSFER_WRITE_BACK | ((1U << count) - 1);
    for (unsigned i = 0; i < count; i++) {
        work->spare.r[i] = values[i];
    }
    if (!run(work, word)) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        values[i] = work->spare.r[i];
    }
    return true;
}

/* The longest lists leave no register for the base, so they go in two parts, lower first. */
static bool move_block(Work *work, uint32_t word, uint32_t base, uint32_t *values, unsigned count)
{
    unsigned lower = count < BLOCK_CHUNK ? count : BLOCK_CHUNK;
    unsigned upper = count - lower;
    base &= ~3U;
    work->spare.r[SPARE_BASE] = word & TRANSFER_UP ? base : base - 4 * upper;
    if (!move_chunk(work, word, values, lower)) {
        return false;
    }
    if (!(word & TRANSFER_UP)) {
        work->spare.r[SPARE_BASE] = base;
    }
    return move_chunk(work, word, values + lower, upper);
}

/* Only the first address of a block can be out of range: the others wrap round to zero. */
static bool move_wrapping_block(Work *work, uint32_t word, uint32_t lowest, uint32_t *values,
                                unsigned count)
{
    unsigned below_top = (R15_ADDRESS - lowest) / 4 + 1;
    word = (word | TRANSFER_UP) & ~(uint32_t)TRANSFER_BEFORE;
    return move_block(work, word, lowest, values, below_top) &&
           move_block(work, word, 0, values + below_top, count - below_top);
}

static unsigned list_registers(uint32_t word, unsigned numbers[REGISTER_COUNT])
{
    unsigned count = 0;
    for (unsigned number = 0; number < REGISTER_COUNT; number++) {
        if (word >> number & 1) {
            numbers[count++] = number;
        }
    }
    return count;
}

static bool execute_block(Work *work, uint32_t word)
{
    /* An empty list has R15 in the lowest of its sixteen words. */
    bool empty = !(word & BLOCK_LIST);
    unsigned numbers[REGISTER_COUNT];
    unsigned count = list_registers(empty ? BLOCK_LISTS_PC : word, numbers);
    unsigned room = encoding_block_size(word);

    unsigned rn = field(word, FIELD_RN);
    bool writes_back = (word & TRANSFER_WRITE_BACK) && rn != PC;
    uint32_t base = with_psr(work, rn, 8);
    uint32_t new_base = word & TRANSFER_UP ? base + room : base - room;
    uint32_t values[REGISTER_COUNT] = {0};
    for (unsigned i = 0; i < count; i++) {
        bool is_new_base = writes_back && numbers[i] == rn && i > 0;
        values[i] = is_new_base ? new_base : with_psr(work, numbers[i], 12);
    }
    uint32_t start = word & TRANSFER_UP ? base : new_base + 4 * count;
    uint32_t lowest = encoding_block_address(word, base & ~3U);
    bool wraps = lowest <= R15_ADDRESS && lowest + 4 * (count - 1) > R15_ADDRESS;
    if (wraps ? !move_wrapping_block(work, word, lowest, values, count)
              : !move_block(work, word, start, values, count)) {
        return false;
    }
    if (writes_back) {
        set_register(work, rn, new_base);
    }
    for (unsigned i = 0; i < count && (word & TRANSFER_LOAD); i++) {
        set_register(work, numbers[i], values[i]);
        if (numbers[i] == PC && (word & BLOCK_CARET)) {
            set_bits_of_r15(work, R15_FLAGS, values[i]);
        }
    }
    return true;
}

/* Unicorn takes a branch itself unless the target wraps or the word has been overwritten. */
static bool execute_branch(Work *work, uint32_t word)
{
    if (word & BRANCH_LINK) {
        set_register(work, LR, with_psr(work, PC, 4));
    }
    set_register(work, PC, encoding_branch_target(word, without_psr(work, PC, 0)));
    return true;
}

StepEnd adapter_execute(const StandIn *stand_in, uint32_t word, Registers *registers)
{
    Work work = {.stand_in = stand_in, .before = *registers, .after = *registers};
    work.spare.r[PC] = registers->r[PC] & R15_FLAGS;
    work.after.r[PC] = encoding_r15_ahead(registers->r[PC], 4);
    bool done;
    switch (encoding_class(word)) {
    case CLASS_DATA: done = execute_data(&work, word); break;
    case CLASS_MULTIPLY: done = execute_multiply(&work, word); break;
    case CLASS_SINGLE: done = execute_single(&work, word); break;
    case CLASS_BLOCK: done = execute_block(&work, word); break;
    case CLASS_BRANCH: done = execute_branch(&work, word); break;
    case CLASS_SWI: return STEP_CALL;
    default: return STEP_UNDEFINED;
    }
    if (!done) {
        return STEP_ABORT;
    }
    *registers = work.after;
    return STEP_DONE;
}
