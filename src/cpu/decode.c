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

static Handler *decode_data_jump(Decoder *decoder, Opcode opcode, OperandForm form)
{
    uint32_t word = decoder->word;
    if (bit(word, BIT_SET_FLAGS) || is_comparison(opcode) || form == OPERAND_IMMEDIATE ||
        shifts_by_register(word) || jumps_are_observed(decoder)) {
        return fast_defer;
    }
    if (opcode == MOV && form == OPERAND_REGISTER) {
        return fast_jump_to_register;
    }
    decoder->op.opcode = (uint8_t)opcode;
    decoder->op.constant = decoder->op.rn == PC ? pc_operand(decoder) : 0;
    return fast_computed_jump;
}

/* A data operation on the PC, which is a constant here. */
static Handler *decode_address(Decoder *decoder, Opcode opcode, OperandForm form)
{
    Op *op = &decoder->op;
    if (bit(decoder->word, BIT_SET_FLAGS) || (opcode != ADD && opcode != SUB)) {
        return fast_defer;
    }
    if (form == OPERAND_IMMEDIATE) {
        op->constant = alu(opcode, pc_operand(decoder), (Shifted){.value = op->constant}, 0).value;
        return fast_data_handler(MOV, false, form, is_conditional(decoder));
    }
    op->constant = pc_operand(decoder);
    return opcode == ADD && (form == OPERAND_REGISTER || form == OPERAND_LSL) ? fast_index_from_pc
                                                                              : fast_defer;
}

static Handler *decode_data(Decoder *decoder)
{
    uint32_t word = decoder->word;
    Op *op = &decoder->op;
    Opcode opcode = opcode_field(word);
    bool set_flags = bit(word, BIT_SET_FLAGS);
    OperandForm form = OPERAND_IMMEDIATE;
    if (bit(word, BIT_IMMEDIATE)) {
        op->constant = immediate_value(word);
        op->amount = (uint8_t)immediate_rotation(word);
    } else {
        form = decode_shift(decoder);
        if (op->rm == PC || (shifts_by_register(word) && op->rs == PC)) {
            return fast_defer;
        }
    }
    if (op->rd == PC) {
        return decode_data_jump(decoder, opcode, form);
    }
    if (!end_with(decoder, shifts_by_register(word) ? END_SHIFT : END_PLAIN)) {
        return fast_defer;
    }
    if (op->rn == PC && opcode != MOV && opcode != MVN) {
        return decode_address(decoder, opcode, form);
    }
    return fast_data_handler(opcode, set_flags, form, is_conditional(decoder));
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
    if (register_offset) {
        decode_shift(decoder);
    } else {
        op->constant = op->down ? 0U - bits(word, 11, 0) : bits(word, 11, 0);
        op->constant += op->rn == PC ? pc_operand(decoder) : 0;
    }
    if (op->rd == PC && load && !bit(word, BIT_BYTE) && !register_offset && !writeback) {
        op->cost += cost_internal(1);
        return jumps_are_observed(decoder) ? fast_defer : fast_load_and_jump;
    }
    if (op->rd == PC || op->rm == PC || (op->rn == PC && (register_offset || writeback)) ||
        transfer_is_unprivileged(word) || (!load && prefetches_from_next_page(decoder)) ||
        !end_with(decoder, load ? END_LOAD : END_STORE)) {
        return fast_defer;
    }
    return fast_transfer_handler(load, bit(word, BIT_BYTE), register_offset, writeback,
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
    op->cost += cost_unbroken_burst(block.count);
    if (op->rn == PC || bit(word, BIT_HAT)) {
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
        return jumps_are_observed(decoder) ? fast_defer
                                           : fast_block_handler(BLOCK_LOAD_AND_JUMP, block.count);
    }
    return end_with(decoder, END_LOAD_MULTIPLE) ? fast_block_handler(BLOCK_LOAD, block.count)
                                                : fast_defer;
}

static Handler *decode_branch(Decoder *decoder)
{
    Op *op = &decoder->op;
    uint32_t target = branch_target(decoder->word, op->address);
    op->constant = target;
    if (bit(decoder->word, BIT_LINK)) {
        return jumps_are_observed(decoder) ? fast_defer : fast_branch_and_link;
    }
    if (target / ARC_PAGE_SIZE != op->address / ARC_PAGE_SIZE) {
        return fast_branch;
    }
    op->distance = ((int32_t)target - (int32_t)op->address) / 4 * (int32_t)sizeof(Op);
    op->cost += cost_refill(decoder->page->speed, target);
    return fast_branch_nearby;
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
        .skip_clocks = (uint8_t)(cost_ending(END_PLAIN, page->speed, address) / COST_CLOCK),
        .rd = (uint8_t)rd_field(word),
        .rn = (uint8_t)rn_field(word),
    };
    decoder.op.handler = choose_handler(&decoder);
    return decoder.op;
}
