#include "lander/known_values.h"

#include "lander/routines.h"

enum { LOOK_BACK = 5000 /* instructions */, SAVED_WORDS = 256, LINK = 14, PC = 15 };

/* ---- Memory ---- */

static int particle_word(const ProgramInfo *info, uint32_t address)
{
    uint32_t offset = address - info->particles.table;
    return info->game && address % 4 == 0 && offset / PARTICLE_SIZE < info->particles.capacity
               ? (int)(offset % PARTICLE_SIZE / 4)
               : -1;
}

const char *known_particle_field(const ProgramInfo *info, uint32_t address)
{
    static const char *const names[PARTICLE_WORDS] = {
        "x", "y", "z", "x velocity", "y velocity", "z velocity", "life", "flags"};
    int word = particle_word(info, address);
    return word < 0 ? NULL : names[word];
}

ValueKind known_word_kind(const ProgramInfo *info, uint32_t address)
{
    int word = particle_word(info, address);
    return word < 0                 ? info_variable_kind(info, address)
           : word == PARTICLE_FLAGS ? VALUE_PARTICLE_FLAGS
           : word == PARTICLE_LIFE  ? VALUE_NUMBER
                                    : VALUE_LENGTH;
}

/* ---- Registers ---- */

typedef struct {
    uint32_t address, value;
    ValueKind kind;
} Finding;

typedef struct {
    const ProgramInfo *info;
    ArcMachine *machine;
    uint64_t last; /* the instruction to stop in front of */
    RegisterKinds kinds;
    unsigned written;           /* a bit for each register whose kind is that of its next value */
    Finding saved[SAVED_WORDS]; /* stores to memory that has no kind of its own, such as a stack */
} Tracker;

static void write_register(Tracker *tracker, unsigned number, ValueKind kind)
{
    tracker->kinds.of[number] = kind;
    tracker->written |= 1U << number;
}

static void transfer_word(Tracker *tracker, bool is_load, unsigned number, uint32_t address)
{
    Finding *saved = &tracker->saved[address / 4 % SAVED_WORDS];
    ValueKind kind = known_word_kind(tracker->info, address);
    uint32_t value = 0;
    if (!is_load) {
        *saved = (Finding){address, tracker->kinds.values[number], tracker->kinds.of[number]};
        tracker->kinds.of[number] = kind != VALUE_UNKNOWN ? kind : saved->kind;
        return;
    }
    if (kind == VALUE_UNKNOWN && saved->address == address &&
        arc_machine_peek_word(tracker->machine, address, &value) && value == saved->value) {
        kind = saved->kind;
    }
    write_register(tracker, number, kind);
}

static void follow_single_transfer(Tracker *tracker, uint32_t word)
{
    unsigned base = bits(word, 19, 16), number = bits(word, 15, 12);
    uint32_t offset = bit(word, 24) ? bits(word, 11, 0) : 0, address = tracker->kinds.values[base];
    bool is_indexed = bit(word, 25);
    if (!is_indexed) {
        write_register(tracker, base, VALUE_ADDRESS);
    }
    if (!is_indexed && !bit(word, 22)) {
        transfer_word(tracker, bit(word, 20), number, address + (bit(word, 23) ? offset : -offset));
    } else if (bit(word, 20)) {
        write_register(tracker, number, VALUE_UNKNOWN);
    }
}

static void follow_block_transfer(Tracker *tracker, uint32_t word)
{
    unsigned base = bits(word, 19, 16);
    uint32_t size = 0;
    for (unsigned number = 0; number <= PC; number++) {
        size += bit(word, number) ? 4 : 0;
    }
    uint32_t address = tracker->kinds.values[base] - (bit(word, 23) ? 0 : size) +
                       (bit(word, 24) == bit(word, 23) ? 4 : 0);
    write_register(tracker, base, VALUE_ADDRESS);
    for (unsigned number = 0; number <= PC; number++) {
        if (bit(word, number)) {
            transfer_word(tracker, bit(word, 20), number, address);
            address += 4;
        }
    }
}

/* Halving a length a few times leaves a length. Any other shift changes the units. */
static ValueKind operand_kind(const Tracker *tracker, uint32_t word)
{
    enum { BY_CONSTANT_ASR = 4, MOST_HALVINGS = 7 };
    ValueKind kind = tracker->kinds.of[bits(word, 3, 0)];
    unsigned amount = bits(word, 11, 7);
    bool is_halved = kind == VALUE_LENGTH && bits(word, 6, 4) == BY_CONSTANT_ASR && amount >= 1 &&
                     amount <= MOST_HALVINGS;
    return !bit(word, 25) && (bits(word, 11, 4) == 0 || is_halved) ? kind : VALUE_UNKNOWN;
}

static bool can_be_summed(ValueKind kind)
{
    return kind == VALUE_LENGTH || kind == VALUE_ANGLE || kind == VALUE_ADDRESS;
}

static ValueKind sum_kind(ValueKind first, ValueKind second, bool is_difference)
{
    first = can_be_summed(first) ? first : VALUE_UNKNOWN;
    second = can_be_summed(second) ? second : VALUE_UNKNOWN;
    if (second == VALUE_ADDRESS && (is_difference || first != VALUE_UNKNOWN)) {
        return VALUE_UNKNOWN;
    }
    return first == VALUE_UNKNOWN                       ? second
           : second == VALUE_UNKNOWN || second == first ? first
                                                        : VALUE_UNKNOWN;
}

static void follow_arithmetic(Tracker *tracker, uint32_t word)
{
    enum { SUB = 2, RSB = 3, ADD = 4, TST = 8, CMN = 11, ORR = 12, MOV = 13, BIC = 14 };
    unsigned operation = bits(word, 24, 21);
    ValueKind left = tracker->kinds.of[bits(word, 19, 16)], right = operand_kind(tracker, word);
    ValueKind kind = VALUE_UNKNOWN;
    if (operation >= TST && operation <= CMN) {
        return;
    }
    switch (operation) {
    case MOV: kind = right; break;
    case ADD: kind = sum_kind(left, right, false); break;
    case SUB: kind = sum_kind(left, right, true); break;
    case RSB: kind = sum_kind(right, left, true); break;
    case ORR:
    case BIC: kind = left == VALUE_PARTICLE_FLAGS ? left : VALUE_UNKNOWN; break;
    default: break;
    }
    write_register(tracker, bits(word, 15, 12), kind);
}

static void follow_instruction(Tracker *tracker, uint32_t word)
{
    enum { MULTIPLY = 9, BRANCH_WITH_LINK = 11 };
    if (bits(word, 27, 22) == 0 && bits(word, 7, 4) == MULTIPLY) {
        write_register(tracker, bits(word, 19, 16), VALUE_UNKNOWN);
    } else if (bits(word, 27, 26) == 0) {
        follow_arithmetic(tracker, word);
    } else if (bits(word, 27, 26) == 1) {
        follow_single_transfer(tracker, word);
    } else if (bits(word, 27, 25) == 4) {
        follow_block_transfer(tracker, word);
    } else if (bits(word, 27, 24) == BRANCH_WITH_LINK) {
        write_register(tracker, LINK, VALUE_ADDRESS);
    }
}

/* A register that has changed in some way that was not followed, as in a call of the OS, loses its
 * kind. */
static void read_registers(Tracker *tracker)
{
    const Symbols *symbols = &tracker->info->symbols;
    for (unsigned number = 0; number < PC; number++) {
        uint32_t value = arc_cpu_register(arc_machine_cpu(tracker->machine), number);
        if (value != tracker->kinds.values[number] && !bit(tracker->written, number)) {
            tracker->kinds.of[number] = VALUE_UNKNOWN;
        }
        if (symbols->has_workspace && number == symbols->workspace_register &&
            value == symbols->workspace) {
            tracker->kinds.of[number] = VALUE_ADDRESS;
        }
        tracker->kinds.values[number] = value;
    }
    tracker->kinds.of[PC] = VALUE_ADDRESS;
    tracker->written = 0;
}

static bool follow_step(Scan *scan, ArcStop stop)
{
    (void)stop;
    Tracker *tracker = scan->context;
    Instant now = instant_of(tracker->machine);
    uint32_t r15 = arc_cpu_register(arc_machine_cpu(tracker->machine), PC), word = 0;
    read_registers(tracker);
    tracker->kinds.values[PC] = (r15 & ARC_PC_MASK) + 8;
    if (instant_next_instruction(now) >= tracker->last) {
        return false;
    }
    if (!now.in_call && arc_machine_peek_word(tracker->machine, r15 & ARC_PC_MASK, &word) &&
        arc_condition_passes(word, r15)) {
        follow_instruction(tracker, word);
    }
    return true;
}

RegisterKinds known_register_kinds(const ProgramInfo *info, History *history, ArcMachine *machine,
                                   uint64_t instruction)
{
    Tracker tracker = {info, machine, .last = instruction};
    history_leave(history);
    history_seek_instruction(history, instruction - MIN(instruction - 1, LOOK_BACK));
    history_scan(history, &(Scan){.start = instant_of(machine),
                                  .end = history_newest(history),
                                  .is_stepwise = true,
                                  .stays = true,
                                  .at_stop = follow_step,
                                  .context = &tracker});
    history_return(history);
    return tracker.kinds;
}
