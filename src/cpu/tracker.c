/* An instruction that the tracker wants is marked, and its own Op is kept aside. */
#include "cpu/fast.h"

void cpu_track(ArcCpu *cpu, const Tracker *tracker)
{
    cpu->tracker = tracker;
    cpu->announced = CPU_NO_WAYPOINT;
    cpu_forget_code(cpu);
}

static bool is_plain_branch(uint32_t word)
{
    return classify(word) == CLASS_BRANCH && !bit(word, BIT_LINK);
}

/* A change of mode or of stack pointer may end a call, as a jump may. */
static bool may_call_or_return(uint32_t word)
{
    switch (classify(word)) {
    case CLASS_DATA: return rd_field(word) == PC || rd_field(word) == 13;
    case CLASS_TRANSFER: return bit(word, BIT_LOAD) && rd_field(word) == PC;
    case CLASS_BLOCK: return bit(word, BIT_LOAD) && bit(word, PC);
    default: return classify(word) == CLASS_BRANCH && bit(word, BIT_LINK);
    }
}

static bool is_wanted(const Tracker *tracker, uint32_t address, uint32_t word)
{
    bool branches = is_plain_branch(word);
    bool goes_on = !branches || condition_field(word) != CONDITION_ALWAYS;
    return may_call_or_return(word) ||
           (branches && tracker->wants(tracker->context, address, branch_target(word, address))) ||
           (goes_on && tracker->wants(tracker->context, address, address + 4));
}

Op cpu_track_op(const ArcCpu *cpu, const CodePage *page, Op op)
{
    uint32_t word = read_le32(page->memory + op.address % ARC_PAGE_SIZE);
    bool must_stop = op.handler == fast_marked || classify(word) == CLASS_SWI;
    if (must_stop || is_wanted(cpu->tracker, op.address, word)) {
        /* Away from its page, a store could not tell which words the pipeline has fetched. */
        bool is_general = must_stop || (classify(word) == CLASS_TRANSFER && !bit(word, BIT_LOAD));
        Op next = {.address = (op.address + 4) & ARC_PC_MASK};
        ((CodePage *)page)->tracked[op.address / 4 % WORDS_PER_PAGE] =
            (Tracked){is_plain_branch(word), is_general, {op, next}};
        op.handler = fast_marked;
    }
    return op;
}

void cpu_track_instruction(ArcCpu *cpu, uint32_t word)
{
    bool calls_os = classify(word) == CLASS_SWI && arc_condition_passes(word, cpu->state.psr);
    cpu->tracker->tell(cpu->tracker->context, calls_os ? TRACK_CALLS_OS : TRACK_EXECUTES,
                       TRACKER_NO_JUMP, 0);
    cpu->announced = CPU_NO_WAYPOINT;
}

FastExit cpu_run_tracked(ArcCpu *cpu, const Op *op, Cost meter)
{
    const Tracker *tracker = cpu->tracker;
    const Cost start = meter;
    if (cpu->announced != cpu->state.pc) {
        tracker->tell(tracker->context, TRACK_ARRIVED, TRACKER_NO_JUMP, 0);
    }
    FastExit reason;
    while ((reason = fast_run(cpu, op, meter, current_flags(cpu))) == FAST_MARKED) {
        uint32_t from = cpu->state.pc;
        const Tracked *tracked = &code_at(cpu, from)->tracked[from / 4 % WORDS_PER_PAGE];
        if (tracked->is_general) {
            break;
        }
        /* With no time allowed, a handler runs just its own instruction. */
        bool is_plain = tracked->is_plain_branch;
        meter = cpu->meter;
        reason = fast_run(cpu, tracked->alone, 0, current_flags(cpu));
        meter = cpu->meter += meter;
        if (reason != FAST_SUSPENDED) {
            break;
        }
        uint32_t to = cpu->state.pc;
        const CodePage *page = code_at(cpu, to);
        bool goes_on = meter < 0 && page && !interrupt_pending(&cpu->state);
        bool has_jumped = !is_plain && to != from + 4;
        tracker->tell(tracker->context, goes_on ? TRACK_ARRIVED : TRACK_JUMPED,
                      has_jumped ? from : TRACKER_NO_JUMP,
                      (unsigned)((uint64_t)(meter - start) / COST_CLOCK));
        if (!goes_on) {
            cpu->announced = CPU_NO_WAYPOINT;
            return reason;
        }
        op = &page->ops[to / 4 % WORDS_PER_PAGE];
    }
    cpu->announced = cpu->state.pc;
    return reason;
}
