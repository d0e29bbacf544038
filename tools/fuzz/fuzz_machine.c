/* Random bytes as a program, as a ROM, and as a save state. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "arclander/board.h"
#include "arclander/input.h"
#include "arclander/snapshot.h"
#include "arclander/video.h"
#include "base/bits.h"
#include "demo/demo.h"
#include "fuzz.h"

#define RUN_TIME (45000 * ARC_MICROSECOND) /* long enough to scan out one whole field */
enum { MAX_INSTRUCTIONS = 20000 };

/* Runs on from where the machine is, stopping on the way every `slice` if that is not 0. */
static void run(ArcMachine *machine, ArcTime slice)
{
    ArcStatus start = arc_machine_status(machine);
    ArcLimits limits = {.instruction = start.instructions + MAX_INSTRUCTIONS};
    /* A disc takes a fifth of a second to turn. */
    ArcTime end = start.time + (arc_board_status(machine).has_disc ? 5 * RUN_TIME : RUN_TIME);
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

static bool load(ArcMachine *machine, const uint8_t *code, size_t size)
{
    return arc_machine_load(machine, &(ArcImage){code, size, 0x8000, 0x8000}, NULL);
}

/* The code follows a jump to the ROM's own address. There is a disc in the drive. */
static bool boot(ArcMachine *machine, const uint8_t *code, size_t size)
{
    static const uint8_t disc[ARC_DISC_SIZE];
    Buffer rom = {0};
    buffer_append_le32(&rom, 0xEADFFFFF);
    buffer_append(&rom, code, size);
    buffer_extend(&rom, ARC_MAX_ROM_SIZE / 4 - rom.size);
    bool ok = arc_machine_boot(
        machine, &(ArcBoot){.rom = rom.bytes, .rom_size = rom.size, .disc = disc}, NULL);
    buffer_free(&rom);
    return ok && arc_sound_enable(machine, ARC_MIN_SOUND_RATE);
}

static void start_and_run(bool (*start)(ArcMachine *, const uint8_t *, size_t),
                          const uint8_t *bytes, size_t size)
{
    if (size < 8) {
        return;
    }
    uint32_t choices = read_le32(bytes);
    ArcConfig config = {.megabytes = 1U << bits(choices, MEMORY_BITS, 0) % 3,
                        .memc1 = bit(choices, MEMC1_BIT),
                        .clock_mhz = bit(choices, SLOW_BIT) ? 1 : 8};
    ArcMachine *machine = arc_machine_create(&config, NULL);
    FUZZ_CHECK(start(machine, bytes + 4, size - 4));
    arc_video_enable(machine, bit(choices, VIDEO_BIT));
    ArcInput typed = {start == boot ? ARC_INPUT_KEY_DOWN : ARC_INPUT_CHARACTER, .code = bytes[1]};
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

static void run_code(const uint8_t *bytes, size_t size)
{
    start_and_run(load, bytes, size);
}

static void run_rom(const uint8_t *bytes, size_t size)
{
    start_and_run(boot, bytes, size);
}

static Buffer code_seed(uint32_t choices, const uint32_t *words, size_t count)
{
    Buffer seed = {0};
    buffer_append_le32(&seed, choices);
    for (size_t i = 0; i < count; i++) {
        buffer_append_le32(&seed, words[i]);
    }
    return seed;
}

/* The value is stored, and the address is then read once more than the value's low byte. */
typedef struct {
    uint32_t address, value;
} Access;

/* Code that enters SVC mode, unless it starts there, and works through a table of accesses. */
static void add_accesses(Buffer *seeds, uint32_t choices, bool is_svc, const Access *table,
                         size_t count)
{
    static const uint32_t driver[] = {0xEF000016, 0xE28F0018, 0xE8B00006, 0xE5812000, 0xE20230FF,
                                      0xE5914000, 0xE2533001, 0x5AFFFFFC, 0xEAFFFFF8};
    Buffer seed = code_seed(choices, driver + is_svc, COUNT_OF(driver) - is_svc);
    for (size_t i = 0; i < count; i++) {
        buffer_append_le32(&seed, table[i].address);
        buffer_append_le32(&seed, table[i].value);
    }
    fuzz_add_seed(seeds, seed);
}

static void seed_code(Buffer *seeds)
{
    static const Access chips[] = {
        {0x3400000, 0xE00000AE}, {0x3400000, 0x803FC000}, {0x3400000, 0xB80A0000}, /* VIDC */
        {0x3600100, 0},          {0x36E0D0C, 0xFF},       {0x3800123, 0xFF},       /* MEMC */
        {0x3200040, 0x1000FF},   {0x3200048, 0xFF},       {0x3200018, 0x2800FF},   /* IOC */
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
    add_accesses(seeds, quick | 1U << VIDEO_BIT, false, chips, COUNT_OF(chips));
    fuzz_add_seed(seeds, code_seed(quick | 'S' << 16, calls, COUNT_OF(calls)));
    fuzz_add_seed(seeds, code_seed(quick, work, COUNT_OF(work)));
}

static void seed_rom(Buffer *seeds)
{
    /* Selects the drive; then restore, read sector, write sector and write track. */
    static const Access floppy[] = {
        {0x3350018, 0x080000}, {0x3350040, 0x1E0000}, {0x3310000, 0x0800FF},
        {0x3310008, 0x010000}, {0x3310000, 0x8800FF}, {0x331000C, 0x0000FF},
        {0x3310000, 0xA800FF}, {0x331000C, 0x5500FF}, {0x3310000, 0xF800FF},
    };
    /* Resets the keyboard, starts a transfer on the I2C bus, and turns on sound DMA. */
    static const Access devices[] = {
        {0x3200070, 0x010000},   {0x3200078, 0},        {0x3200004, 0xFF00FF},
        {0x3200004, 0xFE00FF},   {0x3200000, 0xFE0000}, {0x3200000, 0xFC0000},
        {0x3400000, 0xC000012F}, {0x36A0100, 0},        {0x36E080C, 0xFF},
    };
    add_accesses(seeds, 1U << SLOW_BIT | 1U << REPLAY_BIT, true, floppy, COUNT_OF(floppy));
    add_accesses(seeds, 1U << SLOW_BIT, true, devices, COUNT_OF(devices));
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
const FuzzTarget fuzz_rom = {"rom", run_rom, seed_rom, 1024, 20};
const FuzzTarget fuzz_state = {"state", run_state, seed_state, MAX_STATE_INPUT, 40};
