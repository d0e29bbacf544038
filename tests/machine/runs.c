#include "runs.h"

#include <string.h>

enum { PIECES = 120, LONGEST_PIECE = 32 };
enum { PHYSICAL = 0x2000000, IOC = 0x3200000, VIDC = 0x3400000, MEMC = 0x3600000 };

typedef struct {
    uint32_t words[(PIECES + 2) * LONGEST_PIECE];
    size_t count;
    uint64_t seed;
} Writer;

static uint32_t any(Writer *writer, uint32_t limit)
{
    return random_below(&writer->seed, limit);
}

static void append(Writer *writer, Code code)
{
    memcpy(writer->words + writer->count, code.words, code.count * sizeof *code.words);
    writer->count += code.count;
}

#define emit(writer, ...) append(writer, CODE(__VA_ARGS__))

static void emit_byte_call(Writer *writer, uint32_t reason, uint32_t x, uint32_t y)
{
    emit(writer, MOV(R0, imm(reason)), MOV(R1, imm(x)), MOV(R2, imm(y)), SWI(OS_Byte));
}

static void emit_store(Writer *writer, uint32_t address, uint32_t value)
{
    emit(writer, SET(R1, address), SET(R0, value), STR(R0, at(R1, 0)));
}

static void emit_vdu(Writer *writer)
{
    static const uint32_t modes[] = {0, 9, 12, 13, 15, 141};
    uint32_t a = any(writer, 16);
    uint32_t b = any(writer, 256);
    const Code sequences[] = {
        CODE(22, modes[b % COUNT_OF(modes)]),     CODE(17, b, 'A' + a),
        CODE(19, a, 16 + b % 3, b, a, 255 - b),   CODE(23, 'A' + a, b, b, a, a, b, b, a, a),
        CODE(23, 17, a % 2, b, 0, 0, 0, 0, 0, 0), CODE(31, a, 31, 'A' + a, 10),
    };
    Code sequence = sequences[any(writer, COUNT_OF(sequences))];
    for (size_t index = 0; index < sequence.count; index++) {
        emit(writer, SWI(OS_WriteI + sequence.words[index]));
    }
}

static void emit_call(Writer *writer)
{
    uint32_t small = any(writer, 3);
    switch (any(writer, 10)) {
    case 0: emit(writer, END_FRAME); break;
    case 1: emit(writer, SWI(OS_Mouse)); break;
    case 2: emit(writer, SWI(OS_ReadMonotonicTime)); break;
    case 3: emit(writer, SWI(OS_WriteS), 0x44434241, 0x48474645, 0); break;
    case 4: emit(writer, SWI(X_FORM | 0x777)); break;
    case 5: emit_byte_call(writer, 112 + any(writer, 2), small, 0); break;
    case 6: emit_byte_call(writer, 129, small, 0); break;
    case 7: emit_byte_call(writer, 129, 0x7F, 0xFF); break;
    case 8: emit_byte_call(writer, small ? 126 : 229, any(writer, 2), 0); break;
    default: emit_vdu(writer); break;
    }
}

static void emit_chip_access(Writer *writer)
{
    uint32_t value = any(writer, 256);
    uint32_t timer = IOC + 0x50 + 0x10 * any(writer, 3);
    switch (any(writer, 7)) {
    case 0: emit_store(writer, timer + 4 * (value % 4), value << 16); break;
    case 1: emit_store(writer, VIDC, value % 20 << 26 | value * 13); break; /* a colour */
    case 2: emit_store(writer, VIDC, (0xB8 + value % 2 * 4) << 24 | value << 14); break;
    case 3: emit_store(writer, MEMC + (value % 4 << 17) + 64 * value, 0); break;
    case 4: emit_store(writer, IOC + (value % 2 ? 4 : 0), value << 16); break;
    case 5: emit(writer, SET(R1, timer), STRB(R0, at(R1, 12)), LDRB(R0, at(R1, 0))); break;
    default:
        emit(writer, MOV(R1, imm(IOC)), LDRB(R0, at(R1, 0)), LDRB(R2, at(R1, 0x10)),
             LDRB(R3, at(R1, 0x20)));
        break;
    }
}

static void emit_work(Writer *writer)
{
    static const uint32_t modes[] = {ARC_MODE_FIQ, ARC_MODE_IRQ | ARC_PSR_I};
    uint32_t turns = 1 + any(writer, 255);
    emit(writer, MOV(R4, imm(turns)));
    switch (any(writer, 3)) {
    case 0: emit(writer, MLA(R0, R7, R4, R0), S(SUB(R4, R4, imm(1))), IF(NE, B(-2))); break;
    case 1:
        /* Each turn changes an instruction that has just been fetched. */
        emit(writer, STRB(R4, at(PC, 0)), NOP, ADD(R0, R0, imm(0)), S(SUB(R4, R4, imm(1))),
             IF(NE, B(-4)));
        break;
    default:
        emit(writer, P(TEQ(PC, imm(modes[turns % 2]))), ADD(R8, R8, R7), ADD(SP, SP, R8),
             EOR(R0, R0, SP), S(SUB(R4, R4, imm(1))), IF(NE, B(-4)), P(TEQ(PC, imm(ARC_MODE_SVC))));
        break;
    }
}

ArcMachine *busy_machine(ArcConfig config, uint64_t seed)
{
    static void (*const pieces[])(Writer *) = {emit_call, emit_chip_access, emit_work};
    Writer writer = {.seed = seed};
    emit(&writer, SWI(OS_EnterOS), MOV(R6, imm(GUEST_DATA)), END_FRAME);
    for (int piece = 0; piece < PIECES; piece++) {
        pieces[any(&writer, COUNT_OF(pieces))](&writer);
        for (unsigned number = R0; number <= R3; number++) {
            emit(&writer, ADC(R7, number, shifted(R7, SHIFT_ROR, 7)));
        }
        emit(&writer, STR(R7, at_plus(R6, lsr(R7, 16))));
    }
    emit(&writer, B(2 - writer.count));
    return guest_create(config, (Code){writer.words, writer.count});
}

ArcInput any_input(uint64_t *seed)
{
    ArcInput input = {.kind = (ArcInputKind)random_below(seed, ARC_INPUT_POKE + 1)};
    uint32_t value = random_word(seed);
    switch (input.kind) {
    case ARC_INPUT_POINTER:
    case ARC_INPUT_MOVE:
        input.x = (int32_t)bits(value, 7, 0) - (input.kind == ARC_INPUT_MOVE ? 128 : 0);
        input.y = (int32_t)bits(value, 15, 8) - (input.kind == ARC_INPUT_MOVE ? 128 : 0);
        break;
    case ARC_INPUT_BUTTONS: input.buttons = value % 8; break;
    case ARC_INPUT_CHARACTER: input.code = (uint8_t)(27 + value % 8); break;
    case ARC_INPUT_POKE:
        input.address = GUEST_DATA + value % 256 * 4;
        input.value = value;
        break;
    default: input.code = (uint8_t)(0x40 + value % 4); break;
    }
    return input;
}

static bool stop_always(void *context, const ArcAccess *access)
{
    (void)context;
    (void)access;
    return true;
}

void run_a_little(ArcMachine *machine, ArcTime end, uint64_t *seed)
{
    ArcCpu *cpu = arc_machine_cpu(machine);
    ArcStatus status = arc_machine_status(machine);
    uint32_t breakpoint = (guest_register(machine, PC) & ARC_PC_MASK) + 4 * random_below(seed, 9);
    ArcTime pause = 1 + (random_word(seed) >> (random_below(seed, 16) + 1));
    ArcLimits limits = {.time = end, .pass_breakpoint = random_below(seed, 2)};
    switch (random_below(seed, 8)) {
    case 0: limits.frame = limits.field = true; break;
    case 1: limits.instruction = status.instructions + 1 + random_below(seed, 500); break;
    case 2: limits.instruction = status.instructions + 2; break;
    case 3:
        arc_cpu_set_breakpoint(cpu, breakpoint, true);
        limits.field = true;
        break;
    case 4:
        arc_cpu_observe(cpu, &(ArcObserver){.access = stop_always});
        arc_cpu_watch(cpu, 0, ARC_ADDRESS_SPACE, ARC_WATCH_STORES);
        break;
    default: limits.time = MIN(end, status.time + pause); break;
    }
    assert_in_range(arc_machine_run(machine, &limits), ARC_STOP_TIME, ARC_STOP_OBSERVER);
    arc_cpu_set_breakpoint(cpu, breakpoint, false);
    arc_cpu_watch(cpu, 0, ARC_ADDRESS_SPACE, 0);
    arc_cpu_observe(cpu, NULL);
}

void run_until(ArcMachine *machine, ArcTime end)
{
    ArcStop stop = ARC_STOP_OBSERVER;
    while (stop == ARC_STOP_OBSERVER) {
        stop = arc_machine_run(machine, &(ArcLimits){.time = end});
    }
    assert_int_equal(stop, ARC_STOP_TIME);
}

static void assert_same_cpu(const ArcCpu *one, const ArcCpu *other)
{
    ArcCounts counts[] = {arc_cpu_counts(one), arc_cpu_counts(other)};
    assert_memory_equal(&counts[0], &counts[1], sizeof counts[0]);
    assert_int_equal(arc_cpu_register(one, PC), arc_cpu_register(other, PC));
    for (ArcMode mode = ARC_MODE_USER; mode <= ARC_MODE_SVC; mode++) {
        for (unsigned number = R0; number < PC; number++) {
            assert_int_equal(arc_cpu_banked_register(one, mode, number),
                             arc_cpu_banked_register(other, mode, number));
        }
    }
}

void assert_same_machine(ArcMachine *one, ArcMachine *other)
{
    ArcStatus status[] = {arc_machine_status(one), arc_machine_status(other)};
    assert_int_equal(status[0].time, status[1].time);
    assert_int_equal(status[0].frames, status[1].frames);
    assert_int_equal(status[0].fields, status[1].fields);
    assert_int_equal(status[0].frame_end, status[1].frame_end);
    assert_same_cpu(arc_machine_cpu(one), arc_machine_cpu(other));

    ArcChipRegister chips[2][ARC_MAX_CHIP_REGISTERS];
    size_t count = arc_chip_registers(one, chips[0]);
    assert_int_equal(arc_chip_registers(other, chips[1]), count);
    for (size_t index = 0; index < count; index++) {
        if (chips[0][index].value != chips[1][index].value) {
            fail_msg("%s's %s differs", chips[0][index].chip, chips[0][index].name);
        }
    }
    size_t size = (size_t)arc_machine_config(one).megabytes << 20;
    assert_int_equal(guest_crc(one, PHYSICAL, size), guest_crc(other, PHYSICAL, size));
}
