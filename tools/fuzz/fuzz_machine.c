/* Random bytes as code, and as a save state. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "arclander/input.h"
#include "arclander/snapshot.h"
#include "arclander/video.h"
#include "demo/demo.h"
#include "fuzz.h"
#include "support/bits.h"

#define RUN_TIME (45000 * ARC_MICROSECOND) /* long enough to scan out one whole field */
enum { MAX_INSTRUCTIONS = 20000 };

/* Runs on from where the machine is, stopping on the way every `slice` if that is not 0. */
static void run(ArcMachine *machine, ArcTime slice)
{
    ArcStatus start = arc_machine_status(machine);
    ArcLimits limits = {.instruction = start.instructions + MAX_INSTRUCTIONS};
    ArcTime end = start.time + RUN_TIME;
    do {
        limits.time = slice ? MIN(arc_machine_status(machine).time + slice, end) : end;
    } while (arc_machine_run(machine, &limits) == ARC_STOP_TIME && limits.time < end);
    ArcError fault;
    if (arc_machine_fault(machine, &fault)) {
        fuzz_check_error(&fault);
    }
}

static void look_inside(const ArcMachine *machine)
{
    ArcField field;
    if (arc_video_field(machine, &field) && field.width > 0 && field.height > 0) {
        FUZZ_CHECK(field.display.x + field.display.width <= field.width);
        FUZZ_CHECK(field.display.y + field.display.height <= field.height);
        FUZZ_CHECK(field.pixels[field.width * field.height - 1] >> 24 == 0xFF);
    }
    ArcScreen screen = arc_video_screen(machine);
    FUZZ_CHECK(screen.width >= 0 && screen.height >= 0);
    uint32_t *pixels = malloc((size_t)screen.width * (size_t)screen.height * sizeof *pixels + 1);
    arc_video_draw_bank(machine, screen.shown, pixels);
    free(pixels);
    ArcChipRegister registers[ARC_MAX_CHIP_REGISTERS];
    arc_chip_registers(machine, registers);
    arc_video_beam(machine);
}

/* ---- Code ---- */

/* The input's first word holds these bits, and the code follows. */
enum { MEMORY_BITS = 1, MEMC1_BIT = 2, SLOW_BIT, VIDEO_BIT, REPLAY_BIT };

typedef struct {
    uint64_t time, instructions, frames, registers[16];
} Outcome;

static Outcome outcome_of(ArcMachine *machine)
{
    ArcStatus status = arc_machine_status(machine);
    Outcome outcome = {status.time, status.instructions, status.frames, {0}};
    for (unsigned i = 0; i < COUNT_OF(outcome.registers); i++) {
        outcome.registers[i] = arc_cpu_register(arc_machine_cpu(machine), i);
    }
    return outcome;
}

/* Where a run is stopped must change nothing. */
static void run_twice(ArcMachine *machine)
{
    ArcSnapshot *start = arc_snapshot_take(machine, NULL);
    run(machine, 0);
    Outcome unbroken = outcome_of(machine);
    arc_snapshot_restore(machine, start);
    arc_snapshot_destroy(start);
    run(machine, 37 * ARC_MICROSECOND);
    Outcome sliced = outcome_of(machine);
    FUZZ_CHECK(memcmp(&unbroken, &sliced, sizeof sliced) == 0);
}

static uint8_t *save(const ArcMachine *machine, size_t *size)
{
    ArcSnapshot *snapshot = arc_snapshot_take(machine, NULL);
    uint8_t *file = arc_snapshot_encode(snapshot, size, NULL);
    arc_snapshot_destroy(snapshot);
    return file;
}

/* Any state that a program can reach must be one that can be loaded. */
static void check_saves(const ArcMachine *machine)
{
    size_t size;
    uint8_t *file = save(machine, &size);
    ArcSnapshot *snapshot = arc_snapshot_decode(file, size, NULL);
    FUZZ_CHECK(snapshot);
    arc_snapshot_destroy(snapshot);
    free(file);
}

static void run_code(const uint8_t *bytes, size_t size)
{
    if (size < 8) {
        return;
    }
    uint32_t choices = read_le32(bytes);
    ArcConfig config = {.megabytes = 1U << bits(choices, MEMORY_BITS, 0) % 3,
                        .memc1 = bit(choices, MEMC1_BIT),
                        .clock_mhz = bit(choices, SLOW_BIT) ? 1 : 8};
    ArcMachine *machine = arc_machine_create(&config, NULL);
    FUZZ_CHECK(arc_machine_load(machine, &(ArcImage){bytes + 4, size - 4, 0x8000, 0x8000}, NULL));
    arc_video_enable(machine, bit(choices, VIDEO_BIT));
    ArcInput typed = {ARC_INPUT_CHARACTER, .code = bytes[1]};
    arc_input_queue(machine, &(ArcStampedInput){ARC_AT_TIME, RUN_TIME / 4, typed});
    if (bit(choices, REPLAY_BIT)) {
        run_twice(machine);
    } else {
        run(machine, 0);
    }
    if (bit(choices, VIDEO_BIT)) {
        look_inside(machine);
    }
    /* Saving is slow, so it takes a whole byte to ask for it. */
    if (bytes[2] == 'S') {
        check_saves(machine);
    }
    arc_machine_destroy(machine);
}

static void add_code(Buffer *seeds, uint32_t choices, const uint32_t *words, size_t count)
{
    Buffer seed = {0};
    buffer_append_le32(&seed, choices);
    for (size_t i = 0; i < count; i++) {
        buffer_append_le32(&seed, words[i]);
    }
    fuzz_add_seed(seeds, seed);
}

static void seed_code(Buffer *seeds)
{
    /* Enters SVC mode, and stores a table of values at their addresses, over and over. */
    static const uint32_t chips[] = {
        0xEF000016, 0xE28F0014,
        0xE3A03008, 0xE8B00006,
        0xE5812000, 0xE2533001,
        0x1AFFFFFB, 0xEAFFFFF8,
        0x03400000, 0xE00000AE,
        0x03400000, 0x80000000 | 255 << 14,
        0x03400000, 0xB8000000 | 40 << 14,
        0x03600100, 0,
        0x036E0D0C, 0,
        0x03800123, 0,
        0x03200040, 0x00100000,
        0x03200018, 0x00280000,
    };
    /* Prints MODE 12, a colour and some text, then reads the keyboard and the mouse. */
    static const uint32_t calls[] = {
        0xEF000001, 0x02110C16, 0x0D0A6948, 0,          0xE3A00081, 0xE3A01001,
        0xE3A02000, 0xEF020006, 0xEF00001C, 0xE3A00013, 0xEF000006, 0xEF000004,
    };
    /* Multiplies, moves blocks, and overwrites the instruction after next. */
    static const uint32_t work[] = {
        0xE3A0DA0A, 0xE0210392, 0xE92D40FF, 0xE8BD00FF, 0xE1B02371, 0xE5DF3001,
        0xE59F4008, 0xE58F4000, 0xE2811001, 0xE2822001, 0xE2833001, 0xEAFFFFF3,
    };
    uint32_t quick = 1U << SLOW_BIT | 1U << REPLAY_BIT;
    add_code(seeds, quick | 1U << VIDEO_BIT, chips, COUNT_OF(chips));
    add_code(seeds, quick | 'S' << 16, calls, COUNT_OF(calls));
    add_code(seeds, quick, work, COUNT_OF(work));
}

/* ---- Save states ---- */

enum { CRC_AT = 12, UNPACKED_SIZE_AT = 16, HEADER_SIZE = 20, RECORDS_PER_SEED = 6 };

typedef struct {
    uint8_t header[HEADER_SIZE];
    Buffer records;
} GoodState;

/* The demo in mid-frame. It is made once, since that is slow. */
static const GoodState *good_state(void)
{
    static GoodState good;
    if (good.records.size == 0) {
        ArcMachine *machine = arc_machine_create(&(ArcConfig){0}, NULL);
        arc_machine_load(machine, demo_image(), NULL);
        arc_machine_run(machine, &(ArcLimits){.time = ARC_SECOND});
        size_t size;
        uint8_t *file = save(machine, &size);
        memcpy(good.header, file, HEADER_SIZE);
        uLongf unpacked = read_le32(file + UNPACKED_SIZE_AT);
        FUZZ_CHECK(uncompress(buffer_extend(&good.records, unpacked), &unpacked, file + HEADER_SIZE,
                              size - HEADER_SIZE) == Z_OK);
        free(file);
        arc_machine_destroy(machine);
    }
    return &good;
}

static void load_and_run(const uint8_t *file, size_t size)
{
    ArcError error = {""};
    ArcSnapshot *snapshot = arc_snapshot_decode(file, size, &error);
    if (!snapshot) {
        fuzz_check_error(&error);
        return;
    }
    ArcMachine *machine = arc_machine_create(&(ArcConfig){0}, NULL);
    arc_video_enable(machine, true);
    arc_snapshot_restore(machine, snapshot);
    arc_snapshot_destroy(snapshot);
    run(machine, 0);
    look_inside(machine);
    arc_machine_destroy(machine);
}

/* A checksum would stop every mutation, so the input is also tried as extra records at the end of
 * a good state, which is then sealed again. */
static void run_state(const uint8_t *bytes, size_t size)
{
    load_and_run(bytes, size);
    const GoodState *good = good_state();
    Buffer records = {0}, file = {0};
    buffer_append(&records, good->records.bytes, good->records.size);
    buffer_append(&records, bytes, size);
    buffer_append(&file, good->header, HEADER_SIZE);
    uLongf packed = compressBound(records.size);
    compress2(buffer_extend(&file, packed), &packed, records.bytes, records.size, Z_NO_COMPRESSION);
    buffer_truncate(&file, HEADER_SIZE + packed);
    write_le32(file.bytes + UNPACKED_SIZE_AT, (uint32_t)records.size);
    write_le32(file.bytes + CRC_AT,
               (uint32_t)crc32_z(0, file.bytes + UNPACKED_SIZE_AT, file.size - UNPACKED_SIZE_AT));
    load_and_run(file.bytes, file.size);
    buffer_free(&records);
    buffer_free(&file);
}

enum { MAX_STATE_INPUT = 8192 };

static void seed_state(Buffer *seeds)
{
    const GoodState *good = good_state();
    Buffer seed = {0};
    buffer_append(&seed, good->header, HEADER_SIZE);
    for (size_t at = 0, count = 0, size; at < good->records.size; at += size) {
        const uint8_t *record = good->records.bytes + at;
        size_t name_size = strlen((const char *)record) + 1;
        size = name_size + 5 + (size_t)record[name_size] * read_le32(record + name_size + 1);
        if (size > MAX_STATE_INPUT) {
            continue;
        }
        if (count++ % RECORDS_PER_SEED == 0 || seed.size + size > MAX_STATE_INPUT) {
            fuzz_add_seed(seeds, seed);
            seed = (Buffer){0};
        }
        buffer_append(&seed, record, size);
    }
    fuzz_add_seed(seeds, seed);
}

const FuzzTarget fuzz_machine = {"machine", run_code, seed_code, 1024, 60};
const FuzzTarget fuzz_state = {"state", run_state, seed_state, MAX_STATE_INPUT, 40};
