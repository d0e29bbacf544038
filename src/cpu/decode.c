/* Chooses a fast handler for an instruction, and works out all that it can beforehand. */
#include "cpu/fast.h"

#include <string.h>

typedef struct {
    const ArcCpu *cpu;
    const CodePage *page;
    uint32_t word;
    Op op;
} Decoder;

static uint32_t pc_operand(const Decoder *decoder)
{
    return (decoder->op.address + 8) & ARC_PC_MASK;
}

/* False if MEMC1 loses clocks here, which only the general executor accounts for. */
static bool end_with(Decoder *decoder, Ending ending)
{
    ArcSpeed speed = decoder->page->speed;
    uint32_t address = decoder->op.address;
    decoder->op.cost += cost_ending(ending, speed, address);
    return !decoder->cpu->bus.memc1 || memc1_lost_clocks(ending, speed, address + 12) == 0;
}

/* A store could hit a prefetched word only in a page that holds code, and such pages have no
 * shortcut for stores. But the next page may not have been run yet. */
static bool prefetches_from_next_page(const Decoder *decoder)
{
    return decoder->op.address % ARC_PAGE_SIZE >= ARC_PAGE_SIZE - 8;
}

static bool is_conditional(const Decoder *decoder)
{
    return condition_field(decoder->word) != CONDITION_ALWAYS;
}

static bool jumps_are_observed(const Decoder *decoder)
{
    return decoder->cpu->jump_watchers;
}

static OperandForm decode_shift(Decoder *decoder)
{
    uint32_t word = decoder->word;
    Op *op = &decoder->op;
    op->rm = (uint8_t)rm_field(word);
    op->rs = (uint8_t)(bit(word, BIT_SHIFT_BY_REGISTER) ? rs_field(word) : PC);
    op->shift_type = (uint8_t)shift_type_field(word);
    op->amount = (uint8_t)shift_amount_field(word);
    if (bit(word, BIT_SHIFT_BY_REGISTER) || op->shift_type == ROR) {
        return OPERAND_OTHER;
    }
    if (op->amount == 0) {
        return op->shift_type == LSL ? OPERAND_REGISTER : OPERAND_OTHER;
    }
    return (OperandForm)(OPERAND_LSL + op->shift_type);
}

/* A data operation that writes R15. */
static Handler *decode_data_jump(Decoder *decoder, OperandForm form)
{
    Op *op = &decoder->op;
    if (is_comparison(op->opcode)) {
        end_with(decoder, END_PLAIN);
        return op->sets_flags && !prefetches_from_next_page(decoder) ? fast_r15_handler(op)
                                                                     : fast_defer;
    }
    if (jumps_are_observed(decoder)) {
        return fast_defer;
    }
    if (op->sets_flags || op->is_immediate || op->rm == PC) {
        return fast_r15_handler(op);
    }
    if (op->opcode == MOV && form == OPERAND_REGISTER) {
        return is_conditional(decoder) ? fast_return_if : fast_return;
    }
    op->constant = op->rn == PC ? pc_operand(decoder) : 0;
    return fast_computed_jump;
}

/* A data operation on the PC, which is a constant here. */
static Handler *decode_address(Decoder *decoder, OperandForm form)
{
    Op *op = &decoder->op;
    if (!op->sets_flags && op->is_immediate && (op->opcode == ADD || op->opcode == SUB)) {
        Shifted offset = {.value = op->constant};
        op->constant = alu(op->opcode, pc_operand(decoder), offset, 0).value;
        return fast_data_handler(MOV, false, form, is_conditional(decoder));
    }
    if (!op->sets_flags && op->opcode == ADD && (form == OPERAND_REGISTER || form == OPERAND_LSL)) {
        op->constant = pc_operand(decoder);
        return fast_index_from_pc;
    }
    return fast_r15_handler(op);
}

static Handler *decode_data(Decoder *decoder)
{
    uint32_t word = decoder->word;
    Op *op = &decoder->op;
    op->opcode = (uint8_t)opcode_field(word);
    op->sets_flags = bit(word, BIT_SET_FLAGS);
    op->is_immediate = bit(word, BIT_IMMEDIATE);
    OperandForm form = OPERAND_IMMEDIATE;
    if (op->is_immediate) {
        op->constant = immediate_value(word);
        op->amount = (uint8_t)immediate_rotation(word);
    } else {
        form = decode_shift(decoder);
    }
    bool pc_is_first = op->rn == PC && op->opcode != MOV && op->opcode != MVN;
    if (shifts_by_register(word) && (pc_is_first || op->rd == PC || op->rm == PC || op->rs == PC)) {
        return fast_defer;
    }
    if (op->rd == PC) {
        return decode_data_jump(decoder, form);
    }
    if (!end_with(decoder, shifts_by_register(word) ? END_SHIFT : END_PLAIN)) {
        return fast_defer;
    }
    if (op->rm == PC) {
        return fast_r15_handler(op);
    }
    return pc_is_first
               ? decode_address(decoder, form)
               : fast_data_handler(op->opcode, op->sets_flags, form, is_conditional(decoder));
}

static Handler *decode_multiply(Decoder *decoder)
{
    uint32_t word = decoder->word;
    Op *op = &decoder->op;
    bool accumulates = bit(word, BIT_ACCUMULATE);
    op->rd = (uint8_t)rn_field(word);
    op->rn = (uint8_t)(accumulates ? rd_field(word) : PC);
    op->rm = (uint8_t)rm_field(word);
    op->rs = (uint8_t)rs_field(word);
    op->sets_flags = bit(word, BIT_SET_FLAGS);
    bool uses_pc = op->rd == PC || op->rm == PC || op->rs == PC || (accumulates && op->rn == PC);
    return uses_pc || op->rd == op->rm || decoder->cpu->bus.memc1 ||
                   !end_with(decoder, END_MULTIPLY)
               ? fast_defer
               : fast_multiply;
}

static OffsetForm decode_offset(Decoder *decoder)
{
    Op *op = &decoder->op;
    OperandForm shift = decode_shift(decoder);
    if (shift == OPERAND_ASR || shift == OPERAND_OTHER || op->down || op->rd == PC ||
        transfer_writes_back(decoder->word)) {
        return OFFSET_OTHER;
    }
    op->index_mask = shift == OPERAND_LSR ? UINT32_MAX >> op->amount : UINT32_MAX << op->amount;
    op->amount = shift == OPERAND_LSR ? op->amount : (uint8_t)(32 - op->amount);
    return OFFSET_INDEX;
}

static Handler *decode_transfer(Decoder *decoder)
{
    uint32_t word = decoder->word;
    Op *op = &decoder->op;
    bool load = bit(word, BIT_LOAD);
    bool register_offset = bit(word, BIT_REGISTER_OFFSET);
    bool writeback = transfer_writes_back(word);
    op->pre_index = bit(word, BIT_PRE_INDEX);
    op->down = !bit(word, BIT_UP);
    op->cost += cost_non_sequential(ARC_DRAM_SPEED);
    OffsetForm form = OFFSET_IMMEDIATE;
    if (register_offset) {
        form = decode_offset(decoder);
    } else {
        op->constant = op->down ? 0U - bits(word, 11, 0) : bits(word, 11, 0);
    }
    op->constant += op->rn == PC ? pc_operand(decoder) : 0;
    if (op->rm == PC || (op->rn == PC && writeback) || transfer_is_unprivileged(word)) {
        return fast_defer;
    }
    if (op->rd == PC && load && !bit(word, BIT_BYTE) && !writeback &&
        !jumps_are_observed(decoder)) {
        op->cost += cost_internal(1);
        return register_offset ? fast_index_and_jump : fast_load_and_jump;
    }
    if (op->rd == PC || (!load && prefetches_from_next_page(decoder)) ||
        !end_with(decoder, load ? END_LOAD : END_STORE)) {
        return fast_defer;
    }
    return fast_transfer_handler(load, bit(word, BIT_BYTE), form, writeback,
                                 is_conditional(decoder));
}

static Handler *decode_block(Decoder *decoder)
{
    uint32_t word = decoder->word;
    Op *op = &decoder->op;
    Block block = block_of(word);
    bool writeback = bit(word, BIT_WRITEBACK);
    bool lists_pc = block_lists_pc(&block);
    memcpy(op->registers, block.registers, sizeof op->registers);
    op->start = (int8_t)block.start;
    op->step = (int8_t)(writeback ? block.step : 0);
    op->cost += cost_unbroken_burst(ARC_DRAM_SPEED, block.count);
    op->amount = (uint8_t)block.count;
    bool moves_user_bank = bit(word, BIT_HAT) && !(lists_pc && bit(word, BIT_LOAD));
    if (op->rn == PC || moves_user_bank) {
        return fast_defer;
    }
    if (!bit(word, BIT_LOAD)) {
        bool plain = !lists_pc && !(writeback && bit(word, op->rn));
        return plain && !prefetches_from_next_page(decoder) && end_with(decoder, END_STORE)
                   ? fast_block_handler(BLOCK_STORE, block.count)
                   : fast_defer;
    }
    if (lists_pc) {
        op->cost += cost_internal(1);
        if (jumps_are_observed(decoder)) {
            return fast_defer;
        }
        return bit(word, BIT_HAT) ? fast_return_with_psr
                                  : fast_block_handler(BLOCK_LOAD_AND_JUMP, block.count);
    }
    return end_with(decoder, END_LOAD_MULTIPLE) ? fast_block_handler(BLOCK_LOAD, block.count)
                                                : fast_defer;
}

static Handler *decode_branch(Decoder *decoder)
{
    Op *op = &decoder->op;
    uint32_t target = branch_target(decoder->word, op->address);
    bool links = bit(decoder->word, BIT_LINK);
    if (links && (jumps_are_observed(decoder) || pc_operand(decoder) == 0)) {
        return fast_defer;
    }
    if (target / ARC_PAGE_SIZE != op->address / ARC_PAGE_SIZE) {
        Handler *call = is_conditional(decoder) ? fast_call_if : fast_call;
        op->constant = target;
        return links ? call : fast_branch;
    }
    op->target = &decoder->page->ops[target / 4 % WORDS_PER_PAGE];
    op->cost += cost_refill(decoder->page->speed, target);
    return links ? fast_call_nearby : fast_branch_nearby;
}

static Handler *choose_handler(Decoder *decoder)
{
    if (is_marked(decoder->cpu, decoder->op.address)) {
        return fast_marked;
    }
    switch (classify(decoder->word)) {
    case CLASS_DATA: return decode_data(decoder);
    case CLASS_MULTIPLY: return decode_multiply(decoder);
    case CLASS_TRANSFER: return decode_transfer(decoder);
    case CLASS_BLOCK: return decode_block(decoder);
    case CLASS_BRANCH: return decode_branch(decoder);
    default: return fast_defer;
    }
}

Op cpu_decode(const ArcCpu *cpu, const CodePage *page, uint32_t address)
{
    uint32_t word = read_le32(page->memory + address % ARC_PAGE_SIZE);
    Decoder decoder = {.cpu = cpu, .page = page, .word = word};
    decoder.op = (Op){
        .cost = COST_INSTRUCTION,
        .address = address,
        .condition = condition_set(condition_field(word)),
        .skip_cost = COST_INSTRUCTION + cost_ending(END_PLAIN, page->speed, address),
        .rd = (uint8_t)rd_field(word),
        .rn = (uint8_t)rn_field(word),
    };
    Handler *handler = choose_handler(&decoder);
    decoder.op.handler = handler == fast_defer ? fast_skip_or_defer : handler;
    return cpu->tracker ? cpu_track_op(cpu, page, decoder.op) : decoder.op;
}
