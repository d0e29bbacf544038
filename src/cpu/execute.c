/* The general executor: any instruction, in any mode, from any memory, with its pipeline. */
#include "cpu/core.h"

/* One instruction on its way. */
typedef struct {
    ArcCpu *cpu;
    uint32_t word, address;
    ArcSpeed fetch_speed;
    enum { FALLS_THROUGH, JUMPS, RAISES } outcome;
    Ending ending;
    unsigned words_or_steps; /* of an LDM or a multiply */
    uint32_t target;
    ArcException exception;
    uint32_t detail;
} Step;

static void jump(Step *step, uint32_t target)
{
    step->outcome = JUMPS;
    step->target = target & ARC_PC_MASK;
}

static void fail(Step *step, ArcException exception, uint32_t detail)
{
    if (step->outcome != RAISES) {
        step->outcome = RAISES;
        step->exception = exception;
        step->detail = detail;
    }
}

static void fail_access(Step *step, uint32_t address)
{
    fail(step, address >= ARC_ADDRESS_SPACE ? ARC_EXCEPTION_ADDRESS : ARC_EXCEPTION_DATA_ABORT,
         address);
}

/* R15 reads `ahead` of the instruction. Only the shifter's input and the data bus carry the PSR. */
static uint32_t read_without_psr(const Step *step, unsigned number, uint32_t ahead)
{
    return number == PC ? (step->address + ahead) & ARC_PC_MASK : step->cpu->state.r[number];
}

static uint32_t read_with_psr(const Step *step, unsigned number, uint32_t ahead)
{
    return read_without_psr(step, number, ahead) | (number == PC ? step->cpu->state.psr : 0);
}

static void write_psr(ArcCpu *cpu, uint32_t value)
{
    cpu_set_psr(cpu, psr_if_written(cpu, value));
}

static void write_register(Step *step, unsigned number, uint32_t value)
{
    if (number == PC) {
        jump(step, value);
    } else {
        step->cpu->state.r[number] = value;
    }
}

static Shifted shifted_register(const Step *step, uint32_t ahead)
{
    uint32_t word = step->word;
    Flags flags = current_flags(step->cpu);
    if (bit(word, BIT_SHIFT_BY_REGISTER)) {
        return shift_by_register(shift_type_field(word), read_with_psr(step, rm_field(word), 12),
                                 read_without_psr(step, rs_field(word), 8) & 0xFF, flags);
    }
    return shift_by_constant(shift_type_field(word), read_with_psr(step, rm_field(word), ahead),
                             shift_amount_field(word), flags);
}

static void data_operation(Step *step)
{
    ArcCpu *cpu = step->cpu;
    uint32_t word = step->word;
    Flags flags = current_flags(cpu);
    Opcode opcode = opcode_field(word);
    Shifted operand = bit(word, BIT_IMMEDIATE)
                          ? shift_immediate(immediate_value(word), immediate_rotation(word), flags)
                          : shifted_register(step, 8);
    /* Reading Rs takes a cycle, during which the PC moves on. */
    bool late = shifts_by_register(word);
    AluResult result =
        alu(opcode, read_without_psr(step, rn_field(word), late ? 12 : 8), operand, flags);
    step->ending = late ? END_SHIFT : END_PLAIN;

    if (!is_comparison(opcode)) {
        write_register(step, rd_field(word), result.value);
    }
    if (bit(word, BIT_SET_FLAGS) && rd_field(word) == PC) {
        write_psr(cpu, result.value);
    } else if (bit(word, BIT_SET_FLAGS)) {
        cpu->state.psr = psr_with_flags(cpu, result.flags);
    }
}

static void multiply(Step *step)
{
    ArcCpu *cpu = step->cpu;
    uint32_t word = step->word;
    unsigned rd = rn_field(word); /* these two fields change places here */
    unsigned rn = rd_field(word);
    uint32_t multiplier = read_without_psr(step, rs_field(word), 8);
    uint32_t total = bit(word, BIT_ACCUMULATE) ? read_with_psr(step, rn, 8) : 0;
    total = rd == rm_field(word) ? booth_on_own_total(total, multiplier)
                                 : total + read_with_psr(step, rm_field(word), 12) * multiplier;

    step->words_or_steps = booth_steps(multiplier);
    charge(cpu, cost_booth_steps(step->words_or_steps - 1, step->fetch_speed, cpu->bus.memc1));
    report_idle(cpu, cpu->bus.memc1 ? 0 : step->words_or_steps - 1);
    step->ending = END_MULTIPLY;
    if (rd == PC) {
        return;
    }
    cpu->state.r[rd] = total;
    if (bit(word, BIT_SET_FLAGS)) {
        cpu->state.psr = psr_with_flags(cpu, multiply_flags(total, current_flags(cpu)));
    }
}

/* Beyond 26 bits the memory still sees the low ones, but only ever as a read. */
static bool transfer(Step *step, uint32_t address, unsigned size, bool privileged, bool is_load,
                     uint32_t *value)
{
    if (address >= ARC_ADDRESS_SPACE) {
        arc_cpu_load(step->cpu, address % ARC_ADDRESS_SPACE, size, privileged, &(uint32_t){0});
        return false;
    }
    return is_load ? arc_cpu_load(step->cpu, address, size, privileged, value)
                   : arc_cpu_store(step->cpu, address, size, privileged, *value);
}

static uint32_t indexed_address(const Step *step, uint32_t ahead)
{
    uint32_t word = step->word, base = read_without_psr(step, rn_field(word), ahead);
    uint32_t offset =
        bit(word, BIT_REGISTER_OFFSET) ? shifted_register(step, ahead).value : bits(word, 11, 0);
    return bit(word, BIT_UP) ? base + offset : base - offset;
}

static void single_transfer(Step *step)
{
    ArcCpu *cpu = step->cpu;
    uint32_t word = step->word;
    unsigned rn = rn_field(word);
    unsigned rd = rd_field(word);
    uint32_t address =
        bit(word, BIT_PRE_INDEX) ? indexed_address(step, 8) : read_without_psr(step, rn, 8);
    unsigned size = bit(word, BIT_BYTE) ? 1 : 4;
    bool privileged = is_privileged(cpu) && !transfer_is_unprivileged(word);
    bool load = bit(word, BIT_LOAD);

    charge(cpu, cost_non_sequential(cpu_speed(cpu, address)));
    step->ending = load ? END_LOAD : END_STORE;
    uint32_t value = read_with_psr(step, rd, 12);
    if (!transfer(step, address, size, privileged, load, &value)) {
        fail_access(step, address);
        return;
    }
    /* A load works its new base out a cycle later, when the PC has moved on. */
    if (transfer_writes_back(word)) {
        write_register(step, rn, indexed_address(step, load ? 12 : 8));
    }
    if (load) {
        write_register(step, rd, value);
    }
}

static void write_back(const Step *step, ArcMode bank, uint32_t value)
{
    if (bit(step->word, BIT_WRITEBACK) && rn_field(step->word) != PC) {
        arc_cpu_set_banked_register(step->cpu, bank, rn_field(step->word), value);
    }
}

/* Charges one word of a block, and gives its address. The first decides whether all raise an
 * address exception; later ones wrap. */
static uint32_t next_in_block(const Step *step, uint32_t first, unsigned index)
{
    uint32_t address = (first + 4 * index) & ARC_PC_MASK;
    ArcSpeed speed = cpu_speed(step->cpu, address);
    charge(step->cpu, index == 0 ? cost_non_sequential(speed) : cost_sequential(speed, address));
    return first >= ARC_ADDRESS_SPACE ? (first & ~ARC_PC_MASK) | address : address;
}

static void store_multiple(Step *step, const Block *block, uint32_t base)
{
    ArcCpu *cpu = step->cpu;
    ArcMode bank = bit(step->word, BIT_HAT) ? ARC_MODE_USER : current_mode(cpu);
    for (unsigned index = 0; index < block->count; index++) {
        unsigned number = block->registers[index];
        uint32_t value =
            number == PC ? read_with_psr(step, PC, 12) : arc_cpu_banked_register(cpu, bank, number);
        uint32_t address = next_in_block(step, base + (uint32_t)block->start, index);
        if (!transfer(step, address, 4, is_privileged(cpu), false, &value)) {
            fail_access(step, address);
        }
        /* This happens in the second cycle, so only a base stored first has its old value. */
        if (index == 0) {
            write_back(step, bank, base + (uint32_t)block->step);
        }
    }
    step->ending = END_STORE;
}

static void load_multiple(Step *step, const Block *block, uint32_t base)
{
    ArcCpu *cpu = step->cpu;
    uint32_t values[16] = {0};
    unsigned arrived = block->count;
    for (unsigned index = 0; index < block->count; index++) {
        uint32_t address = next_in_block(step, base + (uint32_t)block->start, index);
        if (!transfer(step, address, 4, is_privileged(cpu), true, &values[index]) &&
            step->outcome != RAISES) {
            /* A word reaches its register a cycle late, so the one before is lost too. */
            arrived = index == 0 ? 0 : index - 1;
            fail_access(step, address);
        }
    }
    step->ending = END_LOAD_MULTIPLE;
    step->words_or_steps = block->count;

    bool lists_pc = block_lists_pc(block);
    bool hat = bit(step->word, BIT_HAT);
    ArcMode mode = current_mode(cpu);
    unsigned rn = rn_field(step->word);
    write_back(step, mode, base + (uint32_t)block->step);
    uint32_t base_after_abort = cpu->state.r[rn];
    for (unsigned index = 0; index < arrived; index++) {
        unsigned number = block->registers[index];
        if (number != PC) {
            arc_cpu_set_banked_register(cpu, hat && !lists_pc ? ARC_MODE_USER : mode, number,
                                        values[index]);
            continue;
        }
        jump(step, values[index]);
        if (hat) {
            write_psr(cpu, values[index]);
        }
    }
    if (step->outcome == RAISES) {
        cpu->state.r[rn] = base_after_abort;
    }
}

static void block_transfer(Step *step)
{
    Block block = block_of(step->word);
    uint32_t base = read_with_psr(step, rn_field(step->word), 8);
    if (bit(step->word, BIT_LOAD)) {
        load_multiple(step, &block, base);
    } else {
        store_multiple(step, &block, base);
    }
}

static void branch(Step *step)
{
    if (bit(step->word, BIT_LINK)) {
        step->cpu->state.r[LINK] = link_to(step->address + 4, step->cpu->state.psr);
    }
    jump(step, branch_target(step->word, step->address));
}

static void dispatch(Step *step)
{
    switch (classify(step->word)) {
    case CLASS_DATA: data_operation(step); break;
    case CLASS_MULTIPLY: multiply(step); break;
    case CLASS_TRANSFER: single_transfer(step); break;
    case CLASS_BLOCK: block_transfer(step); break;
    case CLASS_BRANCH: branch(step); break;
    case CLASS_SWI: fail(step, ARC_EXCEPTION_SWI, step->word); break;
    case CLASS_UNDEFINED: fail(step, ARC_EXCEPTION_UNDEFINED, step->word); break;
    }
}

/* Fetches do not reach devices, which a prefetch would disturb. They see an undriven bus. */
ALWAYS_INLINE Fetched fetch(ArcCpu *cpu, uint32_t address)
{
    address &= ARC_PC_MASK;
    const ArcPage *page = cpu_page(cpu, address, is_privileged(cpu));
    if (page->memory) {
        return (Fetched){.word = read_le32(page->memory + address % ARC_PAGE_SIZE)};
    }
    return (Fetched){.word = UINT32_MAX, .aborted = !page->device};
}

static bool same_fetch(Fetched a, Fetched b)
{
    return a.word == b.word && a.aborted == b.aborted;
}

static void fall_through(Step *step, Fetched next, Fetched after_next)
{
    ArcCpu *cpu = step->cpu;
    CpuState *state = &cpu->state;
    if (cpu->bus.memc1) {
        uint32_t fetched = step->address + 12;
        charge(cpu, COST_CLOCK * memc1_lost_clocks(step->ending, step->fetch_speed, fetched));
        report_idle(cpu, memc1_sheltering_clocks(step->ending, step->words_or_steps, fetched));
    }
    charge(cpu, COST_INSTRUCTION + cost_ending(step->ending, step->fetch_speed, step->address));
    state->pc = (step->address + 4) & ARC_PC_MASK;
    state->pipeline_is_stale = !same_fetch(next, fetch(cpu, state->pc)) ||
                               !same_fetch(after_next, fetch(cpu, state->pc + 4));
    if (state->pipeline_is_stale) {
        state->pipeline[0] = next;
        state->pipeline[1] = after_next;
    }
}

static void land(Step *step)
{
    ArcCpu *cpu = step->cpu;
    charge(cpu, COST_INSTRUCTION +
                    cost_internal(step->ending != END_PLAIN && step->ending != END_STORE) +
                    cost_refill(cpu_speed(cpu, step->target), step->target));
    cpu->state.pc = step->target;
    cpu->state.pipeline_is_stale = false;

    bool plain_branch = classify(step->word) == CLASS_BRANCH && !bit(step->word, BIT_LINK);
    if (cpu->jump_watchers && !plain_branch) {
        cpu_tell_of_jump(cpu, &(ArcJump){step->address, step->target, step->word});
    }
    if (cpu->tracker && !plain_branch) {
        cpu->tracker->tell(cpu->tracker->context, TRACK_JUMPED, step->address, 0);
    }
}

void cpu_execute(ArcCpu *cpu)
{
    const CpuState *state = &cpu->state;
    uint32_t address = state->pc;
    Fetched current = state->pipeline_is_stale ? state->pipeline[0] : fetch(cpu, address);
    Fetched next = state->pipeline_is_stale ? state->pipeline[1] : fetch(cpu, address + 4);
    Fetched after_next = fetch(cpu, address + 8);
    Step step = {.cpu = cpu,
                 .word = current.word,
                 .address = address,
                 .fetch_speed = cpu_speed(cpu, address)};

    if (cpu->tracker) {
        cpu_track_instruction(cpu, step.word);
    }
    if (current.aborted) {
        fail(&step, ARC_EXCEPTION_PREFETCH_ABORT, address);
    } else if (arc_condition_passes(step.word, state->psr)) {
        dispatch(&step);
    }

    switch (step.outcome) {
    case FALLS_THROUGH: fall_through(&step, next, after_next); break;
    case JUMPS: land(&step); break;
    case RAISES:
        charge(cpu, COST_INSTRUCTION);
        if (step.ending != END_PLAIN) {
            charge(cpu, cost_ending(step.ending, step.fetch_speed, address));
        }
        cpu_raise(cpu, step.exception, step.detail);
        break;
    }
}
