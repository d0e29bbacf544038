/* Stand-ins for the instructions that Unicorn cannot run as they are. */
#include "xcheck/reference/adapter.h"

#include <string.h>

#include "xcheck/compare/encoding.h"
#include "xcheck/compare/memory.h"

/* A stand-in gives each operand a register of its own. Unicorn insists on zeros in the fields that
 * an instruction does not use, and these are always Rd's or Rn's. */
enum { SPARE_RD, SPARE_RN, SPARE_RM, SPARE_RS };

/* A stand-in for LDM or STM moves R0 upwards, with R14 as its base. */
enum { SPARE_BASE = LR, BLOCK_CHUNK = SPARE_BASE };

typedef struct {
    const StandIn *stand_in;
    Registers before, after, spare;
    Vector raised;
} Work;

static uint32_t with_psr(const Work *work, unsigned number, unsigned ahead)
{
    return number == PC ? encoding_r15_ahead(work->before.r[PC], ahead) : work->before.r[number];
}

static uint32_t without_psr(const Work *work, unsigned number, unsigned ahead)
{
    return with_psr(work, number, ahead) & (number == PC ? R15_ADDRESS : UINT32_MAX);
}

/* The ALU makes it, as R15 less 4. */
static uint32_t link_at(uint32_t r15, unsigned ahead)
{
    return encoding_r15_ahead(r15, ahead + 4) - 4;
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

static void change_mode(const Work *work, Registers *registers, ProcessorMode mode)
{
    work->stand_in->change_mode(work->stand_in->context, registers, mode);
}

/* User mode can change only the flags. */
static void set_psr(Work *work, uint32_t value)
{
    if (mode_in(&work->before) == IN_USR) {
        set_bits_of_r15(work, R15_FLAGS, value);
    } else {
        change_mode(work, &work->after, (ProcessorMode)(value & R15_MODE));
        set_bits_of_r15(work, R15_PSR, value);
    }
}

/* Returns `word` with one operand moved to a spare register. */
static uint32_t substitute(Work *work, uint32_t word, unsigned position, unsigned spare,
                           uint32_t value)
{
    work->spare.r[spare] = value;
    return with_field(word, position, spare);
}

/* Only a transfer can fail. */
static bool run(Work *work, uint32_t word)
{
    return work->stand_in->run(work->stand_in->context, word, &work->spare);
}

/* ---- Data processing ---- */

static uint32_t data_stand_in(Work *work, uint32_t word)
{
    bool by_register = shifts_by_register(word);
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

static void execute_data(Work *work, uint32_t word)
{
    static const unsigned keeps_result[] = {OP_AND, OP_EOR, OP_SUB, OP_ADD};
    unsigned rd = field(word, FIELD_RD);
    if (is_compare(word) && !(word & DATA_SET_FLAGS)) {
        return;
    }
    uint32_t stand_in = data_stand_in(work, word);
    if (is_compare(word) && rd == PC) {
        stand_in =
            with_field(stand_in, FIELD_OPCODE, keeps_result[field(word, FIELD_OPCODE) - OP_TST]);
    }
    run(work, stand_in);
    uint32_t result = work->spare.r[SPARE_RD];
    if (!is_compare(word)) {
        set_register(work, rd, result);
    }
    if (rd == PC && (word & DATA_SET_FLAGS)) {
        set_psr(work, result);
    } else {
        set_bits_of_r15(work, R15_FLAGS, work->spare.r[PC]);
    }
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

static void execute_multiply(Work *work, uint32_t word)
{
    unsigned rd = field(word, FIELD_MULTIPLY_RD);
    if (rd == PC) {
        return;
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
    run(work, word);
    set_register(work, rd, work->spare.r[SPARE_RD]);
    set_bits_of_r15(work, R15_FLAGS, work->spare.r[PC]);
}

/* ---- Loads and stores ---- */

Vector adapter_abort_at(uint32_t address)
{
    return address >= MEMORY_SIZE ? VECTOR_ADDRESS : VECTOR_DATA_ABORT;
}

/* What the memory sees of an access beyond 26 bits: LDR or LDRB R0, [R1]. */
static void read_low_lines(Work *work, uint32_t address, bool is_byte)
{
    work->spare.r[SPARE_RN] = address % MEMORY_SIZE & (is_byte ? UINT32_MAX : R15_ADDRESS);
    run(work, with_field(0xE5900000 | (is_byte ? SINGLE_BYTE : 0), FIELD_RN, SPARE_RN));
    work->raised = VECTOR_ADDRESS;
}

static void execute_single(Work *work, uint32_t word)
{
    unsigned rd = field(word, FIELD_RD);
    unsigned rn = field(word, FIELD_RN);
    uint32_t address = encoding_single_address(word, &work->before);
    if (address >= MEMORY_SIZE) {
        read_low_lines(work, address, word & SINGLE_BYTE);
        return;
    }
    Registers later = work->before;
    later.r[PC] = encoding_r15_ahead(later.r[PC], 4);
    uint32_t base_of_load = encoding_single_address(word | TRANSFER_BEFORE, &later);
    bool sees_later_pc =
        (word & TRANSFER_LOAD) &&
        (rn == PC || ((word & SINGLE_REGISTER_OFFSET) && field(word, FIELD_RM) == PC));
    unsigned excess = word & SINGLE_BYTE ? 0 : address % 4;
    word = substitute(work, word, FIELD_RD, SPARE_RD, with_psr(work, rd, 12));
    word = substitute(work, word, FIELD_RN, SPARE_RN, without_psr(work, rn, 8) - excess);
    if (word & SINGLE_REGISTER_OFFSET) {
        word = substitute(work, word, FIELD_RM, SPARE_RM, with_psr(work, field(word, FIELD_RM), 8));
    }
    if (!run(work, word)) {
        work->raised = adapter_abort_at(address);
        return;
    }
    if (single_writes_back(word)) {
        set_register(work, rn, sees_later_pc ? base_of_load : work->spare.r[SPARE_RN] + excess);
    }
    if (word & TRANSFER_LOAD) {
        set_register(work, rd, rotated(work->spare.r[SPARE_RD], 8 * excess));
    }
}

/* Loads or stores `values` from the spare base, which moves past them. */
static void move_chunk(Work *work, uint32_t word, uint32_t *values, unsigned count)
{
    if (count == 0) {
        return;
    }
    word &= ~(uint32_t)(BLOCK_LIST | BLOCK_CARET);
    word = with_field(word, FIELD_RN, SPARE_BASE) | TRANSFER_WRITE_BACK | ((1U << count) - 1);
    memcpy(work->spare.r, values, count * sizeof *values);
    run(work, word);
    memcpy(values, work->spare.r, count * sizeof *values);
}

/* The longest lists leave no register for the base, so they go in two parts, lower first. */
static void move_chunks(Work *work, uint32_t word, uint32_t base, uint32_t *values, unsigned count)
{
    unsigned lower = count < BLOCK_CHUNK ? count : BLOCK_CHUNK;
    unsigned upper = count - lower;
    base &= ~3U;
    work->spare.r[SPARE_BASE] = word & TRANSFER_UP ? base : base - 4 * upper;
    move_chunk(work, word, values, lower);
    if (!(word & TRANSFER_UP)) {
        work->spare.r[SPARE_BASE] = base;
    }
    move_chunk(work, word, values + lower, upper);
}

/* Moves a block a word at a time, since an ARM2 goes on past one that fails, and wraps past the top
 * of memory. Returns how many came before the first that failed. */
static unsigned move_words(Work *work, uint32_t word, uint32_t lowest, uint32_t *values,
                           unsigned count)
{
    /* LDR or STR R0, [R1], under the same condition. */
    uint32_t stand_in = (word & (0xF0000000 | TRANSFER_LOAD)) | 0x05800000;
    stand_in = with_field(with_field(stand_in, FIELD_RD, SPARE_RD), FIELD_RN, SPARE_RN);
    if (lowest >= MEMORY_SIZE) {
        for (unsigned i = 0; i < count; i++) {
            read_low_lines(work, lowest + 4 * i, false);
        }
        return 0;
    }
    unsigned moved = count;
    for (unsigned i = 0; i < count; i++) {
        work->spare.r[SPARE_RD] = values[i];
        work->spare.r[SPARE_RN] = (lowest + 4 * i) & R15_ADDRESS;
        if (!run(work, stand_in) && moved == count) {
            work->raised = VECTOR_DATA_ABORT;
            moved = i;
        }
        values[i] = work->spare.r[SPARE_RD];
    }
    return moved;
}

typedef struct {
    unsigned numbers[REGISTER_COUNT], count;
    unsigned rn;
    bool writes_back;
    uint32_t base, new_base;
    ProcessorMode bank; /* whose registers it moves */
} Block;

static Block describe_block(const Work *work, uint32_t word)
{
    Block block = {.rn = field(word, FIELD_RN)};
    /* An empty list has R15 in the lowest of its sixteen words. */
    uint32_t list = word & BLOCK_LIST ? word : BLOCK_LISTS_PC;
    for (unsigned number = 0; number < REGISTER_COUNT; number++) {
        if (list >> number & 1) {
            block.numbers[block.count++] = number;
        }
    }
    uint32_t base = with_psr(work, block.rn, 8), room = encoding_block_size(word);
    block.writes_back = (word & TRANSFER_WRITE_BACK) && block.rn != PC;
    block.base = base;
    block.new_base = word & TRANSFER_UP ? base + room : base - room;
    block.bank = block_moves_user_bank(word) ? IN_USR : mode_in(&work->before);
    return block;
}

/* Returns how many words came before the first that failed. */
static unsigned move_block(Work *work, uint32_t word, const Block *block, uint32_t *values)
{
    if (!work->stand_in->block_is_clear(work->stand_in->context, word, block->base)) {
        return move_words(work, word, encoding_block_address(word, block->base), values,
                          block->count);
    }
    uint32_t start = word & TRANSFER_UP ? block->base : block->new_base + 4 * block->count;
    move_chunks(work, word, start, values, block->count);
    return block->count;
}

/* The base goes back to the bank that is stored, once the first word has gone. */
static void store_block(Work *work, uint32_t word)
{
    Block block = describe_block(work, word);
    uint32_t values[REGISTER_COUNT] = {0};
    change_mode(work, &work->after, block.bank);
    for (unsigned i = 0; i < block.count; i++) {
        unsigned number = block.numbers[i];
        values[i] = number == PC ? with_psr(work, PC, 12) : work->after.r[number];
        if (block.writes_back) {
            work->after.r[block.rn] = block.new_base;
        }
    }
    change_mode(work, &work->after, mode_in(&work->before));
    move_block(work, word, &block, values);
}

static void load_block(Work *work, uint32_t word)
{
    Block block = describe_block(work, word);
    uint32_t values[REGISTER_COUNT] = {0};
    unsigned arrived = move_block(work, word, &block, values);
    if (work->raised && arrived > 0) {
        arrived--; /* the word before the one that fails is lost too */
    }
    if (block.writes_back) {
        work->after.r[block.rn] = block.new_base;
    }
    uint32_t base = work->after.r[block.rn];
    change_mode(work, &work->after, block.bank);
    for (unsigned i = 0; i < arrived; i++) {
        set_register(work, block.numbers[i], values[i]);
    }
    change_mode(work, &work->after, mode_in(&work->before));
    if (work->raised) {
        work->after.r[block.rn] = base;
    } else if ((word & BLOCK_CARET) && block_moves_pc(word)) {
        set_psr(work, values[block.count - 1]);
    }
}

/* Unicorn takes a branch itself unless the target wraps or the word has been overwritten. */
static void execute_branch(Work *work, uint32_t word)
{
    if (word & BRANCH_LINK) {
        set_register(work, LR, link_at(work->before.r[PC], 4));
    }
    set_register(work, PC, encoding_branch_target(word, without_psr(work, PC, 0)));
}

Vector adapter_execute(const StandIn *stand_in, uint32_t word, Registers *registers)
{
    Work work = {.stand_in = stand_in, .before = *registers, .after = *registers};
    work.spare.r[PC] = registers->r[PC] & R15_FLAGS;
    work.after.r[PC] = encoding_r15_ahead(registers->r[PC], 4);
    switch (encoding_class(word)) {
    case CLASS_DATA: execute_data(&work, word); break;
    case CLASS_MULTIPLY: execute_multiply(&work, word); break;
    case CLASS_SINGLE: execute_single(&work, word); break;
    case CLASS_BLOCK: (word & TRANSFER_LOAD ? load_block : store_block)(&work, word); break;
    case CLASS_BRANCH: execute_branch(&work, word); break;
    case CLASS_SWI: return VECTOR_SWI;
    default: return VECTOR_UNDEFINED;
    }
    if (work.raised) {
        work.after.r[PC] = registers->r[PC];
    }
    *registers = work.after;
    return work.raised;
}

/* ---- Exceptions ---- */

/* Unicorn hands every exception to its caller, so it can do no more of this than switch banks. */
void adapter_enter(const StandIn *stand_in, Vector vector, Registers *registers)
{
    bool is_of_data = vector == VECTOR_DATA_ABORT || vector == VECTOR_ADDRESS;
    uint32_t link = link_at(registers->r[PC], is_of_data ? 8 : 4);
    ProcessorMode mode = vector == VECTOR_FIQ ? IN_FIQ : vector == VECTOR_IRQ ? IN_IRQ : IN_SVC;
    stand_in->change_mode(stand_in->context, registers, mode);
    registers->r[LR] = link;
    registers->r[PC] =
        (registers->r[PC] & R15_PSR) | R15_I | (mode == IN_FIQ ? R15_F : 0) | 4 * vector;
}
