#include "support/guest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "arclander/flight.h"

enum { PRINT_BUFFER = 0xF000 };

static void require(bool done, const ArcError *error)
{
    if (!done) {
        fail_msg("%s", error->message);
    }
}

ArcMachine *guest_fly(ArcConfig config, const ArcImage *image, const char *flight)
{
    ArcError error;
    ArcMachine *machine = arc_machine_create(&config, &error);
    require(machine && arc_machine_load(machine, image, &error), &error);
    if (flight) {
        char path[1024];
        snprintf(path, sizeof path, "%s/tests/flights/%s.flight", SOURCE_DIR, flight);
        ArcFlight events;
        require(arc_flight_read(&events, path, &error), &error);
        require(arc_flight_queue(&events, machine, &error), &error);
        arc_flight_free(&events);
    }
    return machine;
}

void guest_load(ArcMachine *machine, Code program)
{
    uint8_t *bytes = test_malloc(4 * program.count);
    for (size_t index = 0; index < program.count; index++) {
        write_le32(bytes + 4 * index, program.words[index]);
    }
    ArcError error;
    ArcImage image = {bytes, 4 * program.count, GUEST_START, GUEST_START};
    require(arc_machine_load(machine, &image, &error), &error);
    test_free(bytes);
}

ArcMachine *guest_create(ArcConfig config, Code program)
{
    ArcError error;
    ArcMachine *machine = arc_machine_create(&config, &error);
    require(machine, &error);
    guest_load(machine, program);
    return machine;
}

int guest_set_up(void **state)
{
    *state = guest_create((ArcConfig){0}, CODE(B(0)));
    return 0;
}

int guest_tear_down(void **state)
{
    arc_machine_destroy(*state);
    return 0;
}

ArcStop guest_try(ArcMachine *machine, Code code)
{
    ArcCpu *cpu = arc_machine_cpu(machine);
    uint32_t start = arc_cpu_register(cpu, PC) & ARC_PC_MASK;
    uint32_t end = start + 4 * (uint32_t)code.count;
    guest_put(machine, start, code);
    guest_put(machine, end, CODE(B(0)));
    arc_cpu_set_register(cpu, PC, arc_cpu_register(cpu, PC));
    arc_cpu_set_breakpoint(cpu, end, true);
    ArcLimits limits = {.time = guest_time(machine) + 5 * ARC_SECOND};
    ArcStop stop = arc_machine_run(machine, &limits);
    arc_cpu_set_breakpoint(cpu, end, false);
    if (stop == ARC_STOP_BREAKPOINT) {
        guest_put(machine, start, CODE(B(0)));
        arc_cpu_set_register(cpu, PC, start | (arc_cpu_register(cpu, PC) & ARC_PSR_MASK));
    }
    return stop;
}

void guest_call_with(ArcMachine *machine, uint32_t swi, Code registers)
{
    for (unsigned number = 0; number < registers.count; number++) {
        arc_cpu_set_register(arc_machine_cpu(machine), number, registers.words[number]);
    }
    guest_do(machine, SWI(swi));
}

void guest_print(ArcMachine *machine, Code bytes)
{
    for (uint32_t index = 0; index < bytes.count; index++) {
        uint8_t byte = (uint8_t)bytes.words[index];
        assert_true(arc_machine_poke(machine, PRINT_BUFFER + index, &byte, 1));
    }
    guest_call(machine, OS_WriteN, PRINT_BUFFER, (uint32_t)bytes.count);
}

void guest_wait(ArcMachine *machine, ArcTime duration)
{
    ArcLimits limits = {.time = guest_time(machine) + duration};
    assert_int_equal(arc_machine_run(machine, &limits), ARC_STOP_TIME);
}

void guest_next_frame(ArcMachine *machine)
{
    ArcLimits limits = {.frame = true, .time = guest_time(machine) + 60 * ARC_SECOND};
    assert_int_equal(arc_machine_run(machine, &limits), ARC_STOP_FRAME);
}

void guest_next_field(ArcMachine *machine)
{
    ArcLimits limits = {.field = true, .time = guest_time(machine) + ARC_SECOND};
    assert_int_equal(arc_machine_run(machine, &limits), ARC_STOP_FIELD);
}

void guest_input(ArcMachine *machine, ArcInput input)
{
    assert_true(arc_input_now(machine, &input));
    guest_wait(machine, ARC_TICK);
}

ArcField guest_picture(ArcMachine *machine)
{
    assert_true(arc_video_enable(machine, true));
    guest_next_field(machine);
    guest_next_field(machine);
    ArcField field;
    assert_true(arc_video_field(machine, &field));
    return field;
}

uint8_t *guest_save(const ArcMachine *machine, size_t *size)
{
    ArcError error;
    ArcSnapshot *snapshot = arc_snapshot_take(machine, NULL);
    assert_non_null(snapshot);
    uint8_t *bytes = arc_snapshot_encode(snapshot, size, &error);
    require(bytes, &error);
    arc_snapshot_destroy(snapshot);
    return bytes;
}

ArcSnapshot *guest_save_and_open(const ArcMachine *machine)
{
    ArcError error;
    size_t size = 0;
    uint8_t *bytes = guest_save(machine, &size);
    ArcSnapshot *snapshot = arc_snapshot_decode(bytes, size, &error);
    free(bytes);
    require(snapshot, &error);
    return snapshot;
}

ArcTime guest_time(const ArcMachine *machine)
{
    return arc_machine_status(machine).time;
}

uint32_t guest_register(ArcMachine *machine, unsigned number)
{
    return arc_cpu_register(arc_machine_cpu(machine), number);
}

bool guest_flag(ArcMachine *machine, uint32_t flag)
{
    return guest_register(machine, PC) & flag;
}

uint32_t guest_word(const ArcMachine *machine, uint32_t address)
{
    uint32_t word = 0;
    assert_true(arc_machine_peek_word(machine, address, &word));
    return word;
}

void guest_put(ArcMachine *machine, uint32_t address, Code words)
{
    for (uint32_t index = 0; index < words.count; index++) {
        assert_true(arc_machine_poke_word(machine, address + 4 * index, words.words[index]));
    }
}

uint32_t guest_crc(const ArcMachine *machine, uint32_t address, size_t length)
{
    uLong crc = 0;
    uint8_t piece[0x4000];
    for (uint32_t done = 0; done < length; done += sizeof piece) {
        size_t size = MIN(sizeof piece, length - done);
        assert_true(arc_machine_peek(machine, address + done, piece, size));
        crc = crc32_z(crc, piece, size);
    }
    return (uint32_t)crc;
}

uint32_t guest_chip_register(const ArcMachine *machine, const char *chip, const char *name)
{
    ArcChipRegister registers[ARC_MAX_CHIP_REGISTERS];
    size_t count = arc_chip_registers(machine, registers);
    for (const ArcChipRegister *each = registers; each < registers + count; each++) {
        if (strcmp(each->chip, chip) == 0 && strcmp(each->name, name) == 0) {
            return each->value;
        }
    }
    fail_msg("%s has no register called %s", chip, name);
    return 0;
}

uint32_t field_colour(const ArcField *field, int x, int y)
{
    assert_in_range(field->display.x + x, 0, field->width - 1);
    assert_in_range(field->display.y + y, 0, field->height - 1);
    uint32_t pixel = field->pixels[(field->display.y + y) * field->width + field->display.x + x];
    assert_int_equal(pixel, 0xFF000000 | (pixel & 0x0F0F0F) * 17);
    return bits(pixel, 3, 0) << 8 | bits(pixel, 11, 8) << 4 | bits(pixel, 19, 16);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part)) {
        fail_msg("\"%s\" is not in \"%s\"", part, text);
    }
}
